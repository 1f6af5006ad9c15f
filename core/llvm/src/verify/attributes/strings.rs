//! The string attributes whose values LLVM checks. Any other string is free.

use super::function::alloc_kinds;
use super::{ATTRIBUTE_VALUE, CONFLICTING_ATTRIBUTES, MISPLACED_ATTRIBUTE, MISSING_ATTRIBUTE, Owner, vector_abi};
use crate::diagnostic::{Findings, Part, Place, Releases, nearest};
use crate::ir::{AttrKind, AttrSlot, AttrValue, Attrs, Entity};

const SLOT: AttrSlot = AttrSlot::Function;

#[derive(Clone, Copy)]
enum Values {
    /// Checked in every position; the rest only on functions and calls.
    Boolean,
    OneOf(&'static [&'static str]),

    AnyBut(&'static str),
    Unsigned,
    Denormals,
    Features,
}

const BOOLEANS: &[&str] = &["true", "false", ""];
const DENORMALS: &[&str] = &["ieee", "preserve-sign", "positive-zero", "dynamic", ""];

/// The first row of a key that a value breaks is reported.
const CHECKED: &[(&str, Values, Releases)] = &[
    ("allow_direct_access_in_hot_patch_function", Values::Boolean, Releases::since(21)),
    ("alloc-variant-zeroed", Values::AnyBut(""), Releases::since(21)),
    ("amdgpu-unsafe-fp-atomics", Values::Boolean, Releases::only(14)),
    ("approx-func-fp-math", Values::Boolean, Releases::between(15, 21)),
    ("branch-protection-pauth-lr", Values::OneOf(BOOLEANS), Releases::since(19)),
    ("branch-target-enforcement", Values::OneOf(BOOLEANS), Releases::since(18)),
    ("branch-target-enforcement", Values::AnyBut(""), Releases::only(18)),
    ("denormal-fp-math", Values::Denormals, Releases::between(20, 22)),
    ("denormal-fp-math-f32", Values::Denormals, Releases::between(20, 22)),
    ("frame-pointer", Values::OneOf(&["all", "non-leaf", "none", "reserved", "non-leaf-no-reserve"]), Releases::ALL),
    ("frame-pointer", Values::AnyBut("reserved"), Releases::until(18)),
    ("frame-pointer", Values::AnyBut("non-leaf-no-reserve"), Releases::until(21)),
    ("guarded-control-stack", Values::OneOf(BOOLEANS), Releases::since(19)),
    ("less-precise-fpmad", Values::Boolean, Releases::since(13)),
    ("loader-replaceable", Values::Boolean, Releases::since(21)),
    ("marked_for_windows_hot_patching", Values::Boolean, Releases::since(21)),
    ("no-infs-fp-math", Values::Boolean, Releases::between(13, 22)),
    ("no-inline-line-tables", Values::Boolean, Releases::since(13)),
    ("no-jump-tables", Values::Boolean, Releases::since(13)),
    ("no-nans-fp-math", Values::Boolean, Releases::between(13, 22)),
    ("no-signed-zeros-fp-math", Values::Boolean, Releases::since(13)),
    ("patchable-function-entry", Values::Unsigned, Releases::ALL),
    ("patchable-function-entry-section", Values::AnyBut(""), Releases::since(21)),
    ("patchable-function-prefix", Values::Unsigned, Releases::ALL),
    ("profile-sample-accurate", Values::Boolean, Releases::since(13)),
    ("sign-return-address", Values::OneOf(&["none", "all", "non-leaf"]), Releases::since(18)),
    ("sign-return-address-key", Values::OneOf(&["a_key", "b_key"]), Releases::since(18)),
    ("target-features", Values::Features, Releases::since(22)),
    ("unsafe-fp-math", Values::Boolean, Releases::between(13, 21)),
    ("use-sample-profile", Values::Boolean, Releases::since(13)),
    ("warn-stack-size", Values::Unsigned, Releases::ALL),
];

/// A function can have one attribute of each list.
const EXCLUSIVE: &[(&[&str], Releases)] = &[
    (&["aarch64_pstate_sm_enabled", "aarch64_pstate_sm_compatible"], Releases::since(16)),
    (&["aarch64_pstate_za_new", "aarch64_pstate_za_preserved"], Releases::between(16, 18)),
    (&["aarch64_pstate_za_new", "aarch64_pstate_za_shared"], Releases::between(16, 18)),
    (
        &["aarch64_new_za", "aarch64_in_za", "aarch64_out_za", "aarch64_inout_za", "aarch64_preserves_za", AGNOSTIC],
        Releases::since(19),
    ),
    (
        &[
            "aarch64_new_zt0",
            "aarch64_in_zt0",
            "aarch64_out_zt0",
            "aarch64_inout_zt0",
            "aarch64_preserves_zt0",
            AGNOSTIC,
        ],
        Releases::since(18),
    ),
];
const AGNOSTIC: &str = "aarch64_za_state_agnostic";

