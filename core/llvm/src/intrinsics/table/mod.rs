//! The generated table: four text files that `cargo xtask intrinsics` writes.
//!
//! They hold facts from the LLVM Project's `Intrinsics.td` (Apache-2.0 WITH LLVM-exception).

use std::sync::{LazyLock, OnceLock};

use super::pattern::Template;
use super::since;
use crate::diagnostic::Releases;

/// The names that belong to no target. Most modules need only these few.
static COMMON: LazyLock<Names> = LazyLock::new(|| Names::decode(0, 0));
static OF_TARGETS: LazyLock<Names> = LazyLock::new(|| Names::decode(1, COMMON.rows.len()));
static SIGNATURES: Histories = Histories::new(include_str!("signatures.txt"));
static ATTRIBUTES: Histories = Histories::new(include_str!("attributes.txt"));

/// A name that at least one release knows.
#[derive(Clone, Copy, Debug)]
pub(super) struct Entry {
    /// Without its `llvm.`.
    pub name: &'static str,
    signatures: u16,
    attributes: u16,
}

impl Entry {
    pub fn named(name: &str) -> Option<Self> {
        Self::starting_with(name).next().filter(|entry| entry.name == name)
    }

    /// In alphabetical order. The prefix must hold the whole family, which is a name up to its first dot.
    pub fn starting_with(prefix: &str) -> impl Iterator<Item = Self> {
        let is_common = COMMON.starting_with(family(prefix)).any(|entry| family(entry.name) == family(prefix));
        let names = if is_common { &COMMON } else { &OF_TARGETS };
        names.starting_with(prefix)
    }

    /// Those of any family that start in this way.
    pub fn search(prefix: &str) -> impl Iterator<Item = Self> {
        COMMON.starting_with(prefix).chain(OF_TARGETS.starting_with(prefix))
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

fn family(name: &str) -> &str {
    name.split('.').next().unwrap_or(name)
}

/// Names in alphabetical order. Their files are laid out to compress well, as docs/intrinsics.md describes.
struct Names {
    text: String,
    rows: Vec<Row>,
}

struct Row {
    start: u32,
    len: u8,
    signatures: u16,
    attributes: u16,
}

impl Names {
    /// Unpacks one paragraph of `names.txt`, given how many names come before it.
    fn decode(paragraph: usize, before: usize) -> Self {
        let names = include_str!("names.txt").split("\n\n").nth(paragraph).unwrap_or_default();
        let (signatures, attributes) = include_str!("uses.txt").split_once('\n').unwrap_or_default();
        let (mut text, mut rows, mut previous) = (String::new(), Vec::new(), 0);
        let uses = line_numbers(signatures).zip(line_numbers(attributes)).skip(before);
        for (line, (signatures, attributes)) in names.split_ascii_whitespace().zip(uses) {
            let (ending, start) = (line.trim_start_matches('<'), text.len());
            text.extend_from_within(previous..start - (line.len() - ending.len()));
            text.push_str(ending);
            rows.push(Row { start: start as u32, len: (text.len() - start) as u8, signatures, attributes });
            previous = start;
        }
        Self { text, rows }
    }

    fn starting_with(&'static self, prefix: &str) -> impl Iterator<Item = Entry> {
        let first = self.rows.partition_point(|row| self.name(row) < prefix);
        let entry = |row: &Row| Entry { name: self.name(row), signatures: row.signatures, attributes: row.attributes };
        self.rows[first..].iter().map(entry).take_while(move |entry| entry.name.starts_with(prefix))
    }

    fn name(&self, row: &Row) -> &str {
        &self.text[row.start as usize..][..row.len.into()]
    }
}

/// `+` is the first line that has not been used yet, and `=` the same line again.
fn line_numbers(words: &str) -> impl Iterator<Item = u16> {
    let (mut unused, mut line) = (0, 0);
    words.split_ascii_whitespace().map(move |word| {
        match word {
            "+" => (line, unused) = (unused, unused + 1),
            "=" => {}
            number => line = number.parse().unwrap_or(0),
        }
        line
    })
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

    fn get(&self, line: u16) -> impl Iterator<Item = (Releases, &'static str)> + use<> {
        let line = self.lines.get_or_init(|| self.text.lines().collect())[usize::from(line)];
        let onward = |change: &str| change.get(..2).and_then(|first| first.parse().ok()).map_or(Releases::NONE, since);
        let next_changes = line.split('|').skip(1).chain([""]);
        let changes = line.split('|').zip(next_changes);
        changes
            .filter_map(move |(change, next)| Some((onward(change).without(onward(next)), change.split_once(' ')?.1)))
    }
}
