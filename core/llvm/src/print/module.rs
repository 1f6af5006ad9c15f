//! The sections of a listing.

use super::canonical::Canonical;
use super::upgrade::{self, Owner};
use super::writer::Writer;
use crate::Span;
use crate::ir::layout::DataLayout;
use crate::ir::{
    Assembly, AttrSlot, GlobalId, GlobalKind, Id, Name, NamedMetadata, NodeId, Selection, StructBody, StructId, slots,
};

impl<'m> Writer<'m> {
    pub fn listing(&mut self, canonical: &'m Canonical) {
        self.make_canonical(canonical);
        let module = self.module;
        let layout = module.bytes(module.header.data_layout.unwrap_or_default());
        self.program_space = DataLayout::parse_leniently(layout).0.program_space;
        self.number_groups(canonical);
        self.header();
        self.structs(&canonical.structs);
        self.comdats(&canonical.globals);
        let mut previous = None;
        for &id in &canonical.globals {
            let kind = &module.globals[id].kind;
            let section = Some(std::mem::discriminant(kind));
            if std::mem::replace(&mut previous, section) != section || matches!(kind, GlobalKind::Function(_)) {
                self.gap();
            }
            self.global(id);
        }
        self.attribute_groups();
        self.named_metadata(&slots::listed_names(module));
        self.nodes(&canonical.slots.nodes);
        if !module.summary.is_empty() {
            self.gap();
            self.summary();
        }
    }

    /// An empty line between sections.
    fn gap(&mut self) {
        self.put_if(self.position() > 0, "\n");
    }

    /// Globals take the first numbers; calls get theirs as they are printed.
    fn number_groups(&mut self, canonical: &Canonical) {
        for &id in &canonical.globals {
            let global = &self.module.globals[id];
            let list = global.variable().map(|it| it.attributes).or(global.function().map(|it| it.attributes));
            let owner = if global.function().is_some() { Owner::Function } else { Owner::Other };
            self.begin();
            match canonical.intrinsics.get(&id) {
                Some(attributes) => self.groups.number(attributes.function),
                None => self.group_number(self.module.attrs(list.unwrap_or_default(), AttrSlot::Function).id, owner),
            };
        }
    }

    fn header(&mut self) {
        let module = self.module;
        let header = &module.header;
        self.setting("source_filename", module.bytes(header.source_filename.unwrap_or_default()));
        self.data_layout();
        self.map.triple = self.setting("target triple", module.triple());

        if self.release >= 23 { self.assembly_fragments() } else { self.assembly_lines() }
    }

    /// Each piece is ended with a newline if it lacks one, so an empty piece adds nothing.
    fn assembly_lines(&mut self) {
        let module = self.module;
        let pieces = module.header.assembly.iter().map(|piece| module.bytes(piece.text));
        for (index, line) in pieces.flat_map(|piece| piece.split_inclusive(|&byte| byte == b'\n')).enumerate() {
            if index == 0 {
                self.gap();
            }
            // `llvm-dis` writes an empty line as `""`, which `llvm-as` then drops.
            let keeps_newline = line == b"\n" && module.is_text();
            let line = line.strip_suffix(b"\n").filter(|_| !keeps_newline).unwrap_or(line);
            self.line("module asm ", |w| w.quoted_bytes(line));
        }
    }

    /// Neighbours with equal properties share one `module asm`.
    fn assembly_fragments(&mut self) {
        let module = self.module;
        if !module.header.assembly.is_empty() {
            self.gap();
        }
        for pieces in module.header.assembly.chunk_by(|a, b| a.properties == b.properties) {
            let given =
                Assembly::PROPERTIES.into_iter().zip(pieces[0].properties).filter(|(_, value)| !value.is_empty());
            self.line("module asm", |w| {
                let has_properties = given.clone().next().is_some();
                w.put_if(has_properties, "(");
                w.list(given, |w, (key, value)| {
                    write!(w, "{key}: ");
                    w.quoted(value);
                });
                w.put_if(has_properties, ")");
            });
            for text in pieces.iter().map(|piece| module.bytes(piece.text)) {
                for line in text.strip_suffix(b"\n").unwrap_or(text).split(|&byte| byte == b'\n') {
                    self.line("    ", |w| w.quoted_bytes(line));
                }
            }
        }
    }

