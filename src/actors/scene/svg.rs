//! Writes a picture as SVG, in shades that print well in black and white.

use base64::prelude::{BASE64_STANDARD, Engine};
use maud::{Markup, html};

use super::canvas::{multiples, round_step};
use super::picture::{Picture, Pose, Rectangle, Role, Shape, Style, Width};
use super::{number, path};
use crate::actors::painter::Bitmap;
use crate::base::html;

/// In pixels: the least gap between two lines of the axes' lattice, and between two numbers.
const LATTICE_GAP: f64 = 20.0;
const NUMBER_GAP: f64 = 44.0;
/// The room for the numbers: left, top, right and bottom.
const AXES_MARGINS: [f64; 4] = [56.0, 10.0, 20.0, 24.0];
const RULERS_MARGINS: [f64; 4] = [36.0, 22.0, 16.0, 8.0];
/// Of a letter, against its height.
const LETTER_WIDTH: f64 = 0.6;
const LATTICE: Style = Style::line(Role::Grid, Width::pixels(1));

impl Role {
    fn shade(self) -> String {
        let code = match self {
            Self::Surface | Self::OnAccent => "#fff",
            Self::Grid => "#999",
            Self::Wall | Self::Text => "#000",
            Self::Paint => "#b8b8b8",
            Self::Water => "#9cc3f5",
            Self::Trail | Self::Muted => "#555",
            Self::Accent => "#2459c4",
            Self::Good => "#1a7040",
            Self::Bad => "#b00020",
            Self::Asked => "#a86400",
            Self::Ink(colour) => return colour.code(),
        };
        code.to_owned()
    }
}

impl Picture {
    pub fn svg(&self) -> Markup {
        self.svg_of(self.markup(&self.shapes))
    }

    /// Its sheet with other content, which is in its units.
    pub fn svg_of(&self, content: Markup) -> Markup {
        let sheet = html! {
            desc { (html::text(&self.words)) }
            g transform={ "scale(" (self.scale as f32) ")" } fill="none" font-family="sans-serif"
                text-anchor="middle" stroke-linecap="round" stroke-linejoin="round" { (content) }
        };
        html::svg(self.view(), sheet)
    }

    pub fn markup(&self, shapes: &[Shape]) -> Markup {
        self.shapes_at(self.scale, shapes)
    }

    /// The sheet's x, y, width and height, in pixels.
    fn view(&self) -> [i32; 4] {
        let [left, top, right, bottom] = match self.shapes[..] {
            [Shape::Axes { .. }, ..] => AXES_MARGINS,
            [.., Shape::Rulers] => RULERS_MARGINS,
            _ => [0.0; 4],
        };
        let view = [
            self.frame.left * self.scale - left,
            self.frame.top * self.scale - top,
            self.frame.width * self.scale + left + right,
            self.frame.height * self.scale + top + bottom,
        ];
        view.map(|pixels| pixels.round() as i32)
    }

    /// `scale` is the pixels in a unit of these shapes.
    fn shapes_at(&self, scale: f64, shapes: &[Shape]) -> Markup {
        html! { @for shape in shapes { (self.shape_at(scale, shape)) } }
    }

    fn shape_at(&self, scale: f64, shape: &Shape) -> Markup {
        match shape {
            Shape::Path { path, style } => outline(path, *style, scale),
            Shape::Tiles { bit, path, style } => {
                let cells = self.grid.iter().flat_map(|grid| grid.cells_with(*bit));
                let tiles = cells.map(|cell| format!("M{} {}{path}", cell.x, cell.y));
                outline(&tiles.collect::<String>(), *style, scale)
            }
            Shape::Trace { ends, style } => outline(&path::line(ends), *style, scale),
            Shape::Text {
                role,
                at,
                height,
                widest,
                text,
            } => {
                let natural = text.chars().count() as f64 * height * LETTER_WIDTH;
                let squeezed = widest.filter(|widest| natural > 0.99 * widest);
                // Viewers round a font's size, so it is set in pixels.
                html! {
                    text transform={ "translate(" (path::place(*at)) ") scale(" ((1.0 / scale) as f32) ")" }
                        y=(number(0.35 * height * scale)) font-size=(number(height * scale))
                        fill=(role.shade()) font-family=[squeezed.map(|_| "monospace")]
                        textLength=[squeezed.map(|width| number(width * scale))] { (html::text(text)) }
                }
            }
            Shape::Lattice { within } => {
                outline(&lattice(within.unwrap_or(self.frame), 1.0), LATTICE, scale)
            }
            Shape::Axes { least_step } => self.markup(&axes(self.frame, *least_step, scale)),
            Shape::Raster {
                at: [x, y],
                width,
                height,
                bands,
            } => {
                let file = BASE64_STANDARD.encode(Bitmap::of_bands(*width, bands).png());
                // Crisp pixels that are made smaller would lose thin lines.
                let style = (scale > 1.0).then_some("image-rendering:pixelated");
                html! {
                    image x=(x) y=(y) width=(width) height=(height) style=[style]
                        href={ "data:image/png;base64," (file) } {}
                }
            }
            Shape::Rulers => self.markup(&rulers(self.frame, scale)),
            Shape::Detail {
                least_scale,
                shapes,
            } => html! { @if scale >= *least_scale { (self.shapes_at(scale, shapes)) } },
            Shape::Figure(figure) => {
                let own = if figure.is_in_pixels { 1.0 } else { scale };
                html! {
                    g transform={ (transform(figure.pose)) " scale(" ((own / scale) as f32) ")" } {
                        (self.shapes_at(own, &figure.shapes))
                    }
                }
            }
        }
    }
}

