//! Calls of intrinsics. What a declaration means is worked out once; a call then only runs the checks that apply.

mod assumptions;
mod call;
mod coroutines;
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
use self::frames::{Escapes, Frames};
use super::{CallSite, Context};
use crate::diagnostic::{Findings, Topic};
use crate::ir::{Entity, GlobalId, InstId, TypeId};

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
        coroutines::family,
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
    calls: Vec<(GlobalId, TypeId, InstId)>,
}

/// What one function gives to the rules for the whole module.
#[derive(Default, PartialEq)]
pub(super) struct Uses {
    /// Each call of an intrinsic, with its function type.
    calls: Vec<(GlobalId, TypeId, InstId)>,
    escapes: Escapes,
}

impl Uses {
    /// Whether it uses `llvm.localescape` or `llvm.localrecover`, whose rule also looks at the rest of the body.
    pub fn has_escapes(&self) -> bool {
        !self.escapes.is_empty()
    }
}

impl<'a> Checker<'a> {
    pub fn new(cx: &'a Context<'a>) -> Self {
        Self {
            cx,
            declarations: Vec::new(),
            positions: HashMap::default(),
            frames: Frames::default(),
            calls: Vec::new(),
        }
    }

    #[inline(never)]
    pub fn call(&mut self, callee: GlobalId, site: &CallSite<'_>, out: &mut Findings) {
        let position = self.position(callee, site.call.signature);
        let declaration = &self.declarations[position];
        self.calls.push((callee, site.call.signature, site.id));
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

    /// Ends a function.
    pub fn take_uses(&mut self) -> Option<Uses> {
        (!self.calls.is_empty()).then(|| Uses { calls: std::mem::take(&mut self.calls), escapes: self.frames.take() })
    }

    /// The rules that look at all of a module's intrinsics and their calls.
    #[inline(never)]
    pub fn check_module<'u>(
        cx: &'a Context<'a>,
        uses: impl Iterator<Item = (GlobalId, &'u Uses)> + Clone,
        out: &mut Findings,
    ) {
        let (module, mut checker) = (cx.module, Self::new(cx));
        for (id, global) in module.ordered_globals().filter(|&(id, _)| cx.is_intrinsic(id)) {
            checker.position(id, global.value_type);
        }
        for (function, uses) in uses.clone() {
            for &(callee, signature, inst) in &uses.calls {
                let position = checker.position(callee, signature);
                checker.declarations[position].note_call(Entity::Inst(function, inst));
            }
        }
        signatures::report_all(module, &checker.declarations, out);
        checker.declarations.iter().for_each(|declaration| gc::uncalled_pointer_query(module, declaration, out));
        placement::deoptimize_conventions(module, &checker.declarations, out);
        Escapes::check(module, uses.map(|(_, uses)| &uses.escapes), out);
    }

    fn position(&mut self, id: GlobalId, ty: TypeId) -> usize {
        *self.positions.entry((id, ty)).or_insert_with(|| {
            self.declarations.push(Declaration::new(self.cx.module, id, ty));
            self.declarations.len() - 1
        })
    }
}
