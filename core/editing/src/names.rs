//! Which name each token of LLVM IR mentions. It goes by the text, so it sees into broken lines too.

use std::borrow::Cow;

use foldhash::{HashMap, HashSet};
use irlens_core::Span;
use irlens_llvm::ir::{Entity, GlobalId, Module, Name, Value, is_name_byte, write_escaped};
use irlens_llvm::text::lexer::{Kind, Token, unescape};
use irlens_llvm::view::Document;

/// A name without its sigil, however it is quoted or escaped.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Spelt<'a> {
    Number(u32),
    Text(Cow<'a, [u8]>),
}

impl<'a> Spelt<'a> {
    pub fn read(written: &'a str) -> Self {
        written.parse().map_or_else(|_| Self::Text(unescape(written)), Self::Number)
    }

    pub fn of(module: &'a Module, name: Name) -> Self {
        if let Name::Number(number) = name { Self::Number(number) } else { Self::Text(module.name_bytes(name).into()) }
    }
}

/// As it is written, in quotes if it needs them.
impl std::fmt::Display for Spelt<'_> {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let bytes = match self {
            Self::Number(number) => return write!(out, "{number}"),
            Self::Text(bytes) => bytes,
        };
        let is_bare = bytes.first().is_some_and(|it| !it.is_ascii_digit()) && bytes.iter().all(|&it| is_name_byte(it));
        let mut escaped = String::new();
        write_escaped(&mut escaped, bytes);
        if is_bare { out.write_str(&escaped) } else { write!(out, "\"{escaped}\"") }
    }
}

/// Within one of these, a name stands for one thing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Space {
    Type,
    Global,
    Comdat,
    /// The values and blocks of a function.
    Local(GlobalId),
}

#[derive(Clone)]
pub struct Mention<'a> {
    /// Without the sigil, or a label's colon.
    pub span: Span,
    pub space: Space,
    pub name: Spelt<'a>,
    /// It stands where only a block can.
    pub is_block: bool,
}

/// A parameter, block or instruction that has a name or takes a number.
pub struct Definition {
    pub value: Value,
    pub name: Name,
    pub whole: Span,
    /// The name, as in a [`Mention`]. The number that something takes need not be written.
    pub written: Option<Span>,
}

pub struct Names<'a> {
    pub document: Document<'a>,
    pub globals: HashMap<Spelt<'a>, GlobalId>,
    types: HashSet<Spelt<'a>>,
    /// In the order of the text.
    functions: Vec<(Span, GlobalId)>,
}

impl<'a> Names<'a> {
    pub fn new(document: Document<'a>) -> Self {
        let module = document.module;
        let extent = |id| document.global_span(id).or_else(|| Some(document.map().bodies.get(&id)?.whole));
        let mut functions: Vec<_> = module.bodies().filter_map(|(id, _)| Some((extent(id)?, id))).collect();
        functions.sort_by_key(|&(span, _)| span);
        let globals = module.globals.iter().map(|(id, global)| (Spelt::of(module, global.name), id)).collect();
        let types = module.structs.items().iter().map(|named| Spelt::of(module, named.name)).collect();
        Self { document, globals, types, functions }
    }

    pub fn function_at(&self, offset: u32) -> Option<(Span, GlobalId)> {
        let after = self.functions.partition_point(|(span, _)| span.start <= offset);
        self.functions[..after].last().copied().filter(|(span, _)| offset <= span.end)
    }

    /// The part of the text that can mention the values and blocks of a function.
    pub fn reach_of(&self, function: Span) -> Span {
        let module = self.document.module_span();
        let has = |word: &str| memchr::memmem::find(self.document.source(module).as_bytes(), word.as_bytes()).is_some();
        if has("blockaddress") || has("uselistorder_bb") { module } else { function }
    }

    /// In the order in which they take their numbers.
    pub fn definitions(&self, function: GlobalId) -> Vec<Definition> {
        let document = self.document;
        let Some(body) = document.module.globals[function].body() else { return Vec::new() };
        let args = (0..body.args.len() as u32).map(|index| (Value::arg(index), Entity::Arg(function, index)));
        let rest = body.blocks.iter().flat_map(|(id, block)| {
            let insts = block.insts().map(|inst| (Value::inst(inst), Entity::Inst(function, inst)));
            std::iter::once((Value::block(id), Entity::Block(function, id))).chain(insts)
        });
        let define = |(value, entity)| {
            let name = Some(body.name_of(value)).filter(|&name| name != Name::None)?;
            let whole = document.map().span(entity)?;
            let token = match entity {
                Entity::Arg(..) => document.tokens(whole).skip(1).last().filter(|it| it.kind == Kind::Local),
                Entity::Block(..) => {
                    document.tokens(Span { end: u32::MAX, ..whole }).next().filter(|it| it.kind == Kind::Label)
                }
                _ => document.tokens(whole).next().filter(|it| it.kind == Kind::Local),
            };
            Some(Definition { value, name, whole, written: token.map(name_of) })
        };
        args.chain(rest).filter_map(define).collect()
    }

