//! The readers, the printer and the views of LLVM IR.

mod bitcode;
mod fixes;
mod folding;
mod format;
mod intrinsics;
mod merged;
mod newer;
mod print;
mod round_trip;
mod short_cuts;
mod summaries;
mod threads;
mod versions;
mod views;

fn judged_by(release: u8) -> irlens_core::Options {
    let mut options = irlens_core::Options::default();
    options.llvm = Some(release);
    options
}
