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

pub enum Judgement {
    Alike,
    /// With the reason.
    Skipped(String),
    /// With what each version did.
    Different(String, String),
}

/// A function in both modules.
pub struct Subject<'a, 'm> {
    modules: [&'m Module; 2],
    machines: &'a [Machine<'m>; 2],
    functions: [GlobalId; 2],
    result: Vec<Lane>,
    /// The variables that either version mentions, that other modules can see, and that start out equal.
    variables: Vec<[GlobalId; 2]>,
}

/// A call that has ended.
struct Call<'m> {
    machine: Machine<'m>,
    ending: Ending,
    arguments: Vec<Value>,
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
        Self { modules, machines, functions, result, variables }
    }

    pub fn is_internal(&self) -> bool {
        self.modules[0].globals[self.functions[0]].properties.linkage.is_local()
    }

    fn call(&self, side: usize, space: &Space, input: &Input, steps: &mut u64) -> Option<Call<'m>> {
        let mut machine = self.machines[side].clone();
        let arguments = space.arguments(side, &mut machine, input)?;
        machine.start_call(self.functions[side], arguments.clone());
        let ending = machine.finish().clone();
        // Each call starts from a copy of all globals.
        *steps += machine.cost() + CALL_COST + 4 * self.modules[side].globals.len() as u64;
        Some(Call { machine, ending, arguments })
    }

    /// Adds what it cost to `steps`.
    pub fn judge(&self, space: &Space, input: &Input, steps: &mut u64) -> Judgement {
        let skipped = |reason: &str| Judgement::Skipped(reason.to_owned());
        let Some(old) = self.call(0, space, input, steps) else { return skipped("its arguments could not be made") };
        match old.ending.outcome {
            Outcome::Finished if old.machine.choices().is_empty() => {}
            Outcome::Finished => return skipped("the older version had a free choice"),
            Outcome::Undefined => return skipped("the older version was undefined"),
            _ => return Judgement::Skipped(describe(&old.ending)),
        }
        let Some(new) = self.call(1, space, input, steps) else { return skipped("its arguments could not be made") };
        if !matches!(new.ending.outcome, Outcome::Finished | Outcome::Undefined) {
            return Judgement::Skipped(describe(&new.ending));
        }
        // Once undefined bits have been computed with, the interpreter knows only which bits might be undefined.
        let is_vague = new.machine.choices().contains(Choices::UNDEF);
        match self.difference([&old, &new], space.objects(input).collect(), is_vague) {
            None => Judgement::Alike,
            Some(_)
                if is_vague && new.ending.outcome == Outcome::Undefined
                    || new.machine.choices().contains(Choices::ADDRESS) =>
            {
                skipped("the newer version depended on an address or on undefined bits")
            }
            Some([before, after]) => Judgement::Different(before, after),
        }
    }

    fn difference(&self, calls: [&Call<'m>; 2], objects: Vec<usize>, is_vague: bool) -> Option<[String; 2]> {
        let shown = || {
            calls.map(|call| match &call.ending.result {
                Some(result) => call.machine.show_typed(result, Notation::Readable, RESULT_BYTES),
                None => describe(&call.ending),
            })
        };
        let [old, new] = calls.map(|call| &call.ending);
        match (&old.result, &new.result) {
            _ if new.outcome == Outcome::Undefined => return Some(shown()),
            (Some(before), Some(after)) if self.refines(calls, [before, after], &objects, is_vague) => {}
            (None, None) if old.status == new.status => {}
            _ => return Some(shown()),
        }
        if let Some(outputs) = output_difference(calls.map(|call| call.machine.stdout())) {
            return Some(outputs);
        }
        // After `exit` or `abort`, nobody looks at memory.
        old.result.as_ref()?;
        let arguments = objects.iter().map(|&at| (None, at, calls.map(|call| call.arguments[at].cells[0])));
        let variables = self
            .variables
            .iter()
            .map(|ids| (Some(ids[0]), 0, [0, 1].map(|it| calls[it].machine.global_pointer(ids[it]))));
        arguments.chain(variables).find_map(|(global, argument, pointers)| {
            let [old, new] = [calls[0].machine.bytes(pointers[0])?, calls[1].machine.bytes(pointers[1])?];
            let at = first_difference(&old, &new, is_vague)?;
            let place =
                global.map_or_else(|| format!("argument {}", argument + 1), |id| self.modules[0].describe_global(id));
            Some([old[at], new[at]].map(|byte| format!("leaves {} in byte {at} of {place}", show_byte(byte))))
        })
    }

    fn refines(&self, calls: [&Call<'m>; 2], results: [&Value; 2], objects: &[usize], is_vague: bool) -> bool {
        let classes = self.result.iter().flat_map(|lane| std::iter::repeat_n(lane.class, lane.cells()));
        results[0].cells.iter().zip(&results[1].cells).zip(classes).all(|((&old, &new), class)| {
            if class != Class::Pointer || !old.is_defined() || !new.is_defined() {
                return cell_refines(old, new, is_vague);
            }
            let [old, new] =
                [(0, old), (1, new)].map(|(side, pointer)| self.target(side, calls[side], pointer, objects));
            old == new || old == Target::Private || new == Target::Private && !matches!(old, Target::Address(0))
        })
    }

    fn target(&self, side: usize, call: &Call<'m>, pointer: Cell, objects: &[usize]) -> Target<'m> {
        let Some((object, global, offset)) = call.machine.pointee(pointer) else {
            return Target::Address(pointer.bits);
        };
        let module = self.modules[side];
        match global.map(|id| &module.globals[id]) {
            Some(global) if global.properties.linkage.is_local() || global.properties.unnamed_addr.is_some() => {
                Target::Private
            }
            Some(global) => Target::Global(module.name_bytes(global.name), offset),
            None => objects
                .iter()
                .find(|&&at| call.arguments[at].cells[0] == object)
                .map_or(Target::Private, |&at| Target::Argument(at, offset)),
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
