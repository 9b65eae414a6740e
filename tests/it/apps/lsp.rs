//! `alg lsp`, over real pipes.

use std::io::{BufReader, Write};
use std::process::{Child, ChildStdout};

use lsp_server::{Message, Notification, Request};
use serde_json::{Value, json};

use crate::harness::{Output, TestDir};

const PROGRAM: &str = "алг главный\nнач\n  цел число шагов = 2\n  вывод \"😀\", число шагов, sqrt(4)\n  \
    если путь не свободен(число шагов) то вниз все\nкон\nалг лог путь свободен(цел число шагов)\n  \
    дано число шагов > 0\nнач\n  знач := справа свободно\nкон\n";

struct Editor {
    server: Child,
    replies: BufReader<ChildStdout>,
    uri: String,
    text: String,
    dir: TestDir,
}

impl Editor {
    fn open(text: &str) -> Self {
        let capabilities = json!({"textDocument": {
            "hover": {"contentFormat": ["markdown", "plaintext"]},
            "documentSymbol": {"hierarchicalDocumentSymbolSupport": true},
            "codeAction": {"codeActionLiteralSupport": {"codeActionKind": {"valueSet": []}}},
        }});
        Self::open_as("file:///ПАПКА/%D1%8F%20%D1%8F/p.alg", capabilities, text)
    }

    /// `ПАПКА` in the address stands for the scratch folder.
    fn open_as(uri: &str, capabilities: Value, text: &str) -> Self {
        let dir = TestDir::new();
        let mut server = dir.start("lsp");
        let replies = BufReader::new(server.stdout.take().unwrap());
        let folder = dir.path("").display().to_string().replace('\\', "/");
        let uri = uri.replace("ПАПКА", folder.trim_matches('/'));
        let mut editor = Self {
            server,
            replies,
            uri,
            text: text.into(),
            dir,
        };
        editor
            .ask("initialize", json!({"capabilities": capabilities}))
            .unwrap();
        editor.tell("initialized", json!({}));
        let item = json!({"uri": editor.uri, "languageId": "kumir", "version": 1, "text": text});
        editor.tell("textDocument/didOpen", json!({"textDocument": item}));
        editor
    }

    fn send(&mut self, message: impl Into<Message>) {
        message
            .into()
            .write(self.server.stdin.as_mut().unwrap())
            .unwrap();
    }

    fn tell(&mut self, method: &str, parameters: Value) {
        self.send(Notification::new(method.into(), parameters));
    }

    fn ask(&mut self, method: &str, parameters: Value) -> Result<Value, String> {
        self.send(Request::new(1.into(), method.into(), parameters));
        loop {
            if let Message::Response(response) = Message::read(&mut self.replies).unwrap().unwrap()
            {
                return response.response_result.map_err(|error| error.message);
            }
        }
    }

    /// Those of this version of the text.
    fn diagnostics(&mut self, version: i32) -> Value {
        loop {
            if let Message::Notification(told) = Message::read(&mut self.replies).unwrap().unwrap()
                && told.params["version"] == version
            {
                return told.params["diagnostics"].clone();
            }
        }
    }

    /// A request about the document, with the cursor just after the first place of these words.
    fn at(&mut self, method: &str, words: &str, mut more: Value) -> Result<Value, String> {
        let before = &self.text[..self.text.find(words).unwrap() + words.len()];
        let column = before.rsplit('\n').next().unwrap().encode_utf16().count();
        let position = json!({"line": before.matches('\n').count(), "character": column});
        more["textDocument"] = json!({"uri": self.uri});
        more["range"] = json!({"start": position, "end": position});
        more["position"] = position;
        self.ask(&format!("textDocument/{method}"), more)
    }

