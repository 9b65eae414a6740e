// The built page's module under its own worker script, on a thread of Node's in place of a browser.

import { readFileSync } from "node:fs";
import { Worker } from "node:worker_threads";
import { bundle } from "../../assemble.js";
import { PAGE } from "../support/paths.js";

const MODULE = readFileSync(new URL(PAGE), "utf8").match(/<script id="module".*?>(.*?)</)[1];

const AS_IN_A_BROWSER = `
  const { parentPort } = require("node:worker_threads");
  globalThis.self = globalThis;
  globalThis.postMessage = (text) => parentPort.postMessage(text);
  parentPort.on("message", (data) => self.onmessage({ data }));
`;

/** An older Node cannot suspend the module, so one stack must hold the deepest recursion. */
const STACK_MEGABYTES = 256;

export class Controller {
  /** The latest event of each type. */
  last = {};
  #lastId = 0;
  #listen = () => {};
  #worker = new Worker(AS_IN_A_BROWSER + bundle("src/engine/worker.ts"), {
    eval: true,
    resourceLimits: { stackSizeMb: STACK_MEGABYTES },
  });

  constructor() {
    this.#worker.on("message", (text) => {
      const event = JSON.parse(text);
      this.last[event.type] = event;
      this.#listen(event);
    });
    this.#worker.postMessage(MODULE);
  }

  get view() {
    return this.last.view.view;
  }

  /** Gives the reply once the job that the request has started, if any, is over. */
  ask(name, argument = null) {
    const id = ++this.#lastId;
    this.#worker.postMessage(JSON.stringify({ id, name, argument }));
    return new Promise((resolve, reject) => {
      this.#listen = (event) => {
        const isWorking = ["busy", "verifying"].includes(this.last.view?.view.phase);
        if (["refusal", "crashed", "unsupported"].includes(event.type)) {
          reject(new Error(`${name}: ${JSON.stringify(event)}`));
        } else if (this.last.reply?.id === id && !isWorking) {
          resolve(this.last.reply.value);
        }
      };
    });
  }

  open(work) {
    return this.ask("open", { work, files: {}, written: {} });
  }

  /** Gives the markup. */
  write(text) {
    return this.ask("edit", { text, lines: { new: [], typed: [] } });
  }

  /** Goes on for as long as the program plays. */
  async run(command) {
    await this.ask("run", command);
    while (this.view.phase === "playing") {
      await this.ask("run", "advance");
    }
  }

  close() {
    return this.#worker.terminate();
  }
}
