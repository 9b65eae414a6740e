//! The table of Рисователь's commands.

use std::path::Path;

use super::bitmap::check_size;
use super::error::PainterError;
use super::letters::WIDTH_WORK;
use super::models::{self, Rgb, byte};
use super::paint::SOLID;
use super::region::Point;
use super::{Bitmap, Painter, Raster};
use crate::actors::pen::command;
use crate::base::limits;
use crate::language::library::world::{FileReply, FileRequest};
use crate::language::library::{
    Actor, Aspect, BOOL, Builtin, BuiltinModule, BuiltinParameter, COLOUR, Colour, Effect, General,
    Host, INT, RunResult, TEXT, Value, Word,
};
use crate::language::types::{Mode, Type};

pub const WIDTH: &str = "ширина листа";
pub const HEIGHT: &str = "высота листа";
pub const CENTRE_X: &str = "центр x";
pub const CENTRE_Y: &str = "центр y";

const PART: BuiltinParameter = (Mode::Out, Type::Int);
const READS: Effect = Effect::Reads(&[Aspect::Position]);

#[rustfmt::skip]
pub static PAINTER: BuiltinModule = BuiltinModule {
    name: "Рисователь",
    builtins: &[
        command("линия", &[INT; 4], |host, a| draw(host, |own| own.line(point(a), point(&a[2..])))).naming(&["x1", "y1", "x2", "y2"]),
        command("прямоугольник", &[INT; 4], rectangle).naming(&["x1", "y1", "x2", "y2"]),
        command("окружность", &[INT; 3], circle).naming(&["x", "y", "радиус"]),
        command("эллипс", &[INT; 4], |host, a| draw(host, |own| own.ellipse(point(a), point(&a[2..])))).naming(&["x1", "y1", "x2", "y2"]),
        command("многоугольник", &[INT; 3], polygon).naming(&["число вершин", "иксы", "игреки"]).with_tables(2),
        command("в точку", &[INT; 2], |host, a| set(host, |own| own.position = ints(a))).naming(&["x", "y"]),
        command("линия в точку", &[INT; 2], line_to).naming(&["x", "y"]),
        command("пиксель", &[INT, INT, COLOUR], pixel).naming(&["x", "y", "краска"]),
        command("надпись", &[INT, INT, TEXT], write).naming(&["x", "y", "текст"]),
        command("залить", &[INT; 2], |host, a| draw(host, |own| own.flood(ints(a)))).naming(&["x", "y"]),

        command("перо", &[INT, COLOUR], choose_pen).naming(&["толщина", "краска"]),
        command("кисть", &[COLOUR], |host, a| set(host, |own| own.brush = Some(colour(&a[0])))).naming(&["краска"]),
        command("убрать кисть", &[], |host, _| set(host, |own| own.brush = Some(Colour::TRANSPARENT))),
        command("плотность", &[INT], choose_density).naming(&["густота"]),
        command("шрифт", &[TEXT, INT, BOOL, BOOL], choose_font).naming(&["название", "размер", "жирный", "курсив"]),

        command("новый лист", &[INT, INT, COLOUR], new_sheet).naming(&["ширина", "высота", "фон"]),
        command("загрузить лист", &[TEXT], load).naming(&["имя файла"]),
        command("сохранить лист", &[TEXT], save).naming(&["имя файла"]),
        Builtin::action(WIDTH, Some(Type::Int), READS, |host| answer(host, WIDTH)),
        Builtin::action(HEIGHT, Some(Type::Int), READS, |host| answer(host, HEIGHT)),
        Builtin::action(CENTRE_X, Some(Type::Int), READS, |host| answer(host, CENTRE_X)),
        Builtin::action(CENTRE_Y, Some(Type::Int), READS, |host| answer(host, CENTRE_Y)),
        Builtin::function("ширина текста", &[TEXT], Type::Int, text_width).naming(&["текст"]).with(READS),
        Builtin::function("значение в точке", &[INT; 2], Type::Colour, read_pixel).naming(&["x", "y"]).with(READS),

        mixer("RGB", &[INT; 3], |_, a| mixed(ints(a).map(byte), None)).naming(&["красного", "зелёного", "синего"]),
        mixer("RGBA", &[INT; 4], |_, a| mixed(ints(a).map(byte), a.last())).naming(&["красного", "зелёного", "синего", "непрозрачность"]),
        mixer("HSL", &[INT; 3], |_, a| mixed(models::of_hsl(ints(a)), None)).naming(&["оттенок", "насыщенность", "светлота"]),
        mixer("HSLA", &[INT; 4], |_, a| mixed(models::of_hsl(ints(a)), a.last())).naming(&["оттенок", "насыщенность", "светлота", "непрозрачность"]),
        mixer("HSV", &[INT; 3], |_, a| mixed(models::of_hsv(ints(a)), None)).naming(&["оттенок", "насыщенность", "яркость"]),
        mixer("HSVA", &[INT; 4], |_, a| mixed(models::of_hsv(ints(a)), a.last())).naming(&["оттенок", "насыщенность", "яркость", "непрозрачность"]),
        mixer("CMYK", &[INT; 4], |_, a| mixed(models::of_cmyk(ints(a)), None)).naming(&["c", "m", "y", "k"]),
        mixer("CMYKA", &[INT; 5], |_, a| mixed(models::of_cmyk(ints(a)), a.last())).naming(&["c", "m", "y", "k", "непрозрачность"]),
        Builtin::command("разложить в RGB", &[COLOUR, PART, PART, PART], |_, a| split(a, |rgb| rgb.map(i32::from))).naming(&["краска", "r", "g", "b"]),
        Builtin::command("разложить в HSL", &[COLOUR, PART, PART, PART], |_, a| split(a, models::hsl)).naming(&["краска", "h", "s", "l"]),
        Builtin::command("разложить в HSV", &[COLOUR, PART, PART, PART], |_, a| split(a, models::hsv)).naming(&["краска", "h", "s", "v"]),
        Builtin::command("разложить в CMYK", &[COLOUR, PART, PART, PART, PART], |_, a| split(a, models::cmyk)).naming(&["краска", "c", "m", "y", "k"]),
    ],
    has_colours: true,
    aliases: &[("пиксел", "пиксель"), ("заливка", "залить")],
    ..BuiltinModule::EMPTY
};

