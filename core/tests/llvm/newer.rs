//! Files that claim to come from the release after the newest.

use irlens_base::diagnostic::Releases;
use irlens_core::{Analysis, Options, analyze};
use irlens_llvm::bitcode::codes::{attribute_groups, identification, metadata, module, types};
use irlens_llvm::bitcode::stream::writer::Writer;

const NEXT: u8 = Releases::NEWEST + 1;

fn text_from(release: u8, body: &str) -> Analysis {
    analyze(format!("{body}\n!llvm.ident = !{{!9}}\n!9 = !{{!\"clang version {release}.1.0\"}}\n"), Options::default())
}

fn codes(analysis: &Analysis) -> Vec<&str> {
    analysis.diagnostics().iter().map(|diagnostic| diagnostic.code.as_str()).collect()
}

const INVENTIONS: &str = r#"target datalayout = "e-Z9"
define shinycc i32 @f(ptr sparkly(4) %p, i32 %n) glossy #0 {
  %sum = add polished nsw i32 %n, 1
  %odd = frobnicate i32 %sum
  call void @g(i32 gleaming %odd)
  ret i32 %sum
}
declare void @g(i32)
attributes #0 = { nounwind lustrous(a: b) cold }
!types = !{!0}
!0 = !DIBasicType(name: "int", sheen: !{i8 1, i8 2}, size: 32)"#;

#[test]
fn unknown_words_are_named_once_and_the_rest_is_read() {
    let analysis = text_from(NEXT, INVENTIONS);
    assert_eq!(codes(&analysis), ["newer-llvm"], "{:#?}", analysis.diagnostics());
    let note = &analysis.diagnostics()[0];
    assert!(
        note.message.contains(&format!("LLVM {NEXT}")) && note.message.ends_with("`sparkly` and 6 more"),
        "{note:?}"
    );
    assert_eq!(analysis.summary().unwrap().instructions, 4);
    assert!(analysis.print().contains("lustrous(a: b)"));
}

#[test]
fn the_same_words_are_errors_from_a_known_release() {
    assert!(!text_from(Releases::NEWEST, INVENTIONS).is_valid());
}

#[test]
fn a_mistake_is_still_one() {
    let analysis = text_from(NEXT, "define i64 @f(i32 %n) glossy {\n  ret i64 %n\n}");
    assert_eq!(codes(&analysis), ["newer-llvm", "type-mismatch"]);
    assert_eq!(codes(&text_from(NEXT, "declare void @f()")), [""; 0]);
}

fn bitcode_from(release: u8) -> Analysis {
    let mut writer = Writer::bitcode();
    writer.block(identification::BLOCK, |w| w.text(identification::STRING, &[], &format!("LLVM{release}.1.0")));
    writer.block(module::BLOCK, |w| {
        w.block(attribute_groups::BLOCK, |w| w.record(attribute_groups::ENTRY, &[1, 0, 0, 200]));
        w.block(types::BLOCK, |w| w.record(types::INTEGER, &[32]).record(60, &[]));
        w.record(module::GLOBALVAR, &[&[0, 2][..], &[0; 17], &[7]].concat()).record(70, &[1]);
        w.block(metadata::BLOCK, |w| {
            w.record(metadata::BASIC_TYPE, &[0, 0x24, 0, 32, 0, 5, 0, 0, 0, 0, 0, 0, 9]);
            w.text(metadata::NAME, &[], "list").record(metadata::NAMED_NODE, &[0])
        })
    });
    analyze(writer.bytes(), Options::default())
}

#[test]
fn unknown_records_and_operands_are_named_once_and_the_rest_is_read() {
    let analysis = bitcode_from(NEXT);
    assert_eq!(codes(&analysis), ["newer-llvm"], "{:#?}", analysis.diagnostics());
    assert!(analysis.diagnostics()[0].message.ends_with("the end of the GLOBALVAR record and 2 more"));
    assert!(analysis.print().contains("@0 = external global i32") && analysis.print().contains("size: 32"));
    assert!(codes(&bitcode_from(Releases::NEWEST)).contains(&"bitcode-unknown-code"));
}
