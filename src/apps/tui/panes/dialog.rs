//! The window over the screen.

use ratatui::layout::Constraint::Length;
use ratatui::prelude::*;
use ratatui::widgets::{Block, Clear, List, ListState};

use super::{rows, safe, wrapped};
use crate::apps::tui::dialog::{Dialog, DialogBody};

pub fn draw(dialog: &Dialog, frame: &mut Frame) {
    let room = frame.area().inner(Margin::new(0, 1));
    let width = room
        .width
        .min(if matches!(dialog.body, DialogBody::Page { .. }) {
            84
        } else {
            72
        });
    let height = match &dialog.body {
        DialogBody::Page { text, .. } => rows(text, width - 2),
        DialogBody::Menu(menu) => menu.shown().len().clamp(1, 1000) as u16,
        DialogBody::Prompt { .. } => 1,
    };
    let area = room.centered(Length(width), Length(height + 2));
    let mut block =
        Block::bordered().title(Line::from(format!(" {} ", safe(&dialog.title))).bold());
    let inner = block.inner(area);
    if height > inner.height {
        block = block.title_bottom(Line::from(" ↓ дальше ").right_aligned());
    }
    frame.render_widget(Clear, area);
    match &dialog.body {
        DialogBody::Page { text, scroll } => {
            let scroll = (*scroll).min(height.saturating_sub(inner.height).into()) as u16;
            frame.render_widget(wrapped(text).scroll((scroll, 0)).block(block), area);
        }
        DialogBody::Menu(menu) => {
            let filter = if menu.filter.is_empty() {
                String::new()
            } else {
                format!(" поиск: {} ", safe(&menu.filter))
            };
            let list = List::new(menu.shown().into_iter().map(|(label, _)| safe(label)))
                .block(block.title_bottom(filter));
            let list = list
                .highlight_symbol("► ")
                .highlight_style(Style::new().reversed());
            frame.render_stateful_widget(
                list,
                area,
                &mut ListState::default().with_selected(Some(menu.selected)),
            );
        }
        DialogBody::Prompt { answer, .. } => {
            let hidden = (answer.chars().count() + 1).saturating_sub(inner.width.into());
            let shown = Line::from(safe(answer).chars().skip(hidden).collect::<String>());
            frame.set_cursor_position((inner.x + shown.width() as u16, inner.y));
            frame.render_widget(block, area);
            frame.render_widget(shown, inner);
        }
    }
}
