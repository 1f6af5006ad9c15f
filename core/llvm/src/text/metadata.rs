//! Metadata: tuples, references, attachments, and metadata in the place of a value.

use std::borrow::Cow;

use super::identifiers::Owner;
use super::lexer::{Kind, unescape};
use super::parser::{Parsed, Parser, Stop};
use super::rules::{EXPECTED_TOKEN, INVALID_TYPE};
use crate::Span;
use crate::ir::{Attachment, Id, Md, MetadataValue, NamedMetadata, NodeId, NodeKind, PackedMd, Symbol, TypeId};

impl Parser<'_> {
    /// Reads `!7 = ...`.
    #[inline]
    pub fn node_definition(&mut self) -> Parsed {
        let start = self.token.span;
        let mark = self.scratch.operands.len();
        let (id, distinct, kind) = self.plain_node().unwrap_or_else(|| self.any_node())?;
        self.module.metadata.define(id, kind, distinct, &self.scratch.operands[mark..]);
        self.scratch.operands.truncate(mark);
        self.module.map.nodes.set(id.index(), self.since(start));
        Ok(())
    }

    /// A short cut through `!7 = distinct !DIKind(`.
    #[inline]
    fn plain_node(&mut self) -> Option<Parsed<(NodeId, bool, NodeKind)>> {
        let mut line = self.line_at(self.token.span.start)?;
        let (number, span) = line.node()?;
        line.expect(b" = ")?;
        let distinct = line.eat(b"distinct") && line.expect(b" ").map(|()| true)?;
        let start = line.position();
        line.expect(b"!")?;
        let kind = NodeKind::from_bytes(line.name()?)?;
        line.expect(b"(")?;
        let id = self.define_node(number, span);
        Some(self.node_operands(kind, line.since(start)).map(|()| (id, distinct, kind)))
    }

    /// Gives the node, whether it is distinct, and its kind. Its operands are on the scratch stack.
    fn any_node(&mut self) -> Parsed<(NodeId, bool, NodeKind)> {
        let start = self.token.span;
        let number = if self.eat(Kind::Bang) { self.u32("the number of a node")? } else { self.id()? };
        let name_span = self.since(start);
        self.expect(Kind::Equals)?;
        let id = self.define_node(number, name_span);
        let distinct = self.eat_word("distinct");
        if self.at_word("metadata") {
            self.expectation("`!{` or a debug-info node")
                .note("metadata has been written without the word `metadata` since LLVM 3.6");
            return Err(Stop);
        }
        self.node_contents().map(|(kind, _)| (id, distinct, kind))
    }

    /// Reads `!{...}` or `!DIKind(...)` onto the scratch stack, and returns where it starts there.
    #[inline]
    fn node_contents(&mut self) -> Parsed<(NodeKind, usize)> {
        let mark = self.scratch.operands.len();
        if self.at(Kind::MetadataName) {
            return Ok((self.specialized_node()?, mark));
        }
        if !self.eat(Kind::Bang) {
            return Err(self.expected("a metadata node, such as `!0` or `!{}`"));
        }
        if !self.at(Kind::OpenBrace) {
            self.expectation("`{`").note("only a node can stand here; a string goes inside one: `!{!\"text\"}`");
            return Err(Stop);
        }
        self.tuple_elements().map(|()| (NodeKind::Tuple, mark))
    }

    /// Reads `{...}` onto the scratch stack.
    pub fn tuple_elements(&mut self) -> Parsed {
        self.expect(Kind::OpenBrace)?;
        self.list(Kind::CloseBrace, Self::push_metadata)
    }

    /// Reads metadata or `null` onto the scratch stack.
    #[inline]
    pub fn push_metadata(&mut self) -> Parsed {
        let element = if self.eat_word("null") { Md::Null } else { self.metadata()? };
        let element = self.module.metadata.pack(element);
        self.scratch.operands.push(element);
        Ok(())
    }

    /// Reads a reference to a node, or a node that is written in place.
    #[inline]
    pub fn node(&mut self) -> Parsed<NodeId> {
        if self.at(Kind::MetadataId) {
            let number = self.id()?;
            return Ok(self.use_node(number, self.previous));
        }
        self.nested(Self::inline_node)
    }

    fn inline_node(&mut self) -> Parsed<NodeId> {
        let start = self.token.span;
        if self.at(Kind::Bang) && self.next_kind() == Some(Kind::Int) {
            self.advance();
            let number = self.u32("the number of a node")?;
            return Ok(self.use_node(number, self.since(start)));
        }
        let (kind, mark) = self.node_contents()?;
        let operands: &[PackedMd] = &self.scratch.operands[mark..];
        let is_shared = kind == NodeKind::Expression;
        let id = self.names.inline_expressions.get(operands).copied().filter(|_| is_shared).unwrap_or_else(|| {
            let id = self.module.metadata.add(kind, false, operands);
            if is_shared {
                self.names.inline_expressions.insert(operands.into(), id);
            }
            id
        });
        self.scratch.operands.truncate(mark);
        self.place_first_use(id, self.since(start));
        Ok(id)
    }

    pub fn place_first_use(&mut self, id: NodeId, span: Span) {
        if !self.is_placed_above(id, span) {
            self.module.map.nodes.set(id.index(), span);
        }
    }

    /// Whether an expression that is written in place has an earlier use, whose place then stands for all.
    #[inline]
    pub fn is_placed_above(&self, id: NodeId, here: Span) -> bool {
        self.module.map.nodes.get(id.index()).is_some_and(|first| first.start < here.start)
    }

    /// The kind of the token after the next.
    pub fn next_kind(&self) -> Option<Kind> {
        self.lexer.clone().next().map(|token| token.kind)
    }

    /// Reads a node, a string or a constant.
    #[inline]
    pub fn metadata(&mut self) -> Parsed<Md> {
        if let Some(text) = self.metadata_string()? {
            return Ok(Md::String(text));
        }
        if self.at_node() {
            return self.node().map(Md::Node);
        }
        let ty = self.wrapped_type()?;
        self.constant(ty).map(Md::Const)
    }

    #[inline]
    fn at_node(&self) -> bool {
        matches!(self.token.kind, Kind::MetadataId | Kind::MetadataName | Kind::Bang)
    }

    #[inline]
    fn metadata_string(&mut self) -> Parsed<Option<Symbol>> {
        if !self.at(Kind::Bang) || self.next_kind() != Some(Kind::String) {
            return Ok(None);
        }
        self.advance();
        self.string().map(Some)
    }

    /// Reads the type of a value that stands in metadata.
    fn wrapped_type(&mut self) -> Parsed<TypeId> {
        let advice = match self.token.kind {
            Kind::String => "a string in metadata starts with `!`: `!\"text\"`",
            Kind::Int | Kind::Float | Kind::Global => "a value in metadata has its type in front: `i32 1`",
            Kind::Word | Kind::Local | Kind::OpenBracket | Kind::OpenBrace | Kind::OpenAngle => "",
            _ => return Err(self.expected("metadata")),
        };
        if !advice.is_empty() {
            self.expectation("metadata").note(advice);
            return Err(Stop);
        }
        match self.value_type()? {
            ty if ty == TypeId::METADATA => {
                Err(self.fail(&INVALID_TYPE, self.previous, "inside metadata, leave out the word `metadata`"))
            }
            ty => Ok(ty),
        }
    }

    /// Reads metadata that is an argument of a call or a debug record, and so can name local values.
    pub fn metadata_value(&mut self) -> Parsed<Id<MetadataValue>> {
        let value = if let Some(text) = self.metadata_string()? {
            MetadataValue::String(text)
        } else if self.at(Kind::MetadataName) && self.text() == "!DIArgList" {
            let first = self.locals.operands.len();
            self.advance();
            self.expect(Kind::OpenParen)?;
            self.list(Kind::CloseParen, |parser| {
                let ty = parser.wrapped_type()?;
                parser.operand(ty).map(drop)
            })?;
            MetadataValue::ArgList(self.locals.commit_from(first, self.statement))
        } else if self.at_node() {
            MetadataValue::Node(self.node()?)
        } else {
            let ty = self.wrapped_type()?;
            self.operand(ty)?;
            MetadataValue::Value(self.locals.commit_from(self.locals.operands.len() - 1, self.statement).start)
        };
        Ok(self.locals.body.metadata.push(value))
    }

    fn metadata_name(&mut self) -> (Symbol, Span) {
        let span = self.advance();
        let name = Span { start: span.start + 1, ..span };
        match unescape(self.slice(name)) {
            Cow::Borrowed(_) => (self.bare_symbol(name, Owner::Module), span),
            Cow::Owned(bytes) => (self.module.strings.intern(&bytes), span),
        }
    }

    /// Reads `!kind !7`.
    pub fn attachment(&mut self) -> Parsed<Attachment> {
        if !self.at(Kind::MetadataName) {
            return Err(self.expected("an attachment, such as `!dbg !0`"));
        }
        Ok(Attachment { kind: self.metadata_name().0, node: self.node()? })
    }

    /// Reads `!name = !{...}`.
    pub fn named_metadata(&mut self) -> Parsed {
        let (name, start) = self.metadata_name();
        self.expect(Kind::Equals)?;
        self.expect(Kind::Bang)?;
        self.expect(Kind::OpenBrace)?;
        let mut nodes = Vec::new();
        self.list(Kind::CloseBrace, |parser| {
            let is_reference =
                parser.at(Kind::MetadataId) || parser.at(Kind::Bang) && parser.next_kind() == Some(Kind::Int);
            if !is_reference && parser.text() != "!DIExpression" {
                let message = "named metadata lists only numbered nodes: define this as `!0 = ...` and list `!0`";
                return Err(if parser.at_node() {
                    parser.fail(&EXPECTED_TOKEN, parser.token.span, message)
                } else {
                    parser.expected("a node, such as `!0`")
                });
            }
            parser.node().map(|node| nodes.push(node))
        })?;
        let id = self.module.metadata.named.push(NamedMetadata { name, nodes });
        self.module.map.named_metadata.set(id.index(), self.since(start));
        Ok(())
    }
}
