//! What can be written at a cursor.

mod context;
mod debug_info;
mod ir;

use irlens_core::{Analysis, Span};
use irlens_llvm::ir::is_name_byte;
use irlens_spirv::{Spirv, editing};
use serde::{Deserialize, Serialize};

use crate::{Role, at, lines_of};

/// Editors ask again as the word grows, so a long list can be cut.
const MAX_COMPLETIONS: usize = 200;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Completion {
    /// What is put in.
    pub label: String,
    pub role: Role,
    /// Its type or signature. May be empty.
    pub detail: String,
    /// Sentences on it, with code in backticks. May be empty.
    pub help: String,
    /// What must be put in too: the declaration of an intrinsic, on lines of its own.
    pub declaration: Option<String>,
}

pub struct Completions {
    /// The part of a word that stands before the cursor.
    pub typed: Span,
    /// The best come first.
    pub items: Vec<Completion>,
    /// Where a declaration goes.
    pub declare_at: u32,
}

pub fn complete(analysis: &Analysis, offset: u32) -> Completions {
    let text = analysis.text();
    let offset = text.floor_char_boundary(offset as usize);
    let name = text[..offset].trim_end_matches(|it| u8::try_from(it).is_ok_and(is_name_byte));
    let typed = Span::new(name.strip_suffix(['%', '@', '!', '#']).unwrap_or(name).len(), offset);
    let mut offers = Offers::new(&text[typed.range()]);
    match (analysis.document(), analysis.spirv_module()) {
        _ if is_in_comment_or_string(&text[lines_of(text, at(typed.start)).start as usize..offset]) => {}
        (Some(document), _) => ir::complete(document, typed.start, &mut offers),
        (_, Some(module)) => complete_spirv(module, text, typed.start, &mut offers),
        _ => {}
    }
    let Offers { mut starting, containing, declare_at, .. } = offers;
    starting.extend(containing);
    starting.truncate(MAX_COMPLETIONS);
    Completions { typed, items: starting, declare_at }
}

fn is_in_comment_or_string(line: &str) -> bool {
    line.split('"').step_by(2).any(|code| code.contains(';')) || line.matches('"').count() % 2 == 1
}

fn complete_spirv(module: &Spirv, text: &str, start: u32, offers: &mut Offers) {
    let written: Vec<_> = editing::tokens(text, Span { end: start, ..lines_of(text, at(start)) }).collect();
    let next = module.next_after(&written, start);
    for (word, operands) in next.words {
        offers
            .add(word, if word.starts_with("Op") { Role::Keyword } else { Role::Enumerant }, |it| it.detail = operands);
    }
    for (id, role, ty) in next.ids {
        offers.add(id, role.into(), |it| it.detail = ty);
    }
}

/// Keeps the completions that fit what has been typed, in the order in which they are offered.
struct Offers {
    sigil: Option<char>,
    /// The rest of the word, in lower case.
    letters: String,
    starting: Vec<Completion>,
    containing: Vec<Completion>,
    declare_at: u32,
}

fn split_sigil(word: &str) -> (Option<char>, &str) {
    word.strip_prefix(['%', '@', '!', '#']).map_or((None, word), |rest| (word.chars().next(), rest))
}

impl Offers {
    fn new(typed: &str) -> Self {
        let (sigil, letters) = split_sigil(typed);
        Self {
            sigil,
            letters: letters.to_ascii_lowercase(),
            starting: Vec::new(),
            containing: Vec::new(),
            declare_at: 0,
        }
    }

    /// `describe` fills in the rest, and is called only for what is kept.
    fn add(&mut self, label: impl Into<String>, role: Role, describe: impl FnOnce(&mut Completion)) {
        let label = label.into();
        let (sigil, name) = split_sigil(&label);
        // A number is no start of a name: `1` must not become `%1`.
        let is_number = self.letters.starts_with(|first: char| first.is_ascii_digit() || first == '-');
        if self.sigil != sigil && self.sigil.is_some() || self.sigil.is_none() && is_number {
            return;
        }
        let list = match name.to_ascii_lowercase().find(&self.letters) {
            Some(0) => &mut self.starting,
            Some(_) => &mut self.containing,
            None => return,
        };
        if list.len() < MAX_COMPLETIONS {
            let mut item = Completion { label, role, detail: String::new(), help: String::new(), declaration: None };
            describe(&mut item);
            list.push(item);
        }
    }

    /// Keywords of LLVM IR, each with its line of the glossary.
    fn words<W: Into<String>>(&mut self, role: Role, words: impl IntoIterator<Item = W>) {
        for word in words {
            self.add(word, role, |it| {
                it.help = irlens_llvm::view::glossary::line(&it.label).unwrap_or_default().into()
            });
        }
    }
}
