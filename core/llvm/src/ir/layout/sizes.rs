//! The size and alignment of each type. Arithmetic saturates, so an absurd type is merely huge.

use super::DataLayout;
use crate::ir::{Module, StructBody, Type, TypeId};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size {
    /// For a scalable type, the least.
    pub bits: u64,
    pub scalable: bool,
    /// The alignment that the ABI requires, in bytes.
    pub align: u64,
}

impl Size {
    /// The bytes that a store may write.
    pub fn store_bytes(self) -> u64 {
        self.bits.div_ceil(8)
    }

    /// The distance between the elements of an array.
    pub fn alloc_bytes(self) -> u64 {
        align_up(self.store_bytes(), self.align)
    }
}

fn align_up(bytes: u64, align: u64) -> u64 {
    bytes.checked_next_multiple_of(align).unwrap_or(u64::MAX)
}

/// The sizes of all types of a module.
pub struct Sizes {
    by_type: Vec<Option<Size>>,
}

impl Sizes {
    pub fn new(module: &Module, layout: &DataLayout) -> Self {
        let mut sizes = Self { by_type: vec![None; module.types.len()] };
        let mut entered = vec![false; module.types.len()];
        // A named struct can precede its fields. One that holds itself meets its own `None`, and has no size.
        let mut stack: Vec<_> = module.types.ids().rev().map(|ty| (ty, false)).collect();
        while let Some((ty, has_parts)) = stack.pop() {
            if has_parts {
                sizes.by_type[ty.index()] = sizes.measure(module, layout, ty);
            } else if !std::mem::replace(&mut entered[ty.index()], true) {
                stack.push((ty, true));
                stack.extend(parts(module, ty).iter().map(|&part| (part, false)));
            }
        }
        sizes
    }

    /// `None` if the type has no size, or none that is known.
    pub fn of(&self, ty: TypeId) -> Option<Size> {
        *self.by_type.get(ty.index())?
    }

    /// The offset in bytes of each field of a struct that has a size.
    pub fn field_offsets<'a>(&'a self, module: &'a Module, ty: TypeId) -> impl Iterator<Item = u64> + 'a {
        let packed = is_packed(module, ty);
        module.fields(ty).unwrap_or_default().iter().scan(0, move |end, &field| {
            let size = self.of(field)?;
            let offset = if packed { *end } else { align_up(*end, size.align) };
            *end = offset.saturating_add(size.alloc_bytes());
            Some(offset)
        })
    }

    fn measure(&self, module: &Module, layout: &DataLayout, ty: TypeId) -> Option<Size> {
        match module.ty(ty) {
            Type::Int(bits) | Type::Byte(bits) => Some(layout.integer_size(bits)),
            Type::Float(kind) => Some(natural_size(kind.bits().into(), &layout.float_aligns)),
            Type::Pointer { space, .. } => Some(layout.pointer_size(space)),
            Type::X86Mmx => Some(layout.vector_size(64, false)),
            Type::X86Amx => Some(Size { bits: 8192, scalable: false, align: 64 }),
            Type::Array { len, element } => self.of(element).map(|element| repeated(element, len)),
            Type::Vector { len, element, scalable } => {
                let lane = self.of(element)?;
                let size = layout.vector_size(lane.bits.saturating_mul(len.into()), scalable);
                let is_listed = u32::try_from(size.bits).is_ok_and(|bits| layout.vector_aligns.contains_key(&bits));
                Some(if layout.vectors_align_as_elements && !is_listed {
                    Size { align: lane.align, ..size }
                } else {
                    size
                })
            }
            Type::Struct { .. } | Type::Named(_) => self.measure_struct(module, layout, ty),
            Type::Target { name, types, numbers } => {
                let inner = module.type_lists[types].first().and_then(|&inner| self.of(inner));
                target_size(layout, module.bytes(name), inner, &module.number_lists[numbers])
            }
            Type::Error | Type::Void | Type::Label | Type::Metadata | Type::Token | Type::Function(_) => None,
        }
    }

