//! Laying out text.

use irlens_core::format::{self, Unformattable};
use irlens_core::{Options, analyze};
use irlens_llvm::text::lexer::Lexer;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

/// As `llvm-dis` wrote it.
const LISTING: &str = include_str!("../edits/debug.ll");

#[track_caller]
fn laid_out(text: &str, options: Options) -> String {
    let once = format::text(&analyze(text, options)).unwrap_or_else(|reason| panic!("{reason}: {text}"));
    assert_eq!(format::edits(&analyze(once.as_str(), options)), Ok(Vec::new()), "{once}");
    once
}

#[test]
fn comments_names_and_spellings_stay() {
    let before = "\n; RUN: opt -S %s | FileCheck %s
@g=global{i8,float}{i8 u0xF,float 1.0}   ; lined up
define i8 @f( i8 %n )nounwind{
; CHECK-LABEL: @f(


\tswitch i8 %n , label %done[i8 0,label %done]
      ; why
done: %r=call i8 @f (i8 %n ; odd
) ret i8 %r}";
    let after = "; RUN: opt -S %s | FileCheck %s
@g = global { i8, float } { i8 u0xF, float 1.0 }   ; lined up

define i8 @f(i8 %n) nounwind {
; CHECK-LABEL: @f(

  switch i8 %n, label %done [
    i8 0, label %done
  ]

  ; why
done:
  %r = call i8 @f(i8 %n ; odd
      )
  ret i8 %r
}
";
    assert_eq!(laid_out(before, Options::default()), after);
    assert_eq!(laid_out(&before.replace('\n', "\r\n"), Options::default()), after.replace('\n', "\r\n"));
}

#[test]
fn what_llvm_prints_is_laid_out_already() {
    assert_eq!(laid_out(LISTING, Options::default()), LISTING);
    for (releases, module) in crate::versions::samples() {
        let Some(options) = releases.last().map(|&release| crate::judged_by(release)) else { continue };
        let analysis = analyze(module, options);
        assert_eq!(laid_out(analysis.print(), options).trim(), analysis.print().replace(" \n", "\n").trim());
        assert_eq!(analyze(laid_out(module, options), options).print(), analysis.print());
    }
}

#[test]
fn spirv_has_its_opcodes_in_one_column() {
    let before = "; Version: 1.3\nOpCapability   Shader\n%void   = OpTypeVoid ; nothing\nOpName %void \"a  b\"";
    let after = "; Version: 1.3
               OpCapability Shader
       %void = OpTypeVoid ; nothing
               OpName %void \"a  b\"
";
    assert_eq!(laid_out(before, Options::default()), after);
}

#[test]
fn only_what_can_be_read_is_laid_out() {
    let refusal = |input: &[u8]| format::edits(&analyze(input, Options::default())).err();
    assert_eq!(refusal(b"define void @f( {"), Some(Unformattable::Unreadable));
    assert_eq!(refusal(b"OpCapability  Shader\n%t = OpTypeIntt 8"), Some(Unformattable::Unreadable));
    assert_eq!(refusal(include_bytes!("../edits/debug.bc")), Some(Unformattable::NotText));
    assert!(matches!(refusal(b"```llvm\ndeclare  void @f()\n```"), Some(Unformattable::NotPlain(_))));
    // Only the verifier minds this.
    assert_eq!(refusal(b"define i8 @f() { %n = add i8 %n, 1 ret i8 %n }"), None);
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(19), cases: 16, ..Config::default() })]

    #[test]
    fn blanks_and_comments_between_tokens_change_nothing(
        gaps in prop::collection::vec(prop::sample::select(&["", "", " ", "\t", "\n", "\n\n  ", " ; note\n"][..]), 1..60),
    ) {
        let tokens = Lexer::new(LISTING, irlens_core::Span::new(0, LISTING.len()));
        let spread: String = tokens.zip(gaps.iter().cycle()).flat_map(|(token, gap)| [&LISTING[token.span.range()], " ", gap]).collect();
        let options = crate::judged_by(22);
        let text = laid_out(&spread, options);
        prop_assert_eq!(text.matches("; note").count(), spread.matches("; note").count());
        let (after, before) = (analyze(text, options), analyze(spread, options));
        prop_assert_eq!(after.print(), before.print());
    }
}
