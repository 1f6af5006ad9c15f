//! What to say about the word under the pointer.

use super::Document;
use super::places::entity_at;
use super::symbols::demangle;
use super::{Details, Entry, Hover, Section, glossary};
use crate::ir::cfg::Cfg;
use crate::ir::{BlockId, Entity, GlobalId, StructId, Value, dwarf};
use crate::text::lexer::{Kind, Token};
use crate::{Span, intrinsics};

/// How many fields or predecessors are listed.
const MAX_LISTED: usize = 24;

/// What the word at a cursor means.
pub(super) fn hover(document: Document<'_>, offset: u32) -> Option<Hover> {
    let token = document.token_at(offset)?;
    let details = match (token.kind, document.target(token)) {
        (_, Some(entity)) => document.entity_details(entity),
        (Kind::Int | Kind::Float | Kind::String, _) => document.literal_details(token),
        (Kind::AttributeGroup, _) => document.group_details(token),
        (Kind::MetadataName, _) => document.attachment_details(token),
        _ => document.keyword_details(token),
    };
    details.map(|details| Hover::new(token.span, details))
}

fn details(title: impl Into<String>, entries: Vec<Entry>) -> Details {
    let sections = (!entries.is_empty()).then(|| Section::new("", entries));
    Details::new(title).with_sections(sections)
}

