//! Reports the constructs that some releases refuse, and what a user of another release would want to know.

use super::census::{Found, census};
use super::choice::{Basis, Choice, choose, is_new, is_old_spelling, producer_releases, rewritten_after};
use super::{describe, is_written_with_pointees};
use crate::Severity;
use crate::diagnostic::{Finding, Findings, Releases, rules};
use crate::ir::Module;

rules! {
    "Versions";
    /// The file uses something that arrived after the chosen release. `irlens versions` lists all that stops each
    /// release, with what to write instead.
    Error TOO_NEW "needs-newer-llvm" in Releases::until(Releases::NEWEST - 1) => "declare void @f() nocreateundeforpoison";
    /// The file uses something that the chosen release no longer reads. LLVM upgrades old bitcode, but not old text:
    /// assemble the file with an old release and disassemble it with the new one.
    Error TOO_OLD "needs-older-llvm" => "declare void @f(x86_mmx)";
    /// One thing in the file left LLVM before another arrived, so no release reads both. This usually comes from
    /// joining the output of two compilers, or from following an old tutorial with a new release.
    Error MIXED "mixed-releases" => "declare void @f(x86_mmx) nocreateundeforpoison";
    /// The release that judges the file reads it, but others that you may well use do not: it has a spelling that has
    /// left LLVM, or it passes only because the newest release is more lenient. Choose a release, with `--llvm` or in
    /// the page, to get that release's verdict alone.
    Warning REFUSED_ELSEWHERE "refused-by-other-releases" => "declare void @f(ptr, x86_mmx)";
    /// The text names its front end, but has a construct that only a later release writes. `opt` and `llvm-dis` keep
    /// that name when they rewrite a module, so the text is judged as if it named none.
    Note REWRITTEN "newer-than-producer" =>
        "declare void @f(ptr captures(none))\n!llvm.ident = !{!0}\n!0 = !{!\"clang version 17.0.6\"}";
}

/// Chooses the release to judge by, and adds a finding for each construct that some release refuses.
pub fn judge(module: &Module, requested: Option<u8>, out: &mut Findings) -> Choice {
    judge_census(module, census(module), requested, out)
}

/// The same, for a census that is at hand. It walks neither the text nor the functions.
pub fn judge_census(module: &Module, mut found: Vec<Found>, requested: Option<u8>, out: &mut Findings) -> Choice {
    // A release reads what it wrote, even a vendor's fork or a build from between two releases.
    let writer = module.writer_release().map_or(Releases::NONE, Releases::only);
    found.iter_mut().for_each(|found| found.reading = found.reading.or(writer));
    let choice = choose(module, &found, requested);
    let tells_age = |found: &Found| is_new(found) || is_old_spelling(found);
    for one in &found {
        let is_rival = |other: &&Found| tells_age(other) && other.reading.and(one.reading).is_empty();
        let is_refused = module.is_text() && tells_age(one) && !one.reading.contains(choice.release);
        report(one, found.iter().find(is_rival).filter(|_| is_refused), out);
    }
    if module.is_text() && !matches!(choice.basis, Basis::Request | Basis::Producer | Basis::Dxc) {
        note_rewriting(module, &found, out);
        warn_of_other_releases(module, &found, choice.release, out);
    }
    choice
}

fn note_rewriting(module: &Module, found: &[Found], out: &mut Findings) {
    let release = producer_releases(module).and_then(|releases| releases.iter().next_back());
    let Some((later, producer)) = release.and_then(|it| rewritten_after(found, it)).zip(module.producer()) else {
        return;
    };
    let message = format!("the module names `{:.80}` as its producer, but {}", producer.name, state(later));
    let finding = out.report(&REWRITTEN, message).note("a later tool must have rewritten it, so that name is ignored");
    later.places.first().map(|&place| finding.at(place, readers(later)));
}

/// For a module whose release is a guess.
fn warn_of_other_releases(module: &Module, found: &[Found], release: u8, out: &mut Findings) {
    const BEFORE_NEWEST: u8 = Releases::NEWEST - 1;
    if release < Releases::NEWEST {
        // Typed pointers show that a file is meant for an old release; in any other, what has left is a surprise.
        let is_meant_as_old = is_written_with_pointees(module) && Releases::COMPARED.contains(release);
        warn_of_refusals(release, out, |error| std::ptr::eq(error.rule, &TOO_OLD) && !is_meant_as_old);
    } else if !out.refusing().contains(release) && rewritten_after(found, BEFORE_NEWEST).is_none() {
        // Most people run an older release than the newest.
        warn_of_refusals(release, out, |error| error.releases.contains(BEFORE_NEWEST));
    }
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
