use super::*;
use crate::actors;
use crate::base::sliced::at_once;
use crate::teaching::task::JudgeOptions;

const CORRIDOR: &str = "задача 3
название: Коридор
[условие]
Закрасьте коридор.
[поле]
+---+---+---+
|@*   *   * |
+---+---+---+
[план]
Закрасьте первую клетку.
Идите до стены.
[идея]
Клеток больше, чем шагов.
[решение]
закрасить
нц пока справа свободно
вправо; закрасить
кц
";

fn built_in(id: &str) -> Task {
    Task::built_in(id).unwrap().unwrap()
}

fn pupils_copy(task: &Task) -> Task {
    let family = Family::of(task, JudgeOptions::default()).unwrap();
    Task::read(Source::new("", &family.pupils_copy().unwrap())).unwrap()
}

/// `¶` ends a line.
fn climb(task: &Task, text: &str, seeks_correction: bool) -> Vec<Hint> {
    let source = Source::new("", &text.replace('¶', "\n"));
    let analysis = task.analyze(&source, actors::dialect()).unwrap();
    let whole = |attempt: Attempt, correction: Option<Correction>| {
        let source = &analysis.source;
        let ladder = Ladder {
            task,
            source,
            attempt,
        };
        [ladder.gentle(), ladder.precise(correction.as_ref())].concat()
    };
    if Attempt::is_blank(&source) {
        return whole(Attempt::Blank, None);
    }
    let Some(program) = &analysis.program else {
        return whole(Attempt::Unreadable(&analysis.errors[0]), None);
    };
    let family = &Family::of(task, JudgeOptions::default()).unwrap();
    let verdict = &Verdict::of(program, family).unwrap();
    let search = || at_once(Correction::find(program, verdict, family));
    let correction = seeks_correction.then(search).flatten();
    let attempt = Attempt::Wrong {
        program,
        verdict,
        family,
    };
    whole(attempt, correction)
}

fn rungs(hints: &[Hint]) -> Vec<Rung> {
    hints.iter().map(|hint| hint.rung).collect()
}

fn corridor() -> Task {
    Task::read(Source::new("", CORRIDOR)).unwrap()
}

#[test]
fn a_wrong_solution_gets_a_question_the_idea_the_line_and_the_edit() {
    let text = "нц пока справа свободно¶вправо¶закрасить¶кц";
    let hints = climb(&corridor(), text, true);
    let expected = [Rung::Question, Rung::Idea, Rung::Line, Rung::Edit];
    assert_eq!(rungs(&hints), expected);
    assert!(hints[0].text.contains("Где Робот стоит в самом начале?"));
    assert_eq!(hints[1].text, "Клеток больше, чем шагов.");
    assert_eq!(hints[2].lines, [1]);
    let edited = hints[3].edited.as_ref().unwrap();
    assert!(edited.starts_with("закрасить\nнц"), "{edited}");
}

#[test]
fn a_blank_program_gets_the_plan_and_a_first_step() {
    let task = corridor();
    for text in ["", &task.starter] {
        let hints = climb(&task, text, false);
        assert_eq!(rungs(&hints), [Rung::Plan, Rung::Start]);
        assert!(hints[0].text.ends_with("\n2. Идите до стены."));
        assert_eq!(hints[1].text.contains("заготовку"), text.is_empty());
        assert!(
            hints[1]
                .edited
                .as_ref()
                .unwrap()
                .contains("нач\n  закрасить\n")
        );
    }
    let hints = climb(&pupils_copy(&task), &task.starter, false);
    assert!(hints[1].edited.is_none() && hints[1].text.contains("Робот"));
}

#[test]
fn a_first_step_leaves_the_rest_of_the_model_untold() {
    for (id, step) in [
        ("num-03", "цел n, сумма; ввод n"),
        ("oge-05", "нц пока справа стена; кц"),
        ("oge-12", "«алг ступень»"),
    ] {
        let task = built_in(id);
        let hint = climb(&task, &task.starter, false).pop().unwrap();
        assert!(hint.text.contains(step), "{}", hint.text);
        assert!(!hint.edited.unwrap().contains("закрасить"));
    }
}

#[test]
fn a_starter_that_is_to_be_mended_gets_the_plan_first() {
    let text = corridor().text() + "\n[заготовка]\nзакрасить\nвправо\n";
    let task = Task::read(Source::new("", &text)).unwrap();
    let hints = climb(&task, "| Задача 1¶закрасить¶вправо", false);
    assert_eq!(rungs(&hints)[..3], [Rung::Plan, Rung::Start, Rung::Idea]);
    let plans = hints.iter().filter(|own| own.text.contains("Идите до"));
    assert_eq!(plans.count(), 1);
}

#[test]
fn an_error_in_the_text_gets_its_line_and_its_fix() {
    let hints = climb(&corridor(), "вправо¶закрасит", false);
    assert_eq!(hints[2].lines, [2]);
    assert!(hints[3].text.contains("Строка 2: «закрасить»."));
    assert_eq!(hints[3].edited.as_deref(), Some("вправо\nзакрасить"));
}

#[test]
fn an_unfinished_program_gets_the_next_step_of_the_model() {
    let text = "нц пока справа стена¶закрасить¶вверх¶кц¶закрасить";
    let hints = climb(&built_in("oge-05"), text, false);
    assert!(hints[0].text.contains("верно, но это ещё не все клетки"));
    assert_eq!(hints[2].lines, [5]);
    assert!(
        hints[3]
            .text
            .starts_with("После «закрасить» допишите «вправо».")
    );
}

#[test]
fn the_next_step_declares_the_variable_that_it_needs() {
    let hints = climb(&built_in("for-03"), "алг¶нач¶цел n¶ввод n¶кон", false);
    let step = "допишите «цел дом; нц для дом от 1 до n шаг 2; кц»";
    assert!(hints[3].text.contains(step), "{}", hints[3].text);
}

#[test]
fn without_a_correction_only_what_the_run_has_shown_is_told() {
    let (corridor, digits) = (corridor(), built_in("num-03"));
    for (task, text, line, fact) in [
        (&corridor, "закрасить¶вверх", 2, "останавливается"),
        (
            &corridor,
            "закрасить¶нц 2 раз¶вправо¶кц",
            3,
            "уходит из нужной клетки",
        ),
        (&digits, "цел n¶ввод n¶вывод n + 1¶n := 0", 3, "печатает"),
    ] {
        let hints = climb(task, text, false);
        assert!(hints[0].text.ends_with('?'), "{}", hints[0].text);
        assert_eq!(hints[2].lines, [line], "{text}");
        assert!(hints[2].text.contains(fact), "{}", hints[2].text);
        assert!(hints[3].edited.is_none() && hints[3].text.contains("не нашлось"));
    }
}

#[test]
fn a_breach_of_the_rules_has_hints_of_its_own() {
    let text = corridor()
        .text()
        .replacen("название", "нужно: нц\nназвание", 1);
    let task = Task::read(Source::new("", &text)).unwrap();
    let hints = climb(&task, "закрасить¶вправо¶закрасить¶вправо¶закрасить", false);
    assert!(hints[0].text.starts_with("Результат верный, но"));
    assert_eq!(hints[2].lines, [1, 3, 5]);
}

#[test]
fn a_copy_for_a_test_without_hints_has_no_plan_and_no_idea() {
    let task = corridor();
    assert_eq!(pupils_copy(&task).plan(), task.plan());
    let family = Family::of(&task, JudgeOptions::default()).unwrap();
    let text = family.copy_without_hints().unwrap();
    assert!(
        !text.contains("Идите") && !text.contains("Клеток"),
        "{text}"
    );
}
