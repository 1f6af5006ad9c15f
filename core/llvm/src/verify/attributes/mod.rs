//! Attributes: where each may stand, on which types, and with which others.

mod function;
mod parameter;
mod strings;
mod vector_abi;

use super::{CallSite, Context};
use crate::diagnostic::{Findings, Part, Place, Releases, rules};
use crate::intrinsics::{self, Meaning};
use crate::ir::{
    AttrKind, AttrListId, AttrPositions, AttrSlot, Attrs, Entity, Function, GlobalId, Module, Signature, TypeId,
    Variable,
};

rules! {
    "Attributes";
    /// An attribute describes a function, a parameter or a result, and most suit only one of them. Those of the result
    /// stand before the return type, those of a parameter after its type, and those of the function after the `)`.
    Error MISPLACED_ATTRIBUTE "misplaced-attribute" => "declare void @f(i32 nounwind)";
    /// Many attributes make sense for one kind of type: `nonnull` for pointers, `zeroext` for integers, `nofpclass` for
    /// floats.
    Error ATTRIBUTE_TYPE "attribute-type" => "declare void @f(i32 nonnull)";
    /// The two attributes contradict each other, or the attribute can be on only one parameter. Remove one.
    Error CONFLICTING_ATTRIBUTES "conflicting-attributes" => "declare void @f() noinline alwaysinline";
    /// The attribute is valid only together with another: `optnone` with `noinline`, `jumptable` with `unnamed_addr`.
    Error MISSING_ATTRIBUTE "missing-attribute" => "declare void @f() optnone";
    /// The attribute's argument is not one that it accepts.
    Error ATTRIBUTE_VALUE "attribute-value" => "declare void @f() \"frame-pointer\"=\"yes\"";
    /// `immarg` marks a parameter of an intrinsic whose argument must be a constant. It stands alone, but for `range`,
    /// and a call can repeat it only where the intrinsic has it.
    Error MISPLACED_IMMARG "misplaced-immarg" => "declare void @f(i32 immarg)";
}

/// The union of the kinds' bits.
const fn mask(kinds: &[AttrKind]) -> u128 {
    match kinds {
        [] => 0,
        [first, rest @ ..] => first.bit() | mask(rest),
    }
}

/// The kinds whose bits are set.
fn kinds_in(mut bits: u128) -> impl Iterator<Item = AttrKind> {
    std::iter::from_fn(move || {
        let kind = AttrKind::ALL.get(bits.trailing_zeros() as usize)?;
        bits &= bits - 1;
        Some(*kind)
    })
}

/// The releases that replace the calls of an old intrinsic with new ones, which do not get their attributes.
fn rewritten_in(module: &Module, id: GlobalId) -> Releases {
    let old = intrinsics::read(module, id).into_iter().filter(|reading| matches!(reading.meaning, Meaning::Old(_)));
    old.fold(Releases::NONE, |all, reading| all.or(reading.releases))
}

/// A function or a call, with its attributes.
#[derive(Clone, Copy)]
struct Owner<'a> {
    cx: &'a Context<'a>,
    entity: Entity,
    list: AttrListId,
    signature: Signature,
    /// Whether it is an intrinsic, or calls one.
    is_intrinsic: bool,
}

impl<'a> Owner<'a> {
    fn attrs(&self, slot: AttrSlot) -> Attrs<'a> {
        self.cx.module.attrs(self.list, slot)
    }

    fn params(&self) -> &'a [TypeId] {
        &self.cx.module.type_lists[self.signature.params]
    }

    fn place(&self, slot: AttrSlot, kind: AttrKind) -> Place {
        self.entity.part(Part::Attribute(slot, kind))
    }

    fn is_call(&self) -> bool {
        matches!(self.entity, Entity::Inst(..))
    }

    /// Reports the first pair of `conflicts` that a set has, so those that hold in all releases go first.
    fn check_conflicts(&self, slot: AttrSlot, conflicts: &[(AttrKind, AttrKind, Releases)], out: &mut Findings) {
        let attrs = self.attrs(slot);
        if let Some(&(first, second, releases)) = conflicts.iter().find(|pair| attrs.has(pair.0) && attrs.has(pair.1)) {
            self.report_conflict(slot, first, second, releases, out);
        }
    }

    fn report_conflict(
        &self,
        slot: AttrSlot,
        first: AttrKind,
        second: AttrKind,
        releases: Releases,
        out: &mut Findings,
    ) {
        out.report_in(releases, &CONFLICTING_ATTRIBUTES, format!("`{first}` and `{second}` contradict each other"))
            .at(self.place(slot, second), "")
            .at(self.place(slot, first), "");
    }
}

