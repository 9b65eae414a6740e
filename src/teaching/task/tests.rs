use rayon::prelude::*;

use super::*;
use crate::actors;
use crate::language::analyze::compile;
use crate::properties::shipped_with;

#[test]
fn every_shipped_solution_passes_its_whole_family() {
    let texts = shipped_with(".task");
    texts.par_iter().for_each(|text| {
        let task = Task::read(Source::new("", text)).unwrap();
        assert!(
            !task.title.is_empty() && !task.statement.is_empty(),
            "{text}"
        );
        if task.problem().is_some() {
            return assert!(task.check_problems().is_ok(), "{}", task.title);
        }
        let tried = Family::unchecked(
            &task,
            JudgeOptions {
                seed: 1,
                max_steps: None,
            },
        )
        .and_then(|family| family.check());
        assert!(tried.is_ok_and(|fields| fields > 0), "{}", task.title);
    });
}

#[test]
fn doing_nothing_solves_no_task() {
    let idle = compile(Source::new("", "алг\nнач\nкон"), actors::dialect());
    let idle = idle.unwrap();
    for (id, _) in built_in::program_titles() {
        let sample = Task::built_in(&id).unwrap().unwrap().example().unwrap();
        assert!(
            Trial::run(&idle, &sample, JudgeOptions::default(), None).is_wrong(),
            "{id}"
        );
    }
}

fn verdict(task: &Task, text: &str) -> (u8, String) {
    let (mark, reason) = verdict_or_doubt(task, text);
    (mark.expect(&reason), reason)
}

fn verdict_or_doubt(task: &Task, text: &str) -> (Option<u8>, String) {
    let program = compile(Source::new("", text), actors::dialect().untrusted()).unwrap();
    let verdict = Verdict::of(
        &program,
        &Family::of(task, JudgeOptions::default()).unwrap(),
    )
    .unwrap();
    (verdict.mark(), verdict.reason(&program.source))
}

#[test]
fn every_variant_is_solved_by_its_turned_solution() {
    built_in::program_titles().par_iter().for_each(|(id, _)| {
        let task = Task::built_in(id).unwrap().unwrap();
        for symmetry in Symmetry::ALL.into_iter().filter(|_| task.checks.field) {
            let turned = task.turned(symmetry).unwrap();
            for sample in turned.showcase(3, 14, 10).unwrap() {
                let trial = Trial::run(
                    turned.solution().unwrap(),
                    &sample,
                    JudgeOptions::default(),
                    None,
                );
                assert!(!trial.is_wrong(), "{id} {symmetry:?}");
            }
        }
    });
}

#[test]
fn a_pupils_copy_has_no_solution_and_still_tells_right_from_wrong() {
    for (id, symmetry) in [
        ("ex10-3", Symmetry::Turn90),
        ("seq-02", Symmetry::Plain),
        ("turtle-02", Symmetry::Plain),
        ("jugs-02", Symmetry::Plain),
    ] {
        let task = Task::built_in(id)
            .unwrap()
            .unwrap()
            .turned(symmetry)
            .unwrap();
        let text = Family::of(&task, JudgeOptions::default())
            .unwrap()
            .pupils_copy()
            .unwrap();
        let copy = Task::read(Source::new("", &text)).unwrap();
        assert!(
            copy.solution().is_none() && !text.contains("[решение]"),
            "{text}"
        );
        assert_eq!(
            (&copy.statement, &copy.starter),
            (&task.statement, &task.starter)
        );
        assert_eq!(
            verdict(&copy, task.solution().unwrap().source.text()).0,
            2,
            "{id}"
        );
        assert_eq!(verdict(&copy, &task.starter).0, 0, "{id}");
    }
}

