//! What readers and rules report, before it is given lines and columns.
//!
//! Every rule runs once, whatever the release. A finding says in which releases it holds, and those that do not
//! hold in the chosen one are left out at the end.

use foldhash::HashMap;

use super::{Place, Releases, Rule, Severity};
use crate::limits::MAX_DIAGNOSTICS;

#[derive(Clone, Debug)]
pub struct Finding<P = Place> {
    pub rule: &'static Rule,
    pub severity: Severity,
    pub releases: Releases,
    pub message: String,
    /// The first is the primary one.
    pub labels: Vec<(P, String)>,
    pub notes: Vec<String>,
    pub fix: Option<Repair<P>>,
    /// The id of the matching rule of DXC's validator.
    pub dxc_rule: Option<&'static str>,
}

#[derive(Clone, Debug)]
pub struct Repair<P = Place> {
    pub title: String,
    pub edits: Vec<(P, String)>,
}

impl<P> Finding<P> {
    /// Adds a label, which may be empty. The first one says where the diagnostic is.
    pub fn at(&mut self, place: impl Into<P>, label: impl Into<String>) -> &mut Self {
        self.labels.push((place.into(), label.into()));
        self
    }

    /// Adds a sentence of background or advice.
    pub fn note(&mut self, note: impl Into<String>) -> &mut Self {
        self.notes.push(note.into());
        self
    }

    /// Offers a replacement that is certain to be right. More calls add edits to the same repair.
    pub fn fix(&mut self, title: impl Into<String>, place: impl Into<P>, text: impl Into<String>) -> &mut Self {
        let repair = self.fix.get_or_insert_with(|| Repair { title: title.into(), edits: Vec::new() });
        repair.edits.push((place.into(), text.into()));
        self
    }

    /// The same finding, with the places of its labels and its repair converted.
    pub fn map_places<Q>(self, convert: impl Fn(P) -> Q) -> Finding<Q> {
        let Self { rule, severity, releases, message, labels, notes, fix, dxc_rule } = self;
        let all = |list: Vec<(P, String)>| list.into_iter().map(|(place, text)| (convert(place), text)).collect();
        let fix = fix.map(|Repair { title, edits }| Repair { title, edits: all(edits) });
        Finding { rule, severity, releases, message, labels: all(labels), notes, fix, dxc_rule }
    }
}

/// How many findings of one sort there were, kept or not.
#[derive(Clone, Copy, Debug)]
pub struct Tally {
    pub severity: Severity,
    pub releases: Releases,
    pub count: usize,
}

/// The findings of one input. `P` is what their labels point at.
#[derive(Clone, Debug)]
pub struct Findings<P = Place> {
    pub list: Vec<Finding<P>>,
    tallies: HashMap<(&'static str, Releases), Tally>,
    reported: usize,
    /// Takes the labels of a finding that is only counted.
    overflow: Option<Finding<P>>,
    /// The releases that do not see what is being checked.
    blind: Releases,
}

impl<P> Default for Findings<P> {
    fn default() -> Self {
        Self { list: Vec::new(), tallies: HashMap::default(), reported: 0, overflow: None, blind: Releases::NONE }
    }
}

impl<P> Findings<P> {
    #[cold]
    pub fn report(&mut self, rule: &'static Rule, message: impl Into<String>) -> &mut Finding<P> {
        self.report_in(Releases::ALL, rule, message)
    }

    /// Reports what holds in only some of the rule's releases.
    #[cold]
    pub fn report_in(
        &mut self,
        releases: Releases,
        rule: &'static Rule,
        message: impl Into<String>,
    ) -> &mut Finding<P> {
        self.add(releases.and(rule.releases), rule, message.into())
    }

    /// Runs checks on something that some releases throw away before they verify.
    pub fn except_in(&mut self, blind: Releases, check: impl FnOnce(&mut Self)) {
        let before = std::mem::replace(&mut self.blind, blind);
        check(self);
        self.blind = before;
    }

    #[inline(never)]
    fn add(&mut self, releases: Releases, rule: &'static Rule, message: String) -> &mut Finding<P> {
        let (severity, releases) = (rule.severity, releases.without(self.blind));
        let finding = Finding {
            rule,
            severity,
            releases,
            message,
            labels: Vec::new(),
            notes: Vec::new(),
            fix: None,
            dxc_rule: None,
        };
        self.push(finding)
    }

    /// Adds a finding that was made elsewhere.
    pub fn push(&mut self, finding: Finding<P>) -> &mut Finding<P> {
        let Finding { rule, severity, releases, .. } = finding;
        let tally = self.tallies.entry((rule.code, releases)).or_insert(Tally { severity, releases, count: 0 });
        tally.count += 1;
        self.reported += 1;
        if tally.count > MAX_DIAGNOSTICS {
            return self.overflow.insert(finding);
        }
        let index = self.list.len();
        self.list.push(finding);
        &mut self.list[index]
    }

    /// Takes over the findings of a part of the input, those that were only counted too.
    pub fn absorb<Q: Into<P>>(&mut self, other: Findings<Q>) {
        for finding in other.list {
            self.push(finding.map_places(Q::into));
        }
        self.count_dropped(&other.tallies);
    }

    /// The same for findings that stay where they are.
    pub fn include(&mut self, other: &Self)
    where
        P: Clone,
    {
        for finding in &other.list {
            self.push(finding.clone());
        }
        self.count_dropped(&other.tallies);
    }

    fn count_dropped(&mut self, tallies: &HashMap<(&'static str, Releases), Tally>) {
        for (&key, &tally) in tallies.iter().filter(|(_, tally)| tally.count > MAX_DIAGNOSTICS) {
            self.tallies.entry(key).or_insert(Tally { count: 0, ..tally }).count += tally.count - MAX_DIAGNOSTICS;
            self.reported += tally.count - MAX_DIAGNOSTICS;
        }
    }

    /// How many have been reported, kept or not.
    pub fn count(&self) -> usize {
        self.reported
    }

    /// Whether more findings of a rule would only be counted, so that costly labels can be skipped.
    pub fn is_full(&self, rule: &Rule) -> bool {
        self.tallies.get(&(rule.code, rule.releases)).is_some_and(|tally| tally.count >= MAX_DIAGNOSTICS)
    }

    /// Whether none was only counted.
    pub fn is_whole(&self) -> bool {
        self.tallies.values().all(|tally| tally.count <= MAX_DIAGNOSTICS)
    }

    /// The findings that were counted but not kept.
    pub fn dropped(&self) -> impl Iterator<Item = Tally> {
        self.tallies.values().map(|&tally| Tally { count: tally.count.saturating_sub(MAX_DIAGNOSTICS), ..tally })
    }

    /// The releases for which there is an error.
    pub fn refusing(&self) -> Releases {
        let errors = self.list.iter().filter(|finding| finding.severity == Severity::Error);
        errors.fold(Releases::NONE, |releases, finding| releases.or(finding.releases))
    }
}
