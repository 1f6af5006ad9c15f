//! The sizes of types as DXC works them out, which is not as LLVM does: a vector is laid out like an array.

use foldhash::HashMap;

use irlens_llvm::ir::{Module, Type, TypeId};

/// HLSL's types are shallow. A deeper one is left without a size, and so unchecked.
const MAX_DEPTH: u32 = 64;

pub(super) struct Sizes<'m> {
    module: &'m Module,
    /// Without native 16-bit types, the data layout pads every narrow number to 32 bits.
    pads_narrow_numbers: bool,
    /// The size and the alignment.
    known: HashMap<TypeId, Option<(u64, u64)>>,
    /// Of the fields of each struct that has been measured.
    offsets: HashMap<TypeId, Vec<u64>>,
}

impl<'m> Sizes<'m> {
    pub fn new(module: &'m Module) -> Self {
        let layout = module.text(module.header.data_layout.unwrap_or_default());
        Self {
            module,
            pads_narrow_numbers: layout.split('-').any(|part| part == "i16:32"),
            known: HashMap::default(),
            offsets: HashMap::default(),
        }
    }

    pub fn bytes(&mut self, ty: TypeId) -> Option<u64> {
        self.measure(ty, 0).map(|(size, _)| size)
    }

    /// The type of a field or an element, and its offset.
    pub fn part(&mut self, ty: TypeId, index: i64) -> Option<(TypeId, i64)> {
        if let Type::Array { element, .. } | Type::Vector { element, .. } = self.module.ty(ty) {
            return Some((element, index.wrapping_mul(self.bytes(element)? as i64)));
        }
        self.bytes(ty)?;
        let index = usize::try_from(index).ok()?;
        Some((*self.module.fields(ty)?.get(index)?, *self.offsets.get(&ty)?.get(index)? as i64))
    }

    fn measure(&mut self, ty: TypeId, depth: u32) -> Option<(u64, u64)> {
        if let Some(&known) = self.known.get(&ty) {
            return known;
        }
        let measured = if depth < MAX_DEPTH { self.work_out(ty, depth + 1) } else { None };
        self.known.insert(ty, measured);
        measured
    }

    fn work_out(&mut self, ty: TypeId, depth: u32) -> Option<(u64, u64)> {
        let number = |bits: u32| {
            let bytes = u64::from(bits).div_ceil(8).max(if self.pads_narrow_numbers || bits == 1 { 4 } else { 1 });
            Some((bytes, bytes))
        };
        let (len, element) = match self.module.ty(ty) {
            Type::Int(bits) => return number(bits),
            Type::Float(kind) => return number(kind.bits()),
            Type::Pointer { .. } => return number(32),
            Type::Array { len, element } => (len, element),
            Type::Vector { len, element, .. } => (len.into(), element),
            _ => {
                let (mut size, mut align) = (0u64, 1);
                for &field in self.module.fields(ty)? {
                    let (field_size, field_align) = self.measure(field, depth)?;
                    let offset = size.checked_next_multiple_of(field_align)?;
                    self.offsets.entry(ty).or_default().push(offset);
                    size = offset.checked_add(field_size)?;
                    align = align.max(field_align);
                }
                return Some((size.checked_next_multiple_of(align)?, align));
            }
        };
        self.measure(element, depth).map(|(size, align)| (size.saturating_mul(len), align))
    }
}
