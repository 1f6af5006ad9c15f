//! What the terminal and the page show of a SPIR-V module.

use std::ops::Range;

use foldhash::HashMap;
use irlens_base::view::shader::{Block, Cell, Field, Section};

use crate::grammar::{Decoration, StorageClass, op};
use crate::listing::generator_name;
use crate::module::Encoding;
use crate::report::{Stage, execution_model, operands_text};
use crate::{Resource, Spirv, Varying, describe};

fn optional(value: Option<impl ToString>) -> Cell {
    value.map(|value| value.to_string().into()).unwrap_or_default()
}

impl Spirv {
    pub fn sections(&self) -> Vec<Section> {
        let resources = self.resources();
        let sections = [
            ("SPIR-V", self.summary()),
            ("Resources", self.bindings(&resources).into_iter().collect()),
            ("Buffer layouts", self.buffers(&resources)),
            ("Inputs and outputs", self.interfaces()),
            ("Specialisation constants", self.specialisation().into_iter().collect()),
        ];
        sections
            .into_iter()
            .filter(|(_, blocks)| !blocks.is_empty())
            .map(|(title, blocks)| Section::new(title, blocks))
            .collect()
    }

    /// A name that leads to the definition of its id.
    fn link(&self, name: &str, id: u32) -> Cell {
        let text = if name.is_empty() { self.module.spell(id) } else { name.to_owned() };
        Cell::new(text, self.module.span(self.module.def(id).range()))
    }

    fn bindings(&self, resources: &[Resource]) -> Option<Block> {
        let row = |it: &Resource| {
            let count = it.count.map_or("variable".to_owned(), |count| count.to_string());
            vec![
                optional(it.set),
                optional(it.binding),
                self.link(&it.name, it.id),
                it.kind.into(),
                it.type_name.as_str().into(),
                count.into(),
            ]
        };
        Block::table("", &["Set", "Binding", "Name", "Kind", "Type", "Count"], resources.iter().map(row))
    }

    fn buffers(&self, resources: &[Resource]) -> Vec<Block> {
        let holders: HashMap<_, _> = resources.iter().rev().filter_map(|it| Some((it.block?, it))).collect();
        let layouts = self.layouts(|ty| {
            let role = match holders.get(&ty.id()) {
                Some(Resource { kind, set: Some(set), binding: Some(binding), .. }) => {
                    format!("{kind} at set {set}, binding {binding}")
                }
                Some(resource) => resource.kind.to_owned(),
                None => "reached by pointer".to_owned(),
            };
            format!("{} ({role})", self.name_or_id(ty))
        });
        layouts.into_iter().map(|(_, layout)| layout).collect()
    }

    fn interfaces(&self) -> Vec<Block> {
        let row = |it: Varying| {
            let name = self.link(&it.name, it.id);
            vec![
                optional(it.location),
                optional(it.component),
                name,
                it.type_name.into(),
                optional(it.built_in),
                it.qualifiers.join(", ").into(),
            ]
        };
        let sides = [("Inputs", StorageClass::Input), ("Outputs", StorageClass::Output)];
        let tables = self.module.all(op::EntryPoint).flat_map(|entry| {
            sides.map(|(side, class)| {
                let columns = ["Location", "Component", "Name", "Type", "Built-in", "Qualifiers"];
                Block::table(
                    &format!("{side} of {}", entry.string(3)),
                    &columns,
                    self.varyings(entry, class).into_iter().map(row),
                )
            })
        });
        tables.flatten().collect()
    }

    fn specialisation(&self) -> Option<Block> {
        let mut settable: Vec<_> =
            self.annotations.all().iter().filter(|applied| applied.kind == Decoration::SpecId).collect();
        settable.retain(|applied| self.module.def(applied.target).is_spec_constant());
        settable.sort_by_key(|applied| applied.value);
        let rows = settable.into_iter().map(|applied| {
            let constant = self.module.def(applied.target);
            let (name, default) =
                (self.link(&self.name_or_id(constant), constant.id()), describe::value(&self.module, constant.id()));
            vec![applied.value.to_string().into(), name, self.source_type(constant.ty()).into(), default.into()]
        });
        Block::table("", &["SpecId", "Name", "Type", "Default"], rows)
    }

    fn summary(&self) -> Vec<Block> {
        let module = &self.module;
        let cell = |text: String, words: Range<u32>| Cell::new(text, module.span(words));
        let listed = |opcode: u16, skipped: usize| -> Vec<Cell> {
            module.all(opcode).map(|found| cell(operands_text(found, skipped), found.range())).collect()
        };
        let [major, minor] = module.version();
        let mut fields = vec![Field::new("Version", cell(format!("{major}.{minor}"), 1..2))];
        if let (Encoding::LittleEndian | Encoding::BigEndian, &[_, _, generator, bound, ..]) =
            (module.encoding, &module.words[..])
        {
            let order = if module.encoding == Encoding::BigEndian { "big-endian" } else { "little-endian" };
            fields.push(Field::new("Byte order", order));
            fields.push(Field::new("Generator", cell(generator_name(generator), 2..3)));
            fields.push(Field::new("Id bound", cell(bound.to_string(), 3..4)));
        }
        for (label, opcode) in
            [("Memory model", op::MemoryModel), ("Capability", op::Capability), ("Extension", op::Extension)]
        {
            fields.extend(listed(opcode, 0).into_iter().map(|value| Field::new(label, value)));
        }
        if !self.unchecked.is_empty() {
            fields.push(Field::new("Not fully checked", self.unchecked.join(", ")));
        }
        let row = |stage: Stage<'_>| {
            let size = stage.size.map(|(source, [x, y, z])| cell(format!("{x} × {y} × {z}"), source.range()));
            let modes = stage.modes.iter().map(|&mode| operands_text(mode, 1)).collect::<Vec<_>>().join(", ");
            vec![
                cell(stage.entry.string(3), stage.entry.range()),
                cell(execution_model(stage.entry).to_owned(), stage.entry.at(1)),
                size.unwrap_or_default(),
                stage.modes.first().map(|first| cell(modes, first.range())).unwrap_or_default(),
            ]
        };
        let mut blocks = vec![Block::Fields(fields)];
        blocks.extend(Block::table(
            "Entry points",
            &["Name", "Stage", "Local size", "Modes"],
            self.stages().into_iter().map(row),
        ));
        blocks
    }
}
