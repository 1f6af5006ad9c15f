//! The operand bundles of `llvm.assume`.

use super::Call;
use super::immediates::is_immediate;
use super::placement::ASSUME_BUNDLE;
use crate::diagnostic::{Findings, Releases};
use crate::ir::{AttrKind, AttrPositions, AttrShape, Body, Type, Value};

/// The releases that take any attribute's name for a tag. Later ones have a short list.
const BY_ATTRIBUTE: Releases = Releases::until(22);

/// The string attributes that LLVM has a record of.
const STRING_ATTRIBUTES: &[(&str, Releases)] = &[
    ("allow_direct_access_in_hot_patch_function", Releases::since(21)),
    ("approx-func-fp-math", Releases::between(15, 21)),
    ("denormal-fp-math", Releases::since(17)),
    ("denormal-fp-math-f32", Releases::since(17)),
    ("ignore", Releases::ALL),
    ("less-precise-fpmad", Releases::ALL),
    ("loader-replaceable", Releases::since(21)),
    ("marked_for_windows_hot_patching", Releases::since(21)),
    ("no-infs-fp-math", Releases::ALL),
    ("no-inline-line-tables", Releases::ALL),
    ("no-jump-tables", Releases::ALL),
    ("no-nans-fp-math", Releases::ALL),
    ("no-signed-zeros-fp-math", Releases::ALL),
    ("profile-sample-accurate", Releases::ALL),
    ("unsafe-fp-math", Releases::until(21)),
    ("use-sample-profile", Releases::ALL),
];

pub(super) fn assume(c: &Call<'_>, out: &mut Findings) -> Option<()> {
    let module = c.module();
    if !c.site.call.bundles.is_empty() && c.unsigned(0) != Some(1) {
        let message = format!("since LLVM 22, {c} takes either a condition or bundles: with bundles, pass `true`");
        c.since(22).fail_arg(out, &ASSUME_BUNDLE, 0, message);
    }
    let mut c = *c;
    for (tag, positions) in Body::bundles_of(module, c.site.call) {
        let place = c.site.operand_place(if positions.is_empty() { 0 } else { positions.start });
        let (name, inputs) = (module.text(tag), &c.site.operands[positions]);
        if inputs.iter().any(|&input| c.site.f.type_of(input).is_error()) {
            return None;
        }
        let old = attribute_faults(&c, &name, inputs)
            .into_iter()
            .flatten()
            .map(|(at, demand)| (at.and(BY_ATTRIBUTE), demand));
        let new = listed_fault(&c, &name, inputs).map(|demand| (Releases::ALL.without(BY_ATTRIBUTE), demand));
        for (releases, demand) in old.chain(new) {
            let message = format!("on {c}, the bundle `\"{}\"` {demand}", name.escape_debug());
            c.within(releases).fail_at(out, &ASSUME_BUNDLE, place, message);
        }
        // Older releases look no further than the first of these.
        match &*name {
            "ignore" => c = c.since(23),
            "align" | "separate_storage" => c = c.since(21),
            _ => {}
        }
    }
    Some(())
}

/// What a bundle fails to be since LLVM 23, as the end of a sentence.
fn listed_fault(c: &Call<'_>, tag: &str, inputs: &[Value]) -> Option<&'static str> {
    let ty = |&value: &Value| c.module().ty(c.site.f.type_of(value));
    let is_pointer_and_numbers = |counts: std::ops::RangeInclusive<usize>| {
        inputs.split_first().is_some_and(|(pointer, rest)| {
            ty(pointer).is_pointer()
                && counts.contains(&rest.len())
                && rest.iter().all(|it| matches!(ty(it), Type::Int(..=64)))
        })
    };
    let (holds, demand) = match tag {
        "align" => {
            (is_pointer_and_numbers(1..=2), "needs a pointer, an alignment and perhaps an offset, of up to 64 bits")
        }
        "cold" => (inputs.is_empty(), "takes no inputs"),
        "dereferenceable" | "dereferenceable_or_null" => {
            (is_pointer_and_numbers(1..=1), "needs a pointer and a size of up to 64 bits")
        }
        "ignore" => return None,
        "nonnull" => (is_pointer_and_numbers(0..=0), "needs one pointer"),
        "noundef" => (inputs.len() == 1, "needs one value"),
        "separate_storage" => (inputs.len() == 2 && inputs.iter().all(|it| ty(it).is_pointer()), "needs two pointers"),
        _ => (
            false,
            "is none of `align`, `cold`, `dereferenceable`, `dereferenceable_or_null`, `ignore`, `nonnull`, `noundef` \
             and `separate_storage`",
        ),
    };
    (!holds).then_some(demand)
}

/// The same before LLVM 23, in up to two groups of releases.
fn attribute_faults(c: &Call<'_>, tag: &str, inputs: &[Value]) -> [Option<(Releases, &'static str)>; 2] {
    let module = c.module();
    let ty = |value: Value| module.ty(c.site.f.type_of(value));
    let is_pointer_and_integers = |most: usize| match inputs {
        [pointer, rest @ ..] if (1..=most).contains(&rest.len()) => {
            ty(*pointer).is_pointer() && rest.iter().all(|&it| ty(it).is_int())
        }
        _ => false,
    };
    let is_number = |it: Value| it.as_const().is_some_and(|it| is_immediate(module, it)) && ty(it).is_int();
    let has_number = matches!(inputs, &[_, number] if is_number(number));
    let unless = |holds: bool, releases, demand| (!holds).then_some((releases, demand));
    let always = |holds, demand| [unless(holds, Releases::ALL, demand), None];
    match (tag, AttrKind::from_name(tag)) {
        ("separate_storage", _) => [
            Some((Releases::until(15), "is not known before LLVM 16")),
            unless(
                inputs.len() == 2 && inputs.iter().all(|&it| ty(it).is_pointer()),
                Releases::since(16),
                "needs two pointers",
            ),
        ],
        ("align", _) => {
            always(is_pointer_and_integers(2), "needs a pointer, an integer alignment and perhaps an offset")
        }
        ("dereferenceable", _) => [
            unless(has_number, Releases::until(20), "needs a pointer and a constant size"),
            unless(is_pointer_and_integers(1), Releases::since(21), "needs a pointer and an integer size"),
        ],
        ("nocapture", _) => [
            unless(inputs.len() == 1, Releases::until(20), "needs one input, the value that has the attribute"),
            Some((Releases::since(21), "is not named after an attribute since LLVM 21")),
        ],
        (_, None) => {
            let knowing = STRING_ATTRIBUTES.iter().find(|row| row.0 == tag).map_or(Releases::NONE, |row| row.1);
            [
                Some((Releases::ALL.without(knowing), "is not named after an attribute")),
                unless(inputs.len() <= 2, knowing, "takes at most two inputs"),
            ]
        }
        (_, Some(kind)) => match kind.shape() {
            AttrShape::Flag | AttrShape::Type | AttrShape::Range | AttrShape::Ranges | AttrShape::String => {
                match kind.positions().contains(AttrPositions::PARAMETER) {
                    true => always(inputs.len() == 1, "needs one input, the value that has the attribute"),
                    false => always(inputs.is_empty(), "is about the function, and takes no inputs"),
                }
            }
            _ => always(has_number, "needs a value and a constant integer"),
        },
    }
}
