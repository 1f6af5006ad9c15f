//! Strings as people read them. IR escapes every byte that is not ASCII.

use super::tree::Word;
use crate::ir::write_escaped;

/// IR with its escapes of UTF-8 undone: `"gr\C3\B6\C3\9Fe"` becomes `"größe"`. Where some are no text, all stay.
pub(super) fn legible(written: String) -> String {
    if written.contains('\\') { unescaped(&written).unwrap_or(written) } else { written }
}

fn unescaped(written: &str) -> Option<String> {
    let high_byte =
        |text: &str| u8::from_str_radix(text.strip_prefix('\\')?.get(..2)?, 16).ok().filter(|it| !it.is_ascii());
    let (mut text, mut rest) = (String::new(), written);
    while let Some(start) = rest.find('\\') {
        let mut bytes = Vec::new();
        text += &rest[..start];
        rest = &rest[start..];
        while let Some(byte) = high_byte(rest) {
            bytes.push(byte);
            rest = &rest[3..];
        }
        if bytes.is_empty() {
            let (kept, after) = rest.split_at(if rest.starts_with(r"\\") { 2 } else { 1 });
            text += kept;
            rest = after;
        }
        for chunk in bytes.utf8_chunks() {
            for character in chunk.valid().chars() {
                match is_unseen(character) {
                    true => write_escaped(&mut text, character.encode_utf8(&mut [0; 4]).as_bytes()),
                    false => text.push(character),
                }
            }
            // An excerpt may end within a character.
            (chunk.invalid().is_empty() || rest.starts_with('…')).then_some(())?;
        }
    }
    Some(text + rest)
}

/// Blanks and marks that would hide, or turn the text around them.
fn is_unseen(character: char) -> bool {
    character.is_control()
        || character.is_whitespace()
        || matches!(character, '\u{AD}' | '\u{61C}' | '\u{200B}'..='\u{200F}' | '\u{202A}'..='\u{202E}' | '\u{2060}'..='\u{206F}' | '\u{FEFF}')
}

/// Whether a word is in some IR, as it is written or as it is read.
pub(super) fn has(written: &str, word: &Word) -> bool {
    word.is_in(written) || !word.as_str().is_ascii() && unescaped(written).is_some_and(|text| word.is_in(&text))
}

/// The same for all of a string, of which a row shows only the start.
pub(super) fn bytes_have(bytes: &[u8], word: &Word) -> bool {
    let mut written = String::new();
    if word.as_str().contains('\\') {
        write_escaped(&mut written, bytes);
    }
    word.is_in(&written) || bytes.utf8_chunks().any(|chunk| word.is_in(chunk.valid()))
}
