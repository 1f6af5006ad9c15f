//! Which releases of LLVM read a module.

mod report;

pub use self::report::{Obstacle, Report};
use crate::Options;
use crate::diagnostic::{Finding, Findings, Releases, Topic};
use crate::ir::{Convention, Module, Origin};

pub(crate) static TOPICS: &[&Topic] = &[];

/// The releases whose verdicts are predicted.
const COMPARED: Releases = Releases::since(14);

pub(crate) struct Verdict {
    /// The release whose findings are shown, and whose style is printed.
    pub release: u8,
}

/// Adds a finding for each construct that some release refuses, and chooses the release to judge by.
pub(crate) fn judge(module: &Module, options: Options, out: &mut Findings) -> Verdict {
    let accepting = Releases::ALL.without(out.refusing());
    let is_dxil = module.triple() == b"dxil-ms-dx";
    let inferred = writer_release(module).or(is_dxil.then_some(Releases::OLDEST)).or(accepting.iter().next_back());
    Verdict { release: options.llvm.or(inferred).unwrap_or(Releases::NEWEST) }
}

/// The release that wrote a module of bitcode.
pub(crate) fn writer_release(module: &Module) -> Option<u8> {
    let Origin::Bitcode(provenance) = &module.origin else { return None };
    Some(provenance.release?.clamp(Releases::OLDEST, Releases::NEWEST))
}

/// Whether a release prints a calling convention by its keyword.
pub(crate) fn names_convention(_release: u8, _convention: Convention) -> bool {
    true
}

fn is_construct(_finding: &Finding) -> bool {
    false
}

/// Whether LLVM, and not only DXC's validator, objects to what was found.
fn stops_llvm(finding: &Finding) -> bool {
    let mut shader_rules = crate::dxil::TOPICS.iter().flat_map(|topic| topic.rules);
    !shader_rules.any(|rule| std::ptr::eq(*rule, finding.rule))
}

/// `LLVM 19 to 22`, or `LLVM 14, 17 and 18`.
fn describe(releases: Releases) -> String {
    let releases: Vec<u8> = releases.iter().collect();
    let runs = releases.chunk_by(|a, b| a + 1 == *b).flat_map(|run| match run {
        [first, _, .., last] => vec![format!("{first} to {last}")],
        _ => run.iter().map(u8::to_string).collect(),
    });
    match runs.collect::<Vec<_>>().split_last() {
        Some((last, [])) => format!("LLVM {last}"),
        Some((last, others)) => format!("LLVM {} and {last}", others.join(", ")),
        None => "no release".to_owned(),
    }
}
