use crate::actors;
use crate::base::source::Source;
use crate::language::analyze::compile;
use crate::teaching::task::{Family, JudgeOptions, Task, Verdict};

/// `/` ends a line. Further algorithms may follow a `кон`.
fn program(body: &str) -> String {
    let end = if body.contains("/кон") {
        ""
    } else {
        "\nкон"
    };
    format!(
        "алг\nнач\n{}{end}",
        body.replace('/', "\n").replace('÷', "/")
    )
}

fn task(statement: &str, inputs: &[&str], model: &str) -> Task {
    let inputs: String = inputs
        .iter()
        .map(|input| format!("[ввод]\n{input}\n"))
        .collect();
    let model = program(model);
    let text =
        format!("задача 2\nпроверять: вывод\n[условие]\n{statement}\n{inputs}[решение]\n{model}");
    Task::read(Source::new("", &text)).unwrap()
}

/// The mark or `?`, and its reason.
fn judged(task: &Task, body: &str) -> String {
    let program = compile(Source::new("", &program(body)), actors::dialect());
    let program = program.unwrap_or_else(|refused| panic!("{body}: {}", refused.plain()));
    let family = Family::of(task, JudgeOptions::default()).unwrap();
    let verdict = Verdict::of(&program, &family).unwrap();
    let mark = verdict.mark().map_or("?".into(), |mark| mark.to_string());
    format!("{mark} {}", verdict.reason(&program.source))
}

