//! The comments with which a course's template says whose each line is.

pub const HIDDEN_LINE: &str = "|@hidden";
pub const PROTECTED_LINE: &str = "|@protected";
/// This line and all after it are hidden.
pub const HIDDEN_PART: &str = "|#%%";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Marker {
    Free,
    /// The pupil sees the line and may not change it.
    Protected,
    Hidden,
}

/// Each line of the text with its marker.
pub fn marked_lines(text: &str) -> impl Iterator<Item = (&str, Marker)> {
    let mut in_hidden_part = false;
    text.lines().map(move |line| {
        in_hidden_part |= line.trim_start().starts_with(HIDDEN_PART);
        let marker = if in_hidden_part || line.trim_end().ends_with(HIDDEN_LINE) {
            Marker::Hidden
        } else if line.trim_end().ends_with(PROTECTED_LINE) {
            Marker::Protected
        } else {
            Marker::Free
        };
        (line, marker)
    })
}

/// The text as a pupil sees it. Hidden lines are blank, so that the others keep their numbers.
pub fn visible_text(text: &str) -> String {
    let shown = |(line, marker)| if marker == Marker::Hidden { "" } else { line };
    let lines: Vec<_> = marked_lines(text).map(shown).collect();
    lines.join("\n").trim_end().to_owned() + "\n"
}
