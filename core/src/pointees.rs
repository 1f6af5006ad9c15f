//! Text with typed pointers is two modules: LLVM 15 and older keep what pointers point to, and the later ones drop it.

use irlens_llvm::diagnostic::{Findings, Place, Releases};
use irlens_llvm::ir::Module;
use irlens_llvm::text::{self, Source};
use irlens_llvm::versions::census::census;
use irlens_llvm::versions::{TYPED, choose};
use irlens_llvm::{locate, verify};

use crate::Severity;

/// Reads and verifies text. If it has errors with its pointees, it is also read without them.
pub(crate) fn read_and_verify(source: Source<'_>, chosen: Option<u8>, out: &mut Findings) -> Module {
    let (mut second, earlier) = (out.clone(), out.list.len());
    let typed = text::read(source, chosen, out);
    verify::verify(&typed, out);
    let opaque_releases = Releases::ALL.without(TYPED);
    let is_settled = chosen.is_some() || !typed.typed_pointers || typed.has_dxc_triple();
    if is_settled || out.refusing().and(opaque_releases).is_empty() {
        return typed;
    }
    let opaque = text::read_opaque(source, &mut second);
    verify::verify(&opaque, &mut second);

    // The module that is kept is the one that the judging release sees.
    let (kept, dropped, releases) = if TYPED.contains(choose(&typed, &census(&typed), None).release) {
        (typed, opaque, TYPED)
    } else {
        std::mem::swap(out, &mut second);
        (opaque, typed, opaque_releases)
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
    kept
}
