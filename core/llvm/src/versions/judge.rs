//! Chooses the release that a module is judged by, and reports the constructs that some releases refuse.

use super::census::{Found, census};
use super::{TYPED, describe};
use crate::diagnostic::{Finding, Findings, Releases, rules};
use crate::ir::{Global, Module};
use crate::{Severity, intrinsics};

rules! {
    "Versions";
    /// The file uses something that arrived after the chosen release. `irlens versions` lists all that stops each
    /// release, with what to write instead.
    Error TOO_NEW "needs-newer-llvm" in Releases::until(21) => "declare void @f() nocreateundeforpoison";
    /// The file uses something that the chosen release no longer reads. LLVM upgrades old bitcode, but not old text:
    /// assemble the file with an old release and disassemble it with the new one.
    Error TOO_OLD "needs-older-llvm" => "declare void @f(x86_mmx)";
    /// One thing in the file left LLVM before another arrived, so no release reads both. This usually comes from
    /// joining the output of two compilers, or from following an old tutorial with a new release.
    Error MIXED "mixed-releases" => "declare void @f(x86_mmx) nocreateundeforpoison";
    /// Some release reads the file, but the newest does not, or the one that it seems to be written for. Choose a
    /// release, with `--llvm` or in the page, to get that release's verdict alone.
    Warning REFUSED_ELSEWHERE "refused-by-other-releases" => "";
}

pub struct Verdict {
    /// The release whose findings are shown, and whose style is printed.
    pub release: u8,
}

/// Adds a finding for each construct that some release refuses, and chooses the release to judge by.
pub fn judge(module: &Module, chosen: Option<u8>, out: &mut Findings) -> Verdict {
    let mut found = census(module);
    let writer = module.writer_release();
    // A release reads what it wrote, even a vendor's fork or a build from between two releases.
    found.iter_mut().for_each(|found| found.reading = found.reading.or(writer.map_or(Releases::NONE, Releases::only)));
    let parsing = found.iter().fold(Releases::ALL, |parsing, found| parsing.and(found.reading));
    let expected = chosen.or(writer).unwrap_or_else(|| expected_release(module, &found, parsing));
    for one in &found {
        let is_rival = |other: &&Found| !other.reading.is_empty() && other.reading.and(one.reading).is_empty();
        let is_refused = module.is_text() && !one.reading.is_empty() && !one.reading.contains(expected);
        report(one, found.iter().find(is_rival).filter(|_| is_refused), out);
    }
    if chosen.is_some() || writer.is_some() || (module.has_dxc_triple() && expected == Releases::OLDEST) {
        return Verdict { release: expected };
    }
    let release = tolerant_release(module, expected, Releases::ALL.without(out.refusing())).unwrap_or(expected);
    // Typed pointers show that a file is meant for an old release; in any other, what has left comes as a surprise.
    let is_meant_as_old = super::is_written_with_pointees(module);
    warn_of_refusals(release, out, |error| {
        error.releases.contains(expected.max(Releases::FIRST_COMPARED))
            || (std::ptr::eq(error.rule, &TOO_OLD) && !is_meant_as_old)
    });
    Verdict { release }
}

/// The release that the file seems to be written for: the newest that has all its constructs, or else most of them.
fn expected_release(module: &Module, found: &[Found], parsing: Releases) -> u8 {
    let newest = |releases: Releases| releases.iter().next_back();
    let dxil = module.has_dxc_triple().then_some(parsing.and(Releases::only(Releases::OLDEST)));
    let has_pointees = super::is_written_with_pointees(module).then_some(parsing.and(TYPED));
    let fewest_obstacles = || {
        let obstacles = |&release: &u8| found.iter().filter(|found| !found.reading.contains(release)).count();
        Releases::COMPARED.iter().rev().min_by_key(obstacles).unwrap_or(Releases::NEWEST)
    };
    [dxil, has_pointees, Some(parsing)].into_iter().flatten().find_map(newest).unwrap_or_else(fewest_obstacles)
}

/// The expected release if it accepts the module, and else the newest that does: what any release accepts is valid.
fn tolerant_release(module: &Module, expected: u8, accepting: Releases) -> Option<u8> {
    if accepting.contains(expected) {
        return Some(expected);
    }
    // A release that does not know an intrinsic accepts any use of it, which is no sign that the use is right.
    let known_since = |(_, global): (_, &Global)| {
        let signatures = intrinsics::lookup(module.name_bytes(global.name));
        signatures.iter().filter_map(|(releases, _)| releases.iter().next()).min()
    };
    let oldest =
        module.ordered_globals().filter_map(known_since).max().unwrap_or(0).max(expected.min(Releases::FIRST_COMPARED));
    accepting.iter().next_back().filter(|&release| release >= oldest)
}

fn report(found: &Found, rival: Option<&Found>, out: &mut Findings) {
    let refusing = Releases::ALL.without(found.reading);
    let fact = state(found);
    let finding = match rival {
        Some(rival) => out.report_in(refusing, &MIXED, format!("{fact}, but {}: no release reads both", state(rival))),
        None if found.reading.contains(Releases::NEWEST) => out.report_in(refusing, &TOO_NEW, fact),
        None => out.report_in(refusing, &TOO_OLD, fact),
    };
    let mut places = found.places.iter().copied();
    if let Some(first) = places.next() {
        finding.at(first, readers(found));
    }
    if let Some((rival, &place)) = rival.and_then(|rival| Some((rival, rival.places.first()?))) {
        finding.at(place, readers(rival));
    }
    finding.labels.extend(places.map(|place| (place, "also here".to_owned())));
    finding.note(found.row.advice);
}

fn state(found: &Found) -> String {
    let what = found.construct.describe();
    match bounds(found.reading) {
        Some((first, Releases::NEWEST)) => format!("{what} needs LLVM {first} or later"),
        Some((_, Releases::OLDEST)) => format!("{what} is not read after LLVM 3.x"),
        Some((_, last)) => format!("{what} is not read after LLVM {last}"),
        None => format!("{what} is read by no release of LLVM"),
    }
}

fn readers(found: &Found) -> String {
    match bounds(found.reading) {
        Some((first, Releases::NEWEST)) => format!("new in LLVM {first}"),
        Some((_, last)) if last > Releases::OLDEST => format!("gone in LLVM {}", last + 1),
        _ => String::new(),
    }
}

/// The first and the last release of the newest unbroken run.
fn bounds(releases: Releases) -> Option<(u8, u8)> {
    let last = releases.iter().next_back()?;
    Some(((Releases::OLDEST..=last).rev().take_while(|&release| releases.contains(release)).last()?, last))
}

/// Repeats as warnings the errors of other releases that matter.
fn warn_of_refusals(release: u8, out: &mut Findings, matters: impl Fn(&Finding) -> bool) {
    let errors = out.list.iter().filter(|finding| finding.severity == Severity::Error);
    let errors = errors.filter(|finding| matters(finding) && !finding.releases.contains(release));
    for error in errors.cloned().collect::<Vec<_>>() {
        let message = format!("an error in {}: {}", describe(error.releases.and(Releases::COMPARED)), error.message);
        let warning = out.report_in(Releases::only(release), &REFUSED_ELSEWHERE, message);
        (warning.labels, warning.notes, warning.fix) = (error.labels, error.notes, error.fix);
    }
}
