//! A function in the form that runs: each value has registers, each edge does its `phi`s, and types are worked out.

use std::rc::Rc;

use foldhash::{HashMap, HashSet};
use irlens_llvm::ir::{
    self, AttrKind, AttrListId, AttrSlot, BlockId, Body, ConstId, ConstKind, Convention, Detail, FloatPredicate,
    GlobalId, InstId, MetadataValue, Opcode, Predicate, Symbol, TypeId, ValueKind,
};

use crate::eval::Operation;
use crate::execute::quick::Quick;
use crate::fault::{Result, Stop, unsupported};
use crate::guard::Bans;
use crate::promise::Promise;
use crate::{Cell, Form, Machine, Site};

/// The most cells that the registers of one function take, and its constants.
const MAX_CELLS: usize = 1 << 23;

/// The first cell of a value: a register of the frame, or one of the function's constants.
#[derive(Clone, Copy, Default)]
pub(crate) struct Slot(u32);

impl Slot {
    const CONSTANT: u32 = 1 << 31;

    #[inline(always)]
    pub fn index(self) -> usize {
        (self.0 & !Self::CONSTANT) as usize
    }

    pub fn plus(self, cells: usize) -> Self {
        Self(self.0 + cells as u32)
    }

    #[inline(always)]
    pub fn is_constant(self) -> bool {
        self.0 & Self::CONSTANT != 0
    }

    #[inline(always)]
    pub fn cells<'a>(self, registers: &'a [Cell], constants: &'a [Cell]) -> &'a [Cell] {
        &(if self.is_constant() { constants } else { registers })[self.index()..]
    }

