//! Real files from `tests/bitcode`, and streams written here for what no current LLVM would produce.

use std::collections::BTreeSet;

use proptest::prelude::*;

use irlens_base::view::tree::{Filter, Node, RowSource};
use irlens_core::view::{Position, TreeState, View};
use irlens_core::{Analysis, Options, Severity, analyze};
use irlens_llvm::bitcode::codes::{
    attribute_groups, attribute_lists, constants, function, identification, metadata, module, types,
};
use irlens_llvm::bitcode::stream::writer::Writer;
use irlens_llvm::view::Bitstream;

const MODERN: &[u8] = include_bytes!("../bitcode/modern.bc");
const TYPED: &[u8] = include_bytes!("../bitcode/typed.bc");
const MODERN_TEXT: &str = include_str!("../bitcode/modern.ll");
const TYPED_TEXT: &str = include_str!("../bitcode/typed.ll");

fn read(bytes: &[u8]) -> Analysis {
    analyze(bytes, Options::default())
}

fn code_lines(text: &str) -> Vec<&str> {
    let lines = text.lines().map(|line| line.split(';').next().unwrap().trim());
    lines.filter(|line| !line.is_empty()).collect()
}

fn reports(analysis: &Analysis) -> Vec<String> {
    let grave = analysis.diagnostics().iter().filter(|diagnostic| diagnostic.severity != Severity::Note);
    grave.map(|diagnostic| format!("{}: {}", diagnostic.code, diagnostic.message)).collect()
}

#[track_caller]
fn assert_shows(analysis: &Analysis, line: &str) {
    assert!(code_lines(analysis.print()).contains(&line), "no `{line}` in\n{}", analysis.print());
}

/// The numbers of the types that [`old_module`] defines.
const I32: u64 = 0;
const I32_POINTER: u64 = 1;
const SIGNATURE_POINTER: u64 = 3;
const PAIR: u64 = 4;
const METADATA: u64 = 5;

/// A module as LLVM 3.2 wrote it, with absolute value numbers. Its function type is `i32 (i32*)`.
fn old_module(content: impl FnOnce(&mut Writer) -> &mut Writer) -> Analysis {
    let mut writer = Writer::bitcode();
    writer.block(module::BLOCK, |w| {
        content(w.block(types::BLOCK, |w| {
            w.record(types::INTEGER, &[32]).record(types::POINTER, &[I32, 0]);
            w.record(types::FUNCTION, &[0, I32, I32_POINTER]).record(types::POINTER, &[2, 0]);
            w.record(types::ARRAY, &[2, I32]).record(types::METADATA, &[])
        }))
    });
    read(&writer.bytes())
}

fn define_function(w: &mut Writer, attributes: u64) -> &mut Writer {
    w.record(module::FUNCTION, &[SIGNATURE_POINTER, 0, 0, 0, attributes, 0, 0, 0])
}

/// A variable of type `i32`, which is value 0 and holds value 1, and a block of constants.
fn with_constants(records: impl FnOnce(&mut Writer) -> &mut Writer) -> Analysis {
    old_module(|w| w.record(module::GLOBALVAR, &[I32_POINTER, 0, 2, 0, 0, 0]).block(constants::BLOCK, records))
}

#[test]
fn files_print_as_the_text_that_they_were_assembled_from() {
    for (bitcode, text) in [(MODERN, MODERN_TEXT), (TYPED, TYPED_TEXT)] {
        let analysis = read(bitcode);
        assert_eq!(reports(&analysis), [""; 0]);
        assert_eq!(code_lines(analysis.print()), code_lines(text));
    }
}

#[test]
fn records_of_llvm_3_2_take_their_types_from_pointers() {
    let (pointer, one, four, loaded) = (1, 2, 3, 5);
    let analysis = old_module(|w| {
        w.block(attribute_lists::BLOCK, |w| w.record(attribute_lists::ENTRY_OLD, &[1, 1 << 32 | 8 << 16]));
        define_function(w, 1).block(function::BLOCK, |w| {
            w.record(function::DECLAREBLOCKS, &[2]);
            w.block(constants::BLOCK, |w| w.record(constants::INTEGER, &[2]).record(constants::INTEGER, &[8]));
            w.record(function::INBOUNDS_GEP_OLD, &[pointer, one]).record(function::LOAD, &[4, 3, 0]);
            w.record(function::STORE_OLD, &[pointer, four, 3, 1])
                .record(function::ALLOCA, &[I32_POINTER, I32, four, 3]);
            w.record(function::SWITCH, &[0x4B5 << 16, I32, loaded, 1, 1, 1, 0, 14, 16, 1]);
            w.record(function::RET, &[loaded])
        })
    });
    assert_eq!(reports(&analysis), [""; 0]);
    assert!(analysis.print().contains("i32* nocapture align 8"), "{}", analysis.print());
    for line in [
        "%2 = getelementptr inbounds i32, i32* %0, i32 1",
        "%3 = load i32, i32* %2, align 4",
        "store volatile i32 4, i32* %0, align 4",
        "%4 = alloca i32, i32 4, align 4",
        "i32 7, label %5",
        "i32 8, label %5",
    ] {
        assert_shows(&analysis, line);
    }
}

