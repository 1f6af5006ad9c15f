//! Rules for signatures: each element by itself, then how the elements are packed.

use foldhash::HashMap;

use super::{Checker, Dxc, Locus};
use crate::names;
use crate::present::components;
use crate::stage::Stages;
use crate::{Entry, SignatureElement, Sourced, Stage};

type Element = Sourced<SignatureElement>;

const REGISTERS: u32 = 32;
const RENDER_TARGETS: u32 = 8;

/// The places in the pipeline that treat semantics differently.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Point {
    VertexIn,
    /// A vertex or control point between two stages.
    Between,
    Patch,
    GeometryIn,
    GeometryOut,
    PixelIn,
    PixelOut,
    MeshVertex,
    MeshPrimitive,
}

/// What a semantic is at a point. Within a register, the first three go from left to right.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Role {
    Arbitrary,
    SystemValue,
    /// A value that the hardware generates if the stage before does not.
    Generated,
    ClipOrCull,
    TessFactor,
    Target,
    /// It is listed, but takes no register.
    Unpacked,
}

/// `None` if the semantic cannot be in the signature at that point.
fn role(semantic: &str, point: Point) -> Option<Role> {
    use Point::*;
    Some(match (semantic, point) {
        ("Target", PixelOut) => Role::Target,
        ("Coverage" | "Depth" | "DepthLessEqual" | "DepthGreaterEqual" | "StencilRef", PixelOut) => Role::Unpacked,
        (_, PixelOut) => return None,
        ("Arbitrary", _) => Role::Arbitrary,
        ("VertexID" | "InstanceID", VertexIn) => Role::SystemValue,
        ("InstanceID", Between | GeometryIn | GeometryOut | PixelIn) => Role::Arbitrary,
        (
            "Position" | "RenderTargetArrayIndex" | "ViewportArrayIndex" | "ClipDistance" | "CullDistance",
            VertexIn | Patch,
        ) => Role::Arbitrary,
        ("Position" | "ClipDistance" | "CullDistance", MeshPrimitive) => return None,
        ("ClipDistance" | "CullDistance", _) => Role::ClipOrCull,
        ("Position", _) | ("PrimitiveID", MeshPrimitive) => Role::SystemValue,
        (
            "RenderTargetArrayIndex" | "ViewportArrayIndex" | "ShadingRate",
            Between | GeometryIn | GeometryOut | PixelIn | MeshPrimitive,
        ) => Role::SystemValue,
        ("PrimitiveID" | "IsFrontFace", GeometryOut | PixelIn) => Role::Generated,
        ("PrimitiveID", GeometryIn) | ("SampleIndex" | "Barycentrics", PixelIn) | ("CullPrimitive", MeshPrimitive) => {
            Role::Unpacked
        }
        ("TessFactor" | "InsideTessFactor", Patch) => Role::TessFactor,
        _ => return None,
    })
}

impl SignatureElement {
    fn kind(&self) -> &'static str {
        self.system_value.name.unwrap_or_default()
    }

    fn is_float(&self) -> bool {
        (8..=16).contains(&self.component_type.number)
    }

    fn bits(&self) -> u32 {
        let name = self.component_type.name.unwrap_or_default();
        [64, 16].into_iter().find(|bits| name.ends_with(&bits.to_string())).unwrap_or(32)
    }

    /// The type that its system value needs, if it has another.
    fn needed_type(&self) -> Option<&'static str> {
        let (ty, is_scalar) = (self.component_type.name.unwrap_or_default(), *self.cols == 1);
        let is_float = self.is_float() && self.bits() <= 32;
        let (holds, needed) = match self.kind() {
            "Position" => (is_float && *self.cols == 4, "four floats"),
            "Depth" | "DepthLessEqual" | "DepthGreaterEqual" => (is_float && is_scalar, "one float"),
            "ClipDistance" | "CullDistance" | "TessFactor" | "InsideTessFactor" | "Barycentrics" => {
                (is_float, "floats")
            }
            "Target" => (self.bits() <= 32, "components of at most 32 bits"),
            "IsFrontFace" => (matches!(ty, "i1" | "i32" | "u32") && is_scalar, "one 32-bit integer"),
            "CullPrimitive" => (ty == "i1" && is_scalar, "one `i1`"),
            "Coverage" => (ty == "u32" && is_scalar, "one `u32`"),
            _ => (matches!(ty, "u16" | "u32") && is_scalar, "one unsigned integer"),
        };
        (!holds).then_some(needed)
    }
}

