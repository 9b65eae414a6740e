use super::*;
use crate::actors::{self, Setup};
use crate::base::source::Source;
use crate::language::analyze::compile;
use crate::language::eval::Settings;
use crate::language::library::world::Sandbox;

fn traced(text: &str, input: &str, steps: u64) -> Table {
    let program = compile(Source::new("", text), actors::dialect()).unwrap();
    let mut actors = Setup::default().start(&program.tree.actors);
    let mut world = Sandbox::default();
    world.give_input(input);
    Table::record(&program, &mut world, steps, |world, observer| {
        let run = actors.run_config(Settings::default(), world);
        program
            .run(run.observed_by(Some(observer)))
            .ending
            .failure()
    })
}

#[test]
fn each_change_stands_in_the_row_of_its_own_command() {
    let programs = [
        "алг\nнач\nцел n, s, i, j\nввод n\ns := 0\nнц для i от 1 до n\nнц для j от 2 до i\ns := s + 0\nкц\nкц\nвывод s, нс\nкон",
        "использовать Робот\nалг\nнач\nнц 2 раз\nвправо\nкц\nесли сверху стена то закрасить все\nвверх\nкон",
        "алг\nнач\nцел x\nx := ф(2)\nесли ф(0) = 1 то вывод x все\nкон\n\
         алг цел ф(цел n)\nнач\nесли n = 0 то знач := 1 иначе знач := n * ф(n - 1) все\nкон",
        "алг\nнач\nцелтаб т[1:3] = {5, 6, 7}\nцел а = 1\nт[2] := 0\nудвоить(а, т)\nкон\n\
         алг удвоить(аргрез цел а, аргрез целтаб т[1:3])\nнач\nа := 2 * а\nт[1] := а; т[3] := а\nкон",
        "лит с\nс := \"кот\"\nс[2] := 'и'",
    ];
    let tables = programs.map(|text| traced(text, "2", 100).text(Fill::Key));
    insta::assert_snapshot!(tables.join("\n"));
}

#[test]
fn an_endless_run_is_cut_at_the_limit_and_says_so() {
    let endless = "алг\nнач\nцел n = 0\nнц пока n >= 0\nn := n + 1\nкц\nкон";
    let table = traced(endless, "", u64::MAX);
    assert_eq!(table.last_step(), limits::TRACE_STEPS);
    assert!(table.text(Fill::Key).contains("1000 шагов: больше"));
    let start = traced(endless, "", 7);
    assert_eq!(start.ending, Ending::Unfinished);
    assert_eq!(start.rows, table.rows[..7]);
}

#[test]
fn a_huge_table_ends_the_trace_early() {
    let text = "алг\nнач\nцел i\nцелтаб т[1:100000]\nнц для i от 1 до 100000\nт[i] := i\nкц\nкон";
    let table = traced(text, "", u64::MAX);
    assert_eq!(table.ending, Ending::Full);
    assert!((10..100).contains(&table.last_step()));
}

#[test]
fn a_sheet_has_its_values_only_in_the_key_and_keeps_text_as_text() {
    let text = "алг\nнач\nцел x\nввод x\nвывод \"<b>\", x * 111\nкон";
    let program = compile(Source::new("", text), actors::dialect()).unwrap();
    let sheet = traced(text, "7", 100).sheet(&program, None);
    let (blanks, key) = sheet.split_once("Ответы для учителя").unwrap();
    assert!(blanks.contains("<pre>7</pre>") && !blanks.contains("&gt;777"));
    assert!(key.contains("&lt;b&gt;777") && !sheet.contains("<b>"));
}
