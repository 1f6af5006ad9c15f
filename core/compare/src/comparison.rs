//! Two modules side by side: which of their items differ, and how far.

use irlens_base::threads;
use irlens_base::view::shader::Section;
use irlens_llvm::ir::{GlobalId, Module};
use irlens_llvm::view::{Document, demangle};

use crate::align::Alignment;
use crate::behaviour::{Bench, Effort, Trial};
use crate::llvm::Llvm;
use crate::matching::{Digested, match_up};
use crate::outline::Outline;
use crate::properties::Properties;
use crate::report::{Change, Diff, Kind, Row, Status, Verdict};
use crate::rows::{self, Side};
use crate::spirv::Spirv;
use crate::subject::{Depth, Handle};

/// Fewer lines than this are not worth a thread.
const LINES_FOR_A_THREAD: usize = 20_000;

/// Making one costs next to nothing: all is worked out when it is asked for.
pub struct Comparison<'a> {
    modules: [Side<'a>; 2],
    properties: Option<[Side<'a>; 2]>,
    /// If both are LLVM IR.
    runnable: Option<[&'a Module; 2]>,
    depth: Depth,
    is_partial: bool,
}

/// An item that differs from its partner, or has none.
struct Mismatch {
    kind: Kind,
    ids: [Option<u32>; 2],
    names: [Option<String>; 2],
}

impl<'a> Comparison<'a> {
    fn new(modules: [Side<'a>; 2]) -> Self {
        Self { modules, properties: None, runnable: None, depth: Depth::Metadata, is_partial: false }
    }

    pub fn of_llvm(documents: [Document<'a>; 2]) -> Self {
        Self { runnable: Some(documents.map(|it| it.module)), ..Self::new(Llvm::both(documents).map(Side::new)) }
    }

    /// Each function `@src…` of one module against its `@tgt…`.
    pub fn of_src_and_tgt(document: Document<'a>) -> Self {
        Self { runnable: Some([document.module; 2]), ..Self::new(Llvm::src_and_tgt(document).map(Side::new)) }
    }

    /// Each module comes with the text that its spans point into.
    pub fn of_spirv(modules: [(&'a irlens_spirv::Spirv, &'a str); 2]) -> Self {
        Self::new(Spirv::both(modules).map(Side::new))
    }

    /// Also compares what is shown of two shaders. Each comes with the text that its spans point into.
    pub fn with_properties(self, shaders: [(&'a str, Vec<Section>); 2]) -> Self {
        Self { properties: Some(shaders.map(|(text, sections)| Side::new(Properties::new(text, sections)))), ..self }
    }

    pub fn with_debug_info(self, counts: bool) -> Self {
        Self { depth: if counts { Depth::DebugInfo } else { Depth::Metadata }, ..self }
    }

    pub fn with_errors(self, is_partial: bool) -> Self {
        Self { is_partial, ..self }
    }

    pub fn diff(&mut self) -> Diff {
        let (mut mismatches, unchanged_functions) = mismatches(&mut self.modules, self.depth);
        mismatches.extend(self.properties.iter_mut().flat_map(|sides| self::mismatches(sides, Depth::Code).0));
        let verdict = self.verdict(&mismatches);
        let outlines = mismatches.iter().map(|it| self.outlines(it.kind, it.ids, self.depth)).collect();
        let mut changes: Vec<_> = mismatches.into_iter().zip(count_lines(outlines)).map(change).collect();
        changes.sort_by_key(|change| (change.kind, change.status));
        Diff { verdict, changes, unchanged_functions, is_partial: self.is_partial }
    }

    pub fn rows(&mut self, change: &Change) -> Vec<Row> {
        let (Change { kind, ids, .. }, depth) = (change, self.depth);
        rows::rows(self.sides(*kind), ids.map(|id| Some(Handle { kind: *kind, id: id? })), depth)
    }

    /// One trial for each function among the changes that is in both modules. Each is run when it is asked for.
    pub fn trials<'c>(&self, changes: impl IntoIterator<Item = &'c Change>) -> impl Iterator<Item = Trial> {
        let bench = match self.runnable {
            None => Err("only LLVM IR can run"),
            Some(_) if self.is_partial => Err("only a valid module can run"),
            Some(modules) => Ok(Bench::new(modules)),
        };
        changes.into_iter().filter(|change| change.kind == Kind::Function).filter_map(move |change| {
            let functions = [change.ids[0]?, change.ids[1]?].map(|id| GlobalId::new(id as usize));
            match &bench {
                Ok(bench) => bench.has(functions).then(|| bench.trial(functions, Effort::THOROUGH)),
                Err(obstacle) => Some(Trial::refused(&change.name, obstacle)),
            }
        })
    }

    fn sides(&mut self, kind: Kind) -> &mut [Side<'a>; 2] {
        self.properties.as_mut().filter(|_| kind == Kind::Property).unwrap_or(&mut self.modules)
    }

    fn outlines(&mut self, kind: Kind, ids: [Option<u32>; 2], depth: Depth) -> [Outline; 2] {
        let sides = self.sides(kind);
        [0, 1].map(|at| ids[at].map(|id| sides[at].subject.outline(Handle { kind, id }, depth)).unwrap_or_default())
    }

    fn verdict(&mut self, found: &[Mismatch]) -> Verdict {
        let mut differs = |depth| {
            found.iter().any(|mismatch| {
                let [before, after] = self.outlines(mismatch.kind, mismatch.ids, depth);
                before.digest() != after.digest()
            })
        };
        if differs(Depth::Code) {
            Verdict::Different
        } else if differs(Depth::Metadata) {
            Verdict::OnlyMetadata
        } else if !found.is_empty()
            || self.depth < Depth::DebugInfo && !mismatches(&mut self.modules, Depth::DebugInfo).0.is_empty()
        {
            Verdict::OnlyDebugInfo
        } else {
            Verdict::Same
        }
    }
}

/// Also gives the number of functions that are the same.
fn mismatches(sides: &mut [Side<'_>; 2], depth: Depth) -> (Vec<Mismatch>, u32) {
    let items = sides.each_mut().map(|Side { subject, .. }| -> Vec<Digested> {
        let items = subject.items(depth).into_iter();
        let digested = items.filter_map(|item| {
            let outline = subject.is_used(item.handle).then(|| subject.outline(item.handle, depth))?;
            (!outline.lines.is_empty()).then(|| (item, outline.digest()))
        });
        digested.collect()
    });
    let (mut mismatches, mut unchanged) = (Vec::new(), 0);
    for indices in match_up(&items[0], &items[1]) {
        match [0, 1].map(|side| indices[side].map(|index| &items[side][index])) {
            [Some((item, old)), Some((_, new))] if old == new => {
                unchanged += u32::from(item.handle.kind == Kind::Function)
            }
            pair @ ([Some((item, _)), _] | [_, Some((item, _))]) => mismatches.push(Mismatch {
                kind: item.handle.kind,
                ids: pair.map(|side| Some(side?.0.handle.id)),
                names: pair.map(|side| Some(side?.0.name.clone())),
            }),
            [None, None] => {}
        }
    }
    (mismatches, unchanged)
}

/// The lines removed and added, for each pair.
fn count_lines(pairs: Vec<[Outline; 2]>) -> Vec<[u32; 2]> {
    let count = |pair: [Outline; 2]| Alignment::new(pair.each_ref()).counts();
    let lines = pairs.iter().flatten().map(|outline| outline.lines.len()).sum();
    if threads::parts(lines, LINES_FOR_A_THREAD) > 1 {
        threads::map(pairs, count)
    } else {
        pairs.into_iter().map(count).collect()
    }
}

fn change((Mismatch { kind, ids, names }, [lines_removed, lines_added]): (Mismatch, [u32; 2])) -> Change {
    let (status, name, old_name) = match names {
        [Some(old), Some(new)] => (Status::Changed, new.clone(), Some(old).filter(|old| *old != new)),
        [None, new] => (Status::Added, new.unwrap_or_default(), None),
        [Some(old), None] => (Status::Removed, old, None),
    };
    Change { kind, status, demangled: demangle(&name), name, old_name, lines_added, lines_removed, ids }
}
