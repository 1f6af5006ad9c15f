//! Turns the records of a summary into the lists that its text has.

use foldhash::HashMap;

use crate::bitcode::codes::summary::*;
use crate::bitcode::reader::Reader;
use crate::bitcode::reader::words::{Result, Words, choose, lookup, malformed, undefined, unrotate};
use crate::ir::summary::{
    ALLOCATION_KINDS, ARGUMENT_KINDS, CALL_KINDS, FUNCTION_FLAGS, HOTNESS, Item, TEST_KINDS, TYPE_USES, Value,
};
use crate::ir::{Linkage, Visibility};

pub(super) fn item(key: &'static str, value: Value) -> Item {
    Item { key, value }
}

pub(super) fn list(key: &'static str, items: impl IntoIterator<Item = Item>) -> Item {
    item(key, Value::List(items.into_iter().collect()))
}

pub(super) fn numbers(key: &'static str, values: &[u64]) -> Item {
    list(key, values.iter().map(|&value| number("", value)))
}

fn number(key: &'static str, value: u64) -> Item {
    item(key, Value::Number(value))
}

fn word(key: &'static str, words: &[&'static str], code: u64) -> Result<Item> {
    Ok(item(key, Value::Word(choose(words, code, &format!("summary `{key}`"))?)))
}

fn unless_zero(key: &'static str, value: u64) -> Option<Item> {
    (value != 0).then(|| number(key, value))
}

fn unless_empty(key: &'static str, items: Vec<Item>) -> Option<Item> {
    (!items.is_empty()).then(|| list(key, items))
}

/// Reads items until the operands are used up.
fn repeated(mut words: Words<'_>, mut read: impl FnMut(&mut Words<'_>) -> Result<Item>) -> Result<Vec<Item>> {
    std::iter::from_fn(|| (!words.is_empty()).then(|| read(&mut words))).collect()
}

/// What the records in front of a function's own record say about it.
#[derive(Default)]
struct Pending {
    type_uses: [Vec<Item>; 5],
    allocations: Vec<Item>,
    call_sites: Vec<Item>,
    parameters: Vec<Item>,
}

#[derive(Default)]
pub(super) struct Decoder {
    version: u64,
    release: u8,
    /// The number of the entry for each module number, value number and GUID of a type.
    pub(super) modules: HashMap<u64, u32>,
    pub(super) values: HashMap<u64, u32>,
    pub(super) type_ids: HashMap<u64, u32>,
    /// By the number of their entry.
    pub(super) summaries: HashMap<u32, Vec<Item>>,
    pub(super) flags: u64,
    pub(super) block_count: u64,
    pending: Pending,
    stack_ids: Vec<u64>,
    /// The call stacks of allocations, which share their ends.
    stack_tree: Vec<u64>,
}

impl Decoder {
    pub(super) fn new(version: u64, release: u8) -> Self {
        Self { version, release, ..Self::default() }
    }

    pub(super) fn record(&mut self, reader: &mut Reader<'_>, code: u32, mut words: Words<'_>) -> Result {
        match code {
            FLAGS => self.flags = words.next()?,
            BLOCK_COUNT => self.block_count = self.block_count.wrapping_add(words.next()?),
            TYPE_TESTS..=TYPE_CHECKED_LOAD_CONST_VCALL => {
                let uses = self.type_uses(code, words)?;
                self.pending.type_uses[(code - TYPE_TESTS) as usize].extend(uses);
            }
            PARAM_ACCESS => self.pending.parameters = repeated(words, |words| self.parameter(words))?,
            STACK_IDS if self.version <= 11 => self.stack_ids = words.0.to_vec(),
            STACK_IDS => self.stack_ids = words.0.chunks_exact(2).map(|halves| halves[0] << 32 | halves[1]).collect(),
            CONTEXT_RADIX_TREE_ARRAY => self.stack_tree = words.0.to_vec(),
            PERMODULE_CALLSITE_INFO | COMBINED_CALLSITE_INFO => {
                let site = self.call_site(code, words)?;
                self.pending.call_sites.push(site);
            }
            PERMODULE_ALLOC_INFO | COMBINED_ALLOC_INFO | COMBINED_ALLOC_INFO_NO_CONTEXT => {
                let allocation = self.allocation(reader, code, words)?;
                self.pending.allocations.push(allocation);
            }
            PERMODULE..=COMBINED_ALIAS | PERMODULE_RELBF | PERMODULE_VTABLE_GLOBALVAR_INIT_REFS => {
                let entry = self.entry(words.next()?)?;
                let summary = self.summary(code, words)?;
                self.summaries.entry(entry).or_default().push(summary);
            }
            // These have been read already, or have no text.
            VALUE_GUID | TYPE_ID | TYPE_ID_METADATA => {}
            COMBINED_ORIGINAL_NAME | CFI_FUNCTION_DEFS | CFI_FUNCTION_DECLS | ALLOC_CONTEXT_IDS => {}
            _ => reader.report_skipped(&format!("record {code} of the link-time summary"), false),
        }
        Ok(())
    }

