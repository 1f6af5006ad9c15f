//! `call`, `invoke` and `callbr`.

use super::lexer::Kind;
use super::locals::Operand;
use super::parser::{Parsed, Parser};
use super::rules::{EXPECTED_TOKEN, INVALID_TYPE};
use crate::Span;
use crate::ir::{
    Bundle, Call, ConstKind, Convention, Detail, Flags, InlineAsm, Inst, List, Name, Opcode, Type, TypeId, Value,
};

/// A callee comes before the arguments, which may be what gives it its type.
enum Callee {
    Global(Name),
    Local(Name),
    Assembly(InlineAsm),
    /// A constant, to be read again.
    Other,
}

impl Parser<'_> {
    pub fn call(&mut self, inst: &mut Inst) -> Parsed<TypeId> {
        let convention = if self.at_common_type() { Convention::C } else { self.convention()? };
        let result_attributes = self.attribute_set()?;
        let space = self.address_space()?.unwrap_or(self.layout.program_space);
        let type_start = self.token.span;
        let written = self.result_type()?;
        let type_span = self.since(type_start);

        let callee_start = self.token.span;
        let callee = match self.token.kind {
            Kind::Global => Callee::Global(self.name()?),
            Kind::Local => Callee::Local(self.local_name()?),
            _ if self.at_word("asm") => Callee::Assembly(self.inline_asm()?),
            _ => self.constant(TypeId::ERROR).map(|_| Callee::Other)?,
        };
        let span = self.since(callee_start);
        self.locals.operands.push(Operand { value: Value::ERROR, ty: TypeId::ERROR, span, forward: Name::None });

        let arg_count = self.arguments(inst.flags)?;
        let signature = self.call_signature(written, type_span);
        self.locals.operands[0] = self.callee(callee, span, signature, space)?;
        let attributes = self.function_attributes()?;
        let attributes = self.attribute_list(attributes, result_attributes);
        let bundles = if self.at(Kind::OpenBracket) { self.bundles()? } else { List::EMPTY };
        let call = Call { signature, attributes, convention, arg_count, bundles };
        inst.detail = Detail::Call(self.locals.body.calls.push(call));

        if inst.opcode != Opcode::Call {
            self.expect_word("to")?;
            self.block_operand()?;
            if inst.opcode == Opcode::Invoke {
                self.expect_word("unwind")?;
                self.block_operand()?;
            } else {
                self.block_list()?;
            }
        }
        Ok(match self.module.signature(signature) {
            Some(signature) => signature.result,
            None if written == TypeId::VOID => written,
            None => TypeId::ERROR,
        })
    }

    /// Reads the arguments as operands, and their attributes onto the scratch stack. Returns how many there are.
    fn arguments(&mut self, flags: Flags) -> Parsed<u32> {
        self.expect(Kind::OpenParen)?;
        let mut forwards_rest = false;
        self.list(Kind::CloseParen, |parser| {
            if parser.eat(Kind::Ellipsis) {
                forwards_rest = true;
                return if parser.at(Kind::CloseParen) { Ok(()) } else { Err(parser.expected("`)`")) };
            }
            let ty = parser.value_type()?;
            let attributes = if ty == TypeId::METADATA { Default::default() } else { parser.attribute_set()? };
            parser.scratch.attribute_sets.push(attributes);
            parser.argument_value(ty)
        })?;
        let must_forward = flags.contains(Flags::MUSTTAIL) && self.locals.is_variadic;
        if forwards_rest != must_forward {
            let message = match must_forward {
                true => "a `musttail` call in a variadic function passes the rest on: end its arguments with `...`",
                false => "only a `musttail` call in a variadic function can end its arguments with `...`",
            };
            self.error(&EXPECTED_TOKEN, self.previous, message);
        }
        Ok(self.locals.operands.len() as u32 - 1)
    }

    /// Reads an operand that may be metadata.
    #[inline]
    pub fn argument_value(&mut self, ty: TypeId) -> Parsed {
        if ty != TypeId::METADATA {
            return self.operand(ty).map(drop);
        }
        let start = self.token.span;
        let value = Value::metadata(self.metadata_value()?);
        self.locals.operands.push(Operand { value, ty, span: self.since(start), forward: Name::None });
        Ok(())
    }

    /// The function type that is written, or else the one that the result and the arguments make.
    fn call_signature(&mut self, written: TypeId, span: Span) -> TypeId {
        match self.module.ty(written) {
            Type::Function(_) | Type::Error => return written,
            Type::Label | Type::Metadata => {
                self.error(
                    &INVALID_TYPE,
                    span,
                    format!("a call cannot return `{}`", self.module.describe_type(written)),
                );
                return TypeId::ERROR;
            }
            _ => {}
        }
        let types = &mut self.scratch.types;
        types.clear();
        types.extend(self.locals.operands[1..].iter().map(|operand| operand.ty));
        let signature = if types.contains(&TypeId::ERROR) {
            TypeId::ERROR
        } else {
            self.module.function_type(written, types, false)
        };
        types.clear();
        signature
    }

    fn callee(&mut self, callee: Callee, span: Span, signature: TypeId, space: u32) -> Parsed<Operand> {
        let ty = self.module.pointer_type(signature, space);
        let constant = match callee {
            Callee::Local(name) => return Ok(self.use_local(name, ty, span)),
            Callee::Global(name) => self.use_global(name, span, ty, Some(signature)),
            Callee::Assembly(_) if signature.is_error() => crate::ir::ConstId::ERROR,
            Callee::Assembly(assembly) => {
                let assembly = self.module.inline_asms.intern(InlineAsm { signature, ..assembly });
                let ty = self.module.pointer_type(signature, 0);
                self.module.constant(ty, ConstKind::InlineAsm(assembly))
            }
            Callee::Other => {
                let resume = self.bookmark();
                self.seek(span.start);
                let constant = self.constant(ty);
                self.go_back(resume);
                constant?
            }
        };
        Ok(Operand { value: Value::constant(constant), ty, span, forward: Name::None })
    }

    fn bundles(&mut self) -> Parsed<List<Bundle>> {
        let (start, mut bundles) = (self.advance(), Vec::new());
        self.list(Kind::CloseBracket, |parser| {
            let (tag, before) = (parser.string()?, parser.locals.operands.len());
            parser.expect(Kind::OpenParen)?;
            parser.list(Kind::CloseParen, |parser| {
                let ty = parser.value_type()?;
                parser.argument_value(ty)
            })?;
            bundles.push(Bundle { tag, input_count: (parser.locals.operands.len() - before) as u32 });
            Ok(())
        })?;
        if bundles.is_empty() {
            self.error(&EXPECTED_TOKEN, self.since(start), "a list of operand bundles cannot be empty: leave it out");
        }
        Ok(self.module.bundle_lists.intern(&bundles))
    }
}
