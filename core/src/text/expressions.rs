//! Constant expressions, with the many that newer releases have dropped.

use super::lexer::Kind;
use super::parser::{Parsed, Parser};
use super::rules::INVALID_EXPRESSION;
use crate::Span;
use crate::ir::{ConstId, Expr, ExprDetail, Flags, InRange, IndexCause, IndexFault, Opcode, Predicate, Type, TypeId};

/// The type of an expression, or what its opcode demands, as the end of a sentence.
type Typed = Result<TypeId, String>;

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
        let flags = self
            .flags(opcode.leading_flags() & (Flags::NUW | Flags::NSW | Flags::EXACT | Flags::INBOUNDS | Flags::NUSW));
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
        let operands = self.module.constant_lists[expr.operands].to_vec();
        let types: Vec<_> = operands.iter().map(|&operand| self.module.constants[operand].ty).collect();
        if types.contains(&TypeId::ERROR) {
            return ConstId::ERROR;
        }
        if let ExprDetail::Gep { element, .. } = expr.detail {
            self.needs_fields(element, span);
        }
        match self.expression_type(expr, &operands, &types, cast_to) {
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

    fn expression_type(&mut self, expr: Expr, operands: &[ConstId], types: &[TypeId], cast_to: TypeId) -> Typed {
        let module = &mut self.module;
        let demand = |holds: bool, demand: &str| if holds { Ok(()) } else { Err(demand.to_owned()) };
        let scalar = module.scalar(types[0]);
        match (expr.opcode, expr.detail, types) {
            (_, ExprDetail::Gep { element, .. }, _) => self.gep_expression_type(element, operands, types),
            (opcode, _, &[from]) if opcode.is_cast() => {
                module.cast_fault(opcode, from, cast_to).map_or(Ok(cast_to), |fault| Err(fault.to_owned()))
            }
            (_, ExprDetail::Indices(indices), _) => {
                let part = module
                    .aggregate_part(types[0], &module.number_lists[indices])
                    .map_err(|fault| self.index_demand(fault))?;
                let Some(&inserted) = types.get(1) else { return Ok(part) };
                demand(!inserted.conflicts_with(part), "inserts a value of the type that is already there")
                    .map(|()| types[0])
            }
            (_, ExprDetail::Predicate(predicate), &[left, right]) => {
                demand(left == right, "compares two values of one type")?;
                match predicate {
                    Predicate::Int(_) => {
                        demand(scalar.is_int() || scalar.is_pointer(), "compares integers or pointers")?
                    }
                    Predicate::Float(_) => demand(scalar.is_float(), "compares floats")?,
                }
                Ok(module.shaped_like(left, TypeId::I1))
            }
            (Opcode::Select, _, &[condition, left, right]) => {
                module.select_fault([condition, left, right]).map_or(Ok(left), |(_, fault)| Err(fault.to_owned()))
            }
            (Opcode::ShuffleVector, _, &[left, right, mask]) => {
                match module.shuffle_fault([left, right, mask], Some(operands[2])) {
                    Some((_, fault)) => Err(fault.to_owned()),
                    None => Ok(module.shuffle_type(left, mask)),
                }
            }
            (Opcode::ExtractElement | Opcode::InsertElement, _, &[vector, ref inserted @ .., index]) => {
                let lane = module.lane_type(vector);
                demand(!lane.is_error() && module.ty(index).is_int(), "takes a vector and an integer index")?;
                demand(inserted.iter().all(|&ty| ty == lane), "inserts a value of the vector's element type")?;
                Ok(if inserted.is_empty() { lane } else { vector })
            }
            (opcode, ..) => {
                demand(types.iter().all(|&ty| ty == types[0]), "takes two operands of one type")?;
                match opcode.is_float_arithmetic() {
                    true => demand(scalar.is_float(), "works on floats")?,
                    false => demand(scalar.is_int(), "works on integers")?,
                }
                Ok(types[0])
            }
        }
    }

    fn gep_expression_type(&mut self, element: TypeId, operands: &[ConstId], types: &[TypeId]) -> Typed {
        let module = &self.module;
        let mut lanes = types.iter().filter_map(|&ty| module.ty(ty).lanes());
        let first_lanes = lanes.next();
        let is_unsized = match module.ty(element) {
            Type::Named(_) => module.fields(element).is_none() && !module.is_unknown(element),
            other => matches!(other, Type::Label | Type::Metadata | Type::Token | Type::Function(_)),
        };
        let faults = [
            (!module.scalar(types[0]).is_pointer(), "starts from a pointer"),
            (
                module.pointee(types[0]).is_some_and(|to| to.conflicts_with(element)),
                "steps through the type that its base points to",
            ),
            (types[1..].iter().any(|&ty| !module.scalar(ty).is_int()), "takes integers as indices"),
            (lanes.any(|other| Some(other) != first_lanes), "takes vectors that all have the same length"),
            (is_unsized && types.len() > 1, "steps through a type that has a size"),
        ];
        if let Some((_, demand)) = faults.iter().find(|fault| fault.0) {
            return Err((*demand).to_owned());
        }
        let operands: Vec<_> = types.iter().zip(operands).map(|(&ty, &operand)| (ty, Some(operand))).collect();
        module.gep_target(element, operands[1..].iter().copied()).map_err(|fault| self.index_demand(fault))?;
        Ok(if element.is_error() { element } else { self.module.gep_type(element, &operands) })
    }

    fn index_demand(&self, fault: IndexFault) -> String {
        let into = self.module.describe_type(fault.into);
        match fault.cause {
            IndexCause::NoParts => format!("has an index too many: `{into}` has no parts"),
            IndexCause::OutOfRange(len) => format!("has an index past the end of `{into}`, whose length is {len}"),
            IndexCause::NotConstantI32 => format!("chooses a field of `{into}` with an `i32` number"),
        }
    }
}
