//! What a DXIL module says about itself in its metadata.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::Deref;

use serde::{Serialize, Serializer};

use super::buffers::Buffer;
use super::names::{self, Names};
use super::types::without_arrays;
use super::{RootSignature, Stage};
use irlens_base::Span;
use irlens_llvm::diagnostic::Place;
use irlens_llvm::ir::{ConstId, GlobalId, Module, TypeId};

/// A value and the metadata operand that holds it. It serialises as the value alone.
#[derive(Clone, Copy, Debug, Default, Serialize)]
#[serde(transparent)]
#[non_exhaustive]
pub struct Sourced<T> {
    /// The value.
    pub value: T,
    /// The operand, in the analysis's text. A default that the file does not spell out has none.
    #[serde(skip)]
    pub span: Option<Span>,
    #[serde(skip)]
    pub(super) place: Option<Place>,
}

impl<T> Sourced<T> {
    /// A value that no operand holds.
    pub(super) fn nowhere(value: T) -> Self {
        Self { value, span: None, place: None }
    }

    /// Another value from the same operand.
    pub(super) fn with<U>(&self, value: U) -> Sourced<U> {
        Sourced { value, span: self.span, place: self.place }
    }
}

impl<T> Deref for Sourced<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}

impl<T: fmt::Display> fmt::Display for Sourced<T> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.value.fmt(out)
    }
}

/// A number from one of DXIL's enumerations. It serialises as its name or, if it has none, as the number.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Choice {
    /// The number.
    pub number: u32,
    /// What it stands for.
    pub name: Option<&'static str>,
}

impl Choice {
    pub(super) fn new(names: Names, number: u32) -> Self {
        Self { number, name: names::name(names, number) }
    }

    pub(super) fn is(self, name: &str) -> bool {
        self.name == Some(name)
    }
}

impl fmt::Display for Choice {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.name {
            Some(name) => out.write_str(name),
            None => write!(out, "unknown ({})", self.number),
        }
    }
}

impl Serialize for Choice {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.name {
            Some(name) => serializer.serialize_str(name),
            None => serializer.serialize_u32(self.number),
        }
    }
}

type Number = Sourced<u32>;
type Triple = Sourced<[Number; 3]>;

