//! Runs of bytes in the text ahead, measured sixteen at a time.
//!
//! Names differ in length, so a processor seldom foresees where a loop over their bytes will end.

use wide::u8x16;

/// The text ahead, in which a short token can be read with no thought for the end of the input.
pub type Window = [u8; 256];

/// How many bytes from `start` on can be part of a bare name, unless they come near the end of the window.
#[inline(always)]
pub fn name_length(window: &Window, start: usize) -> Option<usize> {
    let mut len = 0;
    loop {
        let bytes = u8x16::from_array(*window.get(start + len..)?.first_chunk()?);
        let letters = between(bytes | u8x16::splat(0x20), b'a', b'z');
        let marks = between(bytes, b'-', b'.') | between(bytes, b'$', b'$') | between(bytes, b'_', b'_');
        let run = (letters | between(bytes, b'0', b'9') | marks).to_bitmask().trailing_ones() as usize;
        if run < 16 {
            return Some(len + run);
        }
        len += 16;
    }
}

/// How many of the bytes are spaces, up to the first that is not.
#[inline(always)]
pub fn leading_spaces(bytes: [u8; 48]) -> usize {
    let mut spaces = 0;
    for (index, &chunk) in bytes.as_chunks().0.iter().enumerate() {
        spaces |= u64::from(between(u8x16::from_array(chunk), b' ', b' ').to_bitmask()) << (16 * index);
    }
    spaces.trailing_ones() as usize
}

/// All ones in each lane whose byte is in the range.
#[inline(always)]
fn between(bytes: u8x16, first: u8, last: u8) -> u8x16 {
    if first == last {
        return bytes.simd_eq(u8x16::splat(first));
    }
    let offsets = bytes - u8x16::splat(first);
    offsets.min(u8x16::splat(last - first)).simd_eq(offsets)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ir::is_name_byte;

    #[test]
    fn a_name_ends_at_the_first_byte_that_cannot_be_in_one() {
        for (byte, len) in (0..=u8::MAX).flat_map(|byte| (0..40).map(move |len| (byte, len))) {
            let mut window = [b'x'; 256];
            (window[3 + len], window[4 + len]) = (byte, b',');
            assert_eq!(name_length(&window, 3), Some(len + usize::from(is_name_byte(byte))));
        }
        assert_eq!(name_length(&[b'x'; 256], 3), None);
    }

    #[test]
    fn spaces_are_counted_across_chunks() {
        for len in 0..=48 {
            assert_eq!(leading_spaces(std::array::from_fn(|at| if at == len { b';' } else { b' ' })), len);
        }
    }
}
