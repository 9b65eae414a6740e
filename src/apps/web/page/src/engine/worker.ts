// Runs the WebAssembly module. Its first message is the packed module, and the rest are requests.
// The other side of these imports and exports is `src/apps/web/boundary.rs`.

import { fromBase64, unpack } from "../bytes";
import type { WorkerEvent } from "./engine";

interface Exports {
  memory: WebAssembly.Memory;
  start(seed: number, canSuspend: boolean): void;
  /** True if work is left for another call. */
  serve(): boolean;
  resume(work: number): void;
}

/** JavaScript Promise Integration, which older browsers lack. */
interface Suspension {
  Suspending: new (call: (argument: number) => Promise<void>) => () => void;
  promising<Result>(call: (argument: number) => Result): (argument: number) => Promise<Result>;
}

const suspension = "Suspending" in WebAssembly ? (WebAssembly as unknown as Suspension) : null;
const requests: Uint8Array[] = [];
let core: Exports | undefined;
let isServing = false;

function tell(event: WorkerEvent): void {
  postMessage(JSON.stringify(event));
}

/** Addresses come as signed numbers. */
function memory(address: number, length: number): Uint8Array {
  return new Uint8Array(core?.memory.buffer ?? new ArrayBuffer(0), address >>> 0, length);
}

/** Lets waiting messages in. A timer of 0 would take 4 ms, and a channel takes none. */
function rest(milliseconds: number): Promise<void> {
  return new Promise((resolve) => {
    if (milliseconds > 0) {
      setTimeout(resolve, milliseconds);
      return;
    }
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => {
      port1.close();
      resolve();
    };
    port2.postMessage(null);
  });
}

async function callSuspendable<Result>(call: (argument: number) => Result, argument = 0) {
  return suspension ? suspension.promising(call)(argument) : call(argument);
}

async function onNewStack(work: number): Promise<void> {
  // Without this wait, the call would start on top of the stack that is running out.
  await undefined;
  if (core) {
    await callSuspendable(core.resume, work);
  }
}

function suspending(call: (argument: number) => Promise<void>): () => void {
  return suspension ? new suspension.Suspending(call) : () => {};
}

/** In calls of `descend`: what a level of a program's tree may take, and the work of one step. */
const CALLS_PER_LEVEL = 5;
const SPARE_CALLS = 300;

function descend(calls: number): number {
  return calls === 0 ? 0 : 1 + descend(calls - 1);
}

/** No browser tells how much stack is left. An overflow here does no harm, unlike one in the module. */
function hasStackRoom(levels: number): boolean {
  try {
    return descend(SPARE_CALLS + levels * CALLS_PER_LEVEL) > 0;
  } catch {
    return false;
  }
}

const host = {
  request_length: () => requests[0]?.length ?? 0,
  take_request(address: number): void {
    const request = requests.shift() ?? [];
    memory(address, request.length).set(request);
  },
  send(address: number, length: number): void {
    postMessage(new TextDecoder().decode(memory(address, length)));
  },
  time_of_day: () => Date.now() - new Date().setHours(0, 0, 0, 0),
  now: () => performance.now(),
  rest: suspending(rest),
  new_stack: suspending(onNewStack),
  has_stack_room: hasStackRoom,
};

/** The zip crate links in wasm-bindgen, whose imports the module never calls. */
function importsOf(module: WebAssembly.Module): WebAssembly.Imports {
  const imports: WebAssembly.Imports = {};
  for (const wanted of WebAssembly.Module.imports(module)) {
    imports[wanted.module] = { ...imports[wanted.module], [wanted.name]: () => {} };
  }
  return { ...imports, host };
}

async function start(packed: string): Promise<void> {
  const bytes = await unpack(fromBase64(packed));
  const module = await WebAssembly.compile(bytes);
  const instance = await WebAssembly.instantiate(module, importsOf(module));
  core = instance.exports as unknown as Exports;
  core.start(Math.random() * 2 ** 32, suspension !== null);
  tell({ type: "started", canSuspend: suspension !== null });
  await serve();
}

async function serve(): Promise<void> {
  if (!core || isServing) {
    return;
  }
  isServing = true;
  while ((await callSuspendable(core.serve)) || requests.length > 0) {
    await rest(0);
  }
  isServing = false;
}

function reportCrash(error: unknown): void {
  console.error(error);
  tell({ type: core ? "crashed" : "unsupported" });
}

self.onmessage = (first: MessageEvent<string>) => {
  start(first.data).catch(reportCrash);
  self.onmessage = (message: MessageEvent<string>) => {
    requests.push(new TextEncoder().encode(message.data));
    serve().catch(reportCrash);
  };
};
