//! Word's equations, spelt as a program would have them.

use roxmltree::Node;

use super::word::value_of;
use crate::base::xml::child;

/// Its parts by name, each with the text before it, and the text after the last.
type Spelling = (&'static [(&'static str, &'static str)], &'static str);

/// The ways to lay out a formula, other than in a row.
pub const LAYOUTS: [&str; 18] = [
    "acc",
    "bar",
    "borderBox",
    "d",
    "eqArr",
    "f",
    "func",
    "groupChr",
    "limLow",
    "limUpp",
    "m",
    "nary",
    "phant",
    "rad",
    "sPre",
    "sSub",
    "sSubSup",
    "sSup",
];

/// `None` for a layout that the language lacks, such as a sum or a matrix.
pub fn spelling(layout: Node) -> Option<Spelling> {
    let name = layout.tag_name().name();
    let setting = |key| value_of(child(layout, &format!("{name}Pr"))?, key);
    let parts = layout.children().filter(|part| part.has_tag_name("e"));
    let has_degree = child(layout, "deg")
        .is_some_and(|degree| degree.descendants().any(|node| node.has_tag_name("t")));
    match name {
        "f" if setting("type") != Some("noBar") => Some((&[("((", "num"), (")/(", "den")], "))")),
        "sSup" => Some((&[("((", "e"), (")**(", "sup")], "))")),
        "rad" if !has_degree => Some((&[(" sqrt(", "e")], ")")),
        "func" => Some((&[(" ", "fName"), ("(", "e")], ")")),
        "d" if parts.count() == 1 => match (setting("begChr"), setting("endChr")) {
            (None | Some("("), None | Some(")")) => Some((&[("(", "e")], ")")),
            (Some("["), Some("]")) => Some((&[("[", "e")], "]")),
            (Some("|"), Some("|")) => Some((&[(" abs(", "e")], ")")),
            _ => None,
        },
        _ => None,
    }
}
