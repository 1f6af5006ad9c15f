//! What irlens refuses to work on. Each limit gets a quick diagnostic of its own.

/// The largest input, in bytes, also after decompression.
pub const MAX_INPUT_BYTES: usize = 256 << 20;

/// How deep types, constants and metadata may nest in the syntax.
pub const MAX_NESTING: u32 = 256;

/// The longest integer literal. Converting from decimal costs the square of the length.
pub const MAX_INTEGER_DIGITS: usize = 40_000;

/// How many diagnostics are shown. The rest are counted.
pub const MAX_DIAGNOSTICS: usize = 1000;
