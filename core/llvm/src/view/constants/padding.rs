//! Clang spells out the padding of an initialiser as `[N x i8]` members. Only debug info tells those from data.

use std::ops::Range;

use super::Constants;
use crate::diagnostic::Part;
use crate::ir::dwarf::TAGS;
use crate::ir::{ConstId, ConstKind, Entity, Field, GlobalId, NodeKind, NodeRef, Type, TypeId};
use crate::view::Document;

/// How many uses, and how many types, one question may look at. Past that, bytes count as data.
const MAX_STEPS: usize = 256;

/// For each variable that holds a constant, its type in the source and the constant's offset in it. There are none
/// unless all are known.
pub(super) type Homes<'a> = Vec<(NodeRef<'a>, u64)>;

impl<'a> Constants<'a> {
    pub(super) fn homes(self, id: ConstId) -> Homes<'a> {
        let (mut homes, mut pending, mut steps) = (Vec::new(), vec![(id, 0u64)], 0..MAX_STEPS);
        let mut climb = || {
            while let Some((id, offset)) = pending.pop() {
                for site in self.index.uses.sites(id.index()) {
                    steps.next()?;
                    match site {
                        (Entity::Global(global), Part::Initializer) => {
                            homes.push((self.document.source_type(global)?, offset));
                        }
                        (Entity::Constant(outer), Part::Element(index)) => {
                            pending.push((outer, offset.checked_add(self.document.offset_of(outer, index)?)?));
                        }
                        _ => return None,
                    }
                }
            }
            Some(())
        };
        if climb().is_some() { homes } else { Vec::new() }
    }

    pub(super) fn is_padding(self, outer: ConstId, index: u32) -> bool {
        let (document, module) = (self.document, self.document.module);
        let member = module.constant_operands(outer)[index as usize];
        let is_padding =
            |offset| document.is_spelt_out_padding(member, module.constants[member].ty, offset, &self.homes(outer));
        module.ty(module.constants[outer].ty).is_struct() && document.offset_of(outer, index).is_some_and(is_padding)
    }
}

impl<'a> Document<'a> {
    /// Whether a member is blank bytes that nothing in the source's types covers.
    pub(super) fn is_spelt_out_padding(self, value: ConstId, ty: TypeId, offset: u64, homes: &Homes<'_>) -> bool {
        let is_blank = match self.module.constants[value].kind {
            ConstKind::Zero | ConstKind::Undef | ConstKind::Poison | ConstKind::Int(0) => true,
            ConstKind::Bytes(text) => self.module.bytes(text).iter().all(|&byte| byte == 0),
            _ => false,
        };
        let length = match self.module.ty(ty) {
            Type::Int(8) => 1,
            Type::Array { len, element } if self.module.ty(element) == Type::Int(8) => len,
            _ => 0,
        };
        let is_gap = |&(ty, base): &(NodeRef<'_>, u64)| {
            let start = base.saturating_add(offset);
            is_uncovered(ty, start.saturating_mul(8)..start.saturating_add(length).saturating_mul(8)).is_some()
        };
        is_blank && length > 0 && !homes.is_empty() && homes.iter().all(is_gap)
    }

    fn offset_of(self, outer: ConstId, index: u32) -> Option<u64> {
        let (ty, sizes) = (self.module.constants[outer].ty, &self.sizes().1);
        match (self.module.constants[outer].kind, self.module.ty(ty)) {
            (ConstKind::Aggregate(_), Type::Array { element, .. }) => {
                sizes.of(element)?.alloc_bytes().checked_mul(index.into())
            }
            (ConstKind::Aggregate(_), _) => {
                self.module.fields(ty).and_then(|_| sizes.field_offsets(self.module, ty).nth(index as usize))
            }
            _ => None,
        }
    }

    fn source_type(self, global: GlobalId) -> Option<NodeRef<'a>> {
        let attached = self.module.node(self.module.attachment(self.module.globals[global].attachments, "dbg")?);
        // With an expression, the global is only a piece of the variable.
        let is_whole = attached.child(Field::Expr).is_none_or(|expression| expression.elements().len() == 0);
        attached.child(Field::Var).filter(|_| is_whole)?.child(Field::Type)
    }
}

fn tag(node: NodeRef<'_>) -> &'static str {
    TAGS.name(node.int(Field::Tag)).unwrap_or_default()
}

/// A type without its aliases and qualifiers.
fn underlying(ty: NodeRef<'_>) -> Option<NodeRef<'_>> {
    let is_alias = |ty| matches!(tag(ty), "typedef" | "const_type" | "volatile_type" | "atomic_type");
    std::iter::successors(Some(ty), |ty| ty.child(Field::BaseType)).take(MAX_STEPS).find(|&ty| !is_alias(ty))
}

/// `None` if a member may have some of these bits of a type.
fn is_uncovered(ty: NodeRef<'_>, bits: Range<u64>) -> Option<()> {
    let (mut pending, mut steps) = (vec![(ty, bits)], 0..MAX_STEPS);
    while let Some((ty, bits)) = pending.pop() {
        steps.next()?;
        let ty = underlying(ty).filter(|ty| ty.kind() == NodeKind::CompositeType && bits.end <= ty.int(Field::Size))?;
        match tag(ty) {
            "array_type" => {
                let element = underlying(ty.child(Field::BaseType)?)?;
                let start = bits.start.checked_rem(element.int(Field::Size))?;
                pending.push((element, start..start + (bits.end - bits.start)));
            }
            // Where a virtual base lies is not written down.
            "structure_type" | "class_type" | "union_type" if ty.child(Field::VtableHolder).is_none() => {
                let elements = ty.child(Field::Elements).filter(|list| list.elements().len() > 0)?;
                for member in elements.children().map(|id| ty.module.node(id)) {
                    if member.kind() == NodeKind::Subprogram || tag(member) == "variable" {
                        continue;
                    }
                    let (start, inner) = (member.int(Field::Offset), underlying(member.child(Field::BaseType)?)?);
                    // A base class has only its type's size, and a flexible array none at all.
                    let size = [member, inner].iter().map(|node| node.int(Field::Size)).find(|&size| size > 0);
                    let end = start.saturating_add(size.unwrap_or(u64::MAX));
                    if start < bits.end && bits.start < end {
                        pending.push((inner, bits.start.checked_sub(start)?..bits.end - start));
                    }
                }
            }
            _ => return None,
        }
    }
    Some(())
}
