//! The things that a module can hold and that only some releases read.

use crate::bitcode::codes::{self, record_name};
use crate::ir::{
    AttrKind, Convention, Field, Flags, MEMORY_LOCATIONS, NodeKind, Opcode, RecordKind, RmwOp, Spelling, dwarf,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Construct {
    Spelling(Spelling),
    /// `ptr` in a file whose first pointer is typed.
    PointerAfterTyped,
    TargetType,
    MmxType,
    ByteType,

    Attribute(AttrKind),
    /// `byval`, `sret` or `inalloca` without a type.
    UntypedAttribute(AttrKind),
    /// `uwtable` in bitcode, where it has a number for its kind.
    UnwindTableNumber,
    /// `dead_on_return` with a count of bytes, which newer bitcode always has.
    DeadBytes,
    PreferredAlign,
    CodeModel,
    SanitizerOfVariable,
    IFuncAttachment,
    UndeclaredIntrinsic,

    Instruction(Opcode),
    /// Any of these flags on this instruction.
    Flag(Opcode, Flags),
    FastMathOnStruct,
    Rmw(RmwOp),
    Elementwise,
    /// A call whose type is not that of its callee, in a file that shows no pointer.
    LooseCall,
    DebugRecord(RecordKind),

    Expression(Opcode),
    GepFlagInConstant,
    InRangeOperand,
    InRangeBytes,
    Splat,
    PtrAuth,
    DeactivationSymbol,
    LabelConstraint,

    Node(NodeKind),
    Field(NodeKind, Field),
    MissingField(NodeKind, Field),
    /// A field that holds metadata in place of a number.
    DynamicField(NodeKind, Field),
    AppleNameTable,

    /// A record of bitcode, by its block and code.
    Record(u32, u32),
    /// The same, with at least so many operands.
    LongRecord(u32, u32, u32),
    /// The link-time summary, in at least this version.
    Summary(u64),
}

impl Construct {
    /// Its name, as the subject of a sentence.
    pub fn describe(self) -> String {
        let fixed = match self {
            Self::Spelling(spelling) => return describe_spelling(spelling),
            Self::Attribute(kind) => return format!("the attribute `{kind}`"),
            Self::UntypedAttribute(kind) => return format!("`{kind}` without a type"),
            Self::Instruction(opcode) => return format!("the instruction `{opcode}`"),
            Self::Flag(opcode, flags) if flags == Flags::FAST => return format!("a fast-math flag on `{opcode}`"),
            Self::Flag(opcode, flags) => return format!("`{}` on `{opcode}`", flag_keyword(flags)),
            Self::Rmw(operation) => return format!("`atomicrmw {operation}`"),
            Self::DebugRecord(kind) => return format!("the debug record `#{kind}`"),
            Self::Expression(opcode) => return format!("`{opcode}` as a constant expression"),
            Self::Node(kind) => return format!("the node `!{kind}`"),
            Self::Field(kind, field) => return format!("the field `{field}:` of `!{kind}`"),
            Self::MissingField(kind, field) => return format!("`!{kind}` without `{field}:`"),
            Self::DynamicField(kind, field) => return format!("metadata as the `{field}:` of `!{kind}`"),
            Self::Record(codes::types::BLOCK, codes::types::OPAQUE_POINTER) => "the opaque pointer type `ptr`",
            Self::Record(block, code) => return format!("the `{}` record", record_name(block, code)),
            Self::LongRecord(block, code, operands) => {
                return format!("a `{}` record of {operands} operands or more", record_name(block, code));
            }
            Self::Summary(version) => return format!("a link-time summary of version {version} or later"),
            Self::PointerAfterTyped => "`ptr` in a file whose first pointer is typed",
            Self::TargetType => "a `target(…)` type",
            Self::MmxType => "the type `x86_mmx`",
            Self::ByteType => "a byte type",
            Self::DeadBytes => "`dead_on_return` with a count of bytes",
            Self::PreferredAlign => "`prefalign`",
            Self::Elementwise => "`atomicrmw elementwise`",
            Self::UnwindTableNumber => "`uwtable` as LLVM 15 and later encode it",
            Self::CodeModel => "`code_model` on a variable",
            Self::SanitizerOfVariable => "a sanitizer keyword on a variable",
            Self::IFuncAttachment => "metadata attached to an ifunc",
            Self::UndeclaredIntrinsic => "a call of an intrinsic that is not declared",
            Self::FastMathOnStruct => "a fast-math flag on a struct result",
            Self::LooseCall => "a call whose type differs from that of its callee",
            Self::GepFlagInConstant => "`nuw` or `nusw` on a constant `getelementptr`",
            Self::InRangeOperand => "`inrange` on an index",
            Self::InRangeBytes => "`inrange(…)` with offsets",
            Self::Splat => "the constant `splat (…)`",
            Self::PtrAuth => "the constant `ptrauth (…)`",
            Self::DeactivationSymbol => "a fifth operand of `ptrauth`",
            Self::LabelConstraint => "the label constraint `!i`",
            Self::AppleNameTable => "`nameTableKind: Apple`",
        };
        fixed.to_owned()
    }

    /// The word to point at, where it is one of many in a line.
    pub fn keyword(self) -> Option<&'static str> {
        Some(match self {
            Self::Instruction(opcode) | Self::Expression(opcode) => opcode.name(),
            Self::Flag(_, flags) => flag_keyword(flags),
            Self::Rmw(operation) => operation.name(),
            Self::TargetType => "target",
            Self::MmxType => "x86_mmx",
            Self::CodeModel => "code_model",
            Self::PreferredAlign => "prefalign",
            Self::Elementwise => "elementwise",
            Self::GepFlagInConstant => "getelementptr",
            Self::InRangeOperand | Self::InRangeBytes => "inrange",
            Self::Splat => "splat",
            Self::PtrAuth | Self::DeactivationSymbol => "ptrauth",
            Self::LabelConstraint => "asm",
            _ => return None,
        })
    }
}

