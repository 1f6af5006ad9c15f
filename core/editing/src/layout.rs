//! How each named struct lies in memory.

use irlens_core::Analysis;
use serde::Serialize;

use crate::debug_types::DebugTypes;
use crate::names::Spelt;

/// Sizes and offsets are in bytes.
#[derive(Serialize)]
pub struct StructLayout {
    /// With its `%`.
    pub name: String,
    /// `None` for a struct that is opaque, broken or scalable. Then no fields are given.
    pub size: Option<u64>,
    pub align: Option<u64>,
    pub fields: Vec<FieldLayout>,
    /// Whose data layout was taken, if the module gives none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub assumed_layout: Option<&'static str>,
}

#[derive(Serialize)]
pub struct FieldLayout {
    pub offset: u64,
    pub size: u64,
    /// The bytes between it and the next field, or the struct's end.
    pub padding: u64,
    pub r#type: String,
    /// From debug info.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
}

/// In the order of the file.
pub fn struct_layouts(analysis: &Analysis) -> impl Iterator<Item = StructLayout> {
    analysis.document().into_iter().flat_map(|document| {
        let (module, (layout, sizes)) = (document.module, document.sizes());
        let types = DebugTypes::new(module);
        module.struct_order.iter().map(move |&id| {
            let (name, ty) = (format!("%{}", Spelt::of(module, module.structs[id].name)), module.structs[id].ty);
            let size = sizes.of(ty).filter(|size| !size.scalable && size.bits < u64::MAX);
            let (align, size) = (size.map(|size| size.align), size.map(|size| size.alloc_bytes()));
            let offsets: Vec<_> = sizes.field_offsets(module, ty).chain(size).collect();
            let field = |(&field, bounds): (_, &[u64])| {
                let (offset, bytes) = (bounds[0], sizes.of(field)?.alloc_bytes());
                let name = types.member_of_struct(ty, size?, offset).filter(|_| bytes > 0);
                let padding = bounds[1].saturating_sub(offset).saturating_sub(bytes);
                Some(FieldLayout { offset, size: bytes, padding, r#type: module.describe_type(field), name })
            };
            let fields = module.fields(ty).unwrap_or_default().iter().zip(offsets.windows(2)).filter_map(field);
            StructLayout { name, size, align, fields: fields.collect(), assumed_layout: layout.assumed }
        })
    })
}
