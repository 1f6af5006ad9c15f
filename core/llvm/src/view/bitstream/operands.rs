//! Gives a record's operands their names and meanings, from the descriptions in `codes`.

use std::ops::Range;

use super::{Context, quoted};
use crate::bitcode::codes::{self, metadata};
use crate::bitcode::debug_layouts::{self, Layout};
use crate::bitcode::reader::{BINARY, CASTS, LINKAGES, unrotate};
use crate::bitcode::stream::Record;
use crate::ir::{AttrKind, Field, FieldType, NodeKind};

/// One or more adjacent operands that mean one thing.
pub(super) struct Decoded {
    /// Empty if it is not known.
    pub(super) name: &'static str,
    pub(super) value: String,
    /// Their positions in the record.
    pub(super) operands: Range<usize>,
}

/// Decodes at most `limit` things.
pub(super) fn decode(context: &Context<'_>, record: &Record<'_>, limit: usize) -> Vec<Decoded> {
    let mut decoder = Decoder { context, words: &record.operands, next: 0 };
    let layout = record.operands.split_first().filter(|_| context.block == metadata::BLOCK);
    if let Some(layout) = layout
        .and_then(|(&flags, rest)| debug_layouts::layout(record.code, flags, rest.len(), context.provenance.release))
    {
        return (0..record.operands.len().min(limit)).map(|index| decoder.debug_field(layout, index)).collect();
    }
    let description = codes::record_kind(context.block, record.code).map_or("", |kind| kind.operands);
    let (once, repeated) = description.split_once('*').unwrap_or((description, ""));
    let specs = once.split_whitespace().chain(repeated.split_whitespace().cycle()).chain(std::iter::repeat(""));
    let mut decoded = Vec::new();
    for spec in specs {
        let start = decoder.next;
        if start == record.operands.len() || decoded.len() == limit {
            break;
        }
        let (name, kind) = spec.split_once(':').unwrap_or((spec, ""));
        if decoder.is_present(kind) {
            decoded.push(Decoded { name, value: decoder.operand(kind), operands: start..decoder.next });
        }
    }
    decoded
}

struct Decoder<'a> {
    context: &'a Context<'a>,
    words: &'a [u64],
    next: usize,
}

