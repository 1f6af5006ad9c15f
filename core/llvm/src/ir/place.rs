//! What a label points at. Rules name entities, so that one rule serves text and bitcode.

use irlens_base::diagnostic::Place as Offsets;

use super::{AttrKind, AttrSlot, Entity, Field, Symbol};
use crate::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    /// Bytes of the document's text.
    Text(Span),
    /// Bits of a binary file.
    Bits(Span),
    /// The same thing in a binary file and in its listing.
    Both {
        text: Span,
        bits: Span,
    },
    In(Entity, Part),
}

/// A part of an entity. One that cannot be found falls back to the whole.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Part {
    Whole,
    /// The `%x`, `@x` or `!7` that it defines.
    Name,
    /// Of an instruction, by position: the value without its type.
    Operand(u32),
    /// The value of a node's field.
    Field(Field),
    /// Of a tuple, an expression, named metadata, a debug record's arguments, a struct's fields or the aggregate
    /// that initialises a global.
    Element(u32),
    /// The first token with this text: a keyword such as `align`, which brings its number along, or an opcode.
    Word(&'static str),
    /// Of a function, call or variable. Where it comes from a group, the `#N`.
    Attribute(AttrSlot, AttrKind),
    /// A string attribute, by its key.
    StringAttribute(AttrSlot, Symbol),
    /// Of a function, or an argument of a call, with its type and attributes.
    Param(u32),
    /// `!kind !7`, by the name of the kind.
    Attachment(Symbol),
    /// `!dbg !7`.
    Location,
    /// What a variable holds, or what an alias or ifunc refers to.
    Initializer,
}

impl Entity {
    pub fn part(self, part: Part) -> Place {
        Place::In(self, part)
    }
}

impl From<Entity> for Place {
    fn from(entity: Entity) -> Self {
        Self::In(entity, Part::Whole)
    }
}

impl From<Span> for Place {
    fn from(span: Span) -> Self {
        Self::Text(span)
    }
}

impl From<Offsets> for Place {
    fn from(place: Offsets) -> Self {
        match place {
            Offsets::Text(span) => Self::Text(span),
            Offsets::Bits(bits) => Self::Bits(bits),
            Offsets::Both { text, bits } => Self::Both { text, bits },
        }
    }
}
