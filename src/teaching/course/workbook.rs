//! A pupil's `.work.xml`. The pupil can edit all of it, so only the programs are taken from it.

use std::collections::BTreeMap;
use std::path::Path;

use super::{Course, CourseError};
use crate::base::diagnostic::{Accepted, Rejection};
use crate::base::source::Source;
use crate::base::xml;
use crate::base::xml::attribute;
use crate::teaching::grade::{Answer, AnswerReader, Marked, check_size};

/// By task: the saved program, or else the last tested one.
pub fn programs(source: &Source) -> Accepted<BTreeMap<String, Source>> {
    let document = xml::parse(source)?;
    if !document.root_element().has_tag_name("COURSE") {
        return Err(Rejection::of_file(
            Path::new(source.name()),
            CourseError::NotA("тетрадь"),
        ));
    }
    let mut programs = BTreeMap::new();
    for name in ["TESTED_PRG", "USER_PRG"] {
        for element in document
            .descendants()
            .filter(|node| node.has_tag_name(name))
        {
            if let (Some(id), Some(text)) =
                (attribute(element, "testId"), attribute(element, "prg"))
                && !text.trim().is_empty()
            {
                programs.insert(id.to_owned(), source.rewritten(text));
            }
        }
    }
    Ok(programs)
}

/// In the order of the course.
pub fn mark(answer: &Answer, course: &Course, reader: AnswerReader) -> Vec<Marked> {
    let source = match &answer.unpacked {
        None => reader.files.text(&answer.path),
        Some(Ok(bytes)) => Ok(Source::from_bytes(
            answer.path.display().to_string(),
            bytes,
            None,
        )),
        Some(Err(reason)) => return vec![Marked::for_teacher(reason)],
    };
    let mut programs = match source.and_then(|source| programs(&source)) {
        Ok(programs) => Vec::from_iter(programs),
        Err(rejection) => return vec![Marked::refused(*rejection)],
    };
    if programs.is_empty() {
        let reason = "посмотрите сами: в тетради нет ни одной программы".into();
        return vec![Marked {
            reason,
            ..Marked::default()
        }];
    }
    programs.sort_by_cached_key(|(id, _)| {
        course
            .exercises
            .iter()
            .position(|exercise| exercise.id == *id)
            .unwrap_or(usize::MAX)
    });

    let mut results = Vec::new();
    for (id, program) in programs {
        let judged = check_size(&program)
            .and_then(|()| course.mark(course.exercise(&id)?, &program, reader.dialect));
        let marked = match judged {
            Ok((marked, _)) => marked,
            Err(rejection) => Marked::refused(*rejection),
        };
        results.push(Marked {
            task: Some(id),
            ..marked
        });
    }
    results
}
