//! The table of version-bound constructs. What is not in it is read by every release.
//!
//! Each row has a line in `samples.txt`, by which it is confirmed against the real releases. Bounds before 14 come from
//! LLVM's history, and serve only to choose the release that an older file is judged by.

use std::sync::OnceLock;

use foldhash::HashMap;

use super::construct::Construct::{self, *};
use crate::bitcode::codes::{function, metadata, types};
use crate::diagnostic::Releases;
use crate::ir::{
    AttrKind as A, Convention, Field as F, Flags, NodeKind as N, Opcode as O, RecordKind, RmwOp, Spelling as S,
};

pub struct Row {
    pub constructs: &'static [Construct],
    /// The releases whose `llvm-as` reads them.
    pub text: Releases,
    /// The releases whose `llvm-dis` reads them, be it by upgrading or ignoring them.
    pub bitcode: Releases,
    /// What to do for the others.
    pub advice: &'static str,
}

/// Bound in text alone.
const fn text(releases: Releases, constructs: &'static [Construct], advice: &'static str) -> Row {
    Row { constructs, text: releases, bitcode: Releases::ALL, advice }
}

/// Bound alike in text and in bitcode.
const fn both(releases: Releases, constructs: &'static [Construct], advice: &'static str) -> Row {
    Row { constructs, text: releases, bitcode: releases, advice }
}

/// Found only in bitcode.
const fn bitcode(first: u8, constructs: &'static [Construct], advice: &'static str) -> Row {
    Row { constructs, text: Releases::ALL, bitcode: since(first), advice }
}

impl Row {
    const fn in_bitcode_since(self, first: u8) -> Self {
        Self { bitcode: since(first), ..self }
    }
}

const fn since(first: u8) -> Releases {
    Releases::since(first)
}

const fn until(last: u8) -> Releases {
    Releases::until(last)
}

const fn convention(number: u16) -> Construct {
    Spelling(S::ConventionKeyword(Convention(number)))
}

/// Keywords of calling conventions that the same releases know.
const fn conventions(keywords: &'static [Construct]) -> Row {
    let Spelling(S::ConventionKeyword(first)) = keywords[0] else { panic!("not a calling convention") };
    text(first.named_in(), keywords, "write `cc` and its number instead")
}

const fn language(value: u64) -> Construct {
    Spelling(S::DwarfName("DW_LANG_", value))
}

const fn dwarf(prefix: &'static str, value: u64) -> Construct {
    Spelling(S::DwarfName(prefix, value))
}

const fn long(code: u32, operands: u32) -> Construct {
    LongRecord(metadata::BLOCK, code, operands)
}

const ONLY_A_HINT: &str = "leave it out; it only helps the optimiser";
const LEAVE_OUT: &str = "leave it out if the program can do without it";
const DROP_FIELD: &str = "leave the field out";
const BY_NUMBER: &str = "write its number instead";
const AS_INSTRUCTION: &str = "compute the value with an instruction, or write the folded result";
const AS_LOOP: &str = "use a `cmpxchg` loop";
const NO_DEBUG_INFO: &str = "build without debug info, or remove it with `opt -strip-debug`";
const NO_SUMMARY: &str = "delete the lines that start with `^`; `opt -module-summary` writes them anew";
const NUMBER_IN_ORDER: &str = "number them in order from 0, or give them names";

