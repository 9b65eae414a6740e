//! The first rung: what has gone wrong on the failing sample, and a question that a look at it answers.

use crate::actors::robot::{RobotError, side_name};
use crate::base::diagnostic::{Diagnostic, Limit, ToDiagnostic};
use crate::base::russian::{clip, quote, sentence};
use crate::base::source::Source;
use crate::language::library::RuntimeError;
use crate::teaching::task::explain::mistake::{End, Mistake};
use crate::teaching::task::judge::rules::Breach;
use crate::teaching::task::judge::trial::Flaw;
use crate::teaching::task::judge::walk::Walk;
use crate::teaching::task::judge::{drawing, output};
use crate::teaching::task::{Doubt, Sample, Trial, Verdict};

/// Of an input, in a sentence.
const SHOWN_LETTERS: usize = 40;

/// What has happened, and what to ask about it.
type Question = (String, &'static str);

pub fn of_error(error: &Diagnostic) -> String {
    format!(
        "Программа не запускается: {}. Перечитайте это место: всё ли там написано так, как в примерах?",
        error.message
    )
}

pub fn idea_of_error(error: &Diagnostic) -> String {
    let usual = "сначала исправьте самую верхнюю ошибку: остальные часто бывают из-за неё";
    sentence(error.hint.as_deref().unwrap_or(usual))
}

pub fn of_verdict(verdict: &Verdict, source: &Source) -> String {
    let (fact, question) = match (&verdict.smallest, verdict.breaches.first(), &verdict.doubt) {
        (Some(trial), ..) => {
            let (fact, question) = of_trial(trial, source);
            (format!("{} {fact}", on_sample(&trial.sample)), question)
        }
        (_, Some(breach), _) => of_breach(breach),
        (.., Some(doubt)) => (doubt.describe(source), of_doubt(doubt)),
        _ => (
            verdict.reason(source),
            "Всё ли сделано так, как сказано в условии?",
        ),
    };
    format!("{} {question}", sentence(&fact))
}

fn on_sample(sample: &Sample) -> String {
    let words: Vec<_> = sample
        .input()
        .split_whitespace()
        .take(SHOWN_LETTERS)
        .collect();
    let input = quote(clip(&words.join(" "), SHOWN_LETTERS));
    match (sample.field().is_some(), words.is_empty()) {
        _ if sample.bout.is_some() => "в этой партии".into(),
        (true, true) => "на этом поле".into(),
        (true, false) => format!("на этом поле при вводе {input}"),
        (false, true) => "в этом тесте".into(),
        (false, false) => format!("на вводе {input}"),
    }
}

fn of_trial(trial: &Trial, source: &Source) -> Question {
    if let Some(failure) = &trial.failure {
        return of_failure(&failure.error);
    }
    let on_field = trial.walk.as_ref().and_then(of_walk);
    on_field.unwrap_or_else(|| (trial.summary(source), of_flaw(trial.flaws.first())))
}

fn of_failure(error: &RuntimeError) -> Question {
    let question = match (error, error.downcast()) {
        (_, Some(RobotError::Wall { side, .. })) => {
            return (
                format!("Робот разбивается: {} стена", side_name(*side)),
                "В какой клетке он стоит перед этим шагом? Что ему нужно было сделать в ней?",
            );
        }
        (_, Some(RobotError::WalkedAway(_) | RobotError::TooMuchPaint)) => {
            return (
                "Робот уходит и не останавливается".into(),
                "В какой клетке он должен был остановиться? Чем она отличается от предыдущих?",
            );
        }
        (RuntimeError::Limit(Limit::EndlessLoop | Limit::FrozenLoop), _) => {
            return (
                "цикл никогда не закончится".into(),
                "Что должно измениться, чтобы он закончился? Какая команда в цикле это меняет?",
            );
        }
        (RuntimeError::Limit(Limit::Steps(_) | Limit::Cost), _) => {
            return (
                "программа работает очень долго".into(),
                "Сделайте несколько шагов. Становится ли цикл ближе к концу с каждым повторением?",
            );
        }
        (RuntimeError::Limit(Limit::CallDepth(_)), _) => {
            "В каком случае алгоритм должен перестать вызывать себя? Доходит ли он до этого случая?"
        }
        (RuntimeError::Unset(_) | RuntimeError::UnsetElement(_), _) => {
            "Какая команда должна дать это значение? Успевает ли она выполниться?"
        }
        (RuntimeError::OutOfBounds { .. } | RuntimeError::OutsideText { .. }, _) => {
            "Какой номер здесь самый первый, а какой последний? Откуда взялся другой номер?"
        }
        (RuntimeError::DivisionByZero | RuntimeError::BadDivisor(_), _) => {
            "На что делит программа? Почему там оказалось такое число?"
        }
        (RuntimeError::InputEnded(_), _) => {
            "Сколько значений в этом вводе? А сколько раз программа пытается прочитать?"
        }
        (RuntimeError::BadInput { .. }, _) => {
            "Что и в каком порядке стоит во вводе? В таком ли порядке читает программа?"
        }
        (RuntimeError::FalseAssertion, _) => {
            "Что в этот момент должно быть верно, а что получилось на самом деле?"
        }
        (RuntimeError::NoResult(_), _) => {
            "По какому пути идёт функция? Есть ли на этом пути команда «знач := …»?"
        }
        _ => "Дойдите до этого места по шагам. Что там не так, как вы ждали?",
    };
    (
        format!("программа останавливается: {}", error.describe().message),
        question,
    )
}

fn of_walk(walk: &Walk) -> Option<Question> {
    let (fact, question) = match walk.mistake {
        Some(Mistake::SkippedLoop(_)) => (
            "один из циклов не выполняется ни разу",
            "Посмотрите, что вокруг Робота перед этим циклом. Верно ли там условие цикла?",
        ),
        Some(Mistake::Idle) => (
            "Робот не выполняет ни одной команды",
            "Что он должен сделать самым первым? Доходит ли программа до этой команды?",
        ),
        Some(Mistake::OnlyWalks) => (
            "Робот ходит, но ничего не закрашивает",
            "В какой клетке он должен закрасить в первый раз? Что он делает в ней сейчас?",
        ),
        Some(Mistake::Shifted(_)) => (
            "вся закраска сдвинута на одну клетку",
            "Какую клетку Робот закрашивает первой, а какую должен?",
        ),
        Some(Mistake::Missed(End::First | End::Both)) => (
            "не закрашена только одна клетка",
            "Где Робот стоит в самом начале? Что он делает раньше: шагает или закрашивает?",
        ),
        Some(Mistake::Missed(End::Last)) => (
            "не закрашена только одна клетка",
            "Где Робот стоит в самом конце? Выполняет ли он там хоть одну команду?",
        ),
        _ if !walk.extra.is_empty() => (
            "Робот закрашивает лишнее",
            "Найдите первую лишнюю клетку. Чем она отличается от тех, которые нужно закрасить?",
        ),
        Some(Mistake::PassedOver) => (
            "Робот проходит по нужным клеткам, но закрашивает не все",
            "Найдите первую пропущенную. Чем она отличается от закрашенных?",
        ),
        _ if !walk.missed.is_empty() && walk.done() > 0 => (
            "всё, что Робот закрасил, верно, но это ещё не все клетки",
            "Где он остановился? Как оттуда попасть к тем, что остались?",
        ),
        _ if !walk.missed.is_empty() => (
            "нужные клетки не закрашены",
            "Где первая из них? Как Роботу дойти до неё?",
        ),
        _ if walk.is_misplaced() => (
            "Робот останавливается не там, где нужно",
            "Где он должен оказаться? После какой клетки его путь расходится с нужным?",
        ),
        _ => return None,
    };
    Some((fact.into(), question))
}

fn of_flaw(flaw: Option<&Flaw>) -> &'static str {
    use output::Difference::*;
    match flaw {
        Some(Flaw::Output(Nothing)) => "Какая команда должна напечатать ответ? Выполняется ли она?",
        Some(Flaw::Output(Missing { .. })) => {
            "Сравните свой вывод с нужным ответом. Когда программа должна напечатать остальное?"
        }
        Some(Flaw::Output(Extra { .. } | Scattered)) => {
            "Сколько раз выполняется «вывод»? А сколько раз нужно?"
        }
        Some(Flaw::Output(Rounded { .. } | Case { .. } | RunTogether)) => {
            "Сравните свой вывод с примером, знак за знаком. Чем они отличаются?"
        }
        Some(Flaw::Output(Other { .. } | Sealed)) => {
            "Решите этот пример сами, на бумаге, а потом пройдите программу по шагам. \
             На каком шаге у неё получается не то, что у вас?"
        }
        Some(Flaw::Drawing(drawing::Difference::Nothing)) => {
            "Доходит ли программа до команд, которые рисуют? Опущено ли в это время перо или хвост?"
        }
        Some(Flaw::Drawing(drawing::Difference::Shifted(_))) => {
            "В какой точке начинается нужный рисунок, а в какой ваш?"
        }
        Some(Flaw::Drawing(_) | Flaw::Sheet(_)) => {
            "Сравните свой рисунок с нужным. Какая его часть первой получается не так?"
        }
        Some(Flaw::Lost { .. }) => "Посмотрите партию. На каком ходу вы сами пошли бы иначе?",
        Some(Flaw::Goal(..)) => {
            "Пройдите программу по шагам. После какой команды вы сами сделали бы иначе?"
        }
        Some(Flaw::Checker { .. }) | None => {
            "Что здесь должно получиться по условию, а что получается у программы?"
        }
    }
}

