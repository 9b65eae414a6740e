//! Faults of a course or a workbook.

use crate::base::diagnostic::Code::*;
use crate::base::diagnostic::{Diagnostic, ToDiagnostic};
use crate::base::limits;
use crate::base::russian::{grouped, quote};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum CourseError {
    NotA(&'static str),
    NoSuchTask(String),
    SecondTask(String),
    MissingFile {
        task: String,
        path: String,
    },
    NoCourse,
    /// With their files.
    SeveralCourses(Vec<String>),
    /// With the reason.
    BadArchive(&'static str),
    Damaged,
    TooLarge,
}

impl ToDiagnostic for CourseError {
    fn describe(&self) -> Diagnostic {
        let new = |message: &str| Diagnostic::new(F08, message);
        match self {
            Self::NoSuchTask(id) => {
                Diagnostic::new(F05, format!("в курсе нет задания {}", quote(id)))
            }
            Self::SecondTask(id) => {
                new(&format!("в курсе уже есть задание с номером {}", quote(id)))
            }
            Self::NotA(what) => new(&format!("это не {what} КуМира")),
            Self::MissingFile { task, path } => new(&format!(
                "задание {} ссылается на файл {}, которого нет",
                quote(task),
                quote(path)
            )),
            Self::NoCourse => {
                new("здесь нет курса КуМира").hint("курс — это файл .kurs.xml и файлы его заданий")
            }
            Self::SeveralCourses(files) => {
                let names: Vec<_> = files.iter().take(5).map(quote).collect();
                new(&format!("здесь несколько курсов: {}", names.join(", ")))
                    .hint("назовите файл .kurs.xml одного из них; архив сначала распакуйте")
            }
            Self::BadArchive(reason) => new(reason),
            Self::Damaged => new("курс повреждён или сохранён более новой версией"),
            Self::TooLarge => Diagnostic::new(
                L07,
                format!(
                    "достигнут предел курса: {} заданий, {} файлов и {} МБ",
                    grouped(limits::COURSE_TASKS),
                    grouped(limits::COURSE_FILES),
                    limits::COURSE_BYTES / limits::MEGABYTE
                ),
            )
            .hint("оставьте в папке только файлы курса"),
        }
    }
}
