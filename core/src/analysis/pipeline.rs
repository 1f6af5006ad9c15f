//! Which readers and rules an input goes through.

use std::sync::Arc;

use super::{Content, Format, Input, Options};
use crate::diagnostic::{Findings, rules};
use crate::ir::Origin;
use crate::limits::MAX_INPUT_BYTES;
use crate::unwrap::Kind;
use crate::{bitcode, dxil, paste, spirv, unwrap, verify, versions};

rules! {
    "Input";
    /// irlens reads at most 256 MiB. Cut the module down, for example with `llvm-extract`.
    Error INPUT_TOO_LARGE "input-too-large" => "";
}

pub(super) fn open(bytes: Vec<u8>, options: Options, out: &mut Findings) -> (Format, Input) {
    let binary = |bytes, members, container| Input::Binary { bytes: Arc::new(bytes), members, container };
    if bytes.len() > MAX_INPUT_BYTES {
        out.report(&INPUT_TOO_LARGE, format!("the input is larger than {} MiB", MAX_INPUT_BYTES >> 20));
        return (Format::Unknown, binary(Vec::new(), Vec::new(), None));
    }
    match unwrap::open(&bytes, out) {
        Kind::Text => {
            let pasted = paste::prepare(bytes, options, out);
            let is_spirv = options.llvm.is_none() && spirv::is_assembly(pasted.readable());
            (if is_spirv { Format::SpirvText } else { Format::Text }, Input::Text(pasted))
        }
        Kind::Bitcode(members) => (Format::Bitcode, binary(bytes, members, None)),
        Kind::ShaderContainer => {
            let container = dxil::Container::read(&bytes, out);
            (Format::DxilContainer, binary(bytes, container.members(), Some(container)))
        }
        Kind::Spirv => (Format::Spirv, binary(bytes, Vec::new(), None)),
        Kind::Unsupported => (Format::Unknown, binary(bytes, Vec::new(), None)),
    }
}

pub(super) fn read(format: Format, input: &Input, options: Options, out: &mut Findings) -> Content {
    let (module, has_names) = match (format, input) {
        (Format::SpirvText, Input::Text(pasted)) => return Content::Spirv(spirv::read_text(pasted.readable(), out)),
        (Format::Spirv, Input::Binary { bytes, .. }) => return Content::Spirv(spirv::read_binary(bytes, out)),
        (_, Input::Text(pasted)) => (pasted.read(options, out), true),
        (_, Input::Binary { bytes, members, .. }) => {
            let Some(member) = members.get(options.member) else { return Content::Nothing };
            let module = bitcode::read(bytes, member, out);
            // Bitcode that is cut off before its string table has no names, and many rules go by an intrinsic's.
            let has_names = !matches!(&module.origin, Origin::Bitcode(provenance) if provenance.lost_names);
            if has_names {
                verify::verify(&module, out);
            }
            (module, has_names)
        }
    };
    if has_names && options.llvm.is_none() {
        dxil::verify(&module, input, options, out);
    }
    let verdict = versions::judge(&module, options, out);
    Content::Llvm(Box::new(module), verdict)
}
