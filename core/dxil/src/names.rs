//! What DXIL's numbers mean. Each table is indexed by the number, and an empty name is a gap.

pub(super) type Names = &'static [&'static str];

#[rustfmt::skip]
mod tables {
    use super::Names;

    pub const RESOURCE_KINDS: Names = &[
        "", "Texture1D", "Texture2D", "Texture2DMS", "Texture3D", "TextureCube", "Texture1DArray", "Texture2DArray",
        "Texture2DMSArray", "TextureCubeArray", "Buffer", "ByteAddressBuffer", "StructuredBuffer", "cbuffer", "sampler",
        "tbuffer", "RaytracingAccelerationStructure", "FeedbackTexture2D", "FeedbackTexture2DArray",
    ];
    pub const SAMPLER_KINDS: Names = &["default", "comparison", "mono"];
    pub const FEEDBACK_KINDS: Names = &["minimum mip", "mip region used"];
    pub const COMPONENT_TYPES: Names = &[
        "", "i1", "i16", "u16", "i32", "u32", "i64", "u64", "f16", "f32", "f64", "snorm f16", "unorm f16", "snorm f32",
        "unorm f32", "snorm f64", "unorm f64", "packed s8x4", "packed u8x4", "i8", "u8", "f8 e4m3", "f8 e5m2", "bf16",
    ];
    /// With `SV_` before them, these are also the semantics.
    pub const SEMANTIC_KINDS: Names = &[
        "Arbitrary", "VertexID", "InstanceID", "Position", "RenderTargetArrayIndex", "ViewportArrayIndex",
        "ClipDistance", "CullDistance", "OutputControlPointID", "DomainLocation", "PrimitiveID", "GSInstanceID",
        "SampleIndex", "IsFrontFace", "Coverage", "InnerCoverage", "Target", "Depth", "DepthLessEqual",
        "DepthGreaterEqual", "StencilRef", "DispatchThreadID", "GroupID", "GroupIndex", "GroupThreadID", "TessFactor",
        "InsideTessFactor", "ViewID", "Barycentrics", "ShadingRate", "CullPrimitive", "StartVertexLocation",
        "StartInstanceLocation",
    ];
    pub const INTERPOLATIONS: Names = &[
        "none", "constant", "linear", "centroid", "noperspective", "noperspective centroid", "sample",
        "noperspective sample",
    ];
    pub const INPUT_PRIMITIVES: Names = &[
        "", "point", "line", "triangle", "", "", "line with adjacency", "triangle with adjacency",
        "patch of 1", "patch of 2", "patch of 3", "patch of 4", "patch of 5", "patch of 6", "patch of 7", "patch of 8",
        "patch of 9", "patch of 10", "patch of 11", "patch of 12", "patch of 13", "patch of 14", "patch of 15",
        "patch of 16", "patch of 17", "patch of 18", "patch of 19", "patch of 20", "patch of 21", "patch of 22",
        "patch of 23", "patch of 24", "patch of 25", "patch of 26", "patch of 27", "patch of 28", "patch of 29",
        "patch of 30", "patch of 31", "patch of 32",
    ];
    pub const TOPOLOGIES: Names = &["", "points", "line list", "line strip", "triangle list", "triangle strip"];
    pub const DOMAINS: Names = &["", "isoline", "tri", "quad"];
    pub const PARTITIONINGS: Names = &["", "integer", "pow2", "fractional odd", "fractional even"];
    pub const TESSELLATOR_OUTPUTS: Names = &["", "point", "line", "triangle cw", "triangle ccw"];
    pub const MESH_TOPOLOGIES: Names = &["", "line", "triangle"];
    pub const LAUNCH_TYPES: Names = &["", "broadcasting", "coalescing", "thread"];
}
pub(super) use tables::*;

/// Each bit of the shader flags, with the bit of the container's `SFI0` part that repeats it.
pub(super) const SHADER_FLAGS: &[(&str, Option<u8>)] = &[
    ("optimisations disabled", None),
    ("no math refactoring", None),
    ("doubles", Some(0)),
    ("early depth-stencil", None),
    ("raw and structured buffers", None),
    ("low precision", Some(4)),
    ("double extensions", Some(5)),
    ("msad", Some(6)),
    ("all resources bound", None),
    ("viewport and render target index from any stage", Some(13)),
    ("inner coverage", Some(10)),
    ("stencil reference", Some(9)),
    ("tiled resources", Some(8)),
    ("typed UAV loads of additional formats", Some(11)),
    ("level 9 comparison filtering", Some(7)),
    ("64 UAVs", Some(3)),
    ("UAVs at every stage", Some(2)),
    ("raw and structured buffers in compute 4.x", Some(1)),
    ("rasterizer-ordered views", Some(12)),
    ("wave operations", Some(14)),
    ("64-bit integers", Some(15)),
    ("view id", Some(16)),
    ("barycentrics", Some(17)),
    ("native low precision", Some(18)),
    ("shading rate", Some(19)),
    ("ray tracing 1.1", Some(20)),
    ("sampler feedback", Some(21)),
    ("64-bit atomics on typed resources", Some(22)),
    ("64-bit atomics on groupshared memory", Some(23)),
    ("derivatives in mesh and amplification shaders", Some(24)),
    ("resource heap indexing", Some(25)),
    ("sampler heap indexing", Some(26)),
    ("64-bit atomics on heap resources", Some(28)),
    ("resources do not alias", None),
    ("advanced texture operations", Some(29)),
    ("writable multisampled textures", Some(30)),
    ("wave matrices", Some(27)),
    ("comparison sampling with gradient or bias", Some(31)),
    ("extended command information", Some(32)),
    ("uses derivatives", Some(40)),
    ("needs a thread group", Some(41)),
];

