use super::*;
use crate::base::source::Source;
use crate::language::analyze::compile;
use crate::teaching::task::{Family, JudgeOptions, Task, Verdict};

const HOUSE: &str = "кисть(жёлтый); прямоугольник(20, 20, 60, 50)";

/// On small sheets. Nothing where they match.
fn reason(wanted: &str, drawn: &str, tolerance: Option<f64>) -> String {
    let sheet = |commands| Raster::drawn_by(&format!("новый лист(100, 80, белый); {commands}"));
    let (difference, _) = compare(&sheet(wanted), Some(&sheet(drawn)), tolerance);
    difference.map(|own| own.describe()).unwrap_or_default()
}

#[test]
fn a_picture_is_right_however_it_was_drawn() {
    for drawn in [
        "в точку(20, 20); линия в точку(60, 20); линия в точку(60, 50); линия в точку(20, 50)
         линия в точку(20, 20); кисть(жёлтый); залить(30, 30)",
        "кисть(жёлтый); прямоугольник(21, 20, 61, 49)",
        "кисть(RGB(254, 255, 2)); прямоугольник(20, 20, 60, 50)",
    ] {
        assert_eq!(reason(HOUSE, drawn, None), "", "{drawn}");
    }
}

#[test]
fn a_task_may_set_the_tolerance() {
    let wider = |by: i32| format!("кисть(жёлтый); прямоугольник(20, 20, {}, 50)", 60 + by);
    assert_ne!(reason(HOUSE, &wider(1), Some(0.5)), "");
    assert_ne!(reason(HOUSE, &wider(2), None), "");
    assert_eq!(reason(HOUSE, &wider(3), Some(3.0)), "");
    assert_ne!(reason(HOUSE, &wider(6), Some(100.0)), "");
}

#[test]
fn no_tolerance_hides_a_figure_of_one_pixel() {
    let dotted = format!("{HOUSE}; пиксель(62, 30, чёрный)");
    for tolerance in [None, Some(5.0), Some(1e30)] {
        assert_eq!(
            reason(&dotted, HOUSE, tolerance),
            "нарисовано не всё: в точке (62, 30) нужен цвет чёрный, а там белый; неверных точек: 1"
        );
        assert!(
            reason(HOUSE, &dotted, tolerance).starts_with("нарисовано лишнее: в точке (62, 30)")
        );
        let faint = "пиксель(0, 0, RGB(254, 254, 254))";
        assert_eq!(
            reason(faint, "", tolerance),
            "на листе ничего не нарисовано"
        );
    }
}

#[test]
fn the_reason_is_true() {
    for (drawn, expected) in [
        (
            "кисть(жёлтый); прямоугольник(30, 19, 70, 49)",
            "рисунок верный, но стоит не на месте: он сдвинут на 10 пикселей вправо и на 1 пиксель вверх",
        ),
        (
            "кисть(RGB(1, 2, 200)); прямоугольник(20, 20, 60, 50)",
            "рисунок не такой, как нужно: в точке (40, 35) нужен цвет жёлтый, а там RGB(1, 2, 200)",
        ),
        (
            "новый лист(80, 100, белый); линия(0, 0, 5, 5)",
            "лист не того размера: нужен 100 × 80, а он 80 × 100",
        ),
    ] {
        let reason = reason(HOUSE, drawn, None);
        assert!(reason.starts_with(expected), "{reason}");
    }
}

#[test]
fn a_pupils_copy_judges_without_the_solution() {
    let options = JudgeOptions::default();
    let task = Task::built_in("painter-02").unwrap().unwrap();
    let text = Family::of(&task, options).unwrap().pupils_copy().unwrap();
    assert!(!text.contains("окружность"));

    let copy = Task::read(Source::new("", &text)).unwrap();
    let family = Family::of(&copy, options).unwrap();
    let model = task.solution().unwrap();
    assert!(Verdict::of(model, &family).unwrap().is_full());
    // The two largest targets lack their bull's eye.
    let wrong = model
        .source
        .text()
        .replace("до 1 шаг", "до 1 + div(n, 8) шаг");
    let wrong = compile(Source::new("", &wrong), crate::actors::dialect()).unwrap();
    assert!(!Verdict::of(&wrong, &family).unwrap().is_full());

    let damaged = text.replace("\"png\":\"iVBOR", "\"png\":\"AAAAA");
    assert!(Task::read(Source::new("", &damaged)).is_err());
}
