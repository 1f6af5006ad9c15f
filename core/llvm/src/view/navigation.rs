//! Definitions and references. Names are matched in the text, so they work on a broken line too.

use std::borrow::Cow;
use std::hash::{Hash, Hasher};

use super::Document;
use crate::Span;
use crate::diagnostic::Part;
use crate::ir::{Entity, GlobalId, Name};
use crate::text::lexer::{Kind, Token, unescape};

/// A name, however it is spelt.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Key<'a> {
    /// A label counts as [`Kind::Local`].
    pub kind: Kind,
    /// `%"0"` is not `%0`.
    is_number: bool,
    bytes: Cow<'a, [u8]>,
}

impl Hash for Key<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.kind as u8, &self.bytes).hash(state);
    }
}

impl<'a> Key<'a> {
    pub fn new(kind: Kind, spelling: &'a str) -> Option<Self> {
        let (kind, name) = match kind {
            Kind::Label => (Kind::Local, spelling.strip_suffix(':')?),
            Kind::Local | Kind::Global | Kind::Comdat | Kind::MetadataName => (kind, spelling.get(1..)?),
            Kind::MetadataId | Kind::AttributeGroup | Kind::Summary => (kind, spelling.get(1..)?),
            _ => return None,
        };
        let is_number = name.bytes().all(|byte| byte.is_ascii_digit());
        Some(Key { kind, is_number, bytes: unescape(name) })
    }

    fn number(&self) -> Option<u32> {
        str::from_utf8(&self.bytes).ok().filter(|_| self.is_number)?.parse().ok()
    }
}

/// Where the value, block, global, type, comdat, attribute group or metadata at a cursor is defined.
pub(super) fn definition(document: Document<'_>, offset: u32) -> Option<Span> {
    let token = document.token_at(offset)?;
    let key = document.key(token)?;
    let in_model = document.defined_in_model(token);
    let is_assigned = |span: &Span| {
        document.tokens(Span { start: span.end, end: u32::MAX }).next().is_some_and(|next| next.kind == Kind::Equals)
    };
    in_model.or_else(|| document.occurrences(&key, document.scope_of(token)).find(is_assigned))
}

/// Each mention of the name at a cursor, its definition included, in the order of the text.
pub(super) fn references(document: Document<'_>, offset: u32) -> Vec<Span> {
    let Some((token, key)) = document.token_at(offset).and_then(|token| Some((token, document.key(token)?))) else {
        return Vec::new();
    };
    if key.kind != Kind::Local {
        return document.occurrences(&key, document.module_span()).collect();
    }
    // Types and values share the `%`, and even their names.
    let target = document.target(token);
    let is_type = matches!(target, Some(Entity::Struct(_)));
    let scope = if is_type { document.module_span() } else { document.scope_of(token) };
    let mentions = document.occurrences(&key, scope);
    if document.struct_named(&key).is_none() {
        return mentions.collect();
    }
    let values = document.value_mentions(&key);
    mentions.filter(|mention| values.binary_search(&mention.start).is_ok() != is_type).collect()
}

