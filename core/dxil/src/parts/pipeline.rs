//! `PSV0`: what the runtime needs to know of a shader to check it against the rest of a pipeline.
//!
//! It starts with a summary that has grown over the releases, and whose size says which fields it has.

use super::{Bound, records, string, words};
use crate::names::{self, Names};
use crate::present::components;
use crate::{Block, Cell, Choice, Field, ResourceClass, Section, Stage};

/// The class and the description of each type of binding, from 1.
const BINDINGS: [(ResourceClass, &str); 9] = {
    use ResourceClass::*;
    [
        (Sampler, "sampler"),
        (Cbv, "constant buffer"),
        (Srv, "typed"),
        (Srv, "raw"),
        (Srv, "structured"),
        (Uav, "typed"),
        (Uav, "raw"),
        (Uav, "structured"),
        (Uav, "structured, with a counter"),
    ]
};

#[derive(Clone, Debug, Default)]
pub(crate) struct Pipeline {
    /// The first version has none.
    pub stage: Option<Stage>,
    pub threads: Option<[u32; 3]>,
    pub bindings: Vec<(Bound, &'static str)>,
    /// Inputs, outputs and patch constants. The first version has none.
    pub signatures: Option<[Vec<Element>; 3]>,
    summary: Vec<u8>,
    entry: Option<String>,
    /// For each component of the outputs of stream 0, those of the inputs that it depends on.
    dependencies: Vec<Vec<u32>>,
    /// The components of those outputs that depend on the view.
    view_dependent: Vec<u32>,
}

#[derive(Clone, Debug)]
pub(crate) struct Element {
    name: String,
    pub rows: u32,
    pub cols: u32,
    pub position: Option<(u32, u32)>,
    pub interpolation: u32,
}

/// Reads from front to back.
struct Cursor<'b>(&'b [u8]);

impl<'b> Cursor<'b> {
    fn word(&mut self) -> Option<u32> {
        words(self.take(4)?, 0).map(|[word]| word)
    }

    fn take(&mut self, bytes: usize) -> Option<&'b [u8]> {
        self.0.split_off(..bytes)
    }

    /// What follows its own length, counted in units of this size.
    fn counted(&mut self, unit: usize) -> Option<&'b [u8]> {
        let count = self.word()? as usize;
        self.take(count.checked_mul(unit)?)
    }

    /// Records follow their size, which is left out if there are none.
    fn records(&mut self, count: u32) -> Option<std::slice::Chunks<'b, u8>> {
        let size = if count == 0 { 0 } else { self.word()? };
        records(self.take((count as usize).checked_mul(size as usize)?)?, 0, count, size)
    }
}

/// The size of a mask with a bit for each component of this many registers.
fn mask_bytes(registers: u8) -> usize {
    usize::from(registers).div_ceil(8) * 4
}

fn set_bits(mask: &[u8]) -> Vec<u32> {
    (0..mask.len() as u32 * 8).filter(|&bit| mask[bit as usize / 8] >> (bit % 8) & 1 == 1).collect()
}

impl Pipeline {
    /// `None` if the part is damaged.
    pub fn read(body: &[u8]) -> Option<Self> {
        let mut cursor = Cursor(body);
        let summary = cursor.counted(1).filter(|summary| summary.len() >= 24)?;
        let count = cursor.word()?;
        let binding = |record: &[u8]| {
            let [kind, space, first, last] = words(record, 0)?;
            let (class, description) = *BINDINGS.get((kind as usize).checked_sub(1)?)?;
            Some((Bound { class, space, first, last }, description))
        };
        let bindings = cursor.records(count)?.map(binding).collect::<Option<_>>()?;
        let mut pipeline = Self { summary: summary.to_vec(), bindings, threads: words(summary, 36), ..Self::default() };
        let Some(&[stage, uses_view, patch_rows, _, inputs, outputs, patches, input_rows, ref output_rows @ ..]) =
            summary.get(24..36)
        else {
            return Some(pipeline);
        };
        let (strings, _indices) = (cursor.counted(1)?, cursor.counted(4)?);
        let counts = [inputs, outputs, patches].map(usize::from);
        let elements = cursor.records(counts.iter().sum::<usize>() as u32)?.map(|record| element(record, strings));
        let mut elements = elements.collect::<Option<Vec<_>>>()?.into_iter();
        let stage = Stage::from_number(stage.into());
        pipeline.signatures = Some(counts.map(|count| elements.by_ref().take(count).collect()));
        pipeline.entry = words(summary, 48).and_then(|[name]| string(strings, name));
        pipeline.stage = Some(stage);
        if uses_view != 0 {
            let patch_rows = if matches!(stage, Stage::Hull | Stage::Mesh) { patch_rows } else { 0 };
            let masks = cursor.take(output_rows.iter().chain([&patch_rows]).map(|&rows| mask_bytes(rows)).sum())?;
            pipeline.view_dependent = set_bits(&masks[..mask_bytes(output_rows[0])]);
        }
        pipeline.dependencies = vec![Vec::new(); mask_bytes(output_rows[0]) * 8];
        for input in 0..u32::from(input_rows) * 4 {
            let outputs = set_bits(cursor.take(mask_bytes(output_rows[0]))?);
            outputs.into_iter().for_each(|output| pipeline.dependencies[output as usize].push(input));
        }
        Some(pipeline)
    }

