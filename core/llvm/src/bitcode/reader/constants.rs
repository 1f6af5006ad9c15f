//! Constants. They may refer forward, so those with parts wait for the end of their block.

use std::ops::Range;

use super::operators::{binary_opcode, comparison, flags};
use super::words::{Problem, Result, Words, bit, choose, lookup, malformed, undefined, unknown, unrotate};
use super::{Reader, Typed};
use crate::Span;
use crate::bitcode::codes::constants::*;
use crate::ir::{
    ConstId, ConstKind, Constant, Expr, ExprDetail, Flags, FloatKind, GlobalId, InRange, InlineAsm, Name, Opcode, Type,
    TypeId, Value,
};

/// What a constant makes of its parts.
#[derive(Clone, Copy)]
enum Shape {
    Aggregate,
    Expr(Opcode, Flags, ExprDetail),
    /// Before LLVM 3.7 the base pointer's type says what is stepped through.
    UntypedGep(Flags),
    BlockAddress(u32),
    DsoLocalEquivalent,
    NoCfi,
    PtrAuth,
}

#[derive(Clone, Copy, PartialEq)]
enum State {
    Waiting,
    /// Its parts are being built, so meeting it again means a cycle.
    Started,
    Built,
}

#[derive(Clone)]
struct Compound {
    value: usize,
    code: u32,
    ty: TypeId,
    shape: Shape,
    parts: Range<usize>,
    span: Span,
    state: State,
}

#[derive(Default)]
pub(super) struct ConstantTable {
    /// The type of the records that follow. A block starts with `i32`.
    ty: Option<TypeId>,
    /// In the order of their value numbers.
    compounds: Vec<Compound>,
    /// The value numbers of the parts of all compounds.
    parts: Vec<u64>,
    scratch: Vec<ConstId>,
    /// These name their block by its position until the function has been read.
    block_addresses: Vec<(ConstId, GlobalId, u32, Span)>,
}

