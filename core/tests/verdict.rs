//! Which release judges a module, and what the verdict says of itself.

use irlens_core::{Analysis, Options, QualifierKind, analyze, versions};

const NEWEST: u8 = *versions::releases().end();
const RECURSIVE: &str = "%node = type { %node }\n";
const TWICE: &[u8] = include_bytes!("bitcode/twice.bc");

fn check(input: impl Into<Vec<u8>>) -> Analysis {
    analyze(input, Options::default())
}

fn from(producer: &str, module: &str) -> Analysis {
    check(format!("{module}\n!llvm.ident = !{{!0}}\n!0 = !{{!\"{producer}\"}}\n"))
}

fn codes(analysis: &Analysis) -> Vec<&str> {
    analysis.diagnostics().iter().map(|diagnostic| diagnostic.code.as_str()).collect()
}

fn verdict(analysis: &Analysis) -> (u8, bool) {
    (analysis.release().unwrap(), analysis.is_valid())
}

#[test]
fn the_producer_judges() {
    assert_eq!(verdict(&from("clang version 17.0.6", RECURSIVE)), (17, true));
    assert_eq!(verdict(&from("rustc version 1.88.0", RECURSIVE)), (20, false));
    assert_eq!(verdict(&from("Apple clang version 17.0.0 (clang-1700.0.13.3)", RECURSIVE)), (NEWEST, false));
    assert_eq!(verdict(&from("clang version 22.1.8", "@g = global float 0.1")), (22, false));
    assert_eq!(verdict(&from("clang version 21.1.0", "declare void @f(x86_mmx)")), (21, false));
    assert_eq!(from("clang version 17.0.6", "").verdict().to_string(), "as LLVM 17, its producer");
}

#[test]
fn a_snapshot_may_still_write_what_its_release_dropped() {
    assert_eq!(verdict(&from("clang version 20.0.0git", "declare void @f(x86_mmx)")), (19, true));
    assert_eq!(verdict(&from("clang version 20.0.0git", "declare void @f()")), (20, true));
}

#[test]
fn text_that_a_later_tool_rewrote_is_not_judged_by_its_front_end() {
    let analysis = from("clang version 17.0.6", "declare void @f(ptr captures(none))");
    assert_eq!((verdict(&analysis), codes(&analysis)), ((NEWEST, true), vec!["newer-than-producer"]));
    assert_eq!(verdict(&from("clang version 3.9.1", RECURSIVE)), (NEWEST, false));
    assert_eq!(verdict(&from("clang version 9.0.1", "declare void @f(i8*)")), (9, true));
    let by_hand = from("clang version 17.0.6", "define void @f() {\n  call void @llvm.trap()\n  ret void\n}");
    assert_eq!(verdict(&by_hand), (17, false));
}

#[test]
fn only_what_compilers_wrote_is_a_sign_of_age() {
    assert_eq!(verdict(&check("declare void @f(i8* sret)")), (11, true));
    assert_eq!(verdict(&check("declare void @f()\ntarget triple = \"x86_64\"")), (NEWEST, false));
    assert_eq!(verdict(&check(RECURSIVE)), (NEWEST, false));
    let expression = check("@g = global i64 mul (i64 ptrtoint (ptr @g to i64), i64 3)");
    assert_eq!(expression.verdict().to_string(), "as LLVM 20, the last to read `mul` as a constant expression");
}

#[test]
fn an_error_names_the_releases_that_accept_the_module() {
    let analysis = check(RECURSIVE);
    assert_eq!(analysis.verdict().accepted_by, [14, 15, 16, 17, 18, 19]);
    assert_eq!(analysis.diagnostics()[0].notes.last().unwrap(), "LLVM 14 to 19 accept this module");
    assert_eq!(check(format!("{RECURSIVE}oops")).verdict().accepted_by, []);
}

#[test]
fn an_unknown_release_is_named_and_ignored() {
    for release in [0, NEWEST + 1, 99] {
        let mut options = Options::default();
        options.llvm = Some(release);
        let analysis = analyze("declare void @f(void)", options);
        assert_eq!((verdict(&analysis), codes(&analysis)[0]), ((NEWEST, false), "unknown-release"));
    }
}

#[test]
fn empty_input_gets_a_warning() {
    for input in ["", "\n  \n", "; a comment\n"] {
        let analysis = check(input);
        assert_eq!((analysis.is_valid(), codes(&analysis)), (true, vec!["empty-input"]));
    }
}

#[test]
fn the_verdict_on_a_file_covers_each_member() {
    let analysis = check([TWICE, TWICE, &TWICE[..TWICE.len() / 2]].concat());
    assert_eq!((analysis.is_valid(), analysis.is_file_valid()), (true, false));
    assert_eq!((analysis.broken_members(), analysis.first_broken_member()), (&[2][..], Some(2)));
    assert!(check([TWICE, TWICE].concat()).is_file_valid());
}

#[test]
fn a_repaired_file_is_read_by_no_release_as_it_stands() {
    let analysis = check("```\ndeclare void @f(ptr)\n```");
    let kinds: Vec<_> = analysis.verdict().qualifiers.iter().map(|qualifier| qualifier.kind).collect();
    assert_eq!((analysis.is_valid(), kinds), (true, vec![QualifierKind::Skipped, QualifierKind::Repaired]));
    let report = analysis.versions().unwrap();
    assert_eq!((report.accepts, report.accepts_repaired), (vec![], Some((15..=NEWEST).collect())));
    assert_eq!(report.obstacles[0].diagnostic.code, "pasted-surroundings");
}
