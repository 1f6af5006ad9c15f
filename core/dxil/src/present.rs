//! Lays a [`Report`] out as sections.

use std::cmp::Reverse;
use std::fmt::Display;

use super::counts::Counts;
use super::{
    Block, Cell, Entry, Field, NodePort, Report, Resource, Section, SignatureElement, Slot, Sourced, Stage, names,
};

const DERIVED: &str = "Derived: this is Clang's HLSL output before lowering, so it has no DXIL metadata yet. These are \
    the entries that its triple and attributes lower to. Shader flags and resources depend on lowering the code, and are not shown.";

/// More registers than any signature may use are not drawn.
const REGISTERS_DRAWN: u32 = 32;

fn cell<T: Display>(value: &Sourced<T>) -> Cell {
    Cell::new(value, value.span)
}

/// The fields that are present, in order.
#[derive(Default)]
struct Fields(Vec<Field>);

impl Fields {
    fn add<T: Display>(&mut self, label: &str, value: &Option<Sourced<T>>) -> &mut Self {
        self.0.extend(value.iter().map(|value| Field::new(label, cell(value))));
        self
    }

    fn add_as<T, D: Display>(&mut self, label: &str, value: &Option<Sourced<T>>, show: impl Fn(&T) -> D) -> &mut Self {
        self.add(label, &value.as_ref().map(|value| value.with(show(value))))
    }

    fn bytes(&mut self, label: &str, value: &Option<Sourced<u32>>) -> &mut Self {
        self.add_as(label, value, |bytes| format!("{bytes} bytes"))
    }

    fn flag(&mut self, label: &str, value: &Option<Sourced<bool>>) -> &mut Self {
        self.add_as(label, value, |&is_set| if is_set { "yes" } else { "no" })
    }

    fn grid(&mut self, label: &str, value: &Option<Sourced<[Sourced<u32>; 3]>>) -> &mut Self {
        self.add_as(label, value, |[x, y, z]| format!("{x} × {y} × {z}"))
    }
}

/// `emitted` is the metadata that a derived report stands for.
pub(super) fn sections(report: &Report, emitted: Option<String>) -> Vec<Section> {
    let version = |version: &Option<[Sourced<u32>; 2]>| {
        version.map(|[major, minor]| spanning(format!("{major}.{minor}"), &major, &minor))
    };
    let mut fields = Fields::default();
    fields
        .add(
            "Shader model",
            &report.shader_model.as_ref().map(|model| spanning(model.to_string(), &model.kind, &model.minor)),
        )
        .add("DXIL version", &version(&report.dxil_version))
        .add("Validator version", &version(&report.validator_version));
    let mut blocks = vec![Block::Fields(fields.0)];
    blocks.extend(report.derived.then(|| Block::Note(DERIVED.to_owned())));
    blocks.extend(emitted.map(|text| Block::Source { title: "Metadata that lowering would emit".to_owned(), text }));
    let mut sections = vec![Section::new("Shader", blocks)];
    sections.extend(report.entries.iter().map(|entry| entry_section(entry, report.derived)));
    let columns = ["Binding", "Name", "Type", "Format", "Class", "Id", "Count", "Notes"];
    sections.extend(
        Block::table("", &columns, report.resources.iter().map(resource_row))
            .map(|table| Section::new("Resources", vec![table])),
    );
    let layouts: Vec<_> = report.resources.iter().filter_map(layout).collect();
    sections.extend((!layouts.is_empty()).then(|| Section::new("Buffers", layouts)));
    sections.extend(
        report.instructions.as_ref().and_then(instruction_table).map(|table| Section::new("Instructions", vec![table])),
    );
    sections
}

fn layout(resource: &Resource) -> Option<Block> {
    let subject = [&resource.type_name(), resource.shown_name(), &format!("({})", resource.binding())].join(" ");
    let bytes = resource.stride.or(resource.size_bytes).map_or(0, |bytes| *bytes);
    Some(resource.buffer.as_ref()?.block(&subject.replace("  ", " "), bytes))
}

