//! The tests that are files, and those of the table of rules. `BLESS=1` rewrites what they expect.
//!
//! Each file under `tests/files` is an input with its diagnostics written into it. A comment under a line marks the
//! primary span of each and gives its message, and lines that start with `;|` give its labels. Any difference fails:
//!
//! ```text
//! ; dialect: 22
//!   ret i32 %twice
//! ;         ^^^^^^ error[use-not-dominated]: `%twice` is not defined on every path
//! ;| this use can be reached
//! ;| at `%twice`: without passing this definition
//! ```
//!
//! `;<` starts a span at the start of the line, and `; ? error[code]` is a diagnostic without a place. The comments at
//! the top set the options: `; dialect: N` is `--llvm N`, and `; fragment` is `--fragment`. `ONLY=text` runs the files
//! whose path below `tests/files` holds the text.
//!
//! Pitfalls are marked only in their own folder: the other files are full of `null` and `undef`, and never meant to run.

use std::collections::HashSet;
use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs};

use irlens_base::diagnostic::Releases;
use irlens_core::{Diagnostic, Options, Rule, Severity, analyze, topics};

fn rules() -> impl Iterator<Item = &'static Rule> {
    topics().flat_map(|topic| topic.rules()).copied()
}

fn severity_name(severity: Severity) -> String {
    format!("{severity:?}").to_lowercase()
}

fn files_under(folder: &Path) -> Vec<PathBuf> {
    let mut paths: Vec<_> = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    paths.into_iter().flat_map(|path| if path.is_dir() { files_under(&path) } else { vec![path] }).collect()
}

/// Describes the first difference between a file and what it should hold, unless it may be rewritten.
fn compare(path: &Path, actual: &str) -> Option<String> {
    let expected = fs::read_to_string(path).unwrap_or_default();
    if expected == actual {
        return None;
    }
    if env::var_os("BLESS").is_some() {
        fs::write(path, actual).unwrap();
        return None;
    }
    let same = expected.lines().zip(actual.lines()).take_while(|(expected, actual)| expected == actual).count();
    let excerpt = |text: &str| text.lines().skip(same.saturating_sub(1)).take(3).collect::<Vec<_>>().join("\n");
    Some(format!("{}:{}: expected\n{}\nbut got\n{}\n", path.display(), same + 1, excerpt(&expected), excerpt(actual)))
}

fn is_annotation(line: &str) -> bool {
    let Some(rest) = line.strip_prefix(';') else { return false };
    if rest.starts_with("| ") {
        return true;
    }
    let (marks, text) = rest.split_at(rest.find(char::is_alphabetic).unwrap_or(0));
    marks.contains(['^', '<', '?']) && ["error[", "warning[", "note["].iter().any(|start| text.starts_with(start))
}

fn options_of(source: &str) -> Options {
    let mut options = Options::default();
    for comment in source.lines().map_while(|line| line.strip_prefix("; ")) {
        options.fragment |= comment == "fragment";
        if let Some(release) = comment.strip_prefix("dialect: ") {
            options.llvm = Some(release.parse().expect("a dialect is the number of a release"));
        }
    }
    options
}

fn annotation(diagnostic: &Diagnostic, text: &str) -> String {
    let marks = diagnostic.location.span.zip(diagnostic.location.column).map(|(span, column)| {
        let width = text[span.range()].lines().next().map_or(0, |line| line.chars().count()).max(1);
        match column as usize {
            1 => format!("<{}", "^".repeat(width.saturating_sub(2))),
            column => " ".repeat(column - 2) + &"^".repeat(width),
        }
    });
    let Diagnostic { severity, code, message, label, labels, .. } = diagnostic;
    let mut lines = format!(";{} {}[{code}]: {message}\n", marks.as_deref().unwrap_or(" ?"), severity_name(*severity));
    if !label.is_empty() {
        writeln!(lines, ";| {label}").unwrap();
    }
    for other in labels {
        let marked = other.location.span.and_then(|span| text[span.range()].lines().next()).unwrap_or_default();
        lines += format!(";| at `{marked:.60}`: {}", other.message).trim_end_matches([':', ' ']);
        lines.push('\n');
    }
    lines
}