/// The numbers of the shader flags that rules single out.
pub(super) mod flag {
    /// Those that record options of the compiler, and those that DXC's validator takes on trust.
    pub const CHOSEN: u64 = 1 | 1 << 1 | 1 << 3 | 1 << 8 | 1 << 14 | 1 << 18 | 1 << 23 | u64::MAX << 41;
    pub const DOUBLES: u32 = 2;
    pub const RAW_BUFFERS: u32 = 4;
    pub const LOW_PRECISION: u32 = 5;
    pub const DOUBLE_EXTENSIONS: u32 = 6;
    pub const MSAD: u32 = 7;
    pub const ARRAY_INDEX: u32 = 9;
    pub const INNER_COVERAGE: u32 = 10;
    pub const STENCIL_REFERENCE: u32 = 11;
    pub const TILED_RESOURCES: u32 = 12;
    pub const TYPED_UAV_LOADS: u32 = 13;
    pub const MANY_UAVS: u32 = 15;
    pub const UAVS_AT_EVERY_STAGE: u32 = 16;

    pub const WAVE_OPERATIONS: u32 = 19;
    pub const INT64: u32 = 20;
    pub const VIEW_ID: u32 = 21;
    pub const BARYCENTRICS: u32 = 22;
    pub const NATIVE_LOW_PRECISION: u32 = 23;
    pub const SHADING_RATE: u32 = 24;
    pub const RAY_TRACING_1_1: u32 = 25;
    pub const TYPED_ATOMIC64: u32 = 27;
    pub const GROUPSHARED_ATOMIC64: u32 = 28;
    pub const MESH_DERIVATIVES: u32 = 29;
    pub const RESOURCE_HEAP: u32 = 30;
    pub const SAMPLER_HEAP: u32 = 31;
    pub const HEAP_ATOMIC64: u32 = 32;
    pub const NO_ALIASING: u32 = 33;
    pub const ADVANCED_TEXTURES: u32 = 34;
    pub const WRITABLE_MULTISAMPLED: u32 = 35;
    pub const WAVE_MATRICES: u32 = 36;
    pub const COMPARISON_GRADIENTS: u32 = 37;
    pub const COMMAND_INFORMATION: u32 = 38;
}

/// The numbers of resource kinds.
pub(super) mod kind {
    pub const TEXTURE_1D: u32 = 1;
    pub const TEXTURE_2D: u32 = 2;
    pub const TEXTURE_2D_MS: u32 = 3;
    pub const TEXTURE_3D: u32 = 4;
    pub const CUBE: u32 = 5;
    pub const TEXTURE_1D_ARRAY: u32 = 6;
    pub const TEXTURE_2D_ARRAY: u32 = 7;
    pub const TEXTURE_2D_MS_ARRAY: u32 = 8;
    pub const CUBE_ARRAY: u32 = 9;
    pub const TYPED_BUFFER: u32 = 10;
    pub const RAW_BUFFER: u32 = 11;
    pub const STRUCTURED_BUFFER: u32 = 12;
    pub const CBUFFER: u32 = 13;
    pub const SAMPLER: u32 = 14;
    pub const TBUFFER: u32 = 15;
    pub const ACCELERATION_STRUCTURE: u32 = 16;
    pub const FEEDBACK_2D: u32 = 17;
    pub const FEEDBACK_2D_ARRAY: u32 = 18;
}

pub(super) fn name(names: Names, number: u32) -> Option<&'static str> {
    names.get(number as usize).copied().filter(|name| !name.is_empty())
}

/// The numbers of the bits that are set.
pub(super) fn bits(word: u64) -> impl Iterator<Item = u32> {
    (0..64).filter(move |bit| word >> bit & 1 == 1)
}

pub(super) fn shader_flag(bit: u32) -> &'static str {
    SHADER_FLAGS.get(bit as usize).map_or("unknown", |row| row.0)
}

pub(super) fn feature(bit: u32) -> &'static str {
    SHADER_FLAGS.iter().find(|row| row.1.map(u32::from) == Some(bit)).map_or("unknown", |row| row.0)
}

/// `a, b or c`.
pub(super) fn either<'a>(words: impl IntoIterator<Item = &'a str>) -> String {
    let words: Vec<_> = words.into_iter().collect();
    match words.split_last() {
        Some((last, rest @ [_, ..])) => format!("{} or {last}", rest.join(", ")),
        _ => words.concat(),
    }
}
