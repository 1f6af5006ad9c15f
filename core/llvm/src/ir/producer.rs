//! The tool that a module says it came from, and the release of LLVM inside that tool.

use std::borrow::Cow;
use std::ops::RangeInclusive;

use super::{Field, Module, Origin};

/// For each release of LLVM, the first rustc 1.N that shipped with it.
const RUSTC: &[(u32, u8)] = &[
    (0, 3),
    (19, 4),
    (25, 6),
    (29, 7),
    (30, 8),
    (38, 9),
    (45, 10),
    (47, 11),
    (52, 12),
    (56, 13),
    (60, 14),
    (65, 15),
    (70, 16),
    (73, 17),
    (78, 18),
    (82, 19),
    (87, 20),
    (91, 21),
    (95, 22),
];

/// Nothing is assumed about a rustc after this one.
const LAST_KNOWN_RUSTC: u32 = 97;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Producer<'m> {
    /// As the file gives it: `LLVM22.1.8`, `clang version 17.0.6` or `rustc version 1.82.0 (…)`.
    pub name: Cow<'m, str>,
    /// The releases that such a tool may be built on, of which the last is the usual one. It may be newer than any
    /// that irlens knows. `None` if the tool's numbers are not LLVM's, as with Apple's Clang or Zig.
    pub releases: Option<RangeInclusive<u8>>,
}

impl Producer<'_> {
    /// The release that the tool is usually built on.
    pub fn release(&self) -> Option<u8> {
        self.releases.as_ref().map(|releases| *releases.end())
    }
}

impl Module {
    /// Who wrote the module. Bitcode's own identification comes first. Text has only the front end's word, in
    /// `!llvm.ident` or a compile unit, which stays when a later `opt` or `llvm-dis` rewrites the module.
    pub fn producer(&self) -> Option<Producer<'_>> {
        if let Origin::Bitcode(provenance) = &self.origin {
            let releases = provenance.release.map(|release| release..=release);
            if let Some(name) = &provenance.producer {
                return Some(Producer { name: name.into(), releases });
            }
            return self.front_end().map(|front_end| Producer { releases, ..front_end });
        }
        self.front_end()
    }

    /// Of several, as linking leaves them, the newest: no older release could have linked them.
    fn front_end(&self) -> Option<Producer<'_>> {
        let idents = self.named_nodes("llvm.ident").filter_map(|node| node.element(0).as_string());
        let units = self.named_nodes("llvm.dbg.cu").filter_map(|unit| unit.get(Field::Producer).as_string());
        let names =
            idents.chain(units).chain(self.header.producer).map(|name| self.text(name)).filter(|name| !name.is_empty());
        let producers = names.map(|name| Producer { releases: releases_of(&name), name });
        producers.reduce(|best, next| if next.release() > best.release() { next } else { best })
    }
}

fn releases_of(name: &str) -> Option<RangeInclusive<u8>> {
    let version_after = |words: &str| name.split_once(words).and_then(|(_, rest)| numbers(rest));
    if let Some([major, minor, _]) = version_after("rustc version ") {
        let known = RUSTC.iter().rev().find(|&&(first, _)| major == 1 && (first..=LAST_KNOWN_RUSTC).contains(&minor));
        // Distributions build rustc with their own LLVM, which may be up to two releases behind.
        return known.map(|&(_, release)| release - 2..=release);
    }
    // Apple numbers its compilers by Xcode, and marks them with a build such as `(clang-1500.3.9.4)`.
    if name.contains("Apple") || name.contains("(clang-") {
        return None;
    }
    let markers = ["clang version ", "flang version ", "flang-new version ", "(LLVM "];
    let [major, minor, patch] = markers.into_iter().find_map(version_after)?;
    let release = u8::try_from(major).ok().filter(|&release| release >= 3)?;
    // A build from the main branch bears the number of the next release long before it has all its changes.
    let is_snapshot = (minor, patch) == (0, 0) || name.starts_with("Android");
    Some(release - u8::from(is_snapshot)..=release)
}

/// The numbers that a text starts with, as in `17.0.6-1ubuntu1`. The third may be missing.
fn numbers(text: &str) -> Option<[u32; 3]> {
    let end = text.find(|c: char| !c.is_ascii_digit() && c != '.').unwrap_or(text.len());
    let mut parts = text[..end].split('.').map(|part| part.parse().ok());
    Some([parts.next()??, parts.next()??, parts.next().flatten().unwrap_or(0)])
}

#[cfg(test)]
mod tests {
    use super::releases_of;

    #[test]
    fn only_numbers_that_are_llvms_name_a_release() {
        let names = [
            ("clang version 17.0.6", Some(17..=17)),
            ("Ubuntu clang version 14.0.6-1ubuntu1", Some(14..=14)),
            ("clang version 24.0.0git (https://example.org/llvm 0123abc)", Some(23..=24)),
            ("Android (11349228, based on r487747c) clang version 17.0.2", Some(16..=17)),
            ("clang version 3.7 (tags/RELEASE_370/final)", Some(3..=3)),
            ("flang version 21.1.0", Some(21..=21)),
            ("LDC 1.35.0 (LLVM 16.0.6)", Some(16..=16)),
            ("rustc version 1.81.0 (eeb90cda1 2024-09-04)", Some(16..=18)),
            ("clang LLVM (rustc version 1.95.0-nightly)", Some(20..=22)),
            ("rustc version 1.400.0", None),
            ("Apple clang version 15.0.0 (clang-1500.3.9.4)", None),
            ("Apple LLVM version 9.0.0 (clang-900.0.39.2)", None),
            ("Swift version 5.10 (swift-5.10-RELEASE)", None),
            ("Intel(R) oneAPI DPC++/C++ Compiler 2024.1.0", None),
            ("zig 0.14.0", None),
            ("clang version 1000.0.0", None),
            ("clang version", None),
        ];
        for (name, releases) in names {
            assert_eq!(releases_of(name), releases, "{name}");
        }
    }
}
