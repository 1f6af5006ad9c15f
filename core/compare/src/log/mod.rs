//! A pass log: what each pass did to each function.
//!
//! Dumps are compared as text. Most are excerpts that no reader could make a module of, some are broken, and nearly
//! all are the same as the one before, which a comparison of bytes shows at once.

mod dump;
mod guilt;
mod history;
mod listing;
mod origin;
mod rebuild;
mod report;
mod title;

use foldhash::{HashMap, HashSet};
use irlens_base::{Span, threads};

use self::dump::Contents;
pub use self::guilt::Guilt;
use self::history::{Scope, Sighting};
use self::listing::{Listing, Version};
pub use self::report::{Extent, History, Origin, Pass, Step, Timeline};
use self::title::{Moment, Title};
use crate::report::{Kind, Row};
use crate::rows::{self, Side};
use crate::subject::{Depth, Handle};

/// Less text than this is not worth a thread.
const BYTES_FOR_A_THREAD: usize = 1 << 20;

/// The text of a log.
#[derive(Clone, Copy, Default)]
pub struct Log<'a> {
    pub given: &'a str,
    /// With its paste damage mended, and the dumps that are not checked blanked out. Offsets are the same in both.
    pub mended: &'a str,
}

/// A banner, and all up to the next.
pub struct Stage<'a> {
    pub title: &'a str,
    pub heading: Span,
    pub body: Span,
    /// Which member of the input its dump is, if that is checked.
    pub member: Option<usize>,
    pub is_broken: bool,
    pub is_cut: bool,
}

impl<'a> Log<'a> {
    fn text(self, is_checked: bool) -> &'a str {
        if is_checked { self.mended } else { self.given }
    }

    pub fn timeline(self, stages: &[Stage<'a>]) -> Timeline {
        let titled = stages.iter().filter_map(|stage| Some((stage, Title::parse(stage.title)?)));
        let mut reader = Reader { log: self, ..Reader::default() };
        titled.for_each(|(stage, title)| reader.stage(stage, &title));
        let Reader { mut passes, functions, tells_changes, .. } = reader;

        let follow = |(name, sightings): (&str, Vec<Sighting>)| history::follow(self, name, &sightings, tells_changes);
        let histories = match threads::parts(self.given.len(), BYTES_FOR_A_THREAD) {
            1 => functions.into_iter().map(follow).collect(),
            _ => threads::map(functions, follow),
        };
        for &index in histories.iter().flat_map(|(_, changing)| changing).filter(|_| !tells_changes) {
            passes[index as usize].changed = true;
        }
        let functions = histories.into_iter().map(|(history, _)| history).collect();
        Timeline { passes, functions, is_cut: stages.last().is_some_and(|stage| stage.is_cut) }
    }

    /// The lines of a function before and after a step, side by side.
    pub fn rows(self, step: &Step) -> Vec<Row> {
        let mut sides = step.versions.each_ref().map(|version| Side::new(Listing::new(self, version)));
        rows::rows(&mut sides, [Some(Handle { kind: Kind::Function, id: 0 }); 2], Depth::Metadata)
    }
}

/// Goes through the log once, and notes where each function is seen.
#[derive(Default)]
struct Reader<'a> {
    log: Log<'a>,
    passes: Vec<Pass>,
    functions: Vec<(&'a str, Vec<Sighting>)>,
    positions: HashMap<&'a str, usize>,
    /// Whether it comes from `-print-changed`, which has a dump just where a pass changed something.
    tells_changes: bool,
    /// The last dump of the whole module: its position, and what is in it.
    module: Option<(u32, Contents<'a>)>,
    /// The last banner, if it said `Before`.
    announced: Option<u32>,
    /// The function of the last loop dump, since the banner of a deleted loop may name none.
    looping: Option<&'a str>,
}

impl<'a> Reader<'a> {
    fn stage(&mut self, stage: &Stage<'a>, title: &Title<'a>) {
        let dump = self.passes.len() as u32;
        self.tells_changes |= matches!(title.moment, Moment::Start | Moment::Unchanged);
        let is_checked = stage.member.is_some();
        let text = self.log.text(is_checked);
        let contents = Contents::of(text, stage.body, title.function());
        // In a log that has only `Before` dumps, each shows the work of the pass before it.
        let announced = std::mem::replace(&mut self.announced, (title.moment == Moment::Before).then_some(dump));
        let pass = announced.filter(|_| title.moment == Moment::Before).unwrap_or(dump);
        let on = match (title.unit, &contents.functions[..]) {
            ("", [(name, _)]) if !contents.is_module => name,
            ("", _) if contents.is_module => "[module]",
            _ => title.on(),
        };
        self.passes.push(Pass {
            name: title.pass.to_owned(),
            on: on.to_owned(),
            changed: self.tells_changes && matches!(title.moment, Moment::After | Moment::Invalidated),
            is_before: title.moment == Moment::Before,
            is_module: contents.is_module,
            is_broken: stage.is_broken,
            heading: stage.heading,
            body: stage.body,
            member: stage.member,
        });

        let version = |spans| Version { spans, is_checked };
        let sighting = |scope, version| Sighting { dump, pass, scope, version };
        let looping = title.function().or(self.looping);
        if contents.is_module {
            self.module(dump, pass, contents, stage.is_cut, is_checked);
        } else if let Some(function) = looping.filter(|_| !contents.blocks.is_empty() && !stage.is_cut) {
            self.looping = looping;
            self.see(function, sighting(Scope::Loop, version(contents.blocks)));
        } else if title.moment == Moment::Invalidated {
            self.passes[dump as usize].changed = true;
            if let Some(function) = looping.filter(|_| title.is_on_loop()) {
                self.see(function, sighting(Scope::Loop, Version::default()));
            }
        } else {
            self.looping = if title.is_on_loop() {
                looping
            } else {
                contents.functions.first().map(|(name, _)| *name).or(looping)
            };
            for (name, span) in contents.functions {
                self.see(
                    name,
                    sighting(Scope::Function { in_call_graph: title.unit.starts_with('(') }, version(vec![span])),
                );
            }
        }
    }

    fn see(&mut self, function: &'a str, sighting: Sighting) {
        let position = *self.positions.entry(function).or_insert_with(|| {
            self.functions.push((function, Vec::new()));
            self.functions.len() - 1
        });
        self.functions[position].1.push(sighting);
    }

    fn module(&mut self, dump: u32, pass: u32, contents: Contents<'a>, is_cut: bool, is_checked: bool) {
        let earlier = self.module.take();
        let follows_module = earlier.as_ref().is_some_and(|(last, ..)| last + 1 == dump);
        let scope = Scope::Module { follows_module, is_first: earlier.is_none() };
        for &(name, span) in &contents.functions {
            self.see(name, Sighting { dump, pass, scope, version: Version { spans: vec![span], is_checked } });
        }
        if let Some((_, old)) = earlier.filter(|_| !is_cut) {
            let defined: HashSet<_> = contents.functions.iter().map(|&(name, _)| name).collect();
            for (name, _) in old.functions.iter().filter(|(name, _)| !defined.contains(name)) {
                self.see(name, Sighting { dump, pass, scope, version: Version::default() });
            }
            // The passes since then may have added globals and moved all numbers, but they change no global.
            let is_changed =
                if follows_module { old.text != contents.text } else { old.has_global_missing_from(&contents) };
            self.passes[pass as usize].changed |= is_changed && !self.tells_changes;
        }
        self.module = Some((dump, contents));
    }
}
