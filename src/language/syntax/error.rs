//! Errors in how a program is written down.

use crate::base::diagnostic::Code::*;
use crate::base::diagnostic::{Diagnostic, ToDiagnostic};
use crate::base::russian::quote;
use crate::base::source::Span;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SyntaxError {
    StrayCharacter(char),
    UnclosedQuote,
    BadNumber(String),
    NumberTooBig,
    DecimalComma,
    UnclosedBracket {
        open: char,
        close: char,
    },
    StrayBracket(char),
    NoValueAfter(String),
    NoValueBefore(String),
    NoConditionAfter(String),
    TrailingComma,
    Unexpected(String),
    NothingMayFollow(String),
    NoOperator {
        in_list: bool,
    },
    EqualsForAssign,
    AssignForEquals,
    AssignInDeclaration,
    LoopWithoutStart(String),
    NoThen {
        commented_out: Option<Span>,
    },
    Unclosed {
        opener: &'static str,
        closer: &'static str,
        belongs_after: Option<(Span, usize)>,
    },
    Stray {
        word: &'static str,
        needs: &'static str,
    },
    WrongCloser {
        found: &'static str,
        opener: &'static str,
        closer: &'static str,
        opened: Span,
    },
    SecondElse,
    CaseAfterElse,
    Malformed(Form),
    KeywordInName(String),
    CommandBeforeBegin,
    OutsideAlgorithm,
    ContractMisplaced(&'static str),
    UseMisplaced,
    DescriptionMisplaced,
    NoBegin,
    NoHeader,
    NoCase,
    Unbalanced,
    MisspeltKeyword {
        word: String,
        keyword: &'static str,
    },
    TwoCommands {
        mended: Option<String>,
    },
}

/// A construct whose right shape a message can show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    Header,
    Declaration,
    Table,
    TableValues,
    Assignment,
    ForLoop,
    TimesLoop,
    Case,
    Use,
    Module,
    Input,
    Output,
    Negation,
}

impl Form {
    fn wording(self) -> (&'static str, &'static str) {
        match self {
            Self::Header => (
                "заголовок алгоритма записан не так",
                "у каждого параметра есть тип и имя, между параметрами запятые: алг цел сумма(цел \
                 а, цел б)",
            ),
            Self::Declaration => (
                "объявление записано не так",
                "после типа пишут имена через запятую: цел длина, ширина",
            ),
            Self::Table => (
                "таблица объявлена не так",
                "таблице нужны слово «таб» и от одной до трёх пар границ: целтаб т[1:10] или \
                 вещтаб м[1:3, 1:3]",
            ),
            Self::TableValues => (
                "фигурные скобки не подходят к этой величине",
                "в фигурных скобках перечисляют элементы таблицы, строку за строкой: целтаб \
                 т[1:2, 1:2] = {{1, 2}, {3, 4}}",
            ),
            Self::Assignment => (
                "присваивание записано не так",
                "слева от «:=» пишут имя, справа — одно значение: х := х + 1",
            ),
            Self::ForLoop => (
                "цикл «для» записан не так",
                "образец: нц для i от 1 до 10 (в конце можно добавить: шаг 2)",
            ),
            Self::TimesLoop => ("цикл «раз» записан не так", "образец: нц 5 раз"),
            Self::Case => (
                "после «при» нужны условие и двоеточие",
                "образец: при справа свободно: вправо",
            ),
            Self::Use => (
                "после «использовать» нужно имя исполнителя",
                "образец: использовать Робот",
            ),
            Self::Module => ("после «исп» нужно имя исполнителя", "образец: исп Счётчик"),
            Self::Input => ("после «ввод» нужны имена величин", "образец: ввод а, б"),
            Self::Output => (
                "после «вывод» не сказано, что выводить",
                "образец: вывод \"ответ: \", х, нс",
            ),
            Self::Negation => (
                "«не» стоит не на месте",
                "«не» пишут перед условием или внутри него: не справа стена, справа не свободно",
            ),
        }
    }
}

