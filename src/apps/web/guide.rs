//! The Russian guide, from its own Markdown files. Whatever speaks of the terminal is left out.
//!
//! This reads as much of Markdown as the guide uses: headings, paragraphs, lists, tables and fenced
//! blocks, with code, bold text and links in them.

use include_dir::{Dir, include_dir};
use maud::{Markup, html};

const START: &str = "guide.ru.md";
static PAGES: Dir = include_dir!("$CARGO_MANIFEST_DIR/docs/guide");

/// By the name of its file.
fn text(name: &str) -> Option<&'static str> {
    if name == START {
        return Some(include_str!("../../../docs/guide.ru.md"));
    }
    PAGES.get_file(name)?.contents_utf8()
}

fn is_for_terminal(text: &str) -> bool {
    let is_call = |code: &str| code.starts_with("alg ") || code.starts_with("--");
    text.contains("терминал") || text.split('`').skip(1).step_by(2).any(is_call)
}

/// As HTML. A link to another page is a button with the name of its file in `data-page`.
pub fn page(name: &str) -> Option<String> {
    let text = text(name)?.replace("\r\n", "\n");
    let mut shown = Vec::new();
    // The level of the heading whose section is being left out.
    let mut skipped = None;
    for (index, part) in text.split("```").enumerate() {
        if index % 2 == 1 {
            shown.extend(fenced(part).filter(|_| skipped.is_none()));
            continue;
        }
        for block in part.split("\n\n").map(str::trim) {
            let level = block.bytes().take_while(|&byte| byte == b'#').count();
            if level > 0 && skipped.is_none_or(|outer| level <= outer) {
                skipped = is_for_terminal(block).then_some(level);
            }
            if skipped.is_none() {
                shown.push(prose(block, level));
            }
        }
    }
    Some(shown.into_iter().map(Markup::into_string).collect())
}

fn fenced(block: &str) -> Option<Markup> {
    let (language, code) = block.split_once('\n')?;
    (language != "console").then(|| html! { pre { (code.trim_end()) } })
}

fn prose(block: &str, level: usize) -> Markup {
    let title = block[level..].trim_start();
    let number = block
        .split_once(". ")
        .and_then(|(number, _)| number.parse::<u32>().ok());
    html! {
        @if level == 1 {
            h2 { (inline(title)) }
        } @else if level > 1 {
            h3 { (inline(title)) }
        } @else if block.starts_with('|') {
            (table(block))
        } @else if block.starts_with("- ") {
            ul { (items(block)) }
        } @else if let Some(number) = number {
            ol start=(number) { (items(block)) }
        } @else if !block.is_empty() && !block.starts_with("![") && !is_for_terminal(block) {
            p { (inline(block)) }
        }
    }
}

fn items(list: &str) -> Markup {
    // An indented line goes on with the item above.
    let list = list.replace("\n ", " ");
    let items = list.lines().filter_map(|line| line.split_once(' '));
    html! {
        @for (_, item) in items.filter(|(_, item)| !is_for_terminal(item)) {
            li { (inline(item)) }
        }
    }
}

fn table(block: &str) -> Markup {
    let cells = |line: &str| -> Vec<Markup> {
        let cells = line.trim_matches('|').split(" |").map(str::trim);
        let shown = cells.map(|cell| if is_for_terminal(cell) { "" } else { cell });
        shown
            .map(|cell| inline(&cell.replace("\\|", "|")))
            .collect()
    };
    let mut lines = block.lines().map(|line| line.trim_end_matches(" |"));
    html! {
        table {
            tr { @for cell in cells(lines.next().unwrap_or_default()) { th { (cell) } } }
            @for line in lines.skip(1) {
                tr { @for cell in cells(line) { td { (cell) } } }
            }
        }
    }
}

fn inline(text: &str) -> Markup {
    let (plain, rest) = text.split_at(text.find(['`', '*', '[']).unwrap_or(text.len()));
    html! {
        (plain)
        @if let Some((markup, rest)) = marked(rest) {
            (markup) (inline(rest))
        } @else if !rest.is_empty() {
            (&rest[..1]) (inline(&rest[1..]))
        }
    }
}

/// The code, the bold text or the link that the text starts with, and what follows it.
fn marked(text: &str) -> Option<(Markup, &str)> {
    let between = |start, end| text.strip_prefix(start)?.split_once(end);
    if let Some((code, rest)) = between("`", "`") {
        return Some((html! { code { (code) } }, rest));
    }
    if let Some((bold, rest)) = between("**", "**") {
        return Some((html! { b { (inline(bold)) } }, rest));
    }
    let (label, rest) = between("[", "]")?;
    let (address, rest) = rest.strip_prefix('(')?.split_once(')')?;
    Some((link(label, address), rest))
}

/// One that leads out of the guide is plain text.
fn link(label: &str, address: &str) -> Markup {
    let path = address.split('#').next().unwrap_or_default();
    let name = path
        .trim_start_matches("guide/")
        .replace("../guide.", "guide.");
    html! {
        @if text(&name).is_some() {
            button.link type="button" data-page=(name) { (inline(label)) }
        } @else {
            (inline(label))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn marks_become_elements_and_text_stays_text() {
        let list =
            "2. **Да**: `a[1] < b`,\n   [там](week.md#x) и [не там](../actors.md)\n3. 2 * [3]";
        assert_eq!(
            prose(list, 0).into_string(),
            "<ol start=\"2\"><li><b>Да</b>: <code>a[1] &lt; b</code>,   \
             <button class=\"link\" type=\"button\" data-page=\"week.md\">там</button> и не там</li>\
             <li>2 * [3]</li></ol>"
        );
        assert_eq!(
            table("| А | Б |\n|---|---|\n| | `\\|` |").into_string(),
            "<table><tr><th>А</th><th>Б</th></tr><tr><td></td><td><code>|</code></td></tr></table>"
        );
    }

    #[test]
    fn every_page_is_reached_and_shown_without_its_terminal_parts() {
        let start = page(START).unwrap();
        let names = PAGES.files().map(|file| file.path().to_str().unwrap());
        for name in names.chain([START]) {
            let shown = page(name).unwrap();
            for left_out in ["терминал", "$ alg", "<code>alg ", "<code>--", "](", "|---"] {
                assert!(!shown.contains(left_out), "{name}: {left_out}");
            }
            let is_linked = start.contains(&format!("data-page=\"{name}\""));
            assert_eq!(is_linked, name != START && !shown.is_empty(), "{name}");
        }
    }
}
