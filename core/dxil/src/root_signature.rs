//! Root signatures, versions 1.0 to 1.2: what a pipeline binds to each register.

use serde::{Serialize, Serializer};

use super::names::{self, Names};
use super::parts::words;
use super::{Block, Cell, Field, ResourceClass, Stage};

#[rustfmt::skip]
const ROOT_FLAGS: Names = &[
    "ALLOW_INPUT_ASSEMBLER_INPUT_LAYOUT", "DENY_VERTEX_SHADER_ROOT_ACCESS", "DENY_HULL_SHADER_ROOT_ACCESS",
    "DENY_DOMAIN_SHADER_ROOT_ACCESS", "DENY_GEOMETRY_SHADER_ROOT_ACCESS", "DENY_PIXEL_SHADER_ROOT_ACCESS",
    "ALLOW_STREAM_OUTPUT", "LOCAL_ROOT_SIGNATURE", "DENY_AMPLIFICATION_SHADER_ROOT_ACCESS",
    "DENY_MESH_SHADER_ROOT_ACCESS", "CBV_SRV_UAV_HEAP_DIRECTLY_INDEXED", "SAMPLER_HEAP_DIRECTLY_INDEXED",
];
#[rustfmt::skip]
const DATA_FLAGS: Names = &[
    "DESCRIPTORS_VOLATILE", "DATA_VOLATILE", "DATA_STATIC_WHILE_SET_AT_EXECUTE", "DATA_STATIC", "", "", "", "", "", "",
    "", "", "", "", "", "", "DESCRIPTORS_STATIC_KEEPING_BUFFER_BOUNDS_CHECKS",
];
const SAMPLER_FLAGS: Names = &["UINT_BORDER_COLOR", "NON_NORMALIZED_COORDINATES"];
const VISIBILITIES: Names = &["all", "vertex", "hull", "domain", "geometry", "pixel", "amplification", "mesh"];
const ADDRESS_MODES: Names = &["", "WRAP", "MIRROR", "CLAMP", "BORDER", "MIRROR_ONCE"];
const COMPARISONS: Names =
    &["NONE", "NEVER", "LESS", "EQUAL", "LESS_EQUAL", "GREATER", "NOT_EQUAL", "GREATER_EQUAL", "ALWAYS"];
const BORDERS: Names = &["TRANSPARENT_BLACK", "OPAQUE_BLACK", "OPAQUE_WHITE", "OPAQUE_BLACK_UINT", "OPAQUE_WHITE_UINT"];

/// The count of an unbounded range, and the offset of a range that follows the one before it.
const UNSET: u32 = u32::MAX;

/// A root signature. It displays, and serialises, as the text of HLSL's `RootSignature` attribute.
#[derive(Clone, Debug)]
pub struct RootSignature {
    minor_version: u32,
    flags: u32,
    parameters: Vec<Parameter>,
}

