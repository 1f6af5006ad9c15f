//! DXIL: its container, its metadata and its rules.
//!
//! This crate has no promised interface: use `irlens-core`.

mod buffers;
mod container;
mod counts;
mod digest;
mod hints;
mod names;
mod operations;
mod parts;
mod present;
mod read;
mod report;
mod root_signature;
mod rules;
mod shader;
mod sizes;
mod stage;
mod types;

pub use self::container::{Container, Program, Signature};
pub use self::digest::container_digest;
pub use self::hints::{hints, hover};
pub use self::operations::operation_name;
pub use self::report::{
    BufferMember, Choice, Entry, NodeId, NodePort, Report, Resource, ResourceClass, ShaderModel, SignatureElement,
    SourceFile, Sourced, UnknownTag, WaveSize,
};
pub use self::root_signature::RootSignature;
pub use self::rules::{checked, verify};
pub use self::shader::Shader;
pub use self::stage::Stage;
use irlens_base::view::shader::{Block, Cell, Field, Section, Slot};
use irlens_llvm::diagnostic::Topic;

pub static TOPICS: &[&Topic] = &[&rules::TOPIC];

const TRIPLE: &[u8] = b"dxil-ms-dx";
