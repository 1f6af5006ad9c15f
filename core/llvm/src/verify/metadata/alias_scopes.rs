//! Alias scopes and access groups.

use super::shape::{Checked, Flaw, Tuple};
use super::{Checker, INVALID_ALIAS_SCOPE, Locations, Site};
use crate::diagnostic::{Part, Releases};
use crate::ir::{Md, MetadataValue, ValueKind};

pub(super) fn scope_list(list: Tuple<'_>) -> Checked {
    for index in 0..list.len() {
        if list.get(index) == Md::Node(list.id()) && list.len() > 1 && list.get(1).as_node().is_some() {
            // LLVM reads this as a list that holds the scope, then its domain, which is no scope.
            scope(list.tuple(1, "each element", "an alias scope")?).map_err(|_| {
                list.flaw("this is an alias scope, where a list of scopes belongs: wrap it in `!{…}`".to_owned())
            })?;
        }
        scope(list.tuple(index, "each element", "an alias scope")?)?;
    }
    Ok(())
}

fn scope(scope: Tuple<'_>) -> Checked {
    scope.expect_len(2..=3, "itself or a name, its domain, and at most a description")?;
    identity(scope)?;
    scope.strings_from(2, "the description")?;
    let domain = scope.tuple(1, "the domain", "an alias domain")?;
    domain.expect_len(1..=2, "itself or a name, and at most a description")?;
    identity(domain)?;
    domain.strings_from(1, "the description")
}

fn identity(tuple: Tuple<'_>) -> Checked {
    match tuple.get(0) {
        Md::String(_) => Ok(()),
        Md::Node(id) if id == tuple.id() => Ok(()),
        _ => Err(tuple.mismatch(0, "the first element", "the node itself or a string")),
    }
}

/// One group, or a list of them.
pub(super) fn access_groups(list: Tuple<'_>) -> Checked {
    for index in 0..list.len() {
        let group = list.tuple(index, "each element", "an access group")?;
        if group.len() != 0 || !group.node.is_distinct() {
            return Err(list.mismatch(index, "each element", "an access group, which is written `distinct !{}`"));
        }
    }
    Ok(())
}

impl<'m> Checker<'m> {
    /// A call to `llvm.experimental.noalias.scope.decl`.
    pub(super) fn scope_declaration(&mut self, site: Site<'m>) {
        let &[argument] = site.body.arguments_of(site.inst) else { return };
        let ValueKind::Metadata(argument) = argument.kind() else { return };
        let place = site.entity().part(Part::Operand(1));
        let checked = match site.body.metadata[argument] {
            MetadataValue::Node(id) => {
                self.reach(id, Locations::Forbidden);
                let list = Tuple::new(self.module.node(id), "the list in a scope declaration");
                list.and_then(declared_scope).map_err(|flaw| flaw.see(place, "declared here"))
            }
            _ => Err(Flaw::new(place, "a scope declaration takes a list of one alias scope, such as `!{!1}`".into())),
        };
        if let Err(flaw) = checked {
            flaw.report(&INVALID_ALIAS_SCOPE, self.out);
        }
    }
}

fn declared_scope(list: Tuple<'_>) -> Checked {
    list.expect_len(1..=1, "exactly one alias scope")?;
    list.only_in(Releases::since(14), scope_list(list))
}
