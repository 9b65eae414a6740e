// Keeps the worker's text in step with the editor's. A burst of keys is analysed once.

import * as state from "../signals";
import { editor, engine } from ".";
import { form } from "./answer";
import { isWorkerEmpty, restoreWorker } from "./recovery";

/** A text of more characters is analysed and coloured anew only once its typing has paused. */
export const LONG_TEXT = 20_000;
export const PAUSE_MS = 300;

let isSent = true;
let editsOnTheWay = 0;
let pauseTimer = 0;

export function noteEdit(text: string): void {
  isSent = false;
  clearTimeout(pauseTimer);
  if (text.length > LONG_TEXT) {
    pauseTimer = setTimeout(sendUnsent, PAUSE_MS);
  } else {
    sendUnsent();
  }
}

/** Before a request that is about the text. */
export function catchUpWithText(): void {
  if (!isSent || isWorkerEmpty()) {
    sendText();
  }
}

function sendUnsent(): void {
  if (!isSent && editsOnTheWay === 0) {
    sendText();
  }
}

/** Where the answer is typed, the editor shows the task's program instead. */
function presentText(): string {
  return form.value ? (state.work.value?.text ?? "") : editor.text();
}

export async function sendText(): Promise<void> {
  const text = presentText();
  restoreWorker();
  isSent = true;
  editsOnTheWay++;
  const markup = await engine.ask("edit", { text, lines: editor.linesToIndent() });
  editsOnTheWay--;
  if (!isSent && editsOnTheWay === 0) {
    sendText();
  } else if (markup && text === presentText()) {
    state.markup.value = markup;
    editor.showMarkup(markup);
  }
}
