// Generated from the Rust types by `INSTA_UPDATE=always cargo test --lib typescript`.

/** Each request's argument and reply. */
export interface Requests {
  catalog: [null, Catalog];
  preview: [Material, Array<Exhibit>];
  start: [Material | null, Work];
  startTask: [TaskSource, Work];
  newMap: [Rules, string];
  rankPlayers: [PlayersToRank, Ranked | null];
  watchGame: [GameToWatch, WatchedGame];
  fieldPicture: [string, Picture];
  read: [FileToRead, Opened];
  open: [WorkToOpen, Brief];
  export: [Format, Base64];
  adjust: [Adjustment, string | null];
  findName: [NameAmong, NameMatch];
  edit: [EditedText, Markup];
  complete: [Cursor, Array<Completion>];
  guide: [Cursor, Guide];
  tap: [TapAt, Tapped];
  flowchart: [null, string | null];
  format: [null, null];
  fix: [number, null];
  run: [RunCommand, null];
  tool: [ToolCommand, null];
  breakpoints: [Array<number>, null];
  sample: [number | null, null];
  restore: [Memo, null];
  measure: [boolean, null];
  output: [null, string | null];
  sheet: [null, Base64 | null];
  verify: [null, null];
  hint: [null, null];
  cancelVerification: [null, null];
  journalLoad: [Array<JournalRecord>, string | null];
  journalMerge: [Array<JournalRecord>, string | null];
  journalFile: [null, SavedFile];
  journalOverview: [null, Overview];
  journalTake: [Heap, Taken];
  journalEdit: [EditNow, Edited];
  journalMark: [null, boolean | null];
  cancelMarking: [null, null];
  journalForm: [FormFor, HomeworkForm];
  journalCheckForm: [FormOf, FormCheck];
  journalHandOut: [HandoutOf, SavedFile];
  journalLink: [HomeworkAt, string];
  journalRegister: [HomeworkAt, RegisterView];
  journalCell: [CellNow, CellDetails];
  journalWork: [CellVersion, Work];
  journalPlayers: [SetGame, PlayersToRank];
  journalReport: [ReportOf, SavedFile | null];
  journalTerm: [TermOf, TermView];
  journalTermCsv: [TermOf, SavedFile];
  journalTaskPreview: [TaskRef, Array<Exhibit>];
  dialogs: [null, Base64];
  findCourses: [Array<CourseFile>, Array<FoundCourse>];
  courseTask: [TaskInPack, CourseTask];
  writeWorkbook: [WorkbookToWrite, string];
  checkWorkbook: [WorkbookToCheck, CheckedWorkbook | null];
  firstStep: [null, Material | null];
  nextStep: [Position, Material];
  taskNew: [NewTaskKind, string];
  taskText: [TaskRef, string];
  taskOpen: [TaskFileToOpen, OpenedTask];
  taskEdit: [TaskToEdit, EditedTask];
  taskReview: [string, TaskReview | null];
  answersFile: [AnswersFile, string];
  supersedes: [Rewriting, boolean];
  progressFile: [ProgressFile, string];
  readHomeworkLink: [string, Handout | null];
  workLink: [SharedWork, string];
  readWorkLink: [string, SharedWork | null];
  examShapes: [ShapesFor, Array<ShapeCard>];
  nextExamTask: [NextFor, string | null];
  findExamTask: [string, FoundExamTask];
  markExamAnswer: [ExamAnswer, ExamResult | null];
  referenceContents: [null, Array<[string, Array<EntryLink>]>];
  referenceSearch: [string, Array<EntryLink>];
  referenceEntry: [string, Article];
  referenceTopic: [Cursor, CursorTopic | null];
  referenceRun: [[ExamplePlace, string], ExampleRun];
  referenceWork: [ExamplePlace, Work];
  referenceGuide: [string, string | null];
  hover: [Cursor, Hover | null];
  traceTable: [null, TraceTable | null];
  traceSheet: [null, string | null];
  writeAnswer: [Array<string>, string | null];
  otherNumbers: [null, string | null];
}

/** In a completion, where the cursor goes. */
export const CARET = "‸";

export type ActorSetup = { settings: Array<Setting>, picture: Picture | null,
/**
 * What `проверять:` may ask of it.
 */
goals: Array<string>, };

/**
 * A change to one setting of the actor whose file has this extension.
 */
export type Adjustment = { extension: string, setting: number, typed: string, };

export type AnswerBlank = { label: string,
/**
 * As the work had it when it was opened.
 */
value: string,
/**
 * Its row and its column in the table.
 */
cell: [number, number] | null, };

export type AnswerForm = { question: Question,
/**
 * The editor shows it in place of the work's text.
 */
program: string, input: string, blanks: Array<AnswerBlank>, table: TraceTable | null,
/**
 * For a dialogue.
 */
phrases: Array<string>,
/**
 * There is no check and no run.
 */
keepsKey: boolean, isPractice: boolean, };

export type AnswersFile = {
/**
 * The homework's. Version 1 has none, and no times.
 */
id: HomeworkId | null,
/**
 * Its title.
 */
homework: string, pupil: string, variant: number,
/**
 * When the pupil began. The timer runs from it.
 */
started: number | null, saved: number | null, answers: Array<SavedAnswer>, };

export type Article = { form: string, arguments: Array<string>,
/**
 * A paragraph on each line.
 */
text: string, examples: Array<Listing>, related: Array<EntryLink>, id: string, title: string, section: string, summary: string, };

/**
 * A task that a pupil has been given. A history lists them from the earliest.
 */
