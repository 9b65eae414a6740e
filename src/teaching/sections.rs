//! The shape that a task's file and a homework's share: a line with the format's version, lines of
//! the form `key: value`, and sections under `[headings]`. A line that starts with `;` is a comment.

/// A text cut at its headings. Joined in order, the pieces give the text back.
pub struct Pieces<'a, Kind> {
    /// All above the first heading.
    pub head: &'a str,
    pub sections: Vec<Piece<'a, Kind>>,
}

pub struct Piece<'a, Kind> {
    pub kind: Kind,
    /// The whole line, with its end.
    pub heading: &'a str,
    pub body: &'a str,
}

/// `kind_of` knows the format's headings. Any other line in brackets is ordinary text.
pub fn cut<Kind>(text: &str, kind_of: impl Fn(&str) -> Option<Kind>) -> Pieces<'_, Kind> {
    let mut sections = Vec::new();
    let (mut start, mut end) = (text.len(), text.len());
    for line in text.split_inclusive('\n').rev() {
        start -= line.len();
        if let Some(kind) = heading(line).and_then(|name| kind_of(&name)) {
            sections.push(Piece {
                kind,
                heading: line,
                body: &text[start + line.len()..end],
            });
            end = start;
        }
    }
    sections.reverse();
    Pieces {
        head: &text[..end],
        sections,
    }
}

/// What stands in the line's brackets, in small letters.
pub fn heading(line: &str) -> Option<String> {
    let name = line.trim().strip_prefix('[')?.strip_suffix(']')?;
    Some(name.trim().to_lowercase())
}

pub fn is_comment(line: &str) -> bool {
    line.trim_start().starts_with(';')
}

pub fn is_content(line: &str) -> bool {
    !line.trim().is_empty() && !is_comment(line)
}

/// All but blank lines and comments, untrimmed.
pub fn content(text: &str) -> impl Iterator<Item = &str> {
    text.lines().filter(|line| is_content(line))
}

/// The number in a first line such as «задача 2».
pub fn version(line: &str, words: &str) -> Option<u32> {
    let line = line.trim().to_lowercase();
    line.strip_prefix(words)?.trim().parse().ok()
}

/// A header's line without the comment after a title. No sentence has a space before its semicolon.
pub fn without_remark(line: &str) -> &str {
    let line = line.trim();
    let is_title = line.to_lowercase().starts_with("название");
    let mut semicolons = line.match_indices(';').map(|(index, _)| &line[..index]);
    let before = semicolons.find(|before| is_title && before.ends_with(char::is_whitespace));
    before.map_or(line, str::trim_end)
}

/// The key of a header's line, in small letters, and its value.
pub fn setting(line: &str) -> Option<(String, &str)> {
    let (key, value) = without_remark(line).split_once(':')?;
    Some((key.trim().to_lowercase(), value.trim()))
}
