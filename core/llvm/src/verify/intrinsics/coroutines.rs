//! The intrinsics that open a coroutine.

use super::immediates::is_immediate;
use super::placement::INTRINSIC_ARGUMENT_ORIGIN;
use super::{Call, Check};
use crate::diagnostic::Findings;
use crate::ir::{ConstId, GlobalKind, Linkage, Opcode};
use crate::verify::constants::{behind_aliases, is_list};

pub(super) fn family(name: &str) -> Option<Check> {
    Some(match name {
        "coro.id" => |c, out| {
            identity(&c.since(23), out);
            coroutine_parts(c, out)
        },
        "coro.begin" | "coro.begin.custom.abi" => |c, out| begin(&c.since(23), out),
        _ => return None,
    })
}

/// The arguments are the frame's alignment, the promise, the coroutine itself and the table of its parts.
fn identity(c: &Call<'_>, out: &mut Findings) -> Option<()> {
    let module = c.module();
    let (align, promise, coroutine) = (c.known(c.arg(0))?, c.known(c.arg(1))?, c.underlying(c.arg(2))?);
    let function =
        coroutine.as_const().and_then(|id| behind_aliases(module, id)).and_then(|id| module.globals[id].function());
    let (index, demand) = if !align.as_const().is_some_and(|id| is_immediate(module, id)) {
        (0, "a number as its alignment")
    } else if !c.is_null(promise) && !c.is(promise, Opcode::Alloca) {
        (1, "`null` or an `alloca` as its promise")
    } else if !c.is_null(coroutine) && function.is_none() {
        (2, "`null` or a function as its coroutine")
    } else if c.is_null(coroutine) && !c.is_null(c.underlying(c.arg(3))?) {
        (2, "the coroutine's function once it has a table of parts")
    } else {
        return Some(());
    };
    let message = format!("since LLVM 23, {c} needs {demand}, which {} is not", c.show_value(c.arg(index)));
    c.fail_arg(out, &INTRINSIC_ARGUMENT_ORIGIN, index, message)
}

fn begin(c: &Call<'_>, out: &mut Findings) -> Option<()> {
    let token = c.known(c.arg(0)).filter(|&token| !c.comes_from(token, "coro.id"))?;
    let message =
        format!("{c} needs the token of `llvm.coro.id` or a variant of it, which {} is not", c.show_value(token));
    c.fail_arg(out, &INTRINSIC_ARGUMENT_ORIGIN, 0, message)
}

/// The last argument of `llvm.coro.id` is null until the coroutine is split.
fn coroutine_parts(c: &Call<'_>, out: &mut Findings) -> Option<()> {
    let (module, table) = (c.module(), c.underlying(c.arg(3)).filter(|&table| !c.is_null(table))?);
    let is_final =
        |linkage| !matches!(linkage, Linkage::Weak | Linkage::LinkOnce | Linkage::Common | Linkage::ExternWeak);
    let contents = c.global(table).and_then(|global| match global.kind {
        GlobalKind::Variable(it) if it.is_constant && !it.externally_initialized => {
            it.initializer.filter(|_| is_final(global.properties.linkage))
        }
        _ => None,
    });
    let is_table = |id: ConstId| module.ty(module.constants[id].ty).is_aggregate() && is_list(module, id);
    let problem = match contents {
        None => "a `constant` whose initializer is final",
        Some(contents) if contents == ConstId::ERROR || is_table(contents) => return Some(()),
        Some(_) => "a struct or an array that lists the coroutine's parts",
    };
    let message = format!("the last argument of {c} must be `null` or {problem}, which {} is not", c.show_value(table));
    c.fail_arg(out, &INTRINSIC_ARGUMENT_ORIGIN, 3, message)
}