impl Checker<'_> {
    pub(super) fn signatures(&mut self, entry: &Entry) {
        let stage = *entry.stage;
        let points = match stage {
            Stage::Vertex => [Some(Point::VertexIn), Some(Point::Between), None],
            Stage::Hull | Stage::Domain => [Some(Point::Between), Some(Point::Between), Some(Point::Patch)],
            Stage::Geometry => [Some(Point::GeometryIn), Some(Point::GeometryOut), None],
            Stage::Pixel => [Some(Point::PixelIn), Some(Point::PixelOut), None],
            Stage::Mesh => [None, Some(Point::MeshVertex), Some(Point::MeshPrimitive)],
            _ => [None; 3],
        };
        let native_16_bit = self.declares(names::flag::NATIVE_LOW_PRECISION);
        for ((elements, point), what) in
            entry.signatures().into_iter().zip(points).zip(["input", "output", "patch constant"])
        {
            match (point, elements.first()) {
                (Some(point), _) => {
                    self.signature(elements, point, &format!("{}'s {what}s", stage.a_shader()), native_16_bit)
                }
                (None, Some(first)) => {
                    let check = match stage {
                        _ if stage.is_in(Stages::RAYS) => Dxc::RAY_SIGNATURES,
                        _ if stage.is_in(Stages::GRAPHICS) => Dxc::PATCH_STAGE,
                        _ => Dxc::COMPUTE_SIGNATURES,
                    };
                    self.error(check, first, format!("{} has no {what} signature", stage.a_shader()));
                }
                (None, None) => {}
            }
        }
        if stage == Stage::Pixel {
            self.barycentrics(entry.signatures()[0]);
            self.conservative_depth(entry);
        }
    }

    /// There is one set with perspective and one without.
    fn barycentrics(&mut self, inputs: &[Element]) {
        let mut seen = [None; 2];
        for element in inputs.iter().filter(|element| element.kind() == "Barycentrics") {
            let is_flat = element.interpolation.name.is_some_and(|name| name.starts_with("noperspective"));
            if let Some(first) = seen[usize::from(is_flat)].replace(element) {
                let message = format!(
                    "the shader already has barycentrics {} perspective",
                    if is_flat { "without" } else { "with" }
                );
                self.error(Dxc::BARYCENTRICS_TWICE, &element.interpolation, message).at(first.place(), "first here");
            }
        }
    }

    /// A depth that may move only one way is compared with the position's, which must then lie within the primitive.
    fn conservative_depth(&mut self, entry: &Entry) {
        let [inputs, outputs, _] = entry.signatures();
        let runs_per_sample = |input: &Element| {
            input.kind() == "SampleIndex" || input.interpolation.name.is_some_and(|name| name.ends_with("sample"))
        };
        let depth =
            outputs.iter().find(|output| output.kind().starts_with("Depth")).filter(|depth| depth.kind() != "Depth");
        let position =
            inputs.iter().find(|input| input.kind() == "Position").filter(|_| !inputs.iter().any(runs_per_sample));
        if let (Some(depth), Some(position)) = (depth, position)
            && !matches!(position.interpolation.name, None | Some("none" | "noperspective centroid"))
        {
            let message = format!(
                "a shader that writes `{}` reads `SV_Position` as noperspective centroid, or runs for each sample",
                depth.semantic
            );
            self.error(Dxc::DEPTH_INTERPOLATION, &position.interpolation, message).at(depth.place(), "the depth");
        }
    }

    fn signature(&mut self, elements: &[Element], point: Point, title: &str, native_16_bit: bool) {
        // An element that is wrong by itself would be wrong beside the others too.
        let sound: Vec<_> =
            elements.iter().filter_map(|element| Some((element, self.element(element, point, title)?))).collect();
        self.distinct_semantics(&sound);
        let mut registers: HashMap<(u32, u32), Vec<(&Element, Role)>> = HashMap::default();
        for &(element, role) in &sound {
            let Some((row, _)) = element.position() else { continue };
            let rows = (row..row + *element.rows).map(|row| (*element.stream, row));
            let mut neighbours = rows.clone().flat_map(|key| registers.get(&key).into_iter().flatten());
            match neighbours.find_map(|&other| Some((conflict((element, role), other, native_16_bit)?, other.0))) {
                Some(((check, message), other)) => {
                    _ = self.error(check, element, message).at(other.place(), format!("`{}`", other.label()))
                }
                None => rows.for_each(|key| registers.entry(key).or_default().push((element, role))),
            }
        }
    }

    /// The element's role, if nothing is wrong with it.
    fn element(&mut self, element: &Element, point: Point, title: &str) -> Option<Role> {
        let (kind, name) = (&element.system_value, &element.semantic);
        if kind.number != 0 && kind.name.is_some() && !name.eq_ignore_ascii_case(&format!("SV_{kind}")) {
            self.error(
                Dxc::SUSPECT,
                kind,
                format!("kind {} makes this element `SV_{kind}`, but it is named `{name}`", kind.number),
            );
        }
        if element.indices.len() < *element.rows as usize && *element.rows <= REGISTERS {
            let message = format!("`{name}` has {} rows, and each needs a semantic index", element.rows);
            self.error(self.since(9, Dxc::MALFORMED), &element.indices, message);
        }
        let checked = meaning(element, point, title).and_then(|role| {
            interpolation(element, point, title)?;
            placement(element, point, role)?;
            Ok(role)
        });
        checked.map_err(|(check, place, message)| _ = self.error(check, place, message)).ok()
    }

    fn distinct_semantics(&mut self, elements: &[(&Element, Role)]) {
        let mut seen = HashMap::default();
        let mut depth = None;
        for &(element, role) in elements {
            let name = if role == Role::Arbitrary {
                element.semantic.to_ascii_uppercase()
            } else {
                format!("SV_{}", element.kind().to_ascii_uppercase())
            };
            let earlier = element
                .indices
                .iter()
                .find_map(|&index| Some((index, seen.insert((*element.stream, name.clone(), index), element)?)));
            if let Some((index, first)) = earlier {
                let message = format!("the signature has `{}` with index {index} twice", element.semantic);
                self.error(Dxc::SEMANTIC_OVERLAP, element, message).at(first.place(), "first here");
            } else if let Some(first) = element.kind().starts_with("Depth").then(|| depth.replace(element)).flatten() {
                self.error(Dxc::SECOND_DEPTH, element, "a pixel shader can output only one depth")
                    .at(first.place(), "the other");
            }
        }
        for stream in 0..4 {
            let distances: Vec<_> = elements
                .iter()
                .filter(|(element, role)| *role == Role::ClipOrCull && *element.stream == stream)
                .map(|pair| pair.0)
                .collect();
            let Some(&last) = distances.last() else { continue };
            let rows: foldhash::HashSet<_> =
                distances.iter().flat_map(|element| (*element.start_row..).take(*element.rows as usize)).collect();
            let count: u32 = distances.iter().map(|element| *element.cols).sum();
            if count > 8 {
                self.error(
                    Dxc::CLIP_COMPONENTS,
                    last,
                    format!("there are at most 8 clip and cull distances in all, not {count}"),
                );
            } else if rows.len() > 2 {
                self.error(
                    Dxc::CLIP_ROWS,
                    last,
                    format!("clip and cull distances share at most 2 registers, not {}", rows.len()),
                );
            }
        }
    }
}

