//! The `irlens` command.

mod arguments;
mod batch;
mod bitstream;
mod check;
mod diff;
mod explain;
mod fmt;
mod input;
mod inspect;
mod link;
mod passes;
mod print;
mod render;
mod rewrite;
mod rows;
mod run;
mod shader;
mod size;
mod table;
mod terminal;
mod versions;

use std::io::{self, ErrorKind, Write};
use std::process::ExitCode;

use clap::{CommandFactory, Parser};
use irlens_report::Outcome;

use crate::arguments::{Arguments, Command};
use crate::terminal::Output;

fn main() -> ExitCode {
    let arguments = Arguments::parse();
    arguments.color.apply();
    let mut out = Output::stdout();
    let mut outcome = Outcome::Valid;
    match run(arguments.command, &mut out, &mut outcome).and_then(|()| out.flush()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            outcome = terminal::fail(format_args!("cannot write the output: {error}"));
        }
        _ => {}
    }
    ExitCode::from(outcome as u8)
}

fn run(command: Command, out: &mut Output, outcome: &mut Outcome) -> io::Result<()> {
    match command {
        Command::Check { options } => check::run_all(&options, out, outcome),
        Command::Fmt { options } => fmt::run(&options, out, outcome),
        Command::Inspect { source, options } => {
            source.with(outcome, |input, json| inspect::run(input, options, json, out))
        }
        Command::Print { source, function } => {
            source.with(outcome, |input, json| print::run(input, function.as_deref(), json, out))
        }
        Command::Bitstream { source, options } => {
            source.with(outcome, |input, json| bitstream::run(input, &options, json, out))
        }
        Command::Versions { source } => source.with(outcome, |input, json| versions::run(input, json, out)),
        Command::Diff { options } => diff::run(&options, out, outcome),
        Command::Passes { source, options } => {
            source.with(outcome, |input, json| passes::run(input, &options, json, out))
        }
        Command::Size { options } => size::run(&options, out, outcome),
        Command::Link { source, options } => link::run(&source, &options, out, outcome),
        Command::Run { source, options } => {
            source.with(outcome, |input, json| run::run(input, &source.file, &options, json, out))
        }
        Command::Lsp { .. } => {
            // The protocol asks for status 1 if the editor leaves without `shutdown`.
            let is_shut_down = irlens_lsp::serve(io::BufReader::new(io::stdin()), io::stdout().lock())?;
            *outcome = if is_shut_down { Outcome::Valid } else { Outcome::Invalid };
            Ok(())
        }
        Command::Explain { code } => explain::run(code.as_deref(), out, outcome),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "irlens", &mut script);
            out.write_all(&script)
        }
    }
}
