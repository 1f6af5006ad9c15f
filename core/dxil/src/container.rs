//! The container that Direct3D loads: a digest, then parts that each have a four-character code.

use std::collections::BTreeMap;
use std::ops::Range;

use foldhash::HashSet;
use serde::Serialize;

use super::digest::{container_digest, shader_hash};
use super::parts::pipeline::Pipeline;
use super::parts::runtime::Runtime;
use super::parts::{legacy, signature, words};
use super::root_signature::RootSignature;
use super::rules::{self, Dxc};
use super::{Block, Cell, Field, Section, Stage, names};
use irlens_base::Span;
use irlens_llvm::bitcode::Member;
use irlens_llvm::diagnostic::{Findings, Place};

const DIGEST: Range<usize> = 4..20;
const HEADER_BYTES: usize = 32;
const PROGRAM_HEADER_BYTES: usize = 24;

/// The parts that hold a module, the one that runs first.
const PROGRAMS: [&str; 3] = ["DXIL", "ILDB", "STAT"];

const PURPOSES: &[(&[&str], &str)] = &[
    (&["DXIL"], "the shader, as bitcode"),
    (&["ILDB"], "the shader with debug information"),
    (&["ILDN"], "the name of the debug file"),
    (&["STAT"], "reflection data and statistics"),
    (&["SFI0"], "the features that the device must have"),
    (&["HASH"], "a hash that identifies the shader"),
    (&["ISG1", "ISGN"], "the input signature"),
    (&["OSG1", "OSGN", "OSG5"], "the output signature"),
    (&["PSG1", "PCSG"], "the patch constant or primitive signature"),
    (&["PSV0"], "a summary for validating pipelines"),
    (&["RDAT"], "a summary of the library for the runtime"),
    (&["RTS0"], "the root signature"),
    (&["VERS"], "the compiler's version"),
    (&["PRIV"], "the application's own data"),
    (&["SRCI"], "source files and arguments"),
    (&["PDBI"], "debug file information"),
    (&["SHEX", "SHDR"], "Shader Model 4 or 5 code"),
    (&["RDEF"], "Shader Model 4 or 5 reflection data"),
    (&["SDBG", "SPDB"], "Shader Model 4 or 5 debug information"),
];

/// A DirectX shader container. What it has no part for is `None`.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Container {
    /// The code of each part, in file order.
    pub parts: Vec<String>,
    /// The size in bytes of each part.
    pub part_sizes: Vec<usize>,
    /// What its digest says.
    pub signature: Signature,
    /// The header of the `DXIL` part.
    pub program: Option<Program>,
    /// The features that the device must have, from `SFI0`.
    pub features: Option<Vec<&'static str>>,
    /// From `HASH`, in hexadecimal.
    pub hash: Option<String>,
    /// Whether the hash is that of the bitcode. A hash that also covers the source cannot be checked.
    pub hash_matches: Option<bool>,
    /// From `ILDN`.
    pub debug_name: Option<String>,
    /// From `VERS`.
    pub compiler: Option<String>,
    /// From `RTS0`, as HLSL would write it.
    pub root_signature: Option<RootSignature>,
    /// From `RDAT`: hit groups, root signatures and so on, each with its `name`, its `kind` and its settings.
    pub subobjects: Option<Vec<BTreeMap<&'static str, String>>>,
    #[serde(skip)]
    pub(super) feature_bits: Option<u64>,
    #[serde(skip)]
    pub(super) pipeline: Option<Pipeline>,
    #[serde(skip)]
    pub(super) runtime: Option<Runtime>,
    /// Inputs, outputs and patch constants, each with the code of its part.
    #[serde(skip)]
    pub(super) signatures: [Option<(&'static str, Vec<signature::Row>)>; 3],
    /// The length of the file, if that is less than the container's.
    #[serde(skip)]
    cut_at: Option<usize>,
    #[serde(skip)]
    hash_covers_source: bool,
    /// Where the body of each part is.
    #[serde(skip)]
    bodies: Vec<Range<usize>>,
    #[serde(skip)]
    members: Vec<Member>,
}

/// The state of a container's digest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Signature {
    /// The digest is zero.
    #[default]
    Unsigned,
    /// The digest is one of the fixed values that ask the runtime to skip the check.
    Bypassed,
    /// The digest is that of the contents.
    Valid,
    /// The digest is something else.
    Mismatch,
    /// The container is cut short or damaged, so there is nothing to compare the digest with.
    Unchecked,
}

/// What the header of a `DXIL` part says about the module in it.
#[derive(Clone, Copy, Debug, Serialize)]
#[non_exhaustive]
pub struct Program {
    /// The kind of shader.
    pub stage: Stage,
    /// Major and minor.
    pub shader_model: [u32; 2],
    /// Major and minor.
    pub dxil_version: [u32; 2],
    /// The size of the bitcode.
    pub bitcode_bytes: usize,
}

