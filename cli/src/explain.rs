//! `irlens explain`.

use std::io::{self, Write};

use irlens_core::{Rule, Topic, topics};

use crate::Outcome;
use crate::terminal::{Output, fail, plain};

const WIDTH: usize = 100;

pub fn run(code: Option<&str>, out: &mut Output, outcome: &mut Outcome) -> io::Result<()> {
    let Some(code) = code else { return topics().try_for_each(|topic| list(topic, out)) };
    match find(code) {
        Ok(rule) => return explain(rule, out),
        Err(error) => *outcome = fail(error),
    }
    Ok(())
}

/// For an option whose value is a code.
pub fn known_code(code: &str) -> Result<String, String> {
    find(code).map(|rule| rule.code().to_owned())
}

fn find(code: &str) -> Result<&'static Rule, String> {
    if let Some(rule) = irlens_core::rule(code) {
        return Ok(rule);
    }
    let codes = topics().flat_map(Topic::rules).map(|rule| rule.code());
    let likeness = |known: &&str| (strsim::jaro_winkler(code, known) * 100.0) as u32;
    let advice = match codes.max_by_key(likeness).filter(|nearest| likeness(nearest) >= 85) {
        Some(nearest) => format!("did you mean `{nearest}`?"),
        None => "`irlens explain` lists them all".to_owned(),
    };
    Err(format!("no diagnostic has the code `{}`; {advice}", plain(code)))
}

fn list(topic: &Topic, out: &mut Output) -> io::Result<()> {
    out.heading(topic.title())?;
    topic.rules().iter().try_for_each(|rule| writeln!(out, "  {}", rule.code()))
}

fn explain(rule: &Rule, out: &mut Output) -> io::Result<()> {
    out.heading(&format!("{} ({:?})", rule.code(), rule.severity()).to_lowercase())?;
    writeln!(out, "\n{}", textwrap::fill(rule.explanation(), out.width.min(WIDTH)))?;
    let Some(example) = rule.example() else { return Ok(()) };
    writeln!(out, "\nFor example:\n")?;
    example.lines().try_for_each(|line| writeln!(out, "    {}", plain(line)))
}
