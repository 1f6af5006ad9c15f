//! Printing text.