/// The commonest kinds first, and within each the commonest instructions.
fn instruction_table(counts: &Counts) -> Option<Block> {
    let mut kinds: Vec<_> =
        counts.iter().map(|(kind, names)| (names.values().sum::<u32>(), *kind, Vec::from_iter(names))).collect();
    kinds.sort_by_key(|&(count, ..)| Reverse(count));
    let total: u32 = kinds.iter().map(|&(count, ..)| count).sum();
    let rows = kinds.into_iter().map(|(count, kind, mut names)| {
        names.sort_by_key(|&(_, count)| Reverse(count));
        let names: Vec<_> = names.into_iter().map(|(name, count)| format!("{name} {count}")).collect();
        vec![kind.into(), count.to_string().into(), names.join(", ").into()]
    });
    Block::table(
        &format!("{total} in the code, each counted once however often it runs"),
        &["Kind", "Count", "Of which"],
        rows,
    )
}

pub(super) fn source_section(report: &Report) -> Option<Section> {
    let arguments =
        report.arguments.iter().map(|arguments| Block::Fields(vec![Field::new("Arguments", arguments.join(" "))]));
    let files =
        report.sources.iter().flatten().map(|file| Block::Source { title: file.name.clone(), text: file.text.clone() });
    let blocks: Vec<_> = arguments.chain(files).collect();
    (!blocks.is_empty()).then(|| Section::new("Embedded HLSL", blocks))
}

/// A value that comes from a run of operands.
fn spanning<T, A, B>(value: T, first: &Sourced<A>, last: &Sourced<B>) -> Sourced<T> {
    Sourced { span: first.span.zip(last.span).map(|(first, last)| first.to(last)), ..first.with(value) }
}

fn entry_section(entry: &Entry, is_derived: bool) -> Section {
    let mut fields = Fields::default();
    if entry.function.is_some() {
        fields.add("Name", &Some(entry.name.with(entry.name.trim_start_matches('\u{1}'))));
        fields.add_as("Function", &Some(entry.function.clone()), function_name);
    }
    fields.add("Stage", &Some(entry.stage.with(entry.stage.name())));
    if !is_derived {
        let flags = &entry.shader_flags;
        let bit = |bit| Field::new(format!("Bit {bit}"), Cell::new(names::shader_flag(bit), flags.span));
        let text = if **flags == 0 { "none".to_owned() } else { format!("{:#x}", **flags) };
        fields.0.push(Field::new("Shader flags", Cell::new(text, flags.span)).with(names::bits(**flags).map(bit)));
    }
    properties(entry, &mut fields);
    node_properties(entry, &mut fields);
    fields.0.extend(
        entry
            .unknown_tags
            .iter()
            .flatten()
            .map(|unknown| Field::new(format!("Unknown tag {}", unknown.tag), cell(&unknown.value))),
    );

    let mut blocks = vec![Block::Fields(fields.0)];
    let titles = match *entry.stage {
        Stage::Mesh => ["Inputs", "Vertex outputs", "Primitive outputs"],
        _ => ["Inputs", "Outputs", "Patch constants"],
    };
    for (title, elements) in titles.into_iter().zip(entry.signatures()) {
        let columns = ["Id", "Semantic", "Indices", "System value", "Type", "Interpolation", "Register", "Used"];
        blocks.extend(Block::table(title, &columns, elements.iter().map(element_row)));
        blocks.extend((0..4).filter_map(|stream| packing(title, elements, stream)));
    }
    blocks.extend(
        entry
            .root_signature
            .iter()
            .map(|signature| Block::Source { title: "Root signature".to_owned(), text: signature.to_string() }),
    );
    let title = match (&*entry.function, *entry.stage) {
        (None, Stage::Library) => "Library (the nameless first entry)".to_owned(),
        _ => format!("Entry {}", entry.plain_name()),
    };
    Section::new(title + if is_derived { " (derived)" } else { "" }, blocks)
}