type Fault = (Dxc, irlens_llvm::diagnostic::Place, String);

fn fault<T>(check: Dxc, at: impl Locus, message: String) -> Result<T, Fault> {
    Err((check, at.place(), message))
}

/// The semantic exists at this point, and the element has its type and shape.
fn meaning(element: &Element, point: Point, title: &str) -> Result<Role, Fault> {
    let (name, kind, ty) = (&element.semantic, &element.system_value, &element.component_type);
    if kind.name.is_none() {
        return fault(Dxc::KIND_VALID, kind, format!("{} is not a kind of system value", kind.number));
    }
    let Some(role) = role(element.kind(), point) else {
        let check = if point == Point::PixelOut { Dxc::PIXEL_OUTPUT } else { Dxc::SEMANTIC_STAGE };
        return fault(check, name, format!("`{name}` cannot be among {title}"));
    };
    if role == Role::Arbitrary && !(1..=64).contains(&name.len()) {
        return fault(
            Dxc::SEMANTIC_LENGTH,
            name,
            format!("a semantic has from 1 to 64 characters, not {}", name.len()),
        );
    }
    if !(1..=16).contains(&ty.number) {
        return fault(Dxc::COMPONENT_TYPE, ty, format!("a signature cannot hold components of type {ty}"));
    }
    if let Some(needed) = element.needed_type().filter(|_| role != Role::Arbitrary) {
        return fault(Dxc::SEMANTIC_TYPE, ty, format!("`{name}` must be {needed}, not {} × {ty}", element.cols));
    }
    let (last_index, may_have_rows) = match element.kind() {
        _ if matches!(role, Role::Arbitrary | Role::ClipOrCull) => (u32::MAX, true),
        "TessFactor" | "InsideTessFactor" => (0, true),
        "Target" => (RENDER_TARGETS - 1, false),
        "Barycentrics" if *element.cols != 3 => {
            return fault(
                Dxc::BARYCENTRICS_TYPE,
                &element.cols,
                format!("`{name}` has 3 components, not {}", element.cols),
            );
        }
        "Barycentrics" => (1, false),
        _ => (0, false),
    };
    if let Some(index) = element.indices.first().filter(|&&index| index > last_index) {
        return fault(
            Dxc::INDEX_MAX,
            &element.indices,
            format!("the semantic index of `{name}` is at most {last_index}, not {index}"),
        );
    }
    if *element.rows > 1 && !may_have_rows {
        let check = if role == Role::Target { Dxc::TARGET_ARRAY } else { Dxc::SYSTEM_VALUE_ROWS };
        return fault(check, &element.rows, format!("`{name}` takes one row, not {}", element.rows));
    }
    if *element.stream > if point == Point::GeometryOut { 3 } else { 0 } {
        let message = format!(
            "there is no stream {}: a geometry shader has outputs in streams 0 to 3, and all else is in stream 0",
            element.stream
        );
        return fault(Dxc::STREAM_RANGE, &element.stream, message);
    }
    Ok(role)
}

