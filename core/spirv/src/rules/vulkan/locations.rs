//! The locations that inputs and outputs take, and how they are interpolated.

use foldhash::HashMap;

use crate::grammar::{Decoration as D, ExecutionModel as Model, StorageClass as Class, op};
use crate::module::Instruction;
use crate::rules::Checker;
use crate::rules::entry_points::EntryPoint;
use crate::rules::fault::{Checked, ensure, fault};

/// No device has nearly this many, so those beyond are not followed.
const MAX_LOCATIONS: u64 = 4096;
const COMPONENTS: u64 = 4;

/// The components of one entry point's locations, and the variable that takes each.
struct Slots<'a> {
    taken: HashMap<(Space, u64), Instruction<'a>>,
    /// How many more types may be walked, since they can share their parts.
    fuel: u32,
}

/// Locations are counted apart for each storage class, for patches, and for each `Index` of a fragment's outputs.
type Space = (u32, bool, u32);

impl<'a> Slots<'a> {
    /// Takes the room of `ty` from a location and a component on, and returns the next free location.
    fn take(
        &mut self,
        variable: Instruction<'a>,
        space: Space,
        ty: Instruction<'a>,
        mut location: u64,
        component: u64,
    ) -> Checked<u64> {
        self.fuel = self.fuel.saturating_sub(1);
        if location >= MAX_LOCATIONS || self.fuel == 0 {
            return Ok(MAX_LOCATIONS);
        }
        if ty.is(op::TypeStruct) {
            return ty.members().try_fold(location, |location, member| self.take(variable, space, member, location, 0));
        }
        if ty.is_array() || ty.is(op::TypeMatrix) {
            let mut left = ty.count().unwrap_or(1);
            while left > 0 && location < MAX_LOCATIONS {
                (location, left) = (self.take(variable, space, ty.element(), location, component)?, left - 1);
            }
            return Ok(location);
        }
        let count = ty.count().unwrap_or(1).min(COMPONENTS) * if ty.width() == 64 || ty.is_pointer() { 2 } else { 1 };
        ensure!(
            component == 0 || component + count <= COMPONENTS,
            LOCATION,
            variable.range(),
            "{ty} does not fit in a location from component {component} on"
        );
        let first = location * COMPONENTS + component;
        for slot in first..first + count {
            if let Some(other) = self.taken.insert((space, slot), variable) {
                let (location, component) = (slot / COMPONENTS, slot % COMPONENTS);
                return Err(fault!(
                    LOCATION,
                    variable.range(),
                    "{variable} takes component {component} of location {location}, which is taken"
                )
                .with(other.range(), "by this"));
            }
        }
        Ok((first + count).div_ceil(COMPONENTS))
    }
}

impl<'a> Checker<'a> {
    pub(super) fn locations(&self, entry: &EntryPoint<'_, 'a>) -> Checked {
        if entry.model > Model::Fragment {
            return Ok(());
        }
        let mut variables: Vec<_> = entry.interface().map(|(variable, _)| variable).collect();
        variables
            .retain(|&variable| self.is_sound(variable) && matches!(variable.word(3), Class::Input | Class::Output));
        variables.sort_by_key(|variable| variable.index);
        variables.dedup();
        let mut slots = Slots { taken: HashMap::default(), fuel: 16 * MAX_LOCATIONS as u32 };
        for variable in variables {
            self.interpolation(entry, variable)?;
            if self.built_ins(variable).next().is_none() {
                self.place(entry, variable, &mut slots)?;
            }
        }
        Ok(())
    }

    fn place(&self, entry: &EntryPoint<'_, 'a>, variable: Instruction<'a>, slots: &mut Slots<'a>) -> Checked {
        let (annotations, id, class) = (self.annotations, variable.id(), variable.word(3));
        let data = variable.data_type();
        let is_patch =
            annotations.has(id, D::Patch) || annotations.on_any_member(data.without_arrays().id(), D::Patch).is_some();
        let is_per_vertex = match (entry.model, class) {
            (Model::TessellationControl, _) | (Model::TessellationEvaluation, Class::Input) => !is_patch,
            (Model::Geometry, Class::Input) => true,
            _ => annotations.has(id, D::PerVertexKHR),
        };
        let ty = if is_per_vertex && data.is_array() { data.element() } else { data };
        let space = (class, is_patch, annotations.value(id, D::Index).unwrap_or(0));
        let own = annotations.value(id, D::Location);
        if let Some(location) = own {
            if let Some(inner) = annotations.on_any_member(ty.id(), D::Location) {
                return Err(fault!(
                    LOCATION,
                    inner.at(),
                    "{variable} has a `Location`, so its members cannot have their own"
                ));
            }
            return slots
                .take(variable, space, ty, location.into(), annotations.value(id, D::Component).unwrap_or(0).into())
                .map(drop);
        }
        let is_passed_through = annotations.has(id, D::PassthroughNV);
        ensure!(
            annotations.is_block(ty) || is_passed_through,
            LOCATION,
            variable.range(),
            "{variable} is an input or output, so it needs a `Location`"
        );
        for (index, member) in (0..).zip(ty.members()).filter(|_| !is_passed_through) {
            let value = |kind| annotations.member_value(ty.id(), index, kind).map(u64::from);
            let location = value(D::Location).ok_or_else(|| {
                fault!(LOCATION, variable.range(), "neither {variable} nor its member {index} has a `Location`")
            })?;
            slots.take(variable, space, member, location, value(D::Component).unwrap_or(0))?;
        }
        Ok(())
    }

    fn interpolation(&self, entry: &EntryPoint<'_, 'a>, variable: Instruction<'a>) -> Checked {
        let find = |kind| self.annotations.find(variable.id(), None, kind);
        match (entry.model, variable.word(3)) {
            (Model::Vertex, Class::Input) | (Model::Fragment, Class::Output) => {
                let Some(way) = [D::Flat, D::NoPerspective, D::Centroid, D::Sample].into_iter().find_map(find) else {
                    return Ok(());
                };
                Err(fault!(
                    LOCATION,
                    way.at(),
                    "{variable} does not pass between stages, so it cannot be `{}`",
                    way.name()
                ))
            }
            (Model::Fragment, Class::Input) => {
                let scalar = variable.data_type().scalar();
                let is_exact = scalar.is(op::TypeInt) || scalar.width() == 64;
                ensure!(
                    !is_exact || find(D::Flat).is_some(),
                    LOCATION,
                    variable.range(),
                    "{scalar} cannot be interpolated, so {variable} must be `Flat`"
                );
                Ok(())
            }
            _ => Ok(()),
        }
    }
}
