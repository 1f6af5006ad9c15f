//! Tells formats apart by their content, and finds the bitcode inside containers.

use std::ops::Range;

use crate::diagnostic::{Findings, Topic};

pub(crate) static TOPICS: &[&Topic] = &[];

pub(crate) enum Kind {
    Text,
    Bitcode(Vec<Member>),
    ShaderContainer,
    Spirv,
    /// The reason has been reported.
    Unsupported,
}

/// One module of bitcode.
#[derive(Clone, Debug)]
pub(crate) struct Member {
    pub name: String,
    /// Its bitstream, in bytes of the file.
    pub range: Range<usize>,
    /// Which of the stream's modules it is.
    pub index: usize,
}

pub(crate) fn open(bytes: &[u8], _out: &mut Findings) -> Kind {
    match bytes {
        [b'B', b'C', 0xC0, 0xDE, ..] => {
            Kind::Bitcode(vec![Member { name: String::new(), range: 0..bytes.len(), index: 0 }])
        }
        [b'D', b'X', b'B', b'C', ..] => Kind::ShaderContainer,
        [3, 2, 0x23, 7, ..] | [7, 0x23, 2, 3, ..] => Kind::Spirv,
        _ => Kind::Text,
    }
}
