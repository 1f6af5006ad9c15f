//! The intrinsics that do not just compute lane by lane.

use irlens_llvm::ir::{FloatKind, Opcode, TypeId};

use super::{Call, Reply, Table, nothing, pointer};
use crate::eval::{float, math};
use crate::fault::{self, Result, fault, killed, unsupported};
use crate::memory::{Kind, Mode, State};
use crate::value::{Cells, Number, join, mask, split};
use crate::{Cell, Choices, Form, Machine, Value};

const SIGILL: u8 = 4;
const SIGTRAP: u8 = 5;

/// A name without the suffixes that spell its types.
pub(super) fn without_types(name: &str) -> &str {
    let is_type = |part: &str| {
        let letters = part.trim_start_matches(|c: char| c.is_ascii_lowercase());
        let prefix = &part[..part.len() - letters.len()];
        ["v", "nxv", "i", "f", "bf", "ppcf", "p", "a", "b", "s", "sl"].contains(&prefix) && !letters.is_empty()
    };
    name.match_indices('.').find(|&(at, _)| is_type(&name[at + 1..])).map_or(name, |(at, _)| &name[..at])
}

fn first(_: &mut Machine<'_>, call: &Call<'_>) -> Result<Reply> {
    Ok(Reply::Value(call.values[0].cells.clone()))
}

fn overflowing(machine: &mut Machine<'_>, call: &Call<'_>, opcode: Opcode, is_signed: bool) -> Result<Reply> {
    Ok(Reply::Value(machine.with_overflow(opcode, is_signed, call.values)))
}

