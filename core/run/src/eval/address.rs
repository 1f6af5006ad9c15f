//! `getelementptr`.

use irlens_llvm::ir::{Detail, Flags, Type, TypeId};
use num_bigint::BigInt;

use super::Operation;
use crate::fault::{Result, unsupported};
use crate::memory::State;
use crate::program::Program;
use crate::value::{Cells, Number, POISON_BIT, fits, mask};
use crate::{Cell, Machine, Value};

/// What one index adds to an address.
pub(crate) enum Term {
    Field { offset: u64 },
    Element { stride: u64 },
}

impl Program<'_> {
    /// The term of each index. Only those that choose a field need their value.
    pub(crate) fn terms(&self, element: TypeId, indices: impl Iterator<Item = u64>) -> Result<Vec<Term>> {
        let mut inside = None;
        let term = |index: u64| {
            let (term, ty) = match inside.map(|ty| (ty, self.module.ty(ty))) {
                None => (Term::Element { stride: self.stride(element)? }, element),
                Some((_, Type::Array { element, .. } | Type::Vector { element, .. })) => {
                    (Term::Element { stride: self.stride(element)? }, element)
                }
                Some((ty, _)) => {
                    let field = self.parts(ty).nth(index as usize).ok_or_else(|| unsupported("this index"))?;
                    (Term::Field { offset: field.0 }, field.1)
                }
            };
            inside = Some(ty);
            Ok(term)
        };
        indices.map(term).collect()
    }

    pub(crate) fn index_width(&self, pointer: TypeId) -> u32 {
        self.layout.index_bits(self.module.address_space(pointer).unwrap_or(0)).clamp(1, 64)
    }
}

impl Machine<'_> {
    pub(super) fn address(&mut self, operation: &Operation, inputs: &[Value], lane: usize) -> Result<Cells> {
        let (Detail::Element(element), [base, indices @ ..]) = (operation.detail, inputs) else {
            return Err(unsupported("this `getelementptr`"));
        };
        if let Some(spoilt) = self.spoilt(inputs, lane, operation.form.lane) {
            return Ok(spoilt);
        }
        let (base, width, flags) = (base.lane(lane)[0], self.program.index_width(base.form.ty), operation.flags);
        let terms = self.program.terms(element, indices.iter().map(|index| index.lane(lane)[0].bits))?;
        let (is_signed, is_unsigned) = (flags.intersects(Flags::INBOUNDS | Flags::NUSW), flags.contains(Flags::NUW));
        let object = self.memory.source(base).filter(|object| object.state != State::Opaque);
        // A constant offset from null is how old compilers write `offsetof`.
        let is_bounded = flags.contains(Flags::INBOUNDS) && (object.is_some() || base.bits == 0 && !self.is_folding);
        let is_inside = |address: u64| object.is_some_and(|object| object.touches(address));

        let (mut address, mut total) = (base.bits & mask(width), BigInt::ZERO);
        let (mut wraps, mut strays) = (false, false);
        for (term, index) in terms.into_iter().zip(indices) {
            let (count, stride) = match term {
                Term::Field { offset } => (Number::wrapping(1, 64), offset),
                Term::Element { stride } => (index.number(lane), stride),
            };
            let step = count.signed() * stride;
            let unsigned_step = Number::wrapping(count.signed(), width.max(count.width)).unsigned() * stride;
            total += &step;
            wraps |= is_signed && !(fits(&step, width, true) && fits(&total, width, true));
            wraps |= is_signed && !fits(&(&step + address), width, false);
            wraps |= is_unsigned && !fits(&(unsigned_step + address), width, false);
            let next = Number::wrapping(&step + address, width).cells()[0].bits;
            strays |= is_bounded && step != BigInt::ZERO && !(is_inside(address) && is_inside(next));
            address = next;
        }
        let key = [base.bits, address];
        let cell = match object {
            Some(object) if strays => {
                let detail = || {
                    let offset = BigInt::from(base.bits.wrapping_sub(object.address) as i64) + total;
                    let (name, size) = (self.name_object(object), object.size);
                    (format!("offset {offset} of {name}, which has {size} bytes"), self.birthplace(object))
                };
                Cell::poison(POISON_BIT | self.origin("`getelementptr inbounds` left its object", key, detail))
            }
            None if strays => {
                self.poison("`getelementptr inbounds` stepped from null", key, || format!("by {total} bytes"))
            }
            _ if wraps => self.poison("`getelementptr` wrapped against its flags", key, || format!("by {total} bytes")),
            _ => Cell { bits: base.bits & !mask(width) | address, ..base },
        };
        Ok(Cells::from_elem(cell, 1))
    }
}
