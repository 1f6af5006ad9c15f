//! Counts a shader's instructions by the kind of work that they do.

use std::collections::BTreeMap;

use irlens_llvm::ir::{Body, Inst, Module, Opcode};

use crate::operations::{Operation, callee, performed};

/// For each kind, how often each instruction or operation occurs.
pub(super) type Counts = BTreeMap<&'static str, BTreeMap<&'static str, u32>>;

/// An operation is of the first kind that has a part of its class's name, in lower case.
#[rustfmt::skip]
const KINDS: &[(&str, &[&str])] = &[
    ("Barriers", &["barrier"]),
    ("Linear algebra", &["linalg"]),
    ("Work graphs", &["node", "outputcomplete", "incrementoutput", "inputrecord", "crossgroup", "recursionlevels"]),
    ("Handles", &["handle"]),
    ("Atomics", &["atomic", "counter"]),
    ("Constant buffer loads", &["cbuffer"]),
    ("Texture and buffer queries", &["getdimensions", "calculatelod", "getsample", "fullymapped"]),
    ("Texture and buffer stores", &["bufferstore", "vectorstore", "texturestore", "samplerfeedback"]),
    ("Texture and buffer loads", &["bufferload", "vectorload", "textureload"]),
    ("Inputs and outputs", &["loadinput", "output", "patchconstant", "eval", "attributeat", "stream", "mesh", "indices"]),
    ("System values", &["sampleindex", "threadid", "groupid", "coverage", "gsinstance", "primitiveid", "viewid", "location", "helperlane"]),
    ("Samples", &["sample", "gather"]),
    ("Wave and quad operations", &["wave", "quad"]),
    ("Ray tracing", &["ray", "hit", "object", "instance", "index", "callshader", "reorder", "cluster"]),
    ("Conversions", &["bitcast", "legacy", "double", "pack4x8"]),
    ("Control flow", &["discard"]),
];

pub(super) fn count(module: &Module) -> Counts {
    let mut counts = Counts::new();
    for (_, body) in module.bodies() {
        for (kind, name) in body.insts.iter().filter_map(|(_, inst)| classify(module, body, inst)) {
            *counts.entry(kind).or_default().entry(name).or_default() += 1;
        }
    }
    counts
}

/// `None` for the marks of debug information and lifetimes, which do no work.
fn classify(module: &Module, body: &Body, inst: &Inst) -> Option<(&'static str, &'static str)> {
    use Opcode::*;
    let is_float =
        body.operands_of(inst).last().is_some_and(|&last| module.scalar(body.type_of(module, last)).is_float());
    let arithmetic = if is_float { "Floating-point arithmetic" } else { "Integer arithmetic" };
    if let Some((operation, _)) = performed(module, body, inst) {
        return Some((kind_of(operation).unwrap_or(arithmetic), operation.name));
    }
    let kind = match inst.opcode {
        _ if callee(module, body, inst)
            .is_some_and(|id| module.name_bytes(module.globals[id].name).starts_with(b"llvm.")) =>
        {
            return None;
        }
        AtomicRmw | CmpXchg => "Atomics",
        Alloca | Load | Store | GetElementPtr => "Local and groupshared memory",
        ICmp | FCmp | Select => "Comparisons and selections",
        Phi | ExtractValue | ExtractElement | InsertElement | ShuffleVector => "Moves",
        opcode if opcode.is_terminator() || opcode == Call => "Control flow",
        opcode if opcode.is_cast() => "Conversions",
        opcode if opcode.is_binary() => arithmetic,
        _ => "Other",
    };
    Some((kind, inst.opcode.name()))
}

fn kind_of(operation: &Operation) -> Option<&'static str> {
    let class = operation.class.to_ascii_lowercase();
    let listed = KINDS.iter().find(|(_, parts)| parts.iter().any(|part| class.contains(part)));
    match listed {
        _ if operation.name.starts_with("Deriv") => Some("Derivatives"),
        _ if operation.operands.len() == 1 && listed.is_none() => Some("Other"),
        listed => listed.map(|(kind, _)| *kind),
    }
}
