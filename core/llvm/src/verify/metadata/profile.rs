//! Profiles: `!prof`, `!memprof` and `!callsite`.

use foldhash::HashMap;

use super::Site;
use super::shape::{Checked, Flaw, Tuple};
use crate::diagnostic::{Releases, counted};
use crate::ir::Opcode;

const BRANCH_WEIGHTS: &[u8] = b"branch_weights";
const VALUE_PROFILE: &[u8] = b"VP";
/// Says that a pass made the instruction or function, and knew no profile for it.
const UNKNOWN: &[u8] = b"unknown";

/// The kinds of value profile. The first two belong to calls.
const MEMORY_OPERATION_SIZE: u64 = 1;
const VTABLE_TARGET: u64 = 2;

pub(super) fn function_profile(profile: Tuple<'_>) -> Checked {
    profile.expect_at_least(2, "a name and a count")?;
    match profile.string(0, "the name")? {
        b"function_entry_count" | b"synthetic_function_entry_count" => profile.constant(1, "the count").map(drop),
        name => {
            let expected = "`\"function_entry_count\"` or `\"synthetic_function_entry_count\"`";
            if name == UNKNOWN {
                unknown_profile(profile)?;
            }
            let releases = if name == UNKNOWN { Releases::until(21) } else { Releases::ALL };
            profile.only_in(releases, Err(profile.mismatch(0, "the name", expected)))
        }
    }
}

/// What does not depend on the instruction.
pub(super) fn instruction_profile(profile: Tuple<'_>) -> Checked {
    if profile.as_string(0) == Some(UNKNOWN) && profile.len() == 1 {
        let flaw = profile.wrong_len("a name and at least one more element");
        return profile.only_in(Releases::ALL.without(Releases::only(21)), Err(flaw));
    }
    profile.expect_at_least(2, "a name and at least one more element")?;
    match profile.string(0, "the name")? {
        BRANCH_WEIGHTS => {
            profile.ints_from(first_weight(profile), "each weight")?;
            profile.only_in(Releases::until(18), profile.ints_from(1, "each weight"))
        }
        VALUE_PROFILE => profile.only_in(Releases::since(21), value_profile(profile)),
        UNKNOWN => profile.only_in(Releases::since(21), unknown_profile(profile)),
        _ => {
            let flaw = profile.mismatch(0, "the name", "`\"branch_weights\"` or `\"VP\"`");
            profile.only_in(Releases::since(21), Err(flaw))
        }
    }
}

/// A string may say where the weights came from.
fn first_weight(profile: Tuple<'_>) -> usize {
    if profile.as_string(1).is_some() && profile.len() > 2 { 2 } else { 1 }
}

fn unknown_profile(profile: Tuple<'_>) -> Checked {
    profile.expect_len(2..=2, "`\"unknown\"` and the name of the pass that made it")?;
    match profile.as_string(1) {
        Some([_, ..]) => Ok(()),
        _ => Err(profile.mismatch(1, "the second element", "the name of a pass")),
    }
}

fn value_profile(profile: Tuple<'_>) -> Checked {
    if profile.len() < 5 || profile.len().is_multiple_of(2) {
        return Err(profile.wrong_len("`\"VP\"`, a kind and a total, then pairs of a value and its count"));
    }
    match profile.as_int(1) {
        Some(kind) if kind.value <= VTABLE_TARGET => profile.only_in(Releases::since(23), distinct_values(profile)),
        _ => Err(profile.mismatch(1, "the kind", "0 (call target), 1 (size) or 2 (virtual table)")),
    }
}

fn distinct_values(profile: Tuple<'_>) -> Checked {
    let mut seen = HashMap::default();
    for index in (3..profile.len()).step_by(2) {
        if let Some(first) = seen.insert(profile.int(index, "each profiled value")?.value, index) {
            let flaw = profile.flaw_at(index, "a value profile counts each value once: add the counts up".to_owned());
            return Err(flaw.see(profile.place(first), "the same value"));
        }
    }
    Ok(())
}

