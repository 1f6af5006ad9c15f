//! The blocks and records of LLVM bitcode: codes for the reader; names and operands for the Bitstream view.
//!
//! Operands are a list of `name` or `name:kind`, with the kinds of `view::operands`. Those after `*` repeat.

struct BlockKind {
    id: u32,
    name: &'static str,
    records: &'static [RecordKind],
}

pub struct RecordKind {
    code: u32,
    name: &'static str,
    pub operands: &'static str,
}

macro_rules! blocks {
    ($($block:ident = $id:literal $name:literal { $($record:ident = $code:literal $operands:literal,)* })*) => {
        $(pub mod $block {
            pub const BLOCK: u32 = $id;
            $(pub const $record: u32 = $code;)*
        })*
        const BLOCKS: &[BlockKind] = &[$(BlockKind {
            id: $block::BLOCK,
            name: $name,
            records: &[$(RecordKind { code: $block::$record, name: stringify!($record), operands: $operands },)*],
        },)*];
    };
}

fn block_kind(id: u32) -> Option<&'static BlockKind> {
    BLOCKS.iter().find(|block| block.id == id)
}

pub fn record_kind(block: u32, code: u32) -> Option<&'static RecordKind> {
    let block = if block == full_lto_summary::BLOCK { summary::BLOCK } else { block };
    block_kind(block)?.records.iter().find(|record| record.code == code)
}

pub fn is_known_block(id: u32) -> bool {
    block_kind(id).is_some()
}

pub fn block_name(id: u32) -> String {
    block_kind(id).map_or_else(|| format!("UNKNOWN_{id}"), |block| block.name.into())
}

pub fn record_name(block: u32, code: u32) -> String {
    record_kind(block, code).map_or_else(|| format!("UNKNOWN_{code}"), |record| record.name.into())
}