#[test]
fn a_required_construct_must_be_there_and_do_some_work() {
    let text = "задача 2\nпроверять: вывод\nнужно: нц пока, вспомогательный алгоритм\nнельзя: выбор\n\
                команд не больше: 6\n[решение]\nалг\nнач\nцел i = 0\nнц пока i < 2\n\
                i := i + 1; единица\nкц\nкон\nалг единица\nнач\nвывод 1, нс\nкон";
    let task = Task::read(Source::new("", text)).unwrap();
    let helper = "\nкон\nалг раз1\nнач\nвывод \"1 \"\nкон";
    let twice = |body| format!("цел i = 0\nнц пока i < 2\ni := i + 1; {body}\nкц");
    let idle_loop = "ничего не делает то, что требует условие: цикл «нц пока»";
    let idle_helper = "ничего не делает то, что требует условие: вспомогательный алгоритм";
    for (body, breach) in [
        (
            "раз1; раз1",
            "нет того, что требует условие: цикл «нц пока»",
        ),
        ("нц пока нет\nраз1\nкц\nраз1; раз1", idle_loop),
        ("нц пока да\nраз1; раз1; выход\nкц", idle_loop),
        (&(twice("") + "\nраз1; раз1"), idle_loop),
        (&twice("вывод 1, нс"), idle_helper),
        (
            &twice("выбор при да: раз1 все"),
            "есть то, что запрещает условие: команда «выбор» (строка 5)",
        ),
        (
            &twice("раз1; вывод нс; вывод нс"),
            "в программе 7 команд, а можно не больше 6",
        ),
    ] {
        let expected = (1, format!("результат верный, но {breach}"));
        assert_eq!(
            verdict(&task, &format!("алг\nнач\n{body}{helper}")),
            expected
        );
    }
}

#[test]
fn a_construct_for_show_earns_1() {
    let max = "цел a, b, c\nввод a, b, c\nвывод imax(a, imax(b, c))";
    let reverse = "цел n\nввод n\nназад(n)\nкон\nалг назад(цел n)\nнач\nцел x\n\
                   если n > 0 то ввод x; назад(n - 1); вывод x, \" \" все";
    for (id, body) in [
        ("num-02", format!("{max}\nесли a > b то a := b все")),
        ("num-02", format!("{max}\nесли нет то вывод 0 все")),
        ("tab-01", format!("целтаб т[1:5]\nт[5] := 1\n{reverse}")),
        ("tab-01", format!("целтаб т[1:5]\nт[1] := 1\nцел y = т[1]\n{reverse}")),
        ("num-04", "цел m\nввод m\nвыбор при да: если m = 2 то вывод 28 иначе вывод 30 + mod(m + div(m, 8), 2) все все".into()),
    ] {
        let task = Task::built_in(id).unwrap().unwrap();
        let (mark, reason) = verdict(&task, &format!("алг\nнач\n{body}\nкон"));
        assert!(mark == 1 && reason.contains("ничего не делает"), "{body}: {reason}");
    }
}

#[test]
fn a_function_or_a_recursion_for_show_earns_1() {
    let program =
        |main: &str, helper: &str| format!("алг\nнач\nцел n\nввод n\n{main}\nкон\n{helper}\nкон");
    let model = program(
        "вывод с(n)",
        "алг цел с(цел n)\nнач\nесли n = 0 то знач := 0; выход все\nзнач := n + с(n - 1)",
    );
    let mutual = program(
        "вывод с(n)",
        "алг цел с(цел n)\nнач\nесли n = 0 то знач := 0 иначе знач := т(n) все\nкон\n\
         алг цел т(цел n)\nнач\nзнач := n + с(n - 1)",
    );
    let formula = "div(n * (n + 1), 2)";
    let unused = program(
        &format!("цел x = с(n)\nвывод {formula}"),
        "алг цел с(цел n)\nнач\nесли n = 0 то знач := 0 иначе знач := n + с(n - 1) все",
    );
    let printing = program(
        "цел x = с(n)",
        &format!("алг цел с(цел n)\nнач\nзнач := {formula}\nвывод знач"),
    );
    let once = program(
        "вывод с(n, да)",
        &format!(
            "алг цел с(цел n, лог ещё)\nнач\nесли ещё то знач := с(n, нет) иначе знач := {formula} все"
        ),
    );
    for (rule, marks) in [("функция", [2, 2, 1, 1, 2]), ("рекурсия", [2, 2, 1, 1, 1])]
    {
        let text = format!(
            "задача 3\nпроверять: вывод\nнужно: {rule}\n[ввод]\n1\n[ввод]\n6\n[решение]\n{model}"
        );
        let task = Task::read(Source::new("", &text)).unwrap();
        let given = [&model, &mutual, &unused, &printing, &once].map(|text| verdict(&task, text).0);
        assert_eq!(given, marks, "{rule}");
    }
}

