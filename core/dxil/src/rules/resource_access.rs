//! Rules for operations on resources: the handle's class and kind, and the coordinates that go with them.

use std::ops::Range;

use super::calls::{Call, Usage};
use super::handles::{Handle, Handles};
use super::{Checker, Dxc, Locus};
use crate::ResourceClass;
use crate::names::{self, kind};
use crate::present::components;
use irlens_llvm::diagnostic::counted;

/// The classes and the kinds that an operation accepts, each with its check.
struct Accepts((&'static [ResourceClass], Dxc), (&'static [u32], Dxc));

fn accepts(call: &Call<'_>) -> Option<Accepts> {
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
    let name = call.operation.name;
    Some(match name {
        "Sample" | "SampleBias" | "SampleLevel" | "SampleGrad" => Accepts(sampled, (SAMPLED, Dxc::KIND_FOR_SAMPLE)),
        _ if name.starts_with("SampleCmp") => Accepts(sampled, (&SAMPLED[1..], Dxc::KIND_FOR_COMPARISON)),
        "TextureGather" | "TextureGatherCmp" => Accepts(sampled, (&SAMPLED[3..], Dxc::KIND_FOR_GATHER)),
        "CalculateLOD" => Accepts(sampled, (SAMPLED, Dxc::KIND_FOR_LOD)),
        "TextureLoad" => Accepts(loaded, (LOADED, Dxc::KIND_FOR_TEXTURE_LOAD)),
        "TextureStore" => Accepts(stored, (LOADED, Dxc::KIND_FOR_TEXTURE_STORE)),
        "BufferLoad" => Accepts(loaded, (BUFFERS, Dxc::KIND_FOR_BUFFER)),
        "BufferStore" => Accepts(stored, (BUFFERS, Dxc::KIND_FOR_BUFFER)),
        "RawBufferLoad" | "RawBufferVectorLoad" => Accepts(loaded, (&BUFFERS[..2], Dxc::KIND_FOR_BUFFER)),
        "RawBufferStore" | "RawBufferVectorStore" => Accepts(stored, (&BUFFERS[..2], Dxc::KIND_FOR_BUFFER)),
        "BufferUpdateCounter" => Accepts((&[Uav], Dxc::CLASS_FOR_COUNTER), (&[STRUCTURED_BUFFER], Dxc::COUNTER_KIND)),
        "AtomicBinOp" | "AtomicCompareExchange" => any_kind((&[Uav], Dxc::CLASS_FOR_ATOMIC)),
        // DXC looks at the handle only to see whether a constant offset is in range.
        "CBufferLoad" | "CBufferLoadLegacy" if call.integer(2).is_none() => any_kind((&[Cbv], Dxc::SUSPECT)),
        "CBufferLoad" | "CBufferLoadLegacy" => any_kind((&[Cbv], Dxc::CLASS_FOR_CBUFFER)),
        "GetDimensions" => Accepts((&[Srv, Uav], Dxc::KIND_FOR_DIMENSIONS), (&[], Dxc::KIND_FOR_DIMENSIONS)),
        "HitObject_TraceRay" => {
            Accepts((&[Srv, Uav], Dxc::KIND_FOR_RAYS), (&[ACCELERATION_STRUCTURE], Dxc::KIND_FOR_RAYS))
        }
        "TraceRay" => Accepts((&[Srv], Dxc::SUSPECT), (&[ACCELERATION_STRUCTURE], Dxc::SUSPECT)),
        _ => return None,
    })
}

