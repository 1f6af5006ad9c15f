//! `RDEF`, the reflection of a shader for Shader Model 4 or 5: its bindings and its buffers.

use super::{records, string, words};
use crate::buffers::{Buffer, Declaration, MAX_DEPTH, MAX_MEMBERS, Packing, Scalar, Shape};
use crate::names::{self, Names};
use crate::{Block, Cell, Field, ResourceClass, Section};

/// The class and the HLSL type of each kind of binding. The two with no type take it from their dimension.
const BINDINGS: [(ResourceClass, &str); 12] = {
    use ResourceClass::*;
    [
        (Cbv, "cbuffer"),
        (Srv, "tbuffer"),
        (Srv, ""),
        (Sampler, "SamplerState"),
        (Uav, ""),
        (Srv, "StructuredBuffer"),
        (Uav, "RWStructuredBuffer"),
        (Srv, "ByteAddressBuffer"),
        (Uav, "RWByteAddressBuffer"),
        (Uav, "AppendStructuredBuffer"),
        (Uav, "ConsumeStructuredBuffer"),
        (Uav, "RWStructuredBuffer"),
    ]
};
#[rustfmt::skip]
const DIMENSIONS: Names = &[
    "", "Buffer", "Texture1D", "Texture1DArray", "Texture2D", "Texture2DArray", "Texture2DMS", "Texture2DMSArray",
    "Texture3D", "TextureCube", "TextureCubeArray",
];
const FORMATS: Names = &["", "unorm f32", "snorm f32", "i32", "u32", "f32", "", "f64"];
const SCALARS: [(u32, &str); 8] = [
    (1, "bool"),
    (2, "int"),
    (3, "float"),
    (19, "uint"),
    (39, "double"),
    (54, "min16float"),
    (56, "min16int"),
    (57, "min16uint"),
];
/// By the kind in the first word of the code.
const PROFILES: Names = &["ps", "vs", "gs", "hs", "ds", "cs"];

const COMPARISON_SAMPLER: u32 = 2;
/// The kind of buffer that describes the element of a structured buffer.
const ELEMENT: u32 = 3;

/// The profile and the compiler, from the code and the reflection.
pub(crate) fn summary(code: &[u8], reflection: Option<&[u8]>) -> Section {
    let profile = words(code, 0).and_then(|[version]| {
        Some(format!("{}_{}_{}", names::name(PROFILES, version >> 16)?, version >> 4 & 15, version & 15))
    });
    let compiler = reflection.and_then(|body| string(body, words::<7>(body, 0)?[6]));
    let fields = [("Shader model", profile), ("Compiler", compiler)];
    let fields = fields.into_iter().filter_map(|(label, value)| Some(Field::new(label, value?))).collect();
    let note = "This shader's code is not DXIL, but the older format of Shader Models 4 and 5. It was not read or checked. \
        What is shown here comes from the container's other parts.";
    Section::new("Shader", vec![Block::Fields(fields), Block::Note(note.to_owned())])
}

/// `None` if the part is damaged.
pub(crate) fn sections(body: &[u8]) -> Option<Vec<Section>> {
    let [buffer_count, buffers, binding_count, bindings, version] = words(body, 0)?;
    // From Shader Model 5 on, the header gives the size of each record.
    let [binding_size, variable_size] = if version >> 8 & 0xff >= 5 { words(body, 40)? } else { [32, 24] };
    let rows: Vec<_> = records(body, bindings, binding_count, binding_size)?
        .map(|record| binding(body, record))
        .collect::<Option<_>>()?;
    let table = Block::table("", &["Binding", "Name", "Type", "Format"], rows);
    let mut reader = Reader { body, variable_size, fuel: MAX_MEMBERS };
    let layouts: Vec<_> =
        records(body, buffers, buffer_count, 24)?.filter_map(|record| reader.buffer(record)).collect();
    let sections = [("Resources", Vec::from_iter(table)), ("Buffers", layouts)];
    Some(
        sections
            .into_iter()
            .filter(|(_, blocks)| !blocks.is_empty())
            .map(|(title, blocks)| Section::new(title, blocks))
            .collect(),
    )
}

fn binding(body: &[u8], record: &[u8]) -> Option<Vec<Cell>> {
    let [name, kind, format, dimension, _, register, count, flags] = words(record, 0)?;
    let [space] = words(record, 32).unwrap_or_default();
    let (class, ty) = *BINDINGS.get(kind as usize)?;
    let dimension = names::name(DIMENSIONS, dimension).unwrap_or("unknown");
    let ty = match (class, ty) {
        (ResourceClass::Sampler, _) if flags & COMPARISON_SAMPLER != 0 => "SamplerComparisonState".to_owned(),
        (ResourceClass::Uav, "") => format!("RW{dimension}"),
        (_, "") => dimension.to_owned(),
        _ => ty.to_owned(),
    };
    let binding = class.binding(register, if count == 0 { u32::MAX } else { count }, space);
    Some(
        [binding, string(body, name)?, ty, names::name(FORMATS, format).unwrap_or_default().to_owned()]
            .map(Cell::from)
            .into(),
    )
}

struct Reader<'b> {
    body: &'b [u8],
    variable_size: u32,
    /// How many more members may be read.
    fuel: usize,
}

impl Reader<'_> {
    fn buffer(&mut self, record: &[u8]) -> Option<Block> {
        let [name, count, variables, bytes, _, kind] = words(record, 0)?;
        let variables = records(self.body, variables, count, self.variable_size)?.map(|variable| {
            let [name, offset, _, _, ty] = words(variable, 0)?;
            self.member([name, ty, offset], 0)
        });
        let mut members: Vec<_> = variables.collect::<Option<_>>()?;
        let buffer = match kind {
            ELEMENT => Buffer::of_element(members.pop()?, false),
            _ => Buffer { packing: Packing::Constant, members, is_inferred: false },
        };
        Some(buffer.block(&string(self.body, name)?, bytes))
    }

    fn member(&mut self, [name, ty, offset]: [u32; 3], depth: usize) -> Option<Declaration> {
        self.fuel = self.fuel.checked_sub(1).filter(|_| depth < MAX_DEPTH)?;
        let [kinds, size, counts, members] = words(self.body, ty as usize)?;
        let [(class, scalar), (rows, columns), (length, member_count)] =
            [kinds, size, counts].map(|word| (word & 0xffff, word >> 16));
        let scalar = SCALARS.iter().find(|row| row.0 == scalar).and_then(|row| Scalar::named(row.1));
        let shape = match class {
            0 | 1 => Shape::Vector { scalar: scalar?, lanes: columns },
            2 | 3 => Shape::Matrix { scalar: scalar?, rows, columns, is_row_major: class == 2 },
            _ => {
                let members = records(self.body, members, member_count, 12)?
                    .map(|member| self.member(words(member, 0)?, depth + 1));
                let members = members.collect::<Option<_>>()?;
                // Only Shader Model 5 names its types.
                let name = words(self.body, ty as usize + 32)
                    .filter(|_| self.variable_size > 24)
                    .and_then(|[name]| string(self.body, name));
                Shape::Struct { name: name.unwrap_or_else(|| "struct".to_owned()), members, bytes: None }
            }
        };
        Some(Declaration::new(
            string(self.body, name)?,
            offset,
            Vec::from_iter((length > 0).then_some(length.into())),
            shape,
        ))
    }
}
