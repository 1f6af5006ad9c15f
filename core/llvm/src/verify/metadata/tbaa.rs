//! Type-based alias analysis: `!tbaa`.
//!
//! | Format | Tag | Type |
//! | --- | --- | --- |
//! | scalar, which LLVM upgrades | a type | name, parent, immutable? |
//! | struct-path | base, access, offset, immutable? | name, then a type and an offset for each field |
//! | sized | base, access, offset, size, immutable? | parent, size, name, then a type, offset and size for each field |

use std::collections::hash_map::Entry;

use foldhash::{HashMap, HashSet};

use super::Checker;
use super::shape::{Checked, Flaw, Int, Tuple};
use crate::ir::{Entity, Md, NodeId, NodeKind, NodeRef};

const TAG: &str = "a `!tbaa` tag";
const SCALAR: &str = "a scalar TBAA type";
const TYPE: &str = "a TBAA type";

/// What is known of the type nodes, which many tags share.
#[derive(Default)]
pub(super) struct Types {
    are_scalar: HashMap<NodeId, bool>,
    /// Those of which it has been said why they are no scalars.
    explained: HashSet<NodeId>,
    /// The types above the tags in the scalar format.
    upgraded_ancestors: HashSet<NodeId>,
    /// By node and format: whether its fields are sound.
    are_sound: HashMap<(NodeId, bool), bool>,
    /// Some steps of the long paths that were sound. A later path that meets one need go no further.
    sound_steps: HashSet<Step>,
}

/// All that decides how a path goes on.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Step {
    ty: NodeId,
    offset: u64,
    offset_bits: u32,
    is_sized: bool,
    /// The access type, until it has been found.
    sought: Option<NodeId>,
}

/// Paths in real programs are shorter than this, and are not worth remembering.
const LONG_PATH: usize = 16;

/// Where a type keeps its fields.
#[derive(Clone, Copy)]
struct Format {
    is_sized: bool,
    first_field: usize,
    field_len: usize,
}

impl Format {
    fn of(access: Tuple<'_>) -> Self {
        match access.len() >= 3 && access.get(0).as_node().is_some() {
            true => Self { is_sized: true, first_field: 3, field_len: 3 },
            false => Self { is_sized: false, first_field: 1, field_len: 2 },
        }
    }

    /// The position of each field's type. Its offset follows it.
    fn fields(self, ty: Tuple<'_>) -> impl Iterator<Item = usize> + use<> {
        (self.first_field..ty.len()).step_by(self.field_len)
    }
}

fn is_root(ty: Tuple<'_>) -> bool {
    ty.len() < 2
}

impl<'m> Checker<'m> {
    /// The tag on an instruction, in any format.
    pub(super) fn access_tag(&mut self, tag: Tuple<'m>) -> Checked {
        if tag.get(0).as_string().is_none() || tag.len() > 3 {
            return self.struct_path_tag(tag.node);
        }
        // LLVM makes a tag that has this type as its base and as its access type, and the offset `i64 0`.
        let ty = Tuple { what: SCALAR, ..tag };
        ty.expect_at_least(2, "a name and a parent type")?;
        immutability(ty, 2)?;
        let parent = ty.tuple(1, "the parent", SCALAR)?;
        if is_root(parent) {
            return Ok(());
        }
        self.scalar_type(parent)?;
        // An ancestor that an earlier tag has passed has been checked, with all above it.
        let passed = &mut self.attachments.tbaa.upgraded_ancestors;
        let ancestors = std::iter::successors(Some(parent), |&ty| scalar_parent(ty).ok());
        let mut ancestors = ancestors.take_while(|ty| passed.insert(ty.id()));
        match ancestors.find(|ty| ty.as_int(2).is_some_and(|offset| offset.bits != 64)) {
            Some(ancestor) => Err(ancestor.mismatch(2, "the offset", "an `i64`")),
            None => Ok(()),
        }
    }

    pub(super) fn struct_path_tag(&mut self, node: NodeRef<'m>) -> Checked {
        let tag = Tuple::new(node, TAG)?;
        tag.expect_at_least(3, "a base type, an access type and an offset")?;
        let (base, access) = (tag.tuple(0, "the base type", TYPE)?, tag.tuple(1, "the access type", TYPE)?);
        let format = Format::of(access);
        if format.is_sized {
            tag.expect_len(4..=5, "a base type, an access type, an offset, a size and at most a flag")?;
            tag.int(3, "the size")?;
            immutability(tag, 4)?;
        } else {
            tag.expect_len(3..=4, "a base type, an access type, an offset and at most a flag")?;
            immutability(tag, 3)?;
            self.scalar_type(access).map_err(|flaw| flaw.see(tag.place(1), "an access type must be a scalar"))?;
        }
        let offset = tag.int(2, "the offset")?;
        // Comparing ids nearly always does, and spares merging the module's nodes.
        let path = Path { tag, base, access, offset, format };
        self.follow(path, |_, a, b| a == b).or_else(|flaw| self.follow(path, Self::is_same).map_err(|_| flaw))
    }

