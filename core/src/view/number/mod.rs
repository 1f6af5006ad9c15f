//! The meaning of a number's bits.

mod float;
mod integer;
mod shortest;
#[cfg(test)]
mod tests;

pub(crate) use float::{Class, Float, Format};
pub(crate) use integer::Integer;
