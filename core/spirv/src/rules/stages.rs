//! Sets of execution models.

use std::fmt;

use crate::describe::either;
use crate::grammar::{self, Entry};

/// A bit for each execution model, in the grammar's order.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Stages(u32);

/// Short names for several models.
const FAMILIES: &[(&str, &str)] = &[
    ("tessellation", "TessellationControl TessellationEvaluation"),
    ("mesh", "MeshNV MeshEXT"),
    ("task", "TaskNV TaskEXT"),
    ("compute", "GLCompute mesh task"),
    ("hit", "IntersectionKHR AnyHitKHR ClosestHitKHR"),
    ("tracing", "RayGenerationKHR ClosestHitKHR MissKHR"),
    ("ray", "RayGenerationKHR hit MissKHR CallableKHR"),
    ("geometry", "Vertex tessellation Geometry"),
    ("all", "geometry Fragment compute ray Kernel"),
];

fn models() -> &'static [Entry] {
    grammar::table("ExecutionModel").map_or(&[], |table| table.entries())
}

impl Stages {
    /// From the names of models and families, between spaces. It panics at any other word, so it is for tables only.
    pub fn named(names: &str) -> Self {
        let bits = |name: &str| match FAMILIES.iter().find(|(family, _)| *family == name) {
            Some((_, members)) => Self::named(members).0,
            None => 1 << models().iter().position(|model| model.name == name).expect("a table names no model"),
        };
        Self(names.split_whitespace().map(bits).fold(0, |all, one| all | one))
    }

    pub fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    /// A model that the grammar lacks is given the benefit of the doubt.
    pub fn contains(self, model: u32) -> bool {
        models().iter().position(|known| known.value == model).is_none_or(|bit| self.0 >> bit & 1 == 1)
    }
}

impl fmt::Display for Stages {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let members = models().iter().filter(|model| self.contains(model.value));
        out.write_str(&either(members.map(|model| format!("`{}`", model.name))))
    }
}
