//! Lists of ranges: `!range`, `!noalias.addrspace` and `!absolute_symbol`.

use num_bigint::BigInt;

use super::shape::{Checked, Tuple};
use crate::diagnostic::Releases;
use crate::ir::{ConstKind, TypeId};

/// From `low` up to, but without, `high`, wrapping around. Both are signed.
struct Range {
    low: BigInt,
    high: BigInt,
}

impl Range {
    fn contains(&self, value: &BigInt) -> bool {
        if self.low < self.high {
            self.low <= *value && *value < self.high
        } else {
            self.low <= *value || *value < self.high
        }
    }
}

impl std::fmt::Display for Range {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        // Printing a huge number costs the square of its length.
        let bound = |bound: &BigInt| if bound.bits() <= 256 { bound.to_string() } else { "…".to_owned() };
        write!(f, "[{}, {})", bound(&self.low), bound(&self.high))
    }
}

/// What does not depend on where the list is used.
pub(super) fn ranges(list: Tuple<'_>) -> Checked {
    check(list, false)
}

/// The same, where `-1, -1` stands for every value.
pub(super) fn ranges_or_everything(list: Tuple<'_>) -> Checked {
    check(list, true)
}

/// The type of the bounds, if the list starts with one.
pub(super) fn bound_type(list: Tuple<'_>) -> Option<TypeId> {
    list.as_int(0).map(|int| list.module().constants[int.id].ty)
}

fn check(list: Tuple<'_>, may_be_full: bool) -> Checked {
    if list.len() == 0 || !list.len().is_multiple_of(2) {
        return Err(list.wrong_len("one or more pairs of a lower and an upper bound"));
    }
    let pair = |index| Ok(Range { low: bound(list, 2 * index)?, high: bound(list, 2 * index + 1)? });
    let ranges = (0..list.len() / 2).map(pair).collect::<Checked<Vec<_>>>()?;
    for (index, range) in ranges.iter().enumerate() {
        if range.low == range.high && !(may_be_full && range.low == BigInt::from(-1)) {
            let is_extreme = range.low == BigInt::ZERO || range.low == BigInt::from(-1);
            let message = format!("the range {range} has equal bounds: the upper one is the first value left out");
            let flaw = list.flaw_at(2 * index + 1, message);
            list.only_in(if is_extreme { Releases::ALL } else { Releases::since(17) }, Err(flaw))?;
        }
        if let Some(before) = index.checked_sub(1) {
            apart(list, &ranges, before, index)?;
            if range.low <= ranges[before].low {
                let message = format!("the range {range} must come before {}, which starts higher", ranges[before]);
                return Err(list.flaw_at(2 * index, message).see(list.place(2 * before), "bounds compare as signed"));
            }
        }
    }
    // The last may wrap around to the first.
    if ranges.len() > 2 { apart(list, &ranges, 0, ranges.len() - 1) } else { Ok(()) }
}

fn bound(list: Tuple<'_>, index: usize) -> Checked<BigInt> {
    let module = list.module();
    let int = list.int(index, "each bound")?;
    let first = list.int(0, "each bound")?;
    if int.bits != first.bits {
        return Err(list.mismatch(index, "each bound", &format!("an `i{}` like the first", first.bits)));
    }
    let ConstKind::WideInt(words) = module.constants[int.id].kind else {
        return Ok(module.signed(int.id).unwrap_or(0).into());
    };
    Ok(module.wide_value(words))
}

fn apart(list: Tuple<'_>, ranges: &[Range], first: usize, second: usize) -> Checked {
    let (a, b) = (&ranges[first], &ranges[second]);
    let relation = match () {
        () if a.contains(&b.low) || b.contains(&a.low) => "overlap",
        () if a.high == b.low || b.high == a.low => "touch",
        () => return Ok(()),
    };
    let flaw = list.flaw_at(2 * second, format!("the ranges {a} and {b} {relation}: write them as one"));
    Err(flaw.see(list.place(2 * first), "the other range"))
}