    /// Whether a type and all its parents up to the root are scalars.
    fn is_scalar(&mut self, first: Tuple<'m>) -> bool {
        let known = &mut self.attachments.tbaa.are_scalar;
        let (mut ty, mut chain) = (first, Vec::new());
        let is_scalar = loop {
            match known.entry(ty.id()) {
                Entry::Occupied(entry) => break *entry.get(),
                // What a chain finds if it comes back here.
                Entry::Vacant(entry) => entry.insert(false),
            };
            chain.push(ty.id());
            match is_plain_scalar(ty).then(|| scalar_parent(ty)) {
                Some(Ok(parent)) if !is_root(parent) => ty = parent,
                end => break matches!(end, Some(Ok(_))),
            }
        };
        known.extend(chain.into_iter().map(|id| (id, is_scalar)));
        is_scalar
    }

    /// Says, once for each cause, why a type is not a scalar.
    fn scalar_type(&mut self, first: Tuple<'m>) -> Checked {
        if self.is_scalar(first) {
            return Ok(());
        }
        let (mut ty, mut chain) = (Tuple { what: SCALAR, ..first }, HashSet::default());
        while self.attachments.tbaa.explained.insert(ty.id()) {
            chain.insert(ty.id());
            ty = scalar_parent(ty)?;
        }
        Err(if chain.contains(&ty.id()) {
            ty.flaw("this TBAA type is its own ancestor".to_owned())
        } else {
            Flaw::silent()
        })
    }

    fn sound_fields(&mut self, ty: Tuple<'m>, format: Format) -> Checked {
        let key = (ty.id(), format.is_sized);
        if let Some(&is_sound) = self.attachments.tbaa.are_sound.get(&key) {
            return if is_sound { Ok(()) } else { Err(Flaw::silent()) };
        }
        let checked = fields(ty, format);
        self.attachments.tbaa.are_sound.insert(key, checked.is_ok());
        checked
    }

    /// Goes from the base type through the fields at the offset, which must lead to the access type.
    fn follow(&mut self, path: Path<'m>, is_same: fn(&Self, NodeId, NodeId) -> bool) -> Checked {
        let Path { tag, access, format, .. } = path;
        let (mut ty, mut offset) = (path.base, path.offset.value);
        let mut passed = HashSet::default();
        let (mut found_access, mut waypoints) = (false, Vec::new());
        while !is_root(ty) {
            let sought = (!found_access).then_some(access.id());
            let step = Step { ty: ty.id(), offset, offset_bits: path.offset.bits, is_sized: format.is_sized, sought };
            if self.attachments.tbaa.sound_steps.contains(&step) {
                found_access = true;
                break;
            }
            // Ever wider gaps keep the memory in proportion to the number of tags.
            if passed.len() >= LONG_PATH && passed.len().is_power_of_two() {
                waypoints.push(step);
            }
            if !passed.insert(ty.id()) {
                return Err(ty
                    .flaw("this TBAA type contains itself".to_owned())
                    .see(tag.place(0), "reached from here"));
            }
            let is_scalar = self.is_scalar(ty);
            if ty.len() != 2 {
                self.sound_fields(ty, format)?;
            } else if !is_scalar {
                // LLVM gives up here without an error.
                return Ok(());
            }
            let is_access = is_same(self, ty.id(), access.id());
            found_access |= is_access;
            if (is_scalar || is_access) && offset != 0 {
                let name = self.module.describe_node(ty.id());
                let message = format!("no field starts at this offset, which leads into the middle of `{name}`");
                return Err(tag.flaw_at(2, message).see(Entity::Node(ty.id()), "a type with no fields to go into"));
            }
            path.offset_width(ty)?;
            if format.is_sized && found_access {
                break;
            }
            (ty, offset) = path.field_at(ty, offset)?;
        }
        if !found_access {
            return Err(path.misses_access());
        }
        self.attachments.tbaa.sound_steps.extend(waypoints);
        Ok(())
    }
}

#[derive(Clone, Copy)]
struct Path<'m> {
    tag: Tuple<'m>,
    base: Tuple<'m>,
    access: Tuple<'m>,
    offset: Int,
    format: Format,
}

