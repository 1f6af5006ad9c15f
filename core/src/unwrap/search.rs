//! Finds the streams of bitcode in wrappers, objects and archives, however these are nested.

use std::ops::Range;

use object::macho::{FatArch32, FatArch64};
use object::read::archive::ArchiveFile;
use object::read::macho::{FatArch, MachOFatFile};
use object::{CompressedFileRange, CompressionFormat, FileKind, Object, ObjectSection};

use super::{DAMAGED_CONTAINER, Member, NO_BITCODE, UNSUPPORTED_FORMAT, headers, offload, wasm};
use crate::{MAX_INPUT_BYTES, Span};
use irlens_llvm::bitcode;
use irlens_llvm::diagnostic::{Findings, Place, Rule};

const WRAPPER_MAGIC: &[u8; 4] = b"\xDE\xC0\x17\x0B";

/// Where `-fembed-bitcode` and `-ffat-lto-objects` put a module, in ELF, COFF and wasm, and in Mach-O, and where
/// offloading puts those for devices.
const SECTIONS: &[&str] = &[".llvmbc", ".llvm.lto", "__bitcode", ".llvm.offloading"];

/// How deep containers may nest. Real ones reach five: a universal binary, an archive, an object, an offloading
/// binary and another object.
const MAX_DEPTH: usize = 16;

/// Each member of the file repeats what is wrong with its containers, so beyond these the faults are only counted.
const MAX_LISTED_FAULTS: usize = 10;

/// A Java class file begins as a universal binary does, with a version of 45 or more in the place of this count.
const MAX_ARCHITECTURES: u8 = 32;

/// Each module of a stream is found by walking past those before it.
const MAX_MODULES_IN_STREAM: usize = 1000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Container {
    Universal,
    Archive,
    Object,
    Offload,
    Bitcode,
}

pub(super) fn container(bytes: &[u8]) -> Option<Container> {
    if bytes.starts_with(bitcode::MAGIC) || bytes.starts_with(WRAPPER_MAGIC) {
        return Some(Container::Bitcode);
    }
    match bytes {
        _ if bytes.starts_with(offload::MAGIC) => Some(Container::Offload),
        [b'!', b'<', b'a', b'r', b'c', b'h', b'>', b'\n', ..] => Some(Container::Archive),
        [0xCA, 0xFE, 0xBA, 0xBE | 0xBF, 0, 0, 0, ..=MAX_ARCHITECTURES, ..] => Some(Container::Universal),
        [0x7F, b'E', b'L', b'F', ..] | [0, b'a', b's', b'm', ..] => Some(Container::Object),
        _ => match FileKind::parse(bytes).ok()? {
            FileKind::MachO32 | FileKind::MachO64 | FileKind::CoffBig => Some(Container::Object),
            // COFF's magic is two bytes that text could begin with, but objects have no optional header.
            FileKind::Coff if bytes.get(16..18) == Some(&[0, 0]) => Some(Container::Object),
            _ => None,
        },
    }
}

/// The modules in a file and the number of an archive's members that hold none. If there are no modules, the reason has
/// been reported. Compressed sections are unpacked onto the end of the file.
pub(super) fn members(outer: Container, file: &mut Vec<u8>, out: &mut Findings) -> (Vec<Member>, usize) {
    let mut search = Search { file, found: Found::default(), depth: 0, out };
    search.visit(outer, "", 0..file.len());
    let mut found = search.found;
    for (name, section) in std::mem::take(&mut found.unpacked) {
        // Bitstreams count words from a multiple of four.
        file.resize(file.len().next_multiple_of(4), 0);
        let range = file.len()..file.len() + section.len();
        file.extend(section);
        let mut search = Search { file, found, depth: 0, out };
        search.streams(&name, range);
        found = search.found;
    }
    if let more @ 1.. = found.faults.saturating_sub(MAX_LISTED_FAULTS) {
        out.report(&DAMAGED_CONTAINER, format!("{more} more of this file's parts cannot be read"));
    }
    if found.members.is_empty() && found.faults == 0 {
        let what = match (outer, FileKind::parse(&file[..])) {
            (Container::Archive, _) => "archive",
            (Container::Universal, _) => "universal binary",
            (Container::Offload, _) => "offloading binary",
            (_, Ok(FileKind::Elf32 | FileKind::Elf64)) => "ELF file",
            (_, Ok(FileKind::MachO32 | FileKind::MachO64)) => "Mach-O file",
            _ if file.starts_with(wasm::MAGIC) => "WebAssembly file",
            _ => "COFF object",
        };
        let holds =
            if found.marker { "has a section for bitcode, but no module in it" } else { "holds no LLVM bitcode" };
        out.report(&NO_BITCODE, format!("this {what} {holds}")).note(
            "compile with `clang -flto` or `clang -fembed-bitcode`, or with `rustc --emit=llvm-bc`, to keep the bitcode",
        );
    }
    (found.members, found.skipped)
}

