//! Walks the code once, and holds what the rules for it share: who calls whom, and from which stages.

use foldhash::HashMap;

use super::flags::Needs;
use super::signature_access::Written;
use super::{Checker, Dxc, Locus};
use crate::operations::Operation;
use crate::stage::Stages;
use crate::{Entry, Stage};
use irlens_llvm::diagnostic::{Part, Place};
use irlens_llvm::ir::{Body, ConstKind, Entity, GlobalId, Inst, InstId, Module, Value};

/// A function that has a body, and what it runs as.
#[derive(Clone, Copy)]
pub(super) struct Function<'a> {
    pub module: &'a Module,
    pub id: GlobalId,
    pub body: &'a Body,
    /// The entry whose function, or patch constant function, it is.
    pub entry: Option<&'a Entry>,
    /// The stages whose entries lead to it.
    pub stages: Stages,
}

impl<'a> Function<'a> {
    pub fn at(&self, inst: InstId) -> Place {
        Entity::Inst(self.id, inst).into()
    }

    pub fn operand(&self, inst: InstId, index: usize) -> Place {
        Entity::Inst(self.id, inst).part(Part::Operand(index as u32))
    }

    pub fn callee(&self, inst: &Inst) -> Option<GlobalId> {
        callee(self.module, self.body, inst)
    }

    /// The opcode and arguments of the `dx.op` call that gives a value.
    pub fn source(&self, value: Value) -> Option<(u64, &'a [Value])> {
        let inst = &self.body.insts[value.as_inst()?];
        self.callee(inst).filter(|&callee| is_operation(self.module, callee))?;
        let arguments = self.body.arguments_of(inst);
        Some((self.integer(*arguments.first()?)?, arguments))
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

    pub fn integer(&self, index: usize) -> Option<u64> {
        self.function.integer(self.arguments[index])
    }

    pub fn is_undef(&self, index: usize) -> bool {
        self.function.is_undef(self.arguments[index])
    }

    /// A constant with no `undef` in it.
    pub fn is_constant(&self, index: usize) -> bool {
        let (module, is_defined) = (self.function.module, |id| !self.function.is_undef(Value::constant(id)));
        self.arguments[index]
            .as_const()
            .is_some_and(|id| is_defined(id) && module.constant_operands(id).iter().copied().all(is_defined))
    }

    pub fn float(&self, index: usize) -> Option<f32> {
        let constant = self.function.module.constants[self.arguments[index].as_const()?];
        let ConstKind::Float { low, .. } = constant.kind else { return None };
        (constant.ty == irlens_llvm::ir::TypeId::FLOAT).then(|| f32::from_bits(low as u32))
    }
}

impl Locus for &Call<'_> {
    fn place(self) -> Place {
        self.function.at(self.id)
    }
}

fn callee(module: &Module, body: &Body, inst: &Inst) -> Option<GlobalId> {
    body.call_of(inst).and_then(|_| module.as_global(body.operands_of(inst)[0].as_const()?))
}

pub(super) fn is_operation(module: &Module, id: GlobalId) -> bool {
    let global = &module.globals[id];
    module.name_bytes(global.name).starts_with(b"dx.op.") && global.is_declaration()
}

/// For each function that has a body, its calls to others that have one.
pub(super) type CallGraph = HashMap<GlobalId, Vec<(InstId, GlobalId)>>;

/// What the walk gathers for the rules that follow it.
#[derive(Default)]
pub(super) struct Usage {
    pub needs: Needs,
    /// By the entry's function.
    pub written: HashMap<GlobalId, Written>,
    /// The functions that take derivatives, each with such an operation.
    pub derivatives: HashMap<GlobalId, Place>,
    /// Something was wrong with a call, so what the code needs and writes is not known in full.
    pub is_uncertain: bool,
}

