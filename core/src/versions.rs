//! Which releases read the input, and what stops each of the others.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use crate::paste::Refusal;
use crate::resolve::Resolver;
use crate::{Diagnostic, SHADERS, Severity};
use irlens_llvm::diagnostic::{Finding, Findings, Releases, Topic};
use irlens_llvm::ir::Module;
use irlens_llvm::verify;
use irlens_llvm::versions::describe;
use irlens_llvm::view::Document;

/// How many obstacles are listed for one rule and one set of releases.
const MAX_ALIKE: usize = 20;

const DEBUG_INFO_VERSION: u64 = 3;

/// The releases of LLVM whose verdicts irlens predicts, and that users can choose.
pub const fn releases() -> RangeInclusive<u8> {
    Releases::FIRST_COMPARED..=Releases::NEWEST
}

/// What the releases of LLVM make of a module: `llvm-as` if it is text, and `llvm-dis` if it is bitcode.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Report {
    /// The releases that are compared, from the oldest.
    pub releases: Vec<u8>,
    /// Those of them that read the file as it is given.
    pub accepts: Vec<u8>,
    /// If no release reads the file as it is given because irlens had to repair it, those that read the repaired one.
    pub accepts_repaired: Option<Vec<u8>>,
    /// The same in words: `LLVM 19 to 22`, `LLVM 14, 17 and 18`, or that there is none.
    pub summary: String,
    /// The tool that the module says it was written by.
    pub producer: Option<String>,
    /// Everything that stops some release, in the order of the text.
    pub obstacles: Vec<Obstacle>,
    /// How many more there are, each like some of those that are listed.
    pub omitted: usize,
}

/// Something in the module that some releases refuse.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Obstacle {
    /// The releases that it stops, from the oldest.
    pub refused_by: Vec<u8>,
    /// When it arrived or left: `arrived in LLVM 19`, `left after LLVM 17`.
    pub history: String,
    /// Whether it stops a release next to one that reads the module, and so is evidence for the inferred range.
    pub is_evidence: bool,
    /// What it is and where it first stands. The labels are further uses, and the notes say what to write instead.
    pub diagnostic: Diagnostic,
}

/// The releases that read a module, in words.
pub(crate) fn summary(module: &Module, findings: &Findings, refusals: &[Refusal]) -> String {
    summarise(accepting(&obstacles(module, findings)), refusals)
}

/// Which releases read a module, and why the others do not.
pub(crate) fn report(document: Document<'_>, resolver: Resolver<'_>, refusals: &[Refusal]) -> Report {
    let module = document.module;
    let mut findings = obstacles(module, document.findings);
    let accepting = accepting(&findings);
    findings.sort_by_key(|&(finding, refusing)| (finding.rule.code(), refusing.iter().collect::<Vec<_>>()));
    let (mut obstacles, mut omitted) = (Vec::new(), 0);
    for alike in findings.chunk_by(|a, b| (a.0.rule.code(), a.1) == (b.0.rule.code(), b.1)) {
        let (first, refusing) = alike[0];
        let limit = if belongs_to(first, irlens_llvm::versions::TOPICS) { alike.len() } else { MAX_ALIKE };
        omitted += alike.len().saturating_sub(limit);
        let is_next_to_range = |release: u8| accepting.contains(release - 1) || accepting.contains(release + 1);
        let diagnostics = resolver.resolve(alike.iter().take(limit).map(|&(finding, _)| finding));
        obstacles.extend(diagnostics.into_iter().map(|diagnostic| Obstacle {
            refused_by: refusing.iter().collect(),
            history: history(Releases::COMPARED.without(refusing)),
            is_evidence: refusing.iter().any(is_next_to_range),
            diagnostic,
        }));
    }
    let is_refusal = |finding: &&Finding| refusals.iter().any(|refusal| std::ptr::eq(refusal.rule, finding.rule));
    obstacles.extend(resolver.resolve(document.findings.list.iter().filter(is_refusal)).into_iter().map(
        |diagnostic| {
            let history = "read by no release as it stands".to_owned();
            Obstacle { refused_by: releases().collect(), history, is_evidence: false, diagnostic }
        },
    ));
    obstacles.sort_by_key(|obstacle| (obstacle.diagnostic.location.span, obstacle.diagnostic.location.bits));
    let readers: Vec<_> = accepting.iter().collect();
    let (accepts, accepts_repaired) = if refusals.is_empty() { (readers, None) } else { (Vec::new(), Some(readers)) };
    Report {
        releases: releases().collect(),
        accepts,
        accepts_repaired,
        summary: summarise(accepting, refusals),
        producer: module.producer().map(|producer| producer.name.into_owned()),
        obstacles,
        omitted,
    }
}

