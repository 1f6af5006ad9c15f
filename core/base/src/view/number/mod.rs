//! The meaning of a number's bits.

mod float;
mod integer;
mod shortest;
#[cfg(test)]
mod tests;

pub use float::{Class, Float, Format};
pub use integer::Integer;
