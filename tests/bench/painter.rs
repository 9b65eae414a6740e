//! Рисователь: 100,000 shapes of each kind, at random places of the usual sheet.

use std::process::Command;

use crate::{ALG, median, once};

const SHAPES: [(&str, &str); 6] = [
    (
        "lines across the sheet",
        "линия(x, y, irand(0, 639), irand(0, 479))",
    ),
    (
        "lines 5 thick, up to 200 long",
        "перо(5, синий); линия(x, y, x + a, y + b)",
    ),
    (
        "filled rectangles up to 200",
        "прямоугольник(x, y, x + a, y + b)",
    ),
    ("filled circles up to 200", "окружность(x, y, div(a, 2))"),
    ("filled ellipses up to 200", "эллипс(x, y, x + a, y + b)"),
    ("words", "надпись(x, y, \"слово\")"),
];

pub fn measure() {
    println!("Рисователь, 100,000 of each");
    let scratch = tempfile::tempdir().unwrap();
    let path = scratch.path().join("shapes.alg");
    for (name, command) in SHAPES {
        let program = format!(
            "использовать Рисователь\nалг\nнач\nцел x, y, a, b\nнц 100000 раз\n\
             x := irand(0, 639); y := irand(0, 479); a := irand(0, 200); b := irand(0, 200)\n\
             кисть(RGB(a, b, 0))\n{command}\nкц\nкон\n"
        );
        std::fs::write(&path, program).unwrap();
        let run = |_| {
            let mut alg = Command::new(ALG);
            alg.args(["run", "--quiet", "--seed", "1"]).arg(&path);
            once(&mut alg, "").unwrap().0
        };
        println!("{name:44}{:8.1} ms", median((0..3).map(run).collect()));
    }
}
