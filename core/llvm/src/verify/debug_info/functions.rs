//! `!dbg` on functions, global variables and instructions.

use super::nodes::is_definition;
use super::scopes::Owner;
use super::{MISSING_LOCATION, WRONG_ATTACHMENT, WRONG_SCOPE, field_place, named};
use crate::diagnostic::{Part, Place, Releases};
use crate::ir::{Attachment, Entity, Field, GlobalId, GlobalKind, Linkage, NodeId, NodeKind, NodeRef};
use crate::verify::metadata::{Checker, Locations, Site, flag_number};

impl<'m> Checker<'m> {
    /// A `!dbg` on a global.
    pub(in crate::verify) fn debug_attachment(&mut self, id: GlobalId, attachment: Attachment) {
        let (global, node) = (&self.module.globals[id], self.module.node(attachment.node));
        let place = Entity::Global(id).part(Part::Attachment(attachment.kind));
        if let GlobalKind::IFunc(_) = global.kind {
            self.out.report_in(Releases::since(22), &WRONG_ATTACHMENT, "an ifunc cannot have `!dbg`").at(place, "");
        } else if self.debug.strips(place) {
            // Nothing is left of it.
        } else if global.variable().is_some() {
            self.variable_attachment(node, place);
        } else if global.is_declaration() {
            if node.has_identity() {
                let message =
                    "the `!dbg` of a function without a body cannot be `distinct`, as that of a definition is";
                self.out.report(&WRONG_ATTACHMENT, message).at(place, "").at(Entity::Node(node.id), "defined here");
            }
            self.reach(node.id, Locations::Allowed);
        } else if !std::mem::replace(&mut self.debug.is_described, true) {
            self.definition_attachment(id, node, place);
        }
    }

    /// LLVM checks the node and its two operands, and follows them no further.
    fn variable_attachment(&mut self, node: NodeRef<'m>, place: Place) {
        let is_old_form = node.kind() == NodeKind::GlobalVariable && self.debug.is_upgraded;
        let (kind, subject) = (NodeKind::GlobalVariableExpression, "the `!dbg` of a global variable");
        if !is_old_form && self.expect_kind(node.id, kind, &WRONG_ATTACHMENT, place, subject) {
            self.debug.shallow.push(node.id);
            let operands = [(Field::Var, NodeKind::GlobalVariable), (Field::Expr, NodeKind::Expression)];
            let children =
                operands.into_iter().filter_map(|(field, kind)| node.child(field).filter(|child| child.kind() == kind));
            self.debug.shallow.extend(children.map(|child| child.id));
        }
    }

    fn definition_attachment(&mut self, id: GlobalId, node: NodeRef<'m>, place: Place) {
        let module = self.module;
        if !self.expect_kind(node.id, NodeKind::Subprogram, &WRONG_ATTACHMENT, place, "the `!dbg` of a function") {
            return;
        }
        self.reach(node.id, Locations::Allowed);
        // Text that leaves `distinct` off a definition has been told so.
        if !node.has_identity() && !is_definition(node) {
            let message = format!(
                "`{}` has a body, but its `!dbg` is the subprogram of a declaration",
                module.describe_global(id)
            );
            self.out
                .report(&WRONG_ATTACHMENT, message)
                .at(place, "")
                .at(Entity::Node(node.id), "this must be `distinct` and have `spFlags: DISPFlagDefinition`");
            return;
        }
        let Some(&other) = self.debug.functions.get(&node.id).filter(|&&other| other != id) else {
            self.debug.functions.insert(node.id, id);
            self.debug.subprogram = Some(node.id);
            return;
        };
        let [this, that] = [id, other].map(|function| module.describe_global(function));
        let message = format!("`{this}` and `{that}` share the subprogram {}, but each needs its own", named(node));
        let first = Entity::Global(other).part(Part::Name);
        self.out
            .report_in(Releases::since(5), &WRONG_ATTACHMENT, message)
            .at(place, "")
            .at(first, "its first function");
    }

    #[inline]
    pub(in crate::verify) fn instruction_location(&mut self, site: Site<'m>, location: NodeId) {
        let place = site.entity().part(Part::Location);
        if self.debug.last_location.replace(location) == Some(location)
            || self.debug.strips(place)
            || !self.expect_kind(location, NodeKind::Location, &WRONG_ATTACHMENT, place, "the `!dbg` of an instruction")
        {
            return;
        }
        let location = self.module.node(location);
        self.reach(location.id, Locations::Allowed);
        self.belongs_to_function(site.function, location, place, Releases::ALL);
        if location.get(Field::AtomGroup).as_int().is_some_and(|group| group != 0) {
            self.key_instruction(location);
        }
    }

