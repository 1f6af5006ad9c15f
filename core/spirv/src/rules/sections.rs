//! The order of a module's sections, and the shape of its functions and blocks.

use super::Checker;
use super::fault::{Checked, Reporter, ensure, fault};
use crate::functions::{Function, is_line, is_terminator};
use crate::grammar::{Capability, StorageClass, op};
use crate::module::Instruction;

const MAX_GLOBALS: usize = 65_535;
const MAX_LOCALS: usize = 524_287;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Section {
    Capabilities,
    Extensions,
    Imports,
    MemoryModel,
    ImageAddressing,
    EntryPoints,
    Modes,
    Sources,
    Names,
    Processes,
    Decorations,
    Globals,
    Functions,
}

impl Section {
    /// Where an instruction stands when it is outside the functions, if it can.
    fn of(instruction: Instruction<'_>) -> Option<Self> {
        Some(match instruction.opcode() {
            op::Capability | op::ConditionalCapabilityINTEL => Self::Capabilities,
            op::Extension | op::ConditionalExtensionINTEL => Self::Extensions,
            op::ExtInstImport => Self::Imports,
            op::MemoryModel => Self::MemoryModel,
            op::SamplerImageAddressingModeNV => Self::ImageAddressing,
            op::EntryPoint | op::ConditionalEntryPointINTEL => Self::EntryPoints,
            op::ExecutionMode | op::ExecutionModeId => Self::Modes,
            op::Source | op::SourceContinued | op::SourceExtension | op::String => Self::Sources,
            op::Name | op::MemberName => Self::Names,
            op::ModuleProcessed => Self::Processes,
            op::Decorate..=op::GroupMemberDecorate | op::DecorateId | op::MemberDecorateIdEXT => Self::Decorations,
            op::DecorateString | op::MemberDecorateString => Self::Decorations,
            op::Function => Self::Functions,
            op::Variable | op::UntypedVariableKHR | op::Undef | op::PoisonKHR | op::Line | op::NoLine => Self::Globals,
            op::AliasDomainDeclINTEL..=op::AliasScopeListDeclINTEL | op::AsmTargetINTEL | op::AsmINTEL => Self::Globals,
            op::GraphConstantARM => Self::Globals,
            op::ExtInst | op::ExtInstWithForwardRefsKHR => {
                let is_global =
                    instruction.is_debug_info() || instruction.is_non_semantic() || !instruction.def(3).exists();
                return (is_global && !is_local_debug_info(instruction)).then_some(Self::Globals);
            }
            _ => return (instruction.is_type() || instruction.is_constant()).then_some(Self::Globals),
        })
    }

    fn contents(self) -> &'static str {
        match self {
            Self::Capabilities => "capabilities",
            Self::Extensions => "extensions",
            Self::Imports => "imports",
            Self::MemoryModel => "the memory model",
            Self::ImageAddressing => "the addressing mode of images",
            Self::EntryPoints => "entry points",
            Self::Modes => "execution modes",
            Self::Sources => "strings and sources",
            Self::Names => "names",
            Self::Processes => "`OpModuleProcessed`",
            Self::Decorations => "decorations",
            Self::Globals => "types, constants and global variables",
            Self::Functions => "functions",
        }
    }
}

/// Whether an instruction belongs before the types, where it may name what comes later.
pub(super) fn is_preamble(instruction: Instruction<'_>) -> bool {
    instruction.result().is_none() && Section::of(instruction).is_some_and(|section| section < Section::Globals)
}

fn is_local_debug_info(instruction: Instruction<'_>) -> bool {
    const LOCAL: &[&str] = &["Scope", "NoScope", "Declare", "Value", "Line", "NoLine", "FunctionDefinition"];
    let name = instruction.extended().and_then(|(_, entry)| entry?.name.strip_prefix("Debug"));
    instruction.is_debug_info() && name.is_some_and(|name| LOCAL.contains(&name))
}

/// Whether it may stand among the globals and in a block alike.
fn is_at_home_anywhere(instruction: Instruction<'_>) -> bool {
    instruction.is_variable()
        || is_line(instruction)
        || matches!(instruction.opcode(), op::Undef | op::PoisonKHR | op::AsmTargetINTEL | op::AsmINTEL)
        || (op::AliasDomainDeclINTEL..=op::AliasScopeListDeclINTEL).contains(&instruction.opcode())
        || instruction.is_extended() && !instruction.is_debug_info()
}

