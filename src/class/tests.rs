use std::path::Path;

use proptest::prelude::*;

use super::course::Course;
use super::documents::Kind;
use super::workbook;
use crate::properties::{mangled, seeded};
use crate::source::Source;

const COURSE: &str = r#"<KURS xml:name="К"><T xml:id="1" xml:name="Раздел"><T xml:id="2" xml:name="Шаг">
<DESC>Иди&lt;br&gt;вправо</DESC><PROGRAM>t.kum</PROGRAM><ISP xml:ispname="Робот"><ENV>a.fil</ENV></ISP></T></T></KURS>"#;
const WORKBOOK: &str = r#"<COURSE><USER_PRGS><USER_PRG xml:testId="2" xml:prg="алг&#10;нач&#10;кон"/></USER_PRGS></COURSE>"#;

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn any_bytes_as_a_course_a_workbook_or_a_document_give_a_result_or_a_message(bytes in mangled(vec![COURSE, WORKBOOK])) {
        let (source, path) = (Source::from_bytes("к", &bytes, None), Path::new("к"));
        let refusals = [Course::read(&source, path).err(), workbook::programs(&source).err(), Kind::Word.text(path, &bytes).err()];
        for refused in refusals.iter().flatten() {
            prop_assert!(refused.diagnostics[0].human(&refused.source).contains("[F"));
        }
    }
}
