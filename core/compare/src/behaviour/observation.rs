//! Calls both versions of a function, and holds what the newer does against what the older did.

use foldhash::HashSet;
use irlens_llvm::ir::layout::{DataLayout, Sizes};
use irlens_llvm::ir::{GlobalId, Module, Name};
use irlens_run::{Cell, Choices, Class, Ending, Lane, Machine, Notation, Outcome, Value};

use super::inputs::{Input, Space, lanes};
use super::program::{describe, output_difference};

/// Larger variables are not looked at after a call.
const MAX_VARIABLE_BYTES: u64 = 4096;
/// What starting a call counts as, in steps.
const CALL_COST: u64 = 20;
const RESULT_BYTES: usize = 400;

/// Why an input tells nothing.
pub enum Skip {
    Because(&'static str),
    /// What the older version did.
    Older(&'static str),
    /// This version met a limit, or something that cannot run.
    Unfinished(usize),
}

/// A function in both modules.
pub struct Subject<'a, 'm> {
    modules: [&'m Module; 2],
    /// As they are before any call.
    starts: &'a [Machine<'m>; 2],
    calls: [Call<'m>; 2],
    functions: [GlobalId; 2],
    result: Vec<Lane>,
    /// The variables that either version mentions, that other modules can see, and that start out equal.
    variables: Vec<[GlobalId; 2]>,
}

/// The latest call of one version.
struct Call<'m> {
    machine: Machine<'m>,
    /// Each argument that points to an object, with its position.
    objects: Vec<(usize, Cell)>,
}

impl Call<'_> {
    fn ending(&self) -> &Ending {
        self.machine.ending().expect("each call is run to its end")
    }
}

/// What a pointer points into, in terms that both machines share.
#[derive(PartialEq)]
enum Target<'m> {
    Address(u64),
    Argument(usize, i64),
    Global(&'m [u8], i64),
    /// An object that the other version need not have.
    Private,
}

impl<'a, 'm> Subject<'a, 'm> {
    pub fn new(modules: [&'m Module; 2], machines: &'a [Machine<'m>; 2], functions: [GlobalId; 2]) -> Self {
        let signature = modules[0].signature(modules[0].globals[functions[0]].value_type);
        let result = signature.and_then(|it| lanes(modules[0], &machines[0], it.result)).unwrap_or_default();
        let mut names: Vec<_> = [0, 1].into_iter().flat_map(|side| variables(modules[side], functions[side])).collect();
        names.sort();
        names.dedup();
        let pair = |name: &str| {
            let ids = [modules[0].global_named(name)?, modules[1].global_named(name)?];
            let is_set_up = machines.iter().all(|machine| machine.ending().is_none());
            let contents = |side: usize| machines[side].bytes(machines[side].global_pointer(ids[side]));
            let (old, new) = (is_set_up.then(|| contents(0))??, contents(1)?);
            (old.len() == new.len() && first_difference(&old, &new, false).is_none()).then_some(ids)
        };
        let variables = names.into_iter().filter_map(|name| pair(str::from_utf8(name).ok()?)).collect();
        let calls = machines.each_ref().map(|machine| Call { machine: machine.clone(), objects: Vec::new() });
        Self { modules, starts: machines, calls, functions, result, variables }
    }

    pub fn is_internal(&self) -> bool {
        self.modules[0].globals[self.functions[0]].properties.linkage.is_local()
    }

    /// Starts a call, lets `run` end it, and adds what it cost to `steps`.
    fn call<T>(
        &mut self,
        side: usize,
        (space, input): (&Space, &Input),
        steps: &mut u64,
        run: fn(&mut Machine<'m>) -> T,
    ) -> Result<T, Skip> {
        let Call { machine, objects } = &mut self.calls[side];
        machine.rewind(&self.starts[side]);
        let arguments =
            space.arguments(side, machine, input).ok_or(Skip::Because("its arguments could not be made"))?;
        objects.clear();
        objects.extend(space.objects(input).map(|at| (at, arguments[at].cells[0])));
        machine.start_call(self.functions[side], arguments);
        let result = run(machine);
        *steps += machine.cost() + CALL_COST + self.modules[side].globals.len() as u64 / 4;
        Ok(result)
    }

    /// What each version did, if the newer did what the older does not allow. Adds what it cost to `steps`.
    pub fn judge(&mut self, space: &Space, input: &Input, steps: &mut u64) -> Result<Option<[String; 2]>, Skip> {
        let finish = |machine: &mut Machine<'m>| {
            let poison = machine.poison_in_arguments();
            machine.finish();
            poison
        };
        let old_poison = self.call(0, (space, input), steps, finish)?;
        self.check_older()?;
        let new_poison = self.call(1, (space, input), steps, finish)?;
        // An optimiser that sees all the calls of a function notes on its parameters what they pass.
        if self.is_internal() && new_poison != old_poison {
            return Err(Skip::Because("the newer version is internal, and promises that no caller passes that"));
        }
        let (outcome, choices) = (self.calls[1].ending().outcome, self.calls[1].machine.choices());
        if !matches!(outcome, Outcome::Finished | Outcome::Undefined) {
            return Err(Skip::Unfinished(1));
        }
        // Once undefined bits have been computed with, the interpreter knows only which bits might be undefined.
        let is_vague = choices.contains(Choices::UNDEF);
        if self.difference(is_vague).is_none() {
            return Ok(None);
        }
        if is_vague && outcome == Outcome::Undefined || choices.contains(Choices::ADDRESS) {
            return Err(Skip::Because("the newer version depended on an address or on undefined bits"));
        }
        self.call(0, (space, input), steps, Machine::audit)?.map_err(Skip::Older)?;
        self.check_older()?;
        Ok(self.difference(is_vague))
    }

    fn check_older(&self) -> Result<(), Skip> {
        match self.calls[0].ending().outcome {
            Outcome::Finished if self.calls[0].machine.choices().is_empty() => Ok(()),
            Outcome::Finished => Err(Skip::Older("had a free choice")),
            Outcome::Undefined => Err(Skip::Older("was undefined")),
            _ => Err(Skip::Unfinished(0)),
        }
    }

    /// Of the latest judgement.
    pub fn explain(&self, skip: Skip) -> String {
        match skip {
            Skip::Because(reason) => reason.to_owned(),
            Skip::Older(what) => format!("the older version {what}"),
            Skip::Unfinished(side) => describe(self.calls[side].ending()),
        }
    }

    fn difference(&self, is_vague: bool) -> Option<[String; 2]> {
        let calls = self.calls.each_ref();
        let shown = || {
            calls.map(|call| match &call.ending().result {
                Some(result) => call.machine.show_typed(result, Notation::Readable, RESULT_BYTES),
                None => describe(call.ending()),
            })
        };
        let [old, new] = calls.map(Call::ending);
        match (&old.result, &new.result) {
            _ if new.outcome == Outcome::Undefined => return Some(shown()),
            (Some(before), Some(after)) if self.refines([before, after], is_vague) => {}
            (None, None) if old.status == new.status => {}
            _ => return Some(shown()),
        }
        if let Some(outputs) = output_difference(calls.map(|call| call.machine.stdout())) {
            return Some(outputs);
        }
        // After `exit` or `abort`, nobody looks at memory.
        old.result.as_ref()?;
        let arguments = calls[0].objects.iter().zip(&calls[1].objects).map(|(old, new)| (None, old.0, [old.1, new.1]));
        let variables = self
            .variables
            .iter()
            .map(|ids| (Some(ids[0]), 0, [0, 1].map(|it| calls[it].machine.global_pointer(ids[it]))));
        arguments.chain(variables).find_map(|(global, argument, pointers)| {
            if calls[0].machine.has_same_bytes(&calls[1].machine, pointers) {
                return None;
            }
            let [old, new] = [calls[0].machine.bytes(pointers[0])?, calls[1].machine.bytes(pointers[1])?];
            let at = first_difference(&old, &new, is_vague)?;
            let place =
                global.map_or_else(|| format!("argument {}", argument + 1), |id| self.modules[0].describe_global(id));
            Some([old[at], new[at]].map(|byte| format!("leaves {} in byte {at} of {place}", show_byte(byte))))
        })
    }

    fn refines(&self, results: [&Value; 2], is_vague: bool) -> bool {
        let classes = self.result.iter().flat_map(|lane| std::iter::repeat_n(lane.class, lane.cells()));
        results[0].cells.iter().zip(&results[1].cells).zip(classes).all(|((&old, &new), class)| {
            if class != Class::Pointer || !old.is_defined() || !new.is_defined() {
                return cell_refines(old, new, is_vague);
            }
            let [old, new] = [(0, old), (1, new)].map(|(side, pointer)| self.target(side, pointer));
            old == new || old == Target::Private || new == Target::Private && !matches!(old, Target::Address(0))
        })
    }

    fn target(&self, side: usize, pointer: Cell) -> Target<'m> {
        let call = &self.calls[side];
        let Some((object, global, offset)) = call.machine.pointee(pointer) else {
            return Target::Address(pointer.bits);
        };
        let module = self.modules[side];
        match global.map(|id| &module.globals[id]) {
            Some(global) if global.properties.linkage.is_local() || global.properties.unnamed_addr.is_some() => {
                Target::Private
            }
            Some(global) => Target::Global(module.name_bytes(global.name), offset),
            None => {
                let argument = call.objects.iter().find(|argument| argument.1 == object);
                argument.map_or(Target::Private, |&(at, _)| Target::Argument(at, offset))
            }
        }
    }
}

/// Whether the newer cell is one of the values that the older allows.
fn cell_refines(old: Cell, new: Cell, is_vague: bool) -> bool {
    // The bits of a pointer are an address, which the two machines need not share.
    let is_address = |cell: Cell| cell.is_defined() && cell != Cell::new(cell.bits);
    let open = old.undef | if is_vague { new.undef } else { 0 };
    match (old.is_defined(), new.is_poison()) {
        (false, _) if old.is_poison() => true,
        (is_defined, true) => !is_defined,
        _ => new.undef & !open == 0 && (is_address(old) || is_address(new) || (old.bits ^ new.bits) & !open == 0),
    }
}

fn first_difference(old: &[Cell], new: &[Cell], is_vague: bool) -> Option<usize> {
    old.iter().zip(new).position(|(&old, &new)| !cell_refines(old, new, is_vague))
}

fn show_byte(byte: Cell) -> String {
    match byte {
        _ if byte.is_poison() => "poison".to_owned(),
        _ if !byte.is_defined() => "undef".to_owned(),
        _ => format!("{:#04x}", byte.bits),
    }
}

/// The names of the small variables that a function mentions and other modules can see.
fn variables(module: &Module, function: GlobalId) -> Vec<&[u8]> {
    let operands = module.globals[function].body().map_or(&[][..], |body| &body.operands);
    let mut pending: Vec<_> = operands.iter().filter_map(|operand| operand.as_const()).collect();
    let (mut seen, mut names, mut sizes) = (HashSet::default(), Vec::new(), None);
    while let Some(id) = pending.pop() {
        if !seen.insert(id) {
            continue;
        }
        pending.extend(module.constant_operands(id));
        let Some(global) = module.as_global(id).map(|id| &module.globals[id]) else { continue };
        let is_visible = matches!(global.name, Name::Text(_)) && !global.properties.linkage.is_local();
        if is_visible && global.variable().is_some_and(|it| !it.is_constant && it.initializer.is_some()) {
            let size =
                sizes.get_or_insert_with(|| Sizes::new(module, &DataLayout::for_target(module))).of(global.value_type);
            names.extend(
                size.filter(|size| size.alloc_bytes() <= MAX_VARIABLE_BYTES).map(|_| module.name_bytes(global.name)),
            );
        }
    }
    names
}
