//! The examples in the menu. Their files are in `static/examples`.

use irlens_service::protocol::Cover;

use crate::panels::Tab;

pub struct Example {
    pub file: &'static str,
    pub title: &'static str,
    pub about: &'static str,
    tab: Tab,
    /// Text that the cursor starts on.
    pub landmark: &'static str,
}

impl Example {
    pub fn cover(&self) -> Cover {
        let name = self.file.rsplit('/').next().unwrap_or_default();
        Cover { name: name.to_owned(), tab: self.tab.id().to_owned(), ..Cover::default() }
    }
}

const fn example(
    file: &'static str,
    title: &'static str,
    about: &'static str,
    tab: Tab,
    landmark: &'static str,
) -> Example {
    Example { file, title, about, tab, landmark }
}

pub const FIRST: &Example = &GROUPS[0].1[0];

pub const GROUPS: [(&str, &[Example]); 4] = [
    (
        "LLVM IR",
        &[
            example("tour.ll", "A short tour", "Constants, a loop and metadata", Tab::Constants, "0x400921FB54442D18"),
            example(
                "constants.ll",
                "Every kind of constant",
                "Wide integers, all seven floats, padding",
                Tab::Constants,
                "{ i8 1, double 2.5, i16 3 }",
            ),
            example(
                "debug-info.ll",
                "Debug info",
                "Scopes, types and an inlined call",
                Tab::Metadata,
                "!DILocation(line: 3, column: 12, scope: !14, inlinedAt: !22)",
            ),
            example(
                "versions.ll",
                "Which LLVM reads this?",
                "New syntax, and what to write instead",
                Tab::Versions,
                "",
            ),
            example(
                "physics.bc",
                "Bitcode",
                "Clang's output, down to the bits",
                Tab::Bitstream,
                "0xK3F90DC305EF011888998",
            ),
        ],
    ),
    (
        "Mistakes",
        &[
            example(
                "mistakes.ll",
                "A front end's first bugs",
                "Several faults at once, some with fixes",
                Tab::Problems,
                "",
            ),
            example(
                "dominance.ll",
                "A value on one path only",
                "The path that skips it, drawn",
                Tab::Graph,
                "ret i32 %quotient",
            ),
            example("wrong-scope.ll", "A wrong !dbg", "LLVM would drop all debug info", Tab::Problems, ""),
            example("excerpt.ll", "An excerpt", "One function without its module", Tab::Problems, ""),
        ],
    ),
    (
        "Programs",
        &[
            example("run-primes.ll", "A sieve of primes", "Step through it, and watch its memory", Tab::Run, ""),
            example("run-overflow.ll", "Valid, and wrong", "An overflow that ends as poison", Tab::Run, ""),
        ],
    ),
    (
        "Shaders",
        &[
            example("shaders/blur.dxil", "Compute shader", "A container with bindings and its HLSL", Tab::Dxil, ""),
            example("shaders/histogram.ll", "DXIL listing", "Try 2048 threads", Tab::Dxil, "!{i32 8, i32 8, i32 1}"),
            example("shaders/lit-surface.dxil", "Pixel shader", "Signatures, packed into registers", Tab::Dxil, ""),
            example(
                "shaders/ray-tracing.dxil",
                "Ray-tracing library",
                "Three entries with their payloads",
                Tab::Dxil,
                "",
            ),
            example("shaders/work-graph.dxil", "Work graph", "Nodes with their inputs and outputs", Tab::Dxil, ""),
            example(
                "shaders/before-lowering.ll",
                "HLSL from Clang",
                "The entries that it will lower to",
                Tab::Dxil,
                "",
            ),
            example("shaders/particles.spv", "SPIR-V binary", "Specialisation constants", Tab::Constants, ""),
            example(
                "shaders/soft-focus.spvasm",
                "SPIR-V fragment shader",
                "Bindings, a block and a loop",
                Tab::Dxil,
                "",
            ),
            example(
                "shaders/kernel-constants.spvasm",
                "SPIR-V assembly",
                "Samplers, pipes and composites",
                Tab::Constants,
                "",
            ),
        ],
    ),
];

pub fn named(file: &str) -> Option<&'static Example> {
    GROUPS.iter().flat_map(|(_, examples)| *examples).find(|example| example.file == file)
}
