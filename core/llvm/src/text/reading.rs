//! What the reader keeps of a module, so that after an edit it can read one definition again.
//!
//! The result must be that of reading the whole text. So the reader gives up wherever the edit could reach further than
//! its definition, and the caller starts over.

use foldhash::HashMap;

use irlens_base::threads;

use super::Source;
use super::attributes::Groups;
use super::lexer::Lexer;
use super::names::Names;
use super::parser::Parser;
use super::shares::{self, keep_first_uses};
use crate::diagnostic::{Finding, Findings, Place};
use crate::ir::layout::DataLayout;
use crate::ir::{Entity, GlobalId, Module, Name, NodeId, Origin, Spelling, StructId};
use crate::{Span, Splice};

/// Less text than this is read sooner than a thread starts.
pub const BYTES_PER_THREAD: usize = 1 << 20;

/// What has been read again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    /// What stands between the braces of a function.
    Body(GlobalId),
    /// A variable, an alias, a function with its header, or a node.
    Definition,
}

pub struct Reading {
    /// What is wrong within definitions.
    faults: Findings,
    /// The names that are never defined.
    undefined: Findings,
    /// `None` if no definition can be read alone.
    memory: Option<Box<Memory>>,
}

struct Memory {
    names: Names,
    groups: Groups,
    layout: DataLayout,
    /// The definition that was edited last. Only it may use undefined names, as it does while one is being typed.
    edited: Option<Entity>,
    /// The first ids of those names.
    first_undefined: (GlobalId, StructId),
    /// Each reading leaves unused strings and constants behind. This many more bytes may be read before starting over.
    allowance: usize,
}

impl Reading {
    pub(super) fn of(source: Source<'_>, typed_pointers: bool) -> (Module, Self) {
        let count = threads::shares(source.span.range().len(), BYTES_PER_THREAD);
        let shared = if count > 1 { Self::in_shares(source, typed_pointers, count) } else { None };
        let (mut module, mut reading) =
            shared.unwrap_or_else(|| Self::finish(Parser::new(source, typed_pointers).whole()));
        if crate::newer::release_of(&module).is_none() {
            return (module, reading);
        }
        if !reading.faults.list.is_empty() {
            (module, reading) = Self::finish(Parser { is_newer: true, ..Parser::new(source, typed_pointers) }.whole());
        }
        let faults = super::newer::excuse(&module, source.text, reading.faults);
        (module, Self { faults, memory: None, ..reading })
    }

    /// The same result from `count` threads. `None` if the text has a fault, or anything else that takes reading in order.
    pub fn in_shares(source: Source<'_>, typed_pointers: bool, count: usize) -> Option<(Module, Self)> {
        let parser = if source.is_fragment { None } else { shares::read(source, typed_pointers, count) };
        // Shares do not meet the uses of a name in order, so they cannot tell the first.
        parser.map(Self::finish).filter(|(_, reading)| reading.memory.is_some())
    }

    fn finish(mut parser: Parser<'_>) -> (Module, Self) {
        const LEAST_ALLOWANCE: usize = 16 << 20;
        let faults = std::mem::take(&mut parser.out);
        parser.resolve_groups();
        parser.resolve_names();
        let spellings = in_order(parser.take_spellings());
        let Parser { source, mut module, names, groups, layout, out: undefined, .. } = parser;
        module.origin = Origin::Text { spellings };

        let is_separable = !source.is_fragment && !names.is_tangled && undefined.list.is_empty() && faults.is_whole();
        let memory = Memory {
            names,
            groups,
            layout,
            edited: None,
            first_undefined: (module.globals.next_id(), module.structs.next_id()),
            allowance: (2 * source.text.len()).max(LEAST_ALLOWANCE),
        };
        (module, Self { faults, undefined, memory: is_separable.then(|| Box::new(memory)) })
    }

    pub fn report(&self, out: &mut Findings) {
        out.include(&self.faults);
        out.include(&self.undefined);
    }