export type Attempt = { id: string, checks: number, isSolved: boolean, };

/**
 * Some rows of a sheet, packed.
 */
export type Band = {
/**
 * Its first row.
 */
top: number,
/**
 * Each is 256 times its red, green and blue bytes, and its length less one.
 */
runs: Array<number>, };

/**
 * All bytes travel so, in both directions.
 */
export type Base64 = string;

export type Blank = { at: Cursor, wanted: Wanted, isNext: boolean, };

/**
 * What stays the same while a work is open.
 */
export type Brief = { task: Statement | null,
/**
 * Present where the answer is typed.
 */
form: AnswerForm | null, };

export type Built = { text: string, cursor: Cursor, };

export type Buttons = {
/**
 * The command in the middle of a pad of arrows, if the remote is one.
 */
pad: string | null,
/**
 * The commands and questions that are not on the pad.
 */
lines: Array<string>, };

/**
 * `from` and `to` count the characters of its line, from 0.
 */
export type Caption = { from: number, to: number, text: string, tone: Tone, };

export type Catalog = { examples: Array<TitledGroup>, tasks: Array<TitledGroup>,
/**
 * By the tasks' ids.
 */
levels: { [key in string]: number }, lessons: Array<Lesson>, games: Array<MazeGame>, };

export type CellDetails = { heading: string,
/**
 * Its title and statement, where the column's title does not tell which task this pupil had.
 */
ownTask: string | null, cell: CellView, outOf: number, reason: string,
/**
 * Those that the pupil has taken, in words.
 */
hints: string | null,
/**
 * The check's own points.
 */
checked: string,
/**
 * The teacher's.
 */
points: string, comment: string,
/**
 * The latest first.
 */
versions: Array<VersionView>,
/**
 * The files with no sure place that may belong here.
 */
questions: Array<FileView>, };

export type CellNow = { now: number, homework: string, row: string,
/**
 * From 0.
 */
task: number, };

export type CellState = "absent" | "started" | "waiting" | "question" | "zero" | "partial" | "full";

export type CellVersion = {
/**
 * With none, the one that counts.
 */
file: string | null, homework: string, row: string,
/**
 * From 0.
 */
task: number, };

export type CellView = { text: string, state: CellState,
/**
 * The points are the teacher's.
 */
isChanged: boolean,
/**
 * Another answer has come since the teacher gave points, or chose a version.
 */
isOutdated: boolean, hasComment: boolean, versions: number, activity: string | null, isStuck: boolean, };

export type CheckedProgram = { id: string,
/**
 * The task's text.
 */
task: string,
/**
 * As the editor shows it.
 */
text: string,
/**
 * The one that KuMir would open.
 */
isCurrent: boolean,
/**
 * As in a verdict. Both are absent where the program was never tried, or cannot be.
 */
mark: number | null, points: number | null, };

export type CheckedWorkbook = {
/**
 * Of each task, the saved program comes before the tested one.
 */
programs: Array<CheckedProgram>,
/**
 * The ids that no task of the course can be opened by.
 */
strays: Array<string>, };

/**
 * What the pupil's «Проверить» tries. The teacher's marking always tries everything.
 */
export type Checking = "full" | "examples" | "off";

export type ClassView = { id: string, name: string, pupils: Array<PupilView>,
/**
 * The latest first.
 */
homeworks: Array<HomeworkCard>, };

export type Compared = { title: string,
/**
 * Joined, they give the program's text.
 */
pieces: Array<[string, Highlight | null]>, };

export type Completion = { label: string, text: string,
/**
 * The characters before the cursor that it replaces.
 */
typed: number, };

/**
 * A task stays shut until the mark of another lies in this range.
 */
export type Condition = { task: string, least: number, most: number, };

/**
 * What a task says of a construct.
 */
export type ConstructDemand = "allowed" | "required" | "forbidden";

export type Counterexample = {
/**
 * Tells that it is loaded.
 */
note: string, exhibits: Array<Exhibit>, };

export type CourseFile = {
/**
 * With its folders.
 */
name: string, content: Base64, };

export type CourseOutline = {
/**
 * The same on any computer, and after the course's tasks are corrected.
 */
key: string, title: string,
/**
 * The name of its own file.
 */
file: string, rows: Array<OutlineRow>, };

export type CourseTask = {
/**
 * For a work, which is kept in local storage. It has no pictures.
 */
text: string,
/**
 * HTML with the pictures, which is not safe yet.
 */
statement: string, };

/**
 * Both start at 1, and the column counts characters.
 */
export type Cursor = { line: number, column: number, };

export type CursorTopic = { "entry": EntryLink } | { "search": string };

export type Direction = "left" | "right" | "down" | "up";

export type EditNow = { edit: JournalEdit, now: number, };

export type Edited = {
/**
 * Of the class, the homework or the task that was added or set.
 */
id: string | null,
/**
 * With any, nothing has changed.
 */
slips: Array<Slip>, };

export type EditedTask = { text: string,
/**
 * Why the edit was not made.
 */
slip: string | null,
/**
 * Absent where the text is no task's. `faults` then tell why.
 */
view: TaskView | null, texts: { [key in TaskText]?: string }, faults: Array<Message>, };

export type EditedText = { text: string, lines: LinesToIndent, };

export type EntryLink = { id: string, title: string, section: string, summary: string, };

