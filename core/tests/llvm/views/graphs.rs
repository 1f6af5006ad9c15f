use super::*;
use irlens_core::view::{Graph, GraphKind};

fn graph(analysis: &Analysis, kind: GraphKind, marked: &str) -> Graph {
    analysis.graph(kind, cursor(analysis, marked)).unwrap()
}

fn edges(graph: &Graph, only_path: bool) -> Vec<String> {
    let title = |index: u32| &graph.nodes[index as usize].title;
    let edges = graph.edges.iter().filter(|edge| edge.on_path || !only_path);
    edges.map(|edge| format!("{} -{}-> {}", title(edge.from), edge.label, title(edge.to))).collect()
}

#[test]
fn a_function_gives_its_flow_and_its_dominators() {
    for analysis in samples() {
        let flow = graph(&analysis, GraphKind::ControlFlow, "%|slot");
        assert_eq!(edges(&flow, false), ["%entry -default-> %other", "%entry -1, 2-> %pair", "%pair --> %other"]);
        assert_eq!((flow.focus, flow.caption), (Some(1), None));
        assert_eq!(flow.nodes[1].lines[1], "br label %other");
        let tree = graph(&analysis, GraphKind::Dominators, "|@text");
        assert_eq!(edges(&tree, false), ["%entry --> %pair", "%entry --> %other"]);
    }
}

#[test]
fn a_dominance_error_is_drawn_as_a_path() {
    for (user, path) in
        [("", "%else -false-> %join"), ("%y = phi i32 [%x, %then], [%x, %else]", "%else -false-> %join")]
    {
        let last = if user.is_empty() { "%x" } else { "%y" };
        let analysis = open(format!(
            "define i32 @f(i1 %c) {{\nentry:\n br i1 %c, label %then, label %else\nthen:\n %x = add i32 1, 1\n br label %join
             else:\n br i1 %c, label %else, label %join\njoin:\n {user}\n ret i32 {last}\n}}"
        ));
        let flow = graph(&analysis, GraphKind::ControlFlow, "|ret");
        assert_eq!(edges(&flow, true), ["%entry -false-> %else", path]);
        assert_eq!(flow.nodes.iter().map(|node| node.skipped).collect::<Vec<_>>(), [false, true, false, false]);
        assert_has(&flow.caption.unwrap(), "%x without passing its definition in %then");
    }
}

#[test]
fn a_huge_function_gives_the_neighbourhood_of_the_cursor() {
    let blocks: String = (0..5000).map(|at| format!("b{at}:\n br i1 %c, label %b{}, label %b5000\n", at + 1)).collect();
    let analysis = open(format!("define void @f(i1 %c) {{\n{blocks}b5000:\n ret void\n}}"));
    let flow = graph(&analysis, GraphKind::ControlFlow, "b2500:|");
    assert!(flow.nodes.len() < 200);
    assert_eq!(flow.nodes.len() as u32 + flow.omitted, 5001);
    assert_eq!(flow.nodes[flow.focus.unwrap() as usize].title, "%b2500");
    assert!(flow.nodes.iter().any(|node| node.title == "%b2505"));
    assert!(flow.nodes.last().unwrap().hidden_edges > 4000);
}

#[test]
fn a_node_is_drawn_with_its_targets_and_referrers() {
    let analysis = open("!0 = !{!1}\n!1 = !{!2, !2, !1}\n!2 = !DIFile(filename: \"a.c\", directory: \"\")\n!3 = !{}");
    let around = graph(&analysis, GraphKind::Metadata, "!{!|1}");
    assert_eq!(edges(&around, false), ["!0 -[0]-> !1", "!1 -[0], [1]-> !2 DIFile", "!1 -[2]-> !1"]);
    assert_eq!((around.focus, around.omitted), (Some(1), 1));
    assert_eq!(around.nodes[2].lines, ["filename: \"a.c\""]);
}

#[test]
fn the_path_to_a_phi_in_a_loop_has_every_edge() {
    let analysis = open(
        "define void @_Z4spinb(i1 %c) {\nentry:\n br label %head\nhead:\n %i = phi i8 [0, %entry], [%x, %tail]
         br i1 %c, label %work, label %tail\nwork:\n %x = add i8 %i, 1\n br label %tail\ntail:\n br label %head\n}",
    );
    let flow = graph(&analysis, GraphKind::ControlFlow, "|phi");
    assert_eq!(edges(&flow, true), ["%entry --> %head", "%head -false-> %tail", "%tail --> %head"]);
    assert_eq!(flow.demangled.as_deref(), Some("spin(bool)"));
}
