//! Operations that only compute a value, for instructions and constant expressions alike.

pub mod address;
pub mod float;
pub mod integer;
pub mod math;
#[cfg(test)]
mod tests;

use irlens_llvm::ir::{Detail, Flags, Opcode, Predicate};
use num_bigint::BigUint;

use crate::fault::{Result, unsupported};
use crate::value::{Cells, Number, damage, join, mask};
use crate::{Cell, Choices, Class, Form, Lane, Machine, Value};

#[derive(Clone, Copy)]
pub(crate) struct Operation {
    pub opcode: Opcode,
    pub flags: Flags,
    pub detail: Detail,
    /// Of the result.
    pub form: Form,
}

impl Machine<'_> {
    pub(crate) fn evaluate(&mut self, operation: &Operation, inputs: &[Value]) -> Result<Cells> {
        use Opcode::*;
        let &Operation { opcode, flags, detail, form } = operation;
        let first_cell = || match detail {
            Detail::Indices(list) => self.program.first_cell(inputs[0].form.ty, &self.module.number_lists[list]),
            _ => 0,
        };
        let mut cells = match (opcode, inputs) {
            (ExtractValue, [whole]) => whole.cells[first_cell()..][..form.cells].into(),
            (InsertValue, [whole, part]) => {
                let mut cells = whole.cells.clone();
                cells[first_cell()..][..part.cells.len()].copy_from_slice(&part.cells);
                cells
            }
            (ExtractElement, [vector, index]) => match self.lane_index(vector, index) {
                Ok(index) => vector.lane(index).into(),
                Err(poison) => Cells::from_elem(poison, form.cells),
            },
            (InsertElement, [vector, lane, index]) => match self.lane_index(vector, index) {
                Ok(index) => {
                    let mut cells = vector.cells.clone();
                    cells[index * lane.cells.len()..][..lane.cells.len()].copy_from_slice(&lane.cells);
                    cells
                }
                Err(poison) => Cells::from_elem(poison, form.cells),
            },
            (ShuffleVector, [left, right, picks]) => {
                let lanes: Vec<_> = left.lanes().chain(right.lanes()).collect();
                let pick = |pick: &Cell| match lanes.get(pick.bits as usize).filter(|_| pick.is_defined()) {
                    Some(&lane) => Cells::from(lane),
                    None => {
                        Cells::from_elem(self.poison("the mask picks no lane", [0; 2], String::new), form.lane.cells())
                    }
                };
                picks.cells.iter().flat_map(pick).collect()
            }
            (Select, [condition, yes, no]) => self.select(condition, yes, no),
            (Freeze, [value]) => {
                self.choices.set_if(Choices::UNDEF, damage(&value.cells).is_some());
                value.cells.iter().map(|&cell| if cell.is_defined() { cell } else { Cell::new(cell.bits) }).collect()
            }
            (BitCast, [value]) if value.form.lane.width == form.lane.width => value.cells.clone(),
            (BitCast, [value]) => self.regroup(value, form),
            (GetElementPtr, _) => self.by_lane(form, |machine, lane| machine.address(operation, inputs, lane))?,
            _ => self.by_lane(form, |machine, lane| machine.evaluate_lane(operation, inputs, lane))?,
        };
        self.apply_fast_math(flags, if opcode == Select { &[] } else { inputs }, form, &mut cells);
        Ok(cells)
    }

    pub(crate) fn by_lane(
        &mut self,
        form: Form,
        mut compute: impl FnMut(&mut Self, usize) -> Result<Cells>,
    ) -> Result<Cells> {
        let mut cells = Cells::new();
        for lane in 0..form.lanes() {
            cells.extend(compute(self, lane)?);
        }
        Ok(cells)
    }

    /// The result of an operation that keeps nothing of a damaged input, if one is damaged.
    pub(crate) fn spoilt(&mut self, inputs: &[Value], index: usize, result: Lane) -> Option<Cells> {
        let damaged = damage(inputs.iter().flat_map(|input| input.lane(index)))?;
        self.choices.set_if(Choices::UNDEF, !damaged.is_poison());
        Some(result.spoilt_by(damaged).collect())
    }

    fn evaluate_lane(&mut self, operation: &Operation, inputs: &[Value], index: usize) -> Result<Cells> {
        use Opcode::*;
        let &Operation { opcode, flags, detail, form: Form { lane: to, .. } } = operation;
        let from = inputs.first().map_or(Lane::OTHER, |input| input.form.lane);
        if matches!(opcode, UDiv | SDiv | URem | SRem) {
            self.check_division(opcode, inputs[0].lane(index), inputs[1].lane(index), to.width)?;
        }
        let is_by_bit = from.float_kind().is_none() && to.float_kind().is_none();
        if let Some(spoilt) = self.spoilt(inputs, index, to)
            && (!is_by_bit || spoilt[0].is_poison())
        {
            return Ok(spoilt);
        }
        let (cell, number) = (|at: usize| inputs[at].lane(index)[0], |at: usize| inputs[at].number(index));
        let is_plain = from.width.max(to.width) <= 64 && (0..inputs.len()).all(|at| cell(at).is_defined());
        let word = |quick: &dyn Fn() -> Option<u64>| Some(Cells::from_elem(Cell::new(is_plain.then(quick)??), 1));
        Ok(match (opcode, detail) {
            (ICmp, Detail::Predicate(Predicate::Int(predicate))) => {
                self.note_comparison(predicate, from, cell(0), cell(1));
                let same_sign = flags.contains(Flags::SAMESIGN);
                word(&|| integer::quick_compare(predicate, same_sign, from.width, cell(0).bits, cell(1).bits))
                    .unwrap_or_else(|| Cells::from_elem(self.compare(predicate, flags, &number(0), &number(1)), 1))
            }
            (AddrSpaceCast, _) if cell(0).is_defined() => {
                Cells::from_elem(Cell { bits: cell(0).bits & mask(to.width), ..cell(0) }, 1)
            }
            (Trunc | ZExt | SExt | PtrToInt | PtrToAddr | IntToPtr | AddrSpaceCast, _) => {
                self.choices.set_if(Choices::ADDRESS, from.class == Class::Pointer && cell(0).mark != 0);
                word(&|| integer::quick_resize(opcode == SExt, flags, from.width, to.width, cell(0).bits))
                    .unwrap_or_else(|| self.resize(opcode, flags, &number(0), to))
            }
            _ if !is_by_bit => self.evaluate_float(operation, inputs, index),
            _ if opcode.is_binary() => word(&|| integer::quick(opcode, flags, to.width, cell(0).bits, cell(1).bits))
                .unwrap_or_else(|| self.arithmetic(opcode, flags, &number(0), &number(1))),
            _ => return Err(unsupported(format_args!("`{opcode}`"))),
        })
    }

    fn lane_index(&self, vector: &Value, index: &Value) -> std::result::Result<usize, Cell> {
        let lanes = vector.form.lanes();
        index.number(0).below(lanes).ok_or_else(|| match damage(&index.cells) {
            Some(cell) if cell.is_poison() => cell,
            Some(_) => self.poison("the index of a lane is undefined", [0; 2], String::new),
            None => self.poison("a vector has no such lane", [index.bits(), 0], || {
                format!("lane {} of {lanes}", index.number(0).bits)
            }),
        })
    }

    fn select(&mut self, condition: &Value, yes: &Value, no: &Value) -> Cells {
        let per_condition = (yes.cells.len() / condition.cells.len()).max(1);
        let mut choose = |(index, (&yes, &no)): (usize, (&Cell, &Cell))| match condition.cells[index / per_condition] {
            condition if condition.is_poison() => condition,
            Cell { undef: 0, bits, .. } => [no, yes][bits as usize & 1],
            condition => {
                self.choices |= Choices::UNDEF;
                let undef = yes.undef | no.undef | (yes.bits ^ no.bits);
                match (yes.is_poison(), no.is_poison()) {
                    (true, _) => no,
                    (_, true) => yes,
                    _ if undef == 0 => yes,
                    _ => Cell { bits: yes.bits & !undef, undef, mark: condition.mark },
                }
            }
        };
        yes.cells.iter().zip(&no.cells).enumerate().map(&mut choose).collect()
    }

    /// The same bits, cut into other lanes. A lane is poison if any of its bits was.
    pub(crate) fn regroup(&self, value: &Value, form: Form) -> Cells {
        let (from, to) = (value.form.lane.width as usize, form.lane.width as usize);
        let place = |lane: usize, count: usize| if self.program.layout.big_endian { count - 1 - lane } else { lane };
        let mut cells = Cells::new();
        for lane in 0..form.lanes() {
            let start = place(lane, form.lanes()) * to;
            let mut number = Number::wrapping(0, form.lane.width);
            let mut damaged = None;
            for position in (start / from..(start + to).div_ceil(from)).filter(|&at| at < value.form.lanes()) {
                // Only the cells that overlap, so that cutting up a wide number is not quadratic.
                let (source, low) = (value.lane(place(position, value.form.lanes())), position * from);
                let words = start.saturating_sub(low) / 64..(start + to - low).div_ceil(64).min(source.len());
                for word in words {
                    let (cell, low) = (source[word], low + 64 * word);
                    let moved = |bits: u64| match BigUint::from(bits & mask((from - 64 * word) as u32)) {
                        bits if low >= start => bits << (low - start),
                        bits => bits >> (start - low),
                    };
                    number.bits |= moved(cell.bits);
                    number.undef |= moved(cell.undef);
                    damaged = damage(damaged.iter().chain([&cell]));
                }
            }
            match damaged {
                Some(cell) if cell.is_poison() => cells.extend(form.lane.spoilt_by(cell)),
                _ => {
                    let mark = damaged.map_or(0, |cell| cell.mark);
                    cells.extend(Number::partial(number.bits, number.undef, form.lane.width, mark).cells());
                }
            }
        }
        cells
    }

    /// Results are computed exactly whatever the flags, but `nnan` and `ninf` make poison.
    pub(crate) fn apply_fast_math(&mut self, flags: Flags, inputs: &[Value], form: Form, cells: &mut [Cell]) {
        if !flags.intersects(Flags::FAST) {
            return;
        }
        self.choices.set_if(Choices::FAST_MATH, flags.intersects(Flags::FAST - Flags::NNAN - Flags::NINF));
        for (index, result) in cells.chunks_mut(form.lane.cells()).enumerate() {
            let lanes = inputs.iter().map(|input| (input.form.lane, input.lane(index))).chain([(form.lane, &*result)]);
            let floats = lanes.filter(|(_, cells)| damage(*cells).is_none());
            let classes = floats.filter_map(|(lane, cells)| Some(float::class(lane.float_kind()?, join(cells))));
            let classes = classes.fold(0, |all, class| all | class);
            if flags.contains(Flags::NNAN) && classes & float::NAN != 0 {
                result.fill(self.poison("an operation with `nnan` met a NaN", [0; 2], String::new));
            } else if flags.contains(Flags::NINF) && classes & float::INFINITE != 0 {
                result.fill(self.poison("an operation with `ninf` met an infinity", [0; 2], String::new));
            }
        }
    }
}
