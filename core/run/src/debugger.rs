//! Breakpoints and stepping. A run is deterministic, so a step back is a replay that stops one instruction sooner.

use foldhash::HashSet;
use serde::{Deserialize, Serialize};

use crate::{Machine, Pause, Site};

/// A replay leaves a copy of the machine this far before its goal, so that further steps back are quick.
const CHECKPOINT_DISTANCE: u64 = 20_000;

/// Where a run is to pause next. A breakpoint on the way pauses it sooner, unless it goes back.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Motion {
    /// At the end.
    Continue,
    /// After one instruction, which may enter a function.
    In,
    /// After one instruction and all that it calls.
    Over,
    /// After the current function has returned.
    Out,
    /// Before the last instruction that ran.
    Back,
}

/// Where a run stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Status {
    /// It is on its way, and needs more steps.
    Running,
    /// It is where it was to pause, or at a breakpoint.
    Paused,
    /// It waits for standard input, or for the news that there is no more.
    NeedsInput,
    /// It is over, but can still be looked at and stepped back.
    Ended,
}

#[derive(Clone, Copy)]
enum Goal {
    Reached,
    /// The first instruction, after this one, with at most so many frames.
    Depth(usize),
    Replay {
        steps: u64,
    },
}

/// A machine, and how much of the input it has been given.
#[derive(Clone)]
struct Snapshot<'m> {
    machine: Machine<'m>,
    given: usize,
}

pub struct Debugger<'m> {
    now: Snapshot<'m>,
    start: Snapshot<'m>,
    checkpoint: Option<Snapshot<'m>>,
    input: Vec<u8>,
    is_input_closed: bool,
    breakpoints: HashSet<Site>,
    goal: Goal,
    /// Whether the first instruction has been a pause yet. Other breakpoints are met by arriving at them.
    has_moved: bool,
}

impl<'m> Debugger<'m> {
    /// The machine has been started.
    pub fn new(machine: Machine<'m>) -> Self {
        let start = Snapshot { machine, given: 0 };
        let (input, breakpoints) = Default::default();
        let goal = Goal::Depth(0);
        Self {
            now: start.clone(),
            start,
            checkpoint: None,
            input,
            is_input_closed: false,
            breakpoints,
            goal,
            has_moved: false,
        }
    }

    pub fn machine(&self) -> &Machine<'m> {
        &self.now.machine
    }

    pub fn give_input(&mut self, bytes: &[u8]) {
        self.input.extend(if self.is_input_closed { &[] } else { bytes });
    }

    pub fn close_input(&mut self) {
        self.is_input_closed = true;
    }

    pub fn set_breakpoints(&mut self, sites: impl IntoIterator<Item = Site>) {
        self.breakpoints = sites.into_iter().collect();
    }

    pub fn aim(&mut self, motion: Motion) {
        let depth = self.machine().stack().len();
        self.has_moved |= motion != Motion::Continue;
        self.goal = match motion {
            Motion::Continue => Goal::Depth(0),
            Motion::In => Goal::Depth(usize::MAX),
            Motion::Over => Goal::Depth(depth),
            Motion::Out => Goal::Depth(depth.saturating_sub(1)),
            Motion::Back => {
                let steps = self.machine().steps().saturating_sub(1);
                self.checkpoint.take_if(|checkpoint| checkpoint.machine.steps() > steps);
                self.now = self.checkpoint.as_ref().unwrap_or(&self.start).clone();
                Goal::Replay { steps }
            }
        };
    }

    /// Works towards the goal for about as long as `budget` plain instructions take.
    pub fn advance(&mut self, budget: u64) -> Status {
        self.now.machine.give_input(&self.input[self.now.given..]);
        self.now.given = self.input.len();
        if self.is_input_closed {
            self.now.machine.close_input();
        }
        if !std::mem::replace(&mut self.has_moved, true) && self.is_at_breakpoint() {
            self.goal = Goal::Reached;
        }
        let deadline = self.machine().cost().saturating_add(budget);
        loop {
            let (steps, left) = (self.machine().steps(), deadline.saturating_sub(self.machine().cost()));
            let stride = match self.goal {
                _ if self.machine().ending().is_some() => return Status::Ended,
                Goal::Reached => return Status::Paused,
                Goal::Replay { steps: goal } if goal <= steps => return Status::Paused,
                _ if left == 0 => return Status::Running,
                Goal::Replay { steps: goal } => {
                    if goal - steps == CHECKPOINT_DISTANCE {
                        self.checkpoint = Some(self.now.clone());
                    }
                    if goal - steps > CHECKPOINT_DISTANCE { goal - steps - CHECKPOINT_DISTANCE } else { goal - steps }
                }
                Goal::Depth(0) if self.breakpoints.is_empty() => left,
                Goal::Depth(_) => 1,
            };
            if self.now.machine.run(stride.min(left)) == Pause::NeedsInput {
                return Status::NeedsInput;
            }
            if matches!(self.goal, Goal::Depth(depth) if self.machine().stack().len() <= depth || self.is_at_breakpoint())
            {
                self.goal = Goal::Reached;
            }
        }
    }

    fn is_at_breakpoint(&self) -> bool {
        self.machine().site().is_some_and(|site| self.breakpoints.contains(&site))
    }
}