    /// Visits the mentions in a span that starts with a line, in order.
    pub fn each_mention(&self, within: Span, mut visit: impl FnMut(Mention<'a>)) {
        let document = self.document;
        let mut values = HashMap::default();
        // The nearest comes first.
        let mut before = [Token { kind: Kind::End, span: crate::at(within.start) }; 4];
        for token in document.tokens(within) {
            let function = self.function_at(token.span.start).map(|(_, function)| function);
            if let Some(function) = function {
                self.in_comments(Span { start: before[0].span.end, end: token.span.start }, function, &mut visit);
            }
            let word = |back: usize| document.spelling(before[back]);
            let span = name_of(token);
            let name = || Spelt::read(document.source(span));
            let found = match token.kind {
                Kind::Global => Some((Space::Global, false)),
                Kind::Comdat => Some((Space::Comdat, false)),
                // Inside brackets, what looks like a label is the name of a field.
                Kind::Label if matches!(before[0].kind, Kind::OpenParen | Kind::Comma) => None,
                Kind::Label => function.map(|function| (Space::Local(function), true)),
                Kind::Local if word(3) == "blockaddress" || word(2) == "uselistorder_bb" => {
                    let owner = self.globals.get(&Spelt::read(document.source(name_of(before[1]))));
                    owner.map(|&owner| (Space::Local(owner), true))
                }
                Kind::Local => {
                    let ends_pair =
                        || document.source(Span { start: span.end, ..within }).trim_start().starts_with(']');
                    let is_block = word(0) == "label" || before[0].kind == Kind::Comma && ends_pair();
                    let is_type = self.types.contains(&name());
                    // Types and values share the `%`, and even their names.
                    let mut is_value = |&function: &GlobalId| {
                        values.entry(function).or_insert_with(|| self.value_ends(function)).contains(&span.end)
                    };
                    match function.filter(|function| !is_type || is_block || is_value(function)) {
                        Some(function) => Some((Space::Local(function), is_block)),
                        None => is_type.then_some((Space::Type, false)),
                    }
                }
                _ => None,
            };
            if let Some((space, is_block)) = found {
                visit(Mention { span, space, name: name(), is_block });
            }
            before = [token, before[0], before[1], before[2]];
        }
    }

    /// The blocks that LLVM's printer names in comments, which would mislead if they kept an old name.
    fn in_comments(&self, gap: Span, function: GlobalId, visit: &mut impl FnMut(Mention<'a>)) {
        const OPENINGS: [(&str, Kind); 2] = [("; <label>:", Kind::Int), ("; preds = ", Kind::Local)];
        let (document, text) = (self.document, self.document.source(gap));
        for (opening, kind) in OPENINGS.into_iter().filter(|(opening, _)| text.len() > opening.len()) {
            let Some(start) = text.find(opening).map(|at| at + opening.len()) else { continue };
            let list = text[start..].split([':', '\n']).next().unwrap_or_default();
            let start = gap.start as usize + start;
            for token in document.tokens(Span::new(start, start + list.len())).filter(|token| token.kind == kind) {
                let span = name_of(token);
                let name = Spelt::read(document.source(span));
                visit(Mention { span, space: Space::Local(function), name, is_block: true });
            }
        }
    }

    /// Where the names end that the reader took for values of a function. An operand may start with its type.
    fn value_ends(&self, function: GlobalId) -> HashSet<u32> {
        let mut ends: HashSet<_> = self.definitions(function).iter().filter_map(|it| Some(it.written?.end)).collect();
        if let Some(map) = self.document.map().bodies.get(&function) {
            ends.extend(map.operands.iter().map(|operand| operand.end));
        }
        ends
    }
}

/// A token without its sigil or colon.
fn name_of(Token { kind, span }: Token) -> Span {
    match kind {
        Kind::Label => Span { end: span.end - 1, ..span },
        Kind::Local | Kind::Global | Kind::Comdat => Span { start: span.start + 1, ..span },
        _ => span,
    }
}
