//! The table of metadata nodes and their fields, from LLVM 3.7 on.

use super::dwarf::{self, Names};
use super::vocabulary;

/// What a field holds, and so how it is written.
#[derive(Clone, Copy, Debug)]
pub enum FieldType {
    /// Any metadata, or `null`.
    Ref,
    /// A quoted string. The empty one means the same as none.
    Text,
    Unsigned {
        bits: u32,
    },
    Signed {
        bits: u32,
    },
    Bool,
    /// A name or a number of so many bits.
    Named(&'static Names, u32),
    /// Names and numbers joined by `|`.
    Flags(&'static Names),
    /// An integer of any size, kept as a constant of a type that is wide enough for it and its sign.
    BigInt,
    UnsignedOrRef,
    SignedOrRef,
}

#[derive(Clone, Copy, Debug)]
pub struct FieldSpec {
    pub field: Field,
    pub ty: FieldType,
    /// Whether text of every release must give it.
    pub required: bool,
    /// Whether text may give it as `null` or `""`.
    pub nullable: bool,
    /// The number that an absent field stands for.
    pub default: u64,
}

impl FieldSpec {
    const fn new(field: Field, ty: FieldType) -> Self {
        Self { field, ty, required: false, nullable: true, default: 0 }
    }

    const fn required(self) -> Self {
        Self { required: true, ..self }
    }

    const fn not_null(self) -> Self {
        Self { nullable: false, ..self }
    }

    const fn default(self, default: u64) -> Self {
        Self { default, ..self }
    }

    /// Whether leaving the field out is the same as giving its default.
    #[inline]
    pub fn has_implied_number(&self) -> bool {
        use Field::{CoroSuspendIdx, DwarfAddressSpace, EnumKind, SpFlags};
        !matches!(self.ty, SignedOrRef)
            && !matches!(self.field, CoroSuspendIdx | DwarfAddressSpace | EnumKind | SpFlags)
    }
}

use FieldType::{BigInt, Bool, Ref, SignedOrRef, Text, UnsignedOrRef};
const U8: FieldType = FieldType::Unsigned { bits: 8 };
const U16: FieldType = FieldType::Unsigned { bits: 16 };
const U32: FieldType = FieldType::Unsigned { bits: 32 };
const U64: FieldType = FieldType::Unsigned { bits: 64 };
const I32: FieldType = FieldType::Signed { bits: 32 };
const TAG: FieldType = FieldType::Named(&dwarf::TAGS, 16);
const ENCODING: FieldType = FieldType::Named(&dwarf::ENCODINGS, 8);
const LANGUAGE: FieldType = FieldType::Named(&dwarf::LANGUAGES, 16);
const LANGUAGE_NAME: FieldType = FieldType::Named(&dwarf::LANGUAGE_NAMES, 32);
const DIALECT: FieldType = FieldType::Named(&dwarf::DIALECTS, 2);
const CONVENTION: FieldType = FieldType::Named(&dwarf::CONVENTIONS, 8);
const VIRTUALITY: FieldType = FieldType::Named(&dwarf::VIRTUALITIES, 2);
const ENUM_KIND: FieldType = FieldType::Named(&dwarf::ENUM_KINDS, 1);
const MACRO_TYPE: FieldType = FieldType::Named(&dwarf::MACRO_TYPES, 8);
const CHECKSUM_KIND: FieldType = FieldType::Named(&dwarf::CHECKSUM_KINDS, 0);
const EMISSION_KIND: FieldType = FieldType::Named(&dwarf::EMISSION_KINDS, 2);
const NAME_TABLE_KIND: FieldType = FieldType::Named(&dwarf::NAME_TABLE_KINDS, 2);
const FIXED_POINT_KIND: FieldType = FieldType::Named(&dwarf::FIXED_POINT_KINDS, 2);
const FLAGS: FieldType = FieldType::Flags(&dwarf::FLAGS);
const SUBPROGRAM_FLAGS: FieldType = FieldType::Flags(&dwarf::SUBPROGRAM_FLAGS);

macro_rules! nodes {
    ($($(#[$meta:meta])* $kind:ident = $name:literal {
        $($field:ident: $type:ident $(.$modifier:ident($($argument:expr)?))*,)*
    })*) => {
        vocabulary! { NodeKind { $($(#[$meta])* $kind = $name,)* } }

        static FIELDS: [&[FieldSpec]; NodeKind::ALL.len()] =
            [$(&[$(FieldSpec::new(Field::$field, $type)$(.$modifier($($argument)?))*,)*],)*];

        /// For each kind and field, one more than the field's position, or zero.
        static POSITIONS: [[u8; Field::ALL.len()]; NodeKind::ALL.len()] = [$(positions(&[$(Field::$field,)*]),)*];
    };
}

const fn positions(fields: &[Field]) -> [u8; Field::ALL.len()] {
    assert!(fields.len() <= u32::BITS as usize, "a node keeps a bit for each field");
    let mut positions = [0; Field::ALL.len()];
    let mut index = 0;
    while index < fields.len() {
        positions[fields[index] as usize] = index as u8 + 1;
        index += 1;
    }
    positions
}

// Fields stand in the order in which they are printed.
nodes! {
    /// Its definition is broken, missing or outside a fragment. Rules assume the best.
    Unknown = "<unknown>" {}
    Tuple = "<tuple>" {}
    Expression = "DIExpression" {}
    AssignId = "DIAssignID" {}
    Location = "DILocation" {
        Line: U32, Column: U16, Scope: Ref.required().not_null(), InlinedAt: Ref, IsImplicitCode: Bool,
        AtomGroup: U64, AtomRank: U8,
    }
    Generic = "GenericDINode" { Tag: TAG.required(), Header: Text, }
    Subrange = "DISubrange" {
        Count: SignedOrRef.not_null(), LowerBound: SignedOrRef, UpperBound: SignedOrRef, Stride: SignedOrRef,
    }
    GenericSubrange = "DIGenericSubrange" {
        Count: SignedOrRef, LowerBound: SignedOrRef, UpperBound: SignedOrRef, Stride: SignedOrRef,
    }
    Enumerator = "DIEnumerator" { Name: Text.required(), Value: BigInt.required(), IsUnsigned: Bool, }
    BasicType = "DIBasicType" {
        Tag: TAG.default(0x24), Name: Text, Scope: Ref, File: Ref, Line: U32, Size: UnsignedOrRef, Align: U32,
        DataSize: U32, Encoding: ENCODING, NumExtraInhabitants: U32, Flags: FLAGS,
    }
    FixedPointType = "DIFixedPointType" {
        Tag: TAG.default(0x24), Name: Text, Scope: Ref, File: Ref, Line: U32, Size: UnsignedOrRef, Align: U32,
        Encoding: ENCODING, Flags: FLAGS, Kind: FIXED_POINT_KIND, Factor: I32, Numerator: BigInt, Denominator: BigInt,
    }
    StringType = "DIStringType" {
        Tag: TAG.default(0x12), Name: Text, StringLength: Ref, StringLengthExpression: Ref,
        StringLocationExpression: Ref, Size: UnsignedOrRef, Align: U32, Encoding: ENCODING,
    }
    DerivedType = "DIDerivedType" {
        Tag: TAG.required(), Name: Text, Scope: Ref, File: Ref, Line: U32, BaseType: Ref.required(),
        Size: UnsignedOrRef, Align: U32, Offset: UnsignedOrRef, Flags: FLAGS, ExtraData: Ref, DwarfAddressSpace: U32,
        Annotations: Ref, PtrAuthKey: U8, PtrAuthIsAddressDiscriminated: Bool, PtrAuthExtraDiscriminator: U16,
        PtrAuthIsaPointer: Bool, PtrAuthAuthenticatesNullValues: Bool,
    }
    SubrangeType = "DISubrangeType" {
        Name: Text, Scope: Ref, File: Ref, Line: U32, Size: UnsignedOrRef, Align: U32, Flags: FLAGS, BaseType: Ref,
        LowerBound: SignedOrRef, UpperBound: SignedOrRef, Stride: SignedOrRef, Bias: SignedOrRef,
    }
    CompositeType = "DICompositeType" {
        Tag: TAG.required(), Name: Text, Scope: Ref, File: Ref, Line: U32, BaseType: Ref, Size: UnsignedOrRef,
        Align: U32, Offset: UnsignedOrRef, NumExtraInhabitants: U32, Flags: FLAGS, Elements: Ref,
        RuntimeLang: LANGUAGE, VtableHolder: Ref, TemplateParams: Ref, Identifier: Text, Discriminator: Ref,
        DataLocation: Ref, Associated: Ref, Allocated: Ref, Rank: SignedOrRef, Annotations: Ref, Specification: Ref,
        EnumKind: ENUM_KIND, BitStride: Ref,
    }
    SubroutineType = "DISubroutineType" { Flags: FLAGS, Cc: CONVENTION, Types: Ref.required(), }
    File = "DIFile" {
        Filename: Text.required(), Directory: Text.required(), ChecksumKind: CHECKSUM_KIND, Checksum: Text,
        Source: Text,
    }
    CompileUnit = "DICompileUnit" {
        Language: LANGUAGE, SourceLanguageName: LANGUAGE_NAME, SourceLanguageVersion: U32,
        File: Ref.required().not_null(), Producer: Text, IsOptimized: Bool, Flags: Text, RuntimeVersion: U32,
        SplitDebugFilename: Text, EmissionKind: EMISSION_KIND, Enums: Ref, RetainedTypes: Ref, Subprograms: Ref,
        Globals: Ref, Imports: Ref, Macros: Ref, DwoId: U64, SplitDebugInlining: Bool.default(1),
        DebugInfoForProfiling: Bool, GnuPubnames: Bool, NameTableKind: NAME_TABLE_KIND, RangesBaseAddress: Bool,
        Sysroot: Text, Sdk: Text, Dialect: DIALECT,
    }
    Subprogram = "DISubprogram" {
        Name: Text, LinkageName: Text, Scope: Ref, File: Ref, Line: U32, Type: Ref, IsLocal: Bool,
        IsDefinition: Bool.default(1), ScopeLine: U32, ContainingType: Ref, Virtuality: VIRTUALITY, VirtualIndex: U32,
        ThisAdjustment: I32, Flags: FLAGS, SpFlags: SUBPROGRAM_FLAGS, IsOptimized: Bool, Function: Ref, Unit: Ref,
        TemplateParams: Ref, Declaration: Ref, Variables: Ref, RetainedNodes: Ref, ThrownTypes: Ref, Annotations: Ref,
        TargetFuncName: Text, KeyInstructions: Bool,
    }
    LexicalBlock = "DILexicalBlock" { Scope: Ref.required().not_null(), File: Ref, Line: U32, Column: U16, }
    LexicalBlockFile = "DILexicalBlockFile" {
        Scope: Ref.required().not_null(), File: Ref, Discriminator: U32.required(),
    }
    Namespace = "DINamespace" { Name: Text, Scope: Ref.required(), File: Ref, Line: U32, ExportSymbols: Bool, }
    CommonBlock = "DICommonBlock" { Scope: Ref.required(), Declaration: Ref, Name: Text, File: Ref, Line: U32, }
    Macro = "DIMacro" { Type: MACRO_TYPE.required(), Line: U32, Name: Text.required(), Value: Text, }
    MacroFile = "DIMacroFile" { Type: MACRO_TYPE.default(3), Line: U32, File: Ref.required(), Nodes: Ref, }
    Module = "DIModule" {
        Scope: Ref.required(), Name: Text.required(), ConfigMacros: Text, IncludePath: Text, Isysroot: Text,
        ApiNotes: Text, File: Ref, Line: U32, IsDecl: Bool,
    }
    TemplateTypeParameter = "DITemplateTypeParameter" { Name: Text, Type: Ref.required(), Defaulted: Bool, }
    TemplateValueParameter = "DITemplateValueParameter" {
        Tag: TAG.default(0x30), Name: Text, Type: Ref, Defaulted: Bool, Value: Ref.required(),
    }
    GlobalVariable = "DIGlobalVariable" {
        Name: Text.not_null(), LinkageName: Text, Scope: Ref, File: Ref, Line: U32, Type: Ref, IsLocal: Bool,
        IsDefinition: Bool.default(1), Variable: Ref, Expr: Ref, Declaration: Ref, TemplateParams: Ref, Align: U32,
        Annotations: Ref,
    }
    LocalVariable = "DILocalVariable" {
        Tag: TAG.default(0x34), Name: Text, Arg: U16, Scope: Ref.required().not_null(), File: Ref, Line: U32,
        Type: Ref, Flags: FLAGS, Align: U32, Annotations: Ref,
    }
    Label = "DILabel" {
        Scope: Ref.required().not_null(), Name: Text.required(), File: Ref.required(), Line: U32.required(),
        Column: U16, IsArtificial: Bool, CoroSuspendIdx: U32,
    }
    GlobalVariableExpression = "DIGlobalVariableExpression" { Var: Ref.required(), Expr: Ref, }
    ObjCProperty = "DIObjCProperty" {
        Name: Text, File: Ref, Line: U32, Setter: Text, Getter: Text, Attributes: U32, Type: Ref,
    }
    ImportedEntity = "DIImportedEntity" {
        Tag: TAG.required(), Name: Text, Scope: Ref.required(), Entity: Ref, File: Ref, Line: U32, Elements: Ref,
    }
}

impl NodeKind {
    #[inline]
    pub fn fields(self) -> &'static [FieldSpec] {
        FIELDS[self as usize]
    }

    /// Where a field stands among the node's operands.
    #[inline]
    pub fn position(self, field: Field) -> Option<usize> {
        usize::from(POSITIONS[self as usize][field as usize]).checked_sub(1)
    }
}

vocabulary! {
    Field {
        Align = "align", Allocated = "allocated", Annotations = "annotations", ApiNotes = "apinotes", Arg = "arg",
        Associated = "associated", AtomGroup = "atomGroup", AtomRank = "atomRank", Attributes = "attributes",
        BaseType = "baseType", Bias = "bias", BitStride = "bitStride", Cc = "cc", Checksum = "checksum",
        ChecksumKind = "checksumkind", Column = "column", ConfigMacros = "configMacros",
        ContainingType = "containingType", CoroSuspendIdx = "coroSuspendIdx", Count = "count",
        DataLocation = "dataLocation", DataSize = "dataSize", DebugInfoForProfiling = "debugInfoForProfiling",
        Declaration = "declaration", Defaulted = "defaulted", Denominator = "denominator", Dialect = "dialect",
        Directory = "directory", Discriminator = "discriminator", DwarfAddressSpace = "dwarfAddressSpace", DwoId = "dwoId",
        Elements = "elements", EmissionKind = "emissionKind", Encoding = "encoding", Entity = "entity",
        EnumKind = "enumKind", Enums = "enums", ExportSymbols = "exportSymbols", Expr = "expr", ExtraData = "extraData",
        Factor = "factor", File = "file", Filename = "filename", Flags = "flags", Function = "function",
        Getter = "getter", Globals = "globals", GnuPubnames = "gnuPubnames", Header = "header",
        Identifier = "identifier", Imports = "imports", IncludePath = "includePath", InlinedAt = "inlinedAt",
        IsArtificial = "isArtificial", IsDecl = "isDecl", IsDefinition = "isDefinition",
        IsImplicitCode = "isImplicitCode", IsLocal = "isLocal", IsOptimized = "isOptimized", IsUnsigned = "isUnsigned",
        Isysroot = "isysroot", KeyInstructions = "keyInstructions", Kind = "kind", Language = "language", Line = "line",
        LinkageName = "linkageName", LowerBound = "lowerBound", Macros = "macros", Name = "name",
        NameTableKind = "nameTableKind", Nodes = "nodes", NumExtraInhabitants = "num_extra_inhabitants",
        Numerator = "numerator", Offset = "offset", Producer = "producer",
        PtrAuthAuthenticatesNullValues = "ptrAuthAuthenticatesNullValues",
        PtrAuthExtraDiscriminator = "ptrAuthExtraDiscriminator",
        PtrAuthIsAddressDiscriminated = "ptrAuthIsAddressDiscriminated", PtrAuthIsaPointer = "ptrAuthIsaPointer",
        PtrAuthKey = "ptrAuthKey", RangesBaseAddress = "rangesBaseAddress", Rank = "rank",
        RetainedNodes = "retainedNodes", RetainedTypes = "retainedTypes", RuntimeLang = "runtimeLang",
        RuntimeVersion = "runtimeVersion", Scope = "scope", ScopeLine = "scopeLine", Sdk = "sdk", Setter = "setter",
        Size = "size", Source = "source", SourceLanguageName = "sourceLanguageName",
        SourceLanguageVersion = "sourceLanguageVersion", SpFlags = "spFlags", Specification = "specification",
        SplitDebugFilename = "splitDebugFilename", SplitDebugInlining = "splitDebugInlining", Stride = "stride",
        StringLength = "stringLength", StringLengthExpression = "stringLengthExpression",
        StringLocationExpression = "stringLocationExpression", Subprograms = "subprograms", Sysroot = "sysroot",
        Tag = "tag", TargetFuncName = "targetFuncName", TemplateParams = "templateParams",
        ThisAdjustment = "thisAdjustment", ThrownTypes = "thrownTypes", Type = "type", Types = "types", Unit = "unit",
        UpperBound = "upperBound", Value = "value", Var = "var", Variable = "variable", Variables = "variables",
        VirtualIndex = "virtualIndex", Virtuality = "virtuality", VtableHolder = "vtableHolder",
    }
}
