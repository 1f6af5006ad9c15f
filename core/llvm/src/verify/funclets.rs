//! How the funclets of Windows-style exception handling nest, and where exceptions leave them.

use foldhash::HashMap;

use super::exceptions::unwind_operand;
use super::forest::{Forest, Node, TOP};
use super::{CallSite, FunctionView, Site};
use crate::diagnostic::{Findings, Place, rules};
use crate::ir::{ConstKind, InstId, Opcode, Value};

rules! {
    "Funclets";
    /// Funclets form a tree. A `catchpad` is `within` its `catchswitch`; a `catchswitch` or `cleanuppad` is `within`
    /// another funclet or `none`; `catchret` ends a `catchpad` and `cleanupret` a `cleanuppad`.
    Error INVALID_PAD_OPERAND "invalid-pad-operand" => "define void @f() personality ptr null {
  ret void
cleanup:
  %pad = cleanuppad within none []
  catchret from %pad to label %done
done:
  ret void
}";
    /// An exception can leave any number of funclets but enters only one, which cannot be one that it leaves. All
    /// exceptions that leave a funclet go to the same place, and those of a `catchpad` go where its `catchswitch`
    /// unwinds to.
    Error FUNCLET_UNWIND "funclet-unwind" => "define void @f() personality ptr null {
  ret void
cleanup:
  %pad = cleanuppad within none []
  cleanupret from %pad unwind label %cleanup
}";
}

/// Checks the first operand of a funclet instruction, and returns whether it is known to be right.
pub(super) fn check_operand(site: &Site<'_>, out: &mut Findings) -> bool {
    use Opcode::{CatchPad, CatchRet, CatchSwitch, CleanupPad, CleanupRet};
    let (f, opcode, Some(&operand)) = (site.f, site.inst.opcode, site.operands.first()) else { return false };
    let is_none =
        operand.as_const().is_some_and(|id| matches!(f.module.constants[id].kind, ConstKind::None | ConstKind::Zero));
    let expected = match (opcode, f.opcode_of(operand)) {
        (_, Some(Opcode::Error)) => return false,
        (CatchPad, Some(CatchSwitch)) | (CatchRet, Some(CatchPad)) | (CleanupRet, Some(CleanupPad)) => return true,
        (CatchSwitch | CleanupPad, parent) if is_none || matches!(parent, Some(CatchPad | CleanupPad)) => return true,
        (CatchPad, _) => "be within a `catchswitch`",
        (CatchRet, _) => "return from a `catchpad`",
        (CleanupRet, _) => "return from a `cleanuppad`",
        _ => "be within a `catchpad`, a `cleanuppad` or `none`",
    };
    let finding = out.report(
        &INVALID_PAD_OPERAND,
        format!("a `{opcode}` must {expected}, and `{}` is not one", f.describe(operand)),
    );
    finding.at(site.operand_place(0), "");
    if let Some(definition) = operand.as_inst() {
        finding.at(f.entity(definition), "it is defined here");
    }
    false
}

/// An edge by which an exception leaves a funclet.
#[derive(Clone, Copy)]
struct Exit {
    by: InstId,
    /// The pad that it enters; [`TOP`] for the caller.
    to: Node,
}

struct Nesting<'a> {
    f: &'a FunctionView<'a>,
    heads: &'a [Option<InstId>],
    tree: Forest,
    nodes: HashMap<InstId, Node>,
    /// By node, from 1. Parents come before their children.
    pads: Vec<InstId>,
}

/// `heads` has the first instruction of each block that is not a phi.
#[inline(never)]
pub(super) fn check_nesting(f: &FunctionView<'_>, pads: &[InstId], heads: &[Option<InstId>], out: &mut Findings) {
    let mut nesting = Nesting { f, heads, tree: Forest::new(), nodes: HashMap::default(), pads: Vec::new() };
    if let Err(pad) = pads.iter().try_for_each(|&pad| nesting.add(pad, pads.len())) {
        // Where it can be reached, the pad is used before its definition, which has been reported.
        if !f.cfg.is_reachable(f.body.block_of(pad)) {
            out.report(&INVALID_PAD_OPERAND, format!("`{}` is within itself", f.describe(Value::inst(pad))))
                .at(f.site(pad).operand_place(0), "");
        }
        return;
    }
    let before = out.count();
    for (id, block) in f.body.blocks.iter() {
        if let Some(last) = block.last() {
            nesting.check_edge(&f.site_in(id, last), out);
        }
    }
    if out.count() == before {
        let exits = nesting.check_exits(out);
        nesting.check_siblings(&exits, out);
    }
}

