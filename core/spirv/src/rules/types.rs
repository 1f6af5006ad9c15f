//! Rules for the types that constants are made of.

use super::Checker;
use crate::findings;
use crate::grammar::{self, op};
use crate::module::Instruction;

const PHYSICAL_STORAGE_BUFFER: u32 = 5349;

/// Besides the capability for arithmetic, those that let a module store numbers of a width.
const INT8: &[&str] =
    &["Int8", "StorageBuffer8BitAccess", "StoragePushConstant8", "WorkgroupMemoryExplicitLayout8BitAccessKHR"];
const STORAGE16: &[&str] = &[
    "StorageBuffer16BitAccess",
    "StoragePushConstant16",
    "StorageInputOutput16",
    "WorkgroupMemoryExplicitLayout16BitAccessKHR",
];

/// What a type takes from its parts. Parts are declared first, so no walk is needed.
#[derive(Clone, Copy, Default)]
pub(super) struct Traits {
    /// A type within it that has no null value.
    pub without_null: Option<u32>,
    /// The capability that constants of it need, because it holds a narrow number that may only be stored.
    pub needs_for_constants: Option<&'static str>,
}

impl<'a> Checker<'a> {
    pub(super) fn type_declaration(&mut self, ty: Instruction<'a>) {
        let Some(id) = ty.result() else { return };
        match ty.opcode() {
            op::TYPE_INT => self.integer(ty),
            op::TYPE_FLOAT => self.float(ty),
            op::TYPE_VECTOR => self.vector(ty),
            op::TYPE_MATRIX => self.matrix(ty),
            op::TYPE_ARRAY => {
                self.part(ty, ty.at(2).start);
                self.array_length(ty);
            }
            op::TYPE_RUNTIME_ARRAY => self.part(ty, ty.at(2).start),
            op::TYPE_STRUCT => ty.parts().for_each(|place| self.part(ty, place)),
            _ => {}
        }
        self.unique(ty);
        let traits = self.traits(ty, id);
        self.types.entry(id).or_insert(traits);
    }

    fn traits(&self, ty: Instruction<'a>, id: u32) -> Traits {
        let of = |part: u32| self.types.get(&part).copied().unwrap_or_default();
        let null_if = |has_null: bool| Traits { without_null: (!has_null).then_some(id), needs_for_constants: None };
        let narrow = |capability| Traits {
            without_null: None,
            needs_for_constants: Some(capability).filter(|&name| self.has(&["Shader"]) && !self.has(&[name])),
        };
        match (ty.opcode(), ty.word(2)) {
            (op::TYPE_INT, 8) => narrow("Int8"),
            (op::TYPE_INT, 16) if !self.extensions.contains("SPV_AMD_gpu_shader_int16") => narrow("Int16"),
            (op::TYPE_FLOAT, 16) if ty.words().len() == 3 && !self.has_half_extension() => narrow("Float16"),
            (op::TYPE_BOOL | op::TYPE_INT | op::TYPE_FLOAT | op::TYPE_EVENT..=op::TYPE_QUEUE, _) => null_if(true),
            (op::TYPE_POINTER | op::TYPE_UNTYPED_POINTER, class) => null_if(class != PHYSICAL_STORAGE_BUFFER),
            (op::TYPE_TENSOR, element) if ty.words().len() > 4 => of(element),
            (op::TYPE_VECTOR | op::TYPE_VECTOR_ID | op::TYPE_MATRIX | op::TYPE_ARRAY, element) => of(element),
            (op::TYPE_COOPERATIVE_MATRIX | op::TYPE_COOPERATIVE_MATRIX_NV, element) => of(element),
            (op::TYPE_STRUCT, _) => {
                ty.parts().map(|place| of(self.module.words[place as usize])).fold(Traits::default(), |all, one| {
                    Traits {
                        without_null: all.without_null.or(one.without_null),
                        needs_for_constants: all.needs_for_constants.or(one.needs_for_constants),
                    }
                })
            }
            // Vendors define null for their own opaque types.
            (opcode, _) => null_if(opcode > op::TYPE_COOPERATIVE_MATRIX_NV),
        }
    }

    fn has_half_extension(&self) -> bool {
        ["SPV_AMD_gpu_shader_half_float", "SPV_AMD_gpu_shader_half_float_fetch"]
            .iter()
            .any(|name| self.extensions.contains(*name))
    }

    fn integer(&mut self, ty: Instruction<'a>) {
        let width = ty.word(2);
        let needs: &[&str] = match width {
            0 => {
                self.error(&findings::TYPE, ty.at(2), "an integer needs at least one bit");
                return;
            }
            _ if self.has(&["ArbitraryPrecisionIntegersALTERA"]) => &[],
            4 => &["Int4TypeINTEL"],
            8 => INT8,
            16 if self.has(STORAGE16) || self.extensions.contains("SPV_AMD_gpu_shader_int16") => &[],
            16 => &["Int16"],
            32 => &[],
            64 => &["Int64"],
            _ => {
                self.error(&findings::TYPE, ty.at(2), format!("an integer has 8, 16, 32 or 64 bits, not {width}"));
                return;
            }
        };
        self.require(needs, ty.at(2), || format!("an integer of {width} bits"));
        match ty.word(3) {
            0 => {}
            1 if !self.capabilities.contains("Kernel") => {}
            1 => _ = self.error(&findings::TYPE, ty.at(3), "in a kernel, integer types have no sign: write 0 here"),
            other => _ = self.error(&findings::TYPE, ty.at(3), format!("signedness is 0 or 1, not {other}")),
        }
    }