/// Empty for a code that is not known.
pub(super) fn purpose(code: &str) -> &'static str {
    PURPOSES.iter().find(|(codes, _)| codes.contains(&code)).map_or("", |(_, purpose)| purpose)
}

fn place(bytes: Range<usize>) -> Place {
    Place::Bits(Span::new(bytes.start * 8, bytes.end * 8))
}

fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

impl Container {
    #[inline(never)]
    #[doc(hidden)]
    pub fn read(file: &[u8], out: &mut Findings) -> Self {
        let mut container = Self::default();
        let is_whole = container.read_parts(file, out);
        for code in PROGRAMS {
            container.read_program(file, code, out);
        }
        container.read_summaries(file, out);
        if !is_whole {
            if file.get(DIGEST) != Some(&[0; 16]) {
                container.signature = Signature::Unchecked;
            }
            return container;
        }
        container.check_digest(file, out);
        container.check_hash(out);
        if container.members.is_empty() && container.part("DXIL").is_none() {
            let message = match container.legacy_code() {
                Some(_) => "this shader's code is for Shader Model 4 or 5: it is not DXIL, and was not checked",
                None => "this container holds no DXIL",
            };
            out.report(&rules::NO_PROGRAM, message);
        }
        container
    }

    /// Its modules: the shader, the same with debug information, and its reflection, which has no code.
    #[doc(hidden)]
    pub fn members(&self) -> &[Member] {
        &self.members
    }

    pub(super) fn is_cut(&self) -> bool {
        self.cut_at.is_some()
    }

    pub(super) fn is_cut_in(&self, member: &Member) -> bool {
        self.cut_at == Some(member.range.end)
    }

    fn legacy_code(&self) -> Option<Range<usize>> {
        self.part("SHEX").or(self.part("SHDR"))
    }

    /// The module in the part with this code, and its position among the members.
    pub(super) fn member(&self, code: &str) -> Option<(usize, &Member)> {
        self.members.iter().enumerate().find(|(_, member)| member.name == code)
    }

    fn part(&self, code: &str) -> Option<Range<usize>> {
        self.parts.iter().position(|name| name == code).map(|index| self.bodies[index].clone())
    }

    pub(super) fn place_of(&self, code: &str) -> Option<Place> {
        self.part(code).map(place)
    }

    /// Finds the parts, and says whether all of the container is there.
    fn read_parts(&mut self, file: &[u8], out: &mut Findings) -> bool {
        let mut broken = |bytes: Range<usize>, message: String| {
            out.report(&rules::CONTAINER, message).at(place(bytes), "");
            false
        };
        let Some([version, size, count]) = words(file, DIGEST.end) else {
            return broken(
                0..file.len(),
                format!("the file ends after {} bytes, inside the container's header", file.len()),
            );
        };
        if version & 0xffff != 1 {
            return broken(
                20..24,
                format!("the container has version {}, but only version 1 exists", version & 0xffff),
            );
        }
        let is_cut_short = size as usize > file.len();
        if is_cut_short {
            self.cut_at = Some(file.len());
            broken(
                24..28,
                format!("the container says that it has {size} bytes, but the file ends after {}", file.len()),
            );
        }
        let file = &file[..file.len().min(size as usize)];
        // Each part takes an offset and a header of its own.
        if count as usize > (size as usize).saturating_sub(HEADER_BYTES) / 12 || (size as usize) < HEADER_BYTES {
            return !is_cut_short && broken(24..32, format!("a container of {size} bytes cannot hold {count} parts"));
        }
        for (index, entry) in (HEADER_BYTES..).step_by(4).take(count as usize).enumerate() {
            let part = words(file, entry).and_then(|[offset]| {
                let [code, len] = words(file, offset as usize)?;
                let start = offset as usize + 8;
                let end = start.checked_add(len as usize).filter(|&end| end <= size as usize)?;
                Some((code, start..end.min(file.len())))
            });
            let Some((code, body)) = part else {
                return !is_cut_short
                    && broken(entry..entry + 4, format!("part {} runs past the end of the container", index + 1));
            };
            self.parts.push(code.to_le_bytes().escape_ascii().to_string());
            self.part_sizes.push(body.len());
            self.bodies.push(body);
        }
        let mut seen = HashSet::default();
        if let Some((code, body)) = self.parts.iter().zip(&self.bodies).find(|(code, _)| !seen.insert(*code)) {
            let message = format!("the container has a second `{code}` part");
            Dxc::PART_REPEATED.report(out, message).at(place(body.start - 8..body.end), "");
        }
        !is_cut_short
    }

