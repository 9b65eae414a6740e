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
import { EditorState, type Extension, type Text } from "@codemirror/state";
import { EditorView, highlightActiveLine, keymap, type ViewUpdate } from "@codemirror/view";
import {
  type Built,
  CARET,
  type Completion,
  type Cursor,
  type Guide,
  type LinesToIndent,
  type Markup,
  type Message,
  type Run,
} from "../engine/protocol";
import { breakpointLines, breakpoints, toggleBreakpoint } from "./breakpoints";
import { commands } from "./commands";
import { difference } from "./difference";
import { blankMarks, placeMarks } from "./guide";
import { type HoverListener, hoverCards } from "./hover";
import { forgetIndents, indentChanges, linesToIndent, waitingLines } from "./indentation";
import {
  blankLayer,
  placeLayer,
  runLayer,
  runMarks,
  suspect,
  suspectLayer,
  syntax,
  syntaxLayer,
  underlines,
} from "./layers";
import { Patience } from "./patience";
import { lineAt, offsetOf, placeOf } from "./positions";
import { protect, protection, unguarded } from "./protection";

export interface EditorListener extends HoverListener {
  changed(text: string): void;
  moved(line: number): void;
  /** The text has its markup, and it or the cursor has changed. */
  needsGuide(): void;
  /** An edit would have changed a protected line. */
  refused(): void;
  messagesChanged(messages: Message[]): void;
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

const GIVEN = [EditorView.editable.of(false), EditorState.changeFilter.of(() => false)];

export class Editor {
  readonly view = new EditorView({ extensions: this.extensions() });
  private sentBreakpoints = "";
  /** The latest messages, with the text that they are about. */
  private analysed: { doc: Text; messages: Message[] } | null = null;
  private readonly patience = new Patience(() => this.showMessages());
  /** The latest change was made by keys, which need no blanks shown. */
  private isTyping = false;

  constructor(private readonly listener: EditorListener) {}

  /** A given text can be run and read, and not changed. */
  load(text: string, isGiven = false): void {
    const extensions = [this.extensions(), isGiven ? GIVEN : []];
    this.view.setState(EditorState.create({ doc: text, extensions }));
    this.sentBreakpoints = "";
    this.patience.end();
    this.listener.messagesChanged([]);
    this.listener.moved(1);
  }

  private extensions(): Extension {
    return [
      history(),
      breakpoints,
      waitingLines,
      protection(() => this.listener.refused()),
      [syntaxLayer.field, runLayer.field, suspectLayer.field, placeLayer.field, blankLayer.field],
      highlightActiveLine(),
      autocompletion({
        override: [(context) => this.complete(context)],
        defaultKeymap: false,
        icons: false,
        interactionDelay: 0,
      }),
      hoverCards({
        hover: (cursor) => this.listener.hover(cursor),
        wantsEntry: (id) => this.listener.wantsEntry(id),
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
    if (update.docChanged) {
      this.listener.changed(this.text());
    }
    if (update.docChanged || update.selectionSet) {
      this.follow(update);
    }
    if (breakpointLines(update.state).join() !== this.sentBreakpoints) {
      this.resendBreakpoints();
    }
  }

  private follow({ transactions, state }: ViewUpdate): void {
    const { line } = this.cursor();
    const isTyped = transactions.some(
      (one) =>
        one.isUserEvent("input.type") ||
        one.isUserEvent("delete") ||
        one.isUserEvent("input.complete"),
    );
    this.listener.moved(line);
    this.patience.moveTo(line);
    this.isTyping = isTyped;
    // The indentation that follows Enter is not the pupil's writing.
    if (isTyped && state.doc.line(line).text.trim() !== "") {
      this.patience.begin(line);
    }
    if (this.analysed?.doc === state.doc) {
      this.listener.needsGuide();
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

  cursor(): Cursor {
    const { doc, selection } = this.view.state;
    const [line, column] = placeOf(doc, selection.main.head);
    return { line, column };
  }

  /** Gives a test of whether the text and the cursor are still as they are now. */
  watch(): () => boolean {
    const { doc, selection } = this.view.state;
    return () => doc === this.view.state.doc && selection.eq(this.view.state.selection);
  }

  /** Whether a touch of the text calls a phone's keyboard. */
  allowKeyboard(isAllowed: boolean): void {
    const content = this.view.contentDOM;
    content.blur();
    content.inputMode = isAllowed ? "text" : "none";
    if (isAllowed) {
      this.focus();
    }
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
    this.analysed = { doc, messages: markup.messages };
    this.view.dispatch({
      effects: [syntaxLayer.replace.of(syntax(doc, markup)), protect.of(markup.protected)],
    });
    this.showMessages();
    this.indent(markup);
    if (doc === this.view.state.doc) {
      this.listener.needsGuide();
    }
  }

  private showMessages(): void {
    const { doc } = this.view.state;
    if (this.analysed?.doc === doc) {
      const messages = this.patience.toShow(this.analysed.messages);
      this.view.dispatch(setDiagnostics(this.view.state, underlines(doc, messages)));
      this.listener.messagesChanged(messages);
    }
  }

  showErrorsNow(): void {
    this.patience.end();
  }

  /** The guide is that of the present text and cursor. */
  showGuide(guide: Guide): void {
    const { doc } = this.view.state;
    this.view.dispatch({
      effects: [
        placeLayer.replace.of(placeMarks(doc, guide)),
        blankLayer.replace.of(this.isTyping ? [] : blankMarks(doc, guide)),
      ],
    });
    // The blank says what is missing better than an error would.
    if (guide.wanted && !this.isTyping) {
      this.patience.prolong();
    }
  }

  /** The result of a tap, which one undo takes back. */
  showBuilt({ text, cursor }: Built): void {
    const changes = this.view.state.changes(difference(this.text(), text));
    const anchor = offsetOf(changes.apply(this.view.state.doc), cursor.line, cursor.column);
    this.view.dispatch({ changes, selection: { anchor }, annotations: isolateHistory.of("full") });
    this.patience.begin(cursor.line);
    this.reveal(cursor.line);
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

  showSuspects(lines: number[]): void {
    const marks = lines.flatMap((line) => suspect(this.view.state.doc, line));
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

  /** The comments that open an example would fill a low editor, and hide the program. */
  scrollPastHeading(): void {
    const start = Math.max(0, this.text().search(/^[^|\n]/m));
    this.view.dispatch({ effects: EditorView.scrollIntoView(start, { y: "start" }) });
  }

  toggleBreakpoint(): void {
    const { doc, selection } = this.view.state;
    this.view.dispatch({ effects: toggleBreakpoint.of(doc.lineAt(selection.main.head).from) });
  }

  /** Changes only the lines that differ where it can, so that the cursor and breakpoints stay. */
  replaceText(text: string): void {
    const { doc } = this.view.state;
    const lines = text.split("\n");
    const annotations = [isolateHistory.of("full"), unguarded.of(true)];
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
  }
}
