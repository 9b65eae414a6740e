// The page's side of the worker.

import type { EngineEvent, Requests } from "./protocol";

/** Given by the build. */
declare const WORKER_SOURCE: string;

type Argument<Name extends keyof Requests> = Requests[Name][0];
type Reply<Name extends keyof Requests> = Requests[Name][1];

/** Rust's strings cannot hold half of a pair of surrogates. */
function wellFormed(_key: string, value: unknown): unknown {
  return typeof value === "string" ? value.replace(/\p{Surrogate}/gu, "\ufffd") : value;
}

export class Engine {
  /** Whether a long run can be paused, and recursion can go deep. */
  canSuspend = true;
  private worker: Worker;
  private lastId = 0;
  private readonly waiting = new Map<number, (reply: unknown) => void>();
  private readonly url = URL.createObjectURL(new Blob([WORKER_SOURCE]));

  constructor(private readonly listen: (event: EngineEvent) => void) {
    this.worker = this.spawn();
  }

  /** Gives `undefined` after a refusal or a crash, of which the listener is told. */
  ask<Name extends keyof Requests>(
    name: Name,
    argument: Argument<Name>,
  ): Promise<Reply<Name> | undefined> {
    const id = ++this.lastId;
    this.worker.postMessage(JSON.stringify({ id, request: { [name]: argument } }, wellFormed));
    return new Promise((resolve) => {
      this.waiting.set(id, (reply) => resolve(reply as Reply<Name> | undefined));
    });
  }

  /** Ends whatever the worker is doing, and starts a new one that knows nothing. */
  restart(): void {
    this.worker.onmessage = null;
    this.worker.terminate();
    this.worker = this.spawn();
    for (const id of [...this.waiting.keys()]) {
      this.settle(id, undefined);
    }
  }

  private spawn(): Worker {
    const worker = new Worker(this.url);
    worker.onmessage = (message: MessageEvent<string>) => this.receive(JSON.parse(message.data));
    worker.postMessage(document.getElementById("module")?.textContent);
    return worker;
  }

  private receive(event: EngineEvent): void {
    if (event.type === "started") {
      this.canSuspend = event.canSuspend;
    } else if (event.type === "reply") {
      this.settle(event.id, event.value);
    } else if (event.type === "refusal" && event.id !== null) {
      this.settle(event.id, undefined);
    }
    this.listen(event);
  }

  private settle(id: number, reply: unknown): void {
    this.waiting.get(id)?.(reply);
    this.waiting.delete(id);
  }
}
