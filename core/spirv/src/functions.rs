//! Where a module's functions and blocks begin and end, as far as that can be told even if they are malformed.

use std::ops::Range;

use crate::grammar::{Kind, op};
use crate::module::{Instruction, Module, Operand};

pub(crate) struct Function {
    /// Its instructions, from `OpFunction` to `OpFunctionEnd` or, without one, to the next function.
    pub extent: Range<u32>,
    /// The instructions of each block, from its label to the next.
    pub blocks: Vec<Range<u32>>,
}

pub(crate) struct Functions {
    pub list: Vec<Function>,
    /// For each instruction, its function and its block in that.
    homes: Vec<[u32; 2]>,
}

const OUTSIDE: u32 = u32::MAX;

impl Functions {
    pub fn new(module: &Module) -> Self {
        let mut list: Vec<Function> = Vec::new();
        let mut homes = Vec::with_capacity(module.records.len());
        let mut is_open = false;
        for instruction in module.instructions() {
            let here = instruction.index..instruction.index + 1;
            if instruction.is(op::Function) {
                list.push(Function { extent: here.clone(), blocks: Vec::new() });
            }
            is_open |= instruction.is(op::Function);
            let number = (list.len() as u32).wrapping_sub(1);
            let Some(function) = list.last_mut().filter(|_| is_open) else {
                homes.push([OUTSIDE; 2]);
                continue;
            };
            function.extent.end = here.end;
            match (instruction.opcode(), function.blocks.last_mut()) {
                (op::FunctionEnd, _) => is_open = false,
                (op::Label, _) => function.blocks.push(here),
                (_, Some(block)) => block.end = here.end,
                _ => {}
            }
            let block = function.blocks.len().checked_sub(1).filter(|_| is_open);
            homes.push([number, block.map_or(OUTSIDE, |block| block as u32)]);
        }
        Self { list, homes }
    }

    /// The position in `list` of the function that an instruction is in.
    pub fn number_of(&self, instruction: Instruction<'_>) -> Option<usize> {
        self.homes.get(instruction.index as usize).filter(|home| home[0] != OUTSIDE).map(|home| home[0] as usize)
    }

    pub fn of(&self, instruction: Instruction<'_>) -> Option<&Function> {
        self.number_of(instruction).map(|number| &self.list[number])
    }

    /// The position of an instruction's block among those of its function.
    pub fn block_of(&self, instruction: Instruction<'_>) -> Option<u32> {
        self.homes.get(instruction.index as usize).map(|home| home[1]).filter(|&block| block != OUTSIDE)
    }

    /// The blocks of its own function that an instruction names, each with the word that names it.
    pub fn targets<'a>(&'a self, user: Instruction<'a>) -> impl Iterator<Item = (u32, u32)> + 'a {
        user.operands().iter().filter(|operand| operand.kind == Kind::Id).filter_map(move |operand| {
            let label = user.module.def(user.module.words[operand.start as usize]);
            let is_own = label.is(op::Label) && self.number_of(label) == self.number_of(user);
            Some((self.block_of(label).filter(|_| is_own)?, operand.start))
        })
    }

    /// The block in which an operand is used. A phi uses each value at the end of the block that it comes from.
    pub fn point_of_use(&self, user: Instruction<'_>, operand: Operand) -> Option<u32> {
        let source = user.def((operand.range().end - user.range().start) as usize);
        let is_incoming = user.is(op::Phi) && self.number_of(source) == self.number_of(user);
        self.block_of(if is_incoming { source } else { user })
    }

    /// The blocks that a block branches to.
    pub fn successors<'a>(&'a self, module: &'a Module, block: &Range<u32>) -> impl Iterator<Item = u32> + use<'a> {
        let last = last_of(module, block);
        self.targets(last).take_while(move |_| is_terminator(last)).map(|(target, _)| target)
    }
}

/// The last instruction of a block, which is its terminator if it has one.
pub(crate) fn last_of<'a>(module: &'a Module, block: &Range<u32>) -> Instruction<'a> {
    module.run(block.clone()).rfind(|last| !is_line(*last)).unwrap_or_else(|| module.instruction(block.start))
}

/// The `OpSelectionMerge` or `OpLoopMerge` of a block.
pub(crate) fn merge_of<'a>(module: &'a Module, block: &Range<u32>) -> Option<Instruction<'a>> {
    let merge = module.instruction(last_of(module, block).index.checked_sub(1)?);
    matches!(merge.opcode(), op::SelectionMerge | op::LoopMerge).then_some(merge)
}

pub(crate) fn is_line(instruction: Instruction<'_>) -> bool {
    matches!(instruction.opcode(), op::Line | op::NoLine)
}

pub(crate) fn is_terminator(instruction: Instruction<'_>) -> bool {
    matches!(
        instruction.opcode(),
        op::Branch
            ..=op::Unreachable
                | op::TerminateInvocation
                | op::IgnoreIntersectionKHR
                | op::TerminateRayKHR
                | op::EmitMeshTasksEXT
                | op::AbortKHR
    )
}
