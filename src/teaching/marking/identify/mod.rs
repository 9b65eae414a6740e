//! Reads one handed file: whose it is, and for which task. It sees no other file, so one more
//! file never changes how another is read.

mod clues;
mod owner;
mod packed;
mod roll;
mod sender;
mod signature;
mod sorting;
mod task;
mod words;

use std::path::Path;

pub use clues::is_online_text;
use clues::{Label, Part, PathReader, without_extension};
use owner::{Owner, Person};
pub use packed::Effort;
use roll::Roll;
pub use sender::Sender;
pub use signature::NameMatch;
pub use sorting::{Sorted, Work};
pub use task::Heading;
use words::words;

use super::inbox::{Given, Handed, check_size, is_archive};
use crate::actors;
use crate::base::diagnostic::Rejection;
use crate::base::russian::clip;
use crate::base::source::{Encoding, Source};
use crate::language::template_text;
use crate::teaching::course::workbook;
use crate::teaching::files;
use crate::teaching::homework::answers::{self, AnswersFile};
use crate::teaching::homework::{Homework, Plan, handout};

const LONGEST_NAME: usize = 100;
/// Even a program full of errors has one of these.
const COMMANDS: &str = "алг нач нц кц вывод ввод использовать вправо влево вверх вниз закрасить";

pub struct Reading {
    pub file: String,
    pub owner: Owner,
    pub labels: Vec<Label>,
    pub pieces: Vec<Piece>,
}

/// What a file holds. A file of answers or a workbook holds several.
// Nearly every piece is an answer. The lint fires only where pointers have 64 bits.
#[allow(clippy::large_enum_variant)]
pub enum Piece {
    Answer(Submission),
    /// For one of these tasks, or for any if none is named.
    Unplaced {
        tasks: Vec<usize>,
        reason: String,
    },
    /// For another homework, or for a task that this one does not have.
    Foreign(String),
    /// A letter or a picture, with the reason why it is not marked.
    Other(String),
    /// The same, for a file that is listed as skipped, such as a field.
    Skipped(String),
    /// A starting file as it was handed out, or a text that is no program, with no owner.
    Stray,
}

/// A program for one task.
pub struct Submission {
    pub task: usize,
    /// The one that the file or its path names.
    pub variant: Option<usize>,
    /// Or why it is no program.
    pub source: Result<Source, String>,
    /// Why it may be meant for another task. Only a right answer settles that.
    pub caveat: Option<String>,
    /// The teacher has named its task.
    pub is_task_settled: bool,
    /// The teacher has chosen it among the pupil's versions.
    pub is_chosen: bool,
    /// When it was saved, or else when it came. In milliseconds since 1970.
    pub time: Option<u64>,
    pub effort: Option<Effort>,
}

impl Submission {
    fn new(task: usize, source: Result<Source, String>) -> Self {
        Self {
            task,
            variant: None,
            source,
            caveat: None,
            is_task_settled: false,
            is_chosen: false,
            time: None,
            effort: None,
        }
    }
}

impl Reading {
    fn take_on(&mut self, given: Given) {
        for piece in &mut self.pieces {
            if let Piece::Answer(answer) = piece {
                answer.time.get_or_insert(given.arrived);
                answer.is_chosen = given.chosen_for.contains(&answer.task);
            }
        }
        if given.is_pupil_settled {
            self.labels.clear();
        }
        self.file = given.label;
    }
}

/// The same for texts that differ only in their spaces.
pub fn bare(text: &str) -> String {
    text.split_whitespace().collect()
}

pub fn is_starting_text(homework: &Homework, task: usize, source: &Source) -> bool {
    // The statement in the opening comments may have been reworded since the handout.
    let program = |text: &str| {
        let lines = text.lines().skip_while(|line| line.starts_with('|'));
        lines.map(bare).collect::<String>()
    };
    let text = program(&template_text::without_markers(
        source.text(),
        actors::dialect(),
    ));
    (1..=homework.variants)
        .any(|variant| program(&handout::starting_text(homework, task, variant)) == text)
}

fn has_commands(source: &Source) -> bool {
    words(source.text())
        .iter()
        .any(|word| word.is_among(COMMANDS))
}

fn unplaced(tasks: Vec<usize>, reason: impl Into<String>) -> Piece {
    Piece::Unplaced {
        tasks,
        reason: reason.into(),
    }
}

