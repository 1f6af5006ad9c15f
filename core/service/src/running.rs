//! A run of a document, in the editor's terms.

use irlens_core::Span;
use irlens_core::run::{Run, Setup};

use crate::document::Document;
use crate::protocol::run::{Advance, Edge, Ending, Look, Output, Part, Path, Progress, Scene, Start, Status};
use crate::report::problem;

/// Short enough that a request to pause is heard at once.
const SLICE_STEPS: u64 = 2_000_000;
const OUTPUT_BYTES: usize = 100_000;
const MAX_ROWS: usize = 256;
/// Values are given for this much text on either side of the current instruction.
const VALUE_REACH: u32 = 30_000;

pub struct Session<'a> {
    document: &'a Document,
    run: Run<'a>,
}

impl<'a> Session<'a> {
    pub fn start(document: &'a Document, Start { call, limits, input }: Start) -> Result<Self, String> {
        let mut setup = Setup::default();
        setup.entry = Some(call.entry).filter(|entry| !entry.is_empty());
        (setup.arguments, setup.limits) = (call.arguments, limits);
        let mut run = Run::new(document.runnable(), &setup).map_err(|refusal| refusal.to_string())?;
        run.give_input(input.as_bytes());
        run.close_input();
        Ok(Self { document, run })
    }

    pub fn advance(&mut self, Advance { motion, breakpoints }: Advance) -> Progress {
        let (run, offsets) = (&mut self.run, self.document.offsets());
        if let Some(cursors) = breakpoints {
            run.set_breakpoints(&cursors.into_iter().map(|cursor| offsets.byte(cursor)).collect::<Vec<_>>());
        }
        if let Some(motion) = motion {
            run.aim(motion);
        }
        let status = run.advance(SLICE_STEPS);
        self.progress(status)
    }

    /// Where the run stands, which takes no step.
    pub fn progress(&self, status: Status) -> Progress {
        let run = &self.run;
        let ending = run.ending().map(|ending| Ending {
            outcome: ending.outcome,
            status: ending.status,
            result: ending.result,
            problem: ending.diagnostic.map(|diagnostic| problem(&diagnostic, self.document.offsets())),
        });
        Progress { status, steps: run.steps(), stdout: tail(run.stdout()), stderr: tail(run.stderr()), ending }
    }

    pub fn look(&self, look: Look) -> Scene {
        let (run, offsets, frame) = (&self.run, self.document.offsets(), look.frame as usize);
        let stack = part(run.stack(0..MAX_ROWS + 1));
        let current = stack.items.get(frame).and_then(|frame| frame.span);
        let reach = |span: Span| Span { start: span.start.saturating_sub(VALUE_REACH), end: span.end + VALUE_REACH };
        let values = current.map(|span| run.locals(frame, reach(span))).unwrap_or_default().into_iter().map(|local| {
            // A pointer reads as the name of its object, and an `alloca` gives that its own.
            let value = if local.value == local.name { "a new object" } else { &local.value };
            (offsets.cursor(local.span.start), format!("{} = {value}", local.name), local.is_defined)
        });
        Scene {
            look,
            stack,
            current: current.map(|span| offsets.range(span)),
            values: values.collect(),
            objects: part(run.objects(0..MAX_ROWS + 1)),
            fields: part(look.object.map(|address| run.fields(address, 0, MAX_ROWS + 1)).unwrap_or_default()),
        }
    }

    pub fn path(&self, Path { offset }: Path) -> Vec<Edge> {
        self.run.path(offset)
    }
}

fn tail(output: &[u8]) -> Output {
    let omitted = output.len().saturating_sub(OUTPUT_BYTES);
    Output { text: String::from_utf8_lossy(&output[omitted..]).into_owned(), omitted: omitted as u64 }
}

fn part<T>(mut items: Vec<T>) -> Part<T> {
    let has_more = items.len() > MAX_ROWS;
    items.truncate(MAX_ROWS);
    Part { items, has_more }
}