    fn offset(&self, position: &Value) -> usize {
        let [line, column] =
            ["line", "character"].map(|key| position[key].as_u64().unwrap() as usize);
        let start: usize = self
            .text
            .split_inclusive('\n')
            .take(line)
            .map(str::len)
            .sum();
        let units: Vec<_> = self.text[start..].encode_utf16().take(column).collect();
        start + String::from_utf16(&units).unwrap().len()
    }

    fn edited(&self, edits: &Value) -> String {
        let mut text = self.text.clone();
        for edit in edits.as_array().unwrap().iter().rev() {
            let range = self.offset(&edit["range"]["start"])..self.offset(&edit["range"]["end"]);
            text.replace_range(range, edit["newText"].as_str().unwrap());
        }
        text
    }

    fn renamed(&mut self, words: &str, name: &str) -> Result<String, String> {
        let result = self.at("rename", words, json!({"newName": name}))?;
        Ok(self.edited(&result["changes"][&self.uri]))
    }
}

#[test]
fn a_message_follows_the_typing_and_carries_its_fix() {
    let mut editor = Editor::open("алг\r\nнач\r\n  вывод \"😀\"; вправа\r\nкон\r\n");
    let found = editor.diagnostics(1);
    let range = json!({"start": {"line": 2, "character": 14}, "end": {"line": 2, "character": 20}});
    assert_eq!(
        json!([found[0]["code"], found[0]["range"]]),
        json!(["E20", range])
    );

    let actions = editor
        .at(
            "codeAction",
            "вправа",
            json!({"context": {"diagnostics": []}}),
        )
        .unwrap();
    assert_eq!(
        editor.edited(&actions[0]["edit"]["changes"][&editor.uri]),
        editor.text.replace("вправа", "вправо")
    );

    let document = json!({"uri": editor.uri, "version": 2});
    editor.tell(
        "textDocument/didChange",
        json!({"textDocument": document, "contentChanges": [{"range": range, "text": "вниз"}]}),
    );
    assert_eq!(editor.diagnostics(2), json!([]));
}

#[test]
fn a_name_of_several_words_is_renamed_within_its_scope_also_in_broken_text() {
    for text in [
        PROGRAM.to_owned(),
        PROGRAM.replace(" все", "").replace('\n', "\r\n"),
    ] {
        let mut editor = Editor::open(&text);
        assert_eq!(
            editor.renamed("😀\", число", "всего ходов"),
            Ok(text.replacen("число шагов", "всего ходов", 3))
        );
        let negated = text
            .replace("путь не свободен", "не можно")
            .replace("путь свободен", "можно");
        assert_eq!(editor.renamed("путь не", "можно"), Ok(negated));
    }
}

#[test]
fn a_rename_that_would_break_the_program_is_refused() {
    let mut editor = Editor::open(PROGRAM);
    for (words, name, reason) in [
        ("цел число", "главный", "уже занято"),
        ("цел число", "шаг вперёд", "служебных слов"),
        ("цел число", "а + б", "служебных слов"),
        ("sqrt", "корень", "не в этом файле"),
    ] {
        assert!(
            editor.renamed(words, name).unwrap_err().contains(reason),
            "{name}"
        );
    }
}

#[test]
fn hover_definition_and_outline_know_each_name() {
    let mut editor = Editor::open(PROGRAM);
    let mut hover =
        |words| editor.at("hover", words, json!({})).unwrap()["contents"]["value"].clone();
    assert_eq!(
        hover("sq"),
        "    sqrt(x)\n\nКвадратный корень.\n\nЗдесь x — любое число; ответ — вещественное число."
    );
    assert!(
        hover("нач")
            .as_str()
            .unwrap()
            .contains("Так записывают алгоритм")
    );
    assert_eq!(
        hover("путь не"),
        "    алг лог путь свободен(цел число шагов)\n      дано число шагов > 0"
    );
    assert_eq!(
        hover("дано число"),
        "    арг цел число шагов\n\nАргумент: менять его нельзя."
    );

    let found = editor.at("definition", "путь не", json!({})).unwrap();
    assert_eq!(found["range"]["start"], json!({"line": 6, "character": 8}));
    let outline = editor.at("documentSymbol", "", json!({})).unwrap();
    let names = json!([
        outline[0]["name"],
        outline[1]["name"],
        outline[1]["children"][0]["name"]
    ]);
    assert_eq!(names, json!(["главный", "путь свободен", "число шагов"]));
}

