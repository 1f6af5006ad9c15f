//! The instructions that touch or address memory.

use super::lexer::Kind;
use super::parser::{Parsed, Parser, Stop};
use crate::Span;
use crate::ir::{Access, Allocation, Detail, Flags, Inst, Opcode, Ordering, RmwOp, Spelling, Type, TypeId};

impl Parser<'_> {
    pub fn alloca(&mut self, inst: &mut Inst) -> Parsed<TypeId> {
        inst.flags.set(Flags::INALLOCA, self.eat_word("inalloca"));
        inst.flags.set(Flags::SWIFTERROR, self.eat_word("swifterror"));
        let ty = self.ty()?;
        let type_span = self.previous;
        let mut has_more = self.more();
        if has_more && !matches!(self.word(), "align" | "addrspace") {
            self.typed_operand()?;
            has_more = self.more();
        }
        let mut align = None;
        if has_more && self.eat_word("align") {
            align = self.alignment()?;
            has_more = self.more();
        }
        let space =
            if has_more { self.address_space()?.ok_or_else(|| self.expected("`align` or `addrspace`"))? } else { 0 };
        if align.is_none() {
            self.needs_size(ty, type_span);
        }
        inst.detail = Detail::Alloca(Allocation { ty, align });
        Ok(self.module.pointer_type(ty, space))
    }

    /// To choose an alignment, LLVM needs the fields of every struct inside the type.
    fn needs_size(&mut self, ty: TypeId, span: Span) {
        /// Bounds the work for each instruction. It is done only while some struct waits for its definition.
        const MAX_PARTS: usize = 64;
        self.needs_fields(ty, span);
        if self.module.structs.len() == self.module.struct_order.len() {
            return;
        }
        let (mut parts, mut next) = (vec![ty], 0);
        while let Some(&part) = parts.get(next) {
            self.needs_fields(part, span);
            let inner = match &self.module.types[part] {
                Type::Array { element, .. } => std::slice::from_ref(element),
                _ => self.module.fields(part).unwrap_or_default(),
            };
            parts.extend(inner.iter().take(MAX_PARTS - parts.len()));
            next += 1;
        }
    }

    #[inline]
    pub fn load(&mut self, inst: &mut Inst) -> Parsed<TypeId> {
        let is_atomic = self.access_keywords(inst);
        let ty = self.leading_type("the type to load comes first: `load i32, ptr %p`")?;
        self.needs_values(ty, self.previous);
        self.typed_operand()?;
        self.access(inst, is_atomic, ty)?;
        Ok(ty)
    }

    #[inline]
    pub fn store(&mut self, inst: &mut Inst) -> Parsed<TypeId> {
        let is_atomic = self.access_keywords(inst);
        let ty = self.typed_operand()?;
        self.next_operand()?;
        self.access(inst, is_atomic, ty)?;
        Ok(TypeId::VOID)
    }

    /// Reads `atomic volatile`, and says whether the first was there.
    #[inline]
    fn access_keywords(&mut self, inst: &mut Inst) -> bool {
        let is_atomic = self.eat_word("atomic");
        inst.flags.set(Flags::VOLATILE, self.eat_word("volatile"));
        is_atomic
    }

    /// Reads a type and a comma, which releases before 3.7 did without.
    #[inline]
    fn leading_type(&mut self, advice: &str) -> Parsed<TypeId> {
        let ty = self.ty()?;
        if self.eat(Kind::Comma) {
            return Ok(ty);
        }
        self.expectation("`,`").note(advice);
        Err(Stop)
    }

    pub fn gep_element(&mut self) -> Parsed<TypeId> {
        self.leading_type("the type to step through comes first: `getelementptr i32, ptr %p, i64 1`")
    }

    /// Reads the ordering, if the access is atomic, and the alignment.
    #[inline]
    fn access(&mut self, inst: &mut Inst, is_atomic: bool, ty: TypeId) -> Parsed {
        let mut access = if is_atomic { self.synchronization(inst.opcode)? } else { Access::default() };
        while self.more() {
            self.expect_word("align")?;
            access.align = self.alignment()?;
        }
        if access.align.is_none() {
            self.needs_size(ty, self.previous);
        }
        if let Detail::Access(earlier) = inst.detail {
            access.operation = earlier.operation;
        }
        inst.detail = Detail::Access(access);
        Ok(())
    }

    fn synchronization(&mut self, opcode: Opcode) -> Parsed<Access> {
        let scope = if self.eat_word("singlethread") {
            self.note_spelling(Spelling::SingleThread, self.previous);
            self.module.strings.intern(b"singlethread")
        } else {
            self.after("syncscope", |parser| parser.parenthesized(Self::string))?.unwrap_or_default()
        };
        let mut ordering = || self.keyword("a memory ordering", Ordering::ALL, Ordering::name).map(Some);
        let (ordering, failure_ordering) = (ordering()?, if opcode == Opcode::CmpXchg { ordering()? } else { None });
        Ok(Access { ordering, failure_ordering, scope, ..Access::default() })
    }

    /// Reads `fence`, `cmpxchg` or `atomicrmw`.
    pub fn atomic(&mut self, inst: &mut Inst) -> Parsed<TypeId> {
        if inst.opcode == Opcode::Fence {
            inst.detail = Detail::Access(self.synchronization(inst.opcode)?);
            return Ok(TypeId::VOID);
        }
        let is_exchange = inst.opcode == Opcode::CmpXchg;
        inst.flags.set(Flags::WEAK, is_exchange && self.eat_word("weak"));
        inst.flags.set(Flags::VOLATILE, self.eat_word("volatile"));
        if !is_exchange {
            inst.flags.set(Flags::ELEMENTWISE, self.eat_word("elementwise"));
            let operation = Some(self.keyword("an atomic operation", RmwOp::ALL, RmwOp::name)?);
            inst.detail = Detail::Access(Access { operation, ..Access::default() });
        }
        self.typed_operand()?;
        let ty = self.next_operand()?;
        if is_exchange {
            self.next_operand()?;
        }
        self.access(inst, true, ty)?;
        Ok(if is_exchange { self.module.struct_type(&[ty, TypeId::I1], false) } else { ty })
    }

    #[inline]
    pub fn gep(&mut self, inst: &mut Inst) -> Parsed<TypeId> {
        let start = self.token.span;
        let element = self.gep_element()?;
        let base = self.typed_operand()?;
        let mut is_scalar = matches!(self.module.ty(base), Type::Pointer { pointee: None, .. });
        while self.more() {
            let index = self.typed_operand()?;
            is_scalar &= !self.module.ty(index).is_vector();
            self.needs_fields(element, start);
        }
        inst.detail = Detail::Element(element);
        if is_scalar {
            return Ok(base);
        }
        let operands: Vec<_> =
            self.locals.operands.iter().map(|operand| (operand.ty, operand.value.as_const())).collect();
        Ok(self.module.gep_type(element, &operands))
    }
}
