//! What is left of a name once the parts that change from build to build are gone.

use irlens_llvm::ir::{Global, Linkage, Module, Name};
use irlens_llvm::view::demangle;

/// Without its sigil and quotes.
pub fn plain(module: &Module, name: Name) -> String {
    match name {
        Name::Number(number) => number.to_string(),
        _ => String::from_utf8_lossy(module.name_bytes(name)).into_owned(),
    }
}

/// Whether it is a constant that is known by its contents, such as `@.str.12`: its name is only a count or a hash.
pub fn is_literal(global: &Global) -> bool {
    let is_nameless = global.properties.linkage == Linkage::Private || matches!(global.name, Name::Number(_));
    is_nameless && global.variable().is_some_and(|variable| variable.is_constant && variable.initializer.is_some())
}

/// A symbol without Rust's hashes and ThinLTO's suffix. `None` if it has neither.
pub fn symbol_stem(symbol: &str) -> Option<String> {
    let promoted = symbol.rsplit_once(".llvm.").filter(|(_, suffix)| is_number(suffix)).map(|(stem, _)| stem);
    let symbol = promoted.unwrap_or(symbol);
    let unhashed = || {
        let (path, hash) = symbol.strip_suffix('E')?.rsplit_once("17h")?;
        (path.contains("_ZN") && hash.len() == 16 && hash.bytes().all(|byte| byte.is_ascii_hexdigit())).then_some(path)
    };
    // Rust's v0 scheme has its hashes inside the name, and the demangler leaves them out.
    let demangled = || symbol.trim_start_matches('\u{1}').starts_with("_R").then(|| demangle(symbol)).flatten();
    unhashed().map(str::to_owned).or_else(demangled).or(promoted.map(str::to_owned))
}

/// A struct's name without the `.12` that LLVM adds to keep it apart from its namesakes.
pub fn struct_stem(module: &Module, name: Name) -> &[u8] {
    let name = module.name_bytes(name);
    let digits = name.iter().rev().take_while(|byte| byte.is_ascii_digit()).count();
    name[..name.len() - digits].strip_suffix(b".").unwrap_or(name)
}

/// What follows `src` or `tgt` in the name of one function of a pair, as Alive2 names them.
pub fn pair_suffix(name: &str) -> Option<&str> {
    name.strip_prefix("src").or(name.strip_prefix("tgt"))
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}
