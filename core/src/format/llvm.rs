//! Where the lines of LLVM IR start, and how far they are indented.

use foldhash::{HashMap, HashSet};
use irlens_llvm::ir::{Module, Opcode};
use irlens_llvm::text::lexer::{Kind, Lexer, Token};

use super::gaps::EmptyLine::{Always, AsWritten, Never};
use super::gaps::{Gap, Gaps};
use super::spacing::{self, Bracket, Lexeme};
use crate::{Edit, Span};

const INSTRUCTION_INDENT: usize = 2;
/// For debug records, the cases of a `switch` and the lines of `module asm`.
const INNER_INDENT: usize = 4;
/// For the destinations of an `invoke` and the clauses of a `landingpad`.
const CLAUSE_INDENT: usize = 10;

/// The offsets that only a parser can tell, as no token parts one instruction from the next.
#[derive(Default)]
pub(super) struct Landmarks {
    body_starts: HashSet<u32>,
    instruction_starts: HashMap<u32, Opcode>,
    callee_ends: HashSet<u32>,
}

impl Landmarks {
    pub fn add(&mut self, module: &Module) {
        for (id, body) in module.bodies() {
            let Some(map) = module.map.bodies.get(&id) else { continue };
            self.body_starts.insert(map.whole.start);
            for (inst, span) in body.insts.items().iter().zip(map.insts.iter()) {
                self.instruction_starts.insert(span.start, inst.opcode);
                let callee = map.operands.get(inst.operands.range().start).filter(|_| inst.is_call());
                self.callee_ends.extend(callee.map(|callee| callee.end));
            }
        }
    }
}

/// The kinds of definition. An empty line parts one kind from the next.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Section {
    Header,
    Assembly,
    Types,
    Comdats,
    Variables,
    Functions,
    UseLists,
    Attributes,
    NamedMetadata,
    Nodes,
    Summary,
}

struct Layout<'t> {
    text: &'t str,
    landmarks: &'t Landmarks,
    gaps: Gaps<'t>,
    /// The tokens after the current one.
    ahead: Lexer<'t>,
    previous: Lexeme<'t>,
    /// Those that are open in the current statement.
    brackets: Vec<Bracket>,
    section: Section,
    /// Where the `{` of the current function ends.
    body: Option<u32>,
    instruction: Option<Opcode>,
}

pub(super) fn lay_out<'t>(text: &'t str, landmarks: &'t Landmarks, gaps: Gaps<'t>) -> Vec<Edit> {
    let mut layout = Layout {
        text,
        landmarks,
        gaps,
        ahead: Lexer::new(text, Span::new(0, text.len())),
        previous: Lexeme { kind: Kind::End, text: "", span: Span::default() },
        brackets: Vec::new(),
        section: Section::Header,
        body: None,
        instruction: None,
    };
    while let Some(token) = layout.ahead.next() {
        layout.place(layout.lexeme(token));
    }
    layout.gaps.finish()
}

