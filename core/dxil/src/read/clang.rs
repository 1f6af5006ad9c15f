//! Clang's HLSL output before lowering. It has no `!dx.entryPoints` yet: the triple names the shader model, and
//! attributes mark the entry functions.

use std::fmt::Write;

use super::{Reader, tag};
use crate::{Entry, Report, ShaderModel, Sourced, Stage, WaveSize};
use irlens_llvm::diagnostic::Part;
use irlens_llvm::ir::{AttrSlot, Entity, GlobalId, Module};

impl Reader<'_> {
    pub(super) fn before_lowering(&self) -> Option<Report> {
        let triple = std::str::from_utf8(self.module.triple()).ok()?;
        let mut parts = triple.split('-');
        let architecture = parts.next()?.strip_prefix("dxil")?;
        let [major, minor] = version(parts.find_map(|part| part.strip_prefix("shadermodel"))?)?;
        let stage = parts.next().map_or(Stage::Library, Stage::from_name);
        let from_triple = self.sourced(Entity::Triple.into(), ());
        let kind = stage.prefix().unwrap_or("lib");

        let mut entries = Vec::new();
        if kind == "lib" {
            entries.push(Entry { stage: from_triple.with(Stage::Library), ..Entry::default() });
        }
        entries.extend(self.module.bodies().filter_map(|(id, _)| self.marked_entry(id)));
        let dxil_version = architecture.strip_prefix('v').and_then(version).unwrap_or([1, minor]);
        let [major, minor] = [major, minor].map(|number| from_triple.with(number));
        Some(Report {
            derived: true,
            dxil_version: Some(dxil_version.map(|number| from_triple.with(number))),
            shader_model: Some(ShaderModel { kind: from_triple.with(kind.to_owned()), major, minor }),
            entries,
            ..Report::default()
        })
    }

    fn marked_entry(&self, id: GlobalId) -> Option<Entry> {
        let stage = self.attribute(id, "hlsl.shader")?;
        let name = String::from_utf8_lossy(self.module.name_bytes(self.module.globals[id].name)).into_owned();
        let name = self.sourced(Entity::Global(id).part(Part::Name), name);
        let numbers = |key| {
            let text = self.attribute(id, key)?;
            let mut numbers = text.split(',').map(|number| number.trim().parse().ok());
            let numbers = [numbers.next()??, numbers.next().unwrap_or(Some(0))?, numbers.next().unwrap_or(Some(0))?];
            Some(text.with(numbers.map(|number| text.with(number))))
        };
        Some(Entry {
            function: name.with(Some(name.value.clone())),
            name,
            function_id: Some(id),
            stage: stage.with(Stage::from_name(&stage)),
            num_threads: numbers("hlsl.numthreads"),
            wave_size: numbers("hlsl.wavesize").map(|sizes| sizes.with(WaveSize::new(sizes[0], sizes[1], sizes[2]))),
            ..Entry::default()
        })
    }

    fn attribute(&self, id: GlobalId, key: &str) -> Option<Sourced<&str>> {
        let attributes = self.module.attrs(self.module.globals[id].function()?.attributes, AttrSlot::Function);
        let part = Part::StringAttribute(AttrSlot::Function, self.module.strings.find(key.as_bytes())?);
        Some(self.sourced(Entity::Global(id).part(part), std::str::from_utf8(attributes.string(key)?).ok()?))
    }
}

/// `6.3`, or `6`.
fn version(text: &str) -> Option<[u32; 2]> {
    let (major, minor) = text.split_once('.').unwrap_or((text, "0"));
    Some([major.parse().ok()?, minor.parse().ok()?])
}

/// The metadata that lowering would emit for a derived report, but for what depends on the code.
pub(crate) fn emitted_metadata(module: &Module, report: &Report) -> String {
    let (Some(model), Some([major, minor])) = (&report.shader_model, &report.dxil_version) else {
        return String::new();
    };
    let mut nodes = Vec::new();
    let mut add = |operands: String| {
        nodes.push(operands);
        format!("!{}", nodes.len() - 1)
    };
    let shader_model = add(format!("!\"{}\", i32 {}, i32 {}", model.kind, model.major, model.minor));
    let version = add(format!("i32 {major}, i32 {minor}"));
    let mut entry = |entry: &Entry| {
        let Some(id) = entry.function_id else { return add("null, !\"\", null, null, null".to_owned()) };
        let mut properties = Vec::new();
        if report.stage() == Stage::Library {
            properties.push(format!("i32 {}, i32 {}", tag::SHADER_KIND, *entry.stage as u32));
        }
        if let Some([x, y, z]) = entry.num_threads.as_deref() {
            properties.push(format!("i32 {}, {}", tag::NUM_THREADS, add(format!("i32 {x}, i32 {y}, i32 {z}"))));
        }
        if let Some(size) = &entry.wave_size {
            let (max, preferred) = (if size.is_range { *size.max } else { 0 }, size.preferred.map_or(0, |size| *size));
            let (tag, operands) = match *model.minor {
                8.. => (tag::WAVE_SIZE_RANGE, format!("i32 {}, i32 {max}, i32 {preferred}", size.min)),
                _ => (tag::WAVE_SIZE, format!("i32 {}", size.min)),
            };
            properties.push(format!("i32 {tag}, {}", add(operands)));
        }
        let properties = if properties.is_empty() { "null".to_owned() } else { add(properties.join(", ")) };
        let mut name = String::new();
        irlens_llvm::ir::write_escaped(&mut name, entry.name.as_bytes());
        add(format!("ptr {}, !\"{name}\", null, null, {properties}", module.describe_global(id)))
    };
    let entries = report.entries.iter().map(&mut entry).collect::<Vec<_>>().join(", ");
    let mut text = format!(
        "!dx.shaderModel = !{{{shader_model}}}\n!dx.version = !{{{version}}}\n!dx.entryPoints = !{{{entries}}}\n"
    );
    for (number, operands) in nodes.iter().enumerate() {
        _ = write!(text, "\n!{number} = !{{{operands}}}");
    }
    text
}
