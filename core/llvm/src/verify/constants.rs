//! Constants that can be read but not used. Text has no place for a constant, so its uses are reported.

use super::types::{self, Holds};
use super::{Context, Site, globals, instructions};
use crate::diagnostic::{Findings, Part, Place, Releases, Rule, rules};
use crate::ir::{
    BlockId, Body, ConstId, ConstKind, Entity, ExprDetail, Global, GlobalId, GlobalKind, Module, Name, Opcode, Type,
    TypeId,
};

rules! {
    "Constants";
    /// An intrinsic is an operation that the compiler expands, and inline assembly is pasted where it is called.
    /// Neither has an address, so both can only be called. Wrap it in a function if you need a pointer.
    Error NO_ADDRESS "no-address" => "declare void @llvm.trap()
@handler = global ptr @llvm.trap";
    /// `blockaddress` names a block of a function that this module defines. Nothing may jump to the entry block, so
    /// its address cannot be taken.
    Error INVALID_BLOCK_ADDRESS "invalid-block-address" => "@start = global ptr blockaddress(@f, %entry)
define void @f() {
entry:
  ret void
}";
    /// A `ptrauth` constant has an `i32` key and an `i64` discriminator, and its deactivation symbol is a global or
    /// `null`.
    Error INVALID_PTRAUTH "invalid-ptrauth" => "@g = global i8 0
@signed = global ptr ptrauth (ptr @g, i32 0, i64 0, ptr null, ptr inttoptr (i64 16 to ptr))";
}

/// What a constant is once LLVM has read it.
#[inline]
pub(super) fn folded_kind(module: &Module, id: ConstId) -> ConstKind {
    module.constants[module.folded(id)].kind
}

/// Whether LLVM keeps a constant as a list of others. It packs an array of plain numbers into bytes instead.
pub(super) fn is_list(module: &Module, id: ConstId) -> bool {
    let ConstKind::Aggregate(parts) = folded_kind(module, id) else { return false };
    let is_packable = |&part: &ConstId| match (module.constants[part].kind, module.ty(module.constants[part].ty)) {
        (ConstKind::Int(_), ty) => matches!(ty.literal_bits(), Some(8 | 16 | 32 | 64)),
        (ConstKind::Float { .. }, Type::Float(kind)) => kind.bits() <= 64,
        _ => false,
    };
    module.ty(module.constants[id].ty).is_struct() || !module.constant_lists[parts].iter().all(is_packable)
}

/// The constant below any pointer casts and steps of zero.
pub(super) fn without_casts(module: &Module, mut id: ConstId) -> ConstId {
    while let ConstKind::Expr(expr) = module.constants[id].kind
        && let [inner, indices @ ..] = module.constant_operands(id)
        && matches!(module.exprs[expr].opcode, Opcode::BitCast | Opcode::AddrSpaceCast | Opcode::GetElementPtr)
        && indices.iter().all(|&index| module.unsigned(index) == Some(0))
    {
        id = *inner;
    }
    id
}

/// The variable, function or ifunc that a pointer names, through casts and aliases.
pub(super) fn behind_aliases(module: &Module, mut target: ConstId) -> Option<GlobalId> {
    /// Aliases can form a cycle, which has its own rule.
    const LONGEST_CHAIN: usize = 64;
    for _ in 0..LONGEST_CHAIN {
        let global = module.as_global(without_casts(module, target))?;
        let GlobalKind::Alias(aliasee) = module.globals[global].kind else { return Some(global) };
        target = aliasee;
    }
    None
}

struct Fault {
    rule: &'static Rule,
    releases: Releases,
    message: String,
}

pub(super) struct Checker<'a> {
    cx: &'a Context<'a>,
    /// For each constant, the first one inside it that has a fault, or the error value. A fault of all releases goes
    /// before one of only some.
    culprits: Vec<ConstId>,
}

impl<'a> Checker<'a> {
    pub fn new(cx: &'a Context<'a>) -> Self {
        let module = cx.module;
        let mut checker = Self { cx, culprits: vec![ConstId::ERROR; module.constants.len()] };
        let mut limited = foldhash::HashSet::default();
        for id in module.constants.ids() {
            let inner = module.constant_operands(id).iter().map(|part| checker.culprits[part.index()]);
            let first =
                inner.filter(|&culprit| culprit != ConstId::ERROR).min_by_key(|culprit| limited.contains(culprit));
            let own = if first.is_none_or(|first| limited.contains(&first)) { checker.fault(id) } else { None };
            checker.culprits[id.index()] = match (own.map(|fault| fault.releases), first) {
                (Some(Releases::ALL), _) => id,
                (Some(_), None) => {
                    limited.insert(id);
                    id
                }
                _ => first.unwrap_or(ConstId::ERROR),
            };
        }
        checker
    }

