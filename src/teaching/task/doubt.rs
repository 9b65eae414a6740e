//! Why the judge gives no mark, and asks the teacher.

use super::Judge;
use crate::base::russian::grouped;

#[derive(Clone, Debug)]
pub enum Doubt {
    /// The solution is too slow for all the cases, and was right on those that were tried.
    CutShort { tried: usize, all: usize },
    /// A run met a limit on calls that only some browsers have.
    ShallowCalls,
}

impl Doubt {
    pub fn describe(&self) -> String {
        match self {
            Self::CutShort { tried, all } => format!(
                "проверка неполная: программа очень медленная, \
                 сделано проверок: {} из {}; ошибок в них не найдено",
                grouped(*tried),
                grouped(*all)
            ),
            Self::ShallowCalls => "в этом браузере алгоритм не может вызывать себя так глубоко; \
                откройте страницу в новом браузере"
                .into(),
        }
    }
}

impl Judge<'_> {
    pub(super) fn doubt(&self) -> Option<Doubt> {
        let mut findings = self.first_wrong.iter().chain(&self.first_fatal);
        if findings.any(|finding| finding.trial.is_cut_short()) {
            return Some(Doubt::ShallowCalls);
        }
        let is_cut_short = self.first_wrong.is_none() && !self.pending.is_empty();
        is_cut_short.then(|| Doubt::CutShort {
            tried: self.tried,
            all: self.tried + self.pending.len(),
        })
    }
}
