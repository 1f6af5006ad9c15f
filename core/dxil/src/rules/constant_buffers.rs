//! Rules for constant buffers: their size and, where the module annotates their type, the offsets of their members.

use std::ops::Range;

use super::{Checker, Dxc, Locus};
use crate::Resource;
use crate::buffers::{Declaration, MAX_MEMBERS, Packing, ROW_BYTES, Shape};
use crate::types::without_arrays;
use irlens_llvm::diagnostic::counted;

const MAX_BYTES: u32 = 65536;

/// The bytes that a member takes. DXC lets other members into the gaps of a struct, but not of an array of numbers.
type Taken<'d> = Vec<(Range<u64>, &'d Declaration)>;

impl Checker<'_> {
    pub(super) fn constant_buffer(&mut self, resource: &Resource) {
        let module = self.module;
        let class = resource.symbol_type(module).map(|ty| without_arrays(module, ty).0);
        if let Some(ty) = class.filter(|&ty| !module.ty(ty).is_struct() && !ty.is_error()) {
            let message = format!(
                "a constant buffer holds a struct, but {} holds `{}`",
                resource.describe(),
                module.describe_type(ty)
            );
            self.error(Dxc::CBUFFER_TYPE, &resource.id, message);
        } else if let Some(size) = resource.size_bytes.filter(|size| **size > MAX_BYTES) {
            self.error(
                Dxc::CBUFFER_SIZE,
                &size,
                format!("a constant buffer holds at most {MAX_BYTES} bytes, not {size}"),
            );
        } else if let Some(annotation) = class.and_then(|class| self.annotations.get(&class))
            && let Some(buffer) = self.declarer.buffer(resource).filter(|buffer| !buffer.is_inferred)
            && self.members_fit(&buffer.members, *annotation.bytes)
        {
            let (mut taken, mut fuel) = (Vec::new(), MAX_MEMBERS);
            take(&buffer.members, 0, &mut taken, &mut fuel);
            self.overlapping_members(taken);
        }
    }

    /// Says whether each member is aligned and ends within its struct, which has this size.
    fn members_fit(&mut self, members: &[Declaration], size: u32) -> bool {
        members.iter().all(|member| {
            let (name, offset) = (&member.name, &member.offset);
            let end = u64::from(**offset).saturating_add(member.laid(Packing::Constant).bytes);
            if !member.lengths.is_empty() && !u64::from(**offset).is_multiple_of(ROW_BYTES) {
                self.error(
                    Dxc::CBUFFER_ARRAY,
                    offset,
                    format!("an array starts a row of {ROW_BYTES} bytes, but `{name}` is at byte {offset}"),
                );
            } else if end > size.into() {
                self.error(
                    Dxc::CBUFFER_OVERFLOW,
                    offset,
                    format!("`{name}` ends at byte {end} of a struct that has {}", counted(size, "byte")),
                );
            } else {
                return match &member.shape {
                    Shape::Struct { members, bytes: Some(size), .. } => self.members_fit(members, *size),
                    _ => true,
                };
            }
            false
        })
    }

    fn overlapping_members(&mut self, mut taken: Taken<'_>) {
        taken.retain(|(bytes, _)| !bytes.is_empty());
        taken.sort_by_key(|(bytes, _)| bytes.start);
        if let Some([(_, first), (bytes, second)]) = taken.windows(2).find(|pair| pair[1].0.start < pair[0].0.end) {
            let message =
                format!("`{}` and `{}` both take byte {} of the constant buffer", second.name, first.name, bytes.start);
            self.error(Dxc::CBUFFER_OVERLAP, &second.offset, message)
                .at(first.offset.place(), format!("the offset of `{}`", first.name));
        }
    }
}

fn take<'d>(members: &'d [Declaration], start: u64, taken: &mut Taken<'d>, fuel: &mut usize) {
    for member in members {
        let Some(left) = fuel.checked_sub(1) else { return };
        *fuel = left;
        let start = start.saturating_add((*member.offset).into());
        let Shape::Struct { members, bytes, .. } = &member.shape else {
            taken.push((start..start.saturating_add(member.laid(Packing::Constant).bytes), member));
            continue;
        };
        let stride = u64::from(bytes.unwrap_or(0)).next_multiple_of(ROW_BYTES);
        let count = member.lengths.iter().fold(1u64, |count, &length| count.saturating_mul(length));
        let count = count.min(u64::from(MAX_BYTES).checked_div(stride).unwrap_or(0));
        (0..count).for_each(|index| take(members, start.saturating_add(index * stride), taken, fuel));
    }
}
