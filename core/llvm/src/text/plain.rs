//! The commonest statements, in just the form that LLVM prints them, read without the lexer.
//!
//! These are only short cuts. They report nothing: at any doubt they give `None`, and the parser proper reads the
//! statement from its start.

use super::identifiers::Owner;
use super::lexer::Kind;
use super::line::Line;
use super::locals::Operand;
use super::parser::{Parsed, Parser};
use crate::Span;
use crate::ir::{
    Access, Align, Allocation, ConstKind, DebugRecord, Detail, Flags, Inst, IntPredicate, MetadataValue, Name, Opcode,
    Predicate, RecordKind, Type, TypeId, Value,
};

impl<'a> Parser<'a> {
    /// Reads an instruction from its opcode or its `=` on. Only attachments other than `!dbg` can have an error.
    #[inline(always)]
    pub fn plain_instruction(&mut self, inst: &mut Inst, has_result: bool) -> Option<Parsed> {
        let (bookmark, mark) = (self.bookmark(), self.locals.mark());
        let read = self.try_plain_instruction(inst, has_result);
        match read {
            Some(Ok(())) => inst.operands = self.locals.operands_since(mark),
            Some(Err(_)) => self.locals.take_back(mark),
            None => {
                *inst = Inst { name: inst.name, ..Inst::BLANK };
                self.locals.take_back(mark);
                self.go_back(bookmark);
            }
        }
        read
    }

    #[inline(always)]
    fn try_plain_instruction(&mut self, inst: &mut Inst, has_result: bool) -> Option<Parsed> {
        let line = &mut self.line()?;
        if has_result {
            line.expect(b"= ")?;
            inst.ty = self.plain_result(line, inst)?;
        } else {
            self.plain_effect(line, inst)?;
        }
        let location = if line.eat(b", !dbg ") { Some(line.node()?) } else { None };
        let has_attachments = line.at_attachment();
        if !has_attachments && !line.at(b"\n") && !line.at(b"\r\n") {
            return None;
        }
        self.skip_past(line.since(self.token.span.start));
        if !has_attachments && !self.at_next_statement() {
            return None;
        }
        inst.location = location.map(|(number, span)| self.use_node(number, span));
        Some(if has_attachments { self.end_instruction(inst) } else { Ok(()) })
    }

    /// Whether the next token cannot belong to the instruction before it.
    #[inline(always)]
    fn at_next_statement(&self) -> bool {
        matches!(self.token.kind, Kind::Local | Kind::Label | Kind::CloseBrace)
            || self.at_common_statement()
            || (self.at(Kind::Word) && self.starts_statement(self.token))
    }

    /// The `N` bytes from a position on, if the text has so many.
    #[inline(always)]
    pub fn bytes_at<const N: usize>(&self, position: u32) -> Option<[u8; N]> {
        self.lexer.bytes_at(position as usize)
    }

