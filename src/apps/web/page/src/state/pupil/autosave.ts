// Saves a pupil's answers into the class's folder as they change.

import { computed, effect, signal, untracked } from "@preact/signals";
import type { AnswersFile } from "../../engine/protocol";
import { desk, type Person, people, person } from "../../storage/desks";
import { canKeepFolder, keptFolder } from "../../storage/folder";
import { engine } from "../classroom";
import { homework } from "../handout";
import { answersFile, EXTENSION, fileName, writeAnswers } from "../homework";
import { isLate } from "./timer";

/** The folder is the computer's, so the next pupil and the next homework find it chosen. */
export const folder = keptFolder("answers", "readwrite");

/** Keys that come within it are saved together. */
const PAUSE_MS = 1500;
const RETRY_MS = 10_000;

/** The latest answers of each person that are not in the folder yet. */
const waiting = new Map<Person, AnswersFile>();
let isBusy = false;

export const saving = signal<"waiting" | "saved" | "failed">("waiting");

/** It changes only when something to hand in does. */
const fingerprint = computed(() => (person.value === null ? "" : JSON.stringify(answersFile())));

/** A random part makes the name this desk's alone, though a namesake sits at the next computer. */
function nameOf(owner: Person, file: AnswersFile, isFresh: boolean): string {
  const { pupil, id } = file;
  // Late changes get a file of their own, so the teacher still has what was done in time.
  const key = isLate(file) ? `seat/${id}/late` : `seat/${id}`;
  const stored = desk(owner).read(key)?.seat;
  let seat = String(stored);
  if (isFresh || typeof stored !== "string") {
    seat = crypto.getRandomValues(new Uint32Array(1)).join().slice(-6);
    // A desk that was erased or renamed a moment ago must not come back.
    if (people().includes(owner)) {
      desk(owner).write(key, { seat });
    }
  }
  return `${fileName(pupil)} ${id}-${seat}${EXTENSION}`;
}

async function save(owner: Person, file: AnswersFile): Promise<void> {
  let name = nameOf(owner, file, false);
  // The browser's storage may have been rolled back, and then the folder has the later work.
  const old = await folder.read(name);
  if (old && !(await engine.ask("supersedes", { file, old }))) {
    name = nameOf(owner, file, true);
  }
  const text = await writeAnswers(file);
  if (text === undefined) {
    throw new Error("the worker was lost");
  }
  await folder.write(name, text);
}

async function saveWaiting(): Promise<void> {
  try {
    for (const [owner, file] of waiting) {
      await save(owner, file);
      if (waiting.get(owner) === file) {
        waiting.delete(owner);
      }
    }
    saving.value = waiting.size > 0 ? "waiting" : "saved";
  } catch {
    saving.value = "failed";
  }
  isBusy = false;
  schedule();
}

function schedule(): void {
  if (!isBusy && waiting.size > 0 && folder.state.value.kind === "open") {
    isBusy = true;
    setTimeout(saveWaiting, saving.value === "failed" ? RETRY_MS : PAUSE_MS);
  }
}

function noteAnswers(): void {
  const file = answersFile();
  if (file && person.value !== null) {
    waiting.set(person.value, file);
    saving.value = saving.value === "failed" ? "failed" : "waiting";
  }
  schedule();
}

/** Whether closing the tab would leave the teacher without the latest answers. */
export function hasUnsaved(): boolean {
  return folder.state.value.kind === "open" && waiting.size > 0;
}

export async function runAutosave(): Promise<void> {
  if (!homework || !canKeepFolder) {
    return;
  }
  effect(() => {
    if (folder.state.value.kind === "none") {
      waiting.clear();
      return;
    }
    fingerprint.value;
    untracked(noteAnswers);
  });
  await folder.restore();
}
