//! The user's text, made safe to show.

use std::borrow::Cow;

/// Whether a character could make a terminal do something other than show it.
pub fn is_unsafe(character: char) -> bool {
    character.is_control() || matches!(character, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
}

/// One line of text from the input, fit for a terminal.
pub fn plain(text: &str) -> Cow<'_, str> {
    if text.contains(is_unsafe) { text.replace(is_unsafe, "\u{FFFD}").into() } else { text.into() }
}
