//! Whether two versions of a function behave alike: both are run on the same arguments.
//!
//! A counterexample is always real, so an input counts only if the older version is defined on it and had no free
//! choice. The run behind each one is audited for promises that it may have broken. Finding none proves nothing.

mod inputs;
mod observation;
pub mod program;

use irlens_llvm::ir::{GlobalId, Module};
use irlens_run::{Limits, Machine};
use serde::{Deserialize, Serialize};

use self::inputs::{Input, Space};
use self::observation::Subject;
use crate::llvm::plain_name;

/// What one call may take.
const CALL_STEPS: u64 = 100_000;
const CALL_MEMORY: u64 = 64 << 20;
/// If none of so many inputs could be compared, the others are not tried.
const PATIENCE: u32 = 500;

/// What came of running both versions of a function.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Trial {
    /// Its name in the newer module, without `@`.
    pub function: String,
    /// On how many inputs the two were compared.
    pub inputs: u32,
    /// How many more were tried, on which the older version was undefined or had a free choice, or one did not run.
    pub skipped: u32,
    /// Whether every value of every argument was tried, `poison` included.
    pub is_exhaustive: bool,
    /// Why the first skipped input was skipped, or why none could be tried.
    pub obstacle: Option<String>,
    /// The search ends with the first.
    pub counterexample: Option<Counterexample>,
}

/// An input on which the older version is defined, and the newer is undefined, more poisonous or different.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Counterexample {
    /// Its name in the newer module, without `@`.
    pub function: String,
    /// Constants such as `i8 -128`, which a run takes as its arguments. An array stands for a pointer to it.
    pub arguments: Vec<String>,
    /// What the older version did, such as `i8 0`.
    pub before: String,
    /// What the newer did, such as `i8 poison`.
    pub after: String,
    /// Whether only its own module can call it, which may never do so with these arguments.
    pub is_internal: bool,
}

impl Trial {
    /// The outcome in words, such as `no difference in 257 inputs, which are all`.
    pub fn summary(&self) -> String {
        let inputs = format!("no difference in {} input{}", self.inputs, if self.inputs == 1 { "" } else { "s" });
        match (&self.counterexample, &self.obstacle) {
            (Some(_), _) => "behaves differently".to_owned(),
            (None, Some(obstacle)) if self.inputs == 0 => format!("not compared: {obstacle}"),
            (None, Some(obstacle)) => format!("{inputs}; {} skipped, the first because {obstacle}", self.skipped),
            (None, None) if self.is_exhaustive && self.inputs > 1 => format!("{inputs}, which are all"),
            (None, None) => inputs,
        }
    }

    pub(crate) fn refused(function: &str, obstacle: &str) -> Self {
        Self { function: function.to_owned(), obstacle: Some(obstacle.to_owned()), ..Self::default() }
    }
}

/// How hard to look.
#[derive(Clone, Copy)]
pub struct Effort {
    /// A space of at most so many inputs is tried in full.
    pub all: u64,
    /// How many are picked from a larger one.
    pub samples: u64,
    /// Of the interpreter, for all calls of one function together.
    pub steps: u64,
}

impl Effort {
    /// Enough for two `i8`s in full.
    pub const THOROUGH: Self = Self { all: 70_000, samples: 10_000, steps: 10_000_000 };
    /// For each of the many steps of a log.
    pub const QUICK: Self = Self { all: 1_100, samples: 500, steps: 500_000 };
}

/// Two valid modules, ready to have their functions called.
pub struct Bench<'m> {
    modules: [&'m Module; 2],
    machines: [Machine<'m>; 2],
}

impl<'m> Bench<'m> {
    pub fn new(modules: [&'m Module; 2]) -> Self {
        let mut limits = Limits::default();
        (limits.steps, limits.memory) = (CALL_STEPS, CALL_MEMORY);
        Self { modules, machines: modules.map(|module| Machine::new(module, limits)) }
    }

    pub fn has(&self, functions: [GlobalId; 2]) -> bool {
        self.modules.iter().zip(functions).all(|(module, id)| id.index() < module.globals.len())
    }

    pub fn trial(&self, functions: [GlobalId; 2], effort: Effort) -> Trial {
        let name = plain_name(self.modules[1], self.modules[1].globals[functions[1]].name);
        let space = match Space::new(self.modules, &self.machines, functions) {
            Ok(space) => space,
            Err(obstacle) => return Trial::refused(&name, obstacle),
        };
        let mut subject = Subject::new(self.modules, &self.machines, functions);
        let all = space.size().filter(|&size| size <= effort.all);
        let mut trial = Trial { function: name, is_exhaustive: all.is_some(), ..Trial::default() };
        let mut steps = 0;
        for index in 0..all.unwrap_or(effort.samples) {
            if steps > effort.steps || trial.inputs == 0 && trial.skipped >= PATIENCE && all.is_none() {
                trial.is_exhaustive = false;
                break;
            }
            let input = if all.is_some() { space.nth(index) } else { space.sample(index) };
            match subject.judge(&space, &input, &mut steps) {
                Ok(None) => trial.inputs += 1,
                Err(skip) => {
                    trial.skipped += 1;
                    trial.obstacle.get_or_insert_with(|| subject.explain(skip));
                }
                Ok(Some(_)) => {
                    (trial.inputs, trial.is_exhaustive) = (trial.inputs + 1, false);
                    trial.counterexample = self.counterexample(&mut subject, &space, input, &trial.function);
                    break;
                }
            }
        }
        trial
    }

    /// Makes each part of a telling input as plain as it can be.
    fn counterexample(
        &self,
        subject: &mut Subject<'_, 'm>,
        space: &Space,
        mut input: Input,
        name: &str,
    ) -> Option<Counterexample> {
        let mut judge = |input: &Input| subject.judge(space, input, &mut 0).ok().flatten();
        for part in 0..input.len() {
            let mut plainer = space.plainer(&input, part);
            input = plainer.find(|input| judge(input).is_some()).unwrap_or(input);
        }
        let [before, after] = judge(&input)?;
        let arguments = space.show(&self.machines[0], &input);
        Some(Counterexample { function: name.to_owned(), arguments, before, after, is_internal: subject.is_internal() })
    }
}