    pub fn global(&self, id: GlobalId, global: &Global, out: &mut Findings) {
        let mut check = |constant: Option<ConstId>, part| {
            if let Some(constant) = constant {
                self.check(constant, Entity::Global(id).part(part), out);
            }
        };
        match &global.kind {
            GlobalKind::Variable(variable) => check(variable.initializer, Part::Initializer),
            GlobalKind::Alias(target) | GlobalKind::IFunc(target) => check(Some(*target), Part::Initializer),
            GlobalKind::Function(function) => {
                check(function.prefix, Part::Word("prefix"));
                check(function.prologue, Part::Word("prologue"));
                check(function.personality, Part::Word("personality"));
            }
            GlobalKind::Unknown => {}
        }
    }

    #[inline]
    pub fn operand(&self, site: &Site<'_>, index: usize, constant: ConstId, out: &mut Findings) {
        let culprit = self.culprits[constant.index()];
        if culprit != ConstId::ERROR && !self.is_called(site, index, culprit) {
            self.check(constant, site.operand_place(index), out);
        }
    }

    /// Whether the operand is the function or assembly `callee`, in a place where it is run and needs no address.
    fn is_called(&self, site: &Site<'_>, index: usize, callee: ConstId) -> bool {
        let (module, Some(call)) = (self.cx.module, site.f.body.call_of(site.inst)) else { return false };
        let is_callable = match module.constants[callee].kind {
            ConstKind::Global(id) => self.cx.is_intrinsic(id),
            kind => matches!(kind, ConstKind::InlineAsm(_)),
        };
        let is_attached = || {
            Body::bundles_of(module, call)
                .any(|(tag, inputs)| inputs.contains(&index) && module.bytes(tag) == b"clang.arc.attachedcall")
        };
        let operand = site.operands[index].as_const().map(|id| module.folded(id));
        is_callable && operand == Some(callee) && (index == 0 || is_attached())
    }

    fn check(&self, constant: ConstId, place: Place, out: &mut Findings) {
        if let Some(Fault { rule, releases, message }) = self.fault(self.culprits[constant.index()]) {
            out.report_in(releases, rule, message).at(place, "");
        }
    }

    fn fault(&self, id: ConstId) -> Option<Fault> {
        let (cx, module) = (self.cx, self.cx.module);
        let fault = |rule, message: String| Some(Fault { rule, releases: Releases::ALL, message });
        match module.constants[id].kind {
            ConstKind::Global(global) if cx.is_intrinsic(global) => {
                let name = module.describe_global(global);
                fault(&NO_ADDRESS, format!("`{name}` is an intrinsic: it can be called, but has no address"))
            }
            ConstKind::Global(global) if globals::is_special(module, &module.globals[global]) => Some(Fault {
                rule: &globals::INVALID_SPECIAL_GLOBAL,
                releases: Releases::since(17),
                message: format!("`{}` instructs the compiler and cannot be used", module.describe_global(global)),
            }),
            ConstKind::InlineAsm(_) => fault(&NO_ADDRESS, "inline assembly can be called, but has no address".into()),
            ConstKind::BlockAddress { function, block } => {
                fault(&INVALID_BLOCK_ADDRESS, self.block_address_fault(function, block)?)
            }
            ConstKind::DsoLocalEquivalent(target) => {
                let global = module.as_global(target).filter(|&global| {
                    !matches!(module.ty(module.globals[global].value_type), Type::Function(_) | Type::Error)
                })?;
                let name = module.describe_global(global);
                fault(
                    &instructions::OPERAND_TYPE,
                    format!("`dso_local_equivalent` needs a function, and `{name}` is not one"),
                )
            }
            ConstKind::PtrAuth(operands) => {
                let operands = &module.constant_lists[operands];
                let is_other = |(&operand, ty): (&ConstId, TypeId)| module.constants[operand].ty.conflicts_with(ty);
                if !module.is_text() && operands.iter().skip(1).zip([TypeId::I32, TypeId::I64]).any(is_other) {
                    return fault(&INVALID_PTRAUTH, "`ptrauth` needs an `i32` key and an `i64` discriminator".into());
                }
                let symbol = cx.strip_pointer_casts(*operands.get(4)?);
                match module.constants[symbol].kind {
                    ConstKind::Global(_) | ConstKind::Null | ConstKind::Zero | ConstKind::Error => None,
                    _ => fault(&INVALID_PTRAUTH, "the deactivation symbol must be a global or `null`".into()),
                }
            }
            ConstKind::Expr(expr) => self.expression_fault(id, module.exprs[expr].opcode, module.exprs[expr].detail),
            _ => None,
        }
    }

