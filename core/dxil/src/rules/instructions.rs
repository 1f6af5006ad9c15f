//! Rules for LLVM's own instructions and types, of which DXIL allows only some.

use super::calls::Function;
use super::{Checker, Dxc};
use crate::stage::Stages;
use irlens_llvm::diagnostic::{Part, Place};
use irlens_llvm::ir::{Allocation, Detail, Entity, Inst, InstId, Opcode, Type, TypeId, Value};

/// The first shader model in which any shader may use vectors.
const VECTORS_MODEL: u32 = 9;

/// Attachments that DXIL keeps, besides its own and those of debuggers.
const ATTACHMENTS: &[&[u8]] = &[b"tbaa", b"range", b"noalias", b"alias.scope", b"llvm.loop"];

/// `IgnoreHit` and `AcceptHitAndEndSearch`, which do not return.
const ENDING_OPERATIONS: [u64; 2] = [155, 156];

impl Checker<'_> {
    /// Says whether the instruction is allowed at all.
    pub(super) fn instruction(&mut self, function: &Function<'_>, id: InstId, inst: &Inst) -> bool {
        if let Some(reason) = self.why_forbidden(function, id, inst) {
            self.error(Dxc::ALLOWED, function.at(id), format!("DXIL does not allow `{}`{reason}", inst.opcode));
            return false;
        }
        let (module, operands) = (self.module, function.body.operands_of(inst));
        if function
            .callee(inst)
            .is_some_and(|callee| module.name_bytes(module.globals[callee].name).starts_with(b"llvm."))
        {
            return true;
        }
        let type_of = |index: usize| function.body.type_of(module, operands[index]);
        let may_be_undef = |index| {
            matches!(
                (inst.opcode, index),
                (Opcode::Phi, _) | (Opcode::Store | Opcode::InsertElement, 0) | (Opcode::ShuffleVector, 1..)
            )
        };
        if let Some(index) = (0..operands.len()).find(|&index| {
            function.is_undef(operands[index]) && !may_be_undef(index) && !self.allows_vectors_anywhere()
        }) {
            self.error(Dxc::READS_UNDEF, function.operand(id, index), format!("`{}` cannot use `undef`", inst.opcode))
                .note("the HLSL probably reads a variable before setting it");
        } else if inst.opcode != Opcode::Alloca
            && (inst.ty == TypeId::I8 || (0..operands.len()).any(|index| type_of(index) == TypeId::I8))
        {
            self.error(
                Dxc::BYTE_TYPE,
                function.at(id),
                "in DXIL, `i8` is only for the constant arguments of operations",
            );
        }
        match (inst.opcode, inst.detail) {
            (Opcode::SDiv | Opcode::UDiv, _) if function.integer(operands[1]) == Some(0) => {
                let check = if inst.opcode == Opcode::SDiv { Dxc::SIGNED_DIVISION } else { Dxc::UNSIGNED_DIVISION };
                self.error(check, function.operand(id, 1), "this divides by zero");
            }
            (Opcode::AtomicRmw | Opcode::CmpXchg, _) if module.address_space(type_of(0)) == Some(0) => {
                self.error(
                    Dxc::ATOMIC_SPACE,
                    function.operand(id, 0),
                    format!("`{}` works on groupshared memory and node records, not on a thread's own", inst.opcode),
                );
            }
            (Opcode::AddrSpaceCast, _)
                if [type_of(0), inst.ty].iter().all(|&ty| module.address_space(ty) != Some(0)) =>
            {
                self.error(
                    Dxc::SPACE_CAST,
                    function.at(id),
                    "in DXIL, `addrspacecast` must lead to or from address space 0",
                );
            }
            (Opcode::ExtractValue, _) if matches!(module.ty(type_of(0)), Type::Array { .. }) => {
                self.error(
                    Dxc::EXTRACT_VALUE,
                    function.operand(id, 0),
                    "in DXIL, `extractvalue` reads only the results of operations and of `cmpxchg`",
                );
            }
            (_, Detail::Alloca(Allocation { ty, .. })) => self.storage_type(ty, function.at(id)),
            _ => {}
        }
        true
    }

    fn allows_vectors_anywhere(&self) -> bool {
        self.model >= VECTORS_MODEL
    }

    /// The end of the sentence that refuses an instruction.
    fn why_forbidden(&self, function: &Function<'_>, id: InstId, inst: &Inst) -> Option<&'static str> {
        use Opcode::*;
        // Libraries pass vectors between functions, and mesh payloads hold them.
        let is_lax = self.is_library() || self.stage.is_in(Stages::MESH | Stages::AMPLIFICATION);
        match inst.opcode {
            ExtractElement | InsertElement | ShuffleVector if is_lax || self.allows_vectors_anywhere() => None,
            ExtractElement | InsertElement | ShuffleVector => {
                Some(" here: before shader model 6.9, vectors must be split into scalars")
            }
            InsertValue if self.allows_vectors_anywhere() => None,
            Unreachable => {
                let previous =
                    id.index().checked_sub(1).and_then(|index| function.source(Value::inst(InstId::new(index))));
                let follows_ending = previous.is_some_and(|(opcode, _)| ENDING_OPERATIONS.contains(&opcode));
                // Debug intrinsics may stand between the two.
                let is_excused =
                    follows_ending || self.is_library() && self.module.named_nodes("llvm.dbg.cu").next().is_some();
                (!is_excused).then_some(", except after `IgnoreHit` or `AcceptHitAndEndSearch`")
            }
            Ret | Br | Switch | Alloca | Load | Store | GetElementPtr | CmpXchg | AtomicRmw => None,
            ICmp | FCmp | Phi | Call | Select | ExtractValue | Error => None,
            PtrToInt | PtrToAddr | IntToPtr => Some(""),
            opcode => (!opcode.is_binary() && !opcode.is_cast()).then_some(""),
        }
    }

    pub(super) fn attachments(&mut self, function: &Function<'_>, id: InstId, inst: &Inst) {
        for attachment in &self.module.attachment_lists[inst.attachments] {
            let kind = self.module.bytes(attachment.kind);
            if !ATTACHMENTS.contains(&kind) && !kind.starts_with(b"dx.") && !kind.starts_with(b"pix") {
                let place = Entity::Inst(function.id, id).part(Part::Attachment(attachment.kind));
                self.error(Dxc::USED, place, format!("DXIL has no use for a `!{}` attachment", kind.escape_ascii()));
            }
        }
    }

    /// The type of a variable, groupshared or private.
    pub(super) fn storage_type(&mut self, ty: TypeId, place: Place) {
        let module = self.module;
        let (element, is_array) =
            if let Type::Array { element, .. } = module.ty(ty) { (element, true) } else { (ty, false) };
        let (check, what) = match module.ty(element) {
            Type::Int(1 | 8 | 16 | 32 | 64) => return,
            Type::Int(_) => (Dxc::INTEGER_WIDTH, "integers have 1, 8, 16, 32 or 64 bits"),
            _ if self.is_library() || self.allows_vectors_anywhere() => return,
            Type::Array { .. } if is_array => (Dxc::NESTED_ARRAY, "arrays have one dimension"),
            Type::Vector { .. } => (Dxc::NO_VECTOR, "vectors are split into scalars"),
            _ => return,
        };
        self.error(
            check,
            place,
            format!("a variable cannot have the type `{}`: in DXIL, {what}", module.describe_type(ty)),
        );
    }
}
