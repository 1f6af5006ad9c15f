//! The attributes of a function or a call as a whole.

use super::{ATTRIBUTE_VALUE, MISPLACED_ATTRIBUTE, MISSING_ATTRIBUTE, Owner, kinds_in, mask, parameter, strings};
use crate::diagnostic::{Findings, Releases, counted};
use crate::ir::AttrKind::{self, *};
use crate::ir::{ALLOC_KINDS, AttrSlot, Attrs, Entity, Type, UnnamedAddr};
use crate::verify::CallSite;

const SLOT: AttrSlot = AttrSlot::Function;

bitflags::bitflags! {
    /// The checks of a set that depend on who has it.
    #[derive(Clone, Copy)]
    pub(super) struct Pending: u8 {
        const KEYWORDS = 1;
        const STRINGS = 1 << 1;
        const CANNOT_WRITE_ARGUMENTS = 1 << 2;
    }
}

/// Checks what depends on the set alone.
pub(super) fn check_set(owner: &Owner<'_>, out: &mut Findings) -> Pending {
    // Later releases merge the attributes about memory into one.
    const SEPARATE: Releases = Releases::until(15);
    const CONFLICTS: &[(AttrKind, AttrKind, Releases)] = &[
        (NoInline, AlwaysInline, Releases::ALL),
        (OptimizeNone, OptimizeForSize, Releases::ALL),
        (OptimizeNone, MinSize, Releases::ALL),
        (OptimizeNone, OptimizeForDebugging, Releases::ALL),
        (OptimizeForDebugging, OptimizeForSize, Releases::ALL),
        (OptimizeForDebugging, MinSize, Releases::ALL),
        (SanitizeRealtime, SanitizeRealtimeBlocking, Releases::ALL),
        (ReadNone, ReadOnly, SEPARATE),
        (ReadNone, WriteOnly, SEPARATE),
        (ReadOnly, WriteOnly, SEPARATE),
        (ReadNone, InaccessibleMemOnly, SEPARATE),
        (ReadNone, InaccessibleMemOrArgMemOnly, SEPARATE),
    ];
    let attrs = owner.attrs(SLOT);
    owner.check_conflicts(SLOT, CONFLICTS, out);
    if attrs.has(OptimizeNone) && !attrs.has(NoInline) {
        out.report(&MISSING_ATTRIBUTE, "`optnone` needs `noinline`, or inlining would optimize the body after all")
            .at(owner.place(SLOT, OptimizeNone), "");
    }
    for kind in kinds_in(attrs.kinds() & mask(&[AllocKind, VScaleRange, AllocSize])) {
        if let Some((releases, demand)) = attrs.int(kind).and_then(|value| value_fault(kind, value)) {
            out.report_in(releases, &ATTRIBUTE_VALUE, format!("`{kind}` {demand}")).at(owner.place(SLOT, kind), "");
        }
    }
    strings::check_values(owner, SLOT, out);
    strings::check_combinations(owner, out);

    let mut pending = Pending::empty();
    pending.set(Pending::KEYWORDS, attrs.kinds() & mask(&[Builtin, JumpTable, AllocSize, Alignment]) != 0);
    pending.set(Pending::STRINGS, strings::depend_on_owner(attrs));
    pending.set(Pending::CANNOT_WRITE_ARGUMENTS, !may_write_arguments(attrs));
    pending
}

/// The bits of some of `allockind`'s words.
pub(super) fn alloc_kinds(words: &[&str]) -> u64 {
    ALLOC_KINDS.iter().filter(|(word, _)| words.contains(word)).map(|(_, bit)| bit).sum()
}

fn value_fault(kind: AttrKind, value: u64) -> Option<(Releases, &'static str)> {
    let (high, low) = ((value >> 32) as u32, value as u32);
    let count = |words: &[&str]| (value & alloc_kinds(words)).count_ones();
    let demand = match kind {
        AllocKind if count(&["alloc", "realloc", "free"]) != 1 => "needs exactly one of `alloc`, `realloc` and `free`",
        AllocKind if count(&["free"]) == 1 && value.count_ones() > 1 => "takes no other word beside `free`",
        AllocKind if count(&["zeroed", "uninitialized"]) == 2 => "cannot say both `zeroed` and `uninitialized`",
        AllocSize if high == low => "needs two different parameters for the size and the count",
        // `vscale_range(0, 0)` stands for no attribute.
        VScaleRange if high == 0 && low != 0 => "needs a minimum of at least 1",
        VScaleRange if low != 0 && high > low => "has a minimum above its maximum",
        VScaleRange if high.count_ones() > 1 || low.count_ones() > 1 => {
            return Some((Releases::since(17), "needs bounds that are powers of two"));
        }
        _ => return None,
    };
    Some((Releases::ALL, demand))
}

