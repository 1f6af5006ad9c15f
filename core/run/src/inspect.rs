//! What a debugger and a comparison of runs ask of a machine.

use std::iter::successors;
use std::ops::Range;

use irlens_base::view::number::Float;
use irlens_llvm::diagnostic::Releases;
use irlens_llvm::ir::{self, BlockId, Detail, FloatKind, GlobalId, InstId, Opcode, Type, TypeId};
use irlens_llvm::print::float::literal;
use irlens_llvm::view::demangle;

use crate::memory::{Kind, Object, State};
use crate::value::{Number, damage, join};
use crate::{Cell, Class, Lane, Machine, Site, Value};

/// Chains of scopes and of inlining are followed this far, and nested types shown this deep.
const MAX_DEPTH: usize = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Notation {
    /// Short and for people: floats in decimal, and pointers as `@table+8`.
    Readable,
    /// An IR constant, where there is one for the value.
    Constant,
}

/// A live object.
pub struct ObjectSummary {
    /// To its start.
    pub pointer: Cell,
    pub name: String,
    pub size: u64,
    /// The type of its elements, if that is known.
    pub ty: Option<TypeId>,
    pub place: Option<ir::Place>,
}

/// A scalar or vector in memory.
pub struct Field {
    pub offset: u64,
    /// Such as `[2].1`. Empty for the whole object.
    pub path: String,
    pub value: Value,
}

pub(crate) fn decimal(kind: FloatKind, bits: u128) -> String {
    Float::new(kind.format(), bits).to_string()
}

