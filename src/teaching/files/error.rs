//! Files that hold something else than what they were given for.

use super::Content;
use crate::actors::field::Point;
use crate::base::diagnostic::Code::*;
use crate::base::diagnostic::{Diagnostic, Remedy, ToDiagnostic};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ContentError {
    NotProgram(Content),
    NotField(Content),
    /// The title of the file that was given for a field.
    OtherActor(&'static str),
    BrokenDocument,
    DocumentWithoutText,
    UnreadFormula,
}

fn content_name(content: Content) -> &'static str {
    match content {
        Content::Text => "какой-то другой текст",
        Content::Field => "поле Робота",
        Content::Picture => "картинка",
        Content::Document => "документ или архив",
        Content::Markup => "файл XML (возможно, курс или тетрадь КуМира)",
        Content::Compiled => "скомпилированный файл КуМира (.kod)",
        Content::Binary => "двоичный файл",
    }
}

fn not_field(found: &str) -> Diagnostic {
    Diagnostic::new(F02, format!("это не поле Робота, а {found}"))
        .hint("поле хранят в файле .field или .fil")
}

impl ToDiagnostic for ContentError {
    fn describe(&self) -> Diagnostic {
        match *self {
            Self::NotProgram(content) => {
                let told = Diagnostic::new(
                    F02,
                    format!("это не программа, а {}", content_name(content)),
                );
                match content {
                    Content::Field => told.remedy(Remedy::PassAsField),
                    Content::Compiled => told.hint("нужен исходный текст: файл .kum"),
                    _ => told.hint("программа — это простой текст в файле .alg, .kum или .txt"),
                }
            }
            Self::NotField(content) => not_field(content_name(content)),
            Self::OtherActor(title) => not_field(title),
            Self::BrokenDocument => Diagnostic::new(F08, "документ повреждён или защищён паролем"),
            Self::UnreadFormula => Diagnostic::new(
                F08,
                "в документе есть формула, индекс или особый знак, который не удалось прочитать",
            )
            .hint("наберите это место обычными знаками с клавиатуры"),
            Self::DocumentWithoutText => Diagnostic::new(F08, "в документе нет текста")
                .hint("если программа вставлена картинкой, её придётся прочитать самому"),
        }
    }
}

/// A cell that a `.fil` file cannot hold.
pub struct NotForKumir(pub Point);

impl ToDiagnostic for NotForKumir {
    fn describe(&self) -> Diagnostic {
        let column = self.0.x + 1;
        let row = self.0.y + 1;
        Diagnostic::new(
            F04,
            format!(
                "не удалось записать: КуМир не откроет поле с такой клеткой, как в столбце \
                 {column}, строке {row}"
            ),
        )
        .hint(
            "в .fil радиация не бывает меньше 0, а температура — меньше -273; исправьте \
             клетку или запишите поле в .field",
        )
    }
}
