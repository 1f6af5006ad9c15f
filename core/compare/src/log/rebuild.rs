//! The whole module as it was after a pass, put together from the dumps of single functions.
//!
//! Such a dump numbers metadata and attribute groups in its own way and does not define them, so both are left out of
//! it. That only takes promises away, so the program still does what it did.

use std::ops::Range;

use foldhash::{HashMap, HashSet};
use irlens_base::Span;

use super::Log;
use super::dump::{Contents, defined_name, lines};
use super::listing::{Version, is_numbered};
use super::report::{Extent, Step, Timeline};
use super::title::Title;
use crate::tokens::tokens;

/// The passes over the call graph that change a function's callers, which their dumps do not show.
const CHANGE_CALLERS: [&str; 4] = ["ArgumentPromotion", "Attributor", "CoroSplit", "OpenMPOpt"];

/// What a pass may have raised a variable's alignment to, if no later dump tells.
const AMPLE_ALIGNMENT: u64 = 128;

pub struct Rebuilt {
    pub text: String,
    /// Whether it is a dump of the whole module, as it stands in the log.
    pub is_exact: bool,
}

pub struct Rebuilder<'a> {
    log: Log<'a>,
    timeline: &'a Timeline,
    /// The dumps that are of the whole module.
    modules: Vec<usize>,
}

impl<'a> Rebuilder<'a> {
    pub fn new(log: Log<'a>, timeline: &'a Timeline) -> Self {
        let modules = timeline.passes.iter().enumerate().filter(|(_, pass)| pass.is_module && pass.member.is_some());
        Self { log, timeline, modules: modules.map(|(index, _)| index).collect() }
    }

    /// The first dump, and each later one with which the module is known to be another.
    pub fn checkpoints(&self) -> Vec<usize> {
        let passes = &self.timeline.passes;
        let steps = self.timeline.functions.iter().flat_map(|history| &history.steps).filter(|step| is_whole(step));
        let modules = self.modules.iter().copied().filter(|&index| passes[index].changed);
        let first = passes.iter().position(|pass| pass.member.is_some());
        let mut all: Vec<_> = steps.map(|step| step.pass as usize).chain(modules).chain(first).collect();
        all.sort();
        all.dedup();
        all
    }

    fn contents(&self, dump: usize) -> Contents<'a> {
        Contents::of(self.log.mended, self.timeline.passes[dump].body, None)
    }

    /// `None` if the dumps up to that pass do not fit together.
    pub fn after(&self, pass: usize) -> Option<Rebuilt> {
        // A dump from before a pass shows the work of the one before that.
        let shown_by = pass + usize::from(self.timeline.passes[pass].is_before && self.timeline.passes[pass].changed);
        let next = self.modules.partition_point(|&dump| dump <= shown_by);
        let base = next.checked_sub(1).map(|at| self.modules[at]);
        let module = base.map(|dump| self.contents(dump)).unwrap_or_default();
        if base == Some(shown_by) {
            return Some(Rebuilt { text: module.text.to_owned(), is_exact: true });
        }

        let since = base.map_or(0, |dump| self.timeline.passes[dump].body.end);
        let (mut text, mut functions, mut newer) = (String::new(), String::new(), HashSet::default());
        let mut latest = Vec::new();
        for history in &self.timeline.functions {
            let step = history.steps.iter().rfind(|step| is_whole(step) && step.pass as usize <= pass);
            let first = Version { spans: vec![history.span], is_checked: true };
            let version = step.map_or(&first, |step| &step.versions[1]);
            let Some(span) = version.whole() else { continue };
            let written = &self.log.text(version.is_checked)[span.range()];
            // Without a dump of the module, a function that is yet to be seen is still as it will first be seen.
            if span.start > since && (step.is_some() || base.is_none()) && written.contains("define ") {
                newer.insert(history.name.as_str());
                strip(written, &mut functions);
            }
            latest.push((history, span.start, written));
        }
        for (history, ..) in &latest {
            let steps = history
                .steps
                .iter()
                .filter(|step| step.pass as usize <= pass && step.span.is_some_and(|it| it.start > since));
            let is_wide = |step: &&Step| {
                CHANGE_CALLERS.iter().any(|it| self.timeline.passes[step.pass as usize].name.contains(it))
            };
            let call = format!("@{}(", history.name);
            let changed_at = steps.filter(is_wide).filter_map(|step| step.span).next_back();
            if changed_at
                .is_some_and(|at| latest.iter().any(|(_, start, written)| *start < at.start && written.contains(&call)))
            {
                return None;
            }
        }

        let mut rest = module.text;
        for (_, span) in module.functions.iter().filter(|(name, _)| newer.contains(name)) {
            let (kept, after) = rest.split_once(&self.log.mended[span.range()])?;
            text += kept;
            rest = after;
        }
        text.extend([rest, "\n", &functions]);
        let known = module.names().chain(newer).collect();
        // What the passes have declared since then is in the next dump of the module.
        let later = self.modules.get(next).map(|&dump| self.contents(dump)).unwrap_or_default();
        later.globals_other_than(&known).for_each(|line| strip(line, &mut text));
        Some(Rebuilt { text: realign(&text, &later), is_exact: false })
    }

    /// The functions that a pass changed, and whether it may have relied on knowing all their callers.
    pub fn changed_by(&self, pass: usize) -> (Vec<(&'a str, &'a Step)>, bool) {
        let own = |step: &&Step| step.pass as usize == pass && is_whole(step);
        let functions =
            self.timeline.functions.iter().filter_map(|it| Some((it.name.as_str(), it.steps.iter().rfind(own)?)));
        let pass = &self.timeline.passes[pass];
        let is_wide = Title::function_in(&pass.on).is_none() || CHANGE_CALLERS.iter().any(|it| pass.name.contains(it));
        (functions.collect(), is_wide)
    }

    /// Whether a step may rely on metadata that a rebuilt module lacks, such as the `!range` of a load.
    pub fn has_promises(&self, step: &Step) -> bool {
        const PROMISES: [&str; 6] = ["!range", "!nonnull", "!noundef", "!align", "!dereferenceable", "!invariant"];
        let before = &step.versions[0];
        let text = before.whole().map_or("", |span| &self.log.text(before.is_checked)[span.range()]);
        PROMISES.iter().any(|promise| text.contains(promise))
    }
}

