//! Which releases read the input, and what stops each of the others.

use serde::{Deserialize, Serialize};

use super::{COMPARED, describe};
use crate::diagnostic::{Finding, Releases};
use crate::ir::Origin;
use crate::{Analysis, Diagnostic, Severity};

/// How many obstacles are listed for one rule and one set of releases.
const MAX_ALIKE: usize = 20;

/// What LLVM 14 to 22 make of a module: `llvm-as` if it is text, and `llvm-dis` if it is bitcode.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Report {
    /// The releases that are compared, from the oldest.
    pub releases: Vec<u8>,
    /// Those of them that read the module.
    pub accepts: Vec<u8>,
    /// The same in words: `LLVM 19 to 22`, `LLVM 14, 17 and 18`, or `no release from 14 to 22`.
    pub summary: String,
    /// The tool that bitcode says it was written by.
    pub producer: Option<String>,
    /// Everything that stops some release, in the order of the text.
    pub obstacles: Vec<Obstacle>,
    /// How many more there are, each like some of those that are listed.
    pub omitted: usize,
}

/// Something in the module that some releases refuse.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Obstacle {
    /// The releases that it stops, from the oldest.
    pub refused_by: Vec<u8>,
    /// When it arrived or left: `arrived in LLVM 19`, `left after LLVM 17`.
    pub history: String,
    /// Whether it stops a release next to one that reads the module, and so is evidence for the inferred range.
    pub is_evidence: bool,
    /// What it is and where it first stands. The labels are further uses, and the notes say what to write instead.
    pub diagnostic: Diagnostic,
}

impl Analysis {
    /// The releases from 14 to 22 that read the module, in words; `None` if the input is no LLVM module.
    /// It costs next to nothing.
    pub fn version_summary(&self) -> Option<String> {
        self.accepting().map(summarise)
    }

    /// Which releases read the module, and why the others do not; `None` if the input is no LLVM module.
    pub fn versions(&self) -> Option<Report> {
        let accepting = self.accepting()?;
        let mut groups: Vec<(Releases, Vec<&Finding>)> = Vec::new();
        let mut omitted = 0;
        for finding in self.findings.list.iter().filter(|finding| is_obstacle(finding)) {
            let releases = finding.releases.and(COMPARED);
            let is_alike = |(other, alike): &(Releases, Vec<&Finding>)| {
                *other == releases && alike[0].rule.code == finding.rule.code
            };
            match groups.iter().position(is_alike) {
                Some(at) if groups[at].1.len() == MAX_ALIKE && !super::is_construct(finding) => omitted += 1,
                Some(at) => groups[at].1.push(finding),
                None => groups.push((releases, vec![finding])),
            }
        }
        let mut obstacles = Vec::new();
        for (refusing, findings) in groups {
            let is_next_to_range = |release: u8| accepting.contains(release - 1) || accepting.contains(release + 1);
            obstacles.extend(self.resolve(findings.into_iter()).into_iter().map(|diagnostic| Obstacle {
                refused_by: refusing.iter().collect(),
                history: history(COMPARED.without(refusing)),
                is_evidence: refusing.iter().any(is_next_to_range),
                diagnostic,
            }));
        }
        obstacles.sort_by_key(|obstacle| obstacle.diagnostic.location.span);
        let producer = match &self.module()?.origin {
            Origin::Bitcode(provenance) => provenance.producer.clone(),
            Origin::Text { .. } => None,
        };
        let (releases, accepts) = (COMPARED.iter().collect(), accepting.iter().collect());
        Some(Report { releases, accepts, summary: summarise(accepting), producer, obstacles, omitted })
    }

    fn accepting(&self) -> Option<Releases> {
        self.module()?;
        let obstacles = self.findings.list.iter().filter(|finding| is_obstacle(finding));
        Some(obstacles.fold(COMPARED, |accepting, finding| accepting.without(finding.releases)))
    }
}

fn is_obstacle(finding: &Finding) -> bool {
    finding.severity == Severity::Error && !finding.releases.and(COMPARED).is_empty() && super::stops_llvm(finding)
}

fn summarise(accepting: Releases) -> String {
    if accepting.is_empty() { "no release from 14 to 22".to_owned() } else { describe(accepting) }
}

fn history(reading: Releases) -> String {
    match (reading.iter().next(), reading.iter().next_back()) {
        (Some(first), _) if reading == Releases::since(first) => format!("arrived in LLVM {first}"),
        (_, Some(last)) if reading == Releases::until(last).and(COMPARED) => format!("left after LLVM {last}"),
        (Some(_), _) => format!("read only by {}", describe(reading)),
        (None, _) => "read by no release from 14 to 22".to_owned(),
    }
}
