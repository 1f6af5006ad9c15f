use crate::{Analysis, Format, Options, analyze};

const TWICE: &[u8] = include_bytes!("../../tests/bitcode/twice.bc");
const ELF: &[u8] = include_bytes!("../../tests/bitcode/elf.o");
const MACH_O: &[u8] = include_bytes!("../../tests/bitcode/macho.o");
const COFF: &[u8] = include_bytes!("../../tests/bitcode/coff.obj");
const NO_BITCODE: &[u8] = include_bytes!("../../tests/bitcode/no-bitcode.o");
const TWO_MODULES: &[u8] = include_bytes!("../../tests/bitcode/two-modules.bc");

fn read(bytes: &[u8]) -> Analysis {
    analyze(bytes, Options::default())
}

fn wrapper(stream: &[u8]) -> Vec<u8> {
    let header = [0x0B17_C0DE, 0, 20, stream.len() as u32, 7].map(u32::to_le_bytes);
    [header.as_flattened(), stream, &[0; 12]].concat()
}

fn archive(members: &[(&str, &[u8])]) -> Vec<u8> {
    members.iter().fold(b"!<arch>\n".to_vec(), |archive, (name, bytes)| {
        let header = format!("{:16}{:<12}{:<6}{:<6}{:<8}{:<10}`\n", format!("{name}/"), 0, 0, 0, 644, bytes.len());
        [&archive, header.as_bytes(), bytes, &b"\n"[..bytes.len() % 2]].concat()
    })
}

/// One slice for arm64.
fn universal(slice: &[u8]) -> Vec<u8> {
    let header = [0xCAFE_BABE, 1, 0x0100_000C, 0, 32, slice.len() as u32, 2, 0].map(u32::to_be_bytes);
    [header.as_flattened(), slice].concat()
}

fn wasm(stream: &[u8]) -> Vec<u8> {
    let size = 8 + stream.len();
    let header = [0, size as u8 | 0x80, (size >> 7) as u8];
    [b"\0asm\x01\0\0\0", &header[..], b"\x07.llvmbc", stream, b"\0\x11\x04nextsection body"].concat()
}

fn messages(analysis: &Analysis) -> Vec<&str> {
    analysis.diagnostics().iter().map(|diagnostic| diagnostic.message.as_str()).collect()
}

#[test]
fn bitcode_is_found_in_every_container() {
    let nested = universal(&archive(&[("a.o", MACH_O)]));
    let files = [TWICE, &wrapper(TWICE), ELF, MACH_O, COFF, &wasm(TWICE), &archive(&[("a.bc", TWICE)]), &nested];
    for (index, file) in files.into_iter().enumerate() {
        let analysis = read(file);
        assert_eq!(messages(&analysis), [""; 0], "file {index}");
        assert!(analysis.print().contains("define i32 @twice(i32 %n)"), "file {index}");
    }
    assert_eq!(read(&nested).members(), ["aarch64: a.o"]);
}

#[test]
fn each_module_is_a_member() {
    let members: [(_, &[u8]); 4] = [("notes", b"odd"), ("plain.o", NO_BITCODE), ("a.o", ELF), ("b.bc", TWO_MODULES)];
    let mut analysis = read(&archive(&members));
    assert_eq!(analysis.members(), ["a.o", "b.bc: module 1", "b.bc: module 2"]);
    for (member, function) in ["@twice(", "@twice(", "@arithmetic("].into_iter().enumerate() {
        analysis.select(member);
        assert!(analysis.is_valid() && analysis.print().contains(function), "member {member}");
    }
}

#[test]
fn streams_may_follow_each_other_as_a_linker_leaves_them() {
    let mut analysis = read(&[&wrapper(TWICE), TWICE, &[0; 4], TWICE].concat());
    assert_eq!(analysis.members().len(), 3);
    for member in 0..3 {
        analysis.select(member);
        assert_eq!(messages(&analysis), [""; 0], "member {member}");
    }
}

#[test]
fn a_file_without_bitcode_says_what_it_is() {
    let cases: [(&[u8], &str); 7] = [
        (NO_BITCODE, "this ELF file holds no LLVM bitcode"),
        (&archive(&[("plain.o", NO_BITCODE)]), "this archive holds no LLVM bitcode"),
        (&wasm(&[0; 200]), "this WebAssembly file has a section for bitcode, but no module in it"),
        (&ELF[..100], "the headers of this object file are cut off or damaged"),
        (&wrapper(b"text"), "the header of this wrapper does not point at bitcode"),
        (b"\x1f\x8b\x08\0\0\0", "this file is compressed with gzip; unpack it with `gunzip` first"),
        (
            b"\xca\xfe\xba\xbe\0\0\0\x41",
            "this file is a Java class file; open a `.ll`, `.bc`, DXIL or SPIR-V file instead",
        ),
    ];
    for (file, message) in cases {
        let analysis = read(file);
        assert_eq!((analysis.format(), messages(&analysis)), (Format::Unknown, vec![message]));
    }
}

