// The editor of a task's solution and of its starter. The journal's worker has a classroom to spare for it.

import { signal } from "@preact/signals";
import { Editor } from "../../editor/editor";
import type { Message, Work } from "../../engine/protocol";
import { openEntry } from "../../reference/state";
import { ask } from "../teacher/worker";
import { write } from "./draft";

export const part = signal<"solution" | "starter">("solution");
export const messages = signal<Message[]>([]);
export const cursorLine = signal(1);

let editor: Editor | undefined;
let isAnalysing = false;

/** It is made when it is first needed. */
export function programEditor(): Editor {
  editor ??= new Editor({
    changed(text) {
      write(part.value, text);
      analyse();
    },
    moved(line) {
      cursorLine.value = line;
    },
    messagesChanged(found) {
      messages.value = found;
    },
    complete: (line, column) => ask("complete", { line, column }),
    hover: (cursor) => ask("hover", cursor),
    wantsEntry: (id) => openEntry(id),
    needsGuide() {},
    refused() {},
    breakpointsChanged() {},
  });
  return editor;
}

/** A burst of keys is analysed once. */
async function analyse(): Promise<void> {
  if (isAnalysing) {
    return;
  }
  const own = programEditor();
  const text = own.text();
  isAnalysing = true;
  const markup = await ask("edit", { text, lines: own.linesToIndent() });
  isAnalysing = false;
  if (text !== own.text()) {
    await analyse();
  } else if (markup) {
    // A blank starter or solution is no mistake.
    own.showMarkup(text.trim() ? markup : { ...markup, messages: [] });
  }
}

/** `work` gives the commands that the task's programs have. */
export async function knowTask(work: Work): Promise<void> {
  await ask("open", { work, files: {}, written: {}, settings: null });
  await analyse();
}

export function showProgram(text: string): Promise<void> {
  programEditor().load(text);
  return analyse();
}

/** The result of a fix. */
export function replaceProgram(text: string): void {
  editor?.replaceText(text);
}
