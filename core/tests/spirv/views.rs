//! Reflection, navigation and graphs.

use irlens_core::Span;
use irlens_core::view::GraphKind;

use crate::{PARTICLES, SHADER, binary, check};

fn offset(text: &str) -> u32 {
    SHADER.find(text).unwrap() as u32
}

#[test]
fn resources_and_their_layouts_are_reported() {
    let report = check(binary(SHADER)).spirv().unwrap();
    let resources: Vec<_> = report.resources.iter().map(|it| (it.set, it.binding, it.name.as_str(), it.kind)).collect();
    let expected = [
        (Some(0), Some(1), "Settings", "uniform buffer"),
        (Some(1), Some(0), "scene", "combined image sampler"),
        (None, None, "Choice", "push constants"),
    ];
    assert_eq!(resources, expected);
    let block = &report.blocks[0];
    assert_eq!((Some(block.id), block.size), (report.resources[0].block, 120));
    let members =
        block.members.iter().map(|it| (it.name.as_str(), it.type_name.as_str(), it.offset, it.size, it.padding));
    let expected = [
        ("step", "vec2", 0, 8, 8),
        ("tint", "vec4", 16, 16, 0),
        ("weights", "float[4]", 32, 52, 12),
        ("turn", "mat2", 96, 24, 0),
    ];
    assert_eq!(members.collect::<Vec<_>>(), expected);
    let inputs: Vec<_> = report.entry_points[0].inputs.iter().map(|it| (it.location, it.built_in)).collect();
    assert_eq!(inputs, [(Some(0), None), (None, Some("FragCoord"))]);
}

#[test]
fn a_struct_in_a_runtime_array_is_opened() {
    let analysis = check(PARTICLES);
    let report = analysis.spirv().unwrap();
    let members = report.blocks[0].members.iter().map(|it| (it.name.as_str(), it.depth, it.offset, it.stride));
    assert_eq!(
        members.collect::<Vec<_>>(),
        [("particles", 0, 0, Some(32)), ("position", 1, 0, None), ("velocity", 1, 16, None)]
    );
    let titles: Vec<_> = analysis.shader_sections().into_iter().map(|section| section.title).collect();
    assert_eq!(titles, ["SPIR-V", "Resources", "Buffer layouts", "Inputs and outputs", "Specialisation constants"]);
}

#[test]
fn ids_lead_to_their_definitions_and_uses() {
    let analysis = check(SHADER);
    let cursor = offset("%next_sum %advance") + 2;
    assert_eq!(analysis.definition(cursor).map(|span| span.start), Some(offset("%next_sum =")));
    let mentions: Vec<_> = analysis.references(cursor).iter().map(|span| span.start).collect();
    assert_eq!(mentions, [cursor - 2, offset("%next_sum =")]);

    let hover = analysis.hover(offset("%settings %two")).unwrap().details;
    assert_eq!(hover.title, "%settings = OpVariable %u_Settings Uniform");
    assert_eq!(hover.help, "Here it is the `Base` of `OpAccessChain`.");
    assert_eq!(
        hover.sections[1].entries.iter().map(|it| &it.value).collect::<Vec<_>>(),
        ["Binding 1", "DescriptorSet 0"]
    );

    let symbols = analysis.symbols("brgt", 10);
    assert_eq!(
        symbols.iter().map(|it| (it.name.as_str(), it.kind.as_str())).collect::<Vec<_>>(),
        [("%brighten", "function")]
    );
    let folds = analysis.folds(Span { start: offset("%brighten ="), end: SHADER.len() as u32 });
    assert_eq!(folds.iter().map(|fold| SHADER[fold.range()].matches('\n').count()).collect::<Vec<_>>(), [5, 2]);
}

#[test]
fn a_function_is_drawn_with_the_path_that_skips_a_definition() {
    let analysis = check(SHADER.replace("OpStore %colour %result", "OpStore %colour %raised"));
    let graph = analysis.graph(GraphKind::ControlFlow, offset("%effect =")).unwrap();
    let title = |node: u32| graph.nodes[node as usize].title.as_str();
    let exits = graph.edges.iter().filter(|edge| Some(edge.from) == graph.focus);
    let exits: Vec<_> = exits.map(|edge| (title(edge.to), edge.label.as_str(), edge.on_path)).collect();
    assert_eq!(exits, [("%bright", "1", false), ("%banded", "2", false), ("%end", "default", true)]);
    assert_eq!(graph.nodes.iter().filter(|node| node.skipped).map(|node| &node.title).collect::<Vec<_>>(), ["%bright"]);

    let tree = analysis.graph(GraphKind::Dominators, 0).unwrap();
    assert_eq!(tree.edges.iter().map(|edge| edge.from).collect::<Vec<_>>(), [0, 1, 2, 1, 4, 4, 4]);
}
