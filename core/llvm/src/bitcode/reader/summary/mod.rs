//! The link-time summary: that of one module, or the combined index that a thin link writes.
//!
//! Its entries are numbered in the order of their GUIDs, and the module's hash comes after them. So the records are
//! only kept at first, and decoded when all else has been read.

mod items;

use std::collections::BTreeMap;

use foldhash::HashMap;
use md5::{Digest, Md5};

use self::items::{Decoder, item, list, numbers};
use super::Reader;
use super::words::{Result, Words, malformed};
use crate::Span;
use crate::bitcode::codes::module_paths;
use crate::bitcode::codes::summary::*;
use crate::diagnostic::Releases;
use crate::ir::summary::{Entry, Item, Value};
use crate::ir::{GlobalId, GlobalKind, Name, Symbol};

/// The versions that are decoded: from that of LLVM 9 to that of the newest release.
const VERSIONS: std::ops::RangeInclusive<u64> = 7..=14;

#[derive(Default)]
pub(super) struct SummaryTable {
    records: Vec<(u32, Span, Vec<u64>)>,
    /// The modules of a combined index: number, path and hash.
    paths: Vec<(u64, Symbol, Vec<u64>)>,
    /// The module's own hash.
    pub(super) hash: Vec<u64>,
    /// By value number. Zero stands for the hash of the name.
    pub(super) guids: Vec<u64>,
}

