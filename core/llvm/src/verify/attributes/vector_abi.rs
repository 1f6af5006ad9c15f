//! The names of the Vector Function ABI: `_ZGV`, instruction set, mask, lanes, parameters, `_`, `scalar(vector)`.

use crate::ir::{Module, Signature, Type, TypeId};

/// Whether `name` is well formed and has as many parameters as the scalar function.
pub(super) fn is_variant(module: &Module, name: &str, scalar: Signature) -> bool {
    let Some(variant) = Variant::parse(name) else { return false };
    let params = &module.type_lists[scalar.params];
    if variant.is_vector.len() != params.len() {
        return false;
    }
    // The number of scalable lanes follows from the widths of the types that become vectors.
    let widened = params.iter().zip(&variant.is_vector).filter(|(_, is_vector)| **is_vector).map(|(ty, _)| ty);
    let results = module.fields(scalar.result).unwrap_or(std::slice::from_ref(&scalar.result));
    let mut widened = widened.chain(results.iter().filter(|&&ty| ty != TypeId::VOID)).peekable();
    let is_lane = |&ty: &TypeId| match module.ty(ty) {
        Type::Int(bits) => matches!(bits, 8 | 16 | 32 | 64),
        Type::Float(kind) => kind.bits() <= 64,
        other => other.is_pointer(),
    };
    !variant.is_scalable || widened.peek().is_some() && widened.all(is_lane)
}

struct Variant {
    is_scalable: bool,
    /// For each parameter.
    is_vector: Vec<bool>,
}

impl Variant {
    fn parse(name: &str) -> Option<Self> {
        let rest = name.strip_prefix("_ZGV")?;
        let (set, rest) = rest.split_at_checked(if rest.starts_with("_LLVM_") { 6 } else { 1 })?;
        let mut rest = rest.strip_prefix(['M', 'N'])?;
        let is_scalable = take(&mut rest, "x");
        let has_lanes = if is_scalable { matches!(set, "s" | "r") } else { number(&mut rest)? > 0 };
        let mut is_vector = Vec::new();
        while !take(&mut rest, "_") {
            is_vector.push(parameter(&mut rest)?);
        }
        let (scalar, vector) = match rest.split_once('(') {
            Some((scalar, vector)) => (scalar, vector.strip_suffix(')')?),
            // LLVM's own variants must say which function implements them.
            None => (rest, if set == "_LLVM_" { "" } else { name }),
        };
        let is_complete = has_lanes && !is_vector.is_empty() && !scalar.is_empty() && !vector.is_empty();
        is_complete.then_some(Self { is_scalable, is_vector })
    }
}

/// Reads one parameter, and returns whether it is a vector.
fn parameter(rest: &mut &str) -> Option<bool> {
    let is_vector = take(rest, "v");
    if !is_vector && !take(rest, "u") {
        *rest = rest.strip_prefix(['l', 'R', 'L', 'U'])?;
        if take(rest, "s") {
            number(rest)?;
        } else {
            take(rest, "n");
            number(rest);
        }
    }
    (!take(rest, "a") || number(rest)?.is_power_of_two()).then_some(is_vector)
}

fn take(rest: &mut &str, prefix: &str) -> bool {
    rest.strip_prefix(prefix).map(|after| *rest = after).is_some()
}

fn number(rest: &mut &str) -> Option<u32> {
    let digits;
    (digits, *rest) = rest.split_at(rest.bytes().take_while(u8::is_ascii_digit).count());
    digits.parse().ok()
}
