//! Prints a module as the `llvm-dis` of a given release does, or parts of it as they are written.
//!
//! The model shows the file as written, so a listing first works out what LLVM would have made of it: see
//! [`canonical`]. Excerpts and subsets skip that, and keep the names and numbers of the document.

mod attribute;
mod canonical;
mod constant;
mod excerpt;
mod float;
mod global;
mod inst;
mod module;
mod node;
mod reach;
#[cfg(test)]
mod tests;
mod types;
mod writer;

use self::canonical::Canonical;
pub(crate) use self::excerpt::Excerpt;
use self::module::Contents;
use self::reach::Reach;
use self::writer::{Budget, Writer};
use crate::ir::{Entity, Module, SourceMap, slots};

#[derive(Default)]
pub(crate) struct Listing {
    pub text: String,
    /// Where each entity was printed.
    pub map: SourceMap,
}

/// The whole module. Bitcode is printed in the style of the release that wrote it, and text in that of `release`.
pub(crate) fn print(module: &Module, release: u8) -> Listing {
    let release = crate::versions::writer_release(module).unwrap_or(release);
    let globals = slots::listed_globals(module);
    let named = slots::listed_names(module);
    let structs = Reach::structs_of_module(module, release, &globals, &named);
    let canonical = Canonical::new(module, release, &globals, &structs);
    let contents = Contents { structs, globals, named, nodes: canonical.slots.nodes.clone(), ..Contents::default() };

    let mut writer = Writer::new(module, release, Budget::for_listing(module));
    writer.make_canonical(&canonical);
    writer.contents(&contents);
    writer.finish()
}

/// A part of a module.
pub(crate) struct Subset {
    /// These are printed in full; a part of a function stands for all of it.
    pub entities: Vec<Entity>,
    /// Whether attachments and debug records stay, with all the metadata that they lead to.
    pub attachments: bool,
}

/// A module that holds the subset and whatever that refers to, other globals being only declared.
pub(crate) fn subset(module: &Module, release: u8, subset: &Subset) -> String {
    let release = crate::versions::writer_release(module).unwrap_or(release);
    let mut writer = Writer::new(module, release, Budget::for_listing(module));
    writer.shows_attachments = subset.attachments;
    writer.contents(&Reach::contents_of_subset(module, release, subset));
    writer.finish().text
}
