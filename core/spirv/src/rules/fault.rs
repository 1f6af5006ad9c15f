//! What a rule hands back when it does not hold, and how that becomes a finding.

use std::ops::Range;

use foldhash::HashMap;
use irlens_base::diagnostic::{Findings, Rule};

use crate::findings::{self, ReportWords};
use crate::grammar::Kind;
use crate::module::Module;

/// How many further places one finding lists.
const MAX_REPEATS: usize = 8;

pub(super) type Checked<T = ()> = Result<T, Box<Fault>>;

pub(super) struct Fault {
    pub rule: &'static Rule,
    words: Range<u32>,
    message: String,
    related: Vec<(Range<u32>, String)>,
    note: Option<String>,
    /// Faults of one rule with the same cause become one finding.
    cause: Option<u32>,
}

impl Fault {
    #[cold]
    pub fn new(rule: &'static Rule, words: Range<u32>, message: String) -> Box<Self> {
        Box::new(Self { rule, words, message, related: Vec::new(), note: None, cause: None })
    }

    pub fn with(mut self: Box<Self>, words: Range<u32>, label: impl Into<String>) -> Box<Self> {
        self.related.push((words, label.into()));
        self
    }

    pub fn note(mut self: Box<Self>, note: impl Into<String>) -> Box<Self> {
        self.note = Some(note.into());
        self
    }

    pub fn caused_by(mut self: Box<Self>, cause: u32) -> Box<Self> {
        self.cause = Some(cause);
        self
    }
}

/// A fault of a rule in `findings`, at a run of words, with a message as for `format!`.
macro_rules! fault {
    ($rule:ident, $words:expr, $($message:tt)+) => {
        $crate::rules::fault::Fault::new(&$crate::findings::$rule, $words, format!($($message)+))
    };
}

/// Returns a [`fault!`] unless the condition holds.
macro_rules! ensure {
    ($holds:expr, $($fault:tt)+) => {
        match $holds {
            true => {}
            false => return Err($crate::rules::fault::fault!($($fault)+)),
        }
    };
}

pub(super) use {ensure, fault};

pub(super) struct Reporter<'a> {
    module: &'a Module,
    out: &'a mut Findings,
    /// For a rule and a cause, the finding's position in the list.
    causes: HashMap<(&'static str, u32), usize>,
}

impl<'a> Reporter<'a> {
    pub fn new(module: &'a Module, out: &'a mut Findings) -> Self {
        Self { module, out, causes: HashMap::default() }
    }

    /// Reports the fault, if there is one, and says whether there was none.
    #[inline]
    pub fn check(&mut self, outcome: Checked) -> bool {
        outcome.map_err(|fault| self.report(*fault)).is_ok()
    }

    #[cold]
    fn report(&mut self, fault: Fault) {
        let Fault { rule, words, message, mut related, note, mut cause } = fault;
        // A fault in an id points to its definition too. A value that is wrong in many uses is one mistake.
        let user = self.module.holder(words.start);
        let blamed = user.uses().find(|(_, operand)| operand.range() == words);
        if let Some((id, operand)) = blamed
            && let Some(definition) = self.module.definition(id).filter(|&found| found != user && related.is_empty())
        {
            related.push((definition.range(), "defined here".to_owned()));
            cause = cause.or((operand.kind == Kind::Id && definition.is_value()).then_some(id));
        }
        let position = self.out.list.len();
        let first = cause.map_or(position, |cause| *self.causes.entry((rule.code(), cause)).or_insert(position));
        if let Some(earlier) = self.out.list.get_mut(first).filter(|earlier| earlier.rule.code() == rule.code()) {
            let is_new = earlier.labels.iter().all(|(place, _)| *place != findings::words(words.clone()));
            if is_new && earlier.labels.len() <= MAX_REPEATS {
                let label = if message == earlier.message { "also here".to_owned() } else { message };
                earlier.at(findings::words(words), label);
            }
            return;
        }
        let finding = self.out.at_words(rule, words, message);
        finding.labels.extend(related.into_iter().map(|(words, label)| (findings::words(words), label)));
        finding.notes.extend(note);
    }
}
