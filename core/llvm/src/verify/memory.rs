//! The instructions that allocate, address and access memory, atomically or not.

use super::instructions::{self, Class, INVALID_INDEX, OPERAND_TYPE};
use super::types::{self, Holds};
use super::{Context, Site};
use crate::diagnostic::{Findings, Part, Releases, rules};
use crate::ir::{Access, Allocation, Detail, Flags, IndexCause, Opcode, Ordering, RmwOp, Type, TypeId};

rules! {
    "Memory and atomics";
    /// With typed pointers, what is loaded, stored, indexed or called must be what the pointer points to. Cast the
    /// pointer with `bitcast` first.
    Error POINTEE_MISMATCH "pointee-mismatch" in Releases::until(15) => "define i64 @f(i32* %p) {
  %n = load i64, i32* %p
  ret i64 %n
}";
    /// On AMD GPUs the stack is address space 5, so every `alloca` must say `addrspace(5)`.
    Error ALLOCA_ADDRESS_SPACE "alloca-address-space" in Releases::since(21) => "target triple = \"amdgcn-amd-amdhsa\"
define void @f() {
  %slot = alloca i32
  ret void
}";
    /// The module flag `require-logical-pointer` says that the target cannot do arithmetic on addresses. Use
    /// `llvm.structured.alloca` and `llvm.structured.gep` in place of `alloca` and `getelementptr`.
    Error PHYSICAL_POINTER "physical-pointer" in Releases::since(23) => "define void @f() {
  %slot = alloca i32
  ret void
}
!llvm.module.flags = !{!0}
!0 = !{i32 1, !\"require-logical-pointer\", i32 1}";
    /// A read can acquire and a write can release, but not the other way round. A `fence` must do one of the two, and
    /// an operation that both reads and writes is at least `monotonic`. An `elementwise` one is not `seq_cst`.
    Error ATOMIC_ORDERING "atomic-ordering" => "define i32 @f(ptr %p) {
  %n = load atomic i32, ptr %p release, align 4
  ret i32 %n
}";
    /// An atomic operation works on an integer, a pointer or a float, as the operation allows, whose size is a power of
    /// two and at least a byte. `elementwise` is for a fixed vector, each of whose lanes is then atomic on its own.
    Error ATOMIC_TYPE "atomic-type" => "define i1 @f(ptr %p) {
  %flag = load atomic i1, ptr %p acquire, align 1
  ret i1 %flag
}";
    /// Whether an access can be atomic depends on its alignment, so an atomic `load` or `store` must state it.
    Error ATOMIC_ALIGNMENT "atomic-alignment" => "define i32 @f(ptr %p) {
  %n = load atomic i32, ptr %p acquire
  ret i32 %n
}";
}

pub(super) fn check_alloca(cx: &Context<'_>, site: &Site<'_>, out: &mut Findings) {
    let Detail::Alloca(Allocation { ty, .. }) = site.inst.detail else { return };
    if cx.module.ty(ty) == Type::X86Amx {
        out.report(&types::UNSIZED_TYPE, "an `x86_amx` lives in a register, so `alloca` cannot hold one")
            .at(site.opcode_place(), "");
    } else if types::require_sized(cx, ty, "alloca", site.opcode_place(), out) {
        types::check_storage(cx, ty, Holds::NON_LOCAL, site.opcode_place(), out);
    }
    site.require(0, Class::Integer, out);
    refuse_if_logical(cx, site, "alloca", out);
    if let Some(space) = cx.module.address_space(site.inst.ty).filter(|&space| space != 5)
        && !cx.amdgpu_in.is_empty()
    {
        out.report_in(
            cx.amdgpu_in,
            &ALLOCA_ADDRESS_SPACE,
            format!("on this target an `alloca` must be in `addrspace(5)`, not in {space}"),
        )
        .at(site.opcode_place(), "");
    }
}

/// `structured` ends the name of the intrinsic that stands in for the instruction.
#[inline]
fn refuse_if_logical(cx: &Context<'_>, site: &Site<'_>, structured: &str, out: &mut Findings) {
    if cx.has_logical_pointers {
        let message = format!("the module flag `require-logical-pointer` rules out `{}`", site.inst.opcode);
        out.report(&PHYSICAL_POINTER, message).at(site.opcode_place(), format!("use `llvm.structured.{structured}`"));
    }
}

/// Checks that a typed pointer points to `ty`.
#[inline]
pub(super) fn check_pointee(site: &Site<'_>, index: usize, ty: TypeId, out: &mut Findings) {
    let module = site.f.module;
    if module.typed_pointers
        && module.pointee(site.operand_type(index)).is_some_and(|pointee| pointee.conflicts_with(ty))
    {
        let (opcode, ty) = (site.inst.opcode, module.describe_type(ty));
        out.report(
            &POINTEE_MISMATCH,
            format!("this `{opcode}` needs a pointer to `{ty}`, but {}", site.describe_typed(index)),
        )
        .at(site.operand_place(index), "");
    }
}

