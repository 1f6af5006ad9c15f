//! Calls of intrinsics.

use irlens_core::{Options, analyze};

#[test]
fn the_fix_for_a_wrong_name_renames_every_call() {
    let text = "define void @f() {\n  call i8 @llvm.ctpop(i8 1)\n  call i8 @llvm.ctpop(i8 2)\n  ret void\n}\n\
                declare i8 @llvm.ctpop(i8)\n";
    let analysis = analyze(text.as_bytes().to_vec(), Options::default());
    let mut fixed = text.to_owned();
    for edit in analysis.diagnostics()[0].fix.as_ref().unwrap().edits.iter().rev() {
        fixed.replace_range(edit.span.range(), &edit.text);
    }
    assert_eq!(fixed, text.replace("ctpop", "ctpop.i8"));
}
