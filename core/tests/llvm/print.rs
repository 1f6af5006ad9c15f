//! `llvm22.ll` and `llvm14.ll` in `listings/` are the output of that `llvm-dis`, less its first line. `llvm3.ll` is
//! written in the style of DXC.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use irlens_core::{Analysis, analyze};
use irlens_llvm::ir::{ConstKind, Entity, GlobalId};
use irlens_llvm::print::Excerpt;

const LISTINGS: [(u8, &str); 3] = [
    (22, include_str!("listings/llvm22.ll")),
    (14, include_str!("listings/llvm14.ll")),
    (3, include_str!("listings/llvm3.ll")),
];

fn read(text: &str, release: u8) -> Analysis {
    analyze(text, crate::judged_by(release))
}

fn print(text: &str, release: u8) -> String {
    read(text, release).print().to_owned()
}

#[test]
fn a_listing_is_valid_and_prints_as_itself() {
    for (release, listing) in LISTINGS {
        let analysis = read(listing, release);
        assert!(analysis.is_valid(), "LLVM {release}: {:?}", analysis.diagnostics());
        assert_eq!(analysis.print(), listing, "LLVM {release}");
    }
}

/// The reader's map of a listing is an independent account of where the printer put things.
#[test]
fn the_printer_and_the_reader_agree_on_places() {
    let analysis = read(LISTINGS[0].1, 22);
    let module = analysis.document().unwrap().module;
    let printed = irlens_llvm::print::print(module, 22).map;
    let mut entities = vec![Entity::Triple, Entity::DataLayout];
    entities.extend(module.structs.ids().map(Entity::Struct).chain(module.comdats.ids().map(Entity::Comdat)));
    entities
        .extend(module.globals.ids().map(Entity::Global).chain(module.metadata.named.ids().map(Entity::NamedMetadata)));
    entities.extend(module.metadata.nodes.ids().filter(|&id| module.node(id).number().is_some()).map(Entity::Node));
    for (function, body) in module.bodies() {
        entities.extend((0..body.args.len() as u32).map(|index| Entity::Arg(function, index)));
        entities.extend(body.insts.ids().map(|id| Entity::Inst(function, id)));
        entities.extend((0..body.records.len() as u32).map(|index| Entity::Record(function, index)));
        let [printed, read] = [&printed, &module.map].map(|map| map.bodies.get(&function).unwrap());
        assert_eq!((printed.whole, printed.operands), (read.whole, read.operands));
    }
    for entity in entities {
        assert_eq!(printed.span(entity), module.map.span(entity), "{entity:?}");
    }
    assert_eq!(printed.attribute_groups, module.map.attribute_groups);
}