    /// Reads the definition that holds an edit; `source` is the text after it. If that gives `None`, the module and
    /// this reading are of no further use.
    pub fn read_again(&mut self, module: &mut Module, source: Source<'_>, edit: Splice) -> Option<(Change, Span)> {
        let mut memory = self.memory.take()?;
        let (entity, old) = definition_around(module, edit.removed)?;
        let new = Span { end: old.end.checked_add_signed(edit.growth())?, ..old };
        memory.allowance = memory.allowance.checked_sub(new.range().len())?;
        let is_elsewhere = memory.edited.replace(entity) != Some(entity);
        if old.start < memory.names.preamble_end
            || edit.removed.start <= end_of_opening(source, old.start)
            || (is_elsewhere && !self.undefined.list.is_empty())
        {
            return None;
        }
        let change = match entity {
            Entity::Global(id) if module.map.bodies.get(&id).is_some_and(|it| it.whole.start < edit.removed.start) => {
                Change::Body(id)
            }
            _ => Change::Definition,
        };

        self.forget_faults_in(old, edit)?;
        memory.names.forget_from(module, memory.first_undefined);
        memory.first_undefined = (module.globals.next_id(), module.structs.next_id());
        let written_in_place = unplace_nodes_in(module, old);
        module.map.follow(edit);

        let mut parser = Parser::new(source, module.typed_pointers);
        parser.exchange(module, &mut memory);
        let nodes = parser.module.metadata.nodes.len();
        let faults = parser.redefine(entity, new).filter(|_| parser.module.metadata.nodes.len() == nodes)?;
        parser.resolve_groups();
        let knows_groups = parser.out.list.is_empty();
        parser.resolve_from(memory.first_undefined);
        let (spellings, undefined) = (parser.take_spellings(), std::mem::take(&mut parser.out));
        parser.exchange(module, &mut memory);

        self.faults.absorb(faults);
        self.undefined = undefined;
        module.is_partial |= !memory.names.damaged.is_empty();
        replace_spellings(module, old, edit, spellings)?;
        if matches!(entity, Entity::Node(_)) && crate::newer::release_of(module).is_some() {
            return None;
        }
        let is_placed = |id: &NodeId| module.map.nodes.get(id.index()).is_some();
        let is_separable =
            knows_groups && !memory.names.is_tangled && !memory.names.awaits_end() && self.faults.is_whole();
        (is_separable && written_in_place.iter().all(is_placed)).then(|| self.memory = Some(memory))?;
        Some((change, new))
    }

    /// Drops the findings within a definition, and moves those after it. `None` if one reaches across its ends.
    fn forget_faults_in(&mut self, definition: Span, edit: Splice) -> Option<()> {
        let is_inside = |(place, _): &(Place, String)| matches!(place, Place::Text(span) if definition.covers(*span));
        let touches = |finding: &Finding| finding.labels.iter().any(is_inside);
        let follow = |place| if let Place::Text(span) = place { Place::Text(edit.follow(span)) } else { place };
        for finding in std::mem::take(&mut self.faults).list {
            if !touches(&finding) {
                self.faults.push(finding.map_places(follow));
            } else if !finding.labels.iter().all(is_inside) {
                return None;
            }
        }
        Some(())
    }
}

impl Parser<'_> {
    fn whole(mut self) -> Self {
        self.entities();
        self
    }

    /// Lends a module and its names to this parser, or takes them back.
    fn exchange(&mut self, module: &mut Module, memory: &mut Memory) {
        std::mem::swap(&mut self.module, module);
        std::mem::swap(&mut self.names, &mut memory.names);
        std::mem::swap(&mut self.groups, &mut memory.groups);
        std::mem::swap(&mut self.layout, &mut memory.layout);
    }

    /// Reads a definition in place of its old self, and gives its faults. `None` unless it fills `span` exactly and
    /// defines the global or node that it did before.
    pub fn redefine(&mut self, entity: Entity, span: Span) -> Option<Findings> {
        let counts = |module: &Module| (module.global_order.len(), module.comdats.len());
        let before = counts(&self.module);
        match entity {
            Entity::Global(id) => {
                self.names.reopen_global(id);
                self.names.damaged.remove(&id);
                self.module.map.bodies.remove(id);
            }
            Entity::Node(id) => self.names.reopen_node(id),
            _ => return None,
        }
        self.module.is_partial = false;
        self.seek(span.start);
        self.statement = span.start;
        self.entity().ok()?;
        let is_same = match entity {
            Entity::Global(id) => self.module.global_order.pop() == Some(id),
            _ => true,
        };
        (is_same && self.previous.end == span.end && counts(&self.module) == before)
            .then(|| std::mem::take(&mut self.out))
    }

    /// The first use of each spelling in what has been read.
    pub fn take_spellings(&mut self) -> HashMap<Spelling, Span> {
        if let Some(comment) = self.lexer.block_comment {
            self.note_spelling(Spelling::BlockComment, comment);
        }
        self.has_opaque_pointer = false;
        std::mem::take(&mut self.spellings)
    }
}

