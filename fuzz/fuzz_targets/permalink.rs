#![no_main]

use irlens_core::permalink::Permalink;
use libfuzzer_sys::fuzz_target;

fuzz_target!(|fragment: &str| {
    if let Ok(link) = Permalink::decode(fragment) {
        assert_eq!(Permalink::decode(&link.encode()), Ok(link));
    }
    let link = Permalink::new(fragment);
    assert_eq!(Permalink::decode(&link.encode()), Ok(link));
});
