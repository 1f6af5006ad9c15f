//! Chooses the one release that a module is judged by. What the rules found plays no part: that an old release
//! overlooked a mistake is no sign of age.

use super::census::Found;
use super::construct::Construct;
use super::{TYPED, is_written_with_pointees};
use crate::diagnostic::Releases;
use crate::ir::{Module, Spelling};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Choice {
    /// The release whose findings are shown, and whose style is printed.
    pub release: u8,
    pub basis: Basis,
}

/// Why a release was chosen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Basis {
    /// The user asked for it.
    Request,
    /// The module names it as its producer.
    Producer,
    /// The module has DXC's triple.
    Dxc,
    TypedPointers,
    /// It is the last to read this construct.
    OldSpelling(Construct),
    /// Nothing speaks for an older one.
    Newest,
}

pub fn choose(module: &Module, found: &[Found], requested: Option<u8>) -> Choice {
    let newest = |releases: Releases, basis| Some(Choice { release: releases.iter().next_back()?, basis });
    if let Some(release) = requested {
        return Choice { release, basis: Basis::Request };
    }
    if let Some(release) = module.writer_release() {
        return Choice { release, basis: Basis::Producer };
    }
    let telling = || found.iter().filter(|found| is_new(found) || is_old_spelling(found));
    let reading = readers(telling());
    let by_triple = || newest(reading.and(Releases::only(Releases::OLDEST)), Basis::Dxc);
    let by_producer = || {
        let producers = producer_releases(module)?;
        let usual = producers.iter().next_back()?;
        // The table has few arrivals before the compared releases, so it cannot show that a later one rewrote the text.
        if !Releases::COMPARED.contains(usual)
            && !is_written_with_pointees(module)
            && !found.iter().any(is_old_spelling)
        {
            return None;
        }
        let fitting = newest(producers.and(readers(found.iter().filter(|it| is_old_spelling(it)))), Basis::Producer);
        rewritten_after(found, usual).is_none().then(|| {
            let fitting = fitting.filter(|choice| rewritten_after(found, choice.release).is_none());
            fitting.unwrap_or(Choice { release: usual, basis: Basis::Producer })
        })
    };
    let by_spelling = || {
        // Of a mix that no release reads, the side with more constructs wins.
        let obstacles = |&release: &u8| telling().filter(|found| !found.reading.contains(release)).count();
        let typed = Some(reading.and(TYPED)).filter(|it| !it.is_empty() && is_written_with_pointees(module));
        let release = (typed.unwrap_or(reading).iter().next_back())
            .or_else(|| Releases::COMPARED.iter().rev().min_by_key(obstacles))
            .unwrap_or(Releases::NEWEST);
        let ends_here = |found: &&Found| is_old_spelling(found) && found.reading.iter().next_back() == Some(release);
        let basis = match found.iter().find(ends_here) {
            Some(found) => Basis::OldSpelling(found.construct),
            None if typed.is_some() => Basis::TypedPointers,
            None => Basis::Newest,
        };
        Choice { release, basis }
    };
    module.has_dxc_triple().then(by_triple).flatten().or_else(by_producer).unwrap_or_else(by_spelling)
}

/// The releases that the front end of a text may have been built on, or the nearest that is known.
pub(super) fn producer_releases(module: &Module) -> Option<Releases> {
    let releases = module.producer().filter(|_| module.is_text())?.releases?;
    let known = |release: &u8| *release.clamp(&Releases::OLDEST, &Releases::NEWEST);
    Some(Releases::between(known(releases.start()), known(releases.end())))
}

/// A construct that only a tool after `release` writes. `opt` and `llvm-dis` keep the name of the front end, so with
/// such a construct that name no longer says who wrote the text.
pub(super) fn rewritten_after(found: &[Found], release: u8) -> Option<&Found> {
    let is_later = |found: &&Found| is_new(found) && !is_shorthand(found) && !found.reading.contains(release);
    found.iter().filter(is_later).max_by_key(|found| found.reading.iter().next())
}

fn readers<'f>(found: impl Iterator<Item = &'f Found>) -> Releases {
    found.fold(Releases::ALL, |reading, found| reading.and(found.reading))
}

pub(super) fn is_new(found: &Found) -> bool {
    found.reading.contains(Releases::NEWEST)
}

/// Whether a construct that has left is one that compilers wrote, and not a slip that old releases let pass.
pub(super) fn is_old_spelling(found: &Found) -> bool {
    use {Construct as C, Spelling as S};
    let was_written = match found.construct {
        C::Spelling(spelling) => matches!(
            spelling,
            S::AliasWithoutType
                | S::BlockUseListOrder
                | S::ConventionKeyword(_)
                | S::DependentLibraries
                | S::DwarfName(..)
                | S::NoDuplicates
                | S::OldWin64Convention
                | S::RetiredFlag
                | S::SingleThread
        ),
        C::Expression(_) | C::InRangeOperand | C::MmxType | C::UntypedAttribute(_) => true,
        C::Field(..) | C::MissingField(..) => true,
        _ => false,
    };
    was_written && !is_new(found) && !found.reading.is_empty()
}

/// Whether only people write a construct: newer releases allow it, but none prints it.
fn is_shorthand(found: &Found) -> bool {
    use {Construct as C, Spelling as S};
    matches!(
        found.construct,
        C::UndeclaredIntrinsic
            | C::PointerAfterTyped
            | C::Spelling(S::SkippedNumber | S::SkippedGlobalNumber | S::SymbolicAddressSpace | S::HexFraction)
    )
}
