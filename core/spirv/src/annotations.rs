//! The names and decorations of a module, by their targets.

use foldhash::HashMap;

use crate::grammar::{BuiltIn, Decoration, op};
use crate::module::{Instruction, Module};

/// A group multiplies its decorations by its targets. No valid one has more than this many that differ.
const MAX_GROUP_SIZE: usize = 256;

/// One decoration on one id or member.
#[derive(Clone, Copy)]
pub(crate) struct Applied {
    pub target: u32,
    pub member: Option<u32>,
    pub kind: u32,
    /// Its first operand, or zero.
    pub value: u32,
    /// The word of the module that holds `kind`.
    pub place: u32,
    /// The word that names the target, which for a group is in another instruction.
    pub target_place: u32,
}

impl Applied {
    pub fn at(self) -> std::ops::Range<u32> {
        self.place..self.place + 1
    }

    pub fn name(self) -> &'static str {
        crate::grammar::enumerant_name("Decoration", self.kind)
    }
}

/// How the matrices in one member of a struct lie in memory.
#[derive(Clone, Copy, Default)]
pub(crate) struct MatrixLayout {
    pub stride: Option<u32>,
    pub is_row_major: bool,
    /// It says which of its vectors are contiguous.
    pub has_order: bool,
}

impl MatrixLayout {
    /// How many vectors a matrix is stored as, and how many components each has.
    pub fn shape(self, matrix: Instruction<'_>) -> [u64; 2] {
        let [columns, rows] = [matrix, matrix.element()].map(|ty| ty.count().unwrap_or(1));
        if self.is_row_major { [rows, columns] } else { [columns, rows] }
    }
}

#[derive(Default)]
pub(crate) struct Annotations {
    /// The `OpName` of an id, or the `OpMemberName` of its member.
    names: HashMap<(u32, Option<u32>), u32>,
    /// Sorted by target, member and kind.
    decorations: Vec<Applied>,
    /// For a struct and a kind, the decoration on the first member that has one.
    on_first_member: HashMap<[u32; 2], Applied>,
}

impl Annotations {
    pub fn new(module: &Module) -> Self {
        let mut found = Self::default();
        let mut groups = Vec::new();
        for instruction in module.instructions().filter(|instruction| instruction.is_whole()) {
            let applied = |member, word| Applied {
                target: instruction.word(1),
                member,
                kind: instruction.word(word),
                value: instruction.word(word + 1),
                place: instruction.at(word).start,
                target_place: instruction.at(1).start,
            };
            match instruction.opcode() {
                op::Name => _ = found.names.insert((instruction.word(1), None), instruction.index),
                op::MemberName => {
                    found.names.insert((instruction.word(1), Some(instruction.word(2))), instruction.index);
                }
                op::Decorate | op::DecorateId | op::DecorateString => found.decorations.push(applied(None, 2)),
                op::MemberDecorate | op::MemberDecorateString | op::MemberDecorateIdEXT => {
                    found.decorations.push(applied(Some(instruction.word(2)), 3));
                }
                op::GroupDecorate | op::GroupMemberDecorate => groups.push(instruction),
                _ => {}
            }
        }
        found.sort();
        let shared: Vec<_> = groups.into_iter().flat_map(|group| found.shared_by(group)).collect();
        if !shared.is_empty() {
            found.decorations.extend(shared);
            found.sort();
        }
        let on_members = found.decorations.iter().rev().filter(|applied| applied.member.is_some());
        found.on_first_member = on_members.map(|&applied| ([applied.target, applied.kind], applied)).collect();
        found
    }

    fn sort(&mut self) {
        self.decorations.sort_by_key(|applied| (applied.target, applied.member, applied.kind));
    }

    fn shared_by(&self, group: Instruction<'_>) -> impl Iterator<Item = Applied> {
        let has_members = group.is(op::GroupMemberDecorate);
        (2..group.words().len()).step_by(1 + usize::from(has_members)).flat_map(move |word| {
            self.on(group.word(1), None).iter().take(MAX_GROUP_SIZE).map(move |&applied| Applied {
                target: group.word(word),
                member: has_members.then(|| group.word(word + 1)),
                target_place: group.at(word).start,
                ..applied
            })
        })
    }

    pub fn all(&self) -> &[Applied] {
        &self.decorations
    }

    /// Those of an id and of its members.
    pub fn within(&self, target: u32) -> &[Applied] {
        let rest = &self.decorations[self.decorations.partition_point(|applied| applied.target < target)..];
        &rest[..rest.partition_point(|applied| applied.target == target)]
    }

    pub fn on(&self, target: u32, member: Option<u32>) -> &[Applied] {
        let within = self.within(target);
        let rest = &within[within.partition_point(|applied| applied.member < member)..];
        &rest[..rest.partition_point(|applied| applied.member == member)]
    }

    pub fn find(&self, target: u32, member: Option<u32>, kind: u32) -> Option<Applied> {
        let on = self.on(target, member);
        on.get(on.partition_point(|applied| applied.kind < kind)).copied().filter(|applied| applied.kind == kind)
    }

    pub fn has(&self, target: u32, kind: u32) -> bool {
        self.find(target, None, kind).is_some()
    }

    pub fn value(&self, target: u32, kind: u32) -> Option<u32> {
        self.find(target, None, kind).map(|applied| applied.value)
    }

    pub fn member_value(&self, target: u32, member: u32, kind: u32) -> Option<u32> {
        self.find(target, Some(member), kind).map(|applied| applied.value)
    }

    pub fn on_any_member(&self, target: u32, kind: u32) -> Option<Applied> {
        self.on_first_member.get(&[target, kind]).copied()
    }

    /// Those of one kind on the members of a struct.
    pub fn on_members(&self, target: u32, kind: u32) -> impl Iterator<Item = Applied> {
        let within = if self.on_any_member(target, kind).is_some() { self.within(target) } else { &[] };
        within.iter().copied().filter(move |applied| applied.kind == kind && applied.member.is_some())
    }

    pub fn matrix_layout(&self, target: u32, member: u32) -> MatrixLayout {
        let value = |kind| self.member_value(target, member, kind);
        let is_row_major = value(Decoration::RowMajor).is_some();
        let has_order = is_row_major || value(Decoration::ColMajor).is_some();
        MatrixLayout { stride: value(Decoration::MatrixStride), is_row_major, has_order }
    }

    pub fn is_block(&self, ty: Instruction<'_>) -> bool {
        self.has(ty.id(), Decoration::Block) || self.has(ty.id(), Decoration::BufferBlock)
    }

    /// The id that overrides the local size of every entry point.
    pub fn workgroup_size(&self) -> Option<u32> {
        let is_it = |applied: &&Applied| (applied.kind, applied.value) == (Decoration::BuiltIn, BuiltIn::WorkgroupSize);
        self.decorations.iter().find(is_it).map(|applied| applied.target)
    }

    pub fn name(&self, module: &Module, id: u32) -> Option<String> {
        self.names.get(&(id, None)).map(|&index| module.instruction(index).string(2))
    }

    pub fn member_name(&self, module: &Module, id: u32, member: u32) -> Option<String> {
        self.names.get(&(id, Some(member))).map(|&index| module.instruction(index).string(3))
    }
}
