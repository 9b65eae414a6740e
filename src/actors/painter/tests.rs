use std::collections::HashSet;

use super::region::Region;
use super::*;
use crate::language::analyze::compile;
use crate::language::eval::Settings;
use crate::language::library::world::Sandbox;

impl Raster {
    /// What these commands leave, with its cost.
    fn after(commands: &str) -> (Self, u64) {
        let text = format!("использовать Рисователь\nалг\nнач\n{commands}\nкон");
        let source = crate::base::source::Source::new("", &text);
        let program = compile(source, crate::actors::dialect()).ok().unwrap();
        let mut actors = crate::actors::ActorSet::of(Painter::default());
        let mut world = Sandbox::default();
        let report = program.run(actors.run_config(Settings::judged(0, 1 << 40), &mut world));
        assert!(report.ending.failure().is_none(), "{commands}");
        (actors.take::<Painter>().unwrap().sheet, report.cost)
    }

    pub fn drawn_by(commands: &str) -> Self {
        Self::after(commands).0
    }
}

/// `rows` has `.` for white, `#` for black and `o` for any other colour.
#[track_caller]
fn assert_draws(commands: &str, rows: &str) {
    let rows = Vec::from_iter(rows.split_whitespace());
    let (width, height) = (rows[0].len(), rows.len());
    let sheet = Raster::drawn_by(&format!("новый лист({width}, {height}, белый); {commands}"));
    let sign = |pixel: &Colour| match *pixel {
        Colour::WHITE => '.',
        Colour::BLACK => '#',
        _ => 'o',
    };
    let pixels = sheet.bitmap().pixels;
    let drawn = pixels
        .chunks(width)
        .map(|row| String::from_iter(row.iter().map(sign)));
    assert_eq!(Vec::from_iter(drawn), rows, "{commands}");
}

#[test]
fn lines_have_these_pixels() {
    assert_draws("линия(0, 0, 5, 2)", "##.... ..##.. ....##");
    assert_draws("линия(5, 2, 0, 0)", "##.... ..##.. ....##");
    assert_draws("линия(1, 0, 0, 3)", ".# .# #. #.");
    assert_draws("линия(1, 1, 1, 1)", "... .#. ...");
    assert_draws(
        "в точку(2, 0); линия в точку(0, 2); линия в точку(2, 2)",
        "..# .#. ###",
    );
    assert_draws(
        "перо(3, чёрный); линия(2, 2, 4, 2)",
        "....... .#####. .#####. .#####. .......",
    );
    assert_draws("перо(2, чёрный); линия(2, 2, 2, 2)", ".... .##. .##. ....");
    assert_draws("перо(0, чёрный); линия(0, 0, 1, 0)", "..");
}

#[test]
fn figures_have_these_pixels() {
    assert_draws(
        "кисть(синий); прямоугольник(3, 2, 0, 0)",
        "####. #oo#. ####.",
    );
    assert_draws(
        "кисть(синий); перо(0, синий); прямоугольник(1, 0, 2, 1)",
        ".oo. .oo. ....",
    );
    assert_draws(
        "кисть(синий); убрать кисть; плотность(8); прямоугольник(0, 0, 2, 2)",
        "### #.# ###",
    );
    assert_draws("окружность(1, 1, 0)", "... .#. ...");
    assert_draws(
        "кисть(синий); окружность(3, 3, 3)",
        "..###.. .#ooo#. #ooooo# #ooooo# #ooooo# .#ooo#. ..###..",
    );
    assert_draws("эллипс(7, 3, 0, 0)", ".######. #......# #......# .######.");
    assert_draws(
        "цел таб x[1:3] = {0, 4, 0}, y[0:2] = {0, 0, 4}; кисть(синий); многоугольник(3, x, y)",
        "##### #oo#. #o#.. ##... #....",
    );
    assert_draws(
        "кисть(синий); плотность(4); перо(0, синий); прямоугольник(0, 0, 9, 9)",
        "o.o. .o.o",
    );
}

#[test]
fn a_flood_does_not_pass_between_corners() {
    assert_draws(
        "линия(0, 2, 2, 0); кисть(синий); залить(0, 0)",
        "oo# o#. #..",
    );
    assert_draws(
        "линия(1, 0, 1, 1); линия(3, 1, 3, 2); кисть(синий); залить(4, 2)",
        "o#ooo o#o#o ooo#o",
    );
    assert_draws("залить(0, 0); залить(0, 0); залить(-1, 7)", "## ##");
    assert_draws("убрать кисть; залить(0, 0)", ".. ..");
}

