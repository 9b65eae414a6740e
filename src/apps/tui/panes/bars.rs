//! The one-line parts: the state, the timeline and the keys.

use ratatui::prelude::*;

use super::{Places, safe};
use crate::apps::tui::overlay::Overlay;
use crate::apps::tui::workbench::Workbench;
use crate::base::russian::grouped;
use crate::teaching::classroom::Tool;
use crate::teaching::debug::RunState;

fn keys(bench: &Workbench, overlay: &Overlay) -> &'static str {
    match (
        bench.view().tool(),
        bench.view().moment(),
        &bench.view().document().hunt,
    ) {
        _ if overlay.dialog.is_some() => "↑↓ листать|Enter готово|Esc закрыть|F10 выход",
        (Tool::FieldEditor(_), ..) => {
            "F1 клавиши|F2 сохранить поле|Tab пульт|F9 пуск|Esc к программе"
        }
        (Tool::Remote(remote), ..) if remote.is_all_keys() => {
            "F1 клавиши|Enter вставить команды в программу|Tab поле|Esc к программе"
        }
        (Tool::Remote(_), ..) => "F1 клавиши|Enter вставить команды в программу|Esc к программе",
        (Tool::Pointer(_), ..) => "Enter вернуться туда, где закрашена эта клетка|Esc отмена",
        (_, Some(_), _) if bench.view().is_active() => "F1 клавиши|Esc пауза|+ быстрее|− медленнее",
        (_, Some(_), _) => {
            "F1 клавиши|F6 назад|F7 внутрь|F8 шаг|F9 пуск|Ctrl+R заново|Esc к правке"
        }
        _ if bench.view().document().keeps_key() => "F1 клавиши|F2 сохранить|F3 условие|F10 выход",
        _ if bench.view().document().problem().is_some() => {
            "F1 клавиши|F2 сохранить|F3 условие|F4 другие числа|F5 проверить|F10 выход"
        }
        (.., Some(_)) => {
            "F1 справка|F2 сохранить|F4 соперник|F5 проверить|F8 шаг|F9 пуск|F10 выход"
        }
        _ if bench.view().document().task.is_some() => {
            "F1 справка|F2 сохранить|F4 поле|F5 проверить|F8 шаг|F9 пуск|F10 выход"
        }
        _ => "F1 справка|F2 сохранить|F4 поле и пульт|F8 шаг|F9 пуск|F10 выход",
    }
}

/// With the key that leads on from it.
fn status(bench: &Workbench) -> String {
    let view = bench.view();
    let key = match view.run_state() {
        _ if view.trial().is_some_and(|trial| !trial.is_wrong()) => ". F5 проверит на всех",
        _ if view.is_verifying() => " Esc — отменить",
        _ if !matches!(view.tool(), Tool::Code) => "",
        Some(RunState::AsksMove) => ": стрелки, пробел — стоять",
        Some(RunState::Failed(_)) => ". F6 — шаг назад",
        _ => "",
    };
    view.status() + key
}

pub fn draw(bench: &Workbench, overlay: &Overlay, places: &Places, frame: &mut Frame) {
    frame
        .buffer_mut()
        .set_style(places.status, Style::new().reversed());
    let state = format!(
        " {} ",
        safe(&overlay.notice.clone().unwrap_or_else(|| status(bench)))
    );
    let speed = bench
        .view()
        .speed()
        .per_second()
        .map_or("мгновенно ".into(), |speed| {
            format!("команд в секунду: {speed} ")
        });
    if bench.view().moment().is_some()
        && state.chars().count() + speed.chars().count() < places.status.width.into()
    {
        frame.render_widget(Line::from(speed).right_aligned(), places.status);
    }
    frame.render_widget(Line::from(state).bold(), places.status);

    let labels = keys(bench, overlay)
        .split('|')
        .filter_map(|label| label.split_once(' '));
    frame.render_widget(
        Line::from_iter(
            labels.flat_map(|(key, meaning)| [key.reversed(), format!(" {meaning}  ").into()]),
        ),
        places.keys,
    );

    if let Some(moment) = bench.view().moment() {
        let step = moment.step.max(1);
        let furthest = bench.view().furthest().max(1);
        frame.render_widget(
            format!(
                "шаг {} из {}",
                grouped(step as usize),
                grouped(furthest as usize)
            ),
            places.step_count,
        );
        let last = u64::from(places.timeline.width.saturating_sub(1));
        let past = ((step - 1) * last / (furthest - 1).max(1)).min(last) as usize;
        let parts = [
            "━".repeat(past).blue(),
            "●".bold(),
            "─".repeat(last as usize - past).dim(),
        ];
        frame.render_widget(Line::from_iter(parts), places.timeline);
    }
}
