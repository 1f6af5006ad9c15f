//! Cuts a module's words into instructions, and each instruction into operands.

use std::ops::Range;

use super::findings;
use super::grammar::{self, Entry, Expected, Kind, op};
use super::literal;
use super::module::{Definitions, Encoding, HEADER_WORDS, MAGIC, Module, Operand, Record};
use crate::findings::ReportWords;
use irlens_base::diagnostic::{Findings, Rule};

const NEWEST_MINOR_VERSION: u32 = 6;

pub(super) fn encoding(bytes: &[u8]) -> Option<Encoding> {
    match u32::from_le_bytes(*bytes.first_chunk()?) {
        MAGIC => Some(Encoding::LittleEndian),
        word if word.swap_bytes() == MAGIC => Some(Encoding::BigEndian),
        _ => None,
    }
}

/// Takes the words of a binary. Its instructions are not decoded yet.
pub(super) fn words(bytes: &[u8], out: &mut Findings) -> Module {
    let encoding = encoding(bytes).unwrap_or(Encoding::LittleEndian);
    let convert = if encoding == Encoding::BigEndian { u32::from_be_bytes } else { u32::from_le_bytes };
    let (whole, rest) = bytes.as_chunks();
    let mut module = Module { encoding, words: whole.iter().map(|&word| convert(word)).collect(), ..Module::default() };
    let size = bytes.len();
    let message = match whole.len() {
        ..HEADER_WORDS => format!("the file ends after {size} bytes, inside the 20-byte SPIR-V header"),
        _ if !rest.is_empty() => format!("the file has {size} bytes, which is not a whole number of 4-byte words"),
        _ => return module,
    };
    let end = whole.len() as u32;
    out.at_words(&findings::TRUNCATED, end.saturating_sub(1)..end, message);
    module.is_cut_short = true;
    module
}

pub(super) fn instructions(module: &mut Module, out: &mut Findings) {
    if module.words.len() < HEADER_WORDS {
        return;
    }
    check_header(module, out);
    module.definitions = Definitions::with_room(module.words[3].min(module.words.len() as u32 * 2));
    let may_be_newer = module.version() > [1, NEWEST_MINOR_VERSION];
    let mut decoder = Decoder { module, out, expected: Expected::default(), may_be_newer };
    let mut start = HEADER_WORDS as u32;
    while let Some(words) = decoder.extent(start) {
        start = words.end;
        decoder.instruction(words);
    }
    module.gaps.sort_unstable();
}

fn check_header(module: &Module, out: &mut Findings) {
    let [major, minor] = module.version();
    if major != 1 || module.words[1] & 0xff00_00ff != 0 {
        let message = format!("the version word {:#010x} names no version of SPIR-V", module.words[1]);
        out.at_words(&findings::HEADER, 1..2, message).note("versions run from 1.0 to 1.6");
    } else if minor > NEWEST_MINOR_VERSION {
        let message = format!("SPIR-V 1.{minor} is newer than irlens, which reads it as 1.{NEWEST_MINOR_VERSION}");
        out.at_words(&findings::UNKNOWN, 1..2, message);
    }
}

struct Decoder<'a> {
    module: &'a mut Module,
    out: &'a mut Findings,
    expected: Expected,
    /// The module declares a version, a capability or an extension that the grammar lacks.
    may_be_newer: bool,
}

/// Why the operands of an instruction end before its words do.
enum Stop {
    /// The grammar does not know what follows, which is no fault of the module.
    Unexplained,
    Broken,
}

