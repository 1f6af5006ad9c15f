//! `irlens run`.

use std::io::{self, BufRead, IsTerminal, Write};
use std::path::Path;
use std::time::{Duration, Instant};

use clap::Args;
use irlens_core::run::{self, Ending, Limits, Refusal, Run, Setup, Status};
use irlens_report::run::Report;

use crate::check;
use crate::input::{self, Input};
use crate::terminal::{BAD, GOOD, Output, count, fail, plain, plain_lines};
use crate::{Outcome, render};

/// The steps between two looks at the output and the clock.
const SLICE: u64 = 1 << 20;
const PROGRESS_INTERVAL: Duration = Duration::from_millis(500);

#[derive(Args)]
pub struct Options {
    /// The function to run [default: main]
    #[arg(long, value_name = "NAME")]
    entry: Option<String>,
    /// An IR constant for the next parameter: `42`, `i8 -1`, `@table`, `c"text\00"`
    #[arg(long = "arg", value_name = "VALUE", allow_hyphen_values = true)]
    arguments: Vec<String>,
    /// Stop after this many instructions
    #[arg(long, value_name = "N", default_value_t = Limits::default().steps)]
    max_steps: u64,
    /// Stop when the program holds this many MiB
    #[arg(long, value_name = "MIB", default_value_t = Limits::default().memory >> 20)]
    max_memory: u64,
    /// Stop at this many nested calls
    #[arg(long, value_name = "N", default_value_t = Limits::default().depth)]
    max_depth: u64,
    /// Stop when the program has written this many MiB
    #[arg(long, value_name = "MIB", default_value_t = Limits::default().output >> 20)]
    max_output: u64,
}

impl Options {
    fn setup(&self) -> Setup {
        let mut setup = Setup::default();
        (setup.entry, setup.arguments) = (self.entry.clone(), self.arguments.clone());
        (setup.limits.steps, setup.limits.depth) = (self.max_steps, self.max_depth);
        (setup.limits.memory, setup.limits.output) =
            (self.max_memory.saturating_mul(1 << 20), self.max_output.saturating_mul(1 << 20));
        setup
    }
}

pub fn run(input: &mut Input, file: &Path, options: &Options, json: bool, out: &mut Output) -> io::Result<()> {
    if input.module_count() > 1 {
        let reason = format!("holds {} modules: choose one with --module", input.module_count());
        return input::refuse(input, &reason);
    }
    let verdict = irlens_report::check::Report::of(input);
    let mut run = match Run::new(&input.analysis, &options.setup()) {
        Ok(run) => run,
        Err(Refusal::Invalid) if json => return out.json(&Report::invalid(verdict)),
        Err(Refusal::Invalid) => return check::complain(input, out),
        Err(refusal) => {
            input.outcome = fail(plain(&refusal.to_string()));
            return Ok(());
        }
    };
    if file == Path::new("-") {
        run.close_input();
    }
    let ending = drive(&mut run, (!json).then_some(&mut *out))?;
    let outcome = if ending.outcome == run::Outcome::Finished { Outcome::Valid } else { Outcome::Invalid };
    let written =
        if json { out.json(&Report::ended(verdict, &run, ending)) } else { conclude(input, &ending, run.steps()) };
    drop(run);
    input.outcome = outcome;
    written
}

/// Runs to the end. Standard input is read only when the program asks, and its output is passed on as it comes.
fn drive(run: &mut Run<'_>, mut out: Option<&mut Output>) -> io::Result<Ending> {
    let mut console = Console { shown: [0; 2], is_mid_line: false, has_progress: false, last_news: Instant::now() };
    loop {
        let status = run.advance(SLICE);
        if let Some(out) = &mut out {
            console.relay(0, run.stdout(), out, io::stdout().is_terminal())?;
            console.relay(1, run.stderr(), &mut io::stderr(), io::stderr().is_terminal())?;
        }
        if let Some(ending) = run.ending() {
            console.clear_progress()?;
            write!(io::stderr(), "{}", if console.is_mid_line { "\n" } else { "" })?;
            return Ok(ending);
        }
        if status == Status::NeedsInput {
            console.clear_progress()?;
            let mut stdin = io::stdin().lock();
            match stdin.fill_buf().unwrap_or_default() {
                [] => run.close_input(),
                bytes => {
                    let len = bytes.len();
                    run.give_input(bytes);
                    stdin.consume(len);
                }
            }
            console.last_news = Instant::now();
        } else {
            console.show_progress(run.steps())?;
        }
    }
}

/// Shares a terminal between the program's output and a line of progress.
struct Console {
    /// How much of each stream has been passed on.
    shown: [usize; 2],
    /// Whether the program has left the terminal's cursor in the middle of a line.
    is_mid_line: bool,
    has_progress: bool,
    last_news: Instant,
}

impl Console {
    /// A pipe gets the very bytes, and a terminal only text.
    fn relay(&mut self, stream: usize, all: &[u8], to: &mut impl Write, is_terminal: bool) -> io::Result<()> {
        let news = &all[std::mem::replace(&mut self.shown[stream], all.len())..];
        if is_terminal && !news.is_empty() {
            self.clear_progress()?;
            (self.is_mid_line, self.last_news) = (!news.ends_with(b"\n"), Instant::now());
            to.write_all(plain_lines(&String::from_utf8_lossy(news)).as_bytes())?;
        } else {
            to.write_all(news)?;
        }
        to.flush()
    }

    fn show_progress(&mut self, steps: u64) -> io::Result<()> {
        if self.last_news.elapsed() < PROGRESS_INTERVAL || self.is_mid_line || !io::stderr().is_terminal() {
            return Ok(());
        }
        (self.has_progress, self.last_news) = (true, Instant::now());
        write!(io::stderr(), "\rrunning: {} million steps", steps / 1_000_000)
    }

    fn clear_progress(&mut self) -> io::Result<()> {
        if std::mem::take(&mut self.has_progress) { write!(io::stderr(), "\r{:40}\r", "") } else { Ok(()) }
    }
}

/// On standard error, so that standard output is the program's alone.
fn conclude(input: &Input, ending: &Ending, steps: u64) -> io::Result<()> {
    let mut errors = Output::stderr();
    if let Some(diagnostic) = &ending.diagnostic {
        writeln!(errors, "{}\n", render::diagnostic(input, diagnostic, &errors))?;
    }
    let (style, verdict) = match (ending.outcome, ending.status, &ending.result) {
        (run::Outcome::Finished, Some(status), _) => (GOOD, format!("finished with status {status}")),
        (run::Outcome::Finished, _, Some(result)) => (GOOD, format!("returned {}", plain(result))),
        (run::Outcome::Undefined, ..) => (BAD, "undefined behaviour".to_owned()),
        (run::Outcome::Stopped, ..) => (BAD, "stopped".to_owned()),
        _ => (BAD, "unsupported".to_owned()),
    };
    let advice = if ending.outcome == run::Outcome::Stopped { "; the --max-… options raise the limits" } else { "" };
    writeln!(
        errors,
        "{}: {} after {}{advice}",
        input.title(),
        errors.paint(style, verdict),
        count(steps as usize, "step")
    )?;
    errors.flush()
}
