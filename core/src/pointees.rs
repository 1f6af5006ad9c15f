//! Text with typed pointers is two modules: LLVM 15 and older keep what pointers point to, and the later ones drop it.

use irlens_llvm::diagnostic::{Findings, Place, Releases};
use irlens_llvm::ir::Module;
use irlens_llvm::passes::Passes;
use irlens_llvm::text::{self, Source};
use irlens_llvm::versions::{TYPED, choose};
use irlens_llvm::{locate, verify};

use crate::Severity;

const OPAQUE: Releases = Releases::ALL.without(TYPED);

/// Whether one reading gives the verdict of every release that matters.
pub(crate) fn is_settled(module: &Module, chosen: Option<u8>, findings: &Findings) -> bool {
    chosen.is_some() || !module.typed_pointers || module.has_dxc_triple() || findings.refusing().and(OPAQUE).is_empty()
}

/// Reads and verifies text. If it has errors with its pointees, it is also read without them, and has no passes that
/// an edit could revise.
pub(crate) fn read_and_verify(source: Source<'_>, chosen: Option<u8>, out: &mut Findings) -> (Module, Option<Passes>) {
    let (mut second, earlier) = (out.clone(), out.list.len());
    let (typed, passes) = Passes::run(source, chosen);
    passes.report(out);
    if is_settled(&typed, chosen, out) {
        return (typed, Some(passes));
    }
    let opaque = text::read_opaque(source, &mut second);
    verify::verify(&opaque, &mut second);

    // The module that is kept is the one that the judging release sees.
    let (kept, dropped, releases) = if TYPED.contains(choose(&typed, &passes.census(), None).release) {
        (typed, opaque, TYPED)
    } else {
        std::mem::swap(out, &mut second);
        (opaque, typed, OPAQUE)
    };
    out.list[earlier..].iter_mut().for_each(|finding| finding.releases = finding.releases.and(releases));
    for finding in second.list.drain(earlier..).filter(|finding| finding.severity == Severity::Error) {
        let in_text = |(place, label)| match place {
            Place::In(entity, part) => {
                Some((locate::span(&dropped, &dropped.map, source.text, entity, part)?.into(), label))
            }
            _ => Some((place, label)),
        };
        let copy = out.report_in(finding.releases.without(releases), finding.rule, finding.message);
        (copy.labels, copy.notes) = (finding.labels.into_iter().filter_map(in_text).collect(), finding.notes);
    }
    (kept, None)
}