fn interpolation(element: &Element, point: Point, title: &str) -> Result<(), Fault> {
    let (name, mode) = (element.label(), &element.interpolation);
    let is_interpolated = mode.number > 1;
    match point {
        _ if mode.name.is_none() => {
            fault(Dxc::INTERPOLATION_VALID, mode, format!("{} is not an interpolation mode", mode.number))
        }
        Point::VertexIn | Point::PixelOut | Point::Patch if mode.number != 0 => fault(
            Dxc::NO_INTERPOLATION,
            mode,
            format!("{title} have no interpolation mode, but that of `{name}` is {mode}"),
        ),
        Point::MeshPrimitive if !mode.is("constant") => fault(
            Dxc::CONSTANT_INTERPOLATION,
            mode,
            format!("`{name}` belongs to a whole primitive, so its interpolation must be constant, not {mode}"),
        ),
        _ if is_interpolated && !element.is_float() => fault(
            Dxc::INTEGER_INTERPOLATION,
            mode,
            format!("`{name}` is an integer, so its interpolation must be constant, not {mode}"),
        ),
        _ if !is_interpolated && element.kind() == "Barycentrics" => {
            fault(Dxc::BARYCENTRICS_INTERPOLATION, mode, format!("`{name}` must be interpolated"))
        }
        _ => Ok(()),
    }
}

