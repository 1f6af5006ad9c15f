//! `irlens print`.

use std::io::{self, Write};

use serde::Serialize;

use crate::check;
use crate::input::Input;
use crate::terminal::{Output, plain_lines};

#[derive(Serialize)]
struct Report {
    #[serde(flatten)]
    verdict: check::Report,
    text: String,
}

pub fn run(input: &mut Input, json: bool, out: &mut Output) -> io::Result<()> {
    if !json {
        return input.each_module(|input| {
            write!(out, "{}{}", heading(input), plain_lines(input.analysis.print()))?;
            check::complain(input, out)
        });
    }
    let mut text = String::new();
    let verdict = check::Report::of(input, |input| {
        text.extend([&heading(input), input.analysis.print()]);
        Ok(())
    })?;
    out.json(&Report { verdict, text })
}

/// A comment that tells the modules of one file apart.
fn heading(input: &Input) -> String {
    input.module_name().map_or_else(String::new, |name| format!("; Module {}: {name}\n", input.analysis.member() + 1))
}