/// Each answer is `start` and a tail. What is said must begin with the mark, and have the rest.
fn expect(task: &Task, start: &str, cases: &[(&str, &str)]) {
    let mut faults = Vec::new();
    for (tail, wanted) in cases {
        let said = judged(task, &format!("{start}/{tail}"));
        if said[..1] != wanted[..1] || !said.contains(wanted[1..].trim()) {
            faults.push(format!("{tail}\n  said {said}\n  wanted {wanted}"));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

const SUM: &str = "цел a, b/ввод a, b/цел s = a + b";

fn sum_task() -> Task {
    task(
        "",
        &["2 3", "7 -9", "0 0", "4 4"],
        &format!("{SUM}/вывод s"),
    )
}

#[test]
fn labels_and_echoes_cost_nothing() {
    let tails = [
        r#"вывод "Сумма 2 чисел: ", s"#,
        r#"вывод "Сумма ", 2, " чисел равна ", s, " (из 100).""#,
        r#"вывод a, " + ", b, " = ", s"#,
        r#"вывод a, "+", b, "=", s"#,
        r#"вывод "сумма-", s"#,
        r#"вывод "Ответ -", s"#,
        r#"вывод "Задача 1", s"#,
        r#"вывод s, " — это сумма чисел ", a, " и ", b, нс, "Конец. Вопросов нет?""#,
        r#"вывод "Сумма 2 чисел: " + цел_в_лит(s) + "!""#,
        r#"лит т = "Итог за 1 день: "/т := т + цел_в_лит(s)/вывод т"#,
        r#"если s < 0 то вывод "-" все/вывод iabs(s)"#,
        r#"если s < 0 то вывод "Итог: -", -s иначе вывод "Итог: ", s все"#,
        r#"вывод s * 1.0:8:2"#,
        r#"вывод "Сумма: ", s, нс, "Ещё раз: ", s"#,
        r#"вывод "Числа: ", a, " ", b, нс/a := a + b/вывод a"#,
    ];
    expect(&sum_task(), SUM, &tails.map(|tail| (tail, "2")));
}

#[test]
fn a_wrong_answer_is_named() {
    let cases = [
        (r#"вывод "Ответ: ""#, "0 ответ не напечатан"),
        (r#"вывод "Из 5: ", s + 1"#, "0 напечатано «6», а нужно «5»"),
        ("вывод -s", "0 напечатано «-5», а нужно «5»"),
        (r#"вывод s, " ", a * b"#, "0 напечатано лишнее: «6»"),
        (r#"вывод 0, нс, s"#, "0 напечатано лишнее: «0»"),
        (r#"вывод s, нс, "NO""#, "0 напечатано лишнее: «NO»"),
        ("вывод a", "0 напечатано «2», а нужно «5»"),
        (
            r#"вывод "Итог: ", s, нс/s := s * s/вывод "Итог: ", s"#,
            "0 лишнее",
        ),
    ];
    expect(&sum_task(), SUM, &cases);
}

#[test]
fn a_further_result_with_a_label_is_a_question() {
    let cases = [
        (
            r#"вывод "Сумма ", s, ", произведение ", a * b"#,
            "? напечатано ещё и «6»",
        ),
        (r#"вывод "Сумма ", s + 1, ", произведение ", a * b"#, "0"),
        (
            r#"если s = 0 то вывод "ничего" иначе вывод s все"#,
            "? другие слова",
        ),
    ];
    expect(&sum_task(), SUM, &cases);
}

#[test]
fn a_prompt_is_free_and_a_running_answer_is_not() {
    let start = "цел n, i, x, s = 0/ввод n/нц для i от 1 до n";
    let model = format!("{start}/ввод x/s := s + x/кц/вывод s");
    let task = task("", &["3 1 2 4", "2 5 6", "3 2 2 2"], &model);
    let cases = [
        (r#"вывод "т[", i, "]="/ввод x/s := s + x/кц/вывод s"#, "2"),
        (
            r#"вывод "Осталось ", n - i + 1, ":"/ввод x/s := s + x/кц/вывод s"#,
            "2",
        ),
        (
            r#"вывод i, "-е из ", n/ввод x/вывод "принято ", x, нс/s := s + x/кц/вывод s"#,
            "2",
        ),
        (
            r#"ввод x/s := s + x/вывод s, нс/кц"#,
            "0 напечатано лишнее: «1»",
        ),
        (r#"ввод x/s := s + x/вывод "Сумма: ", s, нс/кц"#, "0 лишнее"),
        (
            r#"вывод "Пока ", s, нс/ввод x/s := s + x/кц/вывод "Всего ", s"#,
            "0 лишнее",
        ),
    ];
    expect(&task, start, &cases);
}

#[test]
fn an_answer_that_was_read_stands_in_one_place() {
    let start = "цел a, b/ввод a, b";
    let task = task(
        "",
        &["2 3", "9 7", "4 4"],
        &format!("{start}/вывод imax(a, b)"),
    );
    let cases = [
        (
            r#"вывод "Из ", a, " и ", b, " больше "/если a > b то вывод a иначе вывод b все"#,
            "2",
        ),
        (
            r#"если a > b то вывод a, " больше ", b иначе вывод b, " больше ", a все"#,
            "2",
        ),
        (r#"вывод a, " ", b"#, "? в другом месте"),
        (
            r#"если a >= b то вывод "max ", a, нс все/если b >= a то вывод "max ", b все"#,
            "0 лишнее",
        ),
    ];
    expect(&task, start, &cases);
}

#[test]
fn a_list_may_follow_its_input_and_be_numbered() {
    let start = "цел n, i/ввод n/целтаб т[1:n]/нц для i от 1 до n/ввод т[i]/кц";
    let double = "нц для i от 1 до n/т[i] := 2 * т[i]/кц";
    let show = "/кон/алг печать(цел n, целтаб т[1:n])/нач/цел i/нц для i от 1 до n/вывод т[i], \" \"/кц/вывод нс/кон";
    let task = task(
        "",
        &["3 1 2 4", "2 5 -6"],
        &format!("{start}/{double}/печать(n, т){show}"),
    );
    let cases = [
        (&*format!("печать(n, т)/{double}/печать(n, т){show}"), "2"),
        (
            r#"нц для i от 1 до n/вывод "т[", i, "]=", 2 * т[i], "; "/кц"#,
            "2",
        ),
        (r#"нц для i от 1 до n/вывод i, ") ", 2 * т[i], нс/кц"#, "2"),
        (
            "нц для i от 1 до n/вывод 2 * т[i]/кц",
            "0 напечатаны слитно",
        ),
        (r#"нц для i от 2 до n/вывод 2 * т[i], " "/кц"#, "0"),
        (
            r#"нц для i от 1 до n - 1/вывод 2 * т[i], " "/кц"#,
            "0 не хватает «8»",
        ),
    ];
    expect(&task, start, &cases);
}

#[test]
fn a_fixed_word_is_taken_in_any_spelling_but_not_beside_its_rival() {
    let start = "цел n/ввод n";
    let say = |even: &str, odd: &str| {
        format!(r#"если mod(n, 2) = 0 то вывод "{even}" иначе вывод "{odd}" все"#)
    };
    let task = task(
        "",
        &["4", "7"],
        &format!("{start}/{}", say("чётное", "нечётное")),
    );
    let cases = [
        (&*say("ЧЕТНОЕ", "Нечетное."), "2"),
        (&say("чeтнoe", "не чётное"), "2"),
        (&say("Число чётное", "Число нечётное"), "2"),
        (
            &format!(
                r#"вывод "Чётное или нечётное? ", n, " — "/{}"#,
                say("чётное", "нечётное")
            ),
            "2",
        ),
        (
            r#"если mod(n, 2) = 1 то вывод "не" все/вывод "чётное""#,
            "2",
        ),
        (
            &say("even", "odd"),
            "? вместо «чётное» напечатаны другие слова",
        ),
        ("вывод mod(n, 2) = 0", "?"),
        (
            &say("нечётное", "чётное"),
            "0 напечатано «нечётное», а нужно «чётное»",
        ),
        (&say("Число чётное", "Число чётное"), "0"),
        (
            r#"если mod(n, 2) = 0 то вывод "чётное", нс все/вывод "нечётное""#,
            "0 лишнее",
        ),
        ("вывод mod(n, 2)", "0"),
    ];
    expect(&task, start, &cases);
}

#[test]
fn a_computed_string_must_be_exact() {
    let start = "лит с/ввод с";
    let task = task("", &["кот", "Да"], &format!("{start}/вывод с + с"));
    let cases = [
        (r#"вывод "Слово ", с, " дважды-", с + с"#, "2"),
        (r#"вывод "Ответ", с, с"#, "2"),
        (
            "вывод верхний регистр(с + с)",
            "0 большие и маленькие буквы",
        ),
        (r#"вывод с, " ", с"#, "0"),
    ];
    expect(&task, start, &cases);
}

#[test]
fn a_real_has_a_tolerance_and_a_long_row_of_digits_has_none() {
    let third = task("", &["10"], "цел n/ввод n/вывод n ÷ 3");
    let cases = [
        ("вывод n ÷ 3:0:7", "2"),
        ("вывод n ÷ 3:0:2", "0 слишком грубо округлён: «3.33»"),
    ];
    expect(&third, "цел n/ввод n", &cases);
    let digits = task("", &["1"], "цел n/ввод n/нц 25 раз/вывод n/кц");
    expect(
        &digits,
        "цел n/ввод n",
        &[("нц 24 раз/вывод n/кц/вывод 2", "0")],
    );
}

#[test]
fn a_models_prompts_and_labels_are_no_part_of_its_answer() {
    let read = r#"цел a, b/вывод "Сколько? "/ввод a/вывод "b[", 1, "] = "/ввод b"#;
    for (statement, model, answer) in [
        ("", r#"вывод "Сумма: ", a + b, нс, "YES", нс"#, "5\nYES"),
        (
            "",
            r#"вывод "Сумма чисел ", a, " и ", b, " равна ", a + b, " руб.""#,
            "5",
        ),
        (
            "",
            r#"вывод "Итог", нс, "x1=", a * b, ", x2=", a - b"#,
            "6 -1",
        ),
        (
            "",
            r#"если a < b то вывод "Больше ", b иначе вывод "NO" все"#,
            "3",
        ),
        (
            "",
            r#"если a < b то вывод "прибыль ", b - a иначе вывод "убыток ", a - b все"#,
            "прибыль 1",
        ),
        (
            "",
            r#"если a < b то вывод "Ответ: да" иначе вывод "Ответ: нет" все"#,
            "да",
        ),
        ("", r#"вывод "Привет, ", a"#, "Привет, 2"),
        ("", r#"вывод a, " ", a * a, нс, a, ":", b"#, "2 4\n2:3"),
        (
            "Выведите «Сумма равна N».",
            r#"вывод "Сумма равна ", a + b"#,
            "Сумма равна 5",
        ),
    ] {
        let task = task(statement, &["2 3"], &format!("{read}/{model}"));
        let example = task.example().unwrap();
        assert_eq!(example.expected.output.as_deref(), Some(answer), "{model}");
    }
}

#[test]
fn words_that_the_input_picks_count_beside_a_number() {
    let start = "цел n/ввод n";
    let say = |gain: &str, loss: &str| {
        format!(r#"если n > 0 то вывод "{gain} ", n + 0 иначе вывод "{loss} ", -n все"#)
    };
    let task = task(
        "",
        &["4", "-7"],
        &format!("{start}/{}", say("прибыль", "убыток")),
    );
    let cases = [
        (&*say("Прибыль:", "Убыток:"), "2"),
        (&say("убыток", "прибыль"), "0"),
        (&say("доход", "расход"), "?"),
        ("вывод iabs(n)", "?"),
    ];
    expect(&task, start, &cases);
}

#[test]
fn what_all_of_a_models_answers_share_is_a_label() {
    let start = "цел n/ввод n";
    let say = |before: &str, leap: &str, plain: &str| {
        format!(r#"если mod(n, 4) = 0 то вывод {before}"{leap}" иначе вывод {before}"{plain}" все"#)
    };
    let full = say(r#""Год ", n, "#, " високосный", " обычный");
    for model in [
        &full,
        &say("n, ", " - високосный", " - обычный"),
        &say("", "Ответ: год високосный", "Ответ: год обычный"),
        &format!("вывод n/{}", say("", " високосный", " обычный")),
    ] {
        let task = task("", &["2024", "2023"], &format!("{start}/{model}"));
        let example = task.example().unwrap();
        assert_eq!(
            example.expected.output.as_deref(),
            Some("високосный"),
            "{model}"
        );
        let cases = [
            (&*full, "2"),
            (&say("", "високосный", "обычный"), "2"),
            (&say("", "Это високосный год", "Это обычный год"), "2"),
            (&say("", "високосный", "не високосный"), "?"),
            (&say("", "год обычный", "год високосный"), "0"),
            (&format!(r#"{full}/вывод нс, "Год ", n, " обычный""#), "0"),
            (&format!(r#"{full}/вывод нс, "Это обычный год""#), "?"),
        ];
        expect(&task, start, &cases);
    }
}

#[test]
fn labelled_results_in_another_order_or_in_words_are_a_question() {
    let start = "цел a, b/ввод a, b/цел s = a + b, p = a * b";
    let model = r#"вывод "Сумма ", s, нс, "Произведение ", p"#;
    let task = task("", &["2 3", "4 -4"], &format!("{start}/{model}"));
    let cases = [
        (r#"вывод s, " сумма, ", p, " произведение""#, "2"),
        (
            r#"вывод "Произведение: ", p, нс, "Сумма: ", s"#,
            "? в другом порядке",
        ),
        (
            r#"вывод "Произведение: ", s, нс, "Сумма: ", p"#,
            "? перепутаны",
        ),
        (
            r#"если s = 0 то вывод "Суммы нет" иначе вывод s все/вывод нс, p"#,
            "? другие слова",
        ),
        (r#"вывод "Ответ: ", p, " ", s"#, "0"),
    ];
    expect(&task, start, &cases);
}