impl Document<'_> {
    fn entity_details(self, entity: Entity) -> Option<Details> {
        let module = self.module;
        Some(match entity {
            Entity::Node(id) => self.node_details(id),
            Entity::Global(id) => self.global_details(id),
            Entity::Struct(id) => self.struct_details(id),
            Entity::Block(function, id) => self.block_details(function, id)?,
            Entity::Arg(function, index) => {
                let position = format!("{} of {}", index + 1, module.describe_global(function));
                details(self.typed_local(function, Value::arg(index))?, vec![Entry::new("Parameter", position)])
            }
            Entity::Inst(function, id) => {
                let defined = Entry::new("Defined by", self.quote(entity)).at(self.origin(entity));
                let mut details = details(self.typed_local(function, Value::inst(id))?, vec![defined]);
                let location = module.globals[function].body()?.insts[id].location;
                details
                    .sections
                    .extend(location.map(|node| self.source_section(node)).filter(|it| !it.entries.is_empty()));
                details
            }
            Entity::NamedMetadata(_) => {
                let help = glossary::line(&self.owner_name(entity)).unwrap_or_default().to_owned();
                Details::new(self.quote(entity)).with_help(help)
            }
            _ => details(self.quote(entity), Vec::new()),
        })
    }

    fn typed_local(self, function: GlobalId, value: Value) -> Option<String> {
        let (module, body) = (self.module, self.module.globals[function].body()?);
        Some(format!("{} {}", module.describe_type(body.type_of(module, value)), module.describe_value(body, value)))
    }

    fn global_details(self, id: GlobalId) -> Details {
        let (module, global) = (self.module, &self.module.globals[id]);
        let name = String::from_utf8_lossy(module.name_bytes(global.name));
        let mut entries: Vec<_> = demangle(&name).map(|name| Entry::new("Demangled", name)).into_iter().collect();
        entries.push(Entry::new("Type", module.describe_type(global.value_type)));
        entries.extend(self.intrinsic_entry(id));
        if global.variable().is_some() {
            entries.extend(self.size_entries(global.value_type));
        }
        let quoted = self.quote(Entity::Global(id));
        let mut details = details(if quoted.is_empty() { module.describe_global(id) } else { quoted }, entries);
        let source = module.attachment(global.attachments, "dbg").map(|node| self.source_section(node));
        details.sections.extend(source.filter(|section| !section.entries.is_empty()));
        details
    }

    fn intrinsic_entry(self, id: GlobalId) -> Option<Entry> {
        let release = self.release;
        let known = intrinsics::lookup(self.module.name_bytes(self.module.globals[id].name));
        let (_, intrinsic) = known.iter().find(|(releases, _)| releases.contains(release)).or(known.first())?;
        Some(Entry::new("Intrinsic", intrinsic.describe(self.module.typed_pointers).replace('`', "")))
    }

    fn struct_details(self, id: StructId) -> Details {
        let (module, ty) = (self.module, self.module.structs[id].ty);
        let mut details = details(self.quote(Entity::Struct(id)), self.size_entries(ty));
        let fields = module.fields(ty).unwrap_or_default();
        let placed = fields.iter().zip(self.sizes().1.field_offsets(module, ty)).enumerate().take(MAX_LISTED);
        let entry = |(index, (&field, offset))| {
            Entry::new(format!(".{index}"), format!("{} at byte {offset}", module.describe_type(field)))
        };
        let entries: Vec<_> = placed.map(entry).collect();
        let omitted = (fields.len() - entries.len()) as u32;
        details.sections.extend((!entries.is_empty()).then(|| Section::new("Fields", entries).omitting(omitted)));
        details
    }

    fn block_details(self, function: GlobalId, id: BlockId) -> Option<Details> {
        let body = self.module.globals[function].body()?;
        let cfg = Cfg::new(body);
        let name = |block: BlockId| self.module.describe_name('%', body.blocks[block].name);
        let list = |label: &str, blocks: &[BlockId]| {
            let names: Vec<_> = blocks.iter().take(MAX_LISTED).map(|&block| name(block)).collect();
            let more = if blocks.len() > names.len() { ", …" } else { "" };
            (!names.is_empty()).then(|| Entry::new(label, names.join(", ") + more))
        };
        let entries = [
            list("Comes from", cfg.predecessors(id)),
            list("Goes to", cfg.successors(id)),
            list("Immediate dominator", cfg.immediate_dominator(id).as_slice()),
        ];
        let help = if cfg.is_reachable(id) { "" } else { "No path from the entry reaches this block." }.to_owned();
        Some(details(format!("label {}", name(id)), entries.into_iter().flatten().collect()).with_help(help))
    }

    fn literal_details(self, token: Token) -> Option<Details> {
        let id = self.constant_at(token.span.start)?.innermost;
        // The length in an aggregate's type is no constant.
        self.module.constant_operands(id).is_empty().then(|| self.constant_details(id))
    }

    fn group_details(self, token: Token) -> Option<Details> {
        let group = *self.map().attribute_groups.get(&self.spelling(token)[1..].parse().ok()?)?;
        let mut depth = 0;
        let attributes = self.tokens(group).filter_map(|token| {
            depth += token.kind.nesting();
            let keyword = Some(self.spelling(token)).filter(|_| depth == 1)?;
            Some(Entry::new(keyword, glossary::line(keyword)?))
        });
        Some(details(self.quote_span(group, 1000), attributes.take(MAX_LISTED).collect()))
    }

    /// The kind of an attachment, with the place that a `!dbg` stands for; or the kind of a node.
    fn attachment_details(self, token: Token) -> Option<Details> {
        let mut details = self.keyword_details(token)?;
        let next = self.tokens(Span { start: token.span.end, end: u32::MAX }).next();
        if let Some(Entity::Node(id)) = next.and_then(|next| self.target(next)) {
            details.sections.extend(Some(self.source_section(id)).filter(|section| !section.entries.is_empty()));
        }
        Some(details)
    }

    fn keyword_details(self, token: Token) -> Option<Details> {
        let word = self.spelling(token);
        let help = match (token.kind, word.strip_prefix(['i', 'b']).and_then(|bits| bits.parse::<u32>().ok())) {
            (Kind::Word, Some(bits)) if word.starts_with('b') => {
                format!("{bits} bits of raw memory, which may be part of a pointer. No arithmetic works on them.")
            }
            (Kind::Word, Some(1)) => "An integer of one bit: `true` or `false`.".to_owned(),
            (Kind::Word, Some(bits)) => {
                format!("An integer of {bits} bits. Each operation decides whether it is signed.")
            }
            (Kind::Label, _) if matches!(entity_at(self.map(), token.span.start)?, Entity::Node(_)) => {
                glossary::line(&format!(".{}", word.trim_end_matches(':')))?.to_owned()
            }
            _ => glossary::line(word).map(str::to_owned).or_else(|| dwarf_line(word))?,
        };
        Some(Details::new(word).with_help(help))
    }
}

fn dwarf_line(word: &str) -> Option<String> {
    let families = [&dwarf::TAGS, &dwarf::ENCODINGS, &dwarf::LANGUAGES, &dwarf::CONVENTIONS, &dwarf::OPERATIONS];
    families.iter().find_map(|names| Some(format!("The DWARF {} {:#x}.", names.what, names.value(word)?)))
}
