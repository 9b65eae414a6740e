//! Errors of names and types.

use crate::base::diagnostic::Code::*;
use crate::base::diagnostic::{Diagnostic, ToDiagnostic};
use crate::base::russian::{count, quote};
use crate::base::source::Span;
use crate::language::types::Type;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SemanticError {
    UnknownName {
        name: String,
        guess: Guess,
    },
    Redeclared {
        name: String,
        first: Span,
    },
    NameOfAlgorithm {
        name: String,
        defined: Option<Span>,
    },
    CannotAssign {
        target: Type,
        value: Type,
    },
    DivisionToInteger,
    BadOperands {
        operator: String,
        left: Type,
        right: Type,
    },
    BadOperand {
        operator: String,
        operand: Type,
    },
    WrongType {
        role: Role,
        found: Type,
    },
    ArgumentCount {
        name: String,
        expected: usize,
        given: usize,
        header: String,
    },
    NotCallable(String),
    ArgumentType {
        expected: String,
        found: String,
        header: String,
    },
    ArgumentNotVariable {
        header: String,
    },
    SensorAsCommand(String),
    ValueUnused,
    CommandAsValue(String),
    TableWithoutIndex(String),
    IndexCount {
        name: String,
        expected: usize,
        given: usize,
    },
    NotIndexable(String),
    SliceOfTable,
    AssignToArgument(String),
    AssignToReadOnly(String),
    AssignToOwnName,
    AssignToExpression,
    NoResultHere,
    UnknownActor {
        name: String,
        nearest: Option<String>,
    },
    UnsupportedActor(String),
    UnusedActor {
        name: String,
        actor: &'static str,
    },
    /// A command of the implicit actor, beside one that cannot work with it.
    RivalActor {
        name: String,
        actor: &'static str,
    },
    Nameless,
    ModuleEndName(String),
    DoubleNot,
    FileNotFirst,
    CannotInput,
    DecimalsNotReal,
    CheckerOnly(String),
    NoEntry {
        header: &'static str,
    },
    ChangedHeader {
        header: String,
    },
    HiddenCommandInAnswer,
    ActorsClash {
        actor: &'static str,
        other: &'static str,
        name: &'static str,
    },
}

/// What an unknown name was probably meant to be.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Guess {
    Near(String),
    Layout(String),
    Alphabet(String),
    Case(String),
    Repetition { command: String, times: String },
    DeclaredElsewhere,
    Variable,
    Command,
    Printed,
}

/// A place that takes one type only.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Condition,
    Index,
    Bound,
    Times,
    Counter,
    Width,
}

impl Guess {
    fn hint(&self, name: &str) -> String {
        match self {
            Self::Near(right) => format!("может быть, {}?", quote(right)),
            Self::Layout(right) => {
                format!("похоже, это {} в другой раскладке клавиатуры", quote(right))
            }
            Self::Alphabet(right) => {
                format!(
                    "есть имя {}: на вид такое же, но русские и латинские буквы различаются",
                    quote(right)
                )
            }
            Self::Case(right) => format!(
                "есть имя {}: большие и маленькие буквы различаются",
                quote(right)
            ),
            Self::Repetition { command, times } => {
                format!(
                    "чтобы повторить команду, нужен цикл: {}",
                    quote(format!("нц {times} раз {command} кц"))
                )
            }
            Self::DeclaredElsewhere => "величину видно только ниже её объявления и только в том \
                                        алгоритме, где она объявлена"
                .into(),
            Self::Variable => format!(
                "величину нужно сначала объявить, например: {}",
                quote(format!("цел {name}"))
            ),
            Self::Command => {
                "такой команды нет; свой алгоритм описывают ниже, начиная со слова «алг»".into()
            }
            Self::Printed => {
                "если это текст, возьмите его в кавычки; если величина — объявите её".into()
            }
        }
    }
}

