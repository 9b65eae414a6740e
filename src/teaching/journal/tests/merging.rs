//! Copies of one journal, and files that cannot be read.

use std::collections::BTreeMap;

use super::*;

fn merged<'t>(copies: impl Iterator<Item = &'t Teacher>) -> Journal {
    let mut journal = Journal::default();
    for copy in copies {
        journal
            .merge_file("", copy.journal.write().as_bytes())
            .unwrap();
    }
    journal
}

/// What the copies have done, as the merged journal must have it.
#[derive(Default)]
struct Expected {
    /// By the row and the task.
    comments: BTreeMap<(String, usize), String>,
    removed_files: Vec<String>,
    removed_pupils: Vec<String>,
}

/// One edit, of which a stale copy may refuse some.
fn act(copy: &mut Teacher, id: &str, random: &mut fastrand::Rng, expected: &mut Expected) {
    let pick = |ids: Vec<&str>, random: &mut fastrand::Rng| {
        random.choice(ids).unwrap_or_default().to_owned()
    };
    let pupil = pick(
        copy.journal.pupils.iter().map(|(id, _)| id).collect(),
        random,
    );
    let file = pick(
        copy.journal.files.iter().map(|(id, _)| id).collect(),
        random,
    );
    let task = random.usize(..2);
    let text = format!("Слово {}", random.u32(..));
    let edit = match random.u8(..12) {
        0 => {
            expected.removed_files.push(file.clone());
            json!({"kind": "removeFiles", "files": [file]})
        }
        1 => {
            expected.removed_pupils.push(pupil.clone());
            json!({"kind": "removePupil", "pupil": pupil})
        }
        2 | 3 => json!({"kind": "renamePupil", "pupil": pupil, "name": text}),
        4 => json!({"kind": "setLeft", "pupil": pupil, "hasLeft": random.bool()}),
        5 | 6 => json!({"kind": "giveToPupil", "file": file, "pupil": pupil}),
        _ => {
            expected
                .comments
                .insert((pupil.clone(), task), text.clone());
            json!({"kind": "setComment", "homework": id, "row": pupil, "task": task, "text": text})
        }
    };
    copy.try_edit(edit).ok();
}

#[test]
fn copies_merge_alike_in_any_order_and_lose_no_decision() {
    let (mut teacher, id) = with_homework();
    teacher.drop(
        Some(&id),
        &[
            ("Ким 1.kum", DUTY),
            ("Иванов 2.kum", WRONG),
            ("3.kum", WRONG),
        ],
    );
    let mut random = fastrand::Rng::with_seed(25);
    for _ in 0..40 {
        let mut copies = vec![teacher.clone(); 4];
        let mut expected = Expected::default();
        // The tabs also share one store of records.
        let mut store = BTreeMap::new();
        for step in 0..25 {
            // The first copy stays as an old file.
            let (index, other) = (random.usize(1..4), random.usize(..4));
            let file = copies[other].journal.write();
            let copy = &mut copies[index];
            copy.now = teacher.now + step * 2 * MINUTE;
            match random.u8(..5) {
                0 => copy.journal.merge_file("", file.as_bytes()).unwrap(),
                _ => act(copy, &id, &mut random, &mut expected),
            }
            let (put, drop) = copy.journal.take_changes();
            store.extend(put.map(|record| (record.key.clone(), record)));
            store.retain(|key, _| !drop.contains(key));
        }

        let journal = merged(copies.iter());
        random.shuffle(&mut copies);
        assert_eq!(
            merged(copies.iter().chain(&copies[..1])).write(),
            journal.write()
        );
        let mut loaded = Journal::default();
        assert_eq!(
            loaded.merge_stored(store.into_values().collect()).unwrap(),
            None
        );
        assert_eq!(loaded.write(), journal.write());

        assert!(
            expected
                .removed_files
                .iter()
                .all(|file| !journal.files.has(file))
        );
        assert!(
            expected
                .removed_pupils
                .iter()
                .all(|pupil| !journal.pupils.has(pupil))
        );
        for ((row, task), text) in expected.comments {
            let place = marks::decision_id(&id, &row, Some(["a25", "шаг"][task]));
            assert_eq!(journal.comments.get(&place).unwrap().text, text);
        }
    }
}