fn of_breach(breach: &Breach) -> Question {
    let question = match breach {
        Breach::Lacks(_) => "Какую часть программы можно записать так, как требует условие?",
        Breach::Idle(_) => {
            "Если это убрать, что-нибудь изменится? Какую работу можно этому поручить?"
        }
        Breach::Has { .. } => "Зачем это нужно в вашей программе? Как сделать то же по-другому?",
        Breach::TooLong { .. } => "Какие команды в ней повторяются? Без каких можно обойтись?",
    };
    (format!("результат верный, но {}", breach.kind()), question)
}

fn of_doubt(doubt: &Doubt) -> &'static str {
    match doubt {
        Doubt::Output(..) => "Что из напечатанного — ответ? Так ли он записан в примере?",
        Doubt::FarCount { .. } | Doubt::FarTotal(_) => {
            "По какому признаку Робот сам может узнать, что пора остановиться?"
        }
        Doubt::CutShort { .. } | Doubt::FewGames { .. } | Doubt::LongRun(_) => {
            "Какой цикл повторяется больше всех? Все ли его повторения нужны?"
        }
        _ => "Можно ли решить задачу проще?",
    }
}

/// For a task that has no idea of its own: the thought behind this kind of mistake.
pub fn usual_idea(verdict: &Verdict) -> &'static str {
    let Some(trial) = &verdict.smallest else {
        return "Перечитайте конец условия: там сказано, чего ждут от программы. Меняйте её \
                понемногу и проверяйте после каждой правки.";
    };
    let error = trial.failure.as_ref().map(|failure| &failure.error);
    let mistake = trial.walk.as_ref().and_then(|walk| walk.mistake);
    match (error, mistake) {
        (Some(error), _) if matches!(error.downcast(), Some(RobotError::Wall { .. })) => {
            "Шагать можно только туда, где точно нет стены. Если поля бывают разные, \
             Робот должен спросить об этом перед шагом."
        }
        (Some(error), _) if error.describe().code.is_limit() => {
            "Цикл «пока» повторяется, пока его условие верно. Значит, команды в цикле \
             должны когда-нибудь сделать это условие неверным."
        }
        (Some(RuntimeError::Unset(_)), _) => {
            "У новой величины нет значения, даже нуля. Сумме и счётчику его дают до цикла."
        }
        (_, Some(Mistake::Missed(_) | Mistake::Extra(_) | Mistake::Shifted(_))) => {
            "Клеток в ряду на одну больше, чем шагов между ними. Поэтому о первой и о последней \
             клетке нужно подумать отдельно."
        }
        (_, Some(Mistake::SkippedLoop(_))) => {
            "Условие цикла «пока» проверяется ещё до первого повторения. Если оно сразу \
             неверно, цикл пропускается."
        }
        _ if trial.walk.is_some() => {
            "Разбейте путь Робота на участки. Для каждого решите: куда идти, что закрашивать \
             и как узнать, что участок кончился."
        }
        _ => {
            "Проверьте по отдельности три вещи: с чего программа начинает, что она делает на \
             каждом шаге и когда заканчивает."
        }
    }
}
