// What the page may ask of the Rust side, and what it is told. See `src/apps/web/protocol.rs`.
// Lines and columns start at 1, and columns count characters.

export interface Point {
  x: number;
  y: number;
}

export type Direction = "left" | "right" | "down" | "up";

export interface Sign {
  glyph: string;
  ink: "plain" | "faint" | "wall" | "paint" | "robot" | "trail" | "alert" | "asked";
  meaning: string;
}

export interface Grid {
  width: number;
  height: number;
  cells: string;
  paintedAfar: Point[];
  radiation: [Point, number][];
  hasBorder: boolean;
  isMaze: boolean;
  robot: Point;
  focus: Point;
}

export type Role = string;
export type Rectangle = { left: number; top: number; width: number; height: number };
export type Pose = { at: [number, number]; turn: number; stretch: number };
export type Style = { role: Role; line: [number, number, number] | null; opacity: number };
export type Figure = { name: string; pose: Pose; isInPixels: boolean; shapes: Shape[] };

export type Shape =
  | { kind: "path"; path: string; style: Style }
  | { kind: "tiles"; bit: number; path: string; style: Style }
  | { kind: "trace"; ends: [Pose["at"], Pose["at"]]; style: Style }
  | {
      kind: "text";
      role: Role;
      at: Pose["at"];
      height: number;
      widest: number | null;
      text: string;
    }
  | { kind: "lattice"; within: Rectangle | null }
  | { kind: "axes"; leastStep: number }
  | { kind: "detail"; leastScale: number; shapes: Shape[] }
  | ({ kind: "figure" } & Figure);

export interface Picture {
  title: string;
  caption: string;
  words: string;
  legend: Sign[];
  frame: Rectangle;
  scale: number;
  closeUp: Pose["at"] | null;
  shapes: Shape[];
  grid: Grid | null;
  isHeavy: boolean;
}

/** A part of what is shown of a task's sample, or of a run on it. */
export type Exhibit = { caption: string; text: string } | { caption: string; picture: Picture };

export interface Buttons {
  pad: string | null;
  lines: string[];
}

export interface Setting {
  label: string;
  numbers: number[];
  isList: boolean;
  least: number;
  most: number;
}

export interface Form {
  actor: string;
  extension: string;
  settings: Setting[];
}

export interface Range {
  line: number;
  column: number;
  endLine: number;
  endColumn: number;
}

export interface Caption {
  from: number;
  to: number;
  text: string;
  tone: "culprit" | "fine" | "aside";
}

export interface ExcerptLine {
  number: number;
  text: string;
  labels: Caption[];
}

export interface Table {
  caption: string;
  rows: string[][];
}

export interface Message {
  kind: string;
  isWarning: boolean;
  code: string;
  text: string;
  file: string;
  range: Range | null;
  excerpt: ExcerptLine[];
  causes: { text: string; step: number | null }[];
  notes: string[];
  tables: Table[];
  hint: string | null;
  hasFix: boolean;
}

export interface Note {
  pass: number | null;
  answer: boolean | null;
  value: string | null;
  isFresh: boolean;
}

export interface TableValue {
  bounds: [low: number, high: number][];
  elements: string[];
}

export interface Frame {
  algorithm: string | null;
  variables: [name: string, value: string | TableValue][];
}

export interface Run {
  step: number;
  furthest: number;
  range: Range;
  notes: Record<string, Note>;
  frames: Frame[];
  /** The outer calls, which have no frame here. */
  hiddenCalls: number;
  output: string;
  /** Its start is left out. */
  isOutputCut: boolean;
  lit: { figure: number | null; wires: number[] } | null;
}

export type Phase =
  | "editing"
  | "busy"
  | "playing"
  | "paused"
  | "asksLine"
  | "asksMove"
  | "done"
  | "failed"
  | "verifying";

