//! Whatever `print` writes reads back the same.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use irlens_core::{Analysis, Options, analyze};
use irlens_llvm::ir::{ConstKind, FloatKind};

/// Lines that print in another form than they are written in. Any choice of them is a valid module.
const PIECES: &[&str] = &[
    r#"module asm "a\0A\0Ab""#,
    r#"module asm """#,
    r#"module asm "\0A""#,
    "declare void @scaled() vscale_range(0,0)",
    "declare void @twice() #7\nattributes #7 = { nounwind }\nattributes #7 = { cold }",
    "!list = !{!8}\n!8 = !DIGlobalVariableExpression(var: !9, expr: null)\n!9 = distinct !DIGlobalVariable(name: \"v\", isDefinition: false)",
    "!same = !{!3, !4}\n!3 = !{i8 0}\n!4 = !{i8 0}",
    "@sum = global <2 x i8> add (<2 x i8> <i8 1, i8 2>, <2 x i8> <i8 2, i8 1>)",
    "@nulls = global <2 x i8*> zeroinitializer",
    "@base = global i8 0\n@alias = alias i8, getelementptr (i8, i8* @base, i64 0)",
    "define i8 @f(i8) {\n  add i8 %0, zeroinitializer\n  ret i8 %2\n}",
    "^4 = module: (path: \"a\", hash: (1, 2, 3, 4, 5))\n^5 = gv: (guid: 7)",
];

/// The module's listing, read again. It must be valid, and print as itself.
#[track_caller]
fn read_back(text: &str, release: u8) -> Analysis {
    let first = analyze(text, crate::judged_by(release));
    assert!(first.is_valid(), "LLVM {release}: {text}\n{:?}", first.diagnostics());
    let second = analyze(first.print(), crate::judged_by(release));
    assert!(second.is_valid(), "LLVM {release}: {}\n{:?}", first.print(), second.diagnostics());
    let code = |analysis: &Analysis| analysis.print().lines().filter(|line| !line.starts_with(';')).collect::<String>();
    assert_eq!(code(&first), code(&second), "LLVM {release}");
    second
}

fn initializer(analysis: &Analysis) -> ConstKind {
    let module = analysis.document().unwrap().module;
    module.constants[module.globals.items()[0].variable().unwrap().initializer.unwrap()].kind
}

#[test]
fn each_sample_reads_back_in_its_oldest_and_newest_release() {
    for (releases, module) in crate::versions::samples() {
        releases.first().into_iter().chain(releases.last()).for_each(|&release| _ = read_back(module, release));
    }
}

#[test]
fn a_listing_keeps_what_llvm_keeps() {
    let listing = read_back(&PIECES[..6].join("\n"), 22).print().to_owned();
    assert_eq!(listing.matches(r#"module asm "\0A""#).count(), 2, "{listing}");
    assert!(listing.contains("@scaled()\n") && listing.contains("= { cold }"), "{listing}");
    assert!(listing.contains("expr: !DIExpression()"), "{listing}");
}

#[test]
fn a_fragment_keeps_its_references() {
    let function =
        "define i32 @f(ptr %p) #1 {\n  %v = load i32, ptr %p, !tbaa !15\n  call void @g()\n  ret i32 %v\n}\n";
    let dump = analyze(format!("; *** IR Dump After SROAPass on f ***\n{function}"), Options::default());
    assert!(dump.is_valid() && dump.print().ends_with(function), "{}", dump.print());
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(23), cases: 128, ..Config::default() })]

    #[test]
    fn modules_read_back(pieces in prop::sample::subsequence(PIECES, 1..6), release in 14..=23u8) {
        read_back(&pieces.join("\n"), release);
    }

    /// The two formats that have several encodings of one value are left out: LLVM 23 prints only the value.
    #[test]
    fn floats_keep_their_bits(kind in prop::sample::select(&[0, 1, 2, 3, 5][..]), bits: u128, zeros in 0..128, release in 22..=23u8) {
        let kind = FloatKind::ALL[kind];
        let bits = (bits >> zeros << zeros) >> (128 - kind.bits());
        let analysis = read_back(&format!("@g = global {kind} {}", kind.portable_literal(bits)), release);
        prop_assert_eq!(initializer(&analysis), ConstKind::Float { low: bits as u64, high: (bits >> 64) as u64 });
    }

    #[test]
    fn strings_keep_their_bytes(bytes in prop::collection::vec(1u8.., 1..20)) {
        let escaped: String = bytes.iter().map(|byte| format!("\\{byte:02X}")).collect();
        let analysis = read_back(&format!("@\"{escaped}\" = global [{} x i8] c\"{escaped}\"", bytes.len()), 23);
        let (module, ConstKind::Bytes(text)) = (analysis.document().unwrap().module, initializer(&analysis)) else { panic!() };
        prop_assert_eq!([module.bytes(text), module.name_bytes(module.globals.items()[0].name)], [&bytes[..]; 2]);
    }
}
