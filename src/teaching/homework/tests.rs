use super::Plan;
use crate::base::source::Source;

fn class(list: &str) -> String {
    let mut plan = Plan::new("", &["a21".into()]);
    plan.variants = 2;
    if let Err(rejection) = plan.read_class(&Source::new("", list)) {
        return rejection.diagnostics[0].message.clone();
    }
    assert_eq!(
        Plan::read(&Source::new("", &plan.write())).unwrap().class,
        plan.class
    );
    Vec::from_iter(plan.class.iter().map(|pupil| pupil.line())).join("; ")
}

fn assert_classes(lists: &[&str], expected: &str) {
    let found = lists.iter().map(|list| (list, class(list)));
    let wrong: Vec<_> = found.filter(|(_, found)| found != expected).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn a_class_list_is_read_as_it_is_pasted_or_exported() {
    assert_classes(
        &[
            "1. Иванов Иван\n\n2)Ким\u{a0} Юлия",
            "• Иванов Иван;\n• Ким Юлия",
            "Иванов Иван, Ким Юлия",
            "1\tИванов Иван\t4\n2\tКим Юлия\t5\n\tСредний балл\t4,5",
            "8А: Иванов Иван; Ким Юлия",
            "Иванов, Иван\nКим, Юлия",
            "Иван\tИванов\nЮлия\tКим",
            "1\tИванов\tИван\tм\t8А\n2\tКим\tЮлия\tж\t8А",
            "Иванов Иван\t8\tИванова Мария\nКим Юлия\t8\tКим Олег",
            "1\tИванов Иван\t2\tКим Юлия",
            "Иванов Иван 12.03.2011\nКим Юлия kim@example.org",
            "Список 8А класса:\nКлассный руководитель: Петрова М. И.\nИванов Иван\nКим Юлия\nВсего: 2",
            "sep=;\nАлгоритмика;;\n№ п/п;Ф.И.О. ученика;ФИО родителя;12.09\n1;Иванов Иван;Иванова Мария;2\n;;;\n2;Ким Юлия;Ким Олег;н",
            "\tИмя\tКласс\tФамилия\n1\tИван\t8А\tИванов\n2\tЮлия\t8А\tКим",
            "№ Фамилия Имя\n1 Иванов Иван\n2 Ким Юлия",
            "Имя,Фамилия,\"Адрес электронной почты\",Группы\nИван,Иванов,i@example.org,\"8А, кружок\"\nЮлия,Ким,k@example.org,",
            "Username,\"First name\",\"Last name\"\nivan,Иван,Иванов\nkim,Юлия,Ким",
            "Фамилия / Имя\tРоли\tПоследний доступ\nПетрова Мария\tУчитель\t12:30\nИванов Иван\tСтудент\t12:30\nКим Юлия\tСтудент\tНикогда",
        ],
        "Иванов Иван: 1; Ким Юлия: 2",
    );
    assert_classes(
        &[
            "Иван;Петрович;Иванов\nЮлия;Олеговна;Ким",
            "Отчество;Имя;Фамилия\nПетрович;Иван;Иванов\nОлеговна;Юлия;Ким",
        ],
        "Иванов Иван Петрович: 1; Ким Юлия Олеговна: 2",
    );
    assert_classes(
        &["Иванов И.П., Ким Ю.", "Иванов\tИ.П.\nКим\tЮ."],
        "Иванов И.П.: 1; Ким Ю.: 2",
    );
    assert_classes(&["Ученик 1\nУченик 2"], "Ученик 1: 1; Ученик 2: 2");
    assert_classes(
        &["Ким;Юлия;8А\nКим;Юлия;8Б"],
        "Ким Юлия 8А: 1; Ким Юлия 8Б: 2",
    );
}

#[test]
fn a_class_list_may_give_the_variants() {
    assert_classes(
        &[
            "Иванов Иван: 2\nКим Юлия:вариант 2",
            "1\tИванов Иван\t2\n2\tКим Юлия\t2",
            "Иванов Иван 2\nКим Юлия (вариант 2)",
            "Иванов Иван — 2 вариант\nКим Юлия, 2",
            "Вариант;ФИО\n2;Иванов Иван\n2;Ким Юлия",
            "Вариант 2:\nИванов Иван\nКим Юлия",
        ],
        "Иванов Иван: 2; Ким Юлия: 2",
    );
    assert!(class("Иванов Иван\t1\nКим Юлия\t3").contains("такого варианта нет"));
    assert!(class("Список класса").contains("ни одной фамилии"));
}

#[test]
fn variants_that_are_written_down_stay_when_the_list_grows() {
    let start = "домашняя работа 1\nвариантов: 2\n[задачи]\na21\n[класс]\n; моё\n";
    let list = "1\tИванов\tИван\t12.03.2011\nКим Юлия: 1\nОрлов Олег, Ли Ян\n";
    let written = Plan::with_variants_written(&Source::new("", &format!("{start}{list}")));
    let written = written.unwrap().unwrap();
    assert_eq!(
        written,
        format!("{start}1\tИванов\tИван\t12.03.2011: 1\nКим Юлия: 1\nОрлов Олег: 1\nЛи Ян: 2\n")
    );

    let class = |text: &str| Plan::read(&Source::new("", text)).unwrap().class;
    assert_eq!(
        class(&written.replace("; моё", "Абрамов Егор"))[1..],
        class(&format!("{start}{list}"))
    );
}

#[test]
fn a_comment_after_a_name_changes_neither_the_name_nor_the_variant() {
    let start = "домашняя работа 1\nвариантов: 2\n[задачи]\na21\n[класс]\n";
    let source = Source::new(
        "",
        &format!("{start}Ким Юлия: 2 ; болела\nОрлов Олег ; срок: 1\n"),
    );
    let written = Plan::with_variants_written(&source).unwrap().unwrap();
    assert_eq!(
        written,
        format!("{start}Ким Юлия: 2 ; болела\nОрлов Олег: 2 ; срок: 1\n")
    );
    let class = Plan::read(&Source::new("", &written)).unwrap().class;
    assert_eq!(
        Vec::from_iter(class.iter().map(|pupil| pupil.line())),
        ["Ким Юлия: 2", "Орлов Олег: 2"]
    );
}
