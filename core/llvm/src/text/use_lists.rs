//! `uselistorder` directives. They change nothing that irlens shows, so they are only checked.

use foldhash::HashMap;

use super::lexer::Kind;
use super::parser::{Parsed, Parser};
use super::rules::USE_LIST_ORDER;
use crate::Span;
use crate::diagnostic::counted;
use crate::ir::{ConstId, GlobalKind, Module, Name, Opcode, Spelling, TypeId, Value, ValueKind};

impl Parser<'_> {
    pub fn use_list_order(&mut self, in_function: bool) -> Parsed {
        self.names.is_tangled = true;
        self.advance();
        let ty = self.value_type()?;
        let value = if in_function { self.ordered_local(ty)? } else { Value::constant(self.constant(ty)?) };
        let (count, span) = self.new_order()?;
        let uses = match value.kind() {
            _ if self.module.is_partial || in_function && self.locals.body.broken_flow => None,
            ValueKind::Const(constant) => self.variable_uses(constant).filter(|_| !in_function),
            // Its address may be taken.
            ValueKind::Block(_) if !self.names.block_addresses.is_empty() => None,
            _ => Some(self.local_uses().get(&value).copied().unwrap_or(0)),
        };
        if let Some(uses) = uses.filter(|&uses| uses != count) {
            self.error(
                &USE_LIST_ORDER,
                span,
                format!("this orders {count} uses, but the value has {}", counted(uses, "use")),
            );
        }
        Ok(())
    }

    fn ordered_local(&mut self, ty: TypeId) -> Parsed<Value> {
        let operand = self.value(ty)?;
        if operand.forward != Name::None && !self.locals.may_lack_names {
            return Err(self.fail(
                &USE_LIST_ORDER,
                operand.span,
                "this is not defined above, so it has no uses to order",
            ));
        }
        Ok(operand.value)
    }

    /// How often a variable is used, unless that depends on how LLVM folds constants.
    fn variable_uses(&mut self, address: ConstId) -> Option<usize> {
        let module = &self.module;
        module.globals[module.as_global(address)?].variable()?;
        let (globals, counts) =
            self.names.use_counts.get_or_insert_with(|| (module.global_order.len(), constant_uses(module)));
        // Directives stand at the end. Counting again for each one that does not would cost their square.
        counts.get(&address).copied().unwrap_or(Some(0)).filter(|_| *globals == module.global_order.len())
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
        self.names.is_tangled = true;
        let start = self.advance();
        self.note_spelling(Spelling::BlockUseListOrder, start);
        let (function, function_span) = self.expect_name(Kind::Global)?;
        self.expect(Kind::Comma)?;
        let (block, block_span) = self.expect_name(Kind::Local)?;
        self.new_order()?;
        let global = self.names.global(function).map(|id| &self.module.globals[id]);
        let is_it = |other: Name| self.module.spelling_of(other) == self.module.spelling_of(block);
        match global.and_then(|global| global.body()) {
            Some(body) if matches!(block, Name::Text(_)) && body.blocks.items().iter().any(|it| is_it(it.name)) => {}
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
        order.sort();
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

/// How often each constant is used; nothing for one that is part of another.
fn constant_uses(module: &Module) -> HashMap<ConstId, Option<usize>> {
    let mut counts = HashMap::default();
    let mut count = |constant| *counts.entry(constant).or_insert(0) += 1;
    for global in module.globals.items() {
        match &global.kind {
            GlobalKind::Variable(variable) => variable.initializer.into_iter().for_each(&mut count),
            GlobalKind::Alias(target) | GlobalKind::IFunc(target) => count(*target),
            GlobalKind::Function(function) => {
                [function.prefix, function.prologue, function.personality].into_iter().flatten().for_each(&mut count);
            }
            GlobalKind::Unknown => {}
        }
        let operands = global
            .body()
            .into_iter()
            .flat_map(|body| body.insts.items().iter().flat_map(|inst| body.operands_of(inst)));
        operands.filter_map(|operand| operand.as_const()).for_each(&mut count);
    }
    let parts = module.constants.ids().flat_map(|id| module.constant_operands(id)).map(|&part| (part, None));
    counts.into_iter().map(|(constant, uses)| (constant, Some(uses))).chain(parts).collect()
}
