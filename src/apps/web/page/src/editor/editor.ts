// The program's editor. It knows no rule of the language: all of that comes as `Markup`.

import {
  acceptCompletion,
  autocompletion,
  type CompletionContext,
  type CompletionResult,
  closeCompletion,
  moveCompletionSelection,
} from "@codemirror/autocomplete";
import {
  history,
  historyKeymap,
  insertNewlineKeepIndent,
  isolateHistory,
  standardKeymap,
  undo,
} from "@codemirror/commands";
import { setDiagnostics } from "@codemirror/lint";
import { EditorState, type Extension } from "@codemirror/state";
import { EditorView, keymap, type ViewUpdate } from "@codemirror/view";
import {
  CARET,
  type Completion,
  type LinesToIndent,
  type Markup,
  type Run,
} from "../engine/protocol";
import { breakpointLines, breakpoints, toggleBreakpoint } from "./breakpoints";
import { commands } from "./commands";
import { forgetIndents, indentChanges, linesToIndent, waitingLines } from "./indentation";
import { runLayer, runMarks, suspect, suspectLayer, syntax, syntaxLayer } from "./layers";
import { lineAt, offsetOf, placeOf } from "./positions";

export interface EditorListener {
  changed(text: string): void;
  moved(line: number): void;
  breakpointsChanged(lines: number[]): void;
  complete(line: number, column: number): Promise<Completion[] | undefined>;
}

const KEYS = [
  // Enter never completes: a pupil who has typed a whole command wants a new line.
  { key: "Enter", run: insertNewlineKeepIndent },
  { key: "Tab", run: acceptCompletion },
  { key: "Escape", run: closeCompletion },
  { key: "ArrowDown", run: moveCompletionSelection(true) },
  { key: "ArrowUp", run: moveCompletionSelection(false) },
  ...standardKeymap,
  // Ctrl+U is the debugger's.
  ...historyKeymap.filter((binding) => binding.key !== "Mod-u"),
];

export class Editor {
  readonly view = new EditorView({ extensions: this.extensions() });
  private sentBreakpoints = "";
  /** Until then, the cursor's place means nothing to the pupil. */
  private hasCursor = false;

  constructor(private readonly listener: EditorListener) {}

  load(text: string): void {
    this.view.setState(EditorState.create({ doc: text, extensions: this.extensions() }));
    this.sentBreakpoints = "";
    this.hasCursor = false;
    this.listener.moved(1);
  }

  private extensions(): Extension {
    return [
      history(),
      breakpoints,
      waitingLines,
      [syntaxLayer.field, runLayer.field, suspectLayer.field],
      autocompletion({
        override: [(context) => this.complete(context)],
        defaultKeymap: false,
        icons: false,
        interactionDelay: 0,
      }),
      keymap.of(KEYS),
      commands,
      EditorView.lineWrapping,
      EditorState.phrases.of({ Completions: "Продолжения" }),
      EditorView.contentAttributes.of({ "aria-label": "Текст программы", tabindex: "0" }),
      EditorView.updateListener.of((update) => this.report(update)),
    ];
  }

  private report(update: ViewUpdate): void {
    this.hasCursor ||= update.view.hasFocus;
    if (update.docChanged) {
      this.listener.changed(this.text());
    }
    if (update.docChanged || update.selectionSet) {
      this.listener.moved(update.state.doc.lineAt(update.state.selection.main.head).number);
    }
    if (breakpointLines(update.state).join() !== this.sentBreakpoints) {
      this.resendBreakpoints();
    }
  }

  private resendBreakpoints(): void {
    const lines = breakpointLines(this.view.state);
    this.sentBreakpoints = lines.join();
    this.listener.breakpointsChanged(lines);
  }

  private async complete(context: CompletionContext): Promise<CompletionResult | null> {
    const found = await this.listener.complete(...placeOf(context.state.doc, context.pos));
    if (!found?.[0]) {
      return null;
    }
    const options = found.map(({ label, text }) => ({
      label,
      apply: (_view: EditorView, _option: unknown, from: number, to: number) =>
        this.put(text, from, to),
    }));
    return { from: context.pos - found[0].typed, options, filter: false };
  }

  text(): string {
    return this.view.state.doc.toString();
  }

  focus(): void {
    this.view.focus();
  }

  undo(): void {
    undo(this.view);
  }

  linesToIndent(): LinesToIndent {
    return linesToIndent(this.view.state);
  }

  forgetIndents(): void {
    this.view.dispatch({ effects: forgetIndents.of(null) });
  }

