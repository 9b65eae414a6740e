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

fn first_word(line: &str) -> &str {
    line.trim_start()
        .split(|c: char| !c.is_alphanumeric() && c != '_')
        .next()
        .unwrap_or_default()
}

/// Each line of the text with its marker.
///
/// KuMir's own course hides the `кон` of a pupil's algorithm. Such a line counts as protected.
pub fn marked_lines(text: &str) -> impl Iterator<Item = (&str, Marker)> {
    let mut in_hidden_part = false;
    let mut in_visible_algorithm = false;
    text.lines().map(move |line| {
        in_hidden_part |= line.trim_start().starts_with(HIDDEN_PART);
        let is_hidden = in_hidden_part || line.trim_end().ends_with(HIDDEN_LINE);
        let mut marker = if is_hidden {
            Marker::Hidden
        } else if line.trim_end().ends_with(PROTECTED_LINE) {
            Marker::Protected
        } else {
            Marker::Free
        };
        match first_word(line).to_lowercase().as_str() {
            "алг" => in_visible_algorithm = !is_hidden,
            "кон" => {
                if is_hidden && in_visible_algorithm {
                    marker = Marker::Protected;
                }
                in_visible_algorithm = false;
            }
            _ => {}
        }
        (line, marker)
    })
}

/// The visible text of an answer, with the `кон` that its template hides if the answer lacks it.
pub fn visible_answer(answer: &str, template: &str) -> String {
    let is_hidden_end =
        |(line, marker): (&str, Marker)| marker == Marker::Protected && line.contains(HIDDEN_LINE);
    let visible = visible_text(answer);
    if marked_lines(template).any(is_hidden_end) {
        // The added line stays only where it has an algorithm to close.
        return visible_text(&format!("{visible}кон{HIDDEN_LINE}"));
    }
    visible
}

/// The text as a pupil sees it. Hidden lines are blank, so that the others keep their numbers.
pub fn visible_text(text: &str) -> String {
    let shown = |(line, marker)| if marker == Marker::Hidden { "" } else { line };
    let lines: Vec<_> = marked_lines(text).map(shown).collect();
    lines.join("\n").trim_end().to_owned() + "\n"
}
