//! Rules for entry points: their modes, their interfaces, and what their stages may run.

use std::sync::LazyLock;

use foldhash::{HashMap, HashSet};

use super::Checker;
use super::fault::{Checked, Reporter, ensure, fault};
use super::operation::Operation;
use super::signatures::signature;
use super::stages::Stages;
use crate::describe::either_of;
use crate::functions::Function;
use crate::grammar::{
    self, Capability, Decoration, Dim, ExecutionMode as Mode, ExecutionModel as Model, Kind, StorageClass as Class, op,
};
use crate::module::Instruction;

const INTERLOCKS: &[u32] = &[
    Mode::PixelInterlockOrderedEXT,
    Mode::PixelInterlockUnorderedEXT,
    Mode::SampleInterlockOrderedEXT,
    Mode::SampleInterlockUnorderedEXT,
    Mode::ShadingRateInterlockOrderedEXT,
    Mode::ShadingRateInterlockUnorderedEXT,
];
const FRONT_STENCIL: &[u32] =
    &[Mode::StencilRefUnchangedFrontAMD, Mode::StencilRefGreaterFrontAMD, Mode::StencilRefLessFrontAMD];
const BACK_STENCIL: &[u32] =
    &[Mode::StencilRefUnchangedBackAMD, Mode::StencilRefGreaterBackAMD, Mode::StencilRefLessBackAMD];
const DERIVATIVE_GROUPS: &[u32] = &[Mode::DerivativeGroupQuadsKHR, Mode::DerivativeGroupLinearKHR];

/// The stages that modes are for. A mode that is not listed is for all.
#[rustfmt::skip]
const MODE_STAGES: &[(&[u32], &str)] = &[
    (&[Mode::Invocations, Mode::InputPoints, Mode::InputLines, Mode::InputLinesAdjacency, Mode::InputTrianglesAdjacency,
       Mode::OutputLineStrip, Mode::OutputTriangleStrip], "Geometry"),
    (&[Mode::OutputPoints], "Geometry mesh"),
    (&[Mode::SpacingEqual, Mode::SpacingFractionalEven, Mode::SpacingFractionalOdd, Mode::VertexOrderCw,
       Mode::VertexOrderCcw, Mode::PointMode, Mode::Quads, Mode::Isolines], "tessellation"),
    (&[Mode::Triangles], "Geometry tessellation"),
    (&[Mode::OutputVertices], "Geometry tessellation mesh"),
    (&[Mode::OutputLinesEXT, Mode::OutputTrianglesEXT, Mode::OutputPrimitivesEXT], "mesh"),
    (&[Mode::QuadDerivativesKHR], "Fragment GLCompute"),
    (&[Mode::PixelCenterInteger, Mode::OriginUpperLeft, Mode::OriginLowerLeft, Mode::EarlyFragmentTests,
       Mode::DepthReplacing, Mode::DepthGreater, Mode::DepthLess, Mode::DepthUnchanged, Mode::PostDepthCoverage,
       Mode::NonCoherentColorAttachmentReadEXT, Mode::NonCoherentDepthAttachmentReadEXT,
       Mode::NonCoherentStencilAttachmentReadEXT, Mode::EarlyAndLateFragmentTestsAMD, Mode::StencilRefReplacingEXT,
       Mode::RequireFullQuadsKHR], "Fragment"),
    (INTERLOCKS, "Fragment"),
    (FRONT_STENCIL, "Fragment"),
    (BACK_STENCIL, "Fragment"),
    (&[Mode::LocalSizeHint, Mode::LocalSizeHintId, Mode::VecTypeHint, Mode::ContractionOff], "Kernel"),
    (&[Mode::LocalSize, Mode::LocalSizeId], "Kernel compute"),
];