export type Event = { "type": "reply", id: number, value: unknown, } | { "type": "refusal", id: number | null, messages: Array<Message>, } | { "type": "view", view: View, memo: Memo, } | { "type": "field", text: string | null, } | { "type": "written", files: { [key in string]: Base64 }, } | { "type": "verdict", verdict: Verdict, } | { "type": "solved", solved: Solved, } | { "type": "hints", hints: Hints, } | { "type": "notice", text: string, } | { "type": "progress", done: number, all: number, } | { "type": "journalChanging", put: Array<JournalRecord>, } | { "type": "journalChanged", put: Array<JournalRecord>, drop: Array<string>, } | { "type": "hasErrors" } | { "type": "moveCursor", line: number, column: number, } | { "type": "replaceText", text: string, } | { "type": "insertLines", text: string, };

export type ExamAnswer = { task: string, text: string, };

export type ExamResult = {
/**
 * Absent where a teacher must look.
 */
mark: number | null, reason: string, };

export type ExamTask = "robot" | "sequence";

export type ExamplePlace = { entry: string, index: number, };

export type ExampleRun = { printed: string, end: Array<Exhibit>, messages: Array<Message>, };

export type ExcerptLine = { number: number, text: string,
/**
 * An outer one comes before those inside it.
 */
labels: Array<Caption>, };

export type Exhibit = { caption: string, text: string, } | { caption: string, picture: Picture, };

/**
 * Something that was observed on the way to a failure.
 */
export type Fact = { text: string,
/**
 * The step of the run at which it can be seen.
 */
step: number | null, };

export type Fate = "used" | "known" | "question" | "skipped" | "refused";

export type FieldChange = { "wall": Direction } | "paint" | "mark" | "finish" | { "radiation": number } | "robot" | "border" | { "size": [number, number] };

/**
 * Shapes that glide from the pose that the last picture had under the same name.
 */
export type Figure = { name: string, pose: Pose,
/**
 * It keeps its size at any zoom, and is left out of a thumbnail.
 */
isInPixels: boolean, shapes: Array<Shape>, };

export type FileToRead = { name: string, content: Base64, };

export type FileView = { id: string, name: string, time: number, kind: ReturnedKind, place: string, question: string | null, pupil: string | null, task: number | null,
/**
 * The teacher has placed it.
 */
isGiven: boolean, likelyPupils: Array<string>, likelyHomeworks: Array<string>,
/**
 * The start of a program that is in question.
 */
text: string | null, };

export type Flight = "best" | "random" | "still";

/**
 * Changes how an actor starts.
 */
export type Form = { actor: string,
/**
 * Of the file that keeps the settings.
 */
extension: string, settings: Array<Setting>, };

export type FormCheck = { slips: Array<Slip>,
/**
 * What the teacher should know. These do not keep it from being set.
 */
notes: Array<Slip>, points: number, };

export type FormFor = { class: string,
/**
 * The homework that it starts from.
 */
from: string | null, today: string, };

export type FormOf = { homework: string | null, form: HomeworkForm, };

export type FormTask = { task: TaskRef,
/**
 * Only to be shown.
 */
title: string, points: string, };

export type Format = "kum" | "fil" | "field";

export type FoundCourse = { outline: CourseOutline, pack: string,
/**
 * Tells it from another course of the same name.
 */
hash: string, };

export type FoundExamTask = { id: string, title: string,
/**
 * Absent where it stands for a different task for each pupil.
 */
level: number | null, };

export type FrameView = {
/**
 * Absent for the globals.
 */
algorithm: string | null, variables: Array<[string, ValueView]>, };

export type GamePosition = {
/**
 * The hunter's so far.
 */
moves: number, picture: Picture, };

export type GameSetup = { rules: Rules, map: string, prey: Prey, };

export type GameToWatch = { series: Series,
/**
 * From 1.
 */
number: number, program: string, };

/**
 * The cells of a picture, kept compact, and what the field's editor asks about them.
 */
export type Grid = { width: number, height: number,
/**
 * A character for each cell, row by row: its bits added to `0`.
 */
cells: string, paintedAfar: Array<Point>, radiation: Array<[Point, number]>, hasBorder: boolean,
/**
 * Painted cells are walls.
 */
isMaze: boolean, robot: Point, focus: Point, };

export type Guide = {
/**
 * Absent while the text has no algorithm.
 */
place: Place | null, blanks: Array<Blank>,
/**
 * The start and the end of the operand at the cursor.
 */
operand: [Cursor, Cursor] | null,
/**
 * By the blank at the cursor.
 */
wanted: Wanted | null, canLeave: boolean, palette: Palette, };

export type Handout = { version: number, id: HomeworkId, title: string, variants: number, class: Array<Listed>, settings: Settings, tasks: Array<HandoutTask>,
/**
 * The page then hides its games, whose players would solve the task.
 */
hasGame: boolean, };

export type HandoutOf = { homework: string,
/**
 * The page's own text.
 */
page: string, now: number, };

export type HandoutTask = { id: string, points: number,
/**
 * Each with its title and its file. Variants take them in turn.
 */
versions: Array<[string, string]>, };

/**
 * The first line of a starting file: «| Задача 2, вариант 1. Название».
 */
export type Heading = { number: number, variant: number | null, title: string, homework: HomeworkId | null, };

export type Heap = { files: Array<Returned>,
/**
 * The one on the screen.
 */
homework: string | null, isWatched: boolean, restores: boolean, now: number, today: string, };

export type Highlight = "keyword" | "type" | "text" | "number" | "comment";

export type Hint = { rung: Rung, title: string,
/**
 * A paragraph in each line.
 */
text: string, lines: Array<number>,
/**
 * The whole program after the edit that it offers.
 */
edited: string | null, };

