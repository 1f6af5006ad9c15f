//! Rules for operations on resources: the handle's class and kind, and the coordinates that go with them.

use std::ops::Range;

use foldhash::HashMap;

use super::calls::{Call, Function};
use super::{Checker, Dxc, Locus};
use crate::names::{self, kind};
use crate::present::components;
use crate::{Resource, ResourceClass};
use irlens_llvm::diagnostic::counted;
use irlens_llvm::ir::{ConstId, Module, Opcode, Type, Value};

const CREATE_HANDLE: u64 = 57;
const CREATE_HANDLE_FOR_LIB: u64 = 160;
const ANNOTATE_HANDLE: u64 = 216;
const CREATE_HANDLE_FROM_BINDING: u64 = 217;
const CREATE_HANDLE_FROM_HEAP: u64 = 218;

/// What is known about the resource behind a handle.
#[derive(Clone, Copy)]
pub(super) struct Handle {
    pub class: ResourceClass,
    pub kind: u32,
    /// Of a sampler, that it compares; of a UAV, that it has a counter.
    is_special: bool,
    format: u32,
    /// The components of a texel, or 0 if that is not known.
    pub components: u32,
    /// Of a constant buffer.
    bytes: u32,
}

impl Handle {
    fn of(module: &Module, resource: &Resource) -> Self {
        // The symbol points to the resource's class, or an array of them, whose first field is the texel.
        let mut ty = resource.symbol.and_then(|symbol| module.pointee(module.constants[symbol].ty));
        if let Some(Type::Array { element, .. }) = ty.map(|ty| module.ty(ty)) {
            ty = Some(element);
        }
        let texel = ty.and_then(|ty| module.fields(ty)?.first()).and_then(|&texel| module.ty(texel).lanes());
        Self {
            class: resource.class,
            kind: resource.kind.number,
            is_special: resource.has_counter.is_some_and(|flag| *flag)
                || resource.sampler_kind.is_some_and(|kind| kind.is("comparison")),
            format: resource.format.map_or(0, |format| format.number),
            components: texel.map_or(0, |(lanes, _)| lanes),
            bytes: resource.size_bytes.map_or(0, |bytes| *bytes),
        }
    }

    /// From the two words that `AnnotateHandle` takes.
    fn annotated(basic: u32, detail: u32) -> Self {
        let class = match basic & 0xff {
            kind::CBUFFER => ResourceClass::Cbv,
            kind::SAMPLER => ResourceClass::Sampler,
            _ if basic >> 12 & 1 == 1 => ResourceClass::Uav,
            _ => ResourceClass::Srv,
        };
        Self {
            class,
            kind: basic & 0xff,
            is_special: basic >> 15 & 1 == 1,
            format: detail & 0xff,
            components: detail >> 8 & 0xff,
            bytes: detail,
        }
    }

    fn kind_name(self) -> &'static str {
        names::name(names::RESOURCE_KINDS, self.kind).unwrap_or("unknown")
    }

    fn class_name(self) -> &'static str {
        ["an SRV", "a UAV", "a constant buffer", "a sampler"][self.class as usize]
    }

    pub fn is_typed(self) -> bool {
        (kind::TEXTURE_1D..=kind::TYPED_BUFFER).contains(&self.kind)
    }

    fn is_multisampled(self) -> bool {
        matches!(self.kind, kind::TEXTURE_2D_MS | kind::TEXTURE_2D_MS_ARRAY)
    }

    /// How many coordinates and offsets a texture takes.
    fn dimensions(self) -> (usize, usize) {
        [(0, 0), (1, 1), (2, 2), (2, 2), (3, 3), (3, 0), (2, 1), (3, 2), (3, 2), (4, 0)]
            .get(self.kind as usize)
            .copied()
            .unwrap_or_default()
    }
}

/// The declared resources, as the operations that make handles name them.
pub(super) struct Handles<'a> {
    by_id: HashMap<(u64, u64), (Handle, &'a Resource)>,
    by_symbol: HashMap<ConstId, Handle>,
}

