//! What changed between two modules.
//!
//! Results are plain data. Their strings come from the input: whoever shows them must treat them as text.

mod diff;

pub use irlens_compare::report::{Change, Diff, Kind, Line, Piece, Role, Row, Status, Verdict};

pub use self::diff::{Comparison, Incomparable, Pair};
