//! Ways of writing that only some releases read, and that the model does not otherwise show.

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Spelling {
    /// `i8*`, whether or not the module kept the pointee.
    TypedPointer,
    OpaquePointer,
    /// `/* ... */`.
    BlockComment,
    /// `3:` in front of a block.
    NumberedLabel,
    /// `%0` in a list of parameters.
    NumberedParameter,
    /// A parameter, value or block whose number is higher than the next one.
    SkippedNumber,
    /// The same for a global.
    SkippedGlobalNumber,
    /// `addrspace("A")` and its like.
    SymbolicAddressSpace,
    /// `alias i8* @g`, without the type of the value.
    AliasWithoutType,
    /// The comdat kind `noduplicates`.
    NoDuplicates,
    /// `singlethread` in place of `syncscope("singlethread")`.
    SingleThread,
    /// `x86_64_win64cc`.
    OldWin64Convention,
    /// `deplibs = [...]`.
    DependentLibraries,
    /// A calling convention by its keyword, not as `cc N`.
    ConventionKeyword(super::Convention),
    /// `uwtable(sync)` or `uwtable(async)`.
    UnwindTableKind,
    /// A location in `memory(...)`, by its position in `MEMORY_LOCATIONS`.
    MemoryLocation(u8),
    /// `target_mem:` in `memory(...)`.
    AllTargetMemory,
    /// `0x3FF0000000000000` or `0xH3C00`, which all releases read but only those before 23 write.
    PortableFloat,
    /// `f0x3F800000`.
    FloatBits,
    /// `+inf`, `-qnan`, `+nan(0x1)` and their like.
    FloatName,
    /// `0x1.8p1`.
    HexFraction,
    /// `module asm(target_cpu: "...")`.
    AssemblyProperties,
    /// Several strings after one `module asm`.
    AssemblyLines,
    /// `uselistorder_bb`.
    BlockUseListOrder,
    /// `phi` with no incoming value.
    EmptyPhi,
    /// `!0 = !DIArgList(...)`.
    FreeArgList,
    /// A flag that has since been renamed or removed, such as `DIFlagFixedEnum`.
    RetiredFlag,
    /// A name of one of the `dwarf` families, by the family's prefix and the name's value.
    DwarfName(&'static str, u64),
    /// `target triple`, `target datalayout` or `source_filename` after a definition.
    LateTarget,
    /// One of the newer keys of a summary entry.
    SummaryKey(&'static str),
}