impl Handles<'_> {
    fn find(&self, function: &Function<'_>, value: Value) -> Option<Handle> {
        let module = function.module;
        match function.source(value)? {
            (CREATE_HANDLE, &[_, class, id, ..]) => {
                Some(self.by_id.get(&(function.integer(class)?, function.integer(id)?))?.0)
            }
            (CREATE_HANDLE_FOR_LIB, &[_, resource]) => {
                let load =
                    Some(&function.body.insts[resource.as_inst()?]).filter(|inst| inst.opcode == Opcode::Load)?;
                self.by_symbol.get(&function.body.operands_of(load)[0].as_const()?).copied()
            }
            (ANNOTATE_HANDLE, &[_, _, properties]) => match *module.constant_operands(properties.as_const()?) {
                [basic, detail] => {
                    Some(Handle::annotated(module.unsigned(basic)? as u32, module.unsigned(detail)? as u32))
                }
                _ => None,
            },
            _ => None,
        }
    }
}

/// The classes and the kinds that an operation accepts, each with its check.
struct Accepts((&'static [ResourceClass], Dxc), (&'static [u32], Dxc));

fn accepts(name: &str) -> Option<Accepts> {
    use ResourceClass::*;
    use kind::*;
    const SAMPLED: &[u32] = &[TEXTURE_3D, TEXTURE_1D, TEXTURE_1D_ARRAY, TEXTURE_2D, TEXTURE_2D_ARRAY, CUBE, CUBE_ARRAY];
    const LOADED: &[u32] =
        &[TEXTURE_1D, TEXTURE_1D_ARRAY, TEXTURE_2D, TEXTURE_2D_ARRAY, TEXTURE_3D, TEXTURE_2D_MS, TEXTURE_2D_MS_ARRAY];
    const BUFFERS: &[u32] = &[RAW_BUFFER, STRUCTURED_BUFFER, TYPED_BUFFER, TBUFFER];
    let (sampled, loaded, stored) = (
        (&[Srv][..], Dxc::CLASS_FOR_SAMPLE),
        (&[Srv, Uav][..], Dxc::CLASS_FOR_LOAD),
        (&[Uav][..], Dxc::CLASS_FOR_STORE),
    );
    let any_kind = |class: (_, Dxc)| Accepts(class, (&[], class.1));
    Some(match name {
        "Sample" | "SampleBias" | "SampleLevel" | "SampleGrad" => Accepts(sampled, (SAMPLED, Dxc::KIND_FOR_SAMPLE)),
        _ if name.starts_with("SampleCmp") => Accepts(sampled, (&SAMPLED[1..], Dxc::KIND_FOR_COMPARISON)),
        "TextureGather" | "TextureGatherCmp" => Accepts(sampled, (&SAMPLED[3..], Dxc::KIND_FOR_GATHER)),
        "CalculateLOD" => Accepts(sampled, (SAMPLED, Dxc::KIND_FOR_LOD)),
        "TextureLoad" => Accepts(loaded, (LOADED, Dxc::KIND_FOR_TEXTURE_LOAD)),
        "TextureStore" => Accepts(stored, (LOADED, Dxc::KIND_FOR_TEXTURE_STORE)),
        "BufferLoad" => Accepts(loaded, (BUFFERS, Dxc::KIND_FOR_BUFFER)),
        "BufferStore" => Accepts(stored, (BUFFERS, Dxc::KIND_FOR_BUFFER)),
        "RawBufferLoad" => Accepts(loaded, (&BUFFERS[..2], Dxc::KIND_FOR_BUFFER)),
        "RawBufferStore" => Accepts(stored, (&BUFFERS[..2], Dxc::KIND_FOR_BUFFER)),
        "BufferUpdateCounter" => Accepts((&[Uav], Dxc::CLASS_FOR_COUNTER), (&[STRUCTURED_BUFFER], Dxc::COUNTER_KIND)),
        "AtomicBinOp" | "AtomicCompareExchange" => any_kind((&[Uav], Dxc::CLASS_FOR_ATOMIC)),
        "CBufferLoad" | "CBufferLoadLegacy" => any_kind((&[Cbv], Dxc::CLASS_FOR_CBUFFER)),
        "TraceRay" => Accepts((&[Srv], Dxc::SUSPECT), (&[ACCELERATION_STRUCTURE], Dxc::SUSPECT)),
        _ => return None,
    })
}

