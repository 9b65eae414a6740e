//! What a teacher is told about a trial and a verdict.

use super::trial::TOLERANCE;
use super::{Trial, Verdict};
use crate::actors::robot::RobotError;
use crate::base::diagnostic::{Code, Diagnostic, Limit, ToDiagnostic};
use crate::base::russian::{BY_CELLS, CELLS, count, grouped};
use crate::base::source::Source;
use crate::language::library::RuntimeError;

struct ExtraPaint;

impl ToDiagnostic for ExtraPaint {
    fn describe(&self) -> Diagnostic {
        Diagnostic::new(Code::R16, "закрашена лишняя клетка").here("её закрасила эта команда")
    }
}

impl Trial {
    /// What went wrong on this field, in a few words.
    pub fn summary(&self, source: &Source) -> String {
        if let Some(failure) = &self.failure {
            let what = match failure.error {
                RuntimeError::Limit(Limit::EndlessLoop) => {
                    "цикл никогда не закончится: состояние повторяется".into()
                }
                RuntimeError::Limit(Limit::FrozenLoop) => {
                    "цикл никогда не закончится: его условие не меняется".into()
                }
                ref error if matches!(error.downcast(), Some(RobotError::WalkedAway(_))) => {
                    "Робот уходит от всех стен: он ждёт стену или границу, которой нет".into()
                }
                ref error if error.describe().code.is_limit() => {
                    format!(
                        "{}; закончилась бы программа позже, неизвестно",
                        error.describe().message
                    )
                }
                ref error => error.describe().message,
            };
            return format!("{what} (строка {})", source.line_name(failure.span));
        }
        let mut faults = Vec::new();
        faults.extend(self.mistake.map(|mistake| mistake.describe(source)));
        if !self.missed.is_empty() {
            faults.push(format!("не закрашено: {}", count(self.missed.len(), CELLS)));
        }
        if !self.extra.is_empty() {
            let line = self
                .culprit
                .map(|span| format!(" (строка {})", source.line(span)));
            faults.push(format!(
                "закрашено зря: {}{}",
                count(self.extra.len(), CELLS),
                line.unwrap_or_default()
            ));
        }
        if self.is_misplaced() {
            faults.push(self.misplacement());
        }
        faults.join("; ")
    }

    fn misplacement(&self) -> String {
        let end = self.robot.field.robot;
        if end == self.robot.start && self.robot.trail().len() > 1 {
            return "Робот вернулся в исходную клетку, а должен оказаться в другой".into();
        }
        let mut text = "Робот остановился не там, где нужно".to_owned();
        if let [finish] = self.sample.finishes().collect::<Vec<_>>()[..] {
            let off = end - finish;
            let mut ways = Vec::new();
            for (distance, [less, more]) in
                [(off.x, ["левее", "правее"]), (off.y, ["выше", "ниже"])]
            {
                if distance != 0 {
                    let way = if distance < 0 { less } else { more };
                    let cells = count(distance.unsigned_abs() as usize, BY_CELLS);
                    ways.push(format!("на {cells} {way}"));
                }
            }
            if !ways.is_empty() {
                text += &format!(", а {}", ways.join(" и "));
            }
        }
        text
    }

    /// The message that shows the faulty line, where there is one.
    pub fn diagnostic(&self, source: &Source) -> Option<Diagnostic> {
        self.failure
            .as_ref()
            .map(|failure| failure.explain(source))
            .or(self.culprit.map(|span| ExtraPaint.at(span)))
    }
}

impl Verdict {
    pub fn reason(&self, source: &Source) -> String {
        if self.is_complete() {
            return self.findings(source);
        }
        let tried = count(self.fields_tried, ["поле", "полях", "полях"]);
        let all = grouped(self.fields_tried + self.fields_left_out);
        let findings = if self.smallest.is_some() {
            self.findings(source)
        } else {
            "ошибок не найдено".into()
        };
        format!(
            "проверка неполная: программа очень медленная и проверена на {tried} из {all}; \
             {findings}"
        )
    }

    fn findings(&self, source: &Source) -> String {
        let Some(smallest) = &self.smallest else {
            return format!("верно на всех проверенных полях (их {})", self.fields_tried);
        };
        let worst = self.fatal.as_ref().unwrap_or(smallest);
        match self.mark() {
            _ if self.is_empty => "программа пуста".into(),
            1 => format!(
                "{}; ошибка не растёт с полем, самая большая — {}",
                smallest.summary(source),
                count(self.worst_error, CELLS)
            ),
            _ if worst.failure.is_some() || worst.is_misplaced() => worst.summary(source),
            _ if self.grows => format!("{}; ошибка растёт с полем", worst.summary(source)),
            _ if !worst.is_fatal() => {
                "ни на одном поле не закрашена ни одна из нужных клеток".into()
            }
            _ => format!("{}; это больше {TOLERANCE}", worst.summary(source)),
        }
    }

    /// What a right solution has that no field needed.
    pub fn remark(&self, source: &Source) -> Option<String> {
        let mut lines: Vec<_> = self
            .unreached
            .iter()
            .map(|&span| source.line(span).to_string())
            .collect();
        lines.dedup();
        lines.truncate(crate::base::limits::MESSAGES);
        (!lines.is_empty()).then(|| {
            format!(
                "Ни на одном поле не понадобились ветви и циклы в строках: {}.",
                lines.join(", ")
            )
        })
    }
}
