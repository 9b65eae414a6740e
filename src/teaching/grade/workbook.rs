//! A pupil's `.work.xml`. The pupil can edit all of it, so only the programs are taken from it.

use std::collections::BTreeMap;
use std::path::Path;

use super::Marked;
use super::course::Course;
use crate::apps::os::load;
use crate::base::diagnostic::{Accepted, Rejection};
use crate::base::source::Source;
use crate::base::xml;
use crate::base::xml::attribute;
use crate::language::compile::Dialect;
use crate::teaching::task::CourseError;

/// By task: the saved program, or else the last tested one.
pub fn programs(source: &Source) -> Accepted<BTreeMap<String, Source>> {
    let document = xml::parse(source)?;
    if !document.root_element().has_tag_name("COURSE") {
        return Err(Rejection::of_file(Path::new(source.name()), CourseError::NotA("тетрадь")));
    }
    let elements = ["TESTED_PRG", "USER_PRG"]
        .into_iter()
        .flat_map(|name| document.descendants().filter(move |node| node.has_tag_name(name)));
    let programs = elements
        .filter_map(|element| Some((attribute(element, "testId")?, attribute(element, "prg")?)));
    Ok(programs
        .filter(|(_, text)| !text.trim().is_empty())
        .map(|(id, text)| (id.to_owned(), source.rewritten(text)))
        .collect())
}

/// In the order of the course.
pub fn mark(path: &Path, course: &Course, dialect: Dialect) -> Vec<Marked> {
    let mut programs: Vec<_> = match load::text(path).and_then(|source| programs(&source)) {
        Ok(programs) if programs.is_empty() => {
            return vec![Marked {
                reason: "посмотрите сами: в тетради нет ни одной программы".into(),
                ..Marked::default()
            }];
        }
        Ok(programs) => programs.into_iter().collect(),
        Err(rejection) => return vec![Marked::refused(*rejection)],
    };
    programs.sort_by_cached_key(|(id, _)| {
        course.exercises.iter().position(|exercise| exercise.id == *id).unwrap_or(usize::MAX)
    });
    let mark = |(id, program): (String, Source)| {
        let marked = super::check_size(&program)
            .and_then(|()| course.mark(course.exercise(&id)?, &program, dialect));
        Marked {
            task: Some(id),
            ..marked.map_or_else(|rejection| Marked::refused(*rejection), |(marked, _)| marked)
        }
    };
    programs.into_iter().map(mark).collect()
}
