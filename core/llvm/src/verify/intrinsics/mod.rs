//! Calls of intrinsics. What a declaration means is worked out once; a call then only runs the checks that apply.

mod call;
mod declaration;
mod frames;
mod gc;
mod immediates;
mod memory;
mod numbers;
mod placement;
mod signatures;
mod statepoint;
mod targets;
mod vectors;

use foldhash::HashMap;

use self::call::Call;
use self::declaration::Declaration;
use self::frames::Frames;
use super::{CallSite, Context};
use crate::diagnostic::{Findings, Topic};
use crate::ir::{GlobalId, TypeId};

pub static TOPICS: &[&Topic] = &[
    &signatures::TOPIC,
    &immediates::TOPIC,
    &memory::TOPIC,
    &numbers::TOPIC,
    &vectors::TOPIC,
    &placement::TOPIC,
    &frames::TOPIC,
    &gc::TOPIC,
    &statepoint::TOPIC,
    &targets::TOPIC,
];

/// The constraints of one family. It gives up, with `None`, at its first error or at something unknown.
type Check = fn(&Call<'_>, &mut Findings) -> Option<()>;

/// The check for an intrinsic, by its name without `llvm.`.
fn family(name: &str) -> Option<Check> {
    let topics = [
        memory::family,
        numbers::family,
        vectors::family,
        placement::family,
        frames::family,
        gc::family,
        targets::family,
    ];
    topics.into_iter().find_map(|family| family(name))
}

pub(super) struct Checker<'a> {
    cx: &'a Context<'a>,
    declarations: Vec<Declaration>,
    /// By function type too, since a call may have another than the declaration.
    positions: HashMap<(GlobalId, TypeId), usize>,
    frames: Frames,
}

impl<'a> Checker<'a> {
    pub fn new(cx: &'a Context<'a>) -> Self {
        Self { cx, declarations: Vec::new(), positions: HashMap::default(), frames: Frames::default() }
    }

    pub fn declaration(&mut self, id: GlobalId, _out: &mut Findings) {
        self.position(id, self.cx.module.globals[id].value_type);
    }

    #[inline(never)]
    pub fn call(&mut self, callee: GlobalId, site: &CallSite<'_>, out: &mut Findings) {
        let position = self.position(callee, site.call.signature);
        let declaration = &mut self.declarations[position];
        declaration.note_call(site);
        let has_checks = !declaration.immediates.is_empty() || !declaration.families.is_empty();
        if !has_checks || !call::has_proper_arguments(site) {
            return;
        }
        let sound = immediates::check(site, &declaration.immediates, out);
        for &(releases, name, check) in &declaration.families {
            let releases = releases.and(sound);
            if !releases.is_empty() {
                check(&Call { cx: self.cx, site, name, releases, frames: &self.frames }, out);
            }
        }
    }

    #[inline(never)]
    pub fn finish(&mut self, out: &mut Findings) {
        signatures::report_all(self.cx.module, &self.declarations, out);
        placement::deoptimize_conventions(self.cx.module, &self.declarations, out);
        self.frames.finish(self.cx.module, out);
    }

    fn position(&mut self, id: GlobalId, ty: TypeId) -> usize {
        *self.positions.entry((id, ty)).or_insert_with(|| {
            self.declarations.push(Declaration::new(self.cx.module, id, ty));
            self.declarations.len() - 1
        })
    }
}