/// The errors that stop some of the compared releases, each with those releases.
fn obstacles<'f>(module: &Module, findings: &'f Findings) -> Vec<(&'f Finding, Releases)> {
    let errors = findings.list.iter().filter(|finding| finding.severity == Severity::Error);
    let errors = errors.map(|finding| (finding, finding.releases.and(Releases::COMPARED)));
    let is_verified = module.is_text() || has_debug_info_version(module);
    errors.filter(|&(finding, refusing)| !refusing.is_empty() && stops(module, finding, is_verified)).collect()
}

/// Whether an error keeps LLVM from reading the module.
fn stops(module: &Module, finding: &Finding, is_verified: bool) -> bool {
    if SHADERS && belongs_to(finding, irlens_dxil::TOPICS) {
        return false;
    }
    // What even its writer refuses is simply broken.
    if module.is_text() || finding.releases.contains(module.writer_release().unwrap_or(Releases::NEWEST)) {
        return true;
    }
    // The reader itself parses the layout.
    if finding.rule.code() == "invalid-data-layout" {
        return true;
    }
    // `llvm-dis` verifies only a module with debug info, and if that alone is at fault, drops it and goes on.
    let verifier = [verify::TOPICS, verify::intrinsics::TOPICS, verify::metadata::TOPICS];
    !belongs_to(finding, verify::debug_info::TOPICS)
        && (is_verified || !verifier.into_iter().any(|topics| belongs_to(finding, topics)))
}

fn belongs_to(finding: &Finding, topics: &[&Topic]) -> bool {
    topics.iter().flat_map(|topic| topic.rules()).any(|&rule| std::ptr::eq(rule, finding.rule))
}

fn has_debug_info_version(module: &Module) -> bool {
    module.named_nodes("llvm.module.flags").any(|flag| {
        flag.element(1).as_string().is_some_and(|key| module.bytes(key) == b"Debug Info Version")
            && flag.element(2).as_const().and_then(|version| module.unsigned(version)) == Some(DEBUG_INFO_VERSION)
    })
}

fn accepting(obstacles: &[(&Finding, Releases)]) -> Releases {
    obstacles.iter().fold(Releases::COMPARED, |accepting, &(_, refusing)| accepting.without(refusing))
}

fn summarise(accepting: Releases, refusals: &[Refusal]) -> String {
    let reasons: Vec<_> = refusals.iter().map(|refusal| refusal.reason).collect();
    match reasons.join(" and ") {
        _ if accepting.is_empty() => no_release(),
        reasons if reasons.is_empty() => describe(accepting),
        reasons => format!("no release as it stands, since {reasons}; once repaired, by {}", describe(accepting)),
    }
}

fn no_release() -> String {
    format!("no release from {} to {}", Releases::FIRST_COMPARED, Releases::NEWEST)
}

fn history(reading: Releases) -> String {
    match (reading.iter().next(), reading.iter().next_back()) {
        (Some(first), _) if reading == Releases::since(first) => format!("arrived in LLVM {first}"),
        (_, Some(last)) if reading == Releases::until(last).and(Releases::COMPARED) => {
            format!("left after LLVM {last}")
        }
        (Some(_), _) => format!("read only by {}", describe(reading)),
        (None, _) => format!("read by {}", no_release()),
    }
}
