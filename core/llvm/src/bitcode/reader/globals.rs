//! The module's own records: its header, comdats and globals.

use super::operators::alignment;
use super::words::{Result, Words, bit, choose, lookup, malformed, undefined, unknown};
use super::{Reader, Typed, next_number};
use crate::bitcode::codes::module::*;
use crate::ir::{
    Assembly, CodeModel, Comdat, ComdatId, ConstId, Convention, DllStorage, Function, GlobalId, GlobalKind, Linkage,
    Name, Properties, Sanitizers, Selection, Symbol, TlsModel, TypeId, UnnamedAddr, Value, Variable, Visibility,
};

/// By code. Codes that were retired mean what LLVM now takes them for.
#[rustfmt::skip]
pub(crate) const LINKAGES: &[Linkage] = {
    use Linkage::*;
    &[
        External, Weak, Appending, Internal, LinkOnce, External, External, ExternWeak, Common, Private, WeakOdr,
        LinkOnceOdr, AvailableExternally, Private, Private, External, Weak, WeakOdr, LinkOnce, LinkOnceOdr,
    ]
};

/// A place in a global that holds a constant, which is defined only later.
#[derive(Clone, Copy)]
enum Hole {
    Content,
    Prefix,
    Prologue,
    Personality,
}

#[derive(Default)]
pub(super) struct GlobalTable {
    sections: Vec<Symbol>,
    collectors: Vec<Symbol>,
    /// For the next `ASM` record.
    assembly_properties: [Symbol; 2],
    holes: Vec<(GlobalId, Hole, u64)>,
    /// The functions whose bodies are still to come, in order.
    pub(super) definitions: std::collections::VecDeque<GlobalId>,
}

