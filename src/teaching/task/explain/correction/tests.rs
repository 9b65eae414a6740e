use super::*;
use crate::base::diagnostic::apply_edits;
use crate::teaching::task::JudgeOptions;

/// `¶` ends a line.
fn corrected(task: &Task, text: &str) -> Option<Correction> {
    let family = Family::of(task, JudgeOptions::default()).unwrap();
    let source = Source::new("", &text.replace('¶', "\n"));
    let program = compile(source, actors::dialect()).unwrap();
    let verdict = Verdict::of(&program, &family).unwrap();
    at_once(Correction::find(&program, &verdict, &family))
}

fn task(id: &str) -> Task {
    Task::built_in(id).unwrap().unwrap()
}

fn advice(id: &str, text: &str) -> Option<String> {
    Some(corrected(&task(id), text)?.advice().join("; "))
}

#[test]
fn each_kind_of_slip_gets_its_line_and_its_edit() {
    let cases = [
        (
            "нц пока снизу стена¶закрасить¶влево¶кц",
            Some("строка 3: замените «влево» на «вправо»"),
        ),
        (
            "нц пока снизу свободно¶закрасить¶вправо¶кц",
            Some("строка 1: замените «снизу свободно» на «снизу стена»"),
        ),
        (
            "если снизу стена то¶закрасить¶вправо¶все",
            Some("строка 1: вместо «если» нужен цикл «нц пока»"),
        ),
        (
            "нц пока снизу стена¶вправо¶закрасить¶кц",
            Some("строка 2: поменяйте местами «вправо» и «закрасить»"),
        ),
        (
            "нц пока снизу стена¶закрасить¶кц¶вправо",
            Some("строка 4: поставьте «вправо» перед «кц»"),
        ),
        (
            "нц пока снизу стена¶закрасить¶вправо¶кц¶закрасить",
            Some("строка 5: уберите «закрасить»"),
        ),
        (
            "нц пока снизу стена¶вправо¶кц",
            Some("строка 2: перед «вправо» допишите «закрасить»"),
        ),
        (
            "нц пока снизу стена и сверху стена¶закрасить¶вправо¶кц",
            Some("строка 1: замените «и» на «или»"),
        ),
        ("вправо¶вправо", None),
    ];
    for (text, expected) in cases {
        assert_eq!(advice("a21", text).as_deref(), expected, "{text}");
    }
}

#[test]
fn a_spare_move_is_dropped() {
    let text = "нц пока снизу стена¶закрасить¶вниз¶вправо¶кц";
    assert_eq!(advice("a21", text).unwrap(), "строка 3: уберите «вниз»");
}

#[test]
fn the_real_slip_comes_before_an_edit_that_makes_up_for_it() {
    let text = "алг¶нач¶цел n, i, s, k¶ввод n¶целтаб т[1:n]¶s := 0¶\
                нц для i от 1 до n; ввод т[i]; s := s + т[i]; кц¶k := 0¶\
                нц для i от 1 до n¶если т[i]>=s/n то k := k + 1 все¶кц¶вывод k¶кон";
    let found = advice("tab-02", text).unwrap();
    assert_eq!(found, "строка 10: замените «>=» на «>»");

    let found = advice("tab-02", &text.replace("s := 0¶", "")).unwrap_or_default();
    assert!(!found.contains("«s := 1»"), "{found}");
}

#[test]
fn numbers_that_run_together_get_a_space() {
    let text = "цел n¶ввод n¶вывод div(n, 3600), mod(div(n, 60), 60)";
    let found = advice("num-01", text).unwrap();
    assert!(found.contains("div(n, 3600), \" \", mod("), "{found}");
}

#[test]
fn a_latin_letter_that_looks_russian_is_named() {
    let text = "лит s, t¶цел i¶ввод s¶t := \"\"¶нц для i от 1 до длин(s)¶\
                если s[i] = \"p\" то t := t + \"л\" иначе t := t + s[i] все¶кц¶вывод t";
    let found = advice("str-07", text).unwrap();
    assert!(found.ends_with("а не латинские)"), "{found}");
}