    /// A cursor at a position, unless the end of the text is near.
    #[inline(always)]
    pub fn line_at(&self, position: u32) -> Option<Line<'a>> {
        Some(Line::new(self.lexer.window(position as usize)?, position))
    }

    /// The text from the next token on, once the module is known to have opaque pointers.
    #[inline(always)]
    fn line(&self) -> Option<Line<'a>> {
        self.line_at(self.token.span.start).filter(|_| self.has_opaque_pointer && !self.module.typed_pointers)
    }

    /// An instruction without a result.
    #[inline(always)]
    fn plain_effect(&mut self, line: &mut Line<'_>, inst: &mut Inst) -> Option<()> {
        if line.eat(b"store ") {
            inst.opcode = Opcode::Store;
            self.plain_typed_operand(line)?;
            return self.plain_access(line, inst);
        }
        line.expect(b"br ")?;
        inst.opcode = Opcode::Br;
        if line.eat(b"i1 ") {
            self.plain_operand(line, TypeId::I1)?;
            line.expect(b", label ")?;
            self.plain_operand(line, TypeId::LABEL)?;
            line.expect(b", ")?;
        }
        line.expect(b"label ")?;
        self.plain_operand(line, TypeId::LABEL)
    }

    /// An instruction with a result, whose type this gives.
    #[inline(always)]
    fn plain_result(&mut self, line: &mut Line<'_>, inst: &mut Inst) -> Option<TypeId> {
        if line.eat(b"load ") {
            inst.opcode = Opcode::Load;
            let ty = scalar_type(line)?;
            self.plain_access(line, inst).map(|()| ty)
        } else if line.eat(b"getelem") {
            line.expect(b"entptr ")?;
            inst.opcode = Opcode::GetElementPtr;
            self.plain_gep(line, inst).map(|()| TypeId::PTR)
        } else if line.eat(b"alloca ") {
            inst.opcode = Opcode::Alloca;
            inst.detail = Detail::Alloca(Allocation { ty: self.plain_element(line)?, align: Some(alignment(line)?) });
            Some(TypeId::PTR)
        } else {
            self.plain_computation(line, inst)
        }
    }

    #[inline(always)]
    fn plain_access(&mut self, line: &mut Line<'_>, inst: &mut Inst) -> Option<()> {
        line.expect(b", ptr ")?;
        self.plain_operand(line, TypeId::PTR)?;
        inst.detail = Detail::Access(Access { align: Some(alignment(line)?), ..Access::default() });
        Some(())
    }

    fn plain_gep(&mut self, line: &mut Line<'_>, inst: &mut Inst) -> Option<()> {
        if line.eat(b"inbounds") {
            line.expect(b" ")?;
            inst.flags = Flags::INBOUNDS;
        }
        inst.flags.set(Flags::NUW, line.eat(b"nuw "));
        inst.detail = Detail::Element(self.plain_element(line)?);
        line.expect(b", ptr ")?;
        self.plain_operand(line, TypeId::PTR)?;
        while !line.at_attachment() && line.eat(b", ") {
            self.plain_typed_operand(line)?;
        }
        Some(())
    }

    /// An `icmp`, a cast or a binary operator.
    fn plain_computation(&mut self, line: &mut Line<'_>, inst: &mut Inst) -> Option<TypeId> {
        let opcode = Opcode::from_bytes(line.name()?)?;
        line.expect(b" ")?;
        if opcode == Opcode::ICmp {
            inst.detail = Detail::Predicate(Predicate::Int(IntPredicate::from_bytes(line.name()?)?));
            line.expect(b" ")?;
        } else if !opcode.is_binary() && !opcode.is_cast() {
            return None;
        } else if opcode.leading_flags().contains(Flags::NSW) {
            inst.flags.set(Flags::NUW, line.eat(b"nuw "));
            inst.flags.set(Flags::NSW, line.eat(b"nsw "));
        }
        inst.opcode = opcode;
        let ty = self.plain_typed_operand(line)?;
        if opcode.is_cast() {
            line.expect(b" to ")?;
            return scalar_type(line);
        }
        line.expect(b", ")?;
        self.plain_operand(line, ty).map(|()| if opcode == Opcode::ICmp { TypeId::I1 } else { ty })
    }

    /// A scalar, an array of them, or a struct that has been defined.
    fn plain_element(&mut self, line: &mut Line<'_>) -> Option<TypeId> {
        if line.eat(b"%") {
            let name = match line.peek() {
                b'"' => self.module.strings.find(line.quoted()?)?,
                b'0'..=b'9' => return None,
                _ => self.bare_symbol(line.name_span()?, Owner::Module),
            };
            return self.known_struct(Name::Text(name));
        }
        if !line.eat(b"[") {
            return scalar_type(line);
        }
        let len = line.number()?.into();
        line.expect(b" x ")?;
        let element = scalar_type(line)?;
        line.expect(b"]").map(|()| self.module.types.intern(Type::Array { len, element }))
    }

    fn plain_typed_operand(&mut self, line: &mut Line<'_>) -> Option<TypeId> {
        let ty = scalar_type(line)?;
        line.expect(b" ")?;
        self.plain_operand(line, ty).map(|()| ty)
    }

    /// Adds a local, a small number or `null` to the body's operands.
    #[inline(never)]
    fn plain_operand(&mut self, line: &mut Line<'_>, ty: TypeId) -> Option<()> {
        let start = line.position();
        let (value, forward) = if line.eat(b"%") {
            let name = match line.peek() {
                b'0'..=b'9' => Name::Number(line.number()?),
                _ => Name::Text(self.bare_symbol(line.name_span()?, Owner::Function)),
            };
            match self.locals.get(name) {
                Some(value) if self.locals.body.type_of(&self.module, value) == ty => (value, Name::None),
                Some(_) => return None,
                None => (Value::ERROR, name),
            }
        } else if let Type::Int(bits) = self.module.ty(ty) {
            let number = line.number().filter(|number| u32::BITS - number.leading_zeros() <= bits)?;
            (Value::constant(self.module.narrow_int(ty, number.into())), Name::None)
        } else if ty == TypeId::PTR && line.eat(b"null") {
            (Value::constant(self.module.constant(ty, ConstKind::Null)), Name::None)
        } else {
            return None;
        };
        self.locals.commit(Operand { value, ty, span: line.since(start), forward }, self.statement);
        Some(())
    }

    /// Reads a `#dbg_value` or `#dbg_declare` with an empty expression.
    pub fn plain_record(&mut self) -> Option<DebugRecord> {
        let (line, mark) = (&mut self.line()?, self.locals.mark());
        let empty = self
            .names
            .inline_expressions
            .get(&[][..])
            .copied()
            .filter(|&id| self.is_placed_above(id, self.token.span))?;
        line.expect(b"#dbg_")?;
        let kind = if line.eat(b"value") {
            RecordKind::Value
        } else {
            line.expect(b"declare").map(|()| RecordKind::Declare)?
        };
        line.expect(b"(")?;
        let Some(nodes) = self.plain_typed_operand(line).and_then(|_| record_nodes(line)) else {
            self.locals.take_back(mark);
            return None;
        };
        let [subject, location] = nodes.map(|(number, span)| self.use_node(number, span));
        self.skip_past(line.since(line.position() - 1));
        let body = &mut self.locals.body;
        let value = Some((body.metadata.push(MetadataValue::Value(mark as u32)), empty));
        Some(DebugRecord { kind, before: body.insts.next_id(), subject, location, value, assignment: None })
    }
}

