//! Intrinsics that access memory or work on addresses.

use super::immediates::is_immediate;
use super::{Call, Check};
use crate::diagnostic::{Findings, Releases, counted, rules};
use crate::intrinsics::TYPED_POINTERS;
use crate::ir::{AttrKind, AttrSlot, ConstKind, Opcode, Type};

rules! {
    "Memory intrinsics";
    /// Since LLVM 22, `llvm.lifetime.start` and `llvm.lifetime.end` take the result of an `alloca` itself, or
    /// `poison`. Other memory has no lifetime to mark: drop the call.
    Error LIFETIME_WITHOUT_ALLOCA "lifetime-without-alloca" in Releases::since(22) =>
        "declare void @llvm.lifetime.start.p0(ptr)\ndefine void @f(ptr %p) {\n  call void @llvm.lifetime.start.p0(ptr %p)\n  ret void\n}";
    /// An alignment that is passed as an argument, and the element size of an atomic copy or fill, must be a power
    /// of two. The pointers of an atomic copy or fill need an `align` of at least one element.
    Error INTRINSIC_ALIGNMENT "intrinsic-alignment" =>
        "declare void @llvm.memset.element.unordered.atomic.p0.i32(ptr, i8, i32, i32)\ndefine void @f(ptr %p) {\n  call void @llvm.memset.element.unordered.atomic.p0.i32(ptr align 2 %p, i8 0, i32 8, i32 4)\n  ret void\n}";
    /// A memory intrinsic asks more of an argument than its signature shows: a hint within its range, a size that is
    /// not negative, a thread-local global, a stack slot, a type that has a size, or indices that fit their type.
    Error MEMORY_INTRINSIC_ARGUMENT "memory-intrinsic-argument" =>
        "declare void @llvm.prefetch.p0(ptr, i32, i32, i32)\ndefine void @f(ptr %p) {\n  call void @llvm.prefetch.p0(ptr %p, i32 0, i32 4, i32 1)\n  ret void\n}";
    /// The types of an intrinsic that works on addresses must agree with the data layout: the mask of `llvm.ptrmask`
    /// is as wide as the pointer's index, and addresses lie in the address space that the layout names.
    Error ADDRESS_INTRINSIC_TYPE "address-intrinsic-type" =>
        "declare ptr @llvm.ptrmask.p0.i32(ptr, i32)\ndefine ptr @f(ptr %p) {\n  %q = call ptr @llvm.ptrmask.p0.i32(ptr %p, i32 -8)\n  ret ptr %q\n}";
    /// Some intrinsics must know what their pointer points to. Say it at each call, as in `ptr elementtype(i32) %p`.
    Error ELEMENTTYPE_MISSING "elementtype-missing" in Releases::since(13) =>
        "declare i32 @llvm.arm.ldrex.p0(ptr)\ndefine i32 @f(ptr %p) {\n  %x = call i32 @llvm.arm.ldrex.p0(ptr %p)\n  ret i32 %x\n}";
}

pub(super) fn family(name: &str) -> Option<Check> {
    Some(match name {
        "lifetime.start" | "lifetime.end" => lifetime,
        "memcpy.element.unordered.atomic" | "memmove.element.unordered.atomic" => |c, out| atomic_elements(c, 2, out),
        "memset.element.unordered.atomic" => |c, out| atomic_elements(c, 1, out),
        "memcpy" | "memmove" | "memset" => |c, out| old_alignment(&c.since(19), out),
        "structured.alloca" => structured_alloca,
        "structured.gep" => structured_gep,
        "sponentry" => |c, out| result_space(&c.since(23), c.cx.layout.alloca_space, "the stack", out),
        "experimental.memset.pattern" => fill_pattern,
        "masked.load" | "masked.store" | "masked.gather" | "masked.scatter" => masked,
        "prefetch" => prefetch,
        "invariant.start" => invariant_size,
        "stackprotector" => stack_protector,
        "threadlocal.address" => |c, out| thread_local(&c.since(19), out),
        "ptrmask" => |c, out| pointer_mask(&c.since(18), out),
        "thread.pointer" => |c, out| result_space(&c.since(21), c.cx.layout.globals_space, "globals", out),
        "get.dynamic.area.offset" => |c, out| dynamic_area(&c.since(21), out),
        "preserve.array.access.index" | "preserve.struct.access.index" => |c, out| element_type(c, 0, out),
        "aarch64.ldaxr" | "aarch64.ldxr" | "arm.ldaex" | "arm.ldrex" => |c, out| element_type(&c.since(15), 0, out),
        "aarch64.stlxr" | "aarch64.stxr" | "arm.stlex" | "arm.strex" => |c, out| element_type(&c.since(15), 1, out),
        _ => return None,
    })
}

