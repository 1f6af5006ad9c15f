//! Reads, verifies and explains LLVM IR, bitcode, DXIL and SPIR-V, with no LLVM behind it.
//!
//! [`analyze`] takes the bytes of a file and always returns an [`Analysis`]: whatever could be read, and
//! [`Diagnostic`]s for the rest. The crate does no I/O.

#![warn(missing_docs)]

mod analysis;
mod bitcode;
mod diagnostic;
pub mod dxil;
mod intrinsics;
mod ir;
mod limits;
mod locate;
mod paste;
pub mod permalink;
mod print;
mod sort;
mod span;
pub mod spirv;
mod text;
mod unwrap;
mod verify;
pub mod versions;
pub mod view;

pub use self::analysis::{Analysis, Format, Options, analyze};
pub use self::diagnostic::{Diagnostic, Edit, Fix, Label, Location, Rule, Severity, Topic};
pub use self::limits::MAX_INPUT_BYTES;
pub use self::span::Span;

/// Every rule, by topic.
pub fn topics() -> impl Iterator<Item = &'static Topic> {
    let areas = [
        paste::TOPICS,
        text::TOPICS,
        unwrap::TOPICS,
        bitcode::TOPICS,
        verify::TOPICS,
        verify::intrinsics::TOPICS,
        verify::metadata::TOPICS,
        verify::debug_info::TOPICS,
        versions::TOPICS,
        dxil::TOPICS,
        spirv::TOPICS,
    ];
    std::iter::once(&analysis::TOPIC).chain(areas.into_iter().flatten().copied())
}

/// The rule that has this code.
pub fn rule(code: &str) -> Option<&'static Rule> {
    topics().flat_map(Topic::rules).copied().find(|rule| rule.code() == code)
}
