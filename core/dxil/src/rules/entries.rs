//! Rules for entry points: their functions, and the limits of each stage.

use std::ops::RangeInclusive;

use super::{Checker, Dxc, Locus};
use crate::names::{self, Names};
use crate::read::tag;
use crate::stage::Stages;
use crate::{Choice, Entry, SignatureElement, Sourced, Stage};
use irlens_llvm::diagnostic::{Part, Place, counted};
use irlens_llvm::ir::{Entity, GlobalId, GlobalKind, TypeId};

const MAX_CONTROL_POINTS: u32 = 32;
const MAX_HULL_SCALARS: u64 = 3968;
const MAX_GEOMETRY_SCALARS: u64 = 1024;
const MAX_MESH_OUTPUT_BYTES: u64 = 32 << 10;
const MAX_MESH_TOTAL_BYTES: u64 = 47 << 10;

/// Where a property that is missing would go.
fn properties(entry: &Entry) -> Place {
    entry.tags.first().map_or_else(
        || entry.shader_flags.place(),
        |first| match first.place() {
            Place::In(node, _) => node.into(),
            place => place,
        },
    )
}

fn scalars<'a>(elements: impl IntoIterator<Item = &'a Sourced<SignatureElement>>) -> u64 {
    elements
        .into_iter()
        .map(|element| u64::from(element.rows.value.min(32)) * u64::from(element.cols.value.min(4)))
        .sum()
}