export type Hints = {
/**
 * The gentlest first.
 */
shown: Array<Hint>, hasMore: boolean, };

export type HomeworkAt = { homework: string, now: number, };

export type HomeworkCard = { id: string, title: string, date: string, isHandedOut: boolean, tasks: number, pupils: number, handedIn: number, questions: number, };

export type HomeworkForm = { class: string, title: string, date: string, tasks: Array<FormTask>, scale: [string, string, string], variants: string,
/**
 * Usually empty: a class list that gives pupils their variants.
 */
listed: string, test: TestForm, };

/**
 * It is given once, when the homework is handed out.
 */
export type HomeworkId = string;

export type Hover = { range: Range, declaration: string,
/**
 * A paragraph on each line.
 */
description: string,
/**
 * The id of the entry that tells more.
 */
entry: string, };

/**
 * What a part of a picture means. Each medium gives it a colour, and none relies on that alone.
 */
export type Ink = "plain" | "faint" | "wall" | "paint" | "robot" | "trail" | "alert" | "asked";

/**
 * What its kind does not need stays as it is by default.
 */
export type InputItem = { kind: InputKind,
/**
 * The least and the greatest number.
 */
values: [number, number],
/**
 * The fewest and the most numbers or letters.
 */
lengths: [number, number], letters: string, };

export type InputKind = "number" | "counted" | "untilZero" | "line";

export type JournalEdit = { "kind": "addClass", name: string, list: string, } | { "kind": "renameClass", class: string, name: string, } | { "kind": "removeClass", class: string, } | { "kind": "addPupils", class: string, list: string, } | { "kind": "renamePupil", pupil: string, name: string, } | { "kind": "setLeft", pupil: string, hasLeft: boolean, } | { "kind": "removePupil", pupil: string, } | { "kind": "saveTask", task: string | null, text: string, } | { "kind": "removeTask", task: string, } | { "kind": "removeCourse", course: string, } | { "kind": "setHomework", homework: string | null, form: HomeworkForm, } | { "kind": "takeForm", form: string, today: string, } | { "kind": "removeHomework", homework: string, } | { "kind": "setVariant", homework: string, pupil: string, variant: number, } | { "kind": "renewTasks", homework: string, } | { "kind": "markAgain", homework: string, } | { "kind": "giveToHomework", files: Array<string>, homework: string, } | { "kind": "giveToPupil", file: string, pupil: string | null, } | { "kind": "giveToTask", file: string, task: number | null, } | { "kind": "removeFiles", files: Array<string>, } | { "kind": "chooseVersion", homework: string, row: string, task: number, file: string | null, } | { "kind": "setPoints", homework: string, row: string, task: number, points: string, } | { "kind": "setGrade", homework: string, row: string, grade: number | null, } | { "kind": "setComment", homework: string, row: string, task: number | null, text: string, };

/**
 * One state of one record, for an app that stores them one by one. A key never gets another text.
 */
export type JournalRecord = { key: string, text: string, };

export type LengthSubject = "wall" | "gap" | "distance" | "run" | "group" | "steps" | "mixture";

export type Lesson = {
/**
 * The name of its file.
 */
id: string, title: string, summary: string,
/**
 * The title of the part of the course that begins with this lesson.
 */
part: string | null,
/**
 * The words of the language that it brings. No task may need one before that.
 */
teaches: Array<string>, steps: Array<Step>, };

export type LessonColumn = { title: string, steps: number, };

export type LinesToIndent = {
/**
 * Just made, by Enter or from a template.
 */
new: Array<number>,
/**
 * Typed in, which moves only a word that ends a block.
 */
typed: Array<number>, };

export type Listed = { name: string,
/**
 * From 1.
 */
variant: number, };

/**
 * An example before its run.
 */
export type Listing = { caption: string,
/**
 * Each is cut where the colour changes.
 */
lines: Array<Array<[string, Highlight | null]>>, isRunnable: boolean, input: string | null, output: string | null, start: Array<Exhibit>, };

/**
 * By their order among the picture's figures and wires.
 */
export type Lit = { figure: number | null, wires: Array<number>, };

export type LoadedSample = "asOpened" | { "chosen": number | null } | "counterexample";

export type Markup = {
/**
 * The line, the first column and the one past the last.
 */
colours: Array<[number, number, number, Highlight]>,
/**
 * The textbook's bars: the first and the last line, and the column.
 */
bars: Array<[number, number, number]>,
/**
 * Lines with the spaces that they should start with.
 */
indents: Array<[number, number]>, messages: Array<Message>,
/**
 * The lines that a course's task gives.
 */
protected: Array<number>, };

/**
 * What the product ships for a pupil to open.
 */
export type Material = { "example": string } | { "task": string };

export type MazeGame = { rules: Rules, title: string, goal: string,
/**
 * What the author of a player must know.
 */
guide: string,
/**
 * The button with which a pupil starts to flee from the rival.
 */
flee: string, rival: string, template: string, };

/**
 * It comes with every view, and the page only hands it back.
 */
export type Memo = { sample: LoadedSample, speed: Speed | null, breakpoints: Array<number>, isMeasuring: boolean,
/**
 * A run that is under way, where it can be made again.
 */
run: Recipe | null, };

export type Message = { kind: string, isWarning: boolean, code: string, text: string,
/**
 * Of the place, or of the whole file that it is about.
 */
file: string,
/**
 * In the main file.
 */
range: Range | null, excerpt: Array<ExcerptLine>, causes: Array<Fact>, notes: Array<string>, tables: Array<Table>, hint: string | null, hasFix: boolean, };

