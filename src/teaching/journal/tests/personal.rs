//! A homework with a different task for each pupil.

use super::*;
use crate::base::source::Source;
use crate::teaching::homework::{Homework, Plan};

impl Teacher {
    fn drawn(&mut self, homework: &str) -> Vec<String> {
        let lines = |own: &Homework| Ok(own.drawn_lines());
        self.journal.hand_out(homework, self.now, lines).unwrap()
    }
}

#[test]
fn pupils_keep_their_own_tasks_through_an_edit_a_newcomer_and_a_file() {
    let mut teacher = Teacher::new();
    let names = "Ан Бах Вий Гин Дан Ёж Жук Зан Ким".split(' ');
    let list: String = names.map(|name| format!("{name} Юлия\n")).collect();
    let class = teacher.add_class("9А", &list);
    let id = teacher.set(&class, "ОГЭ", &["exam15-level1", "exam16-7"]);
    let before = teacher.drawn(&id);
    assert_eq!(before.len(), 9);

    let form = teacher.form(&class, "Экзамен", &["exam15-level1", "exam16-7"]);
    teacher.edit(json!({"kind": "setHomework", "homework": id, "form": form}));
    teacher.edit(json!({"kind": "addPupils", "class": class, "list": "Абрамов Лев"}));
    let after = teacher.drawn(&id);
    assert_eq!(after[..9], before);
    assert!(after[9].starts_with("вариант 10, Абрамов Лев: exam15-"));

    let file = teacher.report(&id, ReportKind::Homework).remove(0);
    let text = String::from_utf8(file.bytes).unwrap();
    assert!(
        Plan::read(&Source::new("", &text))
            .unwrap()
            .secret
            .is_some()
    );
    let mut other = Teacher::new();
    other.drop(None, &[("огэ.homework", &text)]);
    assert_eq!(other.drawn(&id), after);

    let next = teacher.set(&class, "ОГЭ", &["exam15-level1"]);
    assert_ne!(teacher.drawn(&next), after);
}

#[test]
fn a_cell_tells_which_task_its_pupil_had() {
    let mut teacher = Teacher::new();
    let class = teacher.add_class("9А", "Ан Юлия\nБах Пётр");
    let id = teacher.set(&class, "ОГЭ", &["exam15-level1", "exam16-7"]);
    teacher.drawn(&id);
    let own_task = |name, task| teacher.cell(&id, name, task).own_task;
    let first = own_task("Ан Юлия", 0).unwrap();
    assert!(first.contains("Робот стоит"), "{first}");
    assert_ne!(own_task("Бах Пётр", 0).unwrap(), first);
    assert_eq!(own_task("Ан Юлия", 1), None);
}
