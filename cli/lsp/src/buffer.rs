//! A document as the editor holds it, and what of that the service has yet to hear.

use std::ops::Range;

use irlens_service::protocol::{DocumentId, Problem, Revision};
use lsp_types::{Position, TextDocumentContentChangeEvent, TextEdit};
use ropey::Rope;

/// Past this many, edits that lie close together go as one: an editor takes its time over each.
const MANY_EDITS: usize = 2000;
const CLOSE_UNITS: u32 = 256;

pub struct Buffer {
    pub id: DocumentId,
    pub revision: Revision,
    /// The editor's own number for the text.
    pub version: i32,
    /// Those of the last revision.
    pub problems: Vec<Problem>,
    text: Rope,
    unsent: Unsent,
}

/// Lengths count UTF-16 units, as the service does.
#[derive(Clone, Copy, PartialEq)]
enum Unsent {
    Nothing,
    /// What lies between a head and a tail that are as they were in a text of this length.
    Between {
        head: u32,
        tail: u32,
        length: u32,
    },
    All,
}

impl Buffer {
    pub fn new(id: DocumentId, version: i32, text: &str) -> Self {
        Self { id, revision: Revision::default(), version, problems: Vec::new(), text: rope(text), unsent: Unsent::All }
    }

    pub fn change(&mut self, TextDocumentContentChangeEvent { range, text, .. }: TextDocumentContentChangeEvent) {
        let Some(range) = range else {
            (self.text, self.unsent) = (rope(&text), Unsent::All);
            return;
        };
        let (Range { start, end }, length) = (self.offsets(range), self.length());
        self.unsent = match self.unsent {
            Unsent::Nothing => Unsent::Between { head: start, tail: length - end, length },
            Unsent::Between { head, tail, length: old } => {
                Unsent::Between { head: head.min(start), tail: tail.min(length - end), length: old }
            }
            Unsent::All => Unsent::All,
        };
        let [start, end] = [start, end].map(|offset| self.text.utf16_cu_to_char(offset as usize));
        self.text.remove(start..end);
        self.text.insert(start, &text);
    }

    /// The service has lost the document, or must read it in another way.
    pub fn resend(&mut self) {
        self.unsent = Unsent::All;
    }

    /// All changes since the last call as one replacement, in a new revision; with no range, of everything.
    pub fn take_edit(&mut self) -> Option<(Option<Range<u32>>, String)> {
        let edit = match std::mem::replace(&mut self.unsent, Unsent::Nothing) {
            Unsent::Nothing => return None,
            Unsent::Between { head, tail, length } => {
                (Some(head..length - tail), self.slice(head..self.length() - tail))
            }
            Unsent::All => (None, String::from(&self.text)),
        };
        self.revision.0 += 1;
        Some(edit)
    }

    pub fn length(&self) -> u32 {
        self.text.len_utf16_cu() as u32
    }

    fn slice(&self, range: Range<u32>) -> String {
        let [start, end] = [range.start, range.end].map(|offset| self.text.utf16_cu_to_char(offset as usize));
        self.text.slice(start..end).into()
    }

    /// A position past the end of its line, or of the text, means that end. One inside a character means its start.
    pub fn offset(&self, Position { line, character }: Position) -> u32 {
        let Some(text) = self.text.get_line(line as usize) else { return self.length() };
        let ending = text.chars_at(text.len_chars()).reversed().take_while(|it| matches!(it, '\r' | '\n')).count();
        let within = text.utf16_cu_to_char((character as usize).min(text.len_utf16_cu() - ending));
        self.text.char_to_utf16_cu(self.text.line_to_char(line as usize) + within) as u32
    }

    pub fn offsets(&self, range: lsp_types::Range) -> Range<u32> {
        self.offset(range.start)..self.offset(range.end.max(range.start))
    }

    pub fn position(&self, offset: u32) -> Position {
        let offset = offset.min(self.length());
        let line = self.text.char_to_line(self.text.utf16_cu_to_char(offset as usize));
        Position::new(line as u32, offset - self.text.char_to_utf16_cu(self.text.line_to_char(line)) as u32)
    }

    pub fn range(&self, offsets: &Range<u32>) -> lsp_types::Range {
        lsp_types::Range::new(self.position(offsets.start), self.position(offsets.end))
    }

    pub fn text_edits(&self, edits: &[(Range<u32>, String)]) -> Vec<TextEdit> {
        let runs =
            edits.chunk_by(|(first, _), (next, _)| edits.len() > MANY_EDITS && next.start - first.end < CLOSE_UNITS);
        let join = |run: &[(Range<u32>, String)]| {
            let (mut whole, mut text) = (run[0].0.start..run[0].0.start, String::new());
            for (range, new) in run {
                text += &(self.slice(whole.end..range.start) + new);
                whole.end = range.end;
            }
            TextEdit::new(self.range(&whole), text)
        };
        runs.map(join).collect()
    }
}

/// The core drops a byte order mark, which would put its offsets out of step. A space takes as much room.
fn rope(text: &str) -> Rope {
    let mut rope = Rope::from_str(text);
    if text.starts_with('\u{feff}') {
        rope.remove(..1);
        rope.insert_char(0, ' ');
    }
    rope
}