/**
 * What a pupil has typed, and the names that it may mean.
 */
export type NameAmong = { name: string, names: Array<string>, };

export type NameMatch = {
/**
 * The register would take it for the one name that is found, with no question.
 */
isSure: boolean, found: Array<string>, };

export type NewTaskKind = "robot" | "input" | "turtle" | "drawer" | "painter" | "jugs" | "grasshopper" | "bonus" | "chase" | "detective";

export type NextFor = { wish: Wish, history: Array<Attempt>, };

/**
 * What last happened on a line.
 */
export type Note = { pass: number | null, answer: boolean | null, value: string | null,
/**
 * It happened in the last step.
 */
isFresh: boolean, };

/**
 * Texts are clean, whatever the file's encoding.
 */
export type Opened = { "kind": "program", content: string,
/**
 * That of a handout's starting file.
 */
heading: Heading | null,
/**
 * The game whose player it surely is.
 */
plays: Rules | null,
/**
 * The task of the hidden checker that it had. `content` is then without the hidden lines.
 */
checker: string | null, } | { "kind": "workbook", content: string,
/**
 * The name of its course's own file.
 */
course: string, } | { "kind": "field", content: string, } | { "kind": "task", content: string,
/**
 * A pupil's copy has none.
 */
hasSolution: boolean, } | { "kind": "journal" } | { "kind": "archive" } | { "kind": "homework", content: Plan, } | { "kind": "answers", content: AnswersFile, } | { "kind": "progress", content: ProgressFile, } | { "kind": "map", content: string, rules: Rules, } | { "kind": "setup", content: string,
/**
 * Its key among a work's setups.
 */
extension: string, } | { "kind": "refused", messages: Array<Message>, };

export type OpenedTask = { text: string,
/**
 * The file was a field, and this is the same task with a new picture.
 */
isSame: boolean, };

export type OutlineRow = { kind: RowKind, id: string, name: string, title: string, depth: number, conditions: Array<Condition>,
/**
 * HTML that is not safe yet. Empty for a task, which shows its own when it is open.
 */
statement: string, problems: Array<string>, };

export type Overview = { classes: Array<ClassView>,
/**
 * The teacher's own.
 */
tasks: Array<Titled>, courses: Array<StoredCourseView>,
/**
 * The files that have no homework, and those of progress that have no pupil.
 */
strays: Array<FileView>,
/**
 * There is something to mark.
 */
isStale: boolean, isEmpty: boolean, revision: string, };

export type Palette = { commands: Array<[string, Tap]>, questions: Array<[string, Tap]>, values: Array<[string, Tap]>, blocks: Array<[string, Tap]>, };

export type Phase = "editing" | "busy" | "playing" | "paused" | "asksLine" | "asksMove" | "done" | "failed" | "verifying";

export type Picture = { title: string,
/**
 * The line under it.
 */
caption: string,
/**
 * For a reader who does not see it.
 */
words: string, legend: Array<Sign>,
/**
 * The part of the plane to show.
 */
frame: Rectangle,
/**
 * The pixels in a unit on paper. A screen may make them three times as many.
 */
scale: number,
/**
 * What a screen shows close up, where the whole frame would be too small to read.
 */
closeUp: [number, number] | null,
/**
 * From the lowest to the highest.
 */
shapes: Array<Shape>, grid: Grid | null,
/**
 * Too slow to paint in one frame, so a screen paints it in slices and does not glide.
 */
isHeavy: boolean, };

/**
 * Where the next command goes.
 */
export type Place = { line: number,
/**
 * Otherwise it takes that line, which is empty.
 */
isBelow: boolean, indent: number, };

export type Plan = {
/**
 * Absent until it is handed out.
 */
id: HomeworkId | null, title: string,
/**
 * Each with its points.
 */
tasks: Array<[string, number]>, scale: Scale, variants: number, class: Array<Listed>, settings: Settings, };

export type PlayersToRank = { series: Series, mazes: number,
/**
 * By their paths. A file that the browser could not read has no content.
 */
files: { [key in string]: Base64 | null }, };

/**
 * Ordered row by row.
 */
export type Point = { y: number, x: number, };

export type Pose = { at: [number, number],
/**
 * Degrees clockwise.
 */
turn: number,
/**
 * What its height is multiplied by.
 */
stretch: number, };

export type Position = { progress: Progress, after: Material | null, };

export type Prey = "person" | "best" | "random" | "still";

export type Progress = {
/**
 * The ids of those that are solved.
 */
tasks: Array<string>,
/**
 * The paths of those that were run.
 */
examples: Array<string>,
/**
 * The ids of those among them that are solved briefly.
 */
stars: Array<string>, };

export type ProgressFile = { pupil: string,
/**
 * In milliseconds since 1970.
 */
saved: number,
/**
 * For each built-in task that was begun, the best program that was checked, or else the last.
 */
answers: Array<SavedAnswer>,
/**
 * The paths of those that were run, which nobody can check.
 */
examples: Array<string>, };

export type ProgressRow = { pupil: string, name: string, time: number,
/**
 * Steps, by lesson.
 */
done: Array<number>,
/**
 * Built-in tasks, in lessons or not.
 */
solved: number, stars: number,
/**
 * Each task on which hints were taken, with their kinds.
 */
hints: Array<string>, };

export type PupilView = { id: string, name: string, hasLeft: boolean, };

export type Question = "output" | "stop" | "count" | "table" | "dialogue";

/**
 * Lines and columns start at 1, and count characters.
 */
export type Range = { line: number, column: number, endLine: number, endColumn: number, };

