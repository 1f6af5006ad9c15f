//! A file's modules as text.

use serde::Serialize;

use crate::{Input, check};

#[derive(Serialize)]
pub struct Report {
    #[serde(flatten)]
    verdict: check::Report,
    text: String,
}

impl Report {
    pub fn of(input: &mut Input) -> Self {
        let mut text = String::new();
        let verdict = check::Report::visiting(input, |input| text.extend([&heading(input), input.analysis.print()]));
        Self { verdict, text }
    }
}

/// A comment that tells the modules of one file apart.
pub fn heading(input: &Input) -> String {
    input.module_name().map_or_else(String::new, |name| format!("; Module {}: {name}\n", input.analysis.member() + 1))
}
