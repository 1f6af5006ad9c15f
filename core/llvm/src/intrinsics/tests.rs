use super::pattern::{Derivation, Pattern};
use super::*;
use crate::diagnostic::Findings;
use crate::ir::{AttrKind, Type};
use crate::text::Source;

/// The module of some text, and its first global.
fn declare(text: &str) -> (Module, GlobalId) {
    let module = crate::text::read(Source::whole(text), None, &mut Findings::default());
    let id = module.global_order[0];
    (module, id)
}

fn name_in(release: u8, name: &str) -> Option<&'static str> {
    lookup(name.as_bytes()).into_iter().find(|(releases, _)| releases.contains(release)).map(|(_, it)| it.name())
}

fn is_in_notation(pattern: Pattern) -> bool {
    match pattern {
        Pattern::Pointer { pointee: "", .. } => true,
        Pattern::Pointer { pointee: part, .. }
        | Pattern::Vector { element: part, .. }
        | Pattern::Derived(_, Derivation::Lanes(part)) => is_in_notation(Pattern::parse(part)),
        _ => pattern != Pattern::Simple(Type::Error),
    }
}

#[test]
fn every_entry_is_found_and_well_formed() {
    for entry in Entry::starting_with("") {
        assert_eq!(Entry::named(entry.name).map(|found| found.name), Some(entry.name));
        for (_, template) in entry.templates() {
            assert!(template.results().chain(template.params()).all(is_in_notation), "{}: {template:?}", entry.name);
        }
        let attributed = entry.attributes().fold(Releases::NONE, |all, (releases, _)| all.or(releases));
        assert_eq!(attributed, entry.releases(), "{}", entry.name);
    }
}

/// The counts are those of each release's generated headers.
#[test]
fn each_release_has_all_its_intrinsics() {
    let count = |release| Entry::starting_with("").filter(|entry| entry.releases().contains(release)).count();
    assert_eq!([22, 23].map(count), [16_123, 16_423]);
}

#[test]
fn the_packed_table_holds_the_rows() {
    let rows = |text: &'static str| {
        let lines = text.lines().filter(|line| !line.starts_with('#'));
        lines.map(|line| line.split('\t').collect::<Vec<_>>()).collect::<Vec<_>>()
    };
    let written = |releases: Releases| {
        let compared = releases.and(Releases::COMPARED);
        match (compared.iter().next().unwrap(), compared.iter().next_back().unwrap()) {
            (first, Releases::NEWEST) => format!("{first}-"),
            (first, last) if first == last => first.to_string(),
            (first, last) => format!("{first}-{last}"),
        }
    };
    let (signatures, attributes) =
        (rows(include_str!("table/signatures.tsv")), rows(include_str!("table/attributes.tsv")));
    let sets: foldhash::HashMap<_, _> = attributes.chunk_by(|a, b| a[0] == b[0]).map(|set| (set[0][0], set)).collect();
    let mut entries = Entry::starting_with("");
    for rows in signatures.chunk_by(|a, b| a[0] == b[0]) {
        let (entry, set) = (entries.next().unwrap(), rows[0][3]);
        let unpacked = entry.templates().map(|(at, it)| [entry.name, &written(at), it.0, set].join("\t"));
        assert!(unpacked.eq(rows.iter().map(|row| row.join("\t"))), "{rows:?}");
        let unpacked = entry.attributes().map(|(at, text)| [set, &written(at), text].join("\t"));
        assert!(unpacked.eq(sets[set].iter().map(|row| row.join("\t"))), "{rows:?}");
    }
    assert!(entries.next().is_none());
}

#[test]
fn the_longest_name_that_a_release_knows_wins() {
    assert_eq!(name_in(22, "llvm.memset.p0.i64"), Some("memset"));
    assert_eq!(name_in(22, "llvm.memset.inline.p0.i64"), Some("memset.inline"));
    assert_eq!(name_in(14, "llvm.memset.inline.p0.i64"), Some("memset"));
    assert_eq!(name_in(22, "llvm.memset.element.p0"), None);
}

#[test]
fn only_an_overloaded_name_takes_a_suffix() {
    assert_eq!(name_in(22, "llvm.trap"), Some("trap"));
    assert_eq!(name_in(22, "llvm.trap.i32"), None);
    assert_eq!(name_in(17, "llvm.stacksave.p0"), None);
    assert_eq!(name_in(18, "llvm.stacksave.p0"), Some("stacksave"));
}

#[test]
fn odd_names_are_unknown() {
    for name in [&b"llvm."[..], b"llvm..", b"llvm.zzz", b"llvm.\xFF", b"llvm.trap\xFF", b"llvm.trap 1", b"trap"] {
        assert!(lookup(name).is_empty(), "{}", name.escape_ascii());
    }
}

#[test]
fn a_misspelling_finds_its_name_behind_the_types() {
    assert_eq!(near_name(b"llvm.memcyp.p0.p0.i64"), Some("memcpy"));
    assert_eq!(near_name(b"llvm.julia.gc_preserve_begin"), None);
}

#[test]
fn a_signature_is_described_with_letters() {
    let describe = |name: &str, typed| lookup(name.as_bytes()).last().unwrap().1.describe(typed);
    assert_eq!(describe("llvm.gcroot", false), "`void @llvm.gcroot(ptr, ptr)`");
    assert_eq!(describe("llvm.gcroot", true), "`void @llvm.gcroot(i8**, i8*)`");
    assert_eq!(
        describe("llvm.sadd.with.overflow", false),
        "`{ T, U } @llvm.sadd.with.overflow(T, T)`, where `T` is an integer or a vector of integers \
         and `U` is one `i1` for each lane of `T`"
    );
}

#[test]
fn types_are_mangled() {
    let (module, id) = declare(
        "%pair = type { i8 }\n\
         declare void @f(<vscale x 2 x ptr addrspace(3)>, [2 x bfloat], { i1, %pair }, target(\"a.b\", x86_fp80, 7))",
    );
    let params = module.signature(module.globals[id].value_type).unwrap().params;
    let name = mangled_name(&module, "x", &module.type_lists[params]);
    assert_eq!(name.unwrap(), "llvm.x.nxv2p3.a2bf16.sl_i1s_pairss.ta.b_f80_7t");
}

#[test]
fn attributes_are_those_of_the_release() {
    let (module, id) = declare("declare void @llvm.memset.p0.i64(ptr nonnull, i8, i64, i1) cold");
    let printed = |release| printed_attributes(&module, id, release).unwrap();
    assert_eq!(printed(14).function, "argmemonly nofree nounwind willreturn writeonly");
    assert_eq!(printed(20).params, ["nocapture writeonly", "", "", "immarg"]);
    assert_eq!(printed(22).function, "nocallback nofree nounwind willreturn memory(argmem: write)");
    assert_eq!(printed(22).params[0], "writeonly captures(none)");
    assert_eq!(has_attribute_in(&module, id, AttrKind::Cold), Releases::NONE);
    assert_eq!(has_attribute_in(&module, id, AttrKind::NoCallback), Releases::since(15));

    let (module, id) = declare("declare <2 x i8> @llvm.ucmp.v2i8.v2i32(<2 x i32>, <2 x i32>)");
    assert_eq!(printed_attributes(&module, id, 22).unwrap().result, "range(i8 -1, 2)");
    assert_eq!(printed_attributes(&module, id, 18), None);
}