/// Modes of which a stage has at most one, and whether it must have one.
#[rustfmt::skip]
const CHOICES: &[(&str, &[u32], bool)] = &[
    ("Fragment", &[Mode::OriginUpperLeft, Mode::OriginLowerLeft], true),
    ("Fragment", &[Mode::DepthGreater, Mode::DepthLess, Mode::DepthUnchanged], false),
    ("Fragment", INTERLOCKS, false),
    ("Fragment", FRONT_STENCIL, false),
    ("Fragment", BACK_STENCIL, false),
    ("tessellation", &[Mode::SpacingEqual, Mode::SpacingFractionalEven, Mode::SpacingFractionalOdd], false),
    ("tessellation", &[Mode::Triangles, Mode::Quads, Mode::Isolines], false),
    ("tessellation", &[Mode::VertexOrderCw, Mode::VertexOrderCcw], false),
    ("Geometry", &[Mode::InputPoints, Mode::InputLines, Mode::InputLinesAdjacency, Mode::Triangles,
                   Mode::InputTrianglesAdjacency], true),
    ("Geometry", &[Mode::OutputPoints, Mode::OutputLineStrip, Mode::OutputTriangleStrip], true),
    ("MeshEXT", &[Mode::OutputPoints, Mode::OutputLinesEXT, Mode::OutputTrianglesEXT], true),
    ("MeshEXT", &[Mode::OutputVertices], true),
    ("MeshEXT", &[Mode::OutputPrimitivesEXT], true),
    ("all", &[Mode::FPFastMathDefault, Mode::ContractionOff], false),
    ("all", &[Mode::FPFastMathDefault, Mode::SignedZeroInfNanPreserve], false),
];

/// The modes that are given once for each type or width.
const PER_TYPE: &[u32] = &[
    Mode::DenormPreserve,
    Mode::DenormFlushToZero,
    Mode::SignedZeroInfNanPreserve,
    Mode::RoundingModeRTE,
    Mode::RoundingModeRTZ,
    Mode::FPFastMathDefault,
    Mode::RoundingModeRTPINTEL,
    Mode::RoundingModeRTNINTEL,
    Mode::FloatingPointModeALTINTEL,
    Mode::FloatingPointModeIEEEINTEL,
];

static EARLY_BARRIER_STAGES: LazyLock<Stages> =
    LazyLock::new(|| Stages::named("TessellationControl GLCompute Kernel MeshNV TaskNV"));

static OUTPUT_READING_STAGES: LazyLock<Stages> =
    LazyLock::new(|| Stages::named("all").without(Stages::named("MeshEXT")));

/// An entry point, and what its call tree does.
pub(super) struct EntryPoint<'e, 'a> {
    pub instruction: Instruction<'a>,
    pub model: u32,
    pub modes: &'e [Instruction<'a>],
    /// The global variables that it uses, each with the word of one use.
    pub globals: Vec<(Instruction<'a>, u32)>,
}

impl<'a> EntryPoint<'_, 'a> {
    pub fn mode(&self, any_of: &[u32]) -> Option<Instruction<'a>> {
        self.modes.iter().copied().find(|mode| any_of.contains(&mode.word(2)))
    }

    pub fn stage(&self) -> &'static str {
        grammar::enumerant_name("ExecutionModel", self.model)
    }

    /// The variables that it lists, each with the word that does.
    pub fn interface(&self) -> impl Iterator<Item = (Instruction<'a>, u32)> + use<'a> {
        let module = self.instruction.module;
        self.instruction.uses().skip(1).map(move |(id, operand)| (module.def(id), operand.start))
    }

    /// Labels the entry point as the reason for a fault elsewhere.
    pub fn blame(&self, fault: Box<super::fault::Fault>) -> Box<super::fault::Fault> {
        fault.with(self.instruction.at(1), format!("the entry point `{}`", self.instruction.string(3)))
    }
}