#[rustfmt::skip]
pub static ROWS: &[Row] = &[
    // Syntax.
    text(since(20), &[Spelling(S::BlockComment)], "start each line of the comment with `;`"),
    text(since(9), &[Spelling(S::NumberedLabel)], "give the block a name"),
    text(since(10), &[Spelling(S::NumberedParameter)], "leave the number out"),
    text(since(18), &[Spelling(S::SkippedNumber)], NUMBER_IN_ORDER),
    text(since(19), &[Spelling(S::SkippedGlobalNumber)], NUMBER_IN_ORDER),
    text(until(10), &[Spelling(S::LateTarget)], "move it to the top of the file"),
    text(until(12), &[Spelling(S::DependentLibraries)], "delete the line"),
    text(since(16), &[Spelling(S::SummaryKey("allocs")), Spelling(S::SummaryKey("callsites"))], NO_SUMMARY),
    text(since(18), &[Spelling(S::SummaryKey("tail"))], NO_SUMMARY),
    text(since(19), &[Spelling(S::SummaryKey("importType"))], NO_SUMMARY),
    text(since(23), &[Spelling(S::SummaryKey("noRenameOnPromotion"))], NO_SUMMARY),
    text(since(23), &[Spelling(S::AssemblyProperties)], "leave the brackets and what is in them out"),
    text(since(23), &[Spelling(S::AssemblyLines)], "give each string a `module asm` of its own"),
    text(until(22), &[Spelling(S::BlockUseListOrder)], "write `uselistorder label %block, {…}` inside the function"),

    // Types.
    text(since(15), &[
        Spelling(S::OpaquePointer),
    ], "write typed pointers such as `i8*`, or give LLVM 14 `-opaque-pointers`"),
    text(since(16), &[PointerAfterTyped], "write all pointers in one style"),
    text(since(16), &[Spelling(S::SymbolicAddressSpace)], BY_NUMBER),
    text(since(16), &[TargetType], "use a pointer to an opaque struct"),
    text(since(23), &[ByteType], "use the integer type of the same width"),
    text(until(19), &[MmxType], "write `<1 x i64>`"),

    // Globals.
    text(until(3), &[Spelling(S::AliasWithoutType)], "write the type of the value first, as in `alias i8, ptr @g`"),
    text(until(12), &[Spelling(S::NoDuplicates)], "write `nodeduplicate`"),
    text(since(15), &[SanitizerOfVariable], LEAVE_OUT),
    text(since(18), &[CodeModel], LEAVE_OUT),
    text(since(22), &[IFuncAttachment], LEAVE_OUT),
    text(since(23), &[PreferredAlign], ONLY_A_HINT),
    text(since(18), &[UndeclaredIntrinsic], "add a `declare` line for it, with the types in its name"),

    // Calling conventions.
    text(until(4), &[Spelling(S::OldWin64Convention)], "write `win64cc`"),
    conventions(&[convention(12)]),
    conventions(&[convention(102), convention(103)]),
    conventions(&[convention(104), convention(105)]),
    conventions(&[convention(106), convention(107)]),
    conventions(&[convention(21), convention(110), convention(111)]),
    conventions(&[
        convention(112), convention(113), convention(114), convention(115), convention(116), convention(117),
        convention(118), convention(119), convention(120), convention(121), convention(122), convention(123),
    ]),
    conventions(&[convention(124), convention(125), convention(126), convention(127)]),

    // Attributes.
    text(until(11), &[
        UntypedAttribute(A::ByVal), UntypedAttribute(A::StructRet),
    ], "add what the pointer points to, as in `byval(i32)`"),
    text(until(12), &[UntypedAttribute(A::InAlloca)], "add what the pointer points to, as in `inalloca(i32)`"),
    text(since(15), &[Spelling(S::UnwindTableKind)], "write a bare `uwtable`"),
    both(since(15), &[Attribute(A::AllocAlign), Attribute(A::AllocatedPointer), Attribute(A::AllocKind)], ONLY_A_HINT),
    both(since(15), &[Attribute(A::FnRetThunkExtern), Attribute(A::NoSanitizeBounds)], LEAVE_OUT),
    both(since(15), &[Attribute(A::PresplitCoroutine)], "write `\"coroutine.presplit\"=\"0\"`"),
    both(since(16), &[
        Attribute(A::Memory),
    ], "write `readnone`, `readonly`, `writeonly`, `argmemonly` or `inaccessiblememonly`"),
    both(since(16), &[Attribute(A::SkipProfile)], "write `noprofile`"),
    both(since(17), &[Attribute(A::NoFPClass)], ONLY_A_HINT),
    both(since(18), &[
        Attribute(A::CoroDestroyOnlyWhenComplete), Attribute(A::DeadOnUnwind), Attribute(A::OptimizeForDebugging),
        Attribute(A::Writable),
    ], ONLY_A_HINT),
    both(since(19), &[Attribute(A::Range)], "attach `!range` to the call, or leave it out"),
    both(since(19), &[Attribute(A::Initializes)], ONLY_A_HINT),
    both(since(19), &[Attribute(A::HybridPatchable), Attribute(A::SanitizeNumericalStability)], LEAVE_OUT),
    both(since(20), &[Attribute(A::Captures)], "write `nocapture` for `captures(none)`, and leave other forms out"),
    both(since(20), &[Attribute(A::CoroElideSafe), Attribute(A::NoDivergenceSource), Attribute(A::NoExt)], ONLY_A_HINT),
    both(since(20), &[
        Attribute(A::SanitizeRealtime), Attribute(A::SanitizeRealtimeBlocking), Attribute(A::SanitizeType),
    ], LEAVE_OUT),
    both(since(21), &[Attribute(A::DeadOnReturn)], ONLY_A_HINT),
    text(since(21), &[Spelling(S::MemoryLocation(2))], "allow the same access to all other memory"),
    both(since(22), &[Attribute(A::NoCreateUndefOrPoison)], ONLY_A_HINT),
    both(since(22), &[Attribute(A::SanitizeAllocToken)], LEAVE_OUT),
    text(since(22), &[
        Spelling(S::MemoryLocation(4)), Spelling(S::MemoryLocation(5)),
    ], "allow the same access to `inaccessiblemem`"),
    text(since(23), &[Spelling(S::AllTargetMemory)], "write `target_mem0` and `target_mem1`, or leave it out"),
    both(since(23), &[Attribute(A::DenormalFpEnv)], "write `\"denormal-fp-math\"` and `\"denormal-fp-math-f32\"`"),
    both(since(23), &[Attribute(A::NoOutline)], "write `\"nooutline\"`"),
    both(since(23), &[Attribute(A::Flatten), Attribute(A::NoIpa)], LEAVE_OUT),
    both(since(23), &[DeadBytes], ONLY_A_HINT),

    // Instructions.
    text(since(15), &[LooseCall], "give the call the type of the function"),
    text(since(15), &[LabelConstraint], "pass a `blockaddress` for each label, with the constraint `i`"),
    both(since(15), &[Rmw(RmwOp::FMax), Rmw(RmwOp::FMin)], AS_LOOP),
    both(since(16), &[Rmw(RmwOp::UIncWrap), Rmw(RmwOp::UDecWrap)], AS_LOOP),
    both(since(20), &[Rmw(RmwOp::USubCond), Rmw(RmwOp::USubSat)], AS_LOOP),
    both(since(21), &[Rmw(RmwOp::FMaximum), Rmw(RmwOp::FMinimum)], AS_LOOP),
    both(since(23), &[Rmw(RmwOp::FMaximumNum), Rmw(RmwOp::FMinimumNum)], AS_LOOP),
    both(since(23), &[Elementwise], "use one `atomicrmw` for each lane"),
    text(since(16), &[Spelling(S::EmptyPhi)], "use `poison` in its place"),
    text(since(18), &[Flag(O::Or, Flags::DISJOINT)], ONLY_A_HINT),
    both(since(18), &[Flag(O::ZExt, Flags::NNEG)], ONLY_A_HINT),
    text(since(19), &[
        Flag(O::UiToFp, Flags::NNEG), Flag(O::Trunc, Flags::NUW), Flag(O::Trunc, Flags::NSW),
    ], ONLY_A_HINT)
        .in_bitcode_since(18),
    text(since(19), &[Flag(O::GetElementPtr, Flags::NUW), Flag(O::GetElementPtr, Flags::NUSW)], ONLY_A_HINT),
    both(since(20), &[Flag(O::ICmp, Flags::SAMESIGN), FastMathOnStruct], ONLY_A_HINT),
    text(since(20), &[Flag(O::FpTrunc, Flags::FAST), Flag(O::FpExt, Flags::FAST)], ONLY_A_HINT).in_bitcode_since(18),
    text(since(23), &[Flag(O::SiToFp, Flags::FAST), Flag(O::UiToFp, Flags::FAST)], ONLY_A_HINT).in_bitcode_since(18),
    both(since(22), &[Instruction(O::PtrToAddr)], "write `ptrtoint`"),

    // Constants. In bitcode, an expression that has left stops a release only where no instruction can replace it.
    both(until(14), &[
        Expression(O::UDiv), Expression(O::SDiv), Expression(O::URem), Expression(O::SRem), Expression(O::FAdd),
        Expression(O::FSub), Expression(O::FMul), Expression(O::FDiv), Expression(O::FRem),
    ], AS_INSTRUCTION),
    text(until(14), &[Expression(O::ExtractValue), Expression(O::InsertValue)], AS_INSTRUCTION),
    both(until(15), &[Expression(O::FNeg)], AS_INSTRUCTION),
    both(until(16), &[Expression(O::Select)], AS_INSTRUCTION),
    both(until(17), &[
        Expression(O::LShr), Expression(O::AShr), Expression(O::And), Expression(O::Or), Expression(O::ZExt),
        Expression(O::SExt), Expression(O::FpToUi), Expression(O::FpToSi), Expression(O::UiToFp), Expression(O::SiToFp),
        Expression(O::FpTrunc), Expression(O::FpExt),
    ], AS_INSTRUCTION),
    both(until(18), &[Expression(O::Shl), Expression(O::ICmp), Expression(O::FCmp)], AS_INSTRUCTION),
    both(until(20), &[Expression(O::Mul)], AS_INSTRUCTION),
    text(until(18), &[InRangeOperand], "write `inrange(START, END)` in front of the bracket, in bytes from the result"),
    text(since(18), &[Splat], "list the lanes, as in `<i32 1, i32 1>`"),
    text(since(19), &[InRangeBytes, GepFlagInConstant], ONLY_A_HINT),
    text(since(19), &[PtrAuth], "sign the pointer at run time with `llvm.ptrauth.sign`"),
    text(since(22), &[DeactivationSymbol], LEAVE_OUT),
    text(since(22), &[Expression(O::PtrToAddr)], "write `ptrtoint`"),
    text(since(23), &[
        Spelling(S::FloatBits), Spelling(S::FloatName), Spelling(S::HexFraction),
    ], "write `0x` and the bits of the value as a `double`; for other types, `0xH`, `0xR`, `0xK`, `0xL` or `0xM`"),
    text(until(4), &[Spelling(S::SingleThread)], "write `syncscope(\"singlethread\")`"),

    // Debug records.
    both(since(19), &[DebugRecord(RecordKind::Value)], "call `llvm.dbg.value`"),
    both(since(19), &[DebugRecord(RecordKind::Declare)], "call `llvm.dbg.declare`"),
    both(since(19), &[DebugRecord(RecordKind::Assign)], "call `llvm.dbg.assign`"),
    both(since(19), &[DebugRecord(RecordKind::Label)], "call `llvm.dbg.label`"),
    both(since(22), &[DebugRecord(RecordKind::DeclareValue)], "write `#dbg_value`"),

    // Debug-info nodes and fields that have left.
    text(until(3), &[Field(N::CompileUnit, F::Subprograms)], "give each subprogram a `unit:` instead"),
    text(until(3), &[Field(N::Subprogram, F::Function)], "attach the subprogram to the function with `!dbg`"),
    text(until(3), &[Field(N::GlobalVariable, F::Variable)], "attach a `!DIGlobalVariableExpression` to the variable"),
    text(until(3), &[Field(N::LocalVariable, F::Tag)], "leave the field out; `arg:` marks a parameter"),
    text(until(3), &[dwarf("DW_TAG_", 0x100), dwarf("DW_TAG_", 0x101)], DROP_FIELD),
    text(until(4), &[Field(N::GlobalVariable, F::Expr)], "move it to a `!DIGlobalVariableExpression`"),
    text(until(4), &[Field(N::Namespace, F::File), Field(N::Namespace, F::Line)], DROP_FIELD),
    text(until(5), &[MissingField(N::GlobalVariableExpression, F::Expr)], "add `expr: !DIExpression()`"),
    text(until(6), &[Field(N::Subprogram, F::Variables)], "write `retainedNodes:`"),
    text(until(7), &[Field(N::CompileUnit, F::GnuPubnames)], "write `nameTableKind:`"),
    text(until(9), &[Spelling(S::RetiredFlag)], "leave it out, or for `DIFlagFixedEnum` write `DIFlagEnumClass`"),
    text(until(10), &[Field(N::Module, F::Isysroot)], "give the compile unit a `sysroot:` instead"),
    text(until(17), &[Spelling(S::FreeArgList)], "write it in the call or record that uses it"),
    text(Releases::NONE, &[dwarf("DIFlag", 0), dwarf("DISPFlag", 0)], "write `0`"),

    // Debug-info nodes and fields that have arrived.
    text(since(15), &[Field(N::Subprogram, F::TargetFuncName)], DROP_FIELD),
    text(since(15), &[MissingField(N::GlobalVariable, F::Name)], "give the variable a name"),
    text(since(16), &[
        Node(N::AssignId),
    ], "remove it, with the `dbg.assign` calls and `!DIAssignID` attachments that use it"),
    text(since(17), &[AppleNameTable], DROP_FIELD),
    text(since(19), &[
        Field(N::DerivedType, F::PtrAuthKey), Field(N::DerivedType, F::PtrAuthIsAddressDiscriminated),
        Field(N::DerivedType, F::PtrAuthExtraDiscriminator), Field(N::DerivedType, F::PtrAuthIsaPointer),
        Field(N::DerivedType, F::PtrAuthAuthenticatesNullValues),
    ], DROP_FIELD),
    text(since(20), &[
        Field(N::BasicType, F::NumExtraInhabitants), Field(N::CompositeType, F::NumExtraInhabitants),
        Field(N::CompositeType, F::Specification),
    ], DROP_FIELD),
    text(since(21), &[Node(N::FixedPointType), Node(N::SubrangeType)], "describe the type with `!DIBasicType`"),
    text(since(21), &[
        Field(N::Location, F::AtomGroup), Field(N::Location, F::AtomRank), Field(N::Subprogram, F::KeyInstructions),
        Field(N::CompositeType, F::EnumKind), Field(N::CompositeType, F::BitStride), Field(N::Label, F::Column),
        Field(N::Label, F::IsArtificial), Field(N::Label, F::CoroSuspendIdx),
    ], DROP_FIELD),
    text(since(21), &[
        DynamicField(N::BasicType, F::Size), DynamicField(N::StringType, F::Size),
        DynamicField(N::DerivedType, F::Size),
        DynamicField(N::DerivedType, F::Offset), DynamicField(N::CompositeType, F::Size),
        DynamicField(N::CompositeType, F::Offset),
    ], "write a number, or leave the field out"),
    text(since(22), &[Field(N::BasicType, F::DataSize)], DROP_FIELD),
    text(since(22), &[
        Field(N::CompileUnit, F::SourceLanguageName), Field(N::CompileUnit, F::SourceLanguageVersion),
    ], "write `language:` and a `DW_LANG_` name instead"),
    text(since(23), &[
        Field(N::BasicType, F::Scope), Field(N::BasicType, F::File), Field(N::BasicType, F::Line),
        Field(N::FixedPointType, F::Scope), Field(N::FixedPointType, F::File), Field(N::FixedPointType, F::Line),
        Field(N::CompileUnit, F::Dialect),
    ], DROP_FIELD),

    // DWARF names.
    text(since(16), &[dwarf("DW_TAG_", 0x4300)], BY_NUMBER),
    text(since(16), &[
        language(0x26), language(0x27), language(0x28), language(0x2A), language(0x2B), language(0x2C), language(0x2D),
        language(0x2E), language(0x2F),
    ], BY_NUMBER),
    text(since(17), &[language(0x33), dwarf("DW_OP_", 0xE9)], BY_NUMBER),
    text(since(18), &[dwarf("DW_CC_", 0xCC)], BY_NUMBER),
    text(since(19), &[
        language(0x30), language(0x31), language(0x32), language(0x34), language(0x35), language(0x36), language(0x37),
        language(0x38), language(0x39), language(0x40), language(0x41), language(0x42), dwarf("DW_CC_", 0xCD),
        dwarf("DW_CC_", 0xCE), dwarf("DW_CC_", 0xCF),
    ], BY_NUMBER),
    text(since(19), &[
        dwarf("DW_OP_", 0x1006), dwarf("DW_OP_", 0x1007),
    ], "shift and mask with `DW_OP_shr` and `DW_OP_and`"),
    text(since(20), &[language(0x3D)], BY_NUMBER),
    text(since(21), &[dwarf("DW_CC_", 0xC7), dwarf("DW_CC_", 0xD0), dwarf("DW_OP_", 0xF2)], BY_NUMBER),
    text(since(22), &[dwarf("DIFlag", 1 << 30)], LEAVE_OUT),
    text(since(23), &[dwarf("DW_LNAME_", 0x29)], BY_NUMBER),

    // Bitcode. A reader refuses a record that is longer than it expects, even if the new operands are all zero.
    bitcode(15, &[Record(types::BLOCK, types::OPAQUE_POINTER)], "give LLVM 14 `-opaque-pointers`"),
    bitcode(15, &[Record(function::BLOCK, function::BLOCKADDR_USERS)], "assemble the text with the older release"),
    bitcode(15, &[UnwindTableNumber], "assemble the text with the older release"),
    bitcode(16, &[Record(types::BLOCK, types::TARGET_TYPE)], "use a pointer to an opaque struct"),
    bitcode(16, &[Record(metadata::BLOCK, metadata::ASSIGN_ID)], NO_DEBUG_INFO),
    bitcode(21, &[Record(metadata::BLOCK, metadata::SUBRANGE_TYPE)], NO_DEBUG_INFO),
    bitcode(21, &[Record(metadata::BLOCK, metadata::FIXED_POINT_TYPE)], NO_DEBUG_INFO),
    bitcode(19, &[long(metadata::DERIVED_TYPE, 15)], NO_DEBUG_INFO),
    bitcode(20, &[long(metadata::BASIC_TYPE, 8), long(metadata::COMPOSITE_TYPE, 23)], NO_DEBUG_INFO),
    bitcode(21, &[
        long(metadata::COMPOSITE_TYPE, 25), long(metadata::LABEL, 6), long(metadata::LOCATION, 7),
    ], NO_DEBUG_INFO),
    bitcode(22, &[long(metadata::BASIC_TYPE, 9), long(metadata::COMPILE_UNIT, 23)], NO_DEBUG_INFO),
    bitcode(23, &[long(metadata::BASIC_TYPE, 10), long(metadata::COMPILE_UNIT, 24)], NO_DEBUG_INFO),
    bitcode(23, &[Record(types::BLOCK, types::BYTE)], "use the integer type of the same width"),
    bitcode(19, &[Summary(10)], "build without ThinLTO"),
    bitcode(20, &[Summary(11)], "build without ThinLTO"),
    bitcode(23, &[Summary(13)], "build without ThinLTO"),
];

/// Every construct, with its row.
pub fn entries() -> impl Iterator<Item = (Construct, &'static Row)> {
    ROWS.iter().flat_map(|row| row.constructs.iter().map(move |&construct| (construct, row)))
}

pub fn row(construct: Construct) -> Option<&'static Row> {
    static INDEX: OnceLock<HashMap<Construct, &Row>> = OnceLock::new();
    INDEX.get_or_init(|| entries().collect()).get(&construct).copied()
}
