//! Finds the first pass after which a program, or one of its functions, behaves differently.

use irlens_llvm::ir::Module;
use irlens_run::Outcome;
use serde::{Deserialize, Serialize};

use super::Log;
use super::rebuild::Rebuilder;
use super::report::{Extent, Timeline};
use crate::behaviour::program::{Run, describe, doubt};
use crate::behaviour::{Bench, Counterexample, Effort};

/// How long the first version of a program may run.
const PROGRAM_STEPS: u64 = 200_000_000;
/// How long all later versions may run together. Beyond that, only some are run, and the gaps are halved.
const SEARCH_STEPS: u64 = 400_000_000;
/// How much of the first version is audited, which is far slower than a run.
const AUDIT_STEPS: u64 = 2_000_000;

/// What came of running the dumps of a log.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Guilt {
    /// The first pass after which something behaves differently, by its position in [`Timeline::passes`].
    pub first_different: Option<u32>,
    /// How it shows. If the whole program differs, the function is `main`.
    pub counterexample: Option<Counterexample>,
    /// Whether the log leaves open if it was that pass or one of the loop passes just before it.
    pub is_shared: bool,
    /// Whether the first version of the program had a free choice, such as the order of two addresses. Another result
    /// may then be allowed.
    pub had_choice: bool,
    /// What else may excuse the pass, as the rest of a sentence about the program: ``may break `!tbaa` ``.
    pub doubt: Option<String>,
    /// The undefined behaviour that the program has in the first dump. Then no pass is to blame.
    pub undefined_from_start: Option<String>,
    /// Why the program as a whole was not compared, if it was not.
    pub program_obstacle: Option<String>,
    /// How many changes of a function were compared on some input.
    pub compared: u32,
    /// How many were not: the dump is broken, the signature has changed, or no input could be run.
    pub not_compared: u32,
}

/// Reads and checks a text, which is an excerpt unless it is exact. Gives the module if it is valid.
pub type Read<'a> = &'a dyn Fn(String, bool) -> Option<Box<dyn AsRef<Module>>>;

struct Search<'a> {
    rebuilder: Rebuilder<'a>,
    read: Read<'a>,
    checkpoints: Vec<usize>,
}

/// The module at a checkpoint.
struct State {
    module: Box<dyn AsRef<Module>>,
    is_exact: bool,
}

impl State {
    fn module(&self) -> &Module {
        (*self.module).as_ref()
    }
}

impl Log<'_> {
    pub fn guilt(self, timeline: &Timeline, read: Read<'_>) -> Guilt {
        let rebuilder = Rebuilder::new(self, timeline);
        let search = Search { checkpoints: rebuilder.checkpoints(), rebuilder, read };
        let (mut guilt, mut earlier) = (Guilt::default(), search.state(0));
        let first = earlier.as_ref().map(|state| Run::of(state.module(), PROGRAM_STEPS));
        let mut by_program = None;
        match first {
            None => guilt.program_obstacle = Some("the first dump has errors".to_owned()),
            Some(None) => guilt.program_obstacle = Some("there is no `@main` to run".to_owned()),
            Some(Some(run)) if run.ending.outcome == Outcome::Undefined => {
                return Guilt { undefined_from_start: run.ending.finding.map(|finding| finding.message), ..guilt };
            }
            Some(Some(run)) if run.ending.outcome != Outcome::Finished => {
                guilt.program_obstacle = Some(describe(&run.ending))
            }
            Some(Some(run)) => by_program = search.by_program(&run).map(|found| (found, run.had_choice)),
        }

        let end = by_program.as_ref().map_or(search.checkpoints.len(), |((at, _), _)| at + 1);
        let mut found = (1..end).find_map(|at| {
            let before = std::mem::replace(&mut earlier, search.state(at));
            Some((at, search.by_functions(at, before.as_ref().zip(earlier.as_ref()), &mut guilt)?))
        });
        if let Some(((at, [before, after]), had_choice)) = by_program.filter(|_| found.is_none()) {
            let (function, arguments) = ("main".to_owned(), Vec::new());
            found = Some((at, Counterexample { function, arguments, before, after, is_internal: false }));
            guilt.had_choice = had_choice;
            guilt.doubt = search.state(0).and_then(|first| doubt(first.module(), AUDIT_STEPS)).map(str::to_owned);
        }
        if let Some((at, counterexample)) = found {
            let (changed, _) = search.rebuilder.changed_by(search.checkpoints[at]);
            guilt.is_shared = changed.iter().any(|(_, step)| step.extent == Extent::Shared);
            (guilt.first_different, guilt.counterexample) = (Some(search.checkpoints[at] as u32), Some(counterexample));
        }
        guilt
    }
}

impl Search<'_> {
    fn state(&self, at: usize) -> Option<State> {
        let rebuilt = self.rebuilder.after(*self.checkpoints.get(at)?)?;
        Some(State { module: (self.read)(rebuilt.text, rebuilt.is_exact)?, is_exact: rebuilt.is_exact })
    }

    /// The first checkpoint at which the program does something else, and what it does before and after.
    fn by_program(&self, first: &Run) -> Option<(usize, [String; 2])> {
        let differs = |at: usize| {
            // A version that takes this much longer is taken to be endless.
            let run = Run::of(self.state(at)?.module(), 20 * first.steps + 1_000_000)?;
            first.difference(&run).filter(|_| run.ending.outcome != Outcome::Unsupported).map(|it| (at, it))
        };
        let last = self.checkpoints.len() - 1;
        let stride = (last as u64 * first.steps).div_ceil(SEARCH_STEPS).max(1) as usize;
        let mut found = (stride..last).step_by(stride).chain([last]).find_map(differs)?;
        let mut sound = found.0.saturating_sub(1) / stride * stride;
        while sound + 1 < found.0 {
            let middle = sound.midpoint(found.0);
            match differs(middle) {
                Some(earlier) => found = earlier,
                None => sound = middle,
            }
        }
        Some(found)
    }

    fn by_functions(&self, at: usize, states: Option<(&State, &State)>, guilt: &mut Guilt) -> Option<Counterexample> {
        let (changed, knows_callers) = self.rebuilder.changed_by(self.checkpoints[at]);
        let bench = states.map(|(before, after)| (Bench::new([before.module(), after.module()]), before, after));
        changed.into_iter().filter(|(_, step)| step.lines_added + step.lines_removed > 0).find_map(|(name, step)| {
            let trial = bench.as_ref().and_then(|(bench, before, after)| {
                let functions = [before.module().global_named(name)?, after.module().global_named(name)?];
                let is_internal = before.module().globals[functions[0]].properties.linkage.is_local();
                let is_unfair = knows_callers && is_internal || !before.is_exact && self.rebuilder.has_promises(step);
                (!is_unfair).then(|| bench.trial(functions, Effort::QUICK))
            });
            let trial = trial.filter(|trial| trial.inputs > 0);
            *if trial.is_some() { &mut guilt.compared } else { &mut guilt.not_compared } += 1;
            trial?.counterexample
        })
    }
}
