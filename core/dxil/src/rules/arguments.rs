//! Rules for the values that operations are given: which are constants, which may be `undef`, and their ranges.

use super::calls::Call;
use super::{Checker, Dxc, Locus};
use crate::Stage;
use crate::types::dxil_struct;
use irlens_llvm::ir::{ConstKind, Detail, Opcode};

/// A ray flag, and the flag of a query that it needs.
const FORCE_TWO_STATE_MICROMAPS: u64 = 0x400;
const ALLOW_MICROMAPS: u64 = 1;

impl Checker<'_> {
    /// Says whether other rules can make sense of the call.
    pub(super) fn arguments(&mut self, call: &Call<'_>) -> bool {
        for (index, operand) in call.operation.operands.iter().enumerate().skip(1) {
            if operand.is_constant && !call.is_constant(index) {
                let check = self.constant_check(call, index);
                self.error(check, call.argument(index), format!("{} must be a constant", call.describe(index)));
                if !check.is_suspicion() {
                    return false;
                }
            } else if let Some(check) = undefined_check(call, index) {
                self.error(check, call.argument(index), format!("{} is never set", call.describe(index)))
                    .note("the HLSL probably reads a variable before setting it");
                return false;
            }
        }
        self.values(call);
        true
    }

    /// DXC enforces only some of the constants that its table of operations asks for.
    fn constant_check(&self, call: &Call<'_>, index: usize) -> Dxc {
        let is_variable = call.arguments[index].as_const().is_none();
        match (call.operation.name, call.operation.operands[index].name) {
            ("AllocateRayQuery", _) if is_variable => self.since(9, Dxc::QUERY_FLAGS),
            ("AllocateRayQuery2", _) => Dxc::QUERY_FLAGS_2,
            ("CreateHandle", "nonUniformIndex") => Dxc::SUSPECT,
            ("Barrier" | "CreateHandle" | "AnnotateHandle" | "DomainLocation", _) => Dxc::CONSTANT_ARGUMENT,
            (name, _) if name.starts_with("BarrierBy") => Dxc::BARRIER_CONSTANT,
            (name, _) if name.starts_with("HitObject") => Dxc::CONSTANT_ARGUMENT,
            (name, "alignment") if name.starts_with("RawBuffer") => Dxc::RAW_ALIGNMENT,
            _ => Dxc::SUSPECT,
        }
    }

    fn values(&mut self, call: &Call<'_>) {
        let name = call.operation.name;
        match name {
            "Asin" | "Acos" | "Log" | "DerivCoarseX" | "DerivCoarseY" | "DerivFineX" | "DerivFineY" => {
                self.domain_of(call)
            }
            "BufferUpdateCounter" if !call.is_constant(2) => {
                self.error(Dxc::CONSTANT_ARGUMENT, call.argument(2), "the step of a counter must be a constant");
            }
            "CheckAccessFullyMapped" if !is_status(call) => {
                self.error(
                    Dxc::STATUS_SOURCE,
                    call.argument(1),
                    "`CheckAccessFullyMapped` takes the status straight from the result of a load or a sample",
                );
            }
            "ThreadId" | "GroupId" | "ThreadIdInGroup" | "FlattenedThreadIdInGroup" => self.launch_value(call),
            "AllocateRayQuery2" => {
                let has = |index, flag| call.integer(index).is_some_and(|flags| flags & flag != 0);
                if has(1, FORCE_TWO_STATE_MICROMAPS) && !has(2, ALLOW_MICROMAPS) {
                    let message = "this query forces opacity micromaps to two states, but does not allow them";
                    self.error(Dxc::QUERY_MICROMAPS, call.argument(2), message).at(call.argument(1), "has flag 0x400");
                }
            }
            "HitObject_LoadLocalRootTableConstant" => self.multiple_of(call, 2, 4),
            _ if call.operation.class == "hitObject_StateVector" => self.at_most(call, 2, 2),
            _ if call.operation.class == "hitObject_StateMatrix" => {
                self.at_most(call, 2, 2);
                self.at_most(call, 3, 3);
            }
            _ => {}
        }
    }

    fn domain_of(&mut self, call: &Call<'_>) {
        let (name, Some(value)) = (call.operation.name, call.float(1)) else { return };
        let (if_infinite, is_outside, domain) = match name {
            "Asin" => (Dxc::INFINITE_ASIN, value.abs() > 1.0, "outside -1 to 1"),
            "Acos" => (Dxc::INFINITE_ACOS, value.abs() > 1.0, "outside -1 to 1"),
            "Log" => (Dxc::INFINITE_LOG, value < 0.0, "for a negative number"),
            _ => (Dxc::INFINITE_DERIVATIVE, false, ""),
        };
        if value.is_infinite() {
            self.error(if_infinite, call.argument(1), format!("`{name}` has no result for infinity"));
        } else if is_outside {
            self.error(Dxc::SUSPECT, call.argument(1), format!("`{name}` has no result {domain}"));
        }
    }

    fn at_most(&mut self, call: &Call<'_>, index: usize, last: u64) {
        if let Some(value) = call.integer(index).filter(|&value| value > last) {
            let message = format!("{} runs from 0 to {last}, so it cannot be {value}", call.describe(index));
            self.error(Dxc::ARGUMENT_RANGE, call.argument(index), message);
        }
    }

    pub(super) fn multiple_of(&mut self, call: &Call<'_>, index: usize, unit: u64) {
        if let Some(value) = call.integer(index).filter(|value| !value.is_multiple_of(unit)) {
            let message = format!("{} counts in steps of {unit}, so it cannot be {value}", call.describe(index));
            self.error(Dxc::ARGUMENT_MULTIPLE, call.argument(index), message);
        }
    }

    /// Only a broadcasting node has a grid, and a thread node has no group either.
    fn launch_value(&mut self, call: &Call<'_>) {
        let node = call.function.entry().filter(|entry| *entry.stage == Stage::Node);
        let (name, Some(launch)) = (call.operation.name, node.and_then(|entry| entry.launch_type)) else { return };
        if launch.is("thread") || launch.is("coalescing") && !name.ends_with("InGroup") {
            self.error(Dxc::LAUNCH_VALUE, call, format!("`{name}` has no meaning in a {launch} node"))
                .at(launch.place(), "the launch type");
        }
    }
}