export type Ranked = { table: Ranking, csv: Base64,
/**
 * The players' texts, by their names.
 */
programs: { [key in string]: string }, };

export type Ranking = { mazes: number,
/**
 * The best first.
 */
players: Array<Standing>,
/**
 * The files that are no players, each with the reason.
 */
skipped: Array<string>, };

/**
 * Beside the document, all that decides how a run goes and where it is.
 */
export type Recipe = {
/**
 * As text, since JSON would round it.
 */
seed: string, typed: Array<string>, step: number, isPlaying: boolean, };

export type Rectangle = { left: number, top: number, width: number, height: number, };

export type RegisterView = { id: string, class: string, title: string, date: string, isHandedOut: boolean, isTest: boolean, variants: number, tasks: Array<TaskColumn>,
/**
 * Which of them are maze games.
 */
games: Array<number>,
/**
 * Some task has a typed answer, and so a sheet with its key.
 */
hasKeys: boolean, points: number, rows: Array<RowView>, files: Array<FileView>, legend: string, remarks: Array<Remarks>,
/**
 * Some task has another text now than when it was set.
 */
hasNewerTasks: boolean,
/**
 * Why its answers cannot be marked.
 */
fault: string | null, };

/**
 * A heading with its lines.
 */
export type Remarks = { heading: string, lines: Array<string>, };

export type RemoteKey = { "arrow": Direction } | { "side": Direction } | "space" | "here";

export type ReportKind = "csv" | "page" | "feedback" | "homework" | "keys";

export type ReportOf = { homework: string, kind: ReportKind, };

export type Returned = { name: string,
/**
 * Absent where the browser could not read it.
 */
content: Base64 | null, };

export type ReturnedKind = "answers" | "program" | "workbook" | "progress" | "other";

/**
 * A pupil's answers, and the text of the file that they would replace.
 */
export type Rewriting = { file: AnswersFile, old: string, };

/**
 * What a colour is for. Each is a variable of the page's themes, and has a shade for paper.
 */
export type Role = "surface" | "grid" | "wall" | "paint" | "water" | "trail" | "text" | "muted" | "accent" | "on-accent" | "good" | "bad" | "asked" | string;

export type RowKind = "section" | "task" | "text";

export type RowView = { id: string, name: string, isListed: boolean, note: string | null, variant: number | null, cells: Array<CellView>, points: string, grade: string, isGradeChanged: boolean, comment: string,
/**
 * When the pupil's page last wrote their answers.
 */
savedAt: number | null, };

export type Rules = "detective" | "bonus";

export type Run = { step: number, furthest: number, range: Range, notes: { [key in number]: Note }, frames: Array<FrameView>, hiddenCalls: number, output: string,
/**
 * Its start is left out.
 */
isOutputCut: boolean, lit: Lit | null, };

export type RunCommand = "play" | "advance" | "pause" | "stop" | "restart" | "stepBack" | "stepInto" | "stepOver" | "stepOut" | { "jumpTo": number } | { "findPainter": Point } | "faster" | "slower" | { "setSpeed": Speed } | { "input": string } | { "flee": Direction | null };

/**
 * The gentlest first.
 */
export type Rung = "plan" | "start" | "question" | "idea" | "line" | "edit";

export type SavedAnswer = {
/**
 * Its short id.
 */
task: string, text: string,
/**
 * When the task was first opened.
 */
started: number | null, changed: number | null,
/**
 * How many times it was checked.
 */
attempts: number,
/**
 * Those that the pupil has been shown.
 */
hints: Array<Rung>, };

export type SavedFile = { name: string, content: Base64, };

/**
 * The least percentages of the points for a 5, a 4 and a 3.
 */
export type Scale = [number, number, number];

export type Series = { rules: Rules, flight: Flight, seed: number, };

/**
 * A task of a homework, from 0.
 */
export type SetGame = { homework: string, task: number, };

/**
 * A part of a starting state that a form lets a person change.
 */
export type Setting = { label: string,
/**
 * Exactly one, unless it is a list.
 */
numbers: Array<number>, isList: boolean, least: number, most: number, };

export type Settings = { check: Checking,
/**
 * Whether the page gives a task's hints, and suggests how to mend an error.
 */
hints: boolean,
/**
 * Whether the page shows anything but this homework, such as the pupil's other works.
 */
sections: boolean,
/**
 * For the timer.
 */
minutes: number | null, };

export type Shape = { "kind": "path", path: string, style: Style, } | { "kind": "tiles", bit: number, path: string, style: Style, } | { "kind": "trace", ends: [[number, number], [number, number]], style: Style, } | { "kind": "text", role: Role, at: [number, number], height: number, widest: number | null, text: string, } | { "kind": "lattice", within: Rectangle | null, } | { "kind": "axes", leastStep: number, } | { "kind": "raster", at: [number, number], width: number, height: number, bands: Array<Band>, } | { "kind": "rulers" } | { "kind": "detail", leastScale: number, shapes: Array<Shape>, } | { "kind": "figure" } & Figure;

export type ShapeCard = { title: string,
/**
 * The id of a task that shows it.
 */
sample: string, levels: Array<number>, solved: number, goesBadly: boolean, };

export type ShapesFor = { task: ExamTask, history: Array<Attempt>, };

/**
 * A work with all the person's own fields.
 */
export type SharedWork = { fields: Array<string>, name: string, text: string,
/**
 * The text of a `.field` file.
 */
field: string | null,
/**
 * The texts of other actors' files, by their extensions.
 */
setups: { [key in string]: string }, task: TaskSource | null, game: GameSetup | null, };

