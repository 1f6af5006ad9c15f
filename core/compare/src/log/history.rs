//! Follows one function through its dumps.
//!
//! A loop pass prints only its loop, and may have renumbered or changed the rest of the function. So from the first
//! loop pass that changes something until the next whole dump, less is known for certain.

use std::rc::Rc;

use foldhash::HashMap;
use irlens_base::Span;
use irlens_llvm::view::demangle;

use super::Log;
use super::dump::{blocks, differs, label};
use super::listing::{Listing, Version};
use super::report::{Extent, History, Step};
use crate::align::Alignment;
use crate::outline::Outline;
use crate::report::Status;

/// A dump that shows a function, or shows that it is gone.
pub struct Sighting {
    pub dump: u32,
    /// The pass whose work it shows.
    pub pass: u32,
    pub scope: Scope,
    pub version: Version,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Scope {
    Module {
        is_first: bool,
        follows_module: bool,
    },
    /// A pass over the call graph numbers metadata in another way than a pass over one function.
    Function {
        in_call_graph: bool,
    },
    Loop,
}

/// Also gives the passes that changed the function. `tells_changes` says that every dump but a module's is a change.
pub fn follow(log: Log<'_>, name: &str, sightings: &[Sighting], tells_changes: bool) -> (History, Vec<u32>) {
    let span = sightings.iter().find_map(|sighting| sighting.version.whole()).unwrap_or_default();
    let history =
        History { name: name.to_owned(), demangled: demangle(name), instructions: 0, steps: Vec::new(), span };
    let (changing, loops) = Default::default();
    let mut follower = Follower { log, tells_changes, history, changing, whole: None, outlined: None, loops };
    for sighting in sightings {
        match sighting.scope {
            Scope::Loop => follower.see_loop(sighting),
            _ => follower.see_whole(sighting),
        }
    }
    (follower.history, follower.changing)
}

struct Follower<'a> {
    log: Log<'a>,
    tells_changes: bool,
    history: History,
    changing: Vec<u32>,
    /// The last dump of the whole function.
    whole: Option<&'a Sighting>,
    outlined: Option<Rc<Outlined>>,
    loops: Loops<'a>,
}

struct Outlined {
    lines: Vec<Span>,
    outline: Outline,
    instructions: u32,
    /// The version that `lines` are of. It has the same text as the latest, but may stand earlier in the log.
    version: Version,
}

/// What the loop dumps since the last whole dump have shown.
#[derive(Default)]
struct Loops<'a> {
    last: Option<&'a Sighting>,
    /// By label, the blocks that were printed since the last change.
    current: HashMap<&'a str, &'a str>,
    /// How many steps they made.
    steps: usize,
}

