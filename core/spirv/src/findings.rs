//! The rules for SPIR-V, and how findings get their places.
//!
//! A finding first points at words, as bits. Only once a binary is decoded can it be listed, so the text of each
//! place is filled in at the end.

use std::ops::Range;

use super::module::Module;
use irlens_base::Span;
use irlens_base::diagnostic::{Finding, Findings, Place, Rule, rules};

/// For examples: a function whose first block starts with these lines.
macro_rules! in_function {
    ($body:literal) => {
        concat!(
            "%void = OpTypeVoid\n%fn = OpTypeFunction %void\n%f = OpFunction %void None %fn\n%entry = OpLabel\n",
            $body,
            "OpReturn\nOpFunctionEnd"
        )
    };
}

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
    /// An opcode, an enumerant or a version may be newer than the grammar that irlens has. Its words are shown as they
    /// are, and are not checked.
    Warning UNKNOWN "spirv-unknown" => "OpExtension \"SPV_EXT_future\"\nOpUnknown(65000, 2) 7";
    /// An opcode or an enumerant stands for nothing, and the module declares nothing unknown that could add it.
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
    /// Types, constants and decorations stand outside the functions, and instructions that compute stand inside.
    Error PLACEMENT "spirv-placement" => in_function!("%bool = OpTypeBool\n");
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
    /// An instruction or an enumerant needs an extension that the module does not declare with `OpExtension`.
    Error EXTENSION "spirv-extension" => "OpCapability RayQueryKHR";
    /// An instruction or an enumerant is not in the module's version of SPIR-V. Text takes its version from a
    /// `; Version: 1.3` comment at its top.
    Error VERSION "spirv-version" => "; Version: 1.0\nOpCapability GroupNonUniform";
    /// A module has, in this order: capabilities, extensions, imports, the memory model, entry points, execution modes,
    /// strings and sources, names, decorations, then types, constants and global variables, then declarations of
    /// functions, and last their definitions.
    Error SECTION_ORDER "spirv-section-order" => "OpMemoryModel Logical GLSL450\nOpCapability Shader";
    /// A module has exactly one `OpMemoryModel`.
    Error MEMORY_MODEL "spirv-memory-model" => "OpCapability Shader";
    /// A module has an entry point, unless it is a library. An entry point's function returns nothing, is never called
    /// and, outside kernels, has no parameters.
    Error ENTRY_POINT "spirv-entry-point" => "OpCapability Shader\nOpMemoryModel Logical GLSL450";
    /// Each execution mode is for certain stages, and is given once. Some stages must choose among several: a fragment
    /// shader its origin, a geometry shader its primitives.
    Error EXECUTION_MODE "spirv-execution-mode"
        => concat!("OpEntryPoint Fragment %f \"main\"\n", in_function!(""));
    /// An `OpEntryPoint` lists the global variables that its call tree uses: the inputs and outputs up to SPIR-V 1.3, and
    /// all of them, once each, from 1.4.
    Error INTERFACE "spirv-interface"
        => concat!("OpEntryPoint Vertex %f \"main\"\n%b = OpTypeBool\n%p = OpTypePointer Private %b\n",
                   "%v = OpVariable %p Private\n", in_function!("%x = OpLoad %b %v\n"));
    /// Some instructions and storage classes are only for certain stages, in whichever function they are reached.
    Error STAGE "spirv-stage" => concat!("OpEntryPoint Vertex %f \"main\"\n", in_function!("OpEmitVertex\n"));
    /// The result type of an instruction does not suit its opcode or its operands.
    Error RESULT_TYPE "spirv-result-type"
        => concat!("%int = OpTypeInt 32 0\n%one = OpConstant %int 1\n", in_function!("%x = OpFAdd %int %one %one\n"));
    /// An operand is not what its instruction takes there. SPIR-V converts nothing by itself, and compares types by id.
    Error OPERAND_TYPE "spirv-operand-type"
        => "%b = OpTypeBool\n%i = OpTypeInt 32 0\n%yes = OpConstantTrue %b\n%c = OpSpecConstantOp %i IAdd %yes %yes";
    /// An index chooses a part that its composite does not have, or a member of a struct is not chosen by a constant.
    Error INDEX "spirv-index" => "OpMemberName %s 1 \"x\"\n%b = OpTypeBool\n%s = OpTypeStruct %b";
    /// A variable has the storage class of its type, and `Function` exactly if it is in a function. Some classes are
    /// read-only, and atomics work on only some.
    Error STORAGE_CLASS "spirv-storage-class" => "OpCapability Shader\n%b = OpTypeBool\n%p = OpTypePointer Private %b\n%v = OpVariable %p Input";
    /// A variable holds what its storage class cannot, or has an initialiser that the class does not allow.
    Error VARIABLE "spirv-variable" => "OpCapability Shader\n%b = OpTypeBool\n%p = OpTypePointer Uniform %b\n%v = OpVariable %p Uniform";
    /// With `Logical` addressing a pointer names a place, but is no value: it has no address, and cannot be stored,
    /// chosen or returned. `VariablePointers` lifts some of that for buffers and workgroup memory.
    Error POINTER "spirv-logical-pointer"
        => "OpCapability Shader\nOpMemoryModel Logical GLSL450\n%b = OpTypeBool\n%p = OpTypePointer Private %b\n%n = OpConstantNull %p";
    /// The memory operands of a load, store or copy contradict each other or the access, or lack an alignment.
    Error MEMORY_ACCESS "spirv-memory-access"
        => concat!("OpCapability Shader\n%b = OpTypeBool\n%p = OpTypePointer Private %b\n%v = OpVariable %p Private\n",
                   in_function!("%x = OpLoad %b %v Aligned 3\n"));
    /// An instruction or one of its optional operands does not apply to this kind of image.
    Error IMAGE "spirv-image"
        => concat!("%int = OpTypeInt 32 0\n%t = OpTypeImage %int 2D 0 0 0 1 Unknown\n%i = OpUndef %t\n",
                   in_function!("%n = OpImageQuerySamples %int %i\n"));
    /// A scope or a set of memory semantics has a value that means nothing, or nothing for this instruction.
    Error SYNCHRONISATION "spirv-synchronisation"
        => concat!("%int = OpTypeInt 32 0\n%n = OpConstant %int 99\n", in_function!("OpMemoryBarrier %n %n\n"));
    /// Parameters, arguments and returned values match the function's type, in number and by id.
    Error CALL "spirv-call" => concat!("%b = OpTypeBool\n%yes = OpConstantTrue %b\n", in_function!("%x = OpFunctionCall %void %f %yes\n"));
    /// A function is its parameters and then blocks. A block is a label, then variables (in the first) or phis (in the
    /// others), then other instructions, perhaps a merge instruction, and exactly one terminator.
    Error BLOCK_SHAPE "spirv-block" => in_function!("%next = OpLabel\n");
    /// A branch leads to a block of its own function other than the first, and each block comes after those that
    /// dominate it.
    Error BRANCH "spirv-branch" => in_function!("OpBranch %entry\n%next = OpLabel\n");
    /// An `OpPhi` has one value for each block that branches to its own, and no others.
    Error PHI "spirv-phi" => concat!("%b = OpTypeBool\n", in_function!("OpBranch %next\n%next = OpLabel\n%x = OpPhi %b\n"));
    /// Every path from a function's entry to the use of a value passes its definition. Where paths meet, use an `OpPhi`.
    Error DOMINANCE "spirv-not-dominated"
        => concat!("%b = OpTypeBool\n", in_function!("OpBranch %end\n%dead = OpLabel\n%x = OpUndef %b\nOpBranch %end\n\
                   %end = OpLabel\n%y = OpLogicalNot %b %x\n"));
    /// A shader's control flow is made of nested selections and loops. Each has a header with a merge instruction, is
    /// entered only there, and is left only through its merge block, by a break or continue of the innermost loop or
    /// switch, or by a return. A loop has one branch back to its header, at the end of its continue construct.
    Error STRUCTURE "spirv-structure"
        => concat!("OpCapability Shader\n", in_function!("OpBranch %again\n%again = OpLabel\nOpBranch %again\n%end = OpLabel\n"));
    /// A decoration is on something that it does not apply to, is given twice, or contradicts another.
    Error DECORATION "spirv-decoration" => "OpDecorate %b Block\n%b = OpTypeBool";
    /// SPIR-V bounds global variables (65,535), members and cases (16,383), the nesting of control flow (1,023), and
    /// parameters, indices and the nesting of structs (255). irlens also bounds the nesting of arrays and structs (512).
    Error LIMIT "spirv-limit" => "";
    /// With `--env vulkan1.N`: the module uses a version, a mode, a storage class or a kind of variable that Vulkan lacks.
    Error VULKAN "spirv-vulkan" => "";
    /// With `--env vulkan1.N`: each member of a buffer or of push constants has an offset, and each array and matrix a
    /// stride. These keep the members apart and aligned, by the rules known as std140 for uniform buffers and std430 for
    /// the others. The features for scalar and standard uniform layout are taken to be off.
    Error LAYOUT "spirv-block-layout" => "";
    /// With `--env vulkan1.N`: each built-in has one type, and is an input or an output of certain stages.
    Error BUILT_IN "spirv-built-in" => "";
    /// With `--env vulkan1.N`: each resource has a set and a binding, and each input and output locations of its own.
    Error LOCATION "spirv-location" => "";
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
