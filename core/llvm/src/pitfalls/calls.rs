//! Calls and returns.

use super::address::{Address, Object};
use super::memory::{Access, INVALID_ADDRESS, Touch};
use super::{Pass, Site};
use crate::diagnostic::{Part, rules};
use crate::ir::{AttrKind, AttrSlot, Attrs, Call, Entity, Flags, Function, GlobalId, Inst, Opcode};

rules! {
    "Pitfalls: calls";
    /// `byval`, `sret`, `zeroext` and their kin decide how an argument is passed, so a call must have the same ones as
    /// its callee. Otherwise the two sides may look for the value in different places.
    Warning ABI_MISMATCH "abi-attribute-mismatch" => "declare void @show(ptr byval(i64))
define void @f(ptr %box) {
  call void @show(ptr %box)
  ret void
}";
    /// `tail` promises that the callee does not use the caller's stack. The optimizer then removes the stores that
    /// the callee was to read.
    Warning TAIL_WITH_SLOT "tail-call-with-alloca" => "declare void @show(ptr)
define void @f() {
  %slot = alloca i32
  tail call void @show(ptr %slot)
  ret void
}";
    /// The optimizer removes whatever follows a call of a `noreturn` function, so returning from one runs into other
    /// code.
    Warning NORETURN_RETURNS "noreturn-returns" => "define void @f() noreturn {
  ret void
}";
    /// `free` takes only the start of a block from `malloc`. The two sides of `memcpy` are the same or do not overlap.
    Warning LIBRARY_MISUSE "library-misuse" => "declare void @free(ptr)
define void @f() {
  %slot = alloca i32
  call void @free(ptr %slot)
  ret void
}";
}

const ABI_KINDS: [AttrKind; 8] = {
    use AttrKind::*;
    [ByVal, StructRet, ByRef, InAlloca, Preallocated, ZExt, SExt, InReg]
};

impl<'a> Pass<'a> {
    #[inline]
    pub(super) fn callee(&self, call: &Inst) -> Option<(GlobalId, &'a Function)> {
        self.body.call_of(call)?;
        let id = self.module.as_global(self.body.operands_of(call)[0].as_const()?)?;
        Some((id, self.module.globals[id].function()?))
    }