/// The file with the annotations that its diagnostics call for.
fn annotate(file: &str, shows_pitfalls: bool) -> String {
    let lines: Vec<_> = file.split_inclusive('\n').filter(|line| !is_annotation(line)).collect();
    let source = lines.concat();
    let analysis = analyze(source.as_str(), options_of(&source));
    let pitfalls = irlens_llvm::pitfalls::TOPICS.iter().flat_map(|topic| topic.rules());
    let is_shown = |found: &&Diagnostic| shows_pitfalls || pitfalls.clone().all(|rule| rule.code() != found.code);
    let mut annotated = String::new();
    for (line, number) in lines.iter().zip(1..) {
        annotated.push_str(line);
        // The end of the input is on a line of its own.
        let line_of = |diagnostic: &Diagnostic| (diagnostic.location.line.unwrap_or(1) as usize).min(lines.len());
        for diagnostic in
            analysis.diagnostics().iter().filter(is_shown).filter(|diagnostic| line_of(diagnostic) == number)
        {
            annotated.push_str(&annotation(diagnostic, analysis.text()));
        }
    }
    annotated
}

#[test]
fn files_get_the_diagnostics_that_they_state() {
    let only = env::var("ONLY").unwrap_or_default();
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/files");
    let mut paths = files_under(&root);
    paths.retain(|path| path.strip_prefix(&root).unwrap().to_string_lossy().contains(&only));
    assert!(!paths.is_empty(), "no file to test");
    let check = |path: &PathBuf| {
        compare(path, &annotate(&fs::read_to_string(path).unwrap(), path.starts_with(root.join("pitfalls"))))
    };
    let failures: Vec<_> = paths.iter().filter_map(check).collect();
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

/// The options under which a rule's example breaks it: none, or else the newest release that has the rule.
fn options_that_show(rule: &Rule) -> Option<Options> {
    let example = rule.example()?;
    let releases = std::iter::once(None).chain(Releases::COMPARED.iter().rev().map(Some));
    let mut candidates = releases.map(|llvm| {
        let mut options = Options::default();
        options.llvm = llvm;
        options
    });
    candidates.find(|&options| analyze(example, options).diagnostics().iter().any(|found| found.code == rule.code()))
}

#[test]
fn each_example_breaks_its_rule() {
    let idle = rules().filter(|rule| rule.example().is_some() && options_that_show(rule).is_none());
    assert_eq!(idle.map(Rule::code).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn codes_are_unique_and_in_kebab_case() {
    let mut seen = HashSet::new();
    for code in rules().map(Rule::code) {
        assert!(seen.insert(code), "two rules have the code {code}");
        assert!(code.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-')), "{code}");
    }
}

fn write_rule(page: &mut String, rule: &Rule) -> std::fmt::Result {
    writeln!(page, "\n### {}\n\n*{:?}.* {}", rule.code(), rule.severity(), rule.explanation())?;

    if let Some(release) = options_that_show(rule).and_then(|options| options.llvm) {
        writeln!(page, "\nWith `--llvm {release}`:")?;
    }
    let Some(example) = rule.example() else { return Ok(()) };
    let fence = if example.contains("```") { "````" } else { "```" };
    let language = if rule.code().starts_with("spirv-") { "text" } else { "llvm" };
    writeln!(page, "\n{fence}{language}\n{}\n{fence}", example.trim_end())
}

#[test]
fn the_manual_lists_the_rules() {
    let mut page = String::from(
        "# Rules\n\n\
         Each diagnostic has a stable code. This page explains each code, with an input that gets it where text can.\n\
         `BLESS=1 cargo test -p irlens-core --test files` generates it from the `rules!` tables in the source.\n\n\
         | Topic | Codes |\n| --- | --- |\n",
    );
    for topic in topics() {
        let links: Vec<_> = topic.rules().iter().map(|rule| format!("[{0}](#{0})", rule.code())).collect();
        writeln!(page, "| {} | {} |", topic.title(), links.join(", ")).unwrap();
    }
    for topic in topics() {
        writeln!(page, "\n## {}", topic.title()).unwrap();
        topic.rules().iter().try_for_each(|rule| write_rule(&mut page, rule)).unwrap();
    }
    if let Some(difference) = compare(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../docs/rules.md"), &page) {
        panic!("{difference}\nrun `BLESS=1 cargo test -p irlens-core --test files`");
    }
}