export type Sign = { glyph: string, ink: Ink, meaning: string, };

export type SketchEdit = { "kind": "draw", changes: Array<[Point, FieldChange]>, } | { "kind": "enlarge" } | { "kind": "clear" } | { "kind": "read", reading: SketchReading, } | { "kind": "free", length: number, least: number, } | { "kind": "fix", length: number, } | { "kind": "tie", length: number, other: number, } | { "kind": "holdRobot", length: number, holds: boolean, };

export type SketchLength = { subject: LengthSubject, isHorizontal: boolean,
/**
 * Corners of cells. They lie on one line, but for whole columns or rows.
 */
from: Point, to: Point, drawn: number, isFixed: boolean,
/**
 * The least that it is, and the least that it may be asked to be.
 */
shortest: number, floor: number, varies: boolean,
/**
 * Equal lengths have one number.
 */
tie: number | null,
/**
 * Absent where the Robot cannot start along it.
 */
holdsRobot: boolean | null, };

/**
 * What varies.
 */
export type SketchReading = "walls" | "lines" | "repeats" | "mixed" | "nothing";

/**
 * What is wrong in one box of a form.
 */
export type Slip = { place: SlipPlace,
/**
 * Which of the form's tasks.
 */
index: number | null, text: string, };

export type SlipPlace = "name" | "list" | "title" | "date" | "class" | "tasks" | "points" | "scale" | "variants" | "minutes" | "comment";

export type Solved = { hasStar: boolean, aboutStar: string | null,
/**
 * The pupil's program and the model, or nothing where there is no model.
 */
comparison: Array<Compared>, };

/**
 * An index into `SPEEDS`; past them is instant.
 */
export type Speed = number;

/**
 * One player's row of the table.
 */
export type Standing = {
/**
 * From 1, and shared by equals. Absent for one who could not play.
 */
place: number | null, name: string, won: number,
/**
 * In the games that were won.
 */
moves: number,
/**
 * The moves of each game that was played, and nothing for a lost one.
 */
games: Array<number | null>,
/**
 * Why it could not play, or else its first failure.
 */
remark: string | null, };

export type Statement = { title: string, text: string,
/**
 * A course's own form of the text, which is not safe yet.
 */
html: string | null, samples: Array<Array<Exhibit>>,
/**
 * The pupil may type the input in place of a sample's.
 */
readsInput: boolean, };

export type Step = { title: string, text: string,
/**
 * No other step opens the same, so this is also what a step is known by.
 */
opens: Material,
/**
 * The example fails until the pupil mends it, so a failed run does not finish the step.
 */
mend: boolean, };

export type StoredCourseView = { id: string, title: string, tasks: Array<Titled>, };

export type Style = { role: Role,
/**
 * Absent for a fill.
 */
line: Width | null, opacity: number, };

export type Table = { caption: string,
/**
 * The first has the headings. All are equally long.
 */
rows: Array<Array<string>>, };

export type TableView = {
/**
 * The lowest and the highest index of each dimension.
 */
bounds: Array<[number, number]>,
/**
 * Row by row. A huge table has only its first ones here.
 */
elements: Array<string>, };

export type Taken = { summary: string, files: Array<TakenFile>, homeworks: Array<string>, tasks: Array<TaskRef>, removed: number, };

export type TakenFile = { name: string, fate: Fate, text: string, messages: Array<Message>,
/**
 * The field or the input on which a task's own solution fails.
 */
exhibits: Array<Exhibit>, };

/**
 * A text may have a [`CARET`](super::CARET) where the cursor goes.
 */
export type Tap = { "lines": string } | "else" | "case" | "leave" | "up" | "down" | "delete" | { "question": string } | { "value": string } | "text" | { "variable": string } | { "newName": string } | { "digit": string } | { "sign": string } | { "connective": string } | "not" | "brackets" | "comma" | "onward" | "erase";

export type TapAt = { tap: Tap, cursor: Cursor, };

export type Tapped = { "built": Built } | { "hint": string };

export type TaskColumn = { title: string, points: number, };

export type TaskEdit = { "kind": "type", place: TaskText, text: string, } | { "kind": "demand", construct: string, demand: ConstructDemand, } | { "kind": "sketch", edit: SketchEdit, } | { "kind": "redraw" } | { "kind": "input", items: Array<InputItem>, } | { "kind": "examples", inputs: Array<string>, } | { "kind": "adjust", setup: number, setting: number, typed: string, } | { "kind": "addMaze" } | { "kind": "removeMaze", maze: number, } | { "kind": "drawMaze", maze: number, changes: Array<[Point, FieldChange]>, };

export type TaskFileToOpen = { name: string, content: Base64,
/**
 * The task that is being made.
 */
text: string | null, };

export type TaskInPack = { pack: string, id: string, };

/**
 * Where a task comes from.
 */
export type TaskRef = { "kind": "builtIn", id: string, } | { "kind": "own", id: string, } | { "kind": "course", course: string, id: string, };

export type TaskReview = { state: TaskState, reason: string, remarks: Array<string>, counterexample: Array<Exhibit>,
/**
 * Faults of the task, or its weaknesses.
 */
messages: Array<Message>, examples: Array<Array<Exhibit>>,
/**
 * Why no program can solve it, with two fields.
 */
unsolvable: [string, [Picture, Picture]] | null, };

export type TaskSource = { "id": string } | { "text": string };

