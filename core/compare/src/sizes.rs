//! Where a module's instructions come from: how many each source function has, over all its copies.

use std::cmp::Reverse;

use foldhash::HashMap;
use irlens_llvm::ir::Module;
use irlens_llvm::view::demangle_path;
use serde::{Deserialize, Serialize};

use crate::llvm::{is_debug_call, plain_name};

/// The instructions of one or more modules. Debug info does not count.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Sizes {
    /// Of all functions.
    pub total: Size,
    /// By crate or outermost namespace, the largest first.
    pub groups: Vec<Size>,
    /// By demangled name with generic arguments folded, the largest first.
    pub functions: Vec<Size>,
}

/// A row of [`Sizes`].
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Size {
    /// Such as `alloc::vec::Vec<_>::push`, or for a group `alloc`.
    pub name: String,
    /// The group that a function is in. It is empty for one outside any namespace.
    pub group: String,
    /// Over all its copies.
    pub instructions: u64,
    /// How many functions are defined for it: one for each instantiation or overload, in each module.
    pub copies: u64,
    /// How both have changed, if two files are compared.
    pub growth: Option<Growth>,
}

/// The newer count less the older.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Growth {
    /// Of [`Size::instructions`].
    pub instructions: i64,
    /// Of [`Size::copies`].
    pub copies: i64,
}

/// Counts one module after another.
#[derive(Default)]
pub struct Census(HashMap<String, Size>);

impl Census {
    pub fn add(&mut self, module: &Module) {
        for (id, body) in module.bodies() {
            let name = source_name(&plain_name(module, module.globals[id].name));
            let code = body.insts.items().iter().filter(|inst| !is_debug_call(module, body, inst));
            let size = self.0.entry(name).or_default();
            size.instructions += code.count() as u64;
            size.copies += 1;
        }
    }

    pub fn finish(self) -> Sizes {
        let named = self.0.into_iter().map(|(name, size)| Size { group: group(&name).to_owned(), name, ..size });
        Sizes::of(named.collect())
    }
}

impl Sizes {
    fn of(mut functions: Vec<Size>) -> Self {
        let (mut total, mut groups) = (Size::default(), HashMap::default());
        for function in &functions {
            let empty = || Size { name: function.group.clone(), ..Size::default() };
            groups.entry(&function.group).or_insert_with(empty).add(function);
            total.add(function);
        }
        let mut groups: Vec<_> = groups.into_values().collect();
        for sizes in [&mut groups, &mut functions] {
            let weight = |size: &Size| size.growth.map_or(size.instructions, |it| it.instructions.unsigned_abs());
            sizes.sort_by(|a, b| (Reverse(weight(a)), &a.name).cmp(&(Reverse(weight(b)), &b.name)));
        }
        Self { total, groups, functions }
    }

    /// These sizes with their growth since `older`, the largest change first. What is gone is listed with no copies.
    pub fn since(&self, older: &Self) -> Self {
        let mut rows: HashMap<&str, Size> = HashMap::default();
        for (sizes, sign) in [(older, -1), (self, 1)] {
            for size in &sizes.functions {
                let row = rows.entry(&size.name).or_insert_with(|| Size {
                    instructions: 0,
                    copies: 0,
                    growth: None,
                    ..size.clone()
                });
                let growth = row.growth.get_or_insert_default();
                growth.instructions += sign * size.instructions as i64;
                growth.copies += sign * size.copies as i64;
                if sign > 0 {
                    (row.instructions, row.copies) = (size.instructions, size.copies);
                }
            }
        }
        let mut sizes = Self::of(rows.into_values().collect());
        sizes.total.growth.get_or_insert_default();
        sizes
    }
}

impl Size {
    fn add(&mut self, other: &Self) {
        self.instructions += other.instructions;
        self.copies += other.copies;
        if let Some(more) = other.growth {
            let growth = self.growth.get_or_insert_default();
            growth.instructions += more.instructions;
            growth.copies += more.copies;
        }
    }
}

/// The name that all copies of a function share.
fn source_name(symbol: &str) -> String {
    // LLVM names a clone `f.cold.1`, `f.specialized.2` or `f.llvm.345`. Rust's older names have `..` for `::`.
    let is_suffix = |&at: &usize| at > 1 && !symbol[at..].contains("..") && !symbol[..at].ends_with('.');
    let ends = symbol.match_indices('.').map(|(at, _)| at).filter(is_suffix);
    match ends.take(4).chain([symbol.len()]).find_map(|end| demangle_path(&symbol[..end])) {
        Some(path) => fold(&path),
        None => symbol.trim_start_matches('\u{1}').to_owned(),
    }
}

/// Puts `_` in place of generic arguments and of parameters. The `<` of `<T as Trait>::f` opens neither.
fn fold(path: &str) -> String {
    const OPERATORS: [&str; 12] = ["<=>", "<<=", ">>=", "->*", "<<", ">>", "<=", ">=", "->", "()", "<", ">"];
    let (mut folded, mut rest, mut depth) = (String::new(), path, 0);
    while let Some(next) = rest.chars().next() {
        let is_operator = path[..path.len() - rest.len()].ends_with("operator");
        let whole = OPERATORS.iter().find(|&&it| (is_operator || it == "->") && rest.starts_with(it));
        let piece;
        (piece, rest) = rest.split_at(whole.map_or(next.len_utf8(), |operator| operator.len()));
        let ends_name = |last: char| last.is_alphanumeric() || "_:>)]".contains(last);
        let follows_name =
            || folded.ends_with(ends_name) || folded.rsplit("::").next().is_some_and(|it| it.starts_with("operator"));
        match piece {
            "<" | "(" if whole.is_none() && depth > 0 => depth += 1,
            ">" | ")" if whole.is_none() && depth > 0 => depth -= 1,
            _ if depth > 0 => {}
            "<" | "("
                if whole.is_none()
                    && follows_name()
                    && !rest.starts_with("impl ")
                    && !rest.starts_with("anonymous ") =>
            {
                folded += if piece == "<" { "<_>" } else { "(_)" };
                depth = 1;
            }
            _ => folded += piece,
        }
    }
    folded
}

/// The first name that has a `::` after it. In `<T as core::fmt::Debug>::fmt` that is the trait's crate.
fn group(name: &str) -> &str {
    const ANONYMOUS: &str = "(anonymous namespace)";
    let Some((first, _)) = name.split_once("::") else { return "" };
    let first = first.trim_end_matches("<_>").trim_end_matches("(_)");
    if first.ends_with(ANONYMOUS) {
        return ANONYMOUS;
    }
    first.rsplit(|character: char| !character.is_alphanumeric() && character != '_').next().unwrap_or_default()
}