fn may_write_arguments(attrs: Attrs<'_>) -> bool {
    const WRITES_ARGUMENTS: u64 = 2;
    attrs.kinds() & mask(&[ReadNone, ReadOnly, InaccessibleMemOnly]) == 0
        && attrs.int(Memory).is_none_or(|effects| effects & WRITES_ARGUMENTS != 0)
}

pub(super) fn check_pending(owner: &Owner<'_>, pending: Pending, out: &mut Findings) {
    if pending.contains(Pending::KEYWORDS) {
        check_keywords(owner, out);
    }
    if pending.contains(Pending::STRINGS) {
        strings::check_against_owner(owner, out);
    }
    if pending.contains(Pending::CANNOT_WRITE_ARGUMENTS) {
        parameter::check_writable(owner, out);
    }
}

fn check_keywords(owner: &Owner<'_>, out: &mut Findings) {
    let (module, attrs) = (owner.cx.module, owner.attrs(SLOT));
    if let Entity::Global(id) = owner.entity {
        if attrs.has(Builtin) {
            out.report(&MISPLACED_ATTRIBUTE, "`builtin` belongs on a call, not on a function")
                .at(owner.place(SLOT, Builtin), "");
        }
        if attrs.has(JumpTable) && module.globals[id].properties.unnamed_addr != Some(UnnamedAddr::Global) {
            out.report(&MISSING_ATTRIBUTE, "`jumptable` changes the function's address, so it needs `unnamed_addr`")
                .at(owner.place(SLOT, JumpTable), "");
        }
    } else if attrs.has(Alignment) {
        out.report(&MISPLACED_ATTRIBUTE, "a call has no alignment of its own").at(owner.place(SLOT, Alignment), "");
    }
    let Some(packed) = attrs.int(AllocSize) else { return };
    let count = Some(packed as u32).filter(|&count| count != u32::MAX);
    for index in std::iter::once((packed >> 32) as u32).chain(count) {
        let fault = match owner.params().get(index as usize) {
            Some(&ty) if matches!(module.ty(ty), Type::Int(_) | Type::Error) => continue,
            Some(&ty) => format!("which is `{}` and not an integer", module.describe_type(ty)),
            None => format!("but the function has {}, counted from 0", counted(owner.params().len(), "parameter")),
        };
        out.report(&ATTRIBUTE_VALUE, format!("`allocsize` names parameter {index}, {fault}"))
            .at(owner.place(SLOT, AllocSize), "");
        return;
    }
}

pub(super) fn check_call(owner: &Owner<'_>, site: &CallSite<'_>, out: &mut Findings) {
    let (cx, attrs) = (owner.cx, owner.attrs(SLOT));
    if attrs.has(Speculatable) && !site.calls_unknown() {
        let callee = site.operands[0].as_const().and_then(|callee| cx.module.as_global(cx.strip_pointer_casts(callee)));
        let having = callee.map_or(Releases::NONE, |callee| cx.function_has_in(callee, Speculatable));
        if having != Releases::ALL {
            out.report_in(
                Releases::ALL.without(having),
                &MISPLACED_ATTRIBUTE,
                "a call can be `speculatable` only if the function that it calls is",
            )
            .at(owner.place(SLOT, Speculatable), "");
        }
    }
    if attrs.has(DenormalFpEnv) {
        out.report(&MISPLACED_ATTRIBUTE, "`denormal_fpenv` belongs on a function, not on a call")
            .at(owner.place(SLOT, DenormalFpEnv), "");
    }
    if attrs.has(Preallocated) && site.callee_name() != b"llvm.call.preallocated.arg" && !site.calls_unknown() {
        out.report(&MISPLACED_ATTRIBUTE, "only a call of `@llvm.call.preallocated.arg` can itself be `preallocated`")
            .at(owner.place(SLOT, Preallocated), "");
    }
}