/// What one function does that its entry points must allow.
#[derive(Default)]
struct Demands<'a> {
    calls: Vec<Instruction<'a>>,
    globals: Vec<(Instruction<'a>, u32)>,
    /// One instruction for each opcode that only some stages may run.
    limited: Vec<(Instruction<'a>, Stages)>,
}

impl<'a> Checker<'a> {
    pub(super) fn entry_points(&self, out: &mut Reporter<'_>) {
        let module = self.module;
        let entries: Vec<_> = module.all(op::EntryPoint).collect();
        let is_library = self.features.allows(&[Capability::Linkage, Capability::GraphARM]);
        if entries.is_empty()
            && !is_library
            && module.is_complete()
            && let Some(model) = module.all(op::MemoryModel).next()
        {
            out.check(Err(fault!(ENTRY_POINT, model.range(), "the module has no `OpEntryPoint`")
                .note("a library needs none, but must declare `OpCapability Linkage`")));
        }
        let mut modes: HashMap<u32, Vec<Instruction<'a>>> =
            entries.iter().map(|entry| (entry.word(2), Vec::new())).collect();
        let are_entries_known = module.is_complete() && entries.iter().all(|&entry| self.is_sound(entry));
        let mut given = HashMap::default();
        for mode in module
            .instructions()
            .filter(|&mode| matches!(mode.opcode(), op::ExecutionMode | op::ExecutionModeId) && mode.is_whole())
        {
            let first = *given
                .entry([mode.word(1), mode.word(2), if PER_TYPE.contains(&mode.word(2)) { mode.word(3) } else { 0 }])
                .or_insert(mode);
            let is_for_entry = modes.contains_key(&mode.word(1));
            if self.is_sound(mode) && are_entries_known {
                out.check(self.mode(mode, first, is_for_entry || entries.is_empty() && !is_library));
            }
            modes.entry(mode.word(1)).and_modify(|list| list.extend((first == mode).then_some(mode)));
        }
        let demands: Vec<_> = self.functions.list.iter().map(|function| self.demands(function)).collect();
        let called: HashMap<_, _> = demands.iter().flat_map(|it| &it.calls).map(|&call| (call.word(3), call)).collect();
        let mut names = HashMap::default();
        for instruction in entries.into_iter().filter(|&entry| self.is_sound(entry)) {
            let namesake = *names.entry((instruction.word(1), instruction.string(3))).or_insert(instruction);
            let reached = self.call_tree(instruction.def(2), &demands);
            let mut seen = HashSet::default();
            let globals = reached
                .iter()
                .flat_map(|it| &it.globals)
                .copied()
                .filter(|(global, _)| seen.insert(global.index))
                .collect();
            let entry =
                EntryPoint { instruction, model: instruction.word(1), modes: &modes[&instruction.word(2)], globals };
            out.check(self.entry_function(instruction, namesake, called.get(&instruction.word(2)).copied()));
            // A wrong stage would be at odds with everything that follows.
            let mut limited = reached.iter().flat_map(|it| &it.limited);
            if out.check(self.modes(&entry))
                && limited.all(|&(user, stages)| out.check(self.may_run(&entry, user, stages)))
                && out.check(self.interface(&entry))
            {
                self.vulkan_entry_point(&entry, out);
            }
        }
    }

    fn demands(&self, function: &Function) -> Demands<'a> {
        let mut found = Demands::default();
        for user in self.module.run(function.extent.clone()).filter(|&user| self.is_sound(user)) {
            if user.is(op::FunctionCall) {
                found.calls.push(user);
            }
            let stages = match user.opcode() {
                op::Load if user.def(3).ty().class() == Some(Class::Output) => Some(*OUTPUT_READING_STAGES),
                op::Store if user.def(1).ty().class() == Some(Class::HitAttributeKHR) => {
                    Some(Stages::named("IntersectionKHR"))
                }
                op::ControlBarrier if self.features.version < [1, 3] => Some(*EARLY_BARRIER_STAGES),
                op::ImageRead if user.def(3).ty().word(3) == Dim::SubpassData => Some(Stages::named("Fragment")),
                _ => signature(Operation::of(user).entry).and_then(|signature| signature.stages),
            };
            if let Some(stages) =
                stages.filter(|_| !found.limited.iter().any(|(known, _)| known.opcode() == user.opcode()))
            {
                found.limited.push((user, stages));
            }
            let used = user.uses().map(|(id, operand)| (self.module.def(id), operand.start));
            found.globals.extend(used.filter(|(used, _)| used.is_variable() && used.word(3) != Class::Function));
        }
        found.globals.sort_by_key(|(global, _)| global.index);
        found.globals.dedup_by_key(|(global, _)| global.index);
        found
    }

    fn call_tree<'d>(&self, root: Instruction<'a>, demands: &'d [Demands<'a>]) -> Vec<&'d Demands<'a>> {
        let mut seen = HashSet::default();
        let mut pending = vec![root];
        let mut reached = Vec::new();
        while let Some(function) = pending.pop() {
            if let Some(number) = self.functions.number_of(function).filter(|&number| seen.insert(number)) {
                reached.push(&demands[number]);
                pending.extend(demands[number].calls.iter().map(|call| call.def(3)));
            }
        }
        reached
    }

    fn mode(&self, mode: Instruction<'a>, first: Instruction<'a>, is_for_entry: bool) -> Checked {
        let it = Operation::of(mode);
        let Some(entry) = grammar::enumerant("ExecutionMode", it.word(1)) else { return Ok(()) };
        let name = entry.name;
        ensure!(is_for_entry, EXECUTION_MODE, it.at(0), "{} is given a mode, but it is no entry point", it.arg(0));
        if first != mode {
            return Err(fault!(EXECUTION_MODE, it.at(1), "`{name}` is given twice").with(first.at(2), "the first"));
        }
        let takes_ids = entry.parameters.iter().any(|parameter| parameter.kind == Kind::Id);
        let right = if takes_ids { "OpExecutionModeId" } else { "OpExecutionMode" };
        ensure!(
            takes_ids == mode.is(op::ExecutionModeId),
            EXECUTION_MODE,
            it.at_opcode(),
            "`{name}` is given with `{right}`"
        );
        match entry.value {
            Mode::FPFastMathDefault => {
                it.expect(2, it.arg(2).is(op::TypeFloat), "a float type")?;
                it.expect(3, it.arg(3).fixed().is_some() && it.ty(3).is_int32(), "a 32-bit `OpConstant`")
            }
            Mode::LocalSize | Mode::LocalSizeId
                if (2..5).any(|at| if takes_ids { it.arg(at).fixed() == Some(0) } else { it.word(at) == 0 }) =>
            {
                Err(fault!(EXECUTION_MODE, it.whole(), "no side of a workgroup can be 0"))
            }
            _ => (2..it.len())
                .try_for_each(|operand| it.expect(operand, !takes_ids || it.arg(operand).is_constant(), "a constant")),
        }
    }

    fn entry_function(
        &self,
        entry: Instruction<'a>,
        namesake: Instruction<'a>,
        call: Option<Instruction<'a>>,
    ) -> Checked {
        let (function, at) = (entry.def(2), entry.at(2));
        if namesake != entry {
            return Err(fault!(
                ENTRY_POINT,
                entry.range(),
                "two entry points of one stage are named `{}`",
                entry.string(3)
            )
            .with(namesake.range(), "the first"));
        }
        if let Some(call) = call {
            return Err(fault!(ENTRY_POINT, call.at(3), "{function} is an entry point, so it cannot be called")
                .with(at, "made one here"));
        }
        ensure!(
            function.ty().is(op::TypeVoid),
            ENTRY_POINT,
            at,
            "an entry point returns nothing, but {function} returns {}",
            function.ty()
        );
        let has_parameters = function.def(4).words().len() > 3;
        ensure!(
            !has_parameters || entry.word(1) == Model::Kernel,
            ENTRY_POINT,
            at,
            "{function} has parameters, which only a kernel's entry point may"
        );
        let is_linked = self.annotations.has(function.id(), Decoration::LinkageAttributes);
        ensure!(!is_linked, ENTRY_POINT, at, "{function} is an entry point, so it cannot have `LinkageAttributes`");
        Ok(())
    }

    fn modes(&self, entry: &EntryPoint<'_, 'a>) -> Checked {
        let stage = entry.stage();
        for (modes, stages) in MODE_STAGES {
            if let Some((mode, stages)) = entry.mode(modes).map(|mode| (mode, Stages::named(stages)))
                && !stages.contains(entry.model)
            {
                let name = grammar::enumerant_name("ExecutionMode", mode.word(2));
                return Err(entry.blame(fault!(
                    EXECUTION_MODE,
                    mode.at(2),
                    "`{name}` is a mode for {stages}, not `{stage}`"
                )));
            }
        }
        for &(_, modes, is_needed) in CHOICES.iter().filter(|(stages, ..)| Stages::named(stages).contains(entry.model))
        {
            let mut chosen = entry.modes.iter().filter(|mode| modes.contains(&mode.word(2)));
            let names = || either_of("ExecutionMode", modes);
            let Some(first) = chosen.next() else {
                ensure!(
                    !is_needed || !self.module.is_complete() || stage == "unknown",
                    EXECUTION_MODE,
                    entry.instruction.range(),
                    "a `{stage}` entry point needs the mode {}",
                    names()
                );
                continue;
            };
            if let Some(second) = chosen.find(|mode| mode.word(2) != first.word(2)) {
                return Err(fault!(EXECUTION_MODE, second.at(2), "an entry point has only one of {}", names())
                    .with(first.at(2), "the other"));
            }
        }
        self.derivative_groups(entry)
    }

    /// Derivatives are taken within groups of four invocations, so a workgroup must divide into those.
    fn derivative_groups(&self, entry: &EntryPoint<'_, 'a>) -> Checked {
        let Some((groups, size)) = entry.mode(DERIVATIVE_GROUPS).zip(entry.mode(&[Mode::LocalSize, Mode::LocalSizeId]))
        else {
            return Ok(());
        };
        let side = |word| {
            if size.is(op::ExecutionModeId) {
                size.def(word).fixed().map(|side| side as u32)
            } else {
                Some(size.word(word))
            }
        };
        let [Some(x), Some(y), Some(z)] = [3, 4, 5].map(side) else { return Ok(()) };
        let divides = match groups.word(2) {
            Mode::DerivativeGroupQuadsKHR => x % 2 == 0 && y % 2 == 0,
            _ => x.wrapping_mul(y).wrapping_mul(z) % 4 == 0,
        };
        if divides || self.annotations.workgroup_size().is_some() {
            return Ok(());
        }
        Err(fault!(
            EXECUTION_MODE,
            size.range(),
            "a workgroup of {x} × {y} × {z} does not divide into groups of four for derivatives"
        )
        .with(groups.at(2), "grouped like this"))
    }

    fn may_run(&self, entry: &EntryPoint<'_, 'a>, user: Instruction<'a>, stages: Stages) -> Checked {
        let (it, stage) = (Operation::of(user), entry.stage());
        if !stages.contains(entry.model) {
            let case = match it.opcode {
                op::Load => " of an output",
                op::Store => " to a hit attribute",
                op::ImageRead => " of an attachment",
                op::ControlBarrier => " before SPIR-V 1.3",
                _ => "",
            };
            return Err(entry.blame(fault!(
                STAGE,
                it.at_opcode(),
                "{it}{case} is for {stages}, but a `{stage}` entry point reaches it"
            )));
        }
        let takes_derivatives =
            stages.contains(Model::Fragment) && stages.contains(Model::GLCompute) && it.opcode != op::Load;
        let needed = match it.opcode {
            op::SetMeshOutputsEXT => return mesh_outputs(entry, it),
            op::BeginInvocationInterlockEXT | op::EndInvocationInterlockEXT => INTERLOCKS,
            _ if takes_derivatives && entry.model != Model::Fragment => DERIVATIVE_GROUPS,
            _ => return Ok(()),
        };
        match entry.mode(needed) {
            None if self.module.is_complete() => Err(entry.blame(fault!(
                STAGE,
                it.at_opcode(),
                "in a `{stage}` entry point, {it} needs the mode {}",
                either_of("ExecutionMode", needed)
            ))),
            _ => Ok(()),
        }
    }
}

fn mesh_outputs(entry: &EntryPoint<'_, '_>, it: Operation<'_>) -> Checked {
    [Mode::OutputVertices, Mode::OutputPrimitivesEXT].into_iter().enumerate().try_for_each(|(operand, mode)| {
        let most = entry.mode(&[mode]).map_or(u32::MAX, |mode| mode.word(3));
        let fits = it.arg(operand).fixed().is_none_or(|count| count <= most.into());
        it.expect(operand, fits, format_args!("at most {most}, as the entry point's mode says"))
    })
}