#[derive(Clone)]
pub(super) struct Checker<'a> {
    cx: &'a Context<'a>,
    /// The kinds that a function, a parameter and a result can have.
    allowed: [u128; 3],
    /// For each set, the releases that it has been checked for, so that a fault of a group is reported once and not
    /// for each user; and what is left to check for each function or call that has it.
    function_sets: Vec<(Releases, function::Pending)>,
    /// Set when such a fault is reported, which a later user of the group then does not report.
    pub has_blamed_group: bool,
    /// For each set, whether it has been met on a parameter or a result and has no fault of its own.
    sound_sets: Vec<bool>,
    /// For the intrinsics that have been called, the answer of [`rewritten_in`].
    rewritten: foldhash::HashMap<GlobalId, Releases>,
}

impl<'a> Checker<'a> {
    pub fn new(cx: &'a Context<'a>) -> Self {
        let allowed = [AttrPositions::FUNCTION, AttrPositions::PARAMETER, AttrPositions::RESULT].map(|position| {
            let kinds = AttrKind::ALL.iter().filter(|kind| kind.positions().contains(position));
            kinds.fold(0, |bits, kind| bits | kind.bit())
        });
        let count = cx.module.attr_sets.len();
        Self {
            cx,
            allowed,
            function_sets: vec![(Releases::NONE, function::Pending::empty()); count],
            has_blamed_group: false,
            sound_sets: vec![false; count],
            rewritten: Default::default(),
        }
    }

    pub fn variable(&self, id: GlobalId, variable: &Variable, out: &mut Findings) {
        let attrs = self.cx.module.attrs(variable.attributes, AttrSlot::Function);
        if self.cx.module.is_text() {
            self.check_position(
                Entity::Global(id),
                AttrSlot::Function,
                attrs.kinds() & !AttrKind::Alignment.bit(),
                out,
            );
        }
    }

    pub fn function(&mut self, id: GlobalId, function: &Function, out: &mut Findings) {
        let cx = self.cx;
        let Some(signature) = cx.module.signature(cx.module.globals[id].value_type) else { return };
        let (entity, list) = (Entity::Global(id), function.attributes);
        let owner = Owner { cx, entity, list, signature, is_intrinsic: cx.is_intrinsic(id) };
        // These releases give it the attributes of their table.
        let discarding = if list == AttrListId::default() { Releases::NONE } else { cx.table_attributes_in(id) };
        self.check_unless(discarding, &owner, out, |checker, out| {
            checker.check_values(&owner, owner.params().iter().copied(), out);
            parameter::check_declaration(&owner, out);
        });
    }

    #[inline]
    pub fn call(&mut self, site: &CallSite<'_>, signature: Signature, out: &mut Findings) {
        let (cx, list) = (self.cx, site.call.attributes);
        if list == AttrListId::default() {
            return;
        }
        let is_intrinsic = site.callee.is_some_and(|(id, _)| cx.is_intrinsic(id));
        let owner = Owner { cx, entity: site.entity(), list, signature, is_intrinsic };
        let discarding = match site.callee.filter(|_| is_intrinsic) {
            _ if !site.is_verified_as_call() => Releases::ALL,
            Some(_) if site.is_debug_call() => site.erased_in(cx),
            Some((callee, _)) => *self.rewritten.entry(callee).or_insert_with(|| rewritten_in(cx.module, callee)),
            None => Releases::NONE,
        };
        self.check_unless(discarding, &owner, out, |checker, out| {
            checker.check_values(&owner, site.args.iter().map(|&argument| site.f.type_of(argument)), out);
            function::check_call(&owner, site, out);
            parameter::check_call(&owner, site, out);
        });
    }

