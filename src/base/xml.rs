//! XML from users' files.

use roxmltree::{Document, Error, Node, ParsingOptions};

use crate::base::diagnostic::{Code, Diagnostic, Limit, Rejection, SourceResult, ToDiagnostic};
use crate::base::limits;
use crate::base::source::{Source, decode};

/// Enough of a file's start to tell its kind.
const HEAD_BYTES: usize = 4096;

struct BrokenXml;

impl ToDiagnostic for BrokenXml {
    fn describe(&self) -> Diagnostic {
        Diagnostic::new(Code::F08, "файл повреждён: нарушена разметка XML")
    }
}

pub fn parse(source: &Source) -> SourceResult<Document<'_>> {
    let too_big = || Rejection::new(source, Limit::DocumentSize.describe());
    // The parser recurses, so the depth is bounded before it starts.
    if is_too_deep(source.text()) {
        return Err(too_big());
    }
    let options = ParsingOptions {
        // Real courses have a bare `DOCTYPE`. Entities could blow a small file up.
        allow_dtd: !source.text().contains("<!ENTITY"),
        nodes_limit: limits::XML_NODES,
        ..ParsingOptions::default()
    };
    Document::parse_with_options(source.text().trim_start(), options).map_err(|error| {
        if error == Error::NodesLimitReached {
            return too_big();
        }
        let line = source.line_span(error.pos().row as usize);
        Rejection::new(source, BrokenXml.at(line))
    })
}

/// Whether a file is XML with this element near its start.
pub fn starts_with_element(bytes: &[u8], name: &str) -> bool {
    let (text, _) = decode(&bytes[..bytes.len().min(HEAD_BYTES)], None);
    text.trim_start().starts_with('<') && text.contains(&format!("<{name}"))
}

/// In any namespace: `xml:id` and a plain `id` alike.
pub fn attribute<'a>(node: Node<'a, '_>, name: &str) -> Option<&'a str> {
    let found = node.attributes().find(|attribute| attribute.name() == name);
    found.map(|attribute| attribute.value())
}

/// The first child of this name, in any namespace.
pub fn child<'a, 'input>(parent: Node<'a, 'input>, name: &str) -> Option<Node<'a, 'input>> {
    parent
        .children()
        .find(|child| child.tag_name().name() == name)
}

fn is_too_deep(mut text: &str) -> bool {
    const NO_ELEMENTS: [(&str, &str); 3] = [("!--", "-->"), ("![CDATA[", "]]>"), ("?", "?>")];
    let mut depth = 0usize;
    while let Some((_, tag)) = text.split_once('<') {
        if let Some((start, end)) = NO_ELEMENTS.iter().find(|(start, _)| tag.starts_with(start)) {
            text = tag[start.len()..]
                .split_once(end)
                .map_or("", |(_, rest)| rest);
            continue;
        }
        let Some((inside, rest)) = split_at_tag_end(tag) else {
            break;
        };
        if inside.starts_with('/') {
            depth = depth.saturating_sub(1);
        } else if !inside.ends_with('/') {
            depth += 1;
        }
        if depth > limits::XML_DEPTH {
            return true;
        }
        text = rest;
    }
    false
}

/// Splits at the first `>` outside the quotes of an attribute.
fn split_at_tag_end(tag: &str) -> Option<(&str, &str)> {
    let mut quote = None;
    for (at, c) in tag.char_indices() {
        match quote {
            Some(open) if c == open => quote = None,
            None if c == '"' || c == '\'' => quote = Some(c),
            None if c == '>' => return Some((&tag[..at], &tag[at + 1..])),
            _ => {}
        }
    }
    None
}
