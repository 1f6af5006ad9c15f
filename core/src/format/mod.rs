//! Lays out LLVM IR as `llvm-dis` does, and SPIR-V assembly as `spirv-dis` does.
//!
//! Only the blanks between tokens change. So names, numbers, spellings, order and comments stay as they are written,
//! and the module keeps its meaning.
//!
//! ```
//! let analysis = irlens_core::analyze("define i8 @f( i8 %n ){ret i8 %n ; CHECK: ret\n}", Default::default());
//! let text = irlens_core::format::text(&analysis)?;
//! assert_eq!(text, "define i8 @f(i8 %n) {\n  ret i8 %n ; CHECK: ret\n}\n");
//! # Ok::<(), irlens_core::format::Unformattable>(())
//! ```

mod gaps;
mod llvm;
mod spacing;
mod spirv;

use std::fmt;

use irlens_llvm::text::rules::TOPIC as SYNTAX;

use self::gaps::Gaps;
use crate::{Analysis, Diagnostic, Edit, Format, Severity, analyze};

/// Why an input is left as it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Unformattable {
    /// It is a binary file.
    NotText,
    /// It has an error that keeps it from being read. Errors that only the verifier finds are no obstacle.
    Unreadable,
    /// It is no module as it stands, but a paste, a log or an excerpt. This says which.
    NotPlain(&'static str),
}

impl fmt::Display for Unformattable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::NotText => "it is not text",
            Self::Unreadable => "not all of it can be read",
            Self::NotPlain(reason) => reason,
        })
    }
}

impl std::error::Error for Unformattable {}

/// The edits that lay out [`Analysis::text`], in order. There are none if it is laid out already.
pub fn edits(analysis: &Analysis) -> Result<Vec<Edit>, Unformattable> {
    let pasted = analysis.pasted().ok_or(Unformattable::NotText)?;
    if let Some(reason) = pasted.reason_to_keep() {
        return Err(Unformattable::NotPlain(reason));
    }
    let text = analysis.text();
    if analysis.format() == Format::SpirvText {
        ensure_read(analysis, |error| error.code == "spirv-syntax")?;
        return Ok(spirv::lay_out(text, Gaps::new(text, &['\n'])));
    }
    let mut landmarks = llvm::Landmarks::default();
    let mut survey = |analysis: &Analysis| {
        ensure_read(analysis, |error| SYNTAX.rules().iter().any(|rule| rule.code() == error.code))?;
        landmarks.add(analysis.document().ok_or(Unformattable::Unreadable)?.module);
        Ok(())
    };
    if pasted.dumps.len() > 1 {
        let mut copy = analyze(text, analysis.options());
        for member in 0..pasted.dumps.len() {
            copy.select(member);
            survey(&copy)?;
        }
    } else {
        survey(analysis)?;
    }
    Ok(llvm::lay_out(text, &landmarks, Gaps::new(text, &['\n', '\r'])))
}

/// [`Analysis::text`] with its [`edits`] made.
pub fn text(analysis: &Analysis) -> Result<String, Unformattable> {
    Ok(Edit::apply(&edits(analysis)?, analysis.text()))
}

fn ensure_read(analysis: &Analysis, is_syntax: impl Fn(&Diagnostic) -> bool) -> Result<(), Unformattable> {
    let all = analysis.diagnostics();
    let errors = all.iter().filter(|found| found.severity == Severity::Error);
    // What a newer LLVM wrote is skipped with only a warning, and an error that is not shown may be of any kind.
    let is_read = errors.clone().count() == analysis.error_count()
        && !errors.clone().any(is_syntax)
        && all.iter().all(|found| found.code != "newer-llvm");
    is_read.then_some(()).ok_or(Unformattable::Unreadable)
}