/// The positions of a longest run, not always contiguous, that is in order. What is left over has strayed.
fn longest_in_order(sections: &[Section]) -> Vec<usize> {
    let mut ends: Vec<usize> = Vec::new();
    let mut previous = vec![None; sections.len()];
    for (position, section) in sections.iter().enumerate() {
        let length = ends.partition_point(|&end| sections[end] <= *section);
        previous[position] = length.checked_sub(1).map(|shorter| ends[shorter]);
        match ends.get_mut(length) {
            Some(end) => *end = position,
            None => ends.push(position),
        }
    }
    let mut run: Vec<_> = std::iter::successors(ends.last().copied(), |&position| previous[position]).collect();
    run.reverse();
    run
}

impl<'a> Checker<'a> {
    /// Says for each function whether it is shaped well enough for the rules of control flow.
    pub(super) fn sections(&mut self, out: &mut Reporter<'_>) -> Vec<bool> {
        let (module, functions) = (self.module, self.functions);
        let mut placed = Vec::new();
        let mut has_code = false;
        // Graphs are a second kind of body, with a section of their own.
        let has_graphs = self.features.declares(Capability::GraphARM);
        for instruction in module.instructions().filter(|instruction| instruction.is_whole()) {
            has_code |= instruction.is(op::Function);
            if functions.of(instruction).is_some() && !instruction.is(op::Function) {
                continue;
            }
            let may_trail = is_line(instruction) || instruction.is_non_semantic() && !instruction.is_debug_info();
            match Section::of(instruction) {
                Some(_) if has_code && may_trail => {}
                Some(section) => placed.push((instruction, section)),
                None if has_graphs || !module.is_complete() => {}
                None => {
                    let fault =
                        fault!(PLACEMENT, instruction.range(), "`{}` must be inside a function", instruction.name());
                    out.check(Err(fault.caused_by(0)));
                    self.marked[instruction.index as usize] = true;
                }
            }
        }
        self.order(&placed, out);
        if let Some((surplus, _)) = placed.iter().filter(|(global, _)| global.is_variable()).nth(MAX_GLOBALS) {
            out.check(Err(fault!(LIMIT, surplus.range(), "a module has at most {MAX_GLOBALS} global variables")));
        }
        let mut locals = module.instructions().filter(|it| it.is_variable() && it.word(3) == StorageClass::Function);
        if let Some(surplus) = locals.nth(MAX_LOCALS) {
            out.check(Err(fault!(LIMIT, surplus.range(), "a module has at most {MAX_LOCALS} local variables")));
        }
        out.check(self.memory_model(&placed));
        let first_body = functions.list.iter().find(|function| !function.blocks.is_empty());
        let mut is_sound = |function: &Function| {
            let words = module.instruction(function.extent.start).range().start
                ..module.instruction(function.extent.end - 1).range().end;
            let is_cut = module.is_cut_short && function.extent.end as usize == module.records.len();
            !is_cut && !module.has_gap(words) && out.check(self.function_shape(function, first_body))
        };
        functions.list.iter().map(&mut is_sound).collect()
    }

