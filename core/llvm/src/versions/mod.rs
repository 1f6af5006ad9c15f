//! Which releases of LLVM read a module.

pub mod census;
mod choice;
pub mod construct;
mod judge;
mod marks;
mod recount;
pub mod table;

pub use self::choice::{Basis, Choice, choose};
pub use self::judge::{judge, judge_census};
pub use self::recount::recount;
use crate::diagnostic::{Releases, Topic};
use crate::ir::{Module, Origin, Spelling};

pub static TOPICS: &[&Topic] = &[&judge::TOPIC];

/// The releases that keep what pointers point to.
pub const TYPED: Releases = Releases::until(15);

/// Whether the text's first pointer is typed, be the pointees kept or not.
pub fn is_written_with_pointees(module: &Module) -> bool {
    let Origin::Text { spellings } = &module.origin else { return false };
    let pointers = spellings.iter().filter(|(it, _)| matches!(it, Spelling::TypedPointer | Spelling::OpaquePointer));
    pointers.min_by_key(|(_, span)| span).is_some_and(|&(spelling, _)| spelling == Spelling::TypedPointer)
}

/// `LLVM 17`, or `LLVM 3.x`.
pub fn name(release: u8) -> String {
    format!("LLVM {release}{}", if release == Releases::OLDEST { ".x" } else { "" })
}

/// `LLVM 19 to 22`, or `LLVM 14, 17 and 18`.
pub fn describe(releases: Releases) -> String {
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
