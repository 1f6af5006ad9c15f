//! Functions that were cut out of their module, which leaves them with many uses of things that they do not define.

use irlens_llvm::diagnostic::{Finding, Findings, counted};
use irlens_llvm::ir::Module;
use irlens_llvm::text::rules::{UNDEFINED_GROUP, UNDEFINED_NAME};

use super::EXCERPT;
use crate::Severity;

/// If a module is plainly cut out, and has a fault that its missing definitions would bury, how many those are.
/// Without such a fault it stays invalid: only the user can say that nothing more was meant to be there.
pub(crate) fn buries_a_fault(module: &Module, release: u8, found: &Findings) -> Option<usize> {
    let header = &module.header;
    let is_bare = || {
        [header.triple, header.data_layout, header.source_filename] == [None; 3]
            && module
                .ordered_globals()
                .all(|(_, it)| it.function().is_some_and(|it| it.body.is_some() || it.is_implicit))
            && module.struct_order.is_empty()
            && module.metadata.named.is_empty()
            && module.map.attribute_groups.is_empty()
    };
    let is_missing = |it: &&Finding| std::ptr::eq(it.rule, &UNDEFINED_NAME) || std::ptr::eq(it.rule, &UNDEFINED_GROUP);
    let is_fault = |it: &Finding| it.severity == Severity::Error && it.releases.contains(release) && !is_missing(&it);
    let missing = found.list.iter().filter(is_missing).count();
    // One could be a slip of the pen.
    (missing > 1 && found.list.iter().any(is_fault) && is_bare()).then_some(missing)
}

pub(crate) fn report(missing: usize, out: &mut Findings) {
    out.report(&EXCERPT, "this was read as a fragment, since it seems to be cut out of a module")
        .note(format!("{} that it lacks are taken on trust", counted(missing, "definition")));
}