    fn entry(&self, value: u64) -> Result<u32> {
        self.values.get(&value).copied().ok_or_else(|| undefined("value", value))
    }

    fn reference(&self, key: &'static str, value: u64) -> Result<Item> {
        Ok(item(key, Value::Entry("", self.entry(value)?)))
    }

    fn summary(&mut self, code: u32, mut words: Words<'_>) -> Result<Item> {
        let is_combined = matches!(code, COMBINED | COMBINED_PROFILE | COMBINED_GLOBALVAR_INIT_REFS | COMBINED_ALIAS);
        let module = if is_combined { words.next()? } else { 0 };
        let &module = self.modules.get(&module).ok_or_else(|| undefined("module", module))?;
        let head = [item("module", Value::Entry("", module)), self.global_flags(words.next()?)?];
        let (key, rest) = match code {
            ALIAS | COMBINED_ALIAS => ("alias", vec![self.reference("aliasee", words.next()?)?]),
            PERMODULE | PERMODULE_PROFILE | PERMODULE_RELBF | COMBINED | COMBINED_PROFILE => {
                ("function", self.function(code, words)?)
            }
            _ => ("variable", self.variable(code, words)?),
        };
        Ok(list(key, head.into_iter().chain(rest)))
    }

    fn global_flags(&self, bits: u64) -> Result<Item> {
        let flag = |key, index: u32| number(key, bits >> index & 1);
        let linkage = choose(Linkage::ALL, bits & 15, "linkage")?.name();
        let visibility = choose(Visibility::ALL, bits >> 8 & 3, "visibility")?.name();
        // Each with the first release that prints it.
        let fields = [
            (0, item("linkage", Value::Word(linkage))),
            (12, item("visibility", Value::Word(visibility))),
            (0, flag("notEligibleToImport", 4)),
            (0, flag("live", 5)),
            (0, flag("dsoLocal", 6)),
            (0, flag("canAutoHide", 7)),
            (19, word("importType", &["definition", "declaration"], bits >> 10 & 1)?),
            (23, flag("noRenameOnPromotion", 11)),
        ];
        Ok(list("flags", fields.into_iter().filter(|field| self.release >= field.0).map(|field| field.1)))
    }

    fn function(&mut self, code: u32, mut words: Words<'_>) -> Result<Vec<Item>> {
        let Pending { type_uses, allocations, call_sites, parameters } = std::mem::take(&mut self.pending);
        let (instructions, flags) = (words.next()?, words.next()?);
        let _entry_count = words.take(u64::from(matches!(code, COMBINED | COMBINED_PROFILE)))?;
        let (count, read_only, write_only) = (words.next()?, words.next()?, words.next()?);
        let references = self.references(words.take(count)?, read_only, write_only)?;
        let calls = repeated(words, |words| self.call(code, words))?;
        let each_flag = FUNCTION_FLAGS.iter().zip(0..).map(|(key, index)| number(key, flags >> index & 1));
        let type_uses = TYPE_USES.iter().zip(type_uses).filter_map(|(key, uses)| unless_empty(key, uses));
        let fields = [
            Some(number("insts", instructions)),
            (flags != 0).then(|| list("funcFlags", each_flag)),
            unless_empty("calls", calls),
            unless_empty("typeIdInfo", type_uses.collect()),
            unless_empty("allocs", allocations),
            unless_empty("callsites", call_sites),
            unless_empty("params", parameters),
            unless_empty("refs", references),
        ];
        Ok(fields.into_iter().flatten().collect())
    }

