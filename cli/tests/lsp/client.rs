//! As much of an editor as the tests need: one document, and `irlens lsp` behind its pipes.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdin, ChildStdout};

use serde_json::{Value, json};

const URI: &str = "file:///module.ll";

pub struct Editor {
    pub text: String,
    version: u32,
    diagnostics: Vec<Value>,
    last_id: u32,
    server: Child,
    input: ChildStdin,
    output: BufReader<ChildStdout>,
}

impl Drop for Editor {
    fn drop(&mut self) {
        self.server.kill().and_then(|()| self.server.wait()).unwrap();
    }
}

impl Editor {
    /// The server has been told nothing yet.
    pub fn spawn() -> Self {
        let mut server = crate::command("lsp").spawn().unwrap();
        let (input, output) = (server.stdin.take().unwrap(), BufReader::new(server.stdout.take().unwrap()));
        Self { text: String::new(), version: 0, diagnostics: Vec::new(), last_id: 0, server, input, output }
    }

    pub fn open(text: &str) -> Self {
        Self::open_with(text, json!({ "capabilities": {} }))
    }

    pub fn open_with(text: &str, initialize: Value) -> Self {
        let mut editor = Self::spawn();
        editor.ask("initialize", initialize);
        editor.text = text.to_owned();
        let document = json!({ "uri": URI, "languageId": "llvm", "version": 0, "text": text });
        editor.notify("textDocument/didOpen", json!({ "textDocument": document }));
        editor
    }

    pub fn exit(mut self) -> i32 {
        self.notify("exit", Value::Null);
        self.server.wait().unwrap().code().unwrap()
    }

    pub fn send_bytes(&mut self, bytes: &[u8]) {
        self.input.write_all(bytes).unwrap();
    }

    pub fn send(&mut self, body: &str) {
        self.send_bytes(format!("Content-Length: {}\r\n\r\n{body}", body.len()).as_bytes());
    }

    pub fn notify(&mut self, method: &str, params: Value) {
        self.send(&json!({ "jsonrpc": "2.0", "method": method, "params": params }).to_string());
    }

    /// The next message that is not a list of diagnostics.
    pub fn receive(&mut self) -> Value {
        loop {
            let mut header = String::new();
            while !header.ends_with("\r\n\r\n") {
                assert_ne!(self.output.read_line(&mut header).unwrap(), 0, "the server has ended");
            }
            let length = header.trim().strip_prefix("Content-Length: ").unwrap().parse().unwrap();
            let message: Value = serde_json::from_reader(self.output.by_ref().take(length)).unwrap();
            if message["method"] != "textDocument/publishDiagnostics" {
                return message;
            }
            self.diagnostics = list(&message["params"]["diagnostics"]).to_vec();
        }
    }

    /// The whole reply.
    pub fn request(&mut self, method: &str, params: Value) -> Value {
        self.last_id += 1;
        self.send(&json!({ "jsonrpc": "2.0", "id": self.last_id, "method": method, "params": params }).to_string());
        let reply = self.receive();
        assert_eq!(reply["id"], self.last_id, "{reply}");
        reply
    }

    pub fn ask(&mut self, method: &str, params: Value) -> Value {
        let mut reply = self.request(method, params);
        assert_eq!(reply["error"], Value::Null);
        reply["result"].take()
    }

    /// Parameters for any request on the document. The cursor is at the `|` of `place`, a piece of the text.
    pub fn at(&self, place: &str) -> Value {
        let position = self.position(self.offset_of(place));
        let range = json!({ "start": position, "end": position });
        let context = json!({ "diagnostics": [], "includeDeclaration": true, "triggerKind": 1 });
        json!({ "textDocument": { "uri": URI }, "position": position, "range": range, "context": context })
    }

    pub fn ask_at(&mut self, method: &str, place: &str) -> Value {
        self.ask(&format!("textDocument/{method}"), self.at(place))
    }

