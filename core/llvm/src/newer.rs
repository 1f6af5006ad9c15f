//! Files from a release of LLVM that came after irlens. What is unknown in them is no mistake.

use crate::diagnostic::{Findings, Place, Releases, Topic, rules};
use crate::ir::layout::DataLayout;
use crate::ir::{Entity, Module};

pub static TOPICS: &[&Topic] = &[&TOPIC];

rules! {
    "Newer releases";
    /// The file names a producer that is newer than any LLVM that irlens knows, and holds keywords, fields or records
    /// that irlens does not understand. They are left out, with the instruction or definition around them if need be.
    /// The rest is shown and checked, but nothing is known about the parts that were left out.
    Warning NEWER_LLVM "newer-llvm" => "";
}

/// The release that wrote a module, if irlens does not know it.
pub fn release_of(module: &Module) -> Option<u8> {
    module.producer()?.release().filter(|&release| release > Releases::NEWEST)
}

/// Says once what a reader did not understand in the file of a newer release. Each thing comes with its place.
pub(crate) fn report(module: &Module, mut unknown: Vec<(Place, String)>, out: &mut Findings) {
    const MAX_NAMED: usize = 3;
    const MAX_LABELS: usize = 20;
    let Some(release) = release_of(module) else { return };
    if DataLayout::parse_leniently(module.bytes(module.header.data_layout.unwrap_or_default())).1.is_some() {
        unknown.insert(0, (Entity::DataLayout.into(), "a part of the data layout".to_owned()));
    }
    let mut seen = foldhash::HashSet::default();
    unknown.retain(|(_, what)| seen.insert(what.clone()));
    if unknown.is_empty() {
        return;
    }
    let named: Vec<_> = unknown.iter().take(MAX_NAMED).map(|(_, what)| what.as_str()).collect();
    let more =
        if unknown.len() > MAX_NAMED { format!(" and {} more", unknown.len() - MAX_NAMED) } else { String::new() };
    let message = format!("this comes from LLVM {release}, and irlens does not understand {}{more}", named.join(", "));
    let finding = out.report(&NEWER_LLVM, message);
    finding.labels.extend(unknown.into_iter().take(MAX_LABELS));
    finding.note(format!("irlens knows LLVM up to {}; the rest was read and checked by its rules", Releases::NEWEST));
}