export interface View {
  status: string;
  phase: Phase;
  isActive: boolean;
  speed: number | null;
  /** The argument of `setSpeed`, once the pupil has chosen one. */
  chosenSpeed: number | null;
  tool: "code" | "field" | "remote";
  /** A field, if there is one, comes first. */
  scenes: Picture[];
  canMeasure: boolean;
  /** Each row has a name, and then four numbers or one statement. */
  measures: string[][] | null;
  remote: Buttons | null;
  forms: Form[];
  sceneTitle: string;
  dialogue: string[];
  run: Run | null;
  failure: Message | null;
  isRight: boolean | null;
  /** The input that a run will be given. Without it, the pupil types. */
  input: string | null;
}

export interface Verdict {
  mark: number | null;
  headline: string;
  reason: string;
  remark: string | null;
  suspect: { line: number; text: string } | null;
  counterexample: { note: string; exhibits: Exhibit[] } | null;
}

export interface Markup {
  colours: [line: number, column: number, endColumn: number, kind: string][];
  bars: [firstLine: number, lastLine: number, column: number][];
  indents: [line: number, spaces: number][];
  messages: Message[];
}

export interface Cursor {
  line: number;
  column: number;
}

/** What a button of the palette does. The page only hands back those that it does not name. */
export type Tap = "leave" | "up" | "down" | "delete" | "text" | { lines: string };

export interface Built {
  text: string;
  cursor: Cursor;
}

export type Wanted = "condition" | "value" | "variable" | "newName";

export interface Guide {
  place: { line: number; isBelow: boolean; indent: number } | null;
  blanks: { at: Cursor; wanted: Wanted; isNext: boolean }[];
  operand: [start: Cursor, end: Cursor] | null;
  /** By the blank at the cursor. */
  wanted: Wanted | null;
  canLeave: boolean;
  palette: Record<"commands" | "questions" | "values" | "blocks", [label: string, tap: Tap][]>;
}

export interface LinesToIndent {
  new: number[];
  typed: number[];
}

export interface Completion {
  label: string;
  text: string;
  typed: number;
}

export type Rules = "detective" | "bonus";
export type Prey = "person" | "best" | "random" | "still";

export type TaskSource = { id: string } | { text: string };

export interface Work {
  name: string;
  text: string;
  field: string | null;
  /** The texts of other actors' files, by their extensions. */
  setups: Record<string, string>;
  task: TaskSource | null;
  game: { rules: Rules; map: string; prey: Prey } | null;
}

export type Material = { example: string } | { task: string };

export interface Topic {
  id: string;
  title: string;
  summary: string;
  steps: { title: string; text: string; opens: Material; mend: boolean }[];
}

export interface TitledGroup {
  id: string;
  title: string;
  items: [name: string, title: string][];
}

export interface MazeGame {
  rules: Rules;
  title: string;
  goal: string;
  guide: string;
  flee: string;
  rival: string;
  template: string;
}

export interface Catalog {
  examples: TitledGroup[];
  tasks: TitledGroup[];
  lessons: Topic[];
  games: MazeGame[];
}

export interface Brief {
  task: { title: string; text: string; samples: Exhibit[][]; readsInput: boolean } | null;
}

export interface Plan {
  title: string;
  tasks: [id: string, points: number][];
  /** The least percentages for a 5, a 4 and a 3. */
  scale: number[];
  variants: number;
  class: { name: string; variant: number }[];
}

export type WorkFile =
  | { kind: "program"; content: string; heading: Heading | null; plays: Rules | null }
  | { kind: "map"; content: string; rules: Rules }
  | { kind: "field" | "task" | "setup"; content: string };

export type OpenedFile =
  WorkFile | { kind: "homework"; content: Plan } | { kind: "refused"; messages: Message[] };

/** The first line of a handout's starting file. */
export interface Heading {
  number: number;
  variant: number | null;
  title: string;
}

/** The files that a program has written, in base64, by their names. */
export type Written = Record<string, string>;

