//! Finds the version-bound constructs of a module.
//!
//! This runs on every check. Whatever is interned is looked at once, and the search for a construct ends when a few
//! of its uses are known.

use super::construct::Construct;
use super::marks::Marks;
use super::table::{self, Row};
use crate::Span;
use crate::diagnostic::{Part, Place, Releases};
use crate::ir::Provenance;
use crate::ir::{
    AttrKind, AttrListId, AttrShape, AttrSlot, AttrValue, Body, Detail, Entity, Field, Flags, Global, GlobalId,
    GlobalKind, Inst, Md, Module, NodeId, NodeKind, NodeRef, Opcode, Origin, PackedMd, RecordKind, Spelling,
};

/// How many uses of a construct are kept.
pub(super) const MAX_PLACES: usize = 5;

const NAME_TABLE_APPLE: u64 = 3;

#[derive(Clone)]
pub struct Found {
    pub construct: Construct,
    pub row: &'static Row,
    /// The releases that read it in the module's format.
    pub reading: Releases,
    /// The first few uses.
    pub places: Vec<Place>,
}

#[inline(never)]
pub fn census(module: &Module) -> Vec<Found> {
    let mut census = Census::new(module);
    match &module.origin {
        Origin::Text { spellings } => census.spellings(spellings),
        Origin::Bitcode(provenance) => census.records(provenance),
    }
    for &id in &module.struct_order {
        let fields = module.fields(module.structs[id].ty).unwrap_or_default();
        census.marked(census.marks.of_types(fields), Entity::Struct(id));
    }
    module.ordered_globals().for_each(|(id, global)| census.global(id, global));
    census.nodes();
    census.unplaced();
    census.found
}

/// The constructs of a text's spellings and of one body, and those that may have no place.
pub(super) fn census_of_body(module: &Module, function: GlobalId) -> Vec<Found> {
    let mut census = Census::new(module);
    if let (Origin::Text { spellings }, Some(body)) = (&module.origin, module.globals[function].body()) {
        census.spellings(spellings);
        census.body(function, body);
    }
    census.unplaced();
    census.found
}

struct Census<'m> {
    module: &'m Module,
    found: Vec<Found>,
    marks: Marks,
    /// The [`AttrKind::bit`] of each attribute that is still looked for.
    wanted_attributes: u128,
    /// The attributes in each list.
    list_kinds: Vec<u128>,
    /// By opcode, the flags that are still looked for.
    wanted_flags: [Flags; Opcode::ALL.len()],
    wanted_records: [bool; RecordKind::ALL.len()],
    /// Only a file that shows no pointer can be read with and without pointees.
    wants_loose_calls: bool,
}

fn reading(module: &Module, row: &Row) -> Releases {
    if module.is_text() { row.text } else { row.bitcode }
}

/// The constructs that are bound in the module's format.
fn bound_constructs(module: &Module) -> impl Iterator<Item = Construct> {
    table::entries().filter(|(_, row)| reading(module, row) != Releases::ALL).map(|(construct, _)| construct)
}

impl<'m> Census<'m> {
    fn new(module: &'m Module) -> Self {
        let mut wanted_attributes = 0;
        let mut wanted_flags = [Flags::empty(); Opcode::ALL.len()];
        for construct in bound_constructs(module) {
            match construct {
                Construct::Attribute(kind) => wanted_attributes |= kind.bit(),
                Construct::UntypedAttribute(kind) if has_untyped(module, kind) => wanted_attributes |= kind.bit(),
                Construct::UnwindTableNumber if module.writer_release() >= Some(15) => {
                    wanted_attributes |= AttrKind::UWTable.bit();
                }
                Construct::Flag(opcode, flags) => wanted_flags[opcode as usize] |= flags,
                _ => {}
            }
        }
        let kinds = |id| slots(module, id).fold(0, |kinds, slot| kinds | module.attrs(id, slot).kinds());
        Self {
            module,
            found: Vec::new(),
            marks: Marks::new(module, |construct| {
                table::row(construct).is_some_and(|row| reading(module, row) != Releases::ALL)
            }),
            wanted_attributes,
            list_kinds: module.attr_lists.ids().map(kinds).collect(),
            wanted_flags,
            wanted_records: [true; RecordKind::ALL.len()],
            wants_loose_calls: false,
        }
    }

