//! Variadic arguments. They all lie in one object, as if no registers were left, which each `va_list` can express.

use crate::fault::{self, Result, fault, unsupported};
use crate::memory::{Kind, Object};
use crate::promise::Promise;
use crate::{Cell, Form, Machine, Value};

#[derive(Clone, Copy)]
enum List {
    Pointer,
    /// Two offsets into the saved registers, the pointer, and the saved registers.
    X86_64,
    /// The pointer, the ends of two areas of saved registers, and two offsets from them.
    AArch64,
}

impl List {
    /// Its size, and where in it the pointer is.
    fn layout(self, pointer_bytes: u64) -> (u64, u64) {
        match self {
            Self::Pointer => (pointer_bytes, 0),
            Self::X86_64 => (8 + 2 * pointer_bytes, 8),
            Self::AArch64 => (8 + 3 * pointer_bytes, 0),
        }
    }
}

impl Machine<'_> {
    fn list_kind(&self, list: Cell) -> Result<List> {
        let is = |parts: &[&str]| parts.iter().any(|part| self.module.triple().starts_with(part.as_bytes()));
        let room = |object: &Object| (object.address + object.size).saturating_sub(list.bits);
        Ok(match () {
            _ if self.triple_has("windows") => List::Pointer,
            _ if is(&["x86_64", "amd64"]) => List::X86_64,
            _ if is(&["aarch64", "arm64"]) && !self.triple_has("apple") => List::AArch64,
            _ if is(&["aarch64", "arm", "thumb", "i386", "i486", "i586", "i686", "wasm", "riscv", "loongarch"]) => {
                List::Pointer
            }
            // With no target, the list's own size tells.
            _ if self.module.triple().is_empty() || is(&["unknown"]) => {
                if self.memory.target(list).map_or(0, room) >= 24 { List::X86_64 } else { List::Pointer }
            }
            _ => return Err(unsupported("the `va_list` of this target")),
        })
    }

    /// Where an argument goes after `end`, and where it ends.
    fn variadic_slot(&self, end: u64, size: u64, align: u64) -> (u64, u64) {
        let word = self.pointer_form().lane.bytes();
        let is_packed = self.triple_has("86-") || self.triple_has("windows");
        let start = end.checked_next_multiple_of(if is_packed { word } else { align.max(word) }).unwrap_or(end);
        (start, start.saturating_add(size.checked_next_multiple_of(word).unwrap_or(size)))
    }

    pub(crate) fn pack_variadic(&mut self, values: &[Value], promises: &[Promise]) -> Result<Cell> {
        let (mut places, mut end) = (Vec::new(), 0);
        for (value, promise) in values.iter().zip(promises) {
            let (ty, align) =
                promise.by_value.unwrap_or((value.form.ty, self.program.access_align(value.form.ty, None)));
            let size = self.program.stride(ty)?;
            let start;
            (start, end) = self.variadic_slot(end, size, align);
            places.push((start, size));
        }
        let area = self.allocate(Kind::VariadicArguments, end, 64)?;
        for ((value, promise), (start, size)) in values.iter().zip(promises).zip(places) {
            match promise.by_value {
                Some(_) => self.copy(area.offset(start), value.cell(), size)?,
                None => self.store(area.offset(start), value, 1)?,
            }
        }
        Ok(area)
    }

    pub(super) fn start_variadic(&mut self, list: Cell) -> Result<()> {
        /// The offsets at which the saved integer and float registers end.
        const EXHAUSTED: [u64; 2] = [48, 176];
        let (kind, lane, area) = (self.list_kind(list)?, self.pointer_form().lane, self.frame().variadic);
        if area.bits == 0 {
            return Err(fault(&fault::BAD_CALL, "`llvm.va_start` in a function that is not variadic"));
        }
        let (size, at) = kind.layout(lane.bytes());
        self.fill(list, Cell::new(0), size)?;
        if let List::X86_64 = kind {
            self.write_word(list, 32, Cell::new(EXHAUSTED[0]))?;
            self.write_word(list.offset(4), 32, Cell::new(EXHAUSTED[1]))?;
        }
        self.write_word(list.offset(at), lane.width, area)
    }

    pub(super) fn copy_variadic(&mut self, to: Cell, from: Cell) -> Result<()> {
        self.copy(to, from, self.list_kind(from)?.layout(self.pointer_form().lane.bytes()).0)
    }

    /// `va_arg`.
    pub(crate) fn next_variadic(&mut self, list: Cell, form: Form) -> Result<Value> {
        let lane = self.pointer_form().lane;
        let field = list.offset(self.list_kind(list)?.layout(lane.bytes()).1);
        let mut cursor = self.read_word(field, lane.width)?;
        let value = self.take_variadic(&mut cursor, form)?;
        self.write_word(field, lane.width, cursor).map(|()| value)
    }

    pub(super) fn take_variadic(&mut self, cursor: &mut Cell, form: Form) -> Result<Value> {
        let (size, align) = (self.program.stride(form.ty)?, self.program.access_align(form.ty, None));
        let (start, end) = self.variadic_slot(cursor.bits, size, align);
        let value = self.load(Cell { bits: start, ..*cursor }, form, 1)?;
        cursor.bits = end;
        Ok(value)
    }

    /// The next argument of a `va_list` that was passed to the library. C passes one that is a pointer by value.
    pub(super) fn variadic_cursor(&mut self, passed: Cell) -> Result<Cell> {
        let lane = self.pointer_form().lane;
        match self.memory.target(passed) {
            Some(object) if object.kind == Kind::VariadicArguments => Ok(passed),
            _ => self.read_word(passed.offset(self.list_kind(passed)?.layout(lane.bytes()).1), lane.width),
        }
    }
}