#[test]
fn old_metadata_may_name_a_string_before_it_is_defined() {
    let analysis = old_module(|w| {
        w.block(constants::BLOCK, |w| w.record(constants::INTEGER, &[7])).block(metadata::BLOCK, |w| {
            w.record(metadata::OLD_NODE, &[METADATA, 1, I32, 0]).text(metadata::STRING_OLD, &[], "late");
            w.text(metadata::NAME, &[], "list").record(metadata::NAMED_NODE, &[0])
        })
    });
    assert_eq!(reports(&analysis), [""; 0]);
    assert_shows(&analysis, "!0 = !{!\"late\", i32 -3}");
}

#[test]
fn an_old_expression_is_kept_only_where_its_release_could_print_it() {
    for (producer, elements) in [("LLVM4.0.1", "DW_OP_plus,"), ("LLVM5.0.0svn", "DW_OP_plus_uconst, 8)")] {
        let mut writer = Writer::bitcode();
        writer.block(identification::BLOCK, |w| w.text(identification::STRING, &[], producer));
        writer.block(module::BLOCK, |w| {
            w.block(metadata::BLOCK, |w| {
                w.record(metadata::EXPRESSION, &[2, 0x22, 8]);
                w.text(metadata::NAME, &[], "list").record(metadata::NAMED_NODE, &[0])
            })
        });
        let analysis = read(&writer.bytes());
        assert!(analysis.print().contains(&format!("!DIExpression({elements}")), "{}", analysis.print());
    }
}

#[test]
fn text_and_bitcode_give_the_same_constants_and_metadata() {
    for (bitcode, text) in [(MODERN, MODERN_TEXT), (TYPED, TYPED_TEXT)] {
        for view in [View::Constants, View::Metadata] {
            let [from_bitcode, from_text] = [bitcode, text.as_bytes()].map(|input| {
                let rows = read(input).rows(view, &TreeState::default(), 0..u32::MAX).rows;
                rows.into_iter().map(|row| (row.cells, row.children)).collect::<BTreeSet<_>>()
            });
            assert_eq!(
                from_bitcode.symmetric_difference(&from_text).collect::<Vec<_>>(),
                Vec::<&(Vec<String>, u32)>::new()
            );
            assert!(!from_text.is_empty() || (bitcode, view) == (TYPED, View::Metadata));
        }
    }
}

#[test]
fn constants_may_refer_forward() {
    let analysis = with_constants(|w| {
        w.record(constants::CE_BINOP, &[1, 3, 2]).record(constants::INTEGER, &[10]);
        w.record(constants::CE_CAST, &[9, I32_POINTER, 0])
    });
    assert_shows(&analysis, "@0 = global i32 sub (i32 ptrtoint (i32* @0 to i32), i32 5)");
}

#[test]
fn a_long_chain_of_forward_references_needs_no_stack() {
    let analysis = with_constants(|w| {
        (2..50_000).fold(w, |w, next| w.record(constants::CE_BINOP, &[0, next, next])).record(constants::NULL, &[])
    });
    assert_eq!(reports(&analysis), [""; 0]);
}

