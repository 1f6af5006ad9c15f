use irlens_core::compare::{Comparison, Incomparable, Kind, Pair, Status, Verdict};
use irlens_core::{Analysis, Options};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::{differing, read};

/// The verdict, and the differing lines of all changes.
fn outcome(mut comparison: Comparison<'_>) -> (Verdict, Vec<String>) {
    let diff = comparison.diff();
    assert!(!diff.is_partial);
    (diff.verdict, diff.changes.iter().flat_map(|change| differing(&comparison.rows(change))).collect())
}

fn compare(before: &str, after: &str) -> (Verdict, Vec<String>) {
    outcome(Comparison::new(&read(before), &read(after)).unwrap())
}

fn lines(before: &str, after: &str) -> Vec<String> {
    compare(before, after).1
}

/// The differing lines once `old` has become `new` in the text.
fn edited(text: &str, old: &str, new: &str) -> Vec<String> {
    assert!(text.contains(old));
    lines(text, &text.replacen(old, new, 1))
}

const SAMPLE: &str = r#"
%pair = type { i32, i32 }
@count = global i32 0
@.str = private constant [3 x i8] c"hi\00"
declare void @use(ptr)
define i32 @f(i32 %a, i32 %b, ptr %p) #0 {
  %d = sub nsw i32 %a, %b
  %q = getelementptr %pair, ptr %p, i32 0, i32 1
  %v = load i32, ptr %q, !range !0
  call void @use(ptr @.str)
  %m = mul i32 %d, 2
  %r = add i32 %m, %v
  ret i32 %r
}
define void @g() {
  ret void
}
attributes #0 = { nounwind }
!0 = !{i32 0, i32 9}
"#;

#[test]
fn names_numbers_order_and_spelling_make_no_difference() {
    let other = r#"
        %pair.7 = type { i32, i32 }
        %unused = type { i8 }
        @.str.5 = private constant [3 x i8] [i8 104, i8 105, i8 0]
        @count = global i32 zeroinitializer
        define void @g() {
        start:
          ret void
        }
        define i32 @f(i32 %0, i32 %1, ptr %2) nounwind {
          %4 = sub nsw i32 %0, %1
          %5 = getelementptr %pair.7, ptr %2, i32 0, i32 1
          %6 = load i32, ptr %5, align 4, !range !8
          call void @use(ptr @.str.5)
          %7 = mul i32 %4, add (i32 1, i32 u0x1)
          %8 = add i32 %7, %6
          ret i32 %8
        }
        declare void @use(ptr)
        !8 = !{i32 0, i32 9}"#;
    assert_eq!(compare(SAMPLE, other), (Verdict::Same, vec![]));
}

#[test]
fn text_equals_its_bitcode() {
    for name in ["modern", "typed", "twice"] {
        let [text, bitcode] =
            ["ll", "bc"].map(|kind| read(std::fs::read(format!("tests/bitcode/{name}.{kind}")).unwrap()));
        let comparison = Comparison::new(&text, &bitcode).unwrap().with_debug_info(true);
        assert_eq!(outcome(comparison), (Verdict::Same, vec![]), "{name}");
    }
}

#[test]
fn what_differs_in_a_line_is_marked() {
    assert_eq!(edited(SAMPLE, "sub nsw", "sub"), ["- %d = sub «nsw» i32 %a, %b", "+ %d = sub i32 %a, %b"]);
    assert_eq!(edited(SAMPLE, "%m, %v", "%m, %d"), ["- %r = add i32 %m, «%v»", "+ %r = add i32 %m, «%d»"]);
    assert_eq!(
        edited(SAMPLE, "mul i32 %d, 2", "shl i32 %d, 1"),
        ["- %m = «mul» i32 %d, «2»", "+ %m = «shl» i32 %d, «1»"]
    );
    assert_eq!(
        edited(SAMPLE, "global i32 0", "global i32 1"),
        ["- @count = global i32 «0»", "+ @count = global i32 «1»"]
    );
    assert_eq!(edited(SAMPLE, "nsw i32 %a, %b", "nsw i32 %b, %a").len(), 2);
}