#[test]
fn a_definition_may_be_in_another_file() {
    let mut editor = Editor::open("использовать \"б.kum\"\nалг\nнач\n  привет\nкон\n");
    editor
        .dir
        .put("я я/б.kum", "| общие\nалг привет\nнач\nкон\n");
    editor.tell(
        "textDocument/didSave",
        json!({"textDocument": {"uri": editor.uri}}),
    );
    let found = editor.at("definition", "прив", json!({})).unwrap();
    assert!(found["uri"].as_str().unwrap().ends_with("/%D0%B1.kum"));
    assert_eq!(found["range"]["start"]["line"], 1);
}

#[test]
fn completion_replaces_all_the_typed_words() {
    let mut editor = Editor::open("алг\nнач\n  если справа св\nкон\n");
    let list = editor.at("completion", "справа св", json!({})).unwrap();
    assert_eq!(
        editor.edited(&json!([list["items"][0]["textEdit"]])),
        editor.text.replace(" св", " свободно")
    );
}

#[test]
fn formatting_keeps_the_line_ends_and_indents_broken_text() {
    for command in ["вправо", "впра("] {
        let mut editor = Editor::open(&format!(
            "использовать Робот\r\nалг\r\nнач\r\nнц 2 раз\r\n{command}\r\nкц\r\nкон\r\n"
        ));
        let edits = editor
            .at(
                "formatting",
                "",
                json!({"options": {"tabSize": 4, "insertSpaces": true}}),
            )
            .unwrap();
        let expected = format!(
            "использовать Робот\r\nалг\r\nнач\r\n  нц 2 раз\r\n    {command}\r\n  кц\r\nкон\r\n"
        );
        assert_eq!(editor.edited(&edits), expected);
    }
}

#[test]
fn colours_are_counted_in_utf16() {
    let mut editor = Editor::open("цел и\u{306}\nвывод \"😀\", и\u{306} | да");
    let data = &editor.at("semanticTokens/full", "", json!({})).unwrap()["data"];
    let expected = [
        [0, 0, 3, 1, 0],
        [0, 4, 2, 6, 0],
        [1, 0, 5, 0, 0],
        [0, 6, 4, 2, 0],
        [0, 6, 2, 6, 0],
        [0, 3, 4, 4, 0],
    ];
    assert_eq!(*data, json!(expected.concat()));
}

#[test]
fn no_place_in_a_cut_text_stops_the_server_and_it_leaves_when_told() {
    for length in (0..PROGRAM.chars().count()).step_by(7) {
        let text: String = PROGRAM.chars().skip(length / 3).take(length).collect();
        let mut editor = Editor::open(&text);
        for method in [
            "hover",
            "definition",
            "completion",
            "documentSymbol",
            "semanticTokens/full",
            "formatting",
        ] {
            editor
                .at(
                    method,
                    &text,
                    json!({"options": {"tabSize": 2, "insertSpaces": true}}),
                )
                .unwrap();
        }
        let far =
            json!({"textDocument": {"uri": editor.uri}, "position": {"line": 99, "character": 99}});
        editor.ask("textDocument/completion", far).unwrap();
        assert!(editor.ask("textDocument/hover", json!({})).is_err());
        assert_eq!(editor.ask("shutdown", Value::Null), Ok(Value::Null));
        editor.tell("exit", Value::Null);
        assert!(editor.server.wait().unwrap().success());
    }
}

