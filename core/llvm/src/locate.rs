//! Finds a part of an entity by reading the entity's text again, which is cheaper than keeping every span.

use crate::Span;
use crate::diagnostic::Part;
use crate::ir::{AttrSlot, Entity, GlobalKind, Module, NodeKind, Opcode, SourceMap};
use crate::text::lexer::{Kind, Lexer, Token, unescape};

/// Only this many tokens of an entity are read, so that many labels in a huge one stay cheap.
const MAX_TOKENS: usize = 50_000;

/// The place of a part in `text`, or else that of the whole entity.
pub fn span(module: &Module, map: &SourceMap, text: &str, entity: Entity, part: Part) -> Option<Span> {
    let whole = map.span(entity)?;
    let found = match (entity, part) {
        (_, Part::Whole) => None,
        (Entity::Inst(function, id), Part::Operand(index)) => {
            let operands = module.globals[function].body()?.insts[id].operands;
            operands.range().nth(index as usize).and_then(|position| map.bodies.get(&function)?.operands.get(position))
        }
        _ => {
            let tokens: Vec<_> = Lexer::new(text, whole).take(MAX_TOKENS).collect();
            Finder { module, map, text, entity }.part(&tokens, part)
        }
    };
    found.or(Some(whole))
}

struct Finder<'a> {
    module: &'a Module,
    map: &'a SourceMap,
    text: &'a str,
    entity: Entity,
}

impl Finder<'_> {
    fn text(&self, token: &Token) -> &str {
        &self.text[token.span.range()]
    }

    fn part(&self, tokens: &[Token], part: Part) -> Option<Span> {
        match part {
            Part::Whole | Part::Operand(_) => None,
            Part::Name => self.name(tokens),
            Part::Word(word) => self.word(tokens, word),
            Part::Field(field) => {
                let mut fields = items(tokens, first_group(tokens)?);
                cover(&fields.find(|item| self.text(&item[0]).strip_suffix(':') == Some(field.name()))?[1..])
            }
            Part::Element(index) => cover(items(tokens, self.element_group(tokens)?).nth(index as usize)?),
            Part::Param(index) => cover(items(tokens, self.parameter_group(tokens)?).nth(index as usize)?),
            Part::Attribute(slot, kind) => {
                let is_it = |token: &Token| self.text(token) == kind.name();
                self.attribute(tokens, slot, &is_it)
            }
            Part::StringAttribute(slot, key) => {
                let is_it = |token: &Token| {
                    token.kind == Kind::String && *unescape(self.text(token)) == *self.module.bytes(key)
                };
                self.attribute(tokens, slot, &is_it)
            }
            Part::Attachment(kind) => self.attachment(tokens, self.module.bytes(kind)),
            Part::Location => self.attachment(tokens, b"dbg"),
            Part::Initializer => cover(self.initializer(tokens)?),
        }
    }

    fn name(&self, tokens: &[Token]) -> Option<Span> {
        let token = match self.entity {
            Entity::Global(_) => tokens.iter().find(|token| token.kind == Kind::Global),
            Entity::Arg(..) => tokens.last().filter(|token| token.kind == Kind::Local),
            _ => tokens.first().filter(|_| tokens.get(1).is_some_and(|second| second.kind == Kind::Equals)),
        };
        token.map(|token| token.span)
    }

    fn word(&self, tokens: &[Token], word: &str) -> Option<Span> {
        let is_it = |&index: &usize| self.text(&tokens[index]) == word;
        let index = top_level(tokens).find(is_it).or_else(|| (0..tokens.len()).find(is_it))?;
        if Opcode::from_name(word).is_some() { Some(tokens[index].span) } else { self.with_argument(tokens, index) }
    }

    /// A keyword or key with what belongs to it: `align 4`, `range(...)`, `section "x"` or `"key"="value"`.
    fn with_argument(&self, tokens: &[Token], index: usize) -> Option<Span> {
        let (keyword, next) = (&tokens[index], tokens.get(index + 1));
        let last = match next.map(|next| next.kind) {
            Some(Kind::OpenParen) if next?.span.start == keyword.span.end => group_end(tokens, index + 1)?,
            Some(Kind::Equals) if index > 0 => index + 2,
            _ if matches!(self.text(keyword), "align" | "cc" | "section" | "partition" | "gc" | "code_model") => {
                index + 1
            }
            _ => index,
        };
        cover(tokens.get(index..=last)?)
    }

    fn attachment(&self, tokens: &[Token], kind: &[u8]) -> Option<Span> {
        let is_it = |token: &Token| token.kind == Kind::MetadataName && *unescape(&self.text(token)[1..]) == *kind;
        let index = top_level(tokens).find(|&index| is_it(&tokens[index]))?;
        let is_inline = tokens.get(index + 1)?.kind != Kind::MetadataId;
        cover(&tokens[index..=if is_inline { group_end(tokens, index + 2)? } else { index + 1 }])
    }

    fn attribute(&self, tokens: &[Token], slot: AttrSlot, is_it: &dyn Fn(&Token) -> bool) -> Option<Span> {
        let parameters = self.parameter_group(tokens);
        let within = match (slot, parameters) {
            (AttrSlot::Param(index), _) => items(tokens, parameters?).nth(index as usize)?,
            (AttrSlot::Result, _) => &tokens[..parameters?],
            (AttrSlot::Function, Some(open)) => &tokens[group_end(tokens, open)? + 1..],
            (AttrSlot::Function, None) => tokens,
        };
        if let Some(index) = top_level(within).find(|&index| is_it(&within[index])) {
            return self.with_argument(within, index);
        }
        let has_it = |group: &&Token| {
            let definition =
                self.text(group)[1..].parse().ok().and_then(|number| self.map.attribute_groups.get(&number));
            definition.is_none_or(|&span| Lexer::new(self.text, span).any(|token| is_it(&token)))
        };
        let group = within.iter().filter(|token| token.kind == Kind::AttributeGroup).find(has_it);
        group.map(|token| token.span).or_else(|| cover(within).filter(|_| matches!(slot, AttrSlot::Param(_))))
    }

    /// The `(` of a function's parameters or a call's arguments.
    fn parameter_group(&self, tokens: &[Token]) -> Option<usize> {
        let name_end = match self.entity {
            Entity::Global(id) => self.module.globals[id].function().and(self.name(tokens))?.end,
            _ => span(self.module, self.map, self.text, self.entity, Part::Operand(0))?.end,
        };
        tokens
            .iter()
            .position(|token| token.span.start >= name_end)
            .filter(|&open| tokens[open].kind == Kind::OpenParen)
    }

    /// The bracket that opens an entity's list of elements.
    fn element_group(&self, tokens: &[Token]) -> Option<usize> {
        let open = match self.entity {
            Entity::Global(_) => {
                let start = self.initializer(tokens)?.first()?.span;
                tokens.iter().position(|token| token.span == start).filter(|&open| tokens[open].kind.nesting() > 0)?
            }
            Entity::Node(id) if self.module.node(id).kind() == NodeKind::Generic => {
                tokens.iter().position(|token| token.kind == Kind::OpenBrace)?
            }
            _ => first_group(tokens)?,
        };
        let is_packed = tokens[open].kind == Kind::OpenAngle && tokens.get(open + 1)?.kind == Kind::OpenBrace;
        Some(open + usize::from(is_packed))
    }

    fn initializer<'t>(&self, tokens: &'t [Token]) -> Option<&'t [Token]> {
        let Entity::Global(id) = self.entity else { return None };
        let keyword = top_level(tokens)
            .find(|&index| matches!(self.text(&tokens[index]), "global" | "constant" | "alias" | "ifunc"))?;
        let mut parts = split(&tokens[keyword + 1..]);
        let first = parts.next()?;
        let typed = match self.module.globals[id].kind {
            GlobalKind::Variable(_) => first,
            _ => parts.next().unwrap_or(first),
        };
        let value = &typed[self.type_length(typed)?..];
        let end = top_level(value).find(|&index| value[index].kind == Kind::AttributeGroup).unwrap_or(value.len());
        Some(&value[..end])
    }

    /// How many tokens the type at the start takes.
    fn type_length(&self, tokens: &[Token]) -> Option<usize> {
        let mut end = group_end(tokens, 0)? + 1;
        while let Some(token) = tokens.get(end) {
            match token.kind {
                Kind::Star | Kind::OpenParen => end = group_end(tokens, end)? + 1,
                _ if self.text(token) == "addrspace" => end += 1,
                _ => break,
            }
        }
        Some(end)
    }
}

