//! The readers, the printer and the views of LLVM IR.

mod bitcode;
mod intrinsics;
mod merged;
mod print;
mod short_cuts;
mod threads;
mod versions;
mod views;

fn judged_by(release: u8) -> irlens_core::Options {
    let mut options = irlens_core::Options::default();
    options.llvm = Some(release);
    options
}
