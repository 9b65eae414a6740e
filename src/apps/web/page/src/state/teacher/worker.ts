// The journal has a worker of its own, so that a run and a marking never disturb each other.
// The page holds the journal's records, and gives them to each new worker.

import { type Argument, Engine, type EngineEvent, type Reply } from "../../engine/engine";
import type { JournalRecord, Requests } from "../../engine/protocol";
import { replaceProgram } from "../authoring/program";
import { dialog, progress } from "../signals";
import { noteCrash, noteMarks } from "./journal";
import { keep, readKept } from "./keeping";

const RECORDS_AT_ONCE = 500;

/** Their texts, by their keys. */
export const records = new Map<string, string>();

/** The first parts of a change, which counts only when it is whole. */
const arriving: JournalRecord[] = [];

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

/** In parts, since a request is copied several times on its way. Gives `undefined` after a refusal. */
async function load(engine: Engine): Promise<string | null | undefined> {
  const all = allRecords();
  let warning = await engine.ask("journalLoad", all.splice(0, RECORDS_AT_ONCE));
  while (all.length > 0 && warning !== undefined) {
    const next = await engine.ask("journalMerge", all.splice(0, RECORDS_AT_ONCE));
    warning = next === null ? warning : next;
  }
  return warning;
}

async function start(): Promise<Engine | undefined> {
  arriving.length = 0;
  const engine = new Engine(receive);
  const kept = await readKept().catch(() => undefined);
  hold(kept ?? []);
  const warning = kept && (await load(engine));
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

function change(put: JournalRecord[], drop: string[]): void {
  hold(put);
  for (const key of drop) {
    records.delete(key);
  }
  keep(put, drop);
  noteMarks();
}

function receive(event: EngineEvent): void {
  switch (event.type) {
    case "journalChanging":
      arriving.push(...event.put);
      break;
    case "journalChanged":
      change([...arriving.splice(0), ...event.put], event.drop);
      break;
    case "progress":
      progress.value = event;
      break;
    case "replaceText":
      replaceProgram(event.text);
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