pub(super) const TABLE: Table = &[
    ("memcpy memcpy.inline", "v:ppi.", |m, c| m.transfer(c, false)),
    ("memmove", "v:ppi.", |m, c| m.transfer(c, true)),
    ("memset memset.inline", "v:pii.", |m, c| {
        m.require(&c.values[2].cells, "the length")?;
        m.check_stated_alignment(c, 1)?;
        m.fill(c.cell(0), c.cell(1), c.size(2)).map(nothing)
    }),
    ("lifetime.start", "v:*.", |m, c| m.mark_lifetime(c, State::Live)),
    ("lifetime.end", "v:*.", |m, c| m.mark_lifetime(c, State::Dormant)),
    ("stacksave", "p:", |m, _| m.allocate(Kind::Stack(TypeId::I8), 0, 1).and_then(pointer)),
    ("stackrestore", "v:p", |m, c| m.restore_stack(c.cell(0)).map(nothing)),
    ("va_start", "v:p", |m, c| m.start_variadic(c.cell(0)).map(nothing)),
    ("va_copy", "v:pp", |m, c| m.copy_variadic(c.cell(0), c.cell(1)).map(nothing)),
    ("assume", "v:i", |m, c| {
        m.require(&[c.cell(0)], "the assumption")?;
        if c.size(0) == 0 { Err(fault(&fault::BROKEN_PROMISE, "the assumption is false")) } else { Ok(nothing(())) }
    }),
    ("trap ubsantrap", "v:.", |_, _| Err(killed(SIGILL, "the program ran into a trap"))),
    ("debugtrap", "v:", |_, _| Err(killed(SIGTRAP, "the program ran into a trap"))),
    (
        "va_end donothing sideeffect prefetch fake.use var.annotation codeview.annotation pseudoprobe invariant.end \
         experimental.noalias.scope.decl instrprof.increment instrprof.increment.step clear_cache",
        "v:.",
        |_, _| Ok(nothing(())),
    ),
    (
        "expect expect.with.probability annotation ptr.annotation ssa.copy arithmetic.fence threadlocal.address \
         launder.invariant.group strip.invariant.group",
        "*:*.",
        first,
    ),
    ("invariant.start", "p:.", |_, _| pointer(super::NULL)),
    ("is.constant", "i:*", |m, c| m.chosen(c.number(0))),
    ("allow.runtime.check allow.ubsan.check", "i:.", |m, c| m.chosen(c.number(1))),
    ("objectsize", "i:pi.", |m, c| m.chosen(c.number(if c.size(1) == 0 { -1 } else { 0 }))),
    ("get.rounding flt.rounds", "i:", |_, c| c.number(1)),
    ("eh.typeid.for", "i:p", |m, c| c.count(m.selector(c.cell(0)))),
    ("load.relative", "p:pi", |m, c| {
        m.require(&c.values[1].cells, "the offset")?;
        let offset = m.read_word(c.cell(0).offset(c.int(1) as u64), 32)?.bits as i32;
        pointer(Cell::new(c.size(0).wrapping_add_signed(offset.into())))
    }),
    ("ptrmask", "p:pi", |m, c| {
        let kept = !mask(c.values[1].form.lane.width);
        let masked = |m: &mut Machine<'_>, lane| {
            let (address, mask) = (c.values[0].lane(lane)[0], c.values[1].lane(lane)[0].bits | kept);
            let plain = || Cells::from_elem(Cell { bits: address.bits & mask, ..address }, 1);
            Ok(m.spoilt(c.values, lane, c.result.lane).unwrap_or_else(plain))
        };
        m.choices |= Choices::ADDRESS;
        m.by_lane(c.result, masked).map(Reply::Value)
    }),
    ("sadd.with.overflow", "*:ii", |m, c| overflowing(m, c, Opcode::Add, true)),
    ("uadd.with.overflow", "*:ii", |m, c| overflowing(m, c, Opcode::Add, false)),
    ("ssub.with.overflow", "*:ii", |m, c| overflowing(m, c, Opcode::Sub, true)),
    ("usub.with.overflow", "*:ii", |m, c| overflowing(m, c, Opcode::Sub, false)),
    ("smul.with.overflow", "*:ii", |m, c| overflowing(m, c, Opcode::Mul, true)),
    ("umul.with.overflow", "*:ii", |m, c| overflowing(m, c, Opcode::Mul, false)),
    ("frexp", "*:f", |m, c| {
        m.in_two(c, |kind, bits| {
            let (fraction, exponent) = math::fraction(kind, bits);
            Some((fraction, exponent as u128))
        })
    }),
    ("modf", "*:f", |m, c| m.in_two(c, |kind, bits| Some(math::parts(kind, bits)))),
    ("sincos", "*:f", |m, c| {
        m.choices |= Choices::FAST_MATH;
        m.in_two(c, |kind, bits| {
            let (sin, cos) = libm::sincos(float::to_f64(kind, bits));
            (kind.bits() <= 64).then(|| (float::from_f64(kind, sin), float::from_f64(kind, cos)))
        })
    }),
    ("vector.reverse experimental.vector.reverse", "*:*", |_, c| {
        Ok(Reply::Value(c.values[0].lanes().rev().flatten().copied().collect()))
    }),
    ("stepvector experimental.stepvector", "i:", |m, c| {
        m.by_lane(c.result, |_, lane| Ok(Number::wrapping(lane, c.result.lane.width).cells())).map(Reply::Value)
    }),
    ("get.active.lane.mask", "i:ii", |m, c| {
        let is_active = |lane| c.values[0].number(0).bits + lane < c.values[1].number(0).bits;
        let active = |m: &mut Machine<'_>, lane: usize| {
            Ok(m.spoilt(c.values, 0, c.result.lane).unwrap_or_else(|| split(is_active(lane).into(), c.result.lane)))
        };
        m.by_lane(c.result, active).map(Reply::Value)
    }),
    ("masked.load masked.gather", "*:p**.", |m, c| m.masked_load(c, false)),
    ("masked.expandload", "*:p**", |m, c| m.masked_load(c, true)),
    ("masked.store masked.scatter", "v:*p*.", |m, c| m.masked_store(c, false)),
    ("masked.compressstore", "v:*p*", |m, c| m.masked_store(c, true)),
];