#[derive(Clone, Debug)]
struct Parameter {
    kind: ParameterKind,
    visibility: u32,
    bindings: Vec<Binding>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum ParameterKind {
    Table,
    Constants,
    Descriptor,
    StaticSampler,
}

/// A run of registers.
#[derive(Clone, Debug)]
struct Binding {
    class: ResourceClass,
    register: u32,
    space: u32,
    count: u32,
    /// The rest of its HLSL arguments.
    options: Vec<String>,
}

pub(super) fn flag_names(names: Names, flags: u32) -> String {
    let name = |bit| names::name(names, bit).map_or_else(|| format!("{:#x}", 1u32 << bit), str::to_owned);
    names::bits(flags.into()).map(name).collect::<Vec<_>>().join(" | ")
}

fn flags_option(names: Names, flags: u32) -> Option<String> {
    (flags != 0).then(|| format!("flags={}", flag_names(names, flags)))
}

fn constant(prefix: &str, names: Names, number: u32) -> String {
    names::name(names, number)
        .map_or_else(|| number.to_string(), |name| format!("{prefix}{}", name.to_ascii_uppercase()))
}

/// A filter has two bits for each of mip, magnification and minification, one for anisotropy and two for reduction.
fn filter_name(filter: u32) -> String {
    let mode = |shift: u32| if filter >> shift & 1 == 1 { "LINEAR" } else { "POINT" };
    let modes = match (filter & 0x40 != 0, [mode(4), mode(2), mode(0)]) {
        (true, [.., "LINEAR"]) => "ANISOTROPIC".to_owned(),
        (true, _) => "MIN_MAG_ANISOTROPIC_MIP_POINT".to_owned(),
        (false, [min, mag, mip]) => {
            let unless = |same: bool, mode: &str| if same { String::new() } else { format!("_{mode}") };
            format!("MIN{}_MAG{}_MIP_{mip}", unless(min == mag, min), unless(mag == mip, mag))
        }
    };
    format!("FILTER_{}{modes}", ["", "COMPARISON_", "MINIMUM_", "MAXIMUM_"][filter as usize >> 7 & 3])
}

/// The offsets of `count` records of `size` bytes, if they all lie within `bytes`.
fn records(bytes: &[u8], count: u32, offset: u32, size: usize) -> Option<impl Iterator<Item = usize> + use<>> {
    let end = (count as usize).checked_mul(size)?.checked_add(offset as usize)?;
    (count == 0 || end <= bytes.len()).then(|| (offset as usize..end).step_by(size))
}

impl RootSignature {
    pub(super) fn read(bytes: &[u8]) -> Option<Self> {
        let [version @ 1..=3, count, offset, sampler_count, sampler_offset, flags] = words(bytes, 0)? else {
            return None;
        };
        let mut signature = Self { minor_version: version - 1, flags, parameters: Vec::new() };
        // Tables could share their ranges, and so describe far more than the input holds.
        let mut bindings_left = bytes.len() / 8;
        for at in records(bytes, count, offset, 12)? {
            let parameter = signature.parameter(bytes, words(bytes, at)?)?;
            bindings_left = bindings_left.checked_sub(parameter.bindings.len())?;
            signature.parameters.push(parameter);
        }
        for at in records(bytes, sampler_count, sampler_offset, if version == 3 { 56 } else { 52 })? {
            let flags = if version == 3 { words::<1>(bytes, at + 52)?[0] } else { 0 };
            signature.parameters.push(static_sampler(words(bytes, at)?, flags));
        }
        Some(signature)
    }

    fn parameter(&self, bytes: &[u8], [kind, visibility, at]: [u32; 3]) -> Option<Parameter> {
        let has_flags = self.minor_version > 0;
        let [first, second] = words(bytes, at as usize)?;
        let third = || words(bytes, at as usize + 8).map(|[word]| word);
        let single = |class, options: Option<String>| {
            vec![Binding { class, register: first, space: second, count: 1, options: Vec::from_iter(options) }]
        };
        let (kind, bindings) = match kind {
            0 => {
                let ranges = records(bytes, first, second, if has_flags { 24 } else { 20 })?;
                (ParameterKind::Table, ranges.map(|at| table_range(bytes, at, has_flags)).collect::<Option<_>>()?)
            }
            1 => {
                (ParameterKind::Constants, single(ResourceClass::Cbv, Some(format!("num32BitConstants={}", third()?))))
            }
            2..=4 => {
                let class = [ResourceClass::Cbv, ResourceClass::Srv, ResourceClass::Uav][kind as usize - 2];
                (
                    ParameterKind::Descriptor,
                    single(class, flags_option(DATA_FLAGS, if has_flags { third()? } else { 0 })),
                )
            }
            _ => return None,
        };
        Some(Parameter { kind, visibility, bindings })
    }

    /// The ranges of registers that a shader of this stage can see, as class, space, first and last, in order.
    pub(super) fn visible_ranges(&self, stage: Stage) -> Vec<(ResourceClass, u32, u32, u32)> {
        let is_visible = |parameter: &&Parameter| {
            parameter.visibility == 0 || names::name(VISIBILITIES, parameter.visibility) == Some(stage.name())
        };
        let bindings = self.parameters.iter().filter(is_visible).flat_map(|parameter| &parameter.bindings);
        let last = |binding: &Binding| {
            if binding.count == UNSET {
                UNSET
            } else {
                binding.register.saturating_add(binding.count.saturating_sub(1))
            }
        };
        let mut ranges: Vec<_> =
            bindings.map(|binding| (binding.class, binding.space, binding.register, last(binding))).collect();
        ranges.sort();
        ranges
    }

