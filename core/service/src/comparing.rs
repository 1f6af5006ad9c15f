//! Answers about what changed: between two versions, and from pass to pass.

use std::cell::OnceCell;

use irlens_core::compare::{Comparison, Passes, Sizes, file_sizes, module_sizes};
use irlens_core::{Analysis, Options, analyze};

use crate::Answer;
use crate::document::Document;
use crate::protocol::compare::{Changes, InLog, Role, Row, Shown, Size, SizeOrder, SizeTable, Status, Trial};
use crate::protocol::{Spot, ask};

const MAX_CHANGES: usize = 2000;
const MAX_ROWS: usize = 2000;
const MAX_SIZES: usize = 300;
/// How many equal rows are shown on either side of a change.
const CONTEXT: usize = 3;

/// The older version of a document. It is read when it is first compared.
pub struct Baseline {
    pub name: String,
    pub file: Vec<u8>,
    analysis: OnceCell<Analysis>,
}

impl Baseline {
    pub fn new(name: String, file: Vec<u8>) -> Self {
        Self { name, file, analysis: OnceCell::new() }
    }

    fn analysis(&self) -> &Analysis {
        self.analysis.get_or_init(|| analyze(self.file.as_slice(), Options::default()))
    }
}

/// With the baseline, or else of the pair in the text.
fn comparison(document: &Document, debug_info: bool) -> Option<Result<Comparison<'_>, String>> {
    let comparison = match &document.baseline {
        Some(baseline) => Comparison::new(baseline.analysis(), &document.analysis),
        None => document.pair()?.comparison(),
    };
    Some(comparison.map(|it| it.with_debug_info(debug_info)).map_err(|why| why.to_string()))
}

fn fold(rows: Vec<Row>, shows_all: bool) -> Vec<Shown> {
    let is_kept = |at: usize| {
        let mut near = rows[at.saturating_sub(CONTEXT)..].iter().take(at.min(CONTEXT) + 1 + CONTEXT);
        shows_all || rows[at].role == Role::Head || near.any(|row| row.status != Status::Same)
    };
    let kept: Vec<bool> = (0..rows.len()).map(is_kept).collect();
    let (mut shown, total) = (Vec::new(), rows.len());
    for (at, row) in rows.into_iter().enumerate() {
        if shown.len() == MAX_ROWS {
            shown.push(Shown::Omitted((total - at) as u32));
            break;
        }
        match shown.last_mut() {
            _ if kept[at] => shown.push(Shown::Row(row)),
            Some(Shown::Folded(count)) => *count += 1,
            _ => shown.push(Shown::Folded(1)),
        }
    }
    shown
}

impl Answer for ask::Changes {
    fn answer(self, document: &Document) -> Self::Reply {
        Some(comparison(document, self.debug_info)?.map(|mut comparison| {
            let mut diff = comparison.diff();
            let (summary, omitted) = (diff.summary(), diff.changes.len().saturating_sub(MAX_CHANGES) as u32);
            diff.changes.truncate(MAX_CHANGES);
            Changes { summary, changes: diff.changes, omitted }
        }))
    }
}

impl Answer for ask::ChangeRows {
    fn answer(self, document: &Document) -> Self::Reply {
        let mut comparison = comparison(document, self.debug_info)?.ok()?;
        // The client's may be of an earlier revision.
        let mut changes = comparison.diff().changes.into_iter();
        let change = changes.find(|change| change.kind == self.kind && change.name == self.name)?;
        Some(fold(comparison.rows(&change), self.shows_all))
    }
}

impl Answer for ask::Trial {
    fn answer(self, document: &Document) -> Self::Reply {
        let mut comparison = comparison(document, false)?.ok()?;
        let changes = comparison.diff().changes;
        let trial = comparison.trials(changes.iter().filter(|change| change.name == self.function)).next()?;
        Some(Trial { summary: trial.summary(), counterexample: trial.counterexample })
    }
}

impl Answer for ask::Timeline {
    fn answer(self, document: &Document) -> Self::Reply {
        document.timeline().cloned()
    }
}

impl Answer for ask::StepRows {
    fn answer(self, document: &Document) -> Self::Reply {
        let step = document.timeline()?.functions.get(self.function as usize)?.steps.get(self.step as usize)?;
        Some(fold(Passes::of(&document.analysis)?.rows(step), self.shows_all))
    }
}

impl Answer for ask::InLog {
    fn answer(self, document: &Document) -> Self::Reply {
        let offset = match self.spot {
            Spot::Cursor(cursor) => document.offsets().byte(cursor),
            Spot::Origin(origin) => origin.span?.start,
        };
        let (passes, timeline) = (Passes::of(&document.analysis)?, document.timeline()?);
        Some(InLog { pass: timeline.pass_at(offset)? as u32, origin: passes.origin(timeline, offset) })
    }
}

impl Answer for ask::Guilt {
    fn answer(self, document: &Document) -> Self::Reply {
        Some(Passes::of(&document.analysis)?.guilt(document.timeline()?))
    }
}

/// Counting an archive turns to each member, so that takes an analysis of its own.
fn sizes(analysis: &Analysis, file: &[u8]) -> Option<Sizes> {
    if analysis.members().len() > 1 && !analysis.is_pass_log() {
        let mut options = Options::default();
        options.member = analysis.member();
        return file_sizes(&mut analyze(file, options));
    }
    module_sizes(analysis)
}

impl Answer for ask::Sizes {
    fn answer(self, document: &Document) -> Self::Reply {
        let mut all = sizes(&document.analysis, document.input())?;
        if let Some(older) = document.baseline.as_ref().and_then(|it| sizes(it.analysis(), &it.file)) {
            all = all.since(&older);
        }
        let mut rows = if self.by_group { all.groups } else { all.functions };
        let growth = |size: &Size| size.growth.map(|growth| growth.instructions);
        rows.sort_by(|one, other| {
            let order = match self.order {
                SizeOrder::Name => one.name.cmp(&other.name),
                SizeOrder::Instructions => other.instructions.cmp(&one.instructions),
                SizeOrder::Copies => other.copies.cmp(&one.copies),
                SizeOrder::Growth => growth(other).cmp(&growth(one)),
            };
            if self.is_reversed { order.reverse() } else { order }
        });
        let omitted = rows.len().saturating_sub(MAX_SIZES) as u32;
        rows.truncate(MAX_SIZES);
        Some(SizeTable { total: all.total, rows, omitted })
    }
}