#[derive(Default)]
struct Found {
    members: Vec<Member>,
    /// Sections that were compressed, each with the name of its object.
    unpacked: Vec<(String, Vec<u8>)>,
    unpacked_bytes: usize,
    /// How many members of archives hold no bitcode.
    skipped: usize,
    faults: usize,
    /// Whether a section for bitcode was found, even an empty one.
    marker: bool,
}

impl Found {
    fn count(&self) -> usize {
        self.members.len() + self.unpacked.len() + self.skipped + self.faults
    }
}

struct Search<'a> {
    file: &'a [u8],
    found: Found,
    depth: usize,
    out: &'a mut Findings,
}

/// A part of a container.
struct Part {
    name: String,
    /// Its offset in the container, and its size.
    place: (u64, u64),
    /// Whether it is known to be bitcode or an object, so that anything else is damage.
    is_code: bool,
}

impl Search<'_> {
    fn visit(&mut self, container: Container, name: &str, range: Range<usize>) {
        if self.depth == MAX_DEPTH {
            let message = format!("containers are nested more than {MAX_DEPTH} deep here");
            return self.fault(&UNSUPPORTED_FORMAT, message, range.start);
        }
        let (bytes, mut parts) = (&self.file[range.clone()], Vec::new());
        // Each gives the offset of a fault, and the parts before that.
        let (what, fault) = match container {
            Container::Universal if bytes[3] == 0xBE => ("universal binary", slices::<FatArch32>(bytes, &mut parts)),
            Container::Universal => ("universal binary", slices::<FatArch64>(bytes, &mut parts)),
            Container::Archive => ("archive", archive_members(bytes, name, &mut parts)),
            Container::Object => ("object file", self.sections(name, range.clone(), &mut parts)),
            Container::Offload => ("offloading binary", images(bytes, name, &mut parts)),
            Container::Bitcode => return self.streams(name, range),
        };
        // Parts that overlap could make a small file hold any number of modules.
        let mut places: Vec<_> = parts.iter().map(|part| part.place).filter(|&(_, size)| size > 0).collect();
        places.sort();
        let overlap = places.windows(2).find(|pair| pair[0].0.saturating_add(pair[0].1) > pair[1].0);
        if let Some(fault) = fault.err().or(overlap.map(|pair| (bytes.len() - 1).min(pair[1].0 as usize))) {
            let message = format!("the headers of {} are cut off or damaged", subject(what, name));
            self.fault(&DAMAGED_CONTAINER, message, range.start + fault);
        }
        self.depth += 1;
        for part in parts.iter().filter(|_| overlap.is_none()) {
            let before = self.found.count();
            self.part(&range, part);
            self.found.skipped += usize::from(container == Container::Archive && self.found.count() == before);
        }
        self.depth -= 1;
    }

    fn fault(&mut self, rule: &'static Rule, message: String, byte: usize) {
        self.found.faults += 1;
        if self.found.faults <= MAX_LISTED_FAULTS {
            self.out.report(rule, message).at(Place::Bits(Span::new(byte * 8, byte * 8 + 8)), "");
        }
    }

    /// Looks into a part of a container. What lies past the end of `outer` is missing, which its reader will say.
    fn part(&mut self, outer: &Range<usize>, &Part { ref name, place: (offset, size), is_code }: &Part) {
        let within = |offset: u64| outer.start + offset.min(outer.len() as u64) as usize;
        let range = within(offset)..within(offset.saturating_add(size));
        let bytes = &self.file[range.clone()];
        match container(bytes) {
            Some(inner) => self.visit(inner, name, range),
            None if (range.len() as u64) < size => {
                self.fault(&DAMAGED_CONTAINER, format!("{} is cut off", subject("part", name)), outer.end - 1)
            }
            None if has_damaged_magic(bytes, is_code) => {
                let message = format!("{} should hold code, but its magic number is damaged", subject("part", name));
                self.fault(&DAMAGED_CONTAINER, message, range.start);
            }
            None => {}
        }
    }

    fn sections(&mut self, name: &str, range: Range<usize>, parts: &mut Vec<Part>) -> Result<(), usize> {
        let bytes = &self.file[range.clone()];
        let mut places = Vec::new();
        if bytes.starts_with(wasm::MAGIC) {
            places = wasm::custom_sections(bytes, SECTIONS).ok_or(bytes.len() - 1)?;
        } else {
            let damaged = |_| headers::fault_in_object(bytes);
            for section in object::File::parse(bytes).map_err(damaged)?.sections() {
                if section.name().is_ok_and(|name| SECTIONS.contains(&name)) {
                    match section.compressed_file_range().map_err(damaged)? {
                        plain if plain.format == CompressionFormat::None => {
                            places.push((plain.offset, plain.compressed_size))
                        }
                        packed => self.unpack(name, &range, packed),
                    }
                }
            }
        }
        self.found.marker |= !places.is_empty();
        let has_several = places.len() > 1;
        parts.extend((1..).zip(places).map(|(number, place)| {
            let name = if has_several { join(name, &format!("section {number}")) } else { name.to_owned() };
            Part { name, place, is_code: true }
        }));
        Ok(())
    }

    fn unpack(&mut self, name: &str, object: &Range<usize>, section: CompressedFileRange) {
        let (what, start) =
            (subject("object file", name), object.start + section.offset.min(object.len() as u64 - 1) as usize);
        let room = MAX_INPUT_BYTES.saturating_sub(self.file.len() + self.found.unpacked_bytes);
        if section.format != CompressionFormat::Zlib || section.uncompressed_size.saturating_add(4) > room as u64 {
            let message = format!(
                "the bitcode in {what} is not compressed with zlib, or is too large; unpack it with `llvm-objcopy \
                 --compress-sections .llvmbc=none`"
            );
            return self.fault(&UNSUPPORTED_FORMAT, message, start);
        }
        let size = section.uncompressed_size as usize;
        self.found.unpacked_bytes += size + 4;
        match miniz_oxide::inflate::decompress_to_vec_zlib_with_limit(&self.file[start..object.end], size) {
            Ok(bytes) if container(&bytes) == Some(Container::Bitcode) => {
                self.found.unpacked.push((name.to_owned(), bytes))
            }
            _ => self.fault(
                &DAMAGED_CONTAINER,
                format!("the compressed section of {what} does not unpack to bitcode"),
                start,
            ),
        }
    }

    /// A linker joins the sections of its inputs, and `cat` joins files, so one stream may follow another.
    fn streams(&mut self, name: &str, mut range: Range<usize>) {
        let first = self.found.members.len();
        while let Some(mut stream) = self.unwrap(name, range.clone()) {
            let extent = bitcode::measure(&self.file[stream.clone()]);
            let end = stream.start + extent.length;
            range.start = end + self.file[end..range.end].iter().take_while(|&&byte| byte == 0).count();
            let is_last = container(&self.file[range.clone()]) != Some(Container::Bitcode);
            if !is_last {
                stream.end = end;
            }
            self.modules(name, stream, extent.modules);
            if is_last {
                break;
            }
        }
        if let several @ [_, _, ..] = &mut self.found.members[first..] {
            for (number, member) in (1..).zip(several) {
                member.name = join(name, &format!("module {number}"));
            }
        }
    }

    /// A stream with no module is still one member, so that its reader can say what is wrong with it.
    fn modules(&mut self, name: &str, range: Range<usize>, count: usize) {
        if count > MAX_MODULES_IN_STREAM {
            let message = format!("one stream holds {count} modules, and irlens reads at most {MAX_MODULES_IN_STREAM}");
            self.out.report(&UNSUPPORTED_FORMAT, message);
        }
        let indices = 0..count.clamp(1, MAX_MODULES_IN_STREAM);
        self.found.members.extend(indices.map(|index| Member { name: name.to_owned(), range: range.clone(), index }));
    }

    /// Apple's tools put a header before the stream: the magic, a version, the offset, the size and a CPU type.
    fn unwrap(&mut self, name: &str, range: Range<usize>) -> Option<Range<usize>> {
        let bytes = &self.file[range.clone()];
        if bytes.starts_with(bitcode::MAGIC) {
            return Some(range);
        }
        let field = |index: usize| Some(u32::from_le_bytes(*bytes.get(index * 4..)?.first_chunk()?) as usize);
        match field(2).zip(field(3)) {
            Some((offset, size @ 4..)) if bytes.get(offset..).is_some_and(|rest| rest.starts_with(bitcode::MAGIC)) => {
                Some(range.start + offset..range.start + offset.saturating_add(size).min(bytes.len()))
            }
            _ => {
                self.fault(
                    &DAMAGED_CONTAINER,
                    format!("the header of {} does not point at bitcode", subject("wrapper", name)),
                    range.start,
                );
                None
            }
        }
    }
}

