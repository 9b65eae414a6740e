//! The program: colours, bars that join a block's ends, the current line and the margin of notes.

use ratatui::prelude::*;
use ratatui::widgets::{Borders, Clear, List, ListState};
use unicode_width::UnicodeWidthChar;

use super::{Places, frame_of, safe};
use crate::apps::tui::editor::TextPosition;
use crate::apps::tui::overlay::Overlay;
use crate::apps::tui::workbench::Workbench;
use crate::base::russian::{clip, printable};
use crate::base::source::{Source, Span as Range};
use crate::language::analyze::Analysis;
use crate::language::ide;
use crate::language::ide::Highlight;
use crate::teaching::classroom::Tool;
use crate::teaching::debug::{Note, RunState};

/// The visible part of the text, a cell for each character.
struct SourceGrid<'a> {
    buffer: &'a mut Buffer,
    source: &'a Source,
    area: Rect,
    scroll: TextPosition,
}

impl SourceGrid<'_> {
    fn rows(&self) -> std::ops::Range<usize> {
        self.scroll.0..self.scroll.0 + usize::from(self.area.height)
    }

    fn position(&self, (row, column): TextPosition) -> Option<Position> {
        let offset = |index: usize, first, size| {
            u16::try_from(index.checked_sub(first)?)
                .ok()
                .filter(|&offset| offset < size)
        };
        Some(Position::new(
            self.area.x + offset(column, self.scroll.1, self.area.width)?,
            self.area.y + offset(row, self.scroll.0, self.area.height)?,
        ))
    }

    fn cell(&mut self, place: TextPosition) -> Option<&mut buffer::Cell> {
        self.buffer.cell_mut(self.position(place)?)
    }

    fn place(&self, range: Range) -> TextPosition {
        (self.source.line(range) - 1, self.source.column(range) - 1)
    }

    fn style_between(&mut self, from: TextPosition, to: TextPosition, style: Style) {
        let columns = self.scroll.1..self.scroll.1 + usize::from(self.area.width);
        let rows = self.rows().filter(|row| (from.0..=to.0).contains(row));
        for place in rows
            .flat_map(|row| columns.clone().map(move |column| (row, column)))
            .filter(|place| (from..to).contains(place))
        {
            self.cell(place).map(|cell| cell.set_style(style));
        }
    }

    fn style(&mut self, range: Range, style: Style) {
        let range = self.source.in_main_file(range);
        if self.rows().contains(&(self.source.line(range) - 1)) {
            self.style_between(self.place(range), self.place(range.after()), style);
        }
    }

    /// Looks at the visible lines alone, so its time does not grow with the text.
    fn highlight(&mut self, analysis: &Analysis, lines: &[String]) {
        let first = self.rows().start;
        let visible: Vec<_> = self
            .rows()
            .filter_map(|row| lines.get(row).map(String::as_str))
            .collect();
        let visible = Source::new("", &visible.join("\n"));
        let place = |range| (first + visible.line(range) - 1, visible.column(range) - 1);
        for (span, highlight) in ide::highlight_in(analysis, &visible) {
            self.style_between(place(span), place(span.after()), colour(highlight));
        }
    }

    fn join(&mut self, opening: Range, closing: Range) {
        let first = self.source.line(opening);
        let last = self.source.line(closing) - 1;
        for row in self.rows().filter(|row| (first..last).contains(row)) {
            let column = self.place(opening).1;
            let line = self.source.slice(self.source.line_span(row + 1));
            if line.chars().take(column + 1).all(char::is_whitespace) {
                self.cell((row, column))
                    .filter(|cell| cell.symbol() == " ")
                    .map(|cell| cell.set_char('│').set_style(Style::new().dim()));
            }
        }
    }

    fn note(&mut self, row: usize, note: &Note) {
        let Some(y) = self.position((row, self.scroll.1)).map(|at| at.y) else {
            return;
        };
        let style = |style: Style| {
            if note.is_fresh {
                style.bold().reversed()
            } else {
                style
            }
        };
        let parts = [
            note.pass
                .map(|pass| Span::from(format!(" {pass}-й")).cyan()),
            note.answer.map(|yes| {
                if yes {
                    Span::from(" да").green()
                } else {
                    Span::from(" нет").red()
                }
            }),
            note.value
                .as_ref()
                .map(|value| Span::from(format!(" = {}", clip(value, 14))).magenta()),
        ];
        let line = Line::from_iter(
            parts
                .into_iter()
                .flatten()
                .map(|part| Span::styled(part.content, style(part.style))),
        );
        let width = (line.width() as u16).min(self.area.width);
        let area = Rect::new(self.area.right() - width, y, width, 1);
        Clear.render(area, self.buffer);
        line.render(area, self.buffer);
    }
}