impl<'a> Document<'a> {
    pub(super) fn key(self, token: Token) -> Option<Key<'a>> {
        Key::new(token.kind, self.spelling(token))
    }

    /// The function that a local name stands in, or else the module.
    fn scope_of(self, token: Token) -> Span {
        let function = self.function_at(token.span.start).filter(|_| matches!(token.kind, Kind::Local | Kind::Label));
        function.and_then(|function| self.global_span(function)).unwrap_or_else(|| self.module_span())
    }

    /// A label's span leaves out its colon. Inside brackets, what looks like a label is the name of a field.
    fn occurrences(self, key: &Key<'_>, scope: Span) -> impl Iterator<Item = Span> {
        let mut previous = Kind::End;
        self.tokens(scope).filter_map(move |token| {
            let follows = std::mem::replace(&mut previous, token.kind);
            let is_label = token.kind == Kind::Label && !matches!(follows, Kind::OpenParen | Kind::Comma);
            let is_mention = (token.kind == key.kind || is_label) && self.key(token).as_ref() == Some(key);
            is_mention.then_some(Span { end: token.span.end - u32::from(is_label), ..token.span })
        })
    }

    fn spells(self, key: &Key<'_>, name: Name) -> bool {
        match name {
            Name::None => false,
            Name::Number(number) => key.number() == Some(number),
            Name::Text(symbol) => self.module.bytes(symbol) == &*key.bytes && key.number().is_none(),
        }
    }

    /// What a name stands for.
    pub fn target(self, token: Token) -> Option<Entity> {
        let (module, key) = (self.module, self.key(token)?);
        let is_it = |name| self.spells(&key, name);
        match key.kind {
            Kind::Global => module.globals.ids().find(|&id| is_it(module.globals[id].name)).map(Entity::Global),
            Kind::Comdat => {
                module.comdats.ids().find(|&id| is_it(Name::Text(module.comdats[id].name))).map(Entity::Comdat)
            }
            Kind::MetadataId => {
                let number = key.number();
                module.metadata.nodes.ids().find(|&id| module.node(id).number() == number).map(Entity::Node)
            }
            Kind::MetadataName => {
                let named = &module.metadata.named;
                named.ids().find(|&id| is_it(Name::Text(named[id].name))).map(Entity::NamedMetadata)
            }
            Kind::Local => {
                let function = self.addressed_function(token).or_else(|| self.function_at(token.span.start));
                let value = function.and_then(|function| self.local_named(function, &key));
                let is_value = || self.value_mentions(&key).binary_search(&token.span.start).is_ok();
                match self.struct_named(&key).filter(|_| token.kind == Kind::Local) {
                    Some(ty) if value.is_none() || !is_value() => Some(ty),
                    _ => value,
                }
            }
            _ => None,
        }
    }

    fn defined_in_model(self, token: Token) -> Option<Span> {
        if token.kind == Kind::AttributeGroup {
            let group = *self.map().attribute_groups.get(&self.key(token)?.number()?)?;
            return self.tokens(group).find(|token| token.kind == Kind::AttributeGroup).map(|token| token.span);
        }
        let entity = self.target(token)?;
        let (whole, key) = (self.map().span(entity)?, self.key(token)?);
        let mut mentions = self.occurrences(&key, whole);
        // A parameter's name follows its type.
        let mention = if matches!(entity, Entity::Arg(..)) { mentions.last() } else { mentions.next() };
        mention.or_else(|| self.origin(entity.part(Part::Name)).span)
    }

    /// The `@f` of `blockaddress(@f, %block)`.
    fn addressed_function(self, block: Token) -> Option<GlobalId> {
        let before = Span { end: block.span.start, ..self.lines_of(block.span) };
        let start = self.source(before).rfind("blockaddress")?;
        let tokens: Vec<_> = self.tokens(Span { start: before.start + start as u32, ..before }).take(5).collect();
        let [_, _, function @ Token { kind: Kind::Global, .. }, _] = tokens[..] else { return None };
        if let Entity::Global(function) = self.target(function)? { Some(function) } else { None }
    }

    fn struct_named(self, key: &Key<'_>) -> Option<Entity> {
        let structs = &self.module.structs;
        structs.ids().find(|&id| self.spells(key, structs[id].name)).map(Entity::Struct)
    }

    fn local_named(self, function: GlobalId, key: &Key<'_>) -> Option<Entity> {
        let (body, is_it) = (self.module.globals[function].body()?, |name| self.spells(key, name));
        let arg = || body.args.iter().position(|arg| is_it(arg.name)).map(|at| Entity::Arg(function, at as u32));
        let block = || body.blocks.ids().find(|&id| is_it(body.blocks[id].name)).map(|id| Entity::Block(function, id));
        let inst =
            || body.insts.ids().find(|&id| is_it(body.insts[id].name.get())).map(|id| Entity::Inst(function, id));
        arg().or_else(block).or_else(inst)
    }

    /// The sorted offsets at which a name stands for a value or block, in any function, and not for a type.
    fn value_mentions(self, key: &Key<'_>) -> Vec<u32> {
        let mut starts = Vec::new();
        for (function, body) in self.module.bodies() {
            let (Some(local), Some(map)) = (self.local_named(function, key), self.map().bodies.get(&function)) else {
                continue;
            };
            let used = body.operands.iter().enumerate().filter(|&(_, &value)| self.spells(key, body.name_of(value)));
            let defined = self.origin(local.part(Part::Name)).span;
            starts.extend(used.filter_map(|(at, _)| map.operands.get(at)).chain(defined).map(|span| span.start));
        }
        starts.sort();
        starts
    }
}
