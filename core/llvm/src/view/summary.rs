//! A module at a glance.

use serde::{Deserialize, Serialize};

use crate::ir::{Global, GlobalKind, Module, Name, Origin, Symbol};

/// What an LLVM module is for, and how much it holds.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Summary {
    /// The tool that bitcode says it was written by.
    pub producer: Option<String>,
    /// The file that it was compiled from.
    pub source_filename: Option<String>,
    /// The target triple.
    pub triple: Option<String>,
    /// The data layout string.
    pub data_layout: Option<String>,
    /// The functions that have a body, in file order and without their `@`.
    pub defined_functions: Vec<String>,
    /// How many functions have no body.
    pub declarations: usize,
    /// How many global variables there are.
    pub variables: usize,
    /// How many aliases and ifuncs there are.
    pub aliases: usize,
    /// How many instructions there are.
    pub instructions: usize,
    /// How many metadata nodes there are.
    pub metadata_nodes: usize,
}

impl Summary {
    #[doc(hidden)]
    pub fn of(module: &Module) -> Self {
        let text = |symbol: Option<Symbol>| symbol.map(|symbol| module.text(symbol).into_owned());
        let count = |test: fn(&Global) -> bool| module.ordered_globals().filter(|(_, global)| test(global)).count();
        let name = |(id, _)| match module.globals[id].name {
            Name::Text(symbol) => module.text(symbol).into_owned(),
            Name::Number(number) => number.to_string(),
            Name::None => String::new(),
        };
        Self {
            producer: if let Origin::Bitcode(provenance) = &module.origin { provenance.producer.clone() } else { None },
            source_filename: text(module.header.source_filename),
            triple: text(module.header.triple),
            data_layout: text(module.header.data_layout),
            defined_functions: module.bodies().map(name).collect(),
            declarations: count(|global| global.function().is_some() && global.is_declaration()),
            variables: count(|global| global.variable().is_some()),
            aliases: count(|global| matches!(global.kind, GlobalKind::Alias(_) | GlobalKind::IFunc(_))),
            instructions: module.bodies().map(|(_, body)| body.insts.len()).sum(),
            metadata_nodes: module.metadata.nodes.len(),
        }
    }
}
