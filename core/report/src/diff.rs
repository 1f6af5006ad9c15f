//! What differs between two modules.

use irlens_core::compare::{Change, Comparison, Counterexample, Diff, Kind, Row, Status, Trial};
use serde::Serialize;

/// What to do with the changes. `irlens diff --help` explains each field.
pub struct Selection {
    pub run: bool,
    pub function: Option<String>,
    pub all: bool,
}

impl Selection {
    /// Whether the lines of a change are wanted.
    pub fn asks_for(&self, change: &Change) -> bool {
        let mut names = [&change.name].into_iter().chain(&change.old_name).chain(&change.demangled);
        let is_named = |part: &String| names.any(|name| name.contains(part.trim_start_matches('@')));
        self.all || self.function.as_ref().is_some_and(is_named)
    }

    /// Runs both versions of the chosen functions, if that is wanted.
    pub fn trials(&self, diff: &Diff, comparison: &Comparison<'_>) -> Option<Vec<Trial>> {
        let chosen = diff.changes.iter().filter(|change| self.function.is_none() || self.asks_for(change));
        self.run.then(|| comparison.trials(chosen).collect())
    }
}

#[derive(Serialize)]
pub struct Report<'a> {
    changed: Vec<&'a str>,
    added: Vec<&'a str>,
    removed: Vec<&'a str>,
    verdict: irlens_core::compare::Verdict,
    /// Whether both inputs are.
    valid: bool,
    unchanged_functions: u32,
    changes: Vec<Entry<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    counterexamples: Option<Vec<&'a Counterexample>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    trials: Option<&'a [Trial]>,
}

#[derive(Serialize)]
struct Entry<'a> {
    #[serde(flatten)]
    change: &'a Change,
    #[serde(skip_serializing_if = "Option::is_none")]
    rows: Option<Vec<Row>>,
}

pub fn report<'a>(
    diff: &'a Diff,
    trials: Option<&'a [Trial]>,
    comparison: &mut Comparison<'_>,
    selection: &Selection,
) -> Report<'a> {
    let functions = |status| {
        let found = diff.changes.iter().filter(|change| change.kind == Kind::Function && change.status == status);
        found.map(|change| change.name.as_str()).collect()
    };
    let entry = |change| Entry { change, rows: selection.asks_for(change).then(|| comparison.rows(change)) };
    Report {
        changed: functions(Status::Changed),
        added: functions(Status::Added),
        removed: functions(Status::Removed),
        verdict: diff.verdict,
        valid: !diff.is_partial,
        unchanged_functions: diff.unchanged_functions,
        changes: diff.changes.iter().map(entry).collect(),
        counterexamples: trials.map(|trials| trials.iter().filter_map(|trial| trial.counterexample.as_ref()).collect()),
        trials,
    }
}
