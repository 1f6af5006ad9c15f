//! Tells formats apart by their content, and finds the bitcode inside containers.

mod foreign;
mod headers;
mod offload;
mod search;
#[cfg(test)]
mod tests;
mod wasm;

use irlens_llvm::bitcode::{self, Member};
use irlens_llvm::diagnostic::{Findings, Topic, rules};

pub(crate) static TOPICS: &[&Topic] = &[&TOPIC];

rules! {
    "Containers";
    /// The object file or archive holds machine code but no LLVM bitcode. Compilers keep bitcode only on request:
    /// Clang with `-flto`, `-fembed-bitcode` or `-emit-llvm`, and rustc with `--emit=llvm-bc` or `-C embed-bitcode=yes`.
    Error NO_BITCODE "no-bitcode" => "";
    /// The headers of an object file, an archive or a bitcode wrapper point outside the file or contradict each
    /// other, or a member's magic number is damaged. The file is cut off or was altered after it was written.
    Error DAMAGED_CONTAINER "damaged-container" => "";
    /// The file is in a format that irlens recognises but does not read, such as a compressed one. irlens reads LLVM
    /// IR as text or bitcode, objects and archives that hold bitcode, DXIL and SPIR-V.
    Error UNSUPPORTED_FORMAT "unsupported-format" => "";
}

pub(crate) enum Kind {
    Text,
    Bitcode {
        members: Vec<Member>,
        /// How many members of an archive hold no bitcode.
        skipped: usize,
    },
    ShaderContainer,
    Spirv,
    /// It may hold bitcode, which this build does not read.
    LeftOut,
    /// The reason has been reported.
    Unsupported,
}

pub(crate) fn open(bytes: &mut Vec<u8>, out: &mut Findings) -> Kind {
    if let Some(shader) = shader(bytes) {
        return shader;
    }
    if let Some(outer) = search::container(bytes) {
        if !bitcode::IS_BUILT {
            return Kind::LeftOut;
        }
        let (members, skipped) = search::members(outer, bytes, out);
        return if members.is_empty() { Kind::Unsupported } else { Kind::Bitcode { members, skipped } };
    }
    let Some(format) = foreign::recognize(bytes) else { return Kind::Text };
    out.report(&UNSUPPORTED_FORMAT, format!("this file is {}; {}", format.what, format.advice));
    Kind::Unsupported
}

/// Whether [`open`] would give [`Kind::Text`].
pub(crate) fn is_text(bytes: &[u8]) -> bool {
    shader(bytes).is_none() && search::container(bytes).is_none() && foreign::recognize(bytes).is_none()
}

fn shader(bytes: &[u8]) -> Option<Kind> {
    match bytes {
        [b'D', b'X', b'B', b'C', ..] => Some(Kind::ShaderContainer),
        [3, 2, 0x23, 7, ..] | [7, 0x23, 2, 3, ..] => Some(Kind::Spirv),
        _ => None,
    }
}
