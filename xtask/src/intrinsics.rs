//! Generates the table of intrinsics from TableGen's JSON dumps of `Intrinsics.td`.
//!
//! docs/intrinsics.md describes the input and the two files that come out.

mod attributes;
mod memory;
mod records;
mod signature;

use std::collections::{BTreeMap, HashMap};
use std::fmt::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use self::records::Records;

const FOLDER: &str = "core/llvm/src/intrinsics/table";

const CREDIT: &str = "# Written by `cargo xtask intrinsics`, from the LLVM Project's Intrinsics.td \
                      (Apache-2.0 WITH LLVM-exception).\n";

/// What one release says of one intrinsic.
struct Definition {
    signature: String,
    /// The signature as opaque pointers see it.
    opaque_signature: String,
    attributes: String,
}

/// Reads one dump for each release from `dumps`, such as `22.json`, and writes the table under the project's `root`.
pub fn generate(root: &Path, dumps: &Path) -> Result<()> {
    let dumps = list_dumps(dumps)?;
    let newest = *dumps.keys().last().context("there are no dumps such as `22.json`")?;
    let mut intrinsics: BTreeMap<String, BTreeMap<u8, Definition>> = BTreeMap::new();
    for (&release, path) in &dumps {
        let records = Records::read(path, release)?;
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

    let mut signatures = format!("{CREDIT}# name\treleases\tresults:parameters\tset in attributes.tsv\n");
    let mut attributes = format!("{CREDIT}# set\treleases\tfunction;result;first parameter;…\n");
    let mut sets = HashMap::new();
    for (name, definitions) in &intrinsics {
        let history = runs(definitions, newest, |first, next| first.attributes == next.attributes);
        let history: Vec<_> = history.into_iter().map(|(releases, it)| (releases, &it.attributes)).collect();
        // A set is named after the first intrinsic that has it, so that a new one renumbers nothing.
        let set = *sets.entry(history.clone()).or_insert(name);
        if set == name {
            history.iter().try_for_each(|(releases, text)| writeln!(attributes, "{set}\t{releases}\t{text}"))?;
        }
        // Once pointers are opaque a pointee makes no difference, so the older signature can stand.
        let still_holds = |first: &Definition, next: &Definition| {
            [&first.signature, &first.opaque_signature].contains(&&next.signature)
        };
        for (releases, definition) in runs(definitions, newest, still_holds) {
            writeln!(signatures, "{name}\t{releases}\t{}\t{set}", definition.signature)?;
        }
    }
    for (file, text) in [("signatures.tsv", signatures), ("attributes.tsv", attributes)] {
        std::fs::write(root.join(FOLDER).join(file), text).with_context(|| format!("cannot write {file}"))?;
    }
    Ok(())
}

/// The dump of each release. A gap would read as if every intrinsic had been removed and added again.
fn list_dumps(folder: &Path) -> Result<BTreeMap<u8, PathBuf>> {
    let mut dumps = BTreeMap::new();
    for entry in std::fs::read_dir(folder).with_context(|| format!("cannot read {}", folder.display()))? {
        let path = entry?.path();
        let release = path.file_name().and_then(|name| name.to_str()?.strip_suffix(".json")?.parse::<u8>().ok());
        dumps.extend(release.map(|release| (release, path)));
    }
    for (release, next) in dumps.keys().zip(dumps.keys().skip(1)) {
        ensure!(release + 1 == *next, "{}.json is missing from {}", release + 1, folder.display());
    }
    Ok(dumps)
}

/// Joins neighbouring releases in which the first one's definition still holds: `14`, `15-17`, or `18-` if it lasts
/// to the newest.
fn runs<T>(definitions: &BTreeMap<u8, T>, newest: u8, still_holds: impl Fn(&T, &T) -> bool) -> Vec<(String, &T)> {
    let mut runs: Vec<(u8, u8, &T)> = Vec::new();
    for (&release, definition) in definitions {
        match runs.last_mut() {
            Some((_, last, first)) if *last + 1 == release && still_holds(first, definition) => *last = release,
            _ => runs.push((release, release, definition)),
        }
    }
    let write = |first, last| match last {
        _ if last == newest => format!("{first}-"),
        _ if last == first => format!("{first}"),
        _ => format!("{first}-{last}"),
    };
    runs.into_iter().map(|(first, last, definition)| (write(first, last), definition)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_run_ends_at_a_change_and_at_a_gap() {
        let definitions = BTreeMap::from([(14, 'a'), (15, 'b'), (16, 'b'), (18, 'b'), (19, 'b')]);
        let written: Vec<_> = runs(&definitions, 19, char::eq).iter().map(|(at, it)| format!("{at} {it}")).collect();
        assert_eq!(written, ["14 a", "15-16 b", "18- b"]);
    }
}
