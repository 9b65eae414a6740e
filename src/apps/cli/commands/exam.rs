//! `alg exam`.

use clap::Args;

use crate::apps::cli::messages::{Messages, Status, print};
use crate::apps::find_task::find_task;
use crate::base::diagnostic::{Rejection, SourceResult};
use crate::base::russian::quote;
use crate::base::spelling::folded;
use crate::teaching::task::Illustration;
use crate::teaching::trainer::{ExamTask, Wish};

#[derive(Args)]
pub struct ExamArgs {
    #[arg(value_name = "ЗАДАНИЕ", default_value_t = 15)]
    #[arg(value_parser = clap::value_parser!(u8).range(15..=16))]
    #[arg(help = "15 — задача для Робота, 16 — программа о последовательности чисел")]
    task: u8,
    #[arg(long, value_name = "ЧИСЛО", help = "Уровень: 1, 2 или 3")]
    #[arg(value_parser = clap::value_parser!(u8).range(1..=3))]
    level: Option<u8>,
    #[arg(long, value_name = "ВИД", help = "Вид задачи: его номер или название")]
    shape: Option<String>,
    #[arg(long, conflicts_with_all = ["level", "shape"])]
    #[arg(help = "Перечислить виды задач и их уровни")]
    list: bool,
}

pub fn execute(args: &ExamArgs, messages: Messages) -> SourceResult<Status> {
    let task = match args.task {
        15 => ExamTask::Robot,
        _ => ExamTask::Sequence,
    };
    if args.list {
        return print(&list(task));
    }
    let refuse = |message: String| {
        let hint = format!("виды задач и их уровни: alg exam {} --list", args.task);
        Rejection::wrong_call(message, hint)
    };
    let shape = |name: &String| {
        find_shape(task, name).ok_or_else(|| refuse(format!("вида {} нет", quote(name))))
    };
    let wish = Wish {
        task,
        level: args.level,
        shape: args.shape.as_ref().map(shape).transpose()?,
    };
    let id = wish.next(&[], &mut fastrand::Rng::new());
    let id = id.ok_or_else(|| refuse("у этого вида нет задач такого уровня".into()))?;

    let task = find_task(&id.to_string())?;
    let sheet = Illustration::of(&task)?.sheet().text();
    let status = print(&format!("{id}, уровень {}\n{sheet}", id.level()))?;
    messages.note(&format!(
        "Решать: alg tui --task {id}. Проверить готовое решение: alg verify ПРОГРАММА --task {id}"
    ));
    Ok(status)
}

fn find_shape(task: ExamTask, name: &str) -> Option<usize> {
    let name = folded(name.trim());
    (0..task.shapes())
        .find(|&shape| name == (shape + 1).to_string() || name == folded(task.shape_title(shape)))
}

fn list(task: ExamTask) -> String {
    let mut text = String::new();
    for (number, card) in (1..).zip(task.shape_cards(&[])) {
        let levels = Vec::from_iter(card.levels.iter().map(u8::to_string)).join(", ");
        text += &format!("{number:2}  {:26} уровни: {levels}\n", card.title);
    }
    text
}
