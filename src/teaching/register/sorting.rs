//! Finds each handed file's pupil and task. What stays unclear is set aside, and never guessed.

use std::collections::HashMap;
use std::path::Path;

use super::clues::{Part, Reader, Roll, name_key};
use super::inbox::{Handed, is_archive};
use super::{Pupil, Unclear};
use crate::base::russian::{clip, quote};
use crate::base::source::{Encoding, Source};
use crate::teaching::files;
use crate::teaching::grade::check_size;
use crate::teaching::homework::answers::Answers;
use crate::teaching::homework::{Homework, answers, handout, short_id};

const LONGEST_NAME: usize = 100;

/// One program, with its place in the register.
pub struct Work {
    pub pupil: usize,
    pub task: usize,
    /// The one that the file or its path names.
    pub variant: Option<usize>,
    pub file: String,
    /// Or why it is no program.
    pub source: Result<Source, String>,
}

pub struct Sorter<'h> {
    homework: &'h Homework,
    encoding: Option<Encoding>,
    reader: Reader,
    roll: Roll,
    /// The listed pupils whom each written name may mean.
    candidates: HashMap<String, Vec<usize>>,
    unlisted: HashMap<Vec<String>, usize>,
    /// The first line of each starting file, with its task and variant.
    headings: HashMap<String, (usize, usize)>,
    pub pupils: Vec<Pupil>,
    pub works: Vec<Work>,
    pub unclear: Vec<Unclear>,
}

/// A path's folders, archives and file, without extensions.
fn segments(name: &str) -> Vec<&str> {
    let mut parts: Vec<_> = name.split('/').collect();
    let last = parts.len() - 1;
    for (index, part) in parts.iter_mut().enumerate() {
        // «Иванов И.И» and «25.12» have no extension.
        if let Some((stem, ending)) = part.rsplit_once('.')
            && ending.starts_with(|c: char| c.is_ascii_alphabetic())
            && (index == last || is_archive(part))
        {
            *part = stem;
        }
    }
    parts
}

impl<'h> Sorter<'h> {
    pub fn sort(homework: &'h Homework, files: Vec<Handed>, encoding: Option<Encoding>) -> Self {
        let mut headings = HashMap::new();
        for task in 0..homework.items.len() {
            for variant in 1..=homework.variants {
                headings.insert(
                    handout::heading(homework, task, variant).trim().to_owned(),
                    (task, variant),
                );
            }
        }
        let mut sorter = Self {
            homework,
            encoding,
            reader: Reader::new(homework),
            roll: Roll::new(homework),
            candidates: HashMap::new(),
            unlisted: HashMap::new(),
            headings,
            pupils: homework.class.iter().map(Pupil::listed).collect(),
            works: Vec::new(),
            unclear: Vec::new(),
        };
        let wrappers = sorter.wrappers(&files);
        for file in files {
            sorter.sort_file(file, wrappers);
        }
        sorter
    }

    /// How many folders around all the files belong to the class, and not to its only pupil.
    fn wrappers(&self, files: &[Handed]) -> usize {
        let paths: Vec<_> = files.iter().map(|file| segments(&file.name)).collect();
        let mut depth = 0;
        while let Some(first) = paths.first()
            && paths
                .iter()
                .all(|path| path.len() > depth + 1 && path[depth] == first[depth])
        {
            let names_pupil = |path: &Vec<&str>| {
                path[depth + 1..]
                    .iter()
                    .any(|part| self.reader.part(part).has_name())
            };
            if !paths.iter().any(names_pupil) {
                break;
            }
            depth += 1;
        }
        depth
    }

    fn listed_as(&mut self, name: &str) -> &[usize] {
        self.candidates
            .entry(name.into())
            .or_insert_with(|| self.roll.candidates(name))
    }

    /// The row of the pupil with this name, which is added if the class list has no single such.
    fn pupil(&mut self, name: &str) -> usize {
        let namesakes = match self.listed_as(name) {
            &[only] => return only,
            others => others.len(),
        };
        *self.unlisted.entry(name_key(name)).or_insert_with(|| {
            let note = match namesakes {
                0 => (!self.homework.class.is_empty()).then_some("нет в списке класса"),
                _ => Some("в списке класса несколько таких"),
            };
            self.pupils.push(Pupil {
                name: clip(name, LONGEST_NAME),
                variant: None,
                note,
            });
            self.pupils.len() - 1
        })
    }

    /// The index of the part that names the pupil: one that the list knows, or else the first.
    fn pupils_part(&mut self, parts: &[Part]) -> Option<usize> {
        let is_listed = |index: &usize| !self.listed_as(&parts[*index].name()).is_empty();
        let listed = (0..parts.len()).find(is_listed);
        let is_numbered_folder = parts.len() > 1 && !parts[0].name().is_empty();
        listed
            .or(parts.iter().position(Part::has_name))
            .or(is_numbered_folder.then_some(0))
    }

