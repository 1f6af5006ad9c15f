//! Slips of the pen: what was most likely meant, and a fix where only one thing can have been.

use super::lexer::Kind;
use super::parser::{Parser, Stop};
use super::rules::UNKNOWN_KEYWORD;
use crate::Span;
use crate::diagnostic::{Finding, nearest, one_slip_from};
use crate::ir::{FloatKind, Inst, Opcode};

/// A longer list of guesses helps nobody.
const MAX_GUESSES: usize = 3;

/// What other languages call an instruction. One that LLVM lacks has no entries, however like an opcode it looks.
const FOREIGN: [(&str, &[&str]); 11] = [
    ("return", &["ret"]),
    ("branch", &["br"]),
    ("goto", &["br"]),
    ("jump", &["br"]),
    ("jmp", &["br"]),
    ("gep", &["getelementptr"]),
    ("mod", &["srem", "urem", "frem"]),
    ("shr", &["ashr", "lshr"]),
    ("nand", &[]),
    ("nor", &[]),
    ("xnor", &[]),
];

impl Parser<'_> {
    /// Reports that the next token is not of this kind. Between two operands on one line, only a comma can be missing.
    #[cold]
    pub fn lacks(&mut self, kind: Kind) -> Stop {
        let is_value = |kind| matches!(kind, Kind::Local | Kind::Global | Kind::Int | Kind::Float);
        let (previous, written, word) = (self.previous, self.slice(self.previous).to_owned(), self.word());
        let is_type = matches!(word, "label" | "ptr") || is_integer_type(word) || FloatKind::from_name(word).is_some();
        let is_certain = kind == Kind::Comma
            && self.lexer_at(previous.start).next().is_some_and(|token| is_value(token.kind))
            && (is_value(self.token.kind) || is_type)
            && !self.starts_line(self.token.span.start)
            // After `load`, a name may be a type, and what is missing the type of the pointer.
            && !self.slice(Span { start: self.statement, end: previous.start }).trim_end().ends_with("load");
        let finding = self.expectation(kind.description());
        if is_certain {
            finding.fix("Add the comma", previous, written + ",");
        }
        Stop
    }

    /// Reports that the next token is none of the keywords that could stand here, and names the nearest.
    #[cold]
    pub fn unknown(&mut self, what: &str, keywords: &mut dyn Iterator<Item = &str>) -> Stop {
        let keywords: Vec<_> = keywords.collect();
        let finding = self.misspelt(what, &one_slip_from(self.word(), &keywords), &keywords);
        if (2..=24).contains(&keywords.len()) {
            finding.note(format!("it can be one of `{}`", keywords.join("`, `")));
        }
        Stop
    }

    /// The same for an opcode. The instruction takes the one that was likely meant, which says whether it ends its block.
    #[cold]
    pub fn unknown_opcode(&mut self, inst: &mut Inst) -> Stop {
        let word = self.word();
        let next = self.lexer_at(self.token.span.end).next().filter(|next| !self.starts_line(next.span.start));
        let operand = next.filter(|next| next.kind != Kind::End).map(|next| self.slice(next.span));
        let fitting = Opcode::ALL.iter().filter(|&&opcode| fits(opcode, !inst.name.is_none(), operand));
        let markers = ["tail", "musttail", "notail"].into_iter().filter(|_| operand == Some("call"));
        let keywords: Vec<_> = fitting.map(|opcode| opcode.name()).chain(markers).collect();
        let (likely, possible): (Vec<_>, _) = match FOREIGN.iter().find(|(foreign, _)| *foreign == word) {
            Some((_, names)) => (names.iter().copied().filter(|name| keywords.contains(name)).collect(), &[][..]),
            None => (one_slip_from(word, &keywords), &keywords[..]),
        };
        self.misspelt("an instruction", &likely, possible);
        // Of several guesses, one that shapes the control flow counts: to miss it would give false errors.
        let guesses = likely.iter().map(|name| Opcode::from_name(name).unwrap_or(Opcode::Call));
        inst.opcode = guesses.max_by_key(|guess| guess.is_terminator() || guess.is_eh_pad()).unwrap_or(Opcode::Error);
        Stop
    }

    /// Suggests the `likely` words, or else the nearest of the `possible` ones.
    fn misspelt(&mut self, what: &str, likely: &[&str], possible: &[&str]) -> &mut Finding {
        let (word, span) = (self.word(), self.token.span);
        let guesses = match likely {
            _ if span.start > self.statement && self.starts_line(span.start) => None,
            [] => nearest(word, possible).map(|near| (*near).to_owned()),
            [only] => Some((*only).to_owned()),
            [others @ .., last] => {
                (likely.len() <= MAX_GUESSES).then(|| format!("{}` or `{last}", others.join("`, `")))
            }
        };
        let Some(guesses) = guesses else { return self.expectation(what) };
        let finding = self.error(&UNKNOWN_KEYWORD, span, format!("`{word}` is not {what}; did you mean `{guesses}`?"));
        if let [only] = likely { finding.fix(format!("Write `{only}`"), span, *only) } else { finding }
    }
}

/// Offers a fix for the name of a record, a node or a field, if it is one slip away from just one of the `names`.
/// `spell` adds the sigil or colon that the token at the finding has.
#[cold]
pub(super) fn fix_name(finding: &mut Finding, name: &str, names: &[&str], spell: fn(&str) -> String) {
    if let ([only], Some(&(place, _))) = (&one_slip_from(name, names)[..], finding.labels.first()) {
        finding.fix(format!("Write `{}`", spell(only)), place, spell(only));
    }
}

/// Whether an opcode goes with what stands before and after it on its line.
fn fits(opcode: Opcode, has_result: bool, operand: Option<&str>) -> bool {
    use Opcode::*;
    // Any other word that stands alone is more likely a label without its colon.
    let Some(operand) = operand else { return opcode == Unreachable };
    match opcode {
        Error => false,
        Invoke | CallBr | CatchSwitch => true,
        _ if opcode.is_terminator() || matches!(opcode, Store | Fence) => !has_result,
        _ if opcode.is_float_arithmetic() => !is_integer_type(operand) && !matches!(operand, "nsw" | "nuw" | "exact"),
        _ if opcode.is_binary() => FloatKind::from_name(operand).is_none(),
        _ => true,
    }
}

pub(super) fn is_integer_type(word: &str) -> bool {
    word.strip_prefix('i').is_some_and(|bits| bits.parse::<u32>().is_ok())
}
