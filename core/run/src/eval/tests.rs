use irlens_llvm::ir::{Flags, FloatKind, Module, Opcode, Origin};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::{float, integer};
use crate::value::{Number, mask};
use crate::{Cell, Limits, Machine};

fn opcodes() -> impl Strategy<Value = Opcode> {
    let is_integer = |opcode: &Opcode| opcode.is_binary() && !opcode.is_float_arithmetic();
    prop::sample::select(Opcode::ALL.iter().copied().filter(is_integer).collect::<Vec<_>>())
}

fn words() -> impl Strategy<Value = u64> {
    prop_oneof![
        any::<u64>(),
        0..70u64,
        (0..64u32, -1..2i64).prop_map(|(bit, near)| (1u64 << bit).wrapping_add_signed(near))
    ]
}

/// `None` for poison and undefined behaviour.
fn general(opcode: Opcode, flags: Flags, width: u32, a: Cell, b: Cell) -> Option<Cell> {
    let module = Module::new(Origin::Text { spellings: Vec::new() });
    let mut machine = Machine::new(&module, Limits::default());
    if matches!(opcode, Opcode::UDiv | Opcode::SDiv | Opcode::URem | Opcode::SRem) {
        machine.check_division(opcode, &[a], &[b], width).ok()?;
    }
    let result = machine.arithmetic(opcode, flags, &Number::new(&[a], width), &Number::new(&[b], width))[0];
    Some(result).filter(|cell| !cell.is_poison())
}

proptest! {
    #![proptest_config(Config { cases: 3000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn the_short_cut_changes_no_result(opcode in opcodes(), flags: u32, width in 1..=64u32, a in words(), b in words()) {
        let flags = Flags::from_bits_truncate(flags) & opcode.leading_flags();
        let (a, b) = (a & mask(width), b & mask(width));
        let quick = integer::quick(opcode, flags, width, a, b).map(Cell::new);
        prop_assert_eq!(quick, general(opcode, flags, width, Cell::new(a), Cell::new(b)));
    }

    #[test]
    fn defined_bits_do_not_depend_on_undefined_ones(opcode in opcodes(), a: u8, b: u8, holes in (words(), words())) {
        let holed = |bits: u8, undef: u64| Cell { bits: u64::from(bits) & !undef, undef: undef & 0xFF, mark: 0 };
        let partial = general(opcode, Flags::empty(), 8, holed(a, holes.0), holed(b, holes.1));
        if let (Some(partial), Some(whole)) = (partial, integer::quick(opcode, Flags::empty(), 8, a.into(), b.into())) {
            prop_assert_eq!(partial.bits, whole & !partial.undef);
        }
    }

    #[test]
    fn exact_numbers_round_as_the_processor_does(a in words(), b: u64, c: u64) {
        let [x, y, z] = [a, b, c].map(f64::from_bits);
        prop_assume!(!x.is_nan() && !x.mul_add(y, z).is_nan());
        prop_assert_eq!(float::convert(FloatKind::Double, a.into(), FloatKind::Single), u128::from((x as f32).to_bits()));
        prop_assert_eq!(float::fused_exactly(FloatKind::Double, [a, b, c].map(u128::from)), u128::from(x.mul_add(y, z).to_bits()));
    }
}
