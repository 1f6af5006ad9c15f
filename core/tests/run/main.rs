//! Runs of the modules in this folder. `BLESS=1` rewrites what they expect.
//!
//! A comment `; run NAME | ARGUMENT | …` asks for a run, and the `; =` lines after it say how it ends. The last
//! `; input TEXT` before it gives standard input.

mod debugging;
#[path = "../properties/running.rs"]
mod running;

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs};

use irlens_core::run::{Run, Setup, Status};
use irlens_core::{Analysis, Location, analyze};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

fn modules() -> Vec<PathBuf> {
    let entries = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/run")).unwrap();
    let mut paths: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "ll"));
    paths.sort();
    paths
}

fn setup(request: &str) -> Setup {
    let mut parts = request.split('|').map(|part| part.trim().to_owned());
    let mut setup = Setup::default();
    (setup.entry, setup.arguments) = (parts.next(), parts.collect());
    (setup.limits.steps, setup.limits.depth, setup.limits.memory, setup.limits.output) = (100_000, 500, 1 << 20, 4096);
    setup
}

/// Input comes a byte at a time, so that each read has to start again.
fn transcript(analysis: &Analysis, request: &str, input: &str) -> Vec<String> {
    let mut run = match Run::new(analysis, &setup(request)) {
        Ok(run) => run,
        Err(refusal) => return vec![format!("refused: {refusal}")],
    };
    let mut input = input.bytes();
    while run.ending().is_none() {
        if run.advance(100) == Status::NeedsInput {
            match input.next() {
                Some(byte) => run.give_input(&[byte]),
                None => run.close_input(),
            }
        }
    }
    let ending = run.ending().unwrap();
    let output = [run.stdout(), run.stderr()].concat();
    let mut lines: Vec<_> = String::from_utf8_lossy(&output).lines().map(|line| format!("prints {line}")).collect();
    lines.extend(ending.status.map(|status| format!("status {status}")).or(ending.result));
    if let Some(found) = ending.diagnostic {
        let line =
            |at: Location| at.line.and_then(|line| analysis.text().lines().nth(line as usize - 1)).unwrap_or("").trim();
        lines.push(format!("{:?} [{}] {}", ending.outcome, found.code, found.message));
        lines.push(format!("  at {}", line(found.location)));
        lines.extend(found.labels.iter().map(|label| format!("  {}: {}", label.message, line(label.location))));
    }
    lines
}

#[test]
fn runs_end_as_their_files_say() {
    for path in modules() {
        let expected = fs::read_to_string(&path).unwrap();
        let analysis = analyze(&*expected, Default::default());
        assert!(analysis.is_valid(), "{}: {:?}", path.display(), analysis.diagnostics());
        let (mut actual, mut input) = (String::new(), String::new());
        for line in expected.lines().filter(|line| !line.starts_with("; =")) {
            writeln!(actual, "{line}").unwrap();
            if let Some(text) = line.strip_prefix("; input ") {
                input = text.replace("\\n", "\n");
            }
            for result in line.strip_prefix("; run ").map_or(Vec::new(), |it| transcript(&analysis, it, &input)) {
                writeln!(actual, "; = {}", result.trim_end()).unwrap();
            }
        }
        if env::var_os("BLESS").is_some() {
            fs::write(&path, &actual).unwrap();
        } else {
            expected.lines().zip(actual.lines()).for_each(|(a, b)| assert_eq!(a, b, "in {}", path.display()));
            assert_eq!(expected, actual);
        }
    }
}

#[test]
fn an_excerpt_does_not_run() {
    for (text, entry) in [
        ("define i32 @f() {\n  %a = add i32 1, 2\n  ...\n}\n", "f"),
        ("define i32 @f() {\n  ...\n  ret i32 %left_out\n}\n", "f"),
        ("  %a = udiv i32 1, %left_out\n  ret i32 %a\n", "excerpt.1"),
    ] {
        let ending = transcript(&analyze(text, Default::default()), entry, "").remove(0);
        assert_eq!(ending, format!("Unsupported [run-unsupported] irlens cannot run `@{entry}`, which is an excerpt"));
    }
}

const NUMBERS: &[&str] = &["0", "1", "-1", "7", "64", "4096", "2147483648", "9223372036854775807", "undef", "poison"];

proptest! {
    #![proptest_config(ProptestConfig { cases: 100, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn valid_modules_run_without_a_panic(path in select(modules()), edits in prop::collection::vec((any::<Index>(), select(NUMBERS)), 30)) {
        let text = fs::read_to_string(path).unwrap();
        // The last operand of an instruction on integers can be any of these, and leave the module valid.
        let is_operand = |line: &&str| line.starts_with("  ") && line.contains(" i") && !line.contains("align");
        let mut lines: Vec<_> = text.lines().map(str::to_owned).collect();
        let mut places: Vec<_> = (0..lines.len()).filter(|&at| is_operand(&&*lines[at])).collect();
        places.retain(|&at| lines[at].trim_end_matches(')').ends_with(|last: char| last.is_ascii_digit()));
        for (place, number) in edits.iter().take(places.len() / 4) {
            let line = &mut lines[*place.get(&places)];
            let end = line.trim_end_matches(')').len();
            let start = line[..end].rfind(' ').unwrap() + 1;
            if line[start..end].parse::<i64>().is_ok() {
                line.replace_range(start..end, number);
            }
        }
        running::run_each_function(lines.join("\n").as_bytes());
    }
}
