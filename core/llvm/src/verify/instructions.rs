//! The operands of the instructions that compute a value or choose a successor.

use super::{Context, Site, types};
use crate::diagnostic::{Findings, Part, Releases, counted, rules};
use crate::ir::{ConstKind, Detail, Entity, Flags, IndexCause, IndexFault, Module, Opcode, Type, TypeId, Value};

rules! {
    "Instructions";
    /// Each instruction works on certain types, and nothing is converted implicitly: `add` is for integers and `fadd`
    /// for floats, a condition is an `i1`, and the operands of a binary operation have the same type.
    Error OPERAND_TYPE "operand-type" => "define float @f(float %x) {
  %sum = add float %x, %x
  ret float %sum
}";
    /// `ret` gives a value of exactly the function's return type, or `ret void` if that is `void`.
    Error RETURN_TYPE "return-type" => "define void @f() {
  ret i32 0
}";
    /// Each cast does one kind of conversion: `trunc` narrows an integer, `zext` and `sext` widen it, `bitcast` keeps
    /// the bits and their number, and so on. None changes the number of lanes, but for `bitcast`.
    Error INVALID_CAST "invalid-cast" => "define i64 @f(i32 %n) {
  %wide = trunc i32 %n to i64
  ret i64 %wide
}";
    /// The indices of `getelementptr`, `extractvalue` and `insertvalue` walk into a type, one level each, counting
    /// from 0. `getelementptr` has one more in front, which steps over whole objects, and it chooses a struct's field
    /// with a constant `i32`.
    Error INVALID_INDEX "invalid-index" => "define i32 @f({ i32, i32 } %pair) {
  %third = extractvalue { i32, i32 } %pair, 2
  ret i32 %third
}";
    /// The cases of a `switch` are integer constants of the type of its value, and no two are equal.
    Error INVALID_CASE "invalid-case" => "define void @f(i32 %n) {
  switch i32 %n, label %end [ i32 1, label %end  i32 1, label %end ]
end:
  ret void
}";
    /// Flags such as `fast` and `nnan` relax floating-point rules, so a `call`, `select` or `phi` can have them only if
    /// it gives floats.
    Error MISPLACED_FAST_MATH "misplaced-fast-math" => "define i32 @f(i1 %c) {
  %n = select fast i1 %c, i32 1, i32 2
  ret i32 %n
}";
}

/// A kind of type that an operand must have.
#[derive(Clone, Copy)]
pub(super) enum Class {
    Integer,
    Integers,
    Floats,
    Pointer,
    Pointers,
    IntegersOrPointers,
    Vector,
    Aggregate,
}

impl Class {
    #[inline]
    fn admits(self, module: &Module, ty: TypeId) -> bool {
        ty.is_error()
            || match self {
                Self::Integer => module.ty(ty).is_int(),
                Self::Integers => module.scalar(ty).is_int(),
                Self::Floats => module.scalar(ty).is_float(),
                Self::Pointer => module.ty(ty).is_pointer(),
                Self::Pointers => module.scalar(ty).is_pointer(),
                Self::IntegersOrPointers => matches!(module.scalar(ty), Type::Int(_) | Type::Pointer { .. }),
                Self::Vector => module.ty(ty).is_vector(),
                Self::Aggregate => module.ty(ty).is_aggregate(),
            }
    }

    fn name(self) -> &'static str {
        match self {
            Self::Integer | Self::Integers => "an integer",
            Self::Floats => "a float",
            Self::Pointer | Self::Pointers => "a pointer",
            Self::IntegersOrPointers => "an integer or a pointer",
            Self::Vector => "a vector",
            Self::Aggregate => "a struct or an array",
        }
    }
}