    /// Records a use, if the construct is bound at all. Says whether more uses are of interest.
    #[cold]
    fn note(&mut self, construct: Construct, place: impl Into<Option<Place>>) -> bool {
        let index = match self.found.iter().position(|found| found.construct == construct) {
            Some(index) => index,
            None => {
                let Some(row) = table::row(construct).filter(|row| reading(self.module, row) != Releases::ALL) else {
                    return false;
                };
                self.found.push(Found { construct, row, reading: reading(self.module, row), places: Vec::new() });
                self.found.len() - 1
            }
        };
        let places = &mut self.found[index].places;
        places.extend(place.into().filter(|_| places.len() < MAX_PLACES));
        places.len() < MAX_PLACES
    }

    fn note_in(&mut self, construct: Construct, entity: Entity) -> bool {
        self.note(construct, entity.part(construct.keyword().map_or(Part::Whole, Part::Word)))
    }

    fn spellings(&mut self, spellings: &[(Spelling, Span)]) {
        for &(spelling, span) in spellings {
            self.note(Construct::Spelling(spelling), Place::Text(span));
        }
        let first = |wanted| spellings.iter().find(|(spelling, _)| *spelling == wanted).map(|&(_, span)| span);
        match (first(Spelling::TypedPointer), first(Spelling::OpaquePointer)) {
            (Some(typed), Some(opaque)) if typed < opaque => {
                _ = self.note(Construct::PointerAfterTyped, Place::Text(opaque))
            }
            (None, None) => self.wants_loose_calls = !self.module.typed_pointers,
            _ => {}
        }
    }

    fn records(&mut self, provenance: &Provenance) {
        for construct in bound_constructs(self.module) {
            let (block, code, operands) = match construct {
                Construct::Record(block, code) => (block, code, 0),
                Construct::LongRecord(block, code, operands) => (block, code, operands),
                Construct::Summary(first) => {
                    if let Some((_, bits)) = provenance.summary_version.filter(|&(version, _)| version >= first) {
                        self.note(construct, Place::Bits(bits));
                    }
                    continue;
                }
                _ => continue,
            };
            let mut forms = provenance.forms.iter();
            if let Some(form) = forms.find(|form| (form.block, form.code) == (block, code) && form.operands >= operands)
            {
                self.note(construct, Place::Bits(form.first));
            }
        }
        // Of the rows for one record, the newest says it all.
        let rows: Vec<_> = self.found.iter().map(|found| (found.places[0], found.reading)).collect();
        let is_outdone = |it: &Found| {
            rows.iter().any(|&(place, newer)| place == it.places[0] && !it.reading.without(newer).is_empty())
        };
        self.found.retain(|found| !is_outdone(found));
    }

    /// Notes the constructs that some types and constants hold.
    #[inline]
    fn marked(&mut self, marks: u64, entity: Entity) {
        let mut marks = marks & self.marks.wanted;
        while marks != 0 {
            let bit = marks.trailing_zeros();
            marks &= marks - 1;
            if !self.note_in(self.marks.constructs[bit as usize], entity) {
                self.marks.wanted &= !(1 << bit);
            }
        }
    }

    /// Whether a list has an attribute that is still looked for.
    #[inline]
    fn wants(&self, list: AttrListId) -> bool {
        self.list_kinds[list.index()] & self.wanted_attributes != 0
    }

    #[inline]
    fn attributes(&mut self, list: AttrListId, entity: Entity) {
        if !self.wants(list) {
            return;
        }
        for slot in slots(self.module, list) {
            for attribute in self.module.attrs(list, slot).items() {
                let kind = attribute.kind;
                let construct = match attribute.value {
                    _ if kind.bit() & self.wanted_attributes == 0 => continue,
                    AttrValue::None if kind.shape() == AttrShape::Type => Construct::UntypedAttribute(kind),
                    AttrValue::Type(_) => continue,
                    _ if kind == AttrKind::UWTable => Construct::UnwindTableNumber,
                    AttrValue::Int(_) if kind == AttrKind::DeadOnReturn => Construct::DeadBytes,
                    _ => Construct::Attribute(kind),
                };
                // After the last bare `dead_on_return`, one with a count may still come.
                let has_newer_form = construct == Construct::Attribute(AttrKind::DeadOnReturn);
                if !self.note(construct, entity.part(Part::Attribute(slot, kind))) && !has_newer_form {
                    self.wanted_attributes &= !kind.bit();
                }
            }
        }
    }

