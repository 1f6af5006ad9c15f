//! DXIL: its container, its metadata and its rules.

mod container;
mod digest;
mod names;
mod operations;
mod present;
mod read;
mod report;
mod root_signature;
mod rules;
mod sections;
mod stage;
#[cfg(test)]
mod tests;

use foldhash::HashMap;

pub use self::container::{Container, Program, Signature};
pub use self::operations::operation_name;
pub use self::report::{
    Choice, Entry, NodeId, NodePort, Report, Resource, ResourceClass, ShaderModel, SignatureElement, SourceFile,
    Sourced, UnknownTag, WaveSize,
};
pub use self::root_signature::RootSignature;
pub(crate) use self::rules::verify;
pub use self::sections::{Block, Cell, Field, Section, Slot};
pub use self::stage::Stage;
use crate::analysis::Input;
use crate::diagnostic::{Findings, Topic};
use crate::ir::Module;
use crate::{Analysis, bitcode};

pub(crate) static TOPICS: &[&Topic] = &[&rules::TOPIC];

const TRIPLE: &[u8] = b"dxil-ms-dx";

impl Input {
    fn container(&self) -> Option<&Container> {
        if let Self::Binary { container, .. } = self { container.as_ref() } else { None }
    }
}

impl Analysis {
    /// The parts of a DirectX shader container.
    pub fn container(&self) -> Option<&Container> {
        self.input.container()
    }

    /// Whether the module is DXIL, so that DXIL's rules apply to it unless [`Options::llvm`](crate::Options) is set.
    pub fn is_dxil(&self) -> bool {
        self.module().is_some_and(rules::applies)
    }

    /// The entry points and resources of a DXIL module, or of Clang's HLSL output before lowering.
    pub fn dxil(&self) -> Option<Report> {
        let module = self.module()?;
        let mut report = read::read(module, &|place| self.locate(place).span)?.report;
        let (debug, reflection) = (self.other_module("ILDB"), self.other_module("STAT"));
        (report.sources, report.arguments) = read::embedded_sources(debug.as_ref().unwrap_or(module));
        if let Some(named) = reflection.or(debug).and_then(|other| read::read(&other, &|_| None)) {
            borrow_names(&mut report.resources, named.report.resources);
        }
        Some(report)
    }

    /// All that is known about a shader, ready to be shown. There are no sections if the input is not one.
    pub fn shader_sections(&self) -> Vec<Section> {
        let mut sections = self.spirv_module().map(|spirv| spirv.sections()).unwrap_or_default();
        let report = self.dxil();
        if let (Some(report), Some(module)) = (&report, self.module()) {
            sections = present::sections(report, report.derived.then(|| read::emitted_metadata(module, report)));
        }
        if let Some(container) = self.container() {
            sections.extend(
                container.root_signature.iter().map(|signature| Section::new("Root signature", signature.blocks())),
            );
            sections.push(container.section());
        }
        sections.extend(report.as_ref().and_then(present::source_section));
        sections
    }

    /// The module in a part of the container other than the one that is being read.
    fn other_module(&self, code: &str) -> Option<Module> {
        let Input::Binary { bytes, container, .. } = &self.input else { return None };
        let (_, member) = container.as_ref()?.member(code).filter(|&(index, _)| index != self.member())?;
        // Its own faults show when it is selected.
        Some(bitcode::read(bytes, member, &mut Findings::default()))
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
