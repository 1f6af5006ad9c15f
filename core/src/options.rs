//! The choices that a caller has.

use serde::{Deserialize, Serialize};

/// How to read the input.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Options {
    /// Judge as this release of LLVM alone would: no repair of pasted text, and no DXIL rules. Without it, the
    /// release is inferred, as it is, with a warning, for one that irlens does not know. Only the verdicts of
    /// [`versions::releases`](crate::versions::releases) are confirmed against the real tools.
    pub llvm: Option<u8>,
    /// The input is an excerpt: what it uses but does not define is taken on trust.
    pub fragment: bool,
    /// Which of [`Analysis::members`](crate::Analysis::members) to read. One past the last means the first.
    pub member: usize,
    /// Hold SPIR-V to the rules of this API too. Other formats ignore it.
    pub env: Option<crate::spirv::Environment>,
}
