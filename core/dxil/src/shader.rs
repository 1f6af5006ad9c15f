//! All that a file says about a shader, from its module and from the other parts of its container.

use std::sync::Arc;

use foldhash::HashMap;
use irlens_llvm::bitcode;
use irlens_llvm::diagnostic::Findings;
use irlens_llvm::ir::Module;
use irlens_llvm::view::Document;

use crate::{Container, Report, Resource, Section, present, read};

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
    /// The entry points and resources of a DXIL module, or of Clang's HLSL output before lowering.
    pub fn report(self) -> Option<Report> {
        let document = self.document?;
        let mut report = read::read(document.module, &|place| document.locate(place).span)?.report;
        let (debug, reflection) = (self.other_module("ILDB"), self.other_module("STAT"));
        (report.sources, report.arguments) = read::embedded_sources(debug.as_ref().unwrap_or(document.module));
        if let Some(named) = reflection.or(debug).and_then(|other| read::read(&other, &|_| None)) {
            borrow_names(&mut report.resources, named.report.resources);
        }
        Some(report)
    }

    /// Ready to be shown. There are none if the input is no shader.
    pub fn sections(self) -> Vec<Section> {
        let report = self.report();
        let mut sections = Vec::new();
        if let (Some(report), Some(Document { module, .. })) = (&report, self.document) {
            sections = present::sections(report, report.derived.then(|| read::emitted_metadata(module, report)));
        }
        if let Some((container, _)) = self.container {
            sections.extend(
                container.root_signature.iter().map(|signature| Section::new("Root signature", signature.blocks())),
            );
            sections.push(container.section());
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
}

/// Gives nameless resources the names that another copy of the module has for them.
fn borrow_names(resources: &mut [Resource], named: Vec<Resource>) {
    let key = |resource: &Resource| (resource.class as u8, *resource.id);
    let mut names: HashMap<_, _> = named.into_iter().map(|resource| (key(&resource), resource.name.value)).collect();
    for resource in resources.iter_mut().filter(|resource| resource.name.is_empty()) {
        resource.reflection_name = names.remove(&key(resource)).filter(|name| !name.is_empty());
    }
}
