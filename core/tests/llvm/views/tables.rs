use std::ops::ControlFlow;

use super::*;
use irlens_core::view::{MemoryLayout, Position, Row, TreeState, View};

fn all_rows(analysis: &Analysis, view: View, filter: &str, depth: usize) -> Vec<Row> {
    let mut rows = Vec::new();
    _ = analysis.walk::<()>(view, filter, depth, |row| {
        rows.push(row);
        ControlFlow::Continue(())
    });
    rows
}

fn details(analysis: &Analysis, view: View, row: &Row) -> Details {
    analysis.details(view, &TreeState::default(), &row.path).unwrap()
}

fn revealed(analysis: &Analysis, view: View, position: Position) -> Row {
    let mut state = TreeState::default();
    let index = analysis.reveal(view, &mut state, position).unwrap();
    analysis.rows(view, &state, index..index + 1).rows.remove(0)
}

fn constant_at(analysis: &Analysis, marked: &str) -> Row {
    revealed(analysis, View::Constants, Position::Text(cursor(analysis, marked)))
}

#[test]
fn text_and_bitcode_give_the_same_views() {
    for view in [View::Constants, View::Metadata] {
        let [from_text, from_bitcode] = samples().map(|analysis| {
            let describe = |row: &Row| {
                let details = details(&analysis, view, row);
                let written = row.origin.span.map(|span| text(&analysis, span).to_owned());
                (row.path.clone(), row.cells.clone(), written, lines(&details), details.bit_fields, details.memory)
            };
            all_rows(&analysis, view, "", 3).iter().map(describe).collect::<Vec<_>>()
        });
        assert!(from_text.len() > 40);
        from_text.iter().zip(&from_bitcode).for_each(|(a, b)| assert_eq!(a, b));
        assert_eq!(from_text.len(), from_bitcode.len());
    }
}

#[test]
fn constants_are_decoded_and_lead_back_to_their_text() {
    let cases = [
        ("x86_fp80 0x|K", ".1 x86_fp80", "3.1415926535897932385", "x86_fp80 0xK4000C90FDAA22168C235"),
        ("half |0xH", ".0 half", "6e-8 (subnormal)", "half 0xH0001"),
        ("bfloat |0xR", ".1 bfloat", "1.5", "bfloat 0xR3FC0"),
        ("float |0x3", ".2 float", "0.1", "float 0x3FB99999A0000000"),
        ("double |0x7", ".3 double", "nan (signalling NaN)", "double 0x7FF0000000000005"),
        ("fp128 |0xL", ".4 fp128", "1.5", "fp128 0xL00000000000000003FFF800000000000"),
        ("|0xM", ".5 ppc_fp128", "0.1", "ppc_fp128 0xM3FB999999999999ABC5999999999999A"),
        ("i16 -|2", "[1] i16", "-2", "i16 -2"),
        ("i64 1|6)", "i64", "16", "i64 16"),
        ("(ptr @pa|ir to", "ptr", "@pair", "ptr @pair"),
        ("[ 4|2,", "i32", "42", "42"),
        ("(i32 7|7", "i32", "77", "i32 77"),
    ];
    for analysis in samples() {
        for (marked, ty, value, written) in cases {
            let row = constant_at(&analysis, marked);
            assert_eq!([&row.cells[0], &row.cells[1], text(&analysis, row.origin.span.unwrap())], [ty, value, written]);
        }
        let describe = |marked| lines(&details(&analysis, View::Constants, &constant_at(&analysis, marked)));
        assert_has(&describe("i130 |-"), "Hex: 0x200000000000000000000000000000000\n");
        assert_has(&describe("c\"|h"), "Text: héllo\nLength: 6 bytes, and a NUL\n@text: ");
        assert_has(&describe("double |0x7"), "Payload: 0x5\n");
    }
}

#[test]
fn rows_of_bitcode_and_their_bits_lead_to_each_other() {
    let analysis = open(SAMPLE_BITCODE);
    for (view, filter) in [(View::Constants, "3.14159"), (View::Metadata, "DIFile")] {
        let row = all_rows(&analysis, view, filter, 1).remove(0);
        let bits = row.origin.bits.unwrap();
        assert_eq!(revealed(&analysis, view, Position::Bit(bits.start + 1)).cells, row.cells);
        assert_eq!(revealed(&analysis, View::Bitstream, Position::Bit(bits.start)).origin.bits, Some(bits));
    }
}

#[test]
fn a_literal_in_the_listing_leads_to_its_own_record() {
    let analysis = open(SAMPLE_BITCODE);
    let record = revealed(&analysis, View::Bitstream, Position::Text(cursor(&analysis, "0xK|4")));
    assert_eq!(record.origin.bits, constant_at(&analysis, "0xK|4").origin.bits);
}

