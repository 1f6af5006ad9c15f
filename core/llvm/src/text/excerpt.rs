//! Excerpts: functions in which `...` stands for lines that were left out, and instructions without their `define`.
//!
//! What is missing from such a function proves nothing, be it a value, a number or a terminator.

use super::lexer::Kind;
use super::parser::Parser;
use crate::ir::{ConstId, ConstKind, Function, GlobalKind, Name, Properties, Signature, Type, TypeId, Value};

impl Parser<'_> {
    /// Reads what only an excerpt can have between its definitions, if that comes next.
    pub fn excerpt_entity(&mut self) -> bool {
        if self.eat(Kind::Ellipsis) || self.eat(Kind::CloseBrace) {
            return true;
        }
        let is_loose = self.starts_statement(self.token) && !self.starts_entity(self.token);
        if is_loose {
            self.loose_body();
        }
        is_loose
    }

    /// They become a function of which nothing else is known.
    fn loose_body(&mut self) {
        let start = self.token.span;
        self.scratch.attachments.clear();
        self.locals.start_function(&self.module.strings);
        (self.locals.is_variadic, self.locals.is_excerpt, self.locals.may_lack_names) = (true, true, true);
        let params = self.module.type_lists.intern(&[]);
        let ty = self.module.types.intern(Type::Function(Signature { result: TypeId::ERROR, params, variadic: true }));
        let name = format!("excerpt.{}", self.module.global_order.len() + 1);
        let name = Name::Text(self.module.strings.intern(name.as_bytes()));
        let id = self.define_global(name, start, ty, self.layout.program_space);
        let function = Function { personality: Some(ConstId::ERROR), ..Function::default() };
        self.previous = start;
        self.finish_global(id, GlobalKind::Function(function), Properties::default(), start);
        let mut body = self.statements(id, start, start);
        // Then its first block was not the entry block.
        let first = body.blocks.ids().next().map(Value::block);
        body.broken_flow |= body.operands.iter().any(|&operand| Some(operand) == first);
        if let GlobalKind::Function(function) = &mut self.module.globals[id].kind {
            function.body = Some(Box::new(body));
        }
    }

    pub fn leave_gap(&mut self) {
        (self.locals.is_excerpt, self.locals.may_lack_names, self.locals.body.broken_flow) = (true, true, true);
    }

    /// A stand-in for a value that was left out. It has the type that is written, so that its user is still checked.
    pub fn value_on_trust(&mut self, ty: TypeId) -> Value {
        match self.module.ty(ty) {
            _ if ty.is_error() => Value::ERROR,
            Type::Label | Type::Token | Type::Metadata => Value::ERROR,
            _ => Value::constant(self.module.constant(ty, ConstKind::Poison)),
        }
    }
}
