//! Single things, for tables and hovers.

use super::float;
use super::writer::{Budget, Writer};
use crate::diagnostic::Releases;
use crate::ir::{ConstId, Field, Md, Module, NodeId, Spelling, TypeId};

/// Prints with the names and numbers of the document, and cuts what is too long with `…`.
#[derive(Clone, Copy)]
pub struct Excerpt<'m> {
    module: &'m Module,
    limit: usize,
}

impl<'m> Excerpt<'m> {
    /// The text can pass `limit` bytes by a last word and the brackets that are still open.
    pub fn new(module: &'m Module, limit: usize) -> Self {
        Self { module, limit }
    }

    fn print(self, write: impl FnOnce(&mut Writer<'m>)) -> String {
        let has_old_floats = self.module.is_spelt_with(Spelling::PortableFloat);
        let of_text = if has_old_floats { float::UNIFORM_SINCE - 1 } else { Releases::NEWEST };
        let release = self.module.writer_release().unwrap_or(of_text);
        let mut writer = Writer::new(self.module, release, Budget { entity: self.limit, total: self.limit });
        write(&mut writer);
        writer.finish().text
    }

    pub fn ty(self, id: TypeId) -> String {
        self.print(|w| w.ty(id))
    }

    /// Without its type.
    pub fn constant(self, id: ConstId) -> String {
        self.print(|w| w.constant(id))
    }

    pub fn typed_constant(self, id: ConstId) -> String {
        self.print(|w| w.typed_constant(id))
    }

    /// What follows the `=`.
    pub fn node(self, id: NodeId) -> String {
        self.print(|w| w.node(id))
    }

    /// As an element of a tuple.
    pub fn operand(self, operand: Md) -> String {
        self.print(|w| w.metadata(operand))
    }

    /// The value alone; nothing if this kind of node has no such field.
    pub fn field(self, id: NodeId, field: Field) -> String {
        let node = self.module.node(id);
        let Some(position) = node.kind().position(field) else { return String::new() };
        self.print(|w| w.field_value(node, &node.kind().fields()[position], node.get(field)))
    }
}
