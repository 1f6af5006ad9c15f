//! The shader flags must be those that the code and its declarations need.

use foldhash::HashSet;

use super::calls::{Call, Function};
use super::handles::Handle;
use super::{Checker, Dxc, KNOWN_VALIDATOR, Locus};
use crate::names::{self, flag::*, kind};
use crate::operations::is_operation;
use crate::stage::Stages;
use crate::{Entry, Resource, ResourceClass, Stage};
use irlens_llvm::diagnostic::Place;
use irlens_llvm::ir::{FloatKind, Inst, InstId, Opcode, Type, TypeId};

/// The `N` of the first validator 1.N that asks for a flag for all the causes that irlens knows.
fn first_validator(flag: u32) -> u32 {
    match flag {
        ARRAY_INDEX => 4,
        BARYCENTRICS | MANY_UAVS => 6,
        MESH_DERIVATIVES | ADVANCED_TEXTURES => 8,
        _ => 0,
    }
}

/// As `CreateHandleFromBinding` takes it.
fn binding_of_uav(resource: &Resource) -> Option<[u32; 4]> {
    let (space, first, last) = resource.registers().filter(|_| resource.class == ResourceClass::Uav)?;
    Some([first, last, space, resource.class as u32])
}

pub(super) struct Needs {
    /// For each flag, the first thing that certainly needs it.
    causes: [Option<Place>; 64],
    /// The flags that something may need, depending on what irlens does not follow or on the validator's version.
    possible: u64,
    /// The first sample that clamps its level of detail.
    clamp: Option<Place>,
    /// Whether the code takes resources from a heap, where there may be UAVs.
    has_heap: bool,
    /// The first and last register, space and class of each binding that a 64-bit atomic goes through.
    atomic_bindings: Vec<([u32; 4], Place)>,
}

impl Default for Needs {
    fn default() -> Self {
        Self { causes: [None; 64], possible: CHOSEN, clamp: None, has_heap: false, atomic_bindings: Vec::new() }
    }
}

impl Needs {
    fn add(&mut self, flag: u32, cause: impl Locus) {
        self.causes[flag as usize].get_or_insert(cause.place());
        self.allow(&[flag]);
    }

    fn allow(&mut self, flags: &[u32]) {
        flags.iter().for_each(|flag| self.possible |= 1 << flag);
    }

    /// Notes the types that an instruction computes with.
    pub fn instruction(&mut self, function: &Function<'_>, id: InstId, inst: &Inst) {
        let (module, body, place) = (function.module, function.body, function.at(id));
        if inst.is_call() && !function.callee(inst).is_some_and(|callee| is_operation(module, callee))
            || matches!(inst.opcode, Opcode::ExtractElement | Opcode::InsertElement)
        {
            return;
        }
        let operand_types = body.operands_of(inst).iter().map(|&operand| body.type_of(module, operand));
        for ty in operand_types.chain([inst.ty]) {
            match (module.ty(ty), inst.opcode) {
                (Type::Int(16) | Type::Float(FloatKind::Half), _) => self.add(LOW_PRECISION, place),
                (Type::Int(64), opcode) => {
                    self.add(INT64, place);
                    if matches!(opcode, Opcode::AtomicRmw | Opcode::CmpXchg) {
                        self.add(GROUPSHARED_ATOMIC64, place);
                    }
                }
                (Type::Float(FloatKind::Double), opcode) => {
                    self.add(DOUBLES, place);
                    if matches!(
                        opcode,
                        Opcode::FDiv | Opcode::UiToFp | Opcode::SiToFp | Opcode::FpToUi | Opcode::FpToSi
                    ) {
                        self.add(DOUBLE_EXTENSIONS, place);
                    }
                }
                _ => {}
            }
        }
    }

