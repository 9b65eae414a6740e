//! Which of a document's named styles strike text out or hide it.

use std::collections::HashMap;

/// Longer chains of styles do not occur, but a circle can.
const MOST_PARENTS: usize = 20;

pub struct Style<'a> {
    pub parent: Option<&'a str>,
    /// `None` where the style leaves it to its parent.
    pub hides: Option<bool>,
}

#[derive(Default)]
pub struct Styles<'a>(HashMap<&'a str, Style<'a>>);

impl<'a> Styles<'a> {
    pub fn add(&mut self, name: &'a str, style: Style<'a>) {
        self.0.insert(name, style);
    }

    /// `None` where neither the style nor its parents say.
    pub fn hides(&self, name: &str) -> Option<bool> {
        let chain = std::iter::successors(self.0.get(name), |style| self.0.get(style.parent?));
        chain.take(MOST_PARENTS).find_map(|style| style.hides)
    }
}
