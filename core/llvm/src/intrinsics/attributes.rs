//! The attributes that LLVM puts on an intrinsic's declaration in place of those that are written.

use std::ops::Range;

use super::{Intrinsic, Meaning, after, read};
use crate::diagnostic::Releases;
use crate::ir::{AttrKind, AttrSlot, GlobalId, Module, TypeId};

/// The releases that attach the table's attributes even to a declaration with the wrong signature.
const HEEDLESS_OF_SIGNATURE: Releases = Releases::until(20);

/// As `llvm-dis` prints them, each position's between spaces.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct PrintedAttributes {
    pub function: &'static str,
    pub result: String,
    /// One for each parameter.
    pub params: Vec<String>,
}

/// What a release prints on a declaration that it knows as an intrinsic and does not upgrade.
pub(crate) fn printed_attributes(module: &Module, id: GlobalId, release: u8) -> Option<PrintedAttributes> {
    let reading = read(module, id).into_iter().find(|reading| reading.releases.contains(release))?;
    let Meaning::Current(intrinsic, _) = reading.meaning else { return None };
    let signature = module.signature(module.globals[id].value_type)?;
    let (_, line) = intrinsic.entry.attributes().find(|(releases, _)| releases.contains(release))?;
    let mut slots = line.split(';');
    let function = slots.next()?;
    // The table leaves out the type of a range, which may be overloaded.
    let mut next = |ty: TypeId| {
        let typed_range = format!("range({} ", module.describe_type(module.scalar_id(ty)));
        slots.next().unwrap_or_default().replace("range(", &typed_range)
    };
    let result = next(signature.result);
    let mut params: Vec<_> = module.type_lists[signature.params].iter().map(|&ty| next(ty)).collect();
    for index in intrinsic.template.immediates() {
        params[index] = format!("immarg {}", params[index]).trim_end().to_owned();
    }
    Some(PrintedAttributes { function, result, params })
}

/// The releases that discard the attributes written on a declaration, so that no rule applies to them.
pub(crate) fn attributes_discarded_in(module: &Module, id: GlobalId) -> Releases {
    let discarding = read(module, id).into_iter().map(|reading| match reading.meaning {
        Meaning::Current(..) | Meaning::Old(_) | Meaning::Replaced => reading.releases,
        Meaning::Mismatched(..) => reading.releases.and(HEEDLESS_OF_SIGNATURE),
        Meaning::Unknown => Releases::NONE,
    });
    discarding.fold(Releases::NONE, Releases::or)
}

/// The releases whose table makes a parameter `immarg`, whatever is written.
pub(crate) fn immediate_in(module: &Module, id: GlobalId, param: usize) -> Releases {
    let readings = read(module, id).into_iter().filter(|reading| match &reading.meaning {
        Meaning::Current(it, _) | Meaning::Old(it) => it.template.immediates().any(|index| index == param),
        _ => false,
    });
    readings.fold(Releases::NONE, |all, reading| all.or(reading.releases))
}

/// The releases in which a declaration ends up with a function attribute, such as `convergent`.
pub(crate) fn has_attribute_in(module: &Module, id: GlobalId, kind: AttrKind) -> Releases {
    let function = module.globals[id].function();
    let is_written = function.is_some_and(|it| module.attrs(it.attributes, AttrSlot::Function).has(kind));
    attributes_hold_in(module, id, is_written, &|printed| printed.split(' ').any(|word| word == kind.name()))
}

/// The releases in which the function attributes that a declaration ends up with pass a test. The test is given the
/// table's, as they are printed; `is_written` is its outcome for those that the declaration has of its own.
pub(crate) fn attributes_hold_in(
    module: &Module,
    id: GlobalId,
    is_written: bool,
    test: &dyn Fn(&str) -> bool,
) -> Releases {
    let holding = read(module, id).into_iter().map(|reading| match reading.meaning {
        Meaning::Current(it, _) | Meaning::Old(it) => reading.releases.and(it.attributes_hold_in(test)),
        _ if is_written => reading.releases,
        _ => Releases::NONE,
    });
    holding.fold(Releases::NONE, Releases::or)
}

impl Intrinsic {
    /// After a removal, what held last goes on holding for the old form.
    fn attributes_hold_in(self, test: &dyn Fn(&str) -> bool) -> Releases {
        self.entry.attributes().fold(Releases::NONE, |holding, (releases, line)| {
            let onward = releases.or(after(releases));
            if line.split(';').next().is_some_and(test) { holding.or(onward) } else { holding.without(onward) }
        })
    }

    /// The releases that put an attribute on a parameter which a function type lacks, and then refuse it.
    pub fn overhangs_in(self, module: &Module, ty: TypeId) -> Releases {
        let count = module.signature(ty).map_or(0, |signature| module.type_lists[signature.params].len());
        let has_immediate = self.template.immediates().any(|index| index >= count);
        let lines = self.entry.attributes().filter(|(_, line)| has_immediate || line.split(';').count() > count + 2);
        lines.fold(Releases::NONE, |all, (releases, _)| all.or(releases)).and(HEEDLESS_OF_SIGNATURE)
    }

    /// The signed values that a parameter's `range` allows, for the releases that give it one.
    pub fn ranges(self, param: usize) -> impl Iterator<Item = (Releases, Range<i64>)> {
        self.entry.attributes().filter_map(move |(releases, line)| {
            let (_, bounds) = line.split(';').nth(param + 2)?.split_once("range(")?;
            let (low, high) = bounds.strip_suffix(')')?.split_once(", ")?;
            Some((releases, low.parse().ok()?..high.parse().ok()?))
        })
    }
}
