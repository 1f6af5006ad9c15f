//! Accesses, and the stack.

use super::address::{Address, Extent, Object};
use super::{Pass, Site};
use crate::diagnostic::{Part, counted, rules};
use crate::ir::{AttrKind, AttrSlot, Detail, Entity, Flags, MEMORY_LOCATIONS, Type, TypeId, Value};

rules! {
    "Pitfalls: memory";
    /// The access lies partly or wholly outside its object. That is undefined behaviour: it can overwrite a neighbour,
    /// and the optimizer may drop it.
    Warning OUT_OF_BOUNDS "out-of-bounds" => "define void @f() {
  %count = alloca i32
  store i64 0, ptr %count
  ret void
}";
    /// The first index of a `getelementptr` steps over whole objects of its type. To reach an element of an array or a
    /// field of a struct, the first index is 0, and the second chooses the part.
    Warning MISSING_ZERO "missing-zero-index" => "@scores = global [8 x i32] zeroinitializer
define ptr @f() {
  %fourth = getelementptr [8 x i32], ptr @scores, i64 3
  ret ptr %fourth
}";
    /// Null, `undef` and `poison` point to nothing. Code and data cannot stand in for each other. The optimizer takes
    /// such an access, call or jump for unreachable, and removes the code around it.
    Warning INVALID_ADDRESS "invalid-address" => "define void @f() {
  store i32 5, ptr null
  ret void
}";
    /// A `constant` lies in read-only memory, so a write to it crashes or is dropped. Make it a `global`.
    Warning WRITE_TO_CONSTANT "write-to-constant" => "@limit = constant i32 3
define void @f() {
  store i32 4, ptr @limit
  ret void
}";
    /// An access promises more alignment than its object has at that offset. The code generator may then pick an
    /// instruction that faults. Raise the object's `align`, or lower that of the access.
    Warning OVERSTATED_ALIGNMENT "overstated-alignment" => "define void @f(<4 x i32> %lanes) {
  %slot = alloca [4 x i32], align 4
  store <4 x i32> %lanes, ptr %slot, align 16
  ret void
}";
    /// The function accesses memory that its attributes say it leaves alone. The optimizer believes the attributes,
    /// and moves or removes calls of it.
    Warning CONTRADICTED_EFFECTS "contradicted-memory-attribute" => "@calls = global i32 0
define void @f() memory(none) {
  store i32 1, ptr @calls
  ret void
}";
    /// A function's `alloca`s end when it returns, so the caller gets a pointer that it must not use.
    Warning RETURNED_SLOT "returned-stack-slot" => "define ptr @f() {
  %slot = alloca i32
  ret ptr %slot
}";
    /// Each time that an `alloca` runs it takes more stack, which is only given back on return. Put it in the entry
    /// block, where the optimizer can also turn it into registers.
    Warning ALLOCA_IN_LOOP "alloca-in-loop" => "define void @f() {
  br label %again
again:
  %slot = alloca i32
  br label %again
}";
}

/// An address this low is a field of null. Higher ones may be a device's.
const NULL_PAGE: u64 = 4096;

/// With the bits of `memory(…)`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Access {
    Read = 1,
    Write = 2,
}

impl Access {
    fn noun(self) -> &'static str {
        if self == Self::Read { "read" } else { "write" }
    }
}

/// An access through one operand of an instruction.
#[derive(Clone, Copy)]
pub(super) struct Touch {
    pub operand: usize,
    pub access: Access,
    pub len: u64,
    pub align: u64,
}

