//! Intrinsics on integers, lane by lane, and reductions of vectors.

use irlens_llvm::ir::{Detail, Flags, Opcode};
use num_bigint::{BigInt, BigUint};

use super::{Action, has_name};
use crate::eval::{Operation, integer};
use crate::fault::{Result, unsupported};
use crate::value::{Cells, Number, extremes, fits};
use crate::{Cell, Form, Machine, Value};

/// The exact result, which is then wrapped; or why it is poison.
type Exact = std::result::Result<BigInt, &'static str>;

#[derive(Clone, Copy)]
pub(super) enum Function {
    Exact(fn(&[Number]) -> Exact),
    /// It only moves bits of its first operands, as many as given, so undefined ones can move along.
    Shuffle(usize, fn(&[Number]) -> Exact),
}

#[derive(Clone, Copy)]
pub(super) enum Reduction {
    Opcode(Opcode),
    Named(&'static str),
}

fn saturate(value: BigInt, width: u32, is_signed: bool) -> Exact {
    let (least, most) = extremes(width, is_signed);
    Ok(value.clamp(least, most))
}

fn shift_saturating(n: &[Number], is_signed: bool) -> Exact {
    let by = n[1].below(n[0].width as usize).ok_or("a shift is at least as wide as its type")?;
    saturate(n[0].read(is_signed) << by, n[0].width, is_signed)
}

fn funnel(n: &[Number], is_left: bool) -> Exact {
    let (width, by) = (n[0].width, u32::try_from(&n[2].bits % n[0].width).unwrap_or(0));
    Ok(((n[0].unsigned() << width) | n[1].unsigned()) >> if is_left { width - by } else { by })
}

/// The second operand, which old releases lack, makes the awkward case poison.
fn unless_forbidden(n: &[Number], is_awkward: bool, reason: &'static str, result: impl Into<BigInt>) -> Exact {
    if is_awkward && n.get(1).is_some_and(|flag| flag.bits.bit(0)) { Err(reason) } else { Ok(result.into()) }
}

fn count_zeros(n: &[Number], count: Option<u64>) -> Exact {
    let reason = "the zeros of 0 were counted with the flag that forbids it";
    unless_forbidden(n, n[0].bits == BigUint::ZERO, reason, count.unwrap_or(n[0].width.into()))
}

fn reverse(number: &Number, each: fn(u8) -> u8) -> Exact {
    let mut bytes: Vec<_> = number.bits.to_bytes_le().into_iter().map(each).collect();
    bytes.resize(number.width.div_ceil(8) as usize, 0);
    Ok((BigUint::from_bytes_be(&bytes) >> (8 * bytes.len() - number.width as usize)).into())
}

const FUNCTIONS: &[(&str, &str, Function)] = {
    use Function::*;
    &[
        ("smax", "i:ii", Exact(|n| Ok(n[0].signed().max(n[1].signed())))),
        ("smin", "i:ii", Exact(|n| Ok(n[0].signed().min(n[1].signed())))),
        ("umax", "i:ii", Exact(|n| Ok(n[0].unsigned().max(n[1].unsigned())))),
        ("umin", "i:ii", Exact(|n| Ok(n[0].unsigned().min(n[1].unsigned())))),
        ("scmp", "i:ii", Exact(|n| Ok((n[0].signed().cmp(&n[1].signed()) as i8).into()))),
        ("ucmp", "i:ii", Exact(|n| Ok((n[0].bits.cmp(&n[1].bits) as i8).into()))),
        ("sadd.sat", "i:ii", Exact(|n| saturate(n[0].signed() + n[1].signed(), n[0].width, true))),
        ("ssub.sat", "i:ii", Exact(|n| saturate(n[0].signed() - n[1].signed(), n[0].width, true))),
        ("uadd.sat", "i:ii", Exact(|n| saturate(n[0].unsigned() + n[1].unsigned(), n[0].width, false))),
        ("usub.sat", "i:ii", Exact(|n| saturate(n[0].unsigned() - n[1].unsigned(), n[0].width, false))),
        ("sshl.sat", "i:ii", Exact(|n| shift_saturating(n, true))),
        ("ushl.sat", "i:ii", Exact(|n| shift_saturating(n, false))),
        ("ctpop", "i:i", Exact(|n| Ok(n[0].bits.count_ones().into()))),
        ("ctlz", "i:i.", Exact(|n| count_zeros(n, Some(u64::from(n[0].width) - n[0].bits.bits())))),
        ("cttz", "i:i.", Exact(|n| count_zeros(n, n[0].bits.trailing_zeros()))),
        (
            "abs",
            "i:ii",
            Exact(|n| {
                let (value, reason) = (n[0].signed(), "`llvm.abs` met the lowest number with the flag that forbids it");
                unless_forbidden(n, !fits(&-&value, n[0].width, true), reason, value.into_parts().1)
            }),
        ),
        ("bswap", "i:i", Shuffle(1, |n| reverse(&n[0], |byte| byte))),
        ("bitreverse", "i:i", Shuffle(1, |n| reverse(&n[0], u8::reverse_bits))),
        ("fshl", "i:iii", Shuffle(2, |n| funnel(n, true))),
        ("fshr", "i:iii", Shuffle(2, |n| funnel(n, false))),
    ]
};

pub(super) fn find(name: &str) -> Option<(&'static str, Action)> {
    let Some(operation) = name.strip_prefix("vector.reduce.") else {
        return FUNCTIONS.iter().find(|row| row.0 == name).map(|row| (row.1, Action::Lanes(row.2)));
    };
    let named = "smax smin umax umin fmax fmin fmaximum fminimum".split(' ').find(|&other| other == operation);
    let reduction = match Opcode::from_name(operation).filter(|_| has_name("add mul and or xor fadd fmul", operation)) {
        Some(opcode) => Reduction::Opcode(opcode),
        None => Reduction::Named(named?),
    };
    let signature = match operation {
        "fadd" | "fmul" => "f:ff",
        _ if operation.starts_with('f') => "f:f",
        _ => "i:i",
    };
    Some((signature, Action::Reduce(reduction)))
}

impl Machine<'_> {
    pub(super) fn apply_to_lanes(&mut self, function: Function, inputs: &[Value], form: Form) -> Result<Cells> {
        let width = form.lane.width;
        self.by_lane(form, |machine, lane| {
            let numbers = || inputs.iter().map(|input| input.number(lane)).collect::<smallvec::SmallVec<[_; 3]>>();
            let (Function::Exact(compute) | Function::Shuffle(_, compute)) = function;
            let wrapped = |numbers: &[Number]| compute(numbers).map(|value| Number::wrapping(value, width));
            let result = match (machine.spoilt(inputs, lane, form.lane), function) {
                (None, _) => wrapped(&numbers()),
                (Some(spoilt), Function::Shuffle(moved, _))
                    if !spoilt[0].is_poison() && numbers()[moved..].iter().all(Number::is_defined) =>
                {
                    let mut holes = numbers();
                    holes[..moved].iter_mut().for_each(|number| number.bits = number.undef.clone());
                    let partial =
                        |bits: Number| Ok(Number::partial(bits.bits, wrapped(&holes)?.bits, width, spoilt[0].mark));
                    wrapped(&numbers()).and_then(partial)
                }
                (Some(spoilt), _) => return Ok(spoilt),
            };
            let poison = |reason| Cells::from_elem(machine.poison(reason, [0; 2], String::new), form.lane.cells());
            Ok(result.map_or_else(poison, |number| number.cells()))
        })
    }

