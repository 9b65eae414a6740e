//! Self-contained pages and pictures. maud escapes whatever is not markup already.

use maud::{DOCTYPE, Markup, PreEscaped, html};

/// A page may use no network at all.
const POLICY: &str =
    "default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'unsafe-inline'";

/// A user's text without the characters that XML forbids even when escaped.
pub fn text(text: &str) -> String {
    let is_forbidden = |c: char| {
        (c.is_control() && c != '\n' && c != '\t') || matches!(c, '\u{fffe}' | '\u{ffff}')
    };
    text.replace(is_forbidden, "\u{fffd}")
}

pub fn page(title: &str, body: Markup) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="ru" {
            head {
                meta charset="utf-8";
                meta http-equiv="Content-Security-Policy" content=(POLICY);
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (text(title)) }
                style { (PreEscaped(include_str!("page.css"))) }
            }
            body {
                h1 { (text(title)) }
                (body)
            }
        }
    };
    page.into_string() + "\n"
}

/// Numbered lines, of which the `marked` ones are highlighted.
pub fn listing(code: &str, marked: &[usize]) -> Markup {
    html! {
        ol.code {
            @for (number, line) in (1..).zip(code.lines()) {
                li class=[marked.contains(&number).then_some("marked")] { (text(line)) }
            }
        }
    }
}

pub fn figure(picture: Markup, caption: &str) -> Markup {
    html! { figure { (picture) figcaption { (text(caption)) } } }
}

/// A whole SVG picture on white. `content` draws within the given x, y, width and height.
pub fn svg([x, y, width, height]: [i32; 4], content: Markup) -> Markup {
    let view = format!("{x} {y} {width} {height}");
    html! {
        svg xmlns="http://www.w3.org/2000/svg" width=(width) height=(height) viewBox=(view) {
            rect x=(x) y=(y) width=(width) height=(height) fill="#fff" {}
            (content)
        }
        "\n"
    }
}
