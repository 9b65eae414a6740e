//! Whole screens.

use super::*;

#[test]
fn the_readme_shows_a_real_screen() {
    let shown = example("textbook/a26.alg").keys(&"<F8>".repeat(13)).shown();
    let lines: Vec<_> = shown
        .lines()
        .map(|line| line.trim_matches('"').trim_end())
        .collect();
    assert!(
        include_str!("../../../../README.md").contains(&lines.join("\n")),
        "\n{}",
        lines.join("\n")
    );
}

#[test]
fn screens() {
    let asks = "алг\nнач\n  цел н, с = 0\n  вывод 'Сколько? '\n  ввод н\n  с := н * н\nкон";
    let screens = [
        example("textbook/a26.alg").keys(&"<F8>".repeat(7)).shown(),
        example("textbook/a27-assert.alg").keys("<F9>").shown(),
        with_text(asks).keys("<F9>12").shown(),
        open(Opened::default()).keys("впрво<Enter>сн").shown(),
        open(Opened::default()).keys("<F4><Right>d ").shown(),
        open(Opened::default()).keys("<F1><Enter>").shown(),
        App::new(
            Entry::Shipped("textbook/a22.alg".into()).open().ok(),
            Vec::new(),
            Size::new(120, 36),
            scratch_store(),
        )
        .keys("<F7><F7><F7><F7><F7>")
        .shown(),
    ];
    insta::assert_snapshot!(screens.join("\n"));
}

#[test]
fn the_field_of_every_task_fits_the_smallest_usual_screen() {
    for (id, _) in crate::teaching::task::titles() {
        let mut app = open(Opened::default().with_task(&id, None).unwrap());
        // A maze is larger, and scrolls.
        if app.view().document().hunt.is_some() {
            continue;
        }
        assert!(!app.shown().contains(", часть"), "{}", app.shown());
        assert!(
            !app.keys("<F8>").shown().contains(", часть"),
            "{}",
            app.shown()
        );
    }
}

#[test]
fn tables_are_shown_whole_in_place_of_an_unused_field() {
    let mut app = with_text(
        "алг\nнач\nцел i\nцелтаб а[1:30]\nвещтаб м[0:1, 1:2] = {{1, 2}, {3, 4}}\nнц для i от 1 до \
         30\nа[i] := 100 - i\nкц\nкон",
    );
    assert!(!app.shown().contains("Поле"));
    insta::assert_snapshot!(app.keys("<F9>").shown());
}

proptest! {
    #![proptest_config(seeded(150))]

    /// F2 and F10 are left out, since they write files.
    #[test]
    fn no_keys_clicks_or_sizes_break_the_screen(
        events in proptest::collection::vec((0..50usize, 0..100u16, 0..30u16), 0..60),
    ) {
        const KEYS: &str = "F1 F3 F4 F6 F7 F8 S-F8 F9 Enter Esc Tab Backspace Delete \
                            Left Right Up Down Home End PageUp PageDown S-Left S-Down C-Left \
                            C-a C-b C-e C-f C-g C-p C-r C-t C-v C-x C-y C-z н ц d n 3 + 字 \u{301}";
        let mut app = example("textbook/a27-assert.alg");
        for (choice, x, y) in events {
            match KEYS.split_whitespace().nth(choice) {
                Some(name) => drop(app.keys(&format!("<{name}>"))),
                None if choice == 49 => app.handle(Event::Resize(x + 20, y + 5)),
                None if choice == 48 => app.handle(Event::Paste("нц 2 раз\r\tвниз\rкц\u{1b}".into())),
                None => app.mouse(if choice == 47 { MouseEventKind::Drag(MouseButton::Left) } else { CLICK }, x, y),
            }
            let shown = app.shown();
let is_too_small = app.screen.width < 40 || app.screen.height < 12;
prop_assert_eq!(shown.contains("Окно слишком мало"), is_too_small);
// The bar of keys is drawn last in every state, and the classroom has the editor's text.
prop_assert!(is_too_small || ["F1", "Enter"].iter().any(|key| shown.lines().last().unwrap().contains(key)));
let typed = Source::new("", &app.bench.editor.text());
            prop_assert_eq!(app.view().document().source.text(), typed.text());
        }
    }
}
