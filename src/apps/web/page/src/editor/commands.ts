// Finding and replacing, and turning lines into comments.

import { toggleLineComment } from "@codemirror/commands";
import { closeSearchPanel, findNext, findPrevious, search } from "@codemirror/search";
import { EditorState, type Extension } from "@codemirror/state";
import { keymap } from "@codemirror/view";

export { openSearchPanel as findAndReplace } from "@codemirror/search";
export const commentLines = toggleLineComment;

const PHRASES = {
  Find: "Найти",
  Replace: "Заменить на",
  next: "Вниз",
  previous: "Вверх",
  "match case": "различать «А» и «а»",
  "by word": "слово целиком",
  replace: "Заменить",
  "replace all": "Заменить все",
  close: "Закрыть поиск",
  "current match": "Найдено",
  "on line": "в строке",
  "replaced match on line $": "Заменено в строке $",
  "replaced $ matches": "Сделано замен: $",
};

const scope = "editor search-panel";

export const commands: Extension = [
  // Literal, since «\n» is two characters in this language.
  search({ top: true, literal: true }),
  keymap.of([
    { key: "F3", run: findNext, shift: findPrevious, scope, preventDefault: true },
    { key: "Escape", run: closeSearchPanel, scope },
  ]),
  EditorState.phrases.of(PHRASES),
  EditorState.languageData.of(() => [{ commentTokens: { line: "|" } }]),
];
