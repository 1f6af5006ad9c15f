//! Rules for the declarations of types.

use bitflags::bitflags;

use super::Checker;
use super::fault::{Checked, ensure, fault};
use super::operation::Operation;
use crate::grammar::{self, Capability, Decoration, Dim, FPEncoding, StorageClass, op};
use crate::module::Instruction;

// The limits that SPIR-V sets for every implementation.
const MAX_MEMBERS: usize = 16_383;
const MAX_PARAMETERS: usize = 255;
const MAX_STRUCT_DEPTH: u16 = 255;
/// With arrays counted. This one is irlens's, so that a walk through a type can recurse.
const MAX_DEPTH: u16 = 512;

/// Besides the capability for arithmetic, those that let a module store numbers of a width.
const STORAGE8: &[u32] = &[
    Capability::StorageBuffer8BitAccess,
    Capability::StoragePushConstant8,
    Capability::WorkgroupMemoryExplicitLayout8BitAccessKHR,
];
const STORAGE16: &[u32] = &[
    Capability::StorageBuffer16BitAccess,
    Capability::StoragePushConstant16,
    Capability::StorageInputOutput16,
    Capability::WorkgroupMemoryExplicitLayout16BitAccessKHR,
];
const HALF_EXTENSIONS: &[&str] = &["SPV_AMD_gpu_shader_half_float", "SPV_AMD_gpu_shader_half_float_fetch"];

bitflags! {
    /// What a type is or holds, not counting what it points to.
    #[derive(Clone, Copy, Default)]
    pub(super) struct Holds: u16 {
        const BOOL = 1;
        const RUNTIME_ARRAY = 1 << 1;
        const BLOCK = 1 << 2;
        /// An image, a sampler or an acceleration structure.
        const HANDLE = 1 << 3;
        /// An offset or a stride.
        const LAYOUT = 1 << 7;
        const LOGICAL_POINTER = 1 << 8;
        // Numbers that a shader may store but, for want of a capability, not compute with.
        const STORED_INT8 = 1 << 4;
        const STORED_INT16 = 1 << 5;
        const STORED_FLOAT16 = 1 << 6;
        const STORED = Self::STORED_INT8.bits() | Self::STORED_INT16.bits() | Self::STORED_FLOAT16.bits();
    }
}

/// What a type takes from its parts. Parts are declared first, so no walk is needed.
#[derive(Clone, Copy, Default)]
pub(super) struct Traits {
    pub holds: Holds,
    /// The id of a type within it that has no null value.
    pub without_null: Option<u32>,
    /// The size of its widest scalar, in bytes.
    pub widest: u32,
    struct_depth: u16,
    depth: u16,
}

impl Traits {
    fn and(self, other: Self) -> Self {
        Self {
            holds: self.holds | other.holds,
            without_null: self.without_null.or(other.without_null),
            widest: self.widest.max(other.widest),
            struct_depth: self.struct_depth.max(other.struct_depth),
            depth: self.depth.max(other.depth),
        }
    }

    /// The capability that it takes to compute with such a value, if the module lacks it.
    pub fn missing_capability(self) -> Option<u32> {
        let needs = [
            (Holds::STORED_INT8, Capability::Int8),
            (Holds::STORED_INT16, Capability::Int16),
            (Holds::STORED_FLOAT16, Capability::Float16),
        ];
        needs.into_iter().find(|&(kind, _)| self.holds.contains(kind)).map(|(_, capability)| capability)
    }
}

impl<'a> Checker<'a> {
    pub(super) fn traits(&self, ty: Instruction<'_>) -> Traits {
        self.traits.get(&ty.index).copied().unwrap_or_default()
    }

    /// Notes what later rules ask about a type.
    pub(super) fn remember(&mut self, ty: Instruction<'a>) {
        let mut traits = self.find_traits(ty);
        let is_layout = |kind| matches!(kind, Decoration::Offset | Decoration::ArrayStride | Decoration::MatrixStride);
        if !ty.is_pointer() && self.annotations.within(ty.id()).iter().any(|applied| is_layout(applied.kind)) {
            traits.holds |= Holds::LAYOUT;
        }
        self.has_stored_numbers |= traits.holds.intersects(Holds::STORED);
        self.traits.insert(ty.index, traits);
        if !ty.is_array() && !ty.is_pointer() && !ty.is(op::TypeStruct) && ty.result().is_some() {
            self.declared.entry((ty.opcode(), &ty.words()[2..])).or_insert(ty.index);
        }
    }