impl Reader<'_> {
    pub(super) fn module_record(&mut self, code: u32, mut words: Words<'_>) -> Result {
        match code {
            VERSION => match words.next()? {
                version @ ..=2 => self.provenance.module_version = version,
                version => return Err(self.stop(unknown("module version", version))),
            },
            TRIPLE => (self.module.header.triple, self.trace.map.triple) = (Some(self.text(words.0)), Some(self.span)),
            DATALAYOUT => {
                self.module.header.data_layout = Some(self.text(words.0));
                self.trace.map.data_layout = Some(self.span);
                self.stack_space = stack_space(&self.bytes).unwrap_or(0);
            }
            SOURCE_FILENAME => self.module.header.source_filename = Some(self.text(words.0)),
            ASM => {
                let (text, properties) = (self.text(words.0), std::mem::take(&mut self.globals.assembly_properties));
                self.module.header.assembly.push(Assembly { text, properties });
            }
            ASM_PROPERTY => {
                let key = self.text(words.until_zero()?);
                let position = Assembly::PROPERTIES.iter().position(|name| name.as_bytes() == self.module.bytes(key));
                match position {
                    Some(position) => self.globals.assembly_properties[position] = self.text(words.0),
                    None => self.report_skipped(&format!("the assembly property `{}`", self.module.text(key)), true),
                }
            }
            SECTIONNAME => {
                let name = self.text(words.0);
                self.globals.sections.push(name);
            }
            GCNAME => {
                let name = self.text(words.0);
                self.globals.collectors.push(name);
            }
            COMDAT => self.comdat(words)?,
            GLOBALVAR | FUNCTION | ALIAS | ALIAS_OLD | IFUNC => self.global(code, words)?,
            DEPLIB | PURGEVALS | VSTOFFSET | METADATA_VALUES => {}
            HASH => self.summary.hash = words.0.to_vec(),
            GUIDLIST => {
                self.summary.guids = words.0.chunks_exact(2).map(|halves| halves[0] << 32 | halves[1]).collect()
            }
            _ => self.skip_record(code)?,
        }
        Ok(())
    }

    /// Since LLVM 5, a name is a place in the string table at the end of the file.
    pub(super) fn table_string(&mut self, words: &mut Words<'_>) -> Result<Symbol> {
        let (start, length) = (words.or_zero(), words.or_zero());
        self.named_any |= length > 0;
        let Some(table) = self.string_table.filter(|_| length > 0) else { return Ok(Symbol::EMPTY) };
        if start.saturating_add(length) > table.len() as u64 {
            return Err(malformed("has a name that lies outside the string table"));
        }
        self.spend(length)?;
        Ok(self.text_in_place(&table[start as usize..][..length as usize]))
    }

    fn comdat(&mut self, mut words: Words<'_>) -> Result {
        let id = self.module.comdats.push(Comdat { name: Symbol::EMPTY, selection: Selection::Any });
        self.trace.map.comdats.set(id.index(), self.span);
        let name = if self.provenance.has_string_table() { Some(self.table_string(&mut words)?) } else { None };
        let selection = one_based(Selection::ALL, words.next()?).unwrap_or(Selection::Any);
        let name = match name {
            Some(name) => name,
            None => self.text(words.counted()?),
        };
        self.module.comdats[id] = Comdat { name, selection };
        Ok(())
    }

    /// Even a record that makes no sense takes a value number, and a function's may stand for a body.
    fn global(&mut self, code: u32, mut words: Words<'_>) -> Result {
        let name = if self.provenance.has_string_table() { self.table_string(&mut words) } else { Ok(Symbol::EMPTY) };
        let types = self.global_types(code, words);
        let &(value_type, space) = types.as_ref().unwrap_or(&(TypeId::ERROR, 0));
        let ty = self.module.pointer_type(value_type, space);
        let text = name.as_ref().ok().copied().filter(|name| !name.is_empty());
        let id = self.module.add_global(text.map_or(Name::None, Name::Text), ty);
        self.module.globals[id].value_type = value_type;
        self.module.global_order.push(id);
        self.trace.map.globals.set(id.index(), self.span);
        self.values.push(Typed { value: Value::constant(self.module.globals[id].address), ty });
        if code == FUNCTION && words.0.get(2) == Some(&0) {
            self.globals.definitions.push_back(id);
        }
        name.and(types)?;
        words.next()?;
        let (kind, mut properties) = match code {
            GLOBALVAR => self.variable(id, words)?,
            FUNCTION => self.function(id, words)?,
            _ => self.indirect_symbol(code, id, words)?,
        };
        if properties.linkage.is_local() {
            (properties.visibility, properties.dll_storage) = (Visibility::Default, None);
        }
        (self.module.globals[id].kind, self.module.globals[id].properties) = (kind, properties);
        Ok(())
    }

    /// The value type and the address space. Before LLVM 3.7, a record gives the type of the address instead.
    fn global_types(&self, code: u32, mut words: Words<'_>) -> Result<(TypeId, u32)> {
        const FUNCTION_ADDRESS_SPACE: usize = 15;
        let ty = self.next_type(&mut words)?;
        let (value_type, space) = match code {
            GLOBALVAR if bit(words.0.first().copied().unwrap_or(0), 1) => (ty, words.next()? >> 2),
            ALIAS | IFUNC => (ty, words.next()?),
            FUNCTION if !self.module.ty(ty).is_pointer() => {
                (ty, words.0.get(FUNCTION_ADDRESS_SPACE).copied().unwrap_or(0))
            }
            _ => (self.pointee(ty)?, self.module.address_space(ty).unwrap_or(0).into()),
        };
        if code == FUNCTION && self.module.signature(value_type).is_none() {
            return Err(self.mistyped(value_type, "a function type"));
        }
        Ok((value_type, space as u32))
    }

    fn variable(&mut self, id: GlobalId, mut words: Words<'_>) -> Result<(GlobalKind, Properties)> {
        let mut variable = Variable { is_constant: bit(words.next()?, 0), ..Variable::default() };
        variable.initializer = self.hole(id, Hole::Content, words.next()?);
        let mut properties = with_linkage(words.next()?);
        properties.align = alignment(words.next()?)?;
        properties.section = self.section(words.next()?)?;
        properties.visibility = visibility(words.or_zero());
        properties.thread_local = thread_local(words.or_zero());
        properties.unnamed_addr = one_based(UnnamedAddr::ALL, words.or_zero());
        variable.externally_initialized = words.or_zero() != 0;
        properties.dll_storage = one_based(DllStorage::ALL, words.or_zero()).or(properties.dll_storage);
        properties.comdat = self.comdat_by_id(words.or_zero())?;
        variable.attributes = self.attribute_list(words.or_zero());
        properties.dso_local = words.or_zero() == 1;
        properties.partition = self.table_string(&mut words)?;
        variable.sanitizers = Sanitizers::from_bits_truncate(words.or_zero() as u8);
        let code_model = words.or_zero().checked_sub(1);
        variable.code_model = code_model.map(|index| choose(CodeModel::ALL, index, "code model")).transpose()?;
        self.note_surplus(words);
        Ok((GlobalKind::Variable(variable), properties))
    }

    fn function(&mut self, id: GlobalId, mut words: Words<'_>) -> Result<(GlobalKind, Properties)> {
        let mut function = Function { convention: convention(words.next()?)?, ..Function::default() };
        let _is_declaration = words.next()?;
        let mut properties = with_linkage(words.next()?);
        function.attributes = self.attribute_list(words.next()?);
        properties.align = alignment(words.next()?)?;
        properties.section = self.section(words.next()?)?;
        properties.visibility = visibility(words.next()?);
        function.gc = listed(&self.globals.collectors, words.or_zero(), "garbage collector")?;
        properties.unnamed_addr = one_based(UnnamedAddr::ALL, words.or_zero());
        function.prologue = self.hole(id, Hole::Prologue, words.or_zero());
        properties.dll_storage = one_based(DllStorage::ALL, words.or_zero()).or(properties.dll_storage);
        properties.comdat = self.comdat_by_id(words.or_zero())?;
        function.prefix = self.hole(id, Hole::Prefix, words.or_zero());
        function.personality = self.hole(id, Hole::Personality, words.or_zero());
        properties.dso_local = words.or_zero() == 1;
        let _address_space = words.optional();
        properties.partition = self.table_string(&mut words)?;
        function.preferred_align = alignment(words.or_zero())?;
        self.note_surplus(words);
        Ok((GlobalKind::Function(function), properties))
    }

    /// An alias or an ifunc.
    fn indirect_symbol(&mut self, code: u32, id: GlobalId, mut words: Words<'_>) -> Result<(GlobalKind, Properties)> {
        let _address_space = words.take(u64::from(code != ALIAS_OLD))?;
        self.globals.holes.push((id, Hole::Content, words.next()?));
        let mut properties = with_linkage(words.next()?);
        properties.visibility = visibility(words.or_zero());
        if code != IFUNC {
            properties.dll_storage = one_based(DllStorage::ALL, words.or_zero()).or(properties.dll_storage);
            properties.thread_local = thread_local(words.or_zero());
            properties.unnamed_addr = one_based(UnnamedAddr::ALL, words.or_zero());
        }
        properties.dso_local = words.or_zero() == 1;
        properties.partition = self.table_string(&mut words)?;
        self.note_surplus(words);
        let kind = if code == IFUNC { GlobalKind::IFunc } else { GlobalKind::Alias };
        Ok((kind(ConstId::ERROR), properties))
    }

    fn section(&self, word: u64) -> Result<Symbol> {
        Ok(listed(&self.globals.sections, word, "section")?.unwrap_or_default())
    }

    fn comdat_by_id(&self, word: u64) -> Result<Option<ComdatId>> {
        if word > self.module.comdats.len() as u64 {
            return Err(undefined("comdat", word));
        }
        Ok((word as usize).checked_sub(1).map(ComdatId::new))
    }

    /// `word` is one more than a value number, or zero for none.
    fn hole(&mut self, global: GlobalId, hole: Hole, word: u64) -> Option<ConstId> {
        self.globals.holes.push((global, hole, word.checked_sub(1)?));
        Some(ConstId::ERROR)
    }

    pub(super) fn fill_globals(&mut self) {
        for (global, hole, value) in std::mem::take(&mut self.globals.holes) {
            let constant = self.constant_by_id(value);
            let (code, place) = match (&mut self.module.globals[global].kind, hole) {
                (GlobalKind::Variable(variable), _) => (GLOBALVAR, variable.initializer.as_mut()),
                (GlobalKind::Alias(target), _) => (ALIAS, Some(target)),
                (GlobalKind::IFunc(resolver), _) => (IFUNC, Some(resolver)),
                (GlobalKind::Function(function), Hole::Prefix) => (FUNCTION, function.prefix.as_mut()),
                (GlobalKind::Function(function), Hole::Prologue) => (FUNCTION, function.prologue.as_mut()),
                (GlobalKind::Function(function), _) => (FUNCTION, function.personality.as_mut()),
                (GlobalKind::Unknown, _) => continue,
            };
            match (constant, place) {
                (Ok(constant), Some(place)) => *place = constant,
                (Err(problem), _) => {
                    let span = self.trace.map.globals.get(global.index()).unwrap_or_default();
                    self.report_at(BLOCK, code, span, problem);
                }
                (Ok(_), None) => {}
            }
        }
    }

    /// Unnamed globals are numbered in the order in which they are printed.
    pub(super) fn number_globals(&mut self) {
        let globals = self.module.globals.items_mut();
        let mut unnamed: Vec<_> = globals.iter_mut().filter(|global| global.name == Name::None).collect();
        unnamed.sort_by_key(|global| match global.kind {
            GlobalKind::Variable(_) => 0,
            GlobalKind::Alias(_) => 1,
            GlobalKind::IFunc(_) => 2,
            GlobalKind::Function(_) | GlobalKind::Unknown => 3,
        });
        let mut count = 0;
        unnamed.into_iter().for_each(|global| global.name = next_number(&mut count));
    }
}

