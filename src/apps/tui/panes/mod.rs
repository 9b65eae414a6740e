//! The screen, a file for each pane. Only named colours are used, and none carries a meaning alone.

mod bars;
mod dialog;
pub mod field_widget;
mod panel;
pub mod reading;
mod source;
mod variables;

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::prelude::*;
use ratatui::widgets::{Block, Borders, Paragraph, Wrap};

use crate::actors::field::Area;
use crate::actors::scene::Scene;
use crate::actors::scene::grid::GridScene;
use crate::actors::scene::grid::text::CELL_WIDTH;
use crate::apps::tui::overlay::Overlay;
use crate::apps::tui::workbench::Workbench;
use crate::base::russian::safe;

const SMALLEST: Size = Size::new(40, 12);
/// Any more room goes to the field.
const SOURCE_WIDTH: u16 = 100;
/// Of a typed answer under a field, with its title.
const ANSWER_HEIGHT: u16 = 4;

/// Where each pane lies. The mouse goes by the same figures.
pub struct Places {
    status: Rect,
    source_frame: Rect,
    pub gutter: Rect,
    pub text: Rect,
    field_frame: Rect,
    pub field: Rect,
    /// Empty unless the answer is typed. The editor is then in it.
    answer_frame: Rect,
    pub panel: Rect,
    step_count: Rect,
    pub timeline: Rect,
    keys: Rect,
}

fn frame_of(title: &str, borders: Borders) -> Block<'static> {
    Block::new()
        .borders(borders)
        .border_style(Style::new().dim())
        .title(Line::from(format!(" {} ", safe(title))).not_dim().bold())
}

fn wrapped(text: &str) -> Paragraph<'static> {
    Paragraph::new(safe(text)).wrap(Wrap { trim: false })
}

/// About how many rows a wrapped text takes.
fn rows(text: &str, width: u16) -> u16 {
    let width = usize::from(width.max(1));
    let rows = text.lines().map(|line| line.chars().count()).map(|length| {
        if length <= width {
            1
        } else {
            length.div_ceil(width - width / 10)
        }
    });
    rows.sum::<usize>().min(1000) as u16
}

/// The width of the pane beside the program.
fn side_width(bench: &Workbench, screen: u16) -> u16 {
    if bench.view().document().problem().is_some() {
        return screen / 2;
    }
    if !bench.view().has_scene() {
        return if bench.view().moment().is_some() {
            screen / 2
        } else {
            0
        };
    }
    if bench
        .view()
        .scenes()
        .iter()
        .any(|scene| scene.grid().is_none())
    {
        return (screen / 2).max(screen.saturating_sub(SOURCE_WIDTH));
    }
    let document = bench.view().document();
    let maze = document.hunt.as_ref().map(|hunt| hunt.game.maze.field());
    let Some(field) = maze.or(document.field()) else {
        return 0;
    };
    let width_of = |area: Area| (area.width() * CELL_WIDTH + 2) as u16;
    let usual = width_of(field.area()).clamp(screen * 3 / 8, screen / 2);

    // The program gives up a little more room where that shows all the walls.
    let needed = width_of(field.occupied());
    let width = if needed <= screen * 3 / 5 {
        usual.max(needed)
    } else {
        usual
    };
    width.max(screen.saturating_sub(SOURCE_WIDTH))
}

