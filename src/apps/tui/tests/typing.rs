//! The editor under keys.

use super::*;

#[test]
fn typing_indents_and_completes() {
    let mut app = open(Opened::default());
    app.keys("нц по<Tab>справа св<Tab><Enter>если снизу стена<Enter>то зак<Tab><Enter>все");
    assert_eq!(app.bench.editor.before_cursor(), "    все");
    app.keys("<Enter>впр<Tab>");
    let body = "  нц пока справа свободно\n    если снизу стена\n      то закрасить\n    все\n    \
                вправо\n  кц";
    assert_eq!(
        app.bench.editor.text(),
        format!("использовать Робот\nалг\nнач\n{body}\nкон\n")
    );
}

#[test]
fn one_key_makes_the_fix_and_one_takes_it_back() {
    let wrong = "алг\nнач\n  нц 2 раз\n    вправо\n  вниз\nкон\n";
    let mut app = with_text(wrong);
    assert!(app.shown().contains("Ctrl+E — исправить"));
    assert_eq!(
        app.keys("<C-e>").bench.editor.text(),
        wrong.replace("  вниз", "  кц\n  вниз")
    );
    assert_eq!(app.keys("<C-z>").bench.editor.text(), wrong);
}

#[test]
fn variables_and_library_names_are_completed() {
    let mut app = open(Opened::default());
    app.keys("цел количество<Enter>колич<Tab> := ira<Tab>");
    assert_eq!(app.bench.editor.before_cursor(), "  количество := irand");
}

#[test]
fn one_undo_takes_back_one_action_in_either_layout() {
    let untidy = "Алг\nНач\nвправо;вниз\nКон\n";
    let mut app = with_text(untidy);
    assert_eq!(
        app.keys("<C-а>").bench.editor.text(),
        "использовать Робот\nалг\nнач\n  вправо; вниз\nкон\n"
    );
    assert!(!app.keys("<C-я>").bench.editor.is_changed());
    app.keys("<C-y><C-End><Up><End><S-Home><C-c><End><Enter><Home><C-v>");
    assert_eq!(app.bench.editor.text().matches("вправо").count(), 2);
    assert_eq!(app.keys("<C-z><C-z><C-z>").bench.editor.text(), untidy);
}

#[test]
fn f1_opens_the_reference_at_the_word_and_then_searches_it() {
    let mut app = open(Opened::default());
    let entry = app.keys("вывод mod<F1>").shown();
    assert!(entry.contains("mod(делимое, делитель)"), "{entry}");
    assert!(app.keys("<F1>").shown().contains("► Клавиши"));
    assert!(app.keys("масив").shown().contains("► таблица —"));
    assert!(
        app.keys("<Enter>")
            .shown()
            .contains("целтаб имя[первый:последний]")
    );
    assert!(
        app.keys("<F1><Down><Down><Enter>")
            .shown()
            .contains("► Робот —")
    );
    assert!(app.keys("<Esc>").is_editing());
    assert!(app.bench.editor.text().contains("вывод mod\n"));
}