impl Nesting<'_> {
    /// Adds a pad and its ancestors, or finds one that is its own ancestor.
    fn add(&mut self, pad: InstId, count: usize) -> Result<(), InstId> {
        let parent = |pad: &InstId| self.f.body.operands_of(&self.f.body.insts[*pad]).first()?.as_inst();
        let line = std::iter::successors(Some(pad), parent).take_while(|pad| !self.nodes.contains_key(pad));
        let new: Vec<_> = line.take(count + 1).collect();
        if new.len() > count {
            return Err(new[count]);
        }
        let mut node = new.last().and_then(parent).map_or(TOP, |known| self.nodes[&known]);
        for &pad in new.iter().rev() {
            node = self.tree.add(node);
            self.nodes.insert(pad, node);
            self.pads.push(pad);
        }
        Ok(())
    }

    fn node(&self, value: Value) -> Option<Node> {
        self.nodes.get(&value.as_inst()?).copied()
    }

    fn pad(&self, node: Node) -> Site<'_> {
        self.f.site(self.pads[node - 1])
    }

    fn describe(&self, node: Node) -> String {
        if node == TOP {
            "the caller".to_owned()
        } else {
            format!("`{}`", self.f.describe(Value::inst(self.pads[node - 1])))
        }
    }

    /// Where an instruction unwinds to; nothing for a `landingpad`.
    fn exit(&self, site: &Site<'_>) -> Option<Exit> {
        let to = match unwind_operand(site) {
            Some(index) => self.node(Value::inst(self.heads[site.operands[index].as_block()?.index()]?))?,
            None => TOP,
        };
        Some(Exit { by: site.id, to })
    }

    fn exit_place(&self, exit: Exit) -> Place {
        let site = self.f.site(exit.by);
        unwind_operand(&site).map_or(site.entity().into(), |index| site.operand_place(index))
    }

    fn check_edge(&self, site: &Site<'_>, out: &mut Findings) {
        let Some(exit) = self.exit(site).filter(|exit| exit.to != TOP) else { return };
        let from = match (site.inst.opcode, CallSite::new(*site)) {
            (_, Some(call)) if cannot_unwind(call.callee_name()) => None,
            (_, Some(call)) => call.bundle("funclet").map_or(Some(TOP), |inputs| self.node(*inputs.first()?)),
            (Opcode::CatchSwitch, _) => self.node(Value::inst(site.id)),
            _ => self.node(site.operands[0]),
        };
        let (Some(from), outer) = (from, self.tree.parent(exit.to)) else { return };
        let target = self.describe(exit.to);
        let message = if self.tree.contains(exit.to, from) {
            format!("{target} cannot handle an exception that is raised inside it")
        } else if !self.tree.contains(outer, from) {
            format!(
                "this edge would enter both {} and {target}, but an exception enters one pad at a time",
                self.describe(outer)
            )
        } else if site.inst.opcode == Opcode::CleanupRet && from == outer {
            format!("a `cleanupret` must leave its funclet, but {target} is within it")
        } else {
            return;
        };
        out.report(&FUNCLET_UNWIND, message).at(self.exit_place(exit), "").at(self.pad(exit.to).entity(), "the pad");
    }

    /// Checks that each funclet is left for one place, and returns that for each node.
    fn check_exits(&self, out: &mut Findings) -> Vec<Option<Exit>> {
        let mut exits = vec![None; self.pads.len() + 1];
        for node in (1..exits.len()).rev() {
            let pad = self.pad(node);
            if pad.inst.opcode == Opcode::CatchSwitch {
                exits[node] = self.exit(&pad);
                continue;
            }
            let inherited = (pad.inst.opcode == Opcode::CatchPad).then(|| self.exit(&self.pad(self.tree.parent(node))));
            let mut first = inherited.flatten();
            for found in self.f.uses(Value::inst(pad.id)) {
                let exit = self.exit_through(&self.f.site(found.user), found.operand as usize, &exits, out);
                let Some(exit) = exit.filter(|exit| exit.to == TOP || self.tree.parent(exit.to) != node) else {
                    continue;
                };
                let expected = *first.get_or_insert(exit);
                if exit.to != expected.to {
                    let [pad, one, other] = [node, exit.to, expected.to].map(|node| self.describe(node));
                    out.report(&FUNCLET_UNWIND, format!("exceptions leave {pad} for two places, {one} and {other}"))
                        .at(self.exit_place(exit), format!("this unwinds to {one}"))
                        .at(self.exit_place(expected), format!("this unwinds to {other}"));
                    break;
                }
            }
            exits[node] = first;
        }
        exits
    }

    /// Where an instruction that uses a pad sends exceptions.
    fn exit_through(
        &self,
        user: &Site<'_>,
        operand: usize,
        exits: &[Option<Exit>],
        out: &mut Findings,
    ) -> Option<Exit> {
        match user.inst.opcode {
            Opcode::CleanupRet | Opcode::Invoke => self.exit(user),
            // A `catchswitch` cannot say that it never unwinds, so "to caller" proves nothing.
            Opcode::CatchSwitch => self.exit(user).filter(|exit| exit.to != TOP),
            Opcode::CleanupPad if operand == 0 => exits[self.node(Value::inst(user.id))?],
            Opcode::CleanupPad | Opcode::Call | Opcode::CatchRet => None,
            // These have an error of their own for any token.
            Opcode::Phi | Opcode::Select | Opcode::Store => None,
            opcode => {
                out.report(&INVALID_PAD_OPERAND, format!("`{opcode}` cannot use the token of a funclet"))
                    .at(user.operand_place(operand), "");
                None
            }
        }
    }

    fn check_siblings(&self, exits: &[Option<Exit>], out: &mut Findings) {
        let sibling = |node: Node| {
            exits[node].filter(|exit| exit.to != TOP && self.tree.parent(exit.to) == self.tree.parent(node))
        };
        let mut reached_from = vec![TOP; exits.len()];
        for start in 1..exits.len() {
            let mut node = start;
            while let Some(exit) = sibling(node).filter(|_| reached_from[node] == TOP) {
                reached_from[node] = start;
                if reached_from[exit.to] == start {
                    let (one, other) = (self.describe(node), self.describe(exit.to));
                    out.report(
                        &FUNCLET_UNWIND,
                        format!("{one} unwinds to {other}, from where exceptions come back to it"),
                    )
                    .at(self.exit_place(exit), "")
                    .at(self.pad(exit.to).entity(), "the other pad");
                }
                node = exit.to;
            }
        }
    }
}

/// The markers that are invoked only to keep a pad alive.
fn cannot_unwind(callee: &[u8]) -> bool {
    matches!(callee, b"llvm.donothing" | b"llvm.seh.scope.begin" | b"llvm.seh.scope.end")
}