    fn setting(&mut self, keyword: &str, value: &[u8]) -> Option<Span> {
        (!value.is_empty()).then(|| {
            self.line("", |w| {
                w.put(keyword);
                w.put(" = ");
                w.quoted_bytes(value);
            })
        })
    }

    fn data_layout(&mut self) {
        let module = self.module;
        let written = module.bytes(module.header.data_layout.unwrap_or_default());
        let upgraded = match (str::from_utf8(written), str::from_utf8(module.triple())) {
            (Ok(layout), Ok(triple)) => upgrade::data_layout(layout, triple, self.release).into_bytes(),
            _ => written.to_vec(),
        };
        if upgraded != written {
            self.line("; LLVM completes the data layout. The file has ", |w| w.quoted_bytes(written));
        }
        self.map.data_layout = self.setting("target datalayout", &upgraded);
    }

    fn structs(&mut self, structs: &[StructId]) {
        if !structs.is_empty() {
            self.gap();
        }
        let module = self.module;
        let of = |named| structs.iter().filter(move |&&id| matches!(module.structs[id].name, Name::Text(_)) == named);
        for &id in of(false).chain(of(true)) {
            let span = self.line("", |w| {
                w.struct_name(id);
                w.put(" = type ");
                match module.structs[id].body {
                    StructBody::Fields { fields, packed } => w.struct_body(fields, packed),
                    StructBody::Opaque | StructBody::Unknown => w.put("opaque"),
                }
            });
            self.map.structs.set(id.index(), span);
        }
    }

    /// Those that are used, by functions first.
    fn comdats(&mut self, globals: &[GlobalId]) {
        let module = self.module;
        let globals = globals.iter().map(|&id| &module.globals[id]);
        let of = |functions| globals.clone().filter(move |global| global.function().is_some() == functions);
        for id in of(true).chain(of(false)).filter_map(|global| global.properties.comdat) {
            if self.map.comdats.get(id.index()).is_some() {
                continue;
            }
            self.gap();
            let comdat = module.comdats[id];
            let span = self.line("", |w| {
                w.name("$", Name::Text(comdat.name));
                w.put(" = comdat ");
                let is_old_name = comdat.selection == Selection::NoDeduplicate && w.release < 13;
                w.put(if is_old_name { "noduplicates" } else { comdat.selection.name() });
            });
            self.map.comdats.set(id.index(), span);
        }
    }

    fn attribute_groups(&mut self) {
        let groups = std::mem::take(&mut self.groups.listed);
        if !groups.is_empty() {
            self.gap();
        }
        for (group, number) in groups.iter().zip(0u32..) {
            let span = self.line("", |w| {
                w.number("attributes #", number, " = { ");
                w.put(group);
                w.put(" }");
            });
            self.map.attribute_groups.insert(number, span);
        }
    }

    fn named_metadata(&mut self, lines: &[Id<NamedMetadata>]) {
        if !lines.is_empty() {
            self.gap();
        }
        let named = &self.module.metadata.named;
        for lines in lines.chunk_by(|&a, &b| named[a].name == named[b].name) {
            let span = self.line("", |w| {
                w.metadata_name(named[lines[0]].name);
                w.put(" = !{");
                w.list(lines.iter().flat_map(|&line| &named[line].nodes), |w, &node| w.node_reference(node));
                w.put("}");
            });
            lines.iter().for_each(|line| self.map.named_metadata.set(line.index(), span));
        }
    }

    fn nodes(&mut self, nodes: &[NodeId]) {
        if !nodes.is_empty() {
            self.gap();
        }
        for &id in nodes {
            let span = self.line("", |w| {
                w.node_reference(id);
                w.put(" = ");
                w.node(id);
            });
            self.map.nodes.set(id.index(), span);
        }
    }
}