impl Role {
    fn wording(self) -> (&'static str, &'static str) {
        const WHOLE: &str = "целую часть числа даёт int(х), деление нацело — div(а, б)";
        match self {
            Self::Condition => (
                "здесь нужно условие",
                "условие отвечает «да» или «нет», например: х > 0 или справа свободно",
            ),
            Self::Index => ("индекс должен быть целым числом", WHOLE),
            Self::Bound => ("граница должна быть целым числом", WHOLE),
            Self::Times => ("число повторений должно быть целым", WHOLE),
            Self::Counter => (
                "в цикле «для» нужны целые числа",
                "счётчик объявляют как «цел»; начало, конец и шаг тоже целые",
            ),
            Self::Width => (
                "ширина и число знаков должны быть целыми",
                "образец: вывод х:8:2",
            ),
        }
    }
}

fn described(kind: Type) -> String {
    format!("{} ({kind})", kind.meaning())
}

fn conversion_hint(target: Type, value: Type) -> String {
    match (target, value) {
        (Type::Int, Type::Real) => {
            "возьмите целую часть: int(х) — или объявите величину как «вещ»".into()
        }
        (Type::Char, Type::Text) => {
            "в «сим» помещается один символ; для строки объявите величину как «лит»".into()
        }
        (Type::Text, Type::Int) => "число превращает в строку цел_в_лит(х)".into(),
        (Type::Text, Type::Real) => "число превращает в строку вещ_в_лит(х)".into(),
        (Type::Int | Type::Real, Type::Text | Type::Char) => {
            "числа пишут без кавычек; строку превращают в число Цел(с, 0) и Вещ(с, 0)".into()
        }
        _ => format!("измените значение или объявите величину как «{value}»"),
    }
}

fn operand_hint(operator: &str, left: Type, right: Type) -> &'static str {
    match operator {
        "и" | "или" => "с каждой стороны нужно целое условие: х = 1 или х = 2",
        _ if left.is_textual() && right.is_textual() => {
            "строки можно только соединять знаком «+» и сравнивать"
        }
        _ if left.is_textual() || right.is_textual() => {
            "строку соединяют и сравнивают только со строкой; в «вывод» части разделяют запятыми"
        }
        _ if left == Type::File || right == Type::File => {
            "файлы можно только сравнивать знаками «=» и «<>»"
        }
        _ => "условия соединяют словами «и», «или» и сравнивают друг с другом знаками «=» и «<>»",
    }
}

