//! Entry points: their properties and their signatures.

use super::{Item, Reader, non_empty};
use crate::rules::Dxc;
use crate::{Entry, NodeId, NodePort, RootSignature, SignatureElement, Sourced, Stage, UnknownTag, WaveSize, names};
use irlens_llvm::ir::{ConstKind, Md, NodeKind};

/// The tags of an entry's properties.
pub(crate) mod tag {
    pub const SHADER_FLAGS: u32 = 0;
    pub const GEOMETRY_STATE: u32 = 1;
    pub const DOMAIN_STATE: u32 = 2;
    pub const HULL_STATE: u32 = 3;
    pub const NUM_THREADS: u32 = 4;
    pub const AUTO_BINDING_SPACE: u32 = 5;
    pub const PAYLOAD_SIZE: u32 = 6;
    pub const ATTRIBUTE_SIZE: u32 = 7;
    pub const SHADER_KIND: u32 = 8;
    pub const MESH_STATE: u32 = 9;
    pub const AMPLIFICATION_STATE: u32 = 10;
    pub const WAVE_SIZE: u32 = 11;
    pub const ROOT_SIGNATURE: u32 = 12;
    pub const LAUNCH_TYPE: u32 = 13;
    pub const IS_PROGRAM_ENTRY: u32 = 14;
    pub const NODE_ID: u32 = 15;
    pub const LOCAL_ROOT_TABLE_INDEX: u32 = 16;
    pub const SHARES_INPUT_OF: u32 = 17;
    pub const DISPATCH_GRID: u32 = 18;
    pub const MAX_RECURSION_DEPTH: u32 = 19;
    pub const NODE_INPUTS: u32 = 20;
    pub const NODE_OUTPUTS: u32 = 21;
    pub const MAX_DISPATCH_GRID: u32 = 22;
    pub const WAVE_SIZE_RANGE: u32 = 23;
    pub const GROUPSHARED_LIMIT: u32 = 24;
}

const AXES: &str = "x, y and z";

/// What each operand of an entry point holds.
const ENTRY_OPERANDS: [&str; 5] = ["function", "name", "signatures", "resources", "properties"];

