//! The operands of one record, and what can be wrong with them.

/// Why a record means nothing, as the end of a sentence that starts with its name.
#[derive(Debug)]
pub(super) struct Problem(pub(super) Box<Reason>);

#[derive(Debug)]
pub(super) enum Reason {
    Malformed(String),
    /// A code, named here, that no release up to the newest known one has given a meaning.
    Unknown(String),
    /// The record is one too many of those that ask for much more memory than they take in the file.
    TooCostly,
}

pub(super) type Result<T = ()> = std::result::Result<T, Problem>;

#[cold]
pub(super) fn malformed(why: impl Into<String>) -> Problem {
    Problem(Box::new(Reason::Malformed(why.into())))
}

#[cold]
pub(super) fn unknown(what: &str, code: impl Into<u64>) -> Problem {
    Problem(Box::new(Reason::Unknown(format!("{what} {}", code.into()))))
}

#[cold]
pub(super) fn undefined(what: &str, id: u64) -> Problem {
    malformed(format!("refers to {what} {id}, which does not exist"))
}

#[cold]
fn too_short() -> Problem {
    malformed("has too few operands")
}

/// The entry of `table` that `code` names.
#[inline]
pub(super) fn choose<T: Copy>(table: &[T], code: u64, what: &str) -> Result<T> {
    lookup(table, code).ok_or_else(|| unknown(what, code))
}

#[inline]
pub(super) fn lookup<T: Copy>(table: &[T], index: u64) -> Option<T> {
    table.get(usize::try_from(index).ok()?).copied()
}

/// A signed number is stored with its sign in the lowest bit, and "minus zero" is the least `i64`.
#[inline]
pub(crate) fn unrotate(word: u64) -> i64 {
    match word {
        1 => i64::MIN,
        _ if word & 1 == 0 => (word >> 1) as i64,
        _ => -((word >> 1) as i64),
    }
}

#[inline]
pub(super) fn bit(word: u64, index: u32) -> bool {
    word >> index & 1 == 1
}

/// The operands that are still to be read.
#[derive(Clone, Copy)]
pub(super) struct Words<'r>(pub(super) &'r [u64]);

impl<'r> Words<'r> {
    #[inline]
    pub(super) fn len(self) -> usize {
        self.0.len()
    }

    #[inline]
    pub(super) fn is_empty(self) -> bool {
        self.0.is_empty()
    }

    #[inline]
    pub(super) fn next(&mut self) -> Result<u64> {
        self.optional().ok_or_else(too_short)
    }

    /// Records grow at the end, so an old one simply lacks its later operands.
    #[inline]
    pub(super) fn optional(&mut self) -> Option<u64> {
        self.0.split_off_first().copied()
    }

    #[inline]
    pub(super) fn or_zero(&mut self) -> u64 {
        self.optional().unwrap_or(0)
    }

    pub(super) fn small(&mut self, what: &str) -> Result<u32> {
        let word = self.next()?;
        u32::try_from(word).map_err(|_| malformed(format!("gives {word} as {what}, which is too large")))
    }

    pub(super) fn take(&mut self, count: u64) -> Result<&'r [u64]> {
        self.0.split_off(..usize::try_from(count).unwrap_or(usize::MAX)).ok_or_else(too_short)
    }

    /// A length, then that many operands.
    pub(super) fn counted(&mut self) -> Result<&'r [u64]> {
        let count = self.next()?;
        self.take(count)
    }

    pub(super) fn until_zero(&mut self) -> Result<&'r [u64]> {
        let length = self.0.iter().position(|&word| word == 0).ok_or_else(|| malformed("has a string with no end"))?;
        let text = self.take(length as u64)?;
        self.optional();
        Ok(text)
    }

    #[inline]
    pub(super) fn end(self) -> Result {
        if self.is_empty() { Ok(()) } else { Err(malformed("has too many operands")) }
    }
}
