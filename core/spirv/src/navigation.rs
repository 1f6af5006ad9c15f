//! What an editor asks about a place in the text.

use irlens_base::Span;
use irlens_base::view::tree::RowSource;
use irlens_base::view::{Details, Entry, Graph, GraphKind, Hover, Section, Symbol, View, Views};

use crate::describe::{self, either, either_of};
use crate::functions::last_of;
use crate::grammar::{self, Kind, NEVER, op};
use crate::module::{Instruction, Operand};
use crate::report::operands_text;
use crate::{Spirv, rows};

const DECORATIONS_SHOWN: usize = 32;

impl Spirv {
    pub(crate) fn span_of(&self, instruction: Instruction<'_>) -> Span {
        self.module.span(instruction.range()).unwrap_or_default()
    }

    /// The last instruction that starts at or before an offset.
    pub(crate) fn instruction_at(&self, offset: u32) -> Option<Instruction<'_>> {
        let starts_before = |record: &crate::module::Record| {
            self.module.span(record.words.clone()).is_some_and(|span| span.start <= offset)
        };
        Some(self.module.instruction(self.module.records.partition_point(starts_before).checked_sub(1)? as u32))
    }

    /// The token at an offset: its instruction, its span and, unless it is the opcode, its operand.
    fn token_at(&self, offset: u32) -> Option<(Instruction<'_>, Span, Option<Operand>)> {
        let instruction = self.instruction_at(offset)?;
        let tokens = instruction
            .operands()
            .iter()
            .map(|&operand| (operand.range(), Some(operand)))
            .chain([(instruction.at(0), None)]);
        let mut tokens = tokens.filter_map(|(words, operand)| Some((instruction, self.module.span(words)?, operand)));
        tokens.find(|(_, span, _)| span.start <= offset && offset <= span.end)
    }

    fn id_at(&self, offset: u32) -> Option<u32> {
        let (instruction, _, operand) = self.token_at(offset)?;
        operand.filter(|&operand| is_id(operand)).map(|operand| instruction.words_of(operand)[0])
    }

    fn result_span(&self, definition: Instruction<'_>) -> Option<Span> {
        self.module.span(definition.operand(Kind::Result)?.range())
    }

    fn id_details(&self, definition: Instruction<'_>) -> Details {
        if definition.is_constant_or_undef() {
            return self.details(rows::node(definition));
        }
        let (module, id) = (&self.module, definition.id());
        let mut entries: Vec<_> =
            self.annotations.name(module, id).map(|name| Entry::new("Name", name)).into_iter().collect();
        let ty = match definition.opcode() {
            op::Function => definition.def(4),
            _ if definition.is_type() => definition,
            _ => definition.ty(),
        };
        entries.extend(
            ty.exists()
                .then(|| Entry::new("Type", describe::type_name(module, ty.id())).at(self.origin_of(ty.range()))),
        );
        let applied = self.annotations.within(id);
        let decorations = applied.iter().take(DECORATIONS_SHOWN).map(|applied| {
            let holder = module.holder(applied.place);
            let member =
                |index| self.annotations.member_name(module, id, index).unwrap_or_else(|| format!("member {index}"));
            let text = operands_text(holder, (applied.place - holder.range().start - 1) as usize);
            Entry::new(applied.member.map(member).unwrap_or_default(), text).at(self.origin_of(holder.range()))
        });
        let decorations = Section::new("Decorations", decorations.collect())
            .omitting(applied.len().saturating_sub(DECORATIONS_SHOWN) as u32);
        let sections = [Section::new("", entries), decorations, self.uses(id)];
        Details::new(self.line(definition))
            .with_sections(sections.into_iter().filter(|section| !section.entries.is_empty()))
    }
}

fn is_id(operand: Operand) -> bool {
    matches!(operand.kind, Kind::Id | Kind::Result | Kind::ResultType)
}

/// What the grammar says of an opcode or an enumerant.
fn grammar_section(entry: &grammar::Entry, is_capability: bool) -> Section {
    let names = entry.parameters.iter().filter(|it| !it.name.is_empty()).map(|it| it.name.replace('_', " "));
    let facts = [
        ("Value", entry.value.to_string()),
        ("Operands", names.collect::<Vec<_>>().join(", ")),
        (
            if is_capability { "Implies" } else { "Capability" },
            either_of("Capability", &entry.capabilities).replace('`', ""),
        ),
        ("Extension", either(&entry.extensions)),
        (
            "Since",
            if entry.since > [1, 0] && entry.since != NEVER {
                format!("SPIR-V 1.{}", entry.since[1])
            } else {
                String::new()
            },
        ),
        ("Until", if entry.until == NEVER { String::new() } else { format!("SPIR-V 1.{}", entry.until[1]) }),
    ];
    Section::new(
        entry.name,
        facts
            .into_iter()
            .filter(|(_, value)| !value.is_empty())
            .map(|(label, value)| Entry::new(label, value))
            .collect(),
    )
}