    pub(in crate::verify) fn loop_locations(&mut self, site: Site<'m>, list: NodeId) {
        let list = self.module.node(list);
        // Many branches may share one long list.
        if self.debug.subprogram.is_none_or(|subprogram| !self.debug.checked_loops.insert((list.id, subprogram))) {
            return;
        }
        for (index, element) in (0..).zip(list.elements()).skip(1) {
            if let Some(node) = element.as_node().map(|id| self.module.node(id))
                && node.kind() == NodeKind::Location
            {
                let place = Entity::Node(list.id).part(Part::Element(index));
                self.belongs_to_function(site.function, node, place, Releases::ALL);
            }
        }
    }

    #[inline]
    pub(super) fn belongs_to_function(
        &mut self,
        function: GlobalId,
        location: NodeRef<'m>,
        place: Place,
        releases: Releases,
    ) {
        let Some(subprogram) = self.debug.subprogram else { return };
        match self.debug.owners.of(location) {
            Owner::Subprogram(owner) if owner != subprogram => {
                self.foreign_location(function, location, [owner, subprogram], place, releases);
            }
            Owner::Cycle if self.debug.blamed.insert((subprogram, "cycle")) => {
                let chain = self.inlined_chain(location);
                self.out
                    .report_in(
                        releases,
                        &WRONG_SCOPE,
                        "the scopes of this location form a cycle, and reach no subprogram",
                    )
                    .at(place, "")
                    .note(format!("its scopes: {chain}"));
            }
            _ => {}
        }
    }

    #[cold]
    fn foreign_location(
        &mut self,
        function: GlobalId,
        location: NodeRef<'m>,
        [found, own]: [NodeId; 2],
        place: Place,
        releases: Releases,
    ) {
        // One error does for all locations of one stranger. One that only old releases see must not use it up.
        let key = if releases == Releases::ALL { (found, own) } else { (own, found) };
        let [found, own] = [found, own].map(|id| self.module.node(id));
        if !is_definition(found) || !self.debug.blamed_pairs.insert(key) {
            return;
        }
        let (function_name, location_name) = (self.module.describe_global(function), named(location));
        let message =
            format!("the location {location_name} belongs to {}, but is used in `{function_name}`", named(found));
        let chain = self.inlined_chain(location);
        self.out
            .report_in(releases, &WRONG_SCOPE, message)
            .at(place, "")
            .at(Entity::Node(found.id).part(Part::Name), "the location leads to this subprogram")
            .at(Entity::Node(own.id).part(Part::Name), format!("`{function_name}` has this one"))
            .note(format!("the location: {chain}"))
            .note(format!("the function: `{function_name}` → subprogram {}", named(own)))
            .note("give the location a scope in this function or, if the code was inlined, an `inlinedAt`");
    }

    fn key_instruction(&mut self, location: NodeRef<'m>) {
        if let Some(subprogram) = self.subprogram_around(location).map(|id| self.module.node(id))
            && subprogram.int(Field::KeyInstructions) == 0
            && self.debug.blamed.insert((subprogram.id, "keyInstructions"))
        {
            let message = "a location with an `atomGroup` needs `keyInstructions: true` on its subprogram";
            self.invalid(Releases::since(21), location, Field::AtomGroup, message)
                .at(field_place(subprogram, Field::KeyInstructions), "its subprogram");
        }
    }

    /// A call, with no location, to a function that has a `!dbg`.
    pub(in crate::verify) fn call_without_location(&mut self, site: Site<'m>, id: GlobalId) {
        let (module, callee) = (self.module, &self.module.globals[id]);
        if !self.debug.is_described
            || site.body.call_of(site.inst).is_none_or(|call| call.signature != callee.value_type)
        {
            return;
        }
        let may_be_replaced =
            matches!(callee.properties.linkage, Linkage::Weak | Linkage::LinkOnce | Linkage::ExternWeak);
        let is_inlinable = !callee.is_declaration() && !may_be_replaced && !self.is_interposed(id);
        let releases = if is_inlinable { Releases::since(4) } else { Releases::between(4, 15) };
        let name = module.describe_global(id);
        let message = format!("this call needs a `!dbg` location, because `{name}` has debug info and may be inlined");
        self.out
            .report_in(releases, &MISSING_LOCATION, message)
            .at(site.entity(), "")
            .at(Entity::Global(id).part(Part::Name), "it has a `!dbg`")
            .note("where no line fits, use a `DILocation` with `line: 0` and the caller's scope");
    }

    /// Whether the flag `SemanticInterposition` lets another module replace a function.
    fn is_interposed(&self, id: GlobalId) -> bool {
        let (module, properties) = (self.module, self.module.globals[id].properties);
        let is_local =
            properties.dso_local || properties.linkage.is_local() || properties.visibility != Default::default();
        !is_local
            && *self
                .debug
                .has_interposition
                .get_or_init(|| flag_number(module, "SemanticInterposition").is_some_and(|value| value != 0))
    }
}
