//! Under the program: variables, output and dialogue in a run, and else a message or the task.

use ratatui::layout::Constraint::Fill;
use ratatui::prelude::*;
use ratatui::widgets::{Borders, Paragraph};

use super::{frame_of, rows, safe, wrapped};
use crate::apps::advice::advise;
use crate::apps::tui::statement::statement;
use crate::apps::tui::workbench::Workbench;
use crate::teaching::classroom::Tool;
use crate::teaching::debug::Moment;

const DRAFT_HINT: &str = "Стрелки — выбрать клетку. W A S D — стена сверху, слева, снизу, \
                          справа.\nПробел — закраска, M — метка, F — финиш, X — радиация, R — \
                          Робот.\nN — размер, B — граница, Ctrl+Z — отменить. Мышью: стены и \
                          клетки,\nправой кнопкой — метка; Робота можно перетащить.";
const KEYS_HINT: &str = "Стрелки — шаг, пробел — закрасить.\nW A S D — свободно ли с этой \
                           стороны?\nC — клетка закрашена?\nBackspace — отменить, Delete — очистить.";
const LIST_HINT: &str = "Пробел — выбрать команду из списка.\nC — набрать любую команду.\n\
                              Backspace — отменить, Delete — очистить.";
const EDITOR_HINT: &str = "Ошибок нет. F9 выполнит программу, F8 — один её шаг.\nTab допишет \
                           начатую команду, Ctrl+T вставит заготовку, Ctrl+O откроет примеры.";

/// The explanation of the run's failure, if it has failed.
pub fn failure(bench: &Workbench) -> Option<String> {
    let text = advise(&bench.view().failure()?).plain(&bench.view().analysis().source);
    // Lines of nothing but rules would cost rows, which are few.
    let lines: Vec<_> = text
        .lines()
        .filter(|line| line.contains(|c| !" │─╯".contains(c)))
        .collect();
    Some(lines.join("\n"))
}

pub fn draw(bench: &Workbench, area: Rect, frame: &mut Frame) {
    let titled = |title: &str, text: &str| wrapped(text).block(frame_of(title, Borders::TOP));
    match (bench.view().tool(), bench.view().moment()) {
        (Tool::FieldEditor(_), _) => frame.render_widget(titled("Редактор поля", DRAFT_HINT), area),
        (Tool::Remote(remote), _) => {
            let [left, right] = Layout::horizontal([Fill(1); 2]).areas(area);
            let hint = if remote.is_all_keys() {
                KEYS_HINT.to_owned()
            } else if remote.buttons().iter().any(|button| button.key.is_some()) {
                format!("Стрелки — движение.\n{LIST_HINT}")
            } else {
                LIST_HINT.to_owned()
            };
            frame.render_widget(titled("Клавиши пульта", &hint), left);
            tail("Диалог", &remote.dialogue, right, frame);
        }
        _ if let Some(text) = failure(bench) => {
            let hidden = (rows(&text, area.width) + 1).saturating_sub(area.height);
            let title = if hidden > 0 {
                "Ошибка. PgDn — читать дальше"
            } else {
                "Ошибка"
            };
            frame.render_widget(
                titled(title, &text).scroll((bench.console.panel_scroll.min(hidden), 0)),
                area,
            );
        }
        _ if let Some(table) = super::reading::shown_table(bench) => {
            super::reading::table(bench, table, area, frame);
        }
        (_, Some(moment)) => run(bench, moment, area, frame),
        (_, None) => match (message(bench), &bench.view().document().task) {
            (Some((title, text)), None) => frame.render_widget(titled(&title, &text), area),
            // The task stays in sight while its solution is typed, and so has errors.
            (message, Some(task)) => {
                let statement = statement(task, bench.view().document());
                let (title, text) = match message {
                    Some((title, text)) => (title, format!("{text}\n{statement}")),
                    None => (task.title.clone(), statement),
                };
                let more = if rows(&text, area.width) >= area.height {
                    ". F3 — всё условие"
                } else {
                    ""
                };
                frame.render_widget(titled(&(title + more), &text), area);
            }
            (None, None) => frame.render_widget(titled("Подсказка", EDITOR_HINT), area),
        },
    }
}