impl Checker<'_> {
    /// Gives the resource that the call works on, if that is known.
    pub(super) fn resource_access(
        &mut self,
        call: &Call<'_>,
        handles: &Handles<'_>,
        usage: &mut Usage,
    ) -> Option<Handle> {
        let name = call.operation.name;
        let handle = self.handles_of(call, handles, &mut usage.faulty_handles)?;
        let Some(Accepts((classes, class_check), (kinds, kind_check))) = accepts(call) else { return Some(handle) };
        let is_accepted = classes.contains(&handle.class) && (kinds.is_empty() || kinds.contains(&handle.kind));
        // If its resource is wrong for one operation, it is most likely wrong for the others too.
        if !is_accepted && !class_check.is_suspicion() && !usage.faulty_handles.insert(call.arguments[1]) {
            return None;
        }
        if !classes.contains(&handle.class) {
            let needed = names::either(classes.iter().map(|&class| Handle { class, ..handle }.class_name()));
            self.error(
                class_check,
                call.argument(1),
                format!("`{name}` needs {needed}, but this handle is to {}", handle.class_name()),
            );
        } else if !is_accepted {
            let accepted = names::either(kinds.iter().map(|&kind| Handle { kind, ..handle }.kind_name()));
            self.error(
                kind_check,
                call.argument(1),
                format!("`{name}` cannot be applied to a `{}`", handle.kind_name()),
            )
            .note(format!("it takes {accepted}"));
        } else {
            self.operands(call, handle, handles, usage);
        }
        Some(handle)
    }

    fn operands(&mut self, call: &Call<'_>, handle: Handle, handles: &Handles<'_>, usage: &mut Usage) {
        let name = call.operation.name;
        match name {
            "TextureLoad" => self.texture_load(call, handle),
            "TextureStore" => {
                self.leading(call, handle, 2..5, (handle.dimensions().0, "coordinate"), [Dxc::SUSPECT; 2]);
                self.mask(call, handle, 5);
            }
            "BufferLoad" | "RawBufferLoad" | "RawBufferVectorLoad" | "RawBufferVectorStore" => {
                self.element_offset(call, handle)
            }
            "BufferStore" | "RawBufferStore" => {
                self.element_offset(call, handle);
                self.mask(call, handle, 4);
            }
            "BufferUpdateCounter" if !handle.is_special => {
                _ = self.error(Dxc::HAS_COUNTER, call.argument(1), "this buffer is not declared with a counter")
            }
            "BufferUpdateCounter" => self.counter(call, usage),
            "CBufferLoad" => self.constant_offset(call, handle, (1, "byte")),
            "CBufferLoadLegacy" => self.constant_offset(call, handle, (16, "16-byte row")),
            "GetDimensions" if handle.kind == kind::ACCELERATION_STRUCTURE => {
                self.error(Dxc::KIND_FOR_DIMENSIONS, call.argument(1), "an acceleration structure has no dimensions");
            }
            "GetDimensions" if handle.is_buffer() && !call.is_undef(2) => {
                self.error(
                    Dxc::DIMENSIONS_MIP,
                    call.argument(2),
                    "a buffer has no mip levels, so this must be `undef`",
                );
            }
            _ if name.starts_with("Sample") || name.starts_with("TextureGather") || name == "CalculateLOD" => {
                self.sampling(call, handle, handles)
            }
            _ => {}
        }
    }

    fn constant_offset(&mut self, call: &Call<'_>, buffer: Handle, (bytes, unit): (i32, &str)) {
        // DXC works in signed 32-bit numbers.
        let size = buffer.bytes as i32;
        if let Some(offset) = call.integer(2).filter(|&offset| size > 0 && (offset as i32).wrapping_mul(bytes) >= size)
        {
            let message =
                format!("the constant buffer has {}, so it has no {unit} {offset}", counted(buffer.bytes, "byte"));
            self.error(Dxc::CBUFFER_BOUND, call.argument(2), message);
        }
    }

    /// DXC follows only the handles that `CreateHandle` makes.
    fn counter(&mut self, call: &Call<'_>, usage: &mut Usage) {
        let Some(("CreateHandle", &[_, _, id, ..])) = call.function.source(call.arguments[1]) else { return };
        let (Some(id), Some(step)) = (call.function.integer(id), call.integer(2)) else { return };
        let (adds, first) = *usage.counters.entry(id).or_insert((step == 1, call.place()));
        if adds != (step == 1) {
            self.error(
                Dxc::COUNTER_DIRECTION,
                call.argument(2),
                "a shader moves a buffer's counter in only one direction",
            )
            .at(first, if adds { "this counts up" } else { "this counts down" });
        }
    }

    fn sampling(&mut self, call: &Call<'_>, texture: Handle, handles: &Handles<'_>) {
        let name = call.operation.name;
        let sampler = handles.find(call.function, call.arguments[2]).ok();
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
        let format = names::name(names::COMPONENT_TYPES, texture.format).unwrap_or("an unknown type");
        let is_filtered = format.ends_with("f32")
            || format.ends_with("f16")
            || self.model >= 7 && !compares && matches!(format, "i16" | "u16" | "i32" | "u32");
        if !is_filtered {
            self.error(
                Dxc::SAMPLED_FORMAT,
                call.argument(1),
                format!("`{name}` cannot filter a texture of {format} here"),
            );
        }
        if let Some(index) = call.operation.position("bias")
            && let Some(bias) = call.float(index).filter(|&bias| bias.abs() > 16.0 || bias > 15.99)
        {
            self.error(Dxc::BIAS_RANGE, call.argument(index), format!("a bias is from -16 to 15.99, not {bias}"));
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
