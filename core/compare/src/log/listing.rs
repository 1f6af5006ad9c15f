//! The text of a function, or of some of its blocks, as one side of a comparison.

use foldhash::HashMap;
use irlens_base::Span;
use irlens_llvm::ir::Opcode;
use serde::{Deserialize, Serialize};

use super::Log;
use super::dump::{ATTRIBUTES, label, lines};
use crate::hash::{Digest, hash};
use crate::outline::{Builder, Outline, Place};
use crate::subject::{Depth, Handle, Item, Referent, Subject, Written};
use crate::tokens::tokens;

/// What compilers start the names of structs with. Other names after a `%` are taken for values.
const STRUCTS: [&str; 5] = ["%struct.", "%class.", "%union.", "%\"struct.", "%\"class."];

/// Where a function, or some of its blocks, stand in the log.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Version {
    pub spans: Vec<Span>,
    pub is_checked: bool,
}

impl Version {
    pub fn whole(&self) -> Option<Span> {
        Some(self.spans.first()?.to(*self.spans.last()?))
    }
}

/// The lines that count, one for each line of its outline.
pub struct Listing<'a> {
    text: &'a str,
    pub lines: Vec<Span>,
    head: usize,
    /// By key, once it is asked for.
    spellings: std::cell::OnceCell<HashMap<u64, String>>,
}

impl<'a> Listing<'a> {
    pub fn new(log: Log<'a>, version: &Version) -> Self {
        let (text, mut head) = (log.text(version.is_checked), 0);
        let mut counted = Vec::new();
        for (start, line) in version.spans.iter().flat_map(|&span| lines(text, span)) {
            let end = start + line.len();
            counted.push(match line.as_bytes() {
                _ if line.starts_with(ATTRIBUTES) => Span::new(start + "; ".len(), end),
                [] | [b';' | b'#', ..] | b"}" => continue,
                [b'%', ..] => Span::new(start, end),
                _ if line.contains("call void @llvm.dbg.") => continue,
                _ if line.starts_with("define ") => {
                    head = counted.len();
                    Span::new(start, start + line.trim_end_matches([' ', '{']).len())
                }
                _ => Span::new(start, label(line).map_or(end, |name| start + name.len() + 1)),
            });
        }
        Self { text, lines: counted, head, spellings: Default::default() }
    }

    fn line(&self, index: usize) -> &'a str {
        self.lines.get(index).map_or("", |span| &self.text[span.range()])
    }

    /// Also gives the number of instructions.
    pub fn outline_and_size(&self) -> (Outline, u32) {
        let (mut builder, mut instructions) = (Builder::with_room(self.lines.len()), 0);
        let mut words = Vec::new();
        for (line, index) in (0..self.lines.len()).map(|index| self.line(index)).zip(0..) {
            words.clear();
            words.extend(tokens(line).map(|range| &line[range]));
            let (defines, rest) = match words[..] {
                [name, ":"] => (Some(name), &words[1..]),
                [name, "=", ..] if name.starts_with('%') => (Some(&name[1..]), &words[2..]),
                _ => (None, &words[..]),
            };
            let opcode = rest.iter().find(|word| !word.ends_with("tail")).copied().unwrap_or_default();
            let place = match opcode {
                "define" => Place::Head,
                ":" | "Function" => Place::Label(index),
                _ => Place::Line(index),
            };
            // A `switch` or an `invoke` goes on over several lines. Machine code has its opcodes in capitals.
            let is_machine_code =
                || rest.iter().any(|word| word.len() > 2 && word.bytes().take(2).all(|it| it.is_ascii_uppercase()));
            instructions += u32::from(
                matches!(place, Place::Line(_)) && (Opcode::from_name(opcode).is_some() || is_machine_code()),
            );
            let mut shape = Digest::of(());
            for (at, &word) in rest.iter().enumerate() {
                let is_location = |at: usize| rest.get(at) == Some(&"!dbg");
                if is_value(word) {
                    builder.mention(hash(&word[1..]));
                    shape.add(b'%');
                } else if !is_location(at) && !is_location(at + 1) && !is_numbered(word) {
                    shape.add(word);
                } else if word.starts_with('#') {
                    shape.add(b'#');
                }
            }
            builder.line(place, hash(opcode) as u32, shape.finish(), defines.map(hash));
        }
        (builder.finish(), instructions)
    }
}

fn is_value(word: &str) -> bool {
    word.starts_with('%') && !STRUCTS.iter().any(|start| word.starts_with(start))
}

/// Whether it is `!7` or `#0`, of which a dump may show no more than the number.
pub fn is_numbered(word: &str) -> bool {
    matches!(word.as_bytes(), [b'!' | b'#', b'0'..=b'9', ..])
}

impl<'a> Subject<'a> for Listing<'a> {
    fn text(&self) -> &'a str {
        self.text
    }

    fn items(&mut self, _: Depth) -> Vec<Item> {
        Vec::new()
    }

    fn outline(&mut self, _: Handle, _: Depth) -> Outline {
        self.outline_and_size().0
    }

    fn written(&self, _: Handle, place: Place) -> Written<'a> {
        let index = if let Place::Label(index) | Place::Line(index) = place { index as usize } else { self.head };
        Written::at(self.text, self.lines.get(index).copied())
    }

    fn spell(&self, _: Handle, key: u64) -> String {
        let spellings = self.spellings.get_or_init(|| {
            let lines = (0..self.lines.len()).map(|index| self.line(index));
            let words = lines.flat_map(|line| tokens(line).map(|range| &line[range]));
            words.filter(|word| is_value(word)).map(|word| (hash(&word[1..]), word.to_owned())).collect()
        });
        spellings.get(&key).cloned().unwrap_or_default()
    }

    fn referent(&mut self, token: &str, _: Depth) -> Option<Referent> {
        is_numbered(token).then(|| Referent { digest: hash(&token[..1]), definition: None })
    }
}
