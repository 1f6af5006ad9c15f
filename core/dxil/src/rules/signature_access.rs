//! Rules for how the code reads its inputs and writes its outputs.

use foldhash::HashMap;

use super::calls::{Call, Function, Usage};
use super::flow::without_exit;
use super::{Checker, Dxc, Locus};
use crate::present::components;
use crate::{Entry, SignatureElement, Stage};
use irlens_llvm::diagnostic::{Part, counted};
use irlens_llvm::ir::cfg::Cfg;
use irlens_llvm::ir::{Entity, GlobalId, TypeId};

const INPUTS: usize = 0;
const OUTPUTS: usize = 1;
const PATCH_CONSTANTS: usize = 2;
const SIGNATURE_NAMES: [&str; 3] = ["input", "output", "patch constant"];

const MAX_PAYLOAD_BYTES: u64 = 16384;

/// The components that are written, by signature and element.
pub(super) type Written = HashMap<(usize, usize), u32>;

impl Checker<'_> {
    /// These operations all take an element, a row and a column.
    pub(super) fn signature_access(&mut self, call: &Call<'_>, usage: &mut Usage) {
        let name = call.operation.name;
        let signature = match name {
            "LoadInput" | "EvalSnapped" | "EvalSampleIndex" | "EvalCentroid" | "AttributeAtVertex" => INPUTS,
            "StoreOutput" | "StoreVertexOutput" | "LoadOutputControlPoint" => OUTPUTS,
            "LoadPatchConstant" | "StorePatchConstant" | "StorePrimitiveOutput" => PATCH_CONSTANTS,
            "DomainLocation" => return self.domain_location(call),
            "EmitStream" | "CutStream" | "EmitThenCutStream" => return self.stream(call),
            "ViewID" if self.stage == Stage::Pixel => return self.view_id(call),
            "Coverage" | "InnerCoverage" | "ViewID" | "OutputControlPointID" if call.function.entry().is_none() => {
                INPUTS
            }
            _ => return,
        };
        let Some(entry) = call.function.entry() else {
            self.error(
                Dxc::NOT_IN_ENTRY,
                call,
                format!("`{name}` uses a signature, so it must be in an entry function"),
            );
            return;
        };
        // Where a whole signature is missing, each of its uses would say the same.
        if entry.signatures()[signature].is_empty() && !usage.missing_signatures.insert((call.function.id, signature)) {
            return;
        }
        let Some((index, element, column)) = self.accessed(call, entry, signature) else {
            return usage.is_uncertain = true;
        };
        if name.starts_with("Store") {
            *usage.written.entry(call.function.id).or_default().entry((signature, index)).or_default() |=
                1u32.unbounded_shl(column);
        }
        if name == "LoadInput" {
            self.vertex(call, entry);
        }
        let (label, mode) = (|| element.label(), &element.interpolation);
        let (check, message) = match name {
            "AttributeAtVertex" if !mode.is("constant") => (
                Dxc::ATTRIBUTE_AT_VERTEX,
                format!("`{name}` needs an input that is not interpolated, but `{}` is {mode}", label()),
            ),
            _ if !name.starts_with("Eval") => return,
            _ if mode.number < 2 => {
                (Dxc::EVAL_MODE, format!("`{name}` needs an input that is interpolated, and `{}` is not", label()))
            }
            _ if element.system_value.is("Position") => {
                (Dxc::PULL_POSITION, format!("`{name}` cannot be applied to `SV_Position`"))
            }
            _ => return,
        };
        self.error(check, call.argument(1), message).at(mode.place(), "its interpolation mode");
    }

    fn accessed<'e>(
        &mut self,
        call: &Call<'_>,
        entry: &'e Entry,
        signature: usize,
    ) -> Option<(usize, &'e SignatureElement, u32)> {
        let elements = entry.signatures()[signature];
        // DXC does not look at these reads.
        let strictly = |check| if call.operation.name == "LoadPatchConstant" { Dxc::SUSPECT } else { check };
        let [id, column] = [1, 3].map(|index| call.integer(index));
        let (Some(id), Some(column)) = (id, column) else {
            let (index, what) = if id.is_none() { (1, "element") } else { (3, "column") };
            self.error(
                strictly(Dxc::CONSTANT_ARGUMENT),
                call.argument(index),
                format!("the {what} that `{}` uses must be a constant", call.operation.name),
            );
            return None;
        };
        let Some(element) = usize::try_from(id).ok().and_then(|index| elements.get(index)) else {
            let message = format!(
                "there is no {} {id}: the signature has {}",
                SIGNATURE_NAMES[signature],
                counted(elements.len(), "element")
            );
            self.error(strictly(Dxc::ELEMENT_RANGE), call.argument(1), message);
            return None;
        };
        for (index, noun, count) in [(2, "row", element.rows), (3, "column", element.cols)] {
            if let Some(found) = call.integer(index).filter(|&found| found >= u64::from(*count)) {
                let message =
                    format!("`{}` has {}, so there is no {noun} {found}", element.label(), counted(*count, noun));
                // DXC lets the column just past the last one through.
                let check = if index == 3 && found == u64::from(*count) {
                    Dxc::SUSPECT
                } else {
                    strictly(Dxc::COMPONENT_RANGE)
                };
                self.error(check, call.argument(index), message).at(count.place(), "declared here");
                if index == 2 || found > u64::from(*count) {
                    return None;
                }
            }
        }
        Some((id as usize, element, column as u32))
    }

    /// Stages that see a whole primitive say which of its vertices they read.
    fn vertex(&mut self, call: &Call<'_>, entry: &Entry) {
        let count = match (*entry.stage, entry.input_primitive.map(|primitive| primitive.number)) {
            (Stage::Geometry, Some(primitive @ 1..=39)) => {
                Some([1, 2, 3, 0, 0, 4, 6].get(primitive as usize - 1).copied().unwrap_or(primitive.saturating_sub(7)))
            }
            (Stage::Hull | Stage::Domain, _) => entry.input_control_points.map(|count| *count),
            (Stage::Vertex | Stage::Pixel, _) if !call.is_undef(4) => {
                let message =
                    format!("a {} shader has no vertices to choose from, so this must be `undef`", entry.stage.name());
                self.error(Dxc::VERTEX_OPERAND, call.argument(4), message);
                return;
            }
            _ => None,
        };
        if let Some((vertex, count)) =
            call.integer(4).zip(count).filter(|&(vertex, count)| count > 0 && vertex >= count.into())
        {
            self.error(
                Dxc::COMPONENT_RANGE,
                call.argument(4),
                format!("the input has vertices 0 to {}, so there is no vertex {vertex}", count - 1),
            );
        }
    }

    /// The hardware hands a pixel shader its view in a spare component, at the end of a register that is not interpolated.
    fn view_id(&mut self, call: &Call<'_>) {
        let inputs = call.function.entry().map_or(&[][..], |entry| entry.signatures()[INPUTS]);
        let mut is_full = [false; 32];
        for element in inputs.iter().take(4 * is_full.len()) {
            let Some((row, col)) = element.position() else { continue };
            let fills = *element.rows > 1 || element.interpolation.number > 1 || col.saturating_add(*element.cols) >= 4;
            is_full.iter_mut().skip(row as usize).take(*element.rows as usize).for_each(|is_full| *is_full |= fills);
        }
        if !is_full.contains(&false) {
            self.error(
                Dxc::VIEW_ID_SLOT,
                call,
                "`ViewID` needs a spare component among the inputs, but all 32 registers are taken",
            );
        }
    }

    fn stream(&mut self, call: &Call<'_>) {
        let Some(mask) = call.function.entry().and_then(|entry| entry.stream_mask) else { return };
        match call.integer(1) {
            None => _ = self.error(Dxc::CONSTANT_ARGUMENT, call.argument(1), "the stream must be a constant"),
            Some(stream) if stream > 3 || *mask >> stream & 1 == 0 => {
                self.error(
                    Dxc::COMPONENT_RANGE,
                    call.argument(1),
                    format!("stream {stream} is not one that this shader writes"),
                )
                .at(mask.place(), "its mask of streams");
            }
            Some(_) => {}
        }
    }

    fn domain_location(&mut self, call: &Call<'_>) {
        let Some(domain) = call.function.entry().and_then(|entry| entry.domain).filter(|domain| domain.name.is_some())
        else {
            return;
        };
        let count = if domain.is("tri") { 3 } else { 2 };
        if let Some(index) = call.integer(1).filter(|&index| index >= count) {
            let message =
                format!("a location in the {domain} domain has {count} components, so there is no component {index}");
            // DXC gives an isoline three.
            let check = if domain.is("isoline") && index == 2 { Dxc::SUSPECT } else { Dxc::DOMAIN_LOCATION };
            self.error(check, call.argument(1), message).at(domain.place(), "the domain");
        }
    }

    /// The pipeline reads system values whole.
    pub(super) fn outputs_written(&mut self, written: &HashMap<GlobalId, Written>) {
        for entry in &self.report.entries {
            let (function, signature) = match *entry.stage {
                Stage::Hull => (entry.patch_function_id, PATCH_CONSTANTS),
                _ => (entry.function_id, OUTPUTS),
            };
            let Some(function) = function.filter(|&id| self.module.globals[id].body().is_some()) else { continue };
            for (index, element) in entry.signatures()[signature].iter().enumerate() {
                let found =
                    written.get(&function).and_then(|written| written.get(&(signature, index))).copied().unwrap_or(0);
                let missing = ((1 << element.cols.value.min(4)) - 1) & !found;
                if missing != 0 && element.system_value.number != 0 && !element.system_value.is("Target") {
                    let check = if element.system_value.is("Position") {
                        Dxc::COMPLETE_POSITION
                    } else {
                        Dxc::UNDEFINED_OUTPUT
                    };
                    self.error(
                        check,
                        element,
                        format!("the code never writes `.{}` of `{}`", components(missing, 0), element.label()),
                    );
                }
            }
        }
    }

    /// The operations that a function may call only once, or only in some order.
    pub(super) fn once_only(&mut self, function: &Function<'_>, calls: &[Call<'_>]) {
        let named = |name| calls.iter().filter(move |call| call.operation.name == name);
        for (name, check) in [
            ("SetMeshOutputCounts", Dxc::COUNTS_TWICE),
            ("GetMeshPayload", Dxc::PAYLOAD_TWICE),
            ("DispatchMesh", Dxc::DISPATCH_ONCE),
        ] {
            if let [first, second] = named(name).take(2).collect::<Vec<_>>()[..] {
                self.error(check, second, format!("a shader may call `{name}` in only one place"))
                    .at(first.place(), "already called here");
                return;
            }
        }
        if let (Some(outer), Some(inner)) = (named("Coverage").next(), named("InnerCoverage").next()) {
            self.error(Dxc::BOTH_COVERAGES, inner, "a pixel shader reads its coverage or its inner coverage, not both")
                .at(outer.place(), "the other");
        }
        let Some(entry) = function.entry().filter(|_| !function.body.broken_flow) else { return };
        match *entry.stage {
            Stage::Mesh => {
                self.counts_come_first(function, calls, named("SetMeshOutputCounts").next());
                named("GetMeshPayload").for_each(|call| self.mesh_payload(call, entry));
            }
            Stage::Amplification => self.dispatch(function, entry, named("DispatchMesh").next()),
            _ => {}
        }
    }

    fn counts_come_first(&mut self, function: &Function<'_>, calls: &[Call<'_>], counts: Option<&Call<'_>>) {
        let mut outputs = calls
            .iter()
            .filter(|call| matches!(call.operation.name, "StoreVertexOutput" | "StorePrimitiveOutput" | "EmitIndices"));
        let Some(counts) = counts else {
            outputs.next().map(|first| {
                self.error(
                    Dxc::COUNTS_MISSING,
                    first,
                    "a mesh shader must call `SetMeshOutputCounts` before it writes an output",
                )
            });
            return;
        };
        let (body, cfg) = (function.body, Cfg::new(function.body));
        let block = body.block_of(counts.id);
        let is_early = |call: &&Call<'_>| match body.block_of(call.id) {
            own if own == block => call.id < counts.id,
            own => cfg.is_reachable(own) && !cfg.dominates(block, own),
        };
        if let Some(early) = outputs.find(is_early) {
            // DXC does not look at the order within a block.
            self.error(
                if body.block_of(early.id) == block { Dxc::SUSPECT } else { Dxc::COUNTS_LATE },
                early,
                "this output can be written before `SetMeshOutputCounts` is called",
            )
            .at(counts.place(), "called here");
        }
    }

    fn pointee_bytes(&mut self, pointer: TypeId) -> Option<u64> {
        self.sizes.bytes(self.module.pointee(pointer)?)
    }

    fn mesh_payload(&mut self, call: &Call<'_>, entry: &Entry) {
        let (Some(size), Some(declared)) =
            (self.pointee_bytes(call.function.body.insts[call.id].ty), entry.payload_bytes)
        else {
            return;
        };
        if size > u64::from(*declared) {
            let message =
                format!("the entry declares {} for its payload, whose type takes {size}", counted(*declared, "byte"));
            self.error(Dxc::MESH_PAYLOAD_DECLARED, &declared, message).at(call.place(), "read here");
        } else if u64::from(*declared) > MAX_PAYLOAD_BYTES {
            self.error(
                Dxc::MESH_PAYLOAD,
                &declared,
                format!("a payload has at most {MAX_PAYLOAD_BYTES} bytes, not {declared}"),
            );
        }
    }

    fn dispatch(&mut self, function: &Function<'_>, entry: &Entry, call: Option<&Call<'_>>) {
        let body = function.body;
        let Some(call) = call else {
            let name = Entity::Global(function.id).part(Part::Name);
            self.error(Dxc::DISPATCH_ONCE, name, "an amplification shader must call `DispatchMesh`");
            return;
        };
        let cfg = Cfg::new(body);
        if without_exit(&cfg, body.blocks.len(), Some(body.block_of(call.id)))
            .next()
            .is_none_or(|block| block.index() != 0)
        {
            self.error(Dxc::DISPATCH_SKIPPED, call, "an amplification shader must reach `DispatchMesh` on every path");
        }
        let (Some(size), Some(declared)) =
            (self.pointee_bytes(body.type_of(self.module, call.arguments[4])), entry.payload_bytes)
        else {
            return;
        };
        if size > MAX_PAYLOAD_BYTES {
            self.error(
                Dxc::AMPLIFICATION_PAYLOAD,
                call.argument(4),
                format!("a payload has at most {MAX_PAYLOAD_BYTES} bytes, not {size}"),
            );
        } else if size > u64::from(*declared) {
            let message =
                format!("the entry declares {} for its payload, whose type takes {size}", counted(*declared, "byte"));
            // DXC compares with the size of the pointer.
            self.error(if *declared < 4 { Dxc::AMPLIFICATION_DECLARED } else { Dxc::SUSPECT }, &declared, message)
                .at(call.place(), "passed here");
        }
    }
}
