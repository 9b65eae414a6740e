//! Marks a week's homework of a class, and of ten classes.

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::{ALG, median, once};

/// A task, and a slip in its solution: these words, and what stands in their place.
type Slipped = (&'static str, &'static str, &'static str);

const FOR_ROBOT: [Slipped; 5] = [
    ("oge-08", "закрасить", ""),
    ("a21", "закрасить", "закрасить; вверх"),
    ("oge-03", "закрасить", ""),
    ("a26", "закрасить", ""),
    ("oge-12", "закрасить", ""),
];

/// Only its first two tasks are the Robot's, and have proofs.
const MIXED: [Slipped; 5] = [
    FOR_ROBOT[0],
    FOR_ROBOT[1],
    ("oge-16a", "= 4 то", "= 6 то"),
    ("tab-03", "т[j] < т[i]", "т[j] > т[i]"),
    ("turtle-02", "вправо", "влево"),
];

fn run(folder: &Path, arguments: &str) -> (f64, String) {
    let mut command = Command::new(ALG);
    once(command.args(arguments.split(' ')).current_dir(folder), "").unwrap()
}

/// In each of two variants. Only the Robot's field is mirrored in the second.
fn solutions(folder: &Path, task: &str) -> [String; 2] {
    let show = format!("task show {task} --solution");
    let plain = run(folder, &show).1;
    if !plain.contains("Робот") {
        return [plain.clone(), plain];
    }
    [plain, run(folder, &format!("{show} --variant mirror")).1]
}

/// Every third answer is wrong, and no two are the same text.
fn write_week(folder: &Path, tasks: [Slipped; 5], pupils: usize) {
    fs::create_dir_all(folder).unwrap();
    let names = tasks.map(|(task, ..)| task).join("\n");
    let homework = format!("домашняя работа 1\nвариантов: 2\n[задачи]\n{names}");
    fs::write(folder.join("week.homework"), homework).unwrap();

    for (number, (task, old, new)) in (1..).zip(tasks) {
        let solutions = solutions(folder, task);
        for pupil in 0..pupils {
            let mut text = format!("| {pupil}\n{}", solutions[pupil % 2]);
            if (pupil + number) % 3 == 0 {
                text = text.replacen(old, new, 1);
            }
            let own = folder.join(format!("answers/вариант {}/ученик {pupil}", pupil % 2 + 1));
            fs::create_dir_all(&own).unwrap();
            fs::write(own.join(format!("{number}.kum")), text).unwrap();
        }
    }
}

/// It leaves the classes in `target/tmp/marking`, so that another version can mark the same.
pub fn measure() {
    let scratch = Path::new(env!("CARGO_TARGET_TMPDIR")).join("marking");
    fs::remove_dir_all(&scratch).ok();
    for (kind, tasks) in [("robot", FOR_ROBOT), ("mixed", MIXED)] {
        for pupils in [30, 300] {
            let folder = scratch.join(format!("{kind}-{pupils}"));
            write_week(&folder, tasks, pupils);
            let grade = "grade answers --homework week.homework --html r.html --feedback f";
            let time = median((0..3).map(|_| run(&folder, grade).0).collect());
            let title = format!("grade {pupils} pupils with 5 tasks, {kind}");
            println!("{title:44}{time:8.1} ms");
        }
    }
}