#[test]
fn no_flood_leaves_an_outline() {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..300 {
        let mut painter = Painter {
            sheet: Raster::new(80, 80, Colour::WHITE),
            thickness: random.i32(1..=6),
            brush: Some(Colour::RED),
            ..Painter::default()
        };
        let mut point = || [(); 2].map(|()| f64::from(random.i32(8..72)));
        let corners = [point(), point(), point(), point()];
        if random.bool() {
            painter.ellipse(corners[0], corners[1]);
        } else {
            painter.polygon(&corners);
        }
        // What lies outside becomes red too, and so must not touch the red inside.
        let count = |painter: &Painter, colour| {
            let pixels = painter.sheet.bitmap().pixels;
            pixels.iter().filter(|&&pixel| pixel == colour).count()
        };
        let inside = count(&painter, Colour::RED);
        painter.flood([0, 0]);
        painter.sheet.flood(0, 0, Colour::WHITE);
        assert_eq!(count(&painter, Colour::RED), inside, "{corners:?}");
    }
}

#[test]
fn a_translucent_outline_covers_each_pixel_once() {
    let sheet = Raster::drawn_by(
        "новый лист(40, 40, белый); перо(7, RGBA(0, 0, 0, 128)); прямоугольник(10, 10, 30, 30)",
    );
    let colours = HashSet::<_>::from_iter(sheet.bitmap().pixels);
    assert_eq!(colours, [Colour::WHITE, Colour::new([127; 3], 255)].into());
}

#[test]
fn a_huge_figure_is_right_and_costs_no_more_than_the_sheet() {
    assert_draws(
        "линия(-2000000000, -2000000000, 2000000000, 2000000000)",
        "#.. .#. ..#",
    );
    assert_draws(
        "кисть(синий); окружность(1, 1000000001, 1000000000)",
        "... ### ooo",
    );
    let huge = "кисть(синий); перо(2147483647, красный); шрифт(\"\", 1000, да, да)
        окружность(-2147483647, 2147483647, 2147483647); эллипс(-2147483647, 0, 2147483647, 9)
        прямоугольник(-2147483647, -2147483647, 2147483647, 2147483647)
        линия(0, 0, 2147483647, 1); надпись(2147483647, 0, \"Щ\"); надпись(0, -2147483647, \"Щ\")";
    assert!(Raster::after(huge).1 < 2_000_000);

    let mut region = Region::new([3, 3]);
    region.rectangle([-1e9, -1e9], [1e9, 1e9]);
    assert_eq!(region.spans.len(), 3);
}

#[test]
fn a_command_costs_as_much_as_it_paints() {
    let cost = |side| Raster::after(&format!("новый лист({side}, {side}, белый); залить(0, 0)")).1;
    assert!(cost(1000) > 50 * cost(100));
}

#[test]
fn a_copy_keeps_its_pixels_and_knows_what_has_changed() {
    let mut sheet = Raster::new(640, 470, Colour::WHITE);
    let before = sheet.clone();
    sheet.paint_pixel(5, 469, Colour::RED);
    sheet.paint_pixel(7, 440, Colour::RED);
    assert!(before.is_blank() && !sheet.is_blank());
    assert!(sheet.bytes() < 10_000);

    let (corner, patch) = sheet.change_since(Some(&before)).unwrap();
    assert_eq!((corner, patch.width, patch.height), ([5, 440], 3, 30));
    assert!(sheet.change_since(Some(&sheet.clone())).is_none());
    assert_eq!(Raster::of(&before.bitmap()), before);
}

#[test]
fn a_png_file_is_read_in_any_of_its_forms() {
    let read = |kind, depth, bytes: &[u8]| {
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, 2, 1);
        encoder.set_color(kind);
        encoder.set_depth(depth);
        encoder.set_palette(vec![255, 0, 0, 255, 255, 255]);
        encoder
            .write_header()
            .unwrap()
            .write_image_data(bytes)
            .unwrap();
        Bitmap::read_png("", &file).unwrap().pixels
    };
    use png::{BitDepth::*, ColorType::*};
    let red = [Colour::RED, Colour::WHITE];
    assert_eq!(read(Indexed, One, &[0b0100_0000]), red);
    assert_eq!(read(Rgba, Eight, &[255, 0, 0, 255, 9, 9, 9, 0]), red);
    assert_eq!(
        read(Grayscale, Sixteen, &[0, 0, 255, 255]),
        [Colour::BLACK, Colour::WHITE]
    );
}
