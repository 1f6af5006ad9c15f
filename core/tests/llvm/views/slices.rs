use irlens_core::permalink::{CHAT_LIMIT, Permalink};

use super::*;

/// The slice for the one error in `module`, which must give that error and no other.
fn slice(module: &str) -> String {
    let analysis = open(module);
    assert_eq!(analysis.error_count(), 1, "{:#?}", analysis.diagnostics());
    let index = analysis.diagnostics().iter().position(|found| found.severity == irlens_core::Severity::Error).unwrap();
    let slice = analysis.slice(index).unwrap();
    let sliced = open(&slice);
    assert_eq!(sliced.error_count(), 1, "{slice}");
    assert!(sliced.diagnostics().iter().any(|found| found.message == analysis.diagnostics()[index].message));
    slice
}

#[test]
fn a_slice_has_the_function_and_declares_what_it_uses() {
    let module = "\
$callee = comdat any
%used = type { %inner }
%inner = type { i32 }
%unused = type { i8 }
@counter = internal thread_local global %used zeroinitializer, align 4
@other = global i32 0
define linkonce_odr i32 @callee(ptr %p) #0 comdat {
  ret i32 0
}
define i64 @f() {
  %x = call i32 @callee(ptr @counter), !note !0
  ret i32 %x
}
attributes #0 = { cold }
!0 = !{}
";
    let expected = "\
%used = type { %inner }
%inner = type { i32 }
@counter = external thread_local global %used
declare i32 @callee(ptr %p) #0
define i64 @f() {
  %x = call i32 @callee(ptr @counter)
  ret i32 %x
}
attributes #0 = { cold }
";
    assert_eq!(slice(module), expected);
}

#[test]
fn a_syntax_error_survives_without_the_debug_info() {
    let slice = slice(&SAMPLE.replace("%result, i1 false", "%result i1 false"));
    assert!(!slice.contains("!DI") && !slice.contains("@floats"), "{slice}");
}

#[test]
fn a_wrong_location_keeps_its_scopes_and_no_types() {
    let inlining = SAMPLE.find(", inlinedAt: ").unwrap();
    let slice = slice(&[&SAMPLE[..inlining], &SAMPLE[inlining + SAMPLE[inlining..].find(')').unwrap()..]].concat());
    assert_has(&slice, "name: \"helper\"");
    assert!(!slice.contains("DIBasicType") && !slice.contains("DIGlobalVariable"), "{slice}");
}

#[test]
fn a_long_function_keeps_only_what_the_error_needs() {
    let filler: String = (0..500).map(|at| format!("  %v{at} = add i32 %a, {at}\n")).collect();
    let slice = slice(&format!("define i64 @f(i32 %a) {{\n{filler}  %b = mul i32 %v7, 2\n  ret i32 %b\n}}"));
    assert_eq!(slice, "define i64 @f(i32 %a) {\n  %v7 = add i32 %a, 7\n  %b = mul i32 %v7, 2\n  ret i32 %b\n}\n");
}

#[test]
fn a_broken_line_keeps_the_values_that_it_names() {
    let filler: String = (0..500).map(|at| format!("  %v{at} = add i32 %a, {at}\n")).collect();
    let slice = slice(&format!("define void @f(i32 %a) {{\n{filler}  %b = mul i32 %v7 %v9\n  ret void\n}}"));
    assert_eq!(slice.matches("= add").count(), 2);
}

#[test]
fn a_very_long_function_keeps_only_the_blocks_that_the_error_needs() {
    let block = |at| format!("b{at}: ; a comment\n  %v{at} = add i32 %a, 1\n  br label %b{}\n", at + 1);
    let blocks: String = (0..2000).map(block).collect();
    let slice = slice(&format!("define i64 @f(i32 %a) {{\n{blocks}b2000:\n  ret i32 %v7\n}}"));
    let kept = "b0:\n  unreachable\nb7:\n  %v7 = add i32 %a, 1\n  unreachable\nb2000:\n  ret i32 %v7\n";
    assert_eq!(slice, format!("define i64 @f(i32 %a) {{\n{kept}}}\n"));
}

