//! Renames a value, block, global, type or SPIR-V id.

use foldhash::HashMap;
use irlens_core::{Analysis, Span};
use irlens_llvm::ir::{GlobalId, Name};
use irlens_llvm::text::lexer::unescape;
use irlens_spirv::editing as spirv;

use crate::names::{Definition, Mention, Names, Space, Spelt};
use crate::{Edits, at, line_break, lines_of};

const NO_NAME: &str = "There is no value, block, global or type here to rename.";

/// The name at a cursor that can be renamed, without its sigil.
pub fn name_at(analysis: &Analysis, offset: u32) -> Option<Span> {
    match analysis.document() {
        Some(document) => mention_at(&Names::new(document), offset).map(|mention| mention.span),
        None => id_at(analysis, offset),
    }
}

/// The edits that rename what is at a cursor, or a sentence on why there are none. The sigil may be left out.
pub fn rename(analysis: &Analysis, offset: u32, name: &str) -> Result<Edits, String> {
    let name = name.trim();
    match analysis.document() {
        Some(document) => rename_in_ir(&Names::new(document), offset, name),
        None => rename_id(analysis.text(), id_at(analysis, offset).ok_or(NO_NAME)?, name),
    }
}

fn mention_at<'a>(names: &Names<'a>, offset: u32) -> Option<Mention<'a>> {
    let mut found = None;
    // In a log, the other lines belong to other modules.
    let line = names.document.module_span().covers(at(offset)).then(|| names.document.lines_of(at(offset)))?;
    names.each_mention(line, |mention| {
        if mention.span.start <= offset + 1 && offset <= mention.span.end {
            found = Some(mention);
        }
    });
    found
}

fn rename_in_ir(names: &Names<'_>, offset: u32, name: &str) -> Result<Edits, String> {
    let Mention { space, name: old, .. } = mention_at(names, offset).ok_or(NO_NAME)?;
    let sigil = match space {
        Space::Type | Space::Local(_) => '%',
        Space::Global => '@',
        Space::Comdat => '$',
    };
    let name = name.strip_prefix(sigil).unwrap_or(name);
    if Spelt::read(name) == old {
        return Ok(Edits::new());
    }
    let bytes = unescape(name);
    if bytes.is_empty() || bytes.contains(&0) {
        return Err("A name can be neither empty nor hold a zero byte.".to_owned());
    }
    if name.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err("Numbers follow from the order of the text. Choose a name with a letter in it.".to_owned());
    }
    let new = Spelt::Text(bytes);

    let mut renaming = Renaming::new(names);
    let module = names.document.module;
    match space {
        Space::Local(function) => {
            renaming.locals(function, |it| (Spelt::of(module, it.name) == old).then(|| new.to_string()))?;
        }
        Space::Global | Space::Comdat => {
            // A bare `comdat` is the one that is called as its global is, so the two stay together.
            let has_comdat = module.comdats.items().iter().any(|it| Spelt::of(module, Name::Text(it.name)) == old);
            for space in [Space::Global, Space::Comdat].into_iter().take(1 + usize::from(has_comdat)) {
                renaming.set(space, old.clone(), new.to_string());
            }
            if let Spelt::Number(_) = old {
                let numbered = module.ordered_globals().map(|(_, global)| Spelt::of(module, global.name));
                for (number, other) in numbered.filter(|it| matches!(it, Spelt::Number(_)) && *it != old).enumerate() {
                    renaming.set(Space::Global, other, number.to_string());
                }
            }
        }
        Space::Type => {}
    }
    // What is used but not defined has been left out so far.
    renaming.set(space, old.clone(), new.to_string());

    let (whole, mut is_taken) = (names.document.module_span(), false);
    names.each_mention(whole, |it| is_taken |= it.name == new && renaming.new.contains_key(&(it.space, old.clone())));
    if is_taken { Err(format!("The name {sigil}{new} is taken.")) } else { Ok(renaming.edits(whole)) }
}