impl<'m> Path<'m> {
    fn offset_width(self, ty: Tuple<'m>) -> Checked {
        match self.format.fields(ty).next().and_then(|field| Some((field + 1, ty.as_int(field + 1)?))) {
            Some((at, int)) if int.bits != self.offset.bits => {
                let flaw = self.tag.mismatch(2, "the offset", &format!("an `i{}` like those of its types", int.bits));
                Err(flaw.see(ty.place(at), "an offset in a type"))
            }
            _ => Ok(()),
        }
    }

    /// The type of the field that covers an offset, and the offset within it.
    fn field_at(self, ty: Tuple<'m>, offset: u64) -> Checked<(Tuple<'m>, u64)> {
        if ty.len() == 2 {
            return Ok((ty.tuple(1, "the parent", TYPE)?, offset));
        }
        let Format { first_field, field_len, .. } = self.format;
        let start = |field: usize| ty.as_int(field + 1).map_or(0, |int| int.value);
        let (mut covering, mut later) = (0, (ty.len() - first_field) / field_len);
        if later == 0 {
            // With no field to go into, LLVM takes the parent for one that starts at the size.
            return Ok((ty.tuple(0, "the parent", TYPE)?, offset.wrapping_sub(start(0))));
        }
        while covering < later {
            let middle = covering.midpoint(later);
            if start(first_field + middle * field_len) <= offset { covering = middle + 1 } else { later = middle }
        }
        let Some(field) = covering.checked_sub(1).map(|index| first_field + index * field_len) else {
            let flaw = self.tag.flaw_at(2, "this offset lies before the first field of its type".to_owned());
            return Err(flaw.see(ty.place(first_field + 1), "the first field starts here"));
        };
        Ok((ty.tuple(field, "each field's type", TYPE)?, offset - start(field)))
    }

    fn misses_access(self) -> Box<Flaw> {
        let [base, access] = [self.base, self.access].map(|ty| ty.module().describe_node(ty.id()));
        let offset = self.offset.value;
        let message = format!("the base type `{base}` does not have the access type `{access}` at offset {offset}");
        self.tag.flaw_at(1, message).see(Entity::Node(self.base.id()), "the base type")
    }
}

fn immutability(tag: Tuple<'_>, index: usize) -> Checked {
    match tag.as_int(index) {
        Some(Int { value: 0 | 1, .. }) => Ok(()),
        None if index >= tag.len() => Ok(()),
        _ => Err(tag.mismatch(index, "the flag for constant memory", "0 or 1")),
    }
}

/// Whether a type looks like a scalar by itself, whatever its parents are.
fn is_plain_scalar(ty: Tuple<'_>) -> bool {
    let is_tuple = |md| matches!(md, Md::Node(id) if ty.module().node(id).kind() == NodeKind::Tuple);
    let ends_in_zero = ty.len() == 3 && ty.as_int(2).is_some_and(|offset| offset.value == 0);
    (ty.len() == 2 || ends_in_zero) && ty.as_string(0).is_some() && is_tuple(ty.get(1))
}

fn scalar_parent(ty: Tuple<'_>) -> Checked<Tuple<'_>> {
    ty.expect_len(2..=3, "a name, a parent type and at most a zero")?;
    ty.string(0, "the name")?;
    if ty.len() == 3 && ty.as_int(2).is_none_or(|offset| offset.value != 0) {
        return Err(ty.mismatch(2, "the offset", "zero"));
    }
    ty.tuple(1, "the parent", ty.what)
}

fn fields(ty: Tuple<'_>, format: Format) -> Checked {
    if !(ty.len() - format.first_field).is_multiple_of(format.field_len) {
        return Err(ty.wrong_len(match format.is_sized {
            true => "a parent, a size and a name, then a type, an offset and a size for each field",
            false => "a name, then a type and an offset for each field",
        }));
    }
    if format.is_sized { ty.constant(1, "the size").map(drop) } else { ty.string(0, "the name").map(drop) }?;
    let mut previous: Option<Int> = None;
    for field in format.fields(ty) {
        if ty.get(field).as_node().is_none() {
            return Err(ty.mismatch(field, "each field's type", "a tuple"));
        }
        let offset = ty.int(field + 1, "each offset")?;
        if format.is_sized {
            ty.constant(field + 2, "each field's size")?;
        }
        let expected = match previous.replace(offset) {
            Some(before) if before.bits != offset.bits => format!("an `i{}` like the one before", before.bits),
            Some(before) if before.value > offset.value => format!("at least the one before, {}", before.value),
            _ => continue,
        };
        return Err(ty.mismatch(field + 1, "each offset", &expected));
    }
    Ok(())
}