#[test]
fn damaged_bitcode_has_no_slice() {
    let analysis = open(&SAMPLE_BITCODE[..200]);
    assert!(!analysis.is_valid());
    assert_eq!(analysis.slice(0), None);
}

/// A chain of calls that may throw, with names that compress as badly as mangled ones. One path skips the tenth.
fn calls_that_may_throw() -> String {
    let name = |at: u64| format!("@_Z{:x}", u128::from(at + 1).wrapping_mul(0x9E37_79B9_7F4A_7C15_F39C_C060_5CED_C835));
    let mut text = "define i32 @f(i32 %0, i1 %1) personality ptr null {\n  br label %3\n".to_owned();
    for at in 0..80 {
        let (block, argument) = (3 + 2 * at, if at == 0 { 0 } else { 2 + 2 * at });
        let (result, next) = (block + 1, block + 2);
        text += &format!(
            "{block}:\n  %{result} = invoke i32 {}(i32 %{argument}) to label %{next} unwind label %pad\n",
            name(at)
        );
    }
    text += "163:\n  %last = add i32 %162, 1\n  br label %end\n";
    text += "pad:\n  %caught = landingpad i8 cleanup\n  br label %end\nend:\n  ret i32 0\n}\n";
    text + &(0..80).map(|at| format!("declare i32 {}(i32)\n", name(at))).collect::<String>()
}

#[test]
fn a_slice_is_cut_down_until_its_link_fits_a_chat() {
    let faults = [
        ("ret i32 0", "ret i32 %last", "use-not-dominated"),
        ("ret i32 0", "%p = phi i32 [%last, %163]\n  ret i32 %p", "phi-edges"),
        ("add i32 %162, 1", "add i64 %162, 1", "type-mismatch"),
        ("add i32 %162, 1", "ad i32 %162, 1", "unknown-keyword"),
    ];
    for ((sound, faulty, code), llvm) in faults.into_iter().flat_map(|fault| [(fault, None), (fault, Some(15))]) {
        let mut options = Options::default();
        options.llvm = llvm;
        let errors = |analysis: &Analysis| -> Vec<_> {
            let errors = analysis.diagnostics().iter().filter(|found| found.severity == irlens_core::Severity::Error);
            errors.map(|found| found.code.clone()).collect()
        };
        let analysis = analyze(calls_that_may_throw().replace(sound, faulty), options);
        assert_eq!(errors(&analysis), [code]);
        let slice =
            analysis.slice(analysis.diagnostics().iter().position(|found| found.code == code).unwrap()).unwrap();
        assert_eq!(errors(&analyze(slice.as_str(), options)), [code], "{slice}");
        assert!(Permalink::new(slice.as_str()).encode().len() < CHAT_LIMIT / 2, "{slice}");
    }
}

#[test]
fn a_link_to_a_fault_in_debug_info_fits_a_chat() {
    let noise = |seed: u128| -> String {
        (1..40).map(|at| format!("{:x}", (seed * at).wrapping_mul(0x9E37_79B9_7F4A_7C15_F39C_C060_5CED_C835))).collect()
    };
    let subprogram = |id| format!("!{id} = distinct !DISubprogram(linkageName: \"{}\", type: !3, unit: !0)", noise(id));
    let slice = slice(&format!(
        "define void @callee() !dbg !41 {{\n  ret void\n}}
         define void @caller() !dbg !43 {{\n  call void @callee()\n  ret void\n}}
         !llvm.dbg.cu = !{{!0}}\n!llvm.module.flags = !{{!2}}
         !0 = distinct !DICompileUnit(language: DW_LANG_C, file: !1, producer: \"{}\")
         !1 = !DIFile(filename: \"a.c\", directory: \"\")\n!2 = !{{i32 2, !\"Debug Info Version\", i32 3}}
         !3 = !DISubroutineType(types: null)\n{}\n{}",
        noise(47),
        subprogram(41),
        subprogram(43)
    ));
    assert!(Permalink::new(slice.as_str()).encode().len() < CHAT_LIMIT / 2, "{slice}");
}