#[test]
fn constants_take_the_form_that_llvm_gives_them() {
    let initializer = |constant: &str, release| {
        print(&format!("@g = global {constant}"), release)["@g = global ".len()..].trim().to_owned()
    };
    assert_eq!(
        initializer("{ i8, [1 x ptr] } { i8 0, [1 x ptr] [ptr null] }", 22),
        "{ i8, [1 x ptr] } zeroinitializer"
    );
    assert_eq!(initializer("[2 x i8] [i8 104, i8 92]", 22), r#"[2 x i8] c"h\\""#);
    assert_eq!(initializer("[2 x i8] [i8 104, i8 92]", 3), r#"[2 x i8] c"h\5C""#);
    assert_eq!(initializer("[2 x i16] [i16 undef, i16 undef]", 22), "[2 x i16] undef");
    assert_eq!(initializer("<2 x i8> <i8 255, i8 -1>", 22), "<2 x i8> splat (i8 -1)");
    assert_eq!(initializer("<2 x i8> splat (i8 1)", 19), "<2 x i8> <i8 1, i8 1>");
    assert_eq!(initializer("float zeroinitializer", 22), "float 0.000000e+00");
}

#[test]
fn numbers_start_from_zero_and_what_is_unused_goes() {
    let text = "%unused = type {}\n@7 = global i8 0\ndefine ptr @f(i8 %3) {\n  ret ptr @7\n}\n\
                !n = !{!9, !8}\n!9 = !{!\"a\"}\n!8 = !{!\"a\"}\n!5 = !{}\n";
    let listing = "@0 = global i8 0\n\ndefine ptr @f(i8 %0) {\n  ret ptr @0\n}\n\n!n = !{!0, !0}\n\n!0 = !{!\"a\"}\n";
    assert_eq!(print(text, 22), listing);
}

#[test]
fn an_intrinsic_has_its_own_attributes() {
    assert!(print("declare void @llvm.trap() readnone", 14).ends_with("attributes #0 = { cold noreturn nounwind }\n"));
}

#[test]
fn shared_parts_are_cut_short() {
    let doubling = (1..80).map(|level| format!("%t{level} = type [1 x {{ %t{0}, %t{0} }}]\n", level - 1));
    let text = format!("%t0 = type i8\n{}@g = external global %t79\n@h = global i8 1\n", doubling.collect::<String>());
    let listing = print(&text, 22);
    assert!(listing.len() < 8 << 20 && listing.contains('…') && listing.ends_with("@h = global i8 1\n"));
}

#[test]
fn an_excerpt_keeps_the_names_of_the_document() {
    let analysis = read("@7 = global [2 x ptr] [ptr @7, ptr null]\n!9 = !{!9}\n", 22);
    let module = analysis.document().unwrap().module;
    let initializer = module.globals[GlobalId::new(0)].variable().unwrap().initializer.unwrap();
    assert_eq!(Excerpt::new(module, 80).constant(initializer), "[ptr @7, ptr null]");
    assert_eq!(Excerpt::new(module, 4).constant(initializer), "[ptr @7…]");
    assert_eq!(Excerpt::new(module, 80).node(module.metadata.nodes.ids().next().unwrap()), "!{!9}");
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(3), failure_persistence: None, ..Config::default() })]

    #[test]
    fn floats_and_strings_read_back_to_the_same_bits(bits: u64, round in -99_999..99_999, bytes: Vec<u8>) {
        let escaped: String = bytes.iter().map(|byte| format!("\\{byte:02X}")).collect();
        let round = (f64::from(round) / 100.0).to_bits();
        let text = format!(
            "@a = global double 0x{bits:016X}\n@b = global double 0x{round:016X}\n@c = global [{} x i8] c\"x{escaped}\"\n",
            bytes.len() + 1
        );
        let initializers = |text: &str| {
            let analysis = read(text, 22);
            let module = analysis.document().unwrap().module;
            let values = module.globals.items().iter().map(|global| global.variable().unwrap().initializer.unwrap());
            values.map(|id| match module.constants[id].kind {
                ConstKind::Bytes(bytes) => module.bytes(bytes).to_vec(),
                ConstKind::Float { low, .. } => low.to_le_bytes().to_vec(),
                other => panic!("{other:?}"),
            }).collect::<Vec<_>>()
        };
        prop_assert_eq!(initializers(&print(&text, 22)), initializers(&text));
    }

    /// A cut can leave any part of a module broken. What is still valid must print as a valid module that prints the
    /// same.
    #[test]
    fn any_damaged_listing_prints(which in 0..LISTINGS.len(), start: prop::sample::Index, length in 1usize..40) {
        let (release, listing) = LISTINGS[which];
        let start = start.index(listing.len());
        let damaged = read(&[&listing[..start], &listing[listing.len().min(start + length)..]].concat(), release);
        let printed = damaged.print();
        prop_assert!(!printed.is_empty());
        if damaged.is_valid() {
            let again = read(printed, release);
            prop_assert!(again.is_valid(), "{:?}", again.diagnostics());
            prop_assert_eq!(again.print(), printed);
        }
    }
}
