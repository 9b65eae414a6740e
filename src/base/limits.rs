//! Every fixed limit of the product. `docs/limits.md` states them for users.

pub const MEGABYTE: usize = 1 << 20;

/// Bytes in any file that is read: a program, a field, a task, a program's own data.
pub const FILE_BYTES: usize = 16 * MEGABYTE;
/// Bytes in a field's file. The largest field, with every cell described, takes more than others.
pub const FIELD_FILE_BYTES: usize = 64 * MEGABYTE;
/// Words, numbers and signs in one program, with the files that it brings in.
pub const TOKENS: usize = 2_000_000;
/// Files that one program brings in.
pub const IMPORTED_FILES: usize = 100;
/// Bytes in the text of an answer. A class is read on many threads at once.
pub const ANSWER_BYTES: usize = 256 * 1024;
/// Messages reported for one program.
pub const MESSAGES: usize = 20;
/// Characters of a question that the reference's search goes by.
pub const SEARCH_CHARACTERS: usize = 80;
/// What a run of an example in the reference may take, whatever input a pupil gives it.
pub const EXAMPLE_STEPS: u64 = 1_000_000;
pub const EXAMPLE_OUTPUT_BYTES: usize = 10_000;
/// Bytes in a wrong solution for which a correction is sought, and the slips that it may undo.
pub const CORRECTION_TEXT_BYTES: usize = 20_000;
pub const CORRECTION_EDITS: usize = 4;
/// The cost of that search, and of the one for a single edit that marking makes.
pub const CORRECTION_COST: u64 = 250_000_000;
pub const SINGLE_CORRECTION_COST: u64 = 100_000_000;
/// Words and signs in a solution, and in its model, that are compared with each other.
pub const ALIGNED_WORDS: usize = 600;
/// Steps in a failed run that is run again to find its cause, and bytes that it may have read.
pub const CAUSE_STEPS: u64 = 10_000_000;
pub const CAUSE_INPUT_BYTES: usize = 4 * MEGABYTE;
/// Bytes in a text for whose errors fixes are sought, and in all the edited texts that are tried.
pub const FIX_TEXT_BYTES: usize = 50_000;
pub const FIX_SEARCH_BYTES: usize = 400_000;
/// Loops and branches inside one another.
pub const BLOCK_DEPTH: usize = 500;
/// Brackets and operators on the longest path through one expression.
pub const EXPRESSION_DEPTH: usize = 1000;
/// Passes of a loop that only computes and cannot end, in which it may still meet another failure.
pub const FROZEN_PASSES: u64 = 20_000_000;
/// Calls in progress.
pub const CALL_DEPTH: usize = 100_000;
/// Bytes of machine stack that those calls may take.
pub const STACK_BYTES: usize = 512 * MEGABYTE;
/// Bytes of variables, tables, strings and open files.
pub const MEMORY_BYTES: usize = 1024 * MEGABYTE;
/// The width, and the number of decimals, in `вывод х:ширина:знаки`.
pub const OUTPUT_WIDTH: usize = 1000;
/// Cells along one side of a field.
pub const FIELD_SIDE: usize = 1000;
/// Cells painted outside the drawn part of a field without a border.
pub const PAINTED_OUTSIDE: usize = 250_000;
/// How far the Robot may go from the drawn part of a field without a border.
pub const ROBOT_RANGE: i32 = 1_000_000;
/// Segments and captions in one drawing, and characters in one caption.
pub const SEGMENTS: usize = 2_000_000;
pub const CAPTIONS: usize = 10_000;
pub const CAPTION_LENGTH: usize = 1000;
/// How far a pen may go from either axis.
pub const PEN_RANGE: usize = 100_000_000;
/// Pixels along one side of Рисователь's sheet, and of a sheet that a task compares.
pub const SHEET_SIDE: usize = 3000;
pub const MODEL_SHEET_SIDE: i32 = 1000;
/// Corners of one of its polygons, and the size of its font in pixels.
pub const POLYGON_CORNERS: usize = 2000;
pub const FONT_SIZE: i32 = 1000;
/// Figures of a drawing that are measured, different segments in one, and its perimeter.
pub const MEASURED_FIGURES: usize = 50;
pub const MEASURED_SEGMENTS: usize = 5000;
pub const MEASURED_PERIMETER: usize = 200_000;
/// Different segments in a task's model drawing, and in a solution's.
pub const MODEL_SEGMENTS: usize = 2000;
pub const COMPARED_SEGMENTS: usize = 20_000;
/// Files that a class hands in, their size once unpacked, and archives inside one another.
pub const HANDED_FILES: usize = 20_000;
pub const HANDED_BYTES: usize = 256 * MEGABYTE;
pub const ARCHIVE_DEPTH: usize = 3;
/// Tasks and sections of a KuMir course, and the files of a folder or a zip that holds it.
pub const COURSE_TASKS: usize = 2000;
pub const COURSE_FILES: usize = 20_000;
pub const COURSE_BYTES: usize = 64 * MEGABYTE;
/// Bytes of a course's statement after which no more of its pictures are put in.
pub const STATEMENT_BYTES: usize = 4 * MEGABYTE;
/// Pictures of one statement, and texts of one task, that are looked for among a course's files.
pub const SOUGHT_NAMES: usize = 1000;
/// Lines of a template and of an answer among which the protected ones are found.
pub const TEMPLATE_LINES: usize = 1000;
/// Tasks, variants and pupils of one homework.
pub const HOMEWORK_TASKS: usize = 50;
pub const VARIANTS: usize = 8;
pub const PUPILS: usize = 2000;
/// Variants of a homework in which every pupil has a task of their own.
pub const PERSONAL_VARIANTS: usize = 100;
/// Bytes in a teacher's journal, and in one returned file that it keeps.
pub const JOURNAL_BYTES: usize = 128 * MEGABYTE;
pub const JOURNAL_FILE_BYTES: usize = 2 * MEGABYTE;
/// Characters in a name or a title that a teacher types, and in a comment.
pub const NAME_LENGTH: usize = 100;
pub const COMMENT_LENGTH: usize = 2000;
/// Minutes on the timer of a test.
pub const TEST_MINUTES: u32 = 600;
/// Characters that a homework adds to the page's address, and bytes in any link once it is unpacked.
pub const LINK_LENGTH: usize = 32_000;
pub const LINK_BYTES: usize = 4 * MEGABYTE;
/// How far Кузнечик may go from zero.
pub const GRASSHOPPER_RANGE: i32 = 1_000_000;
/// Litres in one jug.
pub const JUG_SIZE: usize = 1_000_000;
/// Free cells of a maze in which the judge works out the best game against a moving opponent.
pub const SOLVED_CELLS: usize = 2500;
/// Elements inside one another in a course, a workbook or a document.
pub const XML_DEPTH: usize = 200;
/// Elements and pieces of text in one of those.
pub const XML_NODES: u32 = 500_000;
/// How far above its least value a length with a stated limit is tried.
pub const STATED_LENGTH: u32 = 10_000;
/// Steps of a solution on one field of a task, and as many more for each of its cells.
pub const TRIAL_STEPS: u64 = 1_000_000;
pub const TRIAL_STEPS_PER_CELL: u64 = 100;
/// The cost of one judged run. A unit is about one operator's work: a few nanoseconds.
pub const RUN_COST: u64 = 300_000_000;
/// A run that is allowed very many steps may cost this much for each of them instead.
pub const COST_PER_STEP: u64 = 40;
/// The cost of a solution on all fields of a task, after which the rest are left out.
pub const FAMILY_COST: u64 = 500_000_000;
/// The cost of looking for a smaller field than the one on which a solution failed.
pub const SHRINKING_COST: u64 = 100_000_000;
/// The work of one proof. A unit is a byte that is kept, or a few nanoseconds.
pub const PROOF_WORK: u64 = 80_000_000;
/// Steps of a course's checker, with the pupil's code, on one field.
pub const CHECKER_STEPS: u64 = 20_000_000;
/// How far the Robot of a solution may go from the drawn part of its field.
pub const TRIAL_RANGE: i32 = 2000;
/// Steps of a player in one whole game.
pub const HUNT_STEPS: u64 = 200_000_000;
/// The same in a game of a task or a tournament, and the mazes of one tournament.
pub const SERIES_STEPS: u64 = 20_000_000;
pub const TOURNAMENT_MAZES: u32 = 200;
/// Bytes of variables, tables and strings for a program that is being judged.
pub const JUDGED_MEMORY_BYTES: usize = 128 * MEGABYTE;

