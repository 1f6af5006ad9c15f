use irlens_core::compare::{Comparison, Guilt, Passes, Trial};
use irlens_core::run::{Run, Setup, Status};

use crate::passes::{dump, function, module};
use crate::read;

const PRELUDE: &str = r#"
@g = global i8 0
@kept = global ptr null
declare void @other()
declare void @exit(i32)
declare i32 @memcmp(ptr, ptr, i64)
declare i32 @abs(i32 range(i32 5, 9))
define void @apart(ptr noalias %a, ptr %b) {
  store i8 1, ptr %a
  store i8 2, ptr %b
  ret void
}
!0 = !{!"root"}
!1 = !{!"char", !0, i64 0}
!2 = !{!"int", !1, i64 0}
!3 = !{!"float", !1, i64 0}
!4 = !{!2, !2, i64 0}
!5 = !{!3, !3, i64 0}
!6 = distinct !{!6}
!7 = distinct !{!7, !6}
!8 = !{!7}
"#;

/// Runs two functions that have this signature and these bodies.
fn trial(signature: &str, before: &str, after: &str) -> Trial {
    let [before, after] =
        [before, after].map(|body| read(format!("{PRELUDE}define {signature} {{\n{}\n}}", body.replace("; ", "\n"))));
    let mut comparison = Comparison::new(&before, &after).unwrap();
    let diff = comparison.diff();
    let trial = comparison.trials(&diff.changes).next().unwrap();
    // Whatever is found can be run again.
    if let Some(found) = &trial.counterexample {
        let mut setup = Setup::default();
        (setup.entry, setup.arguments) = (Some(found.function.clone()), found.arguments.clone());
        let mut run = Run::new(&before, &setup).unwrap();
        while run.advance(1000) == Status::Running {}
        // A run shows a float as a constant, and a counterexample in short.
        let is_worded_alike = found.before.starts_with('i');
        assert!(!is_worded_alike || run.ending().unwrap().result.as_ref() == Some(&found.before));
    }
    trial
}

fn found(signature: &str, before: &str, after: &str) -> String {
    let found = trial(signature, before, after).counterexample.unwrap();
    format!("{} gives {}, then {}", found.arguments.join(", "), found.before, found.after)
}

#[test]
fn a_new_flag_is_more_poisonous_and_a_dropped_one_is_not() {
    let (plain, flagged) = ("%r = add i8 %x, 1; ret i8 %r", "%r = add nsw i8 %x, 1; ret i8 %r");
    assert_eq!(found("i8 @f(i8 %x)", plain, flagged), "i8 127 gives i8 -128, then i8 poison");
    assert_eq!(trial("i8 @f(i8 %x)", flagged, plain).summary(), "no difference in 257 inputs, which are all");
}

#[test]
fn poison_and_the_functions_own_constants_are_tried() {
    let (select, and) = ("%r = select i1 %a, i1 %b, i1 false; ret i1 %r", "%r = and i1 %a, %b; ret i1 %r");
    assert_eq!(found("i1 @f(i1 %a, i1 %b)", select, and), "i1 false, i1 poison gives i1 false, then i1 poison");
    let magic = "%r = icmp eq i64 %x, 81985529216486895; ret i1 %r";
    assert_eq!(found("i1 @f(i64 %x)", magic, "ret i1 false"), "i64 81985529216486895 gives i1 true, then i1 false");
    assert!(
        found("float @f(float %x)", "%r = fadd float %x, 0.0; ret float %r", "ret float %x").starts_with("float -0.0")
    );
}

#[test]
fn new_undefined_behaviour_counts_and_old_does_not() {
    let (safe, divides) = ("ret i8 0", "%r = udiv i8 0, %x; ret i8 %r");
    assert!(found("i8 @f(i8 %x)", safe, divides).starts_with("i8 0 gives i8 0, then undefined behaviour"));
    let trial = trial("i8 @f(i8 %x)", divides, safe);
    assert_eq!((trial.counterexample, trial.inputs, trial.skipped), (None, 255, 2));
}

