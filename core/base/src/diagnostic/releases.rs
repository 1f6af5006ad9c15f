//! Sets of LLVM releases.

/// A set of major releases, from 3 (which stands for 3.7 and its neighbours) to the newest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Releases(u32);

impl Releases {
    pub const OLDEST: u8 = 3;
    /// The oldest release whose verdict is predicted.
    pub const FIRST_COMPARED: u8 = 14;
    pub const NEWEST: u8 = 23;
    /// The releases whose verdicts are predicted, and that users can choose.
    pub const COMPARED: Self = Self::since(Self::FIRST_COMPARED);
    pub const NONE: Self = Self(0);
    pub const ALL: Self = Self::between(Self::OLDEST, Self::NEWEST);

    /// Both ends included.
    pub const fn between(first: u8, last: u8) -> Self {
        Self((u32::MAX << first) & (u32::MAX >> (31 - last)))
    }

    pub const fn since(first: u8) -> Self {
        Self::between(first, Self::NEWEST)
    }

    /// Up to and including `last`.
    pub const fn until(last: u8) -> Self {
        Self::between(Self::OLDEST, last)
    }

    pub const fn only(release: u8) -> Self {
        Self::between(release, release)
    }

    pub const fn and(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    pub const fn or(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub const fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub const fn contains(self, release: u8) -> bool {
        release <= Self::NEWEST && self.0 >> release & 1 != 0
    }

    /// From the oldest.
    pub fn iter(self) -> impl DoubleEndedIterator<Item = u8> {
        (Self::OLDEST..=Self::NEWEST).filter(move |&release| self.contains(release))
    }
}