impl Reader<'_> {
    pub(super) fn summary_record(&mut self, code: u32, mut words: Words<'_>) -> Result {
        if code != VERSION {
            self.summary.records.push((code, self.span, words.0.to_vec()));
            return Ok(());
        }
        let version = words.next()?;
        self.provenance.summary_version = Some((version, self.span));
        if self.provenance.producer.is_none() {
            // A combined index names no producer, however new it is.
            self.provenance.release = None;
        }
        if !VERSIONS.contains(&version) {
            self.skip_block();
        }
        if version > *VERSIONS.end() {
            self.report_skipped(&format!("version {version} of the link-time summary"), true);
        }
        Ok(())
    }

    pub(super) fn module_path_record(&mut self, code: u32, mut words: Words<'_>) -> Result {
        match code {
            module_paths::ENTRY => {
                let path = (words.next()?, self.text(words.0), Vec::new());
                self.summary.paths.push(path);
            }
            module_paths::HASH => {
                self.summary.paths.last_mut().ok_or_else(|| malformed("follows no path"))?.2 = words.0.to_vec();
            }
            _ => self.skip_record(code)?,
        }
        Ok(())
    }

    pub(super) fn build_summary(&mut self) {
        let version = self.provenance.summary_version.map(|(version, _)| version);
        let is_whole = !self.lost.table && !self.lost.rest && (self.string_table.is_some() || !self.named_any);
        let Some(version) = version.filter(|version| VERSIONS.contains(version) && is_whole) else { return };
        let SummaryTable { records, mut paths, hash, guids } = std::mem::take(&mut self.summary);
        if paths.is_empty() {
            // `llvm-dis` puts the name of its input here.
            paths.push((0, self.module.strings.intern(b"<stdin>"), hash));
        }
        paths.sort_by_key(|&(_, path, _)| self.module.bytes(path).to_vec());

        let values = self.summarized_values(&records, &guids, version);
        let names: BTreeMap<u64, Option<Symbol>> = values.iter().rev().map(|&(_, guid, name)| (guid, name)).collect();
        let slots: HashMap<u64, u32> = names.keys().copied().zip(paths.len() as u32..).collect();
        let first_type = (paths.len() + names.len()) as u32;
        let mut decoder = Decoder::new(version, self.provenance.release.unwrap_or_else(|| last_writer(version)));
        decoder.modules = paths.iter().map(|path| path.0).zip(0..).collect();
        decoder.values = values.iter().map(|&(number, guid, _)| (number, slots[&guid])).collect();
        let types = self.summarized_types(&records);
        let type_ids = types.iter().zip(first_type..).filter(|(ty, _)| records[ty.record].0 == TYPE_ID);
        decoder.type_ids = type_ids.map(|(ty, slot)| (ty.guid, slot)).collect();
        for (code, span, words) in &records {
            if let Err(problem) = decoder.record(self, *code, Words(words)) {
                self.report_at(BLOCK, *code, *span, problem);
            }
        }

        let mut entries: Vec<(Item, Option<u64>)> = Vec::new();
        for (_, path, mut hash) in paths {
            hash.resize(5, 0);
            entries.push((list("module", [item("path", Value::Text(path)), numbers("hash", &hash)]), None));
        }
        for (guid, name) in names {
            let id = name.map_or(item("guid", Value::Number(guid)), |name| item("name", Value::Text(name)));
            let summaries = decoder.summaries.remove(&slots[&guid]).map(|summaries| list("summaries", summaries));
            entries.push((list("gv", [id].into_iter().chain(summaries)), name.map(|_| guid)));
        }
        for NamedType { record, name, guid } in types {
            let (code, span, words) = &records[record];
            let summary = decoder.type_summary(self, *code, Words(&words[2..])).unwrap_or_else(|problem| {
                self.report_at(BLOCK, *code, *span, problem);
                Vec::new()
            });
            let key = if *code == TYPE_ID { "typeid" } else { "typeidCompatibleVTable" };
            entries.push((list(key, [item("name", Value::Text(name)), list("summary", summary)]), Some(guid)));
        }
        entries.extend((decoder.flags != 0).then_some((item("flags", Value::Number(decoder.flags)), None)));
        entries.extend((version >= 9).then_some((item("blockcount", Value::Number(decoder.block_count)), None)));
        self.module.summary =
            entries.into_iter().zip(0..).map(|((item, guid), number)| Entry { number, item, guid }).collect();
    }

    /// The number, GUID and name of each value that the summary can mention.
    fn summarized_values(
        &self,
        records: &[(u32, Span, Vec<u64>)],
        guids: &[u64],
        version: u64,
    ) -> Vec<(u64, u64, Option<Symbol>)> {
        let globals = self.values.iter().zip(0..).filter_map(|(typed, number)| {
            let id = self.module.as_global(typed.value.as_const()?)?;
            let Name::Text(name) = self.module.globals[id].name else { return None };
            let given = guids.get(number as usize).copied().filter(|&guid| guid != 0);
            let is_ifunc = matches!(self.module.globals[id].kind, GlobalKind::IFunc(_));
            (!is_ifunc || version >= 14).then(|| (number, given.unwrap_or_else(|| self.guid_of(id)), Some(name)))
        });
        let nameless = records.iter().filter_map(|(code, _, words)| match (*code, &words[..]) {
            (VALUE_GUID, &[number, high, low, ..]) => Some((number, high << 32 | low, None)),
            (VALUE_GUID, &[number, guid]) => Some((number, guid, None)),
            _ => None,
        });
        globals.chain(nameless).collect()
    }

    /// The name of a local global is made unique by that of its source file.
    fn guid_of(&self, id: GlobalId) -> u64 {
        let (module, global) = (&self.module, &self.module.globals[id]);
        let name = module.name_bytes(global.name);
        let name = name.strip_prefix(b"\x01").unwrap_or(name);
        if !global.properties.linkage.is_local() {
            return guid(&[name]);
        }
        let file = module.bytes(module.header.source_filename.unwrap_or_default());
        let separator = if self.provenance.release.is_some_and(|release| release < 18) { b":" } else { b";" };
        // Hashing a long file name for each global would cost their product.
        guid(&[if file.is_empty() { b"<unknown>" } else { &file[..file.len().min(4096)] }, separator, name])
    }

    /// In the order of print: the types of vtables by name, then the others by GUID.
    fn summarized_types(&mut self, records: &[(u32, Span, Vec<u64>)]) -> Vec<NamedType> {
        let mut types = Vec::new();
        for (record, (code, span, words)) in records.iter().enumerate() {
            if let (TYPE_ID | TYPE_ID_METADATA, [_, _, ..]) = (*code, &words[..]) {
                match self.table_string(&mut Words(words)) {
                    Ok(name) => types.push(NamedType { record, name, guid: guid(&[self.module.bytes(name)]) }),
                    Err(problem) => self.report_at(BLOCK, *code, *span, problem),
                }
            }
        }
        types.sort_by_key(|ty| ((records[ty.record].0 == TYPE_ID).then_some(ty.guid), self.module.bytes(ty.name)));
        types
    }
}

/// The newest release that writes a version of the summary.
fn last_writer(version: u64) -> u8 {
    match version {
        ..=9 => 18,
        10..=12 => 22,
        _ => Releases::NEWEST,
    }
}

struct NamedType {
    /// The position of its record.
    record: usize,
    name: Symbol,
    guid: u64,
}

/// The first eight bytes of a name's MD5.
fn guid(parts: &[&[u8]]) -> u64 {
    let digest: [u8; 16] = parts.iter().fold(Md5::new(), |hash, part| hash.chain_update(part)).finalize().into();
    u128::from_le_bytes(digest) as u64
}
