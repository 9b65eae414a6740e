//! `alg verify` and `alg task`.

use crate::harness::{Output, TestDir, algorithm};

/// `/` ends a line.
pub fn solution(commands: &str) -> String {
    format!(
        "использовать Робот\n{}",
        algorithm(&commands.replace('/', "\n"))
    )
}

fn verify(task: &str, commands: &str, options: &str) -> Output {
    TestDir::new()
        .put("п.alg", solution(commands))
        .alg(&format!("verify п.alg --task {task} {options}"))
}

/// Checks the mark, the smallest field by its offsets, and the reason.
#[track_caller]
fn earns(task: &str, commands: &str, mark: u8, case: &str, reason: &str) {
    let result = verify(task, commands, "--json --hints 0").exits(1).json();
    assert_eq!(
        (result["mark"].clone(), result["passed"].clone()),
        (mark.into(), false.into()),
        "{result}"
    );
    assert_eq!(result["counterexample"]["case"], case, "{result}");
    assert!(
        result["reason"].as_str().unwrap().contains(reason),
        "{result}"
    );
}

const DOWN_THE_WALL: &str = "нц пока справа стена/закрасить/вниз/кц/нц пока справа \
                             свободно/вниз/кц/нц пока справа стена/закрасить/вниз/кц";
pub const RIGHT: &str = "нц пока снизу стена/закрасить/вправо/кц";

#[test]
fn a_solution_fitted_to_the_picture() {
    earns("a21", "нц 5 раз/закрасить/вправо/кц", 0, "0", "не там");
}

#[test]
fn paint_under_a_gap_grows_with_the_gap() {
    earns(
        "oge-08",
        &format!("нц пока справа свободно/закрасить/вправо/кц/{DOWN_THE_WALL}"),
        0,
        "0",
        "на большом поле неверных клеток больше 10",
    );
}

#[test]
fn a_crash_only_at_length_one() {
    let commands =
        "закрасить/нц/вниз/закрасить/кц при снизу стена/нц пока сверху свободно/вверх/кц";
    earns("oge-01", commands, 0, "0", "строка 6");
}

#[test]
fn one_skipped_cell_is_a_constant_error() {
    let commands =
        "нц пока справа стена/закрасить/вверх/кц/вправо/нц пока снизу стена/закрасить/вправо/кц";
    earns("oge-05", commands, 1, "0", "закрашено 2 из 3");
}

#[test]
fn seeking_the_border() {
    earns(
        "oge-03",
        "нц пока слева свободно/влево/кц",
        0,
        "0",
        "ушёл слишком далеко",
    );
}

#[test]
fn looping_in_place() {
    earns(
        "a21",
        "нц пока снизу стена/закрасить/кц",
        0,
        "0",
        "никогда не закончится",
    );
}

#[test]
fn a_limit_is_no_proof() {
    earns(
        "a21",
        "цел н = 0/нц пока н >= 0/н := н + 1/кц",
        0,
        "0",
        "неизвестно",
    );
    earns(
        "a21",
        "цел н = 0/нц/н := н + 1/кц",
        0,
        "0",
        "никогда не закончится",
    );
    verify("a21", RIGHT, "--max-steps 50")
        .exits(1)
        .says("предел: 50 шагов");
}

#[test]
fn a_fault_on_long_fields_is_shrunk_to_where_it_begins() {
    earns(
        "a21",
        "нц 30 раз/если снизу стена то/закрасить/вправо/все/кц",
        0,
        "30",
        "не там",
    );
}

#[test]
fn a_slow_solution_is_tried_on_fewer_fields() {
    // A real number keeps it from being proved.
    let slow = format!("вещ х = 0/нц 900000 раз/кц/{RIGHT}");
    let result = verify("a21", &slow, "--json").exits(1).json();
    assert!(
        (20..300).contains(&result["fields_tried"].as_u64().unwrap()),
        "{result}"
    );
    assert_eq!(result["complete"], false);
    assert!(result["mark"].is_null() && result["passed"] == false);
}

