use proptest::prelude::*;

use super::abbreviation::{Field, Tail};
use super::writer::Writer;
use super::*;

/// The code and operands of every record in one top-level block, or the first fault.
fn records(bytes: &[u8]) -> Result<Vec<(u32, Vec<u64>)>, Fault> {
    let (mut cursor, mut record, mut found) = (Cursor::new(bytes, 0), Record::default(), Vec::new());
    loop {
        match cursor.next(&mut record)? {
            Entry::Record => {
                let blob = record.blob.unwrap_or_default().iter().map(|&byte| u64::from(byte));
                found.push((record.code, record.operands.iter().copied().chain(blob).collect()));
            }
            Entry::End if cursor.depth() == 0 => return Ok(found),
            _ => {}
        }
    }
}

fn block(content: impl FnOnce(&mut Writer) -> &mut Writer) -> Vec<u8> {
    Writer::default().block(8, content).bytes()
}

#[test]
fn every_encoding_is_decoded() {
    let bytes = block(|w| {
        let fields = [Field::Literal(7), Field::Fixed(3), Field::Variable(4), Field::Fixed(0)];
        w.abbreviation(&fields, Tail::Array(Field::Char6)).abbreviation(&[Field::Fixed(5)], Tail::Blob);
        w.id(4).fixed(5, 3).variable(1000, 4).variable(2, 6).fixed(0, 6).fixed(63, 6);
        w.id(5).fixed(9, 5).variable(2, 6).align().fixed(0xBEEF, 16).align()
    });
    assert_eq!(records(&bytes), Ok(vec![(7, vec![5, 1000, 0, 97, 95]), (9, vec![0xEF, 0xBE])]));
}

#[test]
fn shared_abbreviations_are_numbered_before_a_blocks_own() {
    let bytes = block(|w| {
        w.block(BLOCK_INFO, |w| w.record(SET_BLOCK_ID, &[9]).abbreviation(&[Field::Literal(20)], Tail::None));
        w.block(9, |w| w.abbreviation(&[Field::Literal(21)], Tail::None).id(5).id(4))
    });
    assert_eq!(records(&bytes), Ok(vec![(SET_BLOCK_ID, vec![9]), (21, vec![]), (20, vec![])]));
}

#[test]
fn an_abbreviation_ends_with_its_block() {
    let bytes = block(|w| w.block(9, |w| w.abbreviation(&[Field::Literal(1)], Tail::None)).id(4));
    assert_eq!(records(&bytes), Err(Fault::UnknownAbbreviation(4)));
}

#[test]
fn an_ill_formed_abbreviation_matters_only_when_it_is_used() {
    let unused = block(|w| w.abbreviation(&[Field::Literal(1)], Tail::Unusable("")));
    assert!(records(&unused).is_ok());
    let used = block(|w| w.abbreviation(&[Field::Literal(1)], Tail::Unusable("")).id(4));
    assert!(matches!(records(&used), Err(Fault::BadAbbreviation(_))));
}

#[test]
fn lengths_are_bounded_by_the_input() {
    let huge = block(|w| w.id(UNABBREVIATED).variable(1, 6).variable(1 << 40, 6));
    assert_eq!(records(&huge), Err(Fault::PastEndOfBlock));
    let weightless = block(|w| w.abbreviation(&[Field::Literal(1)], Tail::Array(Field::Fixed(0))).id(4));
    assert!(matches!(records(&weightless), Err(Fault::BadAbbreviation(_))));
    let literals = block(|w| (0..2000).fold(w.abbreviation(&[Field::Literal(1); 100], Tail::None), |w, _| w.id(4)));
    assert_eq!(records(&literals), Err(Fault::TooManyOperands));
}

#[test]
fn a_file_cut_anywhere_is_called_truncated() {
    let bytes = block(|w| w.record(1, &[1, 2, 3]).block(9, |w| w.record(2, &[u64::MAX])).record(3, &[]));
    for length in 0..bytes.len() {
        assert_eq!(records(&bytes[..length]), Err(Fault::Truncated), "cut at byte {length}");
    }
}

proptest! {
    #[test]
    fn variable_width_numbers_round_trip(value: u64, shift in 0..64u32, width in 2..=32u32, offset in 0..8u32) {
        let bytes = Writer::default().fixed(0, offset).variable(value >> shift, width).fixed(5, 3).bytes();
        let mut bits = Bits::new(&bytes, offset.into());
        prop_assert_eq!(bits.variable(width), Ok(value >> shift));
        prop_assert_eq!(bits.fixed(3), 5);
    }
}
