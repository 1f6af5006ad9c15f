//! `DIExpression`: its faults, and the part of a variable that it describes.

use super::nodes::ARTIFICIAL;
use super::{INVALID_EXPRESSION, INVALID_FRAGMENT, field_place, fields, named};
use crate::diagnostic::{Part, Place, Releases};
use crate::ir::debug_expression::{
    BIT_PIECE, FRAGMENT, LAST_OLD_RELEASE, MINUS, PLUS, faults, is_valid_in_old_form, number, operations, valid_in,
};
use crate::ir::{Entity, Field, NodeKind, NodeRef};
use crate::verify::metadata::Checker;

impl Checker<'_> {
    pub(super) fn expression(&mut self, expression: NodeRef<'_>) {
        for (operation, fault, mut releases) in faults(expression) {
            let has_old_operation =
                expression.elements().any(|md| matches!(md.as_int(), Some(PLUS | MINUS | BIT_PIECE)));
            if has_old_operation && is_valid_in_old_form(expression) {
                releases = releases.and(self.debug.refusing_old_forms()).and(Releases::since(LAST_OLD_RELEASE + 1));
            }
            self.out
                .report_in(releases, &INVALID_EXPRESSION, fault.message(operation.code))
                .at(Entity::Node(expression.id).part(Part::Element(operation.at as u32)), "");
        }
    }

    pub(super) fn global_fragment(&mut self, node: NodeRef<'_>) {
        if let Some(variable) = node.child(Field::Var).filter(|variable| variable.kind() == NodeKind::GlobalVariable)
            && let Some(expression) = node.child(Field::Expr).filter(|child| child.kind() == NodeKind::Expression)
        {
            self.fragment(variable, expression, field_place(node, Field::Expr));
        }
    }

    #[inline]
    pub(super) fn fragment(&mut self, variable: NodeRef<'_>, expression: NodeRef<'_>, place: Place) {
        // A fragment ends a valid expression.
        let Some(at) = expression.elements().len().checked_sub(3) else { return };
        if number(expression, at) != Some(FRAGMENT) || variable.int(Field::Flags) & ARTIFICIAL != 0 {
            return;
        }
        let Some((whole, sized)) = size_in_bits(variable) else { return };
        let [offset, size] = [at + 1, at + 2].map(|at| number(expression, at).unwrap_or(0) as u32);
        let end = u64::from(offset.wrapping_add(size));
        if (end <= whole && u64::from(size) != whole)
            || !self.debug.blamed_pairs.insert((variable.id, expression.id))
            || operations(expression).last().is_none_or(|last| last.at != at)
            || valid_in(expression).is_empty()
        {
            return;
        }
        let name = named(variable);
        let message = match end > whole {
            true => format!("the fragment covers bits {offset} to {end}, but the variable {name} has only {whole}"),
            false => format!("the fragment covers all {whole} bits of the variable {name}: leave it out"),
        };
        self.out
            .report_in(valid_in(expression), &INVALID_FRAGMENT, message)
            .at(place, "")
            .at(field_place(sized, Field::Size), "the size of its type");
    }
}

/// The size of a variable, and the type that gives it.
fn size_in_bits(variable: NodeRef<'_>) -> Option<(u64, NodeRef<'_>)> {
    /// Real chains of typedefs and qualifiers are short. One that is longer may be a cycle.
    const LONGEST_CHAIN: usize = 256;
    let below = |ty: &NodeRef<'_>| ty.kind() == NodeKind::DerivedType;
    let chain =
        std::iter::successors(variable.child(Field::Type), |ty| ty.child(Field::BaseType).filter(|_| below(ty)));
    let types = chain.take(LONGEST_CHAIN).take_while(|ty| fields::is_type(ty.kind()));
    types.map(|ty| (ty.int(Field::Size), ty)).find(|&(size, _)| size != 0)
}
