//! Answers that come in a zip.

use std::io::{Cursor, Write};

use zip::write::SimpleFileOptions;

use super::*;
use crate::base::source::Encoding;

fn zipped(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut writer = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        writer
            .start_file(*name, SimpleFileOptions::DEFAULT)
            .unwrap();
        writer.write_all(bytes).unwrap();
    }
    writer.finish().unwrap().into_inner()
}

#[test]
fn an_unusual_way_of_packing_is_named() {
    let mut archive = zipped(&[("Ким 1.kum", DUTY.as_bytes())]);
    let directory = archive.windows(4).position(|bytes| bytes == b"PK\x01\x02");
    // The number of Deflate64, in the file's header and in the directory.
    archive[8] = 9;
    archive[directory.unwrap() + 10] = 9;
    let mut inbox = Inbox::default();
    inbox.add("а.zip", Ok(archive)).unwrap();
    assert!(
        inbox.files[0]
            .bytes
            .clone()
            .unwrap_err()
            .contains("Deflate64")
    );
}

#[test]
fn archives_nest_and_their_names_may_be_in_the_windows_console_encoding() {
    let own = zipped(&[("1.kum", DUTY.as_bytes())]);
    let mut outer = zipped(&[("8a/XXXXX.zip", &own), ("8a/Zuev.zip", b"broken")]);
    // The writer knows only UTF-8, so the name is put in afterwards.
    while let Some(at) = outer.windows(5).position(|bytes| bytes == b"XXXXX") {
        outer[at..at + 5].copy_from_slice(&Encoding::Cp866.encode("Орлов").unwrap());
    }
    let mut inbox = Inbox::default();
    inbox.add("класс.zip", Ok(outer)).unwrap();
    let homework = homework(TASKS);
    assert_eq!(
        lines(&register(&homework, inbox)),
        ["Zuev ? ? ? 0 ?", "Орлов 2 — — 2 2"]
    );
}

#[test]
fn unpacking_stops_at_its_limits() {
    let mut nested = zipped(&[("1.kum", DUTY.as_bytes())]);
    for _ in 0..5 {
        nested = zipped(&[("a.zip", &nested)]);
    }
    let mut inbox = Inbox::default();
    inbox.add("a.zip", Ok(nested)).unwrap();
    assert_eq!(
        inbox.files[0].bytes,
        Err("слишком много архивов один в другом".into())
    );

    let huge = zipped(&[("1.kum", &vec![b' '; crate::base::limits::FILE_BYTES + 1])]);
    let refused = (0..20).find_map(|_| inbox.add("b.zip", Ok(huge.clone())).err());
    assert!(refused.unwrap().plain().contains("предел работ класса"));
}
