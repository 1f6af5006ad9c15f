//! Constants, other than literals and expressions.

use super::lexer::Kind;
use super::names::{BlockAddress, OPAQUE_HAS_NO_VALUES};
use super::parser::{Parsed, Parser, Stop, excerpt};
use super::rules::{CONSTANT_MISMATCH, INVALID_EXPRESSION, INVALID_NAME};
use crate::Span;
use crate::diagnostic::{Releases, counted};
use crate::ir::{AttrKind, ConstId, ConstKind, InlineAsm, List, Name, Opcode, StructBody, Type, TypeId};

const KEYWORDS: [&str; 8] = ["true", "false", "null", "none", "undef", "poison", "zeroinitializer", "splat"];

/// The brackets around an aggregate.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Brackets {
    Array,
    Vector,
    Struct,
    PackedStruct,
}

impl Brackets {
    fn description(self) -> &'static str {
        match self {
            Self::Array => "an array, `[...]`",
            Self::Vector => "a vector, `<...>`",
            Self::Struct => "a struct, `{...}`",
            Self::PackedStruct => "a packed struct, `<{...}>`",
        }
    }
}

impl Parser<'_> {
    /// Reads a type and a constant of that type.
    #[inline]
    pub fn typed_constant(&mut self) -> Parsed<ConstId> {
        let ty = self.ty()?;
        self.constant(ty)
    }

    /// Reads a constant of a type. If that is the error type, only the syntax is checked.
    #[inline]
    pub fn constant(&mut self, ty: TypeId) -> Parsed<ConstId> {
        match self.token.kind {
            Kind::Int => self.integer_literal(ty),
            Kind::Global => self.global_value(ty),
            _ => self.nested(|parser| parser.other_constant(ty)),
        }
    }

    #[inline(never)]
    fn other_constant(&mut self, ty: TypeId) -> Parsed<ConstId> {
        let (start, word) = (self.token.span, self.word());
        let constant = match (self.token.kind, word) {
            (Kind::Float, _) => return self.float_literal(ty),
            (Kind::OpenBracket | Kind::OpenAngle | Kind::OpenBrace, _) => return self.aggregate(ty),
            (_, "null" | "none" | "undef" | "poison" | "zeroinitializer") => return Ok(self.blank_constant(ty, word)),
            (_, "c") => return self.string_literal(ty),
            (_, "splat") => return self.splat(ty),
            (_, "blockaddress") => return self.block_address(ty),
            (_, "true" | "false") => {
                self.advance();
                self.module.int_constant(TypeId::I1, (word == "true").into())
            }
            (_, "dso_local_equivalent") => self.wrapped_global(ty, ConstKind::DsoLocalEquivalent)?,
            (_, "no_cfi") => self.wrapped_global(ty, ConstKind::NoCfi)?,
            (_, "ptrauth") => self.signed_pointer()?,
            (Kind::Local, _) => {
                let message =
                    format!("`{}` is local to a function, but only a constant can stand here", excerpt(self.text()));
                self.error(&INVALID_NAME, start, message);
                self.advance();
                ConstId::ERROR
            }
            _ => match Opcode::from_name(word).filter(|_| self.starts_expression()) {
                Some(opcode) => self.expression(opcode)?,
                None => return Err(self.not_a_constant()),
            },
        };
        let actual = self.module.constants[constant].ty;
        if actual.conflicts_with(ty) {
            let [actual, written] = [actual, ty].map(|ty| self.module.describe_type(ty));
            self.error(
                &CONSTANT_MISMATCH,
                self.since(start),
                format!("this constant has type `{actual}`, not `{written}`"),
            );
            return Ok(ConstId::ERROR);
        }
        Ok(if ty.is_error() { ConstId::ERROR } else { constant })
    }

    /// Tells `add (i8 1, i8 2)` from the instruction that follows a missing operand.
    fn starts_expression(&self) -> bool {
        !self.starts_line(self.token.span.start)
            || self
                .lexer
                .clone()
                .take(4)
                .find(|token| token.kind != Kind::Word)
                .is_some_and(|token| token.kind == Kind::OpenParen)
    }

    fn not_a_constant(&mut self) -> Stop {
        let advice = match self.token.kind {
            Kind::String => "a string constant starts with `c`: `c\"...\"`",
            Kind::Word if self.at_word("asm") => "inline assembly can only be called",
            Kind::Word if AttrKind::from_name(self.word()).is_some() => "an attribute cannot stand here",
            _ => {
                return self
                    .unknown("a value", &mut KEYWORDS.into_iter().chain(AttrKind::ALL.iter().map(|kind| kind.name())));
            }
        };
        self.expectation("a value").note(advice);
        Stop
    }

    /// Takes one of the keywords that are a value of many types.
    fn blank_constant(&mut self, ty: TypeId, word: &str) -> ConstId {
        let span = self.advance();
        let shape = self.module.ty(ty);
        let has_values = !matches!(shape, Type::Label | Type::Function(_) | Type::Void);
        let (kind, suits) = match (word, shape) {
            (_, Type::Error) => return ConstId::ERROR,
            ("null", _) => (ConstKind::Null, shape.is_pointer()),
            ("none", _) => (ConstKind::None, shape == Type::Token),
            ("undef", _) => (ConstKind::Undef, has_values),
            ("poison", _) => (ConstKind::Poison, has_values),
            (_, Type::Target { name, .. }) => (ConstKind::Zero, target_type_has_zero(self.module.bytes(name))),
            _ => (ConstKind::Zero, has_values),
        };
        if suits {
            self.needs_values(ty, span);
            if matches!((kind, shape), (ConstKind::Zero, Type::Target { name, .. }) if self.module.bytes(name).starts_with(b"wasm."))
            {
                let message = format!("`{}` has had a zero only since LLVM 23", self.module.describe_type(ty));
                self.out.report_in(Releases::until(22), &CONSTANT_MISMATCH, message).at(span, "");
            }
            if matches!(shape, Type::Named(id) if self.module.structs[id].body == StructBody::Opaque) {
                let message =
                    format!("`{}` is opaque, so it has no values, not even `{word}`", self.module.describe_type(ty));
                self.out.report_in(OPAQUE_HAS_NO_VALUES, &CONSTANT_MISMATCH, message).at(span, "");
            }
            return self.module.constant(ty, kind);
        }
        let message = format!("`{word}` is not a value of type `{}`", self.module.describe_type(ty));
        let finding = self.error(&CONSTANT_MISMATCH, span, message);
        match kind {
            ConstKind::Null => _ = finding.note("`null` is a pointer; the zero of any type is `zeroinitializer`"),
            ConstKind::None => _ = finding.note("`none` is the empty `token`"),
            _ => {}
        }
        ConstId::ERROR
    }

    fn aggregate(&mut self, ty: TypeId) -> Parsed<ConstId> {
        let (start, open) = (self.token.span, self.token.kind);
        self.advance();
        let (brackets, close) = match open {
            Kind::OpenBracket => (Brackets::Array, Kind::CloseBracket),
            Kind::OpenBrace => (Brackets::Struct, Kind::CloseBrace),
            _ if self.eat(Kind::OpenBrace) => (Brackets::PackedStruct, Kind::CloseBrace),
            _ => (Brackets::Vector, Kind::CloseAngle),
        };
        self.needs_fields(ty, start);
        let shape = self.aggregate_shape(ty).filter(|&(expected, _)| expected == brackets);
        let (mark, mut is_sound) = (self.scratch.constants.len(), shape.is_some());
        self.list(close, |parser| {
            let (start, index) = (parser.token.span, parser.scratch.constants.len() - mark);
            let element = parser.typed_constant()?;
            parser.scratch.constants.push(element);
            is_sound = is_sound && parser.check_element(ty, index, element, parser.since(start));
            Ok(())
        })?;
        if brackets == Brackets::PackedStruct {
            self.expect(Kind::CloseAngle)?;
        }
        let count = self.scratch.constants.len() - mark;
        let elements = self.take_constants(mark);
        let fault = match shape {
            Some((_, len)) if len == count as u64 && is_sound => {
                return Ok(self.module.constant(ty, ConstKind::Aggregate(elements)));
            }
            Some((_, len)) if is_sound => format!("has {}, but its type has {len}", counted(count, "element")),
            None if !self.module.is_unknown(ty) => {
                format!("is {}, but its type is `{}`", brackets.description(), self.module.describe_type(ty))
            }
            _ => return Ok(ConstId::ERROR),
        };
        self.error(&CONSTANT_MISMATCH, self.since(start), format!("this constant {fault}"));
        Ok(ConstId::ERROR)
    }

    /// How the constants of a type are written, and how many elements they have.
    fn aggregate_shape(&self, ty: TypeId) -> Option<(Brackets, u64)> {
        let (fields, packed) = match self.module.ty(ty) {
            Type::Array { len, .. } => return Some((Brackets::Array, len)),
            Type::Vector { len, scalable: false, .. } => return Some((Brackets::Vector, len.into())),
            Type::Struct { fields, packed } => (fields, packed),
            Type::Named(id) => match self.module.structs[id].body {
                StructBody::Fields { fields, packed } => (fields, packed),
                _ => return None,
            },
            _ => return None,
        };
        Some((
            if packed { Brackets::PackedStruct } else { Brackets::Struct },
            self.module.type_lists[fields].len() as u64,
        ))
    }

    #[inline]
    fn check_element(&mut self, aggregate: TypeId, index: usize, element: ConstId, span: Span) -> bool {
        let expected = match self.module.ty(aggregate) {
            Type::Array { element, .. } | Type::Vector { element, .. } => element,
            _ => self.module.fields(aggregate).and_then(|fields| fields.get(index).copied()).unwrap_or(TypeId::ERROR),
        };
        let actual = self.module.constants[element].ty;
        let conflicts = actual.conflicts_with(expected);
        if conflicts {
            let [actual, expected, aggregate] = [actual, expected, aggregate].map(|ty| self.module.describe_type(ty));
            self.error(
                &CONSTANT_MISMATCH,
                span,
                format!("element {index} of `{aggregate}` is `{expected}`, not `{actual}`"),
            );
        }
        !conflicts
    }

    /// Interns the constants that were pushed since `mark`.
    pub fn take_constants(&mut self, mark: usize) -> List<ConstId> {
        let list = self.module.constant_lists.intern(&self.scratch.constants[mark..]);
        self.scratch.constants.truncate(mark);
        list
    }

    fn splat(&mut self, ty: TypeId) -> Parsed<ConstId> {
        let start = self.advance();
        let lane = self.parenthesized(Self::typed_constant)?;
        let span = self.since(start);
        if self.module.ty(ty).is_vector() {
            if self.check_element(ty, 0, lane, span) {
                return Ok(self.module.constant(ty, ConstKind::Splat(lane)));
            }
        } else if !ty.is_error() {
            self.error(
                &CONSTANT_MISMATCH,
                span,
                format!("`splat` makes a vector, not `{}`", self.module.describe_type(ty)),
            );
        }
        Ok(ConstId::ERROR)
    }

    fn block_address(&mut self, ty: TypeId) -> Parsed<ConstId> {
        let start = self.advance();
        self.expect(Kind::OpenParen)?;
        let (function_name, function_span) = self.expect_name(Kind::Global)?;
        self.expect(Kind::Comma)?;
        let (block, block_span) = self.expect_name(Kind::Local)?;
        self.expect(Kind::CloseParen)?;
        let function = match self.module.ty(ty) {
            Type::Pointer { pointee: None, .. } => {
                let address = self.use_global(function_name, function_span, ty, None);
                self.module.as_global(address)
            }
            Type::Pointer { pointee, .. } if pointee == Some(TypeId::I8) => {
                Some(self.mention_global(function_name, function_span, TypeId::ERROR))
            }
            Type::Error => None,
            _ => {
                let message =
                    format!("the address of a block is a `ptr` or an `i8*`, not `{}`", self.module.describe_type(ty));
                self.error(&CONSTANT_MISMATCH, self.since(start), message);
                None
            }
        };
        let Some(function) = function else { return Ok(ConstId::ERROR) };
        if matches!(block, Name::Number(_)) && self.module.globals[function].body().is_some() {
            let message =
                "once a function has ended, its blocks can be named here only if they have names, not numbers";
            self.error(&INVALID_NAME, block_span, message);
        }
        let space = self.module.address_space(ty).unwrap_or(0);
        self.names.block_addresses.push(BlockAddress {
            function: (function, function_span),
            block: (block, block_span),
            space,
        });
        Ok(self.module.constant(ty, ConstKind::BlockAddress { function, block }))
    }

    fn wrapped_global(&mut self, ty: TypeId, wrap: fn(ConstId) -> ConstKind) -> Parsed<ConstId> {
        self.advance();
        let (name, span) = self.expect_name(Kind::Global)?;
        let address = self.use_global(name, span, ty, None);
        Ok(if address == ConstId::ERROR { address } else { self.module.constant(ty, wrap(address)) })
    }

    fn signed_pointer(&mut self) -> Parsed<ConstId> {
        const OPERANDS: [(&str, Option<TypeId>); 5] = [
            ("the pointer to sign must be a pointer", None),
            ("the key must be an `i32` number", Some(TypeId::I32)),
            ("the discriminator must be an `i64` number", Some(TypeId::I64)),
            ("the address discriminator must be a pointer", None),
            ("the deactivation symbol must be a pointer", None),
        ];
        let start = self.advance();
        let operands = self.constant_operands()?;
        if !(2..=OPERANDS.len()).contains(&operands.len()) {
            return Err(self.fail(&INVALID_EXPRESSION, self.since(start), "`ptrauth` takes from 2 to 5 operands"));
        }
        for (&(operand, span), (demand, number_type)) in operands.iter().zip(OPERANDS) {
            let ty = self.module.constants[operand].ty;
            let holds = match number_type {
                Some(number_type) => ty == number_type && self.module.unsigned(operand).is_some(),
                None => self.module.ty(ty).is_pointer(),
            };
            if !holds {
                if !ty.is_error() {
                    self.error(&INVALID_EXPRESSION, span, format!("in `ptrauth`, {demand}"));
                }
                return Ok(ConstId::ERROR);
            }
        }
        let operands: Vec<_> = operands.into_iter().map(|(operand, _)| operand).collect();
        let (ty, list) = (self.module.constants[operands[0]].ty, self.module.constant_lists.intern(&operands));
        Ok(self.module.constant(ty, ConstKind::PtrAuth(list)))
    }

    /// Reads typed constants between parentheses, each with its place.
    fn constant_operands(&mut self) -> Parsed<Vec<(ConstId, Span)>> {
        let mut operands = Vec::new();
        self.expect(Kind::OpenParen)?;
        self.list(Kind::CloseParen, |parser| {
            let start = parser.token.span;
            parser.typed_constant().map(|operand| operands.push((operand, parser.since(start))))
        })?;
        Ok(operands)
    }

    /// Reads `asm "...", "..."`. Its signature is that of the call, which is not known yet.
    pub fn inline_asm(&mut self) -> Parsed<InlineAsm> {
        self.advance();
        let [side_effects, align_stack, intel_dialect, can_unwind] =
            ["sideeffect", "alignstack", "inteldialect", "unwind"].map(|word| self.eat_word(word));
        let text = self.string()?;
        self.expect(Kind::Comma)?;
        let constraints = self.string()?;
        Ok(InlineAsm {
            signature: TypeId::ERROR,
            text,
            constraints,
            side_effects,
            align_stack,
            intel_dialect,
            can_unwind,
        })
    }
}

fn target_type_has_zero(name: &[u8]) -> bool {
    match name.strip_prefix(b"spirv.") {
        Some(kind) => !matches!(kind, b"Image" | b"SignedImage" | b"IntegralConstant" | b"Literal" | b"Padding"),
        None => matches!(name, b"aarch64.svcount" | b"riscv.vector.tuple" | b"wasm.externref" | b"wasm.funcref"),
    }
}
