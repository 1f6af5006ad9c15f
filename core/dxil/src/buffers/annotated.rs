//! Declares a buffer's members from the type of its resource, and from the annotations of that type if it has any.

use super::{Buffer, Declaration, MAX_DEPTH, MAX_MEMBERS, Packing, ROW_BYTES, Scalar, Shape, plain_struct_name};
use crate::names::{flag, kind};
use crate::read::{Annotations, FieldAnnotation};
use crate::sizes::Sizes;
use crate::types::{struct_name, without_arrays};
use crate::{Report, Resource, Sourced};
use irlens_llvm::ir::{FloatKind, Module, Type, TypeId};

pub(crate) struct Declarer<'a> {
    module: &'a Module,
    annotations: &'a Annotations,
    sizes: Sizes<'a>,
    has_native_16_bits: bool,
    /// How many more members may be read.
    fuel: usize,
    /// Whether the current buffer has a struct that is not annotated.
    is_inferred: bool,
}

impl<'a> Declarer<'a> {
    pub fn new(module: &'a Module, report: &Report, annotations: &'a Annotations) -> Self {
        let has_native_16_bits = report.declares(flag::NATIVE_LOW_PRECISION);
        Self {
            module,
            annotations,
            sizes: Sizes::new(module),
            has_native_16_bits,
            fuel: MAX_MEMBERS,
            is_inferred: false,
        }
    }

    /// `None` if the resource is no constant or structured buffer, or if its type does not tell its layout.
    pub fn buffer(&mut self, resource: &Resource) -> Option<Buffer> {
        let (class, _) = without_arrays(self.module, resource.symbol_type(self.module)?);
        self.is_inferred = false;
        match resource.kind.number {
            kind::CBUFFER | kind::TBUFFER => {
                let members = self.members(class, Packing::Constant, 0)?;
                // `packoffset` leaves no trace in the types, but it seldom leaves the size as it was.
                let end = members
                    .last()
                    .map_or(0, |last| u64::from(*last.offset).saturating_add(last.laid(Packing::Constant).bytes));
                let fits = !self.is_inferred || resource.size_bytes.is_none_or(|bytes| u64::from(*bytes) == end);
                fits.then_some(Buffer { packing: Packing::Constant, members, is_inferred: self.is_inferred })
            }
            kind::STRUCTURED_BUFFER => {
                let field = self.annotations.get(&class).and_then(|class| class.fields.first());
                let element = self.member(*self.module.fields(class)?.first()?, field, Packing::Structured, 0)?;
                // Only the class's annotation tells how a matrix is stored, and the sign of an integer.
                self.is_inferred |= field.is_none() && !matches!(element.shape, Shape::Struct { .. });
                Some(Buffer::of_element(element, self.is_inferred))
            }
            _ => None,
        }
    }

    fn members(&mut self, ty: TypeId, packing: Packing, depth: usize) -> Option<Vec<Declaration>> {
        let (annotation, fields) = (self.annotations.get(&ty), self.module.fields(ty)?);
        self.is_inferred |= annotation.is_none() && !fields.is_empty();
        let (mut members, mut end) = (Vec::new(), 0);
        for (index, &field) in fields.iter().enumerate().take(annotation.map_or(usize::MAX, |own| own.fields.len())) {
            let annotation = annotation.map(|own| &own.fields[index]);
            let mut member = self.member(field, annotation, packing, depth)?;
            member.offset = match (packing, annotation.and_then(|own| own.offset)) {
                (Packing::Structured, _) => Sourced::nowhere(self.sizes.part(ty, index as i64)?.1.try_into().ok()?),
                (Packing::Constant, Some(offset)) => offset,
                (Packing::Constant, None) => {
                    let bytes = member.laid(packing).bytes;
                    let offset = next_offset(end, &member, bytes);
                    end = offset.checked_add(bytes).filter(|&end| end <= u32::MAX.into())?;
                    Sourced::nowhere(offset as u32)
                }
            };
            if member.name.is_empty() {
                member.name.value = format!("field{index}");
            }
            members.push(member);
        }
        Some(members)
    }

    fn member(
        &mut self,
        ty: TypeId,
        annotation: Option<&FieldAnnotation>,
        packing: Packing,
        depth: usize,
    ) -> Option<Declaration> {
        let module = self.module;
        let (mut element, mut lengths) = without_arrays(module, ty);
        let depth = depth + 1 + lengths.len();
        self.fuel = self.fuel.checked_sub(1).filter(|_| depth <= MAX_DEPTH)?;
        let name = struct_name(module, element).unwrap_or_default();
        let mut matrix = annotation.and_then(|own| own.matrix);
        // A matrix is a struct around its rows. In the layouts that are made for reflection, it is a bare array.
        if name.starts_with("class.matrix.") {
            let (row, rows) = without_arrays(module, *module.fields(element)?.first()?);
            matrix = matrix.or(Some([*rows.first()? as u32, module.ty(row).lanes()?.0, 2]));
            element = row;
        } else if matrix.is_some() {
            lengths.pop();
        }
        let shape = match (matrix, module.ty(element)) {
            (None, Type::Named(_) | Type::Struct { .. }) => Shape::Struct {
                name: plain_struct_name(name),
                members: self.members(element, packing, depth)?,
                bytes: self.annotations.get(&element).map(|own| *own.bytes),
            },
            (_, numbers) => {
                let component = annotation.and_then(|own| own.component).or(component_of(module.scalar(element)))?;
                let scalar = Scalar::of_component(component, self.has_native_16_bits)?;
                match matrix {
                    Some([rows, columns, order]) => Shape::Matrix { scalar, rows, columns, is_row_major: order == 1 },
                    None => Shape::Vector { scalar, lanes: numbers.lanes().map_or(1, |(lanes, _)| lanes) },
                }
            }
        };
        let name = annotation.and_then(name_of).unwrap_or_default();
        self.fuel = self.fuel.checked_sub(name.len() / 16)?;
        Some(Declaration { name, offset: Sourced::default(), lengths, shape })
    }
}

/// The bit fields of one word are named together: `red:5, green:6`.
fn name_of(field: &FieldAnnotation) -> Option<Sourced<String>> {
    let Some(first) = field.bit_fields.first() else { return field.name.clone() };
    let name =
        |bits: &FieldAnnotation| format!("{}:{}", bits.name.as_ref().map_or("", |name| name), bits.bits.unwrap_or(0));
    Some(first.name.as_ref()?.with(field.bit_fields.iter().map(name).collect::<Vec<_>>().join(", ")))
}

/// LLVM's integers have no sign, so they are all taken as signed.
fn component_of(scalar: Type) -> Option<u32> {
    Some(match scalar {
        Type::Int(1) => 1,
        Type::Int(16) => 2,
        Type::Int(32) => 4,
        Type::Int(64) => 6,
        Type::Float(FloatKind::Half) => 8,
        Type::Float(FloatKind::Single) => 9,
        Type::Float(FloatKind::Double) => 10,
        _ => return None,
    })
}

/// Where HLSL puts a member of a constant buffer. Only a scalar or a vector shares a register, and only if it fits.
fn next_offset(end: u64, member: &Declaration, bytes: u64) -> u64 {
    let aligned = end.next_multiple_of(member.shape.alignment());
    let shares = member.lengths.is_empty() && !matches!(member.shape, Shape::Struct { .. });
    if shares && bytes <= ROW_BYTES - aligned % ROW_BYTES { aligned } else { end.next_multiple_of(ROW_BYTES) }
}
