//! C++ exceptions as the Itanium ABI has them, and the rest of that ABI's runtime.

use irlens_llvm::ir::{Flags, Opcode, Type, sign_extend};
use irlens_llvm::view::demangle;

use super::{NULL, Reply, Table, Task, nothing, pointer};
use crate::fault::{self, Result, abort, fault, unsupported};
use crate::lower::Extra;
use crate::memory::{Allocator, Kind};
use crate::value::{Cells, mask};
use crate::{Cell, Form, Machine};

/// How many base classes are looked at for one `catch`.
const MAX_BASES: usize = 10_000;

#[derive(Clone, Default)]
pub(super) struct Exceptions {
    thrown: Vec<Exception>,
    /// The objects of those that are being handled, the latest last.
    caught: Vec<Cell>,
    /// The address of each `type_info` that has a selector. Selectors count from one.
    types: Vec<u64>,
    /// What the next `landingpad` gives.
    landing: [Cell; 2],
}

#[derive(Clone, Copy)]
struct Exception {
    object: Cell,
    ty: Cell,
    destructor: Cell,
    /// What the handler gets: the base class that it names, or the value of a pointer.
    adjusted: Cell,
    handlers: usize,
    is_in_flight: bool,
}

pub(super) const TABLE: Table = &[
    ("__cxa_allocate_exception", "p:i", |m, c| {
        m.allocate(Kind::Heap(Allocator::Exception), c.size(0), 16).and_then(pointer)
    }),
    ("__cxa_free_exception", "v:p", |m, c| m.free_exception(c.cell(0)).map(nothing)),
    ("__cxa_throw", "v:ppp", |m, c| {
        let (object, ty, destructor) = (c.cell(0), c.cell(1), c.cell(2));
        let exception = Exception { object, ty, destructor, adjusted: object, handlers: 0, is_in_flight: true };
        m.library.exceptions.thrown.push(exception);
        Ok(Reply::Throw(object))
    }),
    ("__cxa_rethrow", "v:", |m, _| {
        let object = *m.library.exceptions.caught.last().ok_or_else(|| abort("`throw;` has no exception to throw"))?;
        m.exception(object)?.is_in_flight = true;
        Ok(Reply::Throw(object))
    }),
    ("_Unwind_Resume", "v:p", |_, c| Ok(Reply::Throw(c.cell(0)))),
    ("__cxa_get_exception_ptr", "p:p", |m, c| pointer(m.exception(c.cell(0))?.adjusted)),
    ("__cxa_begin_catch", "p:p", |m, c| {
        let exception = m.exception(c.cell(0))?;
        (exception.handlers, exception.is_in_flight) = (exception.handlers + 1, false);
        let (object, adjusted) = (exception.object, exception.adjusted);
        m.library.exceptions.caught.push(object);
        pointer(adjusted)
    }),
    ("__cxa_end_catch", "v:", |m, _| {
        let Some(object) = m.library.exceptions.caught.pop() else { return Ok(nothing(())) };
        let exception = m.exception(object)?;
        exception.handlers = exception.handlers.saturating_sub(1);
        if exception.handlers > 0 || exception.is_in_flight {
            return Ok(nothing(()));
        }
        Task::Destroy(Some(exception.destructor).filter(|destructor| destructor.bits != 0), object).into_reply()
    }),
    ("_ZSt19uncaught_exceptionsv", "i:", |m, c| {
        c.count(m.library.exceptions.thrown.iter().filter(|exception| exception.is_in_flight).count())
    }),
    ("_ZSt9terminatev __cxa_call_terminate __cxa_call_unexpected", "v:", |_, _| {
        Err(abort("the program called `std::terminate`"))
    }),
    ("__cxa_pure_virtual", "v:", |_, _| Err(fault(&fault::BAD_CALL, "a pure virtual function was called"))),
    ("_ZNSt9exceptionD1Ev _ZNSt9exceptionD2Ev __cxa_guard_abort", "v:p", |_, _| Ok(nothing(()))),
    ("__cxa_guard_acquire", "i:p", |m, c| c.number(m.read_word(c.cell(0), 8)?.bits == 0)),
    ("__cxa_guard_release", "v:p", |m, c| m.write_bytes(c.cell(0), &[1]).map(nothing)),
    ("__dynamic_cast", "p:pppi", |m, c| {
        // Before a virtual table lie the offset to the whole object and its type.
        let (lane, table) = (m.pointer_form().lane, m.read_pointer(c.cell(0))?);
        let to_top = m.read_pointer(table.offset((2 * lane.bytes()).wrapping_neg()))?;
        let ty = m.read_pointer(table.offset(lane.bytes().wrapping_neg()))?;
        let whole = c.cell(0).offset(sign_extend(to_top.bits, lane.width) as u64);
        pointer(m.base_of_type(whole, ty, c.cell(2))?.unwrap_or(NULL))
    }),
];