    pub fn operation(&mut self, call: &Call<'_>, handle: Option<Handle>) {
        let (name, is_wide) = (call.operation.name, call.result_type() == TypeId::I64);
        let is_unknown_texel = handle
            .is_none_or(|handle| handle.class == ResourceClass::Uav && handle.is_typed() && handle.components == 0);
        if call.operation.takes_derivatives() && call.function.stages.intersects(Stages::MESH | Stages::AMPLIFICATION) {
            self.add(MESH_DERIVATIVES, call);
        }
        if name.starts_with("Sample") || name == "TextureLoad" {
            let is_variable = |offset| {
                call.operation.position(offset).is_some_and(|index| call.arguments[index].as_const().is_none())
            };
            if ["offset0", "offset1", "offset2"].into_iter().any(is_variable) {
                self.add(ADVANCED_TEXTURES, call);
            }
            if call.operation.position("clamp").is_some_and(|index| !call.is_undef(index) && !call.is_zero(index)) {
                self.clamp.get_or_insert(call.place());
            }
        }
        match (name, call.arguments.get(1).and_then(|&first| call.function.source(first))) {
            ("TextureLoad" | "BufferLoad", _) if is_unknown_texel => self.allow(&[TYPED_UAV_LOADS]),
            ("TextureStoreSample", _) => self.add(ADVANCED_TEXTURES, call),
            ("AnnotateHandle", Some(("CreateHandleFromHeap", _))) => {
                self.has_heap = true;
                let handle = call.fields(2).map(|[basic, detail]| Handle::annotated(basic, detail));
                if handle.is_some_and(|handle| handle.class == ResourceClass::Uav && handle.is_multisampled()) {
                    self.allow(&[WRITABLE_MULTISAMPLED]);
                }
            }
            ("AtomicBinOp" | "AtomicCompareExchange", Some(("AnnotateHandle", &[_, annotated, _]))) if is_wide => {
                match call.function.source(annotated) {
                    Some(("CreateHandleFromHeap", _)) => self.add(HEAP_ATOMIC64, call),
                    Some(("CreateHandleFromBinding", &[_, binding, ..])) => {
                        self.atomic_bindings.extend(call.function.fields(binding).map(|fields| (fields, call.place())))
                    }
                    _ => self.allow(&[HEAP_ATOMIC64]),
                }
            }
            _ => {}
        }
        let typed_uav = handle.filter(|handle| handle.class == ResourceClass::Uav && handle.is_typed());
        let flag = match name {
            _ if call.operation.is_wave() => WAVE_OPERATIONS,
            "TextureStoreSample" => WRITABLE_MULTISAMPLED,
            "Fma" if call.result_type() == TypeId::DOUBLE => DOUBLE_EXTENSIONS,
            "Msad" => MSAD,
            "CheckAccessFullyMapped" => TILED_RESOURCES,
            "InnerCoverage" => INNER_COVERAGE,
            "ViewID" => VIEW_ID,
            "AttributeAtVertex" => BARYCENTRICS,
            "AllocateRayQuery" | "AllocateRayQuery2" | "GeometryIndex" => RAY_TRACING_1_1,
            "SampleCmpLevel" | "TextureGatherRaw" => ADVANCED_TEXTURES,
            "SampleCmpGrad" | "SampleCmpBias" => COMPARISON_GRADIENTS,
            "StartVertexLocation" | "StartInstanceLocation" => COMMAND_INFORMATION,
            "CreateHandleFromHeap" if call.integer(2) == Some(0) => RESOURCE_HEAP,
            "CreateHandleFromHeap" => SAMPLER_HEAP,
            "TextureLoad" | "BufferLoad" if typed_uav.is_some_and(|uav| uav.components > 1) => TYPED_UAV_LOADS,
            "AtomicBinOp" | "AtomicCompareExchange" if typed_uav.is_some() && is_wide => TYPED_ATOMIC64,
            _ => return,
        };
        self.add(flag, call);
    }

    fn signatures(&mut self, entry: &Entry) {
        let [inputs, outputs, _] = entry.signatures();
        let (reads_index, writes_index) =
            (entry.stage.is_in(Stages::PRIMITIVES), entry.stage.is_in(Stages::VERTEX | Stages::TESSELLATION));
        for (element, needs_index) in
            inputs.iter().map(|input| (input, reads_index)).chain(outputs.iter().map(|output| (output, writes_index)))
        {
            match element.system_value.name.unwrap_or_default() {
                "RenderTargetArrayIndex" | "ViewportArrayIndex" if needs_index => self.add(ARRAY_INDEX, element),
                "StencilRef" => self.add(STENCIL_REFERENCE, element),
                "ShadingRate" => self.add(SHADING_RATE, element),
                "Barycentrics" => self.add(BARYCENTRICS, element),
                _ => {}
            }
        }
    }
}