/// `load`, `store`, `cmpxchg` and `atomicrmw`.
#[inline]
pub(super) fn check_access(cx: &Context<'_>, site: &Site<'_>, out: &mut Findings) {
    let (opcode, Detail::Access(access)) = (site.inst.opcode, &site.inst.detail) else { return };
    let (address, ty) = match opcode {
        Opcode::Load => (0, site.inst.ty),
        Opcode::Store => (1, site.operand_type(0)),
        _ => (0, site.operand_type(1)),
    };
    if !site.require(address, Class::Pointer, out) {
        return;
    }
    check_pointee(site, address, ty, out);
    if types::require_sized(cx, ty, opcode.name(), site.opcode_place(), out) && access.ordering.is_some() {
        check_atomic(cx, site, access, ty, out);
    }
}

#[inline(never)]
fn check_atomic(cx: &Context<'_>, site: &Site<'_>, access: &Access, ty: TypeId, out: &mut Findings) {
    let opcode = site.inst.opcode;
    check_ordering(site, out);
    if matches!(opcode, Opcode::Load | Opcode::Store) && access.align.is_none() {
        let advice = cx.size_of(ty).map_or(String::new(), |size| format!(", such as `align {}`", size.store_bytes()));
        out.report(&ATOMIC_ALIGNMENT, format!("an atomic `{opcode}` must state its alignment{advice}"))
            .at(site.part(Part::Word("atomic")), "");
    }
    if ty.is_error() || opcode == Opcode::CmpXchg && !site.require_type(2, ty, out) {
        return;
    }
    if site.inst.flags.contains(Flags::ELEMENTWISE) && !matches!(cx.module.ty(ty).lanes(), Some((_, false))) {
        let message = format!("`elementwise` needs a vector of fixed length, not `{}`", cx.module.describe_type(ty));
        out.report(&ATOMIC_TYPE, message).at(site.part(Part::Word("elementwise")), "");
        return;
    }
    let (accepting, expected) = atomic_types(site, access.operation, ty);
    let operation = || match access.operation {
        Some(operation) => format!("`atomicrmw {operation}`"),
        None if opcode == Opcode::CmpXchg => "`cmpxchg`".to_owned(),
        None => format!("an atomic `{opcode}`"),
    };
    if accepting != Releases::ALL {
        let message = format!("{} works on {expected}, not on `{}`", operation(), cx.module.describe_type(ty));
        out.report_in(Releases::ALL.without(accepting), &ATOMIC_TYPE, message).at(site.opcode_place(), "");
    }
    if let Some(size) =
        cx.size_of(ty).filter(|size| !accepting.is_empty() && (size.bits < 8 || !size.bits.is_power_of_two()))
    {
        let (name, bits) = (cx.module.describe_type(ty), size.bits);
        let message =
            format!("{} needs 8, 16, 32 or another power of two of bits, but `{name}` has {bits}", operation());
        out.report_in(accepting, &ATOMIC_TYPE, message).at(site.opcode_place(), "");
    }
}

/// The releases in which the operation works on `ty`, and what it works on in the others.
fn atomic_types(site: &Site<'_>, operation: Option<RmwOp>, ty: TypeId) -> (Releases, &'static str) {
    use RmwOp::{FAdd, FMax, FMaximum, FMaximumNum, FMin, FMinimum, FMinimumNum, FSub, Xchg};
    const SCALARS: &str = "integers, pointers and floats";
    let (whole, lane) = (site.f.module.ty(ty), site.f.module.scalar(ty));
    let is_scalar = |ty: Type| ty.is_int() || ty.is_pointer() || ty.is_float();
    let is_fixed_vector = matches!(whole.lanes(), Some((_, false)));
    let when = |holds: bool| if holds { Releases::ALL } else { Releases::NONE };
    match operation {
        None if site.inst.opcode == Opcode::CmpXchg => {
            (when(whole.is_int() || whole.is_pointer()), "integers and pointers")
        }
        None if whole.is_vector() => (Releases::since(22), SCALARS),
        None => (when(is_scalar(whole) || whole.is_byte()), SCALARS),
        Some(Xchg) if whole.is_pointer() => (Releases::since(15), "integers and floats"),
        Some(Xchg) if site.inst.flags.contains(Flags::ELEMENTWISE) => (when(is_scalar(lane)), SCALARS),
        Some(Xchg) => (when(is_scalar(whole)), SCALARS),
        Some(FAdd | FSub | FMax | FMin | FMaximum | FMinimum | FMaximumNum | FMinimumNum) => {
            match is_fixed_vector && lane.is_float() {
                true => (Releases::since(19), "single floats"),
                false => (when(whole.is_float()), "floats"),
            }
        }
        Some(_) if is_fixed_vector && lane.is_int() => (Releases::since(23), "single integers"),
        Some(_) => (when(whole.is_int()), "integers"),
    }
}

