//! What the fuzz targets share.

#[path = "../core/tests/properties/exercise.rs"]
mod exercise;

use irlens_core::Options;
use libfuzzer_sys::Corpus;

/// Exercises an input of one format, and keeps the fuzzer from wandering off to the others.
pub fn exercise_if(is_in_format: bool, input: &[u8]) -> Corpus {
    if !is_in_format {
        return Corpus::Reject;
    }
    exercise::exercise(input, Options::default());
    Corpus::Keep
}
