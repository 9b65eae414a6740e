//! The labelled lines of a message, drawn by ariadne.
//!
//! Ariadne gets a copy in which the other lines are empty and each labelled one is cut to a window,
//! so a huge line cannot flood the terminal.

use std::ops::Range;

use ariadne::{Color, Config, IndexType, Report, ReportKind};

use super::{Label, Tone};
use crate::base::russian::printable;
use crate::base::source::{Source, Span};

const WINDOW: usize = 160;
const LEAD: usize = 40;
/// Ariadne greys the unlabelled source, which is hard to read on a light terminal.
const GREY: &str = "\x1b[38;5;249m";

/// The longest part of a label's place that no label inside it takes: in `а + б`, the sign.
pub fn own_place(label: &Label, labels: &[Label], source: &Source) -> Span {
    let whole = label.span;
    let is_inside = |span: &Span| *span != whole && whole.contains(*span);
    let mut inner: Vec<_> = labels
        .iter()
        .map(|other| other.span)
        .filter(is_inside)
        .collect();
    if inner.is_empty() {
        return whole;
    }
    inner.sort_unstable();
    inner.push(whole.after());

    let mut gaps = Vec::new();
    let mut start = whole.start();
    for span in inner {
        let gap = source
            .slice(Span::new(start, span.start().max(start)))
            .trim();
        if !gap.is_empty() {
            gaps.push(source.span_of(gap));
        }
        start = start.max(span.end());
    }
    let length = |gap: &Span| gap.end() - gap.start();
    gaps.into_iter().rev().max_by_key(length).unwrap_or(whole)
}

pub fn draw(labels: &[Label], place: &str, source: &Source) -> String {
    let narrowed = |label: &Label| Label {
        span: own_place(label, labels, source),
        ..label.clone()
    };
    let mut labels: Vec<_> = labels.iter().map(narrowed).collect();
    labels.sort_by_key(|label| label.span);
    let mut text = String::new();
    let mut length = 0;
    let mut line = 1;
    let mut drawn = Vec::new();
    for group in labels.chunk_by(|a, b| source.line(a.span) == source.line(b.span)) {
        let skipped = source.line(group[0].span) - line;
        text.extend(std::iter::repeat_n('\n', skipped));
        length += skipped;
        line += skipped;
        let (window, ranges) = window(group, source);
        // The rightmost label is told first, so that no two lines cross.
        for (label, range) in group.iter().zip(ranges).rev() {
            let colour = match label.tone {
                Tone::Culprit => Color::Red,
                Tone::Fine => Color::Green,
                Tone::Aside => Color::Blue,
            };
            let range = length + range.start..length + range.end;
            let label = ariadne::Label::new(range)
                .with_message(&label.text)
                .with_color(colour);
            drawn.push(label.with_order(drawn.len() as i32));
        }
        length += window.len();
        text.extend(window);
    }
    let config = Config::new().with_index_type(IndexType::Char);
    let report = Report::build(ReportKind::Error, 0..0)
        .with_config(config)
        .with_labels(drawn);
    let lines = ariadne::Source::from(text);
    let mut output = Vec::new();
    if report.finish().write(lines, &mut output).is_err() {
        return String::new();
    }
    // Ariadne's own heading is English, and its place counts from the window: both are replaced.
    let output = String::from_utf8_lossy(&output).replace(GREY, "");
    let mut lines = output.lines().skip(1);
    let frame = lines.next().and_then(|line| line.split_once("<unknown>"));
    let (open, close) = frame.map_or(("", ""), |(open, rest)| {
        (open, rest.split_once(' ').map_or("", |parts| parts.1))
    });
    let rest: String = lines.map(|line| format!("{}\n", line.trim_end())).collect();
    format!("{open}{place} {close}\n{rest}")
}

/// The visible characters of the labels' line, and each label's non-empty range in them.
fn window(labels: &[Label], source: &Source) -> (Vec<char>, Vec<Range<usize>>) {
    let line = source.slice(source.line_around(labels[0].span));
    let length = line.chars().count();
    let first = source.composed_column(labels[0].span) - 1;
    let skipped = if length > WINDOW {
        first.saturating_sub(LEAD)
    } else {
        0
    };
    let mut window: Vec<_> = line
        .chars()
        .skip(skipped)
        .take(WINDOW)
        .map(printable)
        .collect();
    if skipped > 0 {
        window[0] = '…';
    }
    window.push(if skipped + WINDOW < length {
        '…'
    } else {
        ' '
    });
    let last = window.len() - 1;
    let ranges = labels.iter().map(|label| {
        let start = (source.composed_column(label.span) - 1 - skipped).min(last);
        let width = source.slice(label.span).chars().take(WINDOW).count();
        start..(start + width).min(last).max(start + 1)
    });
    let ranges = ranges.collect();
    (window, ranges)
}