/// Whether a well-formed profile suits its instruction.
pub(super) fn profile_fits(site: Site<'_>, profile: Tuple<'_>) -> Checked {
    let opcode = site.inst.opcode;
    let misplaced = |what: &str| profile.flaw_at(0, format!("`{opcode}` cannot have {what}"));
    match (profile.as_string(0), outcomes(site)) {
        (Some(BRANCH_WEIGHTS), None) => Err(misplaced("branch weights, since it does not choose between ways")),
        (Some(UNKNOWN), None) => {
            profile.only_in(Releases::since(21), Err(misplaced("a profile, not even an unknown one")))
        }
        (Some(BRANCH_WEIGHTS), Some(outcomes)) => weight_count(site, profile, outcomes),
        (Some(VALUE_PROFILE), _)
            if !site.inst.is_call() && profile.as_int(1).is_some_and(|kind| kind.value <= MEMORY_OPERATION_SIZE) =>
        {
            profile
                .only_in(Releases::since(21), Err(misplaced("a profile of call targets or sizes, which is for calls")))
        }
        _ => Ok(()),
    }
}

/// How many weights an instruction takes, if it takes any.
fn outcomes(site: Site<'_>) -> Option<usize> {
    match site.inst.opcode {
        Opcode::Call => Some(1),
        Opcode::Select => Some(2),
        Opcode::Br | Opcode::Switch | Opcode::IndirectBr | Opcode::CallBr | Opcode::Invoke => {
            Some(site.body.successors(site.inst).count()).filter(|&count| count > 0 || site.body.broken_flow)
        }
        _ => None,
    }
}

fn weight_count(site: Site<'_>, profile: Tuple<'_>, outcomes: usize) -> Checked {
    let (opcode, weights) = (site.inst.opcode, profile.len().saturating_sub(first_weight(profile)));
    if weights == 0 || weights == outcomes || site.body.broken_flow || (opcode == Opcode::Invoke && weights == 1) {
        return Ok(());
    }
    let expected = counted(outcomes, "branch weight");
    let why = if opcode == Opcode::Call { "the number of calls" } else { "one for each way that it can go" };
    Err(profile.flaw(format!("this `{opcode}` takes {expected}, {why}, but its `!prof` has {weights}")))
}

pub(super) fn call_stack(stack: Tuple<'_>) -> Checked {
    stack.expect_at_least(1, "the id of at least one stack frame")?;
    stack.ints_from(0, "each frame id")
}

pub(super) fn memory_profile(profile: Tuple<'_>) -> Checked {
    profile.expect_at_least(1, "at least one allocation context")?;
    (0..profile.len()).try_for_each(|index| context(profile.tuple(index, "each element", "an allocation context")?))
}

/// The frames in `!callsite` say which part of each context's stack is the call's own.
pub(super) fn has_call_site(site: Site<'_>, profile: Tuple<'_>) -> Checked {
    if profile.module().attachment(site.inst.attachments, "callsite").is_some() {
        return Ok(());
    }
    let message = "since LLVM 23, a call with `!memprof` also needs `!callsite`";
    profile.only_in(Releases::since(23), Err(Flaw::new(site.entity(), message.to_owned())))
}

fn context(context: Tuple<'_>) -> Checked {
    context.expect_at_least(2, "a call stack and an allocation type")?;
    call_stack(context.tuple(0, "the call stack", "a call stack")?)?;
    // After the allocation type, LLVM 15 to 18 take more strings, 19 also a last size, 20 and 21 also pairs, and
    // later releases only pairs.
    let strings_end = (1..context.len()).find(|&index| context.as_string(index).is_none()).unwrap_or(context.len());
    let ends_in_size = strings_end + 1 == context.len() && context.as_int(strings_end).is_some();
    let accepting = [
        (strings_end == context.len(), Releases::until(21)),
        (ends_in_size, Releases::only(19)),
        (strings_end > 1 && context_sizes(context, strings_end).is_ok(), Releases::between(20, 21)),
    ];
    let accepting = accepting.iter().filter(|entry| entry.0).fold(Releases::NONE, |all, entry| all.or(entry.1));
    match context.string(1, "the allocation type").and_then(|_| context_sizes(context, 2)) {
        Err(flaw) => context.only_in(Releases::ALL.without(accepting), Err(flaw)),
        Ok(()) => context.only_in(Releases::until(19), context.strings_from(1, "each element after the call stack")),
    }
}

fn context_sizes(context: Tuple<'_>, first: usize) -> Checked {
    (first..context.len()).try_for_each(|index| {
        let size = context.tuple(index, "each element after the allocation type", "a context's size")?;
        size.expect_len(2..=2, "a stack id and a size")?;
        size.ints_from(0, "each element")
    })
}
