//! Text with typed pointers is two modules: LLVM 15 and older keep what pointers point to, and the later ones drop it.

use crate::diagnostic::{Findings, Place, Releases};
use crate::ir::Module;
use crate::text::{self, Source};
use crate::{Options, Severity, locate, verify};

/// The releases that keep pointees.
pub(super) const TYPED: Releases = Releases::until(15);

/// Reads and verifies text. If it has errors with its pointees, it is also read without them.
pub(crate) fn read_and_verify(source: Source<'_>, options: Options, out: &mut Findings) -> Module {
    let (mut second, earlier) = (out.clone(), out.list.len());
    let typed = text::read(source, options, out);
    verify::verify(&typed, out);
    let opaque_releases = Releases::ALL.without(TYPED);
    let is_settled = options.llvm.is_some() || !typed.typed_pointers || super::is_dxil(&typed);
    if is_settled || out.refusing().and(opaque_releases).is_empty() {
        return typed;
    }
    let opaque = text::read_opaque(source, &mut second);
    verify::verify(&opaque, &mut second);

    // The module that is kept is the typed one, unless only the other is valid.
    let is_refused = |releases: Releases, findings: &Findings| releases.without(findings.refusing()).is_empty();
    let (kept, dropped, releases) =
        if is_refused(TYPED.and(super::COMPARED), out) && !is_refused(opaque_releases, &second) {
            std::mem::swap(out, &mut second);
            (opaque, typed, opaque_releases)
        } else {
            (typed, opaque, TYPED)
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