#[test]
fn a_marked_reference_is_followed_by_its_definition() {
    assert_eq!(
        edited(SAMPLE, "{ nounwind }", "{ cold nounwind }")[2..],
        ["- attributes #0 = { nounwind }", "+ attributes #0 = { «cold» nounwind }"]
    );
    assert_eq!(
        edited(SAMPLE, "{ i32, i32 }", "{ i64, i32 }")[1..4],
        [
            "+ %q = getelementptr «%pair», ptr %p, i32 0, i32 1",
            "- %pair = type { «i32», i32 }",
            "+ %pair = type { «i64», i32 }"
        ]
    );
    assert_eq!(edited(SAMPLE, "hi", "ho")[3], r#"+ @.str = private constant [3 x i8] c«"ho\00"»"#);
}

#[test]
fn the_verdict_says_when_only_metadata_differs() {
    assert_eq!(compare(SAMPLE, &SAMPLE.replace("i32 9", "i32 8")).0, Verdict::OnlyMetadata);
    assert_eq!(compare(SAMPLE, &SAMPLE.replace("i32 9", "i32 8").replace("nsw", "nuw")).0, Verdict::Different);
}

#[test]
fn debug_info_counts_only_if_it_is_asked_for() {
    let plain = "define void @f(i8 %x) {\n  br label %l\nl:\n  br label %l\n}";
    let debug = r#"define void @f(i8 %x) !dbg !3 {
          #dbg_value(i8 %x, !6, !DIExpression(), !4)
          br label %l, !dbg !4
        l:
          br label %l, !llvm.loop !5
        }
        !llvm.dbg.cu = !{!0}
        !llvm.module.flags = !{!2}
        !0 = distinct !DICompileUnit(language: DW_LANG_C, file: !1)
        !1 = !DIFile(filename: "a.c", directory: "")
        !2 = !{i32 2, !"Debug Info Version", i32 3}
        !3 = distinct !DISubprogram(name: "f", unit: !0, type: !DISubroutineType(types: !{}), spFlags: DISPFlagDefinition)
        !4 = !DILocation(line: 7, scope: !3)
        !5 = distinct !{!5, !4}
        !6 = !DILocalVariable(name: "x", scope: !3)"#;
    assert_eq!(compare(plain, debug), (Verdict::OnlyDebugInfo, vec![]));
    let (before, after) = (read(debug), read(debug.replace("line: 7", "line: 8")));
    let (verdict, lines) = outcome(Comparison::new(&before, &after).unwrap().with_debug_info(true));
    assert_eq!(verdict, Verdict::OnlyDebugInfo);
    assert!(lines.contains(&"+ !4 = !DILocation(line: «8», scope: !3)".to_owned()), "{lines:?}");
}

#[test]
fn alias_scopes_that_look_alike_are_told_apart() {
    let text = "define void @f(ptr %p) {\n  store i8 0, ptr %p, !alias.scope !3\n  store i8 1, ptr %p, !noalias !3
        ret void\n}\n!0 = distinct !{!0}\n!1 = distinct !{!1, !0}\n!2 = distinct !{!2, !0}\n!3 = !{!1}\n!4 = !{!2}";
    assert_eq!(compare(text, &text.replace("!noalias !3", "!noalias !4")).0, Verdict::OnlyMetadata);
    assert_eq!(compare(text, &text.replace("scope !3", "scope !4").replace("alias !3", "alias !4")).0, Verdict::Same);
}

#[test]
fn cycles_are_compared_to_their_end() {
    let text = "@a = private constant { ptr, i8 } { ptr @b, i8 1 }\n@b = private constant { ptr, i8 } { ptr @a, i8 2 }
        define ptr @f() {\n  ret ptr @a\n}";
    assert_eq!(compare(text, &text.replace("@a", "@c")).0, Verdict::Same);
    assert_eq!(edited(text, "i8 2", "i8 3")[0], "- ret ptr «@a»");
}

