//! How a run ended.

use irlens_core::run::{self, Ending, Run};
use serde::Serialize;

use crate::check;

#[derive(Serialize)]
pub struct Report {
    #[serde(flatten)]
    verdict: check::Report,
    outcome: Outcome,
    #[serde(skip_serializing_if = "Option::is_none")]
    status: Option<u8>,
    #[serde(skip_serializing_if = "Option::is_none")]
    result: Option<String>,
    stdout: String,
    stderr: String,
    steps: u64,
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum Outcome {
    Invalid,
    #[serde(untagged)]
    Ran(run::Outcome),
}

impl Report {
    /// For a module that has errors, and so was not run.
    pub fn invalid(verdict: check::Report) -> Self {
        let (stdout, stderr) = Default::default();
        Self { verdict, outcome: Outcome::Invalid, status: None, result: None, stdout, stderr, steps: 0 }
    }

    pub fn ended(mut verdict: check::Report, run: &Run<'_>, ending: Ending) -> Self {
        let Ending { outcome, status, result, diagnostic, .. } = ending;
        verdict.extend(diagnostic);
        let [stdout, stderr] = [run.stdout(), run.stderr()].map(|bytes| String::from_utf8_lossy(bytes).into_owned());
        Self { verdict, outcome: Outcome::Ran(outcome), status, result, stdout, stderr, steps: run.steps() }
    }
}
