//! The short cuts of the text reader change no result.

use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::{Config, RngSeed};

use irlens_core::{Options, analyze};

const SAMPLE: &str = r#"%T = type { i8, i32 }
%"q.r" = type { ptr }
declare void @g(ptr nonnull align 8 %a, ptr nonnull align 8 %b, i32 noundef, i32 noundef, ptr %c)
define i32 @f(ptr %p, i32 %0) {
entry:
  %a = alloca [4 x i16], align 2
  %t = alloca %T, align 4
  %1 = load i32, ptr %p, align 4, !dbg !2
  #dbg_value(i32 %1, !3, !DIExpression(), !2)
  #dbg_declare(ptr %t, !3, !DIExpression(), !2)
  %f = getelementptr inbounds nuw %T, ptr %t, i32 0, i32 1, !dbg !2, !note !4
  %g = getelementptr %"q.r", ptr null, i64 3
  store i32 %1, ptr %f, align 4, !note !4
  store i8 255, ptr %g, align 1
  %2 = add nuw nsw i32 %0, 7
  %w = zext i32 %2 to i64
  %c = icmp slt i64 %w, 9
  br i1 %c, label %more, label %done
more:
  %d = load double, ptr %a, align 8
  br label %done
done:
  ret i32 %2
}
!1 = distinct !DISubprogram(scope: !5, file: !5, line: 1, type: !DISubroutineType(types: null), unit: !6)
!2 = !DILocation(line: 2, column: 65535, scope: !1)
!3 = !DILocalVariable(arg: 1, scope: !1, line: 3, type: !7)
!4 = !{}
!5 = !DIFile(filename: "a", directory: "b")
!6 = distinct !DICompileUnit(language: DW_LANG_C, file: !5)
!7 = !DIBasicType(size: 32, align: 8)
"#;

const SPLINTERS: &[&str] =
    &["", "\n", "\r", " ", ",", "0", "6", "9999999", "%", "!", "*", ".", ":", "x", " nsw ", ", align 3", "\n, align 8"];

/// All that was read. No short cut matches a tab, so `blank` can turn them off without moving anything.
fn reading(text: &str, blank: &str) -> impl PartialEq + std::fmt::Debug + use<> {
    let padded = text.replace(' ', blank) + &"\n".repeat(300);
    let analysis = analyze(padded, crate::judged_by(22));
    let module = analysis.document().unwrap().module;
    let bodies: Vec<_> = module.bodies().map(|(id, body)| (body.operands.len(), module.map.bodies.get(&id))).collect();
    // What could not be read in full is printed as it is written.
    let printed = analysis.print().replace(blank, " ");
    (format!("{:?}", analysis.diagnostics()), printed, format!("{bodies:?} {:?}", module.map.nodes))
}

#[test]
fn the_sample_is_valid() {
    assert!(analyze(SAMPLE, Options::default()).is_valid());
    assert_eq!(reading(SAMPLE, " "), reading(SAMPLE, "\t"));
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::with_cases(1000) })]
    #[test]
    fn short_cuts_change_nothing(at: Index, cut in 0..3usize, splinter in prop::sample::select(SPLINTERS)) {
        let at = at.index(SAMPLE.len() - cut);
        // In a quoted name, a tab is not the same as a space.
        let is_outside_strings = SAMPLE[..at].matches('"').count().is_multiple_of(2);
        prop_assume!(is_outside_strings && !SAMPLE[at..at + cut].contains('"'));
        let text = [&SAMPLE[..at], splinter, &SAMPLE[at + cut..]].concat();
        prop_assert_eq!(reading(&text, " "), reading(&text, "\t"));
    }
}