impl Machine<'_> {
    fn exception(&mut self, object: Cell) -> Result<&mut Exception> {
        self.require(&[object], "the exception")?;
        let found = self.library.exceptions.thrown.iter_mut().rfind(|exception| exception.object.bits == object.bits);
        found.ok_or_else(|| fault(&fault::BAD_ADDRESS, "this pointer is not an exception that was thrown"))
    }

    pub(super) fn free_exception(&mut self, object: Cell) -> Result<()> {
        self.library.exceptions.thrown.retain(|exception| exception.object.bits != object.bits);
        self.free(object, Allocator::Exception)
    }

    pub(super) fn selector(&mut self, ty: Cell) -> usize {
        let types = &mut self.library.exceptions.types;
        1 + types.iter().position(|&other| other == ty.bits).unwrap_or_else(|| {
            types.push(ty.bits);
            types.len() - 1
        })
    }

    fn read_pointer(&mut self, at: Cell) -> Result<Cell> {
        self.read_word(at, self.pointer_form().lane.width)
    }

    /// The symbol that a pointer leads into, and whether it is only declared.
    fn symbol(&self, pointer: Cell) -> (&[u8], bool) {
        let global = self.pointee(pointer).and_then(|(_, global, _)| global).map(|global| &self.module.globals[global]);
        global.map_or((&[], false), |global| (self.module.name_bytes(global.name), global.is_declaration()))
    }

    /// The class of a `type_info`, as the name of its virtual table has it. It is empty for one that has no parts.
    fn type_class(&mut self, ty: Cell) -> Result<&'static str> {
        match self.symbol(ty) {
            // Those of the standard library have bases that are not known here.
            (name, true) if name.starts_with(b"_ZTIS") && name != b"_ZTISt9exception" || name.starts_with(b"_ZTIN") => {
                Err(unsupported(format_args!(
                    "the type `{}`, whose bases it does not know",
                    String::from_utf8_lossy(name)
                )))
            }
            (_, true) => Ok(""),
            _ => {
                let table = self.read_pointer(ty)?;
                let name = String::from_utf8_lossy(self.symbol(table).0);
                Ok(["__si_class", "__vmi_class", "__pointer_type"]
                    .into_iter()
                    .find(|it| name.contains(it))
                    .unwrap_or(""))
            }
        }
    }

    /// The part of an object of type `ty` that is the one public base of type `wanted`, or the object itself.
    fn base_of_type(&mut self, object: Cell, ty: Cell, wanted: Cell) -> Result<Option<Cell>> {
        const VIRTUAL: u64 = 1;
        const PUBLIC: u64 = 2;
        let (lane, word) = (self.pointer_form().lane, self.pointer_form().lane.bytes());
        let (mut pending, mut found) = (vec![(object, ty)], None::<Cell>);
        for _ in 0..MAX_BASES {
            let Some((object, ty)) = pending.pop() else { return Ok(found) };
            if ty.bits == wanted.bits {
                if found.replace(object).is_some_and(|other| other.bits != object.bits) {
                    return Ok(None);
                }
                continue;
            }
            match self.type_class(ty)? {
                "__si_class" => pending.push((object, self.read_pointer(ty.offset(2 * word))?)),
                "__vmi_class" => {
                    for index in 0..self.read_word(ty.offset(2 * word + 4), 32)?.bits {
                        let entry = ty.offset(2 * word + 8 + index * 2 * word);
                        let (base, flags) = (self.read_pointer(entry)?, self.read_pointer(entry.offset(word))?.bits);
                        let signed = |bits| sign_extend(bits, lane.width);
                        let mut offset = (signed(flags) >> 8) as u64;
                        if flags & VIRTUAL != 0 && object.bits != 0 {
                            let table = self.read_pointer(object)?;
                            offset = signed(self.read_pointer(table.offset(offset))?.bits) as u64;
                        }
                        let part = if object.bits == 0 { object } else { object.offset(offset) };
                        pending.extend((flags & PUBLIC != 0).then_some((part, base)));
                    }
                }
                _ => {}
            }
        }
        Err(unsupported("a class with so many bases"))
    }

    /// What a handler for the type `wanted` gets, if it takes the exception.
    fn catches(&mut self, exception: Exception, wanted: Cell) -> Result<Option<Cell>> {
        if wanted.bits == 0 {
            return Ok(Some(exception.object));
        }
        let name = |machine: &Self, ty| machine.symbol(ty).0.to_vec();
        let (thrown_name, wanted_name) = (name(self, exception.ty), name(self, wanted));
        let (Some(from), Some(to)) = (thrown_name.strip_prefix(b"_ZTIP"), wanted_name.strip_prefix(b"_ZTIP")) else {
            return self.base_of_type(exception.object, exception.ty, wanted);
        };
        // A pointer may gain `const`, and become one to `void` or to a base.
        let value = self.read_pointer(exception.object)?;
        let (bare_from, bare_to) = (from.strip_prefix(b"K").unwrap_or(from), to.strip_prefix(b"K").unwrap_or(to));
        if from.starts_with(b"K") && !to.starts_with(b"K") {
            return Ok(None);
        }
        if bare_from == bare_to || bare_to == b"v" {
            return Ok(Some(value));
        }
        if self.symbol(exception.ty).1 || self.symbol(wanted).1 {
            return Ok(None);
        }
        let pointee = 3 * self.pointer_form().lane.bytes();
        let (ty, wanted) =
            (self.read_pointer(exception.ty.offset(pointee))?, self.read_pointer(wanted.offset(pointee))?);
        self.base_of_type(value, ty, wanted)
    }

    /// The selector with which a frame's landing pad is entered: zero for a cleanup. `None` if it is passed by.
    fn selector_in(&mut self, frame: usize, exception: Exception) -> Result<Option<(i64, Cell)>> {
        let (module, frame) = (self.module, &self.frames[frame]);
        let (Opcode::Invoke, Some(body)) = (frame.inst().operation.opcode, module.globals[frame.code.function].body())
        else {
            return Ok(None);
        };
        let pad = &body.insts.items()[frame.code.edges[frame.inst().edges[1] as usize].next];
        if pad.opcode != Opcode::LandingPad {
            return Err(unsupported(format_args!("unwinding to `{}`", pad.opcode)));
        }
        for clause in body.operands_of(pad).iter().filter_map(|clause| clause.as_const()) {
            let constant = module.constants[clause];
            let types = self.constant(clause)?.cells;
            let mut taken = None;
            for &ty in &types {
                taken = taken.or(self.catches(exception, ty)?);
            }
            match (module.ty(constant.ty), taken) {
                (Type::Array { .. }, None) => return Ok(Some((-1, exception.object))),
                (Type::Array { .. }, Some(_)) | (_, None) => {}
                (_, Some(adjusted)) => return Ok(Some((self.selector(types[0]) as i64, adjusted))),
            }
        }
        Ok(pad.flags.contains(Flags::CLEANUP).then_some((0, exception.object)))
    }

    /// With no handler, the program ends before anything is cleaned up.
    pub(crate) fn throw(&mut self, object: Cell) -> Result<()> {
        let exception = *self.exception(object)?;
        for frame in (0..self.frames.len()).rev() {
            self.charge(1);
            if self.selector_in(frame, exception)?.is_some_and(|(selector, _)| selector != 0) {
                return self.unwind(object);
            }
        }
        let name = String::from_utf8_lossy(self.symbol(exception.ty).0);
        let name = demangle(&name).unwrap_or_else(|| name.to_string());
        Err(abort(format!("nothing catches an exception of the type `{}`", name.trim_start_matches("typeinfo for "))))
    }

    /// Leaves frames until one has a landing pad for the exception.
    pub(crate) fn unwind(&mut self, object: Cell) -> Result<()> {
        let exception = *self.exception(object)?;
        loop {
            if matches!(&self.frame().inst().extra, Extra::Call(contract) if contract.nounwind) {
                return Err(fault(&fault::BROKEN_PROMISE, "an exception came out of a `nounwind` call"));
            }
            if let Some((selector, adjusted)) = self.selector_in(self.frames.len() - 1, exception)? {
                self.release_guards();
                self.exception(object)?.adjusted = adjusted;
                self.library.exceptions.landing = [object, Cell::new(selector as u64)];
                let (frame, edge) = (self.frame().clone(), self.frame().inst().edges[1]);
                self.frame_mut().pc = self.take_edge(&frame.code, frame.base, edge);
                return Ok(());
            }
            if self.frame().code.contract.nounwind {
                return Err(fault(&fault::BROKEN_PROMISE, "an exception left a `nounwind` function"));
            }
            if self.frame().serves_task
                && !matches!(self.library.tasks.pop(), Some(Task::Sort(_) | Task::Search { .. }))
            {
                return Err(abort("nothing catches the exception"));
            }
            self.pop_frame();
        }
    }

    /// The result of a `landingpad`.
    pub(crate) fn landed(&self, form: Form) -> Result<Cells> {
        let [object, selector] = self.library.exceptions.landing;
        match self.program.leaves(form)[..] {
            [first, second]
                if first.form.lane == self.pointer_form().lane && second.form.is_word() && form.cells == 2 =>
            {
                Ok([object, Cell::new(selector.bits & mask(second.form.lane.width))].into())
            }
            _ => Err(unsupported("a `landingpad` that is not a pointer and a selector")),
        }
    }
}
