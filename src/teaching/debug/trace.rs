//! What a run leaves behind for the eye: notes by its lines, and its dialogue.
//!
//! This may see every step of a run, so it keeps raw facts and words them only on request.

use std::collections::{BTreeMap, VecDeque};

use super::Note;
use crate::actors::dialogue;
use crate::base::russian::grouped;
use crate::base::source::{Source, Span};
use crate::language::eval::Event;
use crate::language::library::{Builtin, Value, Word};
use crate::language::types::Type;

/// Of the dialogue.
const KEPT_LINES: usize = 200;

#[derive(Clone)]
enum Assigned {
    Word(Word, Type),
    /// Holding the string itself would make every later append copy it.
    Text(String),
}

impl Assigned {
    fn shown(&self) -> String {
        match self {
            Self::Word(word, kind) => Value::Word(*word).shown(*kind),
            Self::Text(text) => text.clone(),
        }
    }
}

/// How a step ended.
#[derive(Clone, Copy)]
enum Outcome {
    Answer(bool),
    /// The value is in the mark of this line.
    Assigned(usize),
}

#[derive(Clone, Default)]
struct Mark {
    pass: Option<u64>,
    answer: Option<bool>,
    value: Option<Assigned>,
    step: u64,
}

/// A line of the dialogue.
struct Exchange {
    builtin: &'static Builtin,
    arguments: String,
    answer: Option<Word>,
}

impl Exchange {
    fn line(&self) -> Option<String> {
        dialogue::line(self.builtin, &self.arguments, self.answer)
    }
}

pub struct Trace<'s> {
    source: &'s Source,
    /// By the start of a span, or 0 until it is first looked up. A search at each step is slow.
    lines: Vec<u32>,
    marks: Vec<Option<Mark>>,
    dialogue: VecDeque<Exchange>,
    dropped_lines: usize,
    /// Of the last step.
    fresh_exchanges: usize,
    outcome: Option<Outcome>,
}

impl<'s> Trace<'s> {
    pub fn new(source: &'s Source) -> Self {
        let marks = vec![None; source.text().lines().count() + 2];
        Self {
            source,
            lines: Vec::new(),
            marks,
            dialogue: VecDeque::new(),
            dropped_lines: 0,
            fresh_exchanges: 0,
            outcome: None,
        }
    }

    /// In the main file.
    pub fn line(&mut self, span: Span) -> usize {
        if span.start() >= self.lines.len() {
            self.lines.resize(span.start() + 1, 0);
        }
        let line = &mut self.lines[span.start()];
        if *line == 0 {
            *line = self.source.main_line(span) as u32;
        }
        *line as usize
    }

    pub fn begin_step(&mut self) {
        self.fresh_exchanges = 0;
        self.outcome = None;
    }

    fn mark(&mut self, span: Span, step: u64) -> &mut Mark {
        let line = self.line(span);
        let mark = self.marks[line].get_or_insert_default();
        mark.step = step;
        mark
    }

    pub fn forget_notes(&mut self) {
        self.marks.fill(None);
    }

    pub fn see(&mut self, event: Event, step: u64) {
        match event {
            Event::Answer(span, answer) => {
                self.mark(span, step).answer = Some(answer);
                self.outcome = Some(Outcome::Answer(answer));
            }
            Event::LoopEntered(span) => {
                let line = self.line(span);
                self.marks[line] = None;
            }
            Event::Pass(span, number) => self.mark(span, step).pass = Some(number),
            Event::Assigned(span, value, kind) => {
                self.mark(span, step).value = Some(match value {
                    Value::Word(word) => Assigned::Word(*word, kind),
                    text => Assigned::Text(text.shown(kind)),
                });
                self.outcome = Some(Outcome::Assigned(self.line(span)));
            }
            Event::Acted {
                builtin,
                arguments,
                answer,
            } => {
                let arguments = dialogue::arguments(builtin, arguments);
                if self.dialogue.len() == KEPT_LINES {
                    self.dialogue.pop_front();
                    self.dropped_lines += 1;
                }
                self.fresh_exchanges += 1;
                self.dialogue.push_back(Exchange {
                    builtin,
                    arguments,
                    answer,
                });
            }
            _ => {}
        }
    }

    pub fn dialogue(&self) -> Vec<String> {
        let dropped = (self.dropped_lines > 0)
            .then(|| format!("… и ещё {} до этого", grouped(self.dropped_lines)));
        let kept = self.dialogue.iter().filter_map(Exchange::line);
        dropped.into_iter().chain(kept).collect()
    }

    /// What the last step said to the actors, and how it ended.
    pub fn remarks(&self) -> Vec<String> {
        let older = self.dialogue.len().saturating_sub(self.fresh_exchanges);
        let said = self.dialogue.range(older..).filter_map(Exchange::line);
        let outcome = self.outcome.and_then(|outcome| match outcome {
            Outcome::Answer(true) => Some("условие: да".to_owned()),
            Outcome::Answer(false) => Some("условие: нет".to_owned()),
            Outcome::Assigned(line) => {
                let value = self.marks[line].as_ref()?.value.as_ref()?;
                Some(format!("значение: {}", value.shown()))
            }
        });
        said.chain(outcome).collect()
    }

    /// As they stand before `step`.
    pub fn notes(&self, step: u64) -> BTreeMap<usize, Note> {
        let note = |mark: &Mark| Note {
            pass: mark.pass,
            answer: mark.answer,
            value: mark.value.as_ref().map(Assigned::shown),
            is_fresh: mark.step + 1 == step,
        };
        self.marks
            .iter()
            .enumerate()
            .filter_map(|(line, mark)| Some((line, note(mark.as_ref()?))))
            .collect()
    }
}
