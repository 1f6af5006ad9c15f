//! Which metadata nodes LLVM takes for one.

use irlens_llvm::ir::merged::Merged;
use irlens_llvm::text::Source;

/// For each numbered node, the lowest number of a node that it is one with.
fn classes(text: &str) -> Vec<u32> {
    let module = &irlens_llvm::text::read(Source::whole(text), None, &mut Default::default());
    let merged = Merged::new(module);
    let numbered = |id| Some((module.node(id).number()?, merged.representative(id)));
    let mut nodes: Vec<_> = module.metadata.nodes.ids().filter_map(numbered).collect();
    nodes.sort();
    let lowest = |class| nodes.iter().find(|other| other.1 == class).expect("a node is in its own class").0;
    nodes.iter().map(|&(_, class)| lowest(class)).collect()
}

#[test]
fn equal_operands_make_their_users_equal() {
    assert_eq!(classes("!0 = !{!2}\n!1 = !{!3}\n!2 = !{i8 1}\n!3 = !{i8 1}\n!4 = !{i8 2}"), [0, 0, 2, 2, 4]);
}

#[test]
fn distinct_and_self_referring_nodes_stay_apart() {
    assert_eq!(classes("!0 = distinct !{}\n!1 = !{}\n!2 = !{!2}\n!3 = !{!2}"), [0, 1, 2, 3]);
}

#[test]
fn cycles_merge_only_where_their_operands_are_the_same_nodes() {
    assert_eq!(classes("!0 = !{!1}\n!1 = !{!0, i8 1}\n!2 = !{!1}\n!3 = !{!2, i8 1}"), [0, 1, 0, 1]);
    assert_eq!(classes("!0 = !{!1}\n!1 = !{!0, i8 1}\n!2 = !{!3}\n!3 = !{!2, i8 1}"), [0, 1, 2, 3]);
}

#[test]
fn a_default_equals_an_absent_field_but_a_bound_of_zero_does_not() {
    let types = "!0 = !DIBasicType(name: \"\", size: 0)\n!1 = !DIBasicType(tag: DW_TAG_base_type)\n";
    let ranges = "!2 = !DISubrange(count: 1)\n!3 = !DISubrange(count: 1, lowerBound: 0)";
    assert_eq!(classes(&format!("{types}{ranges}")), [0, 0, 2, 3]);
}