impl Site<'_> {
    /// Returns whether the operand is of the class.
    #[inline(always)]
    pub(super) fn require(&self, index: usize, class: Class, out: &mut Findings) -> bool {
        let ty = self.operand_type(index);
        let is_usual = match class {
            Class::Pointer | Class::Pointers => ty == TypeId::PTR,
            Class::Integer | Class::Integers | Class::IntegersOrPointers => ty == TypeId::I32 || ty == TypeId::I64,
            _ => false,
        };
        is_usual || self.require_slowly(index, class, out)
    }

    #[inline(never)]
    fn require_slowly(&self, index: usize, class: Class, out: &mut Findings) -> bool {
        let holds = class.admits(self.f.module, self.operand_type(index));
        if !holds {
            self.report_operand(index, class.name(), out);
        }
        holds
    }

    /// Returns whether the operand has the type.
    #[inline]
    pub(super) fn require_type(&self, index: usize, expected: TypeId, out: &mut Findings) -> bool {
        let holds = !self.operand_type(index).conflicts_with(expected);
        if !holds {
            self.report_operand(index, &format!("`{}`", self.f.module.describe_type(expected)), out);
        }
        holds
    }

    #[cold]
    pub(super) fn report_operand(&self, index: usize, expected: &str, out: &mut Findings) {
        let (opcode, found) = (self.inst.opcode, self.describe_typed(index));
        let finding = out.report(&OPERAND_TYPE, format!("`{opcode}` needs {expected} here, but {found}"));
        finding.at(self.operand_place(index), "");
        if let Some(advice) = advice(opcode, self.f.module.scalar(self.operand_type(index))).filter(|_| index == 0) {
            finding.note(advice);
        } else if opcode == Opcode::Store && Class::Pointer.admits(self.f.module, self.operand_type(0)) {
            finding.note("the value comes first, and then the pointer to store it at");
        }
    }

    /// "`%x` is `i32`".
    pub(super) fn describe_typed(&self, index: usize) -> String {
        let (module, value) = (self.f.module, self.operands[index]);
        let ty = module.describe_type(self.operand_type(index));
        match value.as_const().map(|id| module.as_global(id)) {
            Some(None) => format!("this constant is `{ty}`"),
            _ => format!("`{}` is `{ty}`", self.f.describe(value)),
        }
    }
}

fn advice(opcode: Opcode, found: Type) -> Option<&'static str> {
    use Opcode::*;
    Some(match (opcode, found) {
        (Br, Type::Int(_) | Type::Pointer { .. }) => "compare it with zero first, with `icmp ne`",
        (Add | Sub | Mul | SDiv | UDiv | SRem | URem, Type::Float(_)) => {
            "floats have instructions of their own: `fadd`, `fsub`, `fmul`, `fdiv` and `frem`"
        }
        (FAdd | FSub | FMul | FDiv | FRem, Type::Int(_)) => {
            "integers have instructions of their own: `add`, `sub`, `mul`, `sdiv` and `srem`"
        }
        (Add | Sub, Type::Pointer { .. }) => "`getelementptr` does arithmetic on pointers",
        (ICmp, Type::Float(_)) => "`fcmp` compares floats",
        (FCmp, Type::Int(_) | Type::Pointer { .. }) => "`icmp` compares integers and pointers",
        (ExtractValue | InsertValue, Type::Pointer { .. }) => "`getelementptr` reaches into what a pointer points to",
        _ => return None,
    })
}

#[inline]
pub(super) fn check_binary(site: &Site<'_>, class: Class, out: &mut Findings) {
    _ = site.require(0, class, out) && site.require_type(1, site.operand_type(0), out);
}

pub(super) fn check_return(site: &Site<'_>, out: &mut Findings) {
    let module = site.f.module;
    let Some(signature) = module.signature(site.f.global.value_type) else { return };
    let found = if site.operands.is_empty() { TypeId::VOID } else { site.operand_type(0) };
    if found.conflicts_with(signature.result) {
        let (function, expected) = (module.describe_global(site.f.id), module.describe_type(signature.result));
        let message = format!(
            "this returns `{}`, but `{function}` is declared to return `{expected}`",
            module.describe_type(found)
        );
        out.report(&RETURN_TYPE, message)
            .at(site.operand_place(0), "")
            .at(Entity::Global(site.f.id).part(Part::Name), format!("returns `{expected}`"));
    }
}

