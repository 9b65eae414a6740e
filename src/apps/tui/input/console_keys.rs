//! Windows' console sends no paste event, and tells of some characters only by a key's release.

use std::collections::BTreeSet;

use crossterm::event::{Event, KeyCode, KeyEvent, KeyEventKind};

use super::keys::Key;

/// Nobody types so many keys between two frames.
const LEAST_PASTED: usize = 3;

#[derive(Default)]
pub struct ConsoleKeys {
    /// In lower case.
    held: BTreeSet<char>,
}

fn text_of(event: &Event) -> Option<char> {
    let key = Key::from(event.as_key_event()?);
    match key.code {
        KeyCode::Enter if !key.ctrl => Some('\n'),
        KeyCode::Tab if !key.ctrl => Some('\t'),
        _ => key.typed(),
    }
}

impl ConsoleKeys {
    /// Drops releases, but for those with no press: a character that the keyboard's layout lacks
    /// is pasted as Alt with the number pad, and comes so.
    fn pressed(&mut self, event: Event) -> Option<Event> {
        let Event::Key(key) = event else {
            return Some(event);
        };
        let letter = key.code.as_char().and_then(|c| c.to_lowercase().next());
        if key.kind != KeyEventKind::Release {
            self.held.extend(letter);
            return Some(event);
        }
        // Shift may be let go first, and then `!` is released as `1`.
        let was_held = self.held.remove(&letter?) || self.held.pop_first().is_some();
        (!was_held).then(|| Event::Key(KeyEvent::from(key.code)))
    }

    /// `events` came together. Where the editor has the keys, a run of text among them is a paste.
    pub fn mended(&mut self, events: Vec<Event>, is_editing: bool) -> Vec<Event> {
        let events: Vec<_> = events
            .into_iter()
            .filter_map(|event| self.pressed(event))
            .collect();
        let text: Option<String> = events.iter().map(text_of).collect();
        match text {
            Some(text) if is_editing && events.len() >= LEAST_PASTED => vec![Event::Paste(text)],
            _ => events,
        }
    }
}

#[cfg(test)]
mod tests {
    use crossterm::event::KeyModifiers;

    use super::*;

    fn key(code: KeyCode, kind: KeyEventKind) -> Event {
        Event::Key(KeyEvent::new_with_kind(code, KeyModifiers::NONE, kind))
    }

    /// As the console sends them under an English layout.
    fn sent(text: &str) -> Vec<Event> {
        let mut events = Vec::new();
        for c in text.chars() {
            let code = if c == '\n' {
                KeyCode::Enter
            } else {
                KeyCode::Char(c)
            };
            events.extend(c.is_ascii().then(|| key(code, KeyEventKind::Press)));
            events.push(key(code, KeyEventKind::Release));
        }
        events
    }

    #[test]
    fn a_burst_of_text_in_the_editor_is_one_paste() {
        let text = "нц 2 раз\n\tвправо\nкц";
        assert_eq!(
            ConsoleKeys::default().mended(sent(text), true),
            [Event::Paste(text.into())]
        );
        assert_eq!(ConsoleKeys::default().mended(sent("wasd"), false).len(), 4);
    }

    #[test]
    fn a_typed_key_counts_once() {
        let mut keys = ConsoleKeys::default();
        let press = key(KeyCode::Char('!'), KeyEventKind::Press);
        assert_eq!(keys.mended(vec![press.clone()], true), [press]);
        assert_eq!(
            keys.mended(vec![key(KeyCode::Char('1'), KeyEventKind::Release)], true),
            []
        );
    }
}
