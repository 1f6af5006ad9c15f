//! The samples tie the table to the real releases: one test checks irlens against what is recorded beside each, and
//! another, which needs each compared release, checks that record. `docs/versions.md` says how to run it.

use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use irlens_base::diagnostic::Releases;
use irlens_core::versions::Report;
use irlens_core::{Analysis, Options, Severity, analyze};
use irlens_llvm::versions::census::census;
use irlens_llvm::versions::construct::Construct;
use irlens_llvm::versions::table;

pub fn samples() -> impl Iterator<Item = (Vec<u8>, &'static str)> {
    let lines = include_str!("samples.txt").lines().filter(|line| !line.is_empty() && !line.starts_with('#'));
    lines.map(|line| {
        let (range, module) = line.split_once(" | ").unwrap();
        let (first, last) = range.trim().split_once('-').unwrap_or((range.trim(), range.trim()));
        let last = last.parse().unwrap_or(Releases::NEWEST);
        (if first == "none" { Vec::new() } else { (first.parse().unwrap()..=last).collect() }, module)
    })
}

fn inferred(input: impl Into<Vec<u8>>) -> Analysis {
    analyze(input, Options::default())
}

fn report(input: impl Into<Vec<u8>>) -> Report {
    inferred(input).versions().unwrap()
}

fn constructs(analysis: &Analysis) -> impl Iterator<Item = Construct> + use<> {
    census(analysis.document().unwrap().module).into_iter().map(|found| found.construct)
}

fn codes(analysis: &Analysis, severity: Severity) -> Vec<&str> {
    let diagnostics = analysis.diagnostics().iter().filter(|diagnostic| diagnostic.severity == severity);
    diagnostics.map(|diagnostic| diagnostic.code.as_str()).collect()
}

#[test]
fn each_sample_is_read_by_the_recorded_releases() {
    let wrong = samples().map(|(recorded, module)| (module, recorded, report(module).accepts));
    assert_eq!(wrong.filter(|(_, recorded, predicted)| recorded != predicted).collect::<Vec<_>>(), []);
}

#[test]
fn a_chosen_release_agrees_with_the_prediction() {
    for (recorded, module) in samples() {
        let is_valid = |&release: &u8| analyze(module, crate::judged_by(release)).is_valid();
        assert_eq!(Releases::COMPARED.iter().filter(is_valid).collect::<Vec<_>>(), recorded, "{module}");
    }
}

#[test]
fn each_construct_of_text_has_a_sample_that_shows_its_bounds() {
    let shown: Vec<_> =
        samples().map(|(recorded, module)| (recorded, constructs(&inferred(module)).collect::<Vec<_>>())).collect();
    let unshown = table::entries().filter(|(construct, row)| {
        let reading: Vec<_> = row.text.and(Releases::COMPARED).iter().collect();
        row.text != Releases::ALL
            && !shown.iter().any(|(recorded, found)| *recorded == reading && found.contains(construct))
    });
    assert_eq!(unshown.map(|(construct, _)| construct).collect::<Vec<_>>(), []);
}

#[test]
fn obstacles_have_a_place_a_history_and_advice() {
    let report = report(
        "declare void @g(ptr)\n\ndefine void @f(ptr %p) {\n  call void @g(ptr captures(none) %p)\n  ret void\n}\n",
    );
    assert_eq!(report.summary, format!("LLVM 20 to {}", Releases::NEWEST));
    let [pointer, captures] = &report.obstacles[..] else { panic!("{report:?}") };
    assert_eq!((&pointer.refused_by[..], pointer.is_evidence), (&[14][..], false));
    assert_eq!((&captures.refused_by[..], captures.is_evidence), (&[14, 15, 16, 17, 18, 19][..], true));
    assert_eq!(captures.history, "arrived in LLVM 20");
    assert_eq!((captures.diagnostic.location.line, captures.diagnostic.location.column), (Some(4), Some(20)));
    assert!(captures.diagnostic.notes[0].contains("`nocapture`"));
}

#[test]
fn an_expression_is_found_inside_other_constants() {
    let report = report("@g = global i8 0\n@h = global [1 x i64] [i64 mul (i64 ptrtoint (i8* @g to i64), i64 3)]\n");
    let location = report.obstacles[0].diagnostic.location;
    assert_eq!((location.line, location.column), (Some(2), Some(28)));
    assert_eq!(report.obstacles[0].history, "left after LLVM 20");
}

#[test]
fn the_release_is_inferred_from_the_constructs() {
    let release = |module| inferred(module).release().unwrap();
    assert_eq!(release("declare void @f()"), Releases::NEWEST);
    assert_eq!(release("declare void @f(x86_mmx)"), 19);
    assert_eq!(release("declare void @f(i8*)"), 15);
    assert_eq!(release("declare void @f(i8*) memory(none)"), Releases::NEWEST);
    assert_eq!(release("target triple = \"dxil-ms-dx\"\ndeclare void @f(i8*)"), 3);
}