#[test]
fn an_address_is_taken_in_any_spelling_and_given_back_in_the_same() {
    for uri in [
        "file:///ПАПКА/8а [1] 5%/п.alg",
        "file:/ПАПКА/8а%20[1]%205%25/п#1.alg",
        "FILE://localhost/ПАПКА/8%d0%b0%20%5b1%5d%205%25/p.alg",
    ] {
        let text = "использовать \"б.kum\"\nалг а\nнач\n  привет\nкон\n";
        let mut editor = Editor::open_as(uri, json!({}), "");
        editor.dir.put("8а [1] 5%/б.kum", "алг привет\nнач\nкон\n");
        editor.text = text.into();
        let document = json!({"uri": editor.uri, "version": 2});
        editor.tell(
            "textDocument/didChange",
            json!({"textDocument": document, "contentChanges": [{"text": text}]}),
        );
        assert_eq!(editor.diagnostics(2), json!([]), "{uri}");
        assert_eq!(
            editor.renamed("алг а", "я"),
            Ok(text.replace("алг а", "алг я"))
        );
    }
}

#[test]
fn an_editor_gets_only_what_it_has_declared() {
    let mut editor = Editor::open_as("file:///ПАПКА/p.alg", json!({}), PROGRAM);
    assert_eq!(
        editor.at("hover", "sq", json!({})).unwrap()["contents"],
        json!({"kind": "plaintext", "value": "sqrt(x)\n\nКвадратный корень.\n\nЗдесь x — любое число; ответ — вещественное число."})
    );
    let variable = &editor.at("documentSymbol", "", json!({})).unwrap()[1];
    assert_eq!(
        json!([
            variable["name"],
            variable["containerName"],
            variable["location"]["uri"]
        ]),
        json!(["число шагов", "главный", editor.uri])
    );
}

#[test]
fn each_wrong_message_gets_its_error_and_the_server_goes_on() {
    let dir = TestDir::new();
    let mut server = dir.start("lsp");
    for body in [
        r#"{"id": 1, "method": "shutdown"}"#,
        r#"{"id": 2, "method": "initialize", "params": {}}"#,
        r#"{"id": 3, "method": "#,
        r#"{"id": 4}"#,
        "[]",
        r#"{"id": 5, "method": "shutdown"}"#,
        r#"{"id": 6, "method": "textDocument/hover"}"#,
        r#"{"method": "exit"}"#,
    ] {
        let input = server.stdin.as_mut().unwrap();
        write!(input, "Content-Length: {}\r\n\r\n{body}", body.len()).unwrap();
    }
    let output = Output::from(server.wait_with_output().unwrap()).exits(0);
    let summary = |frame: &str| {
        let reply: Value = serde_json::from_str(frame.split_once("\r\n\r\n").unwrap().1).unwrap();
        json!([reply["id"], reply["error"]["code"]])
    };
    let replies = output.stdout.split("Content-Length").skip(1).map(summary);
    assert_eq!(
        Value::from_iter(replies),
        json!([
            [1, -32002],
            [2, null],
            [null, -32700],
            [4, -32600],
            [null, -32600],
            [5, null],
            [6, -32600]
        ])
    );
    TestDir::new()
        .feed("lsp", "привет\n")
        .exits(2)
        .says("Content-Length");
}

#[test]
fn completions_and_open_calls_are_described_by_the_reference() {
    let mut editor = Editor::open("алг\nнач\n  вывод mod(7, sqr\n  нц пок\nкон\n");
    let help = editor.at("signatureHelp", "mod(7, ", json!({})).unwrap();
    assert_eq!(help["signatures"][0]["label"], "mod(делимое, делитель)");
    assert_eq!(help["activeParameter"], 1);

    let name = editor.at("completion", "sqr", json!({})).unwrap();
    assert_eq!(name["items"][0]["detail"], "sqrt(x)");
    let template = editor.at("completion", "нц пок", json!({})).unwrap();
    assert_eq!(
        template["items"][0]["documentation"],
        "Повторяет команды, пока условие верно."
    );
}
