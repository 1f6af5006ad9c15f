//! The table of attributes.

use super::vocabulary;

/// What follows an attribute's keyword. [`super::AttrValue`] says how each is stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AttrShape {
    Flag,
    Type,
    Align,
    StackAlign,
    Bytes,
    OptionalBytes,
    AllocKind,
    AllocSize,
    Captures,
    Memory,
    DenormalModes,
    FloatClasses,
    UnwindTable,
    VScaleRange,
    Range,
    Ranges,
    String,
}

bitflags::bitflags! {
    /// Where an attribute may stand.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct AttrPositions: u8 {
        const FUNCTION = 1;
        const PARAMETER = 2;
        const RESULT = 4;
    }
}

const F: u8 = AttrPositions::FUNCTION.bits();
const P: u8 = AttrPositions::PARAMETER.bits();
const R: u8 = AttrPositions::RESULT.bits();

macro_rules! attributes {
    ($($variant:ident = $name:literal, $code:literal, $shape:ident, $positions:expr;)*) => {
        vocabulary! {
            /// In the order in which LLVM prints them.
            AttrKind { $($variant = $name,)* }
        }

        const ROWS: &[(u8, AttrShape, u8)] = &[$(($code, AttrShape::$shape, $positions),)*];
    };
}

// Keyword, bitcode number, shape, positions in any release.
attributes! {
    AllocAlign = "allocalign", 80, Flag, P;
    AllocatedPointer = "allocptr", 81, Flag, P;
    AlwaysInline = "alwaysinline", 2, Flag, F;
    ArgMemOnly = "argmemonly", 45, Flag, F;
    Builtin = "builtin", 35, Flag, F;
    Cold = "cold", 36, Flag, F;
    Convergent = "convergent", 43, Flag, F;
    CoroDestroyOnlyWhenComplete = "coro_only_destroy_when_complete", 90, Flag, F;
    CoroElideSafe = "coro_elide_safe", 98, Flag, F;
    DeadOnUnwind = "dead_on_unwind", 91, Flag, P;
    DisableSanitizerInstrumentation = "disable_sanitizer_instrumentation", 78, Flag, F;
    Flatten = "flatten", 108, Flag, F;
    FnRetThunkExtern = "fn_ret_thunk_extern", 84, Flag, F;
    Hot = "hot", 72, Flag, F;
    HybridPatchable = "hybrid_patchable", 95, Flag, F;
    ImmArg = "immarg", 60, Flag, P;
    InReg = "inreg", 5, Flag, P | R;
    InaccessibleMemOnly = "inaccessiblememonly", 49, Flag, F;
    InaccessibleMemOrArgMemOnly = "inaccessiblemem_or_argmemonly", 50, Flag, F;
    InlineHint = "inlinehint", 4, Flag, F;
    JumpTable = "jumptable", 40, Flag, F;
    MinSize = "minsize", 6, Flag, F;
    MustProgress = "mustprogress", 70, Flag, F;
    Naked = "naked", 7, Flag, F;
    Nest = "nest", 8, Flag, P;
    NoAlias = "noalias", 9, Flag, P | R;
    NoBuiltin = "nobuiltin", 10, Flag, F;
    NoCallback = "nocallback", 71, Flag, F;
    NoCapture = "nocapture", 11, Flag, P;
    NoCfCheck = "nocf_check", 56, Flag, F;
    NoCreateUndefOrPoison = "nocreateundeforpoison", 105, Flag, F;
    NoDivergenceSource = "nodivergencesource", 100, Flag, F;
    NoDuplicate = "noduplicate", 12, Flag, F;
    NoExt = "noext", 99, Flag, P | R;
    NoFree = "nofree", 62, Flag, F | P;
    NoIpa = "noipa", 109, Flag, F;
    NoImplicitFloat = "noimplicitfloat", 13, Flag, F;
    NoInline = "noinline", 14, Flag, F;
    NoMerge = "nomerge", 66, Flag, F;
    NoOutline = "nooutline", 107, Flag, F;
    NoProfile = "noprofile", 73, Flag, F;
    NoRecurse = "norecurse", 48, Flag, F;
    NoRedZone = "noredzone", 16, Flag, F;
    NoReturn = "noreturn", 17, Flag, F;
    NoSanitizeBounds = "nosanitize_bounds", 79, Flag, F;
    NoSanitizeCoverage = "nosanitize_coverage", 76, Flag, F;
    NoSync = "nosync", 63, Flag, F;
    NoUndef = "noundef", 68, Flag, P | R;
    NoUnwind = "nounwind", 18, Flag, F;
    NonLazyBind = "nonlazybind", 15, Flag, F;
    NonNull = "nonnull", 39, Flag, P | R;
    NullPointerIsValid = "null_pointer_is_valid", 67, Flag, F;
    OptForFuzzing = "optforfuzzing", 57, Flag, F;
    OptimizeForDebugging = "optdebug", 88, Flag, F;
    OptimizeForSize = "optsize", 19, Flag, F;
    OptimizeNone = "optnone", 37, Flag, F;
    PresplitCoroutine = "presplitcoroutine", 83, Flag, F;
    ReadNone = "readnone", 20, Flag, F | P;
    ReadOnly = "readonly", 21, Flag, F | P;
    Returned = "returned", 22, Flag, P;
    ReturnsTwice = "returns_twice", 23, Flag, F;
    SExt = "signext", 24, Flag, P | R;
    SafeStack = "safestack", 44, Flag, F;
    SanitizeAddress = "sanitize_address", 30, Flag, F;
    SanitizeAllocToken = "sanitize_alloc_token", 104, Flag, F;
    SanitizeHWAddress = "sanitize_hwaddress", 55, Flag, F;
    SanitizeMemTag = "sanitize_memtag", 64, Flag, F;
    SanitizeMemory = "sanitize_memory", 32, Flag, F;
    SanitizeNumericalStability = "sanitize_numerical_stability", 93, Flag, F;
    SanitizeRealtime = "sanitize_realtime", 96, Flag, F;
    SanitizeRealtimeBlocking = "sanitize_realtime_blocking", 97, Flag, F;
    SanitizeThread = "sanitize_thread", 31, Flag, F;
    SanitizeType = "sanitize_type", 101, Flag, F;
    ShadowCallStack = "shadowcallstack", 58, Flag, F;
    SkipProfile = "skipprofile", 85, Flag, F;
    Speculatable = "speculatable", 53, Flag, F;
    SpeculativeLoadHardening = "speculative_load_hardening", 59, Flag, F;
    StackProtect = "ssp", 26, Flag, F;
    StackProtectReq = "sspreq", 27, Flag, F;
    StackProtectStrong = "sspstrong", 28, Flag, F;
    StrictFP = "strictfp", 54, Flag, F;
    SwiftAsync = "swiftasync", 75, Flag, P;
    SwiftError = "swifterror", 47, Flag, P;
    SwiftSelf = "swiftself", 46, Flag, P;
    WillReturn = "willreturn", 61, Flag, F;
    Writable = "writable", 89, Flag, P;
    WriteOnly = "writeonly", 52, Flag, F | P;
    ZExt = "zeroext", 34, Flag, P | R;
    ByRef = "byref", 69, Type, P;
    ByVal = "byval", 3, Type, P;
    ElementType = "elementtype", 77, Type, P | R;
    InAlloca = "inalloca", 38, Type, P;
    Preallocated = "preallocated", 65, Type, F | P;
    StructRet = "sret", 29, Type, P;
    Alignment = "align", 1, Align, P | R;
    AllocKind = "allockind", 82, AllocKind, F;
    AllocSize = "allocsize", 51, AllocSize, F;
    Captures = "captures", 102, Captures, P;
    DeadOnReturn = "dead_on_return", 103, OptionalBytes, P;
    DenormalFpEnv = "denormal_fpenv", 106, DenormalModes, F;
    Dereferenceable = "dereferenceable", 41, Bytes, P | R;
    DereferenceableOrNull = "dereferenceable_or_null", 42, Bytes, P | R;
    Memory = "memory", 86, Memory, F;
    NoFPClass = "nofpclass", 87, FloatClasses, P | R;
    StackAlignment = "alignstack", 25, StackAlign, F | P | R;
    UWTable = "uwtable", 33, UnwindTable, F;
    VScaleRange = "vscale_range", 74, VScaleRange, F;
    Range = "range", 92, Range, P | R;
    Initializes = "initializes", 94, Ranges, P;
    String = "<string>", 0, String, F | P | R;
}

impl AttrKind {
    pub fn from_code(code: u64) -> Option<Self> {
        ROWS.iter().position(|row| code != 0 && u64::from(row.0) == code).map(|index| Self::ALL[index])
    }

    pub fn shape(self) -> AttrShape {
        ROWS[self as usize].1
    }

    pub fn positions(self) -> AttrPositions {
        AttrPositions::from_bits_retain(ROWS[self as usize].2)
    }

    /// Its bit in [`super::AttrSet::kinds`].
    pub const fn bit(self) -> u128 {
        1 << self as u32
    }
}
