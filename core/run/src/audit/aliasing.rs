//! What is promised, or left open, about two accesses of the same bytes.

use std::ops::Range;

use foldhash::HashMap;
use irlens_llvm::ir::{Attachment, List, Md, Module, NodeId, Opcode, TypeId};

use super::{Audited, Doubt, Step, doubt_if};
use crate::Machine;
use crate::memory::Kind;

const SPARE_BITS: Doubt = "depends on how a type that fills no whole bytes lies in memory";

/// Each distinct access so far, by its object and each word of it that it touches.
#[derive(Default)]
pub(super) struct History(HashMap<(u32, u64), Vec<Access>>);

#[derive(Clone, PartialEq)]
struct Access {
    addresses: Range<u64>,
    writes: bool,
    /// Its type, if that does not fill whole bytes. Such a value can only be read back as it was written.
    odd_type: Option<TypeId>,
    attachments: List<Attachment>,
}

impl History {
    pub fn record(&mut self, machine: &Machine<'_>, step: &Step<'_>) -> Audited {
        let (pointer, ty) = match (step.inst.opcode, &step.inputs[..]) {
            (Opcode::Load, [pointer]) => (pointer.cell(), step.inst.ty),
            (Opcode::Store, [value, pointer]) | (Opcode::AtomicRmw | Opcode::CmpXchg, [pointer, value, ..]) => {
                (pointer.cell(), value.form.ty)
            }
            _ => return Ok(()),
        };
        let Some(object) = machine.memory.target(pointer) else { return Ok(()) };
        let addresses = pointer.bits..pointer.bits.saturating_add(machine.program.store_bytes(ty).min(object.size));
        let odd_type = Some(ty).filter(|_| !machine.program.lane(ty).width.is_multiple_of(8));
        let has_other_type = match object.kind {
            Kind::Variable(global) => machine.module.globals[global].value_type != ty,
            kind => kind == Kind::Argument,
        };
        doubt_if(odd_type.is_some() && has_other_type, SPARE_BITS)?;
        let (writes, attachments) = (step.inst.opcode != Opcode::Load, step.inst.attachments);
        let access = Access { addresses, writes, odd_type, attachments };
        for word in access.addresses.start / 8..access.addresses.end.div_ceil(8) {
            let earlier = self.0.entry((object.id, word)).or_default();
            if !earlier.contains(&access) {
                earlier.iter().try_for_each(|other| access.check_against(machine.module, other))?;
                earlier.push(access.clone());
            }
        }
        Ok(())
    }
}

impl Access {
    fn check_against(&self, module: &Module, other: &Self) -> Audited {
        let overlaps = self.addresses.start < other.addresses.end && other.addresses.start < self.addresses.end;
        if !overlaps || !self.writes && !other.writes {
            return Ok(());
        }
        doubt_if(self.odd_type != other.odd_type && !self.writes, SPARE_BITS)?;
        let both = |kind| [self, other].map(|access| module.attachment(access.attachments, kind));
        doubt_if(both("invariant.load") != [None; 2], "may break `!invariant.load`")?;
        doubt_if(!both("invariant.group").contains(&None), "may break `!invariant.group`")?;

        let share_a_scope = |lists: [Option<NodeId>; 2]| {
            let [Some(excluded), Some(own)] = lists.map(|list| list.map(|list| module.node(list))) else {
                return false;
            };
            own.elements().any(|scope| excluded.elements().any(|other| other == scope))
        };
        let (excluded, own) = (both("noalias"), both("alias.scope"));
        doubt_if(share_a_scope([excluded[0], own[1]]) || share_a_scope([excluded[1], own[0]]), "may break `!noalias`")?;
        match both("tbaa") {
            [Some(a), Some(b)] => doubt_if(!may_alias(module, [a, b]), "may break `!tbaa`"),
            _ => Ok(()),
        }
    }
}

/// Whether two tags surely allow it: they are the same, one is of `char`, or one is the bare type of the other's field.
fn may_alias(module: &Module, tags: [NodeId; 2]) -> bool {
    let part = |node: NodeId, index| module.node(node).element(index);
    let is_char = |ty: Md| {
        let parent = ty.as_node().and_then(|ty| part(ty, 1).as_node());
        parent.is_some_and(|root| module.node(root).elements().len() == 1)
    };
    let [a, b] = tags.map(|tag| (part(tag, 0), part(tag, 1)));
    tags[0] == tags[1] || is_char(a.1) || is_char(b.1) || a.1 == b.1 && (a.0 == a.1 || b.0 == b.1)
}
