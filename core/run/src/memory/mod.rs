//! Memory: a set of objects. A pointer carries the id of the one that it came from.

mod access;
mod bytes;

use std::collections::{BTreeMap, VecDeque};

use irlens_llvm::ir::{GlobalId, TypeId};

pub(crate) use self::access::Mode;
pub(crate) use self::bytes::Bytes;
use crate::{Cell, Site};

/// The low bits of an id choose a slot. The others count how often the slot has been used.
const SLOT_BITS: u32 = 24;
/// The slot of a dead object keeps its story until this many more of its sort have died.
const REMEMBERED: usize = 4096;
/// What the limit on memory counts for an object besides its bytes.
const OVERHEAD: u64 = 128;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Variable(GlobalId),
    Function(GlobalId),
    /// With the type of its elements.
    Stack(TypeId),
    /// The copy for a `byval` parameter.
    Copy(TypeId),
    VariadicArguments,
    Heap(Allocator),
    /// What an argument of the entry points to.
    Argument,
    /// Something of the C library's, by its description.
    Library(&'static str),
    /// `stdin`, `stdout` or `stderr`, by its descriptor.
    Stream(u8),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Allocator {
    Malloc,
    New,
    NewArray,
    Exception,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum State {
    /// A variable that has not been touched, and so has no bytes yet.
    Untouched,
    Live,
    /// A stack slot outside its lifetime markers.
    Dormant,
    Dead,
    /// Only its address is known.
    Opaque,
}

#[derive(Clone)]
pub(crate) struct Object {
    pub id: u32,
    pub address: u64,
    pub size: u64,
    /// The size while it can be read, and else zero. One comparison then checks both bounds and state.
    readable: u64,
    writable: u64,
    /// For each mode, the number of the newest guard that need not look at it any more.
    pub passed_guard: [u64; 3],
    pub kind: Kind,
    pub state: State,
    pub born: Option<Site>,
    pub ended: Option<Site>,
    pub bytes: Bytes,
}

impl Object {
    pub fn pointer(&self) -> Cell {
        Cell { bits: self.address, undef: 0, mark: self.id }
    }

    pub fn set_state(&mut self, state: State) {
        let size = if state == State::Live { self.size } else { 0 };
        (self.state, self.readable, self.writable) = (state, size, size);
    }

    pub fn protect(&mut self) {
        self.writable = 0;
    }

    pub fn is_constant(&self) -> bool {
        self.writable < self.readable
    }

    /// Whether an address is inside or just past the end.
    #[inline(always)]
    pub fn touches(&self, address: u64) -> bool {
        address.wrapping_sub(self.address) <= self.size
    }

    fn is_on_stack(&self) -> bool {
        matches!(self.kind, Kind::Stack(_) | Kind::Copy(_) | Kind::VariadicArguments)
    }
}

#[derive(Clone)]
pub(crate) struct Memory {
    /// By slot. The first stands for no object, and the globals follow in order.
    objects: Vec<Object>,
    /// The live objects on the stack, by rising address.
    pub stack: Vec<u32>,
    /// The other live objects, by address. Their addresses are never used again.
    placed: BTreeMap<u64, u32>,
    next_address: u64,
    /// The stack takes the upper half of the addresses.
    stack_start: u64,
    /// The slots of dead objects, the oldest first: those of the stack, which die far more often, apart.
    dead: [VecDeque<u32>; 2],
    /// What counts against the limit.
    pub used: u64,
    /// How many guards there have been. They are numbered from one.
    pub guard_count: u64,
    /// For each mode, the number of the newest guard in force, or zero.
    pub newest_guard: [u64; 3],
}

#[inline(always)]
fn slot(id: u32) -> usize {
    (id & ((1 << SLOT_BITS) - 1)) as usize
}

/// Leaves a gap, and gives no more alignment than was asked for.
fn place_after(end: u64, align: u64) -> u64 {
    (end + 1).next_multiple_of(align) | align
}

impl Memory {
    pub fn new(address_bits: u32) -> Self {
        let stack_start = 1 << (address_bits.clamp(8, 47) - 1);
        let mut memory = Self {
            objects: Vec::new(),
            stack: Vec::new(),
            placed: BTreeMap::new(),
            next_address: (stack_start / 32).min(0x1_0000),
            stack_start,
            dead: Default::default(),
            used: 0,
            guard_count: 0,
            newest_guard: [0; 3],
        };
        memory.objects.push(Self::blank(0));
        memory
    }

    fn blank(id: u32) -> Object {
        let (kind, state, bytes) = (Kind::Library("nothing"), State::Dead, Bytes::default());
        let (born, ended, passed_guard) = (None, None, [0; 3]);
        Object { id, address: 0, size: 0, readable: 0, writable: 0, passed_guard, kind, state, born, ended, bytes }
    }

    /// Goes back to a state from before the program started, whose objects never end.
    pub fn rewind(&mut self, start: &Self) {
        self.objects.truncate(start.objects.len());
        for (object, original) in self.objects.iter_mut().zip(&start.objects) {
            if object.state == State::Live {
                object.clone_from(original);
            }
        }
        while self.placed.len() > start.placed.len() {
            self.placed.pop_last();
        }
        self.stack.clear();
        self.dead.iter_mut().for_each(VecDeque::clear);
        (self.next_address, self.used) = (start.next_address, start.used);
    }

    /// Gives an object its place, but no bytes. `None` if addresses or ids have run out.
    #[inline]
    pub fn add(&mut self, kind: Kind, size: u64, align: u64, born: Option<Site>) -> Option<&mut Object> {
        let on_stack = matches!(kind, Kind::Stack(_) | Kind::Copy(_) | Kind::VariadicArguments);
        let end_of = |&id: &u32| self[id].address + self[id].size;
        let (after, bound) = match on_stack {
            true => (self.stack.last().map_or(self.stack_start, end_of), 2 * self.stack_start),
            false => (self.next_address, self.stack_start),
        };
        let address = place_after(after, align);
        let end = address.checked_add(size).filter(|&end| end < bound)?;
        let dead = &mut self.dead[usize::from(on_stack)];
        let id = if dead.len() > REMEMBERED {
            dead.pop_front()?.wrapping_add(1 << SLOT_BITS)
        } else {
            let id = u32::try_from(self.objects.len()).ok().filter(|id| id >> SLOT_BITS == 0)?;
            self.objects.push(Self::blank(id));
            id
        };
        if on_stack {
            self.stack.push(id);
        } else {
            self.placed.insert(address, id);
            self.next_address = end;
        }
        let object = &mut self.objects[slot(id)];
        object.passed_guard = [self.guard_count; 3];
        (object.id, object.address, object.size, object.kind) = (id, address, size, kind);
        (object.born, object.ended) = (born, None);
        Some(object)
    }

    /// Keeps addresses after the newest object free.
    pub fn skip(&mut self, bytes: u64) {
        self.next_address += bytes;
    }

    pub fn cost(size: u64) -> u64 {
        size.saturating_add(OVERHEAD)
    }

    #[inline]
    pub fn end(&mut self, id: u32, site: Option<Site>) {
        let object = &mut self.objects[slot(id)];
        object.set_state(State::Dead);
        object.ended = site;
        object.bytes.release();
        self.used -= Self::cost(object.size);
        if !object.is_on_stack() {
            self.placed.remove(&object.address);
        }
        self.dead[usize::from(object.is_on_stack())].push_back(id);
    }

    /// Ends all objects on the stack but the first `len`.
    #[inline]
    pub fn unwind_stack(&mut self, len: usize, site: Option<Site>) {
        while self.stack.len() > len
            && let Some(id) = self.stack.pop()
        {
            self.end(id, site);
        }
    }

    pub fn global(&self, global: GlobalId) -> &Object {
        &self.objects[global.index() + 1]
    }

    /// The object that a pointer came from, if that is known and still remembered.
    #[inline(always)]
    pub fn source(&self, pointer: Cell) -> Option<&Object> {
        let object = self.objects.get(slot(pointer.mark))?;
        (object.id == pointer.mark && pointer.mark != 0 && pointer.is_defined()).then_some(object)
    }

    /// The same, but a pointer that was made from an integer belongs to whatever lives at its address.
    pub fn target(&self, pointer: Cell) -> Option<&Object> {
        if pointer.mark != 0 || !pointer.is_defined() {
            return self.source(pointer);
        }
        let id = if pointer.bits < self.stack_start {
            self.placed.range(..=pointer.bits).next_back()?.1
        } else {
            self.stack[..self.stack.partition_point(|&id| self[id].address <= pointer.bits)].last()?
        };
        Some(&self[*id]).filter(|object| object.touches(pointer.bits))
    }

    /// The stack from its top, then the others by address.
    pub fn live(&self) -> impl Iterator<Item = &Object> {
        self.stack.iter().rev().chain(self.placed.values()).map(|&id| &self[id])
    }

    #[inline(always)]
    fn has_passed(&self, object: &Object, mode: Mode) -> bool {
        object.passed_guard[mode as usize] >= self.newest_guard[mode as usize]
    }

    /// The short cut for up to eight defined bytes, the lowest first, of which `mask` has the bits that count.
    #[inline(always)]
    pub fn load_word(&self, pointer: Cell, len: u64, mask: u64) -> Option<Cell> {
        let object = self.source(pointer)?;
        let offset = pointer.bits.wrapping_sub(object.address);
        (offset < object.readable && len <= object.readable - offset && self.has_passed(object, Mode::Read))
            .then_some(())?;
        object.bytes.word(offset as usize, len as usize, mask)
    }

    #[inline(always)]
    pub fn store_word(&mut self, pointer: Cell, len: u64, cell: Cell) -> Option<()> {
        let object = self.source(pointer)?;
        let offset = pointer.bits.wrapping_sub(object.address);
        (offset < object.writable && len <= object.writable - offset && self.has_passed(object, Mode::Write))
            .then_some(())?;
        self[pointer.mark].bytes.set_word(offset as usize, len as usize, cell);
        Some(())
    }
}

impl std::ops::Index<u32> for Memory {
    type Output = Object;

    #[inline(always)]
    fn index(&self, id: u32) -> &Object {
        &self.objects[slot(id)]
    }
}

impl std::ops::IndexMut<u32> for Memory {
    #[inline(always)]
    fn index_mut(&mut self, id: u32) -> &mut Object {
        &mut self.objects[slot(id)]
    }
}
