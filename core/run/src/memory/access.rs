//! Checked access to memory, and what is said when a check fails.

use std::ops::Range;

use irlens_llvm::diagnostic::counted;
use irlens_llvm::ir::{Entity, Part, Place};

use super::{Allocator, Bytes, Kind, Memory, Object, State};
use crate::fault::{self, Result, Stop, fault, unsupported};
use crate::origin::Detail;
use crate::program::Leaf;
use crate::value::{Cells, POISON_BIT, damage};
use crate::{Cell, Class, Form, Lane, Machine, Value};

/// Addresses this low are taken for fields of null.
const NULL_PAGE: u64 = 4096;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Mode {
    Read,
    Write,
    Free,
}

impl Mode {
    pub const ALL: [Self; 3] = [Self::Read, Self::Write, Self::Free];

    fn noun(self) -> &'static str {
        ["read", "write", "release"][self as usize]
    }

    /// Before an object.
    pub fn phrase(self) -> &'static str {
        ["read of", "write to", "release of"][self as usize]
    }
}

impl Machine<'_> {
    /// A new object with undefined bytes.
    #[inline]
    pub(crate) fn allocate(&mut self, kind: Kind, size: u64, align: u64) -> Result<Cell> {
        self.claim(size)?;
        let born = self.site();
        let object = self.memory.add(kind, size, align, born).ok_or_else(Self::out_of_addresses)?;
        object.bytes.reset(size as usize);
        object.set_state(State::Live);
        Ok(object.pointer())
    }

    pub(crate) fn allocate_bytes(&mut self, kind: Kind, bytes: &[u8]) -> Result<Cell> {
        let pointer = self.allocate(kind, bytes.len() as u64, 16)?;
        self.memory[pointer.mark].bytes.set_plain(0, bytes);
        Ok(pointer)
    }

    /// Counts an object against the limit.
    #[inline]
    pub(crate) fn claim(&mut self, size: u64) -> Result<()> {
        self.check_room(Memory::cost(size))?;
        self.memory.used += Memory::cost(size);
        self.charge_bytes(size);
        Ok(())
    }

    pub(crate) fn out_of_addresses() -> Box<Stop> {
        fault(&fault::LIMIT, "the run has no addresses left for another object")
    }

    /// The object and the bytes of it that an access covers.
    pub(crate) fn locate(&mut self, pointer: Cell, len: u64, align: u64, mode: Mode) -> Result<(u32, Range<usize>)> {
        let id = self.reach(pointer, mode)?;
        let object = &self.memory[id];
        let offset = pointer.bits.wrapping_sub(object.address);
        let (noun, name) = (mode.noun(), || self.name_object(object));
        let stop = if object.state == State::Dormant {
            fault(&fault::DANGLING, format!("{} {} outside its lifetime", mode.phrase(), name()))
        } else if offset > object.size || len > object.size - offset {
            self.out_of_bounds(object, pointer.bits, len, noun)
        } else if mode == Mode::Write && object.is_constant() {
            fault(&fault::READ_ONLY, format!("write to {}, which is constant", name()))
        } else if !pointer.bits.is_multiple_of(align) {
            let actual = 1u64 << pointer.bits.trailing_zeros().min(object.address.trailing_zeros());
            let place = format!("byte {offset} of {} is only aligned to {actual}", name());
            fault(&fault::MISALIGNED, format!("this {noun} claims `align {align}`, but {place}"))
        } else {
            return self.admit(id, mode).map(|()| (id, offset as usize..(offset + len) as usize));
        };
        Err(self.with_story(stop, object))
    }

    /// The object of a pointer, if it has bytes.
    pub(crate) fn reach(&mut self, pointer: Cell, mode: Mode) -> Result<u32> {
        let (noun, phrase) = (mode.noun(), mode.phrase());
        self.require(&[pointer], format_args!("the address of this {noun}"))?;
        let object = self.memory.target(pointer).ok_or_else(|| Self::nothing_at(pointer, noun))?;
        let (id, name) = (object.id, || self.name_object(object));
        let stop = match (object.state, object.kind) {
            (State::Live | State::Dormant, _) => return Ok(id),
            (State::Untouched, Kind::Variable(global)) => return self.initialise(global).map(|()| id),
            (State::Dead, Kind::Heap(_)) => fault(&fault::DANGLING, format!("{phrase} {} after it was freed", name())),
            (State::Dead, _) => fault(&fault::DANGLING, format!("{phrase} {} after it left the stack", name())),
            (_, Kind::Function(_)) => fault(&fault::BAD_ADDRESS, format!("{phrase} the code of {}", name())),
            _ => unsupported(format_args!("a {phrase} {}, which is defined outside the module", name())),
        };
        Err(self.with_story(stop, object))
    }

    pub(crate) fn nothing_at(pointer: Cell, noun: &str) -> Box<Stop> {
        match pointer.bits {
            _ if pointer.mark != 0 => fault(&fault::DANGLING, format!("{noun} of an object that ended long ago")),
            0 => fault(&fault::BAD_ADDRESS, format!("{noun} through a null pointer")),
            offset @ ..NULL_PAGE => fault(&fault::BAD_ADDRESS, format!("{noun} at byte {offset} of a null pointer")),
            address => fault(&fault::BAD_ADDRESS, format!("{noun} at the address {address:#x}, where nothing lives")),
        }
    }

    fn out_of_bounds(&self, object: &Object, address: u64, len: u64, noun: &str) -> Box<Stop> {
        let unused = 64 - self.pointer_form().lane.width;
        let start = i128::from((address.wrapping_sub(object.address) << unused) as i64 >> unused);
        let (end, size) = (start + i128::from(len), i128::from(object.size));
        let distance = match start {
            ..0 => format!("it starts {} before the object", bytes(start.unsigned_abs())),
            _ => format!("it ends {} past the end", bytes((end - size).unsigned_abs())),
        };
        let (len, name, size) = (bytes(len.into()), self.name_object(object), bytes(object.size.into()));
        fault(
            &fault::OUT_OF_BOUNDS,
            format!("{noun} of {len} at offset {start} of {name}, which has {size}: {distance}"),
        )
    }

    /// Labels where an object began and ended.
    pub(crate) fn with_story(&self, mut stop: Box<Stop>, object: &Object) -> Box<Stop> {
        if let Some((place, label)) = self.birthplace(object) {
            stop = stop.at(Some(place), label);
        }
        let ending = match (object.kind, object.state) {
            (_, State::Live) => return stop,
            (Kind::Heap(_), _) => "freed",
            (_, State::Dormant) => "its lifetime ended",
            _ => "it left the stack",
        };
        for (site, event) in [(object.born, "allocated"), (object.ended, ending)] {
            if let Some(source) = site.and_then(|site| self.source_place(site)) {
                stop = stop.note(format!("{event} at {source}"));
            }
        }
        stop.at(object.ended, format!("{ending} here"))
    }

    pub(crate) fn birthplace(&self, object: &Object) -> Option<(Place, String)> {
        match object.kind {
            Kind::Variable(global) | Kind::Function(global) => {
                Some((Entity::Global(global).part(Part::Name), "declared here".to_owned()))
            }
            _ => Some((object.born?.into(), format!("{} allocated here", bytes(object.size.into())))),
        }
    }

    /// For a sentence.
    pub(crate) fn name_object(&self, object: &Object) -> String {
        match (object.kind, self.identifier(object)) {
            (_, Some(identifier)) => format!("`{identifier}`"),
            (Kind::Heap(Allocator::Exception), _) => "an exception".to_owned(),
            (Kind::Heap(_), _) => "a heap block".to_owned(),
            (Kind::Copy(_), _) => "a `byval` copy".to_owned(),
            (Kind::VariadicArguments, _) => "the variadic arguments".to_owned(),
            (Kind::Library(description), _) => description.to_owned(),
            (Kind::Stream(_), _) => "a `FILE`".to_owned(),
            _ => "an argument's memory".to_owned(),
        }
    }

    /// The `@g` or `%slot` of an object that has one.
    pub(crate) fn identifier(&self, object: &Object) -> Option<String> {
        match object.kind {
            Kind::Variable(global) | Kind::Function(global) => Some(self.module.describe_global(global)),
            Kind::Stack(_) => {
                let site = object.born?;
                let name = self.module.globals[site.function].body()?.insts[site.inst].name.get();
                Some(self.module.describe_name('%', name))
            }
            _ => None,
        }
    }

    pub(crate) fn load(&mut self, pointer: Cell, form: Form, align: u64) -> Result<Value> {
        let len = self.program.store_bytes(form.ty);
        if len == 0 {
            return Ok(Value { form, cells: Cells::new() });
        }
        if let Some(object) = self.memory.target(pointer).filter(|object| object.state == State::Dormant) {
            let detail = || (self.name_object(object), self.birthplace(object));
            let mark = self.origin("a stack slot was read outside its lifetime", [object.address, 0], detail);
            return Ok(Value { form, cells: Cells::from_elem(Cell::poison(POISON_BIT | mark), form.cells) });
        }
        let (id, range) = self.locate(pointer, len, align, Mode::Read)?;
        let mut value = self.decode(&self.memory[id].bytes, range.start, form);
        self.blame_memory(&mut value.cells, id, range.start);
        Ok(value)
    }

    /// Gives an origin to what was never written.
    fn blame_memory(&self, cells: &mut [Cell], id: u32, offset: usize) {
        let object = &self.memory[id];
        let detail =
            || -> Detail { (format!("offset {offset} of {}", self.name_object(object)), self.birthplace(object)) };
        for cell in cells.iter_mut().filter(|cell| cell.lacks_origin()) {
            cell.mark |= self.origin("memory was read before it was written", [object.address, offset as u64], detail);
        }
    }

    pub(crate) fn store(&mut self, pointer: Cell, value: &Value, align: u64) -> Result<()> {
        let len = self.program.store_bytes(value.form.ty);
        if len > 0 {
            let (id, range) = self.locate(pointer, len, align, Mode::Write)?;
            if value.form.lane.class == Class::Other {
                self.memory[id].bytes.fill(range.clone(), Cell::undefined(8));
            }
            self.encode(id, range.start, value);
        }
        Ok(())
    }

    fn leaves(&self, form: Form) -> impl Iterator<Item = Leaf> + use<> {
        let is_leaf = form.lane.class != Class::Other;
        let nested = (!is_leaf).then(|| self.program.leaves(form));
        let nested = nested.into_iter().flat_map(|leaves| (0..leaves.len()).map(move |index| leaves[index]));
        is_leaf.then_some(Leaf { offset: 0, form }).into_iter().chain(nested)
    }

    /// The offset and width of each cell of a run of lanes.
    fn words(&self, Form { lane, cells, .. }: Form) -> impl Iterator<Item = (usize, u32)> + use<> {
        let (big_endian, len) = (self.program.layout.big_endian, lane.bytes() as usize);
        (0..cells).map(move |cell| {
            let (index, word) = (cell / lane.cells(), cell % lane.cells());
            let inside = if big_endian { len.saturating_sub(8 * word + 8) } else { 8 * word };
            (index * len + inside, (lane.width - 64 * word as u32).min(64))
        })
    }

    /// Lanes that do not fill whole bytes lie in memory as one integer.
    fn packed(form: Form) -> Option<Form> {
        let lane = Lane { class: Class::Int, width: form.lane.width.saturating_mul(form.lanes() as u32) };
        (!form.lane.width.is_multiple_of(8) && form.lanes() > 1).then_some(Form { lane, cells: lane.cells(), ..form })
    }

    pub(crate) fn decode(&self, bytes: &Bytes, start: usize, form: Form) -> Value {
        let mut cells = Cells::new();
        for leaf in self.leaves(form) {
            let (start, stored) = (start + leaf.offset as usize, Self::packed(leaf.form).unwrap_or(leaf.form));
            let read = |(offset, width)| bytes.read(start + offset, width, self.program.layout.big_endian);
            let mut part = Value { form: stored, cells: self.words(stored).map(read).collect() };
            for lane in part.cells.chunks_mut(stored.lane.cells()) {
                if let Some(poison) = damage(&*lane).filter(|cell| cell.is_poison()) {
                    lane.fill(poison);
                }
            }
            cells.extend(if stored == leaf.form { part.cells } else { self.regroup(&part, leaf.form) });
        }
        Value { form, cells }
    }

    pub(crate) fn encode(&mut self, id: u32, start: usize, value: &Value) {
        let (big_endian, mut rest) = (self.program.layout.big_endian, &value.cells[..]);
        for Leaf { offset, form } in self.leaves(value.form) {
            let cells = rest.split_off(..form.cells).unwrap_or_default();
            let packed = Self::packed(form).map(|packed| {
                // One poison lane must not spoil its neighbours, so it is kept as undefined bits.
                let soften = |&cell: &Cell| Cell { mark: cell.mark & !POISON_BIT, ..cell };
                let is_all_poison = cells.iter().all(|cell| cell.is_poison());
                let cells = if is_all_poison { cells.into() } else { cells.iter().map(soften).collect() };
                (packed, self.regroup(&Value { form, cells }, packed))
            });
            let (form, cells) = packed.as_ref().map_or((form, cells), |(form, cells)| (*form, cells));
            for ((inside, width), &cell) in self.words(form).zip(cells) {
                let at = start + offset as usize + inside;
                self.memory[id].bytes.write(at, width.div_ceil(8) as usize, cell, big_endian);
            }
        }
    }

    /// The ranges may overlap.
    pub(crate) fn copy(&mut self, to: Cell, from: Cell, len: u64) -> Result<()> {
        if len > 0 {
            let (source, range) = self.locate(from, len, 1, Mode::Read)?;
            let (target, Range { start, .. }) = self.locate(to, len, 1, Mode::Write)?;
            let part = self.memory[source].bytes.cut(range);
            self.memory[target].bytes.paste(start, &part);
            self.charge_bytes(len);
        }
        Ok(())
    }

    pub(crate) fn fill(&mut self, to: Cell, byte: Cell, len: u64) -> Result<()> {
        if len > 0 {
            let (id, range) = self.locate(to, len, 1, Mode::Write)?;
            self.memory[id].bytes.fill(range, byte);
            self.charge_bytes(len);
        }
        Ok(())
    }

    /// Bytes that the library looks at, all of which must be defined.
    pub(crate) fn read_bytes(&mut self, from: Cell, len: u64) -> Result<&[u8]> {
        if len == 0 {
            return Ok(&[]);
        }
        let (id, range) = self.locate(from, len, 1, Mode::Read)?;
        self.charge_bytes(len);
        if let Some(offset) = self.memory[id].bytes.first_undefined(range.clone()) {
            let mut byte = [self.memory[id].bytes.byte(offset)];
            self.blame_memory(&mut byte, id, offset);
            self.require(&byte, format_args!("byte {offset} of {}", self.name_object(&self.memory[id])))?;
        }
        Ok(self.memory[id].bytes.plain(range))
    }

    pub(crate) fn write_bytes(&mut self, to: Cell, bytes: &[u8]) -> Result<()> {
        if !bytes.is_empty() {
            let (id, range) = self.locate(to, bytes.len() as u64, 1, Mode::Write)?;
            self.memory[id].bytes.set_plain(range.start, bytes);
            self.charge_bytes(bytes.len() as u64);
        }
        Ok(())
    }

    /// The bytes before the first that is `end`, or the first `limit` if none of them is.
    pub(crate) fn read_until(&mut self, from: Cell, end: u8, limit: u64) -> Result<Vec<u8>> {
        if limit == 0 {
            return Ok(Vec::new());
        }
        let (id, Range { start, .. }) = self.locate(from, 1, 1, Mode::Read)?;
        let object = &self.memory[id];
        let room = (object.size - start as u64).min(limit) as usize;
        let found = object.bytes.plain(start..start + room).iter().position(|&byte| byte == end);
        if found.is_none() && (room as u64) < limit && end == 0 {
            let message = format!("the string in {} has no `\\00` before the object ends", self.name_object(object));
            return Err(self.with_story(fault(&fault::OUT_OF_BOUNDS, message), object));
        }
        let bytes = self.read_bytes(from, found.map_or(limit, |len| len as u64 + 1))?;
        Ok(bytes[..found.unwrap_or(bytes.len())].to_vec())
    }

    /// Without its terminator.
    pub(crate) fn read_string(&mut self, from: Cell) -> Result<Vec<u8>> {
        self.read_until(from, 0, u64::MAX)
    }

    pub(crate) fn write_string(&mut self, to: Cell, string: &[u8]) -> Result<()> {
        self.write_bytes(to, &[string, &[0]].concat())
    }

    /// An integer or pointer of up to 64 bits, for the library.
    pub(crate) fn read_word(&mut self, from: Cell, width: u32) -> Result<Cell> {
        let (id, range) = self.locate(from, width.div_ceil(8).into(), 1, Mode::Read)?;
        let mut word = [self.memory[id].bytes.read(range.start, width, self.program.layout.big_endian)];
        self.blame_memory(&mut word, id, range.start);
        self.require(&word, "a value that the library reads").map(|()| word[0])
    }

    pub(crate) fn write_word(&mut self, to: Cell, width: u32, word: Cell) -> Result<()> {
        let (id, range) = self.locate(to, width.div_ceil(8).into(), 1, Mode::Write)?;
        self.memory[id].bytes.write(range.start, range.len(), word, self.program.layout.big_endian);
        Ok(())
    }
}

pub(crate) fn bytes(count: u128) -> String {
    usize::try_from(count).map_or_else(|_| format!("{count} bytes"), |count| counted(count, "byte"))
}