    fn order(&self, placed: &[(Instruction<'a>, Section)], out: &mut Reporter<'_>) {
        if placed.is_sorted_by_key(|&(_, section)| section) {
            return;
        }
        let kept = longest_in_order(&placed.iter().map(|&(_, section)| section).collect::<Vec<_>>());
        for (position, &(stray, section)) in placed.iter().enumerate() {
            let Err(next) = kept.binary_search(&position) else { continue };
            let before = next.checked_sub(1).map(|before| placed[kept[before]]).filter(|&(_, other)| other > section);
            let Some((neighbour, other)) = before.or_else(|| kept.get(next).map(|&next| placed[next])) else {
                continue;
            };
            let (way, label) =
                if other > section { ("before", "it belongs before this") } else { ("after", "it belongs after this") };
            let fault = fault!(SECTION_ORDER, stray.range(), "`{}` must come {way} {}", stray.name(), other.contents());
            out.check(Err(fault.with(neighbour.range(), label).caused_by(section as u32)));
        }
    }

    fn memory_model(&self, placed: &[(Instruction<'a>, Section)]) -> Checked {
        let mut models = self.module.all(op::MemoryModel);
        match (models.next(), models.next()) {
            (Some(first), Some(second)) => {
                Err(fault!(MEMORY_MODEL, second.range(), "a module has one `OpMemoryModel`")
                    .with(first.range(), "the first"))
            }
            (None, _) if self.module.is_complete() => {
                let next = placed.iter().find(|&&(_, section)| section > Section::MemoryModel).or(placed.last());
                let at = next.map_or(0..1, |(next, _)| next.range());
                Err(fault!(MEMORY_MODEL, at, "the module has no `OpMemoryModel`")
                    .note("a shader usually has `OpMemoryModel Logical GLSL450` before its entry points"))
            }
            _ => Ok(()),
        }
    }

    fn function_shape(&self, function: &Function, first_body: Option<&Function>) -> Checked {
        let module = self.module;
        let (head, last) = (module.instruction(function.extent.start), module.instruction(function.extent.end - 1));
        if !last.is(op::FunctionEnd) {
            return Err(
                fault!(BLOCK_SHAPE, last.range(), "{head} has no `OpFunctionEnd`").with(head.range(), "it begins here")
            );
        }
        let body = function.blocks.first().map_or(last.index, |block| block.start);
        for early in module.run(head.index + 1..body).filter(|&early| !is_line(early)) {
            let is_allowed = early.is(op::FunctionParameter) || early.is_debug_info();
            ensure!(is_allowed, BLOCK_SHAPE, early.range(), "the body of {head} must begin with an `OpLabel`");
        }
        if let Some(first) = first_body.filter(|first| function.blocks.is_empty() && first.extent.start < head.index) {
            return Err(fault!(
                SECTION_ORDER,
                head.range(),
                "{head} has no body, so it must come before the functions that have"
            )
            .with(module.instruction(first.extent.start).range(), "it belongs before this"));
        }
        function.blocks.iter().enumerate().try_for_each(|(number, block)| self.block_shape(block.clone(), number == 0))
    }

    fn block_shape(&self, block: std::ops::Range<u32>, is_entry: bool) -> Checked {
        let label = self.module.instruction(block.start);
        // Variables open the first block, and phis any other.
        let mut is_opening = true;
        let mut last = label;
        for current in self.module.run(block.start + 1..block.end) {
            let (at, name) = (current.range(), current.name());
            if Section::of(current).is_some() && !is_at_home_anywhere(current) {
                let name = super::Operation::of(current).name();
                return Err(fault!(PLACEMENT, at, "`{name}` cannot be inside a function")
                    .note("move it above the first `OpFunction`"));
            }
            if matches!(last.opcode(), op::SelectionMerge | op::LoopMerge) {
                let (other, wanted) =
                    if last.is(op::LoopMerge) { (op::Branch, "OpBranch") } else { (op::Switch, "OpSwitch") };
                let is_followed = current.is(op::BranchConditional) || current.is(other);
                ensure!(
                    is_followed,
                    BLOCK_SHAPE,
                    last.range(),
                    "{last} must be directly before an `OpBranchConditional` or `{wanted}`"
                );
            }
            if is_line(current) || current.is_debug_info() && !current.is_non_semantic() {
                continue;
            }
            if is_terminator(last) {
                return Err(fault!(BLOCK_SHAPE, at, "`{name}` is in no block: an `OpLabel` must come first")
                    .with(last.range(), "the block before ends here"));
            }
            match current.opcode() {
                op::FunctionParameter => {
                    return Err(fault!(BLOCK_SHAPE, at, "parameters must directly follow their `OpFunction`"));
                }
                op::Variable | op::UntypedVariableKHR => {
                    ensure!(
                        is_entry && is_opening,
                        BLOCK_SHAPE,
                        at,
                        "a function's variables must be at the start of its first block"
                    )
                }
                op::Phi => {
                    ensure!(
                        !is_entry,
                        BLOCK_SHAPE,
                        at,
                        "the first block has no predecessors, so it cannot have an `OpPhi`"
                    );
                    ensure!(is_opening, BLOCK_SHAPE, at, "an `OpPhi` must be at the start of its block");
                }
                _ => is_opening &= current.is_non_semantic() && current.is_debug_info(),
            }
            last = current;
        }
        if !is_terminator(last) {
            return Err(fault!(
                BLOCK_SHAPE,
                last.range(),
                "block {label} ends without a branch, a return or another terminator"
            )
            .with(label.range(), "it begins here"));
        }
        Ok(())
    }
}
