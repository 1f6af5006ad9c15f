//! The list of symbols, and the search in it.

use std::fmt::Write;

use cpp_demangle::DemangleOptions;

use super::Document;
use super::Symbol;
use crate::diagnostic::Part;
use crate::ir::{Entity, GlobalKind};

/// Substitutions let a short name stand for an exponentially long one.
const MAX_DEMANGLED_BYTES: usize = 2000;

/// A symbol whose place is not yet looked up.
pub(super) struct Candidate {
    entity: Entity,
    kind: &'static str,
    name: String,
    demangled: Option<String>,
}

/// At most `limit` symbols whose name, mangled or not, has the letters of `query` in order. The best come first.
pub(super) fn search(document: Document<'_>, query: &str, limit: usize) -> Vec<Symbol> {
    let query: Vec<u8> = query.bytes().filter(|byte| !byte.is_ascii_whitespace()).collect();
    let best = |candidate: &Candidate| {
        let names = std::iter::once(&candidate.name).chain(&candidate.demangled);
        names.filter_map(|name| distance(&query, name.as_bytes())).min()
    };
    let all = document.cache.symbols.get_or_init(|| document.candidates());
    let mut found: Vec<_> = all.iter().enumerate().filter_map(|(at, candidate)| Some((best(candidate)?, at))).collect();
    found.sort();
    let symbol = |(_, at): (_, usize)| {
        let Candidate { entity, kind, name, demangled } = &all[at];
        let span = document.origin(entity.part(Part::Name)).span?;
        Some(Symbol::new(name.clone(), demangled.clone(), kind, span))
    };
    found.into_iter().filter_map(symbol).take(limit).collect()
}

impl Document<'_> {
    /// Function definitions first, since an empty search lists symbols in this order.
    fn candidates(self) -> Vec<Candidate> {
        let module = self.module;
        let others = module.ordered_globals().filter(|(_, global)| global.body().is_none()).map(|(id, _)| id);
        let globals = module.bodies().map(|(id, _)| id).chain(others).map(|id| {
            let global = &module.globals[id];
            let kind = match global.kind {
                GlobalKind::Function(_) if global.body().is_some() => "function",
                GlobalKind::Function(_) | GlobalKind::Unknown => "declaration",
                GlobalKind::Variable(_) => "variable",
                GlobalKind::Alias(_) => "alias",
                GlobalKind::IFunc(_) => "ifunc",
            };
            let demangled = str::from_utf8(module.name_bytes(global.name)).ok().and_then(demangle);
            Candidate { entity: Entity::Global(id), kind, name: module.describe_global(id), demangled }
        });
        let plain = |entity, kind, name| Candidate { entity, kind, name, demangled: None };
        let type_name = |id| module.describe_name('%', module.structs[id].name);
        let types = module.struct_order.iter().map(|&id| plain(Entity::Struct(id), "type", type_name(id)));
        let named = module.metadata.named.ids().map(Entity::NamedMetadata);
        globals.chain(types).chain(named.map(|entity| plain(entity, "metadata", self.owner_name(entity)))).collect()
    }
}

/// How badly `name` fits: how many letters interrupt the query, then how long the name is. `None` if it does not.
fn distance(query: &[u8], name: &[u8]) -> Option<(usize, usize)> {
    if query.is_empty() {
        return Some((0, 0));
    }
    if name.windows(query.len()).any(|window| window.eq_ignore_ascii_case(query)) {
        return Some((0, name.len()));
    }
    let mut rest = name.iter();
    query.iter().try_for_each(|wanted| rest.find(|byte| byte.eq_ignore_ascii_case(wanted)).map(drop))?;
    let mut stretch = name[..name.len() - rest.len()].iter();
    let end = stretch.len();
    query.iter().rev().try_for_each(|wanted| stretch.rfind(|byte| byte.eq_ignore_ascii_case(wanted)).map(drop))?;
    Some((end - stretch.len() - query.len(), name.len()))
}

/// A string that refuses to grow past a length.
struct Bounded(String, usize);

impl Write for Bounded {
    fn write_str(&mut self, text: &str) -> std::fmt::Result {
        self.0.push_str(text);
        if self.0.len() > self.1 { Err(std::fmt::Error) } else { Ok(()) }
    }
}

/// The source name behind a Rust or Itanium C++ symbol.
pub fn demangle(name: &str) -> Option<String> {
    demangle_with(name, DemangleOptions::new(), MAX_DEMANGLED_BYTES)
}

/// The same without parameters or result. It is for cutting down further, so it may be far longer.
pub fn demangle_path(name: &str) -> Option<String> {
    demangle_with(name, DemangleOptions::new().no_params().no_return_type(), 16 * MAX_DEMANGLED_BYTES)
}

fn demangle_with(name: &str, options: DemangleOptions, limit: usize) -> Option<String> {
    let name = name.trim_start_matches('\u{1}');
    if !name.starts_with('_') {
        return None;
    }
    let mut out = Bounded(String::new(), limit);
    let written = match rustc_demangle::try_demangle(name) {
        Ok(rust) => write!(out, "{rust:#}"),
        Err(_) => cpp_demangle::Symbol::new(name).ok()?.structured_demangle(&mut out, &options),
    };
    match written {
        Ok(()) => Some(out.0),
        Err(_) => (out.0.len() > limit).then(|| out.0 + "…"),
    }
}
