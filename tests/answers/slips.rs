//! Slips to put into right solutions, for the tests and the benchmark of corrections.

/// What a pupil may write for a word. The list owes nothing to the search's own edits.
pub const SLIPS: [(&str, &str); 27] = [
    ("вправо", "влево"),
    ("вправо", "вниз"),
    ("вправо", ""),
    ("влево", "вверх"),
    ("вверх", "вниз"),
    ("вверх", "вверх; вверх"),
    ("вниз", "вправо"),
    ("вниз", ""),
    ("закрасить", ""),
    ("стена", "свободно"),
    ("свободно", "стена"),
    ("справа", "слева"),
    ("снизу", "сверху"),
    (" и ", " или "),
    (" или ", " и "),
    ("кц", "кц; закрасить"),
    (" > ", " < "),
    (" < ", " > "),
    (" = ", " <> "),
    (" + ", " - "),
    (":= 0", ":= 1"),
    ("до 1 ", "до 2 "),
    ("div(", "mod("),
    ("опустить перо", ""),
    ("вылей A", "вылей B"),
    ("опустить хвост", ""),
    ("кисть(красный)", "кисть(синий)"),
];

/// Each text that differs from this one by one slip.
pub fn with_one_slip(text: &str, slips: &[(&str, &str)]) -> Vec<String> {
    let mut texts = Vec::new();
    for (right, wrong) in slips {
        for (at, _) in text.match_indices(right) {
            texts.push([&text[..at], wrong, &text[at + right.len()..]].concat());
        }
    }
    texts
}

/// The text with two random slips, of which each makes it wrong alone, and both together.
pub fn with_two_slips(text: &str, seed: u64, is_wrong: impl Fn(&str) -> bool) -> Option<String> {
    const MOST_TRIES: usize = 30;
    let mut places = Vec::new();
    for (right, wrong) in SLIPS {
        let found = text.match_indices(right);
        places.extend(found.map(|(at, _)| (at..at + right.len(), wrong)));
    }
    fastrand::Rng::with_seed(seed).shuffle(&mut places);
    let spoilt = |text: &str, (range, wrong): &(std::ops::Range<usize>, &str)| {
        [&text[..range.start], wrong, &text[range.end..]].concat()
    };
    let tried = places.iter().take(MOST_TRIES);
    let mut harmful = tried.filter(|place| is_wrong(&spoilt(text, place)));
    let first = harmful.next()?;
    let with_first = |second: &(std::ops::Range<usize>, &str)| {
        let [early, late] = match first.0.start < second.0.start {
            true => [first, second],
            false => [second, first],
        };
        (early.0.end <= late.0.start).then(|| spoilt(&spoilt(text, late), early))
    };
    harmful.filter_map(with_first).find(|both| is_wrong(both))
}
