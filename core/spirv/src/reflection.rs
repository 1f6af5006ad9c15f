//! What an application must know to use a shader: its resources, their layouts, and its inputs and outputs.

use std::rc::Rc;

use foldhash::{HashMap, HashSet};
use irlens_base::view::shader::{Block, Cell, LaidMember, LaidType};
use serde::Serialize;

use crate::annotations::MatrixLayout;
use crate::grammar::{self, Decoration as D, Dim, StorageClass as Class, op};
use crate::module::Instruction;
use crate::{Spirv, describe};

/// Types can share their parts, so a small module can have an enormous number of members. No block is laid out after
/// this many, and nothing deeper than this.
const MAX_MEMBERS: usize = 100_000;
const MAX_DEPTH: u32 = 64;

const QUALIFIERS: &[u32] =
    &[D::Flat, D::NoPerspective, D::Centroid, D::Sample, D::Patch, D::Invariant, D::PerPrimitiveEXT, D::PerVertexKHR];

/// A variable that an application binds or, for push constants, fills.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Resource {
    /// The variable's id.
    pub id: u32,
    /// Its name, or that of its block. May be empty.
    pub name: String,
    /// Such as `uniform buffer`, `sampled image` or `push constants`.
    pub kind: &'static str,
    /// Its descriptor set.
    pub set: Option<u32>,
    /// Its binding in that.
    pub binding: Option<u32>,
    /// How many descriptors it takes. `None` if run time or specialisation decides.
    pub count: Option<u64>,
    /// The type of each, in a few words.
    #[serde(rename = "type")]
    pub type_name: String,
    /// The id of its [`BlockLayout`].
    #[serde(skip_serializing_if = "Option::is_none")]
    pub block: Option<u32>,
}

/// A struct that lies in a buffer or in push constants.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct BlockLayout {
    /// The struct's id.
    pub id: u32,
    /// From `OpName`, or else the id.
    pub name: String,
    /// Up to the end of its last member. A runtime array counts as one element.
    pub size: u64,
    /// By offset, each before its own members.
    pub members: Vec<BlockMember>,
}

/// A member of a block, or of a struct in it.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct BlockMember {
    /// From `OpMemberName`, or else its index.
    pub name: String,
    /// Its type, as GLSL writes it.
    #[serde(rename = "type")]
    pub type_name: String,
    /// How many structs of the block it lies in.
    pub depth: u32,
    /// From the start of the block. Within an array, that of the first element's member.
    pub offset: u64,
    /// From its first byte to its last.
    pub size: u64,
    /// The distance between the elements of an array, or between the vectors of a matrix.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stride: Option<u64>,
    /// The unused bytes after it.
    pub padding: u64,
}

/// An input or output of an entry point: a variable, or a member of a block that has its own location or built-in.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Varying {
    /// The variable's id.
    pub id: u32,
    /// May be empty.
    pub name: String,
    /// Its type, as GLSL writes it.
    #[serde(rename = "type")]
    pub type_name: String,
    /// Its first location.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub location: Option<u32>,
    /// Its first component in that.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub component: Option<u32>,
    /// Such as `Position`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub built_in: Option<&'static str>,
    /// Such as `Flat`.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub qualifiers: Vec<&'static str>,
}

impl BlockLayout {
    pub(crate) fn new(ty: Instruction<'_>, name: String, layout: Block) -> Self {
        let (size, members) = match layout {
            Block::Layout { bytes, members, .. } => (bytes, members),
            _ => Default::default(),
        };
        let members = members.into_iter().map(|it| BlockMember {
            name: it.name.text,
            type_name: it.type_name,
            depth: it.depth,
            offset: it.offset,
            size: it.bytes,
            stride: it.stride,
            padding: it.padding,
        });
        Self { id: ty.id(), name, size, members: members.collect() }
    }
}

impl Spirv {
    fn name_of(&self, named: Instruction<'_>) -> Option<String> {
        self.annotations.name(&self.module, named.id()).filter(|name| !name.is_empty())
    }

    pub(crate) fn name_or_id(&self, named: Instruction<'_>) -> String {
        self.name_of(named).unwrap_or_else(|| self.module.spell(named.id()))
    }

    fn member_name(&self, ty: Instruction<'_>, index: u32) -> String {
        self.annotations
            .member_name(&self.module, ty.id(), index)
            .filter(|name| !name.is_empty())
            .unwrap_or_else(|| index.to_string())
    }

