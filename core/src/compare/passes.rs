//! What each pass of a log did.

use irlens_compare::log::{Log, Stage};
use irlens_llvm::ir::Module;

use super::{Guilt, Origin, Row, Step, Timeline};
use crate::paste::Pasted;
use crate::{Analysis, Options, analyze};

/// Reads a pass log. Making one is cheap: all is worked out when it is asked for.
///
/// ```
/// use irlens_core::compare::Passes;
///
/// let dump = |pass, value| format!("; *** IR Dump After {pass} on f ***\ndefine i8 @f() {{\n  ret i8 {value}\n}}\n");
/// let log = irlens_core::analyze(dump("A", 1) + &dump("B", 1) + &dump("C", 2), Default::default());
/// let timeline = Passes::of(&log).unwrap().timeline();
/// let step = &timeline.functions[0].steps[0];
/// assert_eq!((&*timeline.passes[step.pass as usize].name, step.lines_added), ("C", 1));
/// ```
#[derive(Clone, Copy)]
pub struct Passes<'a> {
    analysis: &'a Analysis,
    pasted: &'a Pasted,
}

impl<'a> Passes<'a> {
    /// `None` unless the input is a pass log.
    pub fn of(analysis: &'a Analysis) -> Option<Self> {
        Some(Self { analysis, pasted: analysis.pasted().filter(|pasted| !pasted.stages().is_empty())? })
    }

    fn log(self) -> Log<'a> {
        Log { given: &self.pasted.text, mended: self.pasted.readable() }
    }

    /// For each function, the passes that changed it. This checks every dump, and compares it with the one before.
    pub fn timeline(self) -> Timeline {
        let (stages, broken) = (self.pasted.stages(), self.analysis.broken_members());
        let is_broken = |member| {
            broken.binary_search(&member).is_ok() || member == self.analysis.member() && !self.analysis.is_valid()
        };
        let stages = stages.iter().zip(1..).map(|(stage, number)| Stage {
            title: &stage.title,
            heading: stage.heading,
            body: stage.body,
            member: stage.member,
            is_broken: stage.member.is_some_and(is_broken),
            is_cut: number == stages.len() && self.pasted.is_cut(),
        });
        self.log().timeline(&stages.collect::<Vec<_>>())
    }

    /// Every line of a function before and after one of the timeline's steps, side by side.
    pub fn rows(self, step: &Step) -> Vec<Row> {
        self.log().rows(step)
    }

    /// The steps that brought in the line at a cursor, and last changed it. `None` if it is no line of a function.
    pub fn origin(self, timeline: &Timeline, offset: u32) -> Option<Origin> {
        self.log().origin(timeline, offset)
    }

    /// Runs `@main` and each changed function before and after each pass, and finds the first that makes a difference.
    /// On a large log this takes many seconds.
    pub fn guilt(self, timeline: &Timeline) -> Guilt {
        self.log().guilt(timeline, &|text, is_exact| {
            let analysis = analyze(text, Options { fragment: !is_exact, ..Options::default() });
            (analysis.is_valid() && analysis.document().is_some()).then(|| Box::new(Valid(analysis)) as _)
        })
    }
}

/// An analysis that has a module without errors.
struct Valid(Analysis);

impl AsRef<Module> for Valid {
    fn as_ref(&self) -> &Module {
        self.0.document().expect("it has a module").module
    }
}
