//! SPIR-V, binary and text: its constants, its entry points, and the rules for ids, constants and their types.
//!
//! Text is assembled into words, so that one decoder and one set of rules serve both forms.

mod assemble;
mod decode;
mod describe;
mod findings;
mod grammar;
mod listing;
mod literal;
mod module;
mod report;
mod rows;
mod rules;
#[cfg(test)]
mod tests;

pub(crate) use self::assemble::is_assembly;
use self::describe::Annotations;
pub use self::report::{Constant, EntryPoint, PipeStorage, Report, Sampler};
use crate::Analysis;
use crate::analysis::Content;
use crate::diagnostic::{Findings, Topic};

pub(crate) static TOPICS: &[&Topic] = &[&findings::TOPIC];

/// A module that has been read and checked. It is also the source of the Constants view's rows.
pub(crate) struct Spirv {
    module: module::Module,
    /// Empty for text.
    listing: String,
    annotations: Annotations,
    /// The instructions that define constants.
    constants: Vec<u32>,
}

pub(crate) type Module = Box<Spirv>;

impl Spirv {
    fn read(out: &mut Findings, words: impl FnOnce(&mut Findings) -> module::Module) -> Module {
        let first = out.list.len();
        let mut module = words(out);
        decode::instructions(&mut module, out);
        rules::check(&module, out);
        let mut listing = String::new();
        if module.encoding != module::Encoding::Text {
            (listing, module.spans) = listing::list(&module);
        }
        findings::locate(&module, &mut out.list[first..]);
        let constants = module.instructions().filter(|found| found.is_constant_or_undef() && found.result().is_some());
        let constants = constants.map(|constant| constant.index).collect();
        Box::new(Self { annotations: Annotations::new(&module), module, listing, constants })
    }

    pub(crate) fn listing(&self) -> &str {
        &self.listing
    }
}

pub(crate) fn read_text(text: &str, out: &mut Findings) -> Module {
    Spirv::read(out, |out| assemble::assemble(text, out))
}

pub(crate) fn read_binary(file: &[u8], out: &mut Findings) -> Module {
    Spirv::read(out, |out| decode::words(file, out))
}

impl Analysis {
    /// The constants and entry points of a SPIR-V module.
    pub fn spirv(&self) -> Option<Report> {
        self.spirv_module().map(Spirv::report)
    }

    pub(crate) fn spirv_module(&self) -> Option<&Spirv> {
        if let Content::Spirv(module) = &self.content { Some(module) } else { None }
    }
}
