// A question with several answers, for what the page cannot know.

import { type Dialog, dialog } from "./signals";

/** Gives `undefined` where the question is closed unanswered. */
export function choose<Value>(
  title: string,
  text: string,
  options: [label: string, value: Value][],
): Promise<Value | undefined> {
  return new Promise((resolve) => {
    const question: Dialog = {
      kind: "choice",
      title,
      text,
      options: options.map(([label, value]) => [label, () => resolve(value)]),
    };
    dialog.value = question;
    const stop = dialog.subscribe((shown) => {
      if (shown !== question) {
        stop();
        resolve(undefined);
      }
    });
  });
}