pub(super) fn check_ordering(site: &Site<'_>, out: &mut Findings) {
    use Ordering::{AcqRel, Acquire, Monotonic, Release, SeqCst, Unordered};
    let (opcode, Detail::Access(access)) = (site.inst.opcode, site.inst.detail) else { return };
    let (ordering, why) = match (opcode, access.ordering, access.failure_ordering) {
        (Opcode::Load, Some(ordering @ (Release | AcqRel)), _) => (ordering, "it writes nothing that it could release"),
        (Opcode::Store, Some(ordering @ (Acquire | AcqRel)), _) => (ordering, "it reads nothing that it could acquire"),
        (Opcode::Fence, Some(ordering @ (Unordered | Monotonic)), _) => (ordering, "that would order nothing"),
        (Opcode::CmpXchg | Opcode::AtomicRmw, Some(Unordered), _) | (Opcode::CmpXchg, _, Some(Unordered)) => {
            (Unordered, "it must be at least `monotonic`")
        }
        (Opcode::AtomicRmw, Some(SeqCst), _) if site.inst.flags.contains(Flags::ELEMENTWISE) => {
            (SeqCst, "it is `elementwise`, so its lanes have no one place in the order of all operations")
        }
        (Opcode::CmpXchg, _, Some(ordering @ (Release | AcqRel))) => {
            (ordering, "the second ordering is for failure, when it writes nothing that it could release")
        }
        _ => return,
    };
    out.report(&ATOMIC_ORDERING, format!("this `{opcode}` cannot be `{ordering}`: {why}"))
        .at(site.part(Part::Word(ordering.name())), "");
}

pub(super) fn check_gep(cx: &Context<'_>, site: &Site<'_>, out: &mut Findings) {
    let (module, Detail::Element(element)) = (cx.module, site.inst.detail) else { return };
    refuse_if_logical(cx, site, "gep", out);
    if !site.require(0, Class::Pointers, out) {
        return;
    }
    check_pointee(site, 0, element, out);
    let mut lanes = module.ty(site.operand_type(0)).lanes();
    for index in 1..site.operands.len() {
        if !site.require(index, Class::Integers, out) {
            return;
        }
        let own = module.ty(site.operand_type(index)).lanes();
        if own.is_some() && *lanes.get_or_insert(own.unwrap_or_default()) != own.unwrap_or_default() {
            out.report(&OPERAND_TYPE, "the vectors in a `getelementptr` must have the same number of lanes")
                .at(site.operand_place(index), site.describe_typed(index));
            return;
        }
    }
    if !types::require_sized(cx, element, "getelementptr", site.opcode_place(), out) {
        return;
    }
    if module.ty(element).is_struct() && cx.types.holds(element, Holds::SCALABLE) {
        let message =
            format!("the fields of `{}` are scalable, so they have no fixed offsets", module.describe_type(element));
        out.report_in(Releases::since(17), &types::SCALABLE_TYPE, message).at(site.opcode_place(), "");
    }
    if site.operands.len() > 2 {
        check_gep_indices(site, element, out);
    }
}

/// For a `getelementptr` whose last index picks a part of `whole` that is no whole number of bytes.
fn check_lane_address(site: &Site<'_>, whole: Option<TypeId>, out: &mut Findings) {
    let module = site.f.module;
    if let Some(vector) = whole.filter(|&whole| module.ty(whole).is_vector()) {
        let message =
            format!("the lanes of `{}` are packed as bits, so they have no addresses", module.describe_type(vector));
        out.report_in(Releases::since(23), &INVALID_INDEX, message).at(site.operand_place(site.operands.len() - 1), "");
    }
}

fn check_gep_indices(site: &Site<'_>, element: TypeId, out: &mut Findings) {
    let (f, module) = (site.f, site.f.module);
    let indices = site.operands[1..].iter().map(|&index| (f.type_of(index), index.as_const()));
    let fault = match module.gep_target(element, indices.clone()) {
        Ok(target) if module.primitive_bits(target).is_none_or(|(bits, _)| bits.is_multiple_of(8)) => return,
        Ok(_) => {
            return check_lane_address(
                site,
                module.gep_target(element, indices.take(site.operands.len() - 2)).ok(),
                out,
            );
        }
        Err(fault) => fault,
    };
    let (position, index) = (fault.position + 1, site.operands[fault.position + 1]);
    let mut name = f.describe(index);
    if fault.cause == IndexCause::NotConstantI32 && !name.ends_with('…') {
        name = format!("{} {name}", module.describe_type(f.type_of(index)));
    }
    let finding = out.report(&INVALID_INDEX, instructions::describe_index_fault(module, fault, &name));
    finding.at(site.operand_place(position), "");
    match module.ty(fault.into) {
        Type::Pointer { .. } => finding.note("`getelementptr` never reads memory: `load` the pointer, then index that"),
        _ if fault.cause == IndexCause::NoParts && fault.position == 1 => {
            finding.note("the first index steps over whole objects of the type; only the later ones go inside it")
        }
        _ => finding,
    };
}
