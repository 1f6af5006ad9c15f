#![no_main]

use libfuzzer_sys::{Corpus, fuzz_target};

fuzz_target!(|input: &[u8]| -> Corpus { irlens_fuzz::exercise_if(input.starts_with(&[3, 2, 0x23, 7]) || input.starts_with(b"; SPIR-V"), input) });