#[test]
fn rust_hashes_make_no_difference_unless_both_modules_have_them() {
    let module = |[a, b]: [char; 2], called: char| {
        let name = |digit: char| format!("@_ZN3app4drop17h{}E", digit.to_string().repeat(16));
        let define = |digit, value| format!("define i8 {}() {{\n  ret i8 {value}\n}}\n", name(digit));
        format!("{}{}define void @main() {{\n  call i8 {}()\n  ret void\n}}", define(a, 1), define(b, 2), name(called))
    };
    assert_eq!(compare(&module(['1', '2'], '1'), &module(['3', '4'], '3')).0, Verdict::Same);
    assert_eq!(lines(&module(['1', '2'], '1'), &module(['1', '2'], '2')).len(), 2);
    let v0 = |hash| format!("define void @_RNvCs{hash}_3app4main() {{\n  ret void\n}}");
    assert_eq!(compare(&v0("abc"), &v0("xyz")).0, Verdict::Same);
}

#[test]
fn functions_are_listed_with_counts_and_places() {
    let (before, after) = (read(SAMPLE), read(format!("\n{}", SAMPLE.replace("@g", "@h").replace("nsw ", ""))));
    let mut comparison = Comparison::new(&before, &after).unwrap();
    let diff = comparison.diff();
    let listed: Vec<_> =
        diff.changes.iter().map(|it| (it.status, &*it.name, it.lines_added, it.lines_removed)).collect();
    assert_eq!(listed, [(Status::Changed, "f", 1, 1), (Status::Added, "h", 2, 0), (Status::Removed, "g", 0, 2)]);
    assert_eq!(diff.summary(), "1 function changed, 1 added, 1 removed");
    let row = comparison.rows(&diff.changes[0]).remove(1);
    let (old, new) = (row.before.unwrap(), row.after.unwrap());
    assert_eq!((old.line, new.line), (Some(7), Some(8)));
    assert_eq!(&after.text()[new.span.unwrap().range()], "%d = sub i32 %a, %b");
}

#[test]
fn a_module_with_errors_is_never_simply_the_same() {
    let broken = read(SAMPLE.replace("mul", "mult"));
    let diff = Comparison::new(&broken, &broken).unwrap().diff();
    assert_eq!(diff.summary(), "no difference, in what could be read");
}

#[test]
fn one_text_can_hold_a_pair() {
    let function = |name, flag| {
        format!("define i8 @{name}(i8 %x) {{\n  %y = add {flag} i8 %x, 1\n  call void @g()\n  ret i8 %y\n}}\n")
    };
    for (first, between, second) in
        [("src", "", "tgt"), ("src_a", "", "tgt_a"), ("f", "=>\n", "f"), ("src", " =>\r\n", "tgt")]
    {
        let text = format!("declare void @g()\n{}{between}{}", function(first, "nsw"), function(second, "nuw"));
        let pair = Pair::find(&read(text), Options::default()).unwrap();
        assert_eq!(outcome(pair.comparison().unwrap()).1, ["- %y = add «nsw» i8 %x, 1", "+ %y = add «nuw» i8 %x, 1"]);
    }
    assert!(Pair::find(&read(SAMPLE), Options::default()).is_none());
}

const SHADER: &str = r#"; Version: 1.3
OpCapability Shader
OpMemoryModel Logical GLSL450
OpEntryPoint GLCompute %main "main"
OpExecutionMode %main LocalSize 8 1 1
OpDecorate %block BufferBlock
OpMemberDecorate %block 0 Offset 0
OpDecorate %data DescriptorSet 0
OpDecorate %data Binding 1
%void = OpTypeVoid
%fn = OpTypeFunction %void
%uint = OpTypeInt 32 0
%block = OpTypeStruct %uint
%ptr_block = OpTypePointer Uniform %block
%ptr_uint = OpTypePointer Uniform %uint
%data = OpVariable %ptr_block Uniform
%zero = OpConstant %uint 0
%two = OpConstant %uint 2
%main = OpFunction %void None %fn
%entry = OpLabel
%p = OpAccessChain %ptr_uint %data %zero
%x = OpLoad %uint %p
%y = OpIAdd %uint %x %two
OpStore %p %y
OpReturn
OpFunctionEnd
"#;

