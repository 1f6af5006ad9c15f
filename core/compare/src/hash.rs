//! Hashes that are the same for both modules, and in every run.

use std::hash::{BuildHasher, Hash, Hasher};

use foldhash::quality::{FixedState, FoldHasher};

pub fn hash(value: impl Hash) -> u64 {
    FixedState::default().hash_one(value)
}

/// A hash that is built up piece by piece.
pub struct Digest(FoldHasher<'static>);

impl Digest {
    pub fn of(first: impl Hash) -> Self {
        let mut digest = Self(const { &FixedState::with_seed(0) }.build_hasher());
        digest.add(first);
        digest
    }

    #[inline]
    pub fn add(&mut self, value: impl Hash) {
        value.hash(&mut self.0);
    }

    pub fn finish(&self) -> u64 {
        self.0.finish()
    }
}