blocks! {
    block_info = 0 "BLOCKINFO" {
        SETBID = 1 "block:blockid",
        BLOCKNAME = 2 "name:text",
        SETRECORDNAME = 3 "code name:text",
    }
    module = 8 "MODULE" {
        VERSION = 1 "version",
        TRIPLE = 2 "triple:text",
        DATALAYOUT = 3 "layout:text",
        ASM = 4 "assembly:text",
        SECTIONNAME = 5 "name:text",
        DEPLIB = 6 "library:text",
        GLOBALVAR = 7 "name:symbol type:type flags:hex initializer:value+1 linkage:linkage align:align section \
            visibility thread_local unnamed_addr externally_initialized dll_storage comdat attributes dso_local \
            partition:symbol sanitizer:hex code_model",
        FUNCTION = 8 "name:symbol type:type cc is_declaration linkage:linkage attributes align:align section \
            visibility gc unnamed_addr prologue:value+1 dll_storage comdat prefix:value+1 personality:value+1 \
            dso_local addrspace partition:symbol prefalign:align",
        ALIAS_OLD = 9 "name:symbol type:type aliasee:value linkage:linkage visibility dll_storage thread_local \
            unnamed_addr",
        PURGEVALS = 10 "count",
        GCNAME = 11 "name:text",
        COMDAT = 12 "name:symbol selection name:counted",
        VSTOFFSET = 13 "word",
        ALIAS = 14 "name:symbol type:type addrspace aliasee:value linkage:linkage visibility dll_storage \
            thread_local unnamed_addr dso_local partition:symbol",
        METADATA_VALUES = 15 "count",
        SOURCE_FILENAME = 16 "name:text",
        HASH = 17 "* word:hex",
        IFUNC = 18 "name:symbol type:type addrspace resolver:value linkage:linkage visibility dso_local \
            partition:symbol",
        ASM_PROPERTY = 19 "key_and_value:text",
        GUIDLIST = 20 "* high:hex low:hex",
    }
    attribute_lists = 9 "PARAMATTR" {
        ENTRY_OLD = 1 "* position:position attributes:hex",
        ENTRY = 2 "* group",
    }
    attribute_groups = 10 "PARAMATTR_GROUP" {
        ENTRY = 3 "group position:position * attribute:attribute",
    }
    constants = 11 "CONSTANTS" {
        SETTYPE = 1 "type:type",
        NULL = 2 "",
        UNDEF = 3 "",
        INTEGER = 4 "value:signed",
        WIDE_INTEGER = 5 "* word:signed",
        FLOAT = 6 "* bits:hex",
        AGGREGATE = 7 "* element:value",
        STRING = 8 "bytes:text",
        CSTRING = 9 "bytes:text",
        CE_BINOP = 10 "opcode:binary left:value right:value flags:hex",
        CE_CAST = 11 "opcode:cast type:type operand:value",
        CE_GEP_OLD = 12 "source:odd-type * type:type operand:value",
        CE_SELECT = 13 "condition:value true:value false:value",
        CE_EXTRACTELT = 14 "type:type vector:value index_type:type index:value",
        CE_INSERTELT = 15 "vector:value element:value index_type:type index:value",
        CE_SHUFFLEVEC = 16 "left:value right:value mask:value",
        CE_CMP = 17 "type:type left:value right:value predicate",
        INLINEASM_OLD = 18 "flags:hex assembly:counted constraints:counted",
        CE_SHUFVEC_EX = 19 "type:type left:value right:value mask:value",
        CE_INBOUNDS_GEP = 20 "source:odd-type * type:type operand:value",
        BLOCKADDRESS = 21 "type:type function:value block",
        DATA = 22 "* element:hex",
        INLINEASM_OLD2 = 23 "flags:hex assembly:counted constraints:counted",
        CE_GEP_WITH_INRANGE_INDEX = 24 "source:type flags:hex * type:type operand:value",
        CE_UNOP = 25 "opcode operand:value",
        POISON = 26 "",
        DSO_LOCAL_EQUIVALENT = 27 "type:type global:value",
        INLINEASM_OLD3 = 28 "flags:hex assembly:counted constraints:counted",
        NO_CFI = 29 "type:type function:value",
        INLINEASM = 30 "type:type flags:hex assembly:counted constraints:counted",
        CE_GEP_WITH_INRANGE = 31 "source:type flags:hex width from:signed to:signed * type:type operand:value",
        CE_GEP = 32 "source:type flags:hex * type:type operand:value",
        PTRAUTH = 33 "pointer:value key:value discriminator:value address:value",
        PTRAUTH2 = 34 "pointer:value key:value discriminator:value address:value deactivation:value",
        BYTE = 35 "value:signed",
        WIDE_BYTE = 36 "* word:signed",
    }
    function = 12 "FUNCTION" {
        DECLAREBLOCKS = 1 "count",
        BINOP = 2 "left:typed right:operand opcode:binary flags:hex",
        CAST = 3 "operand:typed to:type opcode:cast flags:hex",
        GEP_OLD = 4 "pointer:typed * index:typed",
        SELECT = 5 "true:typed false:operand condition:operand",
        EXTRACTELT = 6 "vector:typed index:typed",
        INSERTELT = 7 "vector:typed element:operand index:typed",
        SHUFFLEVEC = 8 "left:typed right:operand mask:typed",
        CMP = 9 "left:typed right:operand predicate",
        RET = 10 "value:typed",
        BR = 11 "target:block else:block condition:operand",
        SWITCH = 12 "type:type value:operand default:block * case:value target:block",
        INVOKE = 13 "attributes cc:hex normal:block unwind:block type:explicit-13 callee:typed * argument:argument",
        UNREACHABLE = 15 "",
        PHI = 16 "type:type * value:distance from:block",
        ALLOCA = 19 "type:type count_type:type count:value align:hex addrspace",
        LOAD = 20 "pointer:typed type:loaded align:align volatile",
        VAARG = 23 "list_type:type list:operand type:type",
        STORE_OLD = 24 "pointer:typed value:operand align:align volatile",
        EXTRACTVAL = 26 "aggregate:typed * index",
        INSERTVAL = 27 "aggregate:typed value:typed * index",
        CMP2 = 28 "left:typed right:operand predicate flags:hex",
        VSELECT = 29 "true:typed false:operand condition:typed flags:hex",
        INBOUNDS_GEP_OLD = 30 "pointer:typed * index:typed",
        INDIRECTBR = 31 "type:type address:operand * target:block",
        DEBUG_LOC_AGAIN = 33 "",
        CALL = 34 "attributes cc:hex fast_math:flagged-17 type:explicit-15 callee:typed * argument:argument",
        DEBUG_LOC = 35 "line column scope:metadata+1 inlined_at:metadata+1 implicit atom_group atom_rank",
        FENCE = 36 "ordering scope",
        CMPXCHG_OLD = 37 "pointer:typed expected:operand new:operand volatile success scope failure weak",
        ATOMICRMW_OLD = 38 "pointer:typed value:operand operation volatile ordering scope align:align",
        RESUME = 39 "value:typed",
        LANDINGPAD_OLD = 40 "type:type personality:typed cleanup count * is_filter clause:typed",
        LOADATOMIC = 41 "pointer:typed type:loaded align:align volatile ordering scope",
        STOREATOMIC_OLD = 42 "pointer:typed value:operand align:align volatile ordering scope",
        GEP = 43 "flags:hex source:type pointer:typed * index:typed",
        STORE = 44 "pointer:typed value:typed align:align volatile",
        STOREATOMIC = 45 "pointer:typed value:typed align:align volatile ordering scope",
        CMPXCHG = 46 "pointer:typed expected:typed new:operand volatile success scope failure weak align:align",
        LANDINGPAD = 47 "type:type cleanup count * is_filter clause:typed",
        CLEANUPRET = 48 "pad:operand unwind:block",
        CATCHRET = 49 "pad:operand target:block",
        CATCHPAD = 50 "within:operand count * argument:typed",
        CLEANUPPAD = 51 "within:operand count * argument:typed",
        CATCHSWITCH = 52 "within:operand count * target:block",
        OPERAND_BUNDLE = 55 "tag * value:typed",
        UNOP = 56 "operand:typed opcode flags:hex",
        CALLBR = 57 "attributes cc:hex default:block targets:list type:type callee:typed * argument:argument",
        FREEZE = 58 "operand:typed",
        ATOMICRMW = 59 "pointer:typed value:typed operation volatile ordering scope align:align",
        BLOCKADDR_USERS = 60 "* function:value",
        DEBUG_RECORD_VALUE = 61 "location:metadata variable:metadata expression:metadata value:metadata",
        DEBUG_RECORD_DECLARE = 62 "location:metadata variable:metadata expression:metadata address:metadata",
        DEBUG_RECORD_ASSIGN = 63 "location:metadata variable:metadata expression:metadata value:metadata \
            id:metadata address_expression:metadata address:metadata",
        DEBUG_RECORD_VALUE_SIMPLE = 64 "location:metadata variable:metadata expression:metadata value:operand",
        DEBUG_RECORD_LABEL = 65 "location:metadata label:metadata",
        DEBUG_RECORD_DECLARE_VALUE = 66 "location:metadata variable:metadata expression:metadata value:metadata",
    }
    identification = 13 "IDENTIFICATION" {
        STRING = 1 "producer:text",
        EPOCH = 2 "epoch",
    }
    value_names = 14 "VALUE_SYMTAB" {
        ENTRY = 1 "value:value name:text",
        BBENTRY = 2 "block:block name:text",
        FNENTRY = 3 "value:value word name:text",
        COMBINED_ENTRY = 5 "value guid",
    }
    // The operands of debug-info nodes change with the version, and `debug_layouts` describes them.
    metadata = 15 "METADATA" {
        STRING_OLD = 1 "string:text",
        VALUE = 2 "type:type value:value",
        NODE = 3 "* operand:metadata+1",
        NAME = 4 "name:text",
        DISTINCT_NODE = 5 "* operand:metadata+1",
        KIND = 6 "kind name:text",
        LOCATION = 7 "",
        OLD_NODE = 8 "* type:type operand",
        OLD_FN_NODE = 9 "* type:type operand",
        NAMED_NODE = 10 "* operand:metadata",
        GENERIC_DEBUG = 12 "flags:hex tag version header:metadata+1 * operand:metadata+1",
        SUBRANGE = 13 "",
        ENUMERATOR = 14 "",
        BASIC_TYPE = 15 "",
        FILE = 16 "",
        DERIVED_TYPE = 17 "",
        COMPOSITE_TYPE = 18 "",
        SUBROUTINE_TYPE = 19 "",
        COMPILE_UNIT = 20 "",
        SUBPROGRAM = 21 "",
        LEXICAL_BLOCK = 22 "",
        LEXICAL_BLOCK_FILE = 23 "",
        NAMESPACE = 24 "",
        TEMPLATE_TYPE = 25 "",
        TEMPLATE_VALUE = 26 "",
        GLOBAL_VAR = 27 "",
        LOCAL_VAR = 28 "",
        EXPRESSION = 29 "flags:hex * element",
        OBJC_PROPERTY = 30 "",
        IMPORTED_ENTITY = 31 "",
        MODULE = 32 "",
        MACRO = 33 "",
        MACRO_FILE = 34 "",
        STRINGS = 35 "count offset",
        GLOBAL_DECL_ATTACHMENT = 36 "global:value * kind node:metadata",
        GLOBAL_VAR_EXPR = 37 "",
        INDEX_OFFSET = 38 "low high",
        INDEX = 39 "* bits",
        LABEL = 40 "",
        STRING_TYPE = 41 "",
        COMMON_BLOCK = 44 "",
        GENERIC_SUBRANGE = 45 "",
        ARG_LIST = 46 "* value:metadata",
        ASSIGN_ID = 47 "",
        SUBRANGE_TYPE = 48 "",
        FIXED_POINT_TYPE = 49 "",
    }
    attachments = 16 "METADATA_ATTACHMENT" {
        ATTACHMENT = 11 "instruction:odd * kind node:metadata",
    }
    types = 17 "TYPE" {
        NUMENTRY = 1 "count",
        VOID = 2 "",
        FLOAT = 3 "",
        DOUBLE = 4 "",
        LABEL = 5 "",
        OPAQUE = 6 "packed",
        INTEGER = 7 "width",
        POINTER = 8 "pointee:type addrspace",
        FUNCTION_OLD = 9 "variadic attributes result:type * parameter:type",
        HALF = 10 "",
        ARRAY = 11 "length element:type",
        VECTOR = 12 "length element:type scalable",
        X86_FP80 = 13 "",
        FP128 = 14 "",
        PPC_FP128 = 15 "",
        METADATA = 16 "",
        X86_MMX = 17 "",
        STRUCT_ANON = 18 "packed * field:type",
        STRUCT_NAME = 19 "name:text",
        STRUCT_NAMED = 20 "packed * field:type",
        FUNCTION = 21 "variadic result:type * parameter:type",
        TOKEN = 22 "",
        BFLOAT = 23 "",
        X86_AMX = 24 "",
        OPAQUE_POINTER = 25 "addrspace",
        TARGET_TYPE = 26 "types:list * integer",
        BYTE = 27 "width",
    }
    use_lists = 18 "USELIST" {
        DEFAULT = 1 "* index",
        BB = 2 "* index",
    }
    module_paths = 19 "MODULE_STRTAB" {
        ENTRY = 1 "module path:text",
        HASH = 2 "* word:hex",
    }
    summary = 20 "GLOBALVAL_SUMMARY" {
        PERMODULE = 1 "value:value flags:hex instructions",
        PERMODULE_PROFILE = 2 "value:value flags:hex instructions",
        PERMODULE_GLOBALVAR_INIT_REFS = 3 "value:value flags:hex",
        COMBINED = 4 "value module flags:hex instructions",
        COMBINED_PROFILE = 5 "value module flags:hex instructions",
        COMBINED_GLOBALVAR_INIT_REFS = 6 "value module flags:hex",
        ALIAS = 7 "value:value flags:hex aliasee:value",
        COMBINED_ALIAS = 8 "value module flags:hex aliasee",
        COMBINED_ORIGINAL_NAME = 9 "guid",
        VERSION = 10 "version",
        TYPE_TESTS = 11 "* guid",
        TYPE_TEST_ASSUME_VCALLS = 12 "* guid offset",
        TYPE_CHECKED_LOAD_VCALLS = 13 "* guid offset",
        TYPE_TEST_ASSUME_CONST_VCALL = 14 "guid offset * argument",
        TYPE_CHECKED_LOAD_CONST_VCALL = 15 "guid offset * argument",
        VALUE_GUID = 16 "value * guid",
        CFI_FUNCTION_DEFS = 17 "* name:symbol",
        CFI_FUNCTION_DECLS = 18 "* name:symbol",
        PERMODULE_RELBF = 19 "value:value flags:hex instructions",
        FLAGS = 20 "flags:hex",
        TYPE_ID = 21 "name:symbol",
        TYPE_ID_METADATA = 22 "name:symbol * offset value",
        PERMODULE_VTABLE_GLOBALVAR_INIT_REFS = 23 "value:value flags:hex",
        BLOCK_COUNT = 24 "count",
        PARAM_ACCESS = 25 "",
        PERMODULE_CALLSITE_INFO = 26 "value * stack_id",
        PERMODULE_ALLOC_INFO = 27 "",
        COMBINED_CALLSITE_INFO = 28 "",
        COMBINED_ALLOC_INFO = 29 "",
        STACK_IDS = 30 "* id:hex",
        ALLOC_CONTEXT_IDS = 31 "* id:hex",
        CONTEXT_RADIX_TREE_ARRAY = 32 "",
        COMBINED_ALLOC_INFO_NO_CONTEXT = 33 "",
    }
    bundle_tags = 21 "OPERAND_BUNDLE_TAGS" {
        TAG = 1 "tag:text",
    }
    metadata_kinds = 22 "METADATA_KIND" {
        KIND = 6 "kind name:text",
    }
    string_table = 23 "STRTAB" {
        BLOB = 1 "",
    }
    full_lto_summary = 24 "FULL_LTO_GLOBALVAL_SUMMARY" {}
    symbol_table = 25 "SYMTAB" {
        BLOB = 1 "",
    }
    sync_scopes = 26 "SYNC_SCOPE_NAMES" {
        NAME = 1 "name:text",
    }
}
