//! Rules for LLVM's own instructions, of which DXIL allows only some.

use super::calls::Function;
use super::groups::GROUPSHARED;
use super::{Checker, Dxc};
use crate::stage::Stages;
use crate::types::without_arrays;
use irlens_llvm::ir::{Allocation, ConstKind, Detail, Inst, InstId, Opcode, TypeId, Value};

const GENERIC_SPACE: u32 = 4;
const NODE_RECORD_SPACE: u32 = 6;

impl Checker<'_> {
    /// Says whether the instruction is allowed at all.
    pub(super) fn instruction(&mut self, function: &Function<'_>, id: InstId, inst: &Inst) -> bool {
        if let Some(reason) = self.why_forbidden(function, id, inst) {
            self.error(Dxc::ALLOWED, function.at(id), format!("DXIL does not allow `{}`{reason}", inst.opcode));
            return false;
        }
        let (module, operands, place) = (self.module, function.body.operands_of(inst), function.at(id));
        let callee = function.callee(inst).map(|callee| module.name_bytes(module.globals[callee].name));
        if callee.is_some_and(|name| name.starts_with(b"llvm."))
            || !self.operands_are_usable(function, id, inst)
            || inst.is_call()
        {
            return true;
        }
        let type_of = |index: usize| function.type_of(operands[index]);
        match (inst.opcode, inst.detail) {
            (Opcode::SDiv | Opcode::UDiv, _) if function.integer(operands[1]) == Some(0) => {
                let check = if inst.opcode == Opcode::SDiv { Dxc::SIGNED_DIVISION } else { Dxc::UNSIGNED_DIVISION };
                self.error(check, function.operand(id, 1), "this divides by zero");
            }
            (Opcode::AtomicRmw | Opcode::CmpXchg, _) => self.atomic(function, id, inst),
            (Opcode::AddrSpaceCast, _)
                if [type_of(0), inst.ty].iter().all(|&ty| module.address_space(ty) != Some(GENERIC_SPACE)) =>
            {
                let message =
                    format!("in DXIL, `addrspacecast` leads to or from address space {GENERIC_SPACE}, the generic one");
                self.error(Dxc::SPACE_CAST, place, message);
                return true;
            }
            (Opcode::ExtractValue, _) => self.extraction(function, id, operands[0]),
            (Opcode::BitCast, _) => self.bit_cast(function, id, [type_of(0), inst.ty]),
            (Opcode::Load, _) => self.storage_type(inst.ty, place),
            (Opcode::Store, _) => self.storage_type(type_of(0), place),
            (_, Detail::Alloca(Allocation { ty, .. })) => self.storage_type(ty, place),
            (_, Detail::Element(object)) => {
                module.pointee(inst.ty).into_iter().for_each(|ty| self.storage_type(ty, place));
                self.constant_address(function, id, object);
            }
            _ => {}
        }
        self.groupshared_pointer(function, id, inst);
        true
    }

    /// No operand is `undef` where that matters, a function or a byte.
    fn operands_are_usable(&mut self, function: &Function<'_>, id: InstId, inst: &Inst) -> bool {
        let (module, operands) = (self.module, function.body.operands_of(inst));
        let reads_undef = |(index, &operand): (usize, &Value)| match (inst.opcode, index) {
            (Opcode::Call, _) => false,
            _ if function.is_undef(operand) => !matches!(
                (inst.opcode, index),
                (Opcode::Phi, _) | (Opcode::Store | Opcode::InsertElement, 0) | (Opcode::ShuffleVector, 1)
            ),
            _ => operand.as_const().is_some_and(|id| {
                let parts = module.constant_operands(id);
                matches!(module.constants[id].kind, ConstKind::Expr(_))
                    && parts.iter().any(|&part| function.is_undef(Value::constant(part)))
            }),
        };
        let is_declared_function = |(index, operand): (usize, &Value)| {
            let global = operand.as_const().and_then(|id| module.as_global(id)).map(|id| &module.globals[id]);
            !(inst.is_call() && index == 0)
                && global.is_some_and(|global| global.function().is_some() && global.is_declaration())
        };
        if let Some(index) = operands.iter().enumerate().position(reads_undef) {
            self.error(Dxc::READS_UNDEF, function.operand(id, index), format!("`{}` cannot use `undef`", inst.opcode))
                .note("the HLSL probably reads a variable before setting it");
        } else if let Some(index) = operands.iter().enumerate().position(is_declared_function) {
            self.error(Dxc::FUNCTION_AS_VALUE, function.operand(id, index), "in DXIL, a function can only be called");
        } else if self.uses_bytes(function, inst) {
            let message =
                "in DXIL, `i8` is only for the constant arguments of operations, and `i8*` for marking lifetimes";
            self.error(Dxc::BYTE_TYPE, function.at(id), message);
        } else {
            return true;
        }
        false
    }

    fn uses_bytes(&self, function: &Function<'_>, inst: &Inst) -> bool {
        let module = self.module;
        let holds_bytes = |ty| without_arrays(module, module.pointee(ty).unwrap_or(ty)).0 == TypeId::I8;
        let is_lifetime_cast = |inst: &Inst| {
            inst.opcode == Opcode::BitCast && self.model >= 6 && module.pointee(inst.ty) == Some(TypeId::I8)
        };
        let is_byte = |&operand: &Value| match operand.as_inst() {
            Some(id) if is_lifetime_cast(&function.body.insts[id]) => true,
            _ => !inst.is_call() && function.type_of(operand) == TypeId::I8,
        };
        !inst.is_call() && holds_bytes(inst.ty) && !is_lifetime_cast(inst)
            || function.body.operands_of(inst).iter().any(is_byte)
    }

    fn atomic(&mut self, function: &Function<'_>, id: InstId, inst: &Inst) {
        let (module, operands, opcode) = (self.module, function.body.operands_of(inst), inst.opcode);
        let base = function.base(operands[0], &[Opcode::GetElementPtr, Opcode::BitCast]);
        let global = base.as_const().and_then(|id| module.as_global(id));
        let (check, message) = match global
            .filter(|&id| module.globals[id].variable().is_some_and(|variable| variable.is_constant))
        {
            Some(constant) => (
                Dxc::ATOMIC_CONSTANT,
                format!("`{opcode}` cannot change `{}`, which is a constant", module.describe_global(constant)),
            ),
            _ if !matches!(
                module.address_space(function.type_of(operands[0])),
                Some(GROUPSHARED | NODE_RECORD_SPACE)
            ) =>
            {
                (Dxc::ATOMIC_SPACE, format!("`{opcode}` works only on groupshared memory and node records"))
            }
            _ if function.type_of(operands[1]) == TypeId::I64 && self.model < 6 => {
                (Dxc::OPCODE_IN_FUNCTION, format!("`{opcode}` on `i64` needs shader model 6.6, not 6.{}", self.model))
            }
            _ => return,
        };
        self.error(check, function.operand(id, 0), message);
    }

    /// The end of the sentence that refuses an instruction.
    fn why_forbidden(&self, function: &Function<'_>, id: InstId, inst: &Inst) -> Option<&'static str> {
        use Opcode::*;
        // Libraries pass vectors between functions, and mesh payloads hold them.
        let is_lax = self.is_library() || self.stage.is_in(Stages::MESH | Stages::AMPLIFICATION);
        match inst.opcode {
            ExtractElement | InsertElement | ShuffleVector if is_lax || self.has_vectors() => None,
            ExtractElement | InsertElement | ShuffleVector => {
                Some(" here: before shader model 6.9, vectors must be split into scalars")
            }
            Unreachable => {
                let previous =
                    id.index().checked_sub(1).and_then(|index| function.source(Value::inst(InstId::new(index))));
                let follows_ending = matches!(previous, Some(("IgnoreHit" | "AcceptHitAndEndSearch", _)));
                // Debug intrinsics may stand between the two.
                let is_excused = follows_ending || self.is_library() && self.is_debug_build;
                (!is_excused).then_some(", except after `IgnoreHit` or `AcceptHitAndEndSearch`")
            }
            Call if function.callee(inst).is_none() => Some(" through a pointer"),
            Ret | Br | Switch | Alloca | Load | Store | GetElementPtr | CmpXchg | AtomicRmw => None,
            ICmp | FCmp | Phi | Call | Select | ExtractValue | Error => None,
            PtrToInt | PtrToAddr | IntToPtr => Some(""),
            opcode => (!opcode.is_binary() && !opcode.is_cast()).then_some(""),
        }
    }
}
