//! The attachments of functions and global variables.

use super::flags::without_casts;
use super::shape::{Checked, Flaw, Tuple, only_in};
use super::{Checker, INVALID_PROFILE, INVALID_RANGES, Locations, MALFORMED, MISPLACED, REPEATED, profile, range};
use crate::diagnostic::{Part, Releases, Rule};
use crate::ir::layout::DataLayout;
use crate::ir::{Attachment, ConstId, Entity, Global, GlobalId, GlobalKind, Type};

/// The kinds that a function definition may have only once, and since when.
const SINGLE: [(&str, u8); 3] = [("dbg", 4), ("prof", 4), ("kcfi_type", 16)];

impl<'m> Checker<'m> {
    #[inline(never)]
    pub(in crate::verify) fn global_attachments(&mut self, id: GlobalId, global: &'m Global) {
        let module = self.module;
        self.debug.enter_function();
        if matches!(global.kind, GlobalKind::Unknown) || global.attachments.is_empty() {
            return;
        }
        for &attachment in &module.attachment_lists[global.attachments] {
            if module.bytes(attachment.kind) == b"dbg" {
                self.debug_attachment(id, attachment);
                continue;
            }
            if let Err((rule, flaw)) = self.global_attachment(id, attachment) {
                flaw.report(rule, self.out);
            }
            // LLVM does not look into the other attachments of a variable.
            if global.variable().is_none() {
                let locations = if global.body().is_some() { Locations::Forbidden } else { Locations::Allowed };
                self.reach(attachment.node, locations);
            }
        }
        if global.body().is_some() {
            self.single_attachments(id);
        }
    }

    fn global_attachment(&self, id: GlobalId, attachment: Attachment) -> Result<(), (&'static Rule, Box<Flaw>)> {
        let (module, global) = (self.module, &self.module.globals[id]);
        let place = Entity::Global(id).part(Part::Attachment(attachment.kind));
        let layout = || self.layout.get_or_init(|| DataLayout::of(module));
        let misplaced = |since, message: &str| {
            Err((&MISPLACED, Flaw::new(place, message.to_owned()).only_in(Releases::since(since))))
        };
        let check = |rule, since, what, check: &dyn Fn(Tuple<'m>) -> Checked| {
            let checked =
                only_in(Releases::since(since), Tuple::new(module.node(attachment.node), what).and_then(check));
            checked.map_err(|flaw| (rule, flaw.see(place, "attached here")))
        };
        match (module.bytes(attachment.kind), &global.kind) {
            (b"prof", GlobalKind::IFunc(_)) => misplaced(22, "an ifunc cannot have `!prof`"),
            (b"prof", GlobalKind::Function(_)) if global.is_declaration() => {
                misplaced(4, "a function without a body cannot have `!prof`")
            }
            (b"prof", GlobalKind::Function(_)) => {
                check(&INVALID_PROFILE, 3, "a function's `!prof`", &profile::function_profile)
            }
            (b"kcfi_type", GlobalKind::Function(_)) => check(&MALFORMED, 16, "`!kcfi_type`", &kcfi_type),
            (b"associated", _) => check(&MALFORMED, 17, "`!associated`", &|node| other_global(node, id)),
            (b"implicit.ref", _) if global.is_declaration() => {
                misplaced(22, "a declaration cannot have `!implicit.ref`")
            }
            (b"implicit.ref", _) => check(&MALFORMED, 22, "`!implicit.ref`", &|node| other_global(node, id)),
            (b"absolute_symbol", _) => check(&INVALID_RANGES, 17, "`!absolute_symbol`", &|list| {
                addresses(list, layout().pointer_bits(global.space))
            }),
            _ => Ok(()),
        }
    }

    fn single_attachments(&mut self, id: GlobalId) {
        let module = self.module;
        let attachments = &module.attachment_lists[module.globals[id].attachments];
        for (name, since) in SINGLE {
            let mut named = attachments.iter().filter(|attachment| module.bytes(attachment.kind) == name.as_bytes());
            if let Some(second) = named.nth(1)
                && !(name == "dbg" && self.debug.is_stripped)
            {
                let place = Entity::Global(id).part(Part::Attachment(second.kind));
                let message = format!("`{}` has `!{name}` more than once", module.describe_global(id));
                self.out.report_in(Releases::since(since), &REPEATED, message).at(place, "keep only one");
            }
        }
    }
}

fn kcfi_type(node: Tuple<'_>) -> Checked {
    node.expect_len(1..=1, "one `i32`, the hash of the type")?;
    node.as_int(0).filter(|hash| hash.bits == 32).map(drop).ok_or_else(|| node.mismatch(0, "the hash", "an `i32`"))
}

/// A tuple of one pointer, which does not lead back to the global that has it.
fn other_global(node: Tuple<'_>, owner: GlobalId) -> Checked {
    let module = node.module();
    node.expect_len(1..=1, "one pointer to another global")?;
    let target =
        node.get(0).as_const().filter(|&id| matches!(module.ty(module.constants[id].ty), Type::Pointer { .. }));
    let target = target.ok_or_else(|| node.mismatch(0, "the element", "a pointer to a global"))?;
    if resolve_aliases(node, target) == Some(owner) {
        let owner = module.describe_global(owner);
        return Err(node.flaw_at(0, format!("the {} of `{owner}` must name another global, not itself", node.what)));
    }
    Ok(())
}

fn resolve_aliases(node: Tuple<'_>, mut target: ConstId) -> Option<GlobalId> {
    /// Aliases can form a cycle, which has its own rule.
    const LONGEST_CHAIN: usize = 64;
    let module = node.module();
    for _ in 0..LONGEST_CHAIN {
        let global = module.as_global(without_casts(module, target))?;
        let GlobalKind::Alias(aliasee) = module.globals[global].kind else { return Some(global) };
        target = aliasee;
    }
    None
}

fn addresses(list: Tuple<'_>, bits: u32) -> Checked {
    range::ranges_or_everything(list)?;
    match list.int(0, "each bound")? {
        bound if bound.bits == bits => Ok(()),
        _ => Err(list.mismatch(0, "each bound", &format!("an `i{bits}`, as wide as the global's address"))),
    }
}
