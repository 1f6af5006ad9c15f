#![no_main]

#[path = "../../core/tests/properties/running.rs"]
mod running;

use libfuzzer_sys::{Corpus, fuzz_target};

fuzz_target!(|input: &[u8]| -> Corpus { if running::run_each_function(input) { Corpus::Keep } else { Corpus::Reject } });