fn function_name(name: &Option<String>) -> String {
    match name.as_deref() {
        None => "none".to_owned(),
        Some("") => "has no name, or has lost it".to_owned(),
        Some(name) => format!("@{}", name.trim_start_matches('\u{1}')),
    }
}

fn properties(entry: &Entry, fields: &mut Fields) {
    fields
        .grid("Threads", &entry.num_threads)
        .add_as("Wave size", &entry.wave_size, |size| {
            let range = if size.is_range { format!("{} to {}", size.min, size.max) } else { size.min.to_string() };
            range + &size.preferred.map(|size| format!(", preferably {size}")).unwrap_or_default()
        })
        .bytes("Groupshared limit", &entry.groupshared_limit)
        .add("Input primitive", &entry.input_primitive)
        .add("Output topology", &entry.output_topology)
        .add("Most vertices", &entry.max_vertex_count)
        .add("Most primitives", &entry.max_primitive_count)
        .add_as("Streams", &entry.stream_mask, |&mask| {
            names::bits(mask.into()).map(|bit| bit.to_string()).collect::<Vec<_>>().join(", ")
        })
        .add("Instances", &entry.instance_count)
        .add("Domain", &entry.domain)
        .add("Input control points", &entry.input_control_points)
        .add("Output control points", &entry.output_control_points)
        .add_as("Patch constant function", &entry.patch_constant_function, function_name)
        .add("Partitioning", &entry.partitioning)
        .add("Output primitive", &entry.output_primitive)
        .add_as("Largest tessellation factor", &entry.max_tess_factor, |&factor| factor as f32)
        .bytes(if *entry.stage == Stage::Callable { "Parameter" } else { "Payload" }, &entry.payload_bytes)
        .bytes("Attributes", &entry.attribute_bytes)
        .add("Automatic binding space", &entry.auto_binding_space);
}

fn node_properties(entry: &Entry, fields: &mut Fields) {
    fields
        .add("Launch", &entry.launch_type)
        .add("Node id", &entry.node_id)
        .flag("Program entry", &entry.is_program_entry)
        .add("Shares the input of", &entry.shares_input_of)
        .add_as("Local root table index", &entry.local_root_table_index, |&index| or_if_unset(index, "none"))
        .grid("Dispatch grid", &entry.dispatch_grid)
        .grid("Largest dispatch grid", &entry.max_dispatch_grid)
        .add("Deepest recursion", &entry.max_recursion_depth);
    for (label, ports) in [("Input", &entry.node_inputs), ("Output", &entry.node_outputs)] {
        fields.0.extend(
            ports.iter().flatten().enumerate().map(|(index, port)| port_field(format!("{label} {index}"), port)),
        );
    }
}

fn or_if_unset(number: impl Into<i64>, word: &str) -> String {
    let number = number.into();
    if number == -1 { word.to_owned() } else { number.to_string() }
}

fn port_field(label: String, port: &Sourced<NodePort>) -> Field {
    let mut fields = Fields::default();
    fields
        .add("Target", &port.node_id)
        .add_as("Flags", &Some(port.flags), |flags| format!("{flags:#x}"))
        .bytes("Record size", &port.record_bytes)
        .bytes("Record alignment", &port.record_alignment)
        .add_as("SV_DispatchGrid", &port.dispatch_grid_field, |[offset, ty, count]| {
            format!("{count} × {} at byte {offset}", names::name(names::COMPONENT_TYPES, **ty).unwrap_or("unknown"))
        })
        .add("Most records", &port.max_records)
        .add_as("Shares its budget with output", &port.max_records_shared_with, |&index| or_if_unset(index, "none"))
        .add_as("Array size", &port.array_size, |&size| or_if_unset(size, "unbounded"))
        .flag("Sparse", &port.allows_sparse_nodes);
    Field::new(label, Cell::new(&port.kind, port.span)).with(fields.0)
}

/// `xz` for the mask 0b0101, counted from component `first`.
pub(super) fn components(mask: u32, first: u32) -> String {
    names::bits(mask.into()).filter_map(|bit| "xyzw".chars().nth(bit.saturating_add(first) as usize)).collect()
}

