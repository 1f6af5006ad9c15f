//! The few target intrinsics that LLVM's verifier knows more about than their signature.

use super::{Call, Check};
use crate::diagnostic::{Findings, Releases, counted, rules};
use crate::ir::{AttrKind, AttrSlot, Convention, Opcode, TypeId, Value, ValueKind};

rules! {
    "Target intrinsics";
    /// The argument is outside what the machine instruction can encode: a hint out of range, a register count that
    /// is no multiple of 8, a matrix too small for its format, or a pointer into the wrong address space.
    Error TARGET_INTRINSIC_ARGUMENT "target-intrinsic-argument" =>
        "declare void @llvm.nvvm.setmaxnreg.inc.sync.aligned.u32(i32)\ndefine void @f() {\n  call void @llvm.nvvm.setmaxnreg.inc.sync.aligned.u32(i32 100)\n  ret void\n}";
    /// AMDGPU's chain and whole-wave intrinsics depend on the calling convention of the function, and on which
    /// values are `inreg`: those are in scalar registers, and all others in vector registers.
    Error AMDGPU_CALL_INTRINSIC "amdgpu-call-intrinsic" =>
        "declare i32 @llvm.amdgcn.set.inactive.chain.arg.i32(i32, i32)\ndefine i32 @f(i32 %x) {\n  %y = call i32 @llvm.amdgcn.set.inactive.chain.arg.i32(i32 %x, i32 %x)\n  ret i32 %y\n}";
}

const CHAIN_CONVENTIONS: [Convention; 2] = [Convention::AMDGPU_CS_CHAIN, Convention::AMDGPU_CS_CHAIN_PRESERVE];

pub(super) fn family(name: &str) -> Option<Check> {
    Some(match name {
        "aarch64.prefetch" => {
            |c, out| hints(c, &[("write flag", 1), ("cache level", 3), ("stream flag", 1), ("data flag", 1)], out)
        }
        "aarch64.range.prefetch" => |c, out| hints(c, &[("write flag", 1), ("stream flag", 1)], out),
        "amdgcn.kill" => |c, out| kill(&c.since(22), out),
        "amdgcn.cs.chain" => chain,
        "amdgcn.set.inactive.chain.arg" => inactive_lanes,
        "amdgcn.init.exec.from.input" => |c, out| exec_from_input(&c.since(21), out),
        "amdgcn.call.whole.wave" => whole_wave,
        "amdgcn.s.prefetch.data" => scalar_prefetch,
        "amdgcn.av.load.b128" | "amdgcn.av.store.b128" => scope,
        "ptrauth.auth.with.pc.and.resign" => |c, out| c.at_most(out, &TARGET_INTRINSIC_ARGUMENT, 1, "first key", 1),
        _ if name.starts_with("amdgcn.") && name.ends_with(".lds") && !name.starts_with("amdgcn.tensor.") => {
            |c, out| load_to_lds(&c.since(23), out)
        }
        _ if name.starts_with("amdgcn.cooperative.atomic.") => cooperative_atomic,
        _ if name.starts_with("amdgcn.mfma.scale.") => |c, out| matrix_formats(c, [(0, 3), (1, 4)], 1, out),
        _ if name.starts_with("amdgcn.wmma.") && name.ends_with(".16x16x128.f8f6f4") => {
            |c, out| matrix_formats(c, [(1, 0), (3, 2)], 2, out)
        }
        _ if name.starts_with("nvvm.setmaxnreg.") => register_count,
        _ => return None,
    })
}

/// The arguments after the address, each with its greatest value.
fn hints(c: &Call<'_>, hints: &[(&str, u64)], out: &mut Findings) -> Option<()> {
    (1..)
        .zip(hints)
        .try_for_each(|(index, &(what, most))| c.at_most(out, &TARGET_INTRINSIC_ARGUMENT, index, what, most))
}

fn register_count(c: &Call<'_>, out: &mut Findings) -> Option<()> {
    let (c, demand) = match c.unsigned(0)? {
        count if !count.is_multiple_of(8) => (*c, "a multiple of 8"),
        24..=256 => return Some(()),
        // Later releases have this as a `range`.
        _ => (c.within(Releases::until(20)), "from 24 to 256"),
    };
    let message = format!("the register count of {c} must be {demand}, but it is {}", c.show_value(c.arg(0)));
    c.fail_arg(out, &TARGET_INTRINSIC_ARGUMENT, 0, message)
}

