//! One edit to a valid shader gives one error, in the right place. `spirv-val` refuses each of these edits too.

use irlens_core::permalink::Permalink;
use irlens_core::spirv::Environment;
use irlens_core::{Analysis, Options, QualifierKind, analyze};

use crate::{SHADER, binary, check, marked};

/// The text to replace, its replacement, the code without `spirv-`, and the text that is marked.
type Case = (&'static str, &'static str, &'static str, &'static str);

fn edited(old: &str, new: &str) -> String {
    let (comments, code) = SHADER.split_at(SHADER.find("OpCapability").unwrap());
    assert!(code.contains(old), "{old}");
    comments.to_owned() + &code.replacen(old, new, 1)
}

fn in_vulkan(text: impl Into<Vec<u8>>, environment: Environment) -> Analysis {
    let mut options = Options::default();
    options.env = Some(environment);
    analyze(text, options)
}

fn assert_cases(cases: &[Case], check: impl Fn(Vec<u8>) -> Analysis) {
    for &(old, new, code, text) in cases {
        let (source, code) = (edited(old, new), format!("spirv-{code}"));
        assert_eq!(marked(&check(source.clone().into())), [(code.as_str(), text)], "{old} as {new}");
        let from_binary = check(binary(&source));
        let places: Vec<_> =
            from_binary.diagnostics().iter().map(|it| (&it.code, it.location.bits.is_some())).collect();
        assert_eq!(places, [(&code, true)], "{old} as {new}, in a binary");
    }
}

#[rustfmt::skip]
const UNIVERSAL: &[Case] = &[
    ("OpCapability Shader", "OpCapability Shader OpCapability RayQueryKHR", "extension", "RayQueryKHR"),
    ("OpCapability Shader", "OpCapability Shader OpCapability ShaderLayer", "version", "ShaderLayer"),
    ("OpMemoryModel Logical", "OpMemoryModel Physical64", "capability", "Physical64"),
    ("OpMemoryModel Logical GLSL450", "OpMemoryModel Logical GLSL450 OpMemoryModel Logical Simple", "memory-model", "OpMemoryModel Logical Simple"),
    ("OpMemoryModel", "OpName %uv \"uv\" OpMemoryModel", "section-order", "OpName %uv \"uv\""),
    ("EntryPoint Fragment", "EntryPoint Vertex", "execution-mode", "OriginUpperLeft"),
    ("OriginUpperLeft", "OriginUpperLeft OpExecutionMode %main OriginLowerLeft", "execution-mode", "OriginLowerLeft"),
    ("%uv %pixel", "%uv %uv %pixel", "interface", "%uv"),
    ("%choice %scene", "%choice", "interface", "OpEntryPoint Fragment %main \"main\" %uv %pixel %colour %settings %choice"),
    ("%Choice 0 \"effect\"", "%Choice 1 \"effect\"", "index", "1"),
    ("%scene Binding", "%texture Binding", "decoration", "%texture"),
    ("%uv Location 0", "%uv Location 0 OpDecorate %uv NonReadable", "decoration", "NonReadable"),
    ("3 ColMajor", "3 ColMajor OpMemberDecorate %Settings 3 RowMajor", "decoration", "ColMajor"),
    ("%in_vec2 Input", "%in_vec2 Output", "storage-class", "Output"),
    ("OpFAdd", "OpIAdd", "result-type", "%vec4"),
    ("%sum %share", "%sum %weight", "operand-type", "%weight"),
    ("%i %one", "%i %int", "operand-type", "%int"),
    ("%texel %weight", "%texel %i", "operand-type", "%i"),
    ("Sqrt", "SAbs", "result-type", "%vec4"),
    ("OpLoad %vec2 %uv", "OpLoad %vec4 %uv", "result-type", "%vec4"),
    ("OpLoad %vec2 %uv", "OpLoad %vec2 %uv Aligned 6", "memory-access", "6"),
    ("OpStore %colour", "OpStore %pixel", "storage-class", "%pixel"),
    ("%settings %two %i", "%settings %i %i", "index", "%i"),
    ("%settings %two %i", "%settings %four %i", "index", "%four"),
    ("%sampler %place", "%sampler %weight", "operand-type", "%weight"),
    ("%sampler %place", "%sampler %place Lod %weight", "image", "Lod"),
    ("%brighten %sum", "%brighten %sum %sum", "call", "%raised = OpFunctionCall %vec4 %brighten %sum %sum"),
    ("OpReturnValue %light", "OpReturn", "call", "OpReturn"),
    ("OpReturnValue %light", "OpReturnValue %sum", "not-dominated", "%sum"),
    ("OpStore %colour %result", "OpStore %colour %raised", "not-dominated", "%raised"),
    ("%sum %done %raised", "%bands %done %raised", "not-dominated", "%bands"),
    ("%zero %entry", "%zero %body", "phi", "%body"),
    (" %bands %banded", "", "phi", "%result = OpPhi %vec4 %sum %done %raised %bright"),
    ("OpBranch %advance", "", "block", "%next_sum = OpFAdd %vec4 %sum %share"),
    ("OpBranch %advance", "OpBranch %entry", "branch", "%entry"),
    ("OpBranch %advance", "OpBranch %only", "branch", "%only"),
    ("OpBranch %advance", "OpBranch %loop", "structure", "%loop"),
    ("OpBranch %advance", "OpBranch %body", "structure", "%body"),
    ("OpSelectionMerge %end None", "", "structure", "OpSwitch"),
    ("OpSelectionMerge %end", "OpSelectionMerge %done", "structure", "%done"),
    ("%where %sum\n               OpBranch %end", "%where %sum OpBranch %bright", "structure", "%bright"),
    ("OpStore", "OpMemoryBarrier %one %taps OpStore", "operand-type", "%taps"),
    ("OpStore", "%either = OpSelect %in_vec4 %more %pixel %pixel OpStore", "logical-pointer", "%in_vec4"),
];