export type TaskStage = { "kind": "sketch", picture: Picture, reading: SketchReading, readings: Array<SketchReading>, keepsOrder: boolean,
/**
 * How many drawings the orders of its walls have made.
 */
drawings: number, lengths: Array<SketchLength>, } | { "kind": "fields" } | { "kind": "input", items: Array<InputItem> | null,
/**
 * What a new item starts as.
 */
usual: InputItem, examples: Array<string>, } | { "kind": "drawing" } | { "kind": "actors", setups: Array<ActorSetup>, } | { "kind": "game", mazes: Array<Picture>, } | { "kind": "other" };

export type TaskState = "unfinished" | "wrong" | "right" | "proved";

/**
 * What a teacher types.
 */
export type TaskText = "title" | "level" | "mostCommands" | "tolerance" | "checks" | "statement" | "plan" | "idea" | "starter" | "solution";

export type TaskToEdit = { text: string,
/**
 * With none, the task is only shown.
 */
edit: TaskEdit | null, };

export type TaskView = { stage: TaskStage, demands: Array<[string, ConstructDemand]>,
/**
 * Of drawn fields, the smallest first.
 */
gallery: Array<Picture>,
/**
 * What the editor of programs must have open to know the task's commands.
 */
work: Work, };

export type TermCell = { text: string, isChanged: boolean, };

export type TermColumn = { id: string, title: string, date: string, };

export type TermOf = { class: string,
/**
 * Dates, as in `2025-09-01`. Both belong to the term.
 */
from: string | null, to: string | null, };

export type TermRow = { id: string, name: string, hasLeft: boolean, cells: Array<TermCell>, average: string, missing: number, };

export type TermView = { name: string, homeworks: Array<TermColumn>, rows: Array<TermRow>, legend: string,
/**
 * The worst first.
 */
topics: Array<TopicView>, lessons: Array<LessonColumn>, progress: Array<ProgressRow>, };

export type TestForm = { check: Checking, hidesHints: boolean, hidesSections: boolean,
/**
 * Empty where there is no timer.
 */
minutes: string, };

export type Titled = { id: string, title: string, };

export type TitledGroup = { id: string, title: string,
/**
 * Each task's id or example's path, with its title.
 */
items: Array<[string, string]>, };

export type Tone = "culprit" | "fine" | "aside";

export type ToolCommand = "editCode" | "editField" | "useRemote" | "point" | { "moveCursor": Point } | { "change": FieldChange } | { "continueStroke": FieldChange } | { "press": RemoteKey } | { "say": string } | "undo" | "redo" | "clearCommands" | "writeCommands";

export type ToolKind = "code" | "field" | "remote";

export type TopicView = { title: string,
/**
 * Of the points that its answers could earn.
 */
percent: number, answers: number, isWeak: boolean, weakPupils: Array<string>, };

export type TraceRow = { step: number, line: number, command: string, cells: Array<string>, };

export type TraceTable = { headings: Array<string>, rows: Array<TraceRow>, notes: Array<string>, };

export type ValueView = string | TableView;

export type Verdict = {
/**
 * Absent where a teacher must look.
 */
mark: number | null,
/**
 * A course's own mark, out of 10.
 */
points: number | null,
/**
 * In a test that checks nothing else, and gives no mark.
 */
passesExamples: boolean, headline: string, reason: string, remarks: Array<string>, counterexample: Counterexample | null, };

export type VersionView = { file: string, name: string, time: number, text: string, points: string, counts: boolean, isChosen: boolean, };

export type View = { status: string, phase: Phase, percentChecked: number | null,
/**
 * Something will change without a command of the person's.
 */
isActive: boolean,
/**
 * Commands in a second; absent for the instant speed.
 */
speed: number | null, tool: ToolKind,
/**
 * A field, if there is one, comes first.
 */
scenes: Array<Picture>,
/**
 * One of them is a drawing.
 */
canMeasure: boolean,
/**
 * Each row has a name, and then four numbers or one statement.
 */
measures: Array<Array<string>> | null, remote: Buttons | null, forms: Array<Form>, sceneTitle: string, dialogue: Array<string>, run: Run | null, failure: Message | null,
/**
 * Whether the finished run has done the task on the present field, or won the game.
 */
isRight: boolean | null,
/**
 * The input that a run will be given. Without it, the pupil types.
 */
input: string | null,
/**
 * False until a typed answer has been checked.
 */
mayRun: boolean, wrongBlank: number | null, };

export type Wanted = "condition" | "value" | "variable" | "newName";

export type WatchedGame = {
/**
 * The start, and the position after each move of either side.
 */
positions: Array<GamePosition>, summary: string, failure: Message | null, };

/**
 * A line's width in units, and the fewest and the most pixels that it may take.
 */
export type Width = [number, number, number];

/**
 * What a pupil asks for.
 */
export type Wish = { task: ExamTask, level: number | null,
/**
 * From 0.
 */
shape: number | null, };

export type Work = { name: string, text: string,
/**
 * The text of a `.field` file.
 */
field: string | null,
/**
 * The texts of other actors' files, by their extensions.
 */
setups: { [key in string]: string }, task: TaskSource | null, game: GameSetup | null, };

export type WorkToOpen = { work: Work,
/**
 * The texts of the person's other works, by their names.
 */
files: { [key in string]: string }, written: { [key in string]: Base64 },
/**
 * Those of the homework that is in the page.
 */
settings: Settings | null, };

export type WorkbookAnswer = { id: string, saved: string | null,
/**
 * The program that has earned the mark.
 */
tested: string | null, mark: number | null, };

export type WorkbookToCheck = { pack: string, workbook: string, };

export type WorkbookToWrite = { pack: string, answers: Array<WorkbookAnswer>, };