fn lifetime(c: &Call<'_>, out: &mut Findings) -> Option<()> {
    // The old form has a size too, and the upgrade drops it if it marks anything else.
    let &[pointer] = c.site.args else { return None };
    if c.is(pointer, Opcode::Alloca) || c.constant(c.known(pointer)?) == Some(ConstKind::Poison) {
        return Some(());
    }
    let c = if c.comes_from(pointer, "structured.alloca") { c.within(Releases::only(22)) } else { *c };
    let message = format!("since LLVM 22, {c} can only mark an `alloca`, but {}", c.nature(pointer));
    c.fail_arg(out, &LIFETIME_WITHOUT_ALLOCA, 0, message)
}

/// The old form has five arguments, and the upgrade turns the fourth into `align` attributes.
fn old_alignment(c: &Call<'_>, out: &mut Findings) -> Option<()> {
    let &[_, _, _, align, _] = c.site.args else { return None };
    let is_number =
        align.as_const().is_some_and(|id| is_immediate(c.module(), id)) && c.module().ty(c.type_of(3)).is_int();
    if is_number || matches!(c.constant(c.known(align)?), Some(ConstKind::Undef | ConstKind::Poison)) {
        return Some(());
    }
    let message = format!("the alignment of {c} must be a constant integer, which {} is not", c.show_value(align));
    c.fail_arg(out, &INTRINSIC_ALIGNMENT, 3, message)
}

fn structured_alloca(c: &Call<'_>, out: &mut Findings) -> Option<()> {
    if c.module().attrs(c.site.call.attributes, AttrSlot::Result).has(AttrKind::ElementType) {
        return Some(());
    }
    c.fail(out, &ELEMENTTYPE_MISSING, format!("the result of {c} needs `elementtype(…)`, to say what is allocated"))
}

/// Unlike those of `getelementptr`, all its indices go into the type.
fn structured_gep(c: &Call<'_>, out: &mut Findings) -> Option<()> {
    element_type(c, 0, out)?;
    let (module, mut ty) = (c.module(), c.attributes_of(0).ty(AttrKind::ElementType)?);
    for index in 1..c.site.args.len() {
        let field = || module.fields(ty)?.get(usize::try_from(c.unsigned(index)?).ok()?).copied();
        let part = match (module.ty(ty), module.fields(ty)) {
            _ if module.is_unknown(ty) => return None,
            _ if !module.ty(c.type_of(index)).is_int() => {
                Err(format!("must be an integer, not {}", c.show(c.type_of(index))))
            }
            (Type::Array { element, .. } | Type::Vector { element, .. }, _) => Ok(element),
            (_, Some(fields)) => field().ok_or_else(|| {
                format!("must be a constant that picks from the {} of {}", counted(fields.len(), "field"), c.show(ty))
            }),
            _ => Err(format!("is one too many: {} has no parts to choose from", c.show(ty))),
        };
        match part {
            Ok(part) => ty = part,
            Err(fault) => {
                return c.fail_arg(out, &MEMORY_INTRINSIC_ARGUMENT, index, format!("this index of {c} {fault}"));
            }
        }
    }
    Some(())
}

fn atomic_elements(c: &Call<'_>, pointers: usize, out: &mut Findings) -> Option<()> {
    let size = c.unsigned(3)?;
    if !size.is_power_of_two() {
        let message = format!("the element size of {c} must be a power of two, but it is {size}");
        return c.fail_arg(out, &INTRINSIC_ALIGNMENT, 3, message);
    }
    for (index, role) in ["destination", "source"].into_iter().enumerate().take(pointers) {
        let found = match c.attributes_of(index).int(AttrKind::Alignment) {
            Some(align) if align >= size => continue,
            Some(align) => format!("`align {align}`"),
            None => "no `align`".to_owned(),
        };
        let message =
            format!("the {role} of {c} needs at least `align {size}`, the size of an element, but has {found}");
        c.fail_arg(out, &INTRINSIC_ALIGNMENT, index, message);
    }
    Some(())
}

fn fill_pattern(c: &Call<'_>, out: &mut Findings) -> Option<()> {
    if c.cx.types.is_sized(c.type_of(1)) {
        return Some(());
    }
    let message = format!("the pattern of {c} must have a size, but {} has none", c.show(c.type_of(1)));
    c.fail_arg(out, &MEMORY_INTRINSIC_ARGUMENT, 1, message)
}

