//! The parts of a container that describe a shader to the runtime, without its code.

pub(super) mod legacy;
pub(super) mod pipeline;
pub(super) mod runtime;
pub(super) mod signature;

/// Names in these parts are short. A longer one is cut, since any number of records can share it.
const MAX_NAME_BYTES: usize = 1024;

/// The `N` little-endian words at `offset`.
pub(super) fn words<const N: usize>(bytes: &[u8], offset: usize) -> Option<[u32; N]> {
    let chunks = bytes.get(offset..)?.as_chunks().0.first_chunk::<N>()?;
    Some(chunks.map(u32::from_le_bytes))
}

/// The string at `offset`, which ends with a zero.
fn string(bytes: &[u8], offset: u32) -> Option<String> {
    let bytes = bytes.get(offset as usize..)?.chunks(MAX_NAME_BYTES).next()?;
    Some(String::from_utf8_lossy(bytes.split(|&byte| byte == 0).next()?).into_owned())
}

/// `count` records of `size` bytes each, from `offset` on.
fn records(bytes: &[u8], offset: u32, count: u32, size: u32) -> Option<std::slice::Chunks<'_, u8>> {
    let all = bytes.get(offset as usize..)?.get(..(count as usize).checked_mul(size as usize)?)?;
    (size > 0 || count == 0).then(|| all.chunks(size.max(1) as usize))
}

/// A run of registers that a part says is bound.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Bound {
    pub class: crate::ResourceClass,
    pub space: u32,
    pub first: u32,
    pub last: u32,
}

impl std::fmt::Display for Bound {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let count = if self.last == u32::MAX { u32::MAX } else { self.last.wrapping_sub(self.first).wrapping_add(1) };
        out.write_str(&self.class.binding(self.first, count, self.space))
    }
}