impl Checker<'_> {
    pub(super) fn entries(&mut self) {
        let entries = &self.report.entries;
        if let Some(second) = entries.get(1).filter(|_| !self.is_library()) {
            let message = format!(
                "only a library can have more than one entry point, and this is a {} shader",
                self.stage.name()
            );
            self.error(Dxc::ENTRY_SHAPE, &second.name, message);
            return;
        }
        for entry in entries.iter().skip(self.is_library().into()) {
            self.entry(entry);
        }
    }

    fn entry(&mut self, entry: &Entry) {
        let stage = *entry.stage;
        if stage == Stage::Unknown {
            self.error(
                Dxc::ENTRY_SHAPE,
                &entry.stage,
                "this number is not a kind of shader: the kinds run from 0 to 15",
            );
            return;
        }
        if stage == Stage::Library {
            self.error(
                Dxc::SUSPECT,
                &entry.name,
                "this entry of a library does not say what kind of shader it is, under tag 8",
            );
            return;
        }
        self.entry_function(entry);
        self.signatures(entry);
        self.wave_size(entry);
        if stage.is_in(Stages::GROUPS) {
            self.threads(entry);
        }
        let state = match stage {
            Stage::Geometry => self.geometry(entry).ok_or(tag::GEOMETRY_STATE),
            Stage::Hull => self.hull(entry).ok_or(tag::HULL_STATE),
            Stage::Domain => self.domain(entry).ok_or(tag::DOMAIN_STATE),
            Stage::Mesh => self.mesh(entry).ok_or(tag::MESH_STATE),
            _ => Ok(()),
        };
        if let Err(tag) = state {
            self.error(
                Dxc::ENTRY_SHAPE,
                properties(entry),
                format!("a {} shader needs its state among its properties, under tag {tag}", stage.name()),
            );
        }
        match entry.launch_type.filter(|launch| launch.number != 0) {
            _ if stage == Stage::Node => self.node(entry),
            Some(launch) if stage == Stage::Compute => {
                self.error(
                    Dxc::COMPUTE_AS_NODE,
                    &launch,
                    "a compute shader is not launched as a node, so it has no tag 13",
                )
                .at(entry.stage.place(), "the kind of shader");
            }
            _ => {}
        }
    }

    fn entry_function(&mut self, entry: &Entry) {
        let module = self.module;
        let global = entry.function_id.map(|id| &module.globals[id]);
        if global.is_some_and(|global| matches!(global.kind, GlobalKind::Unknown)) {
            return;
        }
        let (Some(id), Some(signature)) = (
            entry.function_id,
            global.filter(|global| global.body().is_some()).and_then(|global| module.signature(global.value_type)),
        ) else {
            self.error(Dxc::ENTRY_FUNCTION, &entry.function, "an entry point needs a function that has a body");
            return;
        };
        let (name, stage) = (Entity::Global(id).part(Part::Name), entry.stage.name());
        if signature.result.conflicts_with(TypeId::VOID) {
            self.error(
                Dxc::RETURN_VOID,
                name,
                format!("an entry function returns `void`, not `{}`", module.describe_type(signature.result)),
            );
        }
        let (payload, attributes) = (
            ("payload", Dxc::PAYLOAD_STRUCT, entry.payload_bytes),
            ("attributes", Dxc::ATTRIBUTE_STRUCT, entry.attribute_bytes),
        );
        let expected = match *entry.stage {
            Stage::AnyHit | Stage::ClosestHit => &[payload, attributes][..],
            Stage::Miss => &[payload],
            Stage::Callable => &[("parameter", Dxc::PARAMETER_STRUCT, entry.payload_bytes)],
            _ => &[],
        };
        let found = &module.type_lists[signature.params];
        if found.len() != expected.len() {
            let check = match found.len() < expected.len() {
                true => Dxc::MISSING_ARG,
                false if entry.stage.is_in(Stages::RAYS) => Dxc::EXTRA_ARGS,
                false => Dxc::FUNCTION_CALL,
            };
            let message = format!(
                "a {stage} shader takes {}, but its function has {}",
                counted(expected.len(), "parameter"),
                found.len()
            );
            self.error(check, name, message).at(entry.stage.place(), "the kind of shader");
            return;
        }
        for (index, (&ty, &(what, check, declared))) in (0..).zip(found.iter().zip(expected)) {
            self.ray_parameter(
                id,
                index,
                ty,
                (what, check, declared.unwrap_or(Sourced { place: Some(properties(entry)), ..Sourced::default() })),
            );
        }
    }

    fn ray_parameter(
        &mut self,
        function: GlobalId,
        index: u32,
        ty: TypeId,
        (what, check, declared): (&str, Dxc, Sourced<u32>),
    ) {
        let (module, parameter) = (self.module, Place::from(Entity::Arg(function, index)));
        let pointee = module.pointee(ty);
        if !module.ty(ty).is_pointer() || pointee.is_some_and(|pointee| !module.ty(pointee).is_struct()) {
            self.error(
                check,
                parameter,
                format!("the {what} must be a pointer to a struct, not `{}`", module.describe_type(ty)),
            );
        } else if let Some(size) =
            pointee.and_then(|pointee| self.sizes.bytes(pointee)).filter(|&size| size > u64::from(*declared))
        {
            let message =
                format!("the entry declares {} for its {what}, whose type takes {size}", counted(*declared, "byte"));
            self.error(Dxc::RAY_PAYLOAD_SIZE, &declared, message).at(parameter, "the parameter");
        }
    }

    /// Says whether the number is in range.
    fn within(&mut self, check: Dxc, number: Sourced<u32>, range: RangeInclusive<u32>, what: &str) -> bool {
        let holds = range.contains(&*number);
        if !holds {
            self.error(
                check,
                &number,
                format!("{what} must be from {} to {}, not {number}", range.start(), range.end()),
            );
        }
        holds
    }

    fn known(&mut self, check: Dxc, choice: Sourced<Choice>, names: Names, what: &str) {
        if choice.name.is_none() {
            let choices: Vec<_> = names
                .iter()
                .enumerate()
                .filter(|(_, name)| !name.is_empty())
                .take(5)
                .map(|(number, name)| format!("{number} ({name})"))
                .collect();
            self.error(check, &choice, format!("{} is not {what}", choice.number))
                .note(format!("use {}", names::either(choices.iter().map(String::as_str))));
        }
    }

    fn threads(&mut self, entry: &Entry) {
        let stage = entry.stage.name();
        let Some(threads) = entry.num_threads else {
            let tag = match *entry.stage {
                Stage::Mesh => return,
                _ if entry.is_thread_node() => return,
                Stage::Amplification => tag::AMPLIFICATION_STATE,
                _ => tag::NUM_THREADS,
            };
            self.error(
                Dxc::THREAD_RANGE,
                properties(entry),
                format!("a {stage} shader needs a thread count among its properties, under tag {tag}"),
            );
            return;
        };
        let (limits, most) = if entry.stage.is_in(Stages::MESH | Stages::AMPLIFICATION) {
            ([128; 3], 128)
        } else {
            ([1024, 1024, 64], 1024)
        };
        let mut each_fits = true;
        for ((count, limit), axis) in threads.value.into_iter().zip(limits).zip(['x', 'y', 'z']) {
            each_fits &= self.within(
                Dxc::THREAD_RANGE,
                count,
                1..=limit,
                &format!("the thread count along {axis} of a {stage} shader"),
            );
        }
        let [x, y, z] = threads.map(|count| *count);
        if each_fits && x * y * z > most {
            let message = format!(
                "{x} × {y} × {z} makes {} threads, but a group of a {stage} shader has at most {most}",
                x * y * z
            );
            self.error(Dxc::THREAD_TOTAL, &threads, message);
        }
    }

    fn wave_size(&mut self, entry: &Entry) {
        let mut tags = entry.tags.iter().filter(|found| matches!(***found, tag::WAVE_SIZE | tag::WAVE_SIZE_RANGE));
        let (Some(size), Some(first)) = (&entry.wave_size, tags.next()) else { return };
        let (min, max, model) = (size.min, size.max, self.model);
        let odd = [min, max]
            .into_iter()
            .chain(size.preferred)
            .find(|lanes| !lanes.is_power_of_two() || !(4..=128).contains(&**lanes));
        if let Some(second) = tags.next() {
            self.error(Dxc::WAVE_DUPLICATE, second, "the entry gives its wave size twice");
            return;
        }
        let (check, at, message) = match (**first, size.preferred, odd) {
            (tag::WAVE_SIZE, ..) if !(6..=7).contains(&model) => {
                let advice = if model > 7 { "; from 6.8 on, use a range under tag 23" } else { "" };
                (
                    Dxc::WAVE_SIZE_MODEL,
                    *first,
                    format!("tag 11, a single wave size, is for shader models 6.6 and 6.7, not 6.{model}{advice}"),
                )
            }
            (tag::WAVE_SIZE_RANGE, ..) if model < 8 => (
                Dxc::WAVE_RANGE_MODEL,
                *first,
                format!("tag 23, a range of wave sizes, needs shader model 6.8, not 6.{model}"),
            ),
            (_, None, _) if *max == 0 => return,
            _ if !entry.stage.is_in(Stages::COMPUTE | Stages::NODE) => (
                Dxc::WAVE_STAGE,
                *first,
                format!(
                    "only compute shaders and nodes can ask for a wave size, and this is a {} shader",
                    entry.stage.name()
                ),
            ),
            _ if *min == 0 => (Dxc::WAVE_ALL_ZERO, min, "a range of wave sizes needs its smallest size".to_owned()),
            (.., Some(lanes)) => {
                (Dxc::WAVE_VALUE, lanes, format!("a wave size is 4, 8, 16, 32, 64 or 128, not {lanes}"))
            }
            (_, Some(preferred), _) if !size.is_range => {
                (Dxc::WAVE_NO_RANGE, preferred, "a preferred wave size needs a range to choose from".to_owned())
            }
            _ if *max < *min => {
                (Dxc::WAVE_MAX, max, format!("the largest wave size, {max}, is below the smallest, {min}"))
            }
            (_, Some(preferred), _) if !(*min..=*max).contains(&*preferred) => (
                Dxc::WAVE_PREFERRED,
                preferred,
                format!("the preferred wave size, {preferred}, is outside the range from {min} to {max}"),
            ),
            _ => return,
        };
        self.error(check, &at, message);
    }

    fn geometry(&mut self, entry: &Entry) -> Option<()> {
        let (vertices, topology) = (entry.max_vertex_count?, entry.output_topology?);
        self.within(Dxc::GS_INSTANCES, entry.instance_count?, 1..=32, "a geometry shader's instance count");
        // DXC lets 0 pass, until the shader reads a vertex of it.
        let primitive = entry.input_primitive?;
        let is_unused = primitive.number == 0 && entry.signatures()[0].iter().all(|input| input.usage_mask.is_none());
        self.known(
            if is_unused { Dxc::SUSPECT } else { Dxc::GS_PRIMITIVE },
            primitive,
            names::INPUT_PRIMITIVES,
            "an input primitive",
        );
        let [_, outputs, _] = entry.signatures();
        if !matches!(topology.number, 1 | 3 | 5) {
            self.error(
                Dxc::GS_TOPOLOGY,
                &topology,
                format!("a geometry shader emits points (1), line strips (3) or triangle strips (5), not {topology}"),
            );
        } else if let Some(element) =
            outputs.iter().find(|element| (1..4).contains(&*element.stream) && !topology.is("points"))
        {
            self.error(Dxc::MULTI_STREAM, &topology, "a geometry shader with several streams can emit only points")
                .at(element.stream.place(), "another stream");
        }
        if self.within(Dxc::GS_VERTICES, vertices, 0..=1024, "the most vertices that a geometry shader emits") {
            let each =
                (0..4).map(|stream| scalars(outputs.iter().filter(|element| *element.stream == stream))).max()?;
            let total = each * u64::from(*vertices);
            if total > MAX_GEOMETRY_SCALARS {
                let message = format!(
                    "{vertices} vertices of {each} components make {total}, but a geometry shader emits at most {MAX_GEOMETRY_SCALARS}"
                );
                self.error(Dxc::GS_TOTAL, &vertices, message);
            }
        }
        Some(())
    }

    fn hull(&mut self, entry: &Entry) -> Option<()> {
        let (inputs, outputs) = (entry.input_control_points?, entry.output_control_points?);
        let (domain, primitive, factor) = (entry.domain?, entry.output_primitive?, entry.max_tess_factor?);
        self.within(Dxc::HS_INPUTS, inputs, 0..=MAX_CONTROL_POINTS, "a hull shader's input control points");
        if *inputs == 0 && entry.inputs.is_some() {
            self.error(
                Dxc::HS_NO_INPUTS,
                &inputs,
                "a hull shader that has an input signature needs at least one input control point",
            );
        }
        let total = scalars(entry.signatures()[1]) * u64::from(*outputs);
        if self.within(Dxc::HS_OUTPUTS, outputs, 1..=MAX_CONTROL_POINTS, "a hull shader's output control points")
            && total > MAX_HULL_SCALARS
        {
            self.error(
                Dxc::HS_TOTAL,
                &outputs,
                format!("these control points have {total} components in all, but the most is {MAX_HULL_SCALARS}"),
            );
        }
        // Of the numbers that mean nothing, DXC refuses only these.
        let partitioning = entry.partitioning?;
        let check = if partitioning.number == 0 { Dxc::PARTITION } else { Dxc::SUSPECT };
        self.known(check, partitioning, names::PARTITIONINGS, "a way of partitioning");
        self.known(
            if matches!(primitive.number, 0 | 5) { Dxc::TESSELLATOR_OUTPUT } else { Dxc::SUSPECT },
            primitive,
            names::TESSELLATOR_OUTPUTS,
            "a primitive that the tessellator emits",
        );
        if *factor < 1.0 || *factor > 64.0 {
            self.error(
                Dxc::MAX_FACTOR,
                &factor,
                format!("the largest tessellation factor must be from 1 to 64, not {}", *factor as f32),
            );
        }
        let mismatch = match (domain.number, primitive.number) {
            (1, 3 | 4) => Some(Dxc::ISOLINE_OUTPUT),
            (2 | 3, 2) => Some(Dxc::TRIANGLE_OUTPUT),
            _ => None,
        };
        if let Some(check) = mismatch {
            self.error(
                check,
                &primitive,
                format!("the {domain} domain cannot be tessellated into `{primitive}` primitives"),
            )
            .at(domain.place(), "the domain");
        }
        self.tessellation_factors(entry, domain);
        Some(())
    }

    fn domain(&mut self, entry: &Entry) -> Option<()> {
        self.within(
            Dxc::DS_INPUTS,
            entry.input_control_points?,
            0..=MAX_CONTROL_POINTS,
            "a domain shader's input control points",
        );
        self.tessellation_factors(entry, entry.domain?);
        Some(())
    }

    fn tessellation_factors(&mut self, entry: &Entry, domain: Sourced<Choice>) {
        if domain.name.is_none() {
            return self.known(Dxc::DOMAIN, domain, names::DOMAINS, "a tessellation domain");
        }
        for (name, check, expected) in [
            ("TessFactor", Dxc::FACTOR_SIZE, domain.number + 1),
            ("InsideTessFactor", Dxc::INSIDE_FACTOR_SIZE, domain.number - 1),
        ] {
            match entry.signatures()[2].iter().find(|element| element.system_value.is(name)) {
                None if expected > 0 => {
                    self.error(
                        if *entry.stage == Stage::Hull { Dxc::FACTOR_MISSING } else { Dxc::SUSPECT },
                        &domain,
                        format!("the {domain} domain needs `SV_{name}` among the patch constants"),
                    );
                }
                Some(element) if *element.rows != expected || *element.cols != 1 => {
                    let message = format!(
                        "the {domain} domain has {} in `SV_{name}`, but the signature has {}",
                        counted(expected, "factor"),
                        scalars([element])
                    );
                    self.error(check, &domain, message).at(element.rows.place(), "the rows of the signature element");
                    return;
                }
                _ => {}
            }
        }
    }

    fn mesh(&mut self, entry: &Entry) -> Option<()> {
        let (vertices, primitives, payload) =
            (entry.max_vertex_count?, entry.max_primitive_count?, entry.payload_bytes?);
        let fits = self.within(Dxc::MESH_VERTICES, vertices, 0..=256, "the most vertices that a mesh shader emits")
            & self.within(Dxc::MESH_PRIMITIVES, primitives, 0..=256, "the most primitives that a mesh shader emits");
        let [_, per_vertex, per_primitive] = entry.signatures();
        let registers = |elements: &[Sourced<SignatureElement>]| {
            elements
                .iter()
                .filter_map(|element| Some(element.position()?.0.saturating_add(*element.rows)))
                .filter(|&end| end <= 32)
                .max()
                .unwrap_or(0)
        };
        let rows = registers(per_vertex) + registers(per_primitive);
        // Storage comes in blocks of 32.
        let bytes = |count: u32, elements| 4 * scalars(elements) * u64::from(count).next_multiple_of(32);
        let output = bytes(*vertices, per_vertex) + bytes(*primitives, per_primitive);
        let total = output + u64::from(*payload);
        if rows > 32 {
            self.error(
                Dxc::MESH_ROWS,
                &entry.name,
                format!("a mesh shader's vertices and primitives share 32 registers, but take {rows}"),
            );
        } else if fits && output > MAX_MESH_OUTPUT_BYTES {
            self.error(
                Dxc::MESH_OUTPUT_SIZE,
                &vertices,
                format!("this mesh shader's outputs take {output} bytes, but the most is {MAX_MESH_OUTPUT_BYTES}"),
            );
        } else if fits && total > MAX_MESH_TOTAL_BYTES {
            self.error(
                Dxc::MESH_TOTAL_SIZE,
                &payload,
                format!(
                    "this mesh shader's payload and outputs take {total} bytes, but the most is {MAX_MESH_TOTAL_BYTES}"
                ),
            );
        }
        Some(())
    }

    fn node(&mut self, entry: &Entry) {
        if let Some(launch) = entry.launch_type {
            let check = if entry.node_inputs.is_some() { Dxc::NODE_INPUT_TYPE } else { Dxc::SUSPECT };
            self.known(check, launch, names::LAUNCH_TYPES, "a way of launching a node");
        }
        let inputs = entry.node_inputs.as_deref().unwrap_or_default();
        if let Some(second) = inputs.get(1) {
            self.error(Dxc::NODE_INPUTS, second, "a node has at most one input");
        }
        let (Some(input), Some(launch)) = (inputs.first(), entry.launch_type) else { return };
        // The bits of the flags that say what shares a record: the dispatch, a group or one thread.
        let suits = matches!((launch.number, *input.flags & 0x60), (1, 0x60) | (2, 0x40) | (3, 0x20));
        // A node that declares no input has an empty one.
        if !suits && !input.kind.ends_with("EmptyNodeInput") && launch.name.is_some() {
            self.error(Dxc::NODE_INPUT_TYPE, &input.flags, format!("a {launch} node cannot take `{}`", input.kind))
                .at(launch.place(), "the launch type");
        }
    }
}
