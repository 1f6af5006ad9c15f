//! Where the members of a block may lie.

use foldhash::{HashMap, HashSet};

use crate::Environment;
use crate::annotations::{Annotations, MatrixLayout};
use crate::grammar::{Decoration as D, StorageClass as Class, op};
use crate::module::Instruction;
use crate::rules::Checker;
use crate::rules::fault::{Checked, Reporter, ensure, fault};

const ROW_BYTES: u64 = 16;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Rules {
    /// Arrays, matrices and structs are aligned to whole rows.
    Std140,
    Std430,
}

#[derive(Clone, Copy)]
struct Extent {
    size: u64,
    alignment: u64,
}

struct Layouts<'l> {
    annotations: &'l Annotations,
    rules: Rules,
    /// From Vulkan 1.1, a vector need only be aligned as its components, if it does not straddle rows.
    is_relaxed: bool,
    extents: HashMap<(u32, Rules), Extent>,
    /// Structs that have been checked, with where in a row they started.
    checked: HashSet<(u32, Rules, u64)>,
}

impl Checker<'_> {
    pub(super) fn layouts(&self, environment: Environment, out: &mut Reporter<'_>) {
        let annotations = self.annotations;
        let (extents, checked) = Default::default();
        let mut layouts =
            Layouts { annotations, rules: Rules::Std430, is_relaxed: environment.vulkan_minor() > 0, extents, checked };
        for user in self.module.instructions().filter(|&user| self.is_sound(user)) {
            let (class, data) = match user.opcode() {
                op::Variable | op::UntypedVariableKHR => (user.word(3), user.data_type().without_arrays()),
                op::TypePointer if user.word(2) == Class::PhysicalStorageBuffer => {
                    (user.word(2), user.def(3).without_arrays())
                }
                _ => continue,
            };
            layouts.rules = match class {
                Class::Uniform if annotations.has(data.id(), D::Block) => Rules::Std140,
                Class::Uniform | Class::StorageBuffer | Class::PushConstant | Class::PhysicalStorageBuffer => {
                    Rules::Std430
                }
                Class::Workgroup if annotations.is_block(data) => Rules::Std430,
                _ => continue,
            };
            if data.is(op::TypeStruct) && self.is_sound(data) {
                let name = if layouts.rules == Rules::Std140 { "std140" } else { "std430" };
                out.check(
                    layouts
                        .structure(data, 0)
                        .map_err(|fault| fault.with(user.range(), format!("laid out as {name} for this"))),
                );
            }
        }
    }
}

