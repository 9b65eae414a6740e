//! Self-contained pages, and users' text as nothing but text.

/// Safe in HTML and SVG, between tags and in quoted attributes.
pub fn escape(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for c in text.chars() {
        match c {
            '&' | '<' | '>' | '"' | '\'' => escaped += &format!("&#{};", c as u32),
            '\n' | '\t' => escaped.push(c),
            _ if c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}') => escaped.push('\u{fffd}'),
            _ => escaped.push(c),
        }
    }
    escaped
}

/// `body` is markup. The page's policy forbids it any use of the network.
pub fn page(title: &str, body: &str) -> String {
    format!(
        "<!DOCTYPE html>\n<html lang=\"ru\">\n<head>\n<meta charset=\"utf-8\">\n\
         <meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <title>{0}</title>\n<style>\n{1}</style>\n</head>\n<body>\n<h1>{0}</h1>\n{body}\n</body>\n</html>\n",
        escape(title),
        include_str!("page.css"),
    )
}

/// Numbered lines; `marked` says which to highlight.
pub fn listing(text: &str, marked: impl Fn(usize) -> bool) -> String {
    let line = |(number, line)| {
        format!(
            "<li{}>{}</li>",
            if marked(number) { " class=\"marked\"" } else { "" },
            escape(line)
        )
    };
    format!("<ol class=\"code\">{}</ol>", (1..).zip(text.lines()).map(line).collect::<String>())
}

pub fn figure(svg: &str, caption: &str) -> String {
    format!("<figure>{svg}<figcaption>{}</figcaption></figure>", escape(caption))
}