#[test]
fn what_only_a_release_before_14_reads_gets_a_warning() {
    let analysis = inferred("declare void @f(i8* byval)");
    assert_eq!((analysis.release(), analysis.is_valid()), (Some(11), true));
    assert_eq!(codes(&analysis, Severity::Warning), ["refused-by-other-releases"]);
}

#[test]
fn what_has_left_gets_a_warning_unless_the_file_is_plainly_old() {
    assert_eq!(codes(&inferred("declare void @f(ptr, x86_mmx)"), Severity::Warning), ["refused-by-other-releases"]);
    assert!(inferred("declare void @f(i8*, x86_mmx)").diagnostics().is_empty());
}

#[test]
fn a_mix_is_one_error_that_shows_both_sides() {
    let analysis = inferred("declare void @old(x86_mmx)\ndeclare void @new(ptr dead_on_return)\n");
    assert_eq!(codes(&analysis, Severity::Error), ["mixed-releases"]);
    let error = &analysis.diagnostics()[0];
    assert_eq!((error.location.line, error.labels[0].location.line), (Some(1), Some(2)));
}

#[test]
fn a_wrong_pointee_stops_only_the_releases_that_keep_pointees() {
    let module = "define void @f(i8* %p) {\n  %v = load i32, i32* %p\n  ret void\n}\n";
    let analysis = inferred(module);
    assert_eq!((analysis.release(), analysis.is_valid()), (Some(15), false));
    assert_eq!(analysis.diagnostics()[0].location.line, Some(2));
    let chosen = analyze(module, crate::judged_by(22));
    assert_eq!(chosen.versions().unwrap().summary, format!("LLVM 16 to {}", Releases::NEWEST));
}

#[test]
fn a_release_that_does_not_know_an_intrinsic_does_not_excuse_its_misuse() {
    assert!(
        !inferred(
            "declare void @llvm.scmp.i8.i8(i8)\ndefine void @f() {\n  call void @llvm.scmp.i8.i8(i8 0)\n  ret void\n}"
        )
        .is_valid()
    );
}

/// Runs a tool of a release, from `$LLVM_PREFIXES/llvmN/bin` or else as `NAME-N`, and returns its output if it
/// succeeds.
fn run(name: &str, release: u8, input: &[u8]) -> Option<Vec<u8>> {
    let prefixed =
        std::env::var_os("LLVM_PREFIXES").map(|root| PathBuf::from(root).join(format!("llvm{release}/bin/{name}")));
    let tool = prefixed.filter(|path| path.exists()).unwrap_or_else(|| format!("{name}-{release}").into());
    let mut command = Command::new(&tool);
    command.args(["-o", "-"]).env("LLVM_DISABLE_SYMBOLIZATION", "1");
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
    let mut child = command.spawn().unwrap_or_else(|error| panic!("{}: {error}", tool.display()));
    child.stdin.take().unwrap().write_all(input).unwrap();
    let output = child.wait_with_output().unwrap();
    output.status.success().then_some(output.stdout)
}

#[test]
#[ignore = "needs llvm-as and llvm-dis of each compared release"]
fn the_real_releases_confirm_the_samples() {
    let (mut wrong, mut in_bitcode) = (Vec::new(), Vec::new());
    for (recorded, module) in samples() {
        let assembled = Releases::COMPARED
            .iter()
            .filter_map(|release| Some((release, run("llvm-as", release, module.as_bytes())?)));
        let (assembling, files): (Vec<_>, Vec<_>) = assembled.unzip();
        if assembling != recorded {
            wrong.push(format!("llvm-as {assembling:?}: {module}"));
        }
        // The oldest writer adds the least of its own.
        let Some(bitcode) = files.into_iter().next() else { continue };
        let reading: Vec<_> =
            Releases::COMPARED.iter().filter(|&release| run("llvm-dis", release, &bitcode).is_some()).collect();
        let analysis = inferred(bitcode);
        in_bitcode.extend(constructs(&analysis));
        // No release reads back the `hybrid_patchable` that it wrote.
        if !reading.is_empty() && analysis.versions().unwrap().accepts != reading {
            wrong.push(format!("llvm-dis {reading:?}: {module}"));
        }
    }
    let unshown =
        table::entries().filter(|(construct, row)| row.bitcode != Releases::ALL && !in_bitcode.contains(construct));
    wrong.extend(unshown.map(|(construct, _)| format!("no bitcode shows {construct:?}")));
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn the_layout_of_a_shader_stops_newer_readers_of_bitcode() {
    let shader = include_bytes!("../../../static/examples/shaders/blur.dxil");
    assert_eq!(inferred(shader.as_slice()).versions().unwrap().accepts, [14, 15]);
}