fn caller_has(c: &Call<'_>, groups: &[&[Convention]], out: &mut Findings) -> Option<()> {
    let found = c.site.f.function.convention;
    if groups.iter().any(|group| group.contains(&found)) {
        return Some(());
    }
    let allowed: Vec<_> = groups.concat().iter().map(Convention::to_string).collect();
    let message = format!(
        "{c} needs a function with one of the conventions `{}`, but this one has `{found}`",
        allowed.join("`, `")
    );
    c.fail(out, &AMDGPU_CALL_INTRINSIC, message)
}

fn is_inreg(c: &Call<'_>, index: usize) -> bool {
    c.attributes_of(index).has(AttrKind::InReg)
}

/// For a parameter of the function, whether it is `inreg`.
fn parameter_is_inreg(c: &Call<'_>, value: Value) -> Option<bool> {
    let ValueKind::Arg(index) = value.kind() else { return None };
    Some(c.module().attrs(c.site.f.function.attributes, AttrSlot::Param(index)).has(AttrKind::InReg))
}

fn chain(c: &Call<'_>, out: &mut Findings) -> Option<()> {
    use Convention as Cc;
    let (compute, graphics) =
        ([Cc::AMDGPU_CS], [Cc::AMDGPU_VS, Cc::AMDGPU_GS, Cc::AMDGPU_HS, Cc::AMDGPU_LS, Cc::AMDGPU_ES]);
    caller_has(&c.within(Releases::until(21)), &[&CHAIN_CONVENTIONS, &compute], out);
    caller_has(&c.since(22), &[&CHAIN_CONVENTIONS, &compute, &graphics], out)?;
    let c = c.since(18);
    if !is_inreg(&c, 2) {
        return c.fail_arg(out, &AMDGPU_CALL_INTRINSIC, 2, format!("the scalar arguments of {c} must be `inreg`"));
    }
    if is_inreg(&c, 3) {
        return c.fail_arg(out, &AMDGPU_CALL_INTRINSIC, 3, format!("the vector arguments of {c} cannot be `inreg`"));
    }
    c.since(23).at_most(out, &TARGET_INTRINSIC_ARGUMENT, 4, "flags", 1);
    c.next().filter(|&next| !is_unreachable(&c, next))?;
    c.since(21).fail(out, &AMDGPU_CALL_INTRINSIC, format!("{c} never returns, so `unreachable` must follow it"))
}

/// As a `callbr`, it sends the lanes that it ends to a block of their own.
fn kill(c: &Call<'_>, out: &mut Findings) -> Option<()> {
    let body = c.body();
    (c.site.inst.opcode == Opcode::CallBr && !body.broken_flow).then_some(())?;
    let mut indirect = body.successors(c.site.inst).skip(1);
    if let (Some(block), None) = (indirect.next(), indirect.next())
        && is_unreachable(c, Value::inst(body.blocks[block].first))
    {
        return Some(());
    }
    let message = format!("a `callbr` of {c} needs exactly one indirect destination, which starts with `unreachable`");
    c.fail(out, &AMDGPU_CALL_INTRINSIC, message)
}

fn is_unreachable(c: &Call<'_>, inst: Value) -> bool {
    c.is(inst, Opcode::Unreachable) || c.comes_from(inst, "amdgcn.unreachable") || c.is_unknown(inst)
}

fn inactive_lanes(c: &Call<'_>, out: &mut Findings) -> Option<()> {
    caller_has(c, &[&CHAIN_CONVENTIONS], out)?;
    if !is_inreg(c, 1) && parameter_is_inreg(c, c.arg(1)) == Some(false) {
        return Some(());
    }
    let message = format!("the value for inactive lanes of {c} must be a parameter of the function, without `inreg`");
    c.fail_arg(out, &AMDGPU_CALL_INTRINSIC, 1, message)
}

fn exec_from_input(c: &Call<'_>, out: &mut Findings) -> Option<()> {
    if parameter_is_inreg(c, c.arg(0)) == Some(true) {
        return Some(());
    }
    let message = format!("{c} needs an `inreg` parameter of the function, which {} is not", c.show_value(c.arg(0)));
    c.fail_arg(out, &AMDGPU_CALL_INTRINSIC, 0, message)
}