/// In the task editor: the cells in a side of its sheet, and the decisions that it remembers.
pub const SKETCH_SIDE: i32 = 36;
pub const SKETCH_DECISIONS: usize = 100;
/// Past so many walls and gaps, or so many drawings for their orders, walls keep the order that is drawn.
pub const SKETCH_WALLS: usize = 24;
pub const SKETCH_DRAWINGS: usize = 24;

/// Lines of a program in the editor, and characters in one line. Its widget counts both in 16 bits.
pub const EDITED_LINES: usize = 60_000;

/// Steps that a replay holds before it skips to the end, and bytes of the program's output.
pub const REPLAY_STEPS: usize = 100_000;
pub const REPLAY_OUTPUT_BYTES: usize = MEGABYTE;

/// Steps and variables in a trace table, the values that making it may look at, and the steps of its usual sheet.
pub const TRACE_STEPS: u64 = 1000;
pub const TRACE_VARIABLES: usize = 20;
pub const TRACE_VALUES: usize = 300_000;
pub const SHEET_STEPS: u64 = 100;
/// Of a task with a typed answer: bytes in its program and inputs, the cost of a run, its inputs,
/// the characters that it asks for, the blanks in its table, and its sets of numbers.
pub const READING_BYTES: usize = 4000;
pub const READING_COST: u64 = 1_000_000;
pub const READING_INPUTS: usize = 12;
pub const READING_OUTPUT: usize = 200;
pub const READING_BLANKS: usize = 60;
pub const NUMBER_SETS: u32 = 9999;

/// Runs a recursive pass over a tree. The limits on nesting keep it within this stack.
pub fn with_deep_stack<T>(pass: impl FnOnce() -> T) -> T {
    #[cfg(not(target_family = "wasm"))]
    return stacker::maybe_grow(24 * MEGABYTE, 32 * MEGABYTE, pass);
    // The page's module is linked with a stack that is large already.
    #[cfg(target_family = "wasm")]
    return pass();
}
