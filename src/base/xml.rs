//! XML from users' files.

use roxmltree::{Document, Error, Node, ParsingOptions};

use crate::base::diagnostic::{Accepted, Limit, Rejection, ToDiagnostic};
use crate::base::limits;
use crate::base::source::Source;
use crate::teaching::task::CourseError;

pub fn parse(source: &Source) -> Accepted<Document<'_>> {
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
        Rejection::new(source, CourseError::BrokenXml.at(line))
    })
}

/// In any namespace: `xml:id` and a plain `id` alike.
pub fn attribute<'a>(node: Node<'a, '_>, name: &str) -> Option<&'a str> {
    let found = node.attributes().find(|attribute| attribute.name() == name);
    found.map(|attribute| attribute.value())
}

/// The first child of this name, in any namespace.
pub fn child<'a, 'input>(parent: Node<'a, 'input>, name: &str) -> Option<Node<'a, 'input>> {
    parent.children().find(|child| child.tag_name().name() == name)
}

fn is_too_deep(mut text: &str) -> bool {
    let mut depth = 0usize;
    while let Some((_, tag)) = text.split_once('<') {
        let skipped = [("!--", "-->"), ("![CDATA[", "]]>"), ("?", "?>")]
            .into_iter()
            .find(|(start, _)| tag.starts_with(start));
        let mut quote = None;
        let ends_tag = |c| {
            quote = if quote == Some(c) {
                None
            } else {
                quote.or(matches!(c, '"' | '\'').then_some(c))
            };
            c == '>' && quote.is_none()
        };
        let Some((inside, rest)) = skipped.map_or_else(
            || tag.split_once(ends_tag),
            |(start, end)| tag[start.len()..].split_once(end),
        ) else {
            break;
        };
        if tag.starts_with('/') {
            depth = depth.saturating_sub(1);
        } else if skipped.is_none() && !inside.ends_with('/') {
            depth += 1;
        }
        if depth > limits::XML_DEPTH {
            return true;
        }
        text = rest;
    }
    false
}
