mod reflection;

use std::path::Path;

use irlens_core::dxil::{Block, Cell, Signature, Stage};
use irlens_core::{Analysis, Options, Severity, analyze};
use irlens_dxil::container_digest;

fn read(path: &str) -> Vec<u8> {
    std::fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join(path)).unwrap()
}

fn listing(name: &str) -> String {
    String::from_utf8(read(&format!("tests/dxil/{name}.ll"))).unwrap()
}

fn example(name: &str) -> Vec<u8> {
    read(&format!("../static/examples/shaders/{name}"))
}

fn check(input: impl Into<Vec<u8>>) -> Analysis {
    analyze(input, Options::default())
}

/// Errors and warnings, by DXC's id if they have one.
fn faults(analysis: &Analysis) -> Vec<&str> {
    let faults = analysis.diagnostics().iter().filter(|found| found.severity != Severity::Note);
    faults.map(|found| found.dxc_rule.as_ref().unwrap_or(&found.code).as_str()).collect()
}

/// The text that the field with this label links to, and its value.
fn field(analysis: &Analysis, label: &str) -> (String, String) {
    let blocks = analysis.shader_sections().into_iter().flat_map(|section| section.blocks);
    let mut fields =
        blocks.filter_map(|block| if let Block::Fields(fields) = block { Some(fields) } else { None }).flatten();
    let Cell { text, span, .. } = fields.find(|field| field.label == label).unwrap().value;
    (span.map_or("", |span| &analysis.text()[span.range()]).to_owned(), text)
}

#[test]
fn each_edit_breaks_its_rule() {
    let mut listing = String::new();
    for line in include_str!("edits.txt").lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
        if let Some(name) = line.strip_prefix('[').and_then(|line| line.strip_suffix(']')) {
            listing = self::listing(name);
            assert_eq!(faults(&check(listing.as_str())), [""; 0], "{name}");
            continue;
        }
        let (rule, edits) = line.split_once(' ').unwrap();
        let edited = edits.split(" && ").fold(listing.clone(), |text, edit| {
            let (old, new) = edit.split_once(" => ").unwrap();
            assert!(text.contains(old), "{line}");
            text.replacen(old, &new.replace("\\n", "\n"), 1)
        });
        let analysis = check(edited);
        let found = faults(&analysis);
        assert!(if rule == "valid" { found.is_empty() } else { found.contains(&rule) }, "{line}: {found:?}");
        assert_eq!(analysis.is_valid(), matches!(rule, "valid" | "dxil-suspect"), "{line}");
    }
}

#[test]
fn the_manual_lists_exactly_the_rules_that_are_checked() {
    let manual = String::from_utf8(read("../docs/dxil.md")).unwrap();
    let rows = manual.lines().filter_map(|line| line.strip_prefix("| `dxil-")?.split_once("` | "));
    let mut listed: Vec<_> = rows
        .flat_map(|(code, ids)| {
            ids.split([' ', ',', '|'])
                .filter(|id| !id.is_empty())
                .map(move |id| (id.to_owned(), format!("dxil-{code}")))
        })
        .collect();
    let mut checked: Vec<_> =
        irlens_dxil::checked().into_iter().map(|(id, code)| (id.to_owned(), code.to_owned())).collect();
    listed.sort();
    checked.sort();
    assert_eq!(listed, checked);
}

#[test]
fn too_many_threads_is_one_error_on_that_operand() {
    let text = String::from_utf8(example("histogram.ll")).unwrap().replace("i32 8, i32 8", "i32 8, i32 2048");
    let analysis = check(text.as_str());
    assert_eq!(faults(&analysis), ["SM.THREADGROUPCHANNELRANGE"]);
    assert!(text[analysis.diagnostics()[0].location.span.unwrap().range()].ends_with("2048"));
}

#[test]
fn swapped_operands_of_an_entry_are_one_error_that_says_what_belongs_there() {
    let text = listing("ps_6_1").replace("!\"ps\", !13, !4,", "!\"ps\", !4, !13,");
    let analysis = check(text.as_str());
    let [error] = analysis.diagnostics() else { panic!("{:?}", analysis.diagnostics()) };
    assert!(error.message.starts_with("operand 3 of an entry point is its signatures, but `!4`"), "{}", error.message);
    assert!(text[..error.location.span.unwrap().end as usize].ends_with("@ps, !\"ps\", !4"));
}

#[test]
fn a_wrong_stage_is_one_error_for_all_the_operations_that_it_lacks() {
    let analysis = check(listing("lib_6_9").replace("!40 = !{i32 8, i32 15,", "!40 = !{i32 8, i32 1,"));
    assert_eq!(faults(&analysis), ["SM.OPCODE"]);
}

#[test]
fn the_verdict_says_when_the_check_was_partial() {
    let is_partial = |input: Vec<u8>| check(input).verdict().to_string().contains("partial check");
    assert!(!is_partial(listing("lib_6_9").into()));
    assert!(is_partial(listing("cs_6_10").into()));
    assert!(is_partial(example("blur.dxil")));
}

/// Where the body of a part starts.
fn part(file: &[u8], code: &[u8; 4]) -> usize {
    file.windows(4).position(|found| found == code).unwrap() + 8
}

