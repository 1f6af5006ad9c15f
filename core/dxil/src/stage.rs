//! The stages that a shader can run in.

use serde::Serialize;

/// A kind of shader, in the order of DXIL's numbers for them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
#[expect(missing_docs, reason = "the names are Direct3D's own")]
pub enum Stage {
    Pixel,
    Vertex,
    Geometry,
    Hull,
    Domain,
    Compute,
    Library,
    RayGeneration,
    Intersection,
    AnyHit,
    ClosestHit,
    Miss,
    Callable,
    Mesh,
    Amplification,
    Node,
    /// A number or name that stands for no stage.
    #[default]
    Unknown,
}

/// Each stage with its name, the prefix of its shader models if it has any, and the first 6.N that has it.
const STAGES: [(Stage, &str, &str, u32); 16] = [
    (Stage::Pixel, "pixel", "ps", 0),
    (Stage::Vertex, "vertex", "vs", 0),
    (Stage::Geometry, "geometry", "gs", 0),
    (Stage::Hull, "hull", "hs", 0),
    (Stage::Domain, "domain", "ds", 0),
    (Stage::Compute, "compute", "cs", 0),
    (Stage::Library, "library", "lib", 1),
    (Stage::RayGeneration, "raygeneration", "", 3),
    (Stage::Intersection, "intersection", "", 3),
    (Stage::AnyHit, "anyhit", "", 3),
    (Stage::ClosestHit, "closesthit", "", 3),
    (Stage::Miss, "miss", "", 3),
    (Stage::Callable, "callable", "", 3),
    (Stage::Mesh, "mesh", "ms", 5),
    (Stage::Amplification, "amplification", "as", 5),
    (Stage::Node, "node", "", 8),
];

impl Stage {
    pub(super) fn from_number(number: u32) -> Self {
        STAGES.get(number as usize).map_or(Self::Unknown, |row| row.0)
    }

    pub(super) fn from_name(name: &str) -> Self {
        STAGES.iter().find(|row| row.1 == name).map_or(Self::Unknown, |row| row.0)
    }

    pub(super) fn from_prefix(prefix: &str) -> Self {
        STAGES.iter().find(|row| !prefix.is_empty() && row.2 == prefix).map_or(Self::Unknown, |row| row.0)
    }

    pub(super) fn name(self) -> &'static str {
        STAGES.get(self as usize).map_or("unknown", |row| row.1)
    }

    /// `an anyhit shader`.
    pub(super) fn a_shader(self) -> String {
        format!("{} {} shader", if self.name().starts_with(['a', 'i', 'u']) { "an" } else { "a" }, self.name())
    }

    /// The `cs` of `cs_6_0`. The stages that have none are compiled into libraries.
    pub(super) fn prefix(self) -> Option<&'static str> {
        STAGES.get(self as usize).map(|row| row.2).filter(|prefix| !prefix.is_empty())
    }

    pub(super) fn first_model(self) -> u32 {
        STAGES.get(self as usize).map_or(0, |row| row.3)
    }

    pub(super) fn is_in(self, stages: Stages) -> bool {
        stages.intersects(self.into())
    }
}

bitflags::bitflags! {
    /// A set of stages, with a bit for each by its number.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub(super) struct Stages: u16 {
        const PIXEL = 1 << Stage::Pixel as u16;
        const VERTEX = 1 << Stage::Vertex as u16;
        const GEOMETRY = 1 << Stage::Geometry as u16;
        const HULL = 1 << Stage::Hull as u16;
        const DOMAIN = 1 << Stage::Domain as u16;
        const COMPUTE = 1 << Stage::Compute as u16;
        /// No stage: a function of a library that is not an entry.
        const LIBRARY = 1 << Stage::Library as u16;
        const RAY_GENERATION = 1 << Stage::RayGeneration as u16;
        const INTERSECTION = 1 << Stage::Intersection as u16;
        const ANY_HIT = 1 << Stage::AnyHit as u16;
        const CLOSEST_HIT = 1 << Stage::ClosestHit as u16;
        const MISS = 1 << Stage::Miss as u16;
        const CALLABLE = 1 << Stage::Callable as u16;
        const MESH = 1 << Stage::Mesh as u16;
        const AMPLIFICATION = 1 << Stage::Amplification as u16;
        const NODE = 1 << Stage::Node as u16;

        const ANY = u16::MAX;
        const TESSELLATION = Self::HULL.bits() | Self::DOMAIN.bits();
        const PRIMITIVES = Self::TESSELLATION.bits() | Self::GEOMETRY.bits();
        const GRAPHICS = Self::PRIMITIVES.bits() | Self::VERTEX.bits() | Self::PIXEL.bits() | Self::MESH.bits();
        /// Those whose threads run in groups.
        const GROUPS = Self::COMPUTE.bits() | Self::MESH.bits() | Self::AMPLIFICATION.bits() | Self::NODE.bits();
        const QUADS = Self::GROUPS.bits() | Self::PIXEL.bits();
        const TRIANGLE_HITS = Self::ANY_HIT.bits() | Self::CLOSEST_HIT.bits();
        const HITS = Self::TRIANGLE_HITS.bits() | Self::INTERSECTION.bits();
        const HITS_AND_MISS = Self::HITS.bits() | Self::MISS.bits();
        const TRACERS = Self::RAY_GENERATION.bits() | Self::CLOSEST_HIT.bits() | Self::MISS.bits();
        const CALLERS = Self::TRACERS.bits() | Self::CALLABLE.bits();
        const RAYS = Self::CALLERS.bits() | Self::HITS.bits();
    }
}

impl From<Stage> for Stages {
    fn from(stage: Stage) -> Self {
        match stage {
            Stage::Library | Stage::Unknown => Self::empty(),
            _ => Self::from_bits_retain(1 << stage as u16),
        }
    }
}

impl Stages {
    pub fn members(self) -> impl Iterator<Item = Stage> {
        STAGES.iter().map(|row| row.0).filter(move |stage| stage.is_in(self))
    }

    /// `hull or domain`.
    pub fn describe(self) -> String {
        super::names::either(self.members().map(Stage::name))
    }
}