    fn find_traits(&self, ty: Instruction<'a>) -> Traits {
        let features = &self.features;
        let null_if = |has_null: bool| Traits { without_null: (!has_null).then_some(ty.id()), ..Traits::default() };
        let holding = |holds| Traits { holds, ..Traits::default() };
        let number = Traits { widest: ty.word(2) / 8, ..Traits::default() };
        let narrow = |capability, holds| {
            if features.is_shader && !features.allows(&[capability]) { number.and(holding(holds)) } else { number }
        };
        let around = |inner: Traits| Traits { depth: inner.depth.saturating_add(1), ..inner };
        match (ty.opcode(), ty.word(2)) {
            (op::TypeInt, 8) => narrow(Capability::Int8, Holds::STORED_INT8),
            (op::TypeInt, 16) if !features.has_extension(&["SPV_AMD_gpu_shader_int16"]) => {
                narrow(Capability::Int16, Holds::STORED_INT16)
            }
            (op::TypeFloat, 16) if ty.words().len() == 3 && !features.has_extension(HALF_EXTENSIONS) => {
                narrow(Capability::Float16, Holds::STORED_FLOAT16)
            }
            (op::TypeInt | op::TypeFloat, _) => number,
            (op::TypeBool, _) => holding(Holds::BOOL),
            (op::TypeEvent..=op::TypeQueue, _) => null_if(true),
            (op::TypePointer | op::TypeUntypedPointerKHR, StorageClass::PhysicalStorageBuffer) => {
                Traits { widest: 8, ..null_if(false) }
            }
            (op::TypePointer | op::TypeUntypedPointerKHR, _) => holding(Holds::LOGICAL_POINTER),
            (op::TypeImage | op::TypeSampler | op::TypeSampledImage | op::TypeAccelerationStructureKHR, _) => {
                null_if(false).and(holding(Holds::HANDLE))
            }
            (op::TypeTensorARM, _) if ty.words().len() > 4 => self.traits(ty.def(2)),
            (op::TypeRuntimeArray, _) => {
                null_if(false).and(holding(Holds::RUNTIME_ARRAY)).and(around(self.traits(ty.element())))
            }
            (op::TypeStruct, _) => {
                let own = holding(if self.annotations.is_block(ty) { Holds::BLOCK } else { Holds::empty() });
                let inner = around(ty.members().map(|member| self.traits(member)).fold(own, Traits::and));
                Traits { struct_depth: inner.struct_depth.saturating_add(1), ..inner }
            }
            _ if ty.element().exists() => around(self.traits(ty.element())),
            // Vendors define null for their own opaque types.
            (opcode, _) => null_if(opcode > op::TypeCooperativeMatrixNV),
        }
    }

    pub(super) fn type_declaration(&self, it: Operation<'a>) -> Checked {
        let ty = it.instruction;
        match it.opcode {
            op::TypeInt => self.integer(ty)?,
            op::TypeFloat => self.float(ty)?,
            op::TypeVector => self.vector(ty)?,
            op::TypeMatrix => matrix(ty)?,
            op::TypeArray | op::TypeRuntimeArray => self.array(ty)?,
            op::TypeStruct => self.structure(ty)?,
            op::TypeImage => self.image_type(ty)?,
            op::TypeSampledImage => {
                let image = ty.def(2);
                ensure!(
                    image.word(7) != 2,
                    TYPE,
                    ty.at(2),
                    "{image} is a storage image, so it cannot be combined with a sampler"
                );
                let is_buffer = image.word(3) == Dim::Buffer && self.features.version >= [1, 6];
                ensure!(
                    !is_buffer,
                    TYPE,
                    ty.at(2),
                    "from SPIR-V 1.6, a buffer image cannot be combined with a sampler"
                );
            }
            op::TypeFunction => {
                ensure!(
                    it.len() <= MAX_PARAMETERS + 1,
                    LIMIT,
                    ty.range(),
                    "a function has at most {MAX_PARAMETERS} parameters"
                )
            }
            op::TypePointer if ty.def(3).is(op::TypeFunction) => {
                self.features.require(&[Capability::FunctionPointersINTEL], ty.at(3), "a pointer to a function")?
            }
            op::TypeForwardPointer => {
                let pointer = it.arg(0);
                ensure!(
                    pointer.word(2) == it.word(1),
                    TYPE,
                    it.at(1),
                    "{pointer} has another storage class than is announced here"
                );
                it.expect(
                    0,
                    pointer.pointee().is_none_or(|ty| ty.is(op::TypeStruct) || !ty.exists()),
                    "a pointer to a struct",
                )?;
            }
            op::TypeVectorIdEXT => it.expect(1, it.arg(1).fixed() != Some(0), "at least 1")?,
            _ if !ty.is_type() => return Ok(()),
            _ => {}
        }
        ensure!(
            self.traits(ty).depth <= MAX_DEPTH,
            LIMIT,
            ty.range(),
            "irlens reads types nested at most {MAX_DEPTH} deep"
        );
        self.unique(ty)
    }

