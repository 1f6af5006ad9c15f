//! What changed between two modules, what each pass of a log did, and how large functions are.
//!
//! Results are plain data. Their strings come from the input: whoever shows them must treat them as text.

mod diff;
mod passes;
mod sizes;

pub use irlens_compare::behaviour::{Counterexample, Trial};
pub use irlens_compare::log::{Extent, Guilt, History, Origin, Pass, Step, Timeline};
pub use irlens_compare::report::{Change, Diff, Kind, Line, Piece, Role, Row, Status, Verdict};
pub use irlens_compare::sizes::{Growth, Size, Sizes};

pub use self::diff::{Comparison, Incomparable, Pair};
pub use self::passes::Passes;
pub use self::sizes::{file_sizes, module_sizes};
