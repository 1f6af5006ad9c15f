//! A session's course, keeping in step with the editor, and messages that are wrong.

use serde_json::{Value, json};

use super::PICK;
use super::client::Editor;

fn code(reply: Value) -> Value {
    reply["error"]["code"].clone()
}

#[test]
fn a_session_starts_and_ends_in_order() {
    let mut editor = Editor::spawn();
    assert_eq!(code(editor.request("shutdown", Value::Null)), -32002);
    assert_eq!(editor.ask("initialize", json!({}))["capabilities"]["textDocumentSync"]["change"], 2);
    assert_eq!(code(editor.request("initialize", json!({}))), -32600);
    editor.ask("shutdown", Value::Null);
    assert_eq!(code(editor.request("textDocument/hover", json!({}))), -32600);
    assert_eq!(editor.exit(), 0);

    assert_eq!(Editor::open(PICK).exit(), 1);
    assert_eq!(crate::run("lsp --stdio").out, "");
}

#[test]
fn whatever_is_malformed_gets_an_error_and_the_server_goes_on() {
    let mut editor = Editor::open(PICK);
    for (body, id, expected) in [
        ("{ no JSON", Value::Null, -32700),
        ("7", Value::Null, -32600),
        (r#"{"id": 90}"#, json!(90), -32600),
        (r#"{"id": "a", "method": 7}"#, json!("a"), -32600),
        (r#"{"id": {}, "method": "shutdown"}"#, Value::Null, -32600),
        (r#"{"id": 91, "method": "textDocument/guess"}"#, json!(91), -32601),
        (r#"{"id": 92, "method": "textDocument/hover", "params": {"position": -1}}"#, json!(92), -32602),
    ] {
        editor.send(body);
        let reply = editor.receive();
        assert_eq!((reply["id"].clone(), code(reply)), (id, json!(expected)), "{body}");
    }
    for frame in ["Content-Length: many\r\n\r\n{}", "Content-Length: 3\r\n\r\n{\"id\": 93}"] {
        editor.send_bytes(frame.as_bytes());
        assert_eq!(code(editor.receive()), -32700, "{frame}");
    }
    let mut elsewhere = editor.at("|%twice");
    elsewhere["textDocument"]["uri"] = "file:///other.ll".into();
    assert_eq!(code(editor.request("textDocument/hover", elsewhere)), -32602);

    editor.notify("textDocument/didChange", json!({}));
    assert_eq!(editor.receive()["method"], "window/showMessage");
    let definition = editor.ask_at("definition", "[ %tw|ice");
    assert_eq!(editor.place(&definition), (8, "%twice"));
}

#[test]
fn a_position_past_the_end_means_the_end() {
    let mut editor = Editor::open("@a = global i8 1\n@b = global i8 2");
    let end = |line: u32| json!({ "line": line, "character": 500 });
    let changes = [(0, "x"), (70, "y")]
        .map(|(line, text)| json!({ "range": { "start": end(line), "end": end(line) }, "text": format!(", {text}") }));
    let mut params = editor.at("|");
    (params["textDocument"]["version"], params["contentChanges"]) = (json!(1), json!(changes));
    editor.notify("textDocument/didChange", params);
    assert_eq!(editor.diagnostics(), Editor::open("@a = global i8 1, x\n@b = global i8 2, y").diagnostics());
}

#[test]
fn edits_keep_in_step_through_wide_characters_crlf_and_a_byte_order_mark() {
    let wide = PICK.replace("  %twice", "  %\"é😀\" = add i8 1, 1 %twice");
    for text in [wide.clone(), wide.replace('\n', "\r\n"), format!("\u{feff}{wide}")] {
        let mut editor = Editor::open(&text);
        assert_eq!(editor.codes(), [""; 0]);
        // The second arrives while the first may still be waiting.
        editor.replace("ret i32 %result", "ret i32 %n ; 😀");
        editor.replace("%n, 1", "%gone, 1");
        let diagnostics = editor.diagnostics();
        assert_eq!(Vec::from_iter(diagnostics.iter().map(|it| editor.place(it))), [(8, "%gone")]);
        assert_eq!(diagnostics, Editor::open(&editor.text).diagnostics());
        editor.replace("%gone", "%n");
        assert_eq!(editor.codes(), [""; 0]);
    }
}

#[test]
fn settings_choose_the_release_and_fragment_mode() {
    let text = "define void @f(ptr captures(none) %p) {\n  store i8 0, ptr @elsewhere\n  ret void\n}\n";
    let mut editor = Editor::open_with(text, json!({ "initializationOptions": { "fragment": true } }));
    let errors = |editor: &mut Editor| editor.diagnostics().iter().filter(|it| it["severity"] == 1).count();
    assert_eq!(errors(&mut editor), 0);
    for (settings, expected) in [(json!({}), 1), (json!({ "llvm": 18 }), 2)] {
        editor.notify("workspace/didChangeConfiguration", json!({ "settings": { "irlens": settings } }));
        assert_eq!(errors(&mut editor), expected);
    }
    editor.notify("workspace/didChangeConfiguration", json!({ "settings": { "irlens": { "llvm": 3 } } }));
    crate::assert_has(editor.receive()["params"]["message"].as_str().unwrap(), "LLVM 3");
}

#[test]
fn closing_a_document_takes_its_diagnostics_away() {
    let mut editor = Editor::open(crate::BROKEN);
    assert_eq!(editor.codes().len(), 1);
    editor.notify("textDocument/didClose", editor.at("|"));
    assert_eq!(editor.codes(), [""; 0]);
}