impl Reader<'_> {
    /// Says whether no operand of an entry point has the shape of another. If one has, reading it as what belongs there
    /// would blame the nodes under it, which are sound.
    pub(super) fn is_in_order(&mut self, item: Item, has_signatures: bool) -> bool {
        let Some(node) = item.md.as_node().map(|id| self.module.node(id)) else { return true };
        let shapes = node.elements().map(|md| self.entry_operand(md)).enumerate();
        let shapes = shapes.filter(|&(index, _)| has_signatures || ENTRY_OPERANDS[index] != "signatures");
        let misplaced: Vec<_> =
            shapes.filter_map(|(index, shape)| Some((index, shape.filter(|&shape| shape != index)?))).take(5).collect();
        let Some(&(index, shape)) = misplaced.first().filter(|_| node.elements().len() == ENTRY_OPERANDS.len()) else {
            return true;
        };
        let message = format!(
            "operand {} of an entry point is its {}, but `{}` has the shape of its {}, which belong{} in operand {}",
            index + 1,
            ENTRY_OPERANDS[index],
            self.describe(node.element(index)),
            ENTRY_OPERANDS[shape],
            if shape < 2 { "s" } else { "" },
            shape + 1
        );
        self.fault(Dxc::MALFORMED, self.item(node, index).place, message);
        false
    }

    /// Which of [`ENTRY_OPERANDS`] a value looks like.
    fn entry_operand(&self, md: Md) -> Option<usize> {
        let node = match md {
            Md::Const(id) => return self.module.as_global(id).map(|_| 0),
            Md::String(_) => return Some(1),
            _ => Some(self.module.node(md.as_node()?)).filter(|node| node.kind() == NodeKind::Tuple)?,
        };
        let holds_lists = || node.elements().all(|element| element.is_none() || element.as_node().is_some());
        match node.elements().len() {
            3 if holds_lists() => Some(2),
            4 if holds_lists() => Some(3),
            len => (len % 2 == 0 && node.element(0).as_const().is_some()).then_some(4),
        }
    }

    pub(super) fn entry(&mut self, item: Item, stage: Sourced<Stage>, has_signatures: bool) -> Option<Entry> {
        let fields = "function, name, signatures, resources and properties";
        let [function, name, signatures, _, properties] = self.tuple(item, "an entry point", fields)?;
        let (function, function_id) = self.function(function).unwrap_or_default();
        let name = self.string(name, "the entry's name").unwrap_or_default();
        // Flags that are left out are zero, and belong among the properties.
        let shader_flags = Sourced { place: Some(properties.target()), ..Sourced::default() };
        let mut entry = Entry { name, function, function_id, stage, shader_flags, ..Entry::default() };
        if has_signatures
            && !signatures.md.is_none()
            && let Some(lists) = self.tuple(signatures, "a list of signatures", "inputs, outputs and patch constants")
        {
            [entry.inputs, entry.outputs, entry.patch_constants] =
                lists.map(|list| self.each(list, "a signature", Self::element).and_then(non_empty));
        }
        for (tag, value) in self.tags(properties, "an entry's properties").unwrap_or_default() {
            entry.tags.push(tag);
            self.property(&mut entry, tag, value);
        }
        entry.shader_flag_names = names::bits(*entry.shader_flags).map(names::shader_flag).collect();
        Some(entry)
    }

    fn property(&mut self, entry: &mut Entry, tag: Sourced<u32>, value: Item) -> Option<()> {
        match *tag {
            tag::SHADER_FLAGS => entry.shader_flags = self.wide(value)?,
            tag::SHADER_KIND => entry.stage = self.number(value).map(|kind| kind.with(Stage::from_number(*kind)))?,
            tag::NUM_THREADS => entry.num_threads = self.triple(value, "a thread count", AXES),
            tag::GEOMETRY_STATE => self.geometry_state(entry, value)?,
            tag::HULL_STATE => self.hull_state(entry, value)?,
            tag::MESH_STATE => self.mesh_state(entry, value)?,
            tag::DOMAIN_STATE => {
                let [domain, points] = self.tuple(value, "a domain shader's state", "domain and control points")?;
                (entry.domain, entry.input_control_points) = (self.choice(domain, names::DOMAINS), self.number(points));
            }
            tag::AMPLIFICATION_STATE => {
                let [threads, payload] =
                    self.tuple(value, "an amplification shader's state", "threads and payload size")?;
                (entry.num_threads, entry.payload_bytes) =
                    (self.triple(threads, "a thread count", AXES), self.number(payload));
            }
            tag::AUTO_BINDING_SPACE => {
                let space = *self.list(value, "the automatic binding space")?.first()?;
                entry.auto_binding_space = self.number(space);
            }
            tag::PAYLOAD_SIZE => entry.payload_bytes = self.number(value),
            tag::ATTRIBUTE_SIZE => entry.attribute_bytes = self.number(value),
            tag::WAVE_SIZE => {
                let [size] = self.tuple_or(Dxc::WAVE_SIZE_ONE_PARAM, value, "a wave size", "the size")?;
                let size = self.number(size)?;
                entry.wave_size = Some(self.sourced(value.target(), WaveSize::new(size, size.with(0), size.with(0))));
            }
            tag::WAVE_SIZE_RANGE => {
                let [min, max, preferred] = self.tuple_or(
                    Dxc::WAVE_SIZE_THREE_PARAMS,
                    value,
                    "a range of wave sizes",
                    "smallest, largest and preferred",
                )?;
                let size = WaveSize::new(self.number(min)?, self.number(max)?, self.number(preferred)?);
                entry.wave_size = Some(self.sourced(value.target(), size));
            }
            tag::ROOT_SIGNATURE => entry.root_signature = self.root_signature(value),
            tag::LAUNCH_TYPE => entry.launch_type = self.choice(value, names::LAUNCH_TYPES),
            tag::IS_PROGRAM_ENTRY => entry.is_program_entry = self.flag(value),
            tag::NODE_ID => entry.node_id = self.node_id(value),
            tag::LOCAL_ROOT_TABLE_INDEX => entry.local_root_table_index = self.signed(value),
            tag::SHARES_INPUT_OF => entry.shares_input_of = self.node_id(value),
            tag::DISPATCH_GRID => entry.dispatch_grid = self.triple(value, "a dispatch grid", AXES),
            tag::MAX_DISPATCH_GRID => entry.max_dispatch_grid = self.triple(value, "a dispatch grid", AXES),
            tag::MAX_RECURSION_DEPTH => entry.max_recursion_depth = self.number(value),
            tag::NODE_INPUTS => entry.node_inputs = self.each(value, "a node's inputs", Self::node_port),
            tag::NODE_OUTPUTS => entry.node_outputs = self.each(value, "a node's outputs", Self::node_port),
            tag::GROUPSHARED_LIMIT => entry.groupshared_limit = self.number(value),
            _ => {
                let value = self.sourced(value.place, self.raw(value.md));
                entry.unknown_tags.get_or_insert_default().push(UnknownTag { tag, value });
                self.reading.unknown_tags.push((tag, "an entry's properties"));
            }
        }
        Some(())
    }

    /// A value, or the start of a tuple.
    fn raw(&self, md: Md) -> String {
        let Some(node) = md.as_node().map(|id| self.module.node(id)) else { return self.describe(md) };
        let shown: Vec<_> = node.elements().take(8).map(|element| self.describe(element)).collect();
        format!("!{{{}{}}}", shown.join(", "), if node.elements().len() > 8 { ", …" } else { "" })
    }

    fn geometry_state(&mut self, entry: &mut Entry, value: Item) -> Option<()> {
        let fields = "input primitive, most vertices, stream mask, topology and instances";
        let [input, vertices, streams, topology, instances] = self.tuple(value, "a geometry shader's state", fields)?;
        entry.input_primitive = self.choice(input, names::INPUT_PRIMITIVES);
        entry.max_vertex_count = self.number(vertices);
        entry.stream_mask = self.number(streams);
        entry.output_topology = self.choice(topology, names::TOPOLOGIES);
        entry.instance_count = self.number(instances);
        Some(())
    }

    fn hull_state(&mut self, entry: &mut Entry, value: Item) -> Option<()> {
        let fields =
            "patch function, input points, output points, domain, partitioning, output primitive and largest factor";
        let [function, inputs, outputs, domain, partitioning, primitive, factor] =
            self.tuple(value, "a hull shader's state", fields)?;
        if function.md.is_none() {
            return self.mismatch(function, "the patch constant function");
        }
        if let Some((name, id)) = self.function(function) {
            (entry.patch_constant_function, entry.patch_function_id) = (Some(name), id);
        }
        entry.input_control_points = self.number(inputs);
        entry.output_control_points = self.number(outputs);
        entry.domain = self.choice(domain, names::DOMAINS);
        entry.partitioning = self.choice(partitioning, names::PARTITIONINGS);
        entry.output_primitive = self.choice(primitive, names::TESSELLATOR_OUTPUTS);
        entry.max_tess_factor = self.float(factor);
        Some(())
    }

    fn mesh_state(&mut self, entry: &mut Entry, value: Item) -> Option<()> {
        let fields = "threads, most vertices, most primitives, topology and payload size";
        let [threads, vertices, primitives, topology, payload] = self.tuple(value, "a mesh shader's state", fields)?;
        entry.num_threads = self.triple(threads, "a thread count", AXES);
        entry.max_vertex_count = self.number(vertices);
        entry.max_primitive_count = self.number(primitives);
        entry.output_topology = self.choice(topology, names::MESH_TOPOLOGIES);
        entry.payload_bytes = self.number(payload);
        Some(())
    }

    fn root_signature(&mut self, value: Item) -> Option<Sourced<RootSignature>> {
        let [data] = self.tuple(value, "a root signature", "its bytes")?;
        let module = self.module;
        let bytes = match data.md.as_const().map(|id| module.constants[id].kind) {
            Some(ConstKind::Bytes(bytes)) => module.bytes(bytes).to_vec(),
            Some(ConstKind::Aggregate(list)) => {
                module.constant_lists[list].iter().map(|&byte| module.unsigned(byte).unwrap_or(0) as u8).collect()
            }
            _ => Vec::new(),
        };
        self.spend(bytes.len(), data)?;
        match RootSignature::read(&bytes) {
            Some(signature) => Some(self.sourced(data.place, signature)),
            None => self.mismatch(data, "the bytes of a root signature"),
        }
    }

    fn node_id(&mut self, value: Item) -> Option<Sourced<NodeId>> {
        let [name, index] = self.tuple(value, "a node id", "name and index")?;
        let id = NodeId { name: self.string(name, "the node's name")?.value, index: *self.number(index)? };
        Some(self.sourced(value.target(), id))
    }

    fn node_port(&mut self, item: Item) -> Option<Sourced<NodePort>> {
        const WHAT: &str = "a node's input or output";
        let mut port = NodePort::default();
        for (tag, value) in self.tags(item, WHAT)? {
            match *tag {
                0 => port.node_id = self.node_id(value),
                1 => port.flags = self.number(value)?,
                2 => self.node_record(&mut port, value)?,
                3 => port.max_records = self.number(value),
                4 => port.max_records_shared_with = self.signed(value),
                5 => port.array_size = self.signed(value),
                6 => port.allows_sparse_nodes = self.flag(value),
                _ => self.reading.unknown_tags.push((tag, WHAT)),
            }
        }
        port.kind = port_kind(*port.flags);
        Some(self.sourced(item.target(), port))
    }

    fn node_record(&mut self, port: &mut NodePort, item: Item) -> Option<()> {
        const WHAT: &str = "a node's record type";
        for (tag, value) in self.tags(item, WHAT)? {
            match *tag {
                0 => port.record_bytes = self.number(value),
                1 => {
                    port.dispatch_grid_field =
                        self.triple(value, "a dispatch grid field", "offset, type and components")
                }
                2 => port.record_alignment = self.number(value),
                _ => self.reading.unknown_tags.push((tag, WHAT)),
            }
        }
        Some(())
    }

    fn element(&mut self, item: Item) -> Option<Sourced<SignatureElement>> {
        const WHAT: &str = "a signature element";
        let fields =
            "id, semantic, type, system value, indices, interpolation, rows, columns, first row, first column and tags";
        let [id, semantic, ty, kind, indices, interpolation, rows, cols, start_row, start_col, tags] =
            self.tuple(item, WHAT, fields)?;
        let index_list = self.each(indices, "semantic indices", |reader, index| Some(*reader.number(index)?))?;
        let mut element = SignatureElement {
            id: self.number(id)?,
            semantic: self.string(semantic, "the semantic")?,
            indices: self.sourced(indices.place, index_list),
            system_value: self.choice(kind, names::SEMANTIC_KINDS)?,
            component_type: self.choice(ty, names::COMPONENT_TYPES)?,
            interpolation: self.choice(interpolation, names::INTERPOLATIONS)?,
            rows: self.number(rows)?,
            cols: self.number(cols)?,
            start_row: self.signed(start_row)?,
            start_col: self.number(start_col).map(|col| col.with((*col as i8).into()))?,
            ..SignatureElement::default()
        };
        for (tag, value) in self.tags(tags, WHAT)? {
            match *tag {
                0 => element.stream = self.number(value)?,
                // Once a symbol, which nothing reads any more.
                1 => {}
                2 => element.dynamic_index_mask = self.number(value),
                3 => element.usage_mask = self.number(value),
                _ => self.reading.unknown_tags.push((tag, WHAT)),
            }
        }
        Some(self.sourced(item.target(), element))
    }
}

