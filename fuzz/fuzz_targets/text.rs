#![no_main]

use libfuzzer_sys::{Corpus, fuzz_target};

fuzz_target!(|input: &[u8]| -> Corpus { irlens_fuzz::exercise_if(!input.contains(&0), input) });