impl Machine<'_> {
    fn chosen(&mut self, reply: Result<Reply>) -> Result<Reply> {
        self.choices |= Choices::UNDEF;
        reply
    }

    /// `memcpy` and `memmove`.
    pub(super) fn transfer(&mut self, call: &Call<'_>, may_overlap: bool) -> Result<Reply> {
        let (to, from, len) = (call.cell(0), call.cell(1), call.size(2));
        self.require(&call.values[2].cells, "the length")?;
        self.check_stated_alignment(call, 2)?;
        self.copy(to, from, len)?;
        if !may_overlap && to.bits != from.bits && to.bits.abs_diff(from.bits) < len {
            return Err(fault(&fault::BAD_CALL, "the two sides of `memcpy` overlap").note("`memmove` allows that"));
        }
        pointer(to)
    }

    /// Old releases give the alignment of the first `pointers` arguments as a fourth.
    fn check_stated_alignment(&mut self, call: &Call<'_>, pointers: usize) -> Result<()> {
        if let [.., _, _, len, align, _] = call.values
            && len.bits() > 0
        {
            for index in 0..pointers {
                self.locate(call.cell(index), 1, align.bits().max(1), Mode::Read)?;
            }
        }
        Ok(())
    }

    fn mark_lifetime(&mut self, call: &Call<'_>, state: State) -> Result<Reply> {
        let (pointer, site) = (call.cell(call.values.len() - 1), self.site());
        if let Some(object) = self.memory.source(pointer)
            && matches!((object.kind, object.state), (Kind::Stack(_), State::Live | State::Dormant))
            && object.address == pointer.bits
        {
            let object = &mut self.memory[pointer.mark];
            let size = object.size;
            object.set_state(state);
            object.ended = site.filter(|_| state == State::Dormant);
            if state == State::Live {
                object.bytes.reset(size as usize);
                self.charge_bytes(size);
            }
        }
        Ok(nothing(()))
    }

    /// What `llvm.stacksave` gives is an empty object, which stays so that it can be restored again.
    fn restore_stack(&mut self, saved: Cell) -> Result<()> {
        self.require(&[saved], "the saved stack")?;
        let own = self.frame().stack_len;
        let position = self.memory.stack[own..].iter().rposition(|&id| self.memory[id].address == saved.bits);
        let stray = || fault(&fault::BAD_ADDRESS, "this is not a live result of `llvm.stacksave` in this function");
        self.memory.unwind_stack(own + position.ok_or_else(stray)? + 1, self.site());
        Ok(())
    }

    /// For a result that is a pair of scalars or of vectors.
    fn in_two(&mut self, call: &Call<'_>, compute: fn(FloatKind, u128) -> Option<(u128, u128)>) -> Result<Reply> {
        let (input, leaves) = (&call.values[0], self.program.leaves(call.result));
        let (mut firsts, mut seconds) = (Cells::new(), Cells::new());
        for (index, lane) in input.lanes().enumerate() {
            let pair = input.form.lane.float_kind().and_then(|kind| compute(kind, join(lane)));
            let (Some(pair), [first, second]) = (pair, &leaves[..]) else {
                return Err(unsupported("this intrinsic here"));
            };
            for (cells, lane, bits) in
                [(&mut firsts, first.form.lane, pair.0), (&mut seconds, second.form.lane, pair.1)]
            {
                let exact = || Number::wrapping(bits, lane.width).cells();
                cells.extend(self.spoilt(call.values, index, lane).unwrap_or_else(exact));
            }
        }
        firsts.extend(seconds);
        Ok(Reply::Value(firsts))
    }

    /// The index and address of each lane that a mask lets through.
    fn active_lanes(&self, pointers: &Value, mask: &Value, lane: Form, is_packed: bool) -> Result<Vec<(usize, Cell)>> {
        self.require(&mask.cells, "the mask")?;
        if !lane.lane.width.is_multiple_of(8) && pointers.cells.len() == 1 {
            return Err(unsupported("a masked access to lanes that are not whole bytes"));
        }
        let active = mask.cells.iter().enumerate().filter(|(_, bit)| bit.bits != 0).enumerate();
        let address = |(rank, (index, _))| match pointers.cells[..] {
            [base] => (index, base.offset(lane.lane.bytes() * if is_packed { rank } else { index } as u64)),
            _ => (index, pointers.lane(index)[0]),
        };
        Ok(active.map(address).collect())
    }

    fn masked_load(&mut self, call: &Call<'_>, is_packed: bool) -> Result<Reply> {
        let [pointers, .., mask, otherwise] = call.values else { return Err(unsupported("this masked load")) };
        let (lane, mut cells) = (self.program.form(self.module.scalar_id(call.result.ty))?, otherwise.cells.clone());
        for (index, address) in self.active_lanes(pointers, mask, lane, is_packed)? {
            cells[index * lane.cells..][..lane.cells].copy_from_slice(&self.load(address, lane, 1)?.cells);
        }
        Ok(Reply::Value(cells))
    }

    fn masked_store(&mut self, call: &Call<'_>, is_packed: bool) -> Result<Reply> {
        let [value, pointers, .., mask] = call.values else { return Err(unsupported("this masked store")) };
        let form = self.program.form(self.module.scalar_id(value.form.ty))?;
        for (index, address) in self.active_lanes(pointers, mask, form, is_packed)? {
            self.store(address, &Value { form, cells: value.lane(index).into() }, 1)?;
        }
        Ok(nothing(()))
    }
}
