//! Text from a release that came after irlens. The producer is named at the end, so such a text is read a second
//! time: then unknown words and fields are stepped over, and errors that new syntax could cause count as none.

use super::lexer::Kind;
use super::parser::{Parser, excerpt};
use super::rules::{ATTRIBUTE_ARGUMENT, EXPECTED_TOKEN, NODE_FIELD, UNKNOWN_KEYWORD};
use crate::diagnostic::{Finding, Findings, Place};
use crate::ir::{FloatKind, Module, Opcode};

/// The words, other than opcodes and types of numbers, that can follow a list of attributes or flags.
const FOLLOWERS: &str = "void ptr label metadata token target x86_amx x86_mmx true false null none undef poison
    zeroinitializer splat c blockaddress dso_local_equivalent no_cfi ptrauth asm addrspace section partition comdat
    prefalign gc prefix prologue personality to tail musttail notail";

impl Parser<'_> {
    /// Steps over a word that means nothing here, and its arguments. Says whether there was one.
    #[cold]
    pub fn skip_unknown_word(&mut self) -> bool {
        let word = self.word();
        let is_sized = word.strip_prefix(['i', 'b']).is_some_and(|bits| bits.parse::<u32>().is_ok());
        let is_known = is_sized
            || FloatKind::from_name(word).is_some()
            || Opcode::from_name(word).is_some()
            || FOLLOWERS.split_ascii_whitespace().any(|follower| follower == word);
        if word.is_empty() || is_known || self.starts_line(self.token.span.start) || self.starts_entity(self.token) {
            return false;
        }
        let span = self.advance();
        self.error(&UNKNOWN_KEYWORD, span, "");
        if self.at(Kind::OpenParen) {
            self.advance();
            self.skip_until(&[]);
            self.eat(Kind::CloseParen);
        }
        true
    }

    /// Steps over tokens, up to one of the `ends` or a closing bracket that is not inside other brackets.
    pub fn skip_until(&mut self, ends: &[Kind]) {
        let mut depth = 0;
        while !self.at(Kind::End) && !self.starts_line(self.token.span.start) {
            depth += self.token.kind.nesting();
            if depth < 0 || (depth == 0 && ends.contains(&self.token.kind)) {
                return;
            }
            self.advance();
        }
    }
}

/// The findings, with one note in place of all those that new syntax could cause.
pub(super) fn excuse(module: &Module, text: &str, findings: Findings) -> Findings {
    let rules = [&UNKNOWN_KEYWORD, &EXPECTED_TOKEN, &ATTRIBUTE_ARGUMENT, &NODE_FIELD];
    let (mut kept, mut unknown) = (Findings::default(), Vec::new());
    for finding in findings.list {
        let Finding { rule, labels, .. } = &finding;
        match labels.first() {
            Some(&(Place::Text(span), _)) if rules.iter().any(|excused| excused.code() == rule.code()) => {
                unknown.push((Place::Text(span), format!("`{}`", excerpt(&text[span.range()]))));
            }
            _ => _ = kept.push(finding),
        }
    }
    crate::newer::report(module, unknown, &mut kept);
    kept
}