fn is_whole(step: &Step) -> bool {
    matches!(step.extent, Extent::Function | Extent::Shared)
}

/// A pass over one function may raise the alignment of a variable and rely on that, which its dump does not show. So
/// each variable gets the alignment that it has in the next dump of the module.
fn realign(text: &str, later: &Contents<'_>) -> String {
    let stated: HashMap<_, _> = later.globals.iter().map(|line| (defined_name(line), alignment(line))).collect();
    let mut out = String::with_capacity(text.len());
    for line in text.lines() {
        let is_variable =
            line.trim_start().starts_with('@') && tokens(line).any(|at| matches!(&line[at], "global" | "constant"));
        let wanted = is_variable.then(|| match stated.get(&defined_name(line)) {
            Some(stated) => stated.as_ref().map(|&(_, bytes)| bytes),
            None => Some(AMPLE_ALIGNMENT),
        });
        match wanted.flatten().map(|wanted| (wanted, alignment(line))) {
            Some((wanted, Some((at, own)))) => {
                out.extend([&line[..at.start], &wanted.max(own).to_string(), &line[at.end..]])
            }
            Some((wanted, None)) if !line.contains(" #") => out.extend([line, ", align ", &wanted.to_string()]),
            _ => out += line,
        }
        out.push('\n');
    }
    out
}

/// The number after `align`, and where it stands.
fn alignment(line: &str) -> Option<(Range<usize>, u64)> {
    let at = tokens(line).skip_while(|at| &line[at.clone()] != "align").nth(1)?;
    Some((at.clone(), line[at].parse().ok()?))
}

/// Copies a function or a global without its attribute groups and metadata.
fn strip(text: &str, out: &mut String) {
    for (_, line) in lines(text, Span::new(0, text.len())) {
        let words: Vec<_> = tokens(line).collect();
        let word = |at: usize| words.get(at).map_or("", |range| &line[range.clone()]);
        let is_node = |at| word(at).starts_with('!') && is_numbered(word(at));
        let is_about_metadata = |at| word(at) == "metadata" && is_node(at + 1);
        if line.starts_with("#dbg_") || (0..words.len()).any(is_about_metadata) {
            continue;
        }
        let mut kept = 0;
        for at in (0..words.len()).filter(|&at| is_numbered(word(at))) {
            let first =
                if is_node(at) { at.saturating_sub(1 + usize::from(at > 1 && word(at - 2) == ",")) } else { at };
            *out += &line[kept..words[first].start.max(kept)];
            kept = words[at].end;
        }
        *out += &line[kept..];
        out.push('\n');
    }
}
