//! The data layout.
