//! Integer arithmetic: a short cut for words, and the whole truth for any width and for undefined bits.

use irlens_llvm::ir::{Flags, IntPredicate, Opcode, eval, sign_extend};
use num_bigint::{BigInt, BigUint};

use crate::fault::{self, Result, fault};
use crate::value::{Cells, Number, damage, extremes, fits, mask, ones};
use crate::{Cell, Choices, Class, Lane, Machine};

/// `None` if the result is poison or the behaviour undefined.
#[inline(always)]
pub fn quick(opcode: Opcode, flags: Flags, width: u32, a: u64, b: u64) -> Option<u64> {
    use Opcode::*;
    let (signed, mask) = (|bits| sign_extend(bits, width), mask(width));
    let checked = |wrapped: u64, unsigned: Option<u64>, as_signed: Option<i64>| {
        let bits = wrapped & mask;
        let wraps = flags.contains(Flags::NUW) && unsigned != Some(bits)
            || flags.contains(Flags::NSW) && as_signed != Some(signed(bits));
        (!wraps).then_some(bits)
    };
    let exact = |bits: u64, lost: bool| (!(flags.contains(Flags::EXACT) && lost)).then_some(bits & mask);
    let (x, y) = (signed(a), signed(b));
    match opcode {
        Add => checked(a.wrapping_add(b), a.checked_add(b), x.checked_add(y)),
        Sub => checked(a.wrapping_sub(b), a.checked_sub(b), x.checked_sub(y)),
        Mul => checked(a.wrapping_mul(b), a.checked_mul(b), x.checked_mul(y)),
        And => Some(a & b),
        Or => (!flags.contains(Flags::DISJOINT) || a & b == 0).then_some(a | b),
        Xor => Some(a ^ b),
        Shl | LShr | AShr if b >= width.into() => None,
        Shl => checked(a << b, (a << b >> b == a).then_some(a << b), (x << b >> b == x).then_some(x << b)),
        LShr => exact(a >> b, a >> b << b != a),
        AShr => exact((x >> b) as u64, a >> b << b != a),
        _ if b == 0 => None,
        UDiv => exact(a / b, flags.contains(Flags::EXACT) && !a.is_multiple_of(b)),
        URem => Some(a % b),
        _ if y == -1 && a == 1 << (width - 1) => None,
        SDiv => exact((x / y) as u64, flags.contains(Flags::EXACT) && x % y != 0),
        SRem => Some((x % y) as u64 & mask),
        _ => None,
    }
}

/// `None` if the result is poison.
#[inline(always)]
pub fn quick_compare(predicate: IntPredicate, same_sign: bool, width: u32, a: u64, b: u64) -> Option<u64> {
    let (x, y) = (sign_extend(a, width), sign_extend(b, width));
    let order = if predicate.is_signed() { x.cmp(&y) } else { a.cmp(&b) };
    (!same_sign || x ^ y >= 0).then_some(predicate.holds(order).into())
}

/// `None` if the result is poison.
#[inline(always)]
pub fn quick_resize(is_signed: bool, flags: Flags, from: u32, to: u32, a: u64) -> Option<u64> {
    let signed = sign_extend(a, from);
    let bits = (if is_signed { signed as u64 } else { a }) & mask(to);
    let is_poison = flags.contains(Flags::NNEG) && signed < 0
        || flags.contains(Flags::NUW) && bits != a
        || flags.contains(Flags::NSW) && sign_extend(bits, to) != signed;
    (!is_poison).then_some(bits)
}

impl Number {
    fn key(&self) -> u64 {
        self.bits.iter_u64_digits().fold(0, |key, word| key.rotate_left(7) ^ word)
    }

    /// The least and the greatest value that the undefined bits allow, with the sign flipped if it is signed.
    fn bounds(&self, is_signed: bool) -> (BigUint, BigUint) {
        let sign = BigUint::from(is_signed) << (self.width - 1);
        let greatest = (&self.bits ^ sign) | &self.undef;
        (&greatest ^ &self.undef, greatest)
    }

    /// How many of the lowest bits are zero for certain.
    fn known_zeros(&self) -> u64 {
        (&self.bits | &self.undef).trailing_zeros().unwrap_or(self.width.into())
    }

