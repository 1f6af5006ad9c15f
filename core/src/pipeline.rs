//! From bytes to findings: [`open`] finds the modules in a file, and [`read`] reads, verifies and judges one of them.
//! After an edit, [`revise`] does the same for just the definition that has changed.

use std::sync::Arc;

use irlens_base::limits::MAX_INPUT_BYTES;
use irlens_base::{Span, Splice};
use irlens_dxil::{Container, Shader};
use irlens_llvm::bitcode::{self, Member};
use irlens_llvm::diagnostic::{Findings, Releases, rules};
use irlens_llvm::ir::{Module, Origin};
use irlens_llvm::passes::Passes;
use irlens_llvm::versions::Choice;
use irlens_llvm::versions::census::census;
use irlens_llvm::view::{Cache, Document, Written};
use irlens_llvm::{verify, versions};
use irlens_spirv::Spirv;
use serde::{Deserialize, Serialize};

use crate::paste::{self, Pasted, Refusal, cut_out};
use crate::unwrap::{self, Kind};
use crate::{Options, SHADERS, pointees};

rules! {
    "Input";
    /// irlens reads at most 256 MiB. Cut the module down, for example with `llvm-extract`.
    Error INPUT_TOO_LARGE "input-too-large" => "";
    /// This program was built without the feature of `irlens-core` that reads the input: `bitcode` for binary files, or
    /// `shaders` for DXIL and SPIR-V.
    Error FORMAT_LEFT_OUT "format-left-out" => "";
    /// The input has nothing in it but blanks and comments. LLVM reads that as an empty module, but it is seldom meant:
    /// the tool that was to write the file may have failed.
    Warning EMPTY "empty-input" => "; nothing";
    /// A link or a caller asked for a release of LLVM that irlens does not know. The input is judged as if
    /// none had been asked for.
    Warning UNKNOWN_RELEASE "unknown-release" => "";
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
    Text(Box<Pasted>),
    Binary {
        bytes: Arc<Vec<u8>>,
        members: Vec<Member>,
        /// How many members of an archive hold no bitcode.
        skipped: usize,
        container: Option<Box<Container>>,
    },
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
    pub choice: Choice,
    /// Whether what it does not define was taken on trust.
    pub is_fragment: bool,
    /// `None` if an edit needs all of the input read again.
    passes: Option<Passes>,
    views: Cache,
}

/// The options without a release that irlens does not know.
pub(crate) fn known(options: Options, out: &mut Findings) -> Options {
    let Some(release) = options.llvm.filter(|&release| !Releases::ALL.contains(release)) else { return options };
    let known = versions::describe(Releases::ALL);
    out.report(&UNKNOWN_RELEASE, format!("irlens does not know LLVM {release}, only {known}; the release is inferred"));
    Options { llvm: None, ..options }
}

/// Tells the format, and finds the modules.
pub(crate) fn open(mut bytes: Vec<u8>, options: Options, out: &mut Findings) -> (Format, Input) {
    let binary = |bytes, members, container| Input::Binary { bytes: Arc::new(bytes), members, skipped: 0, container };
    if bytes.len() > MAX_INPUT_BYTES {
        out.report(&INPUT_TOO_LARGE, format!("the input is larger than {} MiB", MAX_INPUT_BYTES >> 20));
        return (Format::Unknown, binary(Vec::new(), Vec::new(), None));
    }
    match unwrap::open(&mut bytes, out) {
        Kind::Text => {
            let mut pasted = paste::prepare(bytes, options, out);
            if pasted.is_empty() {
                report_empty(&pasted, out);
            }
            if pasted.is_log() {
                let is_broken = |&member: &usize| !is_valid_dump(&pasted, Options { member, ..options });
                pasted.set_first_broken((0..pasted.dumps.len()).find(is_broken));
            }
            let is_spirv = options.llvm.is_none() && irlens_spirv::is_assembly(pasted.readable());
            (if is_spirv { Format::SpirvText } else { Format::Text }, Input::Text(Box::new(pasted)))
        }
        Kind::Bitcode { members, skipped } => {
            (Format::Bitcode, Input::Binary { bytes: Arc::new(bytes), members, skipped, container: None })
        }
        Kind::ShaderContainer if SHADERS => {
            let container = Container::read(&bytes, out);
            (Format::DxilContainer, binary(bytes, container.members().to_vec(), Some(Box::new(container))))
        }
        Kind::ShaderContainer => (Format::DxilContainer, binary(bytes, Vec::new(), None)),
        Kind::Spirv => (Format::Spirv, binary(bytes, Vec::new(), None)),
        Kind::LeftOut => {
            out.report(&FORMAT_LEFT_OUT, "this build of irlens reads only text");
            (Format::Unknown, binary(bytes, Vec::new(), None))
        }
        Kind::Unsupported => (Format::Unknown, binary(bytes, Vec::new(), None)),
    }
}