fn painter<'h>(host: &'h mut Host) -> RunResult<&'h mut Painter> {
    host.actor(&PAINTER)
}

/// The first few arguments.
fn ints<const N: usize>(arguments: &[Value]) -> [i32; N] {
    std::array::from_fn(|index| arguments[index].int())
}

fn point(arguments: &[Value]) -> Point {
    ints(arguments).map(f64::from)
}

fn colour(argument: &Value) -> Colour {
    Colour::of(argument.word())
}

/// Charges the run for the sheet's work.
fn set(host: &mut Host, change: impl FnOnce(&mut Painter)) -> RunResult<Value> {
    let painter = painter(host)?;
    change(painter);
    let work = std::mem::take(&mut painter.sheet.work);
    host.work += work;
    Ok(().into())
}

/// The same for a command that may change pixels.
fn draw(host: &mut Host, change: impl FnOnce(&mut Painter)) -> RunResult<Value> {
    set(host, |painter| {
        change(painter);
        painter.has_news = true;
    })
}

fn line_to(host: &mut Host, arguments: &mut [Value]) -> RunResult<Value> {
    draw(host, |painter| {
        painter.line(painter.position.map(f64::from), point(arguments));
        painter.position = ints(arguments);
    })
}

fn rectangle(host: &mut Host, arguments: &mut [Value]) -> RunResult<Value> {
    draw(host, |painter| {
        painter.rectangle(point(arguments), point(&arguments[2..]));
        painter.position = ints(&arguments[2..]);
    })
}

fn circle(host: &mut Host, arguments: &mut [Value]) -> RunResult<Value> {
    let [x, y, radius] = ints(arguments).map(f64::from);
    draw(host, |painter| {
        painter.ellipse([x - radius, y - radius], [x + radius, y + radius]);
    })
}

fn polygon(host: &mut Host, arguments: &mut [Value]) -> RunResult<Value> {
    let count = arguments[0].int();
    let [xs, ys] = [1, 2].map(|index| arguments[index].elements());
    let lengths = [xs.len(), ys.len()];
    if lengths.map(|length| length as i64) != [i64::from(count); 2] {
        return Err(PainterError::WrongCount { count, lengths }.into());
    }
    if xs.len() > limits::POLYGON_CORNERS {
        return Err(PainterError::TooManyCorners.into());
    }
    let corner = |(x, y): (&Word, &Word)| [x.int(), y.int()].map(f64::from);
    let corners = Vec::from_iter(xs.iter().zip(ys).map(corner));
    draw(host, |painter| painter.polygon(&corners))
}

