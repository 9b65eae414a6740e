//! A year's journal: 6 classes of 30, each with 30 homeworks of 5 tasks.

use std::fs;
use std::path::Path;
use std::process::Command;

use serde_json::json;

use crate::{ALG, median, once};

const SURNAMES: [&str; 6] = ["Белов", "Волков", "Громов", "Дроздов", "Ершов", "Жуков"];
const NAMES: &str = "Антон Борис Вадим Глеб Денис Егор Захар Иван Кирилл Лев Максим Никита Олег \
    Павел Роман Семён Тимур Фёдор Юрий Яков Артём Виктор Георгий Дмитрий Игорь Матвей Николай Пётр \
    Руслан Степан";
const HOMEWORKS: usize = 30;
const TASKS: usize = 5;
/// It is quick to judge, since only opening is timed.
const TASK: &str = include_str!("../../programs/tasks/a25.task");
const ANSWER: &str = "использовать Робот\nалг\nнач\n  если справа свободно то\n    вправо\n  иначе\n    влево\n  все\nкон\n";

/// No two answers are the same, so each has a kept mark of its own. One in ten is wrong.
fn answer(pupil: usize, task: usize) -> serde_json::Value {
    let comments = format!("| Так решает ученик {pupil} задачу {task}, и вот почему.\n").repeat(4);
    let text = match (pupil + task) % 10 {
        0 => ANSWER.replace("влево", "вверх"),
        _ => ANSWER.into(),
    };
    json!({"task": format!("t{task}"), "text": comments + &text, "started": 1, "changed": 2, "attempts": 3})
}

fn write_homework(folder: &Path, id: &str, surname: &str) {
    let pupils = Vec::from_iter(NAMES.split(' ').map(|name| format!("{surname} {name}")));
    let tasks = Vec::from_iter((0..TASKS).map(|task| format!("t{task}.task"))).join("\n");
    let class = pupils.join("\n");
    let plan = format!("домашняя работа 2\nкод: {id}\n[задачи]\n{tasks}\n[класс]\n{class}\n");
    fs::write(folder.join(format!("{id}.homework")), plan).unwrap();
    for (number, pupil) in pupils.iter().enumerate() {
        let answers = Vec::from_iter((0..TASKS).map(|task| answer(number, task)));
        let file = json!({
            "format": "alg-answers", "version": 2, "id": id, "pupil": pupil, "variant": 1,
            "saved": 3, "answers": answers,
        });
        fs::write(
            folder.join(format!("{id} {pupil}.alganswers")),
            file.to_string(),
        )
        .unwrap();
    }
}

pub fn measure() {
    let scratch = tempfile::tempdir().unwrap();
    let heap = scratch.path().join("heap");
    fs::create_dir(&heap).unwrap();
    for task in 0..TASKS {
        fs::write(heap.join(format!("t{task}.task")), TASK).unwrap();
    }
    for (class, surname) in SURNAMES.iter().enumerate() {
        for homework in 0..HOMEWORKS {
            write_homework(&heap, &format!("c{class}h{homework:05}"), surname);
        }
    }
    let run = |command: &mut Command, more: &[&str]| {
        let command = command.args(["journal", "year.algjournal"]).args(more);
        once(command.current_dir(&scratch), "")
    };
    let (marking, tables) = run(&mut Command::new(ALG), &["--add", "heap"]).unwrap();
    assert_eq!(tables.matches(" Степан ").count(), SURNAMES.len());
    assert!(!tables.contains(['?', '…', '—']), "{tables}");
    // The page's benchmark opens this copy.
    let copy = Path::new(env!("CARGO_TARGET_TMPDIR")).join("year.algjournal");
    let size = fs::copy(scratch.path().join("year.algjournal"), copy).unwrap();
    println!(
        "\nA journal of 6 classes, 180 homeworks and 27,000 answers, {} MB",
        size >> 20
    );
    println!("{:44}{marking:8.1} ms", "take all files and mark them");

    let opening = median(
        (0..5)
            .map(|_| run(&mut Command::new(ALG), &[]).unwrap().0)
            .collect(),
    );
    println!("{:44}{opening:8.1} ms", "open it and print all tables");
    if run(
        Command::new("time").args(["-f", "%M", "-o", "peak", ALG]),
        &[],
    )
    .is_ok()
    {
        let peak = fs::read_to_string(scratch.path().join("peak")).unwrap();
        let megabytes = peak.trim().parse::<u64>().unwrap() / 1024;
        println!("{:44}{megabytes:8} MB", "its peak memory");
    }
}