impl Checker<'_> {
    pub(super) fn code(&mut self) {
        let (module, report) = (self.module, self.report);
        let calls = |body: &Body| {
            let callees = body.insts.iter().filter_map(|(id, inst)| Some((id, callee(module, body, inst)?)));
            callees.filter(|&(_, callee)| module.globals[callee].body().is_some()).collect()
        };
        let graph: CallGraph = module.bodies().map(|(id, body)| (id, calls(body))).collect();
        let functions_of = |entry| Entry::functions(entry).map(move |id| (id, entry));
        let entries: HashMap<GlobalId, &Entry> = report.entries.iter().rev().flat_map(functions_of).collect();
        let stages = reach(&graph, entries.iter().map(|(&id, entry)| (id, Stages::from(*entry.stage))));

        self.declarations();
        self.recursion(&graph);
        let mut usage = Usage::default();
        let handles = self.declared_handles();
        for (id, body) in module.bodies() {
            let stages = stages.get(&id).copied().unwrap_or_default() | self.stage.into();
            let function = Function { module, id, body, entry: entries.get(&id).copied(), stages };
            let mut operations = Vec::new();
            for (id, inst) in body.insts.iter() {
                self.attachments(&function, id, inst);
                match function.callee(inst).filter(|&callee| is_operation(module, callee)) {
                    Some(callee) => match self.operation(&function, id, callee) {
                        Some(call) => operations.push(call),
                        None => usage.is_uncertain = true,
                    },
                    None => usage.is_uncertain |= !self.instruction(&function, id, inst),
                }
                usage.needs.instruction(&function, id, inst);
            }
            for call in &operations {
                let handle = self.resource_access(call, &handles);
                self.signature_access(call, &mut usage);
                usage.needs.operation(call, handle);
                if call.operation.takes_derivatives() {
                    usage.derivatives.entry(id).or_insert(call.place());
                }
            }
            if !usage.is_uncertain {
                self.once_only(&function, &operations);
            }
            self.loops(&function);
        }
        self.derivatives(&graph, usage.derivatives);
        if !usage.is_uncertain {
            self.outputs_written(&usage.written);
            self.flags(usage.needs);
        }
    }

    /// Derivatives outside pixel shaders need threads that form quads.
    fn derivatives(&mut self, graph: &CallGraph, mut users: HashMap<GlobalId, Place>) {
        let mut callers: HashMap<GlobalId, Vec<GlobalId>> = HashMap::default();
        for (id, _) in self.module.bodies() {
            graph[&id].iter().for_each(|&(_, callee)| callers.entry(callee).or_default().push(id));
        }
        let mut pending: Vec<_> = self.module.bodies().filter_map(|(id, _)| Some((id, *users.get(&id)?))).collect();
        while let Some((id, place)) = pending.pop() {
            for caller in callers.remove(&id).unwrap_or_default() {
                pending.push((caller, *users.entry(caller).or_insert(place)));
            }
        }
        for entry in self.report.entries.iter().filter(|entry| entry.stage.is_in(Stages::GROUPS)) {
            let (Some(&place), Some(threads)) = (entry.function_id.and_then(|id| users.get(&id)), entry.num_threads)
            else {
                continue;
            };
            let [x, y, z] = threads.map(|count| *count);
            let has_quads = if (y, z) == (1, 1) { x % 4 == 0 } else { x % 2 == 0 && y % 2 == 0 };
            if self.model < 6 {
                let check = if self.is_library() { Dxc::DERIVATIVE_MODEL } else { Dxc::OPCODE_IN_FUNCTION };
                self.error(
                    check,
                    place,
                    format!(
                        "derivatives in {} shaders need shader model 6.6, not 6.{}",
                        entry.stage.name(),
                        self.model
                    ),
                );
            } else if let Some(launch) =
                entry.launch_type.filter(|launch| *entry.stage == Stage::Node && !launch.is("broadcasting"))
            {
                self.error(
                    Dxc::DERIVATIVE_LAUNCH,
                    place,
                    format!("only a broadcasting node can take derivatives, not a {launch} one"),
                )
                .at(launch.place(), "the launch type");
            } else if !has_quads && self.validator >= 8 {
                self.error(
                    Dxc::DERIVATIVE_THREADS,
                    &threads,
                    format!("{x} × {y} × {z} threads do not form the quads that derivatives need"),
                )
                .at(place, "a derivative")
                .note("x and y must be even or, if y and z are 1, x must be a multiple of 4");
            }
        }
    }
}

impl Entry {
    fn functions(&self) -> impl Iterator<Item = GlobalId> + use<> {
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