    pub(super) fn blocks(&self) -> Vec<Block> {
        let mut fields = vec![Field::new("Version", format!("1.{}", self.minor_version))];
        fields.extend((self.flags != 0).then(|| Field::new("Flags", flag_names(ROOT_FLAGS, self.flags))));
        let rows = self.parameters.iter().enumerate().flat_map(|(index, parameter)| {
            let (index, kind) = match parameter.kind {
                ParameterKind::Table => (index.to_string(), "descriptor table"),
                ParameterKind::Constants => (index.to_string(), "root constants"),
                ParameterKind::Descriptor => (index.to_string(), "root descriptor"),
                ParameterKind::StaticSampler => (String::new(), "static sampler"),
            };
            let visibility = names::name(VISIBILITIES, parameter.visibility).unwrap_or("unknown");
            parameter.bindings.iter().map(move |binding| {
                let registers = binding.class.binding(binding.register, binding.count, binding.space);
                [index.as_str(), kind, &registers, visibility, &binding.options.join(", ")].map(Cell::from).into()
            })
        });
        let mut blocks = vec![Block::Fields(fields)];
        blocks.extend(Block::table("", &["Parameter", "Kind", "Binding", "Visible to", "Options"], rows));
        blocks.push(Block::Source { title: "As HLSL".to_owned(), text: self.to_string() });
        blocks
    }
}

fn table_range(bytes: &[u8], at: usize, has_flags: bool) -> Option<Binding> {
    let [class, count, register, space, fifth] = words(bytes, at)?;
    let (flags, offset) = if has_flags { (fifth, words::<1>(bytes, at + 20)?[0]) } else { (0, fifth) };
    let options = [
        (count != 1).then(|| {
            format!("numDescriptors={}", if count == UNSET { "unbounded".to_owned() } else { count.to_string() })
        }),
        (offset != UNSET).then(|| format!("offset={offset}")),
        flags_option(DATA_FLAGS, flags),
    ];
    Some(Binding {
        class: *ResourceClass::ALL.get(class as usize)?,
        register,
        space,
        count,
        options: options.into_iter().flatten().collect(),
    })
}

/// Lists only what differs from HLSL's defaults.
fn static_sampler(words: [u32; 13], flags: u32) -> Parameter {
    let [filter, u, v, w, bias, anisotropy, comparison, border, min_lod, max_lod, register, space, visibility] = words;
    let address = |axis: char, mode: u32| {
        (mode != 1).then(|| format!("address{axis}={}", constant("TEXTURE_ADDRESS_", ADDRESS_MODES, mode)))
    };
    let float = |key: &str, bits: u32, default: f32| {
        (bits != default.to_bits()).then(|| format!("{key}={:?}", f32::from_bits(bits)))
    };
    let options = [
        Some(format!("filter={}", filter_name(filter))),
        address('U', u),
        address('V', v),
        address('W', w),
        float("mipLODBias", bias, 0.0),
        (anisotropy != 16).then(|| format!("maxAnisotropy={anisotropy}")),
        (comparison != 4).then(|| format!("comparisonFunc={}", constant("COMPARISON_", COMPARISONS, comparison))),
        (border != 2).then(|| format!("borderColor={}", constant("STATIC_BORDER_COLOR_", BORDERS, border))),
        float("minLOD", min_lod, 0.0),
        float("maxLOD", max_lod, f32::MAX),
        flags_option(SAMPLER_FLAGS, flags),
    ];
    let binding = Binding {
        class: ResourceClass::Sampler,
        register,
        space,
        count: 1,
        options: options.into_iter().flatten().collect(),
    };
    Parameter { kind: ParameterKind::StaticSampler, visibility, bindings: vec![binding] }
}

impl Binding {
    fn arguments(&self) -> Vec<String> {
        let mut arguments = vec![format!("{}{}", self.class.letter(), self.register)];
        arguments.extend((self.space != 0).then(|| format!("space={}", self.space)));
        arguments.extend(self.options.iter().cloned());
        arguments
    }
}

impl Parameter {
    fn hlsl(&self) -> String {
        let range = |binding: &Binding| format!("{}({})", binding.class.name(), binding.arguments().join(", "));
        let (name, mut arguments) = match (self.kind, &self.bindings[..]) {
            (ParameterKind::Constants, [binding]) => ("RootConstants", binding.arguments()),
            (ParameterKind::Descriptor, [binding]) => (binding.class.name(), binding.arguments()),
            (ParameterKind::StaticSampler, [binding]) => ("StaticSampler", binding.arguments()),
            (_, ranges) => ("DescriptorTable", ranges.iter().map(range).collect()),
        };
        arguments.extend(
            (self.visibility != 0)
                .then(|| format!("visibility={}", constant("SHADER_VISIBILITY_", VISIBILITIES, self.visibility))),
        );
        format!("{name}({})", arguments.join(", "))
    }
}

impl std::fmt::Display for RootSignature {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let flags = (self.flags != 0).then(|| format!("RootFlags({})", flag_names(ROOT_FLAGS, self.flags)));
        out.write_str(
            &flags.into_iter().chain(self.parameters.iter().map(Parameter::hlsl)).collect::<Vec<_>>().join(",\n"),
        )
    }
}

impl Serialize for RootSignature {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