impl WaveSize {
    /// From the three numbers of a range, in which zero means that none is given.
    pub(super) fn new(min: Sourced<u32>, max: Sourced<u32>, preferred: Sourced<u32>) -> Self {
        Self {
            min,
            max: if *max == 0 { min } else { max },
            preferred: (*preferred != 0).then_some(preferred),
            is_range: *max != 0,
        }
    }
}

/// The HLSL type of a node's input or output.
fn port_kind(flags: u32) -> String {
    let when = |bit: u32, word| if flags & bit != 0 { word } else { "" };
    let (empty, array) = (when(0x8, "Empty"), when(0x10, "Array"));
    let ty = match (flags & 0x3, flags & 0x68) {
        (1, granularity @ (0x20 | 0x40 | 0x60)) => {
            let (name, plural) = [("Thread", ""), ("Group", "s"), ("Dispatch", "")][granularity as usize / 0x20 - 1];
            format!("{}{name}NodeInputRecord{plural}", when(0x4, "RW"))
        }
        (1, _) => format!("{empty}NodeInput"),
        (2, _) => format!("{empty}NodeOutput{array}"),
        _ => "unknown".to_owned(),
    };
    format!("{}{}{ty}", when(0x100, "[NodeTrackRWInputSharing] "), when(0x200, "globallycoherent "))
}