    /// Checks the function attributes and then `rest`. The releases that discard the attributes check only positions.
    #[inline]
    fn check_unless(
        &mut self,
        discarding: Releases,
        owner: &Owner<'_>,
        out: &mut Findings,
        rest: impl FnOnce(&mut Self, &mut Findings),
    ) {
        let keeping = Releases::ALL.without(discarding);
        if !discarding.is_empty() {
            out.except_in(keeping, |out| self.check_positions(owner, out));
        }
        if !keeping.is_empty() {
            out.except_in(discarding, |out| {
                self.check_function_set(owner, keeping, out);
                rest(self, out);
            });
        }
    }

    /// For attributes that only LLVM's parser sees.
    fn check_positions(&self, owner: &Owner<'_>, out: &mut Findings) {
        let params = (0..owner.params().len() as u32).map(AttrSlot::Param);
        for slot in params.chain([AttrSlot::Result, AttrSlot::Function]).filter(|_| self.cx.module.is_text()) {
            self.check_position(owner.entity, slot, owner.attrs(slot).kinds(), out);
        }
    }

    /// Returns the kinds that are in their place.
    #[inline]
    fn check_position(&self, entity: Entity, slot: AttrSlot, kinds: u128, out: &mut Findings) -> u128 {
        let (allowed, here) = match slot {
            AttrSlot::Function => (self.allowed[0], "a function"),
            AttrSlot::Param(_) => (self.allowed[1], "a parameter"),
            AttrSlot::Result => (self.allowed[2], "a result"),
        };
        for kind in kinds_in(kinds & !allowed) {
            let homes = [
                (AttrPositions::FUNCTION, "a function, after its `)`"),
                (AttrPositions::PARAMETER, "a parameter, after its type"),
                (AttrPositions::RESULT, "a result, before the return type"),
            ];
            let homes: Vec<_> =
                homes.iter().filter(|home| kind.positions().contains(home.0)).map(|home| home.1).collect();
            out.report(&MISPLACED_ATTRIBUTE, format!("`{kind}` is not an attribute of {here}"))
                .at(entity.part(Part::Attribute(slot, kind)), "")
                .note(format!("it belongs on {}", homes.join(", or on ")));
        }
        kinds & allowed
    }

    fn check_function_set(&mut self, owner: &Owner<'_>, releases: Releases, out: &mut Findings) {
        let attrs = owner.attrs(AttrSlot::Function);
        let (checked, mut pending) = self.function_sets[attrs.id.index()];
        let unchecked = releases.without(checked);
        if !unchecked.is_empty() {
            let before = out.count();
            out.except_in(Releases::ALL.without(unchecked), |out| {
                // On a function, `align` in a group stands for the function's own alignment.
                self.check_position(owner.entity, AttrSlot::Function, attrs.kinds() & !AttrKind::Alignment.bit(), out);
                pending = function::check_set(owner, out);
            });
            self.has_blamed_group |= out.count() != before;
            self.function_sets[attrs.id.index()] = (checked.or(releases), pending);
        }
        if !pending.is_empty() {
            function::check_pending(owner, pending, out);
        }
    }

    /// Checks the result, and the parameters or arguments of these types.
    fn check_values(&mut self, owner: &Owner<'_>, types: impl ExactSizeIterator<Item = TypeId>, out: &mut Findings) {
        let module = self.cx.module;
        let sets = &module.attr_set_lists[module.attr_lists[owner.list].params];

        if sets.len() > types.len() {
            out.report(&MISPLACED_ATTRIBUTE, "there are attributes for more parameters than there are")
                .at(owner.entity, "");
        }
        let params =
            types.zip(sets).zip(0..).map(|((ty, &set), index)| (AttrSlot::Param(index), module.attr_set(set), ty));
        let result = (AttrSlot::Result, owner.attrs(AttrSlot::Result), owner.signature.result);
        let mut roles = 0;
        for (slot, attrs, ty) in params.chain([result]).filter(|(_, attrs, _)| attrs.kinds() != 0) {
            let kinds = self.check_position(owner.entity, slot, attrs.kinds(), out);
            if slot == AttrSlot::Result {
                parameter::check_result(owner, out);
            }
            let kinds = parameter::check_type(owner, slot, kinds, ty, out);
            if kinds == attrs.kinds() && !self.sound_sets[attrs.id.index()] {
                self.sound_sets[attrs.id.index()] = parameter::check_set(owner, slot, out);
            }
            if let AttrSlot::Param(index) = slot {
                parameter::check_roles(owner, index, kinds, ty, &mut roles, out);
            }
        }
    }
}
