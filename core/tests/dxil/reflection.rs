//! What is shown of a shader beyond its entry points.

use irlens_core::dxil::{Block, BufferMember};
use irlens_core::{Analysis, Span};

use super::{check, example, faults, field, listing, read};

/// `name type@offset`, with the members of a struct in braces.
fn outline(members: &[BufferMember]) -> String {
    let member = |member: &BufferMember| {
        let inner = member.members.as_deref().map(|members| format!(" {{{}}}", outline(members))).unwrap_or_default();
        format!("{} {}@{}{inner}", member.name, member.type_name, member.offset)
    };
    members.iter().map(member).collect::<Vec<_>>().join("; ")
}

fn outlines(analysis: &Analysis) -> Vec<String> {
    analysis.dxil().unwrap().resources.iter().filter_map(|resource| Some(outline(resource.members.as_ref()?))).collect()
}

/// The rows of the table with this caption in the section with this title, or of the section's first table.
fn table(analysis: &Analysis, section: &str, caption: &str) -> Vec<String> {
    let section = analysis.shader_sections().into_iter().find(|found| found.title == section).unwrap();
    let rows = section.blocks.into_iter().find_map(|block| match block {
        Block::Table { title, rows, .. } if title.starts_with(caption) => Some(rows),
        _ => None,
    });
    rows.unwrap().iter().map(|row| row.iter().map(|cell| cell.text.as_str()).collect::<Vec<_>>().join(" | ")).collect()
}

/// The offsets are those of DXC's listing.
#[test]
fn buffers_are_laid_out_member_by_member_and_keep_their_names_through_an_edit() {
    let expected = [
        "direction float3@0; is_on bool@12; range double@16",
        "time float@0; warp row_major float2x3@16; lights Light[2]@48 {direction float3@48; is_on bool@60; \
         range double@64}; weights float[3]@112; tail min16float@160; bits Bits@176 {low:4, high:12 uint@176}",
        "early float@4; late float4@32",
    ];
    let mut analysis = check(read("tests/dxil/buffers.dxil"));
    assert_eq!(outlines(&analysis), expected);

    let end = analysis.text().len();
    analysis.edit(Span::new(end, end), "; edited\n");
    assert!(analysis.container().is_none() && analysis.is_valid());
    assert_eq!(outlines(&analysis), expected);
}

#[test]
fn resources_keep_their_names_in_a_listing() {
    let analysis = check(check(example("lit-surface.dxil")).print());
    let report = analysis.dxil().unwrap();
    assert!(!report.resources.is_empty() && report.resources.iter().all(|resource| resource.reflection_name.is_some()));
}

#[test]
fn dxcs_own_comment_names_a_buffer_and_without_it_the_types_are_laid_out() {
    let comment = "; Buffer Definitions:\n;\n; cbuffer Settings\n; {\n;\n;   struct hostlayout.Settings\n;   {\n;\n\
        ;       float gain;   ; Offset:    0\n;   \n;   } Settings;   ; Offset:    0 Size:     4\n;\n; }\n;\n\
        ; Resource Bindings:\n;\n; Name Type Format Dim ID HLSL Bind Count\n; ---- ----\n\
        ; Settings   cbuffer   NA   NA   CB0   cb0   1\n;\n";
    assert_eq!(outlines(&check(comment.to_owned() + &listing("cs_6_0"))), ["$Element float@0", "gain float@0"]);
    assert_eq!(outlines(&check(listing("lib_6_9"))), ["field0 float2@0; field1 float@8; field2 float[2]@16"]);
    // With another size, the members must have been placed by hand.
    assert_eq!(outlines(&check(listing("lib_6_9").replace("i32 36, null}", "i32 48, null}"))), [""; 0]);
}

#[test]
fn the_reflection_is_a_module_that_can_be_chosen() {
    let mut analysis = check(example("lit-surface.dxil"));
    assert_eq!(analysis.members(), ["DXIL", "STAT"]);
    analysis.select(1);
    assert!(analysis.is_valid() && analysis.text().contains("!dx.typeAnnotations"));
}

#[test]
fn a_library_shows_its_subobjects() {
    let analysis = check(read("tests/dxil/buffers.dxil"));
    let subobjects = analysis.container().unwrap().subobjects.as_ref().unwrap();
    let setting = |name: &str, key: &str| subobjects.iter().find(|found| found["name"] == name).unwrap()[key].as_str();
    assert_eq!([setting("Solid", "kind"), setting("Solid", "closest_hit")], ["hit group", "Shade"]);
    assert_eq!([setting("Bind", "subobject"), setting("Bind", "exports")], ["PerMesh", "Solid"]);
    assert_eq!(setting("Depth", "max_trace_recursion_depth"), "2");
    assert!(setting("PerMesh", "root_signature").ends_with("RootConstants(b0, space=9, num32BitConstants=1)"));
}