impl Decoder<'_> {
    /// The words of the instruction at `start`, unless the module ends or cannot be followed any further.
    fn extent(&mut self, start: u32) -> Option<Range<u32>> {
        let first = *self.module.words.get(start as usize)?;
        let (count, left) = (first >> 16, self.module.words.len() as u32 - start);
        if (1..=left).contains(&count) {
            return Some(start..start + count);
        }
        let name = grammar::instructions().get(first & 0xffff).map_or("OpUnknown", |entry| entry.name);
        if count == 0 {
            let message = format!("`{name}` has a word count of zero, so the rest of the module cannot be found");
            self.out.at_words(&findings::WORD_COUNT, start..start + 1, message);
        } else if !self.module.is_cut_short {
            let message = format!("`{name}` has a word count of {count}, but the module ends after {left} of them");
            self.out.at_words(&findings::TRUNCATED, start..start + 1, message);
        }
        self.module.is_cut_short = true;
        None
    }

    fn instruction(&mut self, range: Range<u32>) {
        let opcode = self.module.words[range.start as usize] & 0xffff;
        let first_operand = self.module.operands.len() as u32;
        let entry = grammar::instructions().get(opcode);
        let mut next = range.start + 1;
        let outcome = match entry {
            Some(entry) => self.operands(entry, &range, &mut next),
            None => {
                self.unknown(range.start..range.start + 1, format!("{opcode} is not a known opcode"));
                Err(Stop::Broken)
            }
        };
        let module = &mut *self.module;
        module.operands.extend((next..range.end).map(|start| Operand { kind: Kind::Raw, start, len: 1 }));
        let words = &module.words[range.start as usize..range.end as usize];
        match entry {
            Some(entry) => module.context.observe(entry, words),
            // If it has a result id, that is one of its first two operands.
            None => module.lost.extend(words.iter().skip(1).take(2)),
        }
        self.may_be_newer |= opcode == op::Extension.into() && !grammar::is_extension(&literal::string(&words[1..]));
        module.has_unknown_capability |= matches!(opcode as u16, op::Capability | op::Extension) && outcome.is_err();
        let word_of = |kind| {
            let leading = module.operands[first_operand as usize..].iter().take(2);
            leading.copied().find(|operand| operand.kind == kind).map(|operand| module.words[operand.start as usize])
        };
        let record = Record {
            result: word_of(Kind::Result),
            result_type: word_of(Kind::ResultType),
            words: range,
            operands: first_operand..module.operands.len() as u32,
            entry,
            opcode: opcode as u16,
            is_whole: !matches!(outcome, Err(Stop::Broken)),
        };
        if !record.is_whole {
            module.gaps.push(record.words.start);
        }
        if let Some(id) = record.result {
            module.definitions.define(id, module.records.len() as u32);
        }
        module.records.push(record);
    }

    /// Decodes operands from `next` on, and leaves `next` at the first word that is not one.
    fn operands(&mut self, entry: &Entry, range: &Range<u32>, next: &mut u32) -> Result<(), Stop> {
        self.expected.reset(&entry.parameters);
        while *next < range.end {
            let Some(kind) = self.expected.next() else {
                let (found, taken) = (range.len(), *next - range.start);
                let message = format!("`{}` has {found} words, but its operands end after {taken}", entry.name);
                return self.broken(&findings::WORD_COUNT, *next..range.end, message);
            };
            let len = self.length(entry, kind, range, *next)?;
            let operand = Operand { kind, start: *next, len };
            self.module.operands.push(operand);
            *next += u32::from(len);
            self.follow(operand)?;
        }
        match self.expected.missing() {
            Some(kind) => {
                let message = format!("`{}` ends where {} should follow", entry.name, kind.describe());
                self.broken(&findings::WORD_COUNT, range.clone(), message)
            }
            None => Ok(()),
        }
    }

    /// How many words the operand at `start` takes.
    fn length(&mut self, entry: &Entry, kind: Kind, range: &Range<u32>, start: u32) -> Result<u16, Stop> {
        let words = &self.module.words[range.start as usize..range.end as usize];
        let rest = &words[(start - range.start) as usize..];
        let needed = match kind {
            Kind::String => literal::string_word_count(rest),
            // A type that is no number is for the rules to report.
            Kind::Value | Kind::Case => {
                Some(self.module.context.literal_type(kind, words).ok_or(Stop::Unexplained)?.word_count())
            }
            _ => return Ok(1),
        };
        let message = match needed {
            Some(needed) if needed == rest.len() || needed < rest.len() && kind != Kind::Value => {
                return Ok(needed as u16);
            }
            Some(needed) => {
                let unit = if needed == 1 { "word" } else { "words" };
                format!("a value of this type takes {needed} {unit}, but `{}` has {}", entry.name, rest.len())
            }
            None => format!("the string in `{}` has no terminating zero", entry.name),
        };
        self.broken(&findings::WORD_COUNT, start..range.end, message)
    }

    /// Expects the further operands that the value of `operand` calls for.
    fn follow(&mut self, operand: Operand) -> Result<(), Stop> {
        let word = self.module.words[operand.start as usize];
        match operand.kind {
            Kind::Enum(index) => {
                let table = grammar::enumeration(index);
                let Some(parts) = table.explain(word) else {
                    // Capabilities announce what is new, and languages are added without a word.
                    let message = format!("{word} is not a known `{}`", table.name);
                    self.may_be_newer |= table.name == "Capability";
                    match table.name {
                        "SourceLanguage" => _ = self.out.at_words(&findings::UNKNOWN, operand.range(), message),
                        _ => self.unknown(operand.range(), message),
                    }
                    return Err(Stop::Unexplained);
                };
                parts.rev().for_each(|part| self.expected.insert(&part.parameters));
            }
            Kind::Extended => {
                let set = self.module.context.set(self.module.words[operand.start as usize - 1]);
                // The operands of a non-semantic set are all ids, which is what the grammar already expects.
                if set.is_none_or(|set| !set.name.starts_with("NonSemantic")) {
                    self.expected.reset(&set.and_then(|set| set.get(word)).ok_or(Stop::Unexplained)?.parameters);
                }
            }
            Kind::Operation => match grammar::instructions().get(word) {
                Some(operation) if super::rules::may_specialise(operation.name) => {
                    self.expected.reset_to_operation(operation)
                }
                other => {
                    let name = other.map_or(format!("opcode {word}"), |operation| format!("`{}`", operation.name));
                    let message = format!("{name} is not an operation that `OpSpecConstantOp` can apply");
                    return self.broken(&findings::SPEC_OPERATION, operand.range(), message);
                }
            },
            _ => {}
        }
        Ok(())
    }

    /// A word that the grammar lacks is an error, unless the module says that it uses something newer.
    fn unknown(&mut self, words: Range<u32>, message: String) {
        if self.may_be_newer {
            self.out
                .at_words(&findings::UNKNOWN, words, message)
                .note("it may be newer than irlens, and is not checked");
        } else {
            self.out
                .at_words(&findings::OPERAND, words, message)
                .note("the module declares no extension that could add it");
        }
    }

    fn broken<T>(&mut self, rule: &'static Rule, words: Range<u32>, message: String) -> Result<T, Stop> {
        self.out.at_words(rule, words, message);
        Err(Stop::Broken)
    }
}
