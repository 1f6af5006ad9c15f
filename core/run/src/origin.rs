//! Where poison and undefined bits came from, and the fault of using them.

use foldhash::HashMap;
use irlens_llvm::ir::{Entity, InstId, Place};
use smallvec::SmallVec;

use crate::fault::{self, Result, Stop, fault};
use crate::value::{POISON_BIT, damage};
use crate::{Cell, Machine, Site};

/// Sound programs make poison in loops. So of each instruction's cases, only this many keep their operands.
const DETAILED_CASES: usize = 8;
const MAX_TRAIL: usize = 6;

struct Origin {
    site: Site,
    reason: &'static str,
    detail: Option<String>,
    /// The object that had a part in it.
    object: Option<(Place, String)>,
}

/// The particulars of one case: a few words, and the object that they speak of.
pub(crate) type Detail = (String, Option<(Place, String)>);

/// The low bits of the operands of a case, and its mark.
type Case = ([u64; 2], u32);

#[derive(Default)]
pub(crate) struct Origins {
    /// A mark counts these from one.
    list: Vec<Origin>,
    cases: HashMap<(Site, &'static str), SmallVec<[Case; 1]>>,
}

impl Origins {
    pub fn mark(&mut self, site: Site, reason: &'static str, key: [u64; 2], detail: impl FnOnce() -> Detail) -> u32 {
        let cases = self.cases.entry((site, reason)).or_default();
        if let Some(&(_, mark)) = cases.iter().find(|case| case.0 == key).or(cases.get(DETAILED_CASES)) {
            return mark;
        }
        let (detail, object) = if cases.len() < DETAILED_CASES { detail() } else { Detail::default() };
        self.list.push(Origin { site, reason, detail: Some(detail).filter(|detail| !detail.is_empty()), object });
        cases.push((key, self.list.len() as u32));
        self.list.len() as u32
    }

    fn of(&self, cell: Cell) -> Option<&Origin> {
        self.list.get(((cell.mark & !POISON_BIT) as usize).checked_sub(1)?)
    }
}

impl Cell {
    /// Whether it is damaged, and nothing says yet where that happened.
    pub(crate) fn lacks_origin(self) -> bool {
        !self.is_defined() && self.mark & !POISON_BIT == 0
    }
}

impl Machine<'_> {
    /// An origin at the current instruction. `key` tells its cases apart.
    pub(crate) fn origin(&self, reason: &'static str, key: [u64; 2], detail: impl FnOnce() -> Detail) -> u32 {
        let site = self.site().filter(|_| !self.is_folding);
        site.map_or(0, |site| self.program.origins.borrow_mut().mark(site, reason, key, detail))
    }

    pub(crate) fn poison(&self, reason: &'static str, key: [u64; 2], detail: impl FnOnce() -> String) -> Cell {
        Cell::poison(POISON_BIT | self.origin(reason, key, || (detail(), None)))
    }

    /// Fails unless all bits are defined. `role` says what they are, as the subject of a sentence.
    #[inline]
    pub(crate) fn require(&self, cells: &[Cell], role: impl std::fmt::Display) -> Result<()> {
        damage(cells).map_or(Ok(()), |cell| Err(self.misuse(cell, &role)))
    }

    #[cold]
    pub(crate) fn misuse(&self, cell: Cell, role: &dyn std::fmt::Display) -> Box<Stop> {
        let (rule, state, what) = match cell.is_poison() {
            true => (&fault::POISON, "is poison", "poison"),
            false => (&fault::UNDEF, "has undefined bits", "undefined"),
        };
        let origins = self.program.origins.borrow();
        let Some(origin) = origins.of(cell) else { return fault(rule, format!("{role} {state}")) };
        let detail = origin.detail.as_ref().map_or(String::new(), |detail| format!(": {detail}"));
        let mut stop = fault(rule, format!("{role} {state}, because {}", origin.reason))
            .at(Some(origin.site), format!("{what} from here{detail}"));
        if let Some((place, label)) = origin.object.clone() {
            stop = stop.at(Some(place), label);
        }
        for site in self.trail(cell.mark).take_while(|&site| site != origin.site) {
            stop = stop.at(Some(Entity::Inst(site.function, site.inst)), "passed on here");
        }
        match self.source_place(origin.site) {
            Some(source) => stop.note(format!("it comes from {source}")),
            None => stop,
        }
    }

    /// The instructions of the current function through which damage came to the current one, the latest first.
    fn trail(&self, mark: u32) -> impl Iterator<Item = Site> {
        let mut seen = Vec::new();
        let source = move |&Site { function, inst }: &Site| {
            let (frame, body) = (self.frames.last()?, self.module.globals[function].body()?);
            let is_damaged = |id: &InstId| {
                let cells = self.cells_in(frame, frame.code.insts[id.index()].result);
                cells.iter().any(|cell| !cell.is_defined() && cell.mark == mark)
            };
            seen.push(inst);
            let operands = body.operands_of(&body.insts[inst]).iter().filter_map(|operand| operand.as_inst());
            Some(Site { function, inst: operands.filter(|id| !seen.contains(id)).find(is_damaged)? })
        };
        std::iter::successors(self.site(), source).skip(1).take(MAX_TRAIL)
    }
}