/// One picture of them all, from left to right.
pub fn side_by_side(pictures: &[Picture]) -> Markup {
    if let [only] = pictures {
        return only.svg();
    }
    let mut width = 0;
    let mut height = 0;
    let mut parts = Vec::new();
    for picture in pictures {
        parts.push(html! { g transform={ "translate(" (width) " 0)" } { (picture.svg()) } });
        let [.., own_width, own_height] = picture.view();
        width += own_width;
        height = height.max(own_height);
    }
    let content = html! { @for part in parts { (part) } };
    html::svg([0, 0, width, height], content)
}

fn transform(Pose { at, turn, stretch }: Pose) -> String {
    let [turn, stretch] = [turn, stretch].map(number);
    let at = path::place(at);
    format!("translate({at}) rotate({turn}) scale(1 {stretch})")
}

fn outline(path: &str, style: Style, scale: f64) -> Markup {
    let shade = style.role.shade();
    let opacity = (style.opacity < 1.0).then_some(style.opacity);
    html! {
        @if let Some(Width(units, least, most)) = style.line {
            @let pixels = (units * scale).max(least.into()).min(most.into());
            path d=(path) stroke=(shade) stroke-width=((pixels / scale) as f32) opacity=[opacity] {}
        } @else {
            path d=(path) fill=(shade) opacity=[opacity] {}
        }
        "\n"
    }
}

fn upright(frame: Rectangle, x: f64) -> String {
    path::line(&[[x, frame.top], [x, frame.top + frame.height]])
}

fn level(frame: Rectangle, y: f64) -> String {
    path::line(&[[frame.left, y], [frame.left + frame.width, y]])
}

fn lattice(frame: Rectangle, step: f64) -> String {
    let columns = multiples(step, frame.left, frame.left + frame.width);
    let rows = multiples(step, frame.top, frame.top + frame.height);
    let uprights = columns.map(|x| upright(frame, x));
    uprights.chain(rows.map(|y| level(frame, y))).collect()
}

/// The numbers stand outside the frame: under it, and to its left.
fn axes(frame: Rectangle, least_step: f64, scale: f64) -> Vec<Shape> {
    let step = round_step(least_step.max(LATTICE_GAP / scale));
    let cross = upright(frame, 0.0) + &level(frame, 0.0);
    let mut shapes = vec![
        LATTICE.faded(0.35).on(lattice(frame, step)),
        Shape::line(Role::Muted, Width::pixels(1), cross),
    ];
    let digits = number(frame.width.max(frame.height).round()).len() as f64;
    let step = round_step(step.max(NUMBER_GAP.max(9.0 * digits) / scale));
    let label = |at, text| Shape::text(Role::Muted, at, 11.0 / scale, text);
    let bottom = frame.top + frame.height;
    for x in multiples(step, frame.left, frame.left + frame.width) {
        shapes.push(label([x, bottom + 11.0 / scale], number(x)));
    }
    for y in multiples(step, frame.top, bottom) {
        let text = number(-y);
        let aside = 4.0 + 3.3 * text.len() as f64;
        shapes.push(label([frame.left - aside / scale, y], text));
    }
    shapes
}

/// They stand outside the frame, which starts at zero. A mark is at the middle of its pixel.
fn rulers(frame: Rectangle, scale: f64) -> Vec<Shape> {
    let step = round_step((NUMBER_GAP / scale).max(1.0));
    let label = |at, value| Shape::text(Role::Muted, at, 11.0 / scale, number(value));
    let mut marks = String::new();
    let mut shapes = Vec::new();
    for x in multiples(step, 0.0, frame.width - 1.0) {
        marks += &path::line(&[[x + 0.5, 0.0], [x + 0.5, -5.0 / scale]]);
        shapes.push(label([x + 0.5, -13.0 / scale], x));
    }
    for y in multiples(step, 0.0, frame.height - 1.0) {
        marks += &path::line(&[[0.0, y + 0.5], [-5.0 / scale, y + 0.5]]);
        let aside = 8.0 + 3.3 * number(y).len() as f64;
        shapes.push(label([-aside / scale, y + 0.5], y));
    }
    shapes.push(Shape::line(Role::Muted, Width::pixels(1), marks));
    shapes
}

#[cfg(test)]
mod tests {
    use crate::actors::field::{Area, Direction, Field, Point};
    use crate::actors::scene::grid::GridScene;

    #[test]
    fn a_part_of_a_field_has_its_own_paint_and_walls_and_no_others() {
        let mut field = Field::default();
        let cell = Point::new(3, 4);
        field.set_painted(cell, true);
        field.set_painted(Point::new(0, 0), true);
        field.set_wall(cell, Direction::Up, true);
        field.set_wall(cell, Direction::Right, true);

        let svg = GridScene::new(&field).svg(Area::of(cell)).into_string();
        let document = roxmltree::Document::parse(&svg).unwrap();
        let paths = |name, value| -> String {
            let nodes = document.descendants();
            let found = nodes.filter(|node| node.attribute(name) == Some(value));
            found.filter_map(|node| node.attribute("d")).collect()
        };
        assert_eq!(paths("fill", "#b8b8b8"), "M3 4h1v1h-1z");
        assert_eq!(paths("stroke-width", "0.125"), "M3 4h1M4 4L4 5");
    }
}
