//! An interpreter for LLVM IR that stops at undefined behaviour and says what caused it.
//!
//! It takes only modules that have passed the verifier. A run is deterministic and touches nothing outside itself.
//! This crate has no promised interface: use `irlens-core`.
//!
//! A function is lowered once, on its first call, to a step for each instruction (`lower`). The common cases have short
//! cuts (`execute::quick`), which give up at any doubt. The general code (`execute`, `eval`) then starts over, and it
//! alone reports faults.

mod audit;
mod constant;
mod debugger;
mod eval;
mod execute;
mod fault;
mod guard;
mod inspect;
mod library;
mod lower;
mod machine;
mod memory;
mod origin;
mod program;
mod promise;
mod value;

pub use self::audit::Doubt;
pub use self::debugger::{Debugger, Motion, Status};
pub use self::inspect::{Field, Notation, ObjectSummary};
pub use self::machine::{Choices, Ending, Limits, Machine, Outcome, Pause};
pub use self::value::{Cell, Class, Form, Lane, Value};

use irlens_llvm::diagnostic::Topic;
use irlens_llvm::ir::{Entity, GlobalId, InstId, Place};

pub static TOPICS: &[&Topic] = &[&fault::TOPIC];

/// An instruction of the module.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Site {
    pub function: GlobalId,
    pub inst: InstId,
}

impl From<Site> for Place {
    fn from(site: Site) -> Self {
        Entity::Inst(site.function, site.inst).into()
    }
}
