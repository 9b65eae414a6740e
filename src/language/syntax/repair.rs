//! What we read although KuMir 2 would not: a warning, or an error under `--strict`.

use crate::base::diagnostic::Code::*;
use crate::base::diagnostic::{Code, Diagnostic, Remedy, Severity, ToDiagnostic};
use crate::base::russian::{count, quote};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Repair {
    Case { right: String },
    Glued { right: String },
    CommandAfterEnd,
    NoHeader,
    HeaderOnOneLine,
    OddSpace,
    Typography { right: &'static str },
    Fraction { right: String },
    LookAlike { right: String },
    NestedDeclaration,
    ComputedStart,
    SignAfterOperator,
    LeadingZeros,
    EmptyBrackets,
    DoubleIndex,
    ElementByReference,
    WidthOfText,
    NoUse { actor: &'static str },
    Heading,
    Margin,
    CommandsOnOneLine,
    BoundFromLaterParameter(String),
    DecimalsOfInteger,
    UseAfterCommand,
    UseRepeated,
    UseOfOwnModule,
    PrivateAlgorithm(String),
    SliceInCase,
    NamelessFunction,
    TableOfFiles,
    ResultAsCounter,
    LengthAsName,
    OutputOfFileAlone,
    Spelling { right: String },
    CheckersCall,
}

impl ToDiagnostic for Repair {
    fn describe(&self) -> Diagnostic {
        let new = |code, message: &str| Diagnostic::new(code, message);
        let write = |right: &str| format!("пишите {}", quote(right));
        match self {
            Self::Case { right } => {
                new(W01, "в КуМире важно, большие буквы или маленькие").hint(write(right))
            }
            Self::Glued { right } => new(W02, "служебные слова написаны слитно").hint(write(right)),
            Self::CommandAfterEnd => new(W03, "команда стоит сразу после «все» или «кц»")
                .hint("начните её с новой строки"),
            Self::NoHeader => new(W04, "команды стоят вне алгоритма")
                .hint("напишите перед ними «алг» и «нач», а после них — «кон»"),
            Self::HeaderOnOneLine => new(W05, "«дано» и «надо» не пишут в строке заголовка")
                .hint("перенесите остальное на новую строку"),
            Self::OddSpace => new(W06, "в тексте есть неразрывный пробел или невидимый знак")
                .hint("замените его обычным пробелом или удалите"),
            Self::Typography { right } => new(W07, "типографский знак из текстового редактора")
                .hint(format!("замените его знаком {right}")),
            Self::Fraction { right } => {
                new(W07, "типографский знак из текстового редактора").hint(write(right))
            }
            Self::LookAlike { right } => new(W08, "в русском слове есть латинские буквы")
                .hint(format!("наберите заново: {}", quote(right))),
            Self::NestedDeclaration => new(W09, "объявление стоит внутри цикла или ветвления")
                .hint("перенесите его выше, ближе к «нач»"),
            Self::ComputedStart => new(W10, "в объявлении КуМир принимает только готовое значение")
                .hint("сначала объявите величину, потом присвойте ей выражение"),
            Self::SignAfterOperator => new(W11, "два знака действия подряд")
                .hint("возьмите второй вместе с числом в скобки: 2 * (-3)"),
            Self::LeadingZeros => new(W12, "число начинается с лишних нулей").hint("уберите их"),
            Self::EmptyBrackets => {
                new(W13, "пустые скобки").hint("алгоритм без параметров пишут без скобок")
            }
            Self::DoubleIndex => new(W14, "индексы стоят в двух парах скобок")
                .hint("пишите их через запятую: т[1, 2]"),
            Self::ElementByReference => new(
                W15,
                "КуМир не передаёт элемент таблицы как «рез» или «аргрез»",
            )
            .hint("передайте простую величину, а потом запишите её в таблицу"),
            Self::WidthOfText => new(W16, "КуМир задаёт ширину вывода только числам")
                .hint("дополните текст пробелами"),
            Self::NoUse { actor } => new(W17, &format!("нет строки «использовать {actor}»"))
                .hint("допишите её в начале программы"),
            Self::Heading => new(W18, "надпись над программой пропущена: это не команда")
                .hint("поставьте перед ней знак «|», и она станет комментарием"),
            Self::Margin => new(W19, "в начале строки стоит номер, точка или знак списка")
                .hint("уберите его: это не часть программы"),
            Self::CommandsOnOneLine => new(W23, "между командами в одной строке нет «;»")
                .hint("поставьте «;» или начните новую строку"),
            Self::BoundFromLaterParameter(name) => new(
                W24,
                &format!(
                    "в границах таблицы КуМир ещё не знает имени {}",
                    quote(name)
                ),
            )
            .hint("поставьте этот параметр раньше таблицы, и в заголовке, и в вызовах"),
            Self::DecimalsOfInteger => {
                new(W25, "КуМир не выводит целое число со знаками после точки")
                    .hint("сделайте число вещественным: умножьте его на 1.0")
            }
            Self::UseAfterCommand => new(W26, "«использовать» стоит ниже объявления или команды")
                .hint("перенесите эту строку в самое начало"),
            Self::UseRepeated => new(W26, "такое «использовать» уже было").hint("уберите повтор"),
            Self::UseOfOwnModule => {
                new(W26, "исполнителю из этого же файла «использовать» не нужно")
                    .hint("уберите эту строку")
            }
            Self::PrivateAlgorithm(name) => new(
                W27,
                &format!(
                    "в КуМире алгоритм {} виден только в своём исполнителе",
                    quote(name)
                ),
            )
            .hint("уберите знак «_» в начале его имени"),
            Self::SliceInCase => new(W28, "КуМир не принимает вырезку в условии после «при»")
                .hint("запишите вырезку в величину выше слова «выбор»"),
            Self::NamelessFunction => new(W29, "в КуМире алгоритму с типом нужно имя")
                .hint("напишите имя после типа: алг цел ответ"),
            Self::TableOfFiles => new(W30, "в КуМире не бывает таблиц из файлов")
                .hint("объявите для каждого файла свою величину"),
            Self::ResultAsCounter => new(W31, "в КуМире «знач» не бывает счётчиком цикла")
                .hint("объявите для счётчика свою величину"),
            Self::LengthAsName => new(W32, "в КуМире «дс» — служебное слово: длина строки")
                .hint("выберите другое имя"),
            Self::Spelling { right } => {
                new(W35, "в КуМире это имя пишется иначе").hint(write(right))
            }
            Self::CheckersCall => new(W36, "в КуМире этот вопрос задаёт только проверка учителя")
                .hint("перенесите его в алгоритм «@тестирование»"),
            Self::OutputOfFileAlone => new(W33, "в команде «вывод» есть только файл")
                .hint("допишите после запятой, что в него вывести"),
        }
    }
}

impl Repair {
    /// The textbook and the exam never write `использовать`, so only `--strict` mentions it.
    pub const SILENT: Code = W17;

    /// One message for each kind of repair, carrying the fixes of all its places.
    pub fn sum_up(mut repairs: Vec<Diagnostic>, severity: Severity) -> Vec<Diagnostic> {
        repairs.sort_by_key(|repair| (repair.code, repair.span));
        let mut messages = Vec::new();
        for places in repairs.chunk_by(|a, b| a.code == b.code) {
            let mut message = Diagnostic {
                severity,
                ..places[0].clone()
            };
            message.fix = places
                .iter()
                .flat_map(|place| place.fix.iter().cloned())
                .collect();
            if places.len() > 1 {
                let others = count(places.len() - 1, ["месте", "местах", "местах"]);
                message.message += &format!(" (и ещё в {others})");
            }
            if places.iter().all(|place| !place.fix.is_empty()) {
                message.remedy = Some(Remedy::Format);
            }
            messages.push(message);
        }
        messages
    }
}
