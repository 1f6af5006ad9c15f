//! The type table.

use super::Reader;
use super::words::{Result, Words, lookup, malformed, undefined, unknown};
use crate::bitcode::codes::types::*;
use crate::ir::{FloatKind, List, Name, Signature, StructBody, StructId, Symbol, Type, TypeId};

#[derive(Default)]
pub(super) struct TypeTable {
    pub(super) types: Vec<TypeId>,
    /// Named structs that were used before their record, by their number in the table.
    forward: foldhash::HashMap<u64, StructId>,
    /// The name for the next named struct or target type.
    name: Symbol,
    unnamed_structs: u32,
    pub(super) has_opaque_pointers: bool,
}

impl Reader<'_> {
    #[inline]
    pub(super) fn type_by_id(&self, id: u64) -> Result<TypeId> {
        lookup(&self.types.types, id).ok_or_else(|| undefined("type", id))
    }

    #[inline]
    pub(super) fn next_type(&self, words: &mut Words<'_>) -> Result<TypeId> {
        self.type_by_id(words.next()?)
    }

    /// What old records leave to be read off a typed pointer.
    pub(super) fn pointee(&self, pointer: TypeId) -> Result<TypeId> {
        self.module.pointee(pointer).ok_or_else(|| self.mistyped(pointer, "a typed pointer"))
    }

    pub(super) fn type_record(&mut self, code: u32, words: Words<'_>) -> Result {
        match code {
            NUMENTRY => return Ok(()),
            STRUCT_NAME => self.types.name = self.text(words.0),
            _ => {
                let ty = self.read_type(code, words);
                self.types.types.push(*ty.as_ref().unwrap_or(&TypeId::ERROR));
                ty?;
            }
        }
        Ok(())
    }

    pub(super) fn end_types(&mut self) -> Result {
        match self.types.forward.drain().map(|(id, _)| id).min() {
            Some(id) => Err(malformed(format!("uses type {id} ahead of its record, which is not a named struct's"))),
            None => Ok(()),
        }
    }

    fn read_type(&mut self, code: u32, mut words: Words<'_>) -> Result<TypeId> {
        let ty = match code {
            VOID => Type::Void,
            LABEL => Type::Label,
            METADATA => Type::Metadata,
            TOKEN => Type::Token,
            X86_MMX => Type::X86Mmx,
            X86_AMX => Type::X86Amx,
            HALF => Type::Float(FloatKind::Half),
            BFLOAT => Type::Float(FloatKind::BFloat),
            FLOAT => Type::Float(FloatKind::Single),
            DOUBLE => Type::Float(FloatKind::Double),
            X86_FP80 => Type::Float(FloatKind::X87),
            FP128 => Type::Float(FloatKind::Quad),
            PPC_FP128 => Type::Float(FloatKind::DoubleDouble),
            INTEGER => Type::Int(words.small("a width")?),
            BYTE => Type::Byte(words.small("a width")?),
            POINTER => {
                let pointee = self.part(words.next()?);
                self.module.typed_pointers |= !self.forget_pointees;
                Type::Pointer { space: words.or_zero() as u32, pointee: self.module.typed_pointers.then_some(pointee) }
            }
            OPAQUE_POINTER => {
                self.types.has_opaque_pointers = true;
                Type::Pointer { space: words.small("an address space")?, pointee: None }
            }
            ARRAY => Type::Array { len: words.next()?, element: self.part(words.next()?) },
            VECTOR => Type::Vector {
                len: words.small("a length")?,
                element: self.part(words.next()?),
                scalable: words.or_zero() != 0,
            },
            FUNCTION | FUNCTION_OLD => {
                let variadic = words.next()? != 0;
                words.take(u64::from(code == FUNCTION_OLD))?;
                Type::Function(Signature { variadic, result: self.part(words.next()?), params: self.parts(words.0) })
            }
            STRUCT_ANON => Type::Struct { packed: words.next()? != 0, fields: self.parts(words.0) },
            STRUCT_NAMED | OPAQUE => return self.named_struct(code, words),
            TARGET_TYPE => Type::Target {
                name: std::mem::take(&mut self.types.name),
                types: self.parts(words.counted()?),
                numbers: self.module.number_lists.intern(words.0),
            },
            _ => return Err(unknown("type record", code)),
        };
        self.check_type(ty)?;
        Ok(self.module.types.intern(ty))
    }

    fn check_type(&self, ty: Type) -> Result {
        self.module.type_fault(ty).map_or(Ok(()), |why| Err(malformed(format!("defines an impossible type: {why}"))))
    }

    fn named_struct(&mut self, code: u32, mut words: Words<'_>) -> Result<TypeId> {
        let number = self.types.types.len() as u64;
        let id = self.forward_struct(number);
        let fields = self.parts(words.0.get(1..).unwrap_or_default());
        self.types.forward.remove(&number);
        self.module.struct_order.push(id);
        self.trace.map.structs.set(id.index(), self.span);
        self.module.structs[id].name = match std::mem::take(&mut self.types.name) {
            name if name.is_empty() => super::next_number(&mut self.types.unnamed_structs),
            name => Name::Text(name),
        };
        let packed = words.next()? != 0;
        self.check_type(Type::Struct { fields, packed })?;
        self.module.structs[id].body =
            if code == OPAQUE { StructBody::Opaque } else { StructBody::Fields { fields, packed } };
        Ok(self.module.structs[id].ty)
    }

    fn forward_struct(&mut self, number: u64) -> StructId {
        let unknown = || self.module.add_struct(Name::Number(number as u32), StructBody::Unknown);
        *self.types.forward.entry(number).or_insert_with(unknown)
    }

    /// A type inside another. Only a named struct may be used before its record.
    fn part(&mut self, number: u64) -> TypeId {
        lookup(&self.types.types, number).unwrap_or_else(|| {
            let id = self.forward_struct(number);
            self.module.structs[id].ty
        })
    }

    fn parts(&mut self, numbers: &[u64]) -> List<TypeId> {
        let parts: Vec<_> = numbers.iter().map(|&number| self.part(number)).collect();
        self.module.type_lists.intern(&parts)
    }
}