    pub fn ask_of_all(&mut self, method: &str) -> Vec<Value> {
        let range = json!({ "start": self.position(0), "end": self.position(self.text.len()) });
        let options = json!({ "tabSize": 2, "insertSpaces": true });
        let params = json!({ "textDocument": { "uri": URI }, "range": range, "options": options });
        let result = self.ask(&format!("textDocument/{method}"), params);
        list(result.get("data").unwrap_or(&result)).to_vec()
    }

    /// Those of the text as it stands, since they go out before the reply to any later request.
    pub fn diagnostics(&mut self) -> Vec<Value> {
        self.request("$/unknown", Value::Null);
        self.diagnostics.clone()
    }

    pub fn codes(&mut self) -> Vec<String> {
        strings(&self.diagnostics(), "code")
    }

    /// Replaces the first `old`, without waiting for the server.
    pub fn replace(&mut self, old: &str, new: &str) {
        let start = self.offset_of(old);
        let range = json!({ "start": self.position(start), "end": self.position(start + old.len()) });
        self.apply(&[json!({ "range": range, "newText": new })]);
    }

    pub fn apply(&mut self, edits: &[Value]) {
        let mut edits = edits.to_vec();
        edits.sort_by_key(|edit| self.offsets(&edit["range"]).start);
        let mut changes = Vec::new();
        for edit in edits.iter().rev() {
            self.text.replace_range(self.offsets(&edit["range"]), edit["newText"].as_str().unwrap());
            changes.push(json!({ "range": edit["range"], "text": edit["newText"] }));
        }
        self.version += 1;
        let document = json!({ "uri": URI, "version": self.version });
        self.notify("textDocument/didChange", json!({ "textDocument": document, "contentChanges": changes }));
    }

    pub fn apply_workspace_edit(&mut self, edit: &Value) {
        self.apply(list(&edit["changes"][URI]));
    }

    /// The error is the server's reason for refusing.
    pub fn rename(&mut self, place: &str, name: &str) -> Result<(), String> {
        let mut params = self.at(place);
        params["newName"] = name.into();
        let reply = self.request("textDocument/rename", params);
        match reply["error"]["message"].as_str() {
            Some(why) => return Err(why.to_owned()),
            None => self.apply_workspace_edit(&reply["result"]),
        }
        Ok(())
    }

    /// Takes the action whose title starts with `title`.
    pub fn act(&mut self, place: &str, title: &str) {
        let actions = self.ask_at("codeAction", place);
        let action = list(&actions).iter().find(|action| action["title"].as_str().unwrap().starts_with(title));
        self.apply_workspace_edit(&action.unwrap_or_else(|| panic!("no `{title}` in {actions}"))["edit"]);
    }

    fn offset_of(&self, place: &str) -> usize {
        let start = self.text.find(&place.replace('|', "")).unwrap_or_else(|| panic!("no `{place}` in the text"));
        start + place.find('|').unwrap_or(0)
    }

    fn position(&self, offset: usize) -> Value {
        let lines: Vec<_> = self.text[..offset].split('\n').collect();
        json!({ "line": lines.len() - 1, "character": lines[lines.len() - 1].encode_utf16().count() })
    }

    pub fn offset(&self, position: &Value) -> usize {
        let [line, character] = ["line", "character"].map(|key| position[key].as_u64().unwrap() as usize);
        let start: usize = self.text.split_inclusive('\n').take(line).map(str::len).sum();
        start + String::from_utf16(&Vec::from_iter(self.text[start..].encode_utf16().take(character))).unwrap().len()
    }

    fn offsets(&self, range: &Value) -> std::ops::Range<usize> {
        self.offset(&range["start"])..self.offset(&range["end"])
    }

    /// The line of something's range, counted from 1, and its text.
    pub fn place(&self, ranged: &Value) -> (u64, &str) {
        (ranged["range"]["start"]["line"].as_u64().unwrap() + 1, &self.text[self.offsets(&ranged["range"])])
    }
}

#[track_caller]
pub fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap_or_else(|| panic!("{value} is no list"))
}

pub fn strings(objects: &[Value], key: &str) -> Vec<String> {
    objects.iter().map(|object| object[key].as_str().unwrap().to_owned()).collect()
}