    fn set_aside(&mut self, pupil: Option<usize>, file: String, reason: impl Into<String>) {
        self.unclear.push(Unclear {
            pupil,
            file,
            reason: reason.into(),
        });
    }

    fn sort_file(&mut self, Handed { name, bytes }: Handed, wrappers: usize) {
        let mut parts: Vec<_> = segments(&name)[wrappers..]
            .iter()
            .map(|part| self.reader.part(part))
            .collect();
        let own = self.pupils_part(&parts);
        let mut numbers = Vec::new();
        let last = parts.len() - 1;
        for (index, part) in parts.iter_mut().enumerate() {
            // The number in a pupil's folder is a part of the name.
            if self.homework.items.len() > 1
                && (index == last || !part.has_name() && Some(index) != own)
            {
                numbers.extend(part.take_numbers());
            }
        }
        let written = own.map(|index| parts[index].name());

        let text = bytes
            .as_ref()
            .ok()
            .map(|bytes| Source::from_bytes("", bytes, None));
        if let Some(answers) = text.and_then(|text| Answers::read(text.text())) {
            return self.sort_answers(answers, name, written);
        }
        let Some(pupil) = written.map(|written| self.pupil(&written)) else {
            return self.set_aside(None, name, "по имени файла не понять, чья это работа");
        };
        if files::extension(Path::new(&name)) == answers::EXTENSION {
            return self.set_aside(
                Some(pupil),
                name,
                "файл с ответами повреждён или сделан более новой страницей",
            );
        }

        let source = bytes.and_then(|bytes| self.program(&name, &bytes));
        let heading = source
            .as_ref()
            .ok()
            .and_then(|source| self.heading_in(source));
        let named: Vec<_> = parts
            .iter()
            .flat_map(|part| part.tasks.iter().copied())
            .collect();
        match self.task(
            if named.is_empty() { numbers } else { named },
            heading.map(|(task, _)| task),
        ) {
            Ok(task) => {
                let variant = heading
                    .map(|(_, variant)| variant)
                    .or(parts.iter().find_map(|part| part.variant));
                self.works.push(Work {
                    pupil,
                    task,
                    variant,
                    file: name,
                    source,
                });
            }
            Err(reason) => self.set_aside(Some(pupil), name, source.err().unwrap_or(reason)),
        }
    }

    fn program(&self, name: &str, bytes: &[u8]) -> Result<Source, String> {
        let source = files::program(Path::new(name), bytes, self.encoding);
        source
            .and_then(|source| check_size(&source).map(|()| source))
            .map_err(|rejection| rejection.diagnostics[0].message.clone())
    }

    fn heading_in(&self, source: &Source) -> Option<(usize, usize)> {
        let mut lines = source.text().lines().take(5);
        lines.find_map(|line| self.headings.get(line.trim()).copied())
    }

    /// `numbers` count from 1, and the task of the heading from 0, as the result does.
    fn task(&self, mut numbers: Vec<usize>, heading: Option<usize>) -> Result<usize, String> {
        numbers.sort_unstable();
        numbers.dedup();
        let tasks = self.homework.items.len();
        match (&numbers[..], heading) {
            _ if tasks == 1 => Ok(0),
            (&[number], Some(task)) if number != task + 1 && (1..=tasks).contains(&number) => {
                Err(format!(
                    "в имени файла задача {number}, а в его первой строке — задача {}",
                    task + 1
                ))
            }
            (_, Some(task)) => Ok(task),
            (&[number], None) if (1..=tasks).contains(&number) => Ok(number - 1),
            (&[number], None) => Err(format!("задачи с номером {number} нет")),
            ([], None) => Err("в имени файла нет номера задачи".into()),
            _ => Err(
                "в имени файла несколько чисел, и не понять, какое из них — номер задачи".into(),
            ),
        }
    }

    fn sort_answers(&mut self, answers: Answers, file: String, written: Option<String>) {
        let signed = Some(clip(answers.pupil.trim(), LONGEST_NAME)).filter(|name| !name.is_empty());
        let Some(name) = signed.or(written.clone()) else {
            return self.set_aside(None, file, "работа не подписана");
        };
        let pupil = self.pupil(&name);
        if let Some(written) = written
            && let &[owner] = self.listed_as(&written)
            && owner != pupil
        {
            return self.set_aside(Some(owner), file, "работа подписана другим именем");
        }
        for answer in answers
            .answers
            .into_iter()
            .take(crate::base::limits::HOMEWORK_TASKS)
        {
            let mut items = self.homework.items.iter();
            let Some(task) = items.position(|item| short_id(&item.id) == answer.task) else {
                let reason = format!(
                    "в этой домашней работе нет задачи {}",
                    quote(clip(&answer.task, 40))
                );
                self.set_aside(Some(pupil), file.clone(), reason);
                continue;
            };
            let source = self.program(&format!("задача {}", task + 1), answer.text.as_bytes());
            self.works.push(Work {
                pupil,
                task,
                variant: Some(answers.variant),
                file: file.clone(),
                source,
            });
        }
    }
}