    #[inline(always)]
    pub fn cell(self, registers: &[Cell], constants: &[Cell]) -> Cell {
        (if self.is_constant() { constants } else { registers })[self.index()]
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Operand {
    pub slot: Slot,
    pub form: Form,
}

impl Operand {
    const NONE: Self = Self { slot: Slot(0), form: Form::VOID };
}

pub(crate) struct Code {
    pub function: GlobalId,
    /// For each instruction, its short cut and the register of its result.
    pub quick: Vec<(Quick, u32)>,
    pub insts: Vec<Inst>,
    pub edges: Vec<Edge>,
    /// Where its edges are among those of all functions.
    pub first_edge: usize,
    pub constants: Vec<Cell>,
    /// The parameters take the first of these.
    pub registers: usize,
    pub params: Vec<Operand>,
    pub contract: Contract,
}

pub(crate) struct Inst {
    pub operation: Operation,
    pub result: Operand,
    /// Without blocks and the inputs of bundles. A `phi` has none.
    pub operands: Box<[Operand]>,
    /// The edge to each successor.
    pub edges: Box<[u32]>,
    /// What the attachments say of the result.
    pub promise: Promise,
    pub extra: Extra,
}

pub(crate) enum Extra {
    None,
    /// It cannot run, which matters only if it is reached.
    Fails(Box<Stop>),
    Call(Box<Contract>),
    Alloca {
        stride: u64,
        align: u64,
        starts_dormant: bool,
    },
    /// Of a `switch` on one word: the value and edge of each case, sorted.
    Cases(Box<[(u64, u32)]>),
}

/// What a function says about itself, or a call about its callee.
pub(crate) struct Contract {
    pub signature: TypeId,
    pub convention: Convention,
    pub params: Vec<Promise>,
    pub result: Promise,
    pub has_copies: bool,
    pub noreturn: bool,
    pub nounwind: bool,
    pub bans: Bans,
    /// The parameter that is also the result.
    pub returned: Option<usize>,
    /// The operand bundles of `llvm.assume`.
    pub assumptions: Vec<(Symbol, Box<[Operand]>)>,
}

pub(crate) struct Edge {
    pub from: BlockId,
    pub to: BlockId,
    /// The first instruction after the `phi`s, or else one of them that fails.
    pub next: usize,
    /// The register of each `phi`, and its value on this edge.
    pub moves: Vec<(usize, Operand)>,
}

struct Lowering<'a, 'm> {
    machine: &'a mut Machine<'m>,
    function: GlobalId,
    body: &'m Body,
    registers: usize,
    params: Vec<Operand>,
    results: Vec<Result<Operand>>,
    constants: Vec<Cell>,
    known_constants: HashMap<ConstId, Operand>,
    edges: Vec<Edge>,
    edge_between: HashMap<(BlockId, BlockId), u32>,
    /// The stack slots that `llvm.lifetime.start` names.
    marked_slots: HashSet<InstId>,
}

impl Machine<'_> {
    #[inline]
    pub(crate) fn code(&mut self, function: GlobalId) -> Result<Rc<Code>> {
        if let Some(code) = self.program.code[function.index()].get() {
            return Ok(code.clone());
        }
        let code = Rc::new(self.lower(function)?);
        Ok(self.program.code[function.index()].get_or_init(|| code).clone())
    }

    #[cold]
    fn lower(&mut self, function: GlobalId) -> Result<Code> {
        let global = &self.module.globals[function];
        let (Some(header), Some(body)) = (global.function(), global.body()) else {
            return Err(unsupported(format_args!("`{}`, which has no body", self.module.describe_global(function))));
        };
        // In a valid module, these are the marks of lines left out, and of instructions without their `define`.
        if body.broken_flow || self.module.signature(global.value_type).is_some_and(|it| it.result.is_error()) {
            return Err(unsupported(format_args!("`{}`, which is an excerpt", self.module.describe_global(function))));
        }
        let types = body.args.iter().map(|arg| arg.ty);
        let contract = self.contract(global.value_type, header.convention, header.attributes, types);
        let lowering = Lowering {
            machine: self,
            function,
            body,
            registers: 0,
            params: Vec::new(),
            results: Vec::new(),
            constants: Vec::new(),
            known_constants: HashMap::default(),
            edges: Vec::new(),
            edge_between: HashMap::default(),
            marked_slots: HashSet::default(),
        };
        lowering.finish(contract)
    }

    fn contract(
        &mut self,
        signature: TypeId,
        convention: Convention,
        attributes: AttrListId,
        params: impl Iterator<Item = TypeId>,
    ) -> Contract {
        let module = self.module;
        let attrs = |slot| module.attrs(attributes, slot);
        let params: Vec<_> = params.zip(0..).map(|(ty, at)| self.promise_of(attrs(AttrSlot::Param(at)), ty)).collect();
        let is_variadic = module.signature(signature).is_some_and(|signature| signature.variadic);
        Contract {
            bans: Bans::new(attrs(AttrSlot::Function), params.iter().map(|param| param.ban), is_variadic),
            returned: (0..params.len()).find(|&at| attrs(AttrSlot::Param(at as u32)).has(AttrKind::Returned)),
            assumptions: Vec::new(),
            signature,
            convention,
            has_copies: params.iter().any(|param| param.by_value.is_some()),
            params,
            result: self.promise_of(attrs(AttrSlot::Result), TypeId::VOID),
            noreturn: attrs(AttrSlot::Function).has(AttrKind::NoReturn),
            nounwind: attrs(AttrSlot::Function).has(AttrKind::NoUnwind),
        }
    }
}

impl<'m> Lowering<'_, 'm> {
    fn finish(mut self, contract: Contract) -> Result<Code> {
        let body = self.body;
        self.params = body.args.iter().map(|arg| self.register(arg.ty)).collect::<Result<_>>()?;
        self.results = body.insts.items().iter().map(|inst| self.register(inst.ty)).collect();
        self.marked_slots = body.insts.items().iter().filter_map(|inst| self.marked_slot(inst)).collect();
        let mut insts = Vec::with_capacity(body.insts.len());
        for (block, range) in body.blocks.iter() {
            insts.extend(range.insts().map(|id| self.instruction(block, id)));
        }
        for (block, range) in body.blocks.iter() {
            for id in range.insts().take_while(|&id| body.insts[id].opcode == Opcode::Phi) {
                self.phi(block, id, &mut insts[id.index()]);
            }
        }
        let Self { machine, function, registers, params, constants, edges, .. } = self;
        let quick = |(id, inst): (InstId, &Inst)| {
            (machine.short_cut(body, id, inst, &constants).unwrap_or(Quick::None), inst.result.slot.0)
        };
        let quick = body.insts.ids().zip(&insts).map(quick).collect();
        let first_edge = machine.program.edge_count.replace(machine.program.edge_count.get() + edges.len());
        Ok(Code { function, quick, insts, edges, first_edge, constants, registers, params, contract })
    }

