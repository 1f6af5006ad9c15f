//! What DXIL reads into the names of LLVM's types.

use irlens_llvm::ir::{FloatKind, Module, Type, TypeId};

pub(super) fn struct_name(module: &Module, ty: TypeId) -> Option<&str> {
    let Type::Named(id) = module.ty(ty) else { return None };
    std::str::from_utf8(module.name_bytes(module.structs[id].name)).ok()
}

/// The `ResRet` of `%dx.types.ResRet.f32`.
pub(super) fn dxil_struct(module: &Module, ty: TypeId) -> Option<&str> {
    struct_name(module, ty)?.strip_prefix("dx.types.")?.split('.').next()
}

/// A number or a vector as the name of an overload has it, such as `v4f32`. Other types have no such name.
pub(super) fn spelling(module: &Module, ty: TypeId) -> String {
    match module.ty(ty) {
        Type::Void => "void".to_owned(),
        Type::Int(bits) => format!("i{bits}"),
        Type::Float(kind @ (FloatKind::Half | FloatKind::Single | FloatKind::Double)) => format!("f{}", kind.bits()),
        Type::Vector { len, element, .. } => format!("v{len}{}", spelling(module, element)),
        _ => "?".to_owned(),
    }
}

/// The element of an array of any rank, and the length of each dimension. Any other type is its own element.
pub(super) fn without_arrays(module: &Module, mut ty: TypeId) -> (TypeId, Vec<u64>) {
    let mut lengths = Vec::new();
    while let Type::Array { len, element } = module.ty(ty) {
        lengths.push(len);
        ty = element;
    }
    (ty, lengths)
}

/// Whether it is a handle, or one of HLSL's classes of texture, buffer or sampler.
pub(super) fn is_resource_class(module: &Module, ty: TypeId) -> bool {
    #[rustfmt::skip]
    const CLASSES: &[&str] = &[
        "Buffer<", "StructuredBuffer<", "AppendStructuredBuffer<", "ConsumeStructuredBuffer<", "ConstantBuffer<",
        "TextureBuffer<", "Texture1D<", "Texture1DArray<", "Texture2D<", "Texture2DArray<", "Texture2DMS<",
        "Texture2DMSArray<", "Texture3D<", "TextureCube<", "TextureCubeArray<", "ByteAddressBuffer", "SamplerState",
        "SamplerComparisonState", "RaytracingAccelerationStructure",
    ];
    let name = struct_name(module, ty).unwrap_or_default();
    let Some(name) = name.strip_prefix("class.").or(name.strip_prefix("struct.")) else {
        return name == "dx.types.Handle";
    };
    let name =
        ["RW", "RasterizerOrdered", "Feedback"].iter().find_map(|prefix| name.strip_prefix(prefix)).unwrap_or(name);
    CLASSES.iter().any(|class| if class.ends_with('<') { name.starts_with(class) } else { name == *class })
}