fn pixel(host: &mut Host, arguments: &mut [Value]) -> RunResult<Value> {
    let [x, y] = ints(arguments);
    draw(host, |painter| {
        painter.sheet.paint_pixel(x, y, colour(&arguments[2]));
    })
}

fn write(host: &mut Host, arguments: &mut [Value]) -> RunResult<Value> {
    let [x, y] = ints(arguments);
    let text = arguments[2].chars();
    draw(host, |painter| {
        painter.sheet.write(x, y, text, painter.font, painter.pen);
    })
}

fn choose_pen(host: &mut Host, arguments: &mut [Value]) -> RunResult<Value> {
    set(host, |painter| {
        painter.thickness = arguments[0].int();
        painter.pen = colour(&arguments[1]);
    })
}

fn choose_density(host: &mut Host, arguments: &mut [Value]) -> RunResult<Value> {
    let density = arguments[0].int().clamp(0, SOLID as i32);
    set(host, |painter| painter.density = density as usize)
}

/// There is one family of letters, so its name is not looked at.
fn choose_font(host: &mut Host, arguments: &mut [Value]) -> RunResult<Value> {
    let size = arguments[1].int();
    if size > limits::FONT_SIZE {
        return Err(PainterError::FontTooLarge.into());
    }
    set(host, |Painter { font, .. }| {
        if size > 0 {
            font.size = size;
        }
        font.is_bold = arguments[2].word().bool();
        font.is_italic = arguments[3].word().bool();
    })
}

fn new_sheet(host: &mut Host, arguments: &mut [Value]) -> RunResult<Value> {
    let [width, height] = ints(arguments);
    check_size(width.into(), height.into())?;
    let sheet = Raster::new(width, height, colour(&arguments[2]).over(Colour::WHITE));
    draw(host, |painter| painter.sheet = sheet)
}

fn load(host: &mut Host, arguments: &mut [Value]) -> RunResult<Value> {
    let name = arguments[0].string();
    let FileReply::Bytes(file) = host.request(Path::new(&name), FileRequest::Read)? else {
        return Err(PainterError::NotPng(name).into());
    };
    let sheet = Raster::of(&Bitmap::read_png(&name, &file)?);
    draw(host, |painter| painter.sheet = sheet)
}

fn save(host: &mut Host, arguments: &mut [Value]) -> RunResult<Value> {
    let bitmap = painter(host)?.sheet.bitmap();
    host.work += 3 * bitmap.pixels.len();
    let name = arguments[0].string();
    host.request(Path::new(&name), FileRequest::Replace(&bitmap.png()))?;
    Ok(().into())
}

fn answer(host: &mut Host, question: &str) -> RunResult<Word> {
    Ok(painter(host)?.would_answer(question).unwrap_or_default())
}

fn text_width(host: &mut Host, arguments: &mut [Value]) -> RunResult<Value> {
    let text = arguments[0].chars();
    host.work += WIDTH_WORK * text.len();
    Ok(painter(host)?.font.width(text).into())
}

fn read_pixel(host: &mut Host, arguments: &mut [Value]) -> RunResult<Value> {
    let point @ [x, y] = ints(arguments);
    let painter = painter(host)?;
    if !painter.sheet.has(x, y) {
        let size = painter.sheet.size();
        return Err(PainterError::OffSheet { point, size }.into());
    }
    let colour = painter.sheet.row(y)[x as usize];
    // The proof of an endless loop leaves the pixels out.
    let is_news = std::mem::take(&mut painter.has_news);
    let work = std::mem::take(&mut painter.sheet.work);
    host.work += work;
    host.outside_events += u64::from(is_news);
    Ok(Value::Word(colour.word()))
}

const fn mixer(name: &'static str, parts: &'static [BuiltinParameter], body: General) -> Builtin {
    Builtin::function(name, parts, Type::Colour, body)
}

fn mixed(rgb: Rgb, alpha: Option<&Value>) -> RunResult<Value> {
    let alpha = alpha.map_or(u8::MAX, |alpha| byte(alpha.int()));
    Ok(Value::Word(Colour::new(rgb, alpha).word()))
}

fn split<const N: usize>(arguments: &mut [Value], parts: fn(Rgb) -> [i32; N]) -> RunResult<Value> {
    let parts = parts(colour(&arguments[0]).rgb());
    for (argument, part) in arguments[1..].iter_mut().zip(parts) {
        *argument = part.into();
    }
    Ok(().into())
}