impl<'a> Follower<'a> {
    fn text(&self, version: &Version, span: Span) -> &'a str {
        &self.log.text(version.is_checked)[span.range()]
    }

    fn all_text(&self, version: &Version) -> &'a str {
        version.whole().map_or("", |span| self.text(version, span))
    }

    /// The text of each block, with its label. The entry may have none.
    fn blocks(&self, version: &Version) -> Vec<(&'a str, &'a str)> {
        let spans = version.spans.iter().flat_map(|&span| blocks(self.log.text(version.is_checked), span));
        let texts = spans.map(|span| self.text(version, span));
        texts.map(|block| (block.lines().next().and_then(label).unwrap_or_default(), block)).collect()
    }

    fn outline(&self, version: &Version) -> Rc<Outlined> {
        let listing = Listing::new(self.log, version);
        let (outline, instructions) = listing.outline_and_size();
        Rc::new(Outlined { lines: listing.lines, outline, instructions, version: version.clone() })
    }

    fn size(&self) -> u32 {
        self.history.steps.last().map_or(self.history.instructions, |step| step.instructions)
    }

    fn see_whole(&mut self, sighting: &'a Sighting) {
        let (loops, earlier) = (std::mem::take(&mut self.loops), self.whole.replace(sighting));
        let is_gone = sighting.version.spans.is_empty();
        let follows_module = matches!(sighting.scope, Scope::Module { follows_module: true, .. });
        let Some(earlier) = earlier.filter(|earlier| !earlier.version.spans.is_empty()) else {
            let outlined = self.outline(&sighting.version);
            if matches!(sighting.scope, Scope::Module { is_first: false, .. }) {
                let nothing = self.outline(&Version::default());
                let extent = if follows_module { Extent::Function } else { Extent::Shared };
                self.step(sighting.pass, extent, [&nothing, &outlined], follows_module);
            } else if self.history.steps.is_empty() {
                self.history.instructions = outlined.instructions;
            }
            self.outlined = Some(outlined);
            return;
        };

        let is_function = matches!(sighting.scope, Scope::Function { .. });
        let is_next = is_function && earlier.dump + 1 == sighting.dump && earlier.scope == sighting.scope;
        let is_told = self.tells_changes && is_function;
        if loops.steps == 0
            && !differs(self.all_text(&earlier.version), self.all_text(&sighting.version), is_next || is_told)
        {
            return;
        }
        let after = self.outline(&sighting.version);
        let Some(before) = self.outlined.replace(after.clone()) else { return };
        let versions = [&*before, &*after];
        if loops.steps == 0 {
            // A function that a pass over the call graph deletes is first missed in the next dump of the module.
            let is_certain = !is_gone || follows_module;
            self.step(sighting.pass, if is_certain { Extent::Function } else { Extent::Shared }, versions, is_certain);
        } else if is_told || !self.shows(&sighting.version, &loops) {
            self.step(sighting.pass, Extent::Shared, versions, true);
        } else if let Some(last) = self.history.steps.last().cloned() {
            // This pass did nothing, so here is all that the loop passes did.
            if loops.steps == 1 || last.extent == Extent::Hidden {
                self.history.steps.pop();
            }
            self.step(last.pass, if loops.steps == 1 { Extent::Function } else { Extent::Shared }, versions, false);
        }
    }

    /// Whether a function has the blocks that were last printed, just as they were.
    fn shows(&self, version: &Version, loops: &Loops<'_>) -> bool {
        let blocks: HashMap<_, _> = self.blocks(version).into_iter().collect();
        loops.current.iter().all(|(label, old)| blocks.get(label).is_some_and(|new| !differs(old, new, false)))
    }

    fn see_loop(&mut self, sighting: &'a Sighting) {
        let version = &sighting.version;
        if self.loops.last.is_none()
            && let Some(whole) = self.whole
        {
            self.loops.current = self.blocks(&whole.version).into_iter().collect();
        }
        let earlier = self.loops.last.replace(sighting);
        let blocks = self.blocks(version);
        let is_first_sight = self.whole.is_none() && earlier.is_none();
        if version.spans.is_empty()
            || self.tells_changes
            || !is_first_sight && self.has_news(&blocks, earlier.is_some())
        {
            self.loop_step(sighting, earlier);
            self.loops.steps += 1;
            self.loops.current.clear();
        }
        self.loops.current.extend(blocks);
    }

    /// Whether the blocks of a loop are other than they were known to be.
    fn has_news(&self, blocks: &[(&str, &str)], follows_loop: bool) -> bool {
        let Loops { current, steps, .. } = &self.loops;
        let is_known = |(label, _): &&(&str, &str)| current.contains_key(label);
        if blocks
            .iter()
            .filter(is_known)
            .any(|(label, block)| differs(current[label], block, follows_loop && *steps > 0))
        {
            return true;
        }
        // Once a pass has changed something, a block that was not printed since then may be its work too.
        *steps == 0 && self.whole.is_some() && !blocks.iter().all(|block| is_known(&block))
    }

    fn loop_step(&mut self, sighting: &Sighting, earlier: Option<&Sighting>) {
        let after = self.outline(&sighting.version);
        if after.lines.is_empty() {
            return self.step(sighting.pass, Extent::Hidden, [&after, &after], true);
        }
        let first_label = |version: &Version| self.blocks(version).first().map(|&(label, _)| label);
        let is_same_loop = |before: &Rc<Outlined>| {
            let [removed, added] = Alignment::new([&before.outline, &after.outline]).counts();
            first_label(&before.version) == first_label(&sighting.version)
                || 2 * (removed + added) as usize <= before.lines.len() + after.lines.len()
        };
        let before = earlier.map(|earlier| self.outline(&earlier.version)).filter(is_same_loop);
        let before = before.unwrap_or_else(|| self.outline(&self.counterpart(&after)));
        self.step(sighting.pass, Extent::Loop, [&before, &after], true);
    }

    /// The blocks of the last whole dump that a loop came from: those that have most of their lines in it.
    fn counterpart(&self, excerpt: &Outlined) -> Version {
        let Some(whole) = &self.outlined else { return Version::default() };
        let rows = Alignment::new([&whole.outline, &excerpt.outline]).rows();
        let mut lines = rows.iter().filter_map(|&(status, [line, _])| Some((whole.lines[line?], status))).peekable();
        let text = self.log.text(whole.version.is_checked);
        let mut spans: Vec<_> = whole.version.spans.iter().flat_map(|&span| blocks(text, span)).collect();
        spans.retain(|block| {
            let own = std::iter::from_fn(|| lines.next_if(|(line, _)| line.start < block.end));
            own.map(|(_, status)| if status == Status::Removed { -1 } else { 1 }).sum::<i32>() > 0
        });
        Version { spans, ..whole.version }
    }

    fn step(&mut self, pass: u32, extent: Extent, [before, after]: [&Outlined; 2], is_its_work: bool) {
        let [lines_removed, lines_added] = Alignment::new([&before.outline, &after.outline]).counts();
        let (status, instructions) = match extent {
            Extent::Loop | Extent::Hidden => {
                (Status::Changed, (self.size() + after.instructions).saturating_sub(before.instructions))
            }
            _ if before.lines.is_empty() => (Status::Added, after.instructions),
            _ if after.lines.is_empty() => (Status::Removed, 0),
            _ => (Status::Changed, after.instructions),
        };
        let (span, versions) = (after.version.whole(), [before.version.clone(), after.version.clone()]);
        self.history.steps.push(Step {
            pass,
            status,
            extent,
            lines_added,
            lines_removed,
            instructions,
            span,
            versions,
        });
        self.changing.extend(is_its_work.then_some(pass));
    }
}