/// Only the old forms, which pass the alignment as an argument.
fn masked(c: &Call<'_>, out: &mut Findings) -> Option<()> {
    (c.site.args.len() == 4).then_some(())?;
    let is_read = matches!(c.name, "masked.load" | "masked.gather");
    let is_contiguous = matches!(c.name, "masked.load" | "masked.store");
    let (pointer, data) = if is_read { (0, c.result()) } else { (1, c.type_of(0)) };
    let align = c.unsigned(pointer + 1)?;
    if !align.is_power_of_two() && (align != 0 || is_contiguous) {
        let or_zero = if is_contiguous { "" } else { " or 0" };
        let message = format!("the alignment of {c} must be a power of two{or_zero}, but it is {align}");
        return c.fail_arg(out, &INTRINSIC_ALIGNMENT, pointer + 1, message);
    }
    let pointee = c.module().pointee(c.type_of(pointer)).filter(|&pointee| is_contiguous && pointee != data)?;
    let message = format!("{c} accesses {}, but its pointer points to {}", c.show(data), c.show(pointee));
    c.within(TYPED_POINTERS).fail_arg(out, &MEMORY_INTRINSIC_ARGUMENT, pointer, message)
}

fn prefetch(c: &Call<'_>, out: &mut Findings) -> Option<()> {
    c.at_most(out, &MEMORY_INTRINSIC_ARGUMENT, 1, "write flag", 1)?;
    c.at_most(out, &MEMORY_INTRINSIC_ARGUMENT, 2, "locality", 3)?;
    c.since(16).at_most(out, &MEMORY_INTRINSIC_ARGUMENT, 3, "cache type", 1)
}

fn invariant_size(c: &Call<'_>, out: &mut Findings) -> Option<()> {
    let size = c.signed(0).filter(|&size| size < -1)?;
    let message = format!("the size of {c} is {size}, but only -1, for an unknown size, may be negative");
    c.fail_arg(out, &MEMORY_INTRINSIC_ARGUMENT, 0, message)
}

fn stack_protector(c: &Call<'_>, out: &mut Findings) -> Option<()> {
    let slot = c.underlying(c.arg(1)).filter(|&slot| !c.is(slot, Opcode::Alloca))?;
    let message = format!("{c} stores its guard in an `alloca`, but {}", c.nature(slot));
    c.fail_arg(out, &MEMORY_INTRINSIC_ARGUMENT, 1, message)
}

fn thread_local(c: &Call<'_>, out: &mut Findings) -> Option<()> {
    let variable = c.known(c.arg(0))?;
    let problem = match c.global(variable) {
        Some(global) if global.properties.thread_local.is_some() => return Some(()),
        Some(_) => format!("{} is not `thread_local`", c.show_value(variable)),
        None => c.nature(variable),
    };
    c.fail_arg(out, &MEMORY_INTRINSIC_ARGUMENT, 0, format!("{c} needs a thread-local global, but {problem}"))
}

fn pointer_mask(c: &Call<'_>, out: &mut Findings) -> Option<()> {
    let (pointer, mask) = (c.type_of(0), c.type_of(1));
    let Some(space) = c.module().address_space(pointer) else {
        let message = format!("{c} needs a pointer or a vector of pointers, but this is {}", c.show(pointer));
        return c.fail_arg(out, &ADDRESS_INTRINSIC_TYPE, 0, message);
    };
    let bits = c.cx.layout.index_bits(space);
    let message = if c.lanes(pointer) != c.lanes(mask) {
        format!("{c} needs one mask for each pointer, but it is given {} for {}", c.show(mask), c.show(pointer))
    } else if c.scalar_bits(mask) != bits {
        let (pointer, found) = (c.show(pointer), c.scalar_bits(mask));
        format!(
            "the mask of {c} must have {bits} bits, like an index of {pointer} in the data layout, but it has {found}"
        )
    } else {
        return Some(());
    };
    c.fail_arg(out, &ADDRESS_INTRINSIC_TYPE, 1, message)
}

fn result_space(c: &Call<'_>, expected: u32, whose: &str, out: &mut Findings) -> Option<()> {
    let found = c.module().address_space(c.result()).filter(|&space| space != expected)?;
    let message = format!("{c} must return a pointer into address space {expected}, that of {whose}, not into {found}");
    c.fail(out, &ADDRESS_INTRINSIC_TYPE, message)
}

fn dynamic_area(c: &Call<'_>, out: &mut Findings) -> Option<()> {
    let bits = c.cx.layout.pointer_bits(c.cx.layout.alloca_space);
    if c.module().ty(c.result()) == Type::Int(bits) {
        return Some(());
    }
    let message = format!("{c} must return `i{bits}`, as wide as a pointer to the stack, not {}", c.show(c.result()));
    c.fail(out, &ADDRESS_INTRINSIC_TYPE, message)
}

fn element_type(c: &Call<'_>, index: usize, out: &mut Findings) -> Option<()> {
    // The bitcode reader takes it from a typed pointer.
    let is_upgraded = c.module().typed_pointers && !c.module().is_text();
    if is_upgraded || c.attributes_of(index).has(AttrKind::ElementType) {
        return Some(());
    }
    let message = format!("argument {} of {c} needs `elementtype(…)`, to say what it points to", index + 1);
    c.fail_arg(out, &ELEMENTTYPE_MISSING, index, message)
}