#[test]
fn metadata_has_field_names_users_cycles_and_decoded_flags() {
    let analysis = open(SAMPLE);
    let row = |filter| all_rows(&analysis, View::Metadata, filter, 2);
    assert_eq!(row("PIC")[0].cells[2], "PIC Level = 2 (-fPIC); on linking: min");
    let int: Vec<_> = row("DIBasicType").iter().map(|row| row.cells[..2].join(" ")).skip(1).collect();
    assert_eq!(int, ["name \"int\"", "size 32", "encoding DW_ATE_signed"]);
    let looped: Vec<_> = row("distinct !{").iter().map(|row| row.cycle).collect();
    assert_eq!(looped, [false, true]);

    let location = revealed(&analysis, View::Metadata, Position::Text(cursor(&analysis, "%slot = |get")));
    assert_eq!(location.cells[2..], ["sample.c:3:10 in helper, inlined", "@_Z4picki"]);
    assert_has(&lines(&details(&analysis, View::Metadata, &location)), "@_Z4picki: %slot = getelementptr");
}

#[test]
fn every_element_of_a_huge_list_has_its_place() {
    let list = (0..40_000).map(|number| format!("i32 {number}")).collect::<Vec<_>>().join(", ");
    for module in [format!("@g = global [40000 x i32] [{list}], align 4"), format!("!0 = !{{{list}}}")] {
        let analysis = open(module);
        assert_eq!(text(&analysis, constant_at(&analysis, "39|999").origin.span.unwrap()), "i32 39999");
    }
}

fn memory(analysis: &Analysis, global: &str) -> MemoryLayout {
    let rows = all_rows(analysis, View::Constants, global, 1);
    let row = rows.iter().find(|row| row.cells[3] == global).unwrap();
    let mut state = TreeState::default();
    state.set_filter(global);
    analysis.details(View::Constants, &state, &row.path).unwrap().memory.unwrap()
}

#[test]
fn memory_layouts_are_those_that_clang_reports() {
    let targets = [
        include_str!("data/layouts-x86_64-linux-gnu.ll"),
        include_str!("data/layouts-i386-linux-gnu.ll"),
        include_str!("data/layouts-s390x-linux-gnu.ll"),
    ];
    for analysis in targets.map(open) {
        for name in ["@integers", "@floats", "@packed", "@nested", "@vectors"] {
            let number = |value: &str| value.trim_start_matches("i32 ").parse::<u64>().unwrap();
            let reported = memory(&analysis, &format!("{name}_layout"));
            let reported: Vec<_> = reported.parts.iter().map(|part| number(&part.value)).collect();
            let layout = memory(&analysis, name);
            let offset = |field| layout.parts.iter().find(|part| part.path.starts_with(field)).unwrap().offset;
            let offsets = [".0", ".1", ".2", ".3"].map(offset);
            assert_eq!([&[layout.size, layout.align][..], &offsets].concat(), reported, "{name}");
            assert_eq!(layout.parts.iter().map(|part| part.size).sum::<u64>(), layout.size);
        }
    }
}

#[test]
fn bytes_follow_the_byte_order() {
    for (order, expected) in
        [("e", [[2, 1].as_slice(), &[], &[0, 0, 0xC0, 0x3F]]), ("E", [&[1, 2], &[], &[0x3F, 0xC0, 0, 0]])]
    {
        let analysis =
            open(format!("target datalayout = \"{order}\"\n@g = global {{i16, float}} {{i16 258, float 1.5}}"));
        assert_eq!(memory(&analysis, "@g").parts.into_iter().map(|part| part.bytes).collect::<Vec<_>>(), expected);
    }
}

#[test]
fn an_exponentially_large_constant_is_laid_out_in_part() {
    let types: String = (0..50).map(|level| format!("%t{} = type {{ %t{level}, %t{level} }}\n", level + 1)).collect();
    let layout = memory(&open(format!("%t0 = type {{ i8 }}\n{types}@g = global %t50 zeroinitializer")), "@g");
    assert_eq!(layout.size, 1 << 50);
    assert!((1..1000).contains(&layout.parts.len()));
}

#[test]
fn without_a_data_layout_the_triple_decides_and_is_named() {
    let pair = |header: &str| {
        let analysis = open(format!("{header}\n@g = global {{ i32, i64 }} {{ i32 1, i64 2 }}"));
        lines(&details(&analysis, View::Constants, &constant_at(&analysis, "|{ i32 1")))
    };
    assert_has(
        &pair("target triple = \"x86_64-linux-gnu\""),
        "Size: 16 bytes\nAlignment: 8 bytes\nLayout: none is given, so that of x86-64",
    );
    assert_has(&pair(""), "Size: 12 bytes\nAlignment: 4 bytes\nLayout: none is given, so LLVM's default");
    assert!(!pair("target datalayout = \"e\"").contains("Layout"));
}