  /** The markup is that of the present text. */
  showMarkup(markup: Markup): void {
    const { doc } = this.view.state;
    const diagnostics = markup.messages.flatMap(({ range, isWarning, text }) => {
      if (!range) {
        return [];
      }
      const from = offsetOf(doc, range.line, range.column);
      const to = Math.max(from, offsetOf(doc, range.endLine, range.endColumn));
      return { from, to, severity: isWarning ? "warning" : "error", message: text } as const;
    });
    this.view.dispatch(setDiagnostics(this.view.state, diagnostics), {
      effects: syntaxLayer.replace.of(syntax(doc, markup)),
    });
    this.indent(markup);
  }

  private indent(markup: Markup): void {
    const { state } = this.view;
    const wanted = this.linesToIndent();
    const isWanted = wanted.new.length + wanted.typed.length > 0;
    const changes = state.changes(isWanted ? indentChanges(state, markup) : []);
    if (changes.empty) {
      this.forgetIndents();
      return;
    }
    this.view.dispatch({
      changes,
      selection: state.selection.map(changes, 1),
      effects: forgetIndents.of(null),
      // One undo takes back the key together with its indentation.
      userEvent: "input.type.compose",
    });
  }

  showRun(run: Run | null, hasFailed: boolean): void {
    const marks = run?.step ? runMarks(this.view.state.doc, run, hasFailed) : [];
    if (marks.length > 0 || this.view.state.field(runLayer.field, false)?.size) {
      this.view.dispatch({ effects: runLayer.replace.of(marks) });
    }
  }

  showSuspect(line: number | undefined): void {
    const marks = line === undefined ? [] : suspect(this.view.state.doc, line);
    this.view.dispatch({ effects: suspectLayer.replace.of(marks) });
  }

  moveCursor(line: number, column: number): void {
    this.view.dispatch({ selection: { anchor: offsetOf(this.view.state.doc, line, column) } });
    this.reveal(line);
  }

  /** Scrolls only the editor: on a phone, the page must stay on the field. */
  reveal(line: number): void {
    const { top, bottom, height } = this.view.lineBlockAt(lineAt(this.view.state.doc, line).from);
    const scroller = this.view.scrollDOM;
    const lowest = bottom + 2 * height - scroller.clientHeight;
    scroller.scrollTop = Math.min(Math.max(scroller.scrollTop, lowest), top - height);
  }

  toggleBreakpoint(): void {
    const { doc, selection } = this.view.state;
    this.view.dispatch({ effects: toggleBreakpoint.of(doc.lineAt(selection.main.head).from) });
  }

  /** Changes only the lines that differ where it can, so that the cursor and breakpoints stay. */
  replaceText(text: string): void {
    const { doc } = this.view.state;
    const lines = text.split("\n");
    const annotations = isolateHistory.of("full");
    if (lines.length !== doc.lines) {
      const anchor = Math.min(this.view.state.selection.main.head, text.length);
      this.view.dispatch({
        changes: { from: 0, to: doc.length, insert: text },
        selection: { anchor },
        annotations,
      });
      return;
    }
    const changes = lines.flatMap((insert, index) => {
      const { from, to, text: old } = lineAt(doc, index + 1);
      return old === insert ? [] : { from, to, insert };
    });
    this.view.dispatch({ changes, annotations });
  }

  private put(template: string, from: number, to: number): void {
    const caret = template.includes(CARET) ? template.indexOf(CARET) : template.length;
    this.view.dispatch({
      changes: { from, to, insert: template.replace(CARET, "") },
      selection: { anchor: from + caret },
      userEvent: "input.complete",
      scrollIntoView: true,
    });
    this.hasCursor = true;
  }

  /** At the cursor, apart from the word before it. */
  insertWords(template: string): void {
    const { from, to } = this.view.state.selection.main;
    const needsSpace = /[^\s(]/.test(this.view.state.sliceDoc(Math.max(from - 1, 0), from));
    this.put(needsSpace ? ` ${template}` : template, from, to);
  }

  /** On the cursor's line if that is blank or awaits a command, and else below it. */
  insertLines(template: string): void {
    const { doc, selection } = this.view.state;
    const line = doc.lineAt(this.hasCursor ? selection.main.head : this.firstPlace());
    const hasRoom = /(^|\s)$/.test(line.text);
    this.put(hasRoom ? template : `\n${template}`, line.to, line.to);
  }

  /** The line above the last one, where a program's commands usually end. */
  private firstPlace(): number {
    const { doc } = this.view.state;
    return lineAt(doc, doc.lineAt(this.text().trimEnd().length).number - 1).to;
  }
}
