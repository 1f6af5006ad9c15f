//! Which field of a debug-info node each operand of its record holds, from LLVM 3.7 on.
//!
//! A record's first operand is a set of flags: the lowest says `distinct`, and the others, with the record's
//! length, tell its generations apart.

use super::codes::metadata::*;
use crate::ir::{Field, FieldType, NodeKind};

/// Stands for an operand that is unused, or that needs code of its own. No node with a layout has this field.
const OTHER: Field = Field::Header;

#[derive(Clone, Copy)]
pub(crate) struct Layout {
    pub(crate) kind: NodeKind,
    /// For each operand after the flags. Older records stop early.
    pub(crate) fields: &'static [Field],
    /// How many of them every record has.
    pub(crate) least: usize,
    /// Whether sizes, offsets and counts are numbers, as they were before they could also be nodes.
    inline_numbers: bool,
}

impl Layout {
    /// The layout of the operands that follow a part of varying length.
    pub(crate) fn with_fields(self, fields: &'static [Field]) -> Self {
        Self { fields, ..self }
    }

    /// Whether a field that may be a number or a node is, in this record, a metadata number.
    #[inline]
    pub(crate) fn may_refer(self, field: Field, ty: FieldType) -> bool {
        match ty {
            FieldType::UnsignedOrRef => !self.inline_numbers,
            FieldType::SignedOrRef => !self.inline_numbers || field != Field::Count,
            _ => false,
        }
    }
}