    fn global(&mut self, id: GlobalId, global: &Global) {
        let entity = Entity::Global(id);
        let mut constants = [None; 3];
        match &global.kind {
            GlobalKind::Variable(variable) => {
                constants[0] = variable.initializer;
                self.attributes(variable.attributes, entity);
                if variable.code_model.is_some() {
                    self.note_in(Construct::CodeModel, entity);
                }
                if !variable.sanitizers.is_empty() {
                    self.note_in(Construct::SanitizerOfVariable, entity);
                }
            }
            GlobalKind::Function(function) => {
                constants = [function.prefix, function.prologue, function.personality];
                self.attributes(function.attributes, entity);
                if function.preferred_align.is_some() {
                    self.note_in(Construct::PreferredAlign, entity);
                }
                if function.is_implicit && !self.module.is_partial {
                    self.note_in(Construct::UndeclaredIntrinsic, entity);
                }
            }
            GlobalKind::IFunc(_) if !global.attachments.is_empty() => {
                _ = self.note_in(Construct::IFuncAttachment, entity)
            }
            GlobalKind::Alias(_) | GlobalKind::IFunc(_) | GlobalKind::Unknown => {}
        }
        if let GlobalKind::Alias(target) | GlobalKind::IFunc(target) = global.kind {
            constants[0] = Some(target);
        }
        let marks = constants.into_iter().flatten().fold(0, |marks, id| marks | self.marks.of_constant(id));
        self.marked(marks | self.marks.of_type(global.value_type), entity);
        if let Some(body) = global.body() {
            self.body(id, body);
        }
    }

    #[inline(never)]
    fn body(&mut self, function: GlobalId, body: &Body) {
        // A reader of bitcode turns the expressions that it no longer has into instructions.
        let has_marks = self.marks.wanted != 0 && self.module.is_text();
        let wants_calls = self.wants_loose_calls || body.calls.items().iter().any(|call| self.wants(call.attributes));
        for (id, inst) in body.insts.iter() {
            let entity = Entity::Inst(function, id);
            if self.may_be_bound(inst, wants_calls) {
                self.inst(body, inst, entity);
            }
            if has_marks {
                self.marked(self.marks.of_inst(body, inst), entity);
            }
        }
        for (record, index) in body.records.iter().zip(0..) {
            if self.wanted_records[record.kind as usize] {
                let construct = Construct::DebugRecord(record.kind);
                self.wanted_records[record.kind as usize] = self.note_in(construct, Entity::Record(function, index));
            }
        }
    }

    /// Whether [`Self::inst`] can find anything: one test that a processor mostly foresees, in place of several.
    #[inline(always)]
    fn may_be_bound(&self, inst: &Inst, wants_calls: bool) -> bool {
        use Opcode::*;
        inst.flags.intersects(self.wanted_flags[inst.opcode as usize] | Flags::FAST)
            | matches!(inst.opcode, AtomicRmw | PtrToAddr)
            | (wants_calls && inst.is_call())
    }

    #[inline]
    fn inst(&mut self, body: &Body, inst: &Inst, entity: Entity) {
        if !inst.flags.is_empty() {
            self.flags(inst, entity);
        }
        match &inst.detail {
            Detail::Call(call) => {
                self.attributes(body.calls[*call].attributes, entity);
                if self.wants_loose_calls && self.is_loose(body, inst) {
                    self.note(Construct::LooseCall, entity.part(Part::Operand(0)));
                }
            }
            Detail::Access(access) => {
                if let Some(operation) = access.operation {
                    self.note_in(Construct::Rmw(operation), entity);
                }
                if inst.flags.contains(Flags::ELEMENTWISE) {
                    self.note_in(Construct::Elementwise, entity);
                }
            }
            _ if inst.opcode == Opcode::PtrToAddr => _ = self.note_in(Construct::Instruction(inst.opcode), entity),
            _ => {}
        }
    }

    fn is_loose(&self, body: &Body, inst: &Inst) -> bool {
        let module = self.module;
        let callee = body.operands_of(inst)[0].as_const().and_then(|callee| module.as_global(callee));
        let callee = callee.map(|id| &module.globals[id]).filter(|it| !it.function().is_some_and(|it| it.is_implicit));
        callee.zip(body.call_of(inst)).is_some_and(|(callee, call)| callee.value_type.conflicts_with(call.signature))
    }

