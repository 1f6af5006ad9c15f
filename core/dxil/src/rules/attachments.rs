//! Rules for the metadata that is attached to instructions, of which DXIL keeps only some.

use super::calls::Function;
use super::{Checker, Dxc};
use crate::names::flag;
use irlens_llvm::diagnostic::{Part, Place};
use irlens_llvm::ir::{Entity, FloatKind, Inst, InstId, Md, NodeId, NodeRef, Opcode, Type};

/// The hints for a branch.
const BRANCH: u64 = 1;
const FLATTEN: u64 = 2;
const FORCE_CASE: u64 = 5;

impl Checker<'_> {
    pub(super) fn attachments(&mut self, function: &Function<'_>, id: InstId, inst: &Inst) {
        let module = self.module;
        for attachment in &module.attachment_lists[inst.attachments] {
            let (kind, node) = (module.bytes(attachment.kind), module.node(attachment.node));
            let place = Entity::Inst(function.id, id).part(Part::Attachment(attachment.kind));
            let is_new = self.attached.insert((attachment.kind, node.id));
            match kind {
                b"dx.controlflow.hints" => self.flow_hints(inst, node, place),
                b"dx.precise" if self.declares(flag::LOW_PRECISION) && !self.declares(flag::NATIVE_LOW_PRECISION) => {
                    self.precise(function, id, node, is_new)
                }
                b"dx.nonuniform" if !self.is_library() => {
                    self.error(
                        Dxc::USED,
                        place,
                        "outside a library, the operation that makes a handle says that its index is not uniform",
                    );
                }
                b"dx.nonuniform" if inst.opcode != Opcode::GetElementPtr => {
                    self.error(
                        Dxc::WELL_FORMED,
                        place,
                        "`!dx.nonuniform` belongs on the `getelementptr` that picks a resource",
                    );
                }
                b"dx.nonuniform" if is_new => _ = self.switch(node, "dx.nonuniform", &[1]),
                b"llvm.loop" if is_new => self.loop_hints(node),
                b"tbaa" if is_new => self.alias_type(node.id),
                b"dx.nonuniform" | b"dx.precise" | b"llvm.loop" | b"tbaa" | b"range" | b"noalias" | b"alias.scope" => {}
                // These go with the debug information, which is stripped before a shader is validated.
                _ if kind.starts_with(b"dx.dbg") || kind.starts_with(b"dx.source") || kind.starts_with(b"pix") => {}
                _ if is_new => {
                    self.error(
                        Dxc::USED,
                        place,
                        format!("DXIL has no use for a `!{}` attachment", kind.escape_ascii()),
                    );
                }
                _ => {}
            }
        }
    }

    fn integer(&self, md: Md) -> Option<u64> {
        self.module.unsigned(md.as_const()?)
    }

    /// The value of a node that holds one integer, if it is among those allowed.
    fn switch(&mut self, node: NodeRef<'_>, kind: &str, allowed: &[u64]) -> Option<u64> {
        let (place, value) = (Place::from(Entity::Node(node.id)), self.integer(node.element(0)));
        match value.filter(|_| node.elements().len() == 1) {
            Some(value) if allowed.contains(&value) => return Some(value),
            Some(value) => {
                self.error(Dxc::VALUE_RANGE, place, format!("`!{kind}` is turned on by 1, and {value} means nothing"))
            }
            None => self.error(Dxc::WELL_FORMED, place, format!("the node of `!{kind}` holds one integer")),
        };
        None
    }

    fn precise(&mut self, function: &Function<'_>, id: InstId, node: NodeRef<'_>, is_new: bool) {
        let value = if is_new { self.switch(node, "dx.precise", &[0, 1]) } else { self.integer(node.element(0)) };
        let is_narrow = |&operand| {
            matches!(self.module.ty(function.type_of(operand)), Type::Int(16) | Type::Float(FloatKind::Half))
        };
        let operands = function.body.operands_of(&function.body.insts[id]);
        if let Some(index) = operands.iter().position(is_narrow).filter(|_| value == Some(1)) {
            let message =
                "a precise instruction cannot take a minimum-precision value, whose width is up to the driver";
            self.error(Dxc::PRECISE_WIDTH, function.operand(id, index), message);
        }
    }

    fn flow_hints(&mut self, inst: &Inst, node: NodeRef<'_>, place: Place) {
        /// No more make sense, and one node can serve any number of branches.
        const HINTS_READ: usize = 16;
        // The node itself and its name come first.
        let hints: Vec<_> = node.elements().skip(2).take(HINTS_READ).map(|md| self.integer(md)).collect();
        let has = |hint| hints.contains(&Some(hint));
        let element = |index: usize| Entity::Node(node.id).part(Part::Element(index as u32 + 2));
        if !inst.opcode.is_terminator() {
            self.error(
                Dxc::HINT_PLACE,
                place,
                format!("a hint for control flow belongs on a branch, not on `{}`", inst.opcode),
            );
        } else if let Some(index) = hints.iter().position(|hint| !matches!(hint, Some(BRANCH | FLATTEN | FORCE_CASE))) {
            let check = if hints[index].is_some() { Dxc::HINT_VALUE } else { Dxc::WELL_FORMED };
            self.error(check, element(index), "a hint for control flow is 1 (branch), 2 (flatten) or 5 (force case)");
        } else if has(BRANCH) && has(FLATTEN) {
            self.error(
                Dxc::HINT_CONFLICT,
                element(0),
                "these hints ask both to keep the branch (1) and to flatten it (2)",
            );
        } else if has(FORCE_CASE) && inst.opcode != Opcode::Switch {
            self.error(
                Dxc::HINT_CASE,
                place,
                format!("hint 5, force case, is for a `switch`, not for `{}`", inst.opcode),
            );
        }
    }

    /// A loop's node names itself, and then at most one hint for unrolling.
    fn loop_hints(&mut self, node: NodeRef<'_>) {
        let module = self.module;
        let is_hint = |hint: NodeRef<'_>| match hint.element(0) {
            Md::String(name) => match module.bytes(name) {
                b"llvm.loop.unroll.count" => hint.elements().len() == 2 && self.integer(hint.element(1)).is_some(),
                name => {
                    matches!(name, b"llvm.loop.unroll.full" | b"llvm.loop.unroll.disable") && hint.elements().len() <= 2
                }
            },
            first => first == Md::Node(hint.id),
        };
        let is_sound = match node.elements().len() {
            1 => true,
            2 => node.element(1).as_node().is_some_and(|hint| is_hint(module.node(hint))),
            _ => false,
        };
        if !is_sound || node.element(0) != Md::Node(node.id) {
            self.error(
                Dxc::WELL_FORMED,
                Place::from(Entity::Node(node.id)),
                "in DXIL, a loop's node holds itself and at most one hint",
            )
            .note("the hints are `llvm.loop.unroll.full`, `llvm.loop.unroll.disable` and `llvm.loop.unroll.count`");
        }
    }

    /// Each node has a parent second and perhaps 0 or 1 third, up to a root that has only a name.
    fn alias_type(&mut self, first: NodeId) {
        let module = self.module;
        let mut node = module.node(first);
        while self.alias_types.insert(node.id) {
            let parent = node.element(1).as_node();
            match (node.elements().len(), parent) {
                (1, _) if node.element(0).as_string().is_some() => return,
                (2, Some(parent)) => node = module.node(parent),
                (3, Some(parent)) if matches!(self.integer(node.element(2)), Some(0 | 1)) => node = module.node(parent),
                _ => {
                    let message =
                        "in DXIL, a `!tbaa` node is a lone name, or has a parent second and at most 0 or 1 after it";
                    self.error(Dxc::WELL_FORMED, Place::from(Entity::Node(node.id)), message);
                }
            }
        }
    }
}
