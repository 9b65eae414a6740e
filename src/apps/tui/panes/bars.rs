//! The one-line parts: the state, the timeline and the keys.

use ratatui::prelude::*;

use super::{Places, safe};
use crate::apps::tui::app::{App, Mode};
use crate::base::russian::grouped;
use crate::teaching::debug::{Board, Environment, RunState, Session};

fn state(app: &App) -> String {
    if let Some(trial) = app.trial() {
        let source = &app.editor.analysis().source;
        return if trial.is_wrong() {
            format!("Неверно: {}", trial.summary(source))
        } else {
            "На этом поле верно. F5 проверит на всех".into()
        };
    }
    let board = app.session.as_ref().map(|session| &session.moment().board);
    let state = match (&app.mode, app.state(), board) {
        _ if app.verification.is_some() => "Идёт проверка на всех полях… Esc — отменить",
        (Mode::Draft(_), ..) => "Редактор поля",
        (Mode::Remote(_), ..) => "Пульт: Робот выполняет ваши команды",
        (Mode::Pointing(_), ..) => "Выберите клетку стрелками",
        (_, _, None) => "Правка",
        _ if app.session.as_ref().is_some_and(Session::is_rewinding) => "Перемотка…",
        (_, Some(RunState::AsksLine), _) => "Программа ждёт ввода",
        (_, Some(RunState::AsksMove), _) => "Ваш ход: стрелки, пробел — стоять",
        (_, Some(RunState::Done), Some(Board::Hunt(game))) if game.is_caught() => {
            "Погоня окончена: пойман"
        }
        (_, Some(RunState::Done), Some(Board::Hunt(_))) => "Погоня окончена: не пойман",
        (_, Some(RunState::Done), _) => "Выполнено",
        (_, Some(RunState::Failed(_)), _) => "Отказ. F6 — шаг назад",
        _ if app.is_active() => "Выполняется",
        _ => "Пауза",
    };
    state.into()
}

fn keys(app: &App) -> &'static str {
    match (&app.mode, &app.session, &app.lesson.environment) {
        _ if app.dialog.is_some() => "↑↓ листать|Enter готово|Esc закрыть|F10 выход",
        (Mode::Draft(_), ..) => "F1 клавиши|F2 сохранить поле|Tab пульт|F9 пуск|Esc к программе",
        (Mode::Remote(_), ..) => {
            "F1 клавиши|Enter вставить команды в программу|Tab поле|Esc к программе"
        }
        (Mode::Pointing(_), ..) => "Enter вернуться туда, где закрашена эта клетка|Esc отмена",
        (_, Some(_), _) if app.is_active() => "F1 клавиши|Esc пауза|+ быстрее|− медленнее",
        (_, Some(_), _) => {
            "F1 клавиши|F6 назад|F7 внутрь|F8 шаг|F9 пуск|Ctrl+R заново|Esc к правке"
        }
        (.., Environment::Hunt(..)) => {
            "F1 клавиши|F2 сохранить|F4 соперник|F8 шаг|F9 пуск|F10 выход"
        }
        _ if app.lesson.task.is_some() => {
            "F1 клавиши|F2 сохранить|F4 поле|F5 проверить|F8 шаг|F9 пуск|F10 выход"
        }
        _ => "F1 клавиши|F2 сохранить|F4 поле и пульт|F8 шаг|F9 пуск|F10 выход",
    }
}

pub fn draw(app: &App, places: &Places, frame: &mut Frame) {
    frame.buffer_mut().set_style(places.status, Style::new().reversed());
    let state = format!(" {} ", safe(&app.notice.clone().unwrap_or_else(|| state(app))));
    let speed = app
        .speed
        .per_second()
        .map_or("мгновенно ".into(), |speed| format!("команд в секунду: {speed} "));
    if app.session.is_some()
        && state.chars().count() + speed.chars().count() < places.status.width.into()
    {
        frame.render_widget(Line::from(speed).right_aligned(), places.status);
    }
    frame.render_widget(Line::from(state).bold(), places.status);

    let labels = keys(app).split('|').filter_map(|label| label.split_once(' '));
    frame.render_widget(
        Line::from_iter(
            labels.flat_map(|(key, meaning)| [key.reversed(), format!(" {meaning}  ").into()]),
        ),
        places.keys,
    );

    if let Some(session) = &app.session {
        let (step, furthest) = (session.moment().step.max(1), session.furthest().max(1));
        frame.render_widget(
            format!("шаг {} из {}", grouped(step as usize), grouped(furthest as usize)),
            places.step_count,
        );
        let last = u64::from(places.timeline.width.saturating_sub(1));
        let past = ((step - 1) * last / (furthest - 1).max(1)).min(last) as usize;
        let parts = ["━".repeat(past).blue(), "●".bold(), "─".repeat(last as usize - past).dim()];
        frame.render_widget(Line::from_iter(parts), places.timeline);
    }
}