fn placement(element: &Element, point: Point, role: Role) -> Result<(), Fault> {
    let (name, start_row) = (element.label(), &element.start_row);
    let (row, col) = match (element.position(), role) {
        (None, Role::Unpacked) => return Ok(()),
        (None, _) => {
            return fault(
                Dxc::SHOULD_BE_PLACED,
                start_row,
                format!("`{name}` needs a register, but it is placed at -1"),
            );
        }
        (Some(_), Role::Unpacked) => {
            return fault(
                Dxc::SHOULD_NOT_BE_PLACED,
                start_row,
                format!("`{name}` takes no register, so its first row must be -1"),
            );
        }
        (Some(position), _) => position,
    };
    if point == Point::PixelOut {
        if let Some(index) = element.indices.first().filter(|&&index| index != row) {
            return fault(
                Dxc::TARGET_ROW,
                start_row,
                format!("render target {index} belongs in row {index}, not in row {row}"),
            );
        }
        if col != 0 {
            return fault(
                Dxc::TARGET_COLUMN,
                &element.start_col,
                format!("a render target starts in column 0, not in column {col}"),
            );
        }
    }
    if col.saturating_add(*element.cols) > 4 {
        let message = format!("`{name}` has {} components from column {col}, but a register has only 4", element.cols);
        return fault(Dxc::OUT_OF_RANGE, &element.start_col, message);
    }
    if row.saturating_add(*element.rows) > REGISTERS {
        return fault(
            Dxc::OUT_OF_RANGE,
            start_row,
            format!("`{name}` runs past the last of the {REGISTERS} registers"),
        );
    }
    Ok(())
}

/// Why two elements cannot share a register.
fn conflict(
    (element, role): (&Element, Role),
    (other, other_role): (&Element, Role),
    native_16_bit: bool,
) -> Option<(Dxc, String)> {
    let mask = |element: &Element| ((1 << *element.cols) - 1) << *element.start_col;
    let names = || format!("`{}` and `{}`", element.label(), other.label());
    let width = |element: &Element| if native_16_bit && element.bits() == 16 { 16 } else { 32 };
    let is_system = |role| matches!(role, Role::SystemValue | Role::Generated);
    let end = |element: &Element| *element.start_row + *element.rows as i32;
    let spans = |outer: &Element, inner: &Element| *outer.start_row <= *inner.start_row && end(inner) <= end(outer);
    let (left, right) = if *element.start_col < *other.start_col { (role, other_role) } else { (other_role, role) };
    Some(if mask(element) & mask(other) != 0 {
        let row = (*element.start_row).max(*other.start_row);
        (
            Dxc::OVERLAP,
            format!("{} both take `.{}` of register {row}", names(), components(mask(element) & mask(other), 0)),
        )
    } else if is_system(role) && *other.rows > 1 || *element.rows > 1 && is_system(other_role) {
        (Dxc::INDEX_CONFLICT, format!("{} share a register, but a system value cannot lie beside an array", names()))
    } else if role == Role::TessFactor && other_role == Role::TessFactor {
        (Dxc::INDEX_CONFLICT, format!("{} share a register, but each tessellation factor needs its own", names()))
    } else if role == Role::TessFactor && !spans(element, other)
        || other_role == Role::TessFactor && !spans(other, element)
    {
        (
            Dxc::INDEX_CONFLICT,
            format!("{} share a register, but an array cannot reach past the tessellation factors beside it", names()),
        )
    } else if other.interpolation.number != 0 && other.interpolation.number != element.interpolation.number {
        let modes = format!("{} and {}", element.interpolation, other.interpolation);
        (
            Dxc::ROW_INTERPOLATION,
            format!("{} share a register, so they need one interpolation mode, not {modes}", names()),
        )
    } else if width(element) != width(other) {
        (
            Dxc::ROW_WIDTH,
            format!(
                "{} share a register, but their components have {} and {} bits",
                names(),
                width(element),
                width(other)
            ),
        )
    } else if right < left && left <= Role::Generated {
        (Dxc::COMPONENT_ORDER, format!("{} are in the wrong order: in a register, system values come last", names()))
    } else {
        return None;
    })
}
