use super::*;

/// `~` stands for a read.
fn pieces(text: &str) -> Vec<String> {
    text.split('~').map(str::to_owned).collect()
}

fn verdict(expected: &str, printed: &str) -> String {
    compare(expected, &pieces(printed), None).map_or("верно".into(), |found| found.describe())
}

#[test]
fn prompts_labels_and_layout_cost_nothing() {
    for (expected, printed) in [
        ("5", "5"),
        ("5", "Введите 2 числа: ~~Ответ: 5\n"),
        ("5", "a[1]=~a[2]=~S=5"),
        ("5", "~Число 2\n~Число 3\n~всего 5 штук."),
        ("1 2", "~x1=1, x2 = 2"),
        ("1\n-2", "~[1, -2]"),
        ("5", "~5.0"),
        ("0.3333333333", "~0.3333333"),
        ("1e-07", "~0.0000001"),
        ("16\nYES", "~Максимум: 16\nБыл ли медленный: YES"),
        ("2 4", "Введите: ~2 Введите: ~4 Введите: ~"),
        ("да нет", "~да\n~нет\n"),
        ("a=b", "~a=b"),
        ("", "~чисел не нашлось"),
    ] {
        assert_eq!(verdict(expected, printed), "верно", "{printed}");
    }
}

#[test]
fn a_wrong_answer_is_named() {
    for (expected, printed, said) in [
        ("5", "Введите 5 чисел: ~", "ответ не напечатан"),
        ("5", "~Ответ: 6", "напечатано «6», а нужно «5»"),
        ("5", "~-5", "напечатано «-5», а нужно «5»"),
        ("5", "~5 7", "напечатано лишнее: «7»"),
        ("5", "~2\n~5\n", "напечатано «2», а нужно «5»"),
        ("5", "~5\nNO", "напечатано лишнее: «NO»"),
        ("5", "~NO", "напечатано «NO», а нужно «5»"),
        (
            "5 7",
            "~Ответ: 5",
            "напечатан не весь ответ: не хватает «7»",
        ),
        ("NO", "~NO 0", "напечатано лишнее: «0»"),
        (
            "1000000",
            "~1000001",
            "напечатано «1000001», а нужно «1000000»",
        ),
        (
            "3.3333",
            "~3.33",
            "ответ слишком грубо округлён: «3.33» вместо «3.3333»",
        ),
        (
            "1 2",
            "~12",
            "части ответа напечатаны слитно, без пробела или «нс»",
        ),
        (
            "YES",
            "~yes",
            "в ответе перепутаны большие и маленькие буквы: «yes» вместо «YES»",
        ),
    ] {
        assert_eq!(verdict(expected, printed), said, "{printed}");
    }
}

#[test]
fn a_task_may_widen_the_tolerance() {
    assert_eq!(compare("3.3333", &pieces("3.3"), Some(0.05)), None);
    assert!(compare("3.3333", &pieces("3.2"), Some(0.05)).is_some());
}

#[test]
fn a_models_prompts_and_labels_are_no_part_of_its_answer() {
    assert_eq!(
        answer(&pieces("Сколько? ~a[1] = ~Сумма: 7\nYES\n")),
        "7\nYES"
    );
}
