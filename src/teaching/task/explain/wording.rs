//! What a teacher is told about a trial and a verdict.

use crate::actors::robot::RobotError;
use crate::base::diagnostic::{Code, Diagnostic, Limit, ToDiagnostic};
use crate::base::russian::{POINTS, clip, count, grouped, quote};
use crate::base::source::Source;
use crate::language::library::RuntimeError;
use crate::teaching::task::judge::output::Difference;
use crate::teaching::task::judge::rules::Breach;
use crate::teaching::task::judge::trial::{Flaw, TOLERANCE};
use crate::teaching::task::judge::walk::Walk;
use crate::teaching::task::{Sample, Trial, Verdict};

struct ExtraPaint;

impl ToDiagnostic for ExtraPaint {
    fn describe(&self) -> Diagnostic {
        Diagnostic::new(Code::R16, "закрашена лишняя клетка").here("её закрасила эта команда")
    }
}

impl Sample {
    pub fn noun(&self) -> &'static str {
        if self.field().is_some() {
            "поле"
        } else {
            "тест"
        }
    }

    /// What to call it where it is the smallest of its kind.
    pub fn as_smallest(&self) -> &'static str {
        if self.field().is_some() {
            "Самое маленькое поле"
        } else if self.bout.is_some() {
            "Лабиринт"
        } else {
            "Самый простой тест"
        }
    }

    /// What a classroom says once it has loaded this counterexample.
    pub fn as_loaded(&self) -> &'static str {
        if self.field_goal.is_some() {
            "Поле, на котором видна ошибка, уже открыто"
        } else if self.bout.is_some() {
            "Эта партия уже открыта"
        } else {
            "Тест, на котором видна ошибка, уже открыт"
        }
    }
}

impl Flaw {
    fn kind(&self) -> &str {
        match self {
            Self::Output(difference) => difference.kind(),
            Self::Drawing(difference) => difference.kind(),
            Self::Sheet(difference) => difference.kind(),
            Self::Checker { words, .. } | Self::Lost { words, .. } => words,
            Self::Goal(goal, _) => goal.fault,
        }
    }

    fn describe(&self) -> String {
        match self {
            Self::Output(difference) => difference.describe(),
            Self::Drawing(difference) => difference.describe(),
            Self::Sheet(difference) => difference.describe(),
            Self::Checker { words, .. } | Self::Lost { words, .. } => words.clone(),
            Self::Goal(_, how) => how.clone(),
        }
    }
}

fn failure_in_words(error: &RuntimeError) -> String {
    match error {
        RuntimeError::Limit(Limit::EndlessLoop) => {
            "цикл никогда не закончится: состояние повторяется".into()
        }
        RuntimeError::Limit(Limit::FrozenLoop) => {
            "цикл никогда не закончится: его условие не меняется".into()
        }
        _ if matches!(error.downcast(), Some(RobotError::WalkedAway(_))) => {
            "Робот ушёл слишком далеко и всё не останавливается".into()
        }
        _ if error.describe().code.is_limit() => {
            format!(
                "{}; закончилась бы программа позже, неизвестно",
                error.describe().message
            )
        }
        _ => error.describe().message,
    }
}

impl Trial {
    /// What is done on this sample and what went wrong, in a few words.
    pub fn summary(&self, source: &Source) -> String {
        if let Some(failure) = &self.failure {
            let line = source.line_name(failure.span);
            let failure = format!("{} (строка {line})", failure_in_words(&failure.error));
            return match self.walk.as_ref().and_then(Walk::progress) {
                Some(progress) => format!("{progress}, но {failure}"),
                None => failure,
            };
        }
        let on_field = self.walk.as_ref().and_then(|walk| walk.describe(source));
        let mut faults = Vec::from_iter(on_field);
        faults.extend(self.flaws.iter().map(Flaw::describe));
        faults.join("; ")
    }

    /// The same with its input, for a reader who does not see the sample.
    fn summary_with_input(&self, source: &Source) -> String {
        let words: Vec<_> = self.sample.input().split_whitespace().take(40).collect();
        if words.is_empty() {
            return self.summary(source);
        }
        format!(
            "на вводе {} {}",
            quote(clip(&words.join(" "), 40)),
            self.summary(source)
        )
    }

    /// Its chief fault, in words that fit any program that has it.
    fn kind_of_fault(&self, source: &Source) -> Option<String> {
        if let Some(failure) = &self.failure {
            return Some(failure_in_words(&failure.error));
        }
        let on_field = self
            .walk
            .as_ref()
            .and_then(|walk| walk.kind_of_fault(source));
        on_field.or_else(|| {
            let flaw = self.flaws.first()?;
            // Two wrong answers share a cause only if they go wrong at the same place.
            Some(match flaw {
                Flaw::Output(Difference::Other { .. }) => self.summary_with_input(source),
                _ => flaw.kind().into(),
            })
        })
    }

    /// The message that shows the faulty line, where there is one.
    pub fn diagnostic(&self, source: &Source) -> Option<Diagnostic> {
        self.failure
            .as_ref()
            .map(|failure| failure.explain(source))
            .or_else(|| Some(ExtraPaint.at(self.walk.as_ref()?.culprit?)))
    }
}

impl Verdict {
    /// The mark, as a heading.
    pub fn headline(&self) -> String {
        let score = self.score();
        match score.points {
            Some(points) => format!("{} из {}", count(points.into(), POINTS), score.out_of),
            // A lesson's answer is checked at once, and no teacher will see it.
            None if self.typed.is_some() => "Ответ не удалось оценить (?)".into(),
            None => "Баллы поставит учитель (?)".into(),
        }
    }

