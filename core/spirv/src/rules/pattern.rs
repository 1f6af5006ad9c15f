//! The language in which tables say what an operand must be. `signatures.txt` describes it.

use foldhash::HashMap;

use crate::grammar;

#[derive(Clone)]
pub(super) enum Pattern {
    Anything,
    Value,
    Constant,
    /// The operand is itself a type, which matches.
    Type(Box<Pattern>),
    DefinedBy(u16),
    /// An extended instruction of this name or, if that ends in `~`, of one that starts like it.
    Extended(&'static str),
    /// A scalar. No widths means any.
    Scalar(Base, Vec<u32>),
    TypeOpcode(u16),
    /// An integer as wide as a pointer.
    Size,
    /// A vector, matrix, array or cooperative matrix of so many parts. No counts means any.
    Several(Shape, Vec<u32>, Box<Pattern>),
    /// A pointer into one of these storage classes, or any. An untyped one passes for any pointee.
    Pointer(Vec<u32>, Box<Pattern>),
    /// A struct of two members.
    Pair(Box<[Pattern; 2]>),
    /// What a vector or matrix is made of.
    MadeOf(Box<Pattern>),
    Same(Reference),
    SameCount(Reference),
    SameWidth(Reference),
    OtherWidth(Reference),
    Not(Box<Pattern>),
    All(Vec<Pattern>),
    Any(Vec<Pattern>),
    ExecutionScope,
    MemoryScope,
    Semantics,
}

#[derive(Clone, Copy)]
pub(super) enum Base {
    Int,
    Unsigned,
    Float,
}

#[derive(Clone, Copy)]
pub(super) enum Shape {
    Vector,
    Matrix,
    Array,
    Cooperative,
}

/// The type of the result or of an operand, or a part of that.
#[derive(Clone, Copy)]
pub(super) struct Reference {
    pub operand: Option<usize>,
    pub step: Step,
}

#[derive(Clone, Copy)]
pub(super) enum Step {
    Whole,
    Scalar,
    Part,
}

/// Reads patterns. Its input is a table of this crate, which a test reads whole, so it panics at a mistake.
#[derive(Default)]
pub(super) struct Parser {
    pub definitions: HashMap<&'static str, Pattern>,
    rest: &'static str,
}

impl Parser {
    pub fn parse(&mut self, text: &'static str) -> Pattern {
        self.rest = text;
        let pattern = self.alternatives();
        assert!(self.rest.is_empty(), "cannot read the pattern {text}");
        pattern
    }

    fn eat(&mut self, sign: char) -> bool {
        self.rest.strip_prefix(sign).map(|rest| self.rest = rest).is_some()
    }

    fn list(&mut self, sign: char, item: fn(&mut Self) -> Pattern, join: fn(Vec<Pattern>) -> Pattern) -> Pattern {
        let mut items = vec![item(self)];
        while self.eat(sign) {
            items.push(item(self));
        }
        if items.len() == 1 { items.remove(0) } else { join(items) }
    }

    fn alternatives(&mut self) -> Pattern {
        self.list('|', |parser| parser.list('&', Self::term, Pattern::All), Pattern::Any)
    }

    fn word(&mut self) -> &'static str {
        let end = self.rest.find(['|', '&', '(', ')', ',', '[', ']']).unwrap_or(self.rest.len());
        let (word, rest) = self.rest.split_at(end);
        self.rest = rest;
        word
    }

    fn term(&mut self) -> Pattern {
        if self.eat('!') {
            return Pattern::Not(Box::new(self.term()));
        }
        let word = self.word();
        let options: Vec<_> =
            self.eat('[').then(|| (self.word(), self.eat(']')).0.split('/')).into_iter().flatten().collect();
        let mut arguments = Vec::new();
        while self.eat(if arguments.is_empty() { '(' } else { ',' }) {
            arguments.push(self.alternatives());
        }
        assert!(arguments.is_empty() || self.eat(')'), "`{word}(` is not closed");
        let mut arguments = arguments.into_iter();
        let mut inner = || arguments.next().unwrap_or(Pattern::Anything);
        let numbers = || options.iter().map(|number| number.parse().expect("a number")).collect();
        let value =
            |table: &str, name: &str| grammar::table(table).and_then(|table| table.named(name)).expect(name).value;
        match (word, inner()) {
            ("", pattern) => pattern,
            ("_", _) => Pattern::Anything,
            ("value", _) => Pattern::Value,
            ("const", _) => Pattern::Constant,
            ("size", _) => Pattern::Size,
            ("execution", _) => Pattern::ExecutionScope,
            ("memory", _) => Pattern::MemoryScope,
            ("semantics", _) => Pattern::Semantics,
            ("int", _) => Pattern::Scalar(Base::Int, numbers()),
            ("uint", _) => Pattern::Scalar(Base::Unsigned, numbers()),
            ("float", _) => Pattern::Scalar(Base::Float, numbers()),
            ("vec", part) => Pattern::Several(Shape::Vector, numbers(), Box::new(part)),
            ("mat", part) => Pattern::Several(Shape::Matrix, numbers(), Box::new(part)),
            ("array", part) => Pattern::Several(Shape::Array, numbers(), Box::new(part)),
            ("coop", part) => Pattern::Several(Shape::Cooperative, numbers(), Box::new(part)),
            ("some", part) => {
                Pattern::Any(vec![part.clone(), Pattern::Several(Shape::Vector, numbers(), Box::new(part))])
            }
            ("ptr", part) => {
                Pattern::Pointer(options.iter().map(|name| value("StorageClass", name)).collect(), Box::new(part))
            }
            ("pair", first) => Pattern::Pair(Box::new([first, inner()])),
            ("of", part) => Pattern::MadeOf(Box::new(part)),
            ("type", pattern) => Pattern::Type(Box::new(pattern)),
            ("count", Pattern::Same(other)) => Pattern::SameCount(other),
            ("width", Pattern::Same(other)) => Pattern::SameWidth(other),
            ("other-width", Pattern::Same(other)) => Pattern::OtherWidth(other),
            _ if word.starts_with("OpType") => Pattern::TypeOpcode(value("core", word) as u16),
            _ if word.starts_with("Op") => Pattern::DefinedBy(value("core", word) as u16),
            _ if word.starts_with("Debug") => Pattern::Extended(word),
            _ if word.starts_with(['R', '#']) => Pattern::Same(reference(word)),
            _ => self.definitions.get(word).expect(word).clone(),
        }
    }
}

fn reference(word: &str) -> Reference {
    let (subject, step) = match word.split_once('.') {
        None => (word, Step::Whole),
        Some((subject, "scalar")) => (subject, Step::Scalar),
        Some((subject, "part")) => (subject, Step::Part),
        Some(_) => panic!("cannot read the reference {word}"),
    };
    Reference { operand: subject.strip_prefix('#').map(|number| number.parse::<usize>().expect(word) - 1), step }
}