impl<'t> Layout<'t> {
    fn lexeme(&self, Token { kind, span }: Token) -> Lexeme<'t> {
        Lexeme { kind, text: &self.text[span.range()], span }
    }

    /// The token so many places after the next.
    fn peek(&self, skipped: usize) -> &'t str {
        self.ahead.clone().nth(skipped).map_or("", |token| &self.text[token.span.range()])
    }

    fn place(&mut self, token: Lexeme<'t>) {
        let start = match (self.brackets.is_empty(), self.body) {
            (true, Some(body)) => self.statement_start(token, body),
            (true, None) => self.definition_start(token),
            (false, _) => None,
        };
        let gap = start.or_else(|| self.continuation(token)).unwrap_or_else(|| self.within_line(token));
        self.gaps.put(gap, token.span);
        if let Some(Gap::Line(indent, _)) = start {
            self.gaps.hanging_indent = indent + INNER_INDENT;
        }
        match token.kind.nesting() {
            1 if self.landmarks.body_starts.contains(&token.span.start) => {
                (self.body, self.gaps.comment_indent) = (Some(token.span.end), INSTRUCTION_INDENT);
            }
            1 => self.brackets.push(self.bracket(token)),
            -1 if self.brackets.pop().is_none() => {
                (self.body, self.instruction, self.gaps.comment_indent) = (None, None, 0);
            }
            _ => {}
        }
        self.previous = token;
    }

    fn definition_start(&mut self, token: Lexeme<'_>) -> Option<Gap> {
        let section = match (token.kind, token.text) {
            (Kind::Word, "define" | "declare") => Section::Functions,
            (Kind::Word, "attributes") => Section::Attributes,
            (Kind::Word, "module") => Section::Assembly,
            (Kind::Word, "uselistorder" | "uselistorder_bb") => Section::UseLists,
            (Kind::Word, "source_filename" | "deplibs") => Section::Header,
            (Kind::Word, "target") if self.peek(0) != "(" => Section::Header,
            (Kind::Bang, _) if self.peek(1) == "=" => Section::Nodes,
            _ if self.peek(0) != "=" => return None,
            (Kind::Local, _) => Section::Types,
            (Kind::Comdat, _) => Section::Comdats,
            (Kind::Global, _) => Section::Variables,
            (Kind::MetadataName, _) => Section::NamedMetadata,
            (Kind::MetadataId, _) => Section::Nodes,
            (Kind::Summary, _) => Section::Summary,
            _ => return None,
        };
        let is_first = self.previous.kind == Kind::End;
        let is_new = std::mem::replace(&mut self.section, section) != section;
        let stands_apart = is_new || matches!(section, Section::Functions | Section::Comdats);
        Some(Gap::Line(0, if stands_apart && !is_first { Always } else { AsWritten }))
    }

    /// In a function.
    fn statement_start(&mut self, token: Lexeme<'_>, body: u32) -> Option<Gap> {
        let is_first = self.previous.span.end == body;
        let empty = if is_first || self.previous.kind == Kind::Label { Never } else { AsWritten };
        let instruction = self.landmarks.instruction_starts.get(&token.span.start).copied();
        let gap = match token.kind {
            Kind::CloseBrace => Gap::Line(0, Never),
            Kind::Label => Gap::Line(0, if is_first { Never } else { Always }),
            Kind::Record => Gap::Line(INNER_INDENT, empty),
            _ if instruction.is_some() || token.text == "uselistorder" => Gap::Line(INSTRUCTION_INDENT, empty),
            _ => return None,
        };
        self.instruction = instruction;
        // Comments at the top of a block may be set off from its code, as the `CHECK` lines of a test often are.
        Some(match gap {
            Gap::Line(indent, Never) if token.kind != Kind::CloseBrace && self.follows_comment(token) => {
                Gap::Line(indent, AsWritten)
            }
            _ => gap,
        })
    }

    fn follows_comment(&self, token: Lexeme<'_>) -> bool {
        let gap = &self.text[self.previous.span.end as usize..token.span.start as usize];
        gap.lines().skip(1).any(|line| line.contains(';'))
    }

    /// The later lines of one statement.
    fn continuation(&self, token: Lexeme<'_>) -> Option<Gap> {
        let indent = match (self.instruction, &self.brackets[..], token.text) {
            (Some(Opcode::Invoke | Opcode::CallBr), [], "to") => CLAUSE_INDENT,
            (Some(Opcode::LandingPad), [], "cleanup" | "catch" | "filter") => CLAUSE_INDENT,
            (_, [Bracket::Cases], "]") => INSTRUCTION_INDENT,
            (_, [Bracket::Cases], _) if matches!(self.previous.kind, Kind::OpenBracket | Kind::Local) => INNER_INDENT,
            (None, [], _) if self.is_assembly_line(token) => INNER_INDENT,
            _ => return None,
        };
        Some(Gap::Line(indent, Never))
    }

    /// A lone string stays where it is, since releases differ in where they put it.
    fn is_assembly_line(&self, token: Lexeme<'_>) -> bool {
        self.section == Section::Assembly
            && token.kind == Kind::String
            && (self.previous.text != "asm" || self.peek(0).starts_with('"') || self.gaps.opens_line(token.span))
    }

    fn within_line(&self, token: Lexeme<'_>) -> Gap {
        let starts_arguments =
            token.kind == Kind::OpenParen && self.landmarks.callee_ends.contains(&self.previous.span.end);
        let is_spaced = !starts_arguments && spacing::is_spaced(self.previous, token, self.brackets.last().copied());
        if is_spaced { Gap::Space } else { Gap::Nothing }
    }

    fn bracket(&self, open: Lexeme<'_>) -> Bracket {
        let outermost_of = self.instruction.filter(|_| self.brackets.is_empty());
        match (open.kind, outermost_of, self.previous.text) {
            (Kind::OpenBracket, Some(Opcode::Switch), _) => Bracket::Cases,
            (Kind::OpenBracket, Some(Opcode::Phi), _) if self.peek(1) != "x" => Bracket::Padded,
            // Operand bundles.
            (Kind::OpenBracket, ..) if self.peek(0).starts_with('"') => Bracket::Padded,
            (Kind::OpenBrace, ..) if !matches!(self.previous.kind, Kind::Bang | Kind::Label) => Bracket::Padded,
            (Kind::OpenParen, _, "allocsize" | "vscale_range") => Bracket::Without(Kind::Comma),
            (Kind::OpenParen, _, "denormal_fpenv") => Bracket::Without(Kind::Bar),
            _ => Bracket::Plain,
        }
    }
}
