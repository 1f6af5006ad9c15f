//! How large the functions of a file are.

use irlens_compare::sizes::Census;

use super::Sizes;
use crate::{Analysis, Format};

/// The sizes in the selected module. `None` unless that is LLVM IR.
///
/// ```
/// let copy = |symbol| format!("define void @{symbol}() {{\n  ret void\n}}\n");
/// let analysis = irlens_core::analyze(copy("_ZN3app1fIiEEvv") + &copy("_ZN3app1fIcEEvv"), Default::default());
/// let size = &irlens_core::compare::module_sizes(&analysis).unwrap().functions[0];
/// assert_eq!((&*size.name, &*size.group, size.copies), ("app::f<_>", "app", 2));
/// ```
pub fn module_sizes(analysis: &Analysis) -> Option<Sizes> {
    let mut census = Census::default();
    census.add(analysis.document()?.module);
    Some(census.finish())
}

/// The sizes in all members of an archive, such as an rlib, together. Each is selected in turn, and at last the one that
/// was selected before. Of any other input, whose members are versions of each other, only the selected one counts.
pub fn file_sizes(analysis: &mut Analysis) -> Option<Sizes> {
    let (selected, count) = (analysis.member(), analysis.members().len());
    if analysis.format() != Format::Bitcode || count < 2 {
        return module_sizes(analysis);
    }
    let mut census = Census::default();
    for member in (0..count).filter(|&member| member != selected).chain([selected]) {
        analysis.select(member);
        analysis.document().into_iter().for_each(|document| census.add(document.module));
    }
    Some(census.finish())
}
