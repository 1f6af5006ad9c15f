//! SPIR-V, binary and text: its constants, its entry points, and the rules for ids, constants and their types.
//!
//! Text is assembled into words, so that one decoder and one set of rules serve both forms.
//!
//! This crate has no promised interface: use `irlens-core`.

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
mod statements;

pub use self::assemble::is_assembly;
use self::describe::Annotations;
pub use self::report::{Constant, EntryPoint, PipeStorage, Report, Sampler};
pub use self::statements::Statement;
use irlens_base::diagnostic::{Findings, Topic};
use irlens_base::view::tree::RowSource;
use irlens_base::view::{View, Views};

pub static TOPICS: &[&Topic] = &[&findings::TOPIC];

/// A module that has been read and checked. It is also the source of the Constants view's rows.
pub struct Spirv {
    module: module::Module,
    /// Empty for text.
    listing: String,
    annotations: Annotations,
    /// The instructions that define constants.
    constants: Vec<u32>,
}

impl Spirv {
    fn read(out: &mut Findings, words: impl FnOnce(&mut Findings) -> module::Module) -> Self {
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
        Self { annotations: Annotations::new(&module), module, listing, constants }
    }

    /// The header and the instructions, in the machine's byte order.
    pub fn words(&self) -> &[u32] {
        &self.module.words
    }

    pub fn listing(&self) -> &str {
        &self.listing
    }
}

pub fn read_text(text: &str, out: &mut Findings) -> Spirv {
    Spirv::read(out, |out| assemble::assemble(text, out))
}

pub fn read_binary(file: &[u8], out: &mut Findings) -> Spirv {
    Spirv::read(out, |out| decode::words(file, out))
}

impl Views for &Spirv {
    fn rows(&self, view: View) -> Option<Box<dyn RowSource + '_>> {
        (view == View::Constants).then(|| Box::new(*self) as _)
    }
}
