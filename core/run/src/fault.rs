//! The ways in which a run ends early.

use irlens_llvm::diagnostic::{Finding, Place, Releases, Rule, rules};

use crate::Value;

rules! {
    "Running";
    /// A running program used `poison` where a real value is needed: to branch, as an address or a divisor, or where
    /// `noundef` is promised. Making poison is harmless, so the mistake is usually the flag or operand that made it.
    Error POISON "run-poison" => "";
    /// A running program depended on bits that were never set. They come from fresh memory or from `undef`.
    Error UNDEF "run-undef" => "";
    /// A running program accessed memory outside the object that its pointer came from. That holds even if another
    /// object lies at the address.
    Error OUT_OF_BOUNDS "run-out-of-bounds" => "";
    /// A running program accessed an object that was freed, or whose function or lifetime had ended.
    Error DANGLING "run-dangling" => "";
    /// A running program accessed or called null, or another address at which there is nothing of that kind.
    Error BAD_ADDRESS "run-bad-address" => "";
    /// A running program accessed memory with an `align` that the address does not have. Each object gets the
    /// alignment that it asks for and no more, so luck does not hide this.
    Error MISALIGNED "run-misaligned" => "";
    /// A running program wrote to a `constant`.
    Error READ_ONLY "run-read-only" => "";
    /// A running program freed something twice, or something that the matching allocator did not give it.
    Error BAD_FREE "run-bad-free" => "";
    /// A running program divided by zero, or divided the lowest signed number by -1.
    Error DIVISION "run-division" => "";
    /// A running program called a function with a signature, convention or arguments that it does not take.
    Error BAD_CALL "run-bad-call" => "";
    /// A running program did what it had promised not to: it reached `unreachable`, assumed something false, or broke
    /// an attribute such as `noreturn`, `dereferenceable`, `readonly` or `memory(none)`. A `tail` call promises to
    /// leave its caller's stack alone.
    Error BROKEN_PROMISE "run-broken-promise" => "";
    /// A running program needs something that the interpreter does not have, such as a file, a clock or a target's
    /// intrinsic. That says nothing about whether the program is right.
    Error UNSUPPORTED "run-unsupported" => "";
    /// A run reached its limit of steps, memory, call depth or output. Each can be raised.
    Error LIMIT "run-limit" => "";
    /// A running program ended itself with `abort`, a failed `assert`, a trap or an exception that nothing catches. Its
    /// status is what a shell would show for the signal.
    Warning ABORTED "run-aborted" => "";
}

/// Why an instruction did not simply lead to the next.
#[derive(Clone)]
pub(crate) enum Stop {
    /// Its first label, on the current instruction, is added when the run ends.
    Fault(Finding),
    Abort(Finding, u8),
    Finished {
        status: Option<u8>,
        result: Option<Value>,
    },
    /// The instruction starts again when there is more.
    NeedsInput,
}

pub(crate) type Result<T> = std::result::Result<T, Box<Stop>>;

fn finding(rule: &'static Rule, message: String) -> Finding {
    let (severity, releases) = (rule.severity(), Releases::ALL);
    Finding { rule, severity, releases, message, labels: Vec::new(), notes: Vec::new(), fix: None, dxc_rule: None }
}

#[cold]
pub(crate) fn fault(rule: &'static Rule, message: impl Into<String>) -> Box<Stop> {
    Box::new(Stop::Fault(finding(rule, message.into())))
}

#[cold]
pub(crate) fn unsupported(what: impl std::fmt::Display) -> Box<Stop> {
    fault(&UNSUPPORTED, format!("irlens cannot run {what}"))
}

#[cold]
pub(crate) fn abort(message: impl Into<String>) -> Box<Stop> {
    const SIGABRT: u8 = 6;
    killed(SIGABRT, message)
}

#[cold]
pub(crate) fn killed(signal: u8, message: impl Into<String>) -> Box<Stop> {
    Box::new(Stop::Abort(finding(&ABORTED, message.into()), 128 + signal))
}

impl Stop {
    pub fn at(mut self: Box<Self>, place: Option<impl Into<Place>>, label: impl Into<String>) -> Box<Self> {
        if let (Self::Fault(finding), Some(place)) = (&mut *self, place) {
            finding.at(place, label);
        }
        self
    }

    pub fn note(mut self: Box<Self>, note: impl Into<String>) -> Box<Self> {
        if let Self::Fault(finding) = &mut *self {
            finding.note(note);
        }
        self
    }

    pub fn into_message(self) -> String {
        if let Self::Fault(finding) = self { finding.message } else { String::new() }
    }
}