impl Checker<'_> {
    /// Whether the module's shader flags have this one.
    pub(super) fn declares(&self, flag: u32) -> bool {
        self.report.declares(flag)
    }

    pub(super) fn flags(&mut self, mut needs: Needs) {
        let Some(entry) = self.report.entries.first() else { return };
        self.report.entries.iter().for_each(|entry| needs.signatures(entry));
        if self.validator >= 8 {
            needs.clamp.into_iter().for_each(|sample| needs.add(TILED_RESOURCES, sample));
        } else if self.validator >= 5 {
            // Subobjects, which are gone from the module, could need this.
            needs.allow(&[RAY_TRACING_1_1]);
        } else if self.validator == 0 {
            needs.allow(&[TYPED_UAV_LOADS]);
        }
        if self.validator >= 9 {
            // The feature was withdrawn, and its bit is no longer compared.
            needs.allow(&[WAVE_MATRICES]);
        }
        if needs.has_heap && self.model >= 7 {
            needs.allow(&[NO_ALIASING]);
        }
        // DXC takes a binding that matches no declaration for one from a heap.
        let declared: HashSet<_> = self.report.resources.iter().filter_map(binding_of_uav).collect();
        if let Some(&(_, atomic)) = needs.atomic_bindings.iter().find(|(binding, _)| !declared.contains(binding)) {
            needs.add(HEAP_ATOMIC64, atomic);
        }
        let mut uavs = 0u32;
        for resource in &self.report.resources {
            if matches!(resource.kind.number, kind::RAW_BUFFER | kind::STRUCTURED_BUFFER) {
                needs.add(RAW_BUFFERS, &resource.kind);
            }
            if resource.class != ResourceClass::Uav {
                continue;
            }
            uavs = uavs.saturating_add(*resource.range_size as u32);
            if self.model >= 7 || self.validator == 7 {
                needs.allow(&[NO_ALIASING]);
            }
            if self.model >= 7 && matches!(resource.kind.number, kind::TEXTURE_2D_MS | kind::TEXTURE_2D_MS_ARRAY) {
                needs.add(WRITABLE_MULTISAMPLED, &resource.kind);
            }
            if uavs > 8 {
                needs.add(MANY_UAVS, &resource.id);
            }
            // Before validator 1.8, every stage but two counted.
            let counted = if self.validator < 8 {
                !matches!(self.stage, Stage::Compute | Stage::Pixel)
            } else {
                self.stage.is_in(Stages::VERTEX | Stages::PRIMITIVES)
            };
            if counted {
                needs.add(UAVS_AT_EVERY_STAGE, &resource.id);
            }
        }
        let judged = || (0..64).filter(|&flag| self.validator >= first_validator(flag));
        let missing: Vec<_> = judged()
            .filter(|&flag| !self.declares(flag))
            .filter_map(|flag| Some((flag, needs.causes[flag as usize]?)))
            .collect();
        // Newer validators may know other causes.
        let is_surplus =
            |&flag: &u32| self.validator <= KNOWN_VALIDATOR && self.declares(flag) && needs.possible >> flag & 1 == 0;
        let surplus: Vec<_> = judged().filter(is_surplus).collect();
        let is_trusted = |&flag: &u32| {
            let is_settled = flag == NO_ALIASING || CHOSEN >> flag & 1 == 1 || surplus.contains(&flag);
            self.declares(flag) && !is_settled && needs.causes[flag as usize].is_none()
        };
        // DXC's validator asks a library for this one, although its compiler leaves it out under `-res-may-alias`.
        let may_alias = self.is_library() && self.model >= 7 && uavs > 0 && !self.declares(NO_ALIASING);
        if let Some(flag) = (0..64).find(is_trusted).or(may_alias.then_some(NO_ALIASING)).filter(|_| !self.is_preview())
        {
            self.skip(&format!("whether the shader needs bit {flag} of its flags ({})", names::shader_flag(flag)));
        }
        let list = |flags: &mut dyn Iterator<Item = u32>| {
            flags.map(|flag| format!("bit {flag} ({})", names::shader_flag(flag))).collect::<Vec<_>>().join(", ")
        };
        let faults = [
            (!missing.is_empty()).then(|| format!("lack {}", list(&mut missing.iter().map(|pair| pair.0)))),
            (!surplus.is_empty()).then(|| format!("have {}, which nothing needs", list(&mut surplus.iter().copied()))),
        ];
        let faults: Vec<_> = faults.into_iter().flatten().collect();
        if faults.is_empty() {
            return;
        }
        let changed = missing.iter().map(|pair| pair.0).chain(surplus);
        let mended = changed.fold(*entry.shader_flags, |flags, flag| flags ^ 1 << flag);
        let finding =
            self.error(Dxc::FLAGS_USAGE, &entry.shader_flags, format!("the shader flags {}", faults.join(", and ")));
        for (flag, cause) in missing {
            finding.at(cause, format!("needs bit {flag}"));
        }
        finding.note(format!("with that changed, the flags (tag 0) are `i64 {mended}`"));
    }
}