/// The check that an argument fails by having no value. Most may have none: it is how an unused one is written.
fn undefined_check(call: &Call<'_>, index: usize) -> Option<Dxc> {
    let (name, operand) = (call.operation.name, &call.operation.operands[index]);
    let kind = call.function.module.constants[call.arguments[index].as_const()?].kind;
    let needs_value = match (name, operand.name) {
        _ if operand.ty.ends_with("Handle") && matches!(kind, ConstKind::Undef | ConstKind::Zero) => {
            return Some(if name.starts_with("Annotate") { Dxc::SUSPECT } else { Dxc::READS_UNDEF });
        }
        _ if kind != ConstKind::Undef => false,
        ("HitObject_Attributes", _) => return Some(Dxc::SUSPECT),
        _ if operand.ty == "HitObject" => return Some(Dxc::UNDEFINED_HIT_OBJECT),
        ("MaybeReorderThread", "coherenceHint") if call.integer(3).is_none_or(|bits| bits == 0) => false,
        ("MaybeReorderThread", _) => return Some(Dxc::UNDEFINED_HINT),
        ("RawBufferVectorStore", _) if operand.ty == "T" => return Some(Dxc::STORED_UNDEF),
        ("HitObject_MakeMiss", _) => index <= 2,
        (_, "rayQueryHandle") if call.operation.model >= super::PREVIEW_MODEL => true,
        _ => name.starts_with("HitObject"),
    };
    needs_value.then_some(Dxc::READS_UNDEF)
}

/// Whether the argument is the last field of what a load or a sample gives.
fn is_status(call: &Call<'_>) -> bool {
    let (module, body) = (call.function.module, call.function.body);
    let Some(inst) = call.arguments[1].as_inst().map(|id| &body.insts[id]) else { return false };
    let (Opcode::ExtractValue, Detail::Indices(indices)) = (inst.opcode, inst.detail) else { return false };
    let result = call.function.type_of(body.operands_of(inst)[0]);
    let last = module.fields(result).map_or(0, <[_]>::len).saturating_sub(1);
    dxil_struct(module, result) == Some("ResRet") && module.number_lists[indices] == [last as u64]
}