#[rustfmt::skip]
const VULKAN: &[Case] = &[
    ("1 Offset 16", "1 Offset 12", "block-layout", "12"),
    ("3 Offset 96", "3 Offset 80", "block-layout", "80"),
    ("ArrayStride 16", "ArrayStride 4", "block-layout", "4"),
    ("MatrixStride 16", "MatrixStride 8", "block-layout", "%mat2"),
    ("OpMemberDecorate %Choice 0 Offset 0", "", "block-layout", "%int"),
    ("FragCoord", "PointCoord", "built-in", "PointCoord"),
    ("FragCoord", "Position", "built-in", "%pixel"),
    ("BuiltIn FragCoord", "Location 0", "location", "%pixel = OpVariable %in_vec4 Input"),
    ("OpDecorate %colour Location 0", "", "location", "%colour = OpVariable %out_vec4 Output"),
    ("OpDecorate %scene Binding 0", "", "location", "%scene = OpVariable %c_texture UniformConstant"),
    ("OpDecorate %Choice Block", "", "vulkan", "%p_Choice"),
    ("OriginUpperLeft", "OriginLowerLeft", "vulkan", "OriginLowerLeft"),
    ("OpBranch %loop", "OpStore %step_at %start OpBranch %loop", "vulkan", "%step_at"),
];

#[test]
fn each_edit_breaks_one_rule() {
    assert_eq!(marked(&check(SHADER)), []);
    assert_cases(UNIVERSAL, check);
}

#[test]
fn vulkans_rules_hold_only_in_vulkan() {
    assert_eq!(marked(&in_vulkan(SHADER, Environment::Vulkan1_2)), []);
    assert_eq!(marked(&in_vulkan(SHADER, Environment::Vulkan1_1)), [("spirv-vulkan", "1.4")]);
    assert_cases(VULKAN, |input| in_vulkan(input, Environment::Vulkan1_2));
    for (old, new, ..) in VULKAN {
        assert_eq!(marked(&check(edited(old, new))), [], "{old} as {new}");
    }
}

