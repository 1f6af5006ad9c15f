//! `irlens diff`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clap::Args;
use clap::builder::styling::{AnsiColor, Style};
use irlens_core::Analysis;
use irlens_core::compare::{
    Change, Comparison, Counterexample, Diff, Incomparable, Kind, Line, Pair, Role, Row, Status, Trial,
};
use irlens_report::diff::{Selection, report};

use crate::arguments::Common;
use crate::input::{self, Input};
use crate::terminal::{BAD, BOLD, DIM, Output, count, fail, plain};
use crate::{Outcome, check};

/// With more changed lines than this, only the list is shown unless more is asked for.
const MAX_LINES: u32 = 2000;

const REMOVED: Style = AnsiColor::Red.on_default();
const ADDED: Style = AnsiColor::Green.on_default();

#[derive(Args)]
pub struct Options {
    /// The older module; or alone, a text with `@src` and `@tgt`, or with `=>` between two versions
    before: PathBuf,
    /// The newer module
    after: Option<PathBuf>,
    #[command(flatten)]
    common: Common,
    /// Also run both versions of each changed function, and look for an input on which they differ
    #[arg(long)]
    run: bool,
    /// Count debug info too
    #[arg(long)]
    debug_info: bool,
    /// Show the lines of only those changes whose name, mangled or not, has this in it
    #[arg(long, value_name = "NAME")]
    function: Option<String>,
    /// Show the lines of every change, however many there are
    #[arg(long, conflicts_with = "function")]
    all: bool,
    /// How many unchanged lines to show around a change
    #[arg(long, short = 'U', value_name = "N", default_value = "3")]
    context: usize,
}

pub fn run(options: &Options, out: &mut Output, outcome: &mut Outcome) -> io::Result<()> {
    if options.before == Path::new("-") && options.after.as_deref() == Some(Path::new("-")) {
        *outcome = fail("standard input can be only one of the two");
        return Ok(());
    }
    let inputs = std::iter::once(&options.before).chain(&options.after).map(|path| open(path, &options.common));
    let inputs: Vec<_> = match inputs.collect() {
        Ok(inputs) => inputs,
        Err(failure) => {
            *outcome = failure;
            return Ok(());
        }
    };
    // Exiting frees them at once.
    match &*inputs.leak() {
        [before, after] => {
            check::complain(before, out)?;
            check::complain(after, out)?;
            compare(Comparison::new(&before.analysis, &after.analysis), options, out, outcome)
        }
        inputs => run_on_pair(&inputs[0], options, out, outcome),
    }
}

fn open(path: &Path, common: &Common) -> Result<Input, Outcome> {
    let input = input::open(path, input::read(path)?, common)?;
    match input.module_count() {
        1 => Ok(input),
        count => Err(fail(format_args!("{} has {count} modules: choose one with --module", input.name))),
    }
}

fn run_on_pair(whole: &Input, options: &Options, out: &mut Output, outcome: &mut Outcome) -> io::Result<()> {
    let Some(pair) = Pair::find(&whole.analysis, options.common.options()) else {
        *outcome =
            fail(format_args!("{} has neither `@src` and `@tgt` nor a line `=>`: name a second file", whole.name));
        return Ok(());
    };
    let mut halves: Vec<&Analysis> = vec![pair.before(), pair.after()];
    halves.dedup_by(|a, b| std::ptr::eq(*a, *b));
    for half in halves.into_iter().filter(|half| !half.is_valid()) {
        if let Ok(input) = input::open(&options.before, half.text().into(), &options.common) {
            check::complain(&input, out)?;
        }
    }
    compare(pair.comparison(), options, out, outcome)
}

fn compare(
    comparison: Result<Comparison<'_>, Incomparable>,
    options: &Options,
    out: &mut Output,
    outcome: &mut Outcome,
) -> io::Result<()> {
    let mut comparison = match comparison {
        Ok(comparison) => comparison.with_debug_info(options.debug_info),
        Err(reason) => {
            fail(format_args!("cannot compare: {reason}"));
            *outcome = Outcome::Invalid;
            return Ok(());
        }
    };
    let diff = comparison.diff();
    if diff.is_partial || !diff.changes.is_empty() {
        *outcome = Outcome::Invalid;
    }
    let selection = Selection { run: options.run, function: options.function.clone(), all: options.all };
    let trials = selection.trials(&diff, &comparison);
    if options.common.json {
        return out.json(&report(&diff, trials.as_deref(), &mut comparison, &selection));
    }
    write(&diff, &mut comparison, &selection, options.context, out)?;
    trials.filter(|trials| !trials.is_empty()).map_or(Ok(()), |trials| write_trials(&trials, out))
}

fn write(
    diff: &Diff,
    comparison: &mut Comparison<'_>,
    selection: &Selection,
    context: usize,
    out: &mut Output,
) -> io::Result<()> {
    // All there is to say of a function that came or went is its size.
    let is_telling = |change: &&Change| change.status == Status::Changed || change.kind != Kind::Function;
    let lines: u32 = diff.changes.iter().filter(is_telling).map(|it| it.lines_added + it.lines_removed).sum();
    let is_choosy = selection.function.is_some();
    let shows_rows = |change| selection.asks_for(change) || !is_choosy && lines <= MAX_LINES && is_telling(&change);
    let mut listed = 0;
    for change in diff.changes.iter().filter(|change| !is_choosy || selection.asks_for(change)) {
        listed += 1;
        writeln!(
            out,
            "{} {}",
            out.paint(BOLD, plain(&title(change))),
            counts(change.lines_added, change.lines_removed, out)
        )?;
        if shows_rows(change) {
            write_rows(&comparison.rows(change), context, out)?;
            writeln!(out)?;
        }
    }
    if let Some(part) = selection.function.as_ref().filter(|_| listed == 0) {
        writeln!(out, "Nothing that differs has `{}` in its name.", plain(part))?;
    } else if !is_choosy && !selection.all && lines > MAX_LINES {
        writeln!(out, "\n{lines} lines differ. To see them, add --function NAME or --all.")?;
    }
    writeln!(out, "{}", diff.summary())
}

