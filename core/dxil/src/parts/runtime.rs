//! `RDAT`: what the runtime needs to know of a library. Its subobjects are nowhere else in the container.

use std::collections::BTreeMap;

use super::{Bound, records, string, words};
use crate::names::{self, Names};
use crate::root_signature::flag_names;
use crate::{Block, Cell, Field, ResourceClass, RootSignature, Section, Stage};

/// The kinds of table in the part.
mod table {
    pub const STRINGS: u32 = 1;
    pub const LISTS: u32 = 2;
    pub const RESOURCES: u32 = 3;
    pub const FUNCTIONS: u32 = 4;
    pub const BYTES: u32 = 5;
    pub const SUBOBJECTS: u32 = 6;
}

const STATE_FLAGS: Names = &[
    "ALLOW_LOCAL_DEPENDENCIES_ON_EXTERNAL_DEFINITIONS",
    "ALLOW_EXTERNAL_DEPENDENCIES_ON_LOCAL_DEFINITIONS",
    "ALLOW_STATE_OBJECT_ADDITIONS",
];
const PIPELINE_FLAGS: Names =
    &["", "", "", "", "", "", "", "", "SKIP_TRIANGLES", "SKIP_PROCEDURAL_PRIMITIVES", "ALLOW_OPACITY_MICROMAPS"];

/// Records can share their lists and their bytes, so reading stops after this many bytes of them.
const MAX_SHARED_BYTES: usize = 16 << 20;

#[derive(Clone, Debug, Default)]
pub(crate) struct Runtime {
    pub bindings: Vec<Bound>,
    pub functions: Vec<Export>,
    subobjects: Vec<Subobject>,
}

#[derive(Clone, Debug)]
pub(crate) struct Export {
    /// As the module has it.
    pub symbol: String,
    pub stage: Stage,
    name: String,
    resources: Vec<String>,
    /// The `N` of the first shader model 6.N that can run it.
    model: u32,
}

#[derive(Clone, Debug)]
struct Subobject {
    name: String,
    kind: &'static str,
    settings: Vec<(&'static str, String)>,
}

struct Reader<'b> {
    tables: BTreeMap<u32, &'b [u8]>,
    fuel: usize,
}

impl<'b> Reader<'b> {
    fn table(&self, kind: u32) -> &'b [u8] {
        self.tables.get(&kind).copied().unwrap_or_default()
    }

    fn spend(&mut self, bytes: usize) -> Option<()> {
        self.fuel = self.fuel.checked_sub(bytes)?;
        Some(())
    }

    fn string(&mut self, offset: u32) -> Option<String> {
        string(self.table(table::STRINGS), offset).filter(|text| self.spend(text.len()).is_some())
    }

    /// All ones stand for an empty list.
    fn list(&mut self, index: u32) -> Option<Vec<u32>> {
        let Some(start) = index.checked_add(1) else { return Some(Vec::new()) };
        let [count] = words(self.table(table::LISTS), (index as usize).checked_mul(4)?)?;
        let items = records(self.table(table::LISTS), start.checked_mul(4)?, count, 4)?;
        self.spend(4 * items.len())?;
        items.map(|item| words(item, 0).map(|[word]| word)).collect()
    }

    /// The first words of each record of a table.
    fn rows<const N: usize>(&self, kind: u32) -> Option<Vec<[u32; N]>> {
        let Some([count, size]) = words(self.table(kind), 0) else { return Some(Vec::new()) };
        records(self.table(kind), 8, count, size)?.map(|record| words(record, 0)).collect()
    }

    fn export(
        &mut self,
        [symbol, name, resources, _, stage, .., target]: [u32; 11],
        names: &[[u32; 7]],
    ) -> Option<Export> {
        let resources = self.list(resources)?.into_iter().map(|index| self.string(names.get(index as usize)?[6]));
        let resources = resources.collect::<Option<_>>()?;
        Some(Export {
            symbol: self.string(symbol)?,
            name: self.string(name)?,
            stage: Stage::from_number(stage),
            resources,
            model: target & 15,
        })
    }

    fn subobject(&mut self, [kind, name, a, b, c, d]: [u32; 6]) -> Option<Subobject> {
        let flags = |names, flags| ("flags", if flags == 0 { "none".to_owned() } else { flag_names(names, flags) });
        let depth = ("max_trace_recursion_depth", a.to_string());
        let (kind, settings) = match kind {
            0 => ("state object configuration", vec![flags(STATE_FLAGS, a)]),
            1 | 2 => {
                self.spend(b as usize)?;
                let signature = RootSignature::read(self.table(table::BYTES).get(a as usize..)?.get(..b as usize)?)?;
                let kind = if kind == 1 { "global root signature" } else { "local root signature" };
                (kind, vec![("root_signature", signature.to_string())])
            }
            8 => {
                let exports: Vec<_> =
                    self.list(b)?.into_iter().map(|export| self.string(export)).collect::<Option<_>>()?;
                let exports = if exports.is_empty() { "all that have no other".to_owned() } else { exports.join(", ") };
                ("association", vec![("subobject", self.string(a)?), ("exports", exports)])
            }
            9 => (
                "shader configuration",
                vec![("max_payload_bytes", a.to_string()), ("max_attribute_bytes", b.to_string())],
            ),
            10 => ("pipeline configuration", vec![depth]),
            11 => {
                let geometry = names::name(&["triangles", "procedural primitives"], a).unwrap_or("unknown");
                let mut settings = vec![("geometry", geometry.to_owned())];
                for (label, shader) in [("any_hit", b), ("closest_hit", c), ("intersection", d)] {
                    settings.extend(Some((label, self.string(shader)?)).filter(|(_, name)| !name.is_empty()));
                }
                ("hit group", settings)
            }
            12 => ("pipeline configuration", vec![depth, flags(PIPELINE_FLAGS, b)]),
            _ => ("unknown", Vec::new()),
        };
        Some(Subobject { name: self.string(name)?, kind, settings })
    }
}