    fn float(&mut self, ty: Instruction<'a>) {
        let width = ty.word(2);
        if let Some(&encoding) = ty.words().get(3) {
            let Some(encoding) = grammar::enumerant("FPEncoding", encoding) else { return };
            let expected = if encoding.name.starts_with("Float8") { 8 } else { 16 };
            if width != expected {
                self.error(&findings::TYPE, ty.at(2), format!("`{}` has {expected} bits, not {width}", encoding.name));
            }
            return self.require(&encoding.capabilities, ty.at(3), || format!("`{}`", encoding.name));
        }
        let needs: &[&str] = match width {
            16 if self.has(STORAGE16) || self.has_half_extension() => &[],
            16 => &["Float16", "Float16Buffer"],
            32 => &[],
            64 => &["Float64"],
            _ => {
                let message = format!("a float with no encoding operand has 16, 32 or 64 bits, not {width}");
                self.error(&findings::TYPE, ty.at(2), message);
                return;
            }
        };
        self.require(needs, ty.at(2), || format!("a float of {width} bits"));
    }

    fn vector(&mut self, ty: Instruction<'a>) {
        let is_component = |component: Instruction<'_>| match component.opcode() {
            op::TYPE_POINTER | op::TYPE_UNTYPED_POINTER => self.has(&["MaskedGatherScatterINTEL"]),
            opcode => matches!(opcode, op::TYPE_BOOL | op::TYPE_INT | op::TYPE_FLOAT),
        };
        if self.earlier(ty, ty.word(2)).is_some_and(|component| !is_component(component)) {
            let message = format!("a vector's components must be scalars, not {}", self.type_name(ty.word(2)));
            self.error(&findings::TYPE, ty.at(2), message);
        }
        match ty.word(3) {
            2..=4 => {}
            1.. if self.has(&["LongVectorEXT", "VectorAnyINTEL"]) => {}
            count @ (8 | 16) => self.require(&["Vector16"], ty.at(3), || format!("a vector of {count} components")),
            count => {
                _ = self.error(
                    &findings::TYPE,
                    ty.at(3),
                    format!("a vector has 2, 3, 4, 8 or 16 components, not {count}"),
                )
            }
        }
    }

    fn matrix(&mut self, ty: Instruction<'a>) {
        let is_column = |column: Instruction<'_>| {
            column.opcode() == op::TYPE_VECTOR
                && self.earlier(column, column.word(2)).is_none_or(|part| part.opcode() == op::TYPE_FLOAT)
        };
        if self.earlier(ty, ty.word(2)).is_some_and(|column| !is_column(column)) {
            let message = format!("a matrix's columns must be vectors of floats, not {}", self.type_name(ty.word(2)));
            self.error(&findings::TYPE, ty.at(2), message);
        }
        if !(2..=4).contains(&ty.word(3)) {
            self.error(&findings::TYPE, ty.at(3), format!("a matrix has 2, 3 or 4 columns, not {}", ty.word(3)));
        }
    }

    /// The element or member named by the word at `place` is a type that has values.
    fn part(&mut self, ty: Instruction<'a>, place: u32) {
        let id = self.module.words[place as usize];
        let Some(part) = self.earlier(ty, id) else { return };
        let fault = match part.opcode() {
            op::TYPE_VOID => "which has no values",
            _ if !part.is_type() => "which is not a type",
            _ => return,
        };
        let message = format!("`{}` cannot hold `{}`, {fault}", ty.name(), self.module.spell(id));
        self.error(&findings::TYPE, place..place + 1, message).at(findings::words(part.range()), "defined here");
    }

    fn array_length(&mut self, ty: Instruction<'a>) {
        let Some(length) = self.earlier(ty, ty.word(3)) else { return };
        let length_type = length.result_type().and_then(|id| self.earlier(length, id));
        let message = if !length.is_constant() || length_type.is_some_and(|found| found.opcode() != op::TYPE_INT) {
            format!("an array's length must be an integer constant, and `{}` is not one", self.module.spell(ty.word(3)))
        } else if let Some(count) = length.integer().filter(|&count| count < 1 && !length.is_spec_constant()) {
            format!("an array needs a length of at least 1, not {count}")
        } else {
            return;
        };
        self.error(&findings::TYPE, ty.at(3), message).at(findings::words(length.range()), "the length");
    }

    /// Types are compared by id, so the same scalar, vector or matrix may be declared only once.
    fn unique(&mut self, ty: Instruction<'a>) {
        if !(op::TYPE_VOID..=op::TYPE_MATRIX).contains(&ty.opcode())
            || self.extensions.contains("SPV_VALIDATOR_ignore_type_decl_unique")
        {
            return;
        }
        let first = self.module.instruction(*self.declared.entry((ty.opcode(), &ty.words()[2..])).or_insert(ty.index));
        if first.word(1) != ty.word(1) {
            let message = format!("{} is declared a second time", self.type_name(first.word(1)));
            self.error(&findings::TYPE, ty.range(), message)
                .at(findings::words(first.range()), "first declared here")
                .note("only arrays, structs and pointers may be declared more than once");
        }
    }
}
