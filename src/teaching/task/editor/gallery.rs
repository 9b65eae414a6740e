//! Some of a draft's drawn fields, which need no solution to be shown.

use super::Draft;
use crate::actors::builder::{Dice, Strategy};
use crate::actors::field::Field;
use crate::base::source::Source;
use crate::teaching::task::format::outline::Part;
use crate::teaching::task::pattern::Pattern;

const SHOWN: usize = 8;
const TRIES: usize = 40;
/// A field has about so many choices, and each is raised by so much at most.
const CHOICES: usize = 24;
const SPREAD: u32 = 3;

fn field(pattern: &Pattern, offsets: Vec<u32>) -> Option<Field> {
    let choice = pattern.choose(&mut Dice::new(Strategy::Given(offsets), 0))?;
    Some(pattern.build(&choice)?.field)
}

impl Draft {
    fn patterns(&self) -> Vec<Pattern> {
        let version = self.file.version();
        let texts = self.texts_of(Part::Field);
        let read = |text: &String| Pattern::read(&Source::new("", text), version, false).ok();
        texts.iter().filter_map(read).collect()
    }

    /// The smallest comes first, and each drawing has its turn.
    pub fn gallery(&self) -> Vec<Field> {
        let patterns = self.patterns();
        let least = patterns.iter().filter_map(|own| field(own, Vec::new()));
        let mut fields = Vec::from_iter(least.min_by_key(|field| field.area().size()));
        let mut random = fastrand::Rng::with_seed(1);
        for pattern in patterns.iter().rev().cycle().take(TRIES) {
            // Most choices are between two kinds, and a greater offset would always take the last.
            let mut offset = || {
                if random.bool() {
                    random.u32(1..=SPREAD)
                } else {
                    0
                }
            };
            let mut offsets = Vec::from_iter((0..CHOICES).map(|_| offset()));
            offsets[0] += random.u32(..=SPREAD);
            let found = field(pattern, offsets).filter(|own| !fields.contains(own));
            fields.extend(found);
            if fields.len() == SHOWN {
                break;
            }
        }
        fields.sort_by_key(|field| field.area().size());
        fields
    }
}
