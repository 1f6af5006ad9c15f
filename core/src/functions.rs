//! Finding a function by any name that a user may know it by.

use foldhash::HashMap;
use irlens_llvm::ir::Entity;
use irlens_llvm::view::{Document, demangle, demangle_path};
use irlens_spirv::Spirv;

use crate::{Analysis, Span};

/// The text of each function that has this symbol, or else of each that has this name in its source language.
pub(crate) fn named<'a>(analysis: &'a Analysis, wanted: &str) -> Vec<&'a str> {
    let all = match (analysis.document(), analysis.spirv_module()) {
        (Some(document), _) => of_llvm(document),
        (_, Some(module)) => of_spirv(module, analysis.text()),
        _ => Vec::new(),
    };
    let bare = wanted.strip_prefix(['@', '%']).unwrap_or(wanted).trim_matches('"');
    let is_symbol = |symbol: &str| symbol == wanted || symbol.trim_start_matches('\u{1}') == bare;
    let source_name = squeezed(bare);
    let matching = |fits: &dyn Fn(&str) -> bool| -> Vec<_> {
        all.iter().filter(|function| function.symbols.iter().any(|symbol| fits(symbol))).map(|it| it.text).collect()
    };
    let exact = matching(&is_symbol);
    if exact.is_empty() { matching(&|symbol| has_source_name(symbol, &source_name)) } else { exact }
}

struct Function<'a> {
    symbols: Vec<String>,
    text: &'a str,
}

fn of_llvm(document: Document<'_>) -> Vec<Function<'_>> {
    let (module, listing) = (document.module, document.listing());
    // Text that cannot be printed anew is listed as it is written, and has no map of its own.
    let is_as_written = module.is_text() && listing.map.globals.iter().len() == 0;
    let (map, text) =
        if is_as_written { (&module.map, document.readable_text()) } else { (&listing.map, &*listing.text) };
    let functions = module.ordered_globals().filter(|(_, global)| global.function().is_some());
    let functions = functions.filter_map(|(id, global)| {
        let header = map.span(Entity::Global(id))?;
        let whole = map.bodies.get(&id).map_or(header, |body| header.to(body.whole));
        let symbol = match module.spelling_of(global.name) {
            (Some(number), _) => number.to_string(),
            (None, bytes) => String::from_utf8_lossy(bytes).into_owned(),
        };
        Some(Function { symbols: vec![symbol], text: &text[whole.range()] })
    });
    functions.collect()
}

/// A function goes by its id, its `OpName` and its entry points.
fn of_spirv<'a>(module: &Spirv, text: &'a str) -> Vec<Function<'a>> {
    let (mut names, mut functions, mut open) = (HashMap::<u32, Vec<String>>::default(), Vec::new(), None);
    for (statement, index) in module.statements().into_iter().zip(0..) {
        match (statement.name, statement.ids.first()) {
            ("OpName" | "OpEntryPoint", Some(&id)) => names.entry(id).or_default().extend(statement.text),
            ("OpFunction", _) => open = statement.result.zip(module.statement_span(index)),
            ("OpFunctionEnd", _) => {
                let Some(((id, first), last)) = open.take().zip(module.statement_span(index)) else { continue };
                let mut symbols = names.remove(&id).unwrap_or_default();
                symbols.push(module.spell(id).trim_start_matches('%').to_owned());
                let line_start = text[..first.start as usize].rfind('\n').map_or(0, |end| end + 1);
                functions.push(Function { symbols, text: &text[Span::new(line_start, last.end as usize).range()] });
            }
            _ => {}
        }
    }
    functions
}

/// `ns::f<int>(char)` also answers to `ns::f<int>`, `ns::f` and `f`, and glslang's `f(vf3;` to `f`.
fn has_source_name(symbol: &str, wanted: &str) -> bool {
    let ends_in_it =
        |name: &str| squeezed(name).strip_suffix(wanted).is_some_and(|it| it.is_empty() || it.ends_with("::"));
    match demangle_path(symbol) {
        Some(path) => {
            ends_in_it(&path)
                || ends_in_it(&without_generics(&path))
                || demangle(symbol).is_some_and(|it| ends_in_it(&it))
        }
        None => symbol.split_once('(').is_some_and(|(name, _)| name == wanted),
    }
}

/// Demanglers differ in where they put spaces.
fn squeezed(name: &str) -> String {
    name.replace(' ', "")
}

fn without_generics(path: &str) -> String {
    let (path, operator) = path.split_at(path.rfind("::operator").unwrap_or(path.len()));
    let mut depth = 0;
    let outside = path.chars().filter(|&character| {
        let before = depth;
        depth += i32::from(character == '<') - i32::from(character == '>' && depth > 0);
        before == 0 && depth == 0
    });
    outside.collect::<String>().trim_end_matches("::").to_owned() + operator
}