impl ToDiagnostic for SemanticError {
    fn describe(&self) -> Diagnostic {
        let new = |code, message: &str| Diagnostic::new(code, message);
        match self {
            Self::UnknownName { name, guess } => {
                new(E20, &format!("неизвестное имя {}", quote(name)))
                    .here("такого имени нет")
                    .hint(guess.hint(name))
            }
            Self::Redeclared { name, first } => {
                new(E21, &format!("имя {} уже объявлено", quote(name)))
                    .here("второй раз")
                    .aside(*first, "первый раз")
                    .hint("уберите повтор или выберите другое имя")
            }
            Self::NameOfAlgorithm { name, defined } => {
                let taken = match defined {
                    Some(span) => new(E21, &format!("имя {} занято алгоритмом", quote(name)))
                        .aside(*span, "вот он"),
                    None => new(
                        E21,
                        &format!("имя {} занято встроенным алгоритмом", quote(name)),
                    ),
                };
                taken.hint("выберите другое имя")
            }
            Self::CannotAssign { target, value } => new(
                E22,
                &format!("в величину типа «{target}» нельзя записать значение типа «{value}»"),
            )
            .here(format!("это {}", value.meaning()))
            .hint(conversion_hint(*target, *value)),
            Self::DivisionToInteger => {
                new(E23, "деление «/» даёт вещественное число, а нужно целое")
                    .here("даже 4 / 2 — это 2.0")
                    .hint(
                        "деление нацело пишут так: div(а, б); для дробного ответа объявите \
                         величину как «вещ»",
                    )
            }
            Self::BadOperands {
                operator,
                left,
                right,
            } => new(
                E24,
                &format!("действие {} не подходит к этим значениям", quote(operator)),
            )
            .here(format!(
                "слева {}, справа {}",
                described(*left),
                described(*right)
            ))
            .hint(operand_hint(operator, *left, *right)),
            Self::BadOperand { operator, operand } => {
                let needed = if operator == "не" {
                    "условием"
                } else {
                    "числом"
                };
                new(
                    E24,
                    &format!("{} ставят только перед {needed}", quote(operator)),
                )
                .here(format!("а это {}", described(*operand)))
            }
            Self::WrongType { role, found } => {
                let (message, hint) = role.wording();
                new(E25, message)
                    .here(format!("а это {}", described(*found)))
                    .hint(hint)
            }
            Self::ArgumentCount {
                name, expected: 0, ..
            } => new(E26, &format!("{} пишут без скобок и значений", quote(name)))
                .hint("чтобы повторить команду, нужен цикл: нц 3 раза … кц"),
            Self::ArgumentCount {
                name,
                expected,
                given,
                header,
            } => {
                let values = count(*expected, ["значение", "значения", "значений"]);
                new(
                    E26,
                    &format!("алгоритму {} нужно {values} в круглых скобках", quote(name)),
                )
                .here(if *given == 0 {
                    "не дано ни одного".into()
                } else {
                    format!("а дано {given}")
                })
                .hint(format!("его заголовок: {header}"))
            }
            Self::NotCallable(name) => {
                new(E26, &format!("{} — величина, а не алгоритм", quote(name))).hint(
                    "индекс пишут в квадратных скобках: т[1], а умножение — со знаком: х * (у + 1)",
                )
            }
            Self::ArgumentType {
                expected,
                found,
                header,
            } => new(E27, &format!("здесь нужно значение типа «{expected}»"))
                .here(format!("а это «{found}»"))
                .hint(format!("заголовок алгоритма: {header}")),
            Self::ArgumentNotVariable { header } => new(
                E27,
                "здесь нужно имя величины: алгоритм запишет в неё результат",
            )
            .hint(format!("заголовок алгоритма: {header}")),
            Self::SensorAsCommand(name) => {
                new(E28, &format!("{} — вопрос, а не команда", quote(name)))
                    .here("ответ никуда не идёт")
                    .hint(format!(
                        "вопрос задают после «если» или «нц пока»: {}",
                        quote(format!("если {name} то … все"))
                    ))
            }
            Self::ValueUnused => new(E28, "это значение, а не команда")
                .here("с ним ничего не делают")
                .hint("присвойте его величине знаком «:=» или напечатайте командой «вывод»"),
            Self::CommandAsValue(name) => new(
                E29,
                &format!("{} — команда, она ничего не отвечает", quote(name)),
            )
            .here("здесь нужно значение или условие")
            .hint(
                "Робота спрашивают так: справа свободно; свой алгоритм отвечает, если у него есть \
                 тип: алг цел …",
            ),
            Self::TableWithoutIndex(name) => new(
                E30,
                &format!("{} — таблица, нужен номер элемента", quote(name)),
            )
            .hint("с таблицей работают по одному элементу: т[1]; всю таблицу обходят циклом"),
            Self::IndexCount {
                name,
                expected,
                given,
            } => {
                let indices = count(*expected, ["индекс", "индекса", "индексов"]);
                new(E30, &format!("у {} {indices}", quote(name))).here(format!("а здесь {given}"))
            }
            Self::NotIndexable(name) => {
                new(E30, &format!("{} — не таблица и не строка", quote(name))).hint(
                    "квадратные скобки ставят после имени таблицы или строки; значения алгоритму \
                     дают в круглых",
                )
            }
            Self::SliceOfTable => new(E30, "вырезка бывает только у строки")
                .hint("индексы таблицы разделяют запятыми: т[1, 2]"),
            Self::AssignToArgument(name) => {
                new(E31, &format!("аргумент {} менять нельзя", quote(name)))
                    .hint("скопируйте его в свою величину или объявите в заголовке как «аргрез»")
            }
            Self::AssignToReadOnly(name) => {
                new(E31, &format!("{} можно только читать", quote(name)))
                    .here("это не ваша величина")
                    .hint("заведите свою величину с другим именем")
            }
            Self::AssignToOwnName => new(
                E31,
                "результат присваивают не имени алгоритма, а слову «знач»",
            )
            .hint("образец: знач := х + 1"),
            Self::AssignToExpression => new(E31, "сюда нельзя записать значение")
                .hint("менять можно величину, элемент таблицы или часть строки"),
            Self::NoResultHere => new(E32, "у этого алгоритма нет «знач»")
                .hint("«знач» есть только у алгоритма с типом в заголовке: алг цел сумма"),
            Self::UnknownActor { name, nearest } => {
                let guess = nearest.clone().map(|right| Guess::Near(right).hint(name));
                new(E33, &format!("исполнителя {} нет", quote(name))).hint(
                    guess.unwrap_or(
                        "можно использовать Робота, Черепаху, Чертежника, Водолея, Строки, Файлы и \
                         исполнителей из этого же файла"
                            .into(),
                    ),
                )
            }
            Self::UnsupportedActor(name) => new(
                E33,
                &format!("исполнитель {} не поддерживается", quote(name)),
            )
            .hint(
                "здесь есть Робот, Черепаха, Чертежник и Водолей; эту программу запустите в КуМире",
            ),
            Self::UnusedActor { name, actor } => {
                new(E20, &format!("неизвестное имя {}", quote(name)))
                    .here(format!("это команда исполнителя {actor}"))
                    .hint(format!(
                        "в начале программы нужна строка «использовать {actor}»"
                    ))
            }
            Self::RivalActor { name, actor } => {
                new(E20, &format!("неизвестное имя {}", quote(name)))
                    .here(format!("это команда исполнителя {actor}"))
                    .hint(format!(
                        "в этой программе другой исполнитель, и {actor} с ним вместе не работает"
                    ))
            }
            Self::Nameless => new(E34, "этому алгоритму нужно имя").hint(
                "без имени бывает только первый алгоритм программы, если у него нет параметров",
            ),
            Self::ModuleEndName(name) => new(E34, "после «кон_исп» стоит чужое имя")
                .hint(format!("этот исполнитель называется {}", quote(name))),
            Self::DoubleNot => {
                new(E35, "два «не» подряд").hint("два отрицания гасят друг друга: уберите оба")
            }
            Self::FileNotFirst => {
                new(E36, "файл должен стоять в списке первым").hint("образец: вывод ф, \"текст\"")
            }
            Self::CannotInput => new(E36, "сюда нельзя ввести значение").hint(
                "вводят в величину или элемент таблицы; подсказку печатают отдельно, командой \
                 «вывод»",
            ),
            Self::DecimalsNotReal => new(E36, "знаки после точки бывают только у чисел")
                .hint("оставьте одну ширину: вывод х:8"),
            Self::CheckerOnly(name) => new(
                E37,
                &format!("{} — команда для проверяющей программы", quote(name)),
            )
            .hint("в решении пользуются только командами и вопросами самого Робота"),
            Self::ChangedHeader { header } => new(
                E40,
                &format!("заголовок из заготовки изменён или удалён: {header}"),
            )
            .hint("верните его таким, каким он был: проверка рассчитывает на него"),
            Self::HiddenCommandInAnswer => new(
                F08,
                "скрытая команда стоит внутри алгоритма, который пишет ученик",
            )
            .hint("перенесите её в алгоритм «@тестирование»"),
            Self::ActorsClash { actor, other, name } => new(
                E21,
                &format!("исполнителей «{other}» и «{actor}» нельзя использовать вместе"),
            )
            .here(format!("у обоих есть «{name}»"))
            .hint("оставьте в программе одного из них"),
            Self::NoEntry { header } => new(E38, "в программе нет нужного алгоритма")
                .hint(format!("нужен алгоритм с заголовком: {header}")),
        }
    }
}
