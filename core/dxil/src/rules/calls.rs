//! Walks the code once, and holds what the rules for it share: who calls whom, and from which stages.

use foldhash::{HashMap, HashSet};

use super::flags::Needs;
use super::groups::GroupUses;
use super::signature_access::Written;
use super::{Checker, Locus};
use crate::operations::{Operation, callee, is_operation, performed};
use crate::stage::Stages;
use crate::{Entry, Stage};
use irlens_llvm::diagnostic::{Part, Place};
use irlens_llvm::ir::{
    Body, ConstKind, Entity, FloatKind, GlobalId, Inst, InstId, Module, Opcode, Type, TypeId, Value,
};

/// A function that has a body, and what it runs as.
#[derive(Clone, Copy)]
pub(super) struct Function<'a> {
    pub module: &'a Module,
    pub id: GlobalId,
    pub body: &'a Body,
    /// The entries whose function it is. Hull shaders can share a patch constant function.
    pub entries: &'a [&'a Entry],
    /// The stages whose entries lead to it.
    pub stages: Stages,
}

impl<'a> Function<'a> {
    pub fn entry(&self) -> Option<&'a Entry> {
        self.entries.first().copied()
    }

    pub fn at(&self, inst: InstId) -> Place {
        Entity::Inst(self.id, inst).into()
    }

    pub fn operand(&self, inst: InstId, index: usize) -> Place {
        Entity::Inst(self.id, inst).part(Part::Operand(index as u32))
    }

    pub fn callee(&self, inst: &Inst) -> Option<GlobalId> {
        callee(self.module, self.body, inst)
    }

    /// The name and arguments of the operation that gives a value.
    pub fn source(&self, value: Value) -> Option<(&'static str, &'a [Value])> {
        let (operation, arguments) = performed(self.module, self.body, &self.body.insts[value.as_inst()?])?;
        Some((operation.name, arguments))
    }

    /// The opcode and first operand of the instruction or constant expression that gives a value.
    pub fn derivation(&self, value: Value) -> Option<(Opcode, Value)> {
        if let Some(id) = value.as_inst() {
            let inst = &self.body.insts[id];
            return Some((inst.opcode, *self.body.operands_of(inst).first()?));
        }
        let id = value.as_const()?;
        let ConstKind::Expr(expr) = self.module.constants[id].kind else { return None };
        Some((self.module.exprs[expr].opcode, Value::constant(*self.module.constant_operands(id).first()?)))
    }

    /// What a pointer leads into: the value before some steps of these kinds.
    pub fn base(&self, value: Value, steps: &[Opcode]) -> Value {
        // In unreachable code an instruction can be its own operand, and no compiler makes a longer chain.
        const LONGEST_CHAIN: usize = 32;
        let step = |&value: &Value| self.derivation(value).filter(|(opcode, _)| steps.contains(opcode));
        std::iter::successors(Some(value), |value| Some(step(value)?.1)).take(LONGEST_CHAIN).last().unwrap_or(value)
    }

    pub fn type_of(&self, value: Value) -> TypeId {
        self.body.type_of(self.module, value)
    }

    pub fn integer(&self, value: Value) -> Option<u64> {
        self.module.unsigned(value.as_const()?)
    }

    pub fn is_undef(&self, value: Value) -> bool {
        value.as_const().is_some_and(|id| self.module.constants[id].kind == ConstKind::Undef)
    }
}

/// A call to an operation, with as many arguments as the operation takes.
#[derive(Clone, Copy)]
pub(super) struct Call<'a> {
    pub function: &'a Function<'a>,
    pub id: InstId,
    pub operation: &'static Operation,
    /// The opcode is the first.
    pub arguments: &'a [Value],
}

impl Call<'_> {
    pub fn argument(&self, index: usize) -> Place {
        self.function.operand(self.id, index + 1)
    }

    /// For messages: ``the `alignment` of `RawBufferLoad` ``.
    pub fn describe(&self, index: usize) -> String {
        format!("the `{}` of `{}`", self.operation.operands[index].name, self.operation.name)
    }

    pub fn result_type(&self) -> TypeId {
        self.function.body.insts[self.id].ty
    }

    pub fn type_of(&self, index: usize) -> TypeId {
        self.function.type_of(self.arguments[index])
    }

    pub fn integer(&self, index: usize) -> Option<u64> {
        self.function.integer(self.arguments[index])
    }

    pub fn is_undef(&self, index: usize) -> bool {
        self.function.is_undef(self.arguments[index])
    }

    /// Whether a `float` is zero.
    pub fn is_zero(&self, index: usize) -> bool {
        let kind = self.arguments[index].as_const().map(|id| self.function.module.constants[id].kind);
        kind == Some(ConstKind::Zero) || self.float(index) == Some(0.0)
    }

    /// A constant with no `undef` in it.
    pub fn is_constant(&self, index: usize) -> bool {
        let (module, is_defined) = (self.function.module, |id| !self.function.is_undef(Value::constant(id)));
        self.arguments[index]
            .as_const()
            .is_some_and(|id| is_defined(id) && module.constant_operands(id).iter().copied().all(is_defined))
    }

    /// The first fields of a constant struct of integers.
    pub fn fields<const N: usize>(&self, index: usize) -> Option<[u32; N]> {
        self.function.fields(self.arguments[index])
    }

    /// A `float` constant, or an infinite `half` one.
    pub fn float(&self, index: usize) -> Option<f32> {
        let module = self.function.module;
        let constant = module.constants[self.arguments[index].as_const()?];
        match (module.ty(constant.ty), constant.kind) {
            (Type::Float(FloatKind::Single), ConstKind::Float { low, .. }) => Some(f32::from_bits(low as u32)),
            (Type::Float(FloatKind::Half), ConstKind::Float { low: 0x7c00 | 0xfc00, .. }) => Some(f32::INFINITY),
            _ => None,
        }
    }
}

