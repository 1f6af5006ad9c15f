//! Generates the table of intrinsics from TableGen's JSON dumps of `Intrinsics.td`.
//!
//! docs/intrinsics.md describes the input and the three files that come out.

mod attributes;
mod records;
mod signature;

use std::collections::{BTreeMap, HashMap};
use std::fmt::Write;
use std::ops::RangeInclusive;
use std::path::Path;

use anyhow::{Context, Result};

use self::records::Records;

const RELEASES: RangeInclusive<u8> = 14..=22;

/// What one release says of one intrinsic.
struct Definition {
    signature: String,
    /// The signature as opaque pointers see it.
    opaque_signature: String,
    attributes: String,
}

/// Reads `14.json` to `22.json` from `dumps`, and writes the table under the project's `root`.
pub fn generate(root: &Path, dumps: &Path) -> Result<()> {
    let mut intrinsics: BTreeMap<String, BTreeMap<u8, Definition>> = BTreeMap::new();
    for release in RELEASES {
        let records = Records::read(&dumps.join(format!("{release}.json")), release)?;
        for intrinsic in records.instances_of("Intrinsic") {
            let name = records::intrinsic_name(intrinsic);
            let context = || format!("in llvm.{name} of LLVM {release}");
            let definition = Definition {
                signature: signature::encode(&records, intrinsic, true).with_context(context)?,
                opaque_signature: signature::encode(&records, intrinsic, false)?,
                attributes: attributes::encode(&records, intrinsic).with_context(context)?,
            };
            intrinsics.entry(name).or_default().insert(release, definition);
        }
    }

    let (mut names, mut signatures, mut attributes) = (String::new(), Lines::default(), Lines::default());
    for (name, releases) in &intrinsics {
        // Once pointers are opaque a pointee makes no difference, so the older signature can stand.
        let signature = history(releases, |it| &it.signature, |old, new| old.opaque_signature == new.signature);
        let attribute = history(releases, |it| &it.attributes, |_, _| false);
        writeln!(names, "{name} {} {}", signatures.intern(signature), attributes.intern(attribute))?;
    }
    let folder = root.join("core/src/intrinsics/table");
    for (file, text) in [("names.txt", names), ("signatures.txt", signatures.text), ("attributes.txt", attributes.text)]
    {
        std::fs::write(folder.join(file), text).with_context(|| format!("cannot write {file}"))?;
    }
    Ok(())
}

/// Each release in which something changed, and to what: `15 first|18 second|21`. A bare release means removal.
fn history(
    releases: &BTreeMap<u8, Definition>,
    text: fn(&Definition) -> &str,
    still_holds: fn(&Definition, &Definition) -> bool,
) -> String {
    let mut changes = Vec::new();
    let mut current = None;
    for release in RELEASES {
        let next = releases.get(&release);
        match (current, next) {
            (None, None) => continue,
            (Some(old), Some(new)) if text(old) == text(new) || still_holds(old, new) => continue,
            (_, Some(new)) => changes.push(format!("{release} {}", text(new))),
            (_, None) => changes.push(release.to_string()),
        }
        current = next;
    }
    changes.join("|")
}

/// A file of distinct lines.
#[derive(Default)]
struct Lines {
    text: String,
    numbers: HashMap<String, usize>,
}

impl Lines {
    fn intern(&mut self, line: String) -> usize {
        let next = self.numbers.len();
        *self.numbers.entry(line).or_insert_with_key(|line| {
            self.text.extend([line, "\n"]);
            next
        })
    }
}
