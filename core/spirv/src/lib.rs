//! SPIR-V, binary and text: its rules, its reflection and its views.
//!
//! Text is assembled into words, so that one decoder and one set of rules serve both forms.
//!
//! This crate has no promised interface: use `irlens-core`.

mod annotations;
mod assemble;
mod decode;
mod describe;
pub mod editing;
mod environment;
mod findings;
mod functions;
mod grammar;
mod graph;
mod listing;
mod literal;
mod module;
mod navigation;
mod reflection;
mod report;
mod rows;
mod rules;
mod sections;
mod statements;
mod types;

use self::annotations::Annotations;
pub use self::assemble::{each_written_instruction, is_assembly};
pub use self::environment::Environment;
use self::functions::Functions;
pub use self::listing::OPCODE_COLUMN;
pub use self::reflection::{BlockLayout, BlockMember, Resource, Varying};
pub use self::report::{Constant, EntryPoint, PipeStorage, Report, Sampler};
pub use self::statements::Statement;
use irlens_base::diagnostic::{Findings, Topic};

pub static TOPICS: &[&Topic] = &[&findings::TOPIC];

/// A module that has been read and checked. It is also the source of the Constants view's rows.
pub struct Spirv {
    module: module::Module,
    annotations: Annotations,
    functions: Functions,
    /// The instructions that define constants.
    constants: Vec<u32>,
    /// Each id with the index of each instruction that uses it, in order.
    users: std::sync::OnceLock<Vec<(u32, u32)>>,
    unchecked: Vec<String>,
}

impl Spirv {
    fn read(
        environment: Option<Environment>,
        out: &mut Findings,
        words: impl FnOnce(&mut Findings) -> module::Module,
    ) -> Self {
        let first = out.list.len();
        let mut module = words(out);
        decode::instructions(&mut module, out);
        let (annotations, functions) = (Annotations::new(&module), Functions::new(&module));
        let unchecked = rules::check(&module, &annotations, &functions, environment, out);
        findings::locate(&module, &mut out.list[first..]);
        let constants = module.instructions().filter(|found| found.is_constant_or_undef() && found.result().is_some());
        let constants = constants.map(|constant| constant.index).collect();
        Self { module, annotations, functions, constants, users: Default::default(), unchecked }
    }

    /// The instructions, capabilities and sets in the module that have rules which irlens does not check.
    pub fn unchecked(&self) -> &[String] {
        &self.unchecked
    }

    /// The header and the instructions, in the machine's byte order.
    pub fn words(&self) -> &[u32] {
        &self.module.words
    }

    /// Empty for text.
    pub fn listing(&self) -> &str {
        self.module.listing()
    }
}

pub fn read_text(text: &str, environment: Option<Environment>, out: &mut Findings) -> Spirv {
    let version = environment.map_or([1, 6], Environment::newest_spirv);
    Spirv::read(environment, out, |out| assemble::assemble(text, version, out))
}

pub fn read_binary(file: &[u8], environment: Option<Environment>, out: &mut Findings) -> Spirv {
    Spirv::read(environment, out, |out| decode::words(file, out))
}
