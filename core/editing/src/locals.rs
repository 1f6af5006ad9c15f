//! Rewrites of all numbered values and blocks of a function: naming them, and numbering them afresh.

use foldhash::{HashMap, HashSet};
use irlens_core::Analysis;
use irlens_llvm::ir::{Body, Name, Opcode, Value, ValueKind};
use serde::{Deserialize, Serialize};

use crate::Edits;
use crate::names::{Definition, Mention, Names, Space, Spelt};
use crate::rename::Renaming;

/// A change that an editor offers although nothing is wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Rewrite {
    NameAll,
    NameAllInFunction,
}

impl Rewrite {
    pub fn title(self) -> &'static str {
        match self {
            Self::NameAll => "Name all values",
            Self::NameAllInFunction => "Name all values in this function",
        }
    }
}

/// Those that would change something, with the cursor here.
pub fn rewrites_at(analysis: &Analysis, offset: u32) -> Vec<Rewrite> {
    let Some(document) = analysis.document() else { return Vec::new() };
    let numbered: Vec<_> = document.module.bodies().filter(|(_, body)| has_numbers(body)).map(|(id, _)| id).collect();
    let is_one_of_many = numbered.len() > 1 && document.function_at(offset).is_some_and(|it| numbered.contains(&it));
    let offers = [(Rewrite::NameAll, !numbered.is_empty()), (Rewrite::NameAllInFunction, is_one_of_many)];
    offers.into_iter().filter_map(|(rewrite, applies)| applies.then_some(rewrite)).collect()
}

fn has_numbers(body: &Body) -> bool {
    let (args, blocks) = (body.args.iter().map(|it| it.name), body.blocks.items().iter().map(|it| it.name));
    let insts = body.insts.items().iter().map(|it| it.name.get());
    args.chain(blocks).chain(insts).any(|name| matches!(name, Name::Number(_)))
}

/// The edits of a rewrite, or a sentence on why there are none.
pub fn rewrite(analysis: &Analysis, rewrite: Rewrite, offset: u32) -> Result<Edits, String> {
    let document = analysis.document().ok_or("Only LLVM IR has values to name.")?;
    let names = Names::new(document);
    let only = match rewrite {
        Rewrite::NameAll => None,
        Rewrite::NameAllInFunction => Some(names.function_at(offset).ok_or("The cursor is in no function.")?),
    };
    let mut renaming = Renaming::new(&names);
    for (function, body) in document.module.bodies().filter(|&(id, _)| only.is_none_or(|(_, only)| id == only)) {
        let definitions = names.definitions(function);
        let taken: HashSet<_> = definitions.iter().map(|it| document.module.name_bytes(it.name)).collect();
        renaming.locals(function, |definition| {
            let Name::Number(number) = definition.name else { return None };
            let name = name_for(body, definition.value, number);
            let others = (1..).map(|suffix| format!("{name}.{suffix}"));
            std::iter::once(name.clone()).chain(others).find(|name| !taken.contains(name.as_bytes()))
        })?;
    }
    Ok(renaming.edits(only.map_or(document.module_span(), |(function, _)| names.reach_of(function))))
}

/// It keeps the number, by which the user knows the value.
fn name_for(body: &Body, value: Value, number: u32) -> String {
    let stem = match value.kind() {
        ValueKind::Block(id) if id.index() == 0 => return "entry".to_owned(),
        ValueKind::Block(_) => "bb",
        ValueKind::Inst(id) => match body.insts[id].opcode {
            Opcode::GetElementPtr => "gep",
            Opcode::ICmp | Opcode::FCmp => "cmp",
            Opcode::Error => "value",
            opcode => opcode.name(),
        },
        _ => "arg",
    };
    format!("{stem}{number}")
}

/// Numbers the function at an offset afresh, even if an insertion has left two definitions with one number.
pub fn renumber(analysis: &Analysis, offset: u32) -> Option<Edits> {
    let names = Names::new(analysis.document()?);
    let (extent, function) = names.function_at(offset)?;
    let definitions = names.definitions(function);
    let numbered =
        definitions.iter().filter_map(|it| if let Name::Number(old) = it.name { Some((old, it)) } else { None });
    let mut holders = HashMap::<u32, Vec<_>>::default();
    for (new, (old, definition)) in numbered.enumerate() {
        holders.entry(old).or_default().push((definition, new as u32));
    }
    let mut edits = Edits::new();
    names.each_mention(names.reach_of(extent), |mention| {
        if let (Spelt::Number(old), true) = (&mention.name, mention.space == Space::Local(function)) {
            let new = holders.get(old).and_then(|holders| meant_by(&mention, holders)).filter(|new| new != old);
            edits.extend(new.map(|new| (mention.span, new.to_string())));
        }
    });
    Some(edits).filter(|edits| !edits.is_empty())
}

/// The new number of the definition that a mention most likely means, of those that have its number.
fn meant_by(mention: &Mention<'_>, holders: &[(&Definition, u32)]) -> Option<u32> {
    let likelihood = |&&(definition, _): &&(&Definition, u32)| {
        // A value is the nearest one above. One that is used before any, as in a `phi`, is the last.
        let is_above = !mention.is_block && definition.whole.end <= mention.span.start;
        let fits = definition.value.as_block().is_some() == mention.is_block;
        (definition.written == Some(mention.span), fits, definition.written.is_some(), is_above)
    };
    holders.iter().max_by_key(likelihood).map(|&(_, new)| new)
}
