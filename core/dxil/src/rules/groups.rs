//! Rules for what needs a group of threads: barriers, groupshared memory and derivatives.

use foldhash::{HashMap, HashSet};

use super::calls::{Call, CallGraph, Function};
use super::{Checker, Dxc, Locus};
use crate::stage::Stages;
use crate::{Entry, Stage};
use irlens_llvm::diagnostic::{Part, Place};
use irlens_llvm::ir::{Entity, GlobalId, Inst, InstId, Opcode};

pub(super) const GROUPSHARED: u32 = 3;

/// The bits of the mode of `Barrier`.
mod mode {
    pub const FENCE_DEVICE: u64 = 2;
    pub const FENCE_GROUP: u64 = 4;
    pub const FENCES: u64 = FENCE_DEVICE | FENCE_GROUP | 8;
}

/// The bits of the memory types that the barriers of shader model 6.8 take.
mod memory {
    pub const GROUPSHARED: u64 = 2;
    pub const NODE_RECORDS: u64 = 4 | 8;
    /// All the memory that the stage has, so it asks for none in particular.
    pub const ALL: u64 = 0xf;
}

/// The bits of their semantics.
mod semantics {
    /// To wait for the group, and to fence for it.
    pub const GROUP: u64 = 1 | 2;
    pub const DEVICE: u64 = 4;
    pub const REORDER: u64 = 8;
}

/// Entries can share their callees, so adding up the groupshared memory of each stops after this many steps in all.
const MAX_STEPS: usize = 1 << 22;

/// What each function does by itself that not every entry can.
#[derive(Default)]
pub(super) struct GroupUses {
    derivatives: HashMap<GlobalId, Place>,
    /// Operations that need a group, and that were not reported where they stand.
    group: HashMap<GlobalId, Place>,
    /// Each groupshared variable, with its first use.
    variables: HashMap<GlobalId, HashMap<GlobalId, Place>>,
}

impl GroupUses {
    pub fn instruction(&mut self, function: &Function<'_>, id: InstId, inst: &Inst) {
        const STEPS: &[Opcode] = &[Opcode::GetElementPtr, Opcode::BitCast, Opcode::AddrSpaceCast];
        let module = function.module;
        let constants = function.body.operands_of(inst).iter().filter(|operand| operand.as_const().is_some());
        let globals = constants.filter_map(|&operand| module.as_global(function.base(operand, STEPS).as_const()?));
        for variable in globals.filter(|&global| module.globals[global].space == GROUPSHARED) {
            self.variables.entry(function.id).or_default().entry(variable).or_insert(function.at(id));
        }
    }
}

impl Entry {
    fn has_group(&self) -> bool {
        self.stage.is_in(Stages::GROUPS) && !self.is_thread_node()
    }

    pub(super) fn is_thread_node(&self) -> bool {
        *self.stage == Stage::Node && self.launch_type.is_some_and(|launch| launch.is("thread"))
    }

    fn describe(&self) -> String {
        let kind = if self.is_thread_node() { "a thread node".to_owned() } else { self.stage.a_shader() };
        format!("`{}` is {kind}", self.plain_name())
    }
}

