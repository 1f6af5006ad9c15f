//! Rules for calls to `dx.op` functions: the opcode, the function that goes with it, and where it may be used.

use super::calls::{Call, Function};
use super::signatures::article;
use super::{Checker, Dxc, Locus};
use crate::Stage;
use crate::names::either;
use crate::operations::{OVERLOADS, Operation, operation};
use crate::stage::Stages;
use irlens_llvm::diagnostic::counted;
use irlens_llvm::ir::{GlobalId, InstId, Opcode};

/// The bits of a barrier's mode.
const SYNC_GROUP: u64 = 1;
const FENCE_DEVICE: u64 = 2;
const FENCE_GROUP: u64 = 4;

impl Checker<'_> {
    /// The call, unless it is too wrong for other rules to make sense of.
    pub(super) fn operation<'f>(
        &mut self,
        function: &'f Function<'f>,
        id: InstId,
        callee: GlobalId,
    ) -> Option<Call<'f>> {
        let arguments = function.body.arguments_of(&function.body.insts[id]);
        let Some(opcode) = arguments.first().and_then(|&first| function.integer(first)) else {
            self.error(
                Dxc::CONSTANT_ARGUMENT,
                function.operand(id, 1),
                "the first argument of a `dx.op` call is its opcode, which must be a constant",
            );
            return None;
        };
        let Some(operation) = u32::try_from(opcode).ok().and_then(operation) else {
            // Each shader model adds operations, and those of the newest are not all settled.
            if self.model < 10 {
                self.error(Dxc::OPCODE, function.operand(id, 1), format!("{opcode} is not the opcode of an operation"));
            }
            return None;
        };
        let call = Call { function, id, operation, arguments };
        if operation.model < 10 && !self.matches_function(&call, callee)
            || arguments.len() != operation.argument_count
            || !self.is_available(&call)
        {
            return None;
        }
        if let Some(index) = operation.constant_arguments().find(|&index| !call.is_constant(index)) {
            let is_enforced = operation.name.starts_with("Barrier")
                || matches!(operation.name, "CreateHandle" | "AnnotateHandle" | "DomainLocation");
            let check = if is_enforced { Dxc::CONSTANT_ARGUMENT } else { Dxc::SUSPECT };
            self.error(
                check,
                call.argument(index),
                format!("this argument of `{}` must be a constant", operation.name),
            );
            if is_enforced {
                return None;
            }
        }
        self.arguments(&call);
        Some(call)
    }

    /// The callee is `dx.op.CLASS.OVERLOAD` for this opcode, with the right number of arguments.
    fn matches_function(&mut self, call: &Call<'_>, callee: GlobalId) -> bool {
        let Operation { name, class, opcode, overloads, argument_count, .. } = *call.operation;
        let function_name = self.module.text(match self.module.globals[callee].name {
            irlens_llvm::ir::Name::Text(symbol) => symbol,
            _ => return false,
        });
        let rest = &function_name["dx.op.".len()..];
        let (found_class, overload) = rest.split_once('.').unwrap_or((rest, ""));
        let callee_place = call.function.operand(call.id, 0);
        if found_class != class {
            let message = format!(
                "opcode {opcode} is `{name}`, which is called through `dx.op.{class}`, not `dx.op.{found_class}`"
            );
            self.error(Dxc::OPCODE_FUNCTION, call.argument(0), message).at(callee_place, "the function");
        } else if !self.accepts_overload(overloads, overload) {
            let accepted = OVERLOADS.iter().filter(|(letter, _)| overloads.contains(*letter)).map(|(_, name)| *name);
            let message = match either(accepted) {
                accepted if accepted.is_empty() => {
                    format!("`{name}` has no overloads, so its function is plain `dx.op.{class}`")
                }
                accepted => format!("`{name}` works on {accepted}, not on `{overload}`"),
            };
            self.error(Dxc::OVERLOAD, callee_place, message);
        } else if call.arguments.len() != argument_count {
            let message = format!(
                "`{name}` takes {}, its opcode included, not {}",
                counted(argument_count, "argument"),
                call.arguments.len()
            );
            self.error(Dxc::OVERLOAD_CALL, call, message);
        } else if name.starts_with("RawBuffer") && overload.ends_with("64") && self.model < 3 {
            self.error(
                Dxc::WIDE_RAW_BUFFER,
                callee_place,
                format!("`{name}` of 64-bit values needs shader model 6.3, not 6.{}", self.model),
            );
        } else {
            return true;
        }
        false
    }

    fn accepts_overload(&self, accepted: &str, overload: &str) -> bool {
        let scalar = match overload.strip_prefix('v') {
            Some(lanes) if accepted.contains('v') && self.model >= 9 => {
                lanes.trim_start_matches(|digit: char| digit.is_ascii_digit())
            }
            _ => overload,
        };
        match accepted {
            "*" => true,
            "-" => overload.is_empty(),
            _ => OVERLOADS.iter().any(|&(letter, name)| name == scalar && accepted.contains(letter)),
        }
    }

    fn is_available(&mut self, call: &Call<'_>) -> bool {
        let (function, Operation { name, model, stages, opcode, .. }) = (call.function, *call.operation);
        let is_patch_function = function.entry.is_some_and(|entry| entry.function_id != Some(function.id));
        let in_hull = function.entry.is_some_and(|entry| *entry.stage == Stage::Hull);
        let (check, message) = match (name, (function.stages - stages).members().next()) {
            _ if model > self.model => {
                (Dxc::OPCODE_IN_MODEL, format!("`{name}` needs shader model 6.{model}, not 6.{}", self.model))
            }
            (_, Some(stage)) => {
                let check = if self.is_library() && function.entry.is_none() {
                    Dxc::CALLEE_STAGE
                } else {
                    Dxc::OPCODE_IN_MODEL
                };
                (
                    check,
                    format!(
                        "`{name}` is for {} shaders, but this code runs in {} {} shader",
                        stages.describe(),
                        article(stage),
                        stage.name()
                    ),
                )
            }
            _ if opcode < 4 => (Dxc::SUSPECT, format!("`{name}` is reserved for translating older shader models")),
            ("CreateHandle", _) if self.is_library() => (
                Dxc::OPCODE_IN_FUNCTION,
                "a library makes its handles with `CreateHandleForLib`, not `CreateHandle`".to_owned(),
            ),
            ("CreateHandle", _) if self.model >= 6 && self.validator >= 8 => (
                Dxc::OPCODE_IN_FUNCTION,
                "from shader model 6.6 on, `CreateHandleFromBinding` takes the place of `CreateHandle`".to_owned(),
            ),
            ("CreateHandleForLib", _) if !self.is_library() => {
                (Dxc::OPCODE_IN_FUNCTION, "`CreateHandleForLib` is only for libraries".to_owned())
            }
            ("StorePatchConstant" | "LoadOutputControlPoint", _) if in_hull && !is_patch_function => {
                (Dxc::OPCODE_IN_FUNCTION, format!("`{name}` belongs in a hull shader's patch constant function"))
            }
            ("StoreOutput" | "OutputControlPointID", _) if is_patch_function => (
                Dxc::OPCODE_IN_FUNCTION,
                format!("`{name}` belongs in a hull shader's main function, not in its patch constant function"),
            ),
            _ => return true,
        };
        self.error(check, call, message);
        false
    }

    fn arguments(&mut self, call: &Call<'_>) {
        let name = call.operation.name;
        match name {
            "Asin" | "Acos" if call.float(1).is_some_and(|value| value.abs() > 1.0) => {
                self.error(Dxc::SUSPECT, call.argument(1), format!("`{name}` has no result outside -1 to 1"));
            }
            "Log" if call.float(1).is_some_and(|value| value < 0.0) => {
                _ = self.error(Dxc::SUSPECT, call.argument(1), "a negative number has no logarithm")
            }
            "BufferUpdateCounter" if !call.is_constant(2) => {
                self.error(Dxc::CONSTANT_ARGUMENT, call.argument(2), "the step of a counter must be a constant");
            }
            "Barrier" => self.barrier(call, call.integer(1).unwrap_or(FENCE_DEVICE)),
            "BarrierByMemoryType" | "BarrierByMemoryHandle" | "BarrierByNodeRecordHandle" => {
                let limits = [
                    (1, if name == "BarrierByMemoryType" { 0xf } else { u64::MAX }),
                    (2, if self.model < 9 { 0x7 } else { 0xf }),
                ];
                if let Some((index, _)) =
                    limits.into_iter().find(|&(index, limit)| call.integer(index).is_some_and(|flags| flags > limit))
                {
                    self.error(
                        Dxc::BARRIER_FLAGS,
                        call.argument(index),
                        "these flags of a barrier have a bit that means nothing",
                    );
                }
            }
            "CheckAccessFullyMapped"
                if call.arguments[1]
                    .as_inst()
                    .is_none_or(|id| call.function.body.insts[id].opcode != Opcode::ExtractValue) =>
            {
                self.error(
                    Dxc::STATUS_SOURCE,
                    call.argument(1),
                    "`CheckAccessFullyMapped` takes the status straight from the result of a load or a sample",
                );
            }
            "ThreadId" | "GroupId" | "ThreadIdInGroup" | "FlattenedThreadIdInGroup" => self.launch_value(call),
            _ => {}
        }
    }

    fn barrier(&mut self, call: &Call<'_>, mode: u64) {
        let (check, message) = if !self.is_library() && !self.stage.is_in(Stages::GROUPS) && mode != FENCE_DEVICE {
            (
                Dxc::BARRIER_STAGE,
                format!(
                    "{} shaders do not run in groups, so their only barrier is mode 2, a fence for the device",
                    self.stage.name()
                ),
            )
        } else if mode & FENCE_DEVICE != 0 && mode & FENCE_GROUP != 0 {
            (
                Dxc::BARRIER_BOTH_FENCES,
                "a barrier fences UAVs for the device (2) or for the group (4), not both".to_owned(),
            )
        } else if mode & 0xf & !SYNC_GROUP == 0 {
            (Dxc::BARRIER_NO_MEMORY, "a barrier must fence some memory: add 2, 4 or 8 to its mode".to_owned())
        } else {
            return;
        };
        self.error(check, call.argument(1), message);
    }

    /// Only a broadcasting node has a grid, and a thread node has no group either.
    fn launch_value(&mut self, call: &Call<'_>) {
        let Some(launch) =
            call.function.entry.filter(|entry| *entry.stage == Stage::Node).and_then(|entry| entry.launch_type)
        else {
            return;
        };
        let name = call.operation.name;
        if launch.is("thread") || launch.is("coalescing") && !name.ends_with("InGroup") {
            self.error(Dxc::LAUNCH_VALUE, call, format!("`{name}` has no meaning in a {launch} node"))
                .at(launch.place(), "the launch type");
        }
    }
}
