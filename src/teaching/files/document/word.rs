//! Word's markup.

use roxmltree::{Document, Node};

use super::seen::{Level, Seen, UNREAD};
use super::styles::{Look, Style, Styles};
use super::{equation, symbols};
use crate::base::xml::{attribute, child};

/// Deleted text, the second copy of a drawing, and formatting.
const UNSEEN: [&str; 5] = ["del", "moveFrom", "Fallback", "pPr", "rPr"];
/// As the formatting of a run or of a paragraph's mark.
const HIDING: [&str; 5] = ["strike", "dstrike", "vanish", "del", "moveFrom"];

/// In half-points. Text that is moved less is only being lined up.
const LEAST_SHIFT: i32 = 5;

/// The name of the part with the text. Word's online version calls it `document2.xml`.
pub fn main_part<'a>(relations: Option<&'a Document>) -> &'a str {
    let is_main = |node: &Node| {
        attribute(*node, "Type").is_some_and(|kind| kind.ends_with("/officeDocument"))
    };
    let relation = relations.and_then(|relations| relations.descendants().find(is_main));
    let target = relation.and_then(|relation| attribute(relation, "Target"));
    target.map_or("word/document.xml", |target| target.trim_start_matches('/'))
}

pub fn text(main: &Document, styles: Option<&Document>) -> String {
    let mut reader = WordReader {
        styles: Styles::default(),
        seen: Seen::default(),
    };
    for style in styles.iter().flat_map(|styles| styles.descendants()) {
        if let Some(name) = attribute(style, "styleId") {
            let look = child(style, "rPr").map(look).unwrap_or_default();
            reader.styles.add(
                name,
                Style {
                    parent: value_of(style, "basedOn"),
                    look,
                },
            );
        }
    }
    reader.read_children(main.root(), Look::default());
    reader.seen.text
}

pub fn value_of<'a>(parent: Node<'a, '_>, name: &str) -> Option<&'a str> {
    attribute(child(parent, name)?, "val")
}

fn look(formatting: Node) -> Look {
    let switches = formatting
        .children()
        .filter(|switch| HIDING.contains(&switch.tag_name().name()));
    let hides = switches
        .map(|switch| !matches!(attribute(switch, "val"), Some("0" | "false" | "off")))
        .max();
    let shift = value_of(formatting, "position").and_then(|shift| shift.parse::<i32>().ok());
    let level = match (value_of(formatting, "vertAlign"), shift) {
        (Some("superscript"), _) | (_, Some(LEAST_SHIFT..)) => Some(Level::Raised),
        (Some("subscript"), _) => Some(Level::Lowered),
        (_, Some(shift)) if shift <= -LEAST_SHIFT => Some(Level::Lowered),
        (Some(_), _) => Some(Level::Base),
        (None, _) => None,
    };
    Look { hides, level }
}

/// An object of the old equation editor, or a field that draws a formula or a symbol.
fn is_opaque(node: Node) -> bool {
    let draws = |code: &str| matches!(code.split_whitespace().next(), Some("EQ" | "eq" | "SYMBOL"));
    match node.tag_name().name() {
        "OLEObject" => attribute(node, "ProgID").is_some_and(|id| id.starts_with("Equation")),
        "instrText" => node.text().is_some_and(draws),
        "fldSimple" => attribute(node, "instr").is_some_and(draws),
        _ => false,
    }
}

struct WordReader<'a> {
    styles: Styles<'a>,
    seen: Seen,
}

impl WordReader<'_> {
    fn read_children(&mut self, parent: Node, look: Look) {
        for node in parent.children() {
            match node.tag_name().name() {
                "p" => self.paragraph(node),
                "r" => self.run(node, look),
                "t" => self.text(node, look),
                "sym" => self.symbol(node, look),
                "tab" => self.seen.push("\t"),
                "br" | "cr" => self.seen.end_line(),
                "noBreakHyphen" => self.seen.push_at(look.level, "-"),
                // A text box lies inside a run of another paragraph.
                "txbxContent" => {
                    self.seen.end_line();
                    self.read_children(node, Look::default());
                }
                name if equation::LAYOUTS.contains(&name) => self.layout(node, look),
                name if UNSEEN.contains(&name) => {}
                _ if is_opaque(node) => self.seen.push(UNREAD),
                _ => self.read_children(node, look),
            }
        }
    }

    fn run(&mut self, run: Node, around: Look) {
        // In an equation it has two sets of formatting.
        let formatting = run.children().filter(|node| node.has_tag_name("rPr"));
        let styled = |own| look(own).or(self.styles.look(value_of(own, "rStyle")));
        let look = formatting
            .map(styled)
            .fold(Look::default(), Look::or)
            .or(around);
        if !look.is_hidden() {
            self.read_children(run, look);
        }
    }

    fn text(&mut self, node: Node, look: Look) {
        let text = node.text().unwrap_or_default();
        if node.ancestors().any(|outer| outer.has_tag_name("oMath")) {
            self.seen
                .push(&text.replace(['·', '∙', '⋅', '×', '∗'], "*"));
        } else {
            self.seen.push_at(look.level, text);
        }
    }

    fn symbol(&mut self, node: Node, look: Look) {
        let [font, code] = ["font", "char"].map(|name| attribute(node, name).unwrap_or_default());
        let text = symbols::character(font, code).map_or(UNREAD.into(), String::from);
        self.seen.push_at(look.level, &text);
    }

    fn layout(&mut self, layout: Node, look: Look) {
        let Some((parts, end)) = equation::spelling(layout) else {
            return self.seen.push(UNREAD);
        };
        for (before, name) in parts {
            self.seen.push(before);
            if let Some(part) = child(layout, name) {
                self.read_children(part, look);
            }
        }
        self.seen.push(end);
    }

    fn paragraph(&mut self, paragraph: Node) {
        let formatting = child(paragraph, "pPr");
        let style = formatting.and_then(|formatting| value_of(formatting, "pStyle"));
        self.read_children(paragraph, self.styles.look(style));

        // With its mark deleted, a paragraph runs on into the next one.
        let mark = formatting.and_then(|formatting| child(formatting, "rPr"));
        let is_deleted = |mark| child(mark, "del").or(child(mark, "moveFrom")).is_some();
        if !mark.is_some_and(is_deleted) {
            self.seen.end_line();
        }
    }
}