/// The title and the text of the message nearest to the cursor.
fn message(bench: &Workbench) -> Option<(String, String)> {
    let message = bench.view().message_near(bench.editor.cursor().0 + 1)?;
    let line = bench
        .view()
        .analysis()
        .source
        .line_name(message.span.unwrap_or_default());
    let mut title = format!(
        "Строка {line}: {} {}",
        message.severity.word(),
        message.code
    );
    if !message.fix.is_empty() {
        title += ". Ctrl+E — исправить";
    }
    let mut text = message.message.clone();
    if let Some(hint) = advise(message).hint {
        text += &format!("\nПодсказка: {hint}");
    }
    Some((title, text))
}

fn run(bench: &Workbench, moment: &Moment, area: Rect, frame: &mut Frame) {
    // Without a field, the variables have its pane.
    let calls_share = u16::from(bench.view().has_scene());
    let [calls, output, dialogue] = Layout::horizontal([
        Fill(calls_share),
        Fill(1),
        Fill(bench.view().has_actors().into()),
    ])
    .areas(area);
    if bench.view().has_scene() {
        variables(bench, moment, Borders::TOP, calls, frame);
    }
    let is_asked = bench.asks_line();
    // No character takes more bytes, so the rows that are scrolled to are among these.
    let bytes =
        4 * (usize::from(output.height) + bench.console.output_scroll) * usize::from(output.width);
    let (text, _) = moment.output.end(2 * bytes);
    let mut printed: Vec<_> = text.split('\n').map(String::from).collect();
    if !is_asked {
        printed.pop_if(|line| line.is_empty());
    } else if let Some(line) = printed.last_mut() {
        *line += &format!("{} ", bench.console.input);
    }
    let end = tail_before(
        bench.console.output_scroll,
        "Ввод и вывод",
        &printed,
        output,
        frame,
    );
    if is_asked {
        frame.set_cursor_position(end);
    }
    let has_field = bench
        .view()
        .scene()
        .is_none_or(|scene| scene.grid().is_some());
    let title = if has_field {
        "Диалог с Роботом"
    } else {
        "Диалог"
    };
    tail(title, &moment.dialogue, dialogue, frame);
}

pub fn variables(
    bench: &Workbench,
    moment: &Moment,
    borders: Borders,
    area: Rect,
    frame: &mut Frame,
) {
    let inner = frame_of("", borders).inner(area);
    let lines = super::variables::lines(moment, inner.width.into());
    let hidden = lines.len().saturating_sub(inner.height.into());
    let title = if hidden > 0 {
        "Вызовы и величины, PgDn"
    } else {
        "Вызовы и величины"
    };
    let shown: Vec<_> = lines
        .into_iter()
        .skip(hidden.min(bench.console.panel_scroll.into()))
        .collect();
    frame.render_widget(Paragraph::new(shown).block(frame_of(title, borders)), area);
}

/// Shows the end of a list of lines, and gives the place of the last character.
fn tail(title: &str, lines: &[String], area: Rect, frame: &mut Frame) -> Position {
    tail_before(0, title, lines, area, frame)
}

/// The same without so many last rows, as far as there are others to fill the pane.
fn tail_before(
    back: usize,
    title: &str,
    lines: &[String],
    area: Rect,
    frame: &mut Frame,
) -> Position {
    let block = frame_of(title, Borders::TOP | Borders::LEFT);
    let inner = block.inner(area);
    let pieces = |line: &String| {
        let characters: Vec<_> = safe(if line.is_empty() { " " } else { line })
            .chars()
            .collect();
        characters
            .chunks(inner.width.max(1).into())
            .map(String::from_iter)
            .collect::<Vec<_>>()
    };
    let rows: Vec<_> = lines.iter().flat_map(pieces).collect();
    let height = rows.len().min(inner.height.into());
    let first = (rows.len() - height).saturating_sub(back);
    let shown = &rows[first..first + height];
    frame.render_widget(
        Paragraph::new(Text::from_iter(shown.iter().map(String::as_str))).block(block),
        area,
    );
    let last = |length: usize| length.saturating_sub(1) as u16;
    Position::new(
        inner.x + last(shown.last().map_or(0, |row| row.chars().count())),
        inner.y + last(shown.len()),
    )
}
