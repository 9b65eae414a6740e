//! Vessels with water, and the amount that one of them must hold.

pub mod svg;
pub mod text;

use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Vessel {
    pub name: char,
    /// 0 for an absent one.
    pub size: i32,
    pub level: i32,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct VesselsScene {
    pub actor: &'static str,
    pub vessels: Vec<Vessel>,
    pub goal: i32,
}

impl VesselsScene {
    pub fn present(&self) -> impl Iterator<Item = &Vessel> {
        self.vessels
            .iter()
            .filter(|vessel| vessel.size > 0 || vessel.level > 0)
    }

    /// The litres that the picture's height stands for.
    pub fn tallest(&self) -> i32 {
        self.vessels
            .iter()
            .map(|vessel| vessel.size)
            .max()
            .unwrap_or(0)
            .max(1)
    }

    pub fn caption(&self) -> String {
        let goal = self.goal;
        match self.vessels.iter().find(|vessel| vessel.level == goal) {
            Some(vessel) => format!("цель достигнута: в сосуде {} ровно {goal} л", vessel.name),
            None => format!("нужно отмерить {goal} л"),
        }
    }
}