#[test]
fn a_free_choice_is_no_counterexample() {
    for choice in [
        "%r = freeze i32 poison; ret i32 %r",
        "ret i32 undef",
        "%n = fdiv float 0.0, 0.0; %r = bitcast float %n to i32; ret i32 %r",
    ] {
        assert_eq!(trial("i32 @f()", choice, "ret i32 -1").counterexample, None, "{choice}");
    }
}

/// Each case is a signature and a body, of which the part in brackets is a promise that the body breaks.
#[test]
fn a_broken_promise_is_no_counterexample() {
    for case in [
        "i8 @f(ptr ‹readonly› %p) | store i8 1, ptr %p; ret i8 0",
        "i8 @f(ptr ‹writeonly› %p) | %n = load i8, ptr %p; ret i8 0",
        "i8 @f() ‹memory(read)› | store i8 1, ptr @g; ret i8 0",
        "i8 @f(ptr ‹captures(none)› %p) | store ptr %p, ptr @kept; ret i8 0",
        "i8 @f(ptr ‹nocapture› %p) | %n = ptrtoint ptr %p to i8; ret i8 0",
        "i8 @f(ptr ‹initializes((0, 1))› %p) | %n = load i8, ptr %p; %r = and i8 %n, 0; ret i8 %r",
        "i8 @f(ptr %p) | %s = alloca i8; call void @apart(ptr ‹%p›%s, ptr %p); ret i8 0",
        "i8 @f() | %s = alloca i8; ‹tail› call void @apart(ptr %s, ptr @g); ret i8 0",
        "i8 @f() ‹willreturn› | call void @exit(i32 0); unreachable",
        "i8 @f() | %n = call i32 @abs(i32 ‹1›6); ret i8 0",
        "i8 @f(ptr %p) | store i32 0, ptr %p, !tbaa !4; %n = load float, ptr %p‹, !tbaa !5›; ret i8 0",
        "i8 @f(ptr %p) | store i8 0, ptr %p, !noalias !8; %n = load i8, ptr %p‹, !alias.scope !8›; ret i8 0",
        "i8 @f(ptr %p) | store i8 0, ptr %p; %n = load i8, ptr %p‹, !invariant.load !{}›; ret i8 0",
        r#"i8 @f(float %x) ‹"no-nans-fp-math"="true"› | %n = fneg float %x; ret i8 0"#,
    ] {
        let [start, promise, end] = case.split(['‹', '›']).collect::<Vec<_>>()[..] else { panic!("{case}") };
        let differs = |text: String| {
            let (signature, body) = text.split_once(" | ").unwrap();
            trial(signature, body, "ret i8 1").counterexample.is_some()
        };
        assert!(differs(format!("{start}{end}")), "{case}");
        assert!(!differs(format!("{start}{promise}{}", end.trim_start_matches("%s"))), "{case}");
    }
}

#[test]
fn the_spare_bits_of_an_odd_type_are_open() {
    let reads = |stored| format!("%s = alloca i32; store {stored}, ptr %s; %r = load i7, ptr %s; ret i7 %r");
    assert!(trial("i7 @f()", &reads("i7 1"), "ret i7 2").counterexample.is_some());
    assert_eq!(trial("i7 @f()", &reads("i8 1"), "ret i7 2").counterexample, None);
    let rewrites = "%n = load i7, ptr %p; store i7 %n, ptr %p; ret void";
    assert_eq!(trial("void @f(ptr %p)", rewrites, "ret void").counterexample, None);
}

#[test]
fn fmuladd_is_a_choice_only_where_fusing_matters() {
    let by = |name| format!("%r = call half @llvm.{name}.f16(half %x, half %x, half -1.0); ret half %r");
    assert_eq!(trial("half @f(half %x, i8 noundef %n)", &by("fmuladd"), &by("fma")).counterexample, None);
    assert!(trial("half @f(half %x)", &by("fmuladd"), "ret half %x").counterexample.is_some());
}