#[inline(never)]
pub(super) fn check_switch(site: &Site<'_>, out: &mut Findings) {
    let (module, ty) = (site.f.module, site.operand_type(0));
    if !site.require(0, Class::Integer, out) {
        return;
    }
    let mut cases = Vec::with_capacity(site.operands.len() / 2);
    for index in (2..site.operands.len()).step_by(2) {
        let constant = site.operands[index].as_const().map(|id| module.folded(id));
        let fault = match constant.map(|id| module.constants[id].kind) {
            _ if site.operand_type(index).conflicts_with(ty) => {
                format!("the `switch` is on `{}`, but {}", module.describe_type(ty), site.describe_typed(index))
            }
            Some(ConstKind::Error) => continue,
            Some(ConstKind::Int(_) | ConstKind::WideInt(_)) => {
                cases.extend(constant.map(|id| (id, index)));
                continue;
            }
            _ => format!("a case must be an integer constant, not `{}`", site.f.describe(site.operands[index])),
        };
        out.report(&INVALID_CASE, fault).at(site.operand_place(index), "");
        // The value's type is the likelier mistake.
        if site.operand_type(index).conflicts_with(ty) {
            return;
        }
    }
    cases.sort();
    for pair in cases.windows(2).filter(|pair| pair[0].0 == pair[1].0) {
        let (first, second) = (pair[0].1, pair[1].1);
        out.report(
            &INVALID_CASE,
            format!("the `switch` has two cases for `{}`", site.f.describe(site.operands[first])),
        )
        .at(site.operand_place(second), "")
        .at(site.operand_place(first), "the first is here");
    }
}

pub(super) fn check_cast(cx: &Context<'_>, site: &Site<'_>, out: &mut Findings) {
    let (module, opcode) = (cx.module, site.inst.opcode);
    let (from, to) = (site.operand_type(0), site.inst.ty);
    if let Some(demand) = module.cast_fault(opcode, from, to) {
        if opcode == Opcode::BitCast && is_upgraded_bitcast(module, from, to) {
            return;
        }
        let (from_name, to_name) = (module.describe_type(from), module.describe_type(to));
        let message = format!("`{opcode}` cannot turn `{from_name}` into `{to_name}`: it {demand}");
        let finding = out.report(&INVALID_CAST, message).at(site.opcode_place(), "");
        let suits = |other: &&Opcode| other.is_cast() && module.cast_fault(**other, from, to).is_none();
        let others: Vec<_> = Opcode::ALL.iter().filter(suits).map(|other| format!("`{other}`")).collect();
        if from == to {
            finding.note("the types are the same, so no cast is needed");
        } else if !others.is_empty() {
            finding.note(format!("{} can", others.join(" or ")));
        }
    } else if let Some(message) = (opcode == Opcode::PtrToAddr).then(|| address_width_fault(cx, from, to)).flatten() {
        out.report(&INVALID_CAST, message).at(site.opcode_place(), "");
    }
}

/// Reading bitcode turns a `bitcast` between address spaces into a pair of casts.
pub(super) fn is_upgraded_bitcast(module: &Module, from: TypeId, to: TypeId) -> bool {
    !module.is_text()
        && matches!((module.address_space(from), module.address_space(to)), (Some(from), Some(to)) if from != to)
}

pub(super) fn address_width_fault(cx: &Context<'_>, from: TypeId, to: TypeId) -> Option<String> {
    let expected = cx.layout.index_bits(cx.module.address_space(from)?);
    let Type::Int(bits) = cx.module.scalar(to) else { return None };
    (bits != expected).then(|| format!("`ptrtoaddr` must give `i{expected}`, the width of an address, not `i{bits}`"))
}

pub(super) fn check_select(site: &Site<'_>, out: &mut Findings) {
    let fault = site.f.module.select_fault([0, 1, 2].map(|index| site.operand_type(index)));
    report_demand(site, fault, out);
}