/// Declares a struct whose fields are public, and then those after `optional` as `Option`s that JSON leaves out.
macro_rules! record {
    ($(#[$doc:meta])* $name:ident {
        $($(#[$field_doc:meta])* $field:ident: $type:ty,)*
    } optional {
        $($(#[$optional_doc:meta])* $optional:ident: $optional_type:ty,)*
    } private {
        $($(#[$private_doc:meta])* $private:ident: $private_type:ty,)*
    }) => {
        $(#[$doc])*
        #[derive(Clone, Debug, Default, Serialize)]
        #[non_exhaustive]
        pub struct $name {
            $($(#[$field_doc])* pub $field: $type,)*
            $($(#[$optional_doc])* #[serde(skip_serializing_if = "Option::is_none")] pub $optional: Option<$optional_type>,)*
            $($(#[$private_doc])* #[serde(skip)] pub(super) $private: $private_type,)*
        }
    };
}

record! {
    /// The versions, entry points and resources of a DXIL module.
    Report {
        /// The module is Clang's HLSL output before lowering, and this is what it would be lowered to.
        derived: bool,
        /// From `!dx.entryPoints`. A library's first entry has no name and no function.
        entries: Vec<Entry>,
        /// SRVs, UAVs, constant buffers and samplers, in that order.
        resources: Vec<Resource>,
    } optional {
        /// Major and minor, from `!dx.version`.
        dxil_version: [Number; 2],
        /// Major and minor, from `!dx.valver`.
        validator_version: [Number; 2],
        /// From `!dx.shaderModel`.
        shader_model: ShaderModel,
        /// The HLSL files that a debug build embeds.
        sources: Vec<SourceFile>,
        /// The compiler's arguments, which a debug build embeds.
        arguments: Vec<String>,
        /// For each kind of work, how often each instruction or operation occurs in the code.
        instructions: BTreeMap<&'static str, BTreeMap<&'static str, u32>>,
    } private {}
}

record! {
    /// The profile that a module was compiled for, such as `cs_6_6`.
    ShaderModel {
        /// `ps`, `vs`, `gs`, `hs`, `ds`, `cs`, `lib`, `ms` or `as`.
        kind: Sourced<String>,
        /// Always 6.
        major: Number,
        /// From 0.
        minor: Number,
    } optional {} private {}
}

record! {
    /// An embedded source file.
    SourceFile {
        /// Its path, as the compiler saw it.
        name: String,
        /// Its contents.
        text: String,
    } optional {} private {}
}

record! {
    /// An entry point. The properties that it does not have are `None`.
    Entry {
        /// The name that the application uses. A mangled one starts with U+0001.
        name: Sourced<String>,
        /// The name of its function.
        function: Sourced<Option<String>>,
        /// Its own kind in a library, and otherwise that of the shader model.
        stage: Sourced<Stage>,
        /// What the code needs, and how it was compiled.
        shader_flags: Sourced<u64>,
        /// The name of each flag that is set.
        shader_flag_names: Vec<&'static str>,
    } optional {
        /// Threads in a group, along x, y and z.
        num_threads: Triple,
        /// Lanes in a wave.
        wave_size: Sourced<WaveSize>,
        /// The most groupshared memory that it may use, in bytes.
        groupshared_limit: Number,
        /// The size of a ray's payload, of a callable shader's parameter or of a mesh shader's payload.
        payload_bytes: Number,
        /// The size of a hit's attributes.
        attribute_bytes: Number,
        /// What a geometry shader receives.
        input_primitive: Sourced<Choice>,
        /// What a geometry or mesh shader emits.
        output_topology: Sourced<Choice>,
        /// The most vertices that a geometry or mesh shader emits.
        max_vertex_count: Number,
        /// The most primitives that a mesh shader emits.
        max_primitive_count: Number,
        /// A bit for each stream that a geometry shader writes.
        stream_mask: Number,
        /// How many times a geometry shader runs for each primitive.
        instance_count: Number,
        /// The shape that is tessellated.
        domain: Sourced<Choice>,
        /// Control points that a hull or domain shader receives.
        input_control_points: Number,
        /// Control points that a hull shader emits.
        output_control_points: Number,
        /// The function that computes a hull shader's patch constants.
        patch_constant_function: Sourced<Option<String>>,
        /// How the tessellator cuts edges.
        partitioning: Sourced<Choice>,
        /// What the tessellator emits.
        output_primitive: Sourced<Choice>,
        /// The largest tessellation factor, which is a 32-bit float.
        max_tess_factor: Sourced<f64>,
        /// The register space for a library's resources that have no binding.
        auto_binding_space: Number,
        /// The root signature that a library's entry carries.
        root_signature: Sourced<RootSignature>,
        /// How a node is launched.
        launch_type: Sourced<Choice>,
        /// Whether the application may feed records to the node.
        is_program_entry: Sourced<bool>,
        /// The node's id in its graph.
        node_id: Sourced<NodeId>,
        /// The node whose input it shares.
        shares_input_of: Sourced<NodeId>,
        /// Its place in the table of local root arguments, or -1.
        local_root_table_index: Sourced<i32>,
        /// The groups that each record launches.
        dispatch_grid: Triple,
        /// The most groups that a record may ask for.
        max_dispatch_grid: Triple,
        /// How many times a node may feed itself.
        max_recursion_depth: Number,
        /// What a node receives.
        node_inputs: Vec<Sourced<NodePort>>,
        /// What a node emits.
        node_outputs: Vec<Sourced<NodePort>>,
        /// Properties that irlens has no meaning for.
        unknown_tags: Vec<UnknownTag>,
        /// The input signature.
        inputs: Vec<Sourced<SignatureElement>>,
        /// The output signature; of a mesh shader, that of its vertices.
        outputs: Vec<Sourced<SignatureElement>>,
        /// The patch constant signature; of a mesh shader, that of its primitives.
        patch_constants: Vec<Sourced<SignatureElement>>,
    } private {
        function_id: Option<GlobalId>,
        patch_function_id: Option<GlobalId>,
        /// Every tag of its properties, in order.
        tags: Vec<Number>,
    }
}

record! {
    /// The wave sizes that a shader accepts.
    WaveSize {
        /// The smallest.
        min: Number,
        /// The largest, which is `min` if there is only one.
        max: Number,
    } optional {
        /// The best.
        preferred: Number,
    } private {
        /// The file gives a largest size.
        is_range: bool,
    }
}

record! {
    /// The id of a node of a work graph.
    NodeId {
        /// Its name.
        name: String,
        /// Its index, in an array of nodes.
        index: u32,
    } optional {} private {}
}

record! {
    /// An input or output of a node.
    NodePort {
        /// Its flags, as a number.
        flags: Number,
        /// The HLSL type that the flags stand for, such as `DispatchNodeInputRecord`.
        kind: String,
    } optional {
        /// The node that an output feeds.
        node_id: Sourced<NodeId>,
        /// The size of a record.
        record_bytes: Number,
        /// The alignment of a record.
        record_alignment: Number,
        /// The `SV_DispatchGrid` field of a record: its offset, component type and component count.
        dispatch_grid_field: Triple,
        /// The most records at once.
        max_records: Number,
        /// The output, by its index, whose budget of records this one shares.
        max_records_shared_with: Sourced<i32>,
        /// The length of an array of outputs, or -1 if it is unbounded.
        array_size: Sourced<i32>,
        /// Whether nodes of that array may be missing.
        allows_sparse_nodes: Sourced<bool>,
    } private {}
}

record! {
    /// A property whose tag irlens does not know.
    UnknownTag {
        /// The tag.
        tag: Number,
        /// Its value, as metadata.
        value: Sourced<String>,
    } optional {} private {}
}

record! {
    /// A value that passes between stages.
    SignatureElement {
        /// The number by which the code reads or writes it.
        id: Number,
        /// Such as `TEXCOORD`.
        semantic: Sourced<String>,
        /// The semantic index of each row.
        indices: Sourced<Vec<u32>>,
        /// The system value that it is, or `Arbitrary`.
        system_value: Sourced<Choice>,
        /// The type of each component.
        component_type: Sourced<Choice>,
        /// How a pixel shader receives it.
        interpolation: Sourced<Choice>,
        /// How many registers it takes.
        rows: Number,
        /// How many components of each.
        cols: Number,
        /// Its first register, or -1 if it has none.
        start_row: Sourced<i32>,
        /// Its first component, or -1 if it has none.
        start_col: Sourced<i32>,
        /// The output stream of a geometry shader.
        stream: Number,
    } optional {
        /// A bit for each component that is indexed by a variable.
        dynamic_index_mask: Number,
        /// A bit for each component that is read or always written.
        usage_mask: Number,
    } private {}
}

record! {
    /// A resource, or an array of them, and the registers that it is bound to.
    Resource {
        /// Which kind of register it takes.
        class: ResourceClass,
        /// Its number within its class.
        id: Number,
        /// Usually empty outside libraries and debug builds.
        name: Sourced<String>,
        /// Its register space, or -1 if it is not bound yet.
        space: Sourced<i64>,
        /// Its first register, or -1 if it is not bound yet.
        lower_bound: Sourced<i64>,
        /// How many registers it takes, or -1 if it is unbounded.
        range_size: Sourced<i64>,
        /// Its shape, such as `Texture2D`.
        kind: Sourced<Choice>,
    } optional {
        /// Where `name` is empty, its name in the container's reflection or debug part, or in the comment that heads a
        /// listing.
        reflection_name: String,
        /// The component type of a texture or typed buffer.
        format: Sourced<Choice>,
        /// The size of an element of a structured buffer.
        stride: Number,
        /// The size of a constant buffer.
        size_bytes: Number,
        /// The samples in each texel of an SRV, where they are given.
        sample_count: Number,
        /// Whether a sampler compares.
        sampler_kind: Sourced<Choice>,
        /// What a feedback texture records.
        feedback_kind: Sourced<Choice>,
        /// Writes to a UAV are visible to the whole device.
        globally_coherent: Sourced<bool>,
        /// Writes to a UAV are visible after threads are reordered.
        reorder_coherent: Sourced<bool>,
        /// A UAV has a hidden counter.
        has_counter: Sourced<bool>,
        /// Accesses to a UAV follow the order of primitives.
        rasterizer_ordered: Sourced<bool>,
        /// A UAV is used by 64-bit atomics.
        atomic64: Sourced<bool>,
        /// The members of a constant buffer, or of each element of a structured buffer.
        members: Vec<BufferMember>,
    } private {
        symbol: Option<ConstId>,
        buffer: Option<Buffer>,
    }
}

record! {
    /// A member of a buffer, or of a struct in it.
    BufferMember {
        /// Its name, or `field0` and so on if names were stripped.
        name: String,
        /// As HLSL writes it, such as `float3[4]`.
        type_name: String,
        /// From the start of the buffer or of its element. Within an array, that of the first element's member.
        offset: u64,
        /// From its first byte to its last.
        bytes: u64,
    } optional {
        /// The distance between the elements of an array, or between the vectors of a matrix.
        stride: u64,
        /// Those of a struct, or of each struct in an array.
        members: Vec<BufferMember>,
    } private {}
}

/// The four kinds of register, in the order of DXIL's numbers for them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum ResourceClass {
    /// A shader resource view, which is read-only: `t` registers.
    #[default]
    Srv,
    /// An unordered access view: `u` registers.
    Uav,
    /// A constant buffer view: `b` registers.
    Cbv,
    /// A sampler: `s` registers.
    Sampler,
}

impl ResourceClass {
    pub(super) const ALL: [Self; 4] = [Self::Srv, Self::Uav, Self::Cbv, Self::Sampler];

    pub(super) fn name(self) -> &'static str {
        ["SRV", "UAV", "CBV", "Sampler"][self as usize]
    }

    pub(super) fn letter(self) -> char {
        ['t', 'u', 'b', 's'][self as usize]
    }

    /// `t0, space1`, `t0–t3, space0` or `t4…, space0`.
    pub(super) fn binding(self, first: u32, count: u32, space: u32) -> String {
        let letter = self.letter();
        match (first, count) {
            (u32::MAX, _) => "not bound".to_owned(),
            (_, u32::MAX) => format!("{letter}{first}…, space{space}"),
            (_, 0 | 1) => format!("{letter}{first}, space{space}"),
            _ => format!("{letter}{first}–{letter}{}, space{space}", u64::from(first) + u64::from(count) - 1),
        }
    }
}

impl Report {
    /// Whether the module's shader flags have this one.
    pub(super) fn declares(&self, flag: u32) -> bool {
        self.entries.first().is_some_and(|first| *first.shader_flags >> flag & 1 == 1)
    }

    /// The stage that the shader model is for.
    pub(super) fn stage(&self) -> Stage {
        self.shader_model.as_ref().map_or(Stage::Unknown, |model| Stage::from_prefix(&model.kind))
    }
}

impl fmt::Display for ShaderModel {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}_{}_{}", self.kind, self.major, self.minor)
    }
}

impl fmt::Display for NodeId {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}[{}]", self.name, self.index)
    }
}

impl Entry {
    /// Its name without the mangling.
    #[doc(hidden)]
    pub fn plain_name(&self) -> &str {
        self.name.strip_prefix("\u{1}?").and_then(|name| name.split('@').next()).unwrap_or(&self.name)
    }

    /// Inputs, outputs and patch constants.
    pub(super) fn signatures(&self) -> [&[Sourced<SignatureElement>]; 3] {
        [&self.inputs, &self.outputs, &self.patch_constants].map(|elements| elements.as_deref().unwrap_or_default())
    }
}

impl SignatureElement {
    /// `TEXCOORD1`, and `SV_Position` with no index.
    pub(super) fn label(&self) -> String {
        match self.indices.first() {
            Some(index @ 1..) => format!("{}{index}", self.semantic),
            _ => self.semantic.value.clone(),
        }
    }

    /// Its first register and component, if it has any.
    pub(super) fn position(&self) -> Option<(u32, u32)> {
        (*self.start_row != -1 && *self.start_col != -1)
            .then(|| (*self.start_row as u32, u32::from(*self.start_col as u8)))
    }
}

impl Resource {
    /// Its HLSL class, or an array of them.
    pub(super) fn symbol_type(&self, module: &Module) -> Option<TypeId> {
        module.pointee(module.constants[self.symbol?].ty)
    }

    /// The global of a library's resource. From shader model 6.6 on, its symbol is a cast of that.
    pub(super) fn variable(&self, module: &Module) -> Option<ConstId> {
        self.symbol.map(|symbol| *module.constant_operands(symbol).first().unwrap_or(&symbol))
    }

    /// What a texture or buffer holds, which is the first field of its class.
    pub(super) fn element_type(&self, module: &Module) -> Option<TypeId> {
        module.fields(without_arrays(module, self.symbol_type(module)?).0)?.first().copied()
    }

    pub(super) fn shown_name(&self) -> &str {
        self.reflection_name.as_ref().unwrap_or(&self.name)
    }

    pub(super) fn binding(&self) -> String {
        self.class.binding(*self.lower_bound as u32, *self.range_size as u32, *self.space as u32)
    }

    /// Its HLSL type, without the element: `RWTexture2D`.
    pub(super) fn type_name(&self) -> String {
        let prefix = match (self.class, self.kind.number) {
            (ResourceClass::Sampler, _) if self.sampler_kind.is_some_and(|kind| kind.is("comparison")) => {
                return "SamplerComparisonState".to_owned();
            }
            (ResourceClass::Sampler, _) => return "SamplerState".to_owned(),
            (_, names::kind::FEEDBACK_2D | names::kind::FEEDBACK_2D_ARRAY) => "",
            (ResourceClass::Uav, _) if self.rasterizer_ordered.is_some_and(|ordered| *ordered) => "RasterizerOrdered",
            (ResourceClass::Uav, _) => "RW",
            _ => "",
        };
        format!("{prefix}{}", self.kind)
    }

    /// For messages: its class, then its name or else its id.
    pub(super) fn describe(&self) -> String {
        let class = if self.class == ResourceClass::Sampler { "sampler" } else { self.class.name() };
        match self.name.as_str() {
            "" => format!("{class} {}", self.id),
            name => format!("{class} `{name}`"),
        }
    }
}