impl<'a> Checker<'a> {
    pub(super) fn declared_handles(&self) -> Handles<'a> {
        let handles = self.report.resources.iter().map(|resource| (Handle::of(self.module, resource), resource));
        Handles {
            by_id: handles.clone().map(|pair| ((pair.1.class as u64, (*pair.1.id).into()), pair)).collect(),
            by_symbol: handles.filter_map(|(handle, resource)| Some((resource.symbol?, handle))).collect(),
        }
    }

    /// Gives the resource that the call works on, if that is known.
    pub(super) fn resource_access(&mut self, call: &Call<'_>, handles: &Handles<'_>) -> Option<Handle> {
        let name = call.operation.name;
        if name == "CreateHandle" {
            self.create_handle(call, handles);
        }
        if name == "GetDimensions"
            && !call.is_undef(2)
            && handles
                .find(call.function, call.arguments[1])
                .is_some_and(|handle| (kind::TYPED_BUFFER..=kind::STRUCTURED_BUFFER).contains(&handle.kind))
        {
            self.error(Dxc::DIMENSIONS_MIP, call.argument(2), "a buffer has no mip levels, so this must be `undef`");
        }
        let Accepts((classes, class_check), (kinds, kind_check)) = accepts(name)?;
        let handle = self.handle(call, 1, handles)?;
        if !classes.contains(&handle.class) {
            let needed = names::either(classes.iter().map(|&class| Handle { class, ..handle }.class_name()));
            self.error(
                class_check,
                call.argument(1),
                format!("`{name}` needs {needed}, but this handle is to {}", handle.class_name()),
            );
        } else if !kinds.is_empty() && !kinds.contains(&handle.kind) {
            let accepted = names::either(kinds.iter().map(|&kind| Handle { kind, ..handle }.kind_name()));
            self.error(
                kind_check,
                call.argument(1),
                format!("`{name}` cannot be applied to a `{}`", handle.kind_name()),
            )
            .note(format!("it takes {accepted}"));
        } else {
            self.operands(call, handle, handles);
        }
        Some(handle)
    }

    fn handle(&mut self, call: &Call<'_>, index: usize, handles: &Handles<'_>) -> Option<Handle> {
        let value = call.arguments[index];
        if !self.is_library() && value.as_inst().is_none_or(|id| call.function.body.insts[id].opcode != Opcode::Call) {
            self.error(
                Dxc::HANDLE_SOURCE,
                call.argument(index),
                "a handle must come straight from the operation that creates or annotates it",
            )
            .note("choose between the indices of resources, not between their handles");
        } else if matches!(call.function.source(value), Some((CREATE_HANDLE_FROM_BINDING | CREATE_HANDLE_FROM_HEAP, _)))
        {
            self.error(
                Dxc::HANDLE_SOURCE,
                call.argument(index),
                "this handle must go through `AnnotateHandle` before it is used",
            );
        }
        handles.find(call.function, value)
    }

    fn create_handle(&mut self, call: &Call<'_>, handles: &Handles<'_>) {
        let (Some(class), Some(id)) = (call.integer(1), call.integer(2)) else { return };
        let Some(&(_, resource)) = handles.by_id.get(&(class, id)) else {
            let declared = self.report.resources.iter().filter(|resource| resource.class as u64 == class).count();
            match ResourceClass::ALL.get(class as usize) {
                // The ids have been reported as not dense.
                Some(_) if id < declared as u64 => {}
                Some(class) => {
                    _ = self.error(
                        Dxc::HANDLE_RANGE,
                        call.argument(2),
                        format!("the shader declares no {} with id {id}", class.name()),
                    )
                }
                None => {
                    _ = self.error(
                        Dxc::HANDLE_RANGE,
                        call.argument(1),
                        format!("a resource class is 0, 1, 2 or 3, not {class}"),
                    )
                }
            }
            return;
        };
        let (first, count) = (*resource.lower_bound, *resource.range_size);
        let is_outside = |&index: &u64| (index as i64) < first || count > 0 && index as i64 >= first + count;
        if let Some(index) = call.integer(3).filter(is_outside) {
            let message =
                format!("register {index} is outside the range of {} ({})", resource.describe(), resource.binding());
            self.error(Dxc::HANDLE_RANGE, call.argument(3), message).at(resource.lower_bound.place(), "bound here");
        }
    }

    fn operands(&mut self, call: &Call<'_>, handle: Handle, handles: &Handles<'_>) {
        let name = call.operation.name;
        match name {
            "TextureLoad" => self.texture_load(call, handle),
            "TextureStore" => {
                self.leading(call, handle, 2..5, (handle.dimensions().0, "coordinate"), [Dxc::SUSPECT; 2]);
                self.mask(call, handle, 5);
            }
            "BufferLoad" | "RawBufferLoad" => self.element_offset(call, handle),
            "BufferStore" | "RawBufferStore" => {
                self.element_offset(call, handle);
                self.mask(call, handle, 4);
            }
            "BufferUpdateCounter" if !handle.is_special => {
                _ = self.error(Dxc::HAS_COUNTER, call.argument(1), "this buffer is not declared with a counter")
            }
            "CBufferLoadLegacy" => {
                if let Some(row) = call
                    .integer(2)
                    .filter(|row| handle.bytes > 0 && i64::from((*row as i32).wrapping_mul(16)) >= handle.bytes.into())
                {
                    let message = format!(
                        "the constant buffer has {}, so it has no 16-byte row {row}",
                        counted(handle.bytes, "byte")
                    );
                    self.error(Dxc::CBUFFER_BOUND, call.argument(2), message);
                }
            }
            _ if name.starts_with("Sample") || name.starts_with("TextureGather") || name == "CalculateLOD" => {
                self.sampling(call, handle, handles)
            }
            _ => {}
        }
    }

    fn sampling(&mut self, call: &Call<'_>, texture: Handle, handles: &Handles<'_>) {
        let name = call.operation.name;
        let sampler = self.handle(call, 2, handles);
        let compares = name.contains("Cmp");
        let is_lod = name == "CalculateLOD";
        let suits = |sampler: Handle| {
            sampler.class == ResourceClass::Sampler && (sampler.is_special == compares || is_lod && self.model >= 8)
        };
        let suits = sampler.is_none_or(suits);
        if !suits {
            let check = if compares {
                Dxc::SAMPLER_FOR_COMPARISON
            } else if is_lod {
                Dxc::SAMPLER_FOR_LOD
            } else {
                Dxc::SAMPLER_FOR_SAMPLE
            };
            let needed = if compares { "a comparison sampler" } else { "a sampler that does not compare" };
            self.error(check, call.argument(2), format!("`{name}` needs {needed}"));
        }
        let (coordinates, offsets) = texture.dimensions();
        // The level of detail is the same in every layer of an array.
        let is_array = texture.kind >= kind::TEXTURE_1D_ARRAY;
        let (arguments, count) = if is_lod { (3..6, coordinates - usize::from(is_array)) } else { (3..7, coordinates) };
        self.leading(
            call,
            texture,
            arguments,
            (count, "coordinate"),
            [Dxc::COORDINATE_MISSING, Dxc::COORDINATE_SURPLUS],
        );
        if name.starts_with("TextureGather") && !call.is_undef(7) {
            self.leading(call, texture, 7..9, (offsets, "offset"), [Dxc::OFFSET_MISSING, Dxc::OFFSET_SURPLUS]);
        }
        if !name.starts_with("Sample") {
            return;
        }
        self.offsets(call, texture, 7);
        let format = names::name(names::COMPONENT_TYPES, texture.format).unwrap_or("f32");
        let is_filtered = format.ends_with("f32") || format.ends_with("f16") || self.model >= 7 && !compares;
        if !is_filtered {
            self.error(
                Dxc::SAMPLED_FORMAT,
                call.argument(1),
                format!("`{name}` cannot filter a texture of {format} here"),
            );
        }
        if let Some(bias) =
            (name == "SampleBias").then(|| call.float(10)).flatten().filter(|bias| !(-16.0..=15.99).contains(bias))
        {
            self.error(Dxc::BIAS_RANGE, call.argument(10), format!("a bias is from -16 to 15.99, not {bias}"));
        }
    }

    fn texture_load(&mut self, call: &Call<'_>, texture: Handle) {
        self.leading(call, texture, 3..6, (texture.dimensions().0, "coordinate"), [Dxc::SUSPECT; 2]);
        let is_uav = texture.class == ResourceClass::Uav;
        if texture.is_multisampled() && call.is_undef(2) {
            self.error(
                Dxc::SAMPLE_INDEX,
                call.argument(2),
                "a load from a multisampled texture needs the index of a sample",
            );
        } else if is_uav && !texture.is_multisampled() && !call.is_undef(2) {
            self.error(Dxc::UAV_MIP, call.argument(2), "a UAV has no mip levels, so this must be `undef`");
        } else if let Some(index) = (6..9).find(|&index| is_uav && !call.is_undef(index)) {
            self.error(
                Dxc::UAV_OFFSET,
                call.argument(index),
                "a load from a UAV takes no offset, so this must be `undef`",
            );
        } else if !is_uav {
            self.offsets(call, texture, 6);
        }
    }

    /// Exactly the first `count` of some arguments are given, and the rest are `undef`.
    fn leading(
        &mut self,
        call: &Call<'_>,
        texture: Handle,
        mut arguments: Range<usize>,
        (count, noun): (usize, &str),
        [missing, surplus]: [Dxc; 2],
    ) {
        let end = arguments.start + count;
        let Some(index) = arguments.find(|&index| call.is_undef(index) == (index < end)) else { return };
        let (check, fault) = if index < end { (missing, "cannot") } else { (surplus, "must") };
        self.error(
            check,
            call.argument(index),
            format!("a `{}` takes {}, so this {fault} be `undef`", texture.kind_name(), counted(count, noun)),
        );
    }

    fn offsets(&mut self, call: &Call<'_>, texture: Handle, first: usize) {
        let count = texture.dimensions().1;
        // Offsets may be left out altogether.
        let (arguments, given) =
            if call.is_undef(first) { (first + count..first + 3, 0) } else { (first..first + 3, count) };
        self.leading(call, texture, arguments, (given, "offset"), [Dxc::OFFSET_MISSING, Dxc::OFFSET_SURPLUS]);
        let is_in_range = |index: usize| {
            call.arguments[index]
                .as_const()
                .is_some_and(|id| self.module.signed(id).is_none_or(|offset| (-8..=7).contains(&offset)))
        };
        if let Some(index) = (first..first + given).find(|&index| self.model < 7 && !is_in_range(index)) {
            self.error(
                Dxc::OFFSET_RANGE,
                call.argument(index),
                "before shader model 6.7, a texel offset is a constant from -8 to 7",
            );
        }
    }

    fn element_offset(&mut self, call: &Call<'_>, buffer: Handle) {
        let (check, message) = match (buffer.kind == kind::STRUCTURED_BUFFER, call.is_undef(3)) {
            (true, true) => (
                Dxc::ELEMENT_OFFSET_MISSING,
                "a `StructuredBuffer` takes an index and an offset, so this cannot be `undef`".to_owned(),
            ),
            (false, false) => (
                Dxc::ELEMENT_OFFSET_SURPLUS,
                format!("a `{}` takes one coordinate, so this must be `undef`", buffer.kind_name()),
            ),
            _ => return,
        };
        self.error(check, call.argument(3), message);
    }

    /// The mask that follows the four values of a store, which start at `first`.
    fn mask(&mut self, call: &Call<'_>, resource: Handle, first: usize) {
        let place = call.argument(first + 4);
        let Some(mask) = call.integer(first + 4).map(|mask| mask as u32) else {
            self.error(Dxc::CONSTANT_ARGUMENT, place, "the mask of a store must be a constant");
            return;
        };
        let given = (0..4).filter(|lane| !call.is_undef(first + lane)).fold(0, |given, lane| given | 1 << lane);
        if resource.is_typed() && mask != 0xf {
            self.error(
                Dxc::TYPED_MASK,
                place,
                format!(
                    "a store to a `{}` writes all four components, so its mask is 15, not {mask}",
                    resource.kind_name()
                ),
            );
        } else if !matches!(mask, 1 | 3 | 7 | 15) {
            self.error(
                Dxc::MASK_GAP,
                place,
                format!("a store writes components from `x` on with no gap, so its mask is 1, 3, 7 or 15, not {mask}"),
            );
        } else if mask & !given != 0 {
            let lane = (mask & !given).trailing_zeros() as usize;
            self.error(Dxc::STORED_UNDEF, call.argument(first + lane), "this stores `undef` to a UAV")
                .at(place, "the mask includes it");
        } else if given != mask {
            self.error(
                Dxc::MASK_VALUES,
                place,
                format!("the store has a value for `.{}`, which its mask leaves out", components(given & !mask, 0)),
            );
        }
    }
}