    /// The last are those that are only written, and before them come those that are only read.
    fn references(&self, values: &[u64], read_only: u64, write_only: u64) -> Result<Vec<Item>> {
        let reference = |(&value, after): (&u64, usize)| {
            let access = match (after as u64).checked_sub(write_only) {
                None => "writeonly",
                Some(after) if after < read_only => "readonly",
                Some(_) => "",
            };
            Ok(item("", Value::Entry(access, self.entry(value)?)))
        };
        values.iter().zip((0..values.len()).rev()).map(reference).collect()
    }

    fn call(&self, code: u32, words: &mut Words<'_>) -> Result<Item> {
        let callee = self.reference("callee", words.next()?)?;
        let bits = if matches!(code, PERMODULE | COMBINED) { 0 } else { words.next()? };
        let (weight, is_tail) = match code {
            PERMODULE_RELBF => (unless_zero("relbf", bits & 0xFFF_FFFF).filter(|_| self.release < 23), bits >> 28 & 1),
            _ => ((bits & 7 != 0).then(|| word("hotness", HOTNESS, bits & 7)).transpose()?, bits >> 3 & 1),
        };
        Ok(list("", [Some(callee), weight, unless_zero("tail", is_tail)].into_iter().flatten()))
    }

    fn variable(&self, code: u32, mut words: Words<'_>) -> Result<Vec<Item>> {
        let bits = words.next()?;
        let has_functions = code == PERMODULE_VTABLE_GLOBALVAR_INIT_REFS;
        let references = if has_functions { words.counted()? } else { std::mem::take(&mut words.0) };
        let functions = repeated(words, |words| {
            Ok(list("", [self.reference("virtFunc", words.next()?)?, number("offset", words.next()?)]))
        })?;
        let flags =
            ["readonly", "writeonly", "constant"].into_iter().zip(0..).map(|(key, at)| number(key, bits >> at & 1));
        let visibility = (!functions.is_empty()).then(|| number("vcall_visibility", bits >> 3 & 3));
        let fields = [
            Some(list("varFlags", flags.chain(visibility))),
            unless_empty("vTableFuncs", functions),
            unless_empty("refs", self.references(references, 0, 0)?),
        ];
        Ok(fields.into_iter().flatten().collect())
    }

