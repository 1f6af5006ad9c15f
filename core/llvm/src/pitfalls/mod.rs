//! Warnings about valid code that cannot work.
//!
//! One pass over a body follows each pointer back to its object, as far as casts and `getelementptr` lead. It knows
//! nothing else about values, and nothing about other bodies. A false warning costs more than a missed one, so each
//! rule is silent in code that cannot run and on what compilers write on purpose.

mod address;
mod arithmetic;
mod calls;
mod flow;
mod memory;
mod strings;
mod unwritten;

use std::cell::OnceCell;

use self::address::Addresses;
use self::memory::Access;
use self::unwritten::Slots;
use crate::diagnostic::{Finding, Findings, Part, Place, Rule, Topic};
use crate::ir::cfg::Cfg;
use crate::ir::layout::{DataLayout, Sizes};
use crate::ir::{
    AttrSlot, Attrs, BlockId, Body, ConstKind, Entity, Function, GlobalId, Inst, InstId, Module, Opcode, TypeId, Value,
};

pub static TOPICS: &[&Topic] = &[&memory::TOPIC, &unwritten::TOPIC, &arithmetic::TOPIC, &calls::TOPIC, &strings::TOPIC];

/// Between functions it keeps only buffers.
pub struct Checker<'a> {
    module: &'a Module,
    layout: DataLayout,
    sizes: &'a Sizes,
    /// They take the place of `sizes` if the module states no layout.
    assumed_sizes: Option<Sizes>,
    addresses: Addresses,
    slots: Slots,
}

/// The check of one function.
struct Pass<'a> {
    module: &'a Module,
    layout: &'a DataLayout,
    sizes: &'a Sizes,
    id: GlobalId,
    function: &'a Function,
    body: &'a Body,
    cfg: &'a Cfg,
    addresses: &'a mut Addresses,
    slots: &'a mut Slots,
    /// For each block, its first instruction that cannot run. Only a warning needs it.
    live_until: OnceCell<Vec<InstId>>,
    loops: OnceCell<Vec<bool>>,
    out: &'a mut Findings,
}

#[derive(Clone, Copy)]
struct Site<'a> {
    block: BlockId,
    id: InstId,
    inst: &'a Inst,
    operands: &'a [Value],
}

impl<'a> Checker<'a> {
    pub fn new(module: &'a Module, sizes: &'a Sizes) -> Self {
        let layout = DataLayout::for_host(module);
        let assumed_sizes = layout.assumed.map(|_| Sizes::new(module, &layout));
        Self { module, layout, sizes, assumed_sizes, addresses: Addresses::default(), slots: Slots::default() }
    }

    /// The verifier must have found no error in the body.
    pub fn check(&mut self, id: GlobalId, cfg: &Cfg, out: &mut Findings) {
        let Self { module, ref layout, sizes, ref assumed_sizes, ref mut addresses, ref mut slots } = *self;
        let sizes = assumed_sizes.as_ref().unwrap_or(sizes);
        let (Some(function), Some(body)) = (module.globals[id].function(), module.globals[id].body()) else { return };
        if body.broken_flow {
            return;
        }
        addresses.reset(body);
        slots.reset();
        let (live_until, loops) = Default::default();
        let mut pass =
            Pass { module, layout, sizes, id, function, body, cfg, addresses, slots, live_until, loops, out };
        // In this order a definition precedes its uses, but for those in a `phi`.
        for block in cfg.preorder() {
            for id in body.blocks[block].insts() {
                pass.instruction(pass.site(block, id));
            }
        }
        pass.report_unwritten();
    }
}

