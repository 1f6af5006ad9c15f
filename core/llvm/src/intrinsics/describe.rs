//! Signatures in words, for messages and hover text.

use super::matching::Shape;
use super::pattern::{Class, Derivation, Pattern, Scalar, Template};
use crate::ir::Type;

/// `T @llvm.abs(T, i1 immarg)`, and a phrase for each letter: "`T` is an integer or a vector of integers".
pub(super) fn declaration(name: &str, template: Template, typed: bool) -> (String, Vec<String>) {
    let mut letters = Letters::new(template, typed);
    let results: Vec<_> = template.results().map(|pattern| letters.word(pattern)).collect();
    let params = template.params().map(|pattern| letters.word(pattern)).collect();
    (spell_out(&format!("llvm.{name}"), template, &results, params), letters.meanings)
}

/// A declaration, given a word for each of the template's types.
pub(super) fn spell_out(name: &str, template: Template, results: &[String], mut params: Vec<String>) -> String {
    let result = match results {
        [] => "void".to_owned(),
        [single] => single.clone(),
        several => format!("{{ {} }}", several.join(", ")),
    };
    for index in template.immediates() {
        params[index].push_str(" immarg");
    }
    params.extend(template.is_variadic().then(|| "...".to_owned()));
    format!("{result} @{name}({})", params.join(", "))
}

/// What a signature returns, where a declaration has not even the right number of results.
pub(super) fn results(template: Template) -> String {
    match template.results().count() {
        0 => "`void`".to_owned(),
        count => format!("a struct of {count} fields"),
    }
}

/// Gives a letter to each type that is not fixed: the overloaded ones first, then those that follow from them.
struct Letters {
    typed: bool,
    overloaded: usize,
    next_overloaded: usize,
    derived: Vec<Pattern>,
    meanings: Vec<String>,
}

impl Letters {
    fn new(template: Template, typed: bool) -> Self {
        let classes = template.results().chain(template.params()).filter_map(|pattern| match pattern {
            Pattern::Any(it) => Some(class(it)),
            _ => None,
        });
        let meanings: Vec<_> = classes.enumerate().map(|(index, it)| format!("`{}` is {it}", letter(index))).collect();
        Self { typed, overloaded: meanings.len(), next_overloaded: 0, derived: Vec::new(), meanings }
    }

    fn word(&mut self, pattern: Pattern) -> String {
        match pattern {
            Pattern::Any(_) => {
                self.next_overloaded += 1;
                letter(self.next_overloaded - 1)
            }
            Pattern::Derived(from, Derivation::Same) => letter(from),
            Pattern::Derived(from, how) => {
                if let Some(known) = self.derived.iter().position(|&other| other == pattern) {
                    return letter(self.overloaded + known);
                }
                let name = letter(self.meanings.len());
                self.derived.push(pattern);
                self.meanings.push(format!("`{name}` is {}", derived(&format!("`{}`", letter(from)), how)));
                name
            }
            _ => fixed(pattern, self.typed),
        }
    }
}

fn letter(index: usize) -> String {
    "TUVWXYZ".get(index..=index).map_or_else(|| format!("T{index}"), str::to_owned)
}

pub(super) fn class(class: Class) -> &'static str {
    let [scalar, vector, either] = match class.scalar {
        None => ["a scalar", "a vector", "any type"],
        Some(Scalar::Integer) => ["an integer", "a vector of integers", "an integer or a vector of integers"],
        Some(Scalar::Float) => {
            ["a floating-point type", "a vector of floating-point numbers", "a floating-point type or a vector of one"]
        }
        Some(Scalar::Pointer) => ["a pointer", "a vector of pointers", "a pointer or a vector of pointers"],
    };
    class.is_vector.map_or(either, |is_vector| if is_vector { vector } else { scalar })
}

pub(super) fn derived(source: &str, how: Derivation) -> String {
    match how {
        Derivation::Same => source.to_owned(),
        Derivation::Wide => format!("{source} with integers twice as wide"),
        Derivation::Narrow => format!("{source} with elements half as wide"),
        Derivation::Element => format!("the element type of {source}"),
        Derivation::Integers => format!("a vector of integers of the same shape as {source}"),
        Derivation::Split(parts) => format!("{source} with each element split into {parts}"),
        Derivation::Part(parts) => format!("a vector with 1/{parts} of the lanes of {source}"),
        Derivation::Lanes(element) => match Pattern::parse(element) {
            Pattern::Derived(..) => format!("a vector with as many lanes as {source}"),
            element => format!("one `{}` for each lane of {source}", fixed(element, false)),
        },
        Derivation::Pointers => format!("a vector of pointers, one to each element of {source}"),
        Derivation::ToElement { .. } => format!("a pointer to an element of {source}"),
    }
}

/// A type that does not depend on another, as IR writes it.
pub(super) fn fixed(pattern: Pattern, typed: bool) -> String {
    let part = |word| fixed(Pattern::parse(word), typed);
    match pattern {
        Pattern::Pointer { space, pointee } => {
            let space = if space == 0 { String::new() } else { format!(" addrspace({space})") };
            if typed && !pointee.is_empty() { format!("{}{space}*", part(pointee)) } else { format!("ptr{space}") }
        }
        Pattern::Vector { lanes, element } => vector(lanes, &part(element)),
        Pattern::EmptyStruct => "{}".to_owned(),
        Pattern::Target(name) => format!("target(\"{name}\")"),
        Pattern::Simple(ty) => simple(ty).unwrap_or_default(),
        Pattern::Any(_) | Pattern::Derived(..) => String::new(),
    }
}

pub(super) fn shape((lanes, element): Shape) -> Option<String> {
    let element = simple(element)?;
    Some(lanes.map(|lanes| vector(lanes, &element)).unwrap_or(element))
}

fn vector((len, scalable): (u32, bool), element: &str) -> String {
    format!("<{}{len} x {element}>", if scalable { "vscale x " } else { "" })
}

fn simple(ty: Type) -> Option<String> {
    let word = match ty {
        Type::Int(bits) => return Some(format!("i{bits}")),
        Type::Float(kind) => kind.name(),
        Type::Token => "token",
        Type::Metadata => "metadata",
        Type::X86Mmx => "x86_mmx",
        Type::X86Amx => "x86_amx",
        _ => return None,
    };
    Some(word.to_owned())
}