impl Runtime {
    /// `None` if the part is damaged.
    pub fn read(body: &[u8]) -> Option<Self> {
        let [_, count] = words(body, 0)?;
        let tables = records(body, 8, count, 4)?.map(|entry| {
            let [offset] = words(entry, 0)?;
            let [kind, size] = words(body, offset as usize)?;
            Some((kind, body[offset as usize + 8..].get(..size as usize)?))
        });
        let mut reader = Reader { tables: tables.collect::<Option<_>>()?, fuel: MAX_SHARED_BYTES };
        let resources = reader.rows(table::RESOURCES)?;
        let bound = |&[class, _, _, space, first, last, _]: &[u32; 7]| {
            Some(Bound { class: *ResourceClass::ALL.get(class as usize)?, space, first, last })
        };
        Some(Self {
            bindings: resources.iter().map(bound).collect::<Option<_>>()?,
            functions: reader
                .rows(table::FUNCTIONS)?
                .into_iter()
                .map(|row| reader.export(row, &resources))
                .collect::<Option<_>>()?,
            subobjects: reader
                .rows(table::SUBOBJECTS)?
                .into_iter()
                .map(|row| reader.subobject(row))
                .collect::<Option<_>>()?,
        })
    }

    /// Each with its `name`, its `kind` and its settings.
    pub fn subobjects(&self) -> Vec<BTreeMap<&'static str, String>> {
        let map = |Subobject { name, kind, settings }: Subobject| {
            settings.into_iter().chain([("name", name), ("kind", kind.to_owned())]).collect()
        };
        self.subobjects.iter().cloned().map(map).collect()
    }

    pub fn sections(&self) -> impl Iterator<Item = Section> {
        let field = |subobject: &Subobject| {
            let settings = subobject
                .settings
                .iter()
                .map(|(key, value)| Field::new(key.replace('_', " "), value.replace('\n', " ")));
            Field::new(&subobject.name, subobject.kind).with(settings)
        };
        let subobjects =
            (!self.subobjects.is_empty()).then(|| Block::Fields(self.subobjects.iter().map(field).collect()));
        let row = |export: &Export| {
            [
                export.name.clone(),
                export.stage.name().to_owned(),
                format!("6.{}", export.model),
                export.resources.join(", "),
            ]
            .map(Cell::from)
            .into()
        };
        let exports =
            Block::table("", &["Function", "Kind", "Needs model", "Resources"], self.functions.iter().map(row));
        [("Subobjects", subobjects), ("Exports (RDAT)", exports)]
            .into_iter()
            .filter_map(|(title, block)| Some(Section::new(title, vec![block?])))
    }
}
