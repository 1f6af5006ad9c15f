//! The link-time summary, `^0 = ...`, as the nested lists that its text is made of.

use super::Symbol;

#[derive(Clone, Debug)]
pub struct Entry {
    /// The `N` of its `^N`.
    pub number: u32,
    pub item: Item,
    /// The hash of its name, which a comment gives in print.
    pub guid: Option<u64>,
}

/// `key: value`, or just a value if the key is empty.
#[derive(Clone, Debug)]
pub struct Item {
    pub key: &'static str,
    pub value: Value,
}

#[derive(Clone, Debug)]
pub enum Value {
    Word(&'static str),
    Number(u64),
    Text(Symbol),
    /// `^3`, after `readonly`, `writeonly` or nothing.
    Entry(&'static str, u32),
    /// `[-4, 11]`.
    Offsets(i64, i64),
    List(Vec<Item>),
}

/// The kinds of call, by their number in bitcode.
pub const HOTNESS: &[&str] = &["unknown", "cold", "none", "hot", "critical"];

/// In the order of their bits.
#[rustfmt::skip]
pub const FUNCTION_FLAGS: &[&str] = &[
    "readNone", "readOnly", "noRecurse", "returnDoesNotAlias", "noInline", "alwaysInline", "noUnwind", "mayThrow",
    "hasUnknownCall", "mustBeUnreachable",
];

/// The lists of `typeIdInfo`, in the order of print and of their records' codes.
#[rustfmt::skip]
pub const TYPE_USES: &[&str] = &[
    "typeTests", "typeTestAssumeVCalls", "typeCheckedLoadVCalls", "typeTestAssumeConstVCalls",
    "typeCheckedLoadConstVCalls",
];

/// These four are by their number in bitcode too.
pub const TEST_KINDS: &[&str] = &["unsat", "byteArray", "inline", "single", "allOnes", "unknown"];
pub const CALL_KINDS: &[&str] = &["indir", "singleImpl", "branchFunnel"];
pub const ARGUMENT_KINDS: &[&str] = &["indir", "uniformRetVal", "uniqueRetVal", "virtualConstProp"];
pub const ALLOCATION_KINDS: &[&str] = &["none", "notcold", "cold", "notcoldandcold", "hot"];