impl Function<'_> {
    /// The first fields of a constant struct of integers.
    pub fn fields<const N: usize>(&self, value: Value) -> Option<[u32; N]> {
        let id = value.as_const()?;
        if self.module.constants[id].kind == ConstKind::Zero {
            return Some([0; N]);
        }
        let fields = self.module.constant_operands(id).first_chunk::<N>()?.map(|field| self.module.unsigned(field));
        fields.iter().all(Option::is_some).then(|| fields.map(|field| field.unwrap_or(0) as u32))
    }
}

impl Locus for &Call<'_> {
    fn place(self) -> Place {
        self.function.at(self.id)
    }
}

/// For each function that has a body, its calls to others that have one.
pub(super) type CallGraph = HashMap<GlobalId, Vec<(InstId, GlobalId)>>;

/// What the walk gathers for the rules that follow it.
#[derive(Default)]
pub(super) struct Usage {
    pub needs: Needs,
    /// By the function that writes.
    pub written: HashMap<GlobalId, Written>,
    /// The functions that have been reported for using a signature that is empty, with its number.
    pub missing_signatures: HashSet<(GlobalId, usize)>,
    pub groups: GroupUses,
    /// The first change to the counter of each UAV, by its id, and whether it adds one.
    pub counters: HashMap<u64, (bool, Place)>,
    /// Whether each `dx.op` function goes with each opcode that it has been called with.
    pub pairings: HashMap<(GlobalId, u32), bool>,
    /// The handles of the current function that have been reported, so that their other uses are not.
    pub faulty_handles: HashSet<Value>,
    /// Something was wrong with a call, so what the code needs and writes is not known in full.
    pub is_uncertain: bool,
}

impl Checker<'_> {
    pub(super) fn code(&mut self) {
        let module = self.module;
        let calls = |body: &Body| {
            let callees = body.insts.iter().filter_map(|(id, inst)| Some((id, callee(module, body, inst)?)));
            callees.filter(|&(_, callee)| module.globals[callee].body().is_some()).collect()
        };
        let graph: CallGraph = module.bodies().map(|(id, body)| (id, calls(body))).collect();
        let mut entries: HashMap<GlobalId, Vec<&Entry>> = HashMap::default();
        for entry in &self.report.entries {
            entry.functions().for_each(|id| entries.entry(id).or_default().push(entry));
        }
        let stages = reach(&graph, entries.iter().map(|(&id, entries)| (id, Stages::from(*entries[0].stage))));

        self.declarations();
        self.recursion(&graph);
        let (mut usage, handles, matrices) = (Usage::default(), self.declared_handles(), self.declared_matrices());
        for (id, body) in module.bodies() {
            let stages = stages.get(&id).copied().unwrap_or_default() | self.stage.into();
            let function = Function { module, id, body, entries: entries.get(&id).map_or(&[], Vec::as_slice), stages };
            let calls = self.instructions(&function, &mut usage);
            usage.faulty_handles.clear();
            for call in &calls {
                let handle = self.resource_access(call, &handles, &mut usage);
                self.signature_access(call, &mut usage);
                self.matrix_operation(call, &matrices, handle);
                self.group_operation(call, &mut usage.groups);
                usage.needs.operation(call, handle);
            }
            self.resource_users(&function, &handles);
            if !usage.is_uncertain {
                self.once_only(&function, &calls);
            }
            self.loops(&function);
            self.completed_records(&function, &calls);
        }
        self.groups(&graph, &usage.groups);
        if !usage.is_uncertain {
            self.outputs_written(&usage.written);
            self.flags(usage.needs);
        }
    }

    /// Checks each instruction by itself, and gives the calls to operations that other rules can make sense of.
    fn instructions<'f>(&mut self, function: &'f Function<'f>, usage: &mut Usage) -> Vec<Call<'f>> {
        let mut calls = Vec::new();
        for (id, inst) in function.body.insts.iter() {
            self.attachments(function, id, inst);
            match function.callee(inst).filter(|&callee| is_operation(self.module, callee)) {
                Some(callee) => match self.operation(function, id, callee, &mut usage.pairings) {
                    Some(call) => calls.push(call),
                    None => usage.is_uncertain = true,
                },
                None => usage.is_uncertain |= !self.instruction(function, id, inst),
            }
            usage.needs.instruction(function, id, inst);
            usage.groups.instruction(function, id, inst);
        }
        let count = calls.len();
        self.keep_available(&mut calls);
        calls.retain(|call| self.arguments(call));
        usage.is_uncertain |= calls.len() < count;
        calls
    }
}

impl Entry {
    /// Its function, and a hull shader's patch constant function.
    pub(super) fn functions(&self) -> impl Iterator<Item = GlobalId> + use<> {
        self.function_id.into_iter().chain(self.patch_function_id.filter(|_| *self.stage == Stage::Hull))
    }
}

/// Spreads stages along calls. A function is visited again only when it gains a stage.
fn reach(graph: &CallGraph, roots: impl Iterator<Item = (GlobalId, Stages)>) -> HashMap<GlobalId, Stages> {
    let mut reached: HashMap<GlobalId, Stages> = HashMap::default();
    let mut pending: Vec<_> = roots.collect();
    while let Some((id, stages)) = pending.pop() {
        let known = reached.entry(id).or_default();
        if !known.contains(stages) {
            *known |= stages;
            pending.extend(graph.get(&id).into_iter().flatten().map(|&(_, callee)| (callee, stages)));
        }
    }
    reached
}