impl Pass<'_> {
    pub(super) fn alloca(&mut self, site: Site<'_>) {
        let slot = self.slots.add();
        self.addresses.set(site.id, Address::start_of(Object::Stack(site.id, slot)));
        // One with a count is C's `alloca`, or an array that `llvm.stackrestore` takes back.
        let is_single = site.operands.first().is_none_or(|&count| self.unsigned(count) == Some(1));
        if site.block.index() > 0
            && is_single
            && !site.inst.flags.contains(Flags::INALLOCA)
            && self.grows_stack(site.block)
        {
            let message = "this `alloca` is in a loop, so each round takes more stack".to_owned();
            if let Some(finding) = self.warn(site, None, &ALLOCA_IN_LOOP, message) {
                finding.note("move it to the entry block");
            }
        }
    }

    pub(super) fn check_returned(&mut self, site: Site<'_>, value: Value) {
        if let Some(Address { object: object @ Object::Stack(..), .. }) = self.address(value) {
            let (name, place) = self.identify(object);
            let message = format!("this returns a pointer into {name}, which ends with the function");
            if let Some(finding) = self.warn(site, Some(0), &RETURNED_SLOT, message) {
                finding.at(place, "on the stack");
            }
        }
    }

    /// Gives the address of the `getelementptr`'s result. A step of one is the usual way to the end of an object, and
    /// one by a variable could be zero, so those are left to the access.
    pub(super) fn check_first_index(
        &mut self,
        site: Site<'_>,
        base: Address,
        element: TypeId,
        result: Address,
    ) -> Address {
        let step = site.operands.get(1).map_or(Some(0), |index| self.module.signed(index.as_const()?));
        let is_whole = |extent: Extent| extent.ty == Some(element) && extent.size > 0;
        if step == Some(0) || base.offset != Some(0) || !self.module.ty(element).is_aggregate() {
            return result;
        }
        if !self.extent(base.object).is_some_and(is_whole) {
            return result;
        }
        if step.is_none_or(|step| step == 1) {
            return Address { stepped_by: Some(site.id), ..result };
        }
        self.report_missing_zero(site, result);
        Address { offset: None, ..result }
    }

    #[cold]
    fn report_missing_zero(&mut self, gep: Site<'_>, address: Address) {
        let ((name, place), size) =
            (self.identify(address.object), self.extent(address.object).map_or(0, |it| it.size));
        let consequence = address.offset.map_or(String::new(), |offset| format!(", to byte {offset} of its {size}"));
        let index = self.describe(gep.operands[1]);
        let message = format!("the first index steps over all of {name}{consequence}");
        if let Some(finding) = self.warn(gep, Some(1), &MISSING_ZERO, message) {
            finding.at(place, format!("has {}", counted(size as usize, "byte")));
            finding.note(format!("for a part of it, the indices start with 0 and then {index}"));
        }
    }

    #[inline]
    pub(super) fn load_or_store(
        &mut self,
        site: Site<'_>,
        address: Address,
        operand: usize,
        ty: TypeId,
        access: Access,
    ) {
        let Detail::Access(detail) = site.inst.detail else { return };
        let is_volatile = site.inst.flags.contains(Flags::VOLATILE);
        match address.object {
            Object::Stack(id, slot) => {
                match access {
                    Access::Read if !is_volatile => self.slots.note_load(self.cfg, slot, site.block, site.id),
                    _ => self.slots.note_write(slot, site.block),
                }
                // Most accesses are to the whole of a slot, just as it was allocated.
                let inst = &self.body.insts[id];
                if matches!(inst.detail, Detail::Alloca(it) if { it.ty } == ty && { it.align } == detail.align)
                    && site.operands[operand] == Value::inst(id)
                    && inst.operands.len == 0
                {
                    return;
                }
            }
            // A volatile access to null is a way to crash on purpose, and optimisers mark dead code with a store of `true`.
            Object::Null | Object::Undefined if is_volatile => return,
            Object::Undefined if access == Access::Write && ty == TypeId::I1 => return,
            _ => {}
        }
        let Some(size) = self.sizes.of(ty) else { return };
        if let Some(gep) = address.stepped_by.filter(|_| self.is_taken_for_part(address, ty)) {
            let gep = self.site(self.body.block_of(gep), gep);
            if self.can_run(site) {
                self.report_missing_zero(gep, address);
            }
            return;
        }
        let align = detail.align.map_or(size.align, |align| align.bytes());
        self.touch(site, address, Touch { operand, access, len: size.store_bytes(), align });
    }

    /// Whether an access after a step over the whole object looks meant for a part of it.
    fn is_taken_for_part(&self, address: Address, accessed: TypeId) -> bool {
        let whole = self.extent(address.object).and_then(|extent| extent.ty).map(|ty| self.module.ty(ty));
        let has_one_index = address.stepped_by.is_some_and(|gep| self.body.insts[gep].operands.len == 2);
        let is_element = matches!(whole, Some(Type::Array { element, len: 2.. }) if element == accessed);
        has_one_index && (address.offset.is_some() || is_element && !self.is_from_large_compiler())
    }

    pub(super) fn touch(&mut self, site: Site<'_>, address: Address, touch: Touch) {
        let Touch { operand, access, len, align } = touch;
        let noun = access.noun();
        let problem = match address.object {
            _ if len == 0 => return,
            Object::Null | Object::Undefined => return self.check_pointee_exists(site, address, operand, noun),
            Object::Block => Some((&INVALID_ADDRESS, format!("{noun} at the address of a block"))),
            Object::Parameter(_) => return self.check_effects(site, address.object, touch),
            Object::Global(id) if access == Access::Write => match self.module.globals[id].variable() {
                Some(variable) if variable.is_constant => Some((
                    &WRITE_TO_CONSTANT,
                    format!("write to {}, which is a `constant`", self.identify(address.object).0),
                )),
                _ if self.is_function(address.object) => {
                    Some((&INVALID_ADDRESS, format!("write to the code of {}", self.identify(address.object).0)))
                }
                _ => None,
            },
            _ => None,
        };
        let misfit = || {
            let (offset, extent) = (address.offset?, self.extent(address.object)?);
            let end = i128::from(offset) + i128::from(len);
            // An object that states no alignment is trusted to have enough.
            let actual = 1u64 << (offset as u64 | extent.align.unwrap_or(align)).trailing_zeros();
            let name = || self.identify(address.object).0;
            if offset < 0 || end > extent.size.into() {
                let bytes = if len == 1 { format!("byte {offset}") } else { format!("bytes {offset} to {}", end - 1) };
                Some((
                    &OUT_OF_BOUNDS,
                    format!("{noun} of {bytes} of {}, which has {}", name(), counted(extent.size as usize, "byte")),
                ))
            } else if actual < align {
                let place = if offset == 0 { name() } else { format!("byte {offset} of {}", name()) };
                Some((
                    &OVERSTATED_ALIGNMENT,
                    format!("this {noun} claims `align {align}`, but {place} is only aligned to {actual}"),
                ))
            } else {
                None
            }
        };
        match problem.or_else(misfit) {
            Some((rule, message)) => {
                let (_, place) = self.identify(address.object);
                if let Some(finding) =
                    self.warn(site, Some(operand), rule, message).filter(|_| address.object != Object::Block)
                {
                    finding.at(place, "defined here");
                }
            }
            None => self.check_effects(site, address.object, touch),
        }
    }

    /// Warns if an operand is null, a field of null or undefined.
    pub(super) fn check_pointee_exists(&mut self, site: Site<'_>, address: Address, operand: usize, noun: &str) {
        let is_null_special = self.module.address_space(self.type_of(site.operands[operand])) == Some(0)
            && !self.attrs(AttrSlot::Function).has(AttrKind::NullPointerIsValid);
        let message = match (address.object, address.offset) {
            (Object::Undefined, _) => format!("{noun} through an undefined pointer"),
            (Object::Null, Some(0)) if is_null_special => format!("{noun} through a null pointer"),
            (Object::Null, Some(offset)) if is_null_special && (offset as u64) < NULL_PAGE => {
                format!("{noun} at byte {offset} of a null pointer")
            }
            _ => return,
        };
        self.warn(site, Some(operand), &INVALID_ADDRESS, message);
    }

    fn check_effects(&mut self, site: Site<'_>, object: Object, Touch { operand, access, .. }: Touch) {
        use AttrKind::*;
        let (location, param) = match object {
            Object::Parameter(index) => ("argmem", Some(AttrSlot::Param(index))),
            Object::Global(id) if self.module.globals[id].variable().is_some_and(|it| !it.is_constant) => ("", None),
            _ => return,
        };
        let shift = 2 * MEMORY_LOCATIONS.iter().position(|&other| other == location).unwrap_or(0);
        let forbidding = |slot: AttrSlot| {
            let attrs = self.attrs(slot);
            let opposite = if access == Access::Write { ReadOnly } else { ReadNone };
            let is_left_out = attrs.int(Memory).is_some_and(|effects| effects >> shift & access as u64 == 0);
            let kind =
                [ReadNone, opposite].into_iter().find(|&kind| attrs.has(kind)).or(is_left_out.then_some(Memory))?;
            Some((slot, kind))
        };
        let Some((slot, kind)) = forbidding(AttrSlot::Function).or_else(|| forbidding(param?)) else { return };
        // A `byval` copy is the function's own. Metadata or an address space can say that what is read never changes.
        let may_be_constant = !site.inst.attachments.is_empty()
            || self.module.address_space(self.type_of(site.operands[operand])) != Some(0);
        if param.is_some_and(|param| self.attrs(param).has(ByVal)) || access == Access::Read && may_be_constant {
            return;
        }
        let (name, promise) = (self.identify(object).0, Entity::Global(self.id).part(Part::Attribute(slot, kind)));
        let target = if param.is_some() { format!("what {name} points to") } else { name };
        let message = format!("this {}s {target}, which `{}` rules out", access.noun(), kind.name());
        if let Some(finding) = self.warn(site, Some(operand), &CONTRADICTED_EFFECTS, message) {
            finding.at(promise, "promised here");
        }
    }

    pub(super) fn indirect_branch(&mut self, site: Site<'_>) {
        let is_stray = |address: Address| {
            !matches!(address.object, Object::Block | Object::Parameter(_)) && address.offset == Some(0)
        };
        if site.operands.len() == 1 || self.address(site.operands[0]).is_some_and(is_stray) {
            self.warn(site, Some(0), &INVALID_ADDRESS, "this is not the address of a block in the list".to_owned());
        }
    }
}
