//! What the service says about two versions of a module, a pass log, and sizes.

pub use irlens_core::compare::{
    Change, Counterexample, Extent, Guilt, History, Kind, Line, Origin, Pass, Role, Row, Size, Status, Step, Timeline,
};
use serde::{Deserialize, Serialize};

/// Keeps the attached file as the older version of the document, under this name. With none, forgets it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pin {
    pub name: Option<String>,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Changes {
    pub summary: String,
    /// The first of them.
    pub changes: Vec<Change>,
    pub omitted: u32,
}

/// A row of a diff as it is shown.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub enum Shown {
    Row(Row),
    /// This many rows are the same in both.
    Folded(u32),
    /// This many rows are past the limit.
    Omitted(u32),
}

/// What came of running both versions of a function.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Trial {
    pub summary: String,
    pub counterexample: Option<Counterexample>,
}

/// Where a cursor stands in a log.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct InLog {
    /// A position in [`Timeline::passes`].
    pub pass: u32,
    pub origin: Option<Origin>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum SizeOrder {
    Name,
    Instructions,
    Copies,
    Growth,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct SizeTable {
    pub total: Size,
    /// The first of them.
    pub rows: Vec<Size>,
    pub omitted: u32,
}