export interface Draft {
  /** The text of a `.homework` file, without the class. */
  text: string;
  /** The class list as it was typed or pasted. */
  class: string;
  /** The texts of the teacher's own tasks, by their names in lower case and without `.task`. */
  ownTasks: Record<string, string>;
}

export interface Returned {
  name: string;
  /** In base64. */
  content: string | null;
}

export interface Register {
  /** As HTML. */
  table: string;
  legend: string;
  remarks: { heading: string; lines: string[] }[];
  page: string;
  csv: number[];
  /** An archive. */
  feedback: number[];
}

export type Format = "kum" | "fil" | "field";

export type RunCommand =
  | "play"
  | "advance"
  | "pause"
  | "stop"
  | "restart"
  | "stepBack"
  | "stepInto"
  | "stepOver"
  | "stepOut"
  | "faster"
  | "slower"
  | { setSpeed: number }
  | { jumpTo: number }
  | { findPainter: Point }
  | { input: string }
  | { flee: Direction | null };

export type FieldChange =
  | "paint"
  | "mark"
  | "finish"
  | "robot"
  | "border"
  | { wall: Direction }
  | { radiation: number }
  | { size: [width: number, height: number] };

export type RemoteKey = { arrow: Direction } | { side: Direction } | "space" | "here";

export type ToolCommand =
  | "editCode"
  | "editField"
  | "useRemote"
  | "undo"
  | "redo"
  | "clearCommands"
  | "writeCommands"
  | { moveCursor: Point }
  | { change: FieldChange }
  | { continueStroke: FieldChange }
  | { press: RemoteKey }
  | { say: string };

/** Each request's argument and reply. */
export interface Requests {
  catalog: [null, Catalog];
  preview: [Material, Exhibit[]];
  start: [Material | null, Work];
  newMap: [Rules, string];
  read: [{ name: string; bytes: number[] }, OpenedFile];
  fieldPicture: [string, Picture];
  findName: [{ name: string; names: string[] }, { isSure: boolean; found: string[] }];
  export: [Format, number[]];
  open: [{ work: Work; files: Record<string, string>; written: Written }, Brief];
  edit: [{ text: string; lines: LinesToIndent }, Markup];
  complete: [{ line: number; column: number }, Completion[]];
  guide: [Cursor, Guide];
  tap: [{ tap: Tap; cursor: Cursor }, { built: Built } | { hint: string }];
  flowchart: [null, string | null];
  measure: [boolean, null];
  output: [null, string | null];
  format: [null, null];
  fix: [{ line: number }, null];
  breakpoints: [number[], null];
  run: [RunCommand, null];
  tool: [ToolCommand, null];
  adjust: [{ extension: string; setting: number; typed: string }, string | null];
  sample: [number | null, null];
  startTask: [TaskSource, Work];
  homeworkFile: [Draft, string];
  homeworkPlan: [Draft, Plan];
  handout: [{ draft: Draft; page: string }, number[]];
  mark: [{ draft: Draft; files: Returned[] }, Register];
  dialogs: [null, number[]];
  verify: [null, null];
  cancelVerification: [null, null];
}

/** It has one of these. */
export type Request = { [Name in keyof Requests]?: Requests[Name][0] };

export type EngineEvent =
  | { type: "reply"; id: number; value: unknown }
  | { type: "refusal"; id: number | null; messages: Message[] }
  | { type: "view"; view: View }
  | { type: "field"; text: string | null }
  | { type: "written"; files: Written }
  | { type: "verdict"; verdict: Verdict }
  | { type: "notice"; text: string }
  | { type: "progress"; done: number; all: number }
  | { type: "hasErrors" }
  | { type: "moveCursor"; line: number; column: number }
  | { type: "replaceText"; text: string }
  | { type: "insertLines"; text: string }
  /** From the worker itself. */
  | { type: "started"; canSuspend: boolean }
  | { type: "crashed" | "unsupported" }
  /** From the engine: a job that cannot be paused keeps this request waiting. */
  | { type: "stuck"; request: Request };

/** In a completion, where the cursor goes. */
export const CARET = "‸";