fn cover(tokens: &[Token]) -> Option<Span> {
    Some(tokens.first()?.span.to(tokens.last()?.span))
}

fn first_group(tokens: &[Token]) -> Option<usize> {
    tokens.iter().position(|token| token.kind.nesting() > 0)
}

/// The bracket that matches the one at `open`; the token itself if it is no bracket.
fn group_end(tokens: &[Token], open: usize) -> Option<usize> {
    let mut depth = 0;
    (open..tokens.len()).find(|&index| {
        depth += tokens[index].kind.nesting();
        depth <= 0
    })
}

/// The positions of the tokens that are outside all brackets.
fn top_level(tokens: &[Token]) -> impl Iterator<Item = usize> {
    let mut depth = 0;
    (0..tokens.len()).filter(move |&index| {
        depth += tokens[index].kind.nesting();
        depth == 0
    })
}

/// The runs between the commas that are outside all brackets.
fn split(tokens: &[Token]) -> impl Iterator<Item = &[Token]> {
    let mut depth = 0;
    let runs = tokens.split(move |token| {
        depth += token.kind.nesting();
        depth == 0 && token.kind == Kind::Comma
    });
    runs.filter(|run| !run.is_empty())
}

/// The items of the list that opens at `open`.
fn items(tokens: &[Token], open: usize) -> impl Iterator<Item = &[Token]> {
    split(&tokens[open + 1..group_end(tokens, open).unwrap_or(tokens.len()).max(open + 1)])
}