    fn integer(&self, ty: Instruction<'a>) -> Checked {
        let (features, width) = (&self.features, ty.word(2));
        ensure!(width > 0, TYPE, ty.at(2), "an integer needs at least one bit");
        let needs: &[u32] = match width {
            _ if features.allows(&[Capability::ArbitraryPrecisionIntegersALTERA]) => &[],
            4 => &[Capability::Int4TypeINTEL],
            8 if features.allows(STORAGE8) => &[],
            8 => &[Capability::Int8],
            16 if features.allows(STORAGE16) || features.has_extension(&["SPV_AMD_gpu_shader_int16"]) => &[],
            16 => &[Capability::Int16],
            32 => &[],
            64 => &[Capability::Int64],
            _ => return Err(fault!(TYPE, ty.at(2), "an integer has 8, 16, 32 or 64 bits, not {width}")),
        };
        features.require(needs, ty.at(2), format_args!("an integer of {width} bits"))?;
        let sign = ty.word(3);
        ensure!(sign <= 1, TYPE, ty.at(3), "signedness is 0 or 1, not {sign}");
        ensure!(
            sign == 0 || !features.declares(Capability::Kernel),
            TYPE,
            ty.at(3),
            "in a kernel, integer types have no sign: write 0 here"
        );
        Ok(())
    }

    fn float(&self, ty: Instruction<'a>) -> Checked {
        let (features, width) = (&self.features, ty.word(2));
        if let Some(&encoding) = ty.words().get(3) {
            let Some(encoding) = grammar::enumerant("FPEncoding", encoding) else { return Ok(()) };
            let expected = match encoding.value {
                FPEncoding::BFloat16KHR => 16,
                FPEncoding::Float6E2M3EXT | FPEncoding::Float6E3M2EXT => 6,
                FPEncoding::Float4E2M1EXT => 4,
                _ => 8,
            };
            ensure!(width == expected, TYPE, ty.at(2), "`{}` has {expected} bits, not {width}", encoding.name);
            return Ok(());
        }
        let needs: &[u32] = match width {
            16 if features.allows(STORAGE16) || features.has_extension(HALF_EXTENSIONS) => &[],
            16 => &[Capability::Float16, Capability::Float16Buffer],
            32 => &[],
            64 => &[Capability::Float64],
            _ => {
                return Err(fault!(
                    TYPE,
                    ty.at(2),
                    "a float with no encoding operand has 16, 32 or 64 bits, not {width}"
                ));
            }
        };
        features.require(needs, ty.at(2), format_args!("a float of {width} bits"))
    }

    fn vector(&self, ty: Instruction<'a>) -> Checked {
        let (features, component) = (&self.features, ty.def(2));
        let is_component =
            component.is_scalar() || component.is_pointer() && features.allows(&[Capability::MaskedGatherScatterINTEL]);
        ensure!(is_component, TYPE, ty.at(2), "a vector's components must be scalars, not {component}");
        match ty.word(3) {
            2..=4 => Ok(()),
            1.. if features.allows(&[Capability::LongVectorEXT, Capability::VectorAnyINTEL]) => Ok(()),
            count @ (8 | 16) => {
                features.require(&[Capability::Vector16], ty.at(3), format_args!("a vector of {count} components"))
            }
            count => Err(fault!(TYPE, ty.at(3), "a vector has 2, 3, 4, 8 or 16 components, not {count}")),
        }
    }

    fn array(&self, ty: Instruction<'a>) -> Checked {
        part(ty, ty.at(2).start)?;
        if self.features.is_shader
            && self.annotations.is_block(ty.element())
            && let Some(stride) = self.annotations.find(ty.id(), None, Decoration::ArrayStride)
        {
            return Err(fault!(
                DECORATION,
                stride.at(),
                "each block in an array is a buffer of its own, so {ty} can have no `ArrayStride`"
            ));
        }
        if ty.is(op::TypeRuntimeArray) {
            return Ok(());
        }
        let length = ty.def(3);
        let is_integer = length.is_constant() && length.ty().is(op::TypeInt);
        ensure!(is_integer, TYPE, ty.at(3), "an array's length must be an integer constant, and {length} is not one");
        let count = length.integer().unwrap_or(1);
        ensure!(count > 0, TYPE, ty.at(3), "an array needs a length of at least 1, not {count}");
        Ok(())
    }