impl Layouts<'_> {
    fn aggregate(&self, size: u64, alignment: u64) -> Extent {
        Extent {
            size,
            alignment: if self.rules == Rules::Std140 { alignment.next_multiple_of(ROW_BYTES) } else { alignment },
        }
    }

    fn extent(&mut self, ty: Instruction<'_>, matrix: MatrixLayout) -> Extent {
        let scalar = if ty.is_pointer() { 8 } else { u64::from(ty.width() / 8).max(1) };
        let vector = |count: u64| Extent {
            size: count.saturating_mul(scalar),
            alignment: count.clamp(1, 4).next_power_of_two() * scalar,
        };
        match ty.opcode() {
            op::TypeMatrix => {
                let [vectors, components] = matrix.shape(ty);
                let (stride, last) = (u64::from(matrix.stride.unwrap_or(0)), vector(components));
                let size = if matrix.is_row_major { (vectors - 1) * stride + last.size } else { vectors * stride };
                self.aggregate(size, last.alignment)
            }
            op::TypeArray | op::TypeRuntimeArray => {
                let element = self.extent(ty.element(), matrix);
                let stride = self.annotations.value(ty.id(), D::ArrayStride).unwrap_or(0);
                let size = ty.count().map_or(0, |count| {
                    count.saturating_sub(1).saturating_mul(stride.into()).saturating_add(element.size)
                });
                self.aggregate(size, element.alignment)
            }
            op::TypeStruct => {
                if let Some(&known) = self.extents.get(&(ty.index, self.rules)) {
                    return known;
                }
                let (mut size, mut alignment) = (0u64, 1);
                for (index, member) in (0..).zip(ty.members()) {
                    let extent = self.extent(member, self.annotations.matrix_layout(ty.id(), index));
                    let offset = self.annotations.member_value(ty.id(), index, D::Offset).unwrap_or(0);
                    (size, alignment) =
                        (size.max(extent.size.saturating_add(offset.into())), alignment.max(extent.alignment));
                }
                let extent = self.aggregate(size, alignment);
                self.extents.insert((ty.index, self.rules), extent);
                extent
            }
            _ => vector(ty.count().unwrap_or(1)),
        }
    }

    /// `start` is the struct's own offset in the block.
    fn structure(&mut self, ty: Instruction<'_>, start: u64) -> Checked {
        if !self.checked.insert((ty.index, self.rules, start % ROW_BYTES)) {
            return Ok(());
        }
        let annotations = self.annotations;
        let name = |index| match annotations.member_name(ty.module, ty.id(), index).filter(|name| !name.is_empty()) {
            Some(name) => format!("member `{name}` of `{}`", ty.module.spell(ty.id())),
            None => format!("member {index} of `{}`", ty.module.spell(ty.id())),
        };
        let mut members = Vec::new();
        for (index, place) in (0..).zip(ty.parts()) {
            let offset = annotations.find(ty.id(), Some(index), D::Offset);
            members.push((
                offset.ok_or_else(|| fault!(LAYOUT, place..place + 1, "{} needs an `Offset`", name(index)))?,
                index,
                place,
            ));
        }
        members.sort_by_key(|(offset, ..)| offset.value);
        let mut previous: Option<(u64, u32, u32)> = None;
        for (decoration, index, place) in members {
            let (member, matrix) = (ty.part_at(place), annotations.matrix_layout(ty.id(), index));
            let (offset, at) = (u64::from(decoration.value), decoration.place + 1..decoration.place + 2);
            let Extent { size, alignment } = self.extent(member, matrix);
            let is_loose = self.is_relaxed && member.is_vector();
            let needed = if is_loose { self.extent(member.element(), matrix).alignment } else { alignment };
            ensure!(
                offset % needed == 0,
                LAYOUT,
                at,
                "{} is at {offset}, but {member} must be at a multiple of {needed}",
                name(index)
            );
            let within = (start + offset) % ROW_BYTES;
            ensure!(
                !is_loose || within == 0 || within.saturating_add(size) <= ROW_BYTES,
                LAYOUT,
                at,
                "{} is at {offset}, where its {size} bytes straddle a multiple of 16",
                name(index)
            );
            if let Some((end, other, other_place)) = previous.filter(|&(end, ..)| offset < end) {
                let reach =
                    if end == u64::MAX { "has no end".to_owned() } else { format!("takes the bytes up to {end}") };
                return Err(fault!(LAYOUT, at, "{} is at {offset}, but {} {reach}", name(index), name(other))
                    .with(other_place..other_place + 1, "it starts here"));
            }
            self.parts(member, matrix, within, place, &|| name(index))?;
            // Nothing may lie in the padding at the end of an array or a struct.
            let end = match member.opcode() {
                op::TypeRuntimeArray => None,
                op::TypeArray | op::TypeStruct => offset.saturating_add(size).checked_next_multiple_of(alignment),
                _ => offset.checked_add(size),
            };
            previous = Some((end.unwrap_or(u64::MAX), index, at.start));
        }
        Ok(())
    }

    /// The strides within a member, which the word at `place` declares.
    fn parts(
        &mut self,
        ty: Instruction<'_>,
        matrix: MatrixLayout,
        start: u64,
        place: u32,
        name: &dyn Fn() -> String,
    ) -> Checked {
        let (alignment, at) = (self.extent(ty, matrix).alignment, place..place + 1);
        match ty.opcode() {
            op::TypeStruct => self.structure(ty, start),
            op::TypeMatrix => {
                ensure!(
                    matrix.has_order,
                    LAYOUT,
                    at,
                    "{} holds a matrix, so it needs `ColMajor` or `RowMajor`",
                    name()
                );
                let stride = u64::from(matrix.stride.ok_or_else(|| {
                    fault!(LAYOUT, at.clone(), "{} holds a matrix, so it needs a `MatrixStride`", name())
                })?);
                let size = matrix.shape(ty)[1] * u64::from(ty.width() / 8);
                ensure!(
                    stride % alignment == 0 && stride >= size,
                    LAYOUT,
                    at,
                    "the `MatrixStride` of {} is {stride}, but must be a multiple of {alignment} that holds {size} bytes",
                    name()
                );
                Ok(())
            }
            op::TypeArray | op::TypeRuntimeArray => {
                let decoration = self.annotations.find(ty.id(), None, D::ArrayStride);
                let decoration = decoration
                    .ok_or_else(|| fault!(LAYOUT, ty.range(), "{ty} is in a block, so it needs an `ArrayStride`"))?;
                let (stride, size) = (u64::from(decoration.value), self.extent(ty.element(), matrix).size.max(1));
                let at = decoration.place + 1..decoration.place + 2;
                ensure!(
                    stride % alignment == 0 && stride >= size,
                    LAYOUT,
                    at,
                    "the stride of {ty} is {stride}, but must be a multiple of {alignment} that holds {size} bytes"
                );
                // Only in a struct does it matter where in a row each element starts.
                let elements = if ty.element().is(op::TypeStruct) { ty.count().unwrap_or(1).min(ROW_BYTES) } else { 1 };
                (0..elements)
                    .try_for_each(|index| self.parts(ty.element(), matrix, start + index * stride, place, name))
            }
            _ => Ok(()),
        }
    }
}
