//! The codes for operators and their flags, which instructions and constant expressions share.

use super::words::{Result, bit, choose, malformed};
use crate::ir::{Align, Flags, FloatPredicate, IntPredicate, Opcode, Ordering, Predicate};

#[rustfmt::skip]
pub(crate) const CASTS: &[Opcode] = {
    use Opcode::*;
    &[
        Trunc, ZExt, SExt, FpToUi, FpToSi, UiToFp, SiToFp, FpTrunc, FpExt, PtrToInt, IntToPtr, BitCast, AddrSpaceCast,
        PtrToAddr,
    ]
};

pub(crate) const BINARY: &[Opcode] = {
    use Opcode::*;
    &[Add, Sub, Mul, UDiv, SDiv, URem, SRem, Shl, LShr, AShr, And, Or, Xor]
};

/// Integers and floats share their codes.
#[inline]
pub(super) fn binary_opcode(code: u64, is_float: bool) -> Result<Opcode> {
    Ok(match (choose(BINARY, code, "binary operator")?, is_float) {
        (Opcode::Add, true) => Opcode::FAdd,
        (Opcode::Sub, true) => Opcode::FSub,
        (Opcode::Mul, true) => Opcode::FMul,
        (Opcode::SDiv, true) => Opcode::FDiv,
        (Opcode::SRem, true) => Opcode::FRem,
        (opcode, _) => opcode,
    })
}

#[inline]
pub(super) fn comparison(code: u64) -> Result<(Opcode, Predicate)> {
    const FIRST_INTEGER: u64 = 32;
    match code.checked_sub(FIRST_INTEGER) {
        Some(index) if index < IntPredicate::ALL.len() as u64 => {
            Ok((Opcode::ICmp, Predicate::Int(IntPredicate::ALL[index as usize])))
        }
        _ => Ok((Opcode::FCmp, Predicate::Float(choose(FloatPredicate::ALL, code, "predicate")?))),
    }
}

/// The meaning of a flags operand, which depends on the opcode.
#[inline]
pub(super) fn flags(opcode: Opcode, word: u64) -> Flags {
    if word == 0 {
        return Flags::empty();
    }
    if opcode == Opcode::UiToFp {
        return flag_if(Flags::NNEG, word & 1) | flags(Opcode::SiToFp, word >> 1);
    }
    let bits: &[Flags] = match opcode.leading_flags() {
        // The lowest bit is the "unsafe algebra" of LLVM 5 and before.
        Flags::FAST => &[
            Flags::FAST,
            Flags::NNAN,
            Flags::NINF,
            Flags::NSZ,
            Flags::ARCP,
            Flags::CONTRACT,
            Flags::AFN,
            Flags::REASSOC,
        ],
        // `inbounds` implies `nusw`, which is then not written.
        _ if opcode == Opcode::GetElementPtr && bit(word, 0) => &[Flags::INBOUNDS, Flags::empty(), Flags::NUW],
        _ if opcode == Opcode::GetElementPtr => &[Flags::INBOUNDS, Flags::NUSW, Flags::NUW],
        allowed if allowed.contains(Flags::NSW) => &[Flags::NUW, Flags::NSW],
        only => &[only],
    };
    (0..).zip(bits).filter(|&(index, _)| bit(word, index)).map(|(_, &flag)| flag).collect()
}

#[inline]
pub(super) fn flag_if(flag: Flags, word: u64) -> Flags {
    if word == 0 { Flags::empty() } else { flag }
}

/// One more than the exponent, or zero for none.
#[inline]
pub(super) fn alignment(word: u64) -> Result<Option<Align>> {
    match word {
        0 => Ok(None),
        1..=33 => Ok(Align::from_bytes(1 << (word - 1))),
        _ => Err(malformed(format!("asks for an alignment of 2^{} bytes, and the most is 2^32", word - 1))),
    }
}

pub(super) fn ordering(code: u64) -> Result<Ordering> {
    let index = code.checked_sub(1).ok_or_else(|| malformed("is atomic but has no ordering"))?;
    Ok(Ordering::ALL[index.min(Ordering::SeqCst as u64) as usize])
}
