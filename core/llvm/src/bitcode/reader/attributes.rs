//! Attribute groups, and the lists that functions and calls make of them.

use super::Reader;
use super::words::{Result, Words, bit, lookup, malformed, undefined, unknown, unrotate};
use crate::bitcode::codes::attribute_lists::{ENTRY, ENTRY_OLD};
use crate::ir::{AttrKind, AttrListId, AttrSetId, AttrShape, AttrValue, Attribute, ConstId, Symbol, Type};

/// The position that stands for the function itself. The result is 0, and parameters count from 1.
const FUNCTION_POSITION: u32 = u32::MAX;

/// The attributes of LLVM 3.2, by their bit in its one word.
#[rustfmt::skip]
const OLD_BITS: &[(u32, AttrKind)] = {
    use AttrKind::*;
    &[
        (0, ZExt), (1, SExt), (2, NoReturn), (3, InReg), (4, StructRet), (5, NoUnwind), (6, NoAlias), (7, ByVal),
        (8, Nest), (9, ReadNone), (10, ReadOnly), (11, NoInline), (12, AlwaysInline), (13, OptimizeForSize),
        (14, StackProtect), (15, StackProtectReq), (32, NoCapture), (33, NoRedZone), (34, NoImplicitFloat),
        (35, Naked), (36, InlineHint), (40, ReturnsTwice), (41, UWTable), (42, NonLazyBind), (43, SanitizeAddress),
        (44, MinSize), (45, NoDuplicate), (46, StackProtectStrong), (47, SanitizeThread), (48, SanitizeMemory),
        (49, NoBuiltin), (50, Returned), (51, Cold),
    ]
};

#[derive(Default)]
pub(super) struct AttributeTable {
    groups: foldhash::HashMap<u64, (u32, AttrSetId)>,
    lists: Vec<AttrListId>,
    items: Vec<Attribute>,
}

