//! The rules for SPIR-V, and how findings get their places.
//!
//! A finding first points at words, as bits. Only once a binary is decoded can it be listed, so the text of each
//! place is filled in at the end.

use std::ops::Range;

use super::module::Module;
use irlens_base::Span;
use irlens_base::diagnostic::{Finding, Findings, Place, Rule, rules};

rules! {
    "SPIR-V";
    /// The text is not SPIR-V assembly: an opcode or enumerant is misspelt, an operand is missing or of the wrong
    /// kind, or a number does not fit its type.
    Error SYNTAX "spirv-syntax" => "%int = OpTypeInt 32";
    /// The file ends inside its header or inside an instruction. It was probably cut short on its way here.
    Error TRUNCATED "spirv-truncated" => "OpCapability Shader\n!0x00040015 !1";
    /// The header names a version of SPIR-V that does not exist.
    Error HEADER "spirv-header" => "; Version: 2.0\nOpCapability Shader";
    /// An instruction has more or fewer words than its operands take. A number takes one word for each 32 bits.
    Error WORD_COUNT "spirv-word-count" => "%int = OpTypeInt 32 0\n%one = OpConstant %int !1 !0";
    /// An opcode, an enumerant or a version is newer than the grammar that irlens has. Its words are shown as they
    /// are, and are not checked.
    Warning UNKNOWN "spirv-unknown" => "OpUnknown(65000, 2) 7";
    /// An operand of a sampler constant has a value that stands for nothing.
    Error OPERAND "spirv-operand"
        => "OpCapability LiteralSampler\n%sampler = OpTypeSampler\n%s = OpConstantSampler %sampler None 0 !7";
    /// An id is used, but no instruction has it as its result.
    Error UNDEFINED_ID "spirv-undefined-id" => "%zero = OpConstantNull %int";
    /// Two instructions have the same result id.
    Error DUPLICATE_ID "spirv-duplicate-id" => "%t = OpTypeBool\n%t = OpTypeVoid";
    /// Types, constants and values must be defined before they are used. Only labels, functions, the operands of
    /// `OpPhi`, pointers announced by `OpTypeForwardPointer` and the targets of names and decorations may come later.
    Error EARLY_USE "spirv-early-use" => "%yes = OpConstantTrue %bool\n%bool = OpTypeBool";
    /// Every id is greater than zero and less than the bound in the header.
    Error ID_BOUND "spirv-id-bound" => "%0 = OpTypeBool";
    /// A type, a constant or an operation needs a capability that the module does not declare.
    Error CAPABILITY "spirv-capability" => "%long = OpTypeInt 64 0";
    /// Types and constants belong to the module, and stand before its first function.
    Error PLACEMENT "spirv-placement"
        => "%void = OpTypeVoid\n%fn = OpTypeFunction %void\n%f = OpFunction %void None %fn\n%bool = OpTypeBool";
    /// A type has an impossible width, length or part, or is declared twice, or an id that is no type stands for one.
    Error TYPE "spirv-type" => "%bool = OpTypeBool\n%mask = OpTypeVector %bool 5";
    /// Each opcode makes constants of one kind of type: `OpConstantTrue` a Boolean, `OpConstant` a number, and so on.
    Error CONSTANT_TYPE "spirv-constant-type" => "%int = OpTypeInt 32 0\n%yes = OpConstantTrue %int";
    /// A number of 8 or 16 bits fills the rest of its word with zeros or, if its type is signed, with its sign.
    Error HIGH_BITS "spirv-high-bits" => "OpCapability Int8\n%byte = OpTypeInt 8 0\n%b = OpConstant %byte !0x100";
    /// `OpConstantNull` needs a type that has a null value. Void, images, samplers, runtime arrays and whatever holds
    /// them have none.
    Error NULL "spirv-null" => "%void = OpTypeVoid\n%nothing = OpConstantNull %void";
    /// A composite constant lists one constituent for each component, column, element or member of its type.
    Error COMPOSITE_COUNT "spirv-composite-count"
        => "%b = OpTypeBool\n%pair = OpTypeVector %b 2\n%yes = OpConstantTrue %b\n%c = OpConstantComposite %pair %yes";
    /// A constituent is a constant of exactly the type of its place. Only a specialisation composite may hold
    /// specialisation constants.
    Error CONSTITUENT "spirv-constituent"
        => "%b = OpTypeBool\n%s = OpTypeStruct %b\n%yes = OpSpecConstantTrue %b\n%c = OpConstantComposite %s %yes";
    /// `OpSpecConstantOp` applies only a fixed list of operations, mostly on integers and Booleans.
    Error SPEC_OPERATION "spirv-spec-operation"
        => "%b = OpTypeBool\n%yes = OpConstantTrue %b\n%c = OpSpecConstantOp %b CopyObject %yes";
    /// `SpecId` decorates `OpSpecConstant`, `OpSpecConstantTrue` or `OpSpecConstantFalse`, and nothing else.
    Error SPEC_ID "spirv-spec-id" => "OpDecorate %yes SpecId 0\n%b = OpTypeBool\n%yes = OpConstantTrue %b";
}

/// The place of a run of words.
pub(super) fn words(range: Range<u32>) -> Place {
    Place::Bits(Span { start: range.start.saturating_mul(32), end: range.end.saturating_mul(32) })
}

pub(super) trait ReportWords {
    /// Reports a finding on a run of words.
    fn at_words(&mut self, rule: &'static Rule, range: Range<u32>, message: impl Into<String>) -> &mut Finding;
}

impl ReportWords for Findings {
    fn at_words(&mut self, rule: &'static Rule, range: Range<u32>, message: impl Into<String>) -> &mut Finding {
        self.report(rule, message).at(words(range), "")
    }
}

/// Gives the places that [`words`] made their text.
pub(super) fn locate(module: &Module, findings: &mut [Finding]) {
    for (place, _) in findings.iter_mut().flat_map(|finding| &mut finding.labels) {
        let Place::Bits(bits) = *place else { continue };
        let range = bits.start / 32..bits.end / 32;
        if let Some(text) = module.span(range.clone()) {
            *place = if module.bits(range).is_some() { Place::Both { text, bits } } else { Place::Text(text) };
        }
    }
}
