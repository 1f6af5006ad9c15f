//! How a constant lies in memory.

use super::padding::Homes;
use super::value::Number;
use crate::ir::layout::{DataLayout, Sizes};
use crate::ir::{ConstId, ConstKind, Constant, FloatKind, Type, TypeId};
use crate::view::Document;
use crate::view::strings::legible;
use crate::view::{MemoryLayout, MemoryPart};

/// How many members, at any depth, are laid out.
const MAX_STEPS: usize = 512;
/// How many bytes of one part are given.
const MAX_BYTES: usize = 256;

/// A member of the constant.
struct Member {
    /// The member itself, or the `zeroinitializer`, `undef` or `poison` that it is part of.
    value: ConstId,
    ty: TypeId,
    offset: u64,
    path: String,
}

impl<'a> Document<'a> {
    pub fn sizes(self) -> &'a (DataLayout, Sizes) {
        self.cache.sizes.get_or_init(|| {
            let layout = DataLayout::for_target(self.module);
            let sizes = Sizes::new(self.module, &layout);
            (layout, sizes)
        })
    }

    /// `None` for a scalar, and for a type whose size is not a known number.
    pub(super) fn memory_layout(self, id: ConstId, homes: &Homes<'_>) -> Option<MemoryLayout> {
        let (layout, sizes) = self.sizes();
        let ty = self.module.constants[id].ty;
        let has_members = self.module.ty(ty).is_aggregate() || self.module.ty(ty).is_vector();
        let size = sizes.of(ty).filter(|size| has_members && !size.scalable && size.bits < u64::MAX)?;
        let (mut parts, mut end) = (Vec::new(), 0);
        let mut pending = vec![Member { value: id, ty, offset: 0, path: String::new() }];
        for _ in 0..MAX_STEPS {
            let Some(member) = pending.pop() else {
                parts.extend(padding(end, size.alloc_bytes()));
                break;
            };
            if let Some(inner) = self.members(&member) {
                pending.extend(inner.into_iter().rev());
                continue;
            }
            // The gap that this leaves is filled with the next part.
            if self.is_spelt_out_padding(member.value, member.ty, member.offset, homes) && !member.path.is_empty() {
                continue;
            }
            let part = self.part(member)?;
            parts.extend(padding(end, part.offset));
            end = part.offset + part.size;
            parts.push(part);
        }
        Some(MemoryLayout::new(size.alloc_bytes(), size.align, layout.big_endian, parts))
    }

    /// `None` if the member is shown in one piece.
    fn members(self, outer: &Member) -> Option<Vec<Member>> {
        let (module, sizes) = (self.module, &self.sizes().1);
        let kind = module.constants[outer.value].kind;
        let value = |index: usize| match kind {
            ConstKind::Aggregate(list) => module.constant_lists[list].get(index).copied(),
            ConstKind::Splat(lane) => Some(lane),
            ConstKind::Zero | ConstKind::Undef | ConstKind::Poison => Some(outer.value),
            _ => None,
        };
        let member = |index, ty, offset: u64, step: String| {
            Some(Member { value: value(index)?, ty, offset: outer.offset + offset, path: outer.path.clone() + &step })
        };
        if let Some(fields) = module.fields(outer.ty) {
            let fields = fields.iter().zip(sizes.field_offsets(module, outer.ty)).enumerate().take(MAX_STEPS);
            return fields.map(|(index, (&ty, offset))| member(index, ty, offset, format!(".{index}"))).collect();
        }
        let is_listed = matches!(kind, ConstKind::Aggregate(_) | ConstKind::Splat(_));
        let (len, element, stride) = match module.ty(outer.ty) {
            Type::Array { len, element } if is_listed => (len, element, sizes.of(element)?.alloc_bytes()),
            // Lanes have no padding between them, so those that are not whole bytes share some.
            Type::Vector { len, element, .. } if is_listed => {
                (len.into(), element, sizes.of(element).filter(|lane| lane.bits % 8 == 0)?.store_bytes())
            }
            _ => return None,
        };
        let indices = 0..len.min(MAX_STEPS as u64);
        indices.map(|index| member(index as usize, element, index * stride, format!("[{index}]"))).collect()
    }

    fn part(self, Member { value, ty, offset, path }: Member) -> Option<MemoryPart> {
        let size = self.sizes().1.of(ty)?.store_bytes();
        let mut bytes = self.bytes(value, size as usize);
        bytes.truncate(MAX_BYTES);
        let value = format!("{} {}", self.module.describe_type(ty), legible(self.value_and_hex(value).0));
        Some(MemoryPart::value(offset, size, path, value, bytes))
    }

    fn bytes(self, id: ConstId, size: usize) -> Vec<u8> {
        let Constant { ty, kind } = self.module.constants[id];
        let mut bytes = match (kind, self.number(id)) {
            (ConstKind::Zero | ConstKind::Null, _) => return vec![0; size.min(MAX_BYTES)],
            (ConstKind::Bytes(text), _) => return self.module.bytes(text).iter().copied().take(MAX_BYTES).collect(),
            (ConstKind::Float { low, high }, _) => [low.to_le_bytes(), high.to_le_bytes()].concat(),
            (_, Some(Number::Integer(integer))) => integer.bytes(),
            _ => return Vec::new(),
        };
        bytes.resize(size.min(Type::MAX_INT_BITS as usize / 8), 0);
        if self.sizes().0.big_endian {
            // The larger of a double-double's halves comes first in either order.
            let unit = if self.module.ty(ty) == Type::Float(FloatKind::DoubleDouble) { 8 } else { size.max(1) };
            bytes.chunks_mut(unit).for_each(<[u8]>::reverse);
        }
        bytes
    }
}

fn padding(offset: u64, end: u64) -> Option<MemoryPart> {
    let size = end.checked_sub(offset).filter(|&size| size > 0)?;
    Some(MemoryPart::padding(offset, size))
}