    /// The first version does not say its `stage`.
    pub fn section(&self, stage: Option<Stage>) -> Section {
        let stage = self.stage.or(stage).unwrap_or_default();
        let mut fields = vec![Field::new("Stage", stage.name())];
        fields.extend(self.entry.iter().map(|entry| Field::new("Entry", entry.as_str())));
        fields.extend(self.state(stage).into_iter().flatten().map(|(label, value)| Field::new(label, value)));
        fields.extend(
            self.threads
                .filter(|&threads| threads != [0; 3])
                .map(|[x, y, z]| Field::new("Threads", format!("{x} × {y} × {z}"))),
        );
        fields.extend(words(&self.summary, 16).map(|lanes| match lanes {
            [0, u32::MAX] => Field::new("Wave size", "any"),
            [min, max] => Field::new("Wave size", format!("{min} to {max}")),
        }));
        fields.extend(self.summary.get(25).map(|&uses| Field::new("Reads its view", yes_or_no(uses))));
        let bindings = self.bindings.iter().map(|(bound, description)| {
            vec![bound.to_string().into(), bound.class.name().into(), (*description).into()]
        });
        let mut blocks = vec![Block::Fields(fields)];
        blocks.extend(Block::table("Bindings", &["Binding", "Class", "Kind"], bindings));
        let titled =
            ["input", "output", "patch constant or primitive"].into_iter().zip(self.signatures.iter().flatten());
        let elements = titled.flat_map(|(title, elements)| elements.iter().map(move |element| element.row(title)));
        blocks.extend(Block::table(
            "Signatures",
            &["Signature", "Semantic", "Register", "Rows", "Interpolation"],
            elements,
        ));
        let dependencies = (0..).zip(&self.dependencies).filter_map(|(output, inputs)| {
            let view = self.view_dependent.contains(&output).then(|| "the view".to_owned());
            let causes: Vec<_> = registers(inputs).into_iter().chain(view).collect();
            (!causes.is_empty()).then(|| vec![registers(&[output]).concat().into(), causes.join(", ").into()])
        });
        blocks.extend(Block::table("What each output depends on", &["Output", "Inputs"], dependencies));
        Section::new("Pipeline state (PSV0)", blocks)
    }

    /// The first four words mean something else in each stage.
    fn state(&self, stage: Stage) -> Option<Vec<(&'static str, String)>> {
        const POSITION: &str = "Writes a position";
        let [a, b, c, d] = words(&self.summary, 0)?;
        let named = |names: Names, number| Choice::new(names, number).to_string();
        let flag = |word: u32| yes_or_no(word as u8).to_owned();
        Some(match stage {
            Stage::Vertex => vec![(POSITION, flag(a))],
            Stage::Pixel => vec![("Writes depth", flag(a)), ("Runs for each sample", flag(a >> 8))],
            Stage::Hull => vec![
                ("Input control points", a.to_string()),
                ("Output control points", b.to_string()),
                ("Domain", named(names::DOMAINS, c)),
                ("Output primitive", named(names::TESSELLATOR_OUTPUTS, d)),
            ],
            Stage::Domain => {
                vec![("Input control points", a.to_string()), (POSITION, flag(b)), ("Domain", named(names::DOMAINS, c))]
            }
            Stage::Geometry => vec![
                ("Input primitive", named(names::INPUT_PRIMITIVES, a)),
                ("Output topology", named(names::TOPOLOGIES, b)),
                ("Stream mask", format!("{c:#x}")),
                (POSITION, flag(d)),
            ],
            Stage::Amplification => vec![("Payload", format!("{a} bytes"))],
            Stage::Mesh => vec![
                ("Groupshared memory", format!("{a} bytes")),
                ("Payload", format!("{c} bytes")),
                ("Most vertices", (d & 0xffff).to_string()),
                ("Most primitives", (d >> 16).to_string()),
            ],
            _ => Vec::new(),
        })
    }
}

fn yes_or_no(byte: u8) -> &'static str {
    if byte == 0 { "no" } else { "yes" }
}

/// `0.xy` and `2.w`, for components 0, 1 and 11.
fn registers(sorted: &[u32]) -> Vec<String> {
    let register = |own: &[u32]| {
        format!("{}.{}", own[0] / 4, components(own.iter().map(|component| 1 << (component % 4)).sum(), 0))
    };
    sorted.chunk_by(|a, b| a / 4 == b / 4).map(register).collect()
}

fn element(record: &[u8], strings: &[u8]) -> Option<Element> {
    let [rows, row, columns, kind, _, interpolation] = record.get(8..)?.first_chunk()?.map(u32::from);
    let position = (columns >> 6 & 1 == 1).then_some((row, columns >> 4 & 3));
    // A system value goes by its kind, and has no name.
    let name = match kind {
        0 => string(strings, words::<1>(record, 0)?[0])?,
        _ => format!("SV_{}", Choice::new(names::SEMANTIC_KINDS, kind)),
    };
    Some(Element { name, rows, cols: columns & 15, position, interpolation })
}

impl Element {
    fn row(&self, signature: &str) -> Vec<Cell> {
        let register = self
            .position
            .map_or("none".to_owned(), |(row, col)| format!("{row}.{}", components((1 << self.cols) - 1, col)));
        let interpolation = Choice::new(names::INTERPOLATIONS, self.interpolation).to_string();
        [signature.to_owned(), self.name.clone(), register, self.rows.to_string(), interpolation].map(Cell::from).into()
    }
}
