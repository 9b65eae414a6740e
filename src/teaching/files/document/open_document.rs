//! LibreOffice's markup.

use roxmltree::{Document, Node};

use super::styles::{Style, Styles};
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

pub fn text(main: &Document, styles: Option<&Document>) -> String {
    let mut reader = OpenDocumentReader {
        styles: Styles::default(),
        text: String::new(),
    };
    let nodes = styles
        .into_iter()
        .chain([main])
        .flat_map(Document::descendants);
    for style in nodes.filter(|node| node.tag_name().name() == "style") {
        if let Some(name) = attribute(style, "name") {
            let parent = attribute(style, "parent-style-name");
            let hides = child(style, "text-properties").and_then(hides);
            reader.styles.add(name, Style { parent, hides });
        }
    }
    reader.read(
        main.root(),
        Context {
            in_paragraph: false,
            is_hidden: false,
        },
    );
    reader.text
}

/// Whether this formatting hides text. `None` where it does not say.
fn hides(formatting: Node) -> Option<bool> {
    let is_struck = attribute(formatting, "text-line-through-style").map(|line| line != "none");
    let is_hidden = attribute(formatting, "display").map(|display| display == "none");
    is_struck.max(is_hidden)
}

#[derive(Clone, Copy)]
struct Context {
    in_paragraph: bool,
    is_hidden: bool,
}

struct OpenDocumentReader<'a> {
    styles: Styles<'a>,
    text: String,
}

impl OpenDocumentReader<'_> {
    fn read(&mut self, node: Node, mut context: Context) {
        let name = node.tag_name().name();
        let is_hidden_section = name == "section" && attribute(node, "display") == Some("none");
        if UNSEEN.contains(&name) || is_hidden_section {
            return;
        }
        if let Some(hides) =
            attribute(node, "style-name").and_then(|style| self.styles.hides(style))
        {
            context.is_hidden = hides;
        }

        match name {
            "p" | "h" => {
                // A frame's paragraphs lie inside another one.
                if context.in_paragraph {
                    self.text.push('\n');
                }
                self.read_children(
                    node,
                    Context {
                        in_paragraph: true,
                        ..context
                    },
                );
                self.text.push('\n');
            }
            "line-break" => self.text.push('\n'),
            "tab" => self.text.push('\t'),
            "s" => {
                let count = attribute(node, "c").and_then(|count| count.parse().ok());
                self.text += &" ".repeat(count.unwrap_or(1).min(MOST_SPACES));
            }
            _ if !node.is_text() => self.read_children(node, context),
            // A line end in the markup is only white space on the page.
            _ if context.in_paragraph && !context.is_hidden => {
                self.text += &node.text().unwrap_or_default().replace(['\r', '\n'], " ");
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