fn flag_keyword(flags: Flags) -> &'static str {
    Flags::KEYWORDS.iter().find(|(_, flag)| *flag == flags).map_or("", |(keyword, _)| keyword)
}

fn describe_spelling(spelling: Spelling) -> String {
    let fixed = match spelling {
        Spelling::ConventionKeyword(Convention(number)) => {
            return format!("the calling convention `{}`", Convention(number));
        }
        Spelling::MemoryLocation(index) => return format!("`{}` in `memory(…)`", MEMORY_LOCATIONS[usize::from(index)]),
        Spelling::DwarfName(prefix, value) => {
            let families = [
                &dwarf::TAGS,
                &dwarf::LANGUAGES,
                &dwarf::LANGUAGE_NAMES,
                &dwarf::CONVENTIONS,
                &dwarf::OPERATIONS,
                &dwarf::FLAGS,
            ];
            let family = families.into_iter().find(|names| names.prefix == prefix).unwrap_or(&dwarf::SUBPROGRAM_FLAGS);
            return format!("the {} `{prefix}{}`", family.what, family.name(value).unwrap_or_default());
        }
        Spelling::SummaryKey(key) => return format!("`{key}:` in a summary entry"),
        Spelling::TypedPointer => "a typed pointer",
        Spelling::OpaquePointer => "the opaque pointer type `ptr`",
        Spelling::BlockComment => "a `/* … */` comment",
        Spelling::NumberedLabel => "a numbered label",
        Spelling::NumberedParameter => "a numbered parameter",
        Spelling::SkippedNumber => "a gap in the numbers of a function's values",
        Spelling::SkippedGlobalNumber => "a gap in the numbers of globals",
        Spelling::SymbolicAddressSpace => "an address space given by name",
        Spelling::AliasWithoutType => "an alias without the type of its value",
        Spelling::NoDuplicates => "the comdat kind `noduplicates`",
        Spelling::SingleThread => "the keyword `singlethread`",
        Spelling::OldWin64Convention => "the calling convention `x86_64_win64cc`",
        Spelling::DependentLibraries => "`deplibs`",
        Spelling::UnwindTableKind => "`uwtable` with a kind",
        Spelling::AllTargetMemory => "`target_mem` in `memory(…)`",
        Spelling::PortableFloat => "a float written as `0x` and its bits",
        Spelling::FloatBits => "a float written as `f0x` and its bits",
        Spelling::FloatName => "an infinity or NaN written by name",
        Spelling::HexFraction => "a hexadecimal float with a point",
        Spelling::AssemblyProperties => "`module asm` with properties",
        Spelling::AssemblyLines => "`module asm` with several strings",
        Spelling::BlockUseListOrder => "`uselistorder_bb`",
        Spelling::EmptyPhi => "a `phi` without incoming values",
        Spelling::FreeArgList => "`!DIArgList` outside a function",
        Spelling::RetiredFlag => "this debug-info flag",
        Spelling::LateTarget => "a `target` or `source_filename` line after other definitions",
    };
    fixed.to_owned()
}
