//! The top level of a module.

use super::lexer::Kind;
use super::parser::{Parsed, Parser, Stop};
use super::rules::INVALID_TYPE;
use crate::Span;
use crate::ir::layout::DataLayout;
use crate::ir::{Assembly, Opcode, Selection, Spelling, StructBody, Type, TypeId};

const KEYWORDS: [&str; 7] = ["define", "declare", "attributes", "target", "source_filename", "module", "uselistorder"];

impl Parser<'_> {
    /// Reads every entity, going on after errors. Names are resolved afterwards.
    pub fn entities(&mut self) {
        while !self.at(Kind::End) {
            self.statement = self.token.span.start;
            if self.entity().is_err() {
                self.recover(Self::starts_entity);
                self.excuse_skipped_names();
            }
        }
    }

    pub fn entity(&mut self) -> Parsed {
        match (self.token.kind, self.word()) {
            _ if self.source.is_excerpt && self.excerpt_entity() => Ok(()),
            (Kind::MetadataId | Kind::Bang, _) => self.node_definition(),
            (Kind::MetadataName, _) => self.named_metadata(),
            (Kind::Global, _) => self.global(),
            (Kind::Local, _) => self.preamble(Self::type_definition),
            (Kind::Comdat, _) => self.comdat_definition(),
            (Kind::Summary, _) => self.summary_entry(),
            (_, "define" | "declare") => self.function(),
            (_, "attributes") => self.attribute_group(),
            (_, "target") => self.preamble(Self::target),
            (_, "source_filename") => self.source_filename(),
            (_, "module") => self.module_assembly(),
            (_, "deplibs") => self.dependent_libraries(),
            (_, "uselistorder") => self.use_list_order(false),
            (_, "uselistorder_bb") => self.block_use_list_order(),
            (kind, word) if kind == Kind::Label || Opcode::from_name(word).is_some() => Err(self.stray_instruction()),
            _ => Err(self.unknown("a definition or declaration", &mut KEYWORDS.into_iter())),
        }
    }

    /// Reads something on which the reading of later definitions depends.
    fn preamble(&mut self, read: fn(&mut Self) -> Parsed) -> Parsed {
        read(self).map(|()| self.names.preamble_end = self.previous.end)
    }

    fn stray_instruction(&mut self) -> Stop {
        self.expectation("a definition or declaration")
            .note("blocks and instructions belong in a function: `define void @f() { ... }`");
        Stop
    }

    fn source_filename(&mut self) -> Parsed {
        let start = self.advance();
        self.expect(Kind::Equals)?;
        self.module.header.source_filename = Some(self.string()?);
        self.note_if_late(self.since(start));
        Ok(())
    }

    fn target(&mut self) -> Parsed {
        let start = self.advance();
        let is_triple = self.table_keyword("`triple` or `datalayout`", &[("triple", true), ("datalayout", false)])?;
        self.expect(Kind::Equals)?;
        let value = self.string()?;
        let span = self.since(start);
        let module = &mut self.module;
        if is_triple {
            (module.header.triple, module.map.triple) = (Some(value), Some(span));
        } else {
            (module.header.data_layout, module.map.data_layout) = (Some(value), Some(span));
            self.layout = DataLayout::parse_leniently(module.bytes(value)).0;
        }
        self.note_if_late(span);
        Ok(())
    }

    /// The lines of the header must precede all definitions.
    fn note_if_late(&mut self, span: Span) {
        let module = &self.module;
        let is_first = module.globals.is_empty()
            && module.structs.is_empty()
            && module.comdats.is_empty()
            && module.metadata.nodes.is_empty()
            && module.header.assembly.is_empty()
            && module.map.attribute_groups.is_empty();
        if !is_first {
            self.note_spelling(Spelling::LateTarget, span);
        }
    }

    fn module_assembly(&mut self) -> Parsed {
        self.advance();
        self.expect_word("asm")?;
        let mut properties = Assembly::default().properties;
        if self.at(Kind::OpenParen) {
            self.note_spelling(Spelling::AssemblyProperties, self.token.span);
            self.advance();
            loop {
                let key = Assembly::PROPERTIES.iter().position(|key| self.at(Kind::Label) && self.eat_key(key));
                let key = key.ok_or_else(|| self.expected("`target_features:` or `target_cpu:`"))?;
                properties[key] = self.string()?;
                if !self.eat(Kind::Comma) {
                    break self.expect(Kind::CloseParen)?;
                }
            }
        }
        loop {
            let text = self.string()?;
            self.module.header.assembly.push(Assembly { text, properties });
            if !self.at(Kind::String) {
                return Ok(());
            }
            self.note_spelling(Spelling::AssemblyLines, self.token.span);
        }
    }

    fn dependent_libraries(&mut self) -> Parsed {
        let start = self.advance();
        self.note_spelling(Spelling::DependentLibraries, start);
        self.expect(Kind::Equals)?;
        self.expect(Kind::OpenBracket)?;
        self.list(Kind::CloseBracket, |parser| parser.expect(Kind::String))
    }

    fn comdat_definition(&mut self) -> Parsed {
        let start = self.token.span;
        let name = self.name()?;
        let id = self.define_comdat(name, start);
        self.expect(Kind::Equals)?;
        self.expect_word("comdat")?;
        self.module.comdats[id].selection = if self.eat_word("noduplicates") {
            self.note_spelling(Spelling::NoDuplicates, self.previous);
            Selection::NoDeduplicate
        } else {
            self.keyword("a comdat's selection kind", Selection::ALL, Selection::name)?
        };
        self.module.map.comdats.set(id.index(), self.since(start));
        Ok(())
    }

    #[inline(never)]
    fn type_definition(&mut self) -> Parsed {
        let start = self.token.span;
        let name = self.name()?;
        self.expect(Kind::Equals)?;
        if Opcode::from_name(self.word()).is_some() {
            return Err(self.stray_instruction());
        }
        self.expect_word("type")?;

        let is_packed =
            self.at(Kind::OpenAngle) && self.lexer.clone().next().is_some_and(|next| next.kind == Kind::OpenBrace);
        if !is_packed && !self.at(Kind::OpenBrace) && !self.at_word("opaque") {
            let ty = self.ty()?;
            if let Some(used) = self.define_type_alias(name, ty, start) {
                self.error(&INVALID_TYPE, start, "only a struct type can be used before it is defined")
                    .at(used, "used here");
            }
            return Ok(());
        }

        let id = self.define_struct(name, start);
        self.module.structs[id].body = if self.eat_word("opaque") {
            StructBody::Opaque
        } else {
            match self.struct_body()? {
                Type::Struct { fields, packed } if !self.module.type_lists[fields].contains(&TypeId::ERROR) => {
                    StructBody::Fields { fields, packed }
                }
                _ => StructBody::Unknown,
            }
        };
        self.module.map.structs.set(id.index(), self.since(start));
        Ok(())
    }
}
