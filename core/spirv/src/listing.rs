//! Lists a binary as assembly text that assembles back to the same words.
//!
//! Ids stay numbers, so that they mean the same in the text, in the views and after an edit. Names are comments.

use std::fmt::Write;
use std::ops::Range;

use super::grammar::{self, Kind, op};
use super::literal;
use super::module::{HEADER_WORDS, Instruction, Listed, Module, Operand};
use foldhash::HashMap;
use irlens_base::Span;

pub const OPCODE_COLUMN: usize = 15;

pub(super) fn list(module: &Module) -> Listed {
    let names = module.all(op::Name).map(|name| (name.word(1), name.string(2))).collect();
    let mut listing =
        Listing { text: String::from("; SPIR-V\n"), spans: vec![Span::new(0, 8); module.words.len()], names };
    if let [_, _, generator, bound, schema, ..] = module.words[..] {
        let [major, minor] = module.version();
        let values = [format!("{major}.{minor}"), generator_name(generator), bound.to_string(), schema.to_string()];
        for ((word, label), value) in (1..).zip(["Version", "Generator", "Bound", "Schema"]).zip(values) {
            let _ = write!(listing.text, "; {label}: ");
            listing.token(word..word + 1, &value);
            listing.text.push('\n');
        }
    }
    module.instructions().for_each(|instruction| listing.instruction(instruction));
    let decoded = module.records.last().map_or(HEADER_WORDS, |record| record.words.end as usize);
    for (index, word) in module.words.iter().enumerate().skip(decoded) {
        listing.text.push_str(if index == decoded { "!" } else { " !" });
        listing.token(index as u32..index as u32 + 1, &format!("{word:#010x}"));
    }
    if decoded < module.words.len() {
        listing.text.push('\n');
    }
    Listed { text: listing.text, spans: listing.spans }
}

/// The tool that wrote a module, by the ids in Khronos's registry, and its version.
pub(super) fn generator_name(word: u32) -> String {
    let tool = match word >> 16 {
        0 => "Khronos",
        6 => "LLVM/SPIR-V Translator",
        7 => "SPIR-V Tools assembler",
        8 => "glslang",
        13 => "Shaderc over glslang",
        14 => "DXC (spiregg)",
        15 => "rspirv",
        16 => "Mesa",
        17 => "SPIR-V Tools linker",
        18 => "vkd3d",
        21 => "Clspv",
        22 => "MLIR",
        23 => "Tint",
        24 => "ANGLE",
        27 => "Rust GPU",
        28 => "Naga",
        40 => "Slang",
        41 => "Zig",
        43 => "LLVM SPIR-V back end",
        other => return format!("tool {other}; {}", word & 0xffff),
    };
    format!("{tool}; {}", word & 0xffff)
}

struct Listing {
    text: String,
    spans: Vec<Span>,
    names: HashMap<u32, String>,
}

impl Listing {
    fn token(&mut self, words: Range<u32>, text: &str) {
        let start = self.text.len();
        self.text.push_str(text);
        self.spans[words.start as usize..words.end as usize].fill(Span::new(start, self.text.len()));
    }

    fn instruction(&mut self, instruction: Instruction<'_>) {
        if instruction.opcode() == op::Function {
            self.text.push('\n');
        }
        let result = instruction.operand(Kind::Result).filter(|_| instruction.is_whole());
        if let Some(result) = result {
            let id = format!("%{}", instruction.words_of(result)[0]);
            let _ = write!(self.text, "{:1$}", "", OPCODE_COLUMN.saturating_sub(id.len() + 3));
            self.token(result.range(), &id);
            self.text.push_str(" = ");
        } else {
            let _ = write!(self.text, "{:OPCODE_COLUMN$}", "");
        }
        if instruction.is_whole() {
            self.token(instruction.at(0), instruction.name());
            for &operand in instruction.operands().iter().filter(|operand| operand.kind != Kind::Result) {
                self.text.push(' ');
                self.token(operand.range(), &operand_text(instruction, operand));
            }
        } else {
            self.raw(instruction);
        }
        let comment = match instruction.entry() {
            Some(entry) if !instruction.is_whole() => Some(entry.name),
            _ => instruction.result().and_then(|id| self.names.get(&id)).map(String::as_str),
        };
        if let Some(comment) = comment.filter(|comment| !comment.is_empty()) {
            let _ = write!(self.text, " ; {}", comment.replace(char::is_control, " "));
        }
        self.text.push('\n');
    }

    fn raw(&mut self, instruction: Instruction<'_>) {
        self.token(instruction.at(0), &format!("OpUnknown({}, {})", instruction.opcode(), instruction.words().len()));
        for (index, word) in instruction.words().iter().enumerate().skip(1) {
            self.text.push(' ');
            self.token(instruction.at(index), &word.to_string());
        }
    }
}

/// How an operand is written. What has no exact spelling is written as raw words.
pub(super) fn operand_text(instruction: Instruction<'_>, operand: Operand) -> String {
    let words = instruction.words_of(operand);
    spell(instruction, operand)
        .unwrap_or_else(|| words.iter().map(|word| format!("!{word:#x}")).collect::<Vec<_>>().join(" "))
}

fn spell(instruction: Instruction<'_>, operand: Operand) -> Option<String> {
    let (module, words) = (instruction.module, instruction.words_of(operand));
    match operand.kind {
        Kind::ResultType | Kind::Result | Kind::Id => Some(module.spell(words[0])),
        Kind::Integer => Some(words[0].to_string()),
        Kind::Float | Kind::Value | Kind::Case => {
            module.context.literal_type(operand.kind, instruction.words())?.spell(words)
        }
        Kind::String => Some(format!("\"{}\"", literal::string(words).replace('\\', "\\\\").replace('"', "\\\""))),
        Kind::Enum(index) => {
            let parts = grammar::enumeration(index).explain(words[0])?;
            Some(parts.map(|part| part.name).collect::<Vec<_>>().join("|"))
        }
        Kind::Extended => {
            let entry = module.context.set(module.words[operand.start as usize - 1]).and_then(|set| set.get(words[0]));
            Some(entry.map_or_else(|| words[0].to_string(), |entry| entry.name.to_owned()))
        }
        Kind::Operation => Some(grammar::instructions().get(words[0])?.name[2..].to_owned()),
        Kind::Raw => None,
    }
}
