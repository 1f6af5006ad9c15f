//! Findings whose labels name the entities of a module.

pub use irlens_base::diagnostic::{Releases, Rule, Severity, Topic, counted, nearest, one_slip_from, rules};

pub use crate::ir::{Part, Place};

pub type Finding = irlens_base::diagnostic::Finding<Place>;
pub type Findings = irlens_base::diagnostic::Findings<Place>;
pub type Repair = irlens_base::diagnostic::Repair<Place>;
