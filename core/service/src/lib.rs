//! Open documents that follow an editor's changes, and typed requests about them.
//!
//! A [`Service`] knows neither the DOM nor stdio. Its clients count UTF-16 units, as editors do, and only this crate
//! converts those to the core's bytes. A client in another thread or process needs only [`protocol`].
//!
//! The crate has no promised interface.

mod answers;
mod comparing;
mod document;
mod editing;
mod offsets;
pub mod protocol;
mod report;
mod running;
mod service;
#[cfg(test)]
mod tests;
mod wire;

pub use self::answers::Answer;
pub use self::service::Service;