#[test]
fn two_tabs_decide_about_one_cell_and_add_one_newcomer() {
    let (mut first, id) = with_homework();
    first.drop(Some(&id), &[("Ким 1.kum", WRONG)]);
    let (row, class) = (first.pupil("Ким Юлия"), first.register(&id).class);
    let mut second = first.clone();
    // Its clock is behind.
    second.now = 0;
    first.edit(json!({"kind": "setPoints", "homework": id, "row": row, "task": 0, "points": "1"}));
    second.edit(
        json!({"kind": "setComment", "homework": id, "row": row, "task": 0, "text": "Почти"}),
    );
    second.edit(json!({"kind": "renameClass", "class": class, "name": "9А"}));
    for tab in [&mut first, &mut second] {
        tab.edit(json!({"kind": "addPupils", "class": class, "list": "Орлов Олег"}));
    }
    first.drop(None, &[("журнал.algjournal", &second.journal.write())]);
    let cell = first.cell(&id, "Ким Юлия", 0);
    assert_eq!((&*cell.points, &*cell.comment), ("1", "Почти"));
    let class = first.journal.overview().classes.remove(0);
    assert_eq!((&*class.name, class.pupils.len()), ("9А", 4));

    first.edit(json!({"kind": "removeClass", "class": class.id}));
    first.drop(None, &[("журнал.algjournal", &second.journal.write())]);
    assert!(first.journal.overview().classes.is_empty());
    assert!(!first.journal.write().contains("Почти"));
}

#[test]
fn a_later_edit_of_its_draft_changes_no_homework_that_was_handed_out() {
    let mut first = Teacher::new();
    let class = first.add_class("8А", CLASS);
    let mut form = first.form(&class, "Работа", &["oge-05"]);
    form["variants"] = "2".into();
    let id = first.edit(json!({"kind": "setHomework", "homework": null, "form": form}));
    let mut second = first.clone();
    first.journal.hand_out(&id, first.now, |_| Ok(())).unwrap();
    let handed_out = json!(first.register(&id));

    let form = second.form(&class, "Черновик", &["a25", "a26"]);
    second.edit(json!({"kind": "setHomework", "homework": id, "form": form}));
    first.journal = merged([&first, &second].into_iter());
    assert_eq!(json!(first.register(&id)), handed_out);
}

#[test]
fn a_damaged_or_newer_file_is_named_and_changes_nothing() {
    let file = with_homework().0.journal.write();
    let without_a_line =
        Vec::from_iter(file.lines().filter(|line| !line.contains("Пётр"))).join("\n");
    let mut teacher = Teacher::new();
    for (text, cause) in [
        (&file[..file.len() - 30], "повреждён"),
        (
            &file[..file.floor_char_boundary(file.len() / 2)],
            "повреждён",
        ),
        (&file.replace("Юлия", "Юля"), "повреждён"),
        (&without_a_line, "повреждён"),
        (
            &file.replacen("\"version\":1", "\"version\":2", 1),
            "более новой",
        ),
        ("", "не журнал"),
    ] {
        let heap = teacher.heap(None, &[("журнал.algjournal", text)]);
        let summary = teacher.journal.take(heap).unwrap().summary();
        assert!(summary.contains(cause), "{summary}");
        assert_eq!(teacher.journal.write(), Journal::default().write());
    }
    teacher.drop(
        None,
        &[(
            "из Блокнота.txt",
            &format!("\u{feff}{}", file.replace('\n', "\r\n")),
        )],
    );
    assert_eq!(teacher.journal.write(), file);

    let mut records = Vec::from_iter(teacher.journal.take_changes().0);
    records[0].text.pop();
    let warning = Journal::default().merge_stored(records.clone()).unwrap();
    assert!(warning.unwrap().contains("повреждены записи журнала: 1."));
    records[0].key = "2/0".into();
    assert!(Journal::default().merge_stored(records).is_err());
}
