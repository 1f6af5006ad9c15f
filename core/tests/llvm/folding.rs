//! What LLVM makes of constants as it reads them. The right-hand sides are what `llvm-dis` prints.

use irlens_core::analyze;

/// Whether two constants fold to the same one.
fn are_equal(ty: &str, left: &str, right: &str, release: u8) -> bool {
    let text = format!("@g = external global i8\n@a = global {ty} {left}\n@b = global {ty} {right}");
    let analysis = analyze(text, crate::judged_by(release));
    assert!(analysis.is_valid(), "{:?}", analysis.diagnostics());
    let module = analysis.document().unwrap().module;
    let initializer =
        |name| module.globals[module.global_named(name).unwrap()].variable().unwrap().initializer.unwrap();
    module.folded(initializer("a")) == module.folded(initializer("b"))
}

#[test]
fn equal_values_fold_to_one_constant() {
    let cases = [
        ("i32", "zeroinitializer", "0"),
        ("i8", "add (i8 200, i8 sub (i8 0, i8 -100))", "44"),
        ("i128", "xor (i128 -1, i128 1)", "-2"),
        ("i64", "add (i64 0, i64 ptrtoint (ptr @g to i64))", "ptrtoint (ptr @g to i64)"),
        ("ptr", "getelementptr (i8, ptr bitcast (ptr @g to ptr), i64 0)", "@g"),
        ("ptr", "inttoptr (i64 0 to ptr)", "null"),
        ("float", "bitcast (i32 1065353216 to float)", "1.0"),
        ("<2 x i8>", "add (<2 x i8> splat (i8 1), <2 x i8> <i8 1, i8 2>)", "<i8 2, i8 3>"),
        ("i8", "extractelement (<2 x i8> <i8 1, i8 2>, i32 2)", "poison"),
        ("[2 x i8]", "[i8 104, i8 trunc (i32 361 to i8)]", "c\"hi\""),
        ("{ i8, ptr }", "{ i8 0, ptr null }", "zeroinitializer"),
    ];
    for (ty, left, right) in cases {
        assert!(are_equal(ty, left, right, 22), "{ty} {left}");
    }
    assert!(are_equal("i8", "sdiv (i8 -7, i8 2)", "-3", 14));
    assert!(are_equal("i8", "select (i1 fcmp olt (float 1.0, float 2.0), i8 3, i8 4)", "3", 14));
}

#[test]
fn different_values_stay_apart() {
    assert!(!are_equal("float", "-0.0", "zeroinitializer", 22));
    assert!(!are_equal("{ i8 }", "undef", "zeroinitializer", 22));
    assert!(!are_equal("ptr", "getelementptr (i8, ptr @g, i64 1)", "@g", 22));
    assert!(!are_equal("ptr addrspace(1)", "addrspacecast (ptr null to ptr addrspace(1))", "null", 22));
}