impl<'a> Decoder<'a> {
    fn take(&mut self, count: u64) -> &'a [u64] {
        let rest = &self.words[self.next..];
        let taken = &rest[..count.min(rest.len() as u64) as usize];
        self.next += taken.len();
        taken
    }

    fn word(&mut self) -> u64 {
        self.take(1).first().copied().unwrap_or(0)
    }

    /// Some operands are there only in some generations of a record, or when a flag says so.
    fn is_present(&self, kind: &str) -> bool {
        let flag = |bit: u32| self.words.get(1).is_some_and(|word| word >> bit & 1 == 1);
        match kind {
            "symbol" => self.context.has_string_table(),
            "odd" | "odd-type" => self.words.len() % 2 == 1,
            "loaded" => (self.words.len() - self.next) % 2 == 1,
            "explicit-13" => flag(13),
            "explicit-15" => flag(15),
            "flagged-17" => flag(17),
            _ => true,
        }
    }

    fn operand(&mut self, kind: &str) -> String {
        let context = self.context;
        if kind == "text" {
            return characters(self.take(u64::MAX));
        }
        let word = self.word();
        let named = |name: Option<&str>| name.map_or_else(|| word.to_string(), str::to_owned);
        let index = usize::try_from(word).unwrap_or(usize::MAX);
        match kind {
            "hex" | "flagged-17" => format!("{word:#x}"),
            "signed" => unrotate(word).to_string(),
            "align" | "value+1" | "metadata+1" if word == 0 => "none".into(),
            "align" if word <= 64 => (1u64 << (word - 1)).to_string(),
            "type" | "odd-type" | "loaded" | "explicit-13" | "explicit-15" => context.ty(word),
            "value" => context.value(word),
            "value+1" => context.value(word - 1),
            "operand" => context.value(context.absolute(word).into()),
            "argument" => context.argument(context.absolute(word), self.next),
            "distance" => context.value(context.phi_value(word).into()),
            "typed" => {
                let number = context.absolute(word);
                self.take(u64::from(number >= context.number));
                context.value(number.into())
            }
            "block" => context.basic_block(word),
            "metadata" => context.metadata(word),
            "metadata+1" => context.metadata(word - 1),
            "symbol" => context.symbol(word, self.word()),
            "counted" => characters(self.take(word)),
            "list" => format!("{:?}", self.take(word.min(16))),
            "blockid" => codes::block_name(word as u32),
            "linkage" => named(LINKAGES.get(index).map(|linkage| linkage.name())),
            // Integers and floats share their codes, which the instruction has told apart.
            "binary" => {
                named(context.inst.map(|(inst, _)| &inst.opcode).or(BINARY.get(index)).map(|opcode| opcode.name()))
            }
            "cast" => named(CASTS.get(index).map(|opcode| opcode.name())),
            "position" if word as u32 == u32::MAX => "function".into(),
            "position" => word.checked_sub(1).map_or("result".into(), |index| format!("parameter {index}")),
            "attribute" => self.attribute(word),
            _ => word.to_string(),
        }
    }

    fn attribute(&mut self, encoding: u64) -> String {
        match encoding {
            3 => return self.terminated(),
            4 => return format!("{}={}", self.terminated(), self.terminated()),
            _ => {}
        }
        let code = self.word();
        let name = AttrKind::from_code(code).map_or_else(|| format!("unknown {code}"), |kind| kind.name().into());
        let bound_count = match encoding {
            1 => return format!("{name}({})", self.word()),
            6 => return format!("{name}({})", self.context.ty(self.word())),
            7 if self.word() <= 64 => 2,
            7 => Some(self.word()).map_or(0, |counts| (counts >> 32) + (counts & 0xFFFF_FFFF)),
            8 => self.take(2).first().map_or(0, |count| count.saturating_mul(2)),
            _ => return name,
        };
        let bounds: Vec<_> = self.take(bound_count).iter().take(16).map(|&word| unrotate(word).to_string()).collect();
        format!("{name}({})", bounds.join(", "))
    }

    fn terminated(&mut self) -> String {
        let text = self.take(self.words[self.next..].iter().take_while(|&&word| word != 0).count() as u64);
        self.take(1);
        characters(text)
    }

    fn debug_field(&self, layout: Layout, index: usize) -> Decoded {
        let word = self.words[index];
        // An enumerator's value is signed, and since LLVM 11 it has given its place to its width and gone last.
        if layout.kind == NodeKind::Enumerator && !matches!(index, 0 | 2) {
            let is_width = index == 1 && self.words[0] & 4 != 0;
            let (name, value) = if is_width { ("width", word as i64) } else { ("value", unrotate(word)) };
            return Decoded { name, value: value.to_string(), operands: index..index + 1 };
        }
        let field = index.checked_sub(1).and_then(|index| layout.fields.get(index));
        let spec = field.and_then(|&field| layout.kind.position(field)).map(|at| layout.kind.fields()[at]);
        let reference = || word.checked_sub(1).map_or("null".into(), |id| self.context.metadata(id));
        let value = match spec.map(|spec| (spec.field, spec.ty)) {
            None if index == 0 => format!("{word:#x}"),
            Some((Field::Scope, _)) if layout.kind == NodeKind::Location => self.context.metadata(word),
            Some((_, FieldType::Ref | FieldType::Text)) => reference(),
            Some((field, ty)) if layout.may_refer(field, ty) => reference(),
            Some((_, FieldType::Named(names, _))) => {
                names.name(word).map_or_else(|| word.to_string(), |name| format!("{}{name}", names.prefix))
            }
            Some((_, FieldType::Flags(_))) => format!("{word:#x}"),
            _ => word.to_string(),
        };
        let name = spec.map_or(if index == 0 { "form" } else { "" }, |spec| spec.field.name());
        Decoded { name, value, operands: index..index + 1 }
    }
}

fn characters(words: &[u64]) -> String {
    quoted(&words.iter().take(super::LONGEST_TEXT + 1).map(|&word| word as u8).collect::<Vec<_>>())
}
