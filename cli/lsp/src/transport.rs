//! Reads messages. `lsp_server`'s own reader loses its place after a broken header, and the id of a broken request.

use std::io::{self, BufRead, Read, Write};

use lsp_server::{ErrorCode, Message};
use serde_json::{Value, json};

const LENGTH: &str = "content-length:";

/// What is no message, but still gets a reply.
pub struct Malformed {
    /// `null` if it has none, which `lsp_server::Response` cannot say.
    id: Value,
    code: ErrorCode,
    why: String,
}

impl Malformed {
    fn unreadable(why: impl ToString) -> Self {
        Self { id: Value::Null, code: ErrorCode::ParseError, why: why.to_string() }
    }

    pub fn refuse(self, out: &mut impl Write) -> io::Result<()> {
        let error = json!({ "code": self.code as i32, "message": format!("This is no message: {}.", self.why) });
        let reply = json!({ "jsonrpc": "2.0", "id": self.id, "error": error }).to_string();
        write!(out, "Content-Length: {}\r\n\r\n{reply}", reply.len())?;
        out.flush()
    }
}

/// `None` once the editor has gone.
pub fn read(input: &mut impl BufRead) -> Option<Result<Message, Malformed>> {
    let mut length = None;
    for line in input.split(b'\n') {
        let line = String::from_utf8_lossy(&line.ok()?).to_ascii_lowercase();
        if line.trim().is_empty() {
            break;
        }
        // What is left of a broken message may stand in front of the header.
        length = line.rsplit_once(LENGTH).map_or(length, |(_, digits)| digits.trim().parse().ok());
    }
    let Some(length) = length else {
        return input.fill_buf().ok()?.first().map(|_| Err(Malformed::unreadable("it has no Content-Length")));
    };
    let mut body = Vec::new();
    input.take(length).read_to_end(&mut body).ok().filter(|&read| read as u64 == length)?;
    // Some editors send a file's bytes as they are.
    Some(serde_json::from_str(&String::from_utf8_lossy(&body)).map_err(Malformed::unreadable).and_then(classify))
}

fn classify(message: Value) -> Result<Message, Malformed> {
    let id = message.get("id").cloned();
    let is_reply = ["result", "error"].iter().any(|key| message.get(key).is_some());
    let typed = match id {
        None => serde_json::from_value(message).map(Message::Notification),
        Some(_) if is_reply => serde_json::from_value(message).map(Message::Response),
        Some(_) => serde_json::from_value(message).map(Message::Request),
    };
    let id = id.filter(|id| id.is_number() || id.is_string()).unwrap_or_default();
    typed.map_err(|error| Malformed { id, code: ErrorCode::InvalidRequest, why: error.to_string() })
}