fn slices<Arch: FatArch>(bytes: &[u8], parts: &mut Vec<Part>) -> Result<(), usize> {
    for arch in MachOFatFile::<Arch>::parse(bytes).map_err(|_| bytes.len() - 1)?.arches() {
        let name = format!("{:?}", arch.architecture()).to_ascii_lowercase();
        parts.push(Part { name, place: arch.file_range(), is_code: true });
    }
    Ok(())
}

fn archive_members(bytes: &[u8], name: &str, parts: &mut Vec<Part>) -> Result<(), usize> {
    const LONGEST_NAME: usize = 255;
    let damaged = |_| headers::fault_in_archive(bytes);
    let archive = ArchiveFile::parse(bytes).map_err(damaged)?;
    for member in archive.members() {
        let member = member.map_err(damaged)?;
        let own_name = String::from_utf8_lossy(&member.name()[..member.name().len().min(LONGEST_NAME)]);
        let is_code = [".bc", ".o", ".obj"].iter().any(|extension| own_name.ends_with(extension));
        parts.push(Part { name: join(name, &own_name), place: member.file_range(), is_code });
    }
    // Only the index shows that an archive was cut off between two members.
    let mut symbols = archive.symbols().ok().flatten().into_iter().flatten().map_while(Result::ok);
    if symbols.any(|symbol| symbol.offset().0 >= bytes.len() as u64) { Err(bytes.len() - 1) } else { Ok(()) }
}

