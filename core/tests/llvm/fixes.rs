//! `irlens check --fix` makes each fix unasked, so a guess must never be one.

use irlens_core::{Edit, analyze};

/// The text with the fix of its first diagnostic with this code, if that has one.
#[track_caller]
fn fixed(code: &str, text: &str) -> Option<String> {
    let analysis = analyze(text, crate::judged_by(22));
    let found = analysis.diagnostics().iter().find(|found| found.code == code);
    let found = found.unwrap_or_else(|| panic!("no `{code}` for {text}: {:?}", analysis.diagnostics()));
    found.fix.as_ref().map(|fix| Edit::apply(&fix.edits, text))
}

#[test]
fn a_literal_is_mended_only_if_nothing_is_lost() {
    let cases = [
        ("string-length", r#"[2 x i8] c"four""#, Some(r#"[4 x i8] c"four""#)),
        ("string-length", r#"[3 x i8] c"hi""#, Some(r#"[3 x i8] c"hi\00""#)),
        ("string-length", r#"[3 x i8] c"hi\n""#, Some(r#"[3 x i8] c"hi\0A""#)),
        ("string-length", r#"[64 x i8] c"buffer\00""#, None),
        ("string-length", r#"[2 x i8] c"C:\new""#, None),
        ("string-length", r#"{ [2 x i8] } { [2 x i8] c"four" }"#, None),
        ("constant-mismatch", "i8 0xFF", Some("i8 u0xFF")),
        ("constant-mismatch", "i32 0x3FF0000000000000", None),
        ("inexact-float", "float 0x3FB999999999999A", Some("float 0x3FB99999A0000000")),
        ("inexact-float", "float 0x3F800000", None),
        ("inexact-float", "float 0x7FE0000000000001", None),
        ("inexact-float", "float 0x0010000000000001", None),
    ];
    let global = |initializer| format!("@g = constant {initializer}");
    for (code, before, after) in cases {
        assert_eq!(fixed(code, &global(before)), after.map(global), "{before}");
    }
}

#[test]
fn a_comparison_of_the_other_kind_is_no_slip() {
    let function = |comparison| format!("define void @f() {{\n  %c = {comparison} 0, 0\n  ret void\n}}");
    assert_eq!(fixed("unknown-keyword", &function("icmp eqq i8")), Some(function("icmp eq i8")));
    assert_eq!(fixed("unknown-keyword", &function("icmp oeq float")), None);
    assert_eq!(fixed("unknown-keyword", &function("fcmp slt i8")), None);
}

#[test]
fn renumbering_keeps_what_each_number_means() {
    let function = |first, second, result| {
        format!(
            "define i8 @f(i8 %n) {{\n  %{first} = add i8 %n, 1\n  %{second} = add i8 %{first}, 1\n  ret i8 %{result}\n}}\n"
        )
    };
    assert_eq!(fixed("number-out-of-order", &function(7, 3, 3)), Some(function(1, 2, 2)));
    assert_eq!(fixed("number-out-of-order", &function(7, 3, 2)), None);
    let jumps = "define void @f() {\n  br label %5\n5:\n  br label %1\n1:\n  ret void\n}\n";
    assert!(fixed("number-out-of-order", jumps).is_some());
    assert_eq!(fixed("number-out-of-order", &format!("{jumps}@p = global ptr blockaddress(@f, %1)")), None);
}

#[test]
fn a_word_that_is_removed_takes_its_space_along() {
    let function =
        |call| format!("define void @f(ptr %g) {{\n  %p = alloca i8\n  {call} void %g(ptr %p)\n  ret void\n}}");
    assert_eq!(fixed("tail-call-with-alloca", &function("tail call")), Some(function("call")));
}
