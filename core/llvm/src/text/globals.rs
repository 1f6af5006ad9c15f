//! Global variables, aliases, ifuncs and the headers of functions.

use super::lexer::Kind;
use super::parser::{Parsed, Parser, Stop};
use super::rules::{INVALID_NAME, INVALID_TYPE, UNKNOWN_KEYWORD};
use crate::Span;
use crate::ir::{
    AttrSetId, CodeModel, ComdatId, ConstId, Convention, DllStorage, Function, GlobalId, GlobalKind, Linkage, Name,
    Properties, Sanitizers, Signature, Spelling, TlsModel, Type, TypeId, UnnamedAddr, Variable, Visibility,
};

impl Parser<'_> {
    pub fn expect_name(&mut self, kind: Kind) -> Parsed<(Name, Span)> {
        let span = self.token.span;
        if self.at(kind) { Ok((self.name()?, span)) } else { Err(self.expected(kind.description())) }
    }

    /// Reads what every global starts with. Also says whether a linkage was written.
    fn leading_properties(&mut self) -> (Properties, bool) {
        let linkage = self.eat_keyword(Linkage::from_name);
        let properties = Properties {
            linkage: linkage.unwrap_or_default(),
            dso_local: !self.eat_word("dso_preemptable") && self.eat_word("dso_local"),
            visibility: self.eat_keyword(Visibility::from_name).unwrap_or_default(),
            dll_storage: self.eat_keyword(DllStorage::from_name),
            ..Properties::default()
        };
        (properties, linkage.is_some())
    }

    /// Reads `@name = ...`.
    #[inline(never)]
    pub fn global(&mut self) -> Parsed {
        let (name, start) = self.expect_name(Kind::Global)?;
        self.expect(Kind::Equals)?;
        let (mut properties, has_linkage) = self.leading_properties();
        if self.eat_word("thread_local") {
            let model = |parser: &mut Self| parser.keyword("a thread-local model", &TlsModel::ALL[1..], TlsModel::name);
            properties.thread_local =
                Some(if self.at(Kind::OpenParen) { self.parenthesized(model)? } else { TlsModel::GeneralDynamic });
        }
        properties.unnamed_addr = self.eat_keyword(UnnamedAddr::from_name);
        self.scratch.attachments.clear();
        let (id, kind) = match self.word() {
            "alias" => self.indirect_symbol(name, start, &mut properties, false)?,
            "ifunc" => self.indirect_symbol(name, start, &mut properties, true)?,
            _ => self.variable(name, start, &mut properties, has_linkage)?,
        };
        self.finish_global(id, kind, properties, start);
        Ok(())
    }

    pub fn finish_global(&mut self, id: GlobalId, kind: GlobalKind, properties: Properties, start: Span) {
        let attachments = self.module.attachment_lists.intern(&self.scratch.attachments);
        let global = &mut self.module.globals[id];
        (global.kind, global.properties, global.attachments) = (kind, properties, attachments);
        self.module.map.globals.set(id.index(), self.since(start));
    }

    fn variable(
        &mut self,
        name: Name,
        start: Span,
        properties: &mut Properties,
        has_linkage: bool,
    ) -> Parsed<(GlobalId, GlobalKind)> {
        let space = self.address_space()?.unwrap_or(0);
        let mut variable =
            Variable { externally_initialized: self.eat_word("externally_initialized"), ..Variable::default() };
        variable.is_constant = self.eat_word("constant");
        if !variable.is_constant && !self.eat_word("global") {
            let linkages = Linkage::ALL.iter().map(|linkage| linkage.name());
            let others = [
                "global",
                "constant",
                "alias",
                "ifunc",
                "dso_local",
                "thread_local",
                "unnamed_addr",
                "local_unnamed_addr",
            ];
            let others = others.into_iter().chain(Visibility::ALL.iter().map(|visibility| visibility.name()));
            let mut keywords =
                linkages.chain(others).chain(DllStorage::ALL.iter().map(|storage| storage.name())).chain(["addrspace"]);
            return Err(self.unknown("`global` or `constant`", &mut keywords));
        }
        let ty = self.ty()?;
        let id = self.define_global(name, start, ty, space);
        if !(has_linkage && properties.linkage.suits_declaration()) {
            if self.at(Kind::Comma) || self.starts_entity(self.token) && self.starts_line(self.token.span.start) {
                self.expectation("an initial value")
                    .note("a variable that is defined elsewhere is declared `external`");
                return Err(Stop);
            }
            variable.initializer = Some(self.constant(ty)?);
        }
        while self.eat(Kind::Comma) {
            self.variable_property(name, properties, &mut variable)?;
        }
        let attributes = self.function_attributes()?;
        variable.attributes = self.attribute_list(attributes, AttrSetId::EMPTY);
        Ok((id, GlobalKind::Variable(variable)))
    }

    fn variable_property(&mut self, name: Name, properties: &mut Properties, variable: &mut Variable) -> Parsed {
        if self.at(Kind::MetadataName) {
            let attachment = self.attachment()?;
            self.scratch.attachments.push(attachment);
        } else if self.eat_word("align") {
            properties.align = self.alignment()?;
        } else if self.eat_word("section") {
            properties.section = self.string()?;
        } else if self.eat_word("partition") {
            properties.partition = self.string()?;
        } else if self.at_word("comdat") {
            properties.comdat = self.comdat(name)?;
        } else if self.eat_word("code_model") {
            let model = self.string()?;
            let message = "a code model is \"tiny\", \"small\", \"kernel\", \"medium\" or \"large\"";
            let model = CodeModel::from_name(&self.module.text(model));
            variable.code_model = Some(model.ok_or_else(|| self.fail(&UNKNOWN_KEYWORD, self.previous, message))?);
        } else if let Some(row) = self.eat_keyword(|word| Sanitizers::KEYWORDS.iter().find(|row| row.0 == word)) {
            variable.sanitizers |= row.1;
        } else {
            let keywords = ["align", "section", "partition", "comdat", "code_model"].into_iter();
            return Err(self.unknown(
                "a property of a variable",
                &mut keywords.chain(Sanitizers::KEYWORDS.iter().map(|row| row.0)),
            ));
        }
        Ok(())
    }

    /// Reads `comdat` or `comdat($name)`, if it is there.
    fn comdat(&mut self, owner: Name) -> Parsed<Option<ComdatId>> {
        if !self.eat_word("comdat") {
            return Ok(None);
        }
        let (name, span) = match self.at(Kind::OpenParen) {
            true => self.parenthesized(|parser| parser.expect_name(Kind::Comdat))?,
            false => (owner, self.previous),
        };
        let Name::Text(name) = name else {
            return Err(self.fail(
                &INVALID_NAME,
                span,
                "a global without a name must name its comdat: `comdat($name)`",
            ));
        };
        Ok(Some(self.use_comdat(name, span)))
    }

    fn indirect_symbol(
        &mut self,
        name: Name,
        start: Span,
        properties: &mut Properties,
        is_ifunc: bool,
    ) -> Parsed<(GlobalId, GlobalKind)> {
        self.advance();
        let type_start = self.token.span;
        let mut ty = self.ty()?;
        let target = if self.eat(Kind::Comma) {
            match crate::ir::Opcode::from_name(self.word()) {
                Some(opcode) => self.expression(opcode)?,
                None => self.typed_constant()?,
            }
        } else if let Some(pointee) = self.module.pointee(ty) {
            self.note_spelling(Spelling::AliasWithoutType, self.since(type_start));
            let pointer = std::mem::replace(&mut ty, pointee);
            self.constant(pointer)?
        } else {
            return Err(self.expected("`,`"));
        };
        let space = self.module.address_space(self.module.constants[target].ty);
        let id = self.define_global(name, start, if space.is_some() { ty } else { TypeId::ERROR }, space.unwrap_or(0));
        self.module.globals[id].value_type = ty;
        while self.eat(Kind::Comma) {
            if is_ifunc && self.at(Kind::MetadataName) {
                let attachment = self.attachment()?;
                self.scratch.attachments.push(attachment);
            } else {
                self.expect_word("partition")?;
                properties.partition = self.string()?;
            }
        }
        Ok((id, if is_ifunc { GlobalKind::IFunc(target) } else { GlobalKind::Alias(target) }))
    }

    pub fn convention(&mut self) -> Parsed<Convention> {
        let (start, word) = (self.token.span, self.word());
        let convention = match word {
            "cc" => {
                self.advance();
                return self.u32("a calling convention").map(|number| Convention(number as u16 & Convention::MAX));
            }
            "riscv_vls_cc" => {
                self.advance();
                let length = if self.at(Kind::OpenParen) {
                    self.parenthesized(|parser| parser.u32("a vector length"))?
                } else {
                    128
                };
                let message = "`riscv_vls_cc` takes a power of two from 32 to 65536";
                let convention = Convention::from_name(&format!("{word}({length})"));
                convention.ok_or_else(|| self.fail(&UNKNOWN_KEYWORD, self.since(start), message))?
            }
            "x86_64_win64cc" => {
                self.note_spelling(Spelling::OldWin64Convention, start);
                return Ok(self.eat_keyword(|_| Convention::from_name("win64cc")).unwrap_or_default());
            }
            _ => match self.eat_keyword(|word| Convention::from_name(word).or_else(|| numbered_convention(word))) {
                Some(convention) if numbered_convention(word).is_none() => convention,
                other => return Ok(other.unwrap_or_default()),
            },
        };
        self.note_spelling(Spelling::ConventionKeyword(convention), start);
        Ok(convention)
    }

    /// Reads a `declare` or a `define`.
    pub fn function(&mut self) -> Parsed {
        let is_definition = self.at_word("define");
        let start = self.advance();
        self.scratch.attachments.clear();
        if !is_definition {
            self.function_attachments()?;
        }
        let (mut properties, _) = self.leading_properties();
        let mut function = Function { convention: self.convention()?, ..Function::default() };
        let result_attributes = self.attribute_set()?;
        let result = self.function_result()?;
        let (name, name_span) = self.expect_name(Kind::Global)?;
        let ty = self.parameters(result)?;
        properties.unnamed_addr = self.eat_keyword(UnnamedAddr::from_name);
        let space = self.address_space()?.unwrap_or(self.layout.program_space);
        let id = self.define_global(name, name_span, ty, space);

        let attributes = self.function_attributes()?;
        function.attributes = self.attribute_list(attributes, result_attributes);
        properties.section = self.after("section", Self::string)?.unwrap_or_default();
        properties.partition = self.after("partition", Self::string)?.unwrap_or_default();
        properties.comdat = self.comdat(name)?;
        properties.align = self.after("align", Self::alignment)?.flatten();
        if self.eat_word("prefalign") {
            function.preferred_align = self.parenthesized(|parser| {
                parser.unsigned("an alignment", u64::MAX).map(|bytes| parser.checked_alignment(bytes))
            })?;
        }
        function.gc = self.after("gc", Self::string)?;
        let data: [(&str, &mut Option<ConstId>); 3] = [
            ("prefix", &mut function.prefix),
            ("prologue", &mut function.prologue),
            ("personality", &mut function.personality),
        ];
        for (keyword, constant) in data {
            *constant = self.after(keyword, Self::typed_constant)?;
        }
        if is_definition {
            self.function_attachments()?;
        }
        if self.at(Kind::Word) && !self.starts_line(self.token.span.start) && !self.starts_entity(self.token) {
            return Err(self.unknown("an attribute", &mut crate::ir::AttrKind::ALL.iter().map(|kind| kind.name())));
        }
        if is_definition && !self.at(Kind::OpenBrace) {
            self.expectation("`{`").note("a function without a body starts with `declare`");
            return Err(Stop);
        }
        self.finish_global(id, GlobalKind::Function(function), properties, start);
        if is_definition {
            let body = self.body(id, start);
            if let GlobalKind::Function(function) = &mut self.module.globals[id].kind {
                function.body = Some(Box::new(body));
            }
        }
        Ok(())
    }

    /// Reads what follows a keyword, if the keyword is there.
    #[inline]
    pub fn after<T>(&mut self, keyword: &str, read: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<Option<T>> {
        if self.eat_word(keyword) { read(self).map(Some) } else { Ok(None) }
    }

    fn function_attachments(&mut self) -> Parsed {
        while self.at(Kind::MetadataName) {
            let attachment = self.attachment()?;
            self.scratch.attachments.push(attachment);
        }
        Ok(())
    }

    fn function_result(&mut self) -> Parsed<TypeId> {
        let start = self.token.span;
        let result = self.result_type()?;
        if matches!(self.module.ty(result), Type::Function(_) | Type::Label | Type::Metadata) {
            let message = format!("a function cannot return `{}`", self.module.describe_type(result));
            self.error(&INVALID_TYPE, self.since(start), message);
            return Ok(TypeId::ERROR);
        }
        Ok(result)
    }

    /// Reads the parameters into a new set of locals, and their attributes onto the scratch stack.
    fn parameters(&mut self, result: TypeId) -> Parsed<TypeId> {
        let (mark, mut variadic) = (self.scratch.types.len(), false);
        self.locals.start_function(&self.module.strings);
        self.expect(Kind::OpenParen)?;
        self.list(Kind::CloseParen, |parser| {
            if parser.eat(Kind::Ellipsis) {
                variadic = true;
                return if parser.at(Kind::CloseParen) { Ok(()) } else { Err(parser.expected("`)`")) };
            }
            let start = parser.token.span;
            let ty = parser.value_type()?;
            parser.needs_values(ty, start);
            let attributes = parser.attribute_set()?;
            if parser.at(Kind::Word) && !parser.starts_line(parser.token.span.start) {
                return Err(
                    parser.unknown("an attribute", &mut crate::ir::AttrKind::ALL.iter().map(|kind| kind.name()))
                );
            }
            let name = if parser.at(Kind::Local) { parser.local_name()? } else { Name::None };
            parser.scratch.types.push(ty);
            parser.scratch.attribute_sets.push(attributes);
            parser.define_argument(name, ty, parser.since(start));
            Ok(())
        })?;
        self.locals.is_variadic = variadic;
        let params = self.take_types(mark);
        Ok(self.module.types.intern(Type::Function(Signature { result, params, variadic })))
    }

    /// Reads a type that a value can have.
    #[inline]
    pub fn value_type(&mut self) -> Parsed<TypeId> {
        let start = self.token.span;
        let ty = self.ty()?;
        if self.module.signature(ty).is_some() {
            self.error(&INVALID_TYPE, self.since(start), "a function is not a value; use a pointer to it");
            return Ok(TypeId::ERROR);
        }
        Ok(ty)
    }
}

/// `cc10`, which is `cc 10` without the space.
fn numbered_convention(word: &str) -> Option<Convention> {
    word.strip_prefix("cc")?.parse().ok().filter(|&number| number <= Convention::MAX).map(Convention)
}