#[test]
fn a_cut_archive_keeps_its_whole_members() {
    let whole = archive(&[("a.bc", TWICE), ("b.bc", TWICE)]);
    let mut analysis = read(&whole[..whole.len() - 600]);
    assert!(analysis.print().contains("@twice"));
    analysis.select(1);
    assert!(!analysis.is_valid());
}

/// A 64-bit ELF object with a `.llvmbc` section for each of the contents. `flags` may say that they are compressed.
fn elf(contents: &[&[u8]], flags: u64) -> Vec<u8> {
    const NAMES: &[u8] = b"\0.llvmbc\0\0\0\0\0\0\0\0";
    let header = |name: u64, kind: u64, flags, offset: usize, size: usize| {
        [name | kind << 32, flags, 0, offset as u64, size as u64, 0, 1, 0]
    };
    let (mut body, mut table) = (NAMES.to_vec(), vec![[0; 8], header(0, 3, 0, 64, NAMES.len())]);
    for content in contents {
        table.push(header(1, 1, flags, 64 + body.len(), content.len()));
        body.extend(*content);
    }
    let counts = 64 << 16 | (table.len() as u64) << 32 | 1 << 48;
    let start = [0x0001_0102_464C_457F, 0, 0x0001_003E_0001, 0, 0, 64 + body.len() as u64, 64 << 32, counts];
    let bytes = |words: &[u64]| words.iter().flat_map(|word| word.to_le_bytes()).collect::<Vec<_>>();
    [bytes(&start), body, bytes(table.as_flattened())].concat()
}

/// The byte at which the first diagnostic stands.
fn first_byte(analysis: &Analysis) -> usize {
    analysis.diagnostics()[0].location.bits.unwrap().start as usize / 8
}

#[test]
fn every_section_of_bitcode_is_read() {
    let analysis = read(&elf(&[TWICE, &TWICE[..600]], 0));
    assert_eq!((analysis.members(), analysis.broken_members()), (vec!["section 1", "section 2"], &[1][..]));
}

#[test]
fn compressed_sections_offloading_binaries_and_nested_archives_are_opened() {
    const COMPRESSED: u64 = 0x800;
    let header = [1, TWICE.len() as u64, 1].map(u64::to_le_bytes);
    let packed = [header.as_flattened(), &miniz_oxide::deflate::compress_to_vec_zlib(TWICE, 6)].concat();
    let size = TWICE.len() as u64;
    let offload = [0x1_AD10_FF10, 104 + size, 32, 40, 2, 72, 1, 104, size, 88, 93].map(u64::to_le_bytes);
    let offload = [offload.as_flattened(), b"arch\0gfx90a\0\0\0\0\0", TWICE].concat();
    let inner = archive(&[("packed.o", &elf(&[&packed], COMPRESSED)), ("host.o", &elf(&[&offload], 0))]);
    let analysis = read(&archive(&[("inner.a", &inner)]));
    assert_eq!(analysis.members(), ["inner.a: host.o: gfx90a", "inner.a: packed.o"]);
    assert!(analysis.is_file_valid() && analysis.verdict().qualifiers.is_empty());
    let deep = (0..20).fold(TWICE.to_vec(), |inner, _| archive(&[("a", &inner)]));
    assert_eq!(messages(&read(&deep)), ["containers are nested more than 16 deep here"]);
}

#[test]
fn a_member_with_a_damaged_magic_number_is_reported() {
    let damaged = [b"XC", &TWICE[2..]].concat();
    let analysis = read(&archive(&[("b", &damaged), ("a.bc", TWICE), ("notes", b"odd")]));
    assert_eq!(messages(&analysis), ["the part `b` should hold code, but its magic number is damaged"]);
    assert_eq!((first_byte(&analysis), analysis.verdict().qualifiers[0].text.as_str()), (68, "1 member skipped"));
}

#[test]
fn a_cut_in_a_header_has_its_place() {
    let first = archive(&[("a.bc", TWICE)]).len();
    assert_eq!(first_byte(&read(&archive(&[("a.bc", TWICE), ("b.bc", TWICE)])[..first + 20])), first);
    assert_eq!(first_byte(&read(&ELF[..100])), 99);
}

#[test]
fn text_that_begins_like_a_magic_number_is_text() {
    for text in ["MZ is no IR", "DIAGNOSTICS follow, in this long line"] {
        assert_eq!(read(text.as_bytes()).format(), Format::Text);
    }
}