    /// The wrapped lanes, then whether each overflowed.
    pub(super) fn with_overflow(&mut self, opcode: Opcode, is_signed: bool, inputs: &[Value]) -> Cells {
        let (lane, promise) = (inputs[0].form.lane, if is_signed { Flags::NSW } else { Flags::NUW });
        let (mut cells, mut overflows) = (Cells::new(), Cells::new());
        for index in 0..inputs[0].form.lanes() {
            let bits = |at: usize| inputs[at].lane(index)[0].bits;
            let quick = || integer::quick(opcode, promise, lane.width, bits(0), bits(1));
            if let Some(spoilt) = self.spoilt(inputs, index, lane) {
                overflows.push(if spoilt[0].is_poison() { spoilt[0] } else { Cell { undef: 1, ..spoilt[0] } });
                cells.extend(spoilt);
            } else if let Some(bits) = (lane.width <= 64).then(quick).flatten() {
                overflows.push(Cell::new(0));
                cells.push(Cell::new(bits));
            } else {
                let (a, b) = (inputs[0].number(index).read(is_signed), inputs[1].number(index).read(is_signed));
                let exact = match opcode {
                    Opcode::Add => a + b,
                    Opcode::Sub => a - b,
                    _ => a * b,
                };
                overflows.push(Cell::new((!fits(&exact, lane.width, is_signed)).into()));
                cells.extend(Number::wrapping(exact, lane.width).cells());
            }
        }
        cells.extend(overflows);
        cells
    }

    /// From the first lane to the last. A start value is a first lane.
    pub(super) fn reduce(&mut self, reduction: Reduction, inputs: &[Value], form: Form) -> Result<Cells> {
        let mut lanes = inputs.iter().flat_map(Value::lanes).map(|lane| Value { form, cells: lane.into() });
        let mut total = lanes.next().unwrap_or_else(Value::void);
        if inputs.iter().any(|input| input.form.lane != form.lane) {
            return Err(unsupported("a reduction to another type"));
        }
        for lane in lanes {
            let pair = [total, lane];
            let cells = match reduction {
                Reduction::Opcode(opcode) => {
                    self.evaluate(&Operation { opcode, flags: Flags::empty(), detail: Detail::None, form }, &pair)?
                }
                Reduction::Named(name) => {
                    let scalar = name.strip_prefix('f').filter(|rest| rest.ends_with("imum")).unwrap_or(name);
                    match find(scalar).or_else(|| super::mathematical(scalar)) {
                        Some((_, Action::Lanes(function))) => self.apply_to_lanes(function, &pair, form)?,
                        Some((_, Action::Math(math))) => self.math(math, &pair, form)?,
                        _ => return Err(unsupported("this reduction")),
                    }
                }
            };
            total = Value { form, cells };
        }
        Ok(total.cells)
    }
}