#[test]
fn an_address_that_is_right_by_luck_is_no_counterexample() {
    let tells = read(format!("{PRELUDE}define i64 @f() {{ ret i64 ptrtoint (ptr @g to i64) }}"));
    let mut setup = Setup::default();
    setup.entry = Some("f".to_owned());
    let mut run = Run::new(&tells, &setup).unwrap();
    run.advance(100);
    let address = run.ending().unwrap().result.unwrap();
    let reads = |pointer: &str| format!("%n = load i8, ptr {pointer}; ret i8 0");
    let lucky = trial("i8 @f()", &reads(&format!("inttoptr ({address} to ptr)")), "ret i8 1");
    assert_eq!(lucky.summary(), "not compared: the older version guesses the address of an object");
    assert!(trial("i8 @f()", &reads("@g"), "ret i8 1").counterexample.is_some());
}

#[test]
fn an_internal_function_may_rely_on_its_callers() {
    let differs = |linkage: &str, promise: &str| {
        let [before, after] =
            ["", promise].map(|it| read(format!("define {linkage} i8 @f(i8 {it} %x) {{ ret i8 %x }}")));
        let mut comparison = Comparison::new(&before, &after).unwrap();
        let diff = comparison.diff();
        comparison.trials(&diff.changes).next().unwrap().counterexample.is_some()
    };
    for promise in ["noundef", "range(i8 0, 2)"] {
        assert!(differs("", promise) && !differs("internal", promise), "{promise}");
    }
}

#[test]
fn a_promise_that_is_kept_hides_nothing() {
    let signature = "i8 @f(ptr noalias readonly captures(none) %p) nofree willreturn memory(argmem: read)";
    let loads = "%n = load i32, ptr %p, !tbaa !4; %m = load float, ptr %p, !tbaa !5; ret i8 0";
    assert!(found(signature, loads, "ret i8 1").ends_with("gives i8 0, then i8 1"));
    let dead = trial("void @f(ptr dead_on_return %p)", "store i8 1, ptr %p; ret void", "ret void");
    assert!(dead.counterexample.is_none() && dead.inputs > 0);
}

#[test]
fn only_the_sign_of_memcmp_counts() {
    let call = "%order = call i32 @memcmp(ptr %a, ptr %b, i64 1)";
    let doubled = format!("{call}; %r = mul i32 %order, 2; ret i32 %r");
    assert_eq!(trial("i32 @f(ptr %a, ptr %b)", &format!("{call}; ret i32 %order"), &doubled).counterexample, None);
    let [less, more] = ["slt", "sgt"].map(|test| format!("{call}; %r = icmp {test} i32 %order, 0; ret i1 %r"));
    assert!(trial("i1 @f(ptr %a, ptr %b)", &less, &more).counterexample.is_some());
}

#[test]
fn each_input_starts_from_the_initial_globals() {
    let counts = "%n = load i8, ptr @g; store i8 1, ptr @g; %r = add i8 %n, %x; ret i8 %r";
    let summary = trial("i8 @f(i8 %x)", counts, "store i8 1, ptr @g; ret i8 %x").summary();
    assert_eq!(summary, "no difference in 257 inputs, which are all");
}

#[test]
fn memory_is_compared_too() {
    let stores = |value, to| format!("store i8 {value}, ptr {to}; ret void");
    assert_eq!(
        found("void @f(ptr %p)", &stores(1, "%p"), &stores(2, "%p")),
        r#"[1 x i8] c"\00" gives leaves 0x01 in byte 0 of argument 1, then leaves 0x02 in byte 0 of argument 1"#
    );
    assert!(found("void @f()", &stores(1, "@g"), "ret void").ends_with("leaves 0x00 in byte 0 of @g"));
}

#[test]
fn what_cannot_run_is_not_called_the_same() {
    let summary = trial("void @f()", "call void @other(); ret void", "ret void").summary();
    assert!(summary.starts_with("not compared: "), "{summary}");
}

