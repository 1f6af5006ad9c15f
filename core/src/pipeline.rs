//! From bytes to findings: [`open`] finds the modules in a file, and [`read`] reads, verifies and judges one of them.

use std::sync::Arc;

use irlens_base::limits::MAX_INPUT_BYTES;
use irlens_dxil::Container;
use irlens_llvm::bitcode::{self, Member};
use irlens_llvm::diagnostic::{Findings, Releases, rules};
use irlens_llvm::ir::{Module, Origin};
use irlens_llvm::view::{Cache, Document, Written};
use irlens_llvm::{verify, versions};
use irlens_spirv::Spirv;
use serde::{Deserialize, Serialize};

use crate::paste::{self, Pasted};
use crate::unwrap::{self, Kind};
use crate::{Options, SHADERS, pointees};

rules! {
    "Input";
    /// irlens reads at most 256 MiB. Cut the module down, for example with `llvm-extract`.
    Error INPUT_TOO_LARGE "input-too-large" => "";
    /// The input is DXIL or SPIR-V, and this program was built without the `shaders` feature of `irlens-core`.
    Error SHADERS_LEFT_OUT "shaders-left-out" => "";
}

/// What the input turned out to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Format {
    /// LLVM IR as text, DXIL listings included.
    Text,
    /// LLVM bitcode, bare or inside a wrapper, an object or an archive.
    Bitcode,
    /// A DirectX shader container.
    DxilContainer,
    /// A SPIR-V binary.
    Spirv,
    /// SPIR-V assembly.
    SpirvText,
    /// Nothing that irlens reads.
    Unknown,
}

/// The input, taken apart.
pub(crate) enum Input {
    Text(Pasted),
    Binary { bytes: Arc<Vec<u8>>, members: Vec<Member>, container: Option<Container> },
}

/// What was read from one member of the input.
#[derive(Default)]
pub(crate) enum Content {
    #[default]
    Nothing,
    Llvm(Box<Llvm>),
    Spirv(Box<Spirv>),
}

pub(crate) struct Llvm {
    pub module: Module,
    /// The release that it is judged by.
    pub release: u8,
    views: Cache,
}

/// Tells the format, and finds the modules.
pub(crate) fn open(bytes: Vec<u8>, options: Options, out: &mut Findings) -> (Format, Input) {
    let binary = |bytes, members, container| Input::Binary { bytes: Arc::new(bytes), members, container };
    if bytes.len() > MAX_INPUT_BYTES {
        out.report(&INPUT_TOO_LARGE, format!("the input is larger than {} MiB", MAX_INPUT_BYTES >> 20));
        return (Format::Unknown, binary(Vec::new(), Vec::new(), None));
    }
    match unwrap::open(&bytes, out) {
        Kind::Text => {
            let mut pasted = paste::prepare(bytes, options, out);
            if pasted.is_log() {
                let is_broken = |&member: &usize| !is_valid_dump(&pasted, Options { member, ..options });
                pasted.set_first_broken((0..pasted.dumps.len()).find(is_broken));
            }
            let is_spirv = options.llvm.is_none() && irlens_spirv::is_assembly(pasted.readable());
            (if is_spirv { Format::SpirvText } else { Format::Text }, Input::Text(pasted))
        }
        Kind::Bitcode(members) => (Format::Bitcode, binary(bytes, members, None)),
        Kind::ShaderContainer if SHADERS => {
            let container = Container::read(&bytes, out);
            (Format::DxilContainer, binary(bytes, container.members(), Some(container)))
        }
        Kind::ShaderContainer => (Format::DxilContainer, binary(bytes, Vec::new(), None)),
        Kind::Spirv => (Format::Spirv, binary(bytes, Vec::new(), None)),
        Kind::Unsupported => (Format::Unknown, binary(bytes, Vec::new(), None)),
    }
}

/// Reads, verifies and judges the member that the options choose.
pub(crate) fn read(format: Format, input: &Input, options: Options, out: &mut Findings) -> Content {
    let (module, has_names) = match (format, input) {
        (Format::Spirv | Format::SpirvText | Format::DxilContainer, _) if !SHADERS => {
            report_shaders_left_out(out);
            return Content::Nothing;
        }
        (Format::Spirv | Format::SpirvText, _) => return read_spirv(input, out),
        (_, Input::Text(pasted)) => {
            pasted.report_dump(options.member, out);
            let mut module = pointees::read_and_verify(pasted.source(options), options.llvm, out);
            pasted.restore_names(&mut module);
            (module, true)
        }
        (_, Input::Binary { bytes, members, .. }) => {
            let Some(member) = members.get(options.member) else { return Content::Nothing };
            let module = bitcode::read(bytes, member, out);
            // Bitcode that is cut off before its string table has no names, and many rules go by an intrinsic's.
            let has_names = !matches!(&module.origin, Origin::Bitcode(provenance) if provenance.lost_names);
            if has_names {
                verify::verify(&module, out);
            }
            (module, has_names)
        }
    };
    if has_names && options.llvm.is_none() && module.is_dxil() {
        if SHADERS {
            irlens_dxil::verify(&module, input.container().filter(|_| options.member == 0), out);
        } else {
            report_shaders_left_out(out);
        }
    }
    let release = versions::judge(&module, options.llvm, out).release;
    Content::Llvm(Box::new(Llvm { module, release, views: Cache::default() }))
}

fn read_spirv(input: &Input, out: &mut Findings) -> Content {
    let mut findings = Default::default();
    let module = match input {
        Input::Text(pasted) => irlens_spirv::read_text(pasted.readable(), &mut findings),
        Input::Binary { bytes, .. } => irlens_spirv::read_binary(bytes, &mut findings),
    };
    out.absorb(findings);
    Content::Spirv(Box::new(module))
}

fn report_shaders_left_out(out: &mut Findings) {
    out.report(&SHADERS_LEFT_OUT, "this build of irlens does not check shaders");
}

/// By LLVM's rules alone: a shader need not meet DXIL's between two passes.
fn is_valid_dump(pasted: &Pasted, options: Options) -> bool {
    let mut findings = Findings::default();
    let module = pointees::read_and_verify(pasted.source(options), options.llvm, &mut findings);
    let release = versions::judge(&module, options.llvm, &mut findings).release;
    findings.refusing().and(Releases::only(release)).is_empty()
}

impl Input {
    pub fn container(&self) -> Option<&Container> {
        if let Self::Binary { container, .. } = self { container.as_ref() } else { None }
    }

    pub fn member_count(&self) -> usize {
        match self {
            Self::Text(pasted) => pasted.dumps.len(),
            Self::Binary { members, .. } => members.len(),
        }
    }
}

impl Llvm {
    /// With the input that it was read from.
    pub fn document<'a>(&'a self, input: &'a Input, options: Options, findings: &'a Findings) -> Document<'a> {
        let written = match input {
            Input::Text(pasted) => {
                Written::Text { shown: &pasted.text, readable: pasted.readable(), span: pasted.source(options).span }
            }
            Input::Binary { bytes, members, .. } => Written::Bitcode { file: bytes, member: &members[options.member] },
        };
        Document { module: &self.module, written, release: self.release, findings, cache: &self.views }
    }
}
