//! Rules for calls to `dx.op` functions: the opcode, the function that goes with it, and where it may be used.

use foldhash::{HashMap, HashSet};

use super::calls::{Call, Function};
use super::{Checker, Dxc, Locus};
use crate::Stage;
use crate::names::either;
use crate::operations::{Operation, operation};
use crate::stage::Stages;
use crate::types::{dxil_struct, spelling};
use irlens_llvm::diagnostic::counted;
use irlens_llvm::ir::{GlobalId, InstId, Module, TypeId};

/// Of the operations that are out of place in one function, this many are labelled.
const MISPLACED_SHOWN: usize = 6;

impl Checker<'_> {
    /// The call, unless it is too wrong for other rules to make sense of.
    pub(super) fn operation<'f>(
        &mut self,
        function: &'f Function<'f>,
        id: InstId,
        callee: GlobalId,
        pairings: &mut HashMap<(GlobalId, u32), bool>,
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
            // The operations of a preview are not all settled.
            let check = if self.is_preview() { Dxc::SUSPECT } else { Dxc::OPCODE };
            self.error(check, function.operand(id, 1), format!("{opcode} is not the opcode of a known operation"));
            return None;
        };
        let call = Call { function, id, operation, arguments };
        let matches =
            pairings.entry((callee, operation.opcode)).or_insert_with(|| self.matches_function(&call, callee));
        Some(call).filter(|_| *matches && arguments.len() == operation.operands.len())
    }

    /// The callee is `dx.op.CLASS.OVERLOAD` for this opcode, with the operation's own types.
    fn matches_function(&mut self, call: &Call<'_>, callee: GlobalId) -> bool {
        let Operation { name, class, opcode, overloads, operands, result, model, .. } = call.operation;
        let module = self.module;
        let function_name = String::from_utf8_lossy(module.name_bytes(module.globals[callee].name));
        let rest = &function_name["dx.op.".len()..];
        let (found_class, overload) = rest.split_once('.').unwrap_or((rest, ""));
        let callee_place = call.function.operand(call.id, 0);
        // The signatures of a preview change between its builds.
        let settled = |check| if *model < super::PREVIEW_MODEL { check } else { Dxc::SUSPECT };
        let mistyped =
            |(index, _): &(usize, _)| !is_of_type(module, call.type_of(*index), operands[*index].ty, overload);
        let wanted = |ty: &str| ty.replace("lane", "T").replace('T', overload);
        if found_class != *class {
            let message = format!(
                "opcode {opcode} is `{name}`, which is called through `dx.op.{class}`, not `dx.op.{found_class}`"
            );
            self.error(settled(Dxc::OPCODE_FUNCTION), call.argument(0), message).at(callee_place, "the function");
        } else if !self.accepts_overload(overloads, overload) {
            let message = match overloads[..] {
                ["none"] => format!("`{name}` has no overloads, so its function is plain `dx.op.{class}`"),
                _ => {
                    let scalars = overloads.iter().copied().filter(|&overload| overload != "vectors");
                    format!("`{name}` works on {}, not on `{overload}`", either(scalars))
                }
            };
            self.error(settled(Dxc::OVERLOAD), callee_place, message);
        } else if call.arguments.len() != operands.len() {
            let (expected, found) = (counted(operands.len(), "argument"), call.arguments.len());
            let message = format!("`{name}` takes {expected}, its opcode included, not {found}");
            self.error(settled(Dxc::OVERLOAD_CALL), call, message).note(format!("it is `{}`", call.operation));
        } else if let Some((index, operand)) = operands.iter().enumerate().find(mistyped) {
            let found = module.describe_type(call.type_of(index));
            let message = format!("{} has the type {}, not `{found}`", call.describe(index), wanted(operand.ty));
            self.error(settled(Dxc::OVERLOAD_CALL), call.argument(index), message);
        } else if !is_of_type(module, call.result_type(), result, overload) {
            let message =
                format!("`{name}` gives {}, not `{}`", wanted(result), module.describe_type(call.result_type()));
            self.error(settled(Dxc::OVERLOAD_CALL), call, message);
        } else if let Some((check, first)) =
            self.first_model_of_overload(name, overload).filter(|row| self.model < row.1)
        {
            let message = format!("`{name}` on `{overload}` needs shader model 6.{first}, not 6.{}", self.model);
            self.error(check, callee_place, message);
        } else {
            return true;
        }
        false
    }

    fn accepts_overload(&self, accepted: &[&str], overload: &str) -> bool {
        let has_vectors = accepted.contains(&"vectors") && self.has_vectors();
        match accepted {
            ["own"] => true,
            ["none"] => overload.is_empty(),
            _ => accepted.contains(&if has_vectors { lane_of(overload) } else { overload }),
        }
    }

    /// For the overloads that came later than their operation.
    fn first_model_of_overload(&self, operation: &str, overload: &str) -> Option<(Dxc, u32)> {
        match (operation, overload) {
            ("RawBufferLoad" | "RawBufferStore", "i64" | "f64") => Some((Dxc::WIDE_RAW_BUFFER, 3)),
            ("AtomicBinOp" | "AtomicCompareExchange", "i64") => Some((Dxc::OPCODE_IN_FUNCTION, 6)),
            ("IsNaN" | "IsInf" | "IsFinite" | "IsNormal", "f16") if self.validator >= 9 => Some((Dxc::SPECIAL_HALF, 9)),
            _ => None,
        }
    }

    /// Drops the calls of a function that its stages or the shader model do not have. A wrong stage or model puts many
    /// of them out of place at once, so they share one error.
    pub(super) fn keep_available(&mut self, calls: &mut Vec<Call<'_>>) {
        let mut misplaced = Vec::new();
        calls.retain(|call| self.why_unavailable(call).map(|fault| misplaced.push((*call, fault))).is_none());
        let mut seen = HashSet::default();
        misplaced.retain(|(call, _)| seen.insert(call.operation.opcode));
        let (suspect, refused): (Vec<_>, Vec<_>) = misplaced.iter().partition(|(call, _)| call.operation.opcode < 4);
        for group in [suspect, refused] {
            let Some(((first, (check, message)), others)) = group.split_first() else { continue };
            let finding = self.error(*check, first, message);
            for (other, _) in others.iter().take(MISPLACED_SHOWN) {
                finding.at(other.place(), format!("`{}` is out of place too", other.operation.name));
            }
        }
    }

    fn why_unavailable(&self, call: &Call<'_>) -> Option<(Dxc, String)> {
        let (function, &Operation { name, model, stages, opcode, .. }) = (call.function, call.operation);
        let entry = function.entry();
        let is_patch_function = entry.is_some_and(|entry| entry.function_id != Some(function.id));
        let in_hull = entry.is_some_and(|entry| *entry.stage == Stage::Hull);
        let is_library_function = self.is_library() && entry.is_none();
        let misplaced = |message: &str| Some((Dxc::OPCODE_IN_FUNCTION, message.to_owned()));
        match (name, (function.stages - stages).members().next()) {
            _ if model > self.model => {
                let check = if model < super::PREVIEW_MODEL { Dxc::OPCODE_IN_MODEL } else { Dxc::PREVIEW_OPCODE };
                Some((check, format!("`{name}` needs shader model 6.{model}, not 6.{}", self.model)))
            }
            (_, Some(stage)) => Some((
                if is_library_function { Dxc::CALLEE_STAGE } else { Dxc::OPCODE_IN_MODEL },
                format!("`{name}` is for {} shaders, but this code runs in {}", stages.describe(), stage.a_shader()),
            )),
            _ if is_library_function && !stages.contains(Stages::LIBRARY) => Some((
                Dxc::OPCODE_IN_MODEL,
                format!("`{name}` is for the entry functions of {} shaders, and this is no entry", stages.describe()),
            )),
            _ if opcode < 4 => {
                Some((Dxc::SUSPECT, format!("`{name}` is reserved for translating older shader models")))
            }
            ("CreateHandle", _) if self.is_library() => {
                misplaced("a library makes its handles with `CreateHandleForLib`, not `CreateHandle`")
            }
            ("CreateHandle", _) if self.model >= 6 && self.validator >= 8 => {
                misplaced("from shader model 6.6 on, `CreateHandleFromBinding` takes the place of `CreateHandle`")
            }
            ("CreateHandleForLib", _) if !self.is_library() => misplaced("`CreateHandleForLib` is only for libraries"),
            ("StorePatchConstant" | "LoadOutputControlPoint", _) if in_hull && !is_patch_function => {
                misplaced(&format!("`{name}` belongs in a hull shader's patch constant function"))
            }
            ("StoreOutput" | "OutputControlPointID", _) if is_patch_function => misplaced(&format!(
                "`{name}` belongs in a hull shader's main function, not in its patch constant function"
            )),
            _ => None,
        }
    }
}

/// The `f32` of `v4f32`.
fn lane_of(overload: &str) -> &str {
    overload.strip_prefix('v').map_or(overload, |rest| rest.trim_start_matches(|digit: char| digit.is_ascii_digit()))
}

/// Whether a type is what `operations.txt` writes as `wanted`, where `T` stands for `overload`.
fn is_of_type(module: &Module, ty: TypeId, wanted: &str, overload: &str) -> bool {
    match (wanted, dxil_struct(module, ty)) {
        ("*", _) => true,
        ("T", _) => spelling(module, ty) == overload,
        ("lane", _) => spelling(module, ty) == lane_of(overload),
        ("matrix", name) => name.is_some_and(|name| name.starts_with("LinAlgMatrix")),
        (_, Some(name)) => match wanted.strip_suffix(".T") {
            Some(wanted) => {
                let first = module.fields(ty).and_then(<[_]>::first);
                name == wanted && first.is_none_or(|&first| spelling(module, first) == overload)
            }
            None => name == wanted,
        },
        // Where `T` is a vector, a test or a count gives a vector too.
        (_, None) => spelling(module, if overload.starts_with('v') { module.scalar_id(ty) } else { ty }) == wanted,
    }
}
