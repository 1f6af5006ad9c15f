//! Constant expressions, with the many that newer releases have dropped.

use super::lexer::Kind;
use super::parser::{Parsed, Parser};
use super::rules::INVALID_EXPRESSION;
use crate::Span;
use crate::ir::{ConstId, Expr, ExprDetail, Flags, InRange, Opcode, TypeId};

impl Parser<'_> {
    pub fn expression(&mut self, opcode: Opcode) -> Parsed<ConstId> {
        use Opcode::{
            ExtractElement, ExtractValue, FCmp, FNeg, GetElementPtr, ICmp, InsertElement, InsertValue, Select,
            ShuffleVector,
        };
        let arity = match opcode {
            GetElementPtr => 0,
            FNeg | ExtractValue => 1,
            ICmp | FCmp | ExtractElement | InsertValue => 2,
            Select | InsertElement | ShuffleVector => 3,
            _ if opcode.is_cast() => 1,
            _ if opcode.is_binary() => 2,
            _ => return Err(self.expected("a value")),
        };
        let start = self.advance();
        let in_constants = Flags::NUW | Flags::NSW | Flags::EXACT | Flags::INBOUNDS | Flags::NUSW;
        let flags = self.flags(if opcode.is_cast() { Flags::empty() } else { opcode.leading_flags() & in_constants });
        let mark = self.scratch.constants.len();
        let mut cast_to = TypeId::ERROR;
        let detail = if opcode == GetElementPtr {
            self.gep_operands()?
        } else {
            let mut detail = self.predicate(opcode)?.map_or(ExprDetail::None, ExprDetail::Predicate);
            self.expect(Kind::OpenParen)?;
            for index in 0..arity {
                if index > 0 {
                    self.expect(Kind::Comma)?;
                }
                let operand = self.typed_constant()?;
                self.scratch.constants.push(operand);
            }
            if opcode.is_cast() {
                self.expect_word("to")?;
                cast_to = self.ty()?;
            } else if matches!(opcode, ExtractValue | InsertValue) {
                detail = ExprDetail::Indices(self.indices()?);
            }
            self.expect(Kind::CloseParen)?;
            detail
        };
        let expr = Expr { opcode, flags, operands: self.take_constants(mark), detail };
        Ok(self.checked_expression(expr, cast_to, self.since(start)))
    }

    fn gep_operands(&mut self) -> Parsed<ExprDetail> {
        let mut in_range = None;
        if self.eat_word("inrange") {
            let keyword = self.previous;
            let (start, end) = self.parenthesized(|parser| parser.signed_pair("an offset"))?;
            if start >= end {
                self.error(&INVALID_EXPRESSION, self.since(keyword), "`inrange` must end after it starts");
            }
            in_range = Some(InRange::Bytes(start, end));
        }
        self.expect(Kind::OpenParen)?;
        let element = self.gep_element()?;
        for index in 0.. {
            if self.eat_word("inrange") {
                in_range = Some(InRange::Operand(index));
            }
            let operand = self.typed_constant()?;
            self.scratch.constants.push(operand);
            if !self.eat(Kind::Comma) {
                break;
            }
        }
        self.expect(Kind::CloseParen)?;
        Ok(ExprDetail::Gep { element, in_range })
    }

    pub fn signed_pair(&mut self, what: &str) -> Parsed<(i64, i64)> {
        let first = self.signed(what, 64)?;
        self.expect(Kind::Comma)?;
        Ok((first, self.signed(what, 64)?))
    }

    fn checked_expression(&mut self, expr: Expr, cast_to: TypeId, span: Span) -> ConstId {
        let operands = &self.module.constant_lists[expr.operands];
        let types: Vec<_> = operands.iter().map(|&operand| self.module.constants[operand].ty).collect();
        if types.contains(&TypeId::ERROR) {
            return ConstId::ERROR;
        }
        if let ExprDetail::Gep { element, .. } = expr.detail {
            self.needs_fields(element, span);
        }
        match self.module.expression_type(expr, cast_to) {
            Ok(ty) if ty.is_error() => ConstId::ERROR,
            Ok(ty) => self.module.expr_constant(ty, expr),
            Err(demand) => {
                let types: Vec<_> = types.iter().take(8).map(|&ty| self.module.describe_type(ty)).collect();
                let to = if expr.opcode.is_cast() {
                    format!(" to `{}`", self.module.describe_type(cast_to))
                } else {
                    String::new()
                };
                let finding = self.out.report(&INVALID_EXPRESSION, format!("`{}` {demand}", expr.opcode));
                finding.at(span, format!("this has `{}`{to}", types.join("`, `")));
                ConstId::ERROR
            }
        }
    }
}
