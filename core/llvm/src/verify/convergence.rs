//! Convergence control: the tokens that say which threads run an operation together.

use foldhash::HashMap;

use super::cycles::Cycles;
use super::forest::{Forest, Node, TOP};
use super::{CallSite, Context, FunctionView};
use crate::diagnostic::{Findings, Releases, rules};
use crate::ir::{AttrKind, AttrSlot, Body, InstId, Module, Opcode, Value};

rules! {
    "Convergence";
    /// A `"convergencectrl"` bundle holds one token from `llvm.experimental.convergence.entry`, `anchor` or `loop`.
    /// `entry` opens the entry block of a `convergent` function, and `loop` alone takes a token itself. A function
    /// gives a token to all its convergent calls or to none.
    Error INVALID_CONVERGENCE "invalid-convergence" in Releases::since(17) => "define void @f() {
  %token = call token @llvm.experimental.convergence.entry()
  ret void
}
declare token @llvm.experimental.convergence.entry()";
    /// The regions between tokens and their uses nest like brackets. A token from outside a loop is used in it only
    /// once, by `llvm.experimental.convergence.loop` in the loop's header.
    Error CONVERGENCE_REGION "convergence-region" in Releases::since(17) => "define void @f() convergent {
  %token = call token @llvm.experimental.convergence.anchor()
  br label %loop
loop:
  call void @f() [ \"convergencectrl\"(token %token) ]
  br label %loop
}
declare token @llvm.experimental.convergence.anchor()";
}

const TAG: &str = "convergencectrl";

#[derive(Clone, Copy, PartialEq)]
enum Control {
    Entry,
    Anchor,
    Loop,
}

fn control(call: &CallSite<'_>) -> Option<Control> {
    match call.callee_name().strip_prefix(b"llvm.experimental.convergence.")? {
        b"entry" => Some(Control::Entry),
        b"anchor" => Some(Control::Anchor),
        b"loop" => Some(Control::Loop),
        _ => None,
    }
}

/// Whether the module mentions convergence control at all.
pub(super) fn is_used(module: &Module) -> bool {
    let names = ["entry", "anchor", "loop"].map(|name| format!("llvm.experimental.convergence.{name}"));
    names.iter().any(|name| module.strings.find(name.as_bytes()).is_some())
        || module.bundle_lists.items().iter().any(|bundle| module.bytes(bundle.tag) == TAG.as_bytes())
}

#[inline(never)]
pub(super) fn check(cx: &Context<'_>, f: &FunctionView<'_>, out: &mut Findings) {
    let (mut controlled, mut uncontrolled) = (None, None);
    let mut tokens = HashMap::default();
    for (id, block) in f.body.blocks.iter() {
        let mut follows_convergent = false;
        for call in block.insts().filter_map(|inst| CallSite::new(f.site_in(id, inst))) {
            // Which intrinsics are convergent hardly changes, so the newest table stands for all.
            let is_convergent = f.module.attrs(call.call.attributes, AttrSlot::Function).has(AttrKind::Convergent)
                || call.callee.is_some_and(|(callee, _)| {
                    cx.function_has_in(callee, AttrKind::Convergent).contains(Releases::NEWEST)
                });
            let has_bundle = call.bundle(TAG).is_some();
            match token_of(&call) {
                Ok(token) => tokens.extend(token.map(|token| (call.id, token))),
                Err(message) => _ = out.report(&INVALID_CONVERGENCE, message).at(call.operand_place(0), ""),
            }
            if let Some(message) = call_fault(&call, has_bundle, follows_convergent) {
                out.report(&INVALID_CONVERGENCE, message).at(call.operand_place(0), "");
            }
            if has_bundle && !is_convergent && control(&call).is_none() && !call.calls_unknown() {
                let message = "before LLVM 21, only a `convergent` call can take a convergence token";
                out.report_in(Releases::until(20), &INVALID_CONVERGENCE, message).at(call.operand_place(0), "");
            }
            if has_bundle || control(&call).is_some() {
                controlled.get_or_insert(call);
            } else if is_convergent {
                uncontrolled.get_or_insert(call);
            }
            follows_convergent |= is_convergent;
        }
    }
    if let (Some(controlled), Some(uncontrolled)) = (controlled, uncontrolled) {
        out.report(
            &INVALID_CONVERGENCE,
            "this convergent call has no token, in a function that uses convergence control",
        )
        .at(uncontrolled.operand_place(0), "")
        .at(controlled.operand_place(0), "this call is controlled");
    }
    if !tokens.is_empty() && !f.body.broken_flow {
        check_regions(f, &tokens, out);
    }
}

