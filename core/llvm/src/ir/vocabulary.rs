//! The closed sets of keywords.

/// Declares an enum whose variants each have one spelling, with `ALL`, `name`, `from_name` and `Display`.
macro_rules! vocabulary {
    ($(#[$meta:meta])* $type:ident { $($(#[$variant_meta:meta])* $variant:ident = $name:literal,)* }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum $type { $($(#[$variant_meta])* $variant,)* }

        impl $type {
            pub const ALL: &[Self] = &[$(Self::$variant,)*];

            pub const fn name(self) -> &'static str {
                Self::NAMES[self as usize]
            }

            const NAMES: &[&str] = &[$($name,)*];

            #[inline]
            #[allow(dead_code, reason = "some vocabularies are only printed, or read through `ALL`")]
            pub fn from_name(name: &str) -> Option<Self> {
                Self::from_bytes(name.as_bytes())
            }

            #[inline]
            pub fn from_bytes(name: &[u8]) -> Option<Self> {
                $crate::ir::position!(name, $type::NAMES).map(|position| Self::ALL[position])
            }
        }

        impl std::fmt::Display for $type {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.write_str(self.name())
            }
        }
    };
}
pub(crate) use vocabulary;

/// The position of a word in a constant list, by a hash table that is built while compiling.
///
/// A `match` would do natively, but a build for size compares with each arm in turn.
macro_rules! position {
    ($word:expr, $names:expr) => {{
        const SLOTS: [u8; ($names.len() * 4).next_power_of_two()] = $crate::ir::hash_slots($names);
        $crate::ir::find_slot($word, $names, &SLOTS)
    }};
}
pub(crate) use position;

/// Each slot holds one more than a name's position, or zero. A name takes the first free slot from its hash on.
pub const fn hash_slots<const N: usize>(names: &[&str]) -> [u8; N] {
    assert!(names.len() < u8::MAX as usize);
    let (mut slots, mut position) = ([0; N], 0);
    while position < names.len() {
        let mut slot = hash(names[position].as_bytes()) % N;
        while slots[slot] != 0 {
            slot = (slot + 1) % N;
        }
        position += 1;
        slots[slot] = position as u8;
    }
    slots
}

#[inline]
pub fn find_slot(word: &[u8], names: &[&str], slots: &[u8]) -> Option<usize> {
    let mut slot = hash(word);
    loop {
        let position = usize::from(slots[slot & (slots.len() - 1)]).checked_sub(1)?;
        if names[position].as_bytes() == word {
            return Some(position);
        }
        slot += 1;
    }
}

#[inline(always)]
const fn hash(word: &[u8]) -> usize {
    let [first, .., last] = *word else { return 0 };
    let sample = u32::from_le_bytes([first, word[word.len() / 2], last, word.len() as u8]);
    (sample.wrapping_mul(0x9E37_79B1) >> 22) as usize
}

#[cfg(test)]
mod tests {
    use crate::ir::AttrKind;

    #[test]
    fn finds_each_name_and_no_neighbour() {
        for &kind in AttrKind::ALL {
            assert_eq!(AttrKind::from_name(kind.name()), Some(kind));
            assert_eq!(AttrKind::from_name(&kind.name().replacen(|_| true, "?", 2)), None);
        }
        assert_eq!(AttrKind::from_name(""), None);
    }
}
