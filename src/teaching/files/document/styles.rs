//! The formatting that changes what a text says, and a document's named styles of it.

use std::collections::HashMap;

use super::seen::Level;

/// Longer chains of styles do not occur, but a circle can.
const MOST_PARENTS: usize = 20;

/// `None` leaves the matter to a style, or to the text around.
#[derive(Clone, Copy, Default)]
pub struct Look {
    /// Struck out or hidden.
    pub hides: Option<bool>,
    pub level: Option<Level>,
}

impl Look {
    pub fn or(self, other: Self) -> Self {
        Self {
            hides: self.hides.or(other.hides),
            level: self.level.or(other.level),
        }
    }

    pub fn is_hidden(self) -> bool {
        self.hides == Some(true)
    }
}

pub struct Style<'a> {
    pub parent: Option<&'a str>,
    pub look: Look,
}

#[derive(Default)]
pub struct Styles<'a>(HashMap<&'a str, Style<'a>>);

impl<'a> Styles<'a> {
    pub fn add(&mut self, name: &'a str, style: Style<'a>) {
        self.0.insert(name, style);
    }

    /// With what the style inherits.
    pub fn look(&self, name: Option<&str>) -> Look {
        let own = name.and_then(|name| self.0.get(name));
        let chain = std::iter::successors(own, |style| self.0.get(style.parent?));
        let looks = chain.take(MOST_PARENTS).map(|style| style.look);
        looks.fold(Look::default(), Look::or)
    }
}
