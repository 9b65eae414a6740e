//! The documentation's examples, run as a reader would run them.
//!
//! A fenced block with a name after its language is a file. In a `console` block, each line under a
//! command must be in that command's output; `…` stands for lines left out.

use crate::harness::{TestDir, in_project, project_text};

fn follow(page: &str) -> usize {
    let dir = TestDir::with_examples();
    let text = project_text(page);
    let mut commands = 0;
    for block in text.split("```").skip(1).step_by(2) {
        let (heading, body) = block.split_once('\n').unwrap();
        if let Some((language, name)) = heading.split_once(' ') {
            dir.put(name, body);
            if language == "kumir" {
                // An exam answer in a text file is bare commands, which KuMir would not take.
                let strictness = if name.ends_with(".txt") {
                    ""
                } else {
                    " --strict"
                };
                dir.alg(&format!("check {name}{strictness}")).exits(0);
            }
        }
        for example in body
            .split("$ alg ")
            .skip(1)
            .filter(|_| heading == "console")
        {
            let (command, expected) = example.split_once('\n').unwrap();
            let output = dir.alg(command);
            assert!(
                output.status == 0 || (output.status == 1 && !expected.is_empty()),
                "{page}: {command}\n{}",
                output.stderr
            );
            let printed: Vec<_> = output
                .stderr
                .lines()
                .chain(output.stdout.lines())
                .map(str::trim_end)
                .collect();
            let mut rest = printed.iter();
            for line in expected.lines().filter(|&line| line != "…") {
                assert!(
                    rest.any(|&own| own == line),
                    "{page}: {command}: no {line:?} in\n{}",
                    printed.join("\n")
                );
            }
            commands += 1;
        }
    }
    for link in text
        .split("](")
        .skip(1)
        .filter_map(|rest| rest.split([')', '#']).next())
        .filter(|link| !link.contains("://"))
    {
        assert!(
            in_project(page).with_file_name(link).exists(),
            "{page}: {link}"
        );
    }
    commands
}

#[test]
fn every_example_gives_what_its_page_shows() {
    assert!(follow("README.md") >= 4);
    for folder in ["docs", "docs/guide"] {
        let names = in_project(folder).read_dir().unwrap();
        let names = names.map(|entry| entry.unwrap().file_name().into_string().unwrap());
        let pages = names.filter(|name| name.ends_with(".md"));
        let commands: usize = pages.map(|name| follow(&format!("{folder}/{name}"))).sum();
        assert!(commands >= 2, "{folder}");
    }
}
