// The journal has a worker of its own, so that a run and a marking never disturb each other.
// The page holds the journal's records, and gives them to each new worker.

import { type Argument, Engine, type EngineEvent, type Reply } from "../../engine/engine";
import type { JournalRecord, Requests } from "../../engine/protocol";
import { dialog, progress } from "../signals";
import { noteCrash, noteMarks } from "./journal";
import { keep, readKept } from "./keeping";

/** Their texts, by their keys. */
export const records = new Map<string, string>();

/** It has no engine where the records could not be read, or were refused. */
let started: Promise<Engine | undefined> | undefined;

export function allRecords(): JournalRecord[] {
  return Array.from(records, ([key, text]) => ({ key, text }));
}

function hold(put: JournalRecord[]): void {
  for (const { key, text } of put) {
    records.set(key, text);
  }
}

function warn(text: string | null | undefined): void {
  if (text) {
    dialog.value = { kind: "text", title: "Журнал открыт не целиком", text };
  }
}

async function start(): Promise<Engine | undefined> {
  const engine = new Engine(receive);
  const kept = await readKept().catch(() => undefined);
  hold(kept ?? []);
  const warning = kept && (await engine.ask("journalLoad", allRecords()));
  if (warning === undefined) {
    engine.close();
    return undefined;
  }
  warn(warning);
  return engine;
}

export function isStarted(): boolean {
  return started !== undefined;
}

/** Starts the worker where there is none. Gives `undefined` after a refusal or a crash. */
export async function ask<Name extends keyof Requests>(
  name: Name,
  argument: Argument<Name>,
): Promise<Reply<Name> | undefined> {
  started ??= start();
  return (await started)?.ask(name, argument);
}

/** Takes in what another tab has stored. */
export async function merge(put: JournalRecord[]): Promise<void> {
  hold(put);
  warn(await ask("journalMerge", put));
}

export async function stop(): Promise<void> {
  const old = started;
  started = undefined;
  (await old)?.close();
}

function receive(event: EngineEvent): void {
  switch (event.type) {
    case "journalChanged":
      hold(event.put);
      for (const key of event.drop) {
        records.delete(key);
      }
      keep(event.put, event.drop);
      noteMarks();
      break;
    case "progress":
      progress.value = event;
      break;
    case "refusal":
      dialog.value = { kind: "refusal", messages: event.messages };
      break;
    case "crashed":
      stop();
      noteCrash();
      break;
  }
}