    fn block_address_fault(&self, function: GlobalId, block: Name) -> Option<String> {
        let module = self.cx.module;
        let body = module.globals[function].body().filter(|body| !body.blocks.is_empty())?;
        (module.spelling_of(body.blocks[BlockId::new(0)].name) == module.spelling_of(block)).then(|| {
            let (block, function) = (module.describe_name('%', block), module.describe_global(function));
            format!("`{block}` is the entry block of `{function}`, whose address cannot be taken")
        })
    }

    fn expression_fault(&self, id: ConstId, opcode: Opcode, detail: ExprDetail) -> Option<Fault> {
        let (cx, module) = (self.cx, self.cx.module);
        let operands = module.constant_operands(id);
        let (rule, releases, message) = match (detail, operands) {
            (ExprDetail::Gep { element, .. }, [_, _, ..]) if !cx.types.is_sized(element) => {
                let name = module.describe_type(element);
                let message = format!("`getelementptr` needs a type that has a size, but `{name}` has none");
                (&types::UNSIZED_TYPE, Releases::ALL, message)
            }
            (ExprDetail::Gep { element, .. }, _) if cx.types.holds(element, Holds::SCALABLE) => {
                let name = module.describe_type(element);
                let message = format!("a constant `getelementptr` cannot step over the scalable type `{name}`");
                (&types::SCALABLE_TYPE, Releases::since(22), message)
            }
            (_, &[from]) if opcode == Opcode::PtrToAddr => {
                let message =
                    instructions::address_width_fault(cx, module.constants[from].ty, module.constants[id].ty)?;
                (&instructions::INVALID_CAST, Releases::ALL, message)
            }
            _ if module.is_text() => return None,
            _ => {
                let (rule, demand) = operands_fault(module, id, opcode, detail)?;
                (rule, Releases::ALL, format!("a constant `{opcode}` {demand}"))
            }
        };
        Some(Fault { rule, releases, message })
    }
}

/// What an expression from bitcode demands of its operands and does not get. The reader of text checks its own.
fn operands_fault(
    module: &Module,
    id: ConstId,
    opcode: Opcode,
    detail: ExprDetail,
) -> Option<(&'static Rule, &'static str)> {
    let (type_of, result) = (|id: ConstId| module.constants[id].ty, module.constants[id].ty);
    let demand = match (opcode, detail, module.constant_operands(id)) {
        (Opcode::BitCast, _, &[from]) if instructions::is_upgraded_bitcast(module, type_of(from), result) => {
            return None;
        }
        (_, _, &[from]) if opcode.is_cast() => {
            return Some((&instructions::INVALID_CAST, module.cast_fault(opcode, type_of(from), result)?));
        }
        (_, ExprDetail::Gep { element, .. }, [_, indices @ ..]) => {
            let fault = module.gep_target(element, indices.iter().map(|&index| (type_of(index), Some(index)))).err();
            return fault.map(|_| (&instructions::INVALID_INDEX, "has indices that do not fit its type"));
        }
        (_, _, &[left, right]) if opcode.is_binary() => [left, right]
            .iter()
            .any(|&operand| type_of(operand).conflicts_with(result))
            .then_some("needs two operands of its own type")?,
        (Opcode::Select, _, &[condition, left, right]) => module.select_fault([condition, left, right].map(type_of))?.1,
        (Opcode::ShuffleVector, _, &[left, right, mask]) => {
            module.shuffle_fault([left, right, mask].map(type_of), Some(mask))?.1
        }
        _ => return None,
    };
    Some((&instructions::OPERAND_TYPE, demand))
}
