//! Running a document. The requests are for a service of its own, which the client ends with the run.

use std::ops::Range;

pub use irlens_core::run::{Edge, Entry, Field, Frame, Limits, Motion, Object, Outcome, Status};
use serde::{Deserialize, Serialize};

use super::Problem;

/// A function and its arguments. Drafts store it under these names.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Call {
    /// Without its `@`. Empty until the user chooses one.
    pub entry: String,
    pub arguments: Vec<String>,
}

/// Makes the document a run that stands before its first instruction, or says in a sentence why not.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Start {
    pub call: Call,
    pub limits: Limits,
    /// All of standard input.
    pub input: String,
}

/// Works for a moment, towards a new goal or else the last one.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Advance {
    pub motion: Option<Motion>,
    /// Cursors. With none, they stay as they are.
    pub breakpoints: Option<Vec<u32>>,
}

/// Looks inside a frame, and at the object with this address.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Look {
    pub frame: u32,
    pub object: Option<u64>,
}

/// The edges that were taken in the function that holds this byte.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Path {
    pub offset: u32,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Progress {
    pub status: Status,
    pub steps: u64,
    pub stdout: Output,
    pub stderr: Output,
    pub ending: Option<Ending>,
}

/// The end of what a program has written.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Output {
    pub text: String,
    /// How many bytes came before it.
    pub omitted: u64,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Ending {
    pub outcome: Outcome,
    pub status: Option<u8>,
    pub result: Option<String>,
    pub problem: Option<Problem>,
}

/// What a [`Look`] sees. Each list is cut at a limit.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Scene {
    pub look: Look,
    pub stack: Part<Frame>,
    /// The frame's instruction.
    pub current: Option<Range<u32>>,
    /// The cursor of each value's definition, a text such as `%n = 7`, and whether all of it is defined.
    pub values: Vec<(u32, String, bool)>,
    pub objects: Part<Object>,
    pub fields: Part<Field>,
}

/// The start of a list.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Part<T> {
    pub items: Vec<T>,
    pub has_more: bool,
}
