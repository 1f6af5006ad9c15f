//! Traces a line back through the passes.

use irlens_base::Span;

use super::Log;
use super::dump::Contents;
use super::listing::{Listing, Version};
use super::report::{Extent, Origin, Step, Timeline};
use super::title::Title;
use crate::align::Alignment;
use crate::report::Status;

/// A line, by its position in the listing of a version.
type Cursor = (Version, usize);

impl Log<'_> {
    /// `None` unless the offset is on a line of a function or a loop.
    pub fn origin(self, timeline: &Timeline, offset: u32) -> Option<Origin> {
        let dump = timeline.pass_at(offset)?;
        let (name, mut cursor) = self.line_at(timeline, dump, offset)?;
        let function = timeline.functions.iter().position(|history| history.name == name)?;
        let mut origin = Origin { function: function as u32, added_by: None, changed_by: None };
        let steps = timeline.functions[function].steps.iter().enumerate().rev();
        let is_earlier = |step: &Step| step.span.is_some_and(|span| span.start <= offset);
        // A shared step spans the loop passes before it, each of which is asked first.
        let mut shared: Option<(u32, &Step, Cursor)> = None;
        for (index, step) in steps.filter(|(_, step)| is_earlier(step)).map(|(index, step)| (index as u32, step)) {
            if step.extent != Extent::Loop
                && let Some((index, step, at)) = shared.take()
            {
                let Some(earlier) = self.undo(index, step, at, &mut origin) else { return Some(origin) };
                cursor = earlier;
            }
            if step.extent == Extent::Shared {
                shared = Some((index, step, cursor.clone()));
                continue;
            }
            let Some(earlier) = self.undo(index, step, cursor, &mut origin) else { return Some(origin) };
            cursor = earlier;
        }
        shared.into_iter().for_each(|(index, step, at)| _ = self.undo(index, step, at, &mut origin));
        Some(origin)
    }

    fn line_at(self, timeline: &Timeline, dump: usize, offset: u32) -> Option<(String, Cursor)> {
        let pass = &timeline.passes[dump];
        let is_checked = pass.member.is_some();
        let text = self.text(is_checked);
        let function = Title::function_in(&pass.on);
        let contents = Contents::of(text, pass.body, function);
        let (name, spans) = match contents.functions.iter().find(|(_, span)| span.contains(offset)) {
            Some(&(name, span)) => (name, vec![span]),
            None => (function?, contents.blocks),
        };
        let version = Version { spans, is_checked };
        let is_on = |line: &Span| {
            let between = if offset < line.start { offset..line.start } else { line.end.min(offset)..offset };
            !text.as_bytes()[between.start as usize..between.end as usize].contains(&b'\n')
        };
        let lines = Listing::new(self, &version).lines;
        let next = lines.partition_point(|line| line.end < offset);
        let line = [next, next.saturating_sub(1)].into_iter().find(|&at| lines.get(at).is_some_and(is_on))?;
        Some((name.to_owned(), (version, line)))
    }

    /// Where a line was before a step, or `None` if the step brought it in.
    fn undo(self, index: u32, step: &Step, cursor: Cursor, origin: &mut Origin) -> Option<Cursor> {
        let [before, after] = &step.versions;
        // The line may be outside the loop that the step shows.
        let Some((_, line)) = self.trace(&cursor, after) else { return Some(cursor) };
        let Some((status, line)) = self.trace(&(after.clone(), line), before) else {
            origin.added_by = Some(index);
            return None;
        };
        if status == Status::Changed {
            origin.changed_by.get_or_insert(index);
        }
        Some((before.clone(), line))
    }

    /// A line's partner in another version, if it has one with the same opcode.
    fn trace(self, (version, line): &Cursor, other: &Version) -> Option<(Status, usize)> {
        if version == other {
            return Some((Status::Same, *line));
        }
        let [there, here] = [other, version].map(|version| Listing::new(self, version).outline_and_size().0);
        let rows = Alignment::new([&there, &here]).rows();
        let (status, [partner, _]) = rows.into_iter().find(|(_, [_, at])| *at == Some(*line))?;
        (there.lines[partner?].opcode == here.lines[*line].opcode).then_some((status, partner?))
    }
}