impl Reader<'_> {
    /// The list that a function or a call names, counting from 1.
    #[inline]
    pub(super) fn attribute_list(&self, id: u64) -> AttrListId {
        lookup(&self.attributes.lists, id.wrapping_sub(1)).unwrap_or_default()
    }

    pub(super) fn attribute_group_record(&mut self, mut words: Words<'_>) -> Result {
        let (id, position) = (words.next()?, words.next()? as u32);
        self.attributes.items.clear();
        let mut outcome = Ok(());
        while outcome.is_ok() && !words.is_empty() {
            outcome = self.attribute(&mut words);
        }
        let set = self.module.make_attr_set(&mut self.attributes.items);
        self.attributes.groups.insert(id, (position, set));
        outcome
    }

    pub(super) fn attribute_list_record(&mut self, code: u32, words: Words<'_>) -> Result {
        let sets = match code {
            ENTRY => {
                let group = |id: &u64| self.attributes.groups.get(id).copied().ok_or_else(|| undefined("group", *id));
                words.0.iter().map(group).collect()
            }
            ENTRY_OLD => Ok(words.0.chunks_exact(2).map(|pair| (pair[0] as u32, self.old_set(pair[1]))).collect()),
            _ => return self.skip_record(code),
        };
        let list = sets.and_then(|sets| self.make_list(sets));
        self.attributes.lists.push(list.as_ref().copied().unwrap_or_default());
        list.map(drop)
    }

    fn make_list(&mut self, groups: Vec<(u32, AttrSetId)>) -> Result<AttrListId> {
        let slot = |position: u32| position.wrapping_sub(FUNCTION_POSITION) as usize;
        let last = groups.iter().map(|&(position, _)| slot(position)).max().unwrap_or(0);
        self.spend(last as u64)?;
        let mut sets = vec![AttrSetId::EMPTY; last.max(1) + 1];
        for (position, set) in groups {
            sets[slot(position)] = self.merge_sets(sets[slot(position)], set)?;
        }
        Ok(self.module.make_attr_list(sets[0], sets[1], &sets[2..]))
    }

    fn merge_sets(&mut self, first: AttrSetId, second: AttrSetId) -> Result<AttrSetId> {
        if first == AttrSetId::EMPTY {
            return Ok(second);
        }
        let mut items = [first, second].map(|set| self.module.attr_set(set).items()).concat();
        self.spend(items.len() as u64)?;
        Ok(self.module.make_attr_set(&mut items))
    }

    fn old_set(&mut self, word: u64) -> AttrSetId {
        let flags = OLD_BITS.iter().filter(|(index, _)| bit(word, *index)).map(|&(_, kind)| bare(kind));
        let alignments =
            [(AttrKind::Alignment, word >> 16 & 0xFFFF), (AttrKind::StackAlignment, 1 << (word >> 37 & 7) >> 1)];
        let alignments = alignments.into_iter().filter(|&(_, bytes)| bytes != 0);
        let alignments = alignments.map(|(kind, bytes)| Attribute { kind, value: AttrValue::Int(bytes) });
        self.module.make_attr_set(&mut flags.chain(alignments).collect())
    }

    /// Each attribute says how its value is stored, so an unknown one can be stepped over.
    fn attribute(&mut self, words: &mut Words<'_>) -> Result {
        let encoding = words.next()?;
        if let 3 | 4 = encoding {
            let key = self.text(words.until_zero()?);
            let value = if encoding == 4 { self.text(words.until_zero()?) } else { Symbol::EMPTY };
            self.attributes.items.push(Attribute { kind: AttrKind::String, value: AttrValue::String(key, value) });
            return Ok(());
        }
        let code = words.next()?;
        let value = match encoding {
            0 | 5 => AttrValue::None,
            1 => AttrValue::Int(words.next()?),
            6 => AttrValue::Type(self.next_type(words)?),
            7 => {
                let width = words.small("a width")?;
                let [from, to] = self.range(width, words)?;
                AttrValue::Range(from, to)
            }
            8 => self.ranges(words)?,
            _ => return Err(unknown("attribute encoding", encoding)),
        };
        match AttrKind::from_code(code) {
            Some(kind) => {
                let attribute = self.checked_attribute(kind, value)?;
                self.attributes.items.extend(attribute);
            }
            None => self.report_skipped(&format!("attribute {code}"), true),
        }
        Ok(())
    }

    /// Nothing, where the value stands for the attribute's absence.
    fn checked_attribute(&mut self, kind: AttrKind, value: AttrValue) -> Result<Option<Attribute>> {
        use AttrShape as Shape;
        let value = match (kind.shape(), value) {
            (Shape::Flag | Shape::Type | Shape::UnwindTable | Shape::OptionalBytes, AttrValue::None) => {
                return Ok(Some(bare(kind)));
            }
            (Shape::Type, AttrValue::Type(_)) | (Shape::Range, AttrValue::Range(..)) => value,
            (Shape::Ranges, AttrValue::Ranges(_)) => value,
            (
                Shape::Align | Shape::StackAlign | Shape::Bytes | Shape::OptionalBytes | Shape::UnwindTable,
                AttrValue::Int(0),
            ) => {
                return Ok(None);
            }
            (Shape::Align | Shape::StackAlign, AttrValue::Int(bytes)) if !bytes.is_power_of_two() => {
                return Err(malformed(format!("gives `{kind}` {bytes} bytes, which is not a power of two")));
            }
            (Shape::Memory, AttrValue::Int(bits)) => AttrValue::Int(self.memory_effects(bits)),
            (shape, AttrValue::Int(_))
                if !matches!(shape, Shape::Flag | Shape::Type | Shape::Range | Shape::Ranges) =>
            {
                value
            }
            _ => {
                self.report_skipped(&format!("kind of value for the attribute `{kind}`"), true);
                return Ok(None);
            }
        };
        Ok(Some(Attribute { kind, value }))
    }

    /// Memory that a release did not yet tell apart is affected as all other memory is.
    fn memory_effects(&self, word: u64) -> u64 {
        let (version, bits) = (word >> 56, word & 0xFFF);
        let bits = if version == 0 { bits & 0x3F | (bits >> 4 & 3) << 6 } else { bits };
        let knows_target_memory = bits >> 8 != 0 || self.provenance.release.is_some_and(|release| release >= 22);
        let other = bits >> 6 & 3;
        if knows_target_memory { bits } else { bits | other << 8 | other << 10 }
    }

    fn range(&mut self, width: u32, words: &mut Words<'_>) -> Result<[ConstId; 2]> {
        if !(1..=Type::MAX_INT_BITS).contains(&width) {
            return Err(malformed(format!("has a range of {width}-bit integers")));
        }
        let ty = self.module.int_type(width);
        let counts = if width > 64 { words.next()? } else { 1 << 32 | 1 };
        let (from, to) = (words.take(counts & 0xFFFF_FFFF)?, words.take(counts >> 32)?);
        Ok([from, to].map(|words| self.wide_integer(ty, words)))
    }

    fn ranges(&mut self, words: &mut Words<'_>) -> Result<AttrValue> {
        let (count, width) = (words.next()?, words.next()?);
        if width > 64 {
            return Err(malformed(format!("has a list of ranges of {width}-bit integers")));
        }
        let bounds: Vec<_> = words.take(count.saturating_mul(2))?.iter().map(|&word| unrotate(word) as u64).collect();
        Ok(AttrValue::Ranges(self.module.number_lists.intern(&bounds)))
    }
}

fn bare(kind: AttrKind) -> Attribute {
    const ASYNCHRONOUS: u64 = 2;
    Attribute { kind, value: if kind == AttrKind::UWTable { AttrValue::Int(ASYNCHRONOUS) } else { AttrValue::None } }
}