/// The named global or numbered node whose definition holds a span, and all of that definition.
fn definition_around(module: &Module, inner: Span) -> Option<(Entity, Span)> {
    let map = &module.map;
    // The number of a global depends on those above it.
    let named = module.ordered_globals().filter(|(_, global)| matches!(global.name, Name::Text(_)));
    let globals = named.filter_map(|(id, _)| {
        let head = map.globals.get(id.index())?;
        Some((Entity::Global(id), map.bodies.get(&id).map_or(head, |body| head.to(body.whole))))
    });
    let numbered = module.metadata.nodes.ids().filter(|&id| module.node(id).number().is_some());
    let nodes = numbered.filter_map(|id| Some((Entity::Node(id), map.nodes.get(id.index())?)));
    globals.chain(nodes).find(|(_, span)| span.covers(inner))
}

/// The end of the tokens that say what a definition is, `define` or `@name =`. They also end the one above it.
fn end_of_opening(source: Source<'_>, start: u32) -> u32 {
    let tokens = Lexer::new(source.text, Span { start, ..source.span });
    let count = if source.text[start as usize..].starts_with(['@', '!']) { 2 } else { 1 };
    tokens.take(count).last().map_or(u32::MAX, |token| token.span.end)
}

/// Takes away the places of the nodes that are written inside a definition. Reading it again must give them back.
fn unplace_nodes_in(module: &mut Module, definition: Span) -> Vec<NodeId> {
    let places = module.map.nodes.iter().enumerate();
    let inside: Vec<_> = places
        .filter(|&(_, span)| !span.is_empty() && definition.covers(span))
        .map(|(index, _)| NodeId::new(index))
        .collect();
    inside.iter().for_each(|id| module.map.nodes.set(id.index(), Span::default()));
    inside
}

/// Puts the spellings of a definition in place of those that it had. `None` if it had a first use and no longer has
/// one, since the next is not known.
fn replace_spellings(
    module: &mut Module,
    old: Span,
    edit: Splice,
    mut first_uses: HashMap<Spelling, Span>,
) -> Option<()> {
    let Origin::Text { spellings } = &mut module.origin else { return None };
    if spellings.iter().any(|(spelling, span)| old.covers(*span) && !first_uses.contains_key(spelling)) {
        return None;
    }
    let elsewhere = spellings.iter().filter(|(_, span)| !old.covers(*span));
    keep_first_uses(&mut first_uses, elsewhere.map(|&(spelling, span)| (spelling, edit.follow(span))));
    let before = std::mem::replace(spellings, in_order(first_uses));
    // The first pointer decides how all of them are read.
    pointer_styles(&before).eq(pointer_styles(spellings)).then_some(())
}

fn pointer_styles(spellings: &[(Spelling, Span)]) -> impl Iterator<Item = Spelling> {
    spellings.iter().map(|&(it, _)| it).filter(|it| matches!(it, Spelling::TypedPointer | Spelling::OpaquePointer))
}

fn in_order(spellings: HashMap<Spelling, Span>) -> Vec<(Spelling, Span)> {
    let mut spellings: Vec<_> = spellings.into_iter().collect();
    spellings.sort_by_key(|&(_, span)| span);
    spellings
}
