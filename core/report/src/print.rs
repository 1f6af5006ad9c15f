//! A file's modules as text.

use std::borrow::Cow;

use serde::Serialize;

use crate::text::plain;
use crate::{Input, check};

#[derive(Serialize)]
pub struct Report {
    #[serde(flatten)]
    verdict: check::Report,
    text: String,
}

impl Report {
    pub fn of(input: &mut Input, function: Option<&str>) -> Self {
        let mut all = String::new();
        let verdict = check::Report::visiting(input, |input| all.extend(text(input, function)));
        Self { verdict, text: all }
    }
}

/// The selected module, or only its functions of one name, in pieces. A comment tells the modules of one file apart.
pub fn text<'i>(input: &'i Input, function: Option<&str>) -> Vec<Cow<'i, str>> {
    let body = match function.map(|name| input.analysis.print_functions(name)) {
        Some(functions) if functions.is_empty() => return Vec::new(),
        Some(functions) => Cow::Owned(functions.join("\n\n") + "\n"),
        None => Cow::Borrowed(input.analysis.print()),
    };
    let heading = input.module_name().map(|name| format!("; Module {}: {name}\n", input.analysis.member() + 1));
    heading.map(Cow::Owned).into_iter().chain([body]).collect()
}

/// Says so if a sound input has no function of this name. In one with errors, they may be why.
pub fn absence(input: &mut Input, name: &str) -> Option<String> {
    let mut similar = None;
    let search = input.each_module(|input| {
        if !input.analysis.is_valid() || !input.analysis.print_functions(name).is_empty() {
            return Err(());
        }
        let mut symbols = input.analysis.symbols(name, 20).into_iter();
        similar = similar.take().or(symbols.find(|symbol| matches!(&*symbol.kind, "function" | "declaration")));
        Ok(())
    });
    let advice = similar.map(|it| format!("; did you mean `{}`?", it.demangled.unwrap_or(it.name))).unwrap_or_default();
    search.ok().map(|()| plain(&format!("has no function `{name}`{advice}")).into_owned())
}
