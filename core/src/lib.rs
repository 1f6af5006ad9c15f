//! Reads, verifies and explains LLVM IR, bitcode, DXIL and SPIR-V, with no LLVM behind it.
//!
//! [`analyze`] takes the bytes of a file and always returns an [`Analysis`]: whatever could be read, and
//! [`Diagnostic`]s for the rest. The crate does no I/O.

#![warn(missing_docs)]

mod analysis;
pub mod compare;
mod diagnostic;
pub mod format;
mod functions;
mod options;
mod paste;
pub mod permalink;
mod pipeline;
mod pointees;
mod resolve;
pub mod run;
mod slice;
mod unwrap;
mod verdict;
pub mod versions;

pub use irlens_base::Span;
pub use irlens_base::diagnostic::{Rule, Severity, Topic};
pub use irlens_base::limits::MAX_INPUT_BYTES;

pub use self::analysis::{Analysis, analyze};
pub use self::diagnostic::{Diagnostic, Edit, Fix, Label, Location};
pub use self::options::Options;
pub use self::pipeline::{Format, is_kept_as_text};
pub use self::verdict::{Qualifier, QualifierKind, Verdict};

/// What the page and `irlens inspect` show of an analysis.
///
/// Views are computed on demand. Spans are UTF-8 byte ranges into the analysis's text, and strings
/// come from the input: whoever shows them must treat them as text.
pub mod view {
    #[doc(hidden)]
    pub use irlens_base::view::LISTED_USES;
    pub use irlens_base::view::{
        BitField, Details, Entry, Graph, GraphEdge, GraphKind, GraphNode, Hint, Hover, MemoryLayout, MemoryPart,
        Origin, Position, Row, Rows, Section, Symbol, TreeState, View,
    };
    pub use irlens_llvm::view::Summary;
}

/// DXIL: its container and its metadata.
pub mod dxil {
    pub use irlens_base::view::shader::{Block, Cell, Field, LayoutMember, LayoutPiece, LayoutRow, Section, Slot};
    pub use irlens_dxil::{
        BufferMember, Choice, Container, Entry, NodeId, NodePort, Program, Report, Resource, ResourceClass,
        RootSignature, ShaderModel, Signature, SignatureElement, SourceFile, Sourced, Stage, UnknownTag, WaveSize,
        operation_name,
    };
}

/// SPIR-V: its constants and its entry points.
pub mod spirv {
    pub use irlens_spirv::{
        BlockLayout, BlockMember, Constant, EntryPoint, Environment, PipeStorage, Report, Resource, Sampler, Varying,
    };
}

/// Runs the example in the README.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;

/// Whether DXIL and SPIR-V are read. Each way into their code tests it, so that the linker can leave that code out.
const SHADERS: bool = cfg!(feature = "shaders");

/// Every rule, by topic.
pub fn topics() -> impl Iterator<Item = &'static Topic> {
    use irlens_llvm::{bitcode, text, verify, versions};
    let areas = [
        paste::TOPICS,
        text::TOPICS,
        unwrap::TOPICS,
        bitcode::TOPICS,
        irlens_llvm::newer::TOPICS,
        verify::TOPICS,
        verify::intrinsics::TOPICS,
        verify::metadata::TOPICS,
        verify::debug_info::TOPICS,
        versions::TOPICS,
        irlens_llvm::pitfalls::TOPICS,
        irlens_run::TOPICS,
        if SHADERS { irlens_dxil::TOPICS } else { &[] },
        if SHADERS { irlens_spirv::TOPICS } else { &[] },
    ];
    std::iter::once(&pipeline::TOPIC).chain(areas.into_iter().flatten().copied())
}

/// The rule that has this code.
pub fn rule(code: &str) -> Option<&'static Rule> {
    topics().flat_map(Topic::rules).copied().find(|rule| rule.code() == code)
}