pub(super) fn convention(word: u64) -> Result<Convention> {
    if word > 1023 { Err(unknown("calling convention", word)) } else { Ok(Convention(word as u16)) }
}

/// Before LLVM 3.5, DLL storage was a kind of linkage.
fn with_linkage(code: u64) -> Properties {
    let dll_storage = lookup(DllStorage::ALL, code.wrapping_sub(5));
    Properties { linkage: lookup(LINKAGES, code).unwrap_or_default(), dll_storage, ..Properties::default() }
}

fn visibility(code: u64) -> Visibility {
    lookup(Visibility::ALL, code).unwrap_or_default()
}

fn thread_local(code: u64) -> Option<TlsModel> {
    (code != 0).then(|| one_based(TlsModel::ALL, code).unwrap_or(TlsModel::GeneralDynamic))
}

fn one_based<T: Copy>(table: &[T], code: u64) -> Option<T> {
    lookup(table, code.checked_sub(1)?)
}

/// Zero stands for none, and any other number must be in the table.
fn listed(table: &[Symbol], word: u64, what: &str) -> Result<Option<Symbol>> {
    (word != 0).then(|| one_based(table, word).ok_or_else(|| undefined(what, word))).transpose()
}

/// The address space that a data layout gives the stack.
fn stack_space(layout: &[u8]) -> Option<u32> {
    std::str::from_utf8(layout).ok()?.rsplit('-').find_map(|part| part.strip_prefix('A')?.parse().ok())
}
