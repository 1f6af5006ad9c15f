mod rules;
mod views;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;

use irlens_core::spirv::Environment;
use irlens_core::view::{GraphKind, TreeState, View};
use irlens_core::{Analysis, Options, Severity, analyze};

const KERNEL: &str = include_str!("../../../static/examples/shaders/kernel-constants.spvasm");
const SHADER: &str = include_str!("../../../static/examples/shaders/soft-focus.spvasm");
const PARTICLES: &[u8] = include_bytes!("../../../static/examples/shaders/particles.spv");

fn check(input: impl Into<Vec<u8>>) -> Analysis {
    analyze(input, Options::default())
}

/// The code of each diagnostic, and the text that it marks.
fn marked(analysis: &Analysis) -> Vec<(&str, &str)> {
    let text = |found: &irlens_core::Diagnostic| found.location.span.map_or("", |span| &analysis.text()[span.range()]);
    analysis.diagnostics().iter().map(|found| (found.code.as_str(), text(found))).collect()
}

fn binary(text: &str) -> Vec<u8> {
    let module = irlens_spirv::read_text(text, None, &mut Default::default());
    module.words().iter().flat_map(|word| word.to_le_bytes()).collect()
}

/// The words after the header.
fn body(analysis: &Analysis) -> Vec<u32> {
    let out = &mut Default::default();
    let module = match analysis.bytes() {
        [] => irlens_spirv::read_text(analysis.text(), None, out),
        file => irlens_spirv::read_binary(file, None, out),
    };
    module.words().iter().skip(5).copied().collect()
}

#[test]
fn one_mistake_is_one_error_in_its_place() {
    assert_eq!(marked(&check(KERNEL)), []);
    let cases = [
        ("OpTypeFloat 32", "OpTypeFlaot 32", "spirv-syntax", "OpTypeFlaot"),
        ("Capability Int64", "Capability Int46", "spirv-syntax", "Int46"),
        ("%uint 2\n", "%uint -2\n", "spirv-syntax", "-2"),
        ("OpCapability Int64", "", "spirv-capability", "64"),
        (
            "%tone %one",
            "%tone %one %one",
            "spirv-composite-count",
            "%grey = OpConstantComposite %float4 %tone %tone %tone %one %one",
        ),
        ("%tone %one", "%tone %two", "spirv-constituent", "%two"),
        ("OpConstantTrue", "OpSpecConstantTrue", "spirv-constituent", "%yes"),
        ("%tone %one", "%tone %uno", "spirv-undefined-id", "%uno"),
        ("%tone %one", "%tone %grey", "spirv-early-use", "%grey"),
        ("%nan =", "%one =", "spirv-duplicate-id", "%one"),
        ("0x1.554p-2", "!0x13555", "spirv-high-bits", "!0x13555"),
        ("Null %material", "Null %sampler", "spirv-null", "%sampler"),
        ("%taps %two", "%taps %uint", "spirv-spec-operation", "%uint"),
        ("IMul", "Dot", "spirv-spec-operation", "Dot"),
        ("%taps SpecId", "%two SpecId", "spirv-spec-id", "%two"),
    ];
    for (old, new, code, text) in cases {
        let analysis = check(KERNEL.replacen(old, new, 1));
        assert_eq!(marked(&analysis), [(code, text)], "{new}");
    }
}

#[test]
fn constants_are_decoded() {
    let constants = check(KERNEL).spirv().unwrap().constants;
    let values: Vec<_> = constants.iter().map(|constant| constant.value.as_str()).skip(10).collect();
    let expected =
        ["Repeat, normalised, Linear", "1024 packets of 16 bytes, aligned to 16", "8", "false", "IMul %taps %two"];
    assert_eq!(values, expected);
    assert_eq!(constants[2].bits.as_deref(), Some("0x9e3779b97f4a7c15"));
    assert_eq!((constants[12].id, constants[12].spec_id), (1, Some(0)));
    assert_eq!(constants[8].type_name, "struct {vec4<float32>, float16, bool}");
}

#[test]
fn a_binary_reads_the_same_in_either_byte_order_and_from_its_listing() {
    let analysis = check(PARTICLES);
    assert_eq!(marked(&analysis), []);
    let report = analysis.spirv().unwrap();
    assert_eq!(report.entry_points[0].local_size, Some([64, 1, 1]));
    assert_eq!(
        report.constants.iter().find(|constant| constant.name.as_deref() == Some("STEPS")).unwrap().spec_id,
        Some(3)
    );

    let swapped: Vec<u8> = PARTICLES.chunks(4).flat_map(|word| word.iter().rev()).copied().collect();
    assert_eq!(check(swapped).text(), analysis.text());
    assert_eq!(body(&check(analysis.text())), body(&analysis));
}

#[test]
fn an_unknown_opcode_is_an_error_unless_an_unknown_extension_may_add_it() {
    let extra = [0x0003_fff0u32, 900, 7].map(u32::to_le_bytes).concat();
    assert_eq!(marked(&check([PARTICLES, &extra].concat())), [("spirv-operand", "OpUnknown(65520, 3)")]);

    let newer = SHADER.replace("%glsl =", "OpExtension \"SPV_EXT_future\"\n%glsl =");
    let analysis = check([binary(&newer), extra].concat());
    assert_eq!(marked(&analysis), [("spirv-unknown", "OpUnknown(65520, 3)")]);
    assert!(analysis.is_valid() && analysis.text().ends_with("OpUnknown(65520, 3) 900 7\n"));
    assert_eq!(analysis.spirv().unwrap().unchecked, ["an unknown opcode"]);
    assert_eq!(body(&check(analysis.text())), body(&analysis));
}

#[test]
fn a_binary_that_is_cut_within_a_word_has_one_error() {
    for len in (5..PARTICLES.len()).step_by(44) {
        let analysis = check(&PARTICLES[..len]);
        let errors: Vec<_> = analysis.diagnostics().iter().filter(|found| found.severity == Severity::Error).collect();
        assert_eq!((errors.len(), errors[0].code.as_str()), (1, "spirv-truncated"), "{len}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 300, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_damaged_binary_can_still_be_shown(is_compute: bool, edits in vec((any::<Index>(), 0..90u8), 1..4), cursor: Index) {
        let mut file = if is_compute { PARTICLES.to_vec() } else { binary(SHADER) };
        // Small numbers in the low byte of a word are ids, opcodes and enumerants that exist.
        for (word, byte) in edits {
            let at = 20 + word.index(file.len() / 4 - 5) * 4;
            file[at] = byte;
        }
        let mut options = Options::default();
        options.env = Some(Environment::Vulkan1_3);
        let analysis = analyze(file, options);
        let rows = analysis.rows(View::Constants, &TreeState::default(), 0..100);
        prop_assert!(rows.total as usize >= analysis.spirv().unwrap().constants.len());
        prop_assert_eq!(&analysis.shader_sections()[0].title, "SPIR-V");
        let cursor = cursor.index(analysis.text().len()) as u32;
        prop_assert!(analysis.hover(cursor).is_none_or(|hover| hover.span.start <= cursor && cursor <= hover.span.end));
        let graph = analysis.graph(GraphKind::ControlFlow, cursor).unwrap_or_default();
        prop_assert!(graph.edges.iter().all(|edge| (edge.from.max(edge.to) as usize) < graph.nodes.len()));
    }
}