/// The callee stands in the place of its own first parameter, the mask of active lanes.
fn whole_wave(c: &Call<'_>, out: &mut Findings) -> Option<()> {
    let (module, callee) = (c.module(), c.known(c.arg(0))?);
    let Some((global, function)) = c.global(callee).and_then(|global| Some((global, global.function()?))) else {
        let message = format!("{c} must be given a function by name, but {}", c.nature(callee));
        return c.fail_arg(out, &AMDGPU_CALL_INTRINSIC, 0, message);
    };
    let signature = module.signature(global.value_type)?;
    let params = &module.type_lists[signature.params];
    let differs = |&index: &usize| {
        let expects_inreg = module.attrs(function.attributes, AttrSlot::Param(index as u32)).has(AttrKind::InReg);
        params[index].conflicts_with(c.type_of(index)) || expects_inreg != is_inreg(c, index)
    };
    let (index, demand) = if function.convention != Convention::AMDGPU_GFX_WHOLE_WAVE {
        (0, format!("have the convention `amdgpu_gfx_whole_wave`, not `{}`", function.convention))
    } else if signature.variadic || params.first() != Some(&TypeId::I1) {
        (0, "take an `i1` first, and no `...`".to_owned())
    } else if params.len() != c.site.args.len() {
        (0, format!("take {} after its `i1`, as many as it is given", counted(c.site.args.len() - 1, "argument")))
    } else {
        let index = (1..params.len()).find(differs)?;
        (
            index,
            format!("take this argument as it is given: as {}, and `inreg` only if that is", c.show(c.type_of(index))),
        )
    };
    c.fail_arg(out, &AMDGPU_CALL_INTRINSIC, index, format!("the callee of {c} must {demand}"))
}

fn scalar_prefetch(c: &Call<'_>, out: &mut Findings) -> Option<()> {
    // Flat, global and constant memory, and whatever the target does not define.
    let space = c.module().address_space(c.type_of(0)).filter(|space| !matches!(space, 0 | 1 | 4 | 10..))?;
    let message = format!("{c} reads only flat, global or constant memory, not address space {space}");
    c.fail_arg(out, &TARGET_INTRINSIC_ARGUMENT, 0, message)
}

fn cooperative_atomic(c: &Call<'_>, out: &mut Findings) -> Option<()> {
    if let Some(space @ 2..) = c.module().address_space(c.type_of(0)) {
        let message = format!("{c} works only on flat or global memory, not on address space {space}");
        return c.fail_arg(out, &TARGET_INTRINSIC_ARGUMENT, 0, message);
    }
    scope(c, out)
}

fn scope(c: &Call<'_>, out: &mut Findings) -> Option<()> {
    c.named_by_node(out, &TARGET_INTRINSIC_ARGUMENT, c.site.args.len() - 1, "scope")
}

fn load_to_lds(c: &Call<'_>, out: &mut Findings) -> Option<()> {
    let size = c.unsigned(2).filter(|size| ![1, 2, 4, 12, 16].contains(size))?;
    c.fail_arg(out, &TARGET_INTRINSIC_ARGUMENT, 2, format!("{c} moves 1, 2, 4, 12 or 16 bytes, not {size}"))
}

/// `pairs` are the arguments that give each matrix and its format. `scale` is 2 where a lane holds twice as much.
fn matrix_formats(c: &Call<'_>, pairs: [(usize, usize); 2], scale: u32, out: &mut Findings) -> Option<()> {
    /// The registers that a matrix needs in each format: fp8, bf8, fp6, bf6 and fp4.
    const REGISTERS: [u32; 5] = [8, 8, 6, 6, 4];
    for (matrix, format) in pairs {
        c.at_most(out, &TARGET_INTRINSIC_ARGUMENT, format, "matrix format", REGISTERS.len() as u64 - 1)?;
        let (ty, format) = (c.type_of(matrix), c.unsigned(format)?);
        let sizes = [4, 6, 8].into_iter().filter(|&size| size >= REGISTERS[format as usize]).map(|size| size * scale);
        if c.module().scalar_id(ty) != TypeId::I32 || !sizes.clone().any(|size| c.lanes(ty) == Some((size, false))) {
            let allowed: Vec<_> = sizes.map(|size| format!("`<{size} x i32>`")).collect();
            let message =
                format!("in format {format}, a matrix of {c} is {}, not {}", allowed.join(" or "), c.show(ty));
            return c.fail_arg(out, &TARGET_INTRINSIC_ARGUMENT, matrix, message);
        }
    }
    Some(())
}
