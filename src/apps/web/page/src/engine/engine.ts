// The page's side of the worker.

import { KnownBands } from "../field/bands";
import type { Event, Memo, Requests } from "./protocol";

/** Given by the build. */
declare const WORKER_SOURCE: string;

/** How long a run that cannot listen may keep a person waiting. */
const PATIENCE_MS = 700;

export type Argument<Name extends keyof Requests> = Requests[Name][0];
export type Reply<Name extends keyof Requests> = Requests[Name][1];

export type Request = {
  [Name in keyof Requests]: { name: Name; argument: Argument<Name> };
}[keyof Requests];

export type WorkerEvent =
  Event | { type: "started"; canSuspend: boolean } | { type: "crashed" } | { type: "unsupported" };

/** A memo is that of the last view, but for the views of a worker that is being restored. */
export type EngineEvent =
  | Exclude<WorkerEvent, { type: "crashed" }>
  | { type: "crashed"; memo: Memo | null }
  /** A run that cannot listen keeps a person waiting, who may want it to go on afterwards. */
  | { type: "stuck"; memo: Memo | null; wantsRun: boolean }
  /** Every request has been answered. */
  | { type: "idle" };

interface Waiting {
  request: Request;
  resolve(reply: unknown): void;
}

/** Rust's strings cannot hold half of a pair of surrogates, which JSON writes as an escape. */
function wellFormed(json: string): string {
  return json.replace(/\\(?:\\|ud[89a-f]\w\w)/g, (found) => (found === "\\\\" ? found : "\ufffd"));
}

/** What a request needs of a run that is under way. No run is disturbed for one that can wait. */
function needOf({ name, argument }: Request): "nothing" | "attention" | "end" {
  if (name === "run") {
    if (argument === "advance" || (typeof argument === "object" && "input" in argument)) {
      return "nothing";
    }
    return argument === "stop" || argument === "restart" ? "end" : "attention";
  }
  if (["catalog", "preview", "complete", "guide", "flowchart", "restore"].includes(name)) {
    return "nothing";
  }
  if (["hover", "answersFile", "supersedes", "nextStep"].includes(name)) {
    return "nothing";
  }
  if (name.startsWith("reference")) {
    return "attention";
  }
  return ["breakpoints", "measure", "output", "workLink", "sheet"].includes(name)
    ? "attention"
    : "end";
}

export class Engine {
  private canSuspend = true;
  /** It is in a run, and hears nothing until that ends. */
  private isDeaf = false;
  private memo: Memo | null = null;
  private patience = 0;
  private worker: Worker;
  private lastId = 0;
  private readonly waiting = new Map<number, Waiting>();
  private readonly bands = new KnownBands();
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
      const request = { name, argument } as Request;
      this.post({ request, resolve: (reply) => resolve(reply as Reply<Name> | undefined) });
    });
  }

  /**
   * Ends whatever the worker is doing, and starts a new one. That gets the requests of `setUp`, and
   * then those that the old one never heard.
   */
  restart(setUp: () => void): void {
    // The last restoring has had its turn, and `setUp` asks anew.
    const unheard = [...this.waiting.values()].filter(({ request }) => request.name !== "restore");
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

  /** Ends the worker for good. What it has not answered gives `undefined`. */
  close(): void {
    this.worker.onmessage = null;
    this.worker.terminate();
    this.dropRequests();
    URL.revokeObjectURL(this.url);
  }

  private dropRequests(): void {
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
    this.worker.postMessage(wellFormed(JSON.stringify({ id, ...waiting.request })));
    this.watch();
  }

  private restoring(): boolean {
    return [...this.waiting.values()].some(({ request }) => request.name === "restore");
  }

  private needs(need: ReturnType<typeof needOf>): boolean {
    return [...this.waiting.values()].some(({ request }) => needOf(request) === need);
  }

  /** A worker that is only slow to start or to answer is never stuck. */
  private isStuck(): boolean {
    const [first] = this.waiting.values();
    // It is making a lost run again, and attends to it as soon as it can.
    if (first?.request.name === "restore" && first.request.argument.run) {
      return this.needs("end");
    }
    return this.isDeaf && (this.needs("end") || this.needs("attention"));
  }

  private watch(): void {
    if (this.isStuck()) {
      const report = () =>
        this.listen({ type: "stuck", memo: this.memo, wantsRun: !this.needs("end") });
      this.patience ||= setTimeout(report, PATIENCE_MS);
    } else {
      clearTimeout(this.patience);
      this.patience = 0;
    }
  }

  private receive(event: WorkerEvent): void {
    if (event.type === "crashed") {
      // Any of them may have been the cause.
      this.dropRequests();
      this.listen({ ...event, memo: this.memo });
      return;
    }
    if (event.type === "started") {
      this.canSuspend = event.canSuspend;
    } else if (event.type === "view") {
      this.bands.complete(event.view.scenes);
      this.isDeaf = !this.canSuspend && event.view.phase === "busy";
      this.memo = this.restoring() ? this.memo : event.memo;
    } else if (event.type === "reply") {
      this.settle(event.id, event.value);
    } else if (event.type === "refusal" && event.id !== null) {
      this.settle(event.id, undefined);
    }
    this.watch();
    this.listen(event);
    if (event.type === "reply" && this.waiting.size === 0) {
      this.listen({ type: "idle" });
    }
  }

  private settle(id: number, reply: unknown): void {
    this.waiting.get(id)?.resolve(reply);
    this.waiting.delete(id);
  }
}