fn number(text: &str) -> Option<u32> {
    text.parse().ok().filter(|_| !text.starts_with('+'))
}

fn quoted(text: &str) -> String {
    format!("`\"{}\"`", &text[..text.floor_char_boundary(80)])
}

impl Values {
    /// What was expected, if `value` is not that.
    fn fault(self, value: &str) -> Option<String> {
        let listed = |words: &[&str]| {
            let words: Vec<_> = words.iter().filter(|word| !word.is_empty()).map(|word| quoted(word)).collect();
            words.split_last().map(|(last, rest)| format!("{} or {last}", rest.join(", "))).unwrap_or_default()
        };
        match self {
            Self::Boolean => Self::OneOf(BOOLEANS).fault(value),
            Self::OneOf(words) => (!words.contains(&value)).then(|| listed(words)),
            Self::AnyBut("") => value.is_empty().then(|| "a value".to_owned()),
            Self::AnyBut(word) => (value == word).then(|| "another value in this release".to_owned()),
            Self::Unsigned => number(value).is_none().then(|| "a number that is not negative".to_owned()),
            Self::Denormals => (!value.splitn(2, ',').all(|mode| DENORMALS.contains(&mode)))
                .then(|| format!("one or two of {}", listed(DENORMALS))),
            Self::Features => (!value.is_empty() && !value.split(',').all(|feature| feature.starts_with(['+', '-'])))
                .then(|| "a list of features that each start with `+` or `-`".to_owned()),
        }
    }
}

impl Owner<'_> {
    fn string_place(&self, slot: AttrSlot, key: &str) -> Place {
        let key = self.cx.module.strings.find(key.as_bytes());
        self.entity.part(key.map_or(Part::Whole, |key| Part::StringAttribute(slot, key)))
    }
}

pub(super) fn check_values(owner: &Owner<'_>, slot: AttrSlot, out: &mut Findings) {
    let module = owner.cx.module;
    for item in owner.attrs(slot).items() {
        let AttrValue::String(key, value) = item.value else { continue };
        let rows = CHECKED.iter().filter(|(name, values, _)| {
            name.as_bytes() == module.bytes(key) && (slot == SLOT || matches!(values, Values::Boolean))
        });
        let mut faults = rows.filter_map(|row| Some((row, row.1.fault(&module.text(value))?)));
        let Some((&(name, values, releases), expected)) = faults.next() else { continue };
        let value = module.text(value);
        let message = format!("{} takes {expected}, not {}", quoted(name), quoted(&value));
        let finding = out.report_in(releases, &ATTRIBUTE_VALUE, message).at(owner.string_place(slot, name), "");
        if let Values::OneOf(words) = values
            && let Some(word) = nearest(&value, words)
        {
            finding.note(format!("did you mean {}?", quoted(word)));
        }
    }
}

pub(super) fn check_combinations(owner: &Owner<'_>, out: &mut Findings) {
    let attrs = owner.attrs(SLOT);
    if !attrs.has(AttrKind::String) {
        return;
    }
    for &(keys, releases) in EXCLUSIVE {
        let mut present = keys.iter().filter(|key| attrs.string(key).is_some());
        if let (Some(first), Some(&second)) = (present.next(), present.next()) {
            let releases = if second == AGNOSTIC { Releases::since(20) } else { releases };
            let message = format!("{} and {} contradict each other", quoted(first), quoted(second));
            out.report_in(releases, &CONFLICTING_ATTRIBUTES, message)
                .at(owner.string_place(SLOT, second), "")
                .at(owner.string_place(SLOT, first), "");
        }
    }
    if attrs.string("sign-return-address-key").is_some() && attrs.string("sign-return-address").is_none() {
        let message = "`\"sign-return-address-key\"` needs `\"sign-return-address\"`";
        out.report_in(Releases::since(19), &MISSING_ATTRIBUTE, message)
            .at(owner.string_place(SLOT, "sign-return-address-key"), "");
    }
}