    fn read_program(&mut self, file: &[u8], code: &str, out: &mut Findings) {
        let Some(part) = self.part(code) else { return };
        let is_cut = self.cut_at == Some(part.end);
        let header = words(&file[part.clone()], 0).filter(|header: &[u32; 6]| header[2].to_le_bytes() == *b"DXIL");
        // The offset of the bitcode counts from the magic.
        let bitcode = header.and_then(|[.., offset, size]| {
            let start = (part.start + 8).checked_add(offset as usize)?;
            let end = start.checked_add(size as usize).filter(|&end| end <= part.end || is_cut)?;
            Some(start..end.min(part.end)).filter(|range| !is_cut || !range.is_empty())
        });
        let (Some([model, _, _, version, _, bitcode_bytes]), Some(range)) = (header, bitcode) else {
            // In older shader models, `STAT` holds counters.
            if code != "STAT" && !is_cut {
                let fault =
                    if header.is_some() { "says that its bitcode runs past its end" } else { "has no program header" };
                let header = part.start..part.end.min(part.start + PROGRAM_HEADER_BYTES);
                out.report(&rules::CONTAINER, format!("the `{code}` part {fault}")).at(place(header), "");
            }
            return;
        };
        if code == "DXIL" {
            self.program = Some(Program {
                stage: Stage::from_number(model >> 16),
                shader_model: [model >> 4 & 15, model & 15],
                dxil_version: [version >> 8, version & 0xff],
                bitcode_bytes: bitcode_bytes as usize,
            });
        }
        self.members.push(Member { name: code.to_owned(), range, index: 0 });
    }

    fn read_summaries(&mut self, file: &[u8], out: &mut Findings) {
        let body = |code| self.part(code).map(|range| &file[range]);
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        let feature_bits = body("SFI0").and_then(|body| body.first_chunk()).map(|&bits| u64::from_le_bytes(bits));
        let hash = body("HASH").and_then(|body| Some((words::<1>(body, 0)?, body.get(4..20)?)));
        let debug_name =
            body("ILDN").and_then(|body| body.get(4..)?.get(..words::<1>(body, 0)?[0] as usize >> 16)).map(text);
        // After the numbers come two strings: the commit and the version.
        let compiler = body("VERS").and_then(|body| {
            let [version, _, commits, _] = words(body, 0)?;
            let commit = text(body[16..].split(|&byte| byte == 0).next()?);
            Some(format!("{}.{}, build {commits} ({commit})", version & 0xffff, version >> 16))
        });
        let bitcode = self.member("DXIL").filter(|(_, member)| !self.is_cut_in(member));
        let bitcode = bitcode.map(|(_, member)| &file[member.range.clone()]);
        self.hash_covers_source = hash.is_some_and(|([flags], _)| flags != 0);
        self.hash_matches = hash
            .zip(bitcode)
            .filter(|_| !self.hash_covers_source)
            .map(|((_, hash), bitcode)| shader_hash(bitcode) == hash);
        self.hash = hash.map(|(_, hash)| hex(hash));
        self.features = feature_bits.map(|bits| names::bits(bits).map(names::feature).collect());
        (self.feature_bits, self.debug_name, self.compiler) = (feature_bits, debug_name, compiler);
        self.root_signature = self.decode(file, "RTS0", RootSignature::read, out);
        self.pipeline = self.decode(file, "PSV0", Pipeline::read, out);
        self.runtime = self.decode(file, "RDAT", Runtime::read, out);
        self.subobjects = self.runtime.as_ref().map(Runtime::subobjects);
        self.signatures = signature::CODES.map(|(_, codes)| {
            codes
                .iter()
                .find_map(|&code| Some((code, self.decode(file, code, |body| signature::read(code, body), out)?)))
        });
        self.decode(file, "RDEF", legacy::sections, out);
    }

    /// What a part holds, if the container has it and it is sound.
    fn decode<T>(&self, file: &[u8], code: &str, read: impl Fn(&[u8]) -> Option<T>, out: &mut Findings) -> Option<T> {
        let part = self.part(code)?;
        let decoded = read(&file[part.clone()]);
        if decoded.is_none() && self.cut_at != Some(part.end) {
            let message =
                format!("the `{code}` part, {}, is cut short or holds a number that means nothing", purpose(code));
            out.report(&rules::CONTAINER, message).at(place(part), "");
        }
        decoded
    }

    fn check_digest(&mut self, file: &[u8], out: &mut Findings) {
        let Some(body) = words(file, 24).and_then(|[size]| file.get(DIGEST.end..size as usize)) else { return };
        let (rule, message);
        (self.signature, rule, message) = match &file[DIGEST] {
            digest if digest == [0; 16] => {
                (Signature::Unsigned, &rules::UNSIGNED, "the container is not signed".to_owned())
            }
            digest if digest == [1; 16] || digest == [2; 16] => (
                Signature::Bypassed,
                &rules::UNSIGNED,
                "the container has a bypass value in place of a digest".to_owned(),
            ),
            digest => match container_digest(body) {
                expected if expected == digest => return self.signature = Signature::Valid,
                expected => {
                    let message =
                        format!("the container's digest is {}, but its contents give {}", hex(digest), hex(&expected));
                    (Signature::Mismatch, &rules::DIGEST, message)
                }
            },
        };
        out.report(rule, message).at(place(DIGEST), "");
    }