impl Machine<'_> {
    /// Demangled.
    pub fn function_name(&self, function: GlobalId) -> String {
        let name = String::from_utf8_lossy(self.module.name_bytes(self.module.globals[function].name));
        demangle(&name).unwrap_or_else(|| self.module.describe_global(function))
    }

    /// `file.c:3:7`, with the calls that it was inlined into, if there is debug info.
    pub fn source_place(&self, site: Site) -> Option<String> {
        use ir::Field::{Column, File, Filename, InlinedAt, Line, Scope};
        let location = self.module.globals[site.function].body()?.insts[site.inst].location?;
        let place = |location: ir::NodeRef<'_>| {
            let mut scopes = successors(Some(location), |scope| scope.child(Scope)).take(MAX_DEPTH);
            let file = scopes.find_map(|scope| scope.child(File)?.string(Filename)).unwrap_or(b"?");
            format!("{}:{}:{}", String::from_utf8_lossy(file), location.int(Line), location.int(Column))
        };
        let places = successors(Some(self.module.node(location)), |location| location.child(InlinedAt));
        Some(places.take(MAX_DEPTH).map(place).collect::<Vec<_>>().join(", inlined at "))
    }

    /// The latest value of each parameter and instruction of a frame that has one. Frames count from the outermost.
    pub fn values(&self, frame: usize) -> impl Iterator<Item = (ir::Value, Value)> {
        self.frames.get(frame).into_iter().flat_map(move |frame| {
            let params = frame.code.params.iter().zip(0..).map(|(&param, index)| (ir::Value::arg(index), param));
            let insts = frame.code.insts.iter().enumerate();
            let all = params.chain(insts.map(|(index, inst)| (ir::Value::inst(InstId::new(index)), inst.result)));
            all.filter_map(move |(id, operand)| {
                let cells = self.cells_in(frame, operand);
                (*cells.first()? != Cell::UNSET).then(|| (id, Value { form: operand.form, cells: cells.into() }))
            })
        })
    }

    /// Each edge of a function that has been taken, and how often, over all its calls.
    pub fn edges_taken(&self, function: GlobalId) -> Vec<(BlockId, BlockId, u64)> {
        let Some(code) = self.program.code[function.index()].get() else { return Vec::new() };
        let counted = code.edges.iter().zip(self.edge_counts.iter().skip(code.first_edge));
        counted.filter(|(_, count)| **count > 0).map(|(edge, &count)| (edge.from, edge.to, count)).collect()
    }

    /// The stack from its top, then the globals and the heap.
    pub fn objects(&self, window: Range<usize>) -> impl Iterator<Item = ObjectSummary> {
        let live = self.memory.live().filter(|object| matches!(object.state, State::Live | State::Untouched));
        live.take(window.end).skip(window.start).map(|object| {
            let ty = self.element_type(object);
            let place = self.birthplace(object).map(|(place, _)| place);
            ObjectSummary { pointer: object.pointer(), name: self.short_name(object), size: object.size, ty, place }
        })
    }

    /// The address of a global of the module.
    pub fn global_pointer(&self, global: GlobalId) -> Cell {
        self.address_of(global)
    }

    /// The start of the object that a pointer came from, the global if it is one, and the offset into it.
    pub fn pointee(&self, pointer: Cell) -> Option<(Cell, Option<GlobalId>, i64)> {
        let object = self.memory.target(pointer)?;
        let global =
            if let Kind::Variable(global) | Kind::Function(global) = object.kind { Some(global) } else { None };
        Some((object.pointer(), global, pointer.bits.wrapping_sub(object.address) as i64))
    }

    /// A cell for each byte of the object that a pointer came from. `None` if it has ended.
    pub fn bytes(&self, pointer: Cell) -> Option<Vec<Cell>> {
        self.with_object(pointer, |_, object| (0..object.size as usize).map(|at| object.bytes.byte(at)).collect())
    }

    /// A quick test of whether an object here and one in another machine are surely alike.
    pub fn has_same_bytes(&self, other: &Self, [own, theirs]: [Cell; 2]) -> bool {
        let objects = self.memory.target(own).zip(other.memory.target(theirs));
        objects.is_some_and(|(a, b)| a.state == State::Live && b.state == State::Live && a.bytes == b.bytes)
    }

    /// Up to `count` fields of an object by its type, from the one at or after `offset`. What has no type is bytes.
    pub fn fields(&self, pointer: Cell, mut offset: u64, count: usize) -> Vec<Field> {
        let list = |machine: &Self, object: &Object| {
            let (ty, mut fields) = (machine.element_type(object).unwrap_or(TypeId::I8), Vec::new());
            while offset < object.size && fields.len() < count {
                let (start, path, leaf) = machine.leaf_at(ty, object.size, offset);
                let len = machine.program.store_bytes(leaf);
                let form = machine.form(leaf).filter(|form| form.lane.class != Class::Other);
                if let Some(form) = form.filter(|_| offset < start + len && start + len <= object.size) {
                    fields.push(Field {
                        offset: start,
                        path,
                        value: machine.decode(&object.bytes, start as usize, form),
                    });
                }
                offset = (start + len).max(offset + 1);
            }
            fields
        };
        self.with_object(pointer, list).unwrap_or_default()
    }

    /// Looking must not change the run, so a variable that has not been touched gets its bytes in a copy.
    fn with_object<T>(&self, pointer: Cell, look: impl FnOnce(&Self, &Object) -> T) -> Option<T> {
        let object = self.memory.target(pointer)?;
        match (object.state, object.kind) {
            (State::Live, _) => Some(look(self, object)),
            (State::Untouched, Kind::Variable(global)) => {
                let mut fresh = self.fresh();
                fresh.initialise(global).ok()?;
                Some(look(&fresh, fresh.memory.global(global)))
            }
            _ => None,
        }
    }

    /// The offset, path and type of the scalar that is at an offset, or before the padding there.
    fn leaf_at(&self, mut ty: TypeId, size: u64, offset: u64) -> (u64, String, TypeId) {
        let stride = |ty| self.program.stride(ty).unwrap_or(1).max(1);
        let mut start = offset - offset % stride(ty);
        let mut path = if size > stride(ty) { format!("[{}]", offset / stride(ty)) } else { String::new() };
        while self.module.ty(ty).is_aggregate() {
            let (step, inner, part) = match self.module.ty(ty) {
                Type::Array { element, .. } => {
                    let index = (offset - start) / stride(element);
                    (format!("[{index}]"), index * stride(element), element)
                }
                _ => match self.program.parts(ty).enumerate().take_while(|(_, part)| start + part.0 <= offset).last() {
                    Some((index, (inner, part))) => (format!(".{index}"), inner, part),
                    None => break,
                },
            };
            (start, ty) = (start + inner, part);
            path += &step;
        }
        (start, path, ty)
    }

    fn element_type(&self, object: &Object) -> Option<TypeId> {
        match object.kind {
            Kind::Variable(global) => Some(self.module.globals[global].value_type),
            Kind::Stack(ty) | Kind::Copy(ty) => Some(ty),
            _ => self.type_in_use(object),
        }
    }

    /// The heap has no types, so this is the largest that the innermost frames have used at the object's start.
    fn type_in_use(&self, object: &Object) -> Option<TypeId> {
        let frames = self.frames.iter().rev().take(MAX_DEPTH);
        let uses = frames.flat_map(|frame| {
            frame.code.insts.iter().filter_map(move |inst| {
                let (pointer, ty) = match (inst.operation.opcode, inst.operation.detail, &inst.operands[..]) {
                    (_, Detail::Element(ty), &[pointer, ..]) => (pointer, ty),
                    (Opcode::Load, _, &[pointer]) => (pointer, inst.result.form.ty),
                    (Opcode::Store, _, &[value, pointer]) => (pointer, value.form.ty),
                    _ => return None,
                };
                (self.cells_in(frame, pointer) == [object.pointer()]).then_some(ty)
            })
        });
        let sized = uses.filter_map(|ty| Some((self.program.stride(ty).ok()?, ty)));
        sized.filter(|&(stride, _)| stride > 0 && object.size.is_multiple_of(stride)).max().map(|(_, ty)| ty)
    }

    fn short_name(&self, object: &Object) -> String {
        let noun = if matches!(object.kind, Kind::Heap(_)) { "heap" } else { "object" };
        self.identifier(object).unwrap_or_else(|| format!("{noun}({:#x})", object.address))
    }

    /// Without its type. It is cut with `…` soon after `limit` bytes.
    pub fn show(&self, value: &Value, notation: Notation, limit: usize) -> String {
        let mut printer = Printer { machine: self, notation, limit, text: String::new() };
        printer.value(value.form.ty, &value.cells, 0);
        printer.text
    }

    /// Such as `i8 -128`.
    pub fn show_typed(&self, value: &Value, notation: Notation, limit: usize) -> String {
        let ty = self.module.describe_type(value.form.ty);
        if value.form.ty == TypeId::VOID { ty } else { format!("{ty} {}", self.show(value, notation, limit)) }
    }

    fn show_lane(&self, lane: Lane, cells: &[Cell], notation: Notation) -> String {
        let (number, bits) = (Number::new(cells, lane.width), join(cells));
        match (damage(cells), lane.class) {
            (Some(cell), _) if cell.is_poison() => "poison".to_owned(),
            (Some(_), _) if number.undef.count_ones() == lane.width.into() => "undef".to_owned(),
            (Some(_), _) => format!("{:#x} (undef: {:#x})", number.bits, number.undef),
            (_, Class::Float(kind)) if notation == Notation::Readable => decimal(kind, bits),
            (_, Class::Float(kind)) => literal(kind, bits, Releases::OLDEST),
            (_, Class::Pointer) => self.show_pointer(cells[0], notation),
            _ if lane.width == 1 => (bits != 0).to_string(),
            _ if lane.width > 4096 => format!("u{:#X}", number.bits),
            _ => number.signed().to_string(),
        }
    }

    fn show_pointer(&self, pointer: Cell, notation: Notation) -> String {
        let Some(object) = self.memory.target(pointer) else {
            return match (pointer.bits, notation) {
                (0, _) => "null".to_owned(),
                (address, Notation::Readable) => format!("{address:#x}"),
                (address, Notation::Constant) => format!("inttoptr (i64 {} to ptr)", address as i64),
            };
        };
        let (name, offset) = (self.short_name(object), pointer.bits.wrapping_sub(object.address) as i64);
        let ended = if object.state == State::Dead { " (ended)" } else { "" };
        match (offset, notation) {
            (0, _) => format!("{name}{ended}"),
            (_, Notation::Readable) => format!("{name}{offset:+}{ended}"),
            (_, Notation::Constant) => format!("getelementptr (i8, ptr {name}, i64 {offset}){ended}"),
        }
    }
}