#[test]
fn a_missing_command_is_not_blamed_on_its_neighbour() {
    let text = "нц пока справа свободно¶закрасить¶вправо¶кц";
    assert_eq!(
        corrected(&task("ex10-3"), text).unwrap().pointer(),
        "Посмотрите на строку 4: рядом с ней не хватает одной команды."
    );
}

#[test]
fn two_slips_get_two_lines_and_two_edits() {
    let text = "нц пока снизу свободно¶закрасить¶влево¶кц";
    let correction = corrected(&task("a21"), text).unwrap();
    assert_eq!(
        correction.pointer(),
        "Посмотрите на строки 1 и 3: там нужны 2 правки."
    );
    assert_eq!(
        correction.advice(),
        [
            "строка 1: замените «снизу свободно» на «снизу стена»",
            "строка 3: замените «влево» на «вправо»"
        ]
    );
}

#[test]
fn the_model_lends_a_command_in_the_pupils_own_names() {
    let text = "алг¶нач¶цел ч, итог¶ввод ч¶итог := 1¶нц пока ч > 0¶итог := итог + mod(ч, 10)¶кц¶\
                вывод \"Сумма: \", итог¶кон";
    assert_eq!(
        advice("num-03", text).unwrap(),
        "строка 5: замените «1» на «0»; \
         строка 7: после «итог := итог + mod(ч, 10)» допишите «ч := div(ч, 10)»"
    );
}

#[test]
fn a_forgotten_loop_goes_round_the_pupils_commands() {
    let text = "алг\nнач\n  закрасить\n  вправо | дальше\nкон";
    let correction = corrected(&task("a21"), text).unwrap();
    assert_eq!(
        apply_edits(text, &correction.edits()),
        "алг\nнач\n  нц пока снизу стена\n    закрасить\n    вправо | дальше\n  кц\nкон"
    );
}

#[test]
fn two_commands_for_one_place_are_told_in_their_order() {
    assert_eq!(
        advice("a21", "нц пока снизу стена¶кц").unwrap(),
        "строка 1: после «нц пока снизу стена» допишите «закрасить», потом «вправо»"
    );
}

#[test]
fn another_approach_is_mended_and_not_replaced() {
    let text = "алг¶нач¶лит т¶цел i, s¶ввод т¶i := 0¶s := 0¶нц пока i < длин(т)¶\
                s := s + код(т[i]) - код(\"0\")¶i := i + 1¶кц¶вывод s¶кон";
    let correction = corrected(&task("num-03"), text).unwrap();
    let edits = correction.edits();
    assert!(edits.iter().all(|edit| !edit.text.contains("mod")));
    assert_eq!(advice("num-03", "цел n¶ввод n¶вывод n"), None);
}

#[test]
fn a_printed_value_is_mended_between_the_pupils_own_labels() {
    let text = "цел n¶ввод n¶вывод div(n, 3600), \" ч \", div(n, 60), \" мин\"";
    let edits = corrected(&task("num-01"), text).unwrap().edits();
    let edited = apply_edits(&text.replace('¶', "\n"), &edits);
    assert!(
        edited.ends_with("\" ч \", mod(div(n, 60), 60), \" мин\""),
        "{edited}"
    );
}

#[test]
fn a_word_that_its_line_has_twice_is_shown_in_its_clause() {
    let text = "цел n, s = 0¶ввод n¶нц пока n > 0¶s := s + mod(n, 10); n := mod(n, 10)¶кц¶вывод s";
    let found = advice("num-03", text).unwrap();
    assert!(
        found.ends_with("«n := mod(n, 10)» на «n := div(n, 10)»"),
        "{found}"
    );
}

#[test]
fn marking_looks_for_one_edit_only() {
    let task = task("a21");
    let family = Family::of(&task, JudgeOptions::default()).unwrap();
    for (condition, is_found) in [("стена", true), ("свободно", false)] {
        let text = format!("нц пока снизу {condition}\nзакрасить\nвлево\nкц");
        let program = compile(Source::new("", &text), actors::dialect()).unwrap();
        let verdict = Verdict::of(&program, &family).unwrap();
        let found = Correction::find_single(&program, &verdict, &family);
        assert_eq!(found.is_some(), is_found);
    }
}