#[test]
fn a_wrong_constant_gives_one_error() {
    type Records = fn(&mut Writer) -> &mut Writer;
    let cases: [(Records, &str); 6] = [
        (|w| w.record(constants::CE_BINOP, &[0, 0, 0]), "the CE_BINOP record is ill-typed: `add` works on integers"),
        (
            |w| w.record(constants::CE_BINOP, &[0, 2, 2]).record(constants::CE_BINOP, &[0, 1, 1]),
            "the CE_BINOP record defines a constant that contains itself, by way of value 1",
        ),
        (|w| w.record(constants::FLOAT, &[1]), "the FLOAT record needs a floating-point type, but has `i32`"),
        (
            |w| w.record(constants::CE_BINOP, &[0, 9, 9]),
            "the CE_BINOP record refers to constant 9, which does not exist",
        ),
        (
            |w| w.record(constants::NULL, &[]).record(constants::SETTYPE, &[PAIR]).record(constants::DATA, &[1, 2, 3]),
            "the DATA record has 3 elements, but its type `[2 x i32]` has 2",
        ),
        (
            |w| {
                w.record(constants::NULL, &[]).record(constants::SETTYPE, &[PAIR]).record(constants::AGGREGATE, &[1, 0])
            },
            "the AGGREGATE record needs an element of type `i32`, but has `i32*`",
        ),
    ];
    for (records, message) in cases {
        assert_eq!(reports(&with_constants(records)), [format!("bitcode-malformed-record: {message}")]);
    }
}

#[test]
fn an_unknown_instruction_costs_only_the_rest_of_its_function() {
    let analysis = old_module(|w| {
        define_function(define_function(w, 0), 0);
        [99, function::FREEZE].into_iter().fold(w, |w, code| {
            w.block(function::BLOCK, |w| {
                w.record(function::DECLAREBLOCKS, &[1]).record(function::LOAD, &[2, 3, 0]);
                w.record(code, &[3]).record(function::RET, &[4])
            })
        })
    });
    assert_eq!(reports(&analysis), ["bitcode-unknown-code: instruction 99 is unknown to LLVM 23"]);
    assert_eq!(analysis.print().matches("load i32").count(), 2);
    assert_eq!(analysis.print().matches("ret i32").count(), 1);
}

#[test]
fn what_a_fork_adds_is_skipped_and_reported() {
    let mut writer = Writer::bitcode();
    writer.block(identification::BLOCK, |w| w.text(identification::STRING, &[], "LLVM22.0.0fork"));
    writer.block(module::BLOCK, |w| {
        w.block(40, |w| w.record(1, &[])).record(60, &[]);
        w.block(attribute_groups::BLOCK, |w| {
            w.record(attribute_groups::ENTRY, &[1, u32::MAX.into(), 1, 200, 5, 0, 18])
        });
        w.block(attribute_lists::BLOCK, |w| w.record(attribute_lists::ENTRY, &[1]));
        w.block(types::BLOCK, |w| w.record(types::VOID, &[]).record(types::FUNCTION, &[0, 0]));
        w.record(module::FUNCTION, &[1, 0, 1, 0, 1, 0, 0, 0])
    });
    let analysis = read(&writer.bytes());
    let expected = [
        "bitcode-skipped: block 40 is unknown to LLVM 23",
        "bitcode-skipped: record 60 of the MODULE block is unknown to LLVM 23",
        "bitcode-unknown-code: attribute 200 is unknown to LLVM 23",
    ];
    assert_eq!(reports(&analysis), expected);
    assert_shows(&analysis, "attributes #0 = { nounwind }");
}

#[test]
fn a_record_cannot_ask_for_unbounded_memory() {
    let analysis =
        old_module(|w| w.block(attribute_lists::BLOCK, |w| w.record(attribute_lists::ENTRY_OLD, &[1 << 31, 1])));
    assert_eq!(analysis.diagnostics()[0].code, "bitcode-too-costly");
}

#[test]
fn a_cut_anywhere_gives_one_error_and_keeps_what_came_before() {
    let mut shown = 0;
    for length in (4..MODERN.len()).step_by(7) {
        let analysis = read(&MODERN[..length]);
        let reports = reports(&analysis);
        assert!(matches!(&reports[..], [only] if only.starts_with("bitcode-truncated")), "at {length}: {reports:?}");
        let instructions = analysis.print().matches("\n  %").count();
        assert!(instructions >= shown, "at {length}");
        shown = instructions;
    }
    assert_eq!(shown, MODERN_TEXT.matches("\n  %").count());
}

fn only_match(view: &Bitstream<'_>, filter: &str) -> Node {
    let matches = view.search(&Filter::new(filter).unwrap());
    assert_eq!(matches.len(), 1, "{:?}", matches.iter().map(|&node| view.cells(node)).collect::<Vec<_>>());
    matches[0]
}

fn node_at(view: &Bitstream<'_>, position: Position) -> Option<Node> {
    view.find(position.into())?.into_iter().fold(None, |parent, index| Some(view.child(parent, index)))
}