impl Views for &Spirv {
    fn rows(&self, view: View) -> Option<Box<dyn RowSource + '_>> {
        (view == View::Constants).then(|| Box::new(*self) as _)
    }

    fn hover(&self, offset: u32) -> Option<Hover> {
        let (instruction, span, operand) = self.token_at(offset)?;
        let of_entry = |entry: &grammar::Entry| {
            Details::new(entry.name).with_sections([Section::new("", grammar_section(entry, false).entries)])
        };
        let Some(operand) = operand else { return Some(Hover::new(span, of_entry(instruction.entry()?))) };
        let word = instruction.words_of(operand)[0];
        let mut details = match operand.kind {
            _ if is_id(operand) => self.id_details(self.module.definition(word)?),
            Kind::Value => self.id_details(instruction),
            Kind::Extended => of_entry(instruction.extended()?.1?),
            Kind::Operation => of_entry(grammar::instructions().get(word)?),
            Kind::Enum(table) => {
                let table = grammar::enumeration(table);
                Details::new(table.name)
                    .with_sections(table.explain(word)?.map(|entry| grammar_section(entry, table.name == "Capability")))
            }
            _ => Details::new(crate::listing::operand_text(instruction, operand)),
        };
        if let Some(name) = describe::operand_name(instruction, operand.start).filter(|_| operand.kind != Kind::Value) {
            details.help =
                format!("Here it is the `{name}` of `{}`. {}", instruction.name(), details.help).trim_end().to_owned();
        }
        Some(Hover::new(span, details))
            .filter(|hover| !hover.details.sections.is_empty() || !hover.details.help.is_empty())
    }

    fn definition(&self, offset: u32) -> Option<Span> {
        self.result_span(self.module.definition(self.id_at(offset)?)?)
    }

    fn references(&self, offset: u32) -> Vec<Span> {
        let Some(id) = self.id_at(offset) else { return Vec::new() };
        let mentions =
            self.module.operands.iter().filter(|&&it| is_id(it) && self.module.words[it.start as usize] == id);
        let mut spans: Vec<_> = mentions.filter_map(|operand| self.module.span(operand.range())).collect();
        spans.sort();
        spans
    }

    fn symbols(&self, query: &str, limit: usize) -> Vec<Symbol> {
        let query = query.to_lowercase();
        // A name that has the query in one piece comes before one that only has its letters in order.
        let rank = |name: &String| {
            let name = name.to_lowercase();
            let mut letters = name.chars();
            query.chars().all(|wanted| letters.any(|letter| letter == wanted)).then(|| !name.contains(&query))
        };
        let symbol = |found: Instruction<'_>| {
            let kind = match (found.opcode(), self.functions.of(found)) {
                (op::Function, Some(function)) if function.blocks.is_empty() => "declaration",
                (op::Function, _) => "function",
                (op::TypeStruct, _) => "type",
                (_, None) if found.is_variable() || found.is_spec_constant() => "variable",
                _ => return None,
            };
            let name = self.module.spell(found.result()?);
            let source_name = self
                .annotations
                .name(&self.module, found.id())
                .filter(|source| !source.is_empty() && *source != name[1..]);
            let rank = std::iter::once(&name).chain(&source_name).filter_map(rank).min()?;
            Some((rank, Symbol::new(name, source_name, kind, self.result_span(found)?)))
        };
        let mut ranked: Vec<_> = self.module.instructions().filter_map(symbol).collect();
        ranked.sort_by_key(|&(rank, _)| rank);
        ranked.into_iter().take(limit).map(|(_, symbol)| symbol).collect()
    }

    fn folds(&self, window: Span) -> Vec<Span> {
        let module = &self.module;
        let between = |first: u32, last| {
            let start = self.span_of(module.instruction(first)).end;
            Span { start, end: self.span_of(last).end.max(start) }
        };
        let mut folds = Vec::new();
        for function in &self.functions.list {
            let whole = between(function.extent.start, module.instruction(function.extent.end - 1));
            if whole.start <= window.end && window.start <= whole.end {
                folds.push(whole);
                folds.extend(function.blocks.iter().map(|block| between(block.start, last_of(module, block))));
            }
        }
        folds.retain(|fold| !fold.is_empty() && (window.start..=window.end).contains(&fold.start));
        folds
    }

    fn graph(&self, kind: GraphKind, offset: u32) -> Option<Graph> {
        crate::graph::graph(self, kind, offset)
    }
}