impl Checker<'_> {
    pub(super) fn group_operation(&mut self, call: &Call<'_>, uses: &mut GroupUses) {
        if call.operation.takes_derivatives() {
            uses.derivatives.entry(call.function.id).or_insert(call.place());
        }
        let needs_group = match call.operation.name {
            "Barrier" => self.barrier(call),
            "BarrierByMemoryType" => self.barrier_by_memory(call, call.integer(1).unwrap_or(0)),
            "BarrierByMemoryHandle" | "BarrierByNodeRecordHandle" => self.barrier_by_memory(call, 0),
            name => name.starts_with("GetGroupWave"),
        };
        if needs_group {
            uses.group.entry(call.function.id).or_insert(call.place());
        }
    }

    /// The stage of the call's own function, if it is one that has no groups.
    fn stage_without_groups(&self, call: &Call<'_>) -> Option<Stage> {
        let stage = call.function.entry().map_or(self.stage, |entry| *entry.stage);
        Some(stage).filter(|&stage| stage != Stage::Library && !stage.is_in(Stages::GROUPS))
    }

    /// Says whether the barrier is sound, and needs a group.
    fn barrier(&mut self, call: &Call<'_>) -> bool {
        let found = call.integer(1).unwrap_or(mode::FENCE_DEVICE);
        let (check, message) = match self.stage_without_groups(call) {
            _ if found == mode::FENCE_DEVICE => return false,
            Some(stage) => (
                Dxc::BARRIER_STAGE,
                format!("{} has no group, so its only barrier is mode 2, a fence for the device", stage.a_shader()),
            ),
            _ if found & mode::FENCE_DEVICE != 0 && found & mode::FENCE_GROUP != 0 => (
                Dxc::BARRIER_BOTH_FENCES,
                "a barrier fences UAVs for the device (2) or for the group (4), not both".to_owned(),
            ),
            _ if found & mode::FENCES == 0 => {
                (Dxc::BARRIER_NO_MEMORY, "a barrier must fence some memory: add 2, 4 or 8 to its mode".to_owned())
            }
            _ => return true,
        };
        self.error(check, call.argument(1), message);
        false
    }

    /// Says whether the barrier is sound, and needs a group.
    fn barrier_by_memory(&mut self, call: &Call<'_>, types: u64) -> bool {
        let flags = call.integer(2).unwrap_or(0);
        let known = semantics::GROUP | semantics::DEVICE | if self.model >= 9 { semantics::REORDER } else { 0 };
        let named = if types == memory::ALL { 0 } else { types };
        let group_cause =
            [(1, named & memory::GROUPSHARED), (2, flags & semantics::GROUP)].into_iter().find(|cause| cause.1 != 0);
        let outside = |stages| (call.function.stages - stages).members().next();
        let (check, index, message) = if types > memory::ALL || flags & !known != 0 {
            let index = if types > memory::ALL { 1 } else { 2 };
            (Dxc::BARRIER_FLAGS, index, "these flags of a barrier have a bit that means nothing".to_owned())
        } else if let Some(stage) = outside(Stages::NODE).filter(|_| named & memory::NODE_RECORDS != 0) {
            (
                Dxc::BARRIER_NODE,
                1,
                format!("this barrier is for node records, which {} does not have", stage.a_shader()),
            )
        } else if let Some(stage) = outside(Stages::RAY_GENERATION).filter(|_| flags & semantics::REORDER != 0) {
            (Dxc::CALLEE_STAGE, 2, format!("this barrier is for reordering, which {} cannot do", stage.a_shader()))
        } else if let (Some(stage), Some((index, _))) = (self.stage_without_groups(call), group_cause) {
            (
                Dxc::BARRIER_STAGE,
                index,
                format!("this barrier is for a group, which {} does not have", stage.a_shader()),
            )
        } else {
            return group_cause.is_some();
        };
        self.error(check, call.argument(index), message);
        false
    }

    /// Each entry can do what its function does, and the functions that it calls.
    pub(super) fn groups(&mut self, graph: &CallGraph, uses: &GroupUses) {
        let mut callers: HashMap<GlobalId, Vec<GlobalId>> = HashMap::default();
        for (id, _) in self.module.bodies() {
            graph[&id].iter().for_each(|&(_, callee)| callers.entry(callee).or_default().push(id));
        }
        let first_variable =
            |id| uses.variables.get(&id)?.iter().min_by_key(|(variable, _)| **variable).map(|used| *used.1);
        let derivatives = self.with_callers(&callers, |id| uses.derivatives.get(&id).copied());
        let group = self.with_callers(&callers, |id| uses.group.get(&id).copied());
        let memory = self.with_callers(&callers, first_variable);
        for entry in self.report.entries.iter().filter(|entry| entry.function_id.is_some()) {
            let find = |places: &HashMap<GlobalId, Place>| entry.functions().find_map(|id| places.get(&id).copied());
            if let Some(place) = find(&derivatives).filter(|_| entry.stage.is_in(Stages::GROUPS)) {
                self.derivatives(entry, place);
            }
            let (check, place, what) = match (find(&memory), find(&group)) {
                _ if entry.has_group() => continue,
                (Some(place), _) if !self.is_library() => (Dxc::GROUPSHARED_STAGE, place, "groupshared memory"),
                (Some(place), _) => (self.since(8, Dxc::NEEDS_GROUP), place, "groupshared memory"),
                (_, Some(place)) => (self.since(8, Dxc::NEEDS_GROUP), place, "this operation"),
                _ => continue,
            };
            self.error(
                check,
                place,
                format!("{what} needs a group of threads, but {}, which has none", entry.describe()),
            )
            .at(entry.launch_type.map_or(entry.stage.place(), |launch| launch.place()), "the kind of shader");
        }
        self.groupshared_sizes(graph, uses);
    }

    /// The place that each function has, or that some function that it leads to has.
    fn with_callers(
        &self,
        callers: &HashMap<GlobalId, Vec<GlobalId>>,
        own: impl Fn(GlobalId) -> Option<Place>,
    ) -> HashMap<GlobalId, Place> {
        let mut pending: Vec<_> = self.module.bodies().filter_map(|(id, _)| Some((id, own(id)?))).collect();
        let mut places: HashMap<_, _> = pending.iter().copied().collect();
        while let Some((id, place)) = pending.pop() {
            for &caller in callers.get(&id).into_iter().flatten() {
                places.entry(caller).or_insert_with(|| {
                    pending.push((caller, place));
                    place
                });
            }
        }
        places
    }

    /// Derivatives outside pixel shaders need threads that form quads.
    fn derivatives(&mut self, entry: &Entry, place: Place) {
        let Some(threads) = entry.num_threads else { return };
        let [x, y, z] = threads.map(|count| *count);
        let has_quads = if (y, z) == (1, 1) { x % 4 == 0 } else { x % 2 == 0 && y % 2 == 0 };
        let launch = entry
            .launch_type
            .filter(|launch| *entry.stage == Stage::Node && launch.name.is_some_and(|name| name != "broadcasting"));
        if self.model < 6 {
            let check = if self.is_library() { Dxc::DERIVATIVE_MODEL } else { Dxc::OPCODE_IN_FUNCTION };
            let message =
                format!("derivatives in {} shaders need shader model 6.6, not 6.{}", entry.stage.name(), self.model);
            self.error(check, place, message);
        } else if let Some(launch) = launch.filter(|launch| self.validator <= 8 || launch.is("thread")) {
            self.error(Dxc::DERIVATIVE_LAUNCH, place, format!("a {launch} node cannot take derivatives"))
                .at(launch.place(), "the launch type");
        } else if !has_quads && self.validator >= 8 {
            let message = format!("{x} × {y} × {z} threads do not form the quads that derivatives need");
            self.error(Dxc::DERIVATIVE_THREADS, &threads, message)
                .at(place, "a derivative")
                .note("x and y must be even or, if y and z are 1, x must be a multiple of 4");
        }
    }

    /// Up to validator 1.8, all of a module's groupshared memory counts. Later ones count what each entry uses.
    fn groupshared_sizes(&mut self, graph: &CallGraph, uses: &GroupUses) {
        let module = self.module;
        let shared = module.ordered_globals().filter(|(_, global)| global.space == GROUPSHARED);
        let sizes: HashMap<_, _> =
            shared.filter_map(|(id, global)| Some((id, self.sizes.bytes(global.value_type)?))).collect();
        if self.validator <= 8 {
            let (check, limit) = match self.stage {
                Stage::Mesh => (Dxc::MESH_GROUPSHARED_SIZE, usual_limit(self.stage)),
                _ => (Dxc::GROUPSHARED_SIZE, usual_limit(self.stage)),
            };
            return self.groupshared_size(check, "the shader has", limit, sizes.into_iter().collect());
        }
        let (total, mut steps) = (sizes.values().fold(0u64, |total, &size| total.saturating_add(size)), 0);
        for entry in self.report.entries.iter().filter(|entry| entry.has_group()) {
            let (check, limit) = match entry.groupshared_limit {
                Some(limit) => (Dxc::OWN_GROUPSHARED_SIZE, *limit),
                None => (Dxc::ENTRY_GROUPSHARED_SIZE, usual_limit(*entry.stage)),
            };
            if total <= limit.into() {
                continue;
            } else if steps > MAX_STEPS {
                return self.skip("the groupshared memory of some entries, which is too costly to add up");
            }
            let (mut pending, mut reached, mut used) =
                (Vec::from_iter(entry.function_id), HashSet::default(), HashMap::default());
            while let Some(id) = pending.pop() {
                steps += 1;
                if reached.insert(id) {
                    let variables = uses.variables.get(&id).into_iter().flat_map(HashMap::keys).inspect(|_| steps += 1);
                    used.extend(variables.filter_map(|variable| Some((*variable, *sizes.get(variable)?))));
                    pending.extend(graph.get(&id).into_iter().flatten().map(|&(_, callee)| callee));
                }
            }
            self.groupshared_size(check, &format!("`{}` uses", entry.plain_name()), limit, used.into_iter().collect());
        }
    }

    fn groupshared_size(&mut self, check: Dxc, subject: &str, limit: u32, variables: Vec<(GlobalId, u64)>) {
        let total = variables.iter().fold(0u64, |total, &(_, size)| total.saturating_add(size));
        if let Some((largest, size)) =
            variables.into_iter().max_by_key(|&(id, size)| (size, id)).filter(|_| total > limit.into())
        {
            let message = format!("{subject} {total} bytes of groupshared memory, but the most is {limit}");
            check.report(self.out, message).at(Entity::Global(largest).part(Part::Name), format!("takes {size} bytes"));
        }
    }
}

fn usual_limit(stage: Stage) -> u32 {
    if stage == Stage::Mesh { 28 << 10 } else { 32 << 10 }
}