#[test]
fn the_view_names_and_resolves_operands() {
    let analysis = read(MODERN);
    let view = Bitstream::new(analysis.document().unwrap()).unwrap();
    for (filter, operands) in [
        ("BINOP lshr", "left: %3, right: 2, opcode: lshr, flags: 0x1"),
        ("PHI %count", "type: i32, value: 0, from: %entry, value: %more, from: %loop"),
        ("STORE %old", "pointer: %field, value: %old, align: 2, volatile: 0"),
        ("FLOAT x86_fp80", "bits: 0x4000c90fdaa22168, 0xc235"),
        ("COMDAT selection", "name: \"shared\", selection: 3"),
        ("BASIC_TYPE", "form: 0x2, tag: DW_TAG_base_type, name: \"long double\", size: 128, align: 0"),
    ] {
        let cells = view.cells(only_match(&view, filter));
        assert!(cells[1].starts_with(operands), "{cells:?}");
    }
}

#[test]
fn records_and_lines_lead_to_each_other() {
    let analysis = read(MODERN);
    let view = Bitstream::new(analysis.document().unwrap()).unwrap();
    for line in ["%16 = freeze", "@extended =", "%pair = type", "#dbg_value(i32 %0", "!DIFile(", "!llvm.dbg.cu"] {
        let offset = analysis.text().find(line).unwrap() as u32;
        let node = node_at(&view, Position::Text(offset)).unwrap();
        let origin = view.origin(node);
        assert!(origin.span.unwrap().contains(offset), "{line}");
        assert_eq!(node_at(&view, Position::Bit(origin.bits.unwrap().end - 1)), Some(node), "{line}");
    }
}

#[test]
fn an_operand_knows_its_bits() {
    let analysis = read(MODERN);
    let view = Bitstream::new(analysis.document().unwrap()).unwrap();
    let details = view.details(only_match(&view, "FLOAT x86_fp80"));
    let bits = details.sections[1].entries[1].origin.bits.unwrap().range();
    let payload = bits.clone().filter(|bit| (bit - bits.start) % 6 != 5);
    let value = payload.rev().fold(0, |value, bit| value << 1 | u64::from(MODERN[bit / 8] >> (bit % 8) & 1));
    assert_eq!(value, 0xC235);
}

#[test]
fn the_blocks_account_for_every_bit_but_the_magic_number() {
    let sizes = read(MODERN).bits_by_block();
    assert_eq!(sizes.iter().map(|(_, bits)| bits).sum::<u64>(), MODERN.len() as u64 * 8 - 32);
    assert!(sizes.is_sorted_by(|a, b| a.1 >= b.1));
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 100, rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn damage_never_panics_or_points_outside_the_file(is_typed: bool, flips in prop::collection::vec(32..1usize << 16, 1..4)) {
        let mut bytes = if is_typed { TYPED } else { MODERN }.to_vec();
        let size = bytes.len() * 8;
        flips.iter().map(|bit| 32 + bit % (size - 32)).for_each(|bit| bytes[bit / 8] ^= 1 << (bit % 8));
        let analysis = read(&bytes);
        let view = Bitstream::new(analysis.document().unwrap()).unwrap();
        let rows = view.search(&Filter::new("..").unwrap());
        let of_rows = rows.into_iter().flat_map(|row| view.details(row).sections).flat_map(|section| section.entries);
        let of_diagnostics = analysis.diagnostics().iter().map(|diagnostic| diagnostic.location.bits);
        for bits in of_rows.map(|entry| entry.origin.bits).chain(of_diagnostics).flatten() {
            prop_assert!(bits.start <= bits.end && bits.end as usize <= size);
        }
    }
}

#[test]
fn a_kind_of_metadata_is_defined_once() {
    let analysis = old_module(|w| {
        w.block(metadata::BLOCK, |w| w.text(metadata::KIND, &[40], "one").text(metadata::KIND, &[40], "other"))
    });
    assert_eq!(
        reports(&analysis),
        ["bitcode-malformed-record: the KIND record defines kind 40, which is `!one` already"]
    );
}

#[test]
fn a_file_may_end_with_at_most_two_whole_words_of_padding() {
    let is_valid = |padding: usize| read(&[MODERN, &vec![0; padding]].concat()).is_valid();
    assert_eq!([0, 1, 4, 7, 8, 12].map(is_valid), [true, false, true, false, true, false]);
}
