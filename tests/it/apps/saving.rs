//! No command destroys a user's file, and what we write opens again.

use crate::harness::{TestDir, algorithm};

#[test]
fn no_command_replaces_a_program_with_another_kind_of_file() {
    let dir = TestDir::with_examples();
    let program = dir.read("ex/hunt/detective-template.alg");
    dir.put("к/а.alg", "");
    let calls = [
        ("п", "hunt detective п --mazes 3 --seed 1 --save-map п"),
        ("п", "flowchart п -o п"),
        ("п", "run п --replay п"),
        ("п", "grade к --task a21 --csv п"),
        ("п.html", "task show a21 -o п.html"),
        ("п.fil", "run п.fil --save-field п.fil"),
        ("п.svg", "field convert ex/textbook/a21.field п.svg"),
    ];
    for (file, call) in calls {
        dir.put(file, &program).alg(call).exits(2).says("[F09]");
        assert_eq!(dir.read(file), program, "{call}");
    }
}

#[test]
fn a_map_replaces_no_notes() {
    let dir = TestDir::with_examples();
    dir.put("заметки.txt", "купить мел");
    dir.alg("hunt detective ex/hunt/detective-template.alg --mazes 3 --save-map заметки.txt")
        .exits(2);
    assert_eq!(dir.read("заметки.txt"), "купить мел");
}

#[test]
fn a_file_is_replaced_by_one_of_its_own_kind() {
    let dir = TestDir::with_examples();
    dir.put("п.alg", algorithm("вправо"))
        .put("п.fil", "3 1\n0 0\n")
        .put("к/а.alg", "");
    for _ in 0..2 {
        dir.alg("run п.alg --field п.fil --save-field п.fil --replay ход")
            .exits(0);
        dir.alg("flowchart п.alg -o схема").exits(0);
        dir.alg("grade к --task a21 --csv оценки").exits(0);
        dir.alg(
            "hunt detective ex/hunt/detective-template.alg --mazes 3 --seed 1 --save-map карта",
        )
        .exits(1);
    }
    assert!(dir.read("п.fil").contains("\n2 0\n"));
}

#[test]
fn bytes_that_were_not_read_are_never_rewritten() {
    let dir = TestDir::with_faults("files");
    dir.put("dos.alg", "алг\nнач\nвывод 1\nкон\n\u{1a}заметка");
    for file in ["mixed.alg", "dos.alg"] {
        let before = dir.bytes(file);
        dir.alg(&format!("fmt {file}")).exits(2).says("[F09]");
        assert_eq!(dir.bytes(file), before);
        dir.alg(&format!("run {file}")).exits(0).prints("1");
    }
}

#[test]
fn the_largest_field_opens_again() {
    let dir = TestDir::new();
    let cells: String = (0..1_000_000)
        .map(|cell| format!("{} {} 0 1 0 0\n", cell % 1000, cell / 1000))
        .collect();
    dir.put("а.fil", format!("1000 1000\n0 0\n{cells}"));
    dir.alg("field convert а.fil б.fil").exits(0);
    dir.alg("field show б.fil").exits(0).shows("поле 1000×1000");
}

#[test]
fn a_field_that_kumir_would_refuse_is_not_written_for_it() {
    let dir = TestDir::new();
    dir.put("п.field", "+---+\n| @ |\n+---+\nклетка 1 1: радиация -1\n");
    dir.alg("field convert п.field п.fil")
        .exits(2)
        .says("радиация не бывает меньше 0");
    assert!(!dir.path("п.fil").exists());
}

#[test]
fn a_heading_after_the_robots_place_is_ignored() {
    TestDir::with_faults("files")
        .alg("field show heading.fil")
        .exits(0)
        .shows("поле 3×2");
}

#[test]
fn a_picture_is_told_from_a_field() {
    let dir = TestDir::with_faults("files");
    dir.put("п.field", dir.alg("field show heading.fil").stdout);
    dir.alg("field show п.field")
        .exits(2)
        .says("это картинка")
        .says("+---+");
}

#[cfg(unix)]
#[test]
fn saving_keeps_links_and_the_owner() {
    use std::fs;
    use std::os::unix::fs::{MetadataExt, chown, symlink};

    let tidy = algorithm("  вывод 1");
    for untidy in ["вывод 1", "          вывод 1"] {
        let dir = TestDir::new();
        dir.put("а.alg", algorithm(untidy));
        fs::hard_link(dir.path("а.alg"), dir.path("б.alg")).unwrap();
        dir.alg("fmt а.alg").exits(0);
        assert_eq!(dir.read("б.alg"), tidy);
        assert_eq!(fs::read_dir(dir.path("")).unwrap().count(), 2);
    }

    let dir = TestDir::new();
    dir.put("п.alg", algorithm("вывод 1"));
    // Only the administrator can give a file away. For others it stays their own.
    let _ = chown(dir.path("п.alg"), Some(4242), Some(4242));
    let owner = || {
        dir.path("п.alg")
            .metadata()
            .map(|file| (file.uid(), file.gid()))
            .unwrap()
    };
    let before = owner();
    dir.alg("fmt п.alg").exits(0);
    assert_eq!((dir.read("п.alg"), owner()), (tidy, before));

    symlink("новая.svg", dir.path("схема.svg")).unwrap();
    dir.alg("flowchart п.alg -o схема.svg").exits(0);
    assert!(dir.read("новая.svg").contains("<svg"));
}
