//! Rules for the types that memory can have, and for the instructions that step through it or cast it.

use super::calls::Function;
use super::groups::GROUPSHARED;
use super::{Checker, Dxc};
use crate::names::flag;
use crate::types::{dxil_struct, struct_name, without_arrays};
use irlens_llvm::diagnostic::{Place, counted};
use irlens_llvm::ir::{FloatKind, Inst, InstId, Opcode, Type, TypeId, Value};

/// The structs that operations give, which only `extractvalue` may take apart.
const RESULTS: &[&str] =
    &["ResRet", "CBufRet", "Dimensions", "SamplePos", "splitdouble", "i32c", "twoi32", "fouri32", "fouri16"];

impl Checker<'_> {
    /// The type of a variable, or of what is loaded or stored. Each faulty type is reported once.
    pub(super) fn storage_type(&mut self, ty: TypeId, place: Place) {
        let module = self.module;
        let mut pending = vec![(ty, false)];
        while let Some((ty, is_inner)) = pending.pop() {
            if !self.stored_types.insert((ty, is_inner)) {
                continue;
            }
            let outer = module.pointee(ty).filter(|_| !is_inner).unwrap_or(ty);
            let (element, lengths) = without_arrays(module, outer);
            let name = struct_name(module, element).unwrap_or_default();
            let (check, reason) = match (module.ty(element), dxil_struct(module, element)) {
                _ if lengths.len() > 1 && !is_inner => {
                    (Dxc::NESTED_ARRAY, "an array outside a struct has one dimension")
                }
                (_, Some("Handle" | "HitObject")) => continue,
                (_, Some(name)) if name.starts_with("LinAlgMatrix") => continue,
                (_, Some(name)) if RESULTS.contains(&name) => {
                    (Dxc::RESULT_IN_MEMORY, "only `extractvalue` reads what an operation gives")
                }
                // Older compilers gave this prefix to the layouts of constant buffers.
                _ if name.starts_with("dx.") && !name.starts_with("dx.alignment.") => {
                    (Dxc::RESERVED_NAME, "names that start with `dx.` are reserved")
                }
                (Type::Struct { .. } | Type::Named(_), _) => {
                    pending.extend(module.fields(element).into_iter().flatten().map(|&field| (field, true)));
                    continue;
                }
                (Type::Pointer { pointee: None, .. }, _) if !is_inner => continue,
                (Type::Pointer { .. }, _) if lengths.is_empty() => (Dxc::POINTER_IN_MEMORY, "memory holds no pointers"),
                (
                    Type::Int(1 | 8 | 16 | 32 | 64)
                    | Type::Float(FloatKind::Half | FloatKind::Single | FloatKind::Double)
                    | Type::Error,
                    _,
                ) => continue,
                (Type::Int(_), _) => (Dxc::INTEGER_WIDTH, "integers have 1, 8, 16, 32 or 64 bits"),
                _ if self.is_library() => continue,
                (Type::Vector { len: 2.., .. }, _) if self.has_vectors() => continue,
                (Type::Vector { .. }, _) if self.has_vectors() => {
                    (Dxc::NO_VECTOR, "a vector has at least two elements")
                }
                (Type::Vector { .. }, _) => (Dxc::NO_VECTOR, "vectors are split into scalars before shader model 6.9"),
                _ => (Dxc::UNKNOWN_TYPE, "memory holds integers, `half`, `float` and `double`"),
            };
            self.error(
                check,
                place,
                format!("memory cannot have the type `{}`: in DXIL, {reason}", module.describe_type(ty)),
            );
            return;
        }
    }

    pub(super) fn extraction(&mut self, function: &Function<'_>, id: InstId, aggregate: Value) {
        let name = dxil_struct(self.module, function.type_of(aggregate));
        let is_exchange = function.derivation(aggregate).is_some_and(|(opcode, _)| opcode == Opcode::CmpXchg);
        if !is_exchange && !name.is_some_and(|name| name == "Handle" || RESULTS.contains(&name)) {
            let message = "in DXIL, `extractvalue` reads only the results of operations and of `cmpxchg`";
            self.error(Dxc::EXTRACT_VALUE, function.operand(id, 0), message);
        }
    }

    /// A `getelementptr` whose indices are all constants stays within the one object that it starts from.
    pub(super) fn constant_address(&mut self, function: &Function<'_>, id: InstId, object: TypeId) -> Option<()> {
        let module = self.module;
        let operands = function.body.operands_of(&function.body.insts[id]);
        let mut indices = operands.iter().skip(1).map(|index| module.signed(index.as_const()?));
        let size = self.sizes.bytes(object)?;
        let (mut ty, mut offset) = (object, indices.next()??.wrapping_mul(size as i64));
        for index in indices {
            let (part, start) = self.sizes.part(ty, index?)?;
            (ty, offset) = (part, offset.wrapping_add(start));
        }
        // DXC adds in 32 bits, so the element just before the object passes.
        if u64::from((offset as u32).wrapping_add(self.sizes.bytes(ty)? as u32)) > size {
            let (object, size) = (module.describe_type(object), counted(size as usize, "byte"));
            self.error(
                Dxc::IN_BOUNDS,
                function.at(id),
                format!("this address is at byte {offset} of `{object}`, which has {size}"),
            );
        }
        Some(())
    }

    pub(super) fn bit_cast(&mut self, function: &Function<'_>, id: InstId, mut types: [TypeId; 2]) {
        let module = self.module;
        let [from, to] = types.map(|ty| module.describe_type(ty));
        if module.ty(types[0]).is_pointer() {
            let [Some(source), Some(target)] = types.map(|ty| module.pointee(ty)) else { return };
            if target == TypeId::I8 {
                return;
            }
            if let Some((before, after)) =
                self.sizes.bytes(source).zip(self.sizes.bytes(target)).filter(|(a, b)| a != b)
            {
                let message = format!(
                    "in DXIL, a cast keeps the size of what a pointer leads to, but this goes from {before} to {after} bytes"
                );
                self.error(Dxc::POINTER_CAST, function.at(id), message);
                return;
            }
            types = [source, target].map(|ty| without_arrays(module, ty).0);
        }
        let is_narrow = |ty| matches!(module.ty(ty), Type::Int(..=24) | Type::Float(FloatKind::Half));
        if !self.is_library() && types.iter().any(|&ty| module.ty(ty).is_struct()) {
            self.error(
                Dxc::STRUCT_CAST,
                function.at(id),
                format!("only a library can cast a struct, as from `{from}` to `{to}`"),
            );
        } else if types.into_iter().any(is_narrow) && !self.declares(flag::NATIVE_LOW_PRECISION) {
            let message = format!(
                "without native 16-bit types, the bits of `{from}` and `{to}` are up to the driver, so they cannot be cast"
            );
            self.error(Dxc::NARROW_CAST, function.at(id), message);
        }
    }

    /// A driver must be able to tell which variable a groupshared pointer leads into.
    pub(super) fn groupshared_pointer(&mut self, function: &Function<'_>, id: InstId, inst: &Inst) {
        if self.module.address_space(inst.ty) != Some(GROUPSHARED) {
            return;
        }
        let is_traced = matches!(inst.opcode, Opcode::GetElementPtr | Opcode::BitCast) && {
            let pointer = function.body.operands_of(inst)[0];
            let is_direct = |value: Value| value.as_const().is_some_and(|id| self.module.as_global(id).is_some());
            match function.derivation(pointer) {
                _ if self.validator > super::KNOWN_VALIDATOR => true,
                Some((Opcode::GetElementPtr, base)) if pointer.as_const().is_some() => is_direct(base),
                Some((Opcode::GetElementPtr, _)) => inst.opcode == Opcode::BitCast,
                Some((Opcode::BitCast, _)) => false,
                // That instruction has its own error.
                Some(_) if pointer.as_inst().is_some() => true,
                _ => is_direct(pointer) || function.is_undef(pointer),
            }
        };
        if !is_traced {
            let message = format!("this `{}` hides which groupshared variable the pointer leads into", inst.opcode);
            self.error(Dxc::GROUPSHARED_POINTER, function.at(id), message)
                .note("index the variable itself, and choose between indices, not between pointers");
        }
    }
}
