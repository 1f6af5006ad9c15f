//! The lists that keep local nodes alive: a subprogram's `retainedNodes` and, before LLVM 23, those of the unit.

use foldhash::HashMap;

use super::scopes::local_scope;
use super::{INVALID_NODE, WRONG_SCOPE, field_place, fields, named};
use crate::diagnostic::{Part, Place, Releases};
use crate::ir::{Entity, Field, NodeKind, NodeRef};
use crate::verify::metadata::Checker;

/// The nodes in the tuple that a field names, each with its place. A global variable stands for its expression.
fn entries(node: NodeRef<'_>, field: Field) -> impl Iterator<Item = (Place, NodeRef<'_>)> {
    let list = node.child(field).filter(|list| list.kind() == NodeKind::Tuple);
    list.into_iter().flat_map(|list| {
        (0..).zip(list.elements()).filter_map(move |(index, element)| {
            let entry = list.module.node(element.as_node()?);
            let entry = match entry.kind() {
                NodeKind::GlobalVariableExpression => entry.child(Field::Var)?,
                // The table of fields refuses a bare one.
                NodeKind::GlobalVariable => return None,
                _ => entry,
            };
            Some((Entity::Node(list.id).part(Part::Element(index)), entry))
        })
    })
}

impl<'m> Checker<'m> {
    pub(super) fn unit_lists(&mut self, unit: NodeRef<'_>) {
        // Reading bitcode moves these entries to where they now belong.
        if !self.module.is_text() {
            return;
        }
        for field in [Field::Enums, Field::Globals, Field::Imports] {
            for (place, entry) in entries(unit, field).filter(|&(_, entry)| local_scope(entry).is_some()) {
                let name = named(entry);
                let message =
                    format!("{name} is local to a function, so since LLVM 23 the unit's `{field}` cannot list it");
                self.out
                    .report_in(Releases::since(23), &WRONG_SCOPE, message)
                    .at(place, "")
                    .at(field_place(entry, Field::Scope), "its scope")
                    .note("list it in the `retainedNodes` of its subprogram");
            }
        }
    }

    pub(super) fn retained_nodes(&mut self, subprogram: NodeRef<'m>) {
        // One error does for a list in each release.
        let mut open = Releases::ALL;
        let mut arguments = HashMap::default();
        for (place, retained) in entries(subprogram, Field::RetainedNodes) {
            let releases = open.and(match retained.kind() {
                NodeKind::LocalVariable | NodeKind::Label | NodeKind::ImportedEntity => Releases::since(22),
                NodeKind::GlobalVariable => Releases::since(23),
                // LLVM takes a type that belongs elsewhere off the list, and the table of fields refuses all else.
                _ => continue,
            });
            if releases.is_empty() {
                continue;
            }
            if matches!(retained.kind(), NodeKind::ImportedEntity | NodeKind::GlobalVariable) {
                self.field(retained, Field::Scope, &fields::LOCAL_SCOPE, releases);
            }
            if let Some(owner) = self.subprogram_around(retained).filter(|&owner| !self.is_same(owner, subprogram.id)) {
                let (owner, keeper) = (named(self.module.node(owner)), named(subprogram));
                let message =
                    format!("{} belongs to the subprogram {owner}, so {keeper} cannot retain it", named(retained));
                let chain = self.chain(retained);
                self.out
                    .report_in(releases, &WRONG_SCOPE, message)
                    .at(place, "")
                    .at(field_place(subprogram, Field::RetainedNodes), "retained here")
                    .note(format!("its scopes: {chain}"));
                open = open.without(releases);
            } else if let number @ 1.. = retained.int(Field::Arg)
                && let Some(other) = arguments.insert(number, retained)
                && !self.is_same(other.id, retained.id)
            {
                let message = format!("since LLVM 23, a subprogram cannot retain two variables for argument {number}");
                self.out
                    .report_in(releases.and(Releases::since(23)), &INVALID_NODE, message)
                    .at(place, "")
                    .at(field_place(other, Field::Arg), "the first")
                    .at(field_place(retained, Field::Arg), "the second");
                open = open.and(Releases::until(22));
            }
        }
    }
}
