//! Answers in `.docx` and `.odt` files are read as their reader sees them.

use serde_json::json;

use crate::harness::{Output, TestDir, archive, marks};

#[track_caller]
fn is_right(name: &str, entries: &[(&str, &str)]) {
    let dir = TestDir::new();
    dir.put(name, archive(entries))
        .alg(&format!("verify {name} --task a21"))
        .exits(0);
}

/// A right answer with more paragraphs in its loop.
fn word(inside: &str) -> String {
    let line = |text| format!("<p><r><t>{text}</t></r></p>");
    let head = line("нц пока снизу стена");
    format!(
        "<document>{head}{inside}{}</document>",
        ["закрасить", "вправо", "кц"].map(line).concat()
    )
}

fn open_document(styles: &str, inside: &str) -> String {
    format!(
        "<text>{styles}<p>нц пока снизу \
         стена</p>{inside}<p>закрасить</p><p>вправо</p><p>кц</p></text>"
    )
}

#[test]
fn a_picture_in_place_of_text_gets_no_mark() {
    let dir = TestDir::with_faults("marks");
    dir.alg("verify screenshot.docx --task a21")
        .exits(2)
        .says("нет текста");
    dir.put("к/а.docx", dir.bytes("screenshot.docx"));
    assert_eq!(
        marks(&dir.alg("grade к --task a21 --json").json()),
        json!([["а", null]])
    );
}

#[test]
fn struck_out_and_hidden_lines_are_not_run() {
    let dir = TestDir::with_faults("marks");
    dir.alg("verify strike.docx --task a21").exits(0);
    dir.alg("verify vanish.docx --task a21").exits(0);
}

#[test]
fn a_style_strikes_out_too_and_a_run_may_switch_that_off() {
    let styles = "<styles><style styleId='a'><rPr><dstrike/></rPr></style><style \
                  styleId='b'><basedOn val='a'/></style></styles>";
    let main = word(
        "<p><pPr><pStyle val='b'/></pPr><r><t>вниз</t></r><r><rPr><dstrike \
         val='0'/></rPr><t>вправо</t></r></p><p><r><t>влево</t></r></p>",
    );
    is_right(
        "п.docx",
        &[("word/document.xml", &main), ("word/styles.xml", styles)],
    );
}

#[test]
fn the_main_part_may_have_any_name() {
    let relations = "<Relationships><Relationship Type='x/officeDocument' \
                     Target='/word/document2.xml'/></Relationships>";
    is_right(
        "п.docx",
        &[
            ("_rels/.rels", relations),
            ("word/document2.xml", &word("")),
        ],
    );
}

#[test]
fn a_deleted_paragraph_mark_joins_its_lines() {
    let main =
        word("<p><pPr><rPr><del/></rPr></pPr><r><t>закра</t></r></p><p><r><t>сить</t></r></p>");
    is_right("п.docx", &[("word/document.xml", &main)]);
}

#[test]
fn open_documents_lose_struck_text_picture_titles_and_raw_line_ends() {
    let styles = "<style name='T1'><text-properties text-line-through-style='solid'/></style>";
    let inside = "<p><span style-name='T1'>вниз</span><frame><title>снимок</title><desc>экран</\
                  desc></frame></p><p>утв снизу\nстена</p>";
    is_right("п.odt", &[("content.xml", &open_document(styles, inside))]);
}

#[test]
fn a_document_is_never_rewritten() {
    let dir = TestDir::with_faults("marks");
    let before = dir.bytes("strike.docx");
    dir.alg("fmt strike.docx").exits(2).says("[F09]");
    assert_eq!(dir.bytes("strike.docx"), before);
}

/// Runs a document whose one paragraph starts with `вывод`.
fn print(name: &str, rest: &str) -> Output {
    let (part, text) = if name.ends_with("docx") {
        let text = format!("<document><p>{}{rest}</p></document>", run("вывод "));
        ("word/document.xml", text)
    } else {
        let styles = "<style name='up'><text-properties text-position='super 58%'/></style><style \
                      name='down'><text-properties text-position='-33% 58%'/></style>";
        (
            "content.xml",
            format!("<text>{styles}<p>вывод {rest}</p></text>"),
        )
    };
    TestDir::new()
        .put(name, archive(&[(part, &text)]))
        .alg(&format!("run {name}"))
}

fn run(text: &str) -> String {
    format!("<r><t>{text}</t></r>")
}

#[test]
fn an_equation_means_what_it_shows() {
    let [one, two, sum] = ["1", "2", "1+3"].map(run);
    let half = format!("<f><num>{one}</num><den>{two}</den></f>");
    for (equation, value) in [
        (half.clone(), "0.5"),
        (format!("{}{half}", run("3/")), "6.0"),
        (format!("<f><num>{sum}</num><den>{sum}</den></f>"), "1.0"),
        (format!("<sSup><e>{two}</e><sup>{sum}</sup></sSup>"), "16"),
        (format!("<rad><deg/><e>{sum}</e></rad>"), "2.0"),
        (format!("{}<d><e>{sum}</e></d>", run("2∙")), "8"),
    ] {
        print("п.docx", &format!("<oMath>{equation}</oMath>"))
            .exits(0)
            .prints(value);
    }
}

#[test]
fn an_inserted_symbol_is_the_sign_that_it_shows() {
    for (code, value) in [("F02D", "5"), ("F0B4", "14"), ("F0B3", "да")] {
        let sign = format!("<r><sym font='Symbol' char='{code}'/></r>");
        print("п.docx", &[run("7"), sign, run("2")].concat())
            .exits(0)
            .prints(value);
    }
}

#[test]
fn a_raised_digit_does_not_join_its_number() {
    let raised = "<r><rPr><vertAlign val='superscript'/></rPr><t>2</t></r>";
    print("п.docx", &(run("10") + raised))
        .exits(3)
        .says("степень");
    print("п.odt", "10<span style-name='up'>2</span>")
        .exits(3)
        .says("степень");
    print("п.odt", "101<span style-name='down'>2</span>").exits(3);
    print("п.odt", "'м<span style-name='up'>2</span>'")
        .exits(0)
        .prints("м²");
}

#[test]
fn what_has_no_plain_spelling_is_refused_unless_it_is_in_a_comment() {
    let sum = format!("<oMath><nary><e>{}</e></nary></oMath>", run("2"));
    for (name, part) in [
        ("п.docx", &*sum),
        ("п.docx", "<r><sym font='Wingdings' char='F04A'/></r>"),
        (
            "п.docx",
            "<r><object><OLEObject ProgID='Equation.3'/></object></r>",
        ),
        ("п.odt", "<frame><object href='./Object 1'/></frame>"),
        ("п.odt", "<span style-name='up'>n</span>"),
    ] {
        print(name, &(run("1") + part)).exits(2).says("формула");
        print(name, &(run("1 | ") + part)).exits(0).prints("1");
    }
}