    /// The name of the callee if the module only declares it, as it does an intrinsic or a function of the library.
    pub(super) fn external_name(&self, call: &Inst) -> &'a [u8] {
        let external = self.callee(call).filter(|(_, function)| function.body.is_none());
        external.map_or(&[], |(id, _)| self.module.name_bytes(self.module.globals[id].name))
    }

    pub(super) fn call(&mut self, site: Site<'a>) {
        let Some(call) = self.body.call_of(site.inst) else { return };
        let name = self.external_name(site.inst);
        if name.starts_with(b"llvm.lifetime.") {
            return;
        }
        match (name.strip_prefix(b"llvm."), self.callee(site.inst)) {
            (Some(intrinsic), _) => self.intrinsic(site, call, intrinsic),
            (None, Some((id, callee))) => {
                self.compare_attributes(site, call, id, callee);
                if !name.is_empty() {
                    self.library_call(site, call, name);
                }
            }
            (None, None) => self.check_callee(site),
        }
        let is_tail = site.inst.flags.intersects(Flags::TAIL | Flags::MUSTTAIL);
        for (operand, &value) in site.operands.iter().enumerate().skip(1) {
            let Some(address) = self.address(value).filter(|it| !matches!(it.object, Object::Parameter(_))) else {
                continue;
            };
            self.escape(site.block, value);
            if operand <= call.arg_count as usize {
                let attrs = self.module.attrs(call.attributes, AttrSlot::Param(operand as u32 - 1));
                self.check_memory_argument(site, operand, address, attrs);
                if is_tail
                    && !attrs.has(AttrKind::ByVal)
                    && (!name.starts_with(b"llvm.") || name.starts_with(b"llvm.mem"))
                {
                    self.check_tail_argument(site, operand, address.object);
                }
            }
        }
    }

    fn check_callee(&mut self, site: Site<'_>) {
        let Some(address) = self.address(site.operands[0]) else { return };
        let what = match address.object {
            // In C it takes a cast to call null, so that is meant to crash.
            Object::Null if self.is_from_large_compiler() => return,
            Object::Null | Object::Undefined => return self.check_pointee_exists(site, address, 0, "call"),
            Object::Block => "the address of a block".to_owned(),
            // Machine code in an array has a section of its own.
            Object::Global(id)
                if self.extent(address.object).is_some() && self.module.globals[id].properties.section.is_empty() =>
            {
                format!(
                    "{}, which is data; to call a pointer that it holds, load that first",
                    self.identify(address.object).0
                )
            }
            Object::Stack(..) if !self.is_from_large_compiler() => {
                format!(
                    "{}, which is a stack slot; to call a pointer that it holds, load that first",
                    self.identify(address.object).0
                )
            }
            _ => return,
        };
        self.warn(site, Some(0), &INVALID_ADDRESS, format!("call of {what}"));
    }

    #[inline]
    fn compare_attributes(&mut self, site: Site<'_>, call: &Call, id: GlobalId, callee: &Function) {
        let module = self.module;
        let (ours, theirs) = (module.attr_lists[call.attributes].params, module.attr_lists[callee.attributes].params);
        // A call of another type has a warning of its own.
        if ours == theirs || module.globals[id].value_type != call.signature {
            return;
        }
        let relevant = const {
            let (mut kinds, mut index) = (0, 0);
            while index < ABI_KINDS.len() {
                kinds |= ABI_KINDS[index].bit();
                index += 1;
            }
            kinds
        };
        for index in 0..module.signature(call.signature).map_or(0, |it| module.type_lists[it.params].len() as u32) {
            let [given, taken] =
                [call.attributes, callee.attributes].map(|list| module.attrs(list, AttrSlot::Param(index)));
            if (given.kinds() | taken.kinds()) & relevant != 0 {
                self.compare_argument(site, id, index, given, taken);
            }
        }
    }

    fn compare_argument(&mut self, site: Site<'_>, id: GlobalId, index: u32, given: Attrs<'_>, taken: Attrs<'_>) {
        // Linking leaves equal types under different names, so only their sizes count.
        let size = |attrs: Attrs<'_>, kind| self.sizes.of(attrs.ty(kind)?).map(|size| size.bits);
        let differs = |&kind: &AttrKind| {
            given.has(kind) != taken.has(kind) || size(given, kind).zip(size(taken, kind)).is_some_and(|(a, b)| a != b)
        };
        let Some(kind) = ABI_KINDS.into_iter().find(differs) else { return };
        // Compilers declare their runtimes' functions without these. A direct call gets those of both sides.
        if matches!(kind, AttrKind::ZExt | AttrKind::SExt) && self.is_from_large_compiler() {
            return;
        }
        let spell = |attrs: Attrs<'_>| match attrs.ty(kind) {
            Some(ty) => format!("{}({})", kind.name(), self.module.describe_type(ty)),
            None => kind.name().to_owned(),
        };
        let (name, number, operand) = (self.module.describe_global(id), index + 1, index as usize + 1);
        let message = match (given.has(kind), taken.has(kind)) {
            (false, _) => {
                format!("`{name}` takes argument {number} as `{}`, but this call does not say so", spell(taken))
            }
            (_, false) => {
                format!("this call passes argument {number} as `{}`, but `{name}` does not take it so", spell(given))
            }
            _ => format!(
                "this call passes argument {number} as `{}`, but `{name}` takes `{}`",
                spell(given),
                spell(taken)
            ),
        };
        let (value, missing) = (self.describe(site.operands[operand]), spell(taken));
        let is_certain = ABI_KINDS.iter().all(|&kind| !given.has(kind)) && !format!("{missing}{value}").contains('…');
        let place = self.place(site.id, Part::Operand(operand as u32));
        if let Some(finding) = self.warn(site, Some(operand), &ABI_MISMATCH, message) {
            finding.at(Entity::Global(id).part(Part::Param(index)), "declared here");
            if is_certain && kind != AttrKind::InAlloca && kind != AttrKind::Preallocated {
                finding.fix(format!("Add `{missing}`"), place, format!("{missing} {value}"));
            }
        }
    }

    /// The call reads all of a `byval` argument, and the callee writes all of an `sret`.
    fn check_memory_argument(&mut self, site: Site<'_>, operand: usize, address: Address, attrs: Attrs<'_>) {
        for (kind, access) in [(AttrKind::ByVal, Access::Read), (AttrKind::StructRet, Access::Write)] {
            if let Some(size) = attrs.ty(kind).and_then(|ty| self.sizes.of(ty)) {
                // C++ builds objects in place, without the padding at their end.
                let len = if self.is_from_large_compiler() { size.store_bytes().min(1) } else { size.store_bytes() };
                self.touch(site, address, Touch { operand, access, len, align: 1 });
            }
        }
    }

    fn check_tail_argument(&mut self, site: Site<'_>, operand: usize, object: Object) {
        let Object::Stack(..) = object else { return };
        let ((name, slot), is_optional) = (self.identify(object), !site.inst.flags.contains(Flags::MUSTTAIL));
        let (keyword, marker) =
            (if is_optional { "tail" } else { "musttail" }, self.place(site.id, Part::Word("tail")));
        let message = format!("a `{keyword}` call must not use the caller's stack, but it gets {name}");
        if let Some(finding) = self.warn(site, Some(operand), &TAIL_WITH_SLOT, message) {
            finding.at(slot, "on the stack");
            if is_optional {
                finding.fix("Remove `tail`", marker, "");
            }
        }
    }

    fn intrinsic(&mut self, site: Site<'_>, call: &Call, name: &[u8]) {
        if let Some(operation) = [&b"memcpy"[..], b"memmove", b"memset"].into_iter().find(|it| name.starts_with(it)) {
            // These count elements, and not bytes.
            if !name.starts_with(b"memset.pattern") {
                self.block_operation(site, call, operation);
            }
        } else if name.starts_with(b"stackrestore")
            && let Some(address) = site.operands.get(1).and_then(|&saved| self.address(saved))
        {
            self.check_pointee_exists(site, address, 1, "restoring the stack");
        }
    }

    fn library_call(&mut self, site: Site<'_>, call: &Call, name: &[u8]) {
        match (name, call.arg_count) {
            (b"malloc" | b"_Znwm" | b"_Znam", 1) | (b"calloc", 2) if self.module.ty(site.inst.ty).is_pointer() => {
                self.addresses.set(site.id, Address::start_of(Object::Heap(site.id)));
            }
            (b"memcpy" | b"memmove" | b"memset", 3) => self.block_operation(site, call, name),
            (b"free", 1) => self.free(site),
            _ => match name.strip_prefix(b"dx.op.") {
                Some(operation) => self.dxil_operation(site, operation),
                None => self.check_strings(site, call, name),
            },
        }
    }

    fn block_operation(&mut self, site: Site<'_>, call: &Call, operation: &[u8]) {
        let [_, to, from, len, ..] = *site.operands else { return };
        let Some(len) = self.unsigned(len) else { return };
        let (to, from) = (self.address(to), self.address(from).filter(|_| operation != b"memset"));
        for (operand, access, address) in [(1, Access::Write, to), (2, Access::Read, from)] {
            if let Some(address) = address {
                let align =
                    self.module.attrs(call.attributes, AttrSlot::Param(operand as u32 - 1)).int(AttrKind::Alignment);
                self.touch(site, address, Touch { operand, access, len, align: align.unwrap_or(1) });
            }
        }
        if let (Some(to), Some(from), b"memcpy") = (to, from, operation)
            && to.object == from.object
            && to.offset.zip(from.offset).is_some_and(|(to, from)| (1..len).contains(&to.abs_diff(from)))
        {
            self.warn(
                site,
                Some(1),
                &LIBRARY_MISUSE,
                "the two sides of this `memcpy` overlap; `memmove` allows that".to_owned(),
            );
        }
    }

    fn free(&mut self, site: Site<'_>) {
        let Some(Address { object, offset, .. }) = self.address(site.operands[1]) else { return };
        let message = match (object, offset) {
            _ if self.may_be_guarded(site) => return,
            (Object::Stack(..) | Object::Global(_), _) => {
                format!("`free` of {}, which is not on the heap", self.identify(object).0)
            }
            (Object::Heap(_), Some(offset @ 1..)) => {
                format!("`free` of byte {offset} of {}, and not of its start", self.identify(object).0)
            }
            _ => return,
        };
        self.warn(site, Some(1), &LIBRARY_MISUSE, message);
    }

    pub(super) fn ret(&mut self, site: Site<'_>) {
        if let [value] = *site.operands {
            self.check_returned(site, value);
        }
        // A call just before may well not return, whatever it is declared as.
        let calls = |id| self.body.insts[id].opcode == Opcode::Call;
        if self.attrs(AttrSlot::Function).has(AttrKind::NoReturn) && !self.body.blocks[site.block].insts().any(calls) {
            let promise = Entity::Global(self.id).part(Part::Attribute(AttrSlot::Function, AttrKind::NoReturn));
            if let Some(finding) =
                self.warn(site, None, &NORETURN_RETURNS, "a `noreturn` function returns here".to_owned())
            {
                finding.at(promise, "promised here");
            }
        }
    }
}
