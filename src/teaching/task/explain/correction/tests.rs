use std::sync::Arc;

use rayon::prelude::*;

use super::*;
use crate::base::source::Source;
use crate::teaching::task::{JudgeOptions, Task, program_titles};

fn compiled(text: &str) -> Option<Arc<Executable>> {
    compile(Source::new("", text), actors::dialect()).ok()
}

/// What a pupil may write for a word. The list owes nothing to the search's own edits.
const SLIPS: [(&str, &str); 27] = [
    ("вправо", "влево"),
    ("вправо", "вниз"),
    ("вправо", ""),
    ("влево", "вверх"),
    ("вверх", "вниз"),
    ("вверх", "вверх; вверх"),
    ("вниз", "вправо"),
    ("вниз", ""),
    ("закрасить", ""),
    ("стена", "свободно"),
    ("свободно", "стена"),
    ("справа", "слева"),
    ("снизу", "сверху"),
    (" и ", " или "),
    (" или ", " и "),
    ("кц", "кц; закрасить"),
    (" > ", " < "),
    (" < ", " > "),
    (" = ", " <> "),
    (" + ", " - "),
    (":= 0", ":= 1"),
    ("до 1 ", "до 2 "),
    ("div(", "mod("),
    ("опустить перо", ""),
    ("вылей A", "вылей B"),
    ("опустить хвост", ""),
    ("кисть(красный)", "кисть(синий)"),
];

/// Each text that differs from this one by one slip.
pub fn with_one_slip(text: &str, slips: &[(&str, &str)]) -> Vec<String> {
    let mut texts = Vec::new();
    for (right, wrong) in slips {
        for (at, _) in text.match_indices(right) {
            texts.push([&text[..at], wrong, &text[at + right.len()..]].concat());
        }
    }
    texts
}

/// Whether a correction is found for the task's model solution with one random slip in it.
fn is_corrected(id: &str, seed: u64) -> bool {
    let task = Task::built_in(id).unwrap().unwrap();
    let family = Family::of(&task, JudgeOptions::default()).unwrap();
    let mut texts = with_one_slip(task.solution().unwrap().source.text(), &SLIPS);
    fastrand::Rng::with_seed(seed).shuffle(&mut texts);
    for text in texts {
        let Some(spoilt) = compiled(&text) else {
            continue;
        };
        let verdict = Verdict::of(&spoilt, &family).unwrap();
        if verdict.is_full() {
            continue;
        }
        let Some(correction) = Correction::find(&spoilt, &verdict, &family) else {
            return false;
        };
        let corrected = compiled(&apply_edits(&text, &correction.edits)).unwrap();
        assert_eq!(
            Verdict::of(&corrected, &family).unwrap().mark().unwrap(),
            2,
            "{text}"
        );
        return true;
    }
    panic!("no slip makes {id} wrong");
}

#[test]
fn one_slip_in_a_model_solution_is_nearly_always_corrected() {
    let mut ids: Vec<_> = program_titles().into_iter().map(|(id, _)| id).collect();
    ids.retain(|id| !Task::built_in(id).unwrap().unwrap().is_game());
    let is_missed = |(seed, id): &(usize, &String)| !is_corrected(id, *seed as u64);
    let missed: Vec<_> = ids.par_iter().enumerate().filter(is_missed).collect();
    println!("missed {} of {}", missed.len(), ids.len());
    assert!(missed.len() * 10 <= ids.len(), "{missed:?}");
}

#[test]
fn each_kind_of_slip_gets_its_line_and_its_edit() {
    let task = Task::built_in("a21").unwrap().unwrap();
    let family = Family::of(&task, JudgeOptions::default()).unwrap();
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
        let program = compiled(&text.replace('¶', "\n")).unwrap();
        let verdict = Verdict::of(&program, &family).unwrap();
        let found =
            Correction::find(&program, &verdict, &family).map(|correction| correction.describe());
        assert_eq!(found.as_deref(), expected, "{text}");
    }
}

fn correction_of(id: &str, text: &str) -> Correction {
    let task = Task::built_in(id).unwrap().unwrap();
    let family = Family::of(&task, JudgeOptions::default()).unwrap();
    let program = compiled(&text.replace('¶', "\n")).unwrap();
    let verdict = Verdict::of(&program, &family).unwrap();
    Correction::find(&program, &verdict, &family).unwrap()
}

#[test]
fn a_spare_move_is_dropped() {
    let text = "нц пока снизу стена¶закрасить¶вниз¶вправо¶кц";
    let advice = correction_of("a21", text).describe();
    assert_eq!(advice, "строка 3: уберите «вниз»");
}

#[test]
fn the_real_slip_comes_before_an_edit_that_makes_up_for_it() {
    let text = "алг¶нач¶цел n, i, s, k¶ввод n¶целтаб т[1:n]¶s := 0¶\
                нц для i от 1 до n; ввод т[i]; s := s + т[i]; кц¶k := 0¶\
                нц для i от 1 до n¶если т[i]>=s/n то k := k + 1 все¶кц¶вывод k¶кон";
    let advice = correction_of("tab-02", text).describe();
    assert_eq!(advice, "строка 10: замените «>=» на «>»");
}

#[test]
fn a_missing_command_is_not_blamed_on_its_neighbour() {
    let text = "нц пока справа свободно¶закрасить¶вправо¶кц";
    assert_eq!(
        correction_of("ex10-3", text).pointer(),
        "Посмотрите на строку 4: рядом с ней не хватает одной команды."
    );
}
