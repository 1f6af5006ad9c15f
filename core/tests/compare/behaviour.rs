use irlens_core::compare::{Comparison, Guilt, Passes, Trial};
use irlens_core::run::{Run, Setup, Status};

use crate::passes::{dump, function, module};
use crate::read;

/// Runs two functions that have this signature and these bodies.
fn trial(signature: &str, before: &str, after: &str) -> Trial {
    let [before, after] = [before, after].map(|body| {
        read(format!(
            "@g = global i8 0\ndeclare void @other()\ndefine {signature} {{\n{}\n}}",
            body.replace("; ", "\n")
        ))
    });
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
fn undefined_behaviour_from_the_start_blames_no_pass() {
    let found = guilt("0", &["%r = udiv i8 1, %x", "%r = add i8 %x, 1"]);
    assert!(found.undefined_from_start.is_some() && found.first_different.is_none());
}