#[test]
fn the_floats_and_bytes_of_llvm_23_are_decoded() {
    let analysis =
        open("@a = global float f0x3DCCCCCD\n@b = global half 0x1.8p1\n@c = global b8 200\n@d = global float -inf");
    let values: Vec<_> =
        all_rows(&analysis, View::Constants, "", 1).into_iter().map(|row| row.cells[1..3].join(" ")).collect();
    assert_eq!(values, ["0.1 0x3dcccccd", "3.0 0x4200", "-56 0xc8", "-inf 0xff800000"]);
}

fn values(analysis: &Analysis, view: View, filter: &str) -> Vec<String> {
    all_rows(analysis, view, filter, 1).into_iter().map(|row| row.cells[1].clone()).collect()
}

#[test]
fn strings_are_shown_and_found_as_text() {
    let long = "x".repeat(400);
    let analysis = open(format!(
        r#"@a = constant [7 x i8] c"gr\C3\B6\C3\9Fe"
           @b = constant [4 x i8] c"\C3\B6\FF\00"
           @c = constant [9 x i8] c"\\C3\B6\E2\80\AE\C3\A9"
           @d = constant [406 x i8] c"{long}h\C3\A9llo"
           !0 = !{{!"\E2\80\AEh\C3\A9llo \\C3"}}"#
    ));
    assert_eq!(
        values(&analysis, View::Constants, "")[..3],
        [r#"c"größe""#, r#"c"\C3\B6\FF\00""#, r#"c"\\C3\B6\E2\80\AE\C3\A9""#]
    );
    for filter in ["GRÖß", r"gr\C3\B6"] {
        assert_eq!(values(&analysis, View::Constants, filter), [r#"c"größe""#]);
    }
    assert_eq!(all_rows(&analysis, View::Constants, "héllo", 1)[0].cells[3], "@d");
    assert_eq!(values(&analysis, View::Metadata, "héllo"), [r#"!{!"\E2\80\AEhéllo \\C3"}"#]);
}

#[test]
fn the_filter_finds_a_float_as_written_and_any_user() {
    let analysis = open(
        "@first = global [1 x float] [float 0x3FB99999A0000000], !note !0
         @second = global [1 x float] [float 0x3FB99999A0000000], !note !0
         @third = global half 0xH3C00
         !0 = !{}",
    );
    assert_eq!(values(&analysis, View::Constants, "0xH3C00"), ["1.0"]);
    assert_eq!(values(&analysis, View::Constants, "@second 0x3FB99999A0000000").last().unwrap(), "0.1");
    assert_eq!(values(&analysis, View::Metadata, "second"), ["!{}"]);
}

#[test]
fn uses_lead_upwards_and_go_on_past_the_first() {
    let users: String = (1..=250).map(|number| format!("!{number} = distinct !{{!0}}\n")).collect();
    let analysis = open(format!("@g = global [1 x i8] [i8 7]\n!0 = !{{}}\n{users}"));
    let uses = |view, row, first| analysis.uses_from(view, &TreeState::default(), &[row], first).unwrap();
    let target = |view, entry: &irlens_core::view::Entry| {
        revealed(&analysis, view, Position::Text(entry.origin.span.unwrap().start))
    };
    assert_eq!(uses(View::Metadata, 0, 0).omitted, 150);
    let last = uses(View::Metadata, 0, 200);
    assert_eq!((last.entries.len(), last.omitted), (50, 0));
    assert_eq!(target(View::Metadata, &last.entries[49]).cells[0], "!250");
    assert_eq!(target(View::Constants, &uses(View::Constants, 1, 0).entries[0]).cells[3], "@g");
}

#[test]
fn debug_info_tells_padding_from_data() {
    let listing = include_str!("data/padding.ll");
    let gaps = |text: &str| -> Vec<_> {
        let parts = memory(&open(text), "@record").parts;
        parts.iter().filter(|part| part.padding).map(|part| (part.offset, part.size)).collect()
    };
    assert_eq!(gaps(listing), [(5, 3), (9, 3), (17, 3)]);
    assert_eq!(gaps(&listing.replace(", !dbg !0", "")), []);
    let rows = all_rows(&open(listing), View::Constants, "@record", 2);
    let marked = rows.iter().filter(|row| row.path[0] == 0 && row.cells[1].ends_with("(padding)"));
    assert_eq!(marked.map(|row| row.cells[0].as_str()).collect::<Vec<_>>(), [".3 [3 x i8]"]);
}

#[test]
fn a_cut_leads_to_where_the_stream_breaks_off() {
    for length in (100..SAMPLE_BITCODE.len() - 400).step_by(97) {
        let analysis = open(&SAMPLE_BITCODE[..length]);
        let cut = analysis.diagnostics().iter().find(|found| found.code == "bitcode-truncated").unwrap();
        let row = revealed(&analysis, View::Bitstream, Position::Bit(cut.location.bits.unwrap().start));
        assert_eq!(row.cells[0], "unreadable", "cut at {length}");
    }
}