impl ToDiagnostic for SyntaxError {
    fn describe(&self) -> Diagnostic {
        let new = |code, message: &str| Diagnostic::new(code, message);
        match self {
            Self::StrayCharacter('⁰' | '¹' | '²' | '³' | '⁴'..='⁹') => {
                new(E01, "степень записана маленькой цифрой сверху")
                    .hint("степень пишут двумя звёздочками: х ** 2")
            }
            Self::StrayCharacter(c) => {
                let shown = if c.is_control() {
                    format!("с кодом {}", *c as u32)
                } else {
                    quote(c)
                };
                new(E01, &format!("знака {shown} в языке нет"))
                    .here("лишний знак")
                    .hint("уберите его; текст пишут в кавычках, а пояснения — после знака «|»")
            }
            Self::UnclosedQuote => new(E02, "кавычка не закрыта")
                .here("текст начался и не кончился")
                .hint("поставьте такую же кавычку в конце текста, в этой же строке"),
            Self::BadNumber(text) => new(E03, &format!("{} — не число и не имя", quote(text)))
                .hint(
                    "имя не начинают с цифры; между числом и словом нужен пробел, а для умножения \
                     — знак «*»",
                ),
            Self::NumberTooBig => new(E03, "число слишком велико").hint(
                "целые числа бывают до 2147483647, вещественные — примерно до 1.8e308; \
                 вещественное пишут с точкой: 5000000000.0",
            ),
            Self::DecimalComma => {
                new(E03, "в числе запятая вместо точки").hint("дробную часть отделяют точкой: 2.5")
            }
            Self::UnclosedBracket { open, close } => {
                new(E04, &format!("скобка «{open}» не закрыта"))
                    .here("открыта здесь")
                    .hint(format!("добавьте «{close}»"))
            }
            Self::StrayBracket(bracket) => new(E04, &format!("у скобки «{bracket}» нет пары"))
                .hint("уберите её или добавьте открывающую"),
            Self::NoValueAfter(what) => {
                new(E05, &format!("после {} не хватает значения", quote(what)))
                    .here("что дальше?")
                    .hint("допишите число, имя или выражение в этой же строке")
            }
            Self::NoValueBefore(what) => {
                new(E05, &format!("перед {} не хватает значения", quote(what)))
                    .hint("команду нельзя переносить: она целиком стоит в одной строке")
            }
            Self::NoConditionAfter(what) => {
                new(E05, &format!("после {} не хватает условия", quote(what)))
                    .here("что проверить?")
                    .hint("условие пишут в этой же строке, например: справа свободно или х > 0")
            }
            Self::TrailingComma => new(E05, "после запятой ничего нет")
                .hint("уберите запятую или допишите то, что пропущено"),
            Self::Unexpected(what) => new(E06, &format!("{} здесь стоять не может", quote(what)))
                .here("лишнее или не на месте"),
            Self::NothingMayFollow(word) => {
                new(E06, &format!("после {} ничего не пишут", quote(word)))
                    .here("лишнее")
                    .hint("пояснение пишут после знака «|»")
            }
            Self::NoOperator { in_list: true } => {
                new(E06, "между двумя значениями ничего не стоит")
                    .here("перед этим чего-то не хватает")
                    .hint("поставьте между ними запятую или знак действия")
            }
            Self::NoOperator { in_list: false } => {
                new(E06, "между двумя значениями нет знака действия")
                    .here("перед этим чего-то не хватает")
                    .hint(
                        "умножение всегда пишут со знаком: 2 * х; условия соединяют словами «и», \
                         «или»",
                    )
            }
            Self::EqualsForAssign => new(E07, "знак «=» сравнивает, а не присваивает")
                .here("здесь нужно «:=»")
                .hint("чтобы дать величине значение, пишут «:=»"),
            Self::AssignForEquals => new(E07, "знак «:=» присваивает, а не сравнивает")
                .here("здесь нужно «=»")
                .hint("чтобы сравнить два значения, пишут «=»"),
            Self::AssignInDeclaration => {
                new(E07, "в объявлении начальное значение дают знаком «=»")
                    .here("здесь нужно «=»")
                    .hint("образец: цел х = 5")
            }
            Self::LoopWithoutStart(word) => {
                new(E08, &format!("циклу {} не хватает слова «нц»", quote(word)))
                    .here("перед этим нужно «нц»")
                    .hint("цикл начинается словом «нц» и кончается словом «кц»")
            }
            Self::NoThen {
                commented_out: None,
            } => new(E09, "после условия нет слова «то»")
                .here("после этого нужно «то»")
                .hint("образец: если справа свободно то вправо все"),
            Self::NoThen {
                commented_out: Some(comment),
            } => new(E09, "слово «то» попало в комментарий")
                .here("у этого «если» нет «то»")
                .aside(*comment, "всё после «|» компьютер не читает")
                .hint("уберите знак «|» перед «то»"),
            Self::Unclosed {
                opener,
                closer,
                belongs_after,
            } => {
                let unclosed =
                    new(E10, &format!("у «{opener}» нет своего «{closer}»")).here("начало здесь");
                match belongs_after {
                    Some((last, line)) => unclosed
                        .aside(*last, format!("похоже, «{closer}» нужно после этого"))
                        .hint(format!("допишите «{closer}» после строки {line}")),
                    None => unclosed.hint(format!(
                        "допишите «{closer}» там, где кончаются его команды"
                    )),
                }
            }
            Self::Stray { word, needs } => new(E11, &format!("для «{word}» нет своего «{needs}»"))
                .here("не к чему отнести")
                .hint(format!("уберите «{word}» или допишите выше «{needs}»")),
            Self::WrongCloser {
                found,
                opener,
                closer,
                opened,
            } => new(
                E11,
                &format!("«{opener}» закрывают словом «{closer}», а не «{found}»"),
            )
            .here(format!("здесь нужно «{closer}»"))
            .aside(*opened, "начало здесь"),
            Self::SecondElse => new(E11, "второе «иначе» в одной команде")
                .hint("«иначе» бывает только одно; для многих вариантов есть команда «выбор»"),
            Self::CaseAfterElse => new(E11, "«при» стоит после «иначе»")
                .hint("«иначе» пишут последним, после всех «при»"),
            Self::Malformed(form) => {
                let (message, sample) = form.wording();
                new(E12, message).hint(sample)
            }
            Self::KeywordInName(word) => new(
                E13,
                &format!("слово {} нельзя использовать в имени", quote(word)),
            )
            .here("это служебное слово языка")
            .hint("выберите другое имя или соедините слова знаком «_», например: до_стены"),
            Self::CommandBeforeBegin => new(E15, "команда стоит выше слова «нач»")
                .hint("объявления и команды пишут между «нач» и «кон»"),
            Self::OutsideAlgorithm => new(E15, "команда стоит вне алгоритма").hint(
                "перенесите её между «нач» и «кон»; общие величины объявляют выше первого «алг»",
            ),
            Self::ContractMisplaced(word) => new(E15, &format!("«{word}» стоит не на месте")).hint(
                "порядок такой: алг, дано, надо, нач; проверку среди команд пишут словом «утв»",
            ),
            Self::UseMisplaced => new(E15, "«использовать» стоит не на месте")
                .hint("эту строку пишут в самом начале программы"),
            Self::DescriptionMisplaced => new(E15, "знак «#» ставят только между «алг» и «нач»")
                .hint("комментарий начинают знаком «|»"),
            Self::NoBegin => new(E16, "у алгоритма нет слова «нач»")
                .here("после заголовка нужно «нач»")
                .hint("команды алгоритма пишут между «нач» и «кон»"),
            Self::NoHeader => new(E16, "у алгоритма нет заголовка")
                .hint("алгоритм начинается строкой со словом «алг»"),
            Self::Unbalanced => new(E11, "не удалось понять, к чему относится эта строка")
                .hint("проверьте, что у каждого «нц» есть «кц», а у каждого «если» — «то» и «все»"),
            Self::NoCase => new(E17, "после «выбор» должно идти «при»")
                .hint("образец: выбор при х > 0: вправо при х < 0: влево все"),
            Self::MisspeltKeyword { word, keyword } => {
                new(E18, &format!("слова {} в языке нет", quote(word)))
                    .here("похоже на опечатку")
                    .hint(format!("может быть, «{keyword}»?"))
            }
            Self::TwoCommands { mended } => {
                let sample = mended
                    .as_ref()
                    .map(|line| format!(": {}", quote(line)))
                    .unwrap_or_default();
                new(E19, "две команды стоят подряд в одной строке").hint(format!(
                    "начните вторую с новой строки или разделите их точкой с запятой{sample}"
                ))
            }
        }
    }
}