fn in_words(rejection: &Rejection) -> String {
    rejection.diagnostics[0].message.clone()
}

pub struct Reader<'h> {
    homework: &'h Homework,
    encoding: Option<Encoding>,
    paths: PathReader,
    roll: Roll,
    /// The folder or the archive that holds all the files.
    root: String,
}

impl<'h> Reader<'h> {
    pub fn new(homework: &'h Homework, root: String, encoding: Option<Encoding>) -> Self {
        Self {
            homework,
            encoding,
            paths: PathReader::new(homework),
            roll: Roll::new(homework),
            root,
        }
    }

    pub fn read(&self, Handed { name, bytes, given }: Handed) -> Reading {
        let mut parts = self.parts(&name);
        let answers = bytes.as_deref().ok().and_then(AnswersFile::read);
        if let Some(answers) = answers
            .as_ref()
            .filter(|answers| !answers.pupil.trim().is_empty())
        {
            parts.insert(
                0,
                Part::of_person(&clip(answers.pupil.trim(), LONGEST_NAME)),
            );
        }
        let mut reading = self.read_path(name, &mut parts);
        let own_path = self.own_path(&reading.file).map(str::to_owned);
        let is_signed = parts.iter().any(|part| part.is_person);
        if let Some(path) = &own_path
            && !path.contains('/')
            && !is_signed
        {
            reading.owner = Owner::File(path.clone());
        }
        if let Some(pupil) = given.as_ref().and_then(|given| given.pupil) {
            reading.owner = Owner::Sure(Person::Listed(pupil));
        }
        let is_workbook = self.homework.is_course || bytes.as_deref().is_ok_and(workbook::starts);
        reading.pieces = match answers {
            _ if is_workbook => self.workbook(&reading.file, bytes),
            Some(answers) if given.is_none() && self.is_foreign(&answers) => {
                vec![self.foreign(&answers)]
            }
            Some(answers) => self.answers(&answers),
            None if AnswersFile::is_named_so(&reading.file) => {
                vec![unplaced(Vec::new(), answers::UNREADABLE)]
            }
            None => {
                let source = bytes.and_then(|bytes| self.program(&reading.file, &bytes));
                vec![self.piece(source, &parts, &reading, given.as_ref())]
            }
        };
        // A row under its path is better than an answer that nobody marks.
        let is_work = |piece: &Piece| matches!(piece, Piece::Answer(_) | Piece::Unplaced { .. });
        if reading.owner == Owner::Unknown && reading.pieces.iter().any(is_work) {
            reading.owner = own_path.map_or(Owner::Unknown, Owner::File);
        }
        if let Some(given) = given {
            reading.take_on(given);
        }
        reading
    }