type OwnerCheck = fn(&Owner<'_>, &str) -> Option<String>;

/// Each check gives the end of a sentence about the attribute, if it does not suit the function or call.
const AGAINST_OWNER: &[(&str, OwnerCheck, Releases)] = &[
    ("alloc-variant-zeroed", zeroed_variant_fault, Releases::since(21)),
    ("alloc-variant-zeroed", zeroed_convention_fault, Releases::since(23)),
    ("modular-format", |owner, value| modular_format_fault(owner, value, 1), Releases::only(22)),
    (
        "modular-format",
        |owner, value| modular_format_fault(owner, value, 0).or(format_names_fault(owner, value)),
        Releases::since(23),
    ),
    ("vector-function-abi-variant", vector_variant_fault, Releases::since(18)),
    ("target-features", wide_vector_fault, Releases::between(18, 21)),
];

pub(super) fn depend_on_owner(attrs: Attrs<'_>) -> bool {
    let is_checked =
        |key: &str| attrs.string(key).is_some_and(|value| key != "target-features" || lacks_evex512(value));
    AGAINST_OWNER.iter().any(|row| is_checked(row.0)) || is_checked("aarch64_zt0_undef")
}

pub(super) fn check_against_owner(owner: &Owner<'_>, out: &mut Findings) {
    let attrs = owner.attrs(SLOT);
    for &(key, check, releases) in AGAINST_OWNER {
        if let Some(fault) = attrs.string(key).and_then(|value| check(owner, &String::from_utf8_lossy(value))) {
            out.report_in(releases, &ATTRIBUTE_VALUE, format!("{} {fault}", quoted(key)))
                .at(owner.string_place(SLOT, key), "");
        }
    }
    if !owner.is_call() && attrs.string("aarch64_zt0_undef").is_some() {
        let message = "`\"aarch64_zt0_undef\"` belongs on a call, not on a function";
        out.report_in(Releases::between(20, 22), &MISPLACED_ATTRIBUTE, message)
            .at(owner.string_place(SLOT, "aarch64_zt0_undef"), "");
    }
}

fn zeroed_variant_fault(owner: &Owner<'_>, name: &str) -> Option<String> {
    let module = owner.cx.module;
    let variant = &module.globals[owner.cx.global_named(name.as_bytes())?];
    let attrs = module.attrs(variant.function()?.attributes, SLOT);
    let family = owner.attrs(SLOT).string("alloc-family");
    let demand = if family.is_some() && attrs.string("alloc-family") != family {
        "of the same `\"alloc-family\"`"
    } else if attrs.int(AttrKind::AllocKind).is_none_or(|kinds| kinds & alloc_kinds(&["zeroed"]) == 0) {
        "whose `allockind` is `zeroed`"
    } else if module.signature(variant.value_type)? != owner.signature {
        "of the same type"
    } else {
        return None;
    };
    Some(format!("must name a function {demand}"))
}

fn zeroed_convention_fault(owner: &Owner<'_>, name: &str) -> Option<String> {
    let Entity::Global(id) = owner.entity else { return None };
    let convention = |id| owner.cx.module.globals[id].function().map(|function| function.convention);
    let (ours, theirs) = (convention(id)?, convention(owner.cx.global_named(name.as_bytes())?)?);
    (ours != theirs).then(|| format!("must name a function with the convention `{ours}` too, not `{theirs}`"))
}

/// Says so if a field is not the position of a parameter, or of the `...`, counted from 1.
fn position_fault(owner: &Owner<'_>, field: &str, least: usize, what: &str) -> Option<String> {
    let last = owner.params().len() + usize::from(owner.signature.variadic);
    let holds = number(field).is_some_and(|position| (least..=last).contains(&(position as usize)));
    (!holds).then(|| format!("needs a number from {least} to {last} as {what}"))
}

/// The fields are the kind of format, its position, that of the first argument, and two names.
fn modular_format_fault(owner: &Owner<'_>, value: &str, least: usize) -> Option<String> {
    match value.split(',').collect::<Vec<_>>()[..] {
        [_, _, first, _, _, ..] => {
            position_fault(owner, first, least, "its third field, the position of the first argument")
        }
        _ => Some("needs at least five fields".to_owned()),
    }
}

fn format_names_fault(owner: &Owner<'_>, value: &str) -> Option<String> {
    match value.split(',').collect::<Vec<_>>()[..] {
        [_, _, _, "", ..] | [_, _, _, _, "", ..] => Some("needs names as its fourth and fifth fields".to_owned()),
        [_, format, ..] => position_fault(owner, format, 1, "its second field, the position of the format"),
        _ => None,
    }
}

fn vector_variant_fault(owner: &Owner<'_>, value: &str) -> Option<String> {
    let name = value.split(',').find(|name| !vector_abi::is_variant(owner.cx.module, name, owner.signature))?;
    Some(format!("lists {}, which is not the mangled name of a vector variant of this signature", quoted(name)))
}

fn lacks_evex512(features: &[u8]) -> bool {
    ["+avx512f", "-evex512"].iter().all(|feature| memchr::memmem::find(features, feature.as_bytes()).is_some())
}

fn wide_vector_fault(owner: &Owner<'_>, features: &str) -> Option<String> {
    let module = owner.cx.module;
    let is_wide = |&ty: &_| module.ty(ty).is_vector() && matches!(module.primitive_bits(ty), Some((512.., false)));
    let is_x86 = matches!(owner.cx.architecture(), b"x86_64" | b"x86_64h" | b"amd64" | [b'i', _, b'8', b'6']);
    let has_wide = owner.params().iter().chain([&owner.signature.result]).any(is_wide);
    (is_x86 && has_wide && lacks_evex512(features.as_bytes()))
        .then(|| "turns off `evex512`, which vectors of 512 bits need under AVX-512".to_owned())
}
