//! `uselistorder` directives. They change nothing that irlens shows, so they are only checked.

use foldhash::HashMap;

use super::lexer::Kind;
use super::parser::{Parsed, Parser};
use super::rules::USE_LIST_ORDER;
use crate::Span;
use crate::diagnostic::counted;
use crate::ir::{GlobalKind, Name, Opcode, Value};

impl Parser<'_> {
    pub fn use_list_order(&mut self, in_function: bool) -> Parsed {
        self.advance();
        let ty = self.value_type()?;
        let value = if in_function { self.value(ty)?.value } else { Value::Const(self.constant(ty)?) };
        let (count, span) = self.new_order()?;
        // Who uses a constant depends on what LLVM folds, and a block may have its address taken.
        let is_countable = match value {
            Value::Block(_) => self.names.block_addresses.is_empty(),
            other => other.as_const().is_none(),
        };
        if is_countable && !self.locals.body.broken_flow && !self.module.is_partial {
            let uses = self.local_uses().get(&value).copied().unwrap_or(0);
            if uses != count {
                self.error(
                    &USE_LIST_ORDER,
                    span,
                    format!("this orders {count} uses, but the value has {}", counted(uses, "use")),
                );
            }
        }
        Ok(())
    }

    /// How often each value is used. A phi's blocks, and values inside metadata, are not uses.
    fn local_uses(&mut self) -> &HashMap<Value, usize> {
        if self.locals.use_counts.is_none() {
            self.resolve_locals();
        }
        let body = &self.locals.body;
        self.locals.use_counts.get_or_insert_with(|| {
            let mut counts = HashMap::default();
            for inst in body.insts.items() {
                for &operand in body.operands_of(inst).iter().step_by(if inst.opcode == Opcode::Phi { 2 } else { 1 }) {
                    *counts.entry(operand).or_default() += 1;
                }
            }
            counts
        })
    }

    pub fn block_use_list_order(&mut self) -> Parsed {
        self.advance();
        let (function, function_span) = self.expect_name(Kind::Global)?;
        self.expect(Kind::Comma)?;
        let (block, block_span) = self.expect_name(Kind::Local)?;
        self.new_order()?;
        let global = self.names.global(function).map(|id| &self.module.globals[id]);
        match global.and_then(|global| global.body()) {
            Some(body)
                if matches!(block, Name::Text(_)) && body.blocks.items().iter().any(|other| other.name == block) => {}
            Some(_) => _ = self.error(&USE_LIST_ORDER, block_span, "this must be a named block of the function"),
            None if self.module.is_partial
                && global.is_none_or(|global| matches!(global.kind, GlobalKind::Unknown)) => {}
            None => _ = self.error(&USE_LIST_ORDER, function_span, "this must be a function whose body stands above"),
        }
        Ok(())
    }

    /// Reads `, { 1, 0 }`, and returns how many positions it lists.
    fn new_order(&mut self) -> Parsed<(usize, Span)> {
        self.expect(Kind::Comma)?;
        let (start, mut order) = (self.token.span, Vec::new());
        self.expect(Kind::OpenBrace)?;
        self.list(Kind::CloseBrace, |parser| parser.u32("a position").map(|position| order.push(position)))?;
        let changes_order = !order.is_sorted();
        order.sort_unstable();
        if !order.iter().copied().eq(0..order.len() as u32) {
            return Err(self.fail(
                &USE_LIST_ORDER,
                self.since(start),
                "this must list each position once, counting from 0",
            ));
        }
        if !changes_order {
            return Err(self.fail(&USE_LIST_ORDER, self.since(start), "this leaves the order of the uses as it is"));
        }
        Ok((order.len(), self.since(start)))
    }
}