#[test]
fn the_pipeline_state_says_what_each_output_depends_on() {
    let rows = table(&check(example("lit-surface.dxil")), "Pipeline state (PSV0)", "What each output");
    assert_eq!(rows[3], "0.w | 2.xy, 4.x");
}

#[test]
fn instructions_are_counted_by_kind() {
    let counts = check(listing("cs_6_0")).dxil().unwrap().instructions.unwrap();
    let of = |kind: &str| Vec::from_iter(counts[kind].clone());
    assert_eq!(of("Texture and buffer loads"), [("BufferLoad", 2), ("TextureLoad", 2)]);
    assert_eq!(of("Atomics"), [("BufferUpdateCounter", 1), ("atomicrmw", 1)]);
    assert_eq!(of("Floating-point arithmetic"), [("fadd", 1), ("fmul", 1)]);
}

#[test]
fn a_call_is_annotated_with_its_operation_and_operands() {
    let text = listing("cs_6_10");
    let analysis = check(text.as_str());
    let start = text.find("@dx.op.linAlgMatrixStoreToDescriptor").unwrap();
    let line = Span::new(start, start + text[start..].find('\n').unwrap());
    let hints: Vec<_> =
        analysis.hints(line).into_iter().map(|hint| format!("{} {}", &text[hint.span.range()], hint.text)).collect();
    assert_eq!(hints[..4], ["-2147483628 LinAlgMatrixStoreToDescriptor", "%sum matrix", "%buffer handle", "0 offset"]);

    let whole = analysis.hover(line.start + 3).unwrap().details;
    assert_eq!(whole.title, "LinAlgMatrixStoreToDescriptor(matrix, handle, offset, stride, layout, align)");
    let operand = analysis.hover(line.end - 2).unwrap().details;
    assert_eq!(operand.sections[0].entries[0].value, "align of LinAlgMatrixStoreToDescriptor");
}

#[test]
fn a_cut_container_shows_what_is_left_of_its_shader() {
    let file = example("lit-surface.dxil");
    let whole = outlines(&check(file.clone()));
    // Within the code, and before the shader's own metadata.
    for len in [file.len() - 200, super::part(&file, b"HASH") + 100] {
        let analysis = check(&file[..len]);
        assert_eq!((outlines(&analysis), field(&analysis, "Stage").1.as_str()), (whole.clone(), "pixel"));
        assert!(field(&analysis, "Hash").1.ends_with("(not checked, since the file ends before the bitcode does)"));
    }
}

#[test]
fn a_shader_for_model_5_shows_its_signature_and_bindings_and_is_not_called_checked() {
    let bytes = |words: &[u32], text: &str| {
        [Vec::from_iter(words.iter().flat_map(|word| word.to_le_bytes())), text.into()].concat()
    };
    let header = [0, 0, 1, 60, 0xffff_0500, 0, 92, 0, 60, 24, 32, 40, 36, 12, 0];
    let parts = [
        (b"RDEF", bytes(&[&header[..], &[95, 2, 5, 4, 0, 3, 1, 0]].concat(), "fx\0albedo\0")),
        (b"ISGN", bytes(&[1, 8, 32, 1, 0, 3, 2, 0x303], "UV\0")),
        (b"SHEX", bytes(&[0x50, 2], "")),
    ];
    let (mut offsets, mut bodies) = (Vec::new(), Vec::new());
    for (code, body) in parts {
        offsets.push(44 + bodies.len() as u32);
        bodies.extend([code.to_vec(), bytes(&[body.len() as u32], ""), body].concat());
    }
    let head = bytes(&[&[0, 0, 0, 0, 1, 44 + bodies.len() as u32, 3][..], &offsets].concat(), "");
    let analysis = check([b"DXBC".to_vec(), head, bodies].concat());

    assert_eq!((faults(&analysis), field(&analysis, "Shader model").1), (vec![], "ps_5_0".to_owned()));
    assert_eq!(table(&analysis, "Signatures", "Inputs"), ["UV | 1 | f32 × 2 | 2.xy"]);
    assert_eq!(table(&analysis, "Resources", ""), ["t3, space0 | albedo | Texture2D | f32"]);
    assert!(analysis.verdict().to_string().contains("partial check"));
}