pub(super) fn check_shuffle(site: &Site<'_>, out: &mut Findings) {
    let mask = site.operands.get(2).and_then(|mask| mask.as_const());
    report_demand(site, site.f.module.shuffle_fault([0, 1, 2].map(|index| site.operand_type(index)), mask), out);
}

fn report_demand(site: &Site<'_>, fault: Option<(u32, &str)>, out: &mut Findings) {
    if let Some((index, demand)) = fault {
        out.report(&OPERAND_TYPE, format!("`{}` {demand}", site.inst.opcode))
            .at(site.operand_place(index as usize), site.describe_typed(index as usize));
    }
}

/// `extractelement` and `insertelement`.
pub(super) fn check_lane_access(site: &Site<'_>, out: &mut Findings) {
    if site.require(0, Class::Vector, out) && site.inst.opcode == Opcode::InsertElement {
        site.require_type(1, site.f.module.lane_type(site.operand_type(0)), out);
    }
    site.require(site.operands.len().saturating_sub(1), Class::Integer, out);
}

/// `extractvalue` and `insertvalue`.
pub(super) fn check_field_access(site: &Site<'_>, out: &mut Findings) {
    let (module, Detail::Indices(indices)) = (site.f.module, site.inst.detail) else { return };
    if !site.require(0, Class::Aggregate, out) {
        return;
    }
    let indices = &module.number_lists[indices];
    match module.aggregate_part(site.operand_type(0), indices) {
        Ok(part) => _ = site.require_type(1, part, out),
        Err(fault) => {
            let message = describe_index_fault(module, fault, &indices[fault.position].to_string());
            out.report(&INVALID_INDEX, message).at(site.opcode_place(), "");
        }
    }
}

pub(super) fn describe_index_fault(module: &Module, fault: IndexFault, index: &str) -> String {
    let into = module.describe_type(fault.into);
    match fault.cause {
        IndexCause::NoParts => format!("the index `{index}` is one too many: `{into}` has no parts to choose from"),
        IndexCause::NotConstantI32 => {
            format!("a field of `{into}` must be chosen by a constant `i32`, not by `{index}`")
        }
        IndexCause::OutOfRange(count) => {
            let parts = counted(count, if module.ty(fault.into).is_struct() { "field" } else { "element" });
            format!("the index `{index}` is out of range: `{into}` has {parts}, counted from 0")
        }
    }
}

pub(super) fn check_va_arg(site: &Site<'_>, out: &mut Findings) {
    let module = site.f.module;
    let metadata = (site.inst.ty == TypeId::METADATA).then_some(Releases::ALL);
    if let Some(releases) = metadata.or(types::without_values(module, site.inst.ty)) {
        let message = format!("`va_arg` cannot give `{}`, which no value has", module.describe_type(site.inst.ty));
        out.report_in(releases, &OPERAND_TYPE, message).at(site.opcode_place(), "");
    }
}

/// For `call`, `select` and `phi`, whose result may be of any type.
#[inline]
pub(super) fn check_fast_math(site: &Site<'_>, out: &mut Findings) {
    let (module, flags) = (site.f.module, site.inst.flags & Flags::FAST);
    // Reading bitcode ignores them, but on a call.
    if flags.is_empty() || !module.is_text() && site.inst.opcode != Opcode::Call {
        return;
    }
    let refusing = Releases::ALL.without(types::float_like(module, site.inst.ty));
    if let Some(&(keyword, _)) = Flags::KEYWORDS.iter().find(|(_, flag)| !refusing.is_empty() && flags.contains(*flag))
    {
        let (opcode, ty) = (site.inst.opcode, module.describe_type(site.inst.ty));
        out.report_in(
            refusing,
            &MISPLACED_FAST_MATH,
            format!("`{keyword}` is for floats, but this `{opcode}` gives `{ty}`"),
        )
        .at(site.part(Part::Word(keyword)), "");
    }
}

/// Whether the value is the constant 1, or may be.
pub(super) fn is_one(module: &Module, value: Value) -> bool {
    value == Value::ERROR || value.as_const().and_then(|id| module.unsigned(id)) == Some(1)
}