    #[inline]
    fn flags(&mut self, inst: &Inst, entity: Entity) {
        let is_fast = inst.flags.intersects(Flags::FAST);
        if is_fast && self.module.ty(inst.ty).is_struct() {
            self.note_in(Construct::FastMathOnStruct, entity);
        }
        let mut flags = inst.flags & self.wanted_flags[inst.opcode as usize];
        if inst.flags.contains(Flags::INBOUNDS) {
            flags.remove(Flags::NUSW);
        }
        if flags.is_empty() {
            return;
        }
        for &(_, flag) in Flags::KEYWORDS
            .iter()
            .filter(|(_, flag)| if is_fast { *flag == Flags::FAST } else { flags.contains(*flag) })
        {
            if !self.note_in(Construct::Flag(inst.opcode, flag), entity) {
                self.wanted_flags[inst.opcode as usize].remove(flag);
            }
        }
    }

    fn nodes(&mut self) {
        let module = self.module;
        // For each kind, the constructs to look for, with the position of their field.
        let mut wanted = vec![Vec::new(); NodeKind::ALL.len()];
        for construct in bound_constructs(module) {
            let (kind, field) = match construct {
                Construct::Node(kind) => (kind, None),
                Construct::AppleNameTable => (NodeKind::CompileUnit, Some(Field::NameTableKind)),
                Construct::Field(kind, field)
                | Construct::MissingField(kind, field)
                | Construct::DynamicField(kind, field) => (kind, Some(field)),
                _ => continue,
            };
            wanted[kind as usize].push((construct, field));
        }
        for id in nodes_in_order(module) {
            let node = module.node(id);
            let kind = node.kind();
            wanted[kind as usize].retain(|&(construct, field)| {
                !holds(node, construct, field)
                    || self.note(construct, Entity::Node(id).part(field.map_or(Part::Whole, Part::Field)))
            });
            if self.marks.wanted != 0 && matches!(kind, NodeKind::Tuple | NodeKind::TemplateValueParameter) {
                let constants = node.operands().filter_map(Md::as_const);
                self.marked(constants.fold(0, |marks, id| marks | self.marks.of_constant(id)), Entity::Node(id));
            }
        }
    }

    /// A release refuses what it does not know even where nothing uses it.
    fn unplaced(&mut self) {
        let module = self.module;
        if module.is_text() {
            for construct in std::mem::take(&mut self.marks.constructs) {
                self.note(construct, None);
            }
        }
        let kinds = module.attr_sets.items().iter().fold(0, |kinds, set| kinds | set.kinds) & self.wanted_attributes;
        for &kind in AttrKind::ALL.iter().filter(|kind| kind.bit() & kinds != 0) {
            self.note(Construct::Attribute(kind), None);
        }
    }
}

/// The ids of a text's nodes depend on how it was read, in shares or after edits. Their numbers do not.
fn nodes_in_order(module: &Module) -> impl Iterator<Item = NodeId> {
    let count = module.metadata.nodes.len();
    let (mut by_number, mut others) = (vec![None; count], Vec::new());
    for id in module.metadata.nodes.ids() {
        let number = if module.is_text() { module.node(id).number().map(|it| it as usize) } else { Some(id.index()) };
        match number.and_then(|number| by_number.get_mut(number)) {
            Some(slot) => *slot = Some(id),
            None => others.push(id),
        }
    }
    others.sort_by_key(|id| module.map.nodes.get(id.index()));
    by_number.into_iter().flatten().chain(others)
}

#[inline]
fn holds(node: NodeRef<'_>, construct: Construct, field: Option<Field>) -> bool {
    let Some(field) = field else { return true };
    let is_absent = node.packed(field) == PackedMd::ABSENT;
    match construct {
        Construct::MissingField(..) => is_absent,
        _ if is_absent => false,
        Construct::DynamicField(..) => node.get(field).as_int().is_none(),
        Construct::AppleNameTable => node.get(field) == Md::Int(NAME_TABLE_APPLE),
        _ => true,
    }
}

fn slots(module: &Module, list: AttrListId) -> impl Iterator<Item = AttrSlot> + use<> {
    let params = module.attr_set_lists[module.attr_lists[list].params].len() as u32;
    [AttrSlot::Result].into_iter().chain((0..params).map(AttrSlot::Param)).chain([AttrSlot::Function])
}

fn has_untyped(module: &Module, kind: AttrKind) -> bool {
    module.attr_sets.ids().any(|set| module.attr_set(set).get(kind) == Some(AttrValue::None))
}
