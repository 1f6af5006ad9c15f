//! What is worked out once for each intrinsic that a module names.

use super::immediates::{self, Immediate};
use super::{Check, family};
use crate::diagnostic::{Part, Place, Releases};
use crate::intrinsics::{Meaning, Reading, TYPED_POINTERS, call_rebuilt_in, mangled_name, read, read_as};
use crate::ir::{Entity, GlobalId, Module, TypeId};

/// A function named `llvm.*`, with one function type.
pub(super) struct Declaration {
    pub id: GlobalId,
    pub ty: TypeId,
    pub is_implicit: bool,
    /// Whether the type is that of some calls, and not that of a declaration.
    pub is_call_type: bool,
    /// The releases that refuse it for that.
    pub refusing: Releases,
    pub readings: Vec<Reading>,
    pub immediates: Vec<Immediate>,
    pub families: Vec<(Releases, &'static str, Check)>,
    /// The name that it should have, if no release gives it the one that it has.
    pub proper_name: Option<(Releases, String)>,
    /// The first call; all of them, if they need a new name.
    pub calls: Vec<Entity>,
    pub call_count: usize,
}

impl Declaration {
    pub fn new(module: &Module, id: GlobalId, ty: TypeId) -> Self {
        let global = &module.globals[id];
        let is_implicit = global.function().is_some_and(|function| function.is_implicit);
        // A definition has its own error.
        let mut readings = if global.is_declaration() { read_as(module, id, ty) } else { Vec::new() };
        let refusing = match ty == global.value_type {
            // An error in one of the types has been reported.
            false if readings.is_empty() || read(module, id).is_empty() => Releases::NONE,
            false if is_implicit => Releases::only(18),
            false => Releases::ALL.without(call_rebuilt_in(module, id, ty)),
            true => Releases::NONE,
        };
        readings.iter_mut().for_each(|reading| reading.releases = reading.releases.without(refusing));
        readings.retain(|reading| !reading.releases.is_empty());
        let mut families: Vec<(Releases, &str, Check)> = Vec::new();
        for reading in &readings {
            let (Meaning::Current(intrinsic, _) | Meaning::Old(intrinsic)) = reading.meaning else { continue };
            match families.iter_mut().find(|(_, name, _)| *name == intrinsic.name()) {
                Some((releases, ..)) => *releases = releases.or(reading.releases),
                None => families.extend(family(intrinsic.name()).map(|it| (reading.releases, intrinsic.name(), it))),
            }
        }
        let immediates = immediates::of(module, id, ty, &readings);
        let is_call_type = is_implicit || ty != global.value_type;
        let proper_name = if is_call_type { None } else { proper_name(module, id, &readings) };
        Self {
            id,
            ty,
            is_implicit,
            is_call_type,
            refusing,
            readings,
            immediates,
            families,
            proper_name,
            calls: Vec::new(),
            call_count: 0,
        }
    }

    pub fn note_call(&mut self, call: Entity) {
        self.call_count += 1;
        if self.calls.is_empty() || self.proper_name.is_some() {
            self.calls.push(call);
        }
    }

    /// The place of the first call's callee.
    pub fn first_call(&self) -> Option<Place> {
        self.calls.first().map(|call| call.part(Part::Operand(0)))
    }

    pub fn releases_where(&self, holds: fn(&Meaning) -> bool) -> Releases {
        let readings = self.readings.iter().filter(|reading| holds(&reading.meaning));
        readings.fold(Releases::NONE, |all, reading| all.or(reading.releases))
    }
}

fn proper_name(module: &Module, id: GlobalId, readings: &[Reading]) -> Option<(Releases, String)> {
    let name = module.name_bytes(module.globals[id].name);
    let styled = if module.typed_pointers { TYPED_POINTERS } else { Releases::ALL };
    let mut proper: Option<(Releases, String)> = None;
    for Reading { releases, meaning } in readings {
        let Meaning::Current(intrinsic, types) = meaning else { continue };
        let (releases, mangled) = (releases.and(styled), mangled_name(module, intrinsic.name(), types)?);
        proper = match proper {
            _ if mangled.as_bytes() == name => return None,
            _ if releases.is_empty() => continue,
            Some((older, same)) if same == mangled => Some((older.or(releases), same)),
            _ => Some((releases, mangled)),
        };
    }
    proper
}
