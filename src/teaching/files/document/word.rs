//! Word's markup.

use roxmltree::{Document, Node};

use super::styles::{Style, Styles};
use crate::base::xml::{attribute, child};

/// Deleted text, the second copy of a drawing, and formatting.
const UNSEEN: [&str; 5] = ["del", "moveFrom", "Fallback", "pPr", "rPr"];
/// As the formatting of a run or of a paragraph's mark.
const HIDING: [&str; 5] = ["strike", "dstrike", "vanish", "del", "moveFrom"];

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
        text: String::new(),
    };
    for style in styles.iter().flat_map(|styles| styles.descendants()) {
        if let Some(name) = attribute(style, "styleId") {
            let hides = child(style, "rPr").and_then(hides);
            reader.styles.add(
                name,
                Style {
                    parent: value_of(style, "basedOn"),
                    hides,
                },
            );
        }
    }
    reader.read_children(main.root(), false);
    reader.text
}

fn value_of<'a>(parent: Node<'a, '_>, name: &str) -> Option<&'a str> {
    attribute(child(parent, name)?, "val")
}

/// Whether this formatting hides text. `None` where it does not say.
fn hides(formatting: Node) -> Option<bool> {
    let switches = formatting
        .children()
        .filter(|switch| HIDING.contains(&switch.tag_name().name()));
    switches
        .map(|switch| !matches!(attribute(switch, "val"), Some("0" | "false" | "off")))
        .max()
}

struct WordReader<'a> {
    styles: Styles<'a>,
    text: String,
}

impl WordReader<'_> {
    fn read_children(&mut self, parent: Node, style_hides: bool) {
        for node in parent.children() {
            match node.tag_name().name() {
                "p" => self.paragraph(node),
                "r" if self.is_hidden(node).unwrap_or(style_hides) => {}
                "t" => self.text += &node.text().unwrap_or_default().replace(['\r', '\n'], " "),
                "tab" => self.text.push('\t'),
                "br" | "cr" => self.text.push('\n'),
                "noBreakHyphen" => self.text.push('-'),
                // A text box lies inside a run of another paragraph.
                "txbxContent" => {
                    self.text.push('\n');
                    self.read_children(node, false);
                }
                name if UNSEEN.contains(&name) => {}
                _ => self.read_children(node, style_hides),
            }
        }
    }

    fn is_hidden(&self, run: Node) -> Option<bool> {
        let formatting = child(run, "rPr")?;
        hides(formatting).or_else(|| self.styles.hides(value_of(formatting, "rStyle")?))
    }

    fn paragraph(&mut self, paragraph: Node) {
        let formatting = child(paragraph, "pPr");
        let style = formatting.and_then(|formatting| value_of(formatting, "pStyle"));
        let style_hides = style.and_then(|style| self.styles.hides(style));
        self.read_children(paragraph, style_hides.unwrap_or(false));

        // With its mark deleted, a paragraph runs on into the next one.
        let mark = formatting.and_then(|formatting| child(formatting, "rPr"));
        let is_deleted = |mark| child(mark, "del").or(child(mark, "moveFrom")).is_some();
        if !mark.is_some_and(is_deleted) {
            self.text.push('\n');
        }
    }
}