#[test]
fn a_part_that_disagrees_with_the_shader_is_an_error() {
    // The thread count along x, a feature bit, and the register of the first input.
    for (name, code, offset) in
        [("blur.dxil", b"PSV0", 40), ("blur.dxil", b"SFI0", 0), ("lit-surface.dxil", b"ISG1", 28)]
    {
        let mut file = example(name);
        let start = part(&file, code);
        file[start + offset] ^= 1;
        assert_eq!(faults(&check(file)), ["CONTAINER.PARTMATCHES"], "{name} {offset}");
    }
    let mut file = example("blur.dxil");
    let start = part(&file, b"PSV0");
    file[start - 8] = b'X';
    let analysis = check(file);
    let mut found = faults(&analysis);
    found.sort_unstable();
    assert_eq!(found, ["CONTAINER.PARTINVALID", "CONTAINER.PARTMISSING"]);
}

#[test]
fn a_container_shows_what_its_other_parts_know() {
    let analysis = check(example("blur.dxil"));
    assert_eq!(faults(&analysis), [""; 0]);
    assert_eq!(analysis.members(), ["DXIL", "ILDB", "STAT"]);
    let (container, report) = (analysis.container().unwrap(), analysis.dxil().unwrap());
    assert_eq!((container.signature, container.hash_matches), (Signature::Unsigned, Some(true)));
    let root = container.root_signature.as_ref().unwrap().to_string();
    assert_eq!(root, "RootConstants(b0, num32BitConstants=4),\nDescriptorTable(SRV(t0), UAV(u0))");
    let names: Vec<_> = report.resources.iter().map(|resource| resource.reflection_name.as_deref().unwrap()).collect();
    assert_eq!(names, ["source", "blurred", "Settings"]);
    assert!(report.sources.unwrap()[0].text.contains("GroupMemoryBarrierWithGroupSync"));
    let (source, threads) = field(&analysis, "Threads");
    assert!(source.ends_with("!{i32 64, i32 1, i32 1}") && threads == "64 × 1 × 1", "{source}");
}

#[test]
fn a_signed_container_notices_a_change() {
    let mut file = example("blur.dxil");
    let digest = container_digest(&file[20..]);
    file[4..20].copy_from_slice(&digest);
    assert_eq!(check(file.clone()).container().unwrap().signature, Signature::Valid);

    // Move the root constants from `b0` to `b9`.
    let root = part(&file, b"RTS0");
    let constants = root + usize::from(file[root + usize::from(file[root + 8]) + 8]);
    file[constants] = 9;
    let analysis = check(file);
    let mut found = faults(&analysis);
    found.sort_unstable();
    assert_eq!(found, ["CONTAINER.ROOTSIGNATUREINCOMPATIBLE", "dxil-digest"]);
}

#[test]
fn a_container_that_is_cut_short_has_one_error() {
    let file = example("lit-surface.dxil");
    for len in (4..100).chain((100..file.len()).step_by(97)) {
        let analysis = check(&file[..len]);
        assert_eq!(faults(&analysis), ["dxil-container"], "{len}");
        assert_eq!(analysis.shader_sections().last().unwrap().title, "Container");
    }
}

#[test]
fn elements_that_share_a_register_are_drawn_side_by_side() {
    let blocks = check(read("tests/dxil/ps_6_1.ll")).shader_sections().remove(1).blocks;
    let Some(Block::Packing { rows, slots, .. }) = blocks.iter().find(|block| matches!(block, Block::Packing { .. }))
    else {
        panic!()
    };
    let second_row: Vec<_> = slots
        .iter()
        .filter(|slot| slot.row == 1)
        .map(|slot| (slot.label.as_str(), slot.col, slot.cols, slot.rows))
        .collect();
    assert_eq!((*rows, second_row), (4, vec![("UV", 0, 2, 1), ("FOG", 2, 1, 1), ("BANDS", 3, 1, 2)]));
}

#[test]
fn libraries_list_their_entries() {
    let report = check(example("ray-tracing.dxil")).dxil().unwrap();
    let entries: Vec<_> = report
        .entries
        .iter()
        .map(|entry| (entry.plain_name(), *entry.stage, entry.payload_bytes.map(|size| *size)))
        .collect();
    let expected = [
        ("", Stage::Library, None),
        ("CastRay", Stage::RayGeneration, None),
        ("Shade", Stage::ClosestHit, Some(16)),
        ("Sky", Stage::Miss, Some(16)),
    ];
    assert_eq!(entries, expected);

    let report = check(example("work-graph.dxil")).dxil().unwrap();
    let finder = report.entries.iter().find(|entry| *entry.name == "FindTiles").unwrap();
    let (input, output) = (&finder.node_inputs.as_ref().unwrap()[0], &finder.node_outputs.as_ref().unwrap()[0]);
    assert_eq!((input.kind.as_str(), output.kind.as_str()), ("DispatchNodeInputRecord", "NodeOutput"));
    assert_eq!(
        (output.node_id.as_ref().unwrap().to_string(), *output.max_records.unwrap()),
        ("CountTiles[0]".to_owned(), 64)
    );
}

#[test]
fn clangs_output_shows_the_entry_that_it_lowers_to() {
    let analysis = check(example("before-lowering.ll"));
    assert!(analysis.is_valid() && !analysis.is_dxil() && analysis.dxil().unwrap().derived);
    let Block::Source { text, .. } = &analysis.shader_sections()[0].blocks[2] else { panic!() };
    let nodes = "!2 = !{i32 8, i32 4, i32 1}\n!3 = !{i32 32}\n!4 = !{i32 4, !2, i32 11, !3}\n!5 = !{ptr @main, !\"main\", null, null, !4}";
    assert!(text.ends_with(nodes), "{text}");
}

#[test]
fn an_unknown_tag_is_shown_raw() {
    let text = listing("cs_6_0").replace("i32 4, !17}", "i32 4, !17, i32 77, !17}");
    assert_eq!(field(&check(text), "Unknown tag 77"), ("!17".to_owned(), "!{i32 8, i32 8, i32 1}".to_owned()));
}