    /// The path within the root, where it may name a row: one file is all of a pupil's work, and
    /// no handout has told them how to name it.
    fn own_path<'p>(&self, path: &'p str) -> Option<&'p str> {
        let homework = self.homework;
        let is_lone_task = homework.items.len() == 1 && homework.title == Plan::UNTITLED;
        let names_rows = (is_lone_task || homework.is_course) && self.roll.is_empty();
        names_rows.then(|| self.within_root(path))
    }

    /// Without the root archive, and the folder of the same name that was packed into it.
    fn within_root<'p>(&self, path: &'p str) -> &'p str {
        let inside = |path: &'p str, folder: &str| path.strip_prefix(folder)?.strip_prefix('/');
        match inside(path, &self.root).filter(|_| is_archive(&self.root)) {
            Some(packed) => inside(packed, without_extension(&self.root)).unwrap_or(packed),
            None => path,
        }
    }

    fn parts(&self, path: &str) -> Vec<Part> {
        let depth = |path: &str| path.matches('/').count();
        let outside = depth(path) - depth(self.within_root(path));
        let mut parts = self.paths.parts(path);
        for part in parts.iter_mut().rev().take(outside) {
            part.is_root = true;
        }
        parts
    }

    /// A file that is not marked, such as a field, still shows that its pupil has sent something.
    pub fn read_skipped(&self, name: &str, reason: &str) -> Option<Reading> {
        let mut parts = self.parts(name);
        let reading = self.read_path(name.into(), &mut parts);
        let is_pupils = match &reading.owner {
            Owner::Sure(Person::Listed(_)) => true,
            Owner::Sure(_) => parts.iter().skip(1).any(owner::is_pupils_folder),
            Owner::Doubtful(_) | Owner::Lookalike(..) => !self.roll.is_empty(),
            _ => false,
        };
        is_pupils.then(|| Reading {
            pieces: vec![Piece::Skipped(reason.into())],
            ..reading
        })
    }

    fn read_path(&self, file: String, parts: &mut [Part]) -> Reading {
        let mut labels: Vec<Label> = Vec::new();
        for label in parts.iter().flat_map(|part| &part.labels) {
            if labels.iter().all(|nearer| nearer.kind != label.kind) {
                labels.push(label.clone());
            }
        }
        let mut owner = owner::find(parts, &labels, &self.roll);
        if matches!(owner, Owner::Unknown | Owner::Nickname(_)) {
            // The teacher may mark one pupil's folder.
            let by_root = owner::find(&[self.paths.part(&self.root, false)], &labels, &self.roll);
            if matches!(by_root, Owner::Sure(Person::Listed(_))) {
                owner = by_root;
            }
        }
        // Pupils' folders may be numbered, as in «07/2.kum».
        if owner == Owner::Unknown
            && let Some(folder) = parts
                .iter_mut()
                .skip(1)
                .find(|part| part.names.is_empty() && !part.numbers.is_empty())
        {
            folder.numbers.clear();
            owner = match self.roll.is_empty() {
                true => Owner::Sure(Person::Unlisted(folder.shown.clone())),
                false => Owner::Nickname(folder.shown.clone()),
            };
        }
        Reading {
            file,
            owner,
            labels,
            pieces: Vec::new(),
        }
    }

    fn program(&self, name: &str, bytes: &[u8]) -> Result<Source, String> {
        let source = if is_online_text(name) {
            let page = Source::from_bytes(name, bytes, None);
            Ok(Source::extracted(
                name,
                &nanohtml2text::html2text(page.text()),
            ))
        } else {
            files::program(Path::new(name), bytes, self.encoding)
        };
        source
            .and_then(check_size)
            .map_err(|rejection| in_words(&rejection))
    }

    fn piece(
        &self,
        source: Result<Source, String>,
        parts: &[Part],
        reading: &Reading,
        given: Option<&Given>,
    ) -> Piece {
        let is_nameless = matches!(reading.owner, Owner::Unknown | Owner::Nickname(_));
        let heading = source
            .as_ref()
            .ok()
            .and_then(|source| Heading::find(source.text()));
        let variant = heading.as_ref().and_then(|heading| heading.variant);
        let variant = variant.or(parts.iter().find_map(|part| part.variant));
        let named = heading.as_ref().and_then(|own| own.homework.as_ref());
        let ids = named.zip(self.homework.id.as_ref());
        let foreign_caveat = (given.is_none() && ids.is_some_and(|(named, own)| named != own))
            .then(|| "это заготовка из другой домашней работы".to_owned());
        let settled = given.and_then(|given| given.task);
        let place = match settled {
            Some(task) => Ok((task, None)),
            None => task::find(self.homework, parts, heading),
        };
        let may_be_typed = match place {
            Ok((task, _)) => self.homework.items[task].versions[0].problem().is_some(),
            Err(_) => self.homework.has_typed_answers() && !is_nameless,
        };
        let is_prose = !may_be_typed && source.as_ref().is_ok_and(|source| !has_commands(source));
        match (place, source) {
            (_, Ok(_)) if is_prose && is_nameless => Piece::Stray,
            (Ok((task, _)), Ok(source))
                if is_nameless && is_starting_text(self.homework, task, &source) =>
            {
                Piece::Stray
            }
            (_, Err(reason)) if is_nameless => Piece::Other(reason),
            (task, _) if is_prose && (task.is_err() || is_online_text(&reading.file)) => {
                Piece::Other("в файле нет программы".into())
            }
            (Ok((task, caveat)), source) => Piece::Answer(Submission {
                variant,
                caveat: foreign_caveat.or(caveat),
                is_task_settled: settled.is_some(),
                ..Submission::new(task, source)
            }),
            (Err((tasks, reason)), source) => unplaced(tasks, source.err().unwrap_or(reason)),
        }
    }
}