fn write_trials(trials: &[Trial], out: &mut Output) -> io::Result<()> {
    writeln!(out)?;
    for trial in trials {
        match &trial.counterexample {
            Some(counterexample) => write_counterexample(counterexample, out)?,
            None => writeln!(out, "@{}: {}", plain(&trial.function), plain(&trial.summary()))?,
        }
    }
    let different = trials.iter().filter(|trial| trial.counterexample.is_some()).count();
    let compared = trials.iter().filter(|trial| trial.inputs > 0).count();
    writeln!(
        out,
        "{} found; {compared} of {} could be run",
        count(different, "counterexample"),
        count(trials.len(), "changed function")
    )
}

pub fn write_counterexample(found: &Counterexample, out: &mut Output) -> io::Result<()> {
    let call = format!("@{}({})", found.function, found.arguments.join(", "));
    writeln!(out, "{} {}", plain(&call), out.paint(BAD, "behaves differently"))?;
    writeln!(out, "  before: {}\n  after:  {}", plain(&found.before), plain(&found.after))?;
    if found.is_internal {
        writeln!(out, "  The function is internal, so its callers may never pass these arguments.")?;
    }
    Ok(())
}

fn title(change: &Change) -> String {
    let status = match change.status {
        Status::Added => "added",
        Status::Removed => "removed",
        _ => "changed",
    };
    let kind = match change.kind {
        Kind::Function => "function ",
        Kind::Declaration => "declaration ",
        Kind::Global => "global ",
        Kind::Type => "type ",
        Kind::Metadata => "metadata ",
        _ => "",
    };
    match (&change.demangled, &change.old_name) {
        (Some(name), _) => format!("{status} {kind}{name}"),
        (None, Some(old)) => format!("{status} {kind}{old} → {}", change.name),
        (None, None) => format!("{status} {kind}{}", change.name),
    }
}

/// `+3 -1`.
pub fn counts(added: u32, removed: u32, out: &Output) -> String {
    format!("{} {}", out.paint(ADDED, format_args!("+{added}")), out.paint(REMOVED, format_args!("-{removed}")))
}

/// As a unified diff with both line numbers. A change also comes with the head and the label that it stands under.
pub fn write_rows(rows: &[Row], context: usize, out: &mut Output) -> io::Result<()> {
    let mut is_shown: Vec<_> = rows.iter().map(|row| row.role == Role::Head).collect();
    let (mut label, mut shown_to) = (0, 0);
    for (at, row) in rows.iter().enumerate() {
        label = if row.role == Role::Label { at } else { label };
        if row.status != Status::Same {
            let end = rows.len().min(at.saturating_add(context).saturating_add(1));
            is_shown[at.saturating_sub(context).max(shown_to)..end].fill(true);
            (is_shown[label], shown_to) = (true, end);
        }
    }
    let last_line = rows.iter().flat_map(|row| row.before.iter().chain(&row.after)).filter_map(|line| line.line).max();
    let width = last_line.map_or(0, |line| line.to_string().len());
    let has_head = rows.iter().any(|row| row.role == Role::Head);
    for (at, row) in rows.iter().enumerate().filter(|&(at, _)| is_shown[at]) {
        if at > 0 && !is_shown[at - 1] {
            writeln!(out, "{}", out.paint(DIM, format_args!("{:>1$}", "⋮", 2 * width + 3)))?;
        }
        let indent = match row.role {
            Role::Line if has_head => "  ",
            Role::Definition => "    where ",
            _ => "",
        };
        let numbers = [&row.before, &row.after].map(|line| line.as_ref().and_then(|line| line.line));
        let sides = match row.status {
            Status::Same => vec![(&row.after, numbers, ' ', Style::new())],
            _ => vec![(&row.before, [numbers[0], None], '-', REMOVED), (&row.after, [None, numbers[1]], '+', ADDED)],
        };
        for (line, numbers, sign, style) in sides {
            let Some(line) = line else { continue };
            let [old, new] = numbers.map(|number| number.map(|number| number.to_string()).unwrap_or_default());
            let gutter = out.paint(DIM, format_args!("{old:>width$} {new:>width$}"));
            let next_line = format!("\n{:1$} {sign} {indent}", "", 2 * width + 1);
            let text = painted(line, style, out).replace('\n', &next_line);
            writeln!(out, "{gutter} {}{text}", out.paint(style, format_args!("{sign} {indent}")))?;
        }
    }
    Ok(())
}

/// Without colour, what differs stands between `«` and `»`.
fn painted(line: &Line, style: Style, out: &Output) -> String {
    let pieces = line.pieces.iter().map(|piece| {
        let lines: Vec<_> = piece.text.split('\n').map(|line| plain(&line.replace('\t', " ")).into_owned()).collect();
        let text = lines.join("\n");
        match (piece.marked, out.has_color) {
            (false, _) => out.paint(style, text),
            (true, true) => out.paint(style.invert(), text),
            (true, false) => format!("«{text}»"),
        }
    });
    pieces.collect()
}