struct Printer<'a, 'm> {
    machine: &'a Machine<'m>,
    notation: Notation,
    limit: usize,
    text: String,
}

impl Printer<'_, '_> {
    fn value(&mut self, ty: TypeId, mut cells: &[Cell], depth: usize) {
        let (machine, module) = (self.machine, self.machine.module);
        let (brackets, parts): (_, Box<dyn Iterator<Item = TypeId>>) = match module.ty(ty) {
            _ if cells.is_empty() => return self.text += "zeroinitializer",
            _ if cells.iter().all(|cell| cell.is_poison()) => return self.text += "poison",
            Type::Vector { len, element, .. } => (["<", ">"], Box::new((0..len).map(move |_| element))),
            Type::Array { len, element } => (["[", "]"], Box::new((0..len).map(move |_| element))),
            other if other.is_struct() => {
                (["{ ", " }"], Box::new(module.fields(ty).unwrap_or_default().iter().copied()))
            }
            _ => return self.text += &machine.show_lane(machine.program.lane(ty), cells, self.notation),
        };
        self.text += brackets[0];
        for (index, part) in parts.enumerate() {
            self.text += if index == 0 { "" } else { ", " };
            if self.text.len() > self.limit || depth > MAX_DEPTH {
                self.text.push('…');
                break;
            }
            if self.notation == Notation::Constant {
                self.text += &(module.describe_type(part) + " ");
            }
            let own = cells.split_off(..machine.form(part).map_or(0, |form| form.cells));
            self.value(part, own.unwrap_or_default(), depth + 1);
        }
        self.text += brackets[1];
    }
}