/// A log in which `@f` goes through these versions, and `@main` passes it `argument`.
fn guilt(argument: &str, versions: &[&str]) -> Guilt {
    let main = format!(
        "define i32 @main() {{\n  %r = call i8 @f(i8 {argument})\n  %s = zext i8 %r to i32\n  ret i32 %s\n}}\n"
    );
    let later = versions[1..].iter().map(|version| dump("Pass on f", &function("f", &[version])));
    let analysis = read(module("Start", &(function("f", &versions[..1]) + &main)) + &later.collect::<String>());
    let passes = Passes::of(&analysis).unwrap();
    passes.guilt(&passes.timeline())
}

#[test]
fn the_first_pass_that_changes_behaviour_is_blamed() {
    let sound = ["%r = mul i8 %x, 2", "%r = mul i8 %x, 2", "%r = shl i8 %x, 1", "%r = add i8 %x, %x, !note !4"];
    let innocent = guilt("3", &sound);
    assert_eq!((innocent.first_different, innocent.compared, innocent.not_compared), (None, 2, 0));
    // The program's own argument shows only the second of these.
    let found = guilt("3", &[&sound[..], &["%r = add nsw i8 %x, %x", "%r = add i8 %x, 1"]].concat());
    assert_eq!((found.first_different, &*found.counterexample.unwrap().after), (Some(4), "i8 poison"));
}

#[test]
fn a_change_of_the_program_s_result_is_found() {
    let program = |value| {
        format!("@g = internal global i32 {value}\ndefine i32 @main() {{\n  %r = load i32, ptr @g\n  ret i32 %r\n}}\n")
    };
    let analysis =
        read([("A", 1), ("B", 1), ("C", 2), ("D", 3)].map(|(pass, value)| module(pass, &program(value))).concat());
    let passes = Passes::of(&analysis).unwrap();
    let found = passes.guilt(&passes.timeline());
    assert_eq!((found.first_different, &*found.counterexample.unwrap().after), (Some(2), "exits with status 2"));
}

#[test]
fn a_program_that_may_break_a_promise_puts_the_blame_in_doubt() {
    let program = |result| {
        let body = "store i32 0, ptr %s, !tbaa !4\n  %n = load float, ptr %s, !tbaa !5";
        format!("define i32 @main() {{\n  %s = alloca i32\n  {body}\n  ret i32 {result}\n}}\n{PRELUDE}")
    };
    let analysis = read(module("Start", &program(0)) + &module("Pass on [module]", &program(1)));
    let passes = Passes::of(&analysis).unwrap();
    let found = passes.guilt(&passes.timeline());
    assert_eq!((found.first_different, found.doubt.as_deref()), (Some(1), Some("may break `!tbaa`")));
}

#[test]
fn a_pass_over_a_function_may_raise_the_alignment_of_a_variable() {
    let main = |align| format!("define i32 @main() {{\n  %r = load i32, ptr @g, align {align}\n  ret i32 %r\n}}\n");
    let whole = |title, own: &str, claimed| module(title, &format!("@g = global i32 0{own}\n{}", main(claimed)));
    let blamed = |own, end: &str| {
        let analysis = read(whole("Start", own, 4) + &dump("Pass on main", &main(16)) + end);
        let passes = Passes::of(&analysis).unwrap();
        passes.guilt(&passes.timeline()).first_different
    };
    assert_eq!(blamed("", ""), None);
    assert_eq!(blamed(", align 4", &whole("Last on [module]", ", align 16", 16)), None);
    assert_eq!(blamed(", align 4", &whole("Last on [module]", ", align 4", 16)), Some(1));
}

#[test]
fn undefined_behaviour_from_the_start_blames_no_pass() {
    let found = guilt("0", &["%r = udiv i8 1, %x", "%r = add i8 %x, 1"]);
    assert!(found.undefined_from_start.is_some() && found.first_different.is_none());
}
