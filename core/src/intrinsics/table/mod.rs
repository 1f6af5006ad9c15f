//! The generated table, searched in place: three text files that `cargo xtask intrinsics` writes.
//!
//! They hold facts from the LLVM Project's `Intrinsics.td` (Apache-2.0 WITH LLVM-exception).

use std::sync::OnceLock;

use super::pattern::Template;
use super::since;
use crate::diagnostic::Releases;

/// Sorted lines of a name, the number of its line of signatures and that of its line of attributes.
static NAMES: &str = include_str!("names.txt");
static SIGNATURES: Histories = Histories::new(include_str!("signatures.txt"));
static ATTRIBUTES: Histories = Histories::new(include_str!("attributes.txt"));

/// A name that at least one release knows.
#[derive(Clone, Copy, Debug)]
pub(super) struct Entry {
    /// Without its `llvm.`.
    pub name: &'static str,
    signatures: usize,
    attributes: usize,
}

impl Entry {
    pub fn named(name: &str) -> Option<Self> {
        Self::starting_with(name).next().filter(|entry| entry.name == name)
    }

    /// In alphabetical order.
    pub fn starting_with(prefix: &str) -> impl Iterator<Item = Self> {
        let entries = NAMES[first_line_from(prefix)..].lines().filter_map(Self::parse);
        entries.take_while(move |entry| entry.name.starts_with(prefix))
    }

    fn parse(line: &'static str) -> Option<Self> {
        let mut words = line.split_ascii_whitespace();
        let name = words.next()?;
        Some(Self { name, signatures: words.next()?.parse().ok()?, attributes: words.next()?.parse().ok()? })
    }

    /// From the oldest.
    pub fn templates(self) -> impl Iterator<Item = (Releases, Template)> {
        SIGNATURES.get(self.signatures).map(|(releases, text)| (releases, Template(text)))
    }

    pub fn releases(self) -> Releases {
        self.templates().fold(Releases::NONE, |all, (releases, _)| all.or(releases))
    }

    /// `function;result;first parameter;…`.
    pub fn attributes(self) -> impl Iterator<Item = (Releases, &'static str)> {
        ATTRIBUTES.get(self.attributes)
    }
}

/// The offset of the first line that does not sort before `key`.
fn first_line_from(key: &str) -> usize {
    // Lines are too short for a search that is tuned for long text.
    let (names, is_newline) = (NAMES.as_bytes(), |byte: &u8| *byte == b'\n');
    let (mut low, mut high) = (0, names.len());
    while low < high {
        let start = names[..low.midpoint(high)].iter().rposition(is_newline).map_or(0, |newline| newline + 1);
        let rest = &names[start..];
        if rest[..rest.len().min(key.len())] < *key.as_bytes() {
            low = rest.iter().position(is_newline).map_or(names.len(), |newline| start + newline + 1);
        } else {
            high = start;
        }
    }
    low
}

/// Lines such as `15 first|18 second|21`: what holds from each release on. A bare release means removal.
struct Histories {
    text: &'static str,
    lines: OnceLock<Vec<&'static str>>,
}

impl Histories {
    const fn new(text: &'static str) -> Self {
        Self { text, lines: OnceLock::new() }
    }

    fn get(&self, line: usize) -> impl Iterator<Item = (Releases, &'static str)> + use<> {
        let line = self.lines.get_or_init(|| self.text.lines().collect())[line];
        let onward = |change: &str| change.get(..2).and_then(|first| first.parse().ok()).map_or(Releases::NONE, since);
        let next_changes = line.split('|').skip(1).chain([""]);
        let changes = line.split('|').zip(next_changes);
        changes
            .filter_map(move |(change, next)| Some((onward(change).without(onward(next)), change.split_once(' ')?.1)))
    }
}