#[test]
fn nothing_is_asked_of_a_construct_that_the_model_does_not_do() {
    let model = "алг\nнач\nцел n\nввод n\nесли n > 0 то вывод n * n все\nкон";
    let text = format!("задача 2\nпроверять: вывод\nнужно: если\n[ввод]\n3\n[решение]\n{model}");
    assert_eq!(
        verdict(&Task::read(Source::new("", &text)).unwrap(), model).0,
        2
    );
}

#[test]
fn a_rare_slip_earns_1_and_a_lucky_constant_earns_0() {
    let task = Task::built_in("oge-16a").unwrap().unwrap();
    let model = task.solution().unwrap().source.text();
    let (mark, reason) = verdict(&task, &model.replace("= 4 то", "= 4 и x < 20000 то"));
    assert!(
        mark == 1
            && reason.contains("напечатано «0», а нужно «1»; на примерах из условия ошибок нет"),
        "{reason}"
    );
    assert_eq!(verdict(&task, "вывод 0").0, 0);
}

#[test]
fn a_long_input_is_shrunk_to_the_one_number_that_matters() {
    let task = Task::built_in("seq-01").unwrap().unwrap();
    let model = task.solution().unwrap().source.text();
    let (_, reason) = verdict(&task, &model.replace("сумма + x", "сумма + imin(x, 90)"));
    assert!(
        reason.starts_with("на вводе «91 0» напечатано «90», а нужно «91»"),
        "{reason}"
    );
}

#[test]
fn every_length_gets_a_turn_at_being_long() {
    let task = Task::built_in("oge-08").unwrap().unwrap();
    let family = Family::unchecked(&task, JudgeOptions::default()).unwrap();
    let cases: Vec<_> = family
        .samples
        .iter()
        .map(|(_, sample)| sample.case().0)
        .collect();
    for long in 0..6 {
        let is_alone =
            |case: &&Vec<u32>| case.len() == long + 1 && case.iter().sum::<u32>() == case[long];
        assert!(
            cases.iter().filter(is_alone).any(|case| case[long] >= 40),
            "{long}"
        );
    }
    assert!(
        cases
            .iter()
            .any(|case| case.len() == 6 && case.iter().all(|&offset| offset >= 40))
    );
}

#[test]
fn a_teachers_family_follows_the_numbers_in_an_answer_within_its_ranges() {
    let text = "задача 2\nпроверять: вывод\n[генератор]\nалг\nнач\nцел n = длина(1, 500)\n\
                вывод n, нс\nнц n раз\nвывод выбрать(-70000, 90000), нс\nкц\nкон\n[решение]\n";
    let sum = |slip: &str| {
        format!(
            "алг\nнач\nцел n, x, s = 0\nввод n\nнц n раз\nввод x\n\
                 если {slip} то s := s + 1 все\ns := s + x\nкц\nвывод s\nкон"
        )
    };
    let task = Task::read(Source::new("", &format!("{text}{}", sum("нет")))).unwrap();
    for slip in [
        "x = 54321",
        "x = -777 * 7",
        "x < -69999",
        "x > 89999",
        "n = 333",
        "n > 499",
    ] {
        assert_eq!(verdict(&task, &sum(slip)).0, 1, "{slip}");
    }
    for beyond in ["x > 90000", "x < -70000", "n > 500"] {
        assert_eq!(verdict(&task, &sum(beyond)).0, 2, "{beyond}");
    }
}