    /// By set and binding.
    pub(crate) fn resources(&self) -> Vec<Resource> {
        let resource = |variable: Instruction<'_>| {
            let (data, id) = (variable.data_type(), variable.id());
            let single = data.without_arrays();
            let kind = self.resource_kind(variable.word(3), single)?;
            let mut arrays = std::iter::successors(Some(data), |ty| Some(ty.element())).take_while(|ty| ty.is_array());
            Some(Resource {
                id,
                name: self.name_of(variable).or_else(|| self.name_of(single)).unwrap_or_default(),
                kind,
                set: self.annotations.value(id, D::DescriptorSet),
                binding: self.annotations.value(id, D::Binding),
                count: arrays.try_fold(1u64, |count, array| count.checked_mul(array.count()?)),
                type_name: self.source_type(single),
                block: self.has_layout(single).then(|| single.id()),
            })
        };
        let variables = self.module.instructions().filter(|found| found.is_variable() && found.is_whole());
        let mut resources: Vec<_> = variables.filter_map(resource).collect();
        resources.sort_by_key(|it| (it.binding.is_none(), it.set, it.binding));
        resources
    }

    fn resource_kind(&self, class: u32, ty: Instruction<'_>) -> Option<&'static str> {
        let image = if ty.is(op::TypeSampledImage) { ty.def(2) } else { ty };
        Some(match (class, ty.opcode()) {
            (Class::Uniform, _) if !self.annotations.has(ty.id(), D::BufferBlock) => "uniform buffer",
            (Class::Uniform | Class::StorageBuffer, _) => "storage buffer",
            (Class::PushConstant, _) => "push constants",
            (Class::ShaderRecordBufferKHR, _) => "shader record",
            (Class::UniformConstant, op::TypeImage | op::TypeSampledImage) => match (image.word(3), image.word(7)) {
                (Dim::SubpassData, _) => "input attachment",
                (Dim::Buffer, 2) => "storage texel buffer",
                (Dim::Buffer, _) => "uniform texel buffer",
                (_, 2) => "storage image",
                _ if image == ty => "sampled image",
                _ => "combined image sampler",
            },
            (Class::UniformConstant, op::TypeSampler) => "sampler",
            (Class::UniformConstant, op::TypeAccelerationStructureKHR) => "acceleration structure",
            (Class::UniformConstant, op::TypeTensorARM) => "tensor",
            _ => return None,
        })
    }

    /// The inputs or the outputs of an entry point, by location and then the built-ins.
    pub(crate) fn varyings(&self, entry: Instruction<'_>, class: u32) -> Vec<Varying> {
        let annotations = &self.annotations;
        let varying = |variable: Instruction<'_>, name, ty, target, member| {
            let value = |kind| annotations.find(target, member, kind).map(|applied| applied.value);
            let qualifiers =
                QUALIFIERS.iter().filter(|&&kind| value(kind).is_some() || annotations.has(variable.id(), kind));
            Varying {
                id: variable.id(),
                name,
                type_name: self.source_type(ty),
                location: value(D::Location),
                component: value(D::Component),
                built_in: value(D::BuiltIn).map(|built_in| grammar::enumerant_name("BuiltIn", built_in)),
                qualifiers: qualifiers.map(|&kind| grammar::enumerant_name("Decoration", kind)).collect(),
            }
        };
        let mut found = Vec::new();
        for variable in
            entry.uses().map(|(id, _)| self.module.def(id)).filter(|it| it.is_variable() && it.word(3) == class)
        {
            let (data, name) = (variable.data_type(), self.name_of(variable));
            let block = data.without_arrays();
            let is_split =
                [D::Location, D::BuiltIn].iter().any(|&kind| annotations.on_any_member(block.id(), kind).is_some());
            if !is_split {
                found.push(varying(variable, name.unwrap_or_default(), data, variable.id(), None));
                continue;
            }
            let prefix = name.map(|name| name + ".").unwrap_or_default();
            for (index, member) in (0..).zip(block.members()).take(MAX_MEMBERS.saturating_sub(found.len())) {
                found.push(varying(
                    variable,
                    prefix.clone() + &self.member_name(block, index),
                    member,
                    block.id(),
                    Some(index),
                ));
            }
        }
        found.sort_by_key(|it| (it.location.is_none(), it.location, it.component));
        found
    }

    fn has_layout(&self, ty: Instruction<'_>) -> bool {
        ty.is(op::TypeStruct) && self.annotations.on_any_member(ty.id(), D::Offset).is_some()
    }

    /// The structs that buffers and push constants hold, and those that addresses lead to, in file order.
    pub(crate) fn layouts(&self, title: impl Fn(Instruction<'_>) -> String) -> Vec<(Instruction<'_>, Block)> {
        let held = self.resources().into_iter().filter_map(|resource| resource.block).map(|id| self.module.def(id));
        let addressed =
            self.module.all(op::TypePointer).filter(|pointer| pointer.word(2) == Class::PhysicalStorageBuffer);
        // A block in a descriptor heap has no variable, and perhaps no typed pointer either. An output is no buffer.
        let outputs = self.module.all(op::Variable).filter(|variable| variable.word(3) == Class::Output);
        let outputs: HashSet<_> = outputs.map(|variable| variable.data_type().without_arrays().index).collect();
        let blocks =
            self.module.all(op::TypeStruct).filter(|&ty| self.annotations.is_block(ty) && !outputs.contains(&ty.index));
        let mut structs: Vec<_> = held.chain(addressed.map(|pointer| pointer.def(3))).chain(blocks).collect();
        structs.sort_by_key(|ty| ty.index);
        structs.dedup();
        let (mut known, mut shown) = (HashMap::default(), 0);
        let layouts = structs.into_iter().filter(|&ty| self.has_layout(ty)).map_while(|ty| {
            let layout =
                (shown < MAX_MEMBERS).then(|| Block::layout(title(ty), 0, self.laid_members(ty, 0, &mut known)))?;
            if let Block::Layout { members, .. } = &layout {
                shown += members.len();
            }
            Some((ty, layout))
        });
        layouts.collect()
    }

    fn laid_members(
        &self,
        ty: Instruction<'_>,
        depth: u32,
        known: &mut HashMap<[u32; 2], Rc<LaidType>>,
    ) -> Vec<LaidMember> {
        let laid = |(index, member)| {
            let offset = self.annotations.find(ty.id(), Some(index), D::Offset)?;
            Some(LaidMember {
                name: Cell::new(
                    self.member_name(ty, index),
                    self.module.span(self.module.holder(offset.place).range()),
                ),
                offset: offset.value.into(),
                ty: self.laid(member, self.annotations.matrix_layout(ty.id(), index), depth + 1, known),
            })
        };
        (0..).zip(ty.members()).filter_map(laid).collect()
    }

    /// `known` holds structs by their depth too, since that says where they are cut off.
    fn laid(
        &self,
        ty: Instruction<'_>,
        matrix: MatrixLayout,
        depth: u32,
        known: &mut HashMap<[u32; 2], Rc<LaidType>>,
    ) -> Rc<LaidType> {
        let is_row_major = matrix.is_row_major && ty.without_arrays().is(op::TypeMatrix);
        let name = format!("{}{}", if is_row_major { "row_major " } else { "" }, self.source_type(ty));
        let scalar = if ty.is_pointer() { 8 } else { u64::from(ty.width().div_ceil(8)) };
        match ty.opcode() {
            _ if depth > MAX_DEPTH => LaidType::plain(name, 0),
            op::TypeStruct => known.get(&[ty.index, depth]).cloned().unwrap_or_else(|| {
                let laid = LaidType::of_members(name, self.laid_members(ty, depth, known));
                known.entry([ty.index, depth]).or_insert(laid).clone()
            }),
            op::TypeArray | op::TypeRuntimeArray => {
                let element = self.laid(ty.element(), matrix, depth + 1, known);
                let stride = self.annotations.value(ty.id(), D::ArrayStride).map_or(element.bytes, u64::from);
                // A length that can be specialised is taken at its default.
                let count = ty.def(3).integer().and_then(|count| count.try_into().ok()).unwrap_or(1);
                LaidType::repeated(name, count, stride, element)
            }
            op::TypeMatrix => {
                let [vectors, components] = matrix.shape(ty);
                let vector = LaidType::plain(String::new(), components.saturating_mul(scalar));
                LaidType::repeated(name, vectors, matrix.stride.map_or(vector.bytes, u64::from), vector)
            }
            _ => LaidType::plain(name, ty.count().unwrap_or(1).saturating_mul(scalar)),
        }
    }

    /// A type as GLSL writes it, where GLSL has a short name for it.
    pub(crate) fn source_type(&self, ty: Instruction<'_>) -> String {
        let arrays = std::iter::successors(Some(ty), |ty| Some(ty.element())).take_while(|ty| ty.is_array());
        let length = |array: Instruction<'_>| match (array.count(), array.def(3)) {
            (Some(count), _) => format!("[{count}]"),
            (None, length) if length.exists() => format!("[{}]", self.name_or_id(length)),
            _ => "[]".to_owned(),
        };
        let lengths: String = arrays.take(MAX_DEPTH as usize).map(length).collect();
        let (ty, scalar) = (ty.without_arrays(), ty.without_arrays().scalar());
        let (letter, word) = match (scalar.opcode(), scalar.word(3)) {
            (op::TypeFloat, _) if scalar.words().len() == 3 => ("f", "float"),
            (op::TypeInt, 0) => ("u", "uint"),
            (op::TypeInt, _) => ("i", "int"),
            (op::TypeBool, _) => ("b", "bool"),
            (op::TypeStruct, _) => return self.name_or_id(ty) + &lengths,
            (op::TypePointer, _) if ty.def(3).is(op::TypeStruct) => {
                return format!("{}*{lengths}", self.name_or_id(ty.def(3)));
            }
            _ => return describe::type_name(&self.module, ty.id()) + &lengths,
        };
        let (prefix, word) = match (letter, scalar.width()) {
            ("f", 32) => (String::new(), word.to_owned()),
            ("f", 64) => ("d".to_owned(), "double".to_owned()),
            (_, 0 | 32) => (letter.to_owned(), word.to_owned()),
            (_, width) => (format!("{letter}{width}"), format!("{word}{width}_t")),
        };
        let base = match (ty.opcode(), ty.word(3), ty.element().word(3)) {
            (op::TypeVector, count, _) => format!("{prefix}vec{count}"),
            (op::TypeMatrix, columns, rows) if columns == rows => format!("{prefix}mat{columns}"),
            (op::TypeMatrix, columns, rows) => format!("{prefix}mat{columns}x{rows}"),
            _ if ty == scalar => word,
            _ => describe::type_name(&self.module, ty.id()),
        };
        base + &lengths
    }
}