#[test]
fn spirv_is_compared_by_structure() {
    let renumbered =
        SHADER.replace("%void = ", "%half = OpTypeFloat 32\n%void = ").replace("%x", "%77").replace("%two", "%k");
    assert_eq!(compare(SHADER, &renumbered), (Verdict::Same, vec![]));
    assert_eq!(
        edited(SHADER, "Binding 1", "Binding 2"),
        ["- OpDecorate %data Binding «1»", "+ OpDecorate %data Binding «2»"]
    );
    assert_eq!(edited(SHADER, "8 1 1", "8 8 1").len(), 2);
    assert_eq!(
        edited(SHADER, "%uint 2", "%uint 3")[1..],
        ["+ %y = OpIAdd %uint %x «%two»", "- %two = OpConstant %uint «2»", "+ %two = OpConstant %uint «3»"]
    );
    assert_eq!(Comparison::new(&read(SHADER), &read(SAMPLE)).err(), Some(Incomparable::Languages));
}

#[test]
fn a_shader_s_properties_come_first() {
    let text = include_str!("../dxil/cs_6_0.ll");
    let shown = |analysis: &Analysis| analysis.dxil().unwrap().entries[0].num_threads.unwrap().map(|size| *size);
    let before = read(text);
    let [x, y, z] = shown(&before);
    let after =
        read(text.replace(&format!("!{{i32 {x}, i32 {y}, i32 {z}}}"), &format!("!{{i32 1, i32 {y}, i32 {z}}}")));
    let mut comparison = Comparison::new(&before, &after).unwrap();
    let diff = comparison.diff();
    assert_eq!((diff.verdict, diff.changes[0].kind), (Verdict::Different, Kind::Property));
    let lines = differing(&comparison.rows(&diff.changes[0]));
    assert!(lines.len() == 2 && lines[1].contains(&format!("«1» × {y}")), "{lines:?}");
}

/// Code as `-O0` writes it, where most lines look alike. Each step is an opcode and the slots that it uses. At
/// `extra` there is one more instruction, so that all later values get other numbers.
fn unoptimised(steps: &[(usize, usize, usize)], extra: Option<usize>) -> String {
    const SLOTS: usize = 4;
    let (mut text, mut next, mut position) = (String::from("define void @f() {\n"), 1, 0..);
    let mut define = |text: &mut String, operation: String| {
        let copies = 1 + usize::from(position.next() == extra);
        for _ in 0..copies {
            *text += &format!("  %{next} = {operation}\n");
            next += 1;
        }
        next - 1
    };
    let slots = [(); SLOTS].map(|()| define(&mut text, "alloca i32".to_owned()));
    for &(opcode, from, to) in steps {
        let loaded = define(&mut text, format!("load i32, ptr %{}", slots[from % SLOTS]));
        let result = define(&mut text, format!("{} i32 %{loaded}, 1", ["add", "mul"][opcode % 2]));
        text += &format!("  store i32 %{result}, ptr %{}\n", slots[to % SLOTS]);
    }
    text + "  ret void\n}"
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(17), cases: 200, failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn one_inserted_instruction_is_one_line(steps in prop::collection::vec((0..2usize, 0..4usize, 0..4usize), 1..20), at in 0..100usize) {
        let lines = lines(&unoptimised(&steps, None), &unoptimised(&steps, Some(at % (4 + 2 * steps.len()))));
        prop_assert!(lines.len() == 1 && lines[0].starts_with('+'), "{lines:?}");
    }
}