    /// Where there is a digest, it has already said whether the container changed.
    fn check_hash(&self, out: &mut Findings) {
        let Some(part) = self.place_of("HASH").filter(|_| self.hash_matches == Some(false)) else { return };
        let rule = match self.signature {
            Signature::Mismatch | Signature::Unchecked => return,
            Signature::Valid => &rules::SUSPECT,
            Signature::Unsigned | Signature::Bypassed => &rules::DIGEST,
        };
        out.report(rule, "the `HASH` part is not the hash of the shader's bitcode").at(part, "");
    }

    /// What its parts say, and then the container itself.
    pub(super) fn sections(&self, file: &[u8]) -> Vec<Section> {
        let mut sections = Vec::new();
        if let Some(code) = self.legacy_code().filter(|_| self.members.is_empty()) {
            let reflection = self.part("RDEF").map(|part| &file[part]);
            let signatures = signature::CODES.iter().zip(&self.signatures);
            let blocks: Vec<_> = signatures
                .flat_map(|((title, _), part)| part.iter().flat_map(|(_, rows)| signature::blocks(title, rows)))
                .collect();
            sections.push(legacy::summary(&file[code], reflection));
            sections.extend((!blocks.is_empty()).then(|| Section::new("Signatures", blocks)));
            sections.extend(reflection.and_then(legacy::sections).unwrap_or_default());
        }
        sections.extend(self.root_signature.iter().map(|signature| Section::new("Root signature", signature.blocks())));
        sections.extend(self.runtime.iter().flat_map(Runtime::sections));
        sections
            .extend(self.pipeline.iter().map(|pipeline| pipeline.section(self.program.map(|program| program.stage))));
        sections.push(self.section());
        sections
    }

    fn section(&self) -> Section {
        let signature = match self.signature {
            Signature::Unsigned => "none: the container is not signed",
            Signature::Bypassed => "a bypass value",
            Signature::Valid => "matches the contents",
            Signature::Mismatch => "does not match the contents",
            Signature::Unchecked => "not checked, since the container is not whole",
        };
        let mut fields = vec![Field::new("Digest", signature)];
        fields.extend(self.hash.iter().map(|hash| {
            let verdict = match self.hash_matches {
                Some(true) => "matches the bitcode",
                Some(false) => "does not match the bitcode",
                None if self.hash_covers_source => "covers the source too, so it is not checked",
                None if self.is_cut() => "not checked, since the file ends before the bitcode does",
                None => "not checked, since there is no bitcode to compare it with",
            };
            Field::new("Hash", format!("{hash} ({verdict})"))
        }));
        fields.extend(self.program.map(
            |Program { stage, shader_model: [major, minor], dxil_version, bitcode_bytes }| {
                Field::new("Program header", format!("{} shader, model {major}.{minor}", stage.name())).with([
                    Field::new("DXIL version", format!("{}.{}", dxil_version[0], dxil_version[1])),
                    Field::new("Bitcode", format!("{bitcode_bytes} bytes")),
                ])
            },
        ));
        fields.extend(self.feature_bits.map(|bits| {
            Field::new("Features", format!("{bits:#x}"))
                .with(names::bits(bits).map(|bit| Field::new(format!("Bit {bit}"), names::feature(bit))))
        }));
        fields.extend(self.compiler.as_deref().map(|compiler| Field::new("Compiler", compiler)));
        fields.extend(self.debug_name.as_deref().map(|name| Field::new("Debug file", name)));
        let row = |(code, body): (&String, &Range<usize>)| {
            [code.clone(), (body.start - 8).to_string(), body.len().to_string(), purpose(code).to_owned()]
                .map(Cell::from)
                .into()
        };
        let mut blocks = vec![Block::Fields(fields)];
        if let Some(length) = self.cut_at {
            blocks.insert(
                0,
                Block::Note(format!(
                    "The file is cut short after {length} bytes. What is shown comes from what is left."
                )),
            );
        } else if self.members.is_empty() {
            blocks.insert(0, Block::Note("This container holds no DXIL.".to_owned()));
        }
        blocks.extend(Block::table(
            "Parts",
            &["Part", "Offset", "Bytes", "Holds"],
            self.parts.iter().zip(&self.bodies).map(row),
        ));
        Section::new("Container", blocks)
    }
}
