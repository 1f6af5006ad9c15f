//! Attachments that describe an access to memory, which a call may or may not make.

use foldhash::HashMap;

use super::Site;
use super::shape::{Checked, Flaw, Tuple, quoted};
use crate::diagnostic::Releases;
use crate::intrinsics;
use crate::ir::{AttrKind, AttrSlot, Attrs, Body, GlobalKind, Module, Type};

/// The most that a call does to memory.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Effect {
    None,
    Reads,
    Writes,
}

impl Effect {
    fn of_attributes(attrs: Attrs<'_>) -> Self {
        /// `memory(…)` has two bits for each location, of which the higher allows writes.
        const WRITES: u64 = 0xAAAA_AAAA;
        match attrs.int(AttrKind::Memory) {
            Some(0) => Self::None,
            _ if attrs.has(AttrKind::ReadNone) => Self::None,
            Some(bits) if bits & WRITES == 0 => Self::Reads,
            _ if attrs.has(AttrKind::ReadOnly) => Self::Reads,
            _ => Self::Writes,
        }
    }

    /// From the function attributes in the table of intrinsics, where `memory(…)` comes last.
    fn of_printed(attributes: &str) -> Self {
        match attributes.split_once("memory(") {
            Some((_, "none)")) => Self::None,
            Some((_, accesses)) if !accesses.contains("write") => Self::Reads,
            None if attributes.contains("readnone") => Self::None,
            None if attributes.contains("readonly") => Self::Reads,
            _ => Self::Writes,
        }
    }

    fn of_bundle(tag: &[u8]) -> Self {
        match tag {
            b"convergencectrl" | b"deactivation-symbol" | b"kcfi" | b"ptrauth" => Self::None,
            b"deopt" | b"funclet" => Self::Reads,
            _ => Self::Writes,
        }
    }
}

/// The releases in which a call is known to have at most this effect. Bundles can undo what the callee promises.
fn at_most_in(module: &Module, site: Site<'_>, most: Effect) -> Releases {
    let Some(call) = site.body.call_of(site.inst) else { return Releases::NONE };
    let promises = |list| Effect::of_attributes(module.attrs(list, AttrSlot::Function)) <= most;
    if promises(call.attributes) {
        return Releases::ALL;
    }
    if Body::bundles_of(module, call).any(|(tag, _)| Effect::of_bundle(module.bytes(tag)) > most) {
        return Releases::NONE;
    }
    let Some(callee) = site.callee(module) else { return Releases::NONE };
    let is_written = module.globals[callee].function().is_some_and(|function| promises(function.attributes));
    intrinsics::attributes_hold_in(module, callee, is_written, &|printed| Effect::of_printed(printed) <= most)
}

/// The name of the function that a call names. Fails silently if an error, or the edge of a fragment, hides it.
fn callee_name<'m>(module: &'m Module, site: Site<'_>) -> Checked<&'m [u8]> {
    match site.callee(module).map(|id| &module.globals[id]) {
        Some(global) if matches!(global.kind, GlobalKind::Unknown) => Err(Flaw::silent()),
        global => Ok(global.map_or(&[][..], |global| module.name_bytes(global.name))),
    }
}

pub(super) fn touches_memory(site: Site<'_>, node: Tuple<'_>) -> Checked {
    let idle = at_most_in(node.module(), site, Effect::None);
    if idle.is_empty() {
        return Ok(());
    }
    let message = format!("{} is for accesses to memory, and this call makes none", node.what);
    node.only_in(idle, Err(Flaw::new(site.entity(), message)))
}

pub(super) fn only_reads(site: Site<'_>, node: Tuple<'_>) -> Checked {
    if !site.inst.is_call() {
        return Ok(());
    }
    let (refusing, fault) = match callee_name(node.module(), site)?.starts_with(b"llvm.") {
        true => (Releases::ALL.without(at_most_in(node.module(), site, Effect::Reads)), "may write"),
        false => (Releases::ALL, "is of another function"),
    };
    let message = format!("{} is for loads and for intrinsics that only read, but this call {fault}", node.what);
    node.only_in(refusing, Err(Flaw::new(site.entity(), message)))
}

/// Pairs of an operand's number and the hints for it.
pub(super) fn cache_hints(list: Tuple<'_>) -> Checked {
    if !list.len().is_multiple_of(2) {
        return Err(list.wrong_len("pairs of an operand's number and a tuple of hints"));
    }
    let mut least = 0;
    for index in (0..list.len()).step_by(2) {
        const ROLE: &str = "each operand number";
        match list.module().signed(list.int(index, ROLE)?.id) {
            Some(number) if number >= least => least = number.saturating_add(1),
            _ if index == 0 => return Err(list.mismatch(index, ROLE, "zero or more")),
            _ => return Err(list.mismatch(index, ROLE, "greater than the one before")),
        }
        hints(list.tuple(index + 1, "each second element", "a tuple of cache hints")?)?;
    }
    Ok(())
}

fn hints(hints: Tuple<'_>) -> Checked {
    if !hints.len().is_multiple_of(2) {
        return Err(hints.wrong_len("pairs of a key and a value"));
    }
    let mut keys = HashMap::default();
    for index in (0..hints.len()).step_by(2) {
        let key = hints.string(index, "each key")?;
        if let Some(first) = keys.insert(key, index) {
            let flaw = hints.flaw_at(index, format!("the cache hint {} is given twice", quoted(key)));
            return Err(flaw.see(hints.place(first), "the first"));
        }
        if hints.as_string(index + 1).is_none() && hints.as_int(index + 1).is_none() {
            return Err(hints.mismatch(index + 1, "each value", "a string or an integer"));
        }
    }
    Ok(())
}

pub(super) fn cache_hints_fit(site: Site<'_>, list: Tuple<'_>) -> Checked {
    let module = list.module();
    let (mut operands, mut noun) = (site.body.operands_of(site.inst), "an operand");
    if site.inst.is_call() {
        let known = intrinsics::lookup(callee_name(module, site)?).into_iter().map(|(releases, _)| releases);
        let message = format!("of calls, only those of intrinsics that LLVM knows can have {}", list.what);
        list.only_in(known.fold(Releases::ALL, Releases::without), Err(Flaw::new(site.entity(), message)))?;
        touches_memory(site, list)?;
        (operands, noun) = (site.body.arguments_of(site.inst), "an argument");
    }
    let is_pointer = |number: u64| {
        let operand = usize::try_from(number).ok().and_then(|number| operands.get(number));
        operand.is_some_and(|&it| {
            matches!(module.scalar(site.body.type_of(module, it)), Type::Pointer { .. } | Type::Error)
        })
    };
    match (0..list.len()).step_by(2).find(|&index| list.as_int(index).is_some_and(|it| !is_pointer(it.value))) {
        Some(index) => {
            Err(list.mismatch(index, "each number", &format!("the position, from 0, of {noun} that is a pointer")))
        }
        None => Ok(()),
    }
}
