//! The attachments of functions and global variables.

use super::attachments::one_i32;
use super::shape::{Checked, Tuple};
use super::{Checker, INVALID_PROFILE, INVALID_RANGES, Locations, MALFORMED, MISPLACED, REPEATED, profile, range};
use crate::diagnostic::{Part, Releases};
use crate::ir::layout::DataLayout;
use crate::ir::{Attachment, AttrSlot, Entity, Function, Global, GlobalId, GlobalKind, Type};
use crate::verify::constants::behind_aliases;
use crate::verify::context::amdgpu_in;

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
            self.global_attachment(id, attachment);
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

    fn global_attachment(&mut self, id: GlobalId, attachment: Attachment) {
        let (module, global) = (self.module, &self.module.globals[id]);
        let place = Entity::Global(id).part(Part::Attachment(attachment.kind));
        let name = module.bytes(attachment.kind);
        let misplaced = match (name, &global.kind) {
            (b"prof", GlobalKind::IFunc(_)) => Some((22, "an ifunc cannot have `!prof`")),
            (b"prof", GlobalKind::Function(_)) if global.is_declaration() => {
                Some((4, "a function without a body cannot have `!prof`"))
            }
            (b"implicit.ref", _) if global.is_declaration() => Some((22, "a declaration cannot have `!implicit.ref`")),
            _ => None,
        };
        if let Some((since, message)) = misplaced {
            self.out.report_in(Releases::since(since), &MISPLACED, message).at(place, "");
            return;
        }
        let mut check = |rule, since, what, check: &dyn Fn(Tuple<'m>) -> Checked| {
            let mut tuple = Tuple { node: module.node(attachment.node), what, open: Releases::since(since) };
            for flaw in tuple.flaws(|tuple| check(tuple.as_list()?)) {
                flaw.report_from(place, "attached here", rule, self.out);
            }
        };
        match (name, global.function()) {
            (b"prof", Some(_)) => check(&INVALID_PROFILE, 3, "a function's `!prof`", &profile::function_profile),
            (b"kcfi_type", Some(_)) => {
                check(&MALFORMED, 16, "`!kcfi_type`", &|node| one_i32(node, "the hash").map(drop))
            }
            (b"reqd_work_group_size", Some(function)) => {
                check(&MALFORMED, 23, "`!reqd_work_group_size`", &|node| work_group_size(node, function));
            }
            (b"associated", _) => check(&MALFORMED, 17, "`!associated`", &|node| other_global(node, id)),
            (b"implicit.ref", _) => check(&MALFORMED, 22, "`!implicit.ref`", &|node| other_global(node, id)),
            (b"elf_section_properties", _) => check(&MALFORMED, 23, "`!elf_section_properties`", &section_properties),
            (b"absolute_symbol", _) => check(&INVALID_RANGES, 17, "`!absolute_symbol`", &|list| {
                addresses(list, self.layout.get_or_init(|| DataLayout::of(module)).pointer_bits(global.space))
            }),
            _ => {}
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

fn section_properties(node: Tuple<'_>) -> Checked {
    node.expect_len(2..=2, "the section's type and the size of its entries")?;
    node.ints_from(0, "each element")
}

fn work_group_size(node: Tuple<'_>, function: &Function) -> Checked {
    const ATTRIBUTE: &str = "amdgpu-flat-work-group-size";
    let module = node.module();
    node.expect_len(3..=3, "a size for each of three dimensions")?;
    let product = (0..3).try_fold(1u64, |product, index| {
        let size = module.unsigned(node.int(index, "each size")?.id);
        let too_large = || node.flaw_at(index, "the number of work items in a group must fit in 64 bits".to_owned());
        size.and_then(|size| product.checked_mul(size)).ok_or_else(too_large)
    })?;
    let range = module.attrs(function.attributes, AttrSlot::Function).string(ATTRIBUTE);
    let bounds = range.and_then(|range| str::from_utf8(range).ok()?.split_once(','));
    if bounds.is_some_and(|(least, most)| [least, most].map(c_number) == [Some(product); 2]) {
        return Ok(());
    }
    let message =
        format!("on AMDGPU, a function with this size needs the attribute `\"{ATTRIBUTE}\"=\"{product},{product}\"`");
    node.only_in(amdgpu_in(module), Err(node.flaw(message)))
}

/// A number whose prefix gives its base, as in C.
fn c_number(text: &str) -> Option<u64> {
    let text = text.trim();
    let (digits, base) = match text.as_bytes() {
        [b'0', b'x' | b'X', ..] => (&text[2..], 16),
        [b'0', b'b' | b'B', ..] => (&text[2..], 2),
        [b'0', ..] => (text, 8),
        _ => (text, 10),
    };
    u64::from_str_radix(digits, base).ok()
}

/// A tuple of one pointer, which does not lead back to the global that has it.
fn other_global(node: Tuple<'_>, owner: GlobalId) -> Checked {
    let module = node.module();
    node.expect_len(1..=1, "one pointer to another global")?;
    let target =
        node.get(0).as_const().filter(|&id| matches!(module.ty(module.constants[id].ty), Type::Pointer { .. }));
    let target = target.ok_or_else(|| node.mismatch(0, "the element", "a pointer to a global"))?;
    if behind_aliases(module, target) == Some(owner) {
        let owner = module.describe_global(owner);
        return Err(node.flaw_at(0, format!("the {} of `{owner}` must name another global, not itself", node.what)));
    }
    Ok(())
}

fn addresses(list: Tuple<'_>, bits: u32) -> Checked {
    range::ranges_or_everything(list)?;
    match list.int(0, "each bound")? {
        bound if bound.bits == bits => Ok(()),
        _ => Err(list.mismatch(0, "each bound", &format!("an `i{bits}`, as wide as the global's address"))),
    }
}