fn element_row(element: &Sourced<SignatureElement>) -> Vec<Cell> {
    let (rows, cols) = (*element.rows, *element.cols);
    let first_col = element.position().map_or(0, |(_, col)| col);
    let register = element.position().map_or("none".to_owned(), |(row, col)| {
        let last = if rows > 1 { format!("–{}", u64::from(row) + u64::from(rows) - 1) } else { String::new() };
        let stream = if *element.stream == 0 { String::new() } else { format!(" in stream {}", element.stream) };
        format!("{row}{last}.{}{stream}", components((1 << cols.min(4)) - 1, col))
    });
    let shape = [(cols > 1).then(|| format!(" × {cols}")), (rows > 1).then(|| format!(" [{rows}]"))];
    let indices = element.indices.iter().map(u32::to_string).collect::<Vec<_>>().join(", ");
    vec![
        cell(&element.id),
        cell(&element.semantic),
        Cell::new(indices, element.indices.span),
        if element.system_value.number == 0 { Cell::default() } else { cell(&element.system_value) },
        Cell::new(
            format!("{}{}", element.component_type, String::from_iter(shape.into_iter().flatten())),
            element.component_type.span,
        ),
        cell(&element.interpolation),
        cell(&spanning(register, &element.start_row, &element.start_col)),
        element.usage_mask.map(|mask| Cell::new(components(*mask, first_col), mask.span)).unwrap_or_default(),
    ]
}

fn packing(title: &str, elements: &[Sourced<SignatureElement>], stream: u32) -> Option<Block> {
    let slot = |element: &Sourced<SignatureElement>| {
        let (row, col) =
            element.position().filter(|&(row, col)| row < REGISTERS_DRAWN && col < 4 && *element.stream == stream)?;
        let (rows, cols) = (element.rows.value.clamp(1, REGISTERS_DRAWN - row), element.cols.value.clamp(1, 4 - col));
        Some(Slot::new(
            Cell::new(element.label(), element.span),
            [row, col],
            [rows, cols],
            element.system_value.number != 0,
        ))
    };
    let slots: Vec<_> = elements.iter().filter_map(slot).collect();
    let rows = slots.iter().map(|slot| slot.row + slot.rows).max()?;
    let has_streams = elements.iter().any(|element| *element.stream != 0);
    let title =
        if has_streams { format!("{title} in registers, stream {stream}") } else { format!("{title} in registers") };
    Some(Block::Packing { title, rows, slots })
}

fn resource_row(resource: &Resource) -> Vec<Cell> {
    let sized =
        |bytes: Option<Sourced<u32>>, unit: &str| bytes.map(|bytes| Cell::new(format!("{bytes} {unit}"), bytes.span));
    let format = resource.format.or(resource.feedback_kind).map(|format| cell(&format));
    let flags = [
        (resource.globally_coherent, "globally coherent"),
        (resource.reorder_coherent, "reorder coherent"),
        (resource.has_counter, "has a counter"),
        (resource.atomic64, "64-bit atomics"),
    ];
    let flags =
        flags.into_iter().filter_map(|(flag, note)| flag.filter(|flag| **flag).map(|flag| Cell::new(note, flag.span)));
    let notes: Vec<_> = flags.chain(sized(resource.sample_count, "samples")).collect();
    vec![
        cell(&spanning(resource.binding(), &resource.space, &resource.range_size)),
        Cell::new(resource.shown_name(), resource.name.span),
        Cell::new(resource.type_name(), resource.sampler_kind.unwrap_or(resource.kind).span),
        format.or(sized(resource.stride, "bytes each")).or(sized(resource.size_bytes, "bytes")).unwrap_or_default(),
        resource.class.name().into(),
        cell(&resource.id),
        Cell::new(or_if_unset(*resource.range_size, "unbounded"), resource.range_size.span),
        Cell::new(
            notes.iter().map(|note| note.text.as_str()).collect::<Vec<_>>().join(", "),
            notes.first().and_then(|note| note.span),
        ),
    ]
}
