//! Which releases read a file.

use irlens_core::versions::Obstacle;
use serde::Serialize;

use crate::Input;
use crate::check::Finding;

#[derive(Default, Serialize)]
pub struct Report {
    file: String,
    valid: bool,
    /// The releases that read every module.
    accepts: Vec<u8>,
    #[serde(skip_serializing_if = "Option::is_none")]
    accepts_repaired: Option<Vec<u8>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    producer: Option<String>,
    obstacles: Vec<Blocker>,
    omitted: usize,
}

#[derive(Serialize)]
struct Blocker {
    refused_by: Vec<u8>,
    history: String,
    #[serde(flatten)]
    finding: Finding,
}

/// Why the question does not apply to a sound input.
pub fn refusal(input: &Input) -> Option<&'static str> {
    let is_foreign = input.analysis.is_valid() && input.analysis.release().is_none();
    is_foreign.then_some("holds no LLVM module, so no release of LLVM applies")
}

pub fn report(input: &mut Input) -> Report {
    let file = input.name.clone();
    let mut all = Report { file, valid: true, ..Report::default() };
    let mut accepts: Option<Vec<u8>> = None;
    input.all_modules(|input| {
        all.valid &= input.analysis.is_valid();
        let report = input.analysis.versions();
        let here = report.as_ref().map_or(&[][..], |report| &report.accepts);
        accepts.get_or_insert_with(|| here.to_vec()).retain(|release| here.contains(release));
        let Some(report) = report else { return };
        if let Some(here) = &report.accepts_repaired {
            all.accepts_repaired.get_or_insert_with(|| here.clone()).retain(|release| here.contains(release));
        }
        all.producer = all.producer.take().or(report.producer);
        all.omitted += report.omitted;
        all.obstacles.extend(report.obstacles.into_iter().map(
            |Obstacle { refused_by, history, diagnostic, .. }| Blocker {
                refused_by,
                history,
                finding: Finding::new(diagnostic, input.module_name()),
            },
        ));
    });
    Report { accepts: accepts.unwrap_or_default(), ..all }
}