/// The rest of `#dbg_value(i32 %x, !7, !DIExpression(), !8)`.
fn record_nodes(line: &mut Line<'_>) -> Option<[(u32, Span); 2]> {
    let node = |line: &mut Line<'_>| line.expect(b", ").and_then(|()| line.node());
    let subject = node(line)?;
    let is_empty = line.eat(b", !DIExp") && line.eat(b"ression(") && line.eat(b")");
    let location = node(line).filter(|_| is_empty)?;
    line.expect(b")").map(|()| [subject, location])
}

/// What follows it is for the caller to match.
#[inline(always)]
fn scalar_type(line: &mut Line<'_>) -> Option<TypeId> {
    Some(match () {
        () if line.eat(b"ptr") => TypeId::PTR,
        () if line.eat(b"i32") => TypeId::I32,
        () if line.eat(b"i64") => TypeId::I64,
        () if line.eat(b"i8") => TypeId::I8,
        () if line.eat(b"i16") => TypeId::I16,
        () if line.eat(b"i1") => TypeId::I1,
        () if line.eat(b"float") => TypeId::FLOAT,
        () if line.eat(b"double") => TypeId::DOUBLE,
        () => return None,
    })
}

#[inline(always)]
fn alignment(line: &mut Line<'_>) -> Option<Align> {
    line.expect(b", align ")?;
    Align::from_bytes(line.number()?.into())
}