    fn extended(&self, is_signed: bool, width: u32) -> Self {
        let extend = |bits: &BigUint| {
            let fills = is_signed && bits.bit(u64::from(self.width) - 1);
            if fills { bits | (ones(width) << self.width) } else { bits.clone() }
        };
        Self::partial(extend(&self.bits), extend(&self.undef), width, self.mark)
    }

    /// For a message, which a very wide number would drown.
    pub fn show(&self, is_signed: bool) -> String {
        let value = self.read(is_signed);
        if value.bits() <= 256 { value.to_string() } else { format!("a number of {} bits", value.bits()) }
    }
}

/// Keeps as many bits defined as is cheap to prove. Code for bit-fields works on memory that is only partly set.
fn with_undefined_bits(opcode: Opcode, a: &Number, b: &Number) -> Number {
    use Opcode::*;
    let (width, either) = (a.width, &a.undef | &b.undef);
    let (most_a, most_b) = (&a.bits | &a.undef, &b.bits | &b.undef);
    let borrow = BigUint::from(1u8) << width;
    let (bits, undef) = match (opcode, b.below(width as usize)) {
        (And, _) => (&a.bits & &b.bits, either & most_a & most_b),
        (Or, _) => (&a.bits | &b.bits, (most_a | most_b) ^ (&a.bits | &b.bits)),
        (Xor, _) => (&a.bits ^ &b.bits, either),
        (Add, _) => (&a.bits + &b.bits, ((&a.bits + &b.bits) ^ (most_a + most_b)) | either),
        (Sub, _) => {
            let (least, most) = (&borrow + &a.bits - most_b, borrow + most_a - &b.bits);
            (least.clone(), (least ^ most) | either)
        }
        (Mul, _) => {
            let first = |x: &Number, other: &Number| x.undef.trailing_zeros().map(|low| low + other.known_zeros());
            let lowest = first(a, b).into_iter().chain(first(b, a)).min().unwrap_or(0);
            (&a.bits * &b.bits, ones(width) << lowest)
        }
        (Shl, Some(by)) => (&a.bits << by, &a.undef << by),
        (LShr | AShr, Some(by)) => {
            let wide = a.extended(opcode == AShr, 2 * width);
            (wide.bits >> by, wide.undef >> by)
        }
        _ => (BigUint::ZERO, ones(width)),
    };
    Number::partial(bits, undef, width, if a.is_defined() { b.mark } else { a.mark })
}

