use proptest::prelude::*;

use super::*;
use crate::properties::seeded;

pub fn fields() -> impl Strategy<Value = Field> {
    let letter = || {
        proptest::option::weighted(
            0.2,
            proptest::sample::select(vec!['А', 'z', '7', '#', ',', ';', ':', '@']),
        )
    };
    let number = || prop_oneof![4 => Just(0.0), 1 => -200.0..200.0];
    let details = (letter(), letter(), number(), number()).prop_map(
        |(upper, lower, radiation, temperature)| Details {
            upper,
            lower,
            radiation,
            temperature,
        },
    );
    (
        1..6,
        1..6,
        any::<bool>(),
        0..36usize,
        proptest::collection::vec((0..64u8, details), 36),
    )
        .prop_map(|(width, height, bordered, robot, cells)| {
            let mut field = Field::new(width, height).unwrap();
            for (cell, (bits, details)) in field.area().cells().zip(cells) {
                for side in Direction::ALL {
                    field.set_wall(cell, side, bits & side.bit() != 0);
                }
                field.set_painted(cell, bits & PAINTED != 0);
                field.set_marked(cell, bits & MARKED != 0);
                field.set_details(cell, details);
            }
            field.robot = field
                .area()
                .cells()
                .nth(robot % (width * height) as usize)
                .unwrap();
            if bordered { field.with_border() } else { field }
        })
}

fn reread(field: &Field, format: FieldFormat) -> Field {
    Field::read(&Source::new("", &field.write(format).unwrap())).unwrap()
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn fields_survive_both_formats(field in fields()) {
        prop_assert_eq!(&reread(&field, FieldFormat::Drawing), &field);
        if field.has_border() {
            prop_assert_eq!(&reread(&field, FieldFormat::Fil), &field);
        }
    }
}
