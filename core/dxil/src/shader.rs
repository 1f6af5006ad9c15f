//! All that a file says about a shader, from its module and from the other parts of its container.

use std::sync::Arc;

use irlens_llvm::bitcode;
use irlens_llvm::diagnostic::Findings;
use irlens_llvm::ir::{Module, Origin};
use irlens_llvm::view::Document;

use crate::buffers::Declarer;
use crate::buffers::comment::{self, Reflected, Reflection};
use crate::read::{self, Locate};
use crate::{Container, Report, Section, counts, present};

/// A module that may be DXIL, a container, or both.
#[derive(Clone, Copy)]
pub struct Shader<'a> {
    pub document: Option<Document<'a>>,
    /// With the bytes of its file.
    pub container: Option<(&'a Container, &'a Arc<Vec<u8>>)>,
    /// Which of the container's modules the document is.
    pub member: usize,
}

impl Shader<'_> {
    /// Reads the chosen module of the container, and heads its listing with the names that the other parts have.
    pub fn read_module(self, out: &mut Findings) -> Option<Module> {
        let (container, file) = self.container?;
        let member = container.members().get(self.member)?;
        // The container has reported where the file ends.
        let mut unheard = Findings::default();
        let mut module = bitcode::read(file, member, if container.is_cut_in(member) { &mut unheard } else { out });
        if let Some(mut report) = declared(&module, &|_| None) {
            self.borrow_names(&mut report);
            if let Origin::Bitcode(provenance) = &mut module.origin {
                provenance.heading = comment::write(&report.resources);
            }
        }
        Some(module)
    }

    /// The entry points and resources of a DXIL module, or of Clang's HLSL output before lowering.
    pub fn report(self) -> Option<Report> {
        let own = self.document.and_then(|document| declared(document.module, &|place| document.locate(place).span));
        // Reflection comes first in a container, so it can outlast a cut that takes the shader's own metadata.
        let is_lost = self.container.is_some_and(|(container, _)| container.is_cut())
            && own.as_ref().is_none_or(|own| own.entries.is_empty());
        let reflected = is_lost.then(|| declared(&self.other_module("STAT")?, &|_| None)).flatten();
        let mut report = reflected.map(|report| Report { validator_version: None, ..report }).or(own)?;
        self.borrow_names(&mut report);
        for resource in &mut report.resources {
            resource.members = resource.buffer.as_ref().map(|buffer| buffer.report());
        }
        if let Some(Document { module, .. }) = self.document {
            (report.sources, report.arguments) =
                read::embedded_sources(self.other_module("ILDB").as_ref().unwrap_or(module));
            report.instructions = Some(counts::count(module))
                .filter(|counts| !counts.is_empty() && !report.derived && !module.is_partial);
        }
        Some(report)
    }

    /// Ready to be shown. There are none if the input is no shader.
    pub fn sections(self) -> Vec<Section> {
        let report = self.report();
        let mut sections = Vec::new();
        if let Some(report) = &report {
            let emitted = self
                .document
                .filter(|_| report.derived)
                .map(|document| read::emitted_metadata(document.module, report));
            sections = present::sections(report, emitted);
        }
        if let Some((container, file)) = self.container {
            sections.extend(container.sections(file));
        }
        sections.extend(report.as_ref().and_then(present::source_section));
        sections
    }

    /// The module in a part of the container other than the one that is being read.
    fn other_module(self, code: &str) -> Option<Module> {
        let (container, file) = self.container?;
        let (_, member) = container.member(code).filter(|&(index, _)| index != self.member)?;
        // Its own faults show when it is selected.
        Some(bitcode::read(file, member, &mut Findings::default()))
    }

    /// Gives resources and their members the names that the module lacks.
    fn borrow_names(self, report: &mut Report) {
        let mut reflection = self.reflection().unwrap_or_default();
        for resource in &mut report.resources {
            let Some(mut reflected) = reflection.remove(&(resource.class as u8, *resource.id)) else { continue };
            if resource.buffer.as_ref().is_none_or(|own| own.is_inferred) {
                resource.buffer = reflected.buffer_for(resource).or(resource.buffer.take());
            }
            resource.reflection_name = Some(reflected.name).filter(|name| resource.name.is_empty() && !name.is_empty());
        }
    }

    /// From another copy of the module, or from the comment that heads a listing.
    fn reflection(self) -> Option<Reflection> {
        if let Some(document) = self.document.filter(|document| document.module.is_text()) {
            return Some(comment::read(document.readable_text()));
        }
        let other = self.other_module("STAT").or_else(|| self.other_module("ILDB"))?;
        let resources = declared(&other, &|_| None)?.resources.into_iter();
        Some(
            resources
                .map(|resource| {
                    (
                        (resource.class as u8, *resource.id),
                        Reflected { name: resource.name.value, buffer: resource.buffer },
                    )
                })
                .collect(),
        )
    }
}

/// What a module says of itself, with the members of its buffers.
fn declared(module: &Module, locate: Locate<'_>) -> Option<Report> {
    let read::Reading { mut report, annotations, .. } = read::read(module, locate)?;
    let mut declarer = Declarer::new(module, &report, &annotations);
    for resource in &mut report.resources {
        resource.buffer = declarer.buffer(resource);
    }
    Some(report)
}
