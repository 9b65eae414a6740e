// The page's side of the worker.

import type { EngineEvent, Request, Requests } from "./protocol";

/** Given by the build. */
declare const WORKER_SOURCE: string;

/** How long a job that cannot be paused may keep a person waiting. */
const PATIENCE_MS = 700;

type Argument<Name extends keyof Requests> = Requests[Name][0];
type Reply<Name extends keyof Requests> = Requests[Name][1];

interface Waiting {
  request: Request;
  resolve(reply: unknown): void;
}

/** Rust's strings cannot hold half of a pair of surrogates. */
function wellFormed(_key: string, value: unknown): unknown {
  return typeof value === "string" ? value.replace(/\p{Surrogate}/gu, "\ufffd") : value;
}

/** Whether a person waits for it. No run is ended for the sake of the others. */
function isUrgent({ run, ...others }: Request): boolean {
  if (run) {
    return typeof run === "string" ? run !== "advance" : !("input" in run);
  }
  return !["catalog", "preview", "complete", "flowchart"].some((name) => name in others);
}

export class Engine {
  private canSuspend = true;
  /** It is in a job, and hears nothing until that ends. */
  private isDeaf = false;
  private patience = 0;
  private worker: Worker;
  private lastId = 0;
  private readonly waiting = new Map<number, Waiting>();
  private readonly url = URL.createObjectURL(new Blob([WORKER_SOURCE]));

  constructor(private readonly listen: (event: EngineEvent) => void) {
    this.worker = this.spawn();
  }

  /** Gives `undefined` after a refusal or a crash, of which the listener is told. */
  ask<Name extends keyof Requests>(
    name: Name,
    argument: Argument<Name>,
  ): Promise<Reply<Name> | undefined> {
    return new Promise((resolve) => {
      const request = { [name]: argument };
      this.post({ request, resolve: (reply) => resolve(reply as Reply<Name> | undefined) });
    });
  }

  /**
   * Ends whatever the worker is doing, and starts a new one. That gets the requests of `setUp`, and
   * then those that the old one never heard.
   */
  restart(setUp: () => void): void {
    const unheard = [...this.waiting.values()];
    this.waiting.clear();
    this.worker.onmessage = null;
    this.worker.terminate();
    this.worker = this.spawn();
    this.isDeaf = false;
    this.watch();
    setUp();
    for (const waiting of unheard) {
      this.post(waiting);
    }
  }

  dropRequests(): void {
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

  private post(waiting: Waiting): void {
    const id = ++this.lastId;
    this.waiting.set(id, waiting);
    this.worker.postMessage(JSON.stringify({ id, request: waiting.request }, wellFormed));
    this.watch();
  }

  private lastUrgent(): Request | undefined {
    return [...this.waiting.values()]
      .map(({ request }) => request)
      .filter(isUrgent)
      .at(-1);
  }

  /** A worker that is only slow to start or to answer is never stuck. */
  private watch(): void {
    if (this.isDeaf && this.lastUrgent()) {
      const report = () => this.listen({ type: "stuck", request: this.lastUrgent() ?? {} });
      this.patience ||= setTimeout(report, PATIENCE_MS);
    } else {
      clearTimeout(this.patience);
      this.patience = 0;
    }
  }

  private receive(event: EngineEvent): void {
    if (event.type === "started") {
      this.canSuspend = event.canSuspend;
    } else if (event.type === "view") {
      this.isDeaf = !this.canSuspend && ["busy", "verifying"].includes(event.view.phase);
    } else if (event.type === "reply") {
      this.settle(event.id, event.value);
    } else if (event.type === "refusal" && event.id !== null) {
      this.settle(event.id, undefined);
    } else if (event.type === "crashed") {
      // Any of them may have been the cause.
      this.dropRequests();
    }
    this.watch();
    this.listen(event);
  }

  private settle(id: number, reply: unknown): void {
    this.waiting.get(id)?.resolve(reply);
    this.waiting.delete(id);
  }
}
