//! `alg journal`.

use serde_json::json;

use crate::harness::{TestDir, project_text};

#[test]
fn a_term_is_printed_and_exported_and_the_file_stays_as_it_was() {
    let dir = TestDir::new();
    let sample = project_text("tests/formats/journal-1.algjournal");
    dir.put("ж.algjournal", &sample);
    dir.alg("journal ж.algjournal")
        .exits(0)
        .shows("Орлов Олег")
        .shows("Слабая тема: Шаг, 58% баллов");
    dir.alg("journal ж.algjournal --class 8а --from 2025-09-02 --csv ч.csv")
        .exits(0);
    assert!(dir.read("ч.csv").contains("\"Ким-Ли Юлия\";4;2;3;0"));
    assert_eq!(dir.read("ж.algjournal"), sample);

    dir.alg("journal ж.algjournal --csv ч.csv").says("--class");
    dir.alg("journal ж.algjournal --class 9В")
        .says("есть такие: «8А», «8Б»");
    dir.alg("journal ж.algjournal --to вчера")
        .says("2025-09-01");
}

#[test]
fn files_are_added_but_never_to_a_damaged_journal() {
    let dir = TestDir::new();
    let answers = json!({
        "format": "alg-answers", "version": 2, "id": "k7m2xq9b", "pupil": "Ким Юлия", "variant": 1,
        "answers": [{"task": "a25", "text": "если справа свободно то вправо иначе влево все"}],
    });
    let plan = "домашняя работа 2\nкод: k7m2xq9b\n[задачи]\na25\n[класс]\nКим Юлия\nОрлов Олег\n";
    dir.put("почта/ответ.txt", answers.to_string());
    dir.put("дз.homework", plan);
    dir.alg("journal ж.algjournal --add почта")
        .says("нет в журнале");
    dir.alg("journal ж.algjournal --add дз.homework --csv ч.csv")
        .exits(0);
    let rows = "\"Ким Юлия\";5;5;0\r\n\"Орлов Олег\";\"—\";\"\";1\r\n";
    assert!(dir.read("ч.csv").ends_with(rows), "{}", dir.read("ч.csv"));

    let damaged = dir.read("ж.algjournal").replace("Орлов", "Орлова");
    dir.put("ж.algjournal", &damaged);
    dir.alg("journal ж.algjournal --add почта")
        .says("журнал повреждён");
    assert_eq!(dir.read("ж.algjournal"), damaged);
}
