//! The data layouts of targets, cut down to the parts that decide sizes, alignments and address spaces.

/// The architectures, of which one must start the triple; words, of which one must be in it; a name; the layout.
type Row = (&'static str, &'static str, &'static str, &'static str);

const X86: &str = "i386 i486 i586 i686";
const APPLE: &str = "apple darwin";

/// The first row that fits counts.
#[rustfmt::skip]
const ROWS: &[Row] = &[
    ("x86_64 amd64", "x32", "that of x32", "e-p:32:32-i64:64-i128:128-f80:128"),
    ("x86_64 amd64", "", "that of x86-64", "e-p270:32:32-p271:32:32-i64:64-i128:128-f80:128"),
    (X86, "windows-gnu mingw cygwin cygnus", "that of x86 with MinGW", "e-p:32:32-i64:64-i128:128-f80:32"),
    (X86, "windows win32", "that of x86 on Windows", "e-p:32:32-i64:64-i128:128-f80:128"),
    (X86, APPLE, "that of x86 on Darwin", "e-p:32:32-i128:128-f64:32-f80:128"),
    (X86, "", "that of x86", "e-p:32:32-i128:128-f64:32-f80:32"),
    ("arm64_32 aarch64_32", "", "that of arm64_32", "e-p:32:32-i64:64-i128:128"),
    ("aarch64_be", "", "that of big-endian AArch64", "E-i64:64-i128:128"),
    ("aarch64 arm64", "", "that of AArch64", "e-i64:64-i128:128"),
    ("armeb thumbeb", "", "that of big-endian ARM", "E-p:32:32-i64:64-v128:64"),
    ("armv7k thumbv7k", "", "that of ARM on watchOS", "e-p:32:32-i64:64"),
    ("arm thumb", APPLE, "that of ARM on Darwin", "e-p:32:32-f64:32-v64:32-v128:32"),
    ("arm thumb", "", "that of ARM", "e-p:32:32-i64:64-v128:64"),
    ("riscv32", "", "that of 32-bit RISC-V", "e-p:32:32-i64:64"),
    ("riscv64", "", "that of 64-bit RISC-V", "e-i64:64-i128:128"),
    ("loongarch32", "", "that of 32-bit LoongArch", "e-p:32:32-i64:64"),
    ("loongarch64", "", "that of 64-bit LoongArch", "e-i64:64-i128:128"),
    ("powerpc64le ppc64le", "", "that of little-endian 64-bit PowerPC", "e-i64:64-i128:128"),
    ("powerpc64 ppc64", "aix", "that of 64-bit AIX", "E-i64:64-i128:128-f64:32"),
    ("powerpc64 ppc64", "", "that of 64-bit PowerPC", "E-i64:64-i128:128"),
    ("powerpcle ppcle", "", "that of little-endian PowerPC", "e-p:32:32-i64:64"),
    ("powerpc ppc", "aix", "that of 32-bit AIX", "E-p:32:32-i64:64-f64:32"),
    ("powerpc ppc", "", "that of PowerPC", "E-p:32:32-i64:64"),
    ("s390x systemz", "", "that of SystemZ", "E-i64:64-f128:64-v128:64"),
    ("mips64el", "", "that of little-endian MIPS64", "e-i64:64-i128:128"),
    ("mips64", "", "that of MIPS64", "E-i64:64-i128:128"),
    ("mipsel", "", "that of little-endian MIPS", "e-p:32:32-i64:64"),
    ("mips", "", "that of MIPS", "E-p:32:32-i64:64"),
    ("sparcv9 sparc64", "", "that of SPARC V9", "E-i64:64-i128:128"),
    ("sparc", "", "that of SPARC", "E-p:32:32-i64:64-i128:128-f128:64"),
    ("wasm32", "", "that of 32-bit WebAssembly", "e-p:32:32-p10:8:8-p20:8:8-i64:64-i128:128"),
    ("wasm64", "", "that of 64-bit WebAssembly", "e-p10:8:8-p20:8:8-i64:64-i128:128"),
    ("nvptx64", "", "that of 64-bit NVPTX", "e-p6:32:32-i64:64-i128:128-i256:256"),
    ("nvptx", "", "that of 32-bit NVPTX", "e-p:32:32-i64:64-i128:128-i256:256"),
    ("amdgcn amdgpu", "", "that of AMDGPU",
        "e-p2:32:32-p3:32:32-p5:32:32-p6:32:32-p7:160:256:256:32-p8:128:128:128:48-p9:192:256:256:32-i64:64-A5-G1"),
    ("spir64 spirv64", "", "that of 64-bit SPIR", "e-i64:64-G1"),
    ("spir- spirv32", "", "that of 32-bit SPIR", "e-p:32:32-i64:64-G1"),
    ("bpfeb", "", "that of big-endian BPF", "E-i64:64-i128:128"),
    ("bpf", "", "that of BPF", "e-i64:64-i128:128"),
    ("avr", "", "that of AVR", "e-P1-p:16:8-i16:8-i32:8-i64:8-f32:8-f64:8"),
    ("msp430", "", "that of MSP430", "e-p:16:16-i32:16-i64:16-f32:16-f64:16"),
    ("hexagon", "", "that of Hexagon", "e-p:32:32-i64:64"),
    ("m68k", "", "that of the 68000", "E-p:32:16-i32:16"),
];

/// Whose layout fits a triple, and that layout.
pub(super) fn layout_of(triple: &str) -> (&'static str, &'static str) {
    let fits = |&&(architectures, words, ..): &&Row| {
        architectures.split(' ').any(|start| triple.starts_with(start))
            && words.split(' ').any(|it| triple.contains(it))
    };
    ROWS.iter()
        .find(fits)
        .map_or(("LLVM's default (64-bit pointers, `i64` aligned to 4 bytes)", ""), |row| (row.2, row.3))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ir::layout::DataLayout;

    #[test]
    fn every_layout_is_sound_and_no_row_is_hidden() {
        for &(architectures, words, whose, layout) in ROWS {
            assert_eq!(DataLayout::parse_leniently(layout.as_bytes()).1, None, "{whose}");
            for (start, word) in architectures.split(' ').flat_map(|start| words.split(' ').map(move |it| (start, it)))
            {
                assert_eq!(layout_of(&format!("{start}-unknown-{word}")).0, whose);
            }
        }
    }
}
