//! The verifier: one pass over the globals, one over each function's instructions, and one over the metadata.
//!
//! It checks all that the model can hold but LLVM refuses, whether LLVM's reader does so or its verifier. What LLVM
//! mends while reading bitcode is an error only in text.

mod aliases;
mod arguments;
mod attributes;
mod body;
mod bundles;
mod calls;
mod constants;
mod context;
mod convergence;
mod cycles;
mod debug_calls;
pub mod debug_info;
mod exceptions;
mod flow;
mod forest;
mod funclets;
mod functions;
mod globals;
mod inline_asm;
mod instructions;
pub mod intrinsics;
mod memory;
pub mod metadata;
mod tail_calls;
mod types;
mod verification;

use self::context::{CallSite, Context, FunctionView, Site};
pub use self::verification::Verification;
use crate::diagnostic::{Findings, Topic};
use crate::ir::Module;

pub static TOPICS: &[&Topic] = &[
    &types::TOPIC,
    &globals::TOPIC,
    &aliases::TOPIC,
    &constants::TOPIC,
    &functions::TOPIC,
    &attributes::TOPIC,
    &instructions::TOPIC,
    &memory::TOPIC,
    &flow::TOPIC,
    &calls::TOPIC,
    &tail_calls::TOPIC,
    &arguments::TOPIC,
    &bundles::TOPIC,
    &inline_asm::TOPIC,
    &exceptions::TOPIC,
    &funclets::TOPIC,
    &convergence::TOPIC,
];

pub fn verify(module: &Module, out: &mut Findings) {
    Verification::new(module).report(out);
}
