//! The name of an overloaded intrinsic, which ends in the types that it is overloaded on.

use crate::ir::{FloatKind, Module, Name, Type, TypeId};

/// Shared parts can make a type exponentially long. This also bounds the depth, since each level writes something.
const LONGEST_NAME: usize = 500;

/// Nothing if the name would be too long, or if LLVM would make up a part of it.
pub(crate) fn mangled_name(module: &Module, name: &str, types: &[TypeId]) -> Option<String> {
    let mut out = format!("llvm.{name}");
    for &ty in types {
        out.push('.');
        write_type(module, ty, &mut out)?;
    }
    Some(out)
}

fn write_type(module: &Module, id: TypeId, out: &mut String) -> Option<()> {
    let mut wrap = |before: &str, inner: &[TypeId], after: &str| {
        out.push_str(before);
        for &ty in inner {
            (out.len() < LONGEST_NAME).then_some(())?;
            write_type(module, ty, out)?;
        }
        out.push_str(after);
        (out.len() < LONGEST_NAME).then_some(())
    };
    match module.ty(id) {
        Type::Void => wrap("isVoid", &[], ""),
        Type::Metadata => wrap("Metadata", &[], ""),
        Type::X86Mmx => wrap("x86mmx", &[], ""),
        Type::X86Amx => wrap("x86amx", &[], ""),
        Type::Int(bits) => wrap(&format!("i{bits}"), &[], ""),
        Type::Byte(bits) => wrap(&format!("b{bits}"), &[], ""),
        Type::Float(FloatKind::BFloat) => wrap("bf16", &[], ""),
        Type::Float(FloatKind::DoubleDouble) => wrap("ppcf128", &[], ""),
        Type::Float(kind) => wrap(&format!("f{}", kind.bits()), &[], ""),
        Type::Pointer { space, pointee } => wrap(&format!("p{space}"), pointee.as_slice(), ""),
        Type::Array { len, element } => wrap(&format!("a{len}"), &[element], ""),
        Type::Vector { len, element, scalable: false } => wrap(&format!("v{len}"), &[element], ""),
        Type::Vector { len, element, scalable: true } => wrap(&format!("nxv{len}"), &[element], ""),
        Type::Struct { fields, .. } => wrap("sl_", &module.type_lists[fields], "s"),
        Type::Named(named) => match module.structs[named].name {
            Name::Text(name) => wrap(&format!("s_{}", str::from_utf8(module.bytes(name)).ok()?), &[], "s"),
            Name::Number(_) | Name::None => None,
        },
        Type::Function(signature) => {
            wrap("f_", &[signature.result], "")?;
            wrap("", &module.type_lists[signature.params], if signature.variadic { "varargf" } else { "f" })
        }
        Type::Target { name, types, numbers } => {
            wrap("t", &[], str::from_utf8(module.bytes(name)).ok()?)?;
            module.type_lists[types].iter().try_for_each(|&ty| wrap("_", &[ty], ""))?;
            module.number_lists[numbers].iter().try_for_each(|number| wrap(&format!("_{number}"), &[], ""))?;
            wrap("t", &[], "")
        }
        Type::Error | Type::Label | Type::Token => None,
    }
}
