//! Prints a module as the `llvm-dis` of a given release does, or parts of it as they are written.
//!
//! The model shows the file as written, so a listing first works out what LLVM would have made of it: see
//! [`canonical`]. An [`Excerpt`] skips that, and keeps the names and numbers of the document.

mod attribute;
mod canonical;
mod constant;
mod excerpt;
pub mod float;
mod global;
mod inst;
mod module;
mod node;
mod summary;
mod types;
mod upgrade;
mod used_structs;
mod writer;

use self::canonical::Canonical;
pub use self::excerpt::Excerpt;
use self::writer::{Budget, Writer};
use crate::ir::{Module, Origin, SourceMap};

#[derive(Default)]
pub struct Listing {
    pub text: String,
    /// Where each entity was printed.
    pub map: SourceMap,
}

/// The whole module. Bitcode is printed in the style of the release that wrote it, and text in that of `release`.
pub fn print(module: &Module, release: u8) -> Listing {
    write(module, release, true)
}

/// [`print`] for a caller that needs no places.
pub fn print_text(module: &Module, release: u8) -> String {
    write(module, release, false).text
}

fn write(module: &Module, release: u8, maps_bodies: bool) -> Listing {
    let release = module.writer_release().unwrap_or(release);
    let canonical = Canonical::new(module, release);
    let mut writer = Writer::new(module, release, Budget::for_listing(module));
    writer.maps_bodies = maps_bodies;
    if let Origin::Bitcode(provenance) = &module.origin {
        writer.put(&provenance.heading);
    }
    writer.listing(&canonical);
    writer.finish()
}