fn images(bytes: &[u8], name: &str, parts: &mut Vec<Part>) -> Result<(), usize> {
    // An image may also be PTX or SPIR-V.
    let part = |image: offload::Image| Part { name: join(name, &image.name), place: image.place, is_code: false };
    parts.extend(offload::images(bytes)?.into_iter().map(part));
    Ok(())
}

/// Whether bytes that are no container were once bitcode or an object.
fn has_damaged_magic(bytes: &[u8], is_code: bool) -> bool {
    /// The start of the identification block, which follows the magic number.
    const IDENTIFICATION: &[u8] = b"\x35\x14\0\0";
    let is_near = |magic: &[u8; 4]| magic.iter().zip(bytes).filter(|(a, b)| a == b).count() == 3;
    // XCOFF, GOFF, an import library's stubs and COFF for other machines are objects that irlens does not look into,
    // and `-fembed-bitcode=marker` leaves only zeros.
    let is_other_code = matches!(bytes, [1, 0xDF | 0xF7, ..] | [3, 0xF0, ..] | [0, 0, 0xFF, 0xFF, ..])
        || bytes.get(16..18) == Some(&[0, 0])
        || bytes.iter().all(|&byte| byte == 0);
    [bitcode::MAGIC, WRAPPER_MAGIC, b"\x7FELF"].into_iter().any(is_near)
        || bytes.get(4..8) == Some(IDENTIFICATION)
        || (is_code && !is_other_code)
}

fn join(outer: &str, inner: &str) -> String {
    if outer.is_empty() { inner.to_owned() } else { format!("{outer}: {inner}") }
}

fn subject(what: &str, name: &str) -> String {
    if name.is_empty() { format!("this {what}") } else { format!("the {what} `{name}`") }
}