    pub fn reason(&self, source: &Source) -> String {
        if let Some(doubt) = &self.doubt {
            return doubt.describe(source);
        }
        if let Some(ruling) = &self.ruling {
            return ruling.reason.clone();
        }
        if let Some(typed) = &self.typed {
            return typed.reason.clone();
        }
        let result = self.result(source);
        let breaches: Vec<_> = self.breaches.iter().map(Breach::describe).collect();
        match self.smallest {
            None if breaches.is_empty() => result + &self.lack_of_proof(source),
            _ if breaches.is_empty() || self.is_empty => result,
            Some(_) => format!("{result}; {}", breaches.join("; ")),
            None => format!("{result}, но {}", breaches.join("; ")),
        }
    }

    fn lack_of_proof(&self, source: &Source) -> String {
        match &self.proof {
            Some(Err(obstacle)) => {
                format!(
                    "; для всех полей это не доказано: {}",
                    obstacle.describe(source)
                )
            }
            _ => String::new(),
        }
    }

    /// Why the mark is not full, in words that are the same for a whole kind of mistake.
    pub fn kind_of_fault(&self, source: &Source) -> Option<String> {
        if self.is_empty {
            return Some("программа пуста".into());
        }
        let shown = self.smallest.as_ref();
        let fault = shown.and_then(|trial| trial.kind_of_fault(source));
        fault.or_else(|| self.breaches.first().map(Breach::kind))
    }

    fn on_samples(&self, number: usize) -> String {
        let nouns = if self.has_fields {
            ["поле", "полях", "полях"]
        } else if self.is_series {
            ["лабиринте", "лабиринтах", "лабиринтах"]
        } else {
            ["тесте", "тестах", "тестах"]
        };
        format!("на {}", count(number, nouns))
    }

    fn result(&self, source: &Source) -> String {
        if self.is_complete() {
            return self.findings(source);
        }
        let tried = self.on_samples(self.fields_tried);
        let all = grouped(self.fields_tried + self.fields_left_out);
        let findings = self.findings(source);
        format!(
            "проверка неполная: программа очень медленная и проверена {tried} из {all}; \
             {findings}"
        )
    }

    /// How far it is known that the solution has no fault.
    fn rightness(&self) -> String {
        let tried = self.fields_tried;
        match (&self.proof, self.has_fields) {
            (Some(Ok(proof)), _) if proof.is_by_trials && tried == 1 => "результат верный".into(),
            (Some(Ok(proof)), true) if proof.is_by_trials => {
                format!("доказано, что решение верно на всех полях задачи (их {tried})")
            }
            (Some(Ok(_)), true) => "доказано, что решение верно на любом поле задачи".into(),
            (_, true) => format!("верно на всех проверенных полях (их {tried})"),
            _ if tried == 1 => "результат верный".into(),
            (Some(Ok(_)), _) => format!("верно на всех тестах (их {tried}), других в задаче нет"),
            _ => format!("верно на всех тестах (их {tried})"),
        }
    }

    fn findings(&self, source: &Source) -> String {
        if self.is_series {
            return self.games_in_words(source);
        }
        let Some(smallest) = &self.smallest else {
            return self.rightness();
        };
        if self.is_empty {
            return "программа пуста".into();
        }
        let summary = smallest.summary_with_input(source);
        match self.extent(smallest) {
            Some(extent) => format!("{summary}; {extent}"),
            None => summary,
        }
    }

    /// What else the mark rests on, where the fault on the shown field does not explain it.
    fn extent(&self, shown: &Trial) -> Option<String> {
        if let Some(tests) = self.tests {
            return Some(match tests.failed {
                0 => "на примерах из условия ошибок нет".into(),
                failed => format!("примеров из условия с ошибкой: {failed} из {}", tests.all),
            });
        }
        if self.points() > 0 {
            let samples = self.on_samples(self.flawed);
            return (self.flawed > 0)
                .then(|| format!("неверно {samples} из {}", self.fields_tried));
        }
        if shown.failure.is_some() || shown.is_misplaced() || self.is_mostly_flawed {
            return None;
        }
        let too_many = format!("неверных клеток больше {TOLERANCE}");
        let is_larger = |fatal: &Trial| fatal.sample.cells() > shown.sample.cells();
        Some(match &self.fatal {
            _ if shown.is_fatal() => too_many,
            Some(fatal) if is_larger(fatal) => format!("на большом поле {too_many}"),
            Some(_) => format!("на другом поле {too_many}"),
            None if self.grows => "чем больше поле, тем больше неверных клеток".into(),
            None => "ни на одном поле не закрашена ни одна из нужных клеток".into(),
        })
    }

    /// Sentences about a right solution: why its loops end, and what it has in vain.
    pub fn remarks(&self, source: &Source) -> Vec<String> {
        let mut remarks = match &self.proof {
            Some(Ok(proof)) if self.has_fields => proof.why_loops_end(source),
            Some(Err(_)) if self.is_full() => vec!["Баллы за это не снимаются.".into()],
            _ => Vec::new(),
        };
        remarks.extend(self.unneeded(source));
        remarks
    }

    /// What a right solution has that no field needed.
    fn unneeded(&self, source: &Source) -> Option<String> {
        let mut lines: Vec<_> = self
            .unreached
            .iter()
            .map(|&span| source.line(span).to_string())
            .collect();
        lines.dedup();
        lines.truncate(crate::base::limits::MESSAGES);
        (!lines.is_empty()).then(|| {
            let sample = if self.has_fields {
                "поле"
            } else if self.is_series {
                "лабиринте"
            } else {
                "тесте"
            };
            format!(
                "Ни на одном проверенном {sample} не понадобились ветви и циклы в строках: {}.",
                lines.join(", ")
            )
        })
    }
}