    fn type_uses(&self, code: u32, mut words: Words<'_>) -> Result<Vec<Item>> {
        let ty = |key, guid| self.type_ids.get(&guid).map_or(number(key, guid), |&it| item("", Value::Entry("", it)));
        let function = |words: &mut Words<'_>| -> Result<Item> {
            Ok(list("vFuncId", [ty("guid", words.next()?), number("offset", words.next()?)]))
        };
        match code {
            TYPE_TESTS => Ok(words.0.iter().map(|&guid| ty("", guid)).collect()),
            TYPE_TEST_ASSUME_VCALLS | TYPE_CHECKED_LOAD_VCALLS => repeated(words, function),
            _ => {
                let function = function(&mut words)?;
                Ok(vec![list("", [function].into_iter().chain((!words.is_empty()).then(|| numbers("args", words.0))))])
            }
        }
    }

    fn parameter(&self, words: &mut Words<'_>) -> Result<Item> {
        let offsets = |words: &mut Words<'_>| -> Result<Item> {
            Ok(item("offset", Value::Offsets(unrotate(words.next()?), unrotate(words.next()?).wrapping_sub(1))))
        };
        let head = [number("param", words.next()?), offsets(words)?];
        let count = words.next()?;
        let calls = repeated(Words(words.take(count.saturating_mul(4))?), |words| {
            let parameter = number("param", words.next()?);
            Ok(list("", [self.reference("callee", words.next()?)?, parameter, offsets(words)?]))
        })?;
        Ok(list("", head.into_iter().chain(unless_empty("calls", calls))))
    }

    fn stack(&self, positions: &[u64]) -> Result<Item> {
        let id = |&at: &u64| lookup(&self.stack_ids, at).ok_or_else(|| undefined("stack id", at));
        Ok(numbers("stackIds", &positions.iter().map(id).collect::<Result<Vec<_>>>()?))
    }

    fn call_site(&self, code: u32, mut words: Words<'_>) -> Result<Item> {
        let callee = words.next()?;
        let (stack, clones) = match code {
            PERMODULE_CALLSITE_INFO => (words.0, &[0][..]),
            _ => {
                let (depth, clones) = (words.next()?, words.next()?);
                (words.take(depth)?, words.take(clones)?)
            }
        };
        let callee = self.reference("callee", callee).unwrap_or(item("callee", Value::Word("null")));
        Ok(list("", [callee, numbers("clones", clones), self.stack(stack)?]))
    }

    fn allocation(&self, reader: &mut Reader<'_>, code: u32, mut words: Words<'_>) -> Result<Item> {
        let is_combined = code != PERMODULE_ALLOC_INFO;
        let count = if is_combined || self.version >= 10 { words.next()? } else { u64::MAX };
        let versions = if is_combined { words.next()? } else { 0 };
        let mut contexts = Vec::new();
        while (contexts.len() as u64) < count && !words.is_empty() {
            let kind = word("type", ALLOCATION_KINDS, words.next()?)?;
            let stack = match code {
                COMBINED_ALLOC_INFO_NO_CONTEXT => Vec::new(),
                _ if self.stack_tree.is_empty() => words.counted()?.to_vec(),
                _ => {
                    self.shared_stack(words.next()?).ok_or_else(|| malformed("has a call stack that leads nowhere"))?
                }
            };
            reader.spend(stack.len() as u64)?;
            contexts.push(list("", [kind, self.stack(&stack)?]));
        }
        let versions = if is_combined { words.take(versions)? } else { &[0] };
        let versions = versions.iter().map(|&kind| word("", ALLOCATION_KINDS, kind)).collect::<Result<Vec<_>>>()?;
        Ok(list("", [list("versions", versions), list("memProf", contexts)]))
    }

    /// A stack is its depth and then its frames. A negative number jumps ahead, to frames that another stack has too.
    fn shared_stack(&self, mut at: u64) -> Option<Vec<u64>> {
        let depth = lookup(&self.stack_tree, at)?;
        let frame = |_| {
            at += 1;
            let jump = (lookup(&self.stack_tree, at)? as i32).min(0);
            at += u64::from(jump.unsigned_abs());
            lookup(&self.stack_tree, at)
        };
        (0..depth).map(frame).collect()
    }

    /// What follows the name of a type.
    pub(super) fn type_summary(&self, reader: &mut Reader<'_>, code: u32, mut words: Words<'_>) -> Result<Vec<Item>> {
        if code == TYPE_ID_METADATA {
            return repeated(words, |words| {
                Ok(list("", [number("offset", words.next()?), self.reference("", words.next()?)?]))
            });
        }
        let mut test = vec![word("kind", TEST_KINDS, words.next()?)?, number("sizeM1BitWidth", words.next()?)];
        for key in ["alignLog2", "sizeM1", "bitMask", "inlineBits"] {
            test.extend(unless_zero(key, words.next()?));
        }
        let resolutions = repeated(words, |words| resolution(reader, words))?;
        Ok([list("typeTestRes", test)].into_iter().chain(unless_empty("wpdResolutions", resolutions)).collect())
    }
}

/// How the virtual calls through one slot of a vtable are resolved.
fn resolution(reader: &mut Reader<'_>, words: &mut Words<'_>) -> Result<Item> {
    const SINGLE_IMPLEMENTATION: u64 = 1;
    let (offset, kind, name) = (words.next()?, words.next()?, reader.table_string(words)?);
    let mut by_arguments = Vec::new();
    for _ in 0..words.next()? {
        by_arguments.push(numbers("args", words.counted()?));
        let (kind, info, byte, bit) = (words.next()?, words.next()?, words.next()?, words.next()?);
        let mut fields = vec![word("kind", ARGUMENT_KINDS, kind)?];
        // The two kinds that replace the call by a value.
        fields.extend(matches!(kind, 1 | 2).then(|| number("info", info)));
        fields.extend([number("byte", byte), number("bit", bit)].into_iter().filter(|_| byte | bit != 0));
        by_arguments.push(list("byArg", fields));
    }
    let fields = [
        Some(word("kind", CALL_KINDS, kind)?),
        (kind == SINGLE_IMPLEMENTATION).then_some(item("singleImplName", Value::Text(name))),
        unless_empty("resByArg", by_arguments),
    ];
    Ok(list("", [number("offset", offset), list("wpdRes", fields.into_iter().flatten())]))
}
