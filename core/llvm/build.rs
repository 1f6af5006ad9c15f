//! Packs the readable rows of the intrinsics' table into the form that `src/intrinsics/table/mod.rs` reads.
//!
//! The site ships the table, so the packed form is laid out for gzip: like values stand together in one column, and
//! each is written as a change to the one above. Columns start afresh in each block of rows, so that a look-up
//! unpacks one block and not the table.

use std::collections::HashMap;
use std::path::PathBuf;
use std::{env, fs};

const SIGNATURES: &str = "src/intrinsics/table/signatures.tsv";
const ATTRIBUTES: &str = "src/intrinsics/table/attributes.tsv";

/// Larger blocks compress better, and smaller ones are quicker to unpack.
const BLOCK_ROWS: usize = 256;

fn main() {
    let [signatures, attributes] = [SIGNATURES, ATTRIBUTES].map(|path| {
        println!("cargo::rerun-if-changed={path}");
        fs::read_to_string(path).expect(path)
    });
    let (mut releases, mut signature_texts, mut attribute_texts) = <(Pool, Pool, Pool)>::default();

    // A set is known by the position of its first row.
    let (mut sets, mut set_rows) = (HashMap::new(), Vec::new());
    for set in rows::<3>(&attributes).chunk_by(|a, b| a[0] == b[0]) {
        sets.insert(set[0][0], set_rows.len());
        for (index, [_, span, text]) in set.iter().enumerate() {
            set_rows.push((releases.number(span), index + 1 == set.len(), attribute_texts.number(text)));
        }
    }

    let rows = rows::<4>(&signatures);
    assert!(rows.is_sorted_by_key(|row| row[0]), "the names in {SIGNATURES} must be in order");
    let (mut blocks, mut columns) = (Vec::new(), <[Vec<u8>; 4]>::default());
    let mut rest = &rows[..];
    while let Some([first, ..]) = rest.first() {
        // The rows of one name stay together.
        let len = (BLOCK_ROWS..rest.len()).find(|&len| rest[len][0] != rest[len - 1][0]).unwrap_or(rest.len());
        let block = rest.split_off(..len).unwrap();
        blocks.push(format!("Block::new({first:?}, {len}, {:?})", columns.each_ref().map(Vec::len)));
        pack_names(first, block.iter().map(|row| row[0]), &mut columns[0]);
        columns[1].extend(block.iter().map(|row| u8::try_from(releases.number(row[1])).unwrap()));
        pack_numbers(block.iter().map(|row| signature_texts.number(row[2])), &mut columns[2]);
        pack_numbers(block.iter().map(|row| sets[row[3]]), &mut columns[3]);
    }

    let releases: Vec<_> = releases.texts.iter().map(|span| releases_expression(span)).collect();
    let index = format!(
        "static BLOCKS: [Block; {}] = [{}];\nstatic RELEASES: &[Releases] = &[{}];\n\
         static SET_ROWS: &[(u8, bool, u16)] = &{set_rows:?};\n",
        blocks.len(),
        blocks.join(", "),
        releases.join(", "),
    );
    let [names, release_column, signature_column, set_column] = columns;
    let out = PathBuf::from(env::var_os("OUT_DIR").unwrap());
    for (file, bytes) in [
        ("index.rs", index.into_bytes()),
        ("names.bin", names),
        ("releases.bin", release_column),
        ("signatures.bin", signature_column),
        ("sets.bin", set_column),
        ("signatures.txt", signature_texts.texts.join("\n").into_bytes()),
        ("attributes.txt", attribute_texts.texts.join("\n").into_bytes()),
    ] {
        fs::write(out.join(file), bytes).expect(file);
    }
}

fn rows<const COLUMNS: usize>(text: &str) -> Vec<[&str; COLUMNS]> {
    let lines = text.lines().filter(|line| !line.starts_with('#'));
    lines.map(|line| line.split('\t').collect::<Vec<_>>().try_into().expect(line)).collect()
}

/// Distinct texts, numbered in the order of their first use.
#[derive(Default)]
struct Pool<'a> {
    texts: Vec<&'a str>,
    numbers: HashMap<&'a str, usize>,
}

impl<'a> Pool<'a> {
    fn number(&mut self, text: &'a str) -> usize {
        *self.numbers.entry(text).or_insert_with(|| {
            self.texts.push(text);
            self.texts.len() - 1
        })
    }
}

/// From `14`, `15-17` or `18-`.
fn releases_expression(span: &str) -> String {
    match span.split_once('-').unwrap_or((span, span)) {
        (first, "") => format!("since({first})"),
        (first, last) => format!("since({first}).and(Releases::until({last}))"),
    }
}

/// For each name: 128 plus the number of characters to take off the name above, then the characters to put on.
fn pack_names<'a>(mut above: &'a str, names: impl Iterator<Item = &'a str>, column: &mut Vec<u8>) {
    for name in names {
        assert!(name.is_ascii(), "{name}");
        let shared = name.bytes().zip(above.bytes()).take_while(|(a, b)| a == b).count();
        column.push(u8::try_from(128 + above.len() - shared).unwrap());
        column.extend(name[shared..].bytes());
        above = name;
    }
}

/// Each number's difference from the one above, with the sign in the lowest bit. Below 128 that takes one byte, and
/// otherwise two, of which the first is the high one plus 128.
fn pack_numbers(numbers: impl Iterator<Item = usize>, column: &mut Vec<u8>) {
    let mut above = 0;
    for number in numbers {
        match number.abs_diff(above) << 1 | usize::from(number < above) {
            code @ ..128 => column.push(code as u8),
            code => column.extend([u8::try_from(128 + (code >> 8)).unwrap(), code as u8]),
        }
        above = number;
    }
}