impl<'a> Pass<'a> {
    #[inline(always)]
    fn site(&self, block: BlockId, id: InstId) -> Site<'a> {
        let inst = &self.body.insts[id];
        Site { block, id, inst, operands: self.body.operands_of(inst) }
    }

    #[inline(always)]
    fn instruction(&mut self, site: Site<'a>) {
        use Opcode::*;
        match (site.inst.opcode, site.operands) {
            (Load, &[pointer]) => {
                if let Some(address) = self.address(pointer) {
                    self.load_or_store(site, address, 0, site.inst.ty, Access::Read);
                }
            }
            (Store, &[value, pointer]) => {
                self.escape(site.block, value);
                if let Some(address) = self.address(pointer) {
                    self.load_or_store(site, address, 1, self.type_of(value), Access::Write);
                }
            }
            (GetElementPtr | BitCast, &[base, ..]) => {
                if let Some(address) = self.address(base) {
                    self.derive(site, address);
                }
            }
            (Br | Switch, &[condition, _, ..]) => self.branch(site, condition),
            (Add | Mul | And | Or | ICmp | Trunc | ZExt | SExt | Br, _) => {}
            (Sub | Xor | UDiv | SDiv | URem | SRem | Shl | LShr | AShr, &[a, b]) => {
                if let Some(b) = b.as_const() {
                    self.arithmetic(site, a, b);
                }
            }
            (Phi, _) => self.slots.note_phi(site.id),
            (Alloca, _) => self.alloca(site),
            _ => self.rarer_instruction(site),
        }
    }

    #[inline(never)]
    fn rarer_instruction(&mut self, site: Site<'a>) {
        use Opcode::*;
        match (site.inst.opcode, site.operands) {
            (Call | Invoke, _) => return self.call(site),
            (Ret, _) => self.ret(site),
            (CmpXchg | AtomicRmw, &[pointer, value, ..]) => {
                if let Some(address) = self.address(pointer) {
                    self.load_or_store(site, address, 0, self.type_of(value), Access::Write);
                }
            }
            (ExtractElement | InsertElement, _) => self.lane_index(site),
            (IndirectBr, _) => self.indirect_branch(site),
            _ => {}
        }
        site.operands.iter().for_each(|&operand| self.escape(site.block, operand));
    }

    /// A warning on an operand, or else on the opcode. `None` if the instruction cannot run.
    #[cold]
    fn warn(
        &mut self,
        site: Site<'_>,
        operand: Option<usize>,
        rule: &'static Rule,
        message: String,
    ) -> Option<&mut Finding> {
        let part = operand.map_or(Part::Word(site.inst.opcode.name()), |operand| Part::Operand(operand as u32));
        let place = self.place(site.id, part);
        self.can_run(site).then(|| self.out.report(rule, message).at(place, ""))
    }

    fn place(&self, inst: InstId, part: Part) -> Place {
        Entity::Inst(self.id, inst).part(part)
    }

    #[inline]
    fn type_of(&self, value: Value) -> TypeId {
        self.body.type_of(self.module, value)
    }

    fn describe(&self, value: Value) -> String {
        self.module.describe_value(self.body, value)
    }

    fn attrs(&self, slot: AttrSlot) -> Attrs<'a> {
        self.module.attrs(self.function.attributes, slot)
    }

    fn constant_kind(&self, value: Value) -> Option<ConstKind> {
        Some(self.module.constants[value.as_const()?].kind)
    }

    /// In an excerpt, poison stands for the values that are left out.
    #[inline]
    fn is_undefined(&self, value: Value) -> bool {
        matches!(self.constant_kind(value), Some(ConstKind::Undef | ConstKind::Poison)) && !self.module.is_fragment
    }

    fn unsigned(&self, value: Value) -> Option<u64> {
        self.module.unsigned(value.as_const()?)
    }

    /// Templates and inlining leave constants behind tests that rule them out, but that this pass cannot fold.
    fn may_be_guarded(&self, site: Site<'_>) -> bool {
        site.block.index() > 0 && self.is_from_large_compiler()
    }

    /// Clang and rustc describe the target of each function, which people and small front ends leave out. So does an
    /// excerpt, which could be from either.
    fn is_from_large_compiler(&self) -> bool {
        const TELLING: [&str; 5] =
            ["target-cpu", "target-features", "no-trapping-math", "stack-protector-buffer-size", "probe-stack"];
        self.module.is_fragment || TELLING.iter().any(|key| self.attrs(AttrSlot::Function).string(key).is_some())
    }
}