/// `count` is how many operands follow the flags.
#[rustfmt::skip]
pub(crate) fn layout(code: u32, flags: u64, count: usize, release: Option<u8>) -> Option<Layout> {
    use Field::*;
    use NodeKind as K;
    let version = flags >> 1;
    let (kind, least, fields): (_, _, &[Field]) = match code {
        LOCATION => (K::Location, 4, &[Line, Column, Scope, InlinedAt, IsImplicitCode, AtomGroup, AtomRank]),
        SUBRANGE if version < 2 => (K::Subrange, 2, &[Count, OTHER]),
        SUBRANGE => (K::Subrange, 4, &[Count, LowerBound, UpperBound, Stride]),
        GENERIC_SUBRANGE => (K::GenericSubrange, 4, &[Count, LowerBound, UpperBound, Stride]),
        ENUMERATOR => (K::Enumerator, 2, &[Value, Name]),
        BASIC_TYPE => (K::BasicType, 5, &[
            Tag, Name, Size, Align, Encoding, Flags, NumExtraInhabitants, DataSize, File, Line, Scope,
        ]),
        FIXED_POINT_TYPE => (K::FixedPointType, 8, &[Tag, Name, Size, Align, Encoding, Flags, Kind, Factor]),
        STRING_TYPE if count <= 7 => {
            (K::StringType, 7, &[Tag, Name, StringLength, StringLengthExpression, Size, Align, Encoding])
        }
        STRING_TYPE => (K::StringType, 8, &[
            Tag, Name, StringLength, StringLengthExpression, StringLocationExpression, Size, Align, Encoding,
        ]),
        DERIVED_TYPE => (K::DerivedType, 11, &[
            Tag, Name, File, Line, Scope, BaseType, Size, Align, Offset, Flags, ExtraData, DwarfAddressSpace,
            Annotations, PtrAuthKey,
        ]),
        SUBRANGE_TYPE => (K::SubrangeType, 12, &[
            Name, File, Line, Scope, Size, Align, Flags, BaseType, LowerBound, UpperBound, Stride, Bias,
        ]),
        COMPOSITE_TYPE => (K::CompositeType, 15, &[
            Tag, Name, File, Line, Scope, BaseType, Size, Align, Offset, Flags, Elements, RuntimeLang, VtableHolder,
            TemplateParams, Identifier, Discriminator, DataLocation, Associated, Allocated, Rank, Annotations,
            NumExtraInhabitants, Specification, EnumKind, BitStride,
        ]),
        SUBROUTINE_TYPE => (K::SubroutineType, 2, &[Flags, Types, Cc]),
        FILE => (K::File, 2, &[Filename, Directory, ChecksumKind, Checksum, Source]),
        COMPILE_UNIT => (K::CompileUnit, 13, &[
            Language, File, Producer, IsOptimized, Flags, RuntimeVersion, SplitDebugFilename, EmissionKind, Enums,
            RetainedTypes, Subprograms, Globals, Imports, DwoId, Macros, SplitDebugInlining, DebugInfoForProfiling,
            NameTableKind, RangesBaseAddress, Sysroot, Sdk, SourceLanguageVersion, Dialect,
        ]),
        SUBPROGRAM if flags & 4 != 0 => (K::Subprogram, 17, &[
            Scope, Name, LinkageName, File, Line, Type, ScopeLine, ContainingType, SpFlags, VirtualIndex, Flags, Unit,
            TemplateParams, Declaration, RetainedNodes, ThisAdjustment, ThrownTypes, Annotations, TargetFuncName,
            KeyInstructions,
        ]),
        SUBPROGRAM if flags & 2 != 0 => (K::Subprogram, 18, &[
            Scope, Name, LinkageName, File, Line, Type, IsLocal, IsDefinition, ScopeLine, ContainingType, Virtuality,
            VirtualIndex, Flags, IsOptimized, Unit, TemplateParams, Declaration, Variables, ThisAdjustment, ThrownTypes,
        ]),
        SUBPROGRAM if count >= 18 => (K::Subprogram, 18, &[
            Scope, Name, LinkageName, File, Line, Type, IsLocal, IsDefinition, ScopeLine, ContainingType, Virtuality,
            VirtualIndex, Flags, IsOptimized, Function, TemplateParams, Declaration, Variables,
        ]),
        SUBPROGRAM => (K::Subprogram, 17, &[
            Scope, Name, LinkageName, File, Line, Type, IsLocal, IsDefinition, ScopeLine, ContainingType, Virtuality,
            VirtualIndex, Flags, IsOptimized, TemplateParams, Declaration, Variables,
        ]),
        LEXICAL_BLOCK => (K::LexicalBlock, 4, &[Scope, File, Line, Column]),
        LEXICAL_BLOCK_FILE => (K::LexicalBlockFile, 3, &[Scope, File, Discriminator]),
        COMMON_BLOCK => (K::CommonBlock, 5, &[Scope, Declaration, Name, File, Line]),
        NAMESPACE if count == 4 => (K::Namespace, 4, &[Scope, File, Name, Line]),
        NAMESPACE => (K::Namespace, 2, &[Scope, Name]),
        MACRO => (K::Macro, 4, &[Type, Line, Name, Value]),
        MACRO_FILE => (K::MacroFile, 4, &[Type, Line, File, Nodes]),
        MODULE if count >= 7 => (K::Module, 7, &[File, Scope, Name, ConfigMacros, IncludePath, ApiNotes, Line, IsDecl]),
        MODULE => (K::Module, 4, &[Scope, Name, ConfigMacros, IncludePath, Isysroot, OTHER]),
        TEMPLATE_TYPE => (K::TemplateTypeParameter, 2, &[Name, Type, Defaulted]),
        TEMPLATE_VALUE if count <= 4 => (K::TemplateValueParameter, 4, &[Tag, Name, Type, Value]),
        TEMPLATE_VALUE => (K::TemplateValueParameter, 5, &[Tag, Name, Type, Defaulted, Value]),
        GLOBAL_VAR if version == 0 => (K::GlobalVariable, 10, &[
            Scope, Name, LinkageName, File, Line, Type, IsLocal, IsDefinition, Variable, Declaration, Align,
        ]),
        GLOBAL_VAR if version == 1 => (K::GlobalVariable, 11, &[
            Scope, Name, LinkageName, File, Line, Type, IsLocal, IsDefinition, OTHER, Declaration, Align,
        ]),
        GLOBAL_VAR => (K::GlobalVariable, 11, &[
            Scope, Name, LinkageName, File, Line, Type, IsLocal, IsDefinition, Declaration, TemplateParams, Align,
            Annotations,
        ]),
        LOCAL_VAR if flags & 2 == 0 && count > 7 => {
            (K::LocalVariable, 8, &[Tag, Scope, Name, File, Line, Type, Arg, Flags, OTHER])
        }
        LOCAL_VAR => (K::LocalVariable, 7, &[Scope, Name, File, Line, Type, Arg, Flags, Align, Annotations]),
        LABEL => (K::Label, 4, &[Scope, Name, File, Line, Column, CoroSuspendIdx]),
        GLOBAL_VAR_EXPR => (K::GlobalVariableExpression, 2, &[Var, Expr]),
        // Nothing in the record tells that LLVM 22 and later read these two the other way round.
        OBJC_PROPERTY if release.is_some_and(|release| release < 22) => {
            (K::ObjCProperty, 7, &[Name, File, Line, Getter, Setter, Attributes, Type])
        }
        OBJC_PROPERTY => (K::ObjCProperty, 7, &[Name, File, Line, Setter, Getter, Attributes, Type]),
        IMPORTED_ENTITY => (K::ImportedEntity, 5, &[Tag, Scope, Entity, Line, Name, File, Elements]),
        ASSIGN_ID => (K::AssignId, 0, &[]),
        _ => return None,
    };
    let inline_numbers = match code {
        SUBRANGE => version == 0,
        GENERIC_SUBRANGE => false,
        COMPOSITE_TYPE => flags & 4 == 0,
        _ => flags & 2 == 0,
    };
    Some(Layout { kind, fields, least, inline_numbers })
}