#[test]
fn a_kernel_rounds_only_conversions_and_marks_only_physical_pointers() {
    let codes = |header: &str, code: &str| {
        let text = format!(
            "OpCapability Kernel OpCapability Linkage {header} OpenCL OpDecorate %r FPRoundingMode RTZ
             %void = OpTypeVoid %type = OpTypeFunction %void %int = OpTypeInt 32 0 %float = OpTypeFloat 32
             %pointer = OpTypePointer Function %int %one = OpConstant %float 1
             %f = OpFunction %void None %type %entry = OpLabel %slot = OpVariable %pointer Function
             %r = {code} OpReturn OpFunctionEnd"
        );
        check(text).diagnostics().iter().map(|found| found.code.to_string()).collect::<Vec<_>>().join(" ")
    };
    let (logical, physical) = ("OpMemoryModel Logical", "OpCapability Addresses OpMemoryModel Physical64");
    let divides = r#"OpCapability RoundedDivideSqrtINTEL OpExtension "SPV_INTEL_rounded_divide_sqrt""#;
    assert_eq!(codes(logical, "OpFAdd %float %one %one"), "spirv-decoration");
    assert_eq!(codes(logical, "OpFDiv %float %one %one"), "spirv-capability");
    assert_eq!(codes(&format!("{divides} {logical}"), "OpFDiv %float %one %one"), "");
    assert_eq!(codes(physical, "OpConvertFToU %int %one OpLifetimeStart %slot 4"), "");
    assert_eq!(codes(logical, "OpConvertFToU %int %one OpLifetimeStart %slot 4"), "spirv-operand-type");
}

#[test]
fn a_link_keeps_the_environment() {
    let mut link = Permalink::default();
    link.env = Some(Environment::Vulkan1_1);
    assert_eq!(Permalink::decode(&link.encode()), Ok(link));
}

#[test]
fn a_fault_says_what_is_wanted_and_where_the_value_comes_from() {
    let analysis = check(edited("%texel %weight", "%texel %i"));
    let [fault] = analysis.diagnostics() else { panic!("{:?}", analysis.diagnostics()) };
    let wanted = "the `Scalar` of `OpVectorTimesScalar` must be of type `%float` (float32), but it is `%i`, of type `%int` (int32)";
    assert_eq!(fault.message, wanted);
    let related =
        fault.labels.iter().filter_map(|label| label.location.span).map(|span| &analysis.text()[span.range()]);
    assert_eq!(related.last(), Some("%i = OpPhi %int %zero %entry %next_i %advance"));
}

#[test]
fn a_misspelt_line_has_no_consequences() {
    let start = SHADER.find("OpCapability").unwrap();
    for (at, _) in SHADER.match_indices(" Op").filter(|&(at, _)| at > start) {
        let text = format!("{} OpX{}", &SHADER[..at], &SHADER[at + 3..]);
        for analysis in [check(text.as_str()), in_vulkan(text.as_str(), Environment::Vulkan1_3)] {
            let codes: Vec<_> = marked(&analysis).into_iter().map(|(code, _)| code).collect();
            assert_eq!(codes, ["spirv-syntax"], "{}", SHADER[at..].lines().next().unwrap());
        }
    }
}

#[test]
fn the_verdict_is_partial_only_where_something_is_unchecked() {
    let partial = |analysis: Analysis| -> Vec<String> {
        let qualifiers = analysis.verdict().qualifiers.clone().into_iter();
        qualifiers.filter(|it| it.kind == QualifierKind::Partial).map(|it| it.text).collect()
    };
    assert_eq!(partial(check(SHADER)), [""; 0]);
    let pointers = edited("OpCapability Shader", "OpCapability VariablePointersStorageBuffer");
    assert_eq!(partial(check(pointers)), ["not all rules are checked for VariablePointersStorageBuffer"]);
    assert_eq!(partial(in_vulkan(SHADER, Environment::Vulkan1_3)), ["only some of Vulkan's rules are checked"]);
}
