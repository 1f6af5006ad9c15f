//! From bytes to a verdict.

mod pipeline;
mod resolve;

use std::sync::{Arc, OnceLock};

use serde::{Deserialize, Serialize};

use crate::diagnostic::{Findings, Releases};
use crate::ir::{Module, SourceMap};
use crate::limits::MAX_DIAGNOSTICS;
use crate::sort::Sort;
use crate::{Diagnostic, Severity, bitcode, dxil, paste, print, spirv, unwrap, versions, view};

pub(crate) use self::pipeline::TOPIC;

/// How to read the input.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Options {
    /// Judge as this release of LLVM alone would: no repair of pasted text, and no DXIL rules. Without it, the
    /// release is inferred.
    pub llvm: Option<u8>,
    /// The input is an excerpt: what it uses but does not define is taken on trust.
    pub fragment: bool,
    /// Which of [`Analysis::members`] to read. One past the last means the first.
    pub member: usize,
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
    Text(paste::Pasted),
    Binary { bytes: Arc<Vec<u8>>, members: Vec<unwrap::Member>, container: Option<dxil::Container> },
}

/// What was read from the chosen member.
#[derive(Default)]
pub(crate) enum Content {
    #[default]
    Nothing,
    Llvm(Box<Module>, versions::Verdict),
    Spirv(spirv::Module),
}

/// All that is known about one input. Views of it are worked out when they are asked for.
pub struct Analysis {
    pub(crate) options: Options,
    pub(crate) input: Input,
    pub(crate) content: Content,
    /// For the chosen member, in every release.
    pub(crate) findings: Findings,
    pub(crate) views: view::Cache,
    format: Format,
    /// What was wrong with the input as a whole.
    unwrapping: Findings,
    listing: OnceLock<print::Listing>,
    trace: OnceLock<bitcode::Trace>,
    diagnostics: Vec<Diagnostic>,
    error_count: usize,
    omitted: usize,
}

/// Reads and verifies the input, whose format is told from its content.
///
/// ```
/// use irlens_core::{Options, analyze};
///
/// let analysis = analyze("define i32 @f() {\n  ret i32 %x\n}\n", Options::default());
/// let error = &analysis.diagnostics()[0];
/// assert!(!analysis.is_valid());
/// assert_eq!((error.code.as_str(), error.location.line), ("undefined-local", Some(2)));
/// ```
pub fn analyze(input: impl Into<Vec<u8>>, options: Options) -> Analysis {
    Analysis::new(input.into(), options)
}

impl Analysis {
    fn new(bytes: Vec<u8>, options: Options) -> Self {
        let mut unwrapping = Findings::default();
        let (format, input) = pipeline::open(bytes, options, &mut unwrapping);
        let mut analysis = Self {
            options,
            input,
            content: Content::Nothing,
            findings: Findings::default(),
            views: view::Cache::default(),
            format,
            unwrapping,
            listing: OnceLock::new(),
            trace: OnceLock::new(),
            diagnostics: Vec::new(),
            error_count: 0,
            omitted: 0,
        };
        analysis.select(options.member);
        analysis
    }

    /// Reads another of the [`members`](Self::members) in place of the current one.
    pub fn select(&mut self, member: usize) {
        self.options.member = if member < self.member_count() { member } else { 0 };
        (self.content, self.views, self.listing, self.trace) = Default::default();
        self.findings = self.unwrapping.clone();
        self.content = pipeline::read(self.format, &self.input, self.options, &mut self.findings);
        self.conclude();
    }

    /// Keeps the findings that hold in the chosen release.
    fn conclude(&mut self) {
        let release = self.release().unwrap_or(Releases::NEWEST);
        let mut held: Vec<_> = self.findings.list.iter().filter(|finding| finding.releases.contains(release)).collect();
        held.order_by(|finding| finding.severity);
        let hidden = held.split_off(held.len().min(MAX_DIAGNOSTICS));
        let dropped = self.findings.dropped().filter(|tally| tally.releases.contains(release));
        let omitted: Vec<_> = dropped
            .map(|tally| (tally.severity, tally.count))
            .chain(hidden.iter().map(|finding| (finding.severity, 1)))
            .collect();
        self.diagnostics = self.resolve(held.into_iter());
        let all = self.diagnostics.iter().map(|diagnostic| (diagnostic.severity, 1)).chain(omitted.iter().copied());
        self.error_count = all.filter(|&(severity, _)| severity == Severity::Error).map(|(_, count)| count).sum();
        self.omitted = omitted.iter().map(|(_, count)| count).sum();
    }

    /// What the input turned out to be.
    pub fn format(&self) -> Format {
        self.format
    }

    /// Whether there is no error.
    pub fn is_valid(&self) -> bool {
        self.error_count == 0
    }

    /// The diagnostics, in the order of their places. There are at most 1,000, and errors have precedence.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }

    /// How many errors there are, shown or not.
    pub fn error_count(&self) -> usize {
        self.error_count
    }

    /// How many diagnostics are not shown.
    pub fn omitted(&self) -> usize {
        self.omitted
    }

    /// The release of LLVM that the verdict is for, chosen or inferred. 3 stands for all of 3.x.
    pub fn release(&self) -> Option<u8> {
        if let Content::Llvm(_, verdict) = &self.content { Some(verdict.release) } else { None }
    }

    /// The names of the modules in the input: the members of an archive, or the dumps of a pass log.
    pub fn members(&self) -> Vec<&str> {
        match &self.input {
            Input::Text(pasted) => pasted.dumps.iter().map(|dump| dump.title.as_str()).collect(),
            Input::Binary { members, .. } => members.iter().map(|member| member.name.as_str()).collect(),
        }
    }

    /// Which of the [`members`](Self::members) was read.
    pub fn member(&self) -> usize {
        self.options.member
    }

    fn member_count(&self) -> usize {
        match &self.input {
            Input::Text(pasted) => pasted.dumps.len(),
            Input::Binary { members, .. } => members.len(),
        }
    }

    /// The text that spans point into: the input itself, or the listing of a binary file.
    pub fn text(&self) -> &str {
        match (&self.input, &self.content) {
            (Input::Text(pasted), _) => &pasted.text,
            (_, Content::Spirv(module)) => module.listing(),
            _ => self.listing().map_or("", |listing| &listing.text),
        }
    }

    /// The module as the tools of its own version would print it.
    pub fn print(&self) -> &str {
        self.listing().map_or_else(|| self.text(), |listing| &listing.text)
    }

    fn listing(&self) -> Option<&print::Listing> {
        let Content::Llvm(module, verdict) = &self.content else { return None };
        Some(self.listing.get_or_init(|| print::print(module, verdict.release)))
    }

    /// `None` unless the module is bitcode.
    pub(crate) fn trace(&self) -> Option<&bitcode::Trace> {
        let Input::Binary { bytes, members, .. } = &self.input else { return None };
        let member = members.get(self.options.member)?;
        Some(self.trace.get_or_init(|| bitcode::trace(bytes, member)))
    }

    /// [`Self::text`] with paste damage mended, for the lexer. Offsets are the same in both.
    pub(crate) fn readable_text(&self) -> &str {
        if let Input::Text(pasted) = &self.input { pasted.readable() } else { self.text() }
    }

    pub(crate) fn module(&self) -> Option<&Module> {
        if let Content::Llvm(module, _) = &self.content { Some(module) } else { None }
    }

    /// Where the module's entities stand in [`Self::text`].
    pub(crate) fn text_map(&self) -> Option<&SourceMap> {
        let module = self.module()?;
        if module.is_text() { Some(&module.map) } else { self.listing().map(|listing| &listing.map) }
    }
}