#[test]
fn a_failure_only_on_a_long_input_of_no_stated_limit_is_a_question() {
    let task = Task::built_in("seq-03").unwrap().unwrap();
    let with_table = |size| {
        format!(
            "алг\nнач\nцел n, i, s = 0\nцелтаб т[1:{size}]\nввод n\n\
                 нц для i от 1 до n\nввод т[i]\ns := s + т[i]\nкц\nвывод s / n\nкон"
        )
    };
    assert_eq!(verdict(&task, &with_table(20)).0, 0);
    let (mark, reason) = verdict_or_doubt(&task, &with_table(500));
    assert!(
        mark.is_none() && reason.contains("длина не указана"),
        "{reason}"
    );
}

#[test]
fn an_edit_is_promised_only_if_it_mends_every_boundary() {
    let task = Task::built_in("num-01").unwrap().unwrap();
    let text = "алг\nнач\nцел n, ч = 0, м = 0\nввод n\nнц пока n > 3600\nn := n - 3600; ч := ч + 1\nкц\n\
                нц пока n > 60\nn := n - 60; м := м + 1\nкц\nвывод ч, \" \", м\nкон";
    let program = compile(Source::new("", text), actors::dialect()).unwrap();
    let family = Family::of(&task, JudgeOptions::default()).unwrap();
    let verdict = Verdict::of(&program, &family).unwrap();
    assert_eq!(verdict.mark(), Some(1));
    assert!(Correction::find_single(&program, &verdict, &family).is_none());
}

#[test]
fn a_counted_loop_is_refuted_or_asked_about_however_far_it_counts() {
    let task = Task::built_in("ex10-3").unwrap().unwrap();
    let step = "если справа свободно то вправо; закрасить все";
    for (body, mark) in [
        (format!("нц 500 раз\n{step}\nкц"), Some(0)),
        (format!("нц 20 раз\nнц 15 раз\n{step}\nкц\nкц"), Some(0)),
        (format!("цел N = 3000\nнц N раз\n{step}\nкц"), None),
        (
            format!("нц 3000 раз\nкц\nнц пока справа свободно\n{step}\nкц"),
            Some(2),
        ),
    ] {
        let (given, reason) = verdict_or_doubt(&task, &format!("алг\nнач\nзакрасить\n{body}\nкон"));
        assert_eq!(given, mark, "{body}: {reason}");
    }
}

#[test]
fn a_run_that_would_have_ended_is_a_question_and_an_endless_one_is_not() {
    let task = Task::built_in("num-04").unwrap().unwrap();
    let model = task.solution().unwrap().source.text();
    let delayed = |delay| model.replace("ввод месяц", &format!("ввод месяц\n{delay}"));
    assert_eq!(
        verdict_or_doubt(&task, &delayed("нц 5000000 раз\nкц")).0,
        None
    );
    let endless = delayed("нц пока месяц > 0\nмесяц := месяц + 1\nкц");
    assert_eq!(verdict(&task, &endless).0, 0);
}

#[test]
fn a_comment_under_an_input_is_no_part_of_it() {
    let text = "задача 2\nпроверять: вывод\n[ввод]\n7\n; полегче\n[ввод]\n; 8\n[решение]\nлит с\nввод с\nвывод длин(с)";
    let task = Task::read(Source::new("", text)).unwrap();
    let inputs = task
        .showcase(3, 9, 9)
        .unwrap()
        .into_iter()
        .map(|sample| sample.input().to_owned());
    assert_eq!(Vec::from_iter(inputs), ["7", "; 8"]);
    let family = Family::of(&task, JudgeOptions::default()).unwrap();
    assert!(!family.pupils_copy().unwrap().contains("полегче"));
}