/// The call that gave this one its token.
fn token_of(call: &CallSite<'_>) -> Result<Option<InstId>, &'static str> {
    let f = call.f;
    let mut bundles = Body::bundles_of(f.module, call.call).filter(|&(tag, _)| f.module.bytes(tag) == TAG.as_bytes());
    let token = match (bundles.next().map(|(_, inputs)| &call.operands[inputs]), bundles.next()) {
        (None, _) => return Ok(None),
        (Some(&[token]), None) if f.opcode_of(token) == Some(Opcode::Error) => return Ok(None),
        (Some(&[token]), None) => token,
        _ => return Err("a call has at most one `\"convergencectrl\"` bundle, which holds exactly one token"),
    };
    let source =
        token.as_inst().filter(|&id| CallSite::new(f.site(id)).is_some_and(|source| control(&source).is_some()));
    source
        .map(Some)
        .ok_or("the token of `\"convergencectrl\"` must come from an `llvm.experimental.convergence` intrinsic")
}

fn call_fault(call: &CallSite<'_>, has_token: bool, follows_convergent: bool) -> Option<&'static str> {
    let is_in_convergent =
        call.f.module.attrs(call.f.function.attributes, AttrSlot::Function).has(AttrKind::Convergent);
    Some(match control(call) {
        Some(Control::Entry) if !is_in_convergent => "`convergence.entry` needs a function that is `convergent`",
        Some(Control::Entry) if call.block.index() != 0 => "`convergence.entry` must be in the entry block",
        Some(Control::Entry | Control::Loop) if follows_convergent => {
            "this must be the first convergent call of its block"
        }
        Some(Control::Entry | Control::Anchor) if has_token => "this intrinsic starts afresh, so it takes no token",
        Some(Control::Loop) if !has_token => "`convergence.loop` needs the token of what encloses the loop",

        _ => return None,
    })
}

/// `tokens` has the definition of the token of each call that uses one.
fn check_regions(f: &FunctionView<'_>, tokens: &HashMap<InstId, InstId>, out: &mut Findings) {
    let cycles = Cycles::new(f.cfg, f.body.blocks.len());
    // The open regions at any point are a token and its ancestors.
    let (mut regions, mut nodes) = (Forest::new(), HashMap::<InstId, Node>::default());
    let mut open_at = vec![None; f.body.blocks.len()];
    let mut hearts = HashMap::default();
    for &block in &cycles.reverse_postorder {
        let mut open = open_at[block.index()].unwrap_or(TOP);
        for call in f.body.blocks[block].insts().filter_map(|inst| CallSite::new(f.site_in(block, inst))) {
            // A token that does not dominate its use has been reported.
            let used = tokens.get(&call.id).and_then(|token| Some((*token, *nodes.get(token)?)));
            if let Some((token, node)) = used.filter(|&(token, _)| f.cfg.dominates(f.body.block_of(token), block)) {
                let fault = match regions.contains(node, open) {
                    true => cycle_fault(&cycles, &call, token, &mut hearts),
                    false => Some("its region was closed by the use of an older token"),
                };
                if let Some(fault) = fault {
                    out.report(
                        &CONVERGENCE_REGION,
                        format!("`{}` cannot be used here: {fault}", f.describe(Value::inst(token))),
                    )
                    .at(call.place_of(Value::inst(token)), "")
                    .at(f.entity(token), "defined here");
                    return;
                }
                open = node;
            }
            if control(&call).is_some() {
                open = regions.add(open);
                nodes.insert(call.id, open);
            }
        }
        for successor in f.cfg.successors(block) {
            let known = &mut open_at[successor.index()];
            *known = Some(known.map_or(open, |other| regions.common_ancestor(open, other)));
        }
    }
}

fn cycle_fault(
    cycles: &Cycles,
    call: &CallSite<'_>,
    token: InstId,
    hearts: &mut HashMap<Node, InstId>,
) -> Option<&'static str> {
    let (cycle, home) = (cycles.innermost(call.block), cycles.innermost(call.f.body.block_of(token)));
    Some(if cycles.tree.contains(cycle, home) {
        return None;
    } else if control(call) != Some(Control::Loop) {
        "it comes from outside the loop, so only `convergence.loop` can take it"
    } else if !cycles.is_only_entry(call.block) || !cycles.tree.contains(cycles.tree.parent(cycle), home) {
        "`convergence.loop` must be in the only entry of the outermost loop that the token is outside of"
    } else {
        hearts.insert(cycle, call.id).map(|_| "the loop already takes a token from outside")?
    })
}
