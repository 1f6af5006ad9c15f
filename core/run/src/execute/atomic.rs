//! `cmpxchg` and `atomicrmw`. With one thread they are a load and a store.

use std::cmp::Ordering;

use irlens_llvm::ir::{Access, Detail, Flags, Opcode, RmwOp};
use num_bigint::BigInt;

use crate::eval::Operation;
use crate::eval::math::Math;
use crate::fault::{Result, unsupported};
use crate::lower::Inst;
use crate::memory::Mode;
use crate::value::{Cells, Number, damage};
use crate::{Cell, Choices, Machine, Value};

impl Machine<'_> {
    pub(super) fn atomic(&mut self, inst: &Inst, access: Access, pointer: Cell, values: &[Value]) -> Result<Cells> {
        let form = values[0].form;
        let len = self.program.store_bytes(form.ty);
        let align = access.align.map_or(len.next_power_of_two(), |align| align.bytes());
        self.locate(pointer, len, align, Mode::Write)?;
        let mut old = self.load(pointer, form, align)?;
        if let [expected, new] = values {
            let damaged = damage(old.cells.iter().chain(&expected.cells));
            let is_equal = old.cells.iter().zip(&expected.cells).all(|(a, b)| a.bits == b.bits);
            self.choices.set_if(Choices::UNDEF, damaged.is_some() || inst.operation.flags.contains(Flags::WEAK));
            if is_equal {
                self.store(pointer, new, align)?;
            }
            old.cells.push(damaged.filter(|cell| cell.is_poison()).unwrap_or(Cell::new(is_equal.into())));
        } else {
            let cells = self.modified(access.operation.unwrap_or(RmwOp::Xchg), &[old.clone(), values[0].clone()])?;
            self.store(pointer, &Value { form, cells }, align)?;
        }
        Ok(old.cells)
    }

    fn modified(&mut self, operation: RmwOp, inputs: &[Value; 2]) -> Result<Cells> {
        use RmwOp::*;
        let form = inputs[0].form;
        if let Some(opcode) = Opcode::from_name(operation.name()) {
            return self.evaluate(&Operation { opcode, flags: Flags::empty(), detail: Detail::None, form }, inputs);
        }
        let wanted = if operation.name().contains("max") { Ordering::Greater } else { Ordering::Less };
        let combine: fn(BigInt, BigInt) -> BigInt = match operation {
            Xchg => return Ok(inputs[1].cells.clone()),
            _ if form.lane.float_kind().is_some() => {
                let spreads_nan = matches!(operation, FMaximum | FMinimum);
                return self.math(Math::Extreme { wanted, spreads_nan }, inputs, form);
            }
            Nand => |old, value| !(old & value),
            Max | UMax => BigInt::max,
            Min | UMin => BigInt::min,
            UIncWrap => |old, value| if old >= value { BigInt::ZERO } else { old + 1 },
            UDecWrap => |old, value| if old == BigInt::ZERO || old > value { value } else { old - 1 },
            USubCond => |old, value| if old >= value { old - value } else { old },
            USubSat => |old, value| (old - value).max(BigInt::ZERO),
            _ => return Err(unsupported(format_args!("`atomicrmw {operation}`"))),
        };
        self.by_lane(form, |machine, lane| {
            let read = |at: usize| inputs[at].number(lane).read(matches!(operation, Max | Min));
            let exact = || Number::wrapping(combine(read(0), read(1)), form.lane.width).cells();
            Ok(machine.spoilt(inputs, lane, form.lane).unwrap_or_else(exact))
        })
    }
}
