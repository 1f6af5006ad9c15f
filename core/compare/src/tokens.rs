//! Cuts a line of LLVM IR or SPIR-V assembly into words, strings and single marks, whatever is wrong with it.

use std::ops::Range;

use irlens_llvm::ir::is_name_byte;

/// A sigil belongs to the name after it. Blanks and comments give no token.
pub fn tokens(text: &str) -> impl Iterator<Item = Range<usize>> {
    let bytes = text.as_bytes();
    let until = move |from: usize, is_end: fn(u8) -> bool| {
        bytes[from..].iter().position(|&byte| is_end(byte)).map_or(bytes.len(), |length| from + length)
    };
    let mut at = 0;
    std::iter::from_fn(move || {
        at = until(at, |byte| !byte.is_ascii_whitespace());
        while *bytes.get(at)? == b';' {
            at = until(until(at, |byte| byte == b'\n'), |byte| !byte.is_ascii_whitespace());
        }
        let start = at;
        at += usize::from(matches!(bytes[at], b'%' | b'@' | b'!' | b'#'));
        at = match bytes.get(at) {
            Some(b'"') => (until(at + 1, |byte| byte == b'"') + 1).min(bytes.len()),
            _ => until(at, |byte| byte.is_ascii() && byte != b'+' && !is_name_byte(byte)).max(start + 1),
        };
        Some(start..at)
    })
}
