//! Generates the table of intrinsics from TableGen's JSON dumps of `Intrinsics.td`.
//!
//! docs/intrinsics.md describes the input and the four files that come out.

mod attributes;
mod records;
mod signature;

use std::collections::{BTreeMap, HashMap, HashSet};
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
    let mut targets = HashSet::new();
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
            if !records::text(&intrinsic["TargetPrefix"]).is_empty() {
                targets.insert(family(&name).to_owned());
            }
            intrinsics.entry(name).or_default().insert(release, definition);
        }
    }

    let (specific, common): (Vec<_>, Vec<_>) = intrinsics.iter().partition(|(name, _)| targets.contains(family(name)));
    let (mut signatures, mut attributes) = (Lines::default(), Lines::default());
    for (_, releases) in common.iter().chain(&specific) {
        // Once pointers are opaque a pointee makes no difference, so the older signature can stand.
        let signature = history(releases, |it| &it.signature, |old, new| old.opaque_signature == new.signature);
        let attribute = history(releases, |it| &it.attributes, |_, _| false);
        signatures.push(signature);
        attributes.push(attribute);
    }
    let folder = root.join("core/src/intrinsics/table");
    for (file, text) in [
        ("names.txt", [common, specific].map(|part| shorten(part.iter().map(|(name, _)| name.as_str()))).join("\n")),
        ("uses.txt", format!("{}\n{}\n", signatures.uses.join(" "), attributes.uses.join(" "))),
        ("signatures.txt", signatures.text),
        ("attributes.txt", attributes.text),
    ] {
        std::fs::write(folder.join(file), text).with_context(|| format!("cannot write {file}"))?;
    }
    Ok(())
}

/// A name up to its first dot.
fn family(name: &str) -> &str {
    name.split('.').next().unwrap_or(name)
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

/// Writes each name as a change to the one before: each `<` takes a character off its end.
fn shorten<'a>(names: impl Iterator<Item = &'a str>) -> String {
    let (mut text, mut previous) = (String::new(), "");
    for name in names {
        let shared = name.bytes().zip(previous.bytes()).take_while(|(a, b)| a == b).count();
        text.extend([&"<".repeat(previous.len() - shared), &name[shared..], "\n"]);
        previous = name;
    }
    text
}

/// A file of distinct lines, and which of them each name uses.
#[derive(Default)]
struct Lines {
    text: String,
    uses: Vec<String>,
    numbers: HashMap<String, usize>,
    previous: String,
}

impl Lines {
    fn push(&mut self, line: String) {
        self.uses.push(match self.numbers.get(&line) {
            Some(_) if line == self.previous => "=".to_owned(),
            Some(number) => number.to_string(),
            None => {
                self.text.extend([&line, "\n"]);
                self.numbers.insert(line.clone(), self.numbers.len());
                "+".to_owned()
            }
        });
        self.previous = line;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_and_uses_are_written_as_changes() {
        assert_eq!(shorten(["cos", "cosh", "ctlz"].into_iter()), "cos\nh\n<<<tlz\n");
        let mut lines = Lines::default();
        ["a", "b", "b", "a"].into_iter().for_each(|line| lines.push(line.to_owned()));
        assert_eq!((lines.text.as_str(), lines.uses.join(" ").as_str()), ("a\nb\n", "+ + = 0"));
    }
}
