//! What holds for every input, tried on seeded damage to the project's own samples.

mod exercise;

use std::path::Path;
use std::sync::LazyLock;

use irlens_core::permalink::Permalink;
use irlens_core::{Edit, Options, analyze};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use self::exercise::exercise;

fn examples() -> impl Iterator<Item = &'static str> {
    irlens_core::topics().flat_map(|topic| topic.rules()).filter_map(|rule| rule.example())
}

fn read_all(path: &Path, files: &mut Files) {
    let Ok(entries) = path.read_dir() else { return files.push(std::fs::read(path).unwrap()) };
    let mut paths: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    paths.iter().for_each(|path| read_all(path, files));
}

type Files = Vec<Vec<u8>>;

/// Text and binary samples, in that order.
static SAMPLES: LazyLock<(Files, Files)> = LazyLock::new(|| {
    let mut files: Files = examples().map(Vec::from).collect();
    for folder in ["tests/files", "tests/bitcode", "tests/dxil", "../static/examples"] {
        read_all(&Path::new(env!("CARGO_MANIFEST_DIR")).join(folder), &mut files);
    }
    files.into_iter().partition(|file| str::from_utf8(file).is_ok())
});

#[derive(Clone, Copy, Debug)]
enum Damage {
    Cut(Index),
    FlipBit(Index, u8),
    DropWord(Index),
    /// Writes one word of the file over another.
    CopyWord(Index, Index),
}

impl Damage {
    fn any() -> impl Strategy<Value = Self> {
        prop_oneof![
            1 => any::<Index>().prop_map(Self::Cut),
            3 => (any::<Index>(), 0..8u8).prop_map(|(at, bit)| Self::FlipBit(at, bit)),
            2 => any::<Index>().prop_map(Self::DropWord),
            4 => any::<(Index, Index)>().prop_map(|(from, to)| Self::CopyWord(from, to)),
        ]
    }

    fn apply(self, mut file: Vec<u8>) -> Vec<u8> {
        let len = file.len();
        let mut words: Vec<_> = file.split_inclusive(u8::is_ascii_whitespace).collect();
        match self {
            _ if len == 0 => {}
            Self::Cut(at) => file.truncate(at.index(len)),
            Self::FlipBit(at, bit) => file[at.index(len)] ^= 1 << bit,
            Self::DropWord(at) => {
                words.remove(at.index(words.len()));
                return words.concat();
            }
            Self::CopyWord(from, to) => {
                *to.get_mut(&mut words) = *from.get(&words);
                return words.concat();
            }
        }
        file
    }
}

fn damaged(samples: &'static [Vec<u8>]) -> impl Strategy<Value = Vec<u8>> {
    let damage = prop::collection::vec(Damage::any(), 0..4);
    (select(samples), damage).prop_map(|(file, damage)| damage.iter().fold(file, |file, damage| damage.apply(file)))
}

fn options() -> impl Strategy<Value = Options> {
    (prop::option::of(14..=22u8), prop::bool::weighted(0.2)).prop_map(|(llvm, fragment)| {
        let mut options = Options::default();
        (options.llvm, options.fragment) = (llvm, fragment);
        options
    })
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn damaged_text_keeps_every_promise(input in damaged(&SAMPLES.0), options in options()) {
        exercise(&input, options);
    }

    #[test]
    fn damaged_binaries_keep_every_promise(input in damaged(&SAMPLES.1), options in options()) {
        exercise(&input, options);
    }

    #[test]
    fn a_link_gives_back_its_input(input in prop_oneof![any::<Vec<u8>>(), damaged(&SAMPLES.0)]) {
        let link = Permalink::new(input);
        prop_assert_eq!(Permalink::decode(&link.encode()), Ok(link));
    }

    #[test]
    fn a_link_that_is_cut_short_is_refused(input in select(&SAMPLES.0[..]), cut in any::<Index>()) {
        let link = Permalink::new(input).encode();
        prop_assert!(Permalink::decode(&link[..cut.index(link.len())]).is_err());
    }
}

#[test]
fn a_fix_removes_its_diagnostic() {
    let mut fixes = 0;
    for sample in &SAMPLES.0 {
        let analysis = analyze(sample.clone(), Options::default());
        for diagnostic in analysis.diagnostics() {
            let Some(fix) = &diagnostic.fix else { continue };
            let fixed = analyze(Edit::apply(&fix.edits, analysis.text()), Options::default());
            let is_same = |other: &irlens_core::Diagnostic| {
                (&other.message, other.location.line) == (&diagnostic.message, diagnostic.location.line)
            };
            assert!(!fixed.diagnostics().iter().any(is_same), "`{}` leaves {diagnostic:?}", fix.title);
            fixes += 1;
        }
    }
    assert!(fixes > 0);
}

#[test]
fn what_the_fuzzers_found_stays_mended() {
    let mut files = Vec::new();
    read_all(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/properties/found"), &mut files);
    files.iter().for_each(|file| exercise(file, Options::default()));
}