impl Reader<'_> {
    pub(super) fn constant_record(&mut self, code: u32, mut words: Words<'_>) -> Result {
        if code == SETTYPE {
            self.constants.ty = Some(TypeId::ERROR);
            let ty = self.next_type(&mut words)?;
            if matches!(self.module.ty(ty), Type::Void | Type::Function(_) | Type::Label | Type::Metadata) {
                return Err(self.mistyped(ty, "a type that constants can have"));
            }
            self.constants.ty = Some(ty);
            return Ok(());
        }
        let ty = self.constants.ty.unwrap_or(TypeId::I32);
        let constant = if ty.is_error() { Ok(ConstId::ERROR) } else { self.read_constant(code, ty, words) };
        let id = *constant.as_ref().unwrap_or(&ConstId::ERROR);
        self.place_constant(id);
        self.values.push(Typed { value: Value::constant(id), ty });
        constant.map(drop)
    }

    fn place_constant(&mut self, id: ConstId) {
        if self.is_traced && id != ConstId::ERROR && self.trace.map.constants.get(id.index()).is_none() {
            self.trace.map.constants.set(id.index(), self.span);
        }
    }

    /// A compound is the error constant for now.
    fn read_constant(&mut self, code: u32, ty: TypeId, mut words: Words<'_>) -> Result<ConstId> {
        let kind = match code {
            UNDEF => ConstKind::Undef,
            POISON => ConstKind::Poison,
            NULL => match self.module.ty(ty) {
                Type::Int(_) | Type::Byte(_) => return Ok(self.module.int_constant(ty, 0)),
                Type::Float(_) => ConstKind::Float { low: 0, high: 0 },
                Type::Pointer { .. } => ConstKind::Null,
                Type::Token => ConstKind::None,
                _ => ConstKind::Zero,
            },
            INTEGER | WIDE_INTEGER | BYTE | WIDE_BYTE | FLOAT => {
                let lane = self.number(code, self.module.scalar_id(ty), words)?;
                if !self.module.ty(ty).is_vector() {
                    return Ok(lane);
                }
                self.place_constant(lane);
                ConstKind::Splat(lane)
            }
            STRING | CSTRING | DATA => self.data(code, ty, words.0)?,
            INLINEASM | INLINEASM_OLD | INLINEASM_OLD2 | INLINEASM_OLD3 => {
                let signature = if code == INLINEASM { self.next_type(&mut words)? } else { self.pointee(ty)? };
                self.inline_asm(signature, words)?
            }
            _ => {
                let start = self.constants.parts.len();
                let shape = self.compound(code, ty, words)?;
                let (value, parts) = (self.values.len(), start..self.constants.parts.len());
                let compound = Compound { value, code, ty, shape, parts, span: self.span, state: State::Waiting };
                self.constants.compounds.push(compound);
                return Ok(ConstId::ERROR);
            }
        };
        Ok(self.module.constant(ty, kind))
    }

    fn number(&mut self, code: u32, ty: TypeId, mut words: Words<'_>) -> Result<ConstId> {
        let (low, high) = match (code, self.module.ty(ty)) {
            (INTEGER, Type::Int(_)) | (BYTE, Type::Byte(_)) => {
                return Ok(self.module.int_constant(ty, unrotate(words.next()?)));
            }
            (WIDE_INTEGER, Type::Int(_)) | (WIDE_BYTE, Type::Byte(_)) => return Ok(self.wide_integer(ty, words.0)),
            // The first word holds the top 64 of the 80 bits.
            (FLOAT, Type::Float(FloatKind::X87)) => {
                let top = words.next()?;
                (top << 16 | words.next()? & 0xFFFF, top >> 48)
            }
            (FLOAT, Type::Float(kind)) if kind.bits() > 64 => (words.next()?, words.next()?),
            (FLOAT, Type::Float(kind)) => (words.next()? & u64::MAX >> (64 - kind.bits()), 0),
            (FLOAT, _) => return Err(self.mistyped(ty, "a floating-point type")),
            (BYTE | WIDE_BYTE, _) => return Err(self.mistyped(ty, "a byte type")),
            _ => return Err(self.mistyped(ty, "an integer type")),
        };
        Ok(self.module.constant(ty, ConstKind::Float { low, high }))
    }

    /// Each word is rotated on its own, and the zero words at the top are left out.
    pub(super) fn wide_integer(&mut self, ty: TypeId, words: &[u64]) -> ConstId {
        let words: Vec<_> = words.iter().map(|&word| unrotate(word) as u64).chain([0]).collect();
        self.module.int_from_words(ty, &words)
    }

    fn data(&mut self, code: u32, ty: TypeId, elements: &[u64]) -> Result<ConstKind> {
        let terminator = (code == CSTRING).then_some(0);
        let (element, len) = match self.module.ty(ty) {
            Type::Array { element, len } if code == DATA || self.module.is_character(element) => (element, len),
            Type::Vector { element, len, scalable: false } if code == DATA => (element, len.into()),
            _ => return Err(self.mistyped(ty, if code == DATA { "an array or a vector" } else { "an array of `i8`" })),
        };
        self.check_length(ty, len, elements.len() + usize::from(terminator.is_some()))?;
        if self.module.is_character(element) && !self.module.ty(ty).is_vector() {
            self.bytes.clear();
            self.bytes.extend(elements.iter().map(|&byte| byte as u8).chain(terminator));
            return Ok(ConstKind::Bytes(self.module.strings.intern(&self.bytes)));
        }
        let (bits, kind): (_, fn(u64) -> ConstKind) = match self.module.ty(element) {
            Type::Int(bits @ (8 | 16 | 32 | 64)) | Type::Byte(bits @ (8 | 16 | 32 | 64)) => (bits, ConstKind::Int),
            Type::Float(kind) if kind.bits() <= 64 => (kind.bits(), |low| ConstKind::Float { low, high: 0 }),
            _ => return Err(self.mistyped(element, "elements that are numbers of 8, 16, 32 or 64 bits")),
        };
        self.constants.scratch.clear();
        for word in elements {
            let id = self.module.constant(element, kind(word & u64::MAX >> (64 - bits)));
            self.place_constant(id);
            self.constants.scratch.push(id);
        }
        // From LLVM 20 on, the text of a vector of equal numbers is `splat`.
        let may_splat = self.module.ty(ty).is_vector() && self.provenance.release >= Some(20);
        Ok(match &self.constants.scratch[..] {
            [first, rest @ ..] if may_splat && rest.iter().all(|lane| lane == first) => ConstKind::Splat(*first),
            elements => ConstKind::Aggregate(self.module.constant_lists.intern(elements)),
        })
    }

    fn check_length(&self, ty: TypeId, expected: u64, found: usize) -> Result {
        if found as u64 == expected {
            return Ok(());
        }
        Err(malformed(format!("has {found} elements, but its type {} has {expected}", self.quoted_type(ty))))
    }

    fn inline_asm(&mut self, signature: TypeId, mut words: Words<'_>) -> Result<ConstKind> {
        if self.module.signature(signature).is_none() {
            return Err(self.mistyped(signature, "a function type"));
        }
        let flags = words.next()?;
        let asm = InlineAsm {
            signature,
            text: self.text(words.counted()?),
            constraints: self.text(words.counted()?),
            side_effects: bit(flags, 0),
            align_stack: bit(flags, 1),
            intel_dialect: bit(flags, 2),
            can_unwind: bit(flags, 3),
        };
        Ok(ConstKind::InlineAsm(self.module.inline_asms.intern(asm)))
    }

    /// Notes the value numbers of the parts. The types that stand beside them add nothing, and are passed over.
    fn compound(&mut self, code: u32, ty: TypeId, words: Words<'_>) -> Result<Shape> {
        let plain = |opcode| Shape::Expr(opcode, Flags::empty(), ExprDetail::None);
        let (shape, parts): (_, &[u64]) = match (code, words.0) {
            (AGGREGATE, parts) => (Shape::Aggregate, parts),
            (CE_UNOP, &[opcode, operand, ..]) => {
                (plain(choose(&[Opcode::FNeg], opcode, "unary operator")?), &[operand])
            }
            (CE_BINOP, &[opcode, left, right, ref rest @ ..]) => {
                let opcode = binary_opcode(opcode, self.module.scalar(ty).is_float())?;
                (Shape::Expr(opcode, flags(opcode, Words(rest).or_zero()), ExprDetail::None), &[left, right])
            }
            (CE_CAST, &[opcode, from, operand, ..]) => {
                (plain(self.cast_opcode(opcode, self.type_by_id(from)?, ty)?), &[operand])
            }
            (CE_CMP, &[_, left, right, predicate, ..]) => {
                let (opcode, predicate) = comparison(predicate)?;
                (Shape::Expr(opcode, Flags::empty(), ExprDetail::Predicate(predicate)), &[left, right])
            }
            (CE_SELECT, &[condition, yes, no, ..]) => (plain(Opcode::Select), &[condition, yes, no]),
            (CE_EXTRACTELT, &[_, vector, _, index] | &[_, vector, index]) => {
                (plain(Opcode::ExtractElement), &[vector, index])
            }
            (CE_INSERTELT, &[vector, lane, _, index] | &[vector, lane, index]) => {
                (plain(Opcode::InsertElement), &[vector, lane, index])
            }
            (CE_SHUFFLEVEC, &[left, right, mask, ..]) | (CE_SHUFVEC_EX, &[_, left, right, mask, ..]) => {
                (plain(Opcode::ShuffleVector), &[left, right, mask])
            }
            (CE_GEP_OLD | CE_INBOUNDS_GEP | CE_GEP_WITH_INRANGE_INDEX | CE_GEP_WITH_INRANGE | CE_GEP, _) => {
                return self.constant_gep(code, words);
            }
            (BLOCKADDRESS, &[_, function, block, ..]) => {
                (Shape::BlockAddress(u32::try_from(block).unwrap_or(u32::MAX)), &[function])
            }
            (DSO_LOCAL_EQUIVALENT, &[_, global, ..]) => (Shape::DsoLocalEquivalent, &[global]),
            (NO_CFI, &[_, global, ..]) => (Shape::NoCfi, &[global]),
            (PTRAUTH, parts @ [_, _, _, _]) | (PTRAUTH2, parts @ [_, _, _, _, _]) => (Shape::PtrAuth, parts),
            (..=PTRAUTH2, _) if code != 0 => return Err(malformed("has the wrong number of operands")),
            _ => return Err(unknown("constant record", code)),
        };
        self.constants.parts.extend_from_slice(parts);
        Ok(shape)
    }

    fn constant_gep(&mut self, code: u32, mut words: Words<'_>) -> Result<Shape> {
        let is_old = matches!(code, CE_GEP_OLD | CE_INBOUNDS_GEP);
        let element = if is_old && words.len().is_multiple_of(2) { None } else { Some(self.next_type(&mut words)?) };
        let word = if is_old { u64::from(code == CE_INBOUNDS_GEP) } else { words.next()? };
        let (word, in_range) = match code {
            CE_GEP_WITH_INRANGE_INDEX => (word & 1, Some(InRange::Operand(((word >> 1) as u32).saturating_add(1)))),
            CE_GEP_WITH_INRANGE => {
                let counts = if words.next()? > 64 { words.next()? } else { 1 << 32 | 1 };
                let (from, to) = (words.take(counts & 0xFFFF_FFFF)?, words.take(counts >> 32)?);
                (word, Some(InRange::Bytes(unrotate(Words(from).or_zero()), unrotate(Words(to).or_zero()))))
            }
            _ => (word, None),
        };
        if words.is_empty() || !words.len().is_multiple_of(2) {
            return Err(malformed("has the wrong number of operands"));
        }
        self.constants.parts.extend(words.0.iter().skip(1).step_by(2));
        let flags = flags(Opcode::GetElementPtr, word);
        let typed = |element| Shape::Expr(Opcode::GetElementPtr, flags, ExprDetail::Gep { element, in_range });
        Ok(element.map_or(Shape::UntypedGep(flags), typed))
    }

    /// Builds the block's compounds, each after its parts.
    pub(super) fn end_constants(&mut self) {
        let mut stack = Vec::new();
        for root in 0..self.constants.compounds.len() {
            stack.push(root);
            while let Some(&top) = stack.last() {
                let compound = self.constants.compounds[top].clone();
                self.constants.compounds[top].state = match compound.state {
                    State::Waiting => {
                        let parts = self.constants.parts[compound.parts].iter();
                        stack.extend(parts.filter_map(|&part| self.waiting_compound(part, top)));
                        State::Started
                    }
                    State::Started | State::Built => {
                        stack.pop();
                        if compound.state == State::Started {
                            self.settle(&compound);
                        }
                        State::Built
                    }
                };
            }
        }
        self.constants.ty = None;
        self.constants.compounds.clear();
        self.constants.parts.clear();
    }

    /// The position of the compound with this value number, unless it is built.
    fn unbuilt_compound(&self, value: u64) -> Option<usize> {
        lookup(&self.values, value).filter(|typed| typed.value == Value::ERROR)?;
        let compounds = &self.constants.compounds;
        let index = compounds.binary_search_by_key(&value, |compound| compound.value as u64).ok()?;
        (compounds[index].state != State::Built).then_some(index)
    }

    fn waiting_compound(&self, value: u64, user: usize) -> Option<usize> {
        let is_waiting = |&index: &usize| index != user && self.constants.compounds[index].state == State::Waiting;
        self.unbuilt_compound(value).filter(is_waiting)
    }

    fn settle(&mut self, compound: &Compound) {
        (self.span, self.code) = (compound.span, Some(compound.code));
        let mut parts = std::mem::take(&mut self.constants.scratch);
        match self.gather(compound, &mut parts).and_then(|()| self.build(compound, &parts)) {
            Ok(id) => {
                self.place_constant(id);
                self.values[compound.value].value = Value::constant(id);
            }
            Err(problem) => self.report(problem),
        }
        self.constants.scratch = parts;
    }

    fn gather(&self, compound: &Compound, parts: &mut Vec<ConstId>) -> Result {
        parts.clear();
        for &part in &self.constants.parts[compound.parts.clone()] {
            if self.unbuilt_compound(part).is_some() {
                return Err(malformed(format!("defines a constant that contains itself, by way of value {part}")));
            }
            parts.push(self.constant_by_id(part)?);
        }
        Ok(())
    }

    pub(super) fn constant_by_id(&self, id: u64) -> Result<ConstId> {
        lookup(&self.values, id).and_then(|typed| typed.value.as_const()).ok_or_else(|| undefined("constant", id))
    }

    fn build(&mut self, compound: &Compound, parts: &[ConstId]) -> Result<ConstId> {
        let Compound { ty, shape, .. } = *compound;
        let kind = match shape {
            Shape::Aggregate => {
                self.check_aggregate(ty, parts)?;
                ConstKind::Aggregate(self.module.constant_lists.intern(parts))
            }
            _ if parts.contains(&ConstId::ERROR) => return Ok(ConstId::ERROR),
            Shape::Expr(opcode, flags, detail) => {
                let expr = Expr { opcode, flags, operands: self.module.constant_lists.intern(parts), detail };
                let result = self.module.expression_type(expr, ty);
                let result = result.map_err(|demand| malformed(format!("is ill-typed: `{opcode}` {demand}")))?;
                self.expect_type(result, ty)?;
                return Ok(self.module.expr_constant(ty, expr));
            }
            Shape::UntypedGep(flags) => {
                let element = self.pointee(self.module.constants[parts[0]].ty)?;
                let shape = Shape::Expr(Opcode::GetElementPtr, flags, ExprDetail::Gep { element, in_range: None });
                return self.build(&Compound { shape, ..compound.clone() }, parts);
            }
            // What is left is some kind of address of the first part.
            _ if !self.module.ty(ty).is_pointer() => return Err(self.mistyped(ty, "a pointer type")),
            _ if self.module.address_space(ty) != self.module.address_space(self.module.constants[parts[0]].ty) => {
                return Err(self.mistyped(
                    self.module.constants[parts[0]].ty,
                    &format!("a pointer like {}", self.quoted_type(ty)),
                ));
            }
            Shape::BlockAddress(block) => {
                let function = self.module.as_global(parts[0]).ok_or_else(|| malformed("names no function"))?;
                let id = self.module.constant(ty, ConstKind::BlockAddress { function, block: Name::Number(block) });
                self.constants.block_addresses.push((id, function, block, self.span));
                return Ok(id);
            }
            Shape::DsoLocalEquivalent => ConstKind::DsoLocalEquivalent(parts[0]),
            Shape::NoCfi => ConstKind::NoCfi(parts[0]),
            // The record always has the parts that text leaves out when they are zero.
            Shape::PtrAuth => {
                let is_zero =
                    |&&part: &&ConstId| matches!(self.module.constants[part].kind, ConstKind::Null | ConstKind::Int(0));
                let omitted = parts[2..].iter().rev().take_while(is_zero).count();
                ConstKind::PtrAuth(self.module.constant_lists.intern(&parts[..parts.len() - omitted]))
            }
        };
        Ok(self.module.constant(ty, kind))
    }

    fn check_aggregate(&self, ty: TypeId, parts: &[ConstId]) -> Result {
        let (len, types) = match (&self.module.types[ty], self.module.fields(ty)) {
            (Type::Array { len, element }, _) => (*len, std::slice::from_ref(element)),
            (Type::Vector { len, element, scalable: false }, _) => (u64::from(*len), std::slice::from_ref(element)),
            (_, Some(fields)) => (fields.len() as u64, fields),
            _ => return Err(self.mistyped(ty, "an array, a struct or a vector")),
        };
        self.check_length(ty, len, parts.len())?;
        let found = parts.iter().map(|&part| self.module.constants[part].ty);
        match found.zip(types.iter().cycle()).find(|&(found, &expected)| found.conflicts_with(expected)) {
            Some((found, &expected)) => {
                Err(self.mistyped(found, &format!("an element of type {}", self.quoted_type(expected))))
            }
            None => Ok(()),
        }
    }

    /// Gives each `blockaddress` the name of its block, now that all functions have been read.
    pub(super) fn name_block_addresses(&mut self) {
        for (id, function, index, span) in std::mem::take(&mut self.constants.block_addresses) {
            let body = self.module.globals[function].body();
            let kind = match body.and_then(|body| body.blocks.items().get(index as usize)) {
                Some(block) => ConstKind::BlockAddress { function, block: block.name },
                None if body.is_some_and(|body| body.broken_flow) => ConstKind::Error,
                None => {
                    self.report_at(BLOCK, BLOCKADDRESS, span, undefined("block", index.into()));
                    ConstKind::Error
                }
            };
            self.module.constants.replace(id, Constant { kind, ..self.module.constants[id] });
        }
    }

    pub(super) fn quoted_type(&self, ty: TypeId) -> String {
        format!("`{}`", self.module.describe_type(ty))
    }

    /// Checks a value against the type that its record gives it.
    pub(super) fn expect_type(&self, found: TypeId, expected: TypeId) -> Result {
        if !found.conflicts_with(expected) {
            return Ok(());
        }
        Err(self.mistyped(found, &format!("a value of type {}", self.quoted_type(expected))))
    }

    #[cold]
    pub(super) fn mistyped(&self, found: TypeId, expected: &str) -> Problem {
        malformed(format!("needs {expected}, but has {}", self.quoted_type(found)))
    }
}
