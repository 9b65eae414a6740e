//! Wrong and slow solutions that a family of fields must not flatter.

use crate::harness::{TestDir, algorithm};

fn verify(program: &str, task: &str) -> serde_json::Value {
    TestDir::with_faults("marks")
        .alg(&format!("verify {program} --task {task} --json --hints 0"))
        .json()
}

#[test]
fn a_staircase_of_any_length_is_in_the_family() {
    assert_eq!(verify("a22-six.alg", "a22")["mark"], 0);
}

#[test]
fn every_length_is_long_under_every_turn() {
    assert_eq!(verify("ex11-6-bound30.alg", "ex11-6")["mark"], 0);
}

#[test]
fn a_delay_hides_no_common_fault() {
    let result = verify("slow-wrong.alg", "ex11-1a");
    assert_eq!(result["mark"], 1);
    assert_eq!(result["complete"], false);
}

#[test]
fn a_costly_solution_gets_few_fields_and_the_verdict_says_so() {
    for kind in ["library", "rec", "table"] {
        let result = verify(&format!("stall-{kind}.alg"), "a21");
        assert!(
            result["fields_tried"].as_u64().unwrap() < 60,
            "{kind}: {result}"
        );
        assert_eq!(result["complete"], false, "{kind}: {result}");
        assert!(
            result["reason"]
                .as_str()
                .unwrap()
                .starts_with("проверка неполная"),
            "{result}"
        );
    }
}

#[test]
fn the_table_of_a_class_names_an_incomplete_check() {
    let dir = TestDir::with_faults("marks");
    dir.put("к/а.alg", dir.read("stall-table.alg"));
    dir.alg("grade к --task a21")
        .shows("Нужно посмотреть:\n  а, №1: проверка неполная");
}

#[test]
fn work_that_counts_no_steps_meets_a_limit_too() {
    TestDir::with_faults("marks")
        .alg("verify stall-expr.alg --task a21")
        .exits(1)
        .shows("(?): проверка неполная: достигнут предел объёма вычислений");
    let idle_loops = "нц 0 раз кц\n".repeat(5000);
    let dir = TestDir::new();
    dir.put(
        "п.alg",
        algorithm(&format!("нц 900000 раз\n{idle_loops}кц")),
    );
    dir.alg("verify п.alg --task a21")
        .exits(1)
        .shows("(?): проверка неполная: достигнут предел объёма вычислений");
}

#[test]
fn an_empty_program_earns_nothing() {
    for text in ["", "| позже", "алг\nнач\nкон"] {
        let dir = TestDir::new();
        dir.put("п.alg", text);
        dir.alg("verify п.alg --task ex11-1a")
            .exits(1)
            .shows("0 баллов из 2: программа пуста");
    }
}

#[test]
fn painting_no_required_cell_earns_nothing() {
    let dir = TestDir::new();
    dir.put("п.alg", algorithm("вправо; закрасить"));
    dir.alg("verify п.alg --task ex11-1a")
        .exits(1)
        .shows("0 баллов из 2")
        .shows("ни одна из нужных");
}

#[test]
fn only_a_generator_knows_the_builder() {
    let dir = TestDir::new();
    dir.put("п.alg", "использовать Поле\nалг\nнач\nкон")
        .alg("check п.alg")
        .exits(3)
        .says("[E33]");
    let misspelt = dir
        .put("п.alg", "использовать Поля\nалг\nнач\nкон")
        .alg("check п.alg")
        .exits(3);
    assert!(!misspelt.stderr.contains("«Поле»"));
}