impl Machine<'_> {
    pub(super) fn check_division(&self, opcode: Opcode, a: &[Cell], b: &[Cell], width: u32) -> Result<()> {
        if b.iter().all(|cell| cell.bits == 0) {
            self.require(b, "the divisor")?;
            return Err(fault(&fault::DIVISION, "division by zero"));
        }
        let is_minus_one = b.iter().zip((0..width).step_by(64)).all(|(cell, low)| cell.bits == mask(width - low));
        if matches!(opcode, Opcode::SDiv | Opcode::SRem) && is_minus_one {
            if let Some(poison) = damage(a).filter(|cell| cell.is_poison()) {
                return Err(self.misuse(poison, &"the number that is divided by -1"));
            }
            let lowest = Number::new(a, width);
            if lowest.is_defined() && lowest.signed() == extremes(width, true).0 {
                let message = format!("`{opcode}` of {} by -1 overflows `i{width}`", lowest.show(true));
                return Err(fault(&fault::DIVISION, message));
            }
        }
        Ok(())
    }

    /// Neither operand is poison, and a division has been checked.
    pub(super) fn arithmetic(&mut self, opcode: Opcode, flags: Flags, a: &Number, b: &Number) -> Cells {
        use Opcode::*;
        let (width, words) = (a.width, u64::from(a.width / 64));
        self.charge(if matches!(opcode, Mul | UDiv | SDiv | URem | SRem) { words * words / 16 } else { words });
        let poison = |reason, is_signed| {
            let detail = || format!("`{opcode} i{width} {}, {}`", a.show(is_signed), b.show(is_signed));
            Cells::from_elem(self.poison(reason, [a.key(), b.key()], detail), width.div_ceil(64) as usize)
        };
        let by = b.below(width as usize).unwrap_or(0);
        let is_shift = matches!(opcode, Shl | LShr | AShr);
        if is_shift && b.bits >= width.into() {
            return poison("a shift is at least as wide as its type", false);
        }
        if !a.is_defined() || !b.is_defined() {
            return with_undefined_bits(opcode, a, b).cells();
        }
        let exact =
            |is_signed| eval::unbounded(opcode, a.read(is_signed), b.read(is_signed && !is_shift)).unwrap_or_default();
        let is_signed = matches!(opcode, SDiv | SRem | AShr);
        let result = exact(is_signed);
        let restored = || if matches!(opcode, LShr | AShr) { &result << by } else { &result * b.read(is_signed) };
        if flags.contains(Flags::NSW) && !fits(&exact(true), width, true) {
            poison("an operation with `nsw` overflowed", true)
        } else if flags.contains(Flags::NUW) && !fits(&result, width, false) {
            poison("an operation with `nuw` wrapped around", false)
        } else if flags.contains(Flags::EXACT) && restored() != a.read(is_signed) {
            poison("an operation with `exact` left a remainder", is_signed)
        } else if flags.contains(Flags::DISJOINT) && &a.bits & &b.bits != BigUint::ZERO {
            poison("the operands of `or disjoint` share a bit", false)
        } else {
            Number::wrapping(result, width).cells()
        }
    }

    pub(super) fn compare(&self, predicate: IntPredicate, flags: Flags, a: &Number, b: &Number) -> Cell {
        let sign = |number: &Number| number.bits.bit(u64::from(number.width) - 1);
        if flags.contains(Flags::SAMESIGN) && a.is_defined() && b.is_defined() && sign(a) != sign(b) {
            let detail = || format!("{} and {}", a.show(true), b.show(true));
            return self.poison("the operands of `icmp samesign` differ in sign", [a.key(), b.key()], detail);
        }
        let ((least_a, most_a), (least_b, most_b)) = (a.bounds(predicate.is_signed()), b.bounds(predicate.is_signed()));
        let (low, high) = (predicate.holds(least_a.cmp(&most_b)), predicate.holds(most_a.cmp(&least_b)));
        let unknown = Cell { mark: if a.is_defined() { b.mark } else { a.mark }, ..Cell::undefined(1) };
        let either = &a.undef | &b.undef;
        match predicate {
            _ if either == BigUint::ZERO => Cell::new(low.into()),
            IntPredicate::Eq | IntPredicate::Ne if (&a.bits | &either) == (&b.bits | &either) => unknown,
            IntPredicate::Eq | IntPredicate::Ne => Cell::new((predicate == IntPredicate::Ne).into()),
            _ if low == high => Cell::new(low.into()),
            _ => unknown,
        }
    }

    /// Which of two objects lies lower is the interpreter's choice.
    #[inline(always)]
    pub(crate) fn note_comparison(&mut self, predicate: IntPredicate, lane: Lane, a: Cell, b: Cell) {
        if a.mark != b.mark && lane.class == Class::Pointer {
            let is_order = !matches!(predicate, IntPredicate::Eq | IntPredicate::Ne);
            let is_number = |cell: Cell| cell.mark == 0 && cell.bits != 0;
            self.choices.set_if(Choices::ADDRESS, is_order || is_number(a) || is_number(b));
        }
    }

    pub(super) fn resize(&self, opcode: Opcode, flags: Flags, number: &Number, to: Lane) -> Cells {
        let broken = [
            (Flags::NSW, true, to.width, "`trunc nsw` changed the value"),
            (Flags::NUW, false, to.width, "`trunc nuw` changed the value"),
            (Flags::NNEG, true, 0, "the operand of `zext nneg` is negative"),
        ];
        for (_, is_signed, width, reason) in broken.into_iter().filter(|row| flags.contains(row.0)) {
            let value = number.read(is_signed);
            if number.is_defined() && if width == 0 { value < BigInt::ZERO } else { !fits(&value, width, is_signed) } {
                return Cells::from_elem(self.poison(reason, [number.key(), 0], || number.show(is_signed)), to.cells());
            }
        }
        number.extended(opcode == Opcode::SExt, to.width).cells()
    }
}
