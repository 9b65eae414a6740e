//! LibreOffice's markup.

use roxmltree::{Document, Node};

use super::seen::{Level, Seen, UNREAD};
use super::styles::{Look, Style, Styles};
use crate::base::xml::{attribute, child};

/// Comments, deleted text, footnotes, hidden fields, and what describes or encodes a picture.
const UNSEEN: [&str; 7] = [
    "annotation",
    "tracked-changes",
    "note",
    "hidden-text",
    "title",
    "desc",
    "binary-data",
];
/// One element can stand for any number of spaces.
const MOST_SPACES: usize = 32;
/// In per cent. Text that is moved less is only being lined up.
const LEAST_SHIFT: f64 = 8.0;

pub fn text(main: &Document, styles: Option<&Document>) -> String {
    let mut reader = OpenDocumentReader {
        styles: Styles::default(),
        seen: Seen::default(),
    };
    let nodes = styles
        .into_iter()
        .chain([main])
        .flat_map(Document::descendants);
    for style in nodes.filter(|node| node.tag_name().name() == "style") {
        if let Some(name) = attribute(style, "name") {
            let parent = attribute(style, "parent-style-name");
            let look = child(style, "text-properties")
                .map(look)
                .unwrap_or_default();
            reader.styles.add(name, Style { parent, look });
        }
    }
    reader.read(
        main.root(),
        Context {
            in_paragraph: false,
            look: Look::default(),
        },
    );
    reader.seen.text
}

fn look(formatting: Node) -> Look {
    let is_struck = attribute(formatting, "text-line-through-style").map(|line| line != "none");
    let is_hidden = attribute(formatting, "display").map(|display| display == "none");
    Look {
        hides: is_struck.max(is_hidden),
        level: attribute(formatting, "text-position").map(level),
    }
}

/// A position starts with a word, or with a shift in per cent of the font's height.
fn level(position: &str) -> Level {
    let shift = position.split([' ', '%']).next().unwrap_or_default();
    let percent: f64 = shift.parse().unwrap_or_default();
    match shift {
        _ if shift == "super" || percent >= LEAST_SHIFT => Level::Raised,
        _ if shift == "sub" || percent <= -LEAST_SHIFT => Level::Lowered,
        _ => Level::Base,
    }
}

#[derive(Clone, Copy)]
struct Context {
    in_paragraph: bool,
    look: Look,
}

struct OpenDocumentReader<'a> {
    styles: Styles<'a>,
    seen: Seen,
}

impl OpenDocumentReader<'_> {
    fn read(&mut self, node: Node, mut context: Context) {
        let name = node.tag_name().name();
        let is_hidden_section = name == "section" && attribute(node, "display") == Some("none");
        if UNSEEN.contains(&name) || is_hidden_section {
            return;
        }
        context.look = self
            .styles
            .look(attribute(node, "style-name"))
            .or(context.look);

        match name {
            "p" | "h" => {
                // A frame's paragraphs lie inside another one.
                if context.in_paragraph {
                    self.seen.end_line();
                }
                self.read_children(
                    node,
                    Context {
                        in_paragraph: true,
                        ..context
                    },
                );
                self.seen.end_line();
            }
            "line-break" => self.seen.end_line(),
            "tab" => self.seen.push("\t"),
            "s" => {
                let count = attribute(node, "c").and_then(|count| count.parse().ok());
                self.seen
                    .push(&" ".repeat(count.unwrap_or(1).min(MOST_SPACES)));
            }
            // A formula is a document of its own inside this one.
            "object" | "object-ole" if !context.look.is_hidden() => self.seen.push(UNREAD),
            _ if !node.is_text() => self.read_children(node, context),
            _ if context.in_paragraph && !context.look.is_hidden() => {
                self.seen
                    .push_at(context.look.level, node.text().unwrap_or_default());
            }
            _ => {}
        }
    }

    fn read_children(&mut self, parent: Node, context: Context) {
        for node in parent.children() {
            self.read(node, context);
        }
    }
}