    fn structure(&self, ty: Instruction<'a>) -> Checked {
        let annotations = self.annotations;
        ensure!(
            ty.words().len() - 2 <= MAX_MEMBERS || !self.features.is_shader,
            LIMIT,
            ty.at(0),
            "a struct has at most {MAX_MEMBERS} members"
        );
        ensure!(
            self.traits(ty).struct_depth <= MAX_STRUCT_DEPTH,
            LIMIT,
            ty.range(),
            "structs nest at most {MAX_STRUCT_DEPTH} deep"
        );
        let is_block = annotations.is_block(ty);
        for (place, member) in ty.parts().zip(ty.members()) {
            part(ty, place)?;
            let at = place..place + 1;
            let has_built_ins = annotations.on_any_member(member.id(), Decoration::BuiltIn).is_some();
            ensure!(!has_built_ins, TYPE, at, "{member} has built-in members, so it cannot be inside another struct");
            let is_nested = is_block && self.traits(member).holds.contains(Holds::BLOCK);
            ensure!(!is_nested, TYPE, at, "a block cannot hold another, and {member} is or holds one");
        }
        let is_plain =
            |&(member, _): &(u32, u32)| annotations.find(ty.id(), Some(member), Decoration::BuiltIn).is_none();
        if let Some(built_in) = annotations.on_any_member(ty.id(), Decoration::BuiltIn)
            && let Some((member, place)) = (0..).zip(ty.parts()).find(is_plain)
            && self.module.is_complete()
        {
            return Err(fault!(
                TYPE,
                place..place + 1,
                "member {member} is no built-in, but a struct's members are all built-ins or none"
            )
            .with(built_in.at(), "this makes another one a built-in"));
        }
        Ok(())
    }

    /// Types are compared by id, so most may be declared only once.
    fn unique(&self, ty: Instruction<'a>) -> Checked {
        let first = ty.words().get(2..).and_then(|operands| self.declared.get(&(ty.opcode(), operands)));
        let Some(first) = first.map(|&index| self.module.instruction(index)).filter(|&first| first != ty) else {
            return Ok(());
        };
        if self.features.has_extension(&["SPV_VALIDATOR_ignore_type_decl_unique"]) {
            return Ok(());
        }
        Err(fault!(TYPE, ty.range(), "{first} is declared a second time")
            .with(first.range(), "first declared here")
            .note("only arrays, structs and pointers may be declared more than once"))
    }

    /// A number that a shader may only store can be moved and widened, and nothing else.
    pub(super) fn narrow_operands(&self, it: Operation<'a>) -> Checked {
        let is_move = matches!(it.opcode, op::Store | op::CopyObject | op::FConvert | op::UConvert | op::SConvert);
        if !self.has_stored_numbers || self.functions.of(it.instruction).is_none() || is_move {
            return Ok(());
        }
        for (id, operand) in it.instruction.uses() {
            let used = self.module.def(id);
            let missing = self.traits(used.ty()).missing_capability().filter(|_| used.is_value());
            self.features.require(
                missing.as_slice(),
                operand.range(),
                format_args!("{it} on a value of type {}", used.ty()),
            )?;
        }
        Ok(())
    }
}

fn matrix(ty: Instruction<'_>) -> Checked {
    let (column, count) = (ty.def(2), ty.word(3));
    let is_column = column.is(op::TypeVector) && column.element().is(op::TypeFloat);
    ensure!(is_column, TYPE, ty.at(2), "a matrix's columns must be vectors of floats, not {column}");
    ensure!((2..=4).contains(&count), TYPE, ty.at(3), "a matrix has 2, 3 or 4 columns, not {count}");
    Ok(())
}

/// The element or member named by the word at `place` is a type that has values.
fn part(ty: Instruction<'_>, place: u32) -> Checked {
    let (part, at) = (ty.part_at(place), place..place + 1);
    ensure!(part.is_type(), TYPE, at, "`{}` cannot hold {part}, which is not a type", ty.name());
    let has_values = !matches!(part.opcode(), op::TypeVoid | op::TypeFunction);
    ensure!(has_values, TYPE, at, "`{}` cannot hold {part}, which has no values", ty.name());
    Ok(())
}
