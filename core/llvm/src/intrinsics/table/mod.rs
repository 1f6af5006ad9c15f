//! The table of intrinsics. `cargo xtask intrinsics` writes the two `.tsv` files, and `build.rs` packs them.
//!
//! They hold facts from the LLVM Project's `Intrinsics.td` (Apache-2.0 WITH LLVM-exception).

use std::ops::Range;
use std::sync::{LazyLock, OnceLock};

use super::pattern::Template;
use super::since;
use crate::diagnostic::Releases;

macro_rules! packed {
    ($include:ident, $file:literal) => {
        $include!(concat!(env!("OUT_DIR"), "/", $file))
    };
}

// `BLOCKS`, in the order of their names. `RELEASES`, the distinct values of that column. `SET_ROWS`, which has for
// each row of `attributes.tsv` a position in `RELEASES`, whether it is the last of its set, and a line of `ATTRIBUTES`.
include!(concat!(env!("OUT_DIR"), "/index.rs"));

/// The columns of `signatures.tsv`.
static COLUMNS: [&[u8]; 4] = [
    packed!(include_bytes, "names.bin"),
    packed!(include_bytes, "releases.bin"),
    packed!(include_bytes, "signatures.bin"),
    packed!(include_bytes, "sets.bin"),
];
static SIGNATURES: LazyLock<Vec<&str>> = LazyLock::new(|| packed!(include_str, "signatures.txt").lines().collect());
static ATTRIBUTES: LazyLock<Vec<&str>> = LazyLock::new(|| packed!(include_str, "attributes.txt").split('\n').collect());

/// A name that at least one release knows.
#[derive(Clone, Copy, Debug)]
pub(super) struct Entry {
    /// Without its `llvm.`.
    pub name: &'static str,
    /// One for each signature that it has had, from the oldest.
    rows: &'static [Row],
}

impl Entry {
    pub fn named(name: &str) -> Option<Self> {
        Block::onward_from(name).first()?.entries_from(name).next().filter(|entry| entry.name == name)
    }

    /// In alphabetical order.
    pub fn starting_with(prefix: &str) -> impl Iterator<Item = Self> {
        let onward = Block::onward_from(prefix).iter().flat_map(move |block| block.entries_from(prefix));
        onward.take_while(move |entry| entry.name.starts_with(prefix))
    }

    /// From the oldest.
    pub fn templates(self) -> impl Iterator<Item = (Releases, Template)> {
        self.rows.iter().map(|row| (row.releases, Template(SIGNATURES[usize::from(row.signature)])))
    }

    pub fn releases(self) -> Releases {
        self.rows.iter().fold(Releases::NONE, |all, row| all.or(row.releases))
    }

    /// `function;result;first parameter;…`, from the oldest.
    pub fn attributes(self) -> impl Iterator<Item = (Releases, &'static str)> {
        let mut sets = SET_ROWS[self.rows[0].set.into()..].split_inclusive(|&(_, is_last, _)| is_last);
        let rows = sets.next().unwrap_or_default().iter();
        rows.map(|&(releases, _, line)| (RELEASES[usize::from(releases)], ATTRIBUTES[usize::from(line)]))
    }
}

/// Some rows of `signatures.tsv`, which are unpacked on first use.
struct Block {
    first_name: &'static str,
    len: usize,
    /// Where it starts in each of [`COLUMNS`].
    starts: [usize; 4],
    /// The rows, and the text of their names.
    unpacked: OnceLock<(Vec<Row>, String)>,
}

#[derive(Debug)]
struct Row {
    name: Range<usize>,
    releases: Releases,
    /// A line of [`SIGNATURES`].
    signature: u16,
    /// A position in [`SET_ROWS`].
    set: u16,
}

impl Block {
    const fn new(first_name: &'static str, len: usize, starts: [usize; 4]) -> Self {
        Self { first_name, len, starts, unpacked: OnceLock::new() }
    }

    /// The block in which a name would stand, and all after it.
    fn onward_from(name: &str) -> &'static [Self] {
        &BLOCKS[BLOCKS.partition_point(|block| block.first_name <= name).saturating_sub(1)..]
    }

    fn entries_from(&'static self, name: &str) -> impl Iterator<Item = Entry> + use<> {
        let (rows, names) = self.unpacked.get_or_init(|| self.unpack());
        let name_of = |row: &Row| &names[row.name.clone()];
        let onward = &rows[rows.partition_point(|row| name_of(row) < name)..];
        onward.chunk_by(|a, b| a.name == b.name).map(move |rows| Entry { name: name_of(&rows[0]), rows })
    }

    /// Undoes `pack_names` and `pack_numbers` of `build.rs`.
    fn unpack(&self) -> (Vec<Row>, String) {
        let [mut names, releases, mut signatures, mut sets] = [0, 1, 2, 3].map(|at| &COLUMNS[at][self.starts[at]..]);
        let mut text = self.first_name.to_owned();
        let (mut name, mut signature, mut set) = (0..text.len(), 0, 0);
        let rows = releases[..self.len].iter().map(|&releases| {
            let (dropped, added) = (names[0] - 128, names[1..].iter().take_while(|byte| byte.is_ascii()).count());
            // The rows of one name share its text.
            if dropped > 0 || added > 0 {
                let start = text.len();
                text.extend_from_within(name.start..name.end - usize::from(dropped));
                text.extend(names[1..=added].iter().copied().map(char::from));
                name = start..text.len();
            }
            names = &names[1 + added..];
            (signature, set) = (next_number(signature, &mut signatures), next_number(set, &mut sets));
            Row { name: name.clone(), releases: RELEASES[usize::from(releases)], signature, set }
        });
        (rows.collect(), text)
    }
}

fn next_number(above: u16, column: &mut &[u8]) -> u16 {
    let (code, len) = match column[0] {
        code @ ..128 => (code.into(), 1),
        high => (u16::from_be_bytes([high - 128, column[1]]), 2),
    };
    *column = &column[len..];
    if code & 1 == 0 { above + code / 2 } else { above - code / 2 }
}