/// Whether the text of an analysis will be these very bytes, so that a caller need keep no copy of them.
#[doc(hidden)]
pub fn is_kept_as_text(bytes: &[u8]) -> bool {
    let is_unmarked_utf8 = str::from_utf8(bytes).is_ok_and(|text| !text.starts_with('\u{FEFF}'));
    bytes.len() <= MAX_INPUT_BYTES && is_unmarked_utf8 && unwrap::is_text(bytes)
}

/// Reads, verifies and judges the member that the options choose.
pub(crate) fn read(format: Format, input: &Input, options: Options, out: &mut Findings) -> Content {
    let mut as_fragment = out.clone();
    let content = read_as_asked(format, input, options, out);
    if let (Content::Llvm(llvm), Format::Text, None) = (&content, format, options.llvm)
        && let Some(missing) = cut_out::buries_a_fault(&llvm.module, llvm.choice.release, out)
    {
        let fragment = read_as_asked(format, input, Options { fragment: true, ..options }, &mut as_fragment);
        if fragment.has_error(&as_fragment) {
            *out = as_fragment;
            cut_out::report(missing, out);
            return fragment;
        }
    }
    content
}

fn read_as_asked(format: Format, input: &Input, options: Options, out: &mut Findings) -> Content {
    let (module, passes, is_fragment) = match (format, input) {
        (Format::Spirv | Format::SpirvText | Format::DxilContainer, _) if !SHADERS => {
            report_shaders_left_out(out);
            return Content::Nothing;
        }
        (Format::Spirv | Format::SpirvText, _) => return read_spirv(input, options, out),
        (_, Input::Text(pasted)) if pasted.dumps.is_empty() => return Content::Nothing,
        (_, Input::Text(pasted)) => {
            pasted.report_dump(options.member, out);
            let (source, first) = (pasted.source(options), out.list.len());
            let (mut module, passes) = pointees::read_and_verify(source, options.llvm, out);
            pasted.restore(&mut module, first, out);
            (module, passes, source.is_fragment)
        }
        (_, Input::Binary { bytes, members, container, .. }) => {
            let Some(member) = members.get(options.member).filter(|_| bitcode::IS_BUILT) else {
                return Content::Nothing;
            };
            let container = container.as_deref().filter(|_| SHADERS).map(|container| (container, bytes));
            let module = Shader { document: None, container, member: options.member }.read_module(out);
            let module = module.unwrap_or_else(|| bitcode::read(bytes, member, out));
            if has_names(&module) {
                verify::verify(&module, out);
            }
            (module, None, false)
        }
    };
    let choice = judge(&module, passes.as_ref(), input, options, out);
    let passes = passes.filter(|_| !is_fragment);
    Content::Llvm(Box::new(Llvm { module, choice, is_fragment, passes, views: Cache::default() }))
}

