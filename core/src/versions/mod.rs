//! Which releases of LLVM read a module.

mod census;
mod construct;
mod judge;
mod marks;
mod pointees;
mod report;
mod table;
#[cfg(test)]
mod tests;

use self::construct::Construct;
pub(crate) use self::judge::{Verdict, judge};
pub(crate) use self::pointees::read_and_verify;
pub use self::report::{Obstacle, Report};
use crate::diagnostic::{Releases, Topic};
use crate::ir::{Convention, Module, Origin, Spelling};

pub(crate) static TOPICS: &[&Topic] = &[&judge::TOPIC];

/// The oldest release whose verdict is predicted.
const FIRST_COMPARED: u8 = 14;
const COMPARED: Releases = Releases::since(FIRST_COMPARED);

/// The release that wrote a module of bitcode.
pub(crate) fn writer_release(module: &Module) -> Option<u8> {
    let Origin::Bitcode(provenance) = &module.origin else { return None };
    Some(provenance.release?.clamp(Releases::OLDEST, Releases::NEWEST))
}

/// Whether a release knows a calling convention by its keyword.
pub(crate) fn names_convention(release: u8, convention: Convention) -> bool {
    let row = table::row(Construct::Spelling(Spelling::ConventionKeyword(convention)));
    row.is_none_or(|row| row.text.contains(release))
}

fn is_dxil(module: &Module) -> bool {
    module.triple() == b"dxil-ms-dx"
}

/// Whether the text's first pointer is typed, be the pointees kept or not.
fn is_written_with_pointees(module: &Module) -> bool {
    let Origin::Text { spellings } = &module.origin else { return false };
    let pointers = spellings.iter().filter(|(it, _)| matches!(it, Spelling::TypedPointer | Spelling::OpaquePointer));
    pointers.min_by_key(|(_, span)| span).is_some_and(|&(spelling, _)| spelling == Spelling::TypedPointer)
}

/// `LLVM 19 to 22`, or `LLVM 14, 17 and 18`.
fn describe(releases: Releases) -> String {
    let releases: Vec<u8> = releases.iter().collect();
    let runs = releases.chunk_by(|a, b| a + 1 == *b).flat_map(|run| match run {
        [first, _, .., last] => vec![format!("{first} to {last}")],
        _ => run.iter().map(u8::to_string).collect(),
    });
    match runs.collect::<Vec<_>>().split_last() {
        Some((last, [])) => format!("LLVM {last}"),
        Some((last, others)) => format!("LLVM {} and {last}", others.join(", ")),
        None => "no release".to_owned(),
    }
}
