//! What a whole program does.

use irlens_llvm::ir::Module;
use irlens_run::{Doubt, Ending, Limits, Machine, Outcome};

/// How much of two outputs is shown, from the line on which they part.
const OUTPUT_BYTES: usize = 120;

/// A run of `@main` that has ended.
pub struct Run {
    pub ending: Ending,
    stdout: Vec<u8>,
    pub steps: u64,
    /// Whether the IR would have allowed it another course.
    pub had_choice: bool,
}

impl Run {
    /// `None` if the module, which must be valid, has no `@main` to run.
    pub fn of(module: &Module, steps: u64) -> Option<Self> {
        let mut machine = start(module, steps)?;
        let ending = machine.finish().clone();
        Some(Self {
            ending,
            stdout: machine.stdout().to_vec(),
            steps: machine.cost(),
            had_choice: !machine.choices().is_empty(),
        })
    }

    /// What each did, if a later run did something else than this one.
    pub fn difference(&self, later: &Self) -> Option<[String; 2]> {
        if later.ending.outcome != Outcome::Finished || later.ending.status != self.ending.status {
            return Some([describe(&self.ending), describe(&later.ending)]);
        }
        output_difference([&self.stdout, &later.stdout])
    }
}

fn start(module: &Module, steps: u64) -> Option<Machine<'_>> {
    let main = module.global_named("main")?;
    let mut limits = Limits::default();
    limits.steps = steps;
    let mut machine = Machine::new(module, limits);
    let arguments = machine.main_arguments(main)?;
    machine.start(main, arguments);
    Some(machine)
}

/// What an audit finds in the first steps of `@main`.
pub fn doubt(module: &Module, steps: u64) -> Option<Doubt> {
    start(module, steps)?.audit().err()
}

/// How a run ended, if not by returning a value.
pub fn describe(ending: &Ending) -> String {
    let message = ending.finding.as_ref().map(|finding| finding.message.clone());
    match (ending.outcome, message, ending.status) {
        (Outcome::Undefined, Some(message), _) => format!("undefined behaviour: {message}"),
        (_, Some(message), _) => message,
        (_, None, Some(status)) => format!("exits with status {status}"),
        (_, None, None) => "ends without a status".to_owned(),
    }
}

pub fn output_difference([old, new]: [&[u8]; 2]) -> Option<[String; 2]> {
    let same = old.iter().zip(new).take_while(|(old, new)| old == new).count();
    let start =
        memchr::memrchr(b'\n', &old[..same]).map_or(0, |end| end + 1).max(same.saturating_sub(OUTPUT_BYTES / 2));
    let show = |output: &[u8]| {
        let line = output[start..].split_inclusive(|&byte| byte == b'\n').next().unwrap_or_default();
        format!("prints {:?}", String::from_utf8_lossy(&line[..line.len().min(OUTPUT_BYTES)]))
    };
    (old != new).then(|| [old, new].map(show))
}
