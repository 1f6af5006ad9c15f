//! Formats that people mistake for bitcode, with what to do about each.

/// A format that irlens recognises but does not read.
pub(super) struct Foreign {
    offset: usize,
    magic: &'static [u8],
    pub(super) what: &'static str,
    pub(super) advice: &'static str,
}

const fn starts(magic: &'static [u8], what: &'static str, advice: &'static str) -> Foreign {
    Foreign { offset: 0, magic, what, advice }
}

const EMIT_IR: &str = "compile its source with `clang -S -emit-llvm` to get IR";
const NOT_IR: &str = "open a `.ll`, `.bc`, DXIL or SPIR-V file instead";
const UNBUNDLE: &str = "unpack it with `clang-offload-bundler --unbundle`";
const UNLINKED: &str = "open the `.obj` or `.lib` files that it was linked from";

const FORMATS: &[Foreign] = &[
    starts(b"\x1f\x8b", "compressed with gzip", "unpack it with `gunzip` first"),
    starts(b"\xfd7zXZ\0", "compressed with xz", "unpack it with `unxz` first"),
    starts(b"\x28\xb5\x2f\xfd", "compressed with Zstandard", "unpack it with `unzstd` first"),
    starts(b"\x04\x22\x4d\x18", "compressed with LZ4", "unpack it with `unlz4` first"),
    Foreign { offset: 4, magic: b"1AY&SY", what: "compressed with bzip2", advice: "unpack it with `bunzip2` first" },
    starts(b"PK\x03\x04", "a zip archive", "unpack it with `unzip` first"),
    starts(b"7z\xbc\xaf\x27\x1c", "a 7-Zip archive", "unpack it with `7z x` first"),
    Foreign { offset: 257, magic: b"ustar", what: "a tar archive", advice: "unpack it with `tar -xf` first" },
    starts(b"xar!\0", "a xar archive", "unpack it with `xar -xf` first"),
    starts(b"!<thin>\n", "a thin archive, which only names other files", "open those files; `ar t` lists them"),
    starts(b"MZ", "a Windows program or DLL", UNLINKED),
    starts(b"CPCH", "a Clang precompiled header or module, which holds syntax trees and no IR", EMIT_IR),
    starts(b"DIAG", "a file of Clang diagnostics, which holds no IR", EMIT_IR),
    starts(b"RMRK", "a file of optimisation remarks, which holds no IR", "read it with `llvm-remarkutil`"),
    starts(b"\xe2\x9c\xa8\x0e", "a Swift module, which holds no IR", "compile its source with `swiftc -emit-ir`"),
    starts(b"ML\xefR", "MLIR bytecode", "lower it and run `mlir-translate --mlir-to-llvmir`"),
    starts(b"MTLB", "a Metal library", "open the `.air` files that it was made from"),
    starts(b"PEXE", "PNaCl bitcode, which is a format of its own", "convert it with `pnacl-thaw`"),
    starts(b"__CLANG_OFFLOAD_BUNDLE__", "a Clang offload bundle", UNBUNDLE),
    starts(b"CCOB", "a compressed Clang offload bundle", UNBUNDLE),
    starts(b"\x50\xed\x55\xba", "a CUDA fat binary", EMIT_IR),
    starts(b"rust\0\0\0", "Rust crate metadata, which holds no IR", "compile the crate with `--emit=llvm-bc`"),
    starts(b"\xca\xfe\xba\xbe\0\0\0", "a Java class file", NOT_IR),
    starts(b"\x89PNG", "a PNG image", NOT_IR),
    starts(b"\xff\xd8\xff", "a JPEG image", NOT_IR),
    starts(b"%PDF-1.", "a PDF document", NOT_IR),
];

pub(super) fn recognize(bytes: &[u8]) -> Option<&'static Foreign> {
    // Short magic numbers are mostly printable, and text that happens to hold one is still text.
    let head = &bytes[..bytes.len().min(512)];
    let binary = head.contains(&0) || std::str::from_utf8(head).is_err_and(|error| error.error_len().is_some());
    FORMATS.iter().find(|format| {
        let matches = bytes.get(format.offset..).is_some_and(|rest| rest.starts_with(format.magic));
        matches && (binary || format.magic.len() >= 7)
    })
}
