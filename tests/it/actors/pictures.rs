//! Flowcharts, fields as SVG, and replays.

use std::process::Command;

use crate::harness::{TestDir, algorithm};

/// The words of a picture, which must be well-formed XML.
fn texts(svg: &str) -> Vec<String> {
    let document = roxmltree::Document::parse(svg).unwrap();
    document
        .descendants()
        .filter(|node| node.has_tag_name("text"))
        .filter_map(|node| Some(node.text()?.to_owned()))
        .collect()
}

#[test]
fn a_flowchart_counts_every_arrow() {
    let dir = TestDir::new();
    let program = "алг\nнач\nнц 5 раз\nход\nесли клетка закрашена то выход все\nкц\nнц\nвверх\nкц \
                   при нет\nкон\nалг ход\nнач\nвправо\nкон\n";
    dir.put("п.alg", program)
        .put("п.fil", "4 2\n0 1\n3 1 0 1 0 0 $ $ 0\n");
    dir.alg("flowchart п.alg --field п.fil -o п.svg")
        .exits(1)
        .says("[R01]");
    insta::assert_snapshot!(texts(&dir.read("п.svg")).join(" | "));
}

#[test]
fn text_stays_text_in_pictures_and_pages() {
    let dir = TestDir::new();
    dir.put("п.alg", algorithm("вывод '</script><b>&'"))
        .put("п.fil", "1 1\n0 0\n0 0 0 0 0 0 < & 0\n");
    assert!(
        texts(&dir.alg("flowchart п.alg").exits(0).stdout)
            .contains(&"вывод '</script><b>&'".to_owned())
    );
    dir.alg("field convert п.fil п.svg").exits(0);
    assert_eq!(texts(&dir.read("п.svg")), ["<", "&"]);
    dir.alg("run п.alg --replay п.html").exits(0);
    let page = dir.read("п.html");
    assert_eq!(
        (
            page.matches("</script>").count(),
            page.matches("<b>").count()
        ),
        (2, 0)
    );
}

#[test]
fn a_picture_never_replaces_a_program() {
    let dir = TestDir::new();
    dir.put("п.alg", algorithm(""));
    for call in [
        "flowchart п.alg -o",
        "run п.alg --replay",
        "task show a21 -o",
        "grade . --task a21 --html",
        "grade . --task a21 --csv",
    ] {
        dir.alg(&format!("{call} п.alg"))
            .exits(2)
            .says("имя должно кончаться");
    }
    assert_eq!(dir.read("п.alg"), algorithm(""));
}

#[test]
fn a_long_replay_keeps_its_beginning_and_its_end() {
    let dir = TestDir::new();
    dir.put("п.alg", algorithm("нц 150000 раз\nкц\nвывод 'итог'"))
        .alg("run п.alg --replay п.html")
        .exits(0);
    assert!(
        dir.read("п.html")
            .contains("пропущено шагов: 50 002\",\"итог\"]]")
    );
}

const VISITOR: &str = r#"<script>
const seen = [];
const look = () => seen.push([
  byId("count").textContent, code.querySelector(".marked").textContent.trim(), byId("remark").textContent,
  movers[0].part.getAttribute("transform").split(" rotate")[0],
  lasting.filter(({ part, isSeen }) => isSeen && part.children.length > 0).length, byId("ending").hidden,
].join(" | "));
look();
for (const button of ["next", "next", "back"]) { byId(button).click(); look(); }
byId("slider").value = 7; byId("slider").dispatchEvent(new Event("input")); look();
byId("play").click();
setTimeout(() => { byId("play").click(); look(); }, 300);
setTimeout(() => { look(); byId("play").click(); }, 2000);
setTimeout(() => { look(); document.body.textContent = [...seen, byId("ending").textContent].join("\n"); }, 20000);
</script></body>"#;

#[test]
#[ignore = "needs `chromium` on the PATH"]
fn a_replay_plays_in_a_browser() {
    let dir = TestDir::with_examples();
    dir.alg("run ex/textbook/a27-assert.alg --replay replay.html")
        .exits(1);
    dir.put(
        "visit.html",
        dir.read("replay.html").replace("</body>", VISITOR),
    );
    let mut browser = Command::new("chromium");
    browser.args([
        "--headless",
        "--disable-gpu",
        "--no-first-run",
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-sync",
    ]);
    browser
        .args(["--virtual-time-budget=30000", "--dump-dom"])
        .arg(format!("--user-data-dir={}", dir.path("profile").display()));
    // Chromium refuses to start as root with its sandbox on.
    #[cfg(unix)]
    browser.args(
        (std::os::unix::fs::MetadataExt::uid(&dir.path("").metadata().unwrap()) == 0)
            .then_some("--no-sandbox"),
    );
    let dom =
        String::from_utf8(browser.arg(dir.path("visit.html")).output().unwrap().stdout).unwrap();
    insta::assert_snapshot!(
        dom.split_once("<body>")
            .unwrap()
            .1
            .split_once("</body>")
            .unwrap()
            .0
    );
}