fn colour(highlight: Highlight) -> Style {
    match highlight {
        Highlight::Type => Style::new().magenta().bold(),
        Highlight::Keyword => Style::new().blue().bold(),
        Highlight::Text => Style::new().green(),
        Highlight::Comment => Style::new().dim(),
        Highlight::Number => Style::new().cyan(),
    }
}

pub fn draw(bench: &Workbench, overlay: &Overlay, places: &Places, frame: &mut Frame) {
    let editor = &bench.editor;
    let analysis = bench.view().analysis();
    let name = std::path::Path::new(analysis.source.name())
        .file_name()
        .unwrap_or_default()
        .to_string_lossy();
    frame.render_widget(
        frame_of(
            &format!("{name}{}", if editor.is_changed() { " *" } else { "" }),
            Borders::TOP,
        ),
        places.source_frame,
    );
    let mut grid = SourceGrid {
        buffer: frame.buffer_mut(),
        source: &analysis.source,
        area: places.text,
        scroll: editor.scroll,
    };
    for (row, line) in grid
        .rows()
        .filter_map(|row| Some((row, editor.lines().get(row)?)))
    {
        for (column, c) in line.chars().map(printable).enumerate() {
            grid.cell((row, column))
                .map(|cell| cell.set_char(if c.width() == Some(1) { c } else { '\u{fffd}' }));
        }
    }
    grid.highlight(analysis, editor.lines());
    // Bars from an earlier text still fit while no line has come or gone.
    let analysed_lines = analysis.source.line(analysis.source.whole().after()) - 1;
    if analysed_lines == editor.lines().len() || !bench.view().is_trailing() {
        for (opening, closing) in ide::blocks(analysis) {
            grid.join(opening, closing);
        }
    }
    let diagnostics = bench.view().diagnostics();
    for (message, range) in diagnostics
        .iter()
        .filter_map(|message| Some((message, message.span?)))
    {
        grid.style(
            range,
            if message.is_warning() {
                Style::new()
            } else {
                Style::new().red()
            }
            .underlined(),
        );
    }
    let moment = bench.view().moment();
    if let Some(moment) = moment {
        let style = if let RunState::Failed(_) = moment.state {
            Style::new().red()
        } else {
            Style::new().fg(Color::Reset)
        };
        grid.style(moment.span, style.reversed());
        for (line, note) in &moment.notes {
            grid.note(line - 1, note);
        }
    }
    if let Some((from, to)) = editor.selection() {
        grid.style_between(from, to, Style::new().reversed());
    }
    let rows = grid.rows();
    let cursor = grid.position(editor.cursor());

    let is_at = |range: Option<Range>, line| {
        range.is_some_and(|range| analysis.source.main_line(range) == line)
    };
    let protected = bench.view().document().protected().numbers();
    let numbers = (rows.start + 1..=rows.end.min(editor.lines().len())).map(|line| {
        let sign = match diagnostics.iter().find(|message| is_at(message.span, line)) {
            _ if is_at(moment.map(|moment| moment.span), line) => "►".bold(),
            Some(message) if message.is_warning() => "?".bold(),
            Some(_) => "!".red().bold(),
            None if protected.contains(&line) => "■".dim(),
            None => " ".into(),
        };
        let breakpoint = if editor.breakpoints.contains(&line) {
            "●"
        } else {
            ""
        };
        Line::from_iter([breakpoint.red(), line.to_string().dim(), sign]).right_aligned()
    });
    frame.render_widget(Text::from_iter(numbers), places.gutter);
    let is_typing =
        matches!(bench.view().tool(), Tool::Code) && overlay.dialog.is_none() && !bench.asks_line();
    if let Some(cursor) = cursor.filter(|_| is_typing) {
        frame.set_cursor_position(cursor);
        offers(bench, cursor, frame);
    }
}

fn offers(bench: &Workbench, cursor: Position, frame: &mut Frame) {
    const MOST: usize = 6;
    let offers = bench.offers();
    let Some(first) = offers.first() else { return };
    let width = offers
        .iter()
        .map(|offer| offer.label.chars().count().min(40) as u16)
        .max()
        .unwrap_or(0)
        + 2;
    let area = Rect::new(
        cursor.x.saturating_sub(first.typed as u16 + 1),
        cursor.y + 1,
        width,
        offers.len().min(MOST) as u16 + 1,
    )
    .clamp(frame.area());
    let block = ratatui::widgets::Block::new()
        .borders(!Borders::TOP)
        .title_bottom("Tab");
    let list = List::new(offers.iter().map(|offer| safe(&offer.label)))
        .block(block)
        .highlight_style(Style::new().reversed());
    frame.render_widget(Clear, area);
    frame.render_stateful_widget(
        list,
        area,
        &mut ListState::default().with_selected(bench.editor.offer),
    );
}
