//! What a task may ask of Кузнечик.

use std::collections::BTreeSet;

use super::Grasshopper;
use crate::actors::ActorGoal;

/// Of the cells that a reason names.
const MOST_NAMED: usize = 5;

pub const REACH: ActorGoal = ActorGoal {
    word: "флажки",
    fault: "Кузнечик побывал не на всех флажках",
    miss: |actors| {
        let Grasshopper { flags, reached, .. } = actors.get()?;
        let words = [
            "Кузнечик не побывал на флажке",
            "Кузнечик не побывал на флажках",
        ];
        lacking(words, flags, reached)
    },
};

pub const PAINT: ActorGoal = ActorGoal {
    word: "закраска",
    fault: "закрашены должны быть клетки с флажками, и только они",
    miss: |actors| {
        let Grasshopper { flags, painted, .. } = actors.get()?;
        let missed = lacking(
            ["не закрашена клетка", "не закрашены клетки"],
            flags,
            painted,
        );
        let extra = lacking(
            ["зря закрашена клетка", "зря закрашены клетки"],
            painted,
            flags,
        );
        let faults = Vec::from_iter(missed.into_iter().chain(extra));
        (!faults.is_empty()).then(|| faults.join("; "))
    },
};

/// Names those of the cells that are not among the others.
fn lacking(
    [one, many]: [&str; 2],
    cells: &BTreeSet<i32>,
    others: &BTreeSet<i32>,
) -> Option<String> {
    let cells = Vec::from_iter(cells.difference(others).map(i32::to_string));
    match &cells[..] {
        [] => None,
        [only] => Some(format!("{one} {only}")),
        _ if cells.len() <= MOST_NAMED => Some(format!("{many} {}", cells.join(", "))),
        _ => Some(format!(
            "{many} {} и ещё {}",
            cells[..MOST_NAMED].join(", "),
            cells.len() - MOST_NAMED
        )),
    }
}
