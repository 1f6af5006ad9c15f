//! Debug-info nodes, read by the table of their fields.

use super::lexer::Kind;
use super::line::Line;
use super::parser::{Parsed, Parser, Stop, excerpt};
use super::rules::{NODE_FIELD, NUMBER_OUT_OF_RANGE, UNKNOWN_KEYWORD};
use super::typos::fix_name;
use crate::Span;
use crate::diagnostic::{Releases, nearest};
use crate::ir::dwarf::{self, Names};
use crate::ir::{Field, FieldSpec, FieldType, Md, NodeKind, PackedMd, Spelling, Symbol, TypeId};

/// The fields whose largest value is less than their bits allow.
const LIMITS: [(Field, u64); 4] =
    [(Field::Dialect, 2), (Field::Virtuality, 2), (Field::Kind, 2), (Field::PtrAuthKey, 7)];

const RETIRED_FLAGS: [&str; 4] = ["DIFlagBlockByrefStruct", "DIFlagMainSubprogram", "DIFlagFixedEnum", "DIFlagTrivial"];

impl Parser<'_> {
    /// Reads `!DIKind(...)` onto the scratch stack.
    #[inline]
    pub fn specialized_node(&mut self) -> Parsed<NodeKind> {
        let start = self.advance();
        let name = &self.slice(start)[1..];
        let Some(kind) = NodeKind::from_name(name) else { return self.unlisted_node(name, start) };
        if !self.at(Kind::OpenParen) {
            return Err(self.expected(Kind::OpenParen.description()));
        }
        self.node_operands(kind, start.to(self.token.span)).map(|()| kind)
    }

    /// Reads what follows `head`, the `!DIKind(`, onto the scratch stack.
    pub fn node_operands(&mut self, kind: NodeKind, head: Span) -> Parsed {
        if kind == NodeKind::Expression {
            self.skip_past(head);
            return self.list(Kind::CloseParen, Self::expression_element);
        }
        let (mark, specs) = (self.scratch.operands.len(), kind.fields());
        self.scratch.operands.resize(mark + specs.len(), PackedMd::ABSENT);
        let (mut next, mut separator) = (0, Span { start: head.end - 1, ..head });
        loop {
            separator = self.plain_fields(separator, kind, mark, &mut next);
            self.skip_past(separator);
            match self.bytes(separator) {
                b")" => break,
                b"(" if self.eat(Kind::CloseParen) => break,
                _ => self.field(kind, mark, &mut next)?,
            }
            if self.eat(Kind::CloseParen) {
                break;
            }
            if !self.at(Kind::Comma) {
                return Err(self.expected("`,` or `)`"));
            }
            separator = self.token.span;
        }

        let given = &self.scratch.operands[mark..];
        match specs.iter().zip(given).find(|(spec, value)| spec.required && **value == PackedMd::ABSENT) {
            Some((spec, _)) => {
                let message = format!("`!{kind}` needs the field `{}:`", spec.field);
                Err(self.fail(&NODE_FIELD, self.since(head), message))
            }
            None => {
                if kind == NodeKind::Subprogram {
                    self.check_subprogram_type(mark, self.since(head));
                }
                Ok(())
            }
        }
    }

    fn check_subprogram_type(&mut self, mark: usize, span: Span) {
        let ty = NodeKind::Subprogram.position(Field::Type).map(|position| self.scratch.operands[mark + position]);
        if matches!(ty, Some(PackedMd::ABSENT | PackedMd::NULL)) {
            let finding = self.out.report_in(Releases::since(23), &NODE_FIELD, "`!DISubprogram` needs a `type:`");
            finding
                .at(span, "")
                .note("for a function of which nothing is known, write `type: !DISubroutineType(types: null)`");
        }
    }

    fn unlisted_node(&mut self, name: &str, span: Span) -> Parsed<NodeKind> {
        if name == "DIArgList" {
            if self.depth == 0 {
                self.note_spelling(Spelling::FreeArgList, span);
            }
            self.expect(Kind::OpenParen)?;
            return self.list(Kind::CloseParen, Self::push_metadata).map(|()| NodeKind::Tuple);
        }
        let names: Vec<_> = NodeKind::ALL.iter().map(|kind| kind.name()).collect();
        let message = match nearest(name, &names) {
            Some(near) => format!("`!{name}` is no kind of node; did you mean `!{near}`?"),
            None => format!("expected a metadata node, found `!{}`", excerpt(name)),
        };
        fix_name(self.error(&UNKNOWN_KEYWORD, span, message), name, &names, |name| format!("!{name}"));
        Err(Stop)
    }

    /// A short cut through the fields after a separator, such as `line: 3, scope: !7`. Gives the last separator that
    /// it has come to, which may be the closing parenthesis.
    #[inline]
    fn plain_fields(&mut self, mut separator: Span, kind: NodeKind, mark: usize, next: &mut usize) -> Span {
        let Some(mut line) = self.line_at(separator.end) else { return separator };
        while self.plain_field(&mut line, kind, mark, next).is_some() {
            let start = line.position();
            separator = Span { start, end: start + 1 };
            if !line.eat(b",") {
                break;
            }
        }
        separator
    }

    /// Stops at a comma or a parenthesis.
    #[inline(always)]
    fn plain_field(&mut self, line: &mut Line<'_>, kind: NodeKind, mark: usize, next: &mut usize) -> Option<()> {
        line.eat(b" ");
        let position = field_position(kind, line.name()?, *next)?;
        line.expect(b": ")?;
        if self.scratch.operands[mark + position] != PackedMd::ABSENT {
            return None;
        }
        let ends = |line: &Line<'_>| matches!(line.peek(), b',' | b')');
        let value = match kind.fields()[position].ty {
            FieldType::Ref => {
                let (number, span) = line.node().filter(|_| ends(line))?;
                Md::Node(self.use_node(number, span))
            }
            FieldType::Unsigned { bits: bits @ 16.. } => {
                Md::Int(line.number().filter(|number| ends(line) && number.leading_zeros() + bits >= u32::BITS)?.into())
            }
            FieldType::UnsignedOrRef => Md::Int(line.number().filter(|_| ends(line))?.into()),
            FieldType::Text => {
                Md::String(self.module.strings.intern(line.quoted().filter(|text| !text.is_empty() && ends(line))?))
            }
            _ => return None,
        };
        (self.scratch.operands[mark + position], *next) = (self.module.metadata.pack(value), position + 1);
        Some(())
    }

    /// Reads `name: value`.
    #[inline]
    fn field(&mut self, kind: NodeKind, mark: usize, next: &mut usize) -> Parsed {
        if !self.at(Kind::Label) {
            return Err(self.expected("the name of a field, with its colon"));
        }
        let (specs, label) = (kind.fields(), self.advance());
        let name = self.slice(Span { end: label.end - 1, ..label });
        let Some(position) = field_position(kind, name.as_bytes(), *next) else {
            return self.unlisted_field(kind, name, label);
        };
        *next = position + 1;
        if self.scratch.operands[mark + position] != PackedMd::ABSENT {
            return Err(self.fail(&NODE_FIELD, label, format!("the field `{name}:` is given twice")));
        }
        let spec = &specs[position];
        let value = self.field_value(spec)?;
        let blank = if matches!(spec.ty, FieldType::Text) { Md::String(Symbol::EMPTY) } else { Md::Null };
        if !spec.nullable && value == blank {
            let blank = if value == Md::Null { "null" } else { "empty" };
            return Err(self.fail(
                &NODE_FIELD,
                self.previous,
                format!("the `{name}:` of a `!{kind}` cannot be {blank}"),
            ));
        }
        self.scratch.operands[mark + position] = self.module.metadata.pack(value);
        Ok(())
    }

    fn unlisted_field(&mut self, kind: NodeKind, name: &str, label: Span) -> Parsed {
        if kind == NodeKind::Generic && name == "operands" {
            return self.tuple_elements();
        }
        if self.is_newer {
            self.error(&NODE_FIELD, label, "");
            self.skip_until(&[Kind::Comma]);
            return Ok(());
        }
        let names: Vec<_> = kind.fields().iter().map(|spec| spec.field.name()).collect();
        let near = nearest(name, &names).map(|near| format!("; did you mean `{near}:`?"));
        let message = format!("`!{kind}` has no field `{}:`{}", excerpt(name), near.as_deref().unwrap_or_default());
        let finding = self.error(&NODE_FIELD, label, message);
        fix_name(finding, name, &names, |name| format!("{name}:"));
        if near.is_none() && !names.is_empty() {
            finding.note(format!("its fields are `{}`", names.join("`, `")));
        }
        Err(Stop)
    }

    #[inline]
    fn field_value(&mut self, spec: &FieldSpec) -> Parsed<Md> {
        const WHAT: &str = "this field";
        let max = |bits: u32| match LIMITS.iter().find(|limit| bits <= 8 && limit.0 == spec.field) {
            Some(limit) => limit.1,
            None => u64::MAX >> (64 - bits),
        };
        let number = match spec.ty {
            FieldType::Text => return self.string().map(Md::String),
            FieldType::Unsigned { bits } => self.unsigned(WHAT, max(bits))?,
            FieldType::UnsignedOrRef if self.at(Kind::Int) => self.unsigned(WHAT, u64::MAX)?,
            FieldType::Signed { bits } => self.signed(WHAT, bits)? as u64,
            FieldType::SignedOrRef if self.at(Kind::Int) => match self.signed(WHAT, 64)? {
                ..-1 if !spec.nullable => {
                    return Err(self.fail(&NUMBER_OUT_OF_RANGE, self.previous, "a count is at least -1"));
                }
                value => value as u64,
            },
            FieldType::Ref | FieldType::UnsignedOrRef | FieldType::SignedOrRef => {
                return if self.eat_word("null") { Ok(Md::Null) } else { self.metadata() };
            }
            FieldType::Bool => self.table_keyword("`true` or `false`", &[("false", 0), ("true", 1)])?,
            FieldType::Named(..) if spec.field == Field::Dialect && self.text() == "0" => {
                return Err(self.fail(&NUMBER_OUT_OF_RANGE, self.token.span, "0 is no dialect: leave the field out"));
            }
            FieldType::Named(_, bits @ 1..) if self.at(Kind::Int) => self.unsigned(WHAT, max(bits))?,
            FieldType::Named(names, _) => self.dwarf_name(names)?,
            FieldType::Flags(names) => self.flag_union(names)?,
            FieldType::BigInt => return self.field_constant(),
        };
        Ok(Md::Int(number))
    }

    fn field_constant(&mut self) -> Parsed<Md> {
        if !self.at(Kind::Int) {
            return Err(self.expected("an integer"));
        }
        if let Ok(value) = self.text().parse() {
            self.advance();
            return Ok(Md::Const(self.module.int_constant(TypeId::I64, value)));
        }
        let value = self.big_integer()?;
        let ty = self.module.int_type((value.bits() as u32 + 1).next_multiple_of(64));
        Ok(Md::Const(self.module.big_constant(ty, &value)))
    }

    fn flag_union(&mut self, names: &'static Names) -> Parsed<u64> {
        let mut flags = 0;
        loop {
            if RETIRED_FLAGS.contains(&self.word()) {
                self.note_spelling(Spelling::RetiredFlag, self.token.span);
            }
            flags |= if self.at(Kind::Int) { self.u32("a set of flags")?.into() } else { self.dwarf_name(names)? };
            if !self.eat(Kind::Bar) {
                return Ok(flags);
            }
        }
    }

    #[inline]
    fn dwarf_name(&mut self, names: &'static Names) -> Parsed<u64> {
        let Some(value) = self.eat_keyword(|word| names.value(word)) else {
            let known: Vec<_> = names.entries().map(|(name, _)| format!("{}{name}", names.prefix)).collect();
            let article = if names.what.starts_with(['e', 'o']) { "an" } else { "a" };
            return Err(self.unknown(&format!("{article} {}", names.what), &mut known.iter().map(String::as_str)));
        };
        self.note_spelling(Spelling::DwarfName(names.prefix, value), self.previous);
        Ok(value)
    }

    fn expression_element(&mut self) -> Parsed {
        let element = if self.at(Kind::Int) {
            self.unsigned("an operand of an expression", u64::MAX)?
        } else if self.word().starts_with(dwarf::ENCODINGS.prefix) {
            self.dwarf_name(&dwarf::ENCODINGS)?
        } else {
            self.dwarf_name(&dwarf::OPERATIONS)?
        };
        let element = self.module.metadata.pack(Md::Int(element));
        self.scratch.operands.push(element);
        Ok(())
    }
}

/// Fields nearly always come in the table's order, so the `next` one is tried first.
#[inline(always)]
fn field_position(kind: NodeKind, name: &[u8], next: usize) -> Option<usize> {
    let is_next = kind.fields().get(next).is_some_and(|spec| spec.field.name().as_bytes() == name);
    if is_next { Some(next) } else { kind.position(Field::from_bytes(name)?) }
}
