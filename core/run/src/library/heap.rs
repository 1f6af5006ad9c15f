//! `malloc`, `new` and their kin. They never fail: a run that asks for too much stops at its limit.

use super::{NULL, Table, nothing, pointer};
use crate::fault::{self, Result, fault};
use crate::memory::{Allocator, Allocator::*, Kind, Mode, State};
use crate::{Cell, Machine};

/// What `malloc` and `new` promise.
const ALIGN: u64 = 16;

pub(super) const TABLE: Table = &[
    ("malloc", "p:i", |m, c| m.malloc(c.size(0)).and_then(pointer)),
    ("calloc", "p:ii", |m, c| match c.size(0).checked_mul(c.size(1)) {
        Some(size) => m.zeroed(size, ALIGN).and_then(pointer),
        None => pointer(NULL),
    }),
    ("aligned_alloc memalign", "p:ii", |m, c| m.aligned(Malloc, c.size(1), c.size(0).max(ALIGN)).and_then(pointer)),
    ("posix_memalign", "i:pii", |m, c| {
        let block = m.aligned(Malloc, c.size(2), c.size(1))?;
        m.write_word(c.cell(0), m.pointer_form().lane.width, block).and(c.number(0))
    }),
    ("realloc", "p:pi", |m, c| m.realloc(c.cell(0), c.size(1), ALIGN).and_then(pointer)),
    ("free", "v:p", |m, c| m.free(c.cell(0), Malloc).map(nothing)),
    ("_Znwm _Znwj _Znwy _ZnwmRKSt9nothrow_t", "p:i", |m, c| m.aligned(New, c.size(0), ALIGN).and_then(pointer)),
    ("_Znam _Znaj _Znay _ZnamRKSt9nothrow_t", "p:i", |m, c| m.aligned(NewArray, c.size(0), ALIGN).and_then(pointer)),
    ("_ZnwmSt11align_val_t", "p:ii", |m, c| m.aligned(New, c.size(0), c.size(1)).and_then(pointer)),
    ("_ZnamSt11align_val_t", "p:ii", |m, c| m.aligned(NewArray, c.size(0), c.size(1)).and_then(pointer)),
    (
        "_ZdlPv _ZdlPvm _ZdlPvj _ZdlPvy _ZdlPvSt11align_val_t _ZdlPvmSt11align_val_t _ZdlPvRKSt9nothrow_t",
        "v:p",
        |m, c| m.free(c.cell(0), New).map(nothing),
    ),
    (
        "_ZdaPv _ZdaPvm _ZdaPvj _ZdaPvy _ZdaPvSt11align_val_t _ZdaPvmSt11align_val_t _ZdaPvRKSt9nothrow_t",
        "v:p",
        |m, c| m.free(c.cell(0), NewArray).map(nothing),
    ),
    ("__rust_alloc", "p:ii", |m, c| m.aligned(Malloc, c.size(0), c.size(1)).and_then(pointer)),
    ("__rust_alloc_zeroed", "p:ii", |m, c| m.zeroed(c.size(0), c.size(1)).and_then(pointer)),
    ("__rust_realloc", "p:piii", |m, c| m.realloc(c.cell(0), c.size(3), c.size(2)).and_then(pointer)),
    ("__rust_dealloc", "v:pii", |m, c| m.free(c.cell(0), Malloc).map(nothing)),
    ("__rust_no_alloc_shim_is_unstable_v2", "v:", |_, _| Ok(nothing(()))),
];

impl Allocator {
    /// What allocates, and what frees.
    fn names(self) -> (&'static str, &'static str) {
        match self {
            Malloc => ("malloc", "free"),
            New => ("new", "delete"),
            NewArray => ("new[]", "delete[]"),
            Exception => ("__cxa_allocate_exception", "__cxa_free_exception"),
        }
    }
}

impl Machine<'_> {
    pub(super) fn malloc(&mut self, size: u64) -> Result<Cell> {
        self.aligned(Malloc, size, ALIGN)
    }

    fn aligned(&mut self, allocator: Allocator, size: u64, align: u64) -> Result<Cell> {
        if !align.is_power_of_two() || align > 1 << 32 {
            return Err(fault(&fault::BAD_CALL, format!("{align} is not an alignment")));
        }
        self.allocate(Kind::Heap(allocator), size, align)
    }

    fn zeroed(&mut self, size: u64, align: u64) -> Result<Cell> {
        let block = self.aligned(Malloc, size, align)?;
        self.fill(block, Cell::new(0), size).map(|()| block)
    }

    /// The block always moves, so that a stale pointer is always caught.
    fn realloc(&mut self, old: Cell, size: u64, align: u64) -> Result<Cell> {
        if old.bits == 0 {
            return self.aligned(Malloc, size, align);
        }
        let kept = self.memory[self.block(old, Malloc)?].size.min(size);
        let new = if size == 0 { NULL } else { self.aligned(Malloc, size, align)? };
        self.copy(new, old, kept)?;
        self.free(old, Malloc).map(|()| new)
    }

    pub(super) fn free(&mut self, pointer: Cell, allocator: Allocator) -> Result<()> {
        if pointer.bits != 0 {
            let block = self.block(pointer, allocator)?;
            // An exception is the runtime's to free.
            if allocator != Exception {
                self.admit(block, Mode::Free)?;
                self.admit(block, Mode::Write)?;
            }
            self.memory.end(block, self.site());
        }
        Ok(())
    }

    /// The object, if the pointer is one that may be freed.
    fn block(&self, pointer: Cell, allocator: Allocator) -> Result<u32> {
        let (_, free) = allocator.names();
        let stray = || fault(&fault::BAD_FREE, format!("`{free}` of {:#x}, where no block lives", pointer.bits));
        let object = self.memory.target(pointer).ok_or_else(stray)?;
        let message = match (object.kind, pointer.bits.wrapping_sub(object.address) as i64) {
            (Kind::Heap(_), _) if object.state == State::Dead => "a block is freed twice".to_owned(),
            (Kind::Heap(maker), 0) if maker == allocator => return Ok(object.id),
            (Kind::Heap(maker), 0) => format!("`{free}` of a block that came from `{}`", maker.names().0),
            (Kind::Heap(_), offset) => format!("`{free}` of offset {offset} of a block, and not of its start"),
            _ => format!("`{free}` of {}, which is not on the heap", self.name_object(object)),
        };
        Err(self.with_story(fault(&fault::BAD_FREE, message), object))
    }
}