impl Places {
    pub fn of(bench: &Workbench, screen: Rect) -> Self {
        let timeline = u16::from(bench.view().moment().is_some());
        let usual = (screen.height / 4).max(4) - timeline;
        let panel = match panel::failure(bench) {
            Some(text) => {
                (rows(&text, screen.width) + 1).clamp(usual, usual.max(screen.height / 2))
            }
            _ if reading::shown_table(bench).is_some() => usual.max(screen.height / 3),
            _ => usual,
        };
        let [status, top, panel, bar, keys] = Layout::vertical([
            Length(1),
            Fill(1),
            Length(panel),
            Length(timeline),
            Length(1),
        ])
        .areas(screen);
        let field_width = side_width(bench, screen.width);
        let [source_frame, field_frame] =
            Layout::horizontal([Fill(1), Length(field_width)]).areas(top);
        let digits = bench.editor.lines().len().max(10).ilog10() as u16 + 1;
        let [gutter, text] = Layout::horizontal([Length(digits + 2), Fill(1)])
            .areas(frame_of("", Borders::TOP).inner(source_frame));
        let is_typed = bench.view().document().problem().is_some();
        let answer_height = match (is_typed, bench.view().has_scene()) {
            (false, _) => 0,
            (true, true) => ANSWER_HEIGHT.max(field_frame.height / 4),
            (true, false) => field_frame.height,
        };
        let [field_frame, answer_frame] =
            Layout::vertical([Fill(1), Length(answer_height)]).areas(field_frame);
        let (gutter, text) = match is_typed {
            true => (
                Rect::ZERO,
                frame_of("", Borders::TOP | Borders::LEFT).inner(answer_frame),
            ),
            false => (gutter, text),
        };
        let [step_count, timeline] = Layout::horizontal([Length(30), Fill(1)]).areas(bar);
        let first_scene = scene_frames(field_frame, bench.view().scenes().len())[0];
        let field = frame_of("", Borders::TOP | Borders::LEFT).inner(first_scene);
        Self {
            status,
            source_frame,
            gutter,
            text,
            field_frame,
            field,
            answer_frame,
            panel,
            step_count,
            timeline,
            keys,
        }
    }
}

/// `known` is the screen as the last event told of it.
pub fn draw(bench: &Workbench, overlay: &Overlay, known: Rect, frame: &mut Frame) {
    let screen = frame.area();
    if screen.width < SMALLEST.width || screen.height < SMALLEST.height {
        return frame.render_widget(
            wrapped("Окно слишком мало. Растяните его; F10 — выйти."),
            screen,
        );
    }
    // The event that tells of the new size is on its way.
    if screen != known {
        return;
    }
    let places = Places::of(bench, screen);
    bars::draw(bench, overlay, &places, frame);
    let scenes = bench.view().scenes();
    for (scene, &area) in scenes
        .iter()
        .zip(scene_frames(places.field_frame, scenes.len()).iter())
    {
        match scene {
            Scene::Grid(grid) => field(bench, grid, area, &places, frame),
            other => fitted(other, area, frame),
        }
    }
    if let Some(moment) = bench.view().moment().filter(|_| scenes.is_empty()) {
        let borders = Borders::TOP | Borders::LEFT;
        panel::variables(bench, moment, borders, places.field_frame, frame);
    }
    panel::draw(bench, places.panel, frame);
    if let Some(problem) = bench.view().document().problem() {
        reading::program(bench, problem, places.source_frame, frame);
        reading::answer(bench, overlay, &places, frame);
    } else {
        source::draw(bench, overlay, &places, frame);
    }
    if let Some(dialog) = &overlay.dialog {
        dialog::draw(dialog, frame);
    }
}

/// The scenes stand under one another.
fn scene_frames(area: Rect, count: usize) -> std::rc::Rc<[Rect]> {
    Layout::vertical(vec![Fill(1); count.max(1)]).split(area)
}

fn fitted(scene: &Scene, area: Rect, frame: &mut Frame) {
    let block = frame_of(
        &scene.caption().unwrap_or_default(),
        Borders::TOP | Borders::LEFT,
    );
    let inner = block.inner(area);
    frame.render_widget(block, area);
    let lines = scene.fitted(inner.width.into(), inner.height.into());
    frame.render_widget(field_widget::styled(&lines), inner);
}

fn field(bench: &Workbench, scene: &GridScene, area: Rect, places: &Places, frame: &mut Frame) {
    let mut title = bench.view().scene_title();
    if !field_widget::fits(scene, places.field) {
        title += ", часть";
    }
    frame.render_widget(frame_of(&title, Borders::TOP | Borders::LEFT), area);
    frame.render_widget(scene, places.field);
    if let Some(cell) = bench.view().tool().cursor()
        && let Some(inside) = field_widget::inside(scene, places.field, cell)
    {
        frame
            .buffer_mut()
            .set_style(inside, Style::new().reversed());
    }
}