/// Catches up with an edit that has been made to a plain text, and gives the part that was read again. After `None`,
/// the content is of no further use.
pub(crate) fn revise(
    content: &mut Content,
    input: &Input,
    edit: Splice,
    options: Options,
    out: &mut Findings,
) -> Option<Span> {
    let (Content::Llvm(llvm), Input::Text(pasted)) = (content, input) else { return None };
    let Llvm { module, choice, passes: Some(passes), views, .. } = &mut **llvm else { return None };
    let read = passes.revise(module, pasted.source(options), edit)?;
    let first = out.list.len();
    passes.report(out);
    pasted.restore(module, first, out);
    if !pointees::is_settled(module, options.llvm, out) {
        return None;
    }
    (*choice, *views) = (judge(module, Some(passes), input, options, out), Cache::default());
    cut_out::buries_a_fault(module, choice.release, out).is_none().then_some(read)
}

/// Applies DXIL's rules where they hold, and chooses the release whose verdict counts.
fn judge(module: &Module, passes: Option<&Passes>, input: &Input, options: Options, out: &mut Findings) -> Choice {
    if has_names(module) && options.llvm.is_none() && module.is_dxil() {
        if SHADERS {
            irlens_dxil::verify(module, input.container().filter(|_| options.member == 0), out);
        } else {
            report_shaders_left_out(out);
        }
    }
    versions::judge_census(module, passes.map_or_else(|| census(module), Passes::census), options.llvm, out)
}

/// Bitcode that is cut off before its string table has no names, and many rules go by an intrinsic's.
fn has_names(module: &Module) -> bool {
    !matches!(&module.origin, Origin::Bitcode(provenance) if provenance.lost_names)
}

/// Whether the member that the options choose has an error of its own.
pub(crate) fn is_broken(format: Format, input: &Input, options: Options) -> bool {
    let mut findings = Findings::default();
    read_as_asked(format, input, options, &mut findings).has_error(&findings)
}

fn report_empty(pasted: &Pasted, out: &mut Findings) {
    let is_blank = pasted.readable().trim_start().is_empty();
    out.report(&EMPTY, if is_blank { "the input is empty" } else { "the input has nothing but comments" });
}

fn read_spirv(input: &Input, options: Options, out: &mut Findings) -> Content {
    let mut findings = Default::default();
    let module = match input {
        Input::Text(pasted) => {
            (0..pasted.dumps.len()).for_each(|dump| pasted.report_dump(dump, out));
            irlens_spirv::read_text(pasted.readable(), options.env, &mut findings)
        }
        Input::Binary { bytes, .. } => irlens_spirv::read_binary(bytes, options.env, &mut findings),
    };
    out.absorb(findings);
    Content::Spirv(Box::new(module))
}

fn report_shaders_left_out(out: &mut Findings) {
    out.report(&FORMAT_LEFT_OUT, "this build of irlens does not check shaders");
}

/// By LLVM's rules alone: a shader need not meet DXIL's between two passes.
fn is_valid_dump(pasted: &Pasted, options: Options) -> bool {
    let mut findings = Findings::default();
    pasted.report_dump(options.member, &mut findings);
    let (mut module, _) = pointees::read_and_verify(pasted.source(options), options.llvm, &mut findings);
    pasted.restore(&mut module, 0, &mut findings);
    let release = versions::judge(&module, options.llvm, &mut findings).release;
    findings.refusing().and(Releases::only(release)).is_empty()
}

impl Content {
    fn has_error(&self, findings: &Findings) -> bool {
        findings.refusing().contains(self.release().unwrap_or(Releases::NEWEST))
    }

    pub fn release(&self) -> Option<u8> {
        if let Self::Llvm(llvm) = self { Some(llvm.choice.release) } else { None }
    }
}

impl Input {
    /// Why LLVM would refuse the file as it is given, whatever the module in it is like.
    pub fn refusals(&self) -> &[Refusal] {
        if let Self::Text(pasted) = self { &pasted.refusals } else { &[] }
    }

    pub fn container(&self) -> Option<&Container> {
        if let Self::Binary { container, .. } = self { container.as_deref() } else { None }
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
        Document { module: &self.module, written, release: self.choice.release, findings, cache: &self.views }
    }
}
