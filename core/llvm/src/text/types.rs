//! Types.

use super::head::Head;
use super::lexer::Kind;
use super::parser::{Parsed, Parser, Stop};
use super::rules::INVALID_TYPE;
use crate::Span;
use crate::diagnostic::Releases;
use crate::ir::{FloatKind, Signature, Spelling, Type, TypeId};

const KEYWORDS: [&str; 13] = [
    "void",
    "ptr",
    "label",
    "metadata",
    "token",
    "half",
    "bfloat",
    "float",
    "double",
    "x86_fp80",
    "fp128",
    "ppc_fp128",
    "target",
];

/// What people who know C write, and what LLVM calls it.
const C_TYPES: [(&str, &str); 10] = [
    ("int", "i32"),
    ("bool", "i1"),
    ("char", "i8"),
    ("long", "i64"),
    ("u8", "i8"),
    ("u32", "i32"),
    ("u64", "i64"),
    ("f16", "half"),
    ("f32", "float"),
    ("f64", "double"),
];

impl Parser<'_> {
    /// Takes a type that is one word and not `void`, where the next bytes show that no suffix follows. It is only a
    /// short cut.
    #[inline(always)]
    pub fn plain_type(&mut self) -> Option<TypeId> {
        let is_pointer = self.has_opaque_pointer && self.at_word("ptr");
        let ty = if is_pointer { TypeId::PTR } else { simple_type(self.head)? };
        match self.bytes_at(self.token.span.end)? {
            _ if ty == TypeId::VOID => return None,
            [b',', _] | [b' ', b'%' | b'0'..=b'9' | b'@' | b'n'] => self.advance(),
            _ => return None,
        };
        Some(ty)
    }

    /// Whether one of the commonest types is next, which spares the search for a keyword that could precede it.
    #[inline(always)]
    pub fn at_common_type(&self) -> bool {
        self.at_word("ptr") || simple_type(self.head).is_some()
    }

    /// Reads any type but `void`.
    pub fn ty(&mut self) -> Parsed<TypeId> {
        if let Some(ty) = self.plain_type() {
            return Ok(ty);
        }
        let ty = self.result_type()?;
        if ty == TypeId::VOID {
            self.error(&INVALID_TYPE, self.previous, "`void` can only be the result of a function");
            return Ok(TypeId::ERROR);
        }
        Ok(ty)
    }

    /// Reads any type.
    pub fn result_type(&mut self) -> Parsed<TypeId> {
        let start = self.token.span;
        let ty = match (self.token.kind, simple_type(self.head)) {
            (_, Some(ty)) => {
                self.advance();
                ty
            }
            _ if self.at_word("ptr") => self.opaque_pointer()?,
            (Kind::Word, _) => self.keyword_type(self.text())?,
            (Kind::Local, _) => self.named_type()?,
            (Kind::OpenBrace | Kind::OpenAngle | Kind::OpenBracket, _) => {
                let ty = self.nested(Self::bracketed_type)?;
                self.checked_type(ty, start)
            }
            _ => return Err(self.expected("a type")),
        };
        if matches!(self.token.kind, Kind::Star | Kind::OpenParen) || self.at_word("addrspace") {
            return self.type_suffixes(ty, start);
        }
        Ok(ty)
    }

    #[inline]
    fn opaque_pointer(&mut self) -> Parsed<TypeId> {
        let start = self.advance();
        if !self.has_opaque_pointer {
            self.has_opaque_pointer = true;
            self.note_spelling(Spelling::OpaquePointer, start);
        }
        let ty = match self.address_space()? {
            None => TypeId::PTR,
            Some(space) => self.module.types.intern(Type::Pointer { space, pointee: None }),
        };
        if self.eat(Kind::Star) {
            let star = self.previous;
            self.error(&INVALID_TYPE, star, "`ptr` points to anything, other pointers included, and takes no `*`").fix(
                "Remove the `*`",
                star,
                "",
            );
        }
        Ok(ty)
    }

    fn keyword_type(&mut self, word: &str) -> Parsed<TypeId> {
        let start = self.token.span;
        let bits =
            word.strip_prefix(['i', 'b']).filter(|digits| digits.starts_with(|first: char| first.is_ascii_digit()));
        let ty = match (word, bits, FloatKind::from_name(word)) {
            (_, Some(bits), _) if word.starts_with('b') => Type::Byte(bits.parse().unwrap_or(0)),
            (_, Some(bits), _) => Type::Int(bits.parse().unwrap_or(0)),
            (_, _, Some(kind)) => Type::Float(kind),
            ("metadata", ..) => Type::Metadata,
            ("token", ..) => Type::Token,
            ("x86_amx", ..) => Type::X86Amx,
            ("x86_mmx", ..) => Type::X86Mmx,
            ("target", ..) => {
                let ty = self.nested(Self::target_type)?;
                return Ok(self.checked_type(ty, start));
            }
            _ => return Err(self.not_a_type(word)),
        };
        self.advance();
        Ok(self.checked_type(ty, start))
    }

    fn not_a_type(&mut self, word: &str) -> Stop {
        match C_TYPES.iter().find(|row| row.0 == word) {
            Some((_, ours)) => {
                self.expectation("a type").note(format!("LLVM calls this type `{ours}`"));
                Stop
            }
            None => {
                let attributes = crate::ir::AttrKind::ALL.iter().map(|kind| kind.name());
                self.unknown("a type", &mut KEYWORDS.into_iter().chain(attributes))
            }
        }
    }

    fn type_suffixes(&mut self, mut ty: TypeId, start: Span) -> Parsed<TypeId> {
        loop {
            if self.eat(Kind::OpenParen) {
                let signature = self.nested(|parser| parser.parameter_types(ty))?;
                ty = self.checked_type(signature, start);
                continue;
            }
            let space = self.address_space()?;
            if space.is_none() && !self.at(Kind::Star) {
                return Ok(ty);
            }
            self.expect(Kind::Star)?;
            self.note_spelling(Spelling::TypedPointer, self.since(start));
            let space = space.unwrap_or(0);
            ty = match self.check_type(Type::Pointer { space, pointee: Some(ty) }, self.since(start)) {
                Some(_) => self.module.pointer_type(ty, space),
                None => TypeId::ERROR,
            };
        }
    }

    fn parameter_types(&mut self, result: TypeId) -> Parsed<Type> {
        let (mark, mut variadic) = (self.scratch.types.len(), false);
        self.list(Kind::CloseParen, |parser| {
            if parser.eat(Kind::Ellipsis) {
                variadic = true;
                return if parser.at(Kind::CloseParen) { Ok(()) } else { Err(parser.expected("`)`")) };
            }
            let ty = parser.ty()?;
            parser.scratch.types.push(ty);
            Ok(())
        })?;
        Ok(Type::Function(Signature { result, params: self.take_types(mark), variadic }))
    }

    /// Interns the types that were pushed since `mark`.
    pub fn take_types(&mut self, mark: usize) -> crate::ir::List<TypeId> {
        let list = self.module.type_lists.intern(&self.scratch.types[mark..]);
        self.scratch.types.truncate(mark);
        list
    }

    fn bracketed_type(&mut self) -> Parsed<Type> {
        if self.eat(Kind::OpenBracket) {
            let len = self.unsigned("the length of an array", u64::MAX)?;
            let element = self.element_type(Kind::CloseBracket)?;
            return Ok(Type::Array { len, element });
        }
        if self.at(Kind::OpenBrace) || self.lexer.clone().next().is_some_and(|next| next.kind == Kind::OpenBrace) {
            return self.struct_body();
        }
        self.advance();
        let scalable = self.eat_word("vscale");
        if scalable {
            self.expect_word("x")?;
        }
        let len = self.u32("the length of a vector")?;
        Ok(Type::Vector { len, element: self.element_type(Kind::CloseAngle)?, scalable })
    }

    fn element_type(&mut self, close: Kind) -> Parsed<TypeId> {
        self.expect_word("x")?;
        let element = self.ty()?;
        self.expect(close).map(|()| element)
    }

    /// Reads `{ ... }` or `<{ ... }>`.
    pub fn struct_body(&mut self) -> Parsed<Type> {
        let packed = self.eat(Kind::OpenAngle);
        let mark = self.scratch.types.len();
        self.expect(Kind::OpenBrace)?;
        self.list(Kind::CloseBrace, |parser| {
            let start = parser.token.span;
            let mut field = parser.ty()?;
            if !parser.module.is_storable(field) {
                let message = format!(
                    "a struct cannot hold `{}`, which has no place in memory",
                    parser.module.describe_type(field)
                );
                parser.error(&INVALID_TYPE, parser.since(start), message);
                field = TypeId::ERROR;
            }
            parser.scratch.types.push(field);
            Ok(())
        })?;
        if packed {
            self.expect(Kind::CloseAngle)?;
        }
        Ok(Type::Struct { fields: self.take_types(mark), packed })
    }

    fn target_type(&mut self) -> Parsed<Type> {
        let start = self.advance();
        self.expect(Kind::OpenParen)?;
        let name = self.string()?;
        let (mark, mut numbers) = (self.scratch.types.len(), Vec::new());
        while self.eat(Kind::Comma) {
            if self.at(Kind::Int) || !numbers.is_empty() {
                numbers.push(self.u32("a parameter of a target type")?.into());
            } else {
                let ty = self.result_type()?;
                self.scratch.types.push(ty);
            }
        }
        self.expect(Kind::CloseParen)?;
        if self.module.bytes(name) == b"amdgpu.stridemark" && (self.scratch.types.len() > mark || numbers.len() > 1) {
            let (span, message) = (self.since(start), "this target type takes at most one number, and no type");
            self.out.report_in(Releases::since(23), &INVALID_TYPE, message).at(span, "");
        }
        Ok(Type::Target { name, types: self.take_types(mark), numbers: self.module.number_lists.intern(&numbers) })
    }

    /// The type, unless it cannot exist, which is reported.
    fn check_type(&mut self, ty: Type, span: Span) -> Option<Type> {
        let Some(fault) = self.module.type_fault(ty) else { return Some(ty) };
        self.error(&INVALID_TYPE, span, format!("this type cannot exist: {fault}"));
        None
    }

    /// Interns a type that starts at `start`. It is an error type if it cannot exist or has one as a part.
    pub fn checked_type(&mut self, ty: Type, start: Span) -> TypeId {
        match self.check_type(ty, self.since(start)) {
            Some(ty) if !self.has_error_part(ty) => self.module.types.intern(ty),
            _ => TypeId::ERROR,
        }
    }

    fn has_error_part(&self, ty: Type) -> bool {
        let any_in = |list| self.module.type_lists[list].contains(&TypeId::ERROR);
        match ty {
            Type::Array { element, .. } | Type::Vector { element, .. } => element.is_error(),
            Type::Struct { fields: list, .. } | Type::Target { types: list, .. } => any_in(list),
            Type::Function(Signature { result, params, .. }) => result.is_error() || any_in(params),
            _ => false,
        }
    }

    /// The type of the address of a global.
    pub fn address_type(&mut self, value_type: TypeId, space: u32) -> TypeId {
        if value_type.is_error() || self.has_error_part(self.module.ty(value_type)) {
            return TypeId::ERROR;
        }
        self.module.pointer_type(value_type, space)
    }

    /// Reads `addrspace(N)`, if it is there.
    #[inline]
    pub fn address_space(&mut self) -> Parsed<Option<u32>> {
        if self.eat_word("addrspace") { self.parenthesized(Self::space_number).map(Some) } else { Ok(None) }
    }

    fn space_number(&mut self) -> Parsed<u32> {
        const MAX_SPACE: u64 = (1 << 24) - 1;
        if !self.at(Kind::String) {
            return self.unsigned("an address space", MAX_SPACE).map(|space| space as u32);
        }
        let name = self.string()?;
        self.note_spelling(Spelling::SymbolicAddressSpace, self.previous);
        let space = match self.module.bytes(name) {
            b"A" => Some(self.layout.alloca_space),
            b"G" => Some(self.layout.globals_space),
            b"P" => Some(self.layout.program_space),
            name => self.layout.address_space_named(name),
        };
        let message = "an address space is a number, \"A\", \"G\", \"P\" or a name from the data layout";
        space.ok_or_else(|| self.fail(&INVALID_TYPE, self.previous, message))
    }
}

#[inline(always)]
fn simple_type(head: Head) -> Option<TypeId> {
    const I1: Head = Head::of(b"i1");
    const I8: Head = Head::of(b"i8");
    const I16: Head = Head::of(b"i16");
    const I32: Head = Head::of(b"i32");
    const I64: Head = Head::of(b"i64");
    const VOID: Head = Head::of(b"void");
    const LABEL: Head = Head::of(b"label");
    const FLOAT: Head = Head::of(b"float");
    const DOUBLE: Head = Head::of(b"double");
    Some(match head {
        I1 => TypeId::I1,
        I8 => TypeId::I8,
        I16 => TypeId::I16,
        I32 => TypeId::I32,
        I64 => TypeId::I64,
        VOID => TypeId::VOID,
        LABEL => TypeId::LABEL,
        FLOAT => TypeId::FLOAT,
        DOUBLE => TypeId::DOUBLE,
        _ => return None,
    })
}