    fn register(&mut self, ty: TypeId) -> Result<Operand> {
        let form = self.machine.program.form(ty)?;
        let slot = Slot(Self::room(self.registers, form)?);
        self.registers += form.cells;
        Ok(Operand { slot, form })
    }

    fn room(used: usize, form: Form) -> Result<u32> {
        if used + form.cells <= MAX_CELLS { Ok(used as u32) } else { Err(unsupported("a function with so much data")) }
    }

    /// Empty unless it is a direct call.
    fn callee_name(&self, call: &ir::Inst) -> &'m [u8] {
        let (module, callee) = (self.machine.module, self.body.operands_of(call).first().filter(|_| call.is_call()));
        let callee = callee.and_then(|callee| module.as_global(callee.as_const()?));
        callee.map_or(&[], |callee| module.name_bytes(module.globals[callee].name))
    }

    fn marked_slot(&self, call: &ir::Inst) -> Option<InstId> {
        let body = self.body;
        let pointer = body.arguments_of(call).last()?.as_inst()?;
        self.callee_name(call).starts_with(b"llvm.lifetime.start").then_some(())?;
        let inst = &body.insts[pointer];
        if inst.opcode == Opcode::BitCast { body.operands_of(inst)[0].as_inst() } else { Some(pointer) }
    }

    fn operand(&mut self, user: InstId, value: ir::Value) -> Result<Operand> {
        let id = match value.kind() {
            ValueKind::Arg(index) => return Ok(self.params[index as usize]),
            ValueKind::Inst(id) => return self.results[id.index()].clone(),
            ValueKind::Block(_) | ValueKind::Metadata(_) => return Ok(Operand::NONE),
            ValueKind::Const(id) => id,
        };
        if let Some(&known) = self.known_constants.get(&id) {
            return Ok(known);
        }
        let mut value = self.machine.constant(id)?;
        let slot = Slot(Self::room(self.constants.len(), value.form)? | Slot::CONSTANT);
        let operand = Operand { slot, form: value.form };
        if value.cells.iter().all(|cell| cell.is_defined()) {
            self.known_constants.insert(id, operand);
        }
        let site = Site { function: self.function, inst: user };
        for cell in value.cells.iter_mut().filter(|cell| !cell.is_defined()) {
            let reason = match self.machine.module.constants[id].kind {
                ConstKind::Expr(_) => "a constant expression gives no value",
                _ if cell.is_poison() => "a constant is `poison`",
                _ => "a constant is `undef`",
            };
            cell.mark |= self.machine.program.origins.borrow_mut().mark(site, reason, [0; 2], Default::default);
        }
        self.constants.extend(value.cells);
        Ok(operand)
    }

    fn edge(&mut self, from: BlockId, to: BlockId) -> u32 {
        *self.edge_between.entry((from, to)).or_insert_with(|| {
            self.edges.push(Edge { from, to, next: self.body.blocks[to].first.index(), moves: Vec::new() });
            self.edges.len() as u32 - 1
        })
    }

    /// Adds a `phi` to each edge that has got as far as it.
    fn phi(&mut self, block: BlockId, id: InstId, lowered: &mut Inst) {
        for pair in self.body.operands_of(&self.body.insts[id]).chunks_exact(2) {
            let Some(&edge) = pair[1].as_block().and_then(|from| self.edge_between.get(&(from, block))) else {
                continue;
            };
            if self.edges[edge as usize].next == id.index() {
                match self.results[id.index()].clone().and_then(|_| self.operand(id, pair[0])) {
                    Ok(value) => {
                        self.edges[edge as usize].moves.push((lowered.result.slot.index(), value));
                        self.edges[edge as usize].next += 1;
                    }
                    Err(stop) => lowered.extra = Extra::Fails(stop),
                }
            }
        }
    }

    fn instruction(&mut self, block: BlockId, id: InstId) -> Inst {
        let source = &self.body.insts[id];
        let result = self.results[id.index()].clone().unwrap_or(Operand::NONE);
        let mut inst = Inst {
            operation: Operation {
                opcode: source.opcode,
                flags: source.flags,
                detail: source.detail,
                form: result.form,
            },
            result,
            operands: Box::default(),
            edges: self.body.successors(source).map(|to| self.edge(block, to)).collect(),
            promise: if source.attachments.is_empty() {
                Promise::default()
            } else {
                self.machine.attached_promise(source)
            },
            extra: Extra::None,
        };
        inst.extra = self.complete(id, &mut inst).unwrap_or_else(Extra::Fails);
        inst
    }

    /// A run always rounds to nearest and never traps, so a constrained intrinsic does what the plain operation does.
    /// Says whether that is an instruction.
    fn relax(&self, name: &[u8], source: &ir::Inst, inst: &mut Inst) -> Result<bool> {
        let (module, body) = (self.machine.module, self.body);
        let word = |value: &ir::Value| match value.kind() {
            ValueKind::Metadata(id) => match body.metadata[id] {
                MetadataValue::String(word) => str::from_utf8(module.bytes(word)).ok(),
                _ => None,
            },
            _ => None,
        };
        let mut words = body.arguments_of(source).iter().filter_map(word);
        let is_directed =
            |word: &&str| word.starts_with("round.") && !["round.dynamic", "round.tonearest"].contains(word);
        if let Some(mode) = words.clone().find(is_directed) {
            return Err(unsupported(format_args!("arithmetic that takes `{mode}` for granted")));
        }
        let name = str::from_utf8(name).ok().and_then(|name| name.split('.').next()).unwrap_or_default();
        let opcode = Opcode::from_name(if name == "fcmps" { "fcmp" } else { name });
        let opcode = opcode.filter(|&opcode| opcode != Opcode::Trunc && source.opcode == Opcode::Call);
        let values = inst.operands.iter().skip(opcode.is_some().into()).filter(|operand| operand.form.cells > 0);
        inst.operands = values.copied().collect();
        inst.operation.opcode = opcode.unwrap_or(source.opcode);
        if opcode == Some(Opcode::FCmp) {
            let predicate = words.find_map(FloatPredicate::from_name).ok_or_else(|| unsupported("this comparison"))?;
            inst.operation.detail = Detail::Predicate(Predicate::Float(predicate));
        }
        Ok(opcode.is_some())
    }

    fn complete(&mut self, id: InstId, inst: &mut Inst) -> Result<Extra> {
        let (module, body) = (self.machine.module, self.body);
        let source = &body.insts[id];
        let values = match body.call_of(source) {
            Some(call) => &body.operands_of(source)[..=call.arg_count as usize],
            None if source.opcode == Opcode::Phi => &[],
            None => body.operands_of(source),
        };
        let values = values.iter().filter(|value| source.is_call() || value.as_block().is_none());
        inst.operands = values.map(|&value| self.operand(id, value)).collect::<Result<_>>()?;
        self.results[id.index()].clone()?;
        let constrained = self.callee_name(source).strip_prefix(b"llvm.experimental.constrained.");
        if constrained.map(|name| self.relax(name, source, inst)).transpose()? == Some(true) {
            return Ok(Extra::None);
        }
        Ok(match source.detail {
            Detail::Call(call) => {
                let call = &body.calls[call];
                let types = body.arguments_of(source).iter().map(|&value| body.type_of(module, value));
                let mut contract = self.machine.contract(call.signature, call.convention, call.attributes, types);
                if self.callee_name(source) == b"llvm.assume" {
                    for (tag, inputs) in Body::bundles_of(module, call) {
                        let inputs = body.operands_of(source)[inputs].iter().map(|&value| self.operand(id, value));
                        contract.assumptions.push((tag, inputs.collect::<Result<_>>()?));
                    }
                }
                Extra::Call(Box::new(contract))
            }
            Detail::Alloca(ir::Allocation { ty, align }) => Extra::Alloca {
                stride: self.machine.program.stride(ty)?,
                align: self.machine.program.object_align(ty, align),
                starts_dormant: self.marked_slots.contains(&id),
            },
            _ if source.opcode == Opcode::Switch && inst.operands[0].form.is_word() => {
                let value = |case: &Operand| case.slot.cell(&[], &self.constants).bits;
                let mut cases: Box<[_]> =
                    inst.operands[1..].iter().map(value).zip(inst.edges[1..].iter().copied()).collect();
                cases.sort_unstable();
                Extra::Cases(cases)
            }
            _ => Extra::None,
        })
    }
}
