//! The notation in which the table writes signatures.
//!
//! A signature is `results:parameters`, each a list of patterns between spaces. A `!` marks `immarg`, and a last
//! `...` takes any further arguments. Fixed types are spelt as in mangled names: `i32`, `nxv4f32`, `p3`, `p0i8`.

use crate::ir::{FloatKind, Type};

/// A signature that may stand for many function types.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Template(pub(super) &'static str);

impl Template {
    /// More than one result make a struct.
    pub(super) fn results(self) -> impl Iterator<Item = Pattern> + Clone {
        self.words(0).map(Pattern::parse)
    }

    pub(super) fn params(self) -> impl Iterator<Item = Pattern> + Clone {
        self.words(1).filter(|&word| word != "...").map(|word| Pattern::parse(word.trim_start_matches('!')))
    }

    pub(super) fn is_variadic(self) -> bool {
        self.0.ends_with("...")
    }

    pub(super) fn is_overloaded(self) -> bool {
        self.0.contains("any")
    }

    pub(super) fn without_last(self) -> Self {
        Self(self.0.rsplit_once(' ').map_or(self.0, |(others, _)| others))
    }

    /// The positions of the parameters that are `immarg`.
    pub fn immediates(self) -> impl Iterator<Item = usize> {
        self.words(1).enumerate().filter(|(_, word)| word.starts_with('!')).map(|(index, _)| index)
    }

    fn words(self, side: usize) -> impl Iterator<Item = &'static str> + Clone {
        self.0.split(':').nth(side).unwrap_or_default().split_ascii_whitespace()
    }
}

/// What one result or parameter must be. A `usize` counts the signature's `Any` patterns, results first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Pattern {
    /// A type without parts.
    Simple(Type),
    /// The pointee counts only while pointers are typed.
    Pointer {
        space: u32,
        pointee: &'static str,
    },
    Vector {
        lanes: (u32, bool),
        element: &'static str,
    },
    EmptyStruct,
    /// A `target("…")` type without parameters.
    Target(&'static str),
    /// Any type of a class. It becomes part of the name.
    Any(Class),
    Derived(usize, Derivation),
}

/// The types that an overloaded place takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Class {
    /// Whether it must be a vector or must not be one. `None` takes both.
    pub is_vector: Option<bool>,
    /// What the scalar, or each element of the vector, must be.
    pub scalar: Option<Scalar>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Scalar {
    Integer,
    Float,
    Pointer,
}

impl Class {
    /// From what follows `any`: perhaps `vector` or `scalar`, then perhaps `int`, `float` or `ptr`.
    fn parse(word: &str) -> Option<Self> {
        let (is_vector, word) = match (word.strip_prefix("vector"), word.strip_prefix("scalar")) {
            (Some(rest), _) => (Some(true), rest),
            (_, Some(rest)) => (Some(false), rest),
            // Unlike the numbers, a plain `anyptr` takes no vectors.
            _ => ((word == "ptr").then_some(false), word),
        };
        let scalar = match word {
            "" => None,
            "int" => Some(Scalar::Integer),
            "float" => Some(Scalar::Float),
            "ptr" => Some(Scalar::Pointer),
            _ => return None,
        };
        Some(Self { is_vector, scalar })
    }
}

/// How a type follows from one that is overloaded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Derivation {
    Same,
    /// With elements twice as wide.
    Wide,
    /// With elements half as wide.
    Narrow,
    Element,
    /// With integers in place of its elements.
    Integers,
    /// With each element split into this many.
    Split(u32),
    /// With its lanes divided by this.
    Part(u32),
    /// With other elements, or that scalar if it is one itself.
    Lanes(&'static str),
    /// A vector of as many pointers to its elements. It becomes part of the name.
    Pointers,
    /// A pointer to its element, which may become part of the name.
    ToElement {
        is_mangled: bool,
    },
}

impl Pattern {
    /// A word outside the notation gives the error type; a test makes sure that the table has none.
    pub fn parse(word: &'static str) -> Self {
        Self::try_parse(word).unwrap_or(Self::Simple(Type::Error))
    }

    fn try_parse(word: &'static str) -> Option<Self> {
        let (head, number, rest) = split_at_number(word);
        let float = |kind| Self::Simple(Type::Float(kind));
        Some(match (head, number) {
            ("i", Some(bits)) => Self::Simple(Type::Int(bits)),
            ("f", Some(16)) => float(FloatKind::Half),
            ("bf", Some(16)) => float(FloatKind::BFloat),
            ("f", Some(32)) => float(FloatKind::Single),
            ("f", Some(64)) => float(FloatKind::Double),
            ("f", Some(128)) => float(FloatKind::Quad),
            ("ppcf", _) => float(FloatKind::DoubleDouble),
            ("p", Some(space)) => Self::Pointer { space, pointee: rest },
            ("v" | "nxv", Some(len)) => Self::Vector { lanes: (len, head == "nxv"), element: rest },
            ("x", _) if rest == "mmx" => Self::Simple(Type::X86Mmx),
            ("x", _) if rest == "amx" => Self::Simple(Type::X86Amx),
            ("aarch", _) if rest == "svcount" => Self::Target("aarch64.svcount"),
            ("externref", None) => Self::Target("wasm.externref"),
            ("funcref", None) => Self::Target("wasm.funcref"),
            ("token", None) => Self::Simple(Type::Token),
            ("metadata", None) => Self::Simple(Type::Metadata),
            ("empty", None) => Self::EmptyStruct,
            (_, None) => Self::Any(Class::parse(head.strip_prefix("any")?)?),
            (_, Some(from)) => Self::Derived(from as usize, Derivation::parse(head, rest)?),
        })
    }

    /// Whether the type that matches it becomes part of the name.
    pub fn is_mangled(self) -> bool {
        matches!(
            self,
            Self::Any(_) | Self::Derived(_, Derivation::Pointers | Derivation::ToElement { is_mangled: true })
        )
    }
}

impl Derivation {
    /// From the text on both sides of the number in `0`, `wide(0)` or `part(0,2)`.
    fn parse(head: &str, rest: &'static str) -> Option<Self> {
        let operand = || rest.strip_prefix(',')?.strip_suffix(')');
        Some(match head {
            "" => Self::Same,
            "wide(" => Self::Wide,
            "narrow(" => Self::Narrow,
            "element(" => Self::Element,
            "ints(" => Self::Integers,
            "split(" => Self::Split(operand()?.parse().ok()?),
            "part(" => Self::Part(operand()?.parse().ok()?),
            "lanes(" => Self::Lanes(operand()?),
            "pointers(" => Self::Pointers,
            "toelement(" => Self::ToElement { is_mangled: false },
            "anytoelement(" => Self::ToElement { is_mangled: true },
            _ => return None,
        })
    }
}

/// What precedes the first number, that number, and what follows it.
fn split_at_number(word: &str) -> (&str, Option<u32>, &str) {
    let (head, tail) = word.split_at(word.find(|c: char| c.is_ascii_digit()).unwrap_or(word.len()));
    let (digits, rest) = tail.split_at(tail.find(|c: char| !c.is_ascii_digit()).unwrap_or(tail.len()));
    (head, digits.parse().ok(), rest)
}