/// New names for some things, which all take effect at once.
pub struct Renaming<'n, 'a> {
    names: &'n Names<'a>,
    new: HashMap<(Space, Spelt<'a>), String>,
    /// Of the names of what only took a number so far.
    insertions: Edits,
}

impl<'n, 'a> Renaming<'n, 'a> {
    pub fn new(names: &'n Names<'a>) -> Self {
        Self { names, new: HashMap::default(), insertions: Edits::new() }
    }

    fn set(&mut self, space: Space, old: Spelt<'a>, new: String) {
        self.new.insert((space, old), new);
    }

    /// Renames some values and blocks of a function, and closes the gaps that this leaves among its numbers.
    pub fn locals(
        &mut self,
        function: GlobalId,
        mut choose: impl FnMut(&Definition) -> Option<String>,
    ) -> Result<(), String> {
        let module = self.names.document.module;
        let all: Vec<_> = self.names.definitions(function).into_iter().map(|it| (choose(&it), it)).collect();
        let number_of = |definition: &Definition| if let Name::Number(it) = definition.name { Some(it) } else { None };
        let leaves_gap = all.iter().any(|(new, definition)| new.is_some() && number_of(definition).is_some());
        if leaves_gap && !all.iter().filter_map(|(_, it)| number_of(it)).is_sorted_by(|first, second| first < second) {
            return Err(format!(
                "The numbers in {} are out of order. Renumber it first.",
                module.describe_global(function)
            ));
        }
        let mut numbers = (0u32..).map(|number| number.to_string());
        for (new, definition) in all {
            if let (Some(new), None) = (&new, definition.written) {
                self.insertions.push(self.insertion(&definition, new));
            }
            let moves = leaves_gap && number_of(&definition).is_some();
            if let Some(new) = new.or_else(|| moves.then(|| numbers.next()).flatten()) {
                self.set(Space::Local(function), Spelt::of(module, definition.name), new);
            }
        }
        Ok(())
    }

    fn insertion(&self, &Definition { value, whole, .. }: &Definition, name: &str) -> (Span, String) {
        let text = self.names.document.text();
        let line = lines_of(text, at(whole.start));
        let opens_line = || text.as_bytes()[line.start as usize..whole.start as usize].trim_ascii().is_empty();
        match (value.as_block(), value.as_inst()) {
            (Some(_), _) if opens_line() => (at(line.start), format!("{name}:{}", line_break(text))),
            (Some(_), _) => (at(whole.start), format!("{name}: ")),
            (_, Some(_)) => (at(whole.start), format!("%{name} = ")),
            _ => (at(whole.end), format!(" %{name}")),
        }
    }

    pub fn edits(self, within: Span) -> Edits {
        let (mut edits, document) = (self.insertions, self.names.document);
        self.names.each_mention(within, |Mention { span, space, name, .. }| {
            let new = self.new.get(&(space, name)).filter(|&new| new != document.source(span));
            edits.extend(new.map(|new| (span.to_whole_characters(document.text()), new.clone())));
        });
        edits.sort_by_key(|&(span, _)| span);
        edits
    }
}

fn ids(text: &str, within: Span) -> impl Iterator<Item = Span> {
    let ids = spirv::tokens(text, within).filter(|token| token.text.len() > 1 && token.text.starts_with('%'));
    ids.map(|id| Span { start: id.span().start + 1, ..id.span() })
}

fn id_at(analysis: &Analysis, offset: u32) -> Option<Span> {
    let text = analysis.spirv_module().map(|_| analysis.text())?;
    ids(text, lines_of(text, at(offset))).find(|id| id.start <= offset + 1 && offset <= id.end)
}

fn rename_id(text: &str, id: Span, name: &str) -> Result<Edits, String> {
    let (old, new) = (&text[id.range()], name.strip_prefix('%').unwrap_or(name));
    if new.is_empty() || !new.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_') {
        return Err("An id is made of letters, digits and underscores.".to_owned());
    }
    let spelt = |name| ids(text, Span::new(0, text.len())).filter(move |id| &text[id.range()] == name);
    if new != old && spelt(new).next().is_some() {
        return Err(format!("The name %{new} is taken."));
    }
    Ok(spelt(old).map(|id| (id, new.to_owned())).collect())
}