    fn measure_struct(&self, module: &Module, layout: &DataLayout, ty: TypeId) -> Option<Size> {
        let fields = module.fields(ty)?;
        let packed = is_packed(module, ty);
        let (mut align, mut scalable, mut last_bytes) = (1, false, 0);
        for &field in fields {
            let size = self.of(field)?;
            align = if packed { 1 } else { align.max(size.align) };
            scalable |= size.scalable;
            last_bytes = size.alloc_bytes();
        }
        let end = self.field_offsets(module, ty).last().unwrap_or(0).saturating_add(last_bytes);
        let bits = align_up(end, align).saturating_mul(8);
        Some(Size { bits, scalable, align: if packed { 1 } else { align.max(layout.aggregate_align.into()) } })
    }
}

/// The types whose sizes decide that of `ty`.
fn parts(module: &Module, ty: TypeId) -> &[TypeId] {
    match &module.types[ty] {
        Type::Array { element, .. } | Type::Vector { element, .. } => std::slice::from_ref(element),
        Type::Target { types, .. } => &module.type_lists[*types],
        _ => module.fields(ty).unwrap_or_default(),
    }
}

fn is_packed(module: &Module, ty: TypeId) -> bool {
    match module.ty(ty) {
        Type::Struct { packed, .. } => packed,
        Type::Named(named) => matches!(module.structs[named].body, StructBody::Fields { packed: true, .. }),
        _ => false,
    }
}

fn repeated(element: Size, count: u64) -> Size {
    Size { bits: element.alloc_bytes().saturating_mul(count).saturating_mul(8), ..element }
}

/// Aligned as `aligns` says for this very width, or else to its own size.
fn natural_size(bits: u64, aligns: &std::collections::BTreeMap<u32, u32>) -> Size {
    let listed = u32::try_from(bits).ok().and_then(|bits| aligns.get(&bits));
    let align = listed.map_or_else(|| bits.div_ceil(8).next_power_of_two(), |&align| align.into());
    Size { bits, scalable: false, align }
}

/// A target type lies in memory as an ordinary type that LLVM picks by its name.
fn target_size(layout: &DataLayout, name: &[u8], inner: Option<Size>, numbers: &[u64]) -> Option<Size> {
    let bytes = |count| repeated(layout.integer_size(8), count);
    match (name, numbers) {
        (b"aarch64.svcount", _) => Some(layout.vector_size(16, true)),
        (b"riscv.vector.tuple", &[count]) => Some(layout.vector_size(inner?.bits.max(64).saturating_mul(count), true)),
        (b"amdgcn.named.barrier", _) => Some(layout.vector_size(128, false)),
        (b"llvm.test.vectorelement", _) => Some(layout.integer_size(32)),
        (b"spirv.IntegralConstant" | b"spirv.Literal", _) => None,
        (b"spirv.Padding" | b"dx.Padding", &[count]) => Some(bytes(count)),
        (b"spirv.Type", &[_, size @ 1..=u64::MAX, align @ 1..=0x10_0000]) => {
            Some(repeated(layout.integer_size(align as u32 * 8), size / align))
        }
        (b"spirv.Type", _) => Some(layout.integer_size(32)),
        _ => (name.starts_with(b"spirv.") || name.starts_with(b"dx.")).then(|| layout.pointer_size(0)),
    }
}

impl DataLayout {
    /// Aligned like the next wider integer that is listed, or else like the widest.
    fn integer_size(&self, bits: u32) -> Size {
        let listed = self.integer_aligns.range(bits..).next().or(self.integer_aligns.last_key_value());
        Size { bits: bits.into(), scalable: false, align: listed.map_or(1, |(_, &align)| align.into()) }
    }

    fn vector_size(&self, bits: u64, scalable: bool) -> Size {
        Size { scalable, ..natural_size(bits, &self.vector_aligns) }
    }

    fn pointer_size(&self, space: u32) -> Size {
        let pointer = self.pointer(space);
        Size { bits: pointer.bits.into(), scalable: false, align: pointer.align.into() }
    }
}
