//! Finds the streams of bitcode in wrappers, objects and archives, however these are nested.

use std::ops::Range;

use object::read::archive::ArchiveFile;
use object::read::macho::{FatArch, MachOFatFile};
use object::{FileKind, Object, ObjectSection};

use super::{DAMAGED_CONTAINER, Member, NO_BITCODE, UNSUPPORTED_FORMAT, wasm};
use crate::Span;
use irlens_llvm::bitcode;
use irlens_llvm::diagnostic::{Findings, Place};

const WRAPPER_MAGIC: &[u8; 4] = b"\xDE\xC0\x17\x0B";

/// Where `-fembed-bitcode` and `-ffat-lto-objects` put a module, in ELF, COFF and wasm, and in Mach-O.
const SECTIONS: &[&str] = &[".llvmbc", ".llvm.lto", "__bitcode"];

/// A Java class file begins as a universal binary does, with a version of 45 or more in the place of this count.
const MAX_ARCHITECTURES: u8 = 32;

/// Each module of a stream is found by walking past those before it.
const MAX_MODULES_IN_STREAM: usize = 1000;

/// In the order in which they nest: each holds only those after it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Container {
    Universal,
    Archive,
    Object,
    Bitcode,
}

fn container(bytes: &[u8]) -> Option<Container> {
    if bytes.starts_with(bitcode::MAGIC) || bytes.starts_with(WRAPPER_MAGIC) {
        return Some(Container::Bitcode);
    }
    match bytes {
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

/// The modules in a file, or nothing if it is no container. If there are none, the reason has been reported.
pub(super) fn members(file: &[u8], out: &mut Findings) -> Option<(Vec<Member>, usize)> {
    let outer = container(file)?;
    let mut search = Search { file, members: Vec::new(), out, skipped: 0, damaged: false, marker: false };
    search.visit(outer, "", 0..file.len());
    if search.members.is_empty() && !search.damaged {
        let what = match (outer, FileKind::parse(file)) {
            (Container::Archive, _) => "archive",
            (Container::Universal, _) => "universal binary",
            (_, Ok(FileKind::Elf32 | FileKind::Elf64)) => "ELF file",
            (_, Ok(FileKind::MachO32 | FileKind::MachO64)) => "Mach-O file",
            _ if file.starts_with(wasm::MAGIC) => "WebAssembly file",
            _ => "COFF object",
        };
        let holds =
            if search.marker { "has a section for bitcode, but no module in it" } else { "holds no LLVM bitcode" };
        search.out.report(&NO_BITCODE, format!("this {what} {holds}")).note(
            "compile with `clang -flto` or `clang -fembed-bitcode`, or with `rustc --emit=llvm-bc`, to keep the bitcode",
        );
    }
    Some((search.members, search.skipped))
}

struct Search<'a> {
    file: &'a [u8],
    members: Vec<Member>,
    out: &'a mut Findings,
    /// How many members of archives hold no bitcode.
    skipped: usize,
    damaged: bool,
    /// Whether a section for bitcode was found, even an empty one.
    marker: bool,
}

impl Search<'_> {
    fn visit(&mut self, container: Container, name: &str, range: Range<usize>) {
        let (what, outcome) = match container {
            Container::Universal if self.file[range.start + 3] == 0xBE => {
                ("universal binary", self.universal::<object::macho::FatArch32>(range.clone()))
            }
            Container::Universal => ("universal binary", self.universal::<object::macho::FatArch64>(range.clone())),
            Container::Archive => ("archive", self.archive(name, range.clone())),
            Container::Object => ("object file", self.object(name, range.clone())),
            Container::Bitcode => return self.streams(name, range),
        };
        if outcome.is_none() {
            self.damage(format!("the headers of {} are cut off or damaged", subject(what, name)), range.start);
        }
    }

    fn damage(&mut self, message: String, byte: usize) {
        self.damaged = true;
        self.out.report(&DAMAGED_CONTAINER, message).at(Place::Bits(Span::new(byte * 8, byte * 8 + 8)), "");
    }

    /// Looks into a part of a container. What lies past the end of `outer` is missing, which its reader will say.
    fn part(&mut self, parent: Container, outer: &Range<usize>, name: &str, (offset, size): (u64, u64)) {
        let within = |offset: u64| outer.start + offset.min(outer.len() as u64) as usize;
        let range = within(offset)..within(offset.saturating_add(size));
        match container(&self.file[range.clone()]) {
            Some(inner) if inner > parent => self.visit(inner, name, range),
            _ if (range.len() as u64) < size => {
                self.damage(format!("{} is cut off", subject("part", name)), outer.end - 1)
            }
            _ => {}
        }
    }

    fn universal<Arch: FatArch>(&mut self, range: Range<usize>) -> Option<()> {
        for arch in MachOFatFile::<Arch>::parse(&self.file[range.clone()]).ok()?.arches() {
            let name = format!("{:?}", arch.architecture()).to_ascii_lowercase();
            self.part(Container::Universal, &range, &name, arch.file_range());
        }
        Some(())
    }

    fn archive(&mut self, name: &str, range: Range<usize>) -> Option<()> {
        const LONGEST_NAME: usize = 255;
        for member in ArchiveFile::parse(&self.file[range.clone()]).ok()?.members() {
            let member = member.ok()?;
            let own_name = String::from_utf8_lossy(&member.name()[..member.name().len().min(LONGEST_NAME)]);
            let before = self.members.len();
            self.part(Container::Archive, &range, &join(name, &own_name), member.file_range());
            self.skipped += usize::from(self.members.len() == before);
        }
        Some(())
    }

    fn object(&mut self, name: &str, range: Range<usize>) -> Option<()> {
        let bytes = &self.file[range.clone()];
        let places = if bytes.starts_with(wasm::MAGIC) {
            wasm::custom_sections(bytes, SECTIONS)?
        } else {
            let object = object::File::parse(bytes).ok()?;
            let sections = SECTIONS.iter().filter_map(|name| object.section_by_name(name));
            sections.map(|section| section.file_range().unwrap_or_default()).collect()
        };
        for place in places {
            self.marker = true;
            self.part(Container::Object, &range, name, place);
        }
        Some(())
    }

    /// A linker joins the sections of its inputs, and `cat` joins files, so one stream may follow another.
    fn streams(&mut self, name: &str, mut range: Range<usize>) {
        let first = self.members.len();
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
        if let several @ [_, _, ..] = &mut self.members[first..] {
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
        self.members.extend(indices.map(|index| Member { name: name.to_owned(), range: range.clone(), index }));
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
                self.damage(
                    format!("the header of {} does not point at bitcode", subject("wrapper", name)),
                    range.start,
                );
                None
            }
        }
    }
}

fn join(outer: &str, inner: &str) -> String {
    if outer.is_empty() { inner.to_owned() } else { format!("{outer}: {inner}") }
}

fn subject(what: &str, name: &str) -> String {
    if name.is_empty() { format!("this {what}") } else { format!("the {what} `{name}`") }
}