#[test]
fn a_proof_is_told_in_words_and_in_json() {
    verify("a21", RIGHT, "")
        .exits(0)
        .shows("2 балла из 2: доказано, что решение верно на любом поле задачи.\nЦикл в строке ");
    assert_eq!(verify("a21", RIGHT, "--json").json()["proved"], true);

    let with_real = format!("вещ х = 0/{RIGHT}");
    verify("a21", &with_real, "")
        .exits(0)
        .shows("не доказано: мешают дробные числа")
        .shows("Баллы за это не снимаются.");
    assert_eq!(verify("a21", &with_real, "--json").json()["proved"], false);
}

#[test]
fn the_textbook_gets_its_answers() {
    let dir = TestDir::with_examples();
    let verify =
        |program, task| dir.alg(&format!("verify ex/textbook/{program}.alg --task {task}"));
    for (program, task) in [
        ("a21", "a21"),
        ("a22", "a22"),
        ("a24", "a22"),
        ("a25", "a25"),
        ("a26", "a26"),
        ("a27", "a27"),
        ("a28", "a28"),
        ("a29", "a28"),
    ] {
        verify(program, task).exits(0).shows("2 балла из 2");
    }
    let told = [("a23", "a22"), ("a30", "a28")]
        .map(|(program, task)| verify(program, task).exits(1).stdout);
    insta::assert_snapshot!(told.join("\n"));
}

#[test]
fn success_names_the_branches_that_no_field_reached() {
    let commands = format!("если слева стена то/вверх/все/{RIGHT}");
    verify("a21", &commands, "").exits(0).shows("в строках: 4.");
}

#[test]
fn a_saved_counterexample_fails_under_run() {
    let dir = TestDir::new();
    dir.put("п.alg", solution("вправо"))
        .alg("verify п.alg --task a25 --save-field к.fil")
        .exits(1);
    dir.alg("run п.alg --field к.fil").exits(1).says("[R01]");
}

#[test]
fn a_solution_is_kept_in_a_sandbox() {
    let dir = TestDir::new();
    let commands = format!(
        "файл ф = открыть на запись(\"след.txt\")/вывод ф, 1/закрыть(ф)/ждать(1000000)/{RIGHT}"
    );
    dir.put(
        "п.alg",
        format!("использовать Файлы\n{}", solution(&commands)),
    )
    .alg("verify п.alg --task a21")
    .exits(0);
    assert!(!dir.path("след.txt").exists());
}

#[test]
fn a_new_task_works_and_its_faults_are_its_own() {
    for options in ["", "--generator"] {
        let dir = TestDir::new();
        dir.alg(&format!("task new моя {options}")).exits(0);
        dir.alg("task new моя").exits(2);
        dir.put("п.alg", dir.alg("task show моя --solution").stdout);
        dir.alg("verify п.alg --task моя.task").exits(0);
        dir.put(
            "моя.task",
            dir.read("моя.task").replace("    закрасить\n", ""),
        );
        dir.alg("verify п.alg --task моя.task")
            .exits(2)
            .says("образцовое решение не проходит");
    }
}

#[test]
fn tasks_are_listed_by_topic_with_their_levels_and_lessons() {
    let dir = TestDir::new();
    let text = dir.alg("task list").exits(0).stdout;
    let list = dir.alg("task list --json").exits(0).json();
    let tasks = list["tasks"].as_array().unwrap();
    assert_eq!(
        text.lines().filter(|line| line.starts_with("  ")).count(),
        tasks.len()
    );

    let task = tasks.iter().find(|task| task["id"] == "a21").unwrap();
    assert_eq!(task["lesson"], "while");
    let topic = task["topic"].as_str().unwrap();
    let group = text
        .split("\n\n")
        .find(|group| group.lines().next() == Some(topic));
    let line = group
        .unwrap()
        .lines()
        .find(|line| line.starts_with("  a21 "));
    let end = format!(
        "уровень {}  {}",
        task["level"],
        task["title"].as_str().unwrap()
    );
    assert!(line.unwrap().ends_with(&end), "{line:?}");
}

#[test]
fn a_task_is_shown_before_and_after() {
    let dir = TestDir::new();
    dir.alg("task show oge-99").exits(2).says("alg task list");
    dir.alg("task show ОГЭ-08 -o листок.html").exits(0);
    assert_eq!(dir.read("листок.html").matches("<svg").count(), 2);
    insta::assert_snapshot!(dir.alg("task show oge-08").exits(0).stdout);
}
