//! XML from users' files.

use roxmltree::Document;

use crate::diagnostic::{Accepted, CourseFlaw, Limit, Problem, Rejection};
use crate::limits;
use crate::source::Source;

pub fn parse(source: &Source) -> Accepted<Document<'_>> {
    // The parser recurses, so the depth is bounded before it starts.
    if is_too_deep(source.text()) {
        return Err(Rejection::new(source, Limit::DocumentSize.describe()));
    }
    Document::parse(source.text().trim_start()).map_err(|error| {
        let line = source.line_span(error.pos().row as usize);
        Rejection::new(source, CourseFlaw::BrokenXml.at(line))
    })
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
