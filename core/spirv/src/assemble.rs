//! Turns assembly text, as Khronos's tools write it, into words that remember where they were written.

use irlens_base::Span;
use irlens_base::limits::MAX_INPUT_BYTES;

use super::findings;
use super::grammar::{self, Entry, Expected, Kind, Table, Version, op};
use super::literal::{self, NumberType};
use super::module::{HEADER_WORDS, MAGIC, Module};
use foldhash::{HashMap, HashSet};
use irlens_base::diagnostic::Findings;

#[derive(Clone, Copy)]
pub struct Token<'a> {
    pub text: &'a str,
    start: u32,
    opens_line: bool,
}

impl Token<'_> {
    pub fn span(self) -> Span {
        Span { start: self.start, end: self.start + self.text.len() as u32 }
    }

    pub fn is_opcode(self) -> bool {
        self.text.strip_prefix("Op").is_some_and(|rest| rest.starts_with(|first: char| first.is_ascii_uppercase()))
    }

    /// The token for a message, cut short if it is long.
    fn quoted(self) -> String {
        let shown = &self.text[..self.text.floor_char_boundary(40)];
        format!("`{shown}{}`", if shown.len() < self.text.len() { "…" } else { "" })
    }
}

#[derive(Clone)]
pub(super) struct Tokens<'a> {
    pub text: &'a str,
    pub at: usize,
}

impl<'a> Iterator for Tokens<'a> {
    type Item = Token<'a>;

    fn next(&mut self) -> Option<Token<'a>> {
        let bytes = self.text.as_bytes();
        let mut opens_line = self.at == 0;
        loop {
            match bytes.get(self.at)? {
                b';' => self.at += memchr::memchr(b'\n', &bytes[self.at..])?,
                byte if byte.is_ascii_whitespace() => {
                    opens_line |= *byte == b'\n';
                    self.at += 1;
                }
                _ => break,
            }
        }
        let rest = &bytes[self.at..];
        let len = match rest[0] {
            b'=' | b'(' | b',' | b')' => 1,
            // An unclosed string ends with its line, so that the instructions after it are still read.
            b'"' => closed_string_length(rest).or_else(|| memchr::memchr(b'\n', rest)).unwrap_or(rest.len()),
            _ => {
                rest.iter().position(|byte| byte.is_ascii_whitespace() || b";=(,)".contains(byte)).unwrap_or(rest.len())
            }
        };
        let start = self.at;
        self.at += len;
        Some(Token { text: &self.text[start..self.at], start: start as u32, opens_line })
    }
}

fn closed_string_length(bytes: &[u8]) -> Option<usize> {
    let mut at = 1;
    loop {
        at += memchr::memchr2(b'"', b'\\', bytes.get(at..)?)?;
        if bytes[at] == b'"' {
            return Some(at + 1);
        }
        at += 2;
    }
}

/// Whether the text opens as SPIR-V assembly does, and as LLVM IR never can.
pub fn is_assembly(text: &str) -> bool {
    let mut tokens = Tokens { text, at: 0 };
    match [tokens.next(), tokens.next(), tokens.next()] {
        [Some(first), ..] if first.is_opcode() && !first.text.contains(':') => true,
        [Some(id), Some(equals), Some(third)]
            if id.text.starts_with('%') && equals.text == "=" && third.is_opcode() =>
        {
            true
        }
        _ => text.trim_start().lines().next().is_some_and(|line| line.trim_end() == "; SPIR-V"),
    }
}

/// Without a `; Version:` comment, the text is taken to be of the version given.
pub(super) fn assemble(text: &str, [major, minor]: Version, out: &mut Findings) -> Module {
    let (version, version_span) = version_comment(text).unwrap_or((major << 16 | minor << 8, Span::default()));
    let tokens = Tokens { text, at: 0 };
    let module =
        Module { words: vec![MAGIC, version, 0, 0, 0], spans: vec![version_span; HEADER_WORDS], ..Module::default() };
    let numbered = tokens.clone().filter_map(|token| id_number(token.text)).collect();
    let ids = Ids { numbered, named: HashMap::default(), last: 0 };
    let mut assembler = Assembler { module, out, ids, expected: Expected::default() };
    each_instruction(tokens, |tokens| assembler.instruction(tokens));

    let Assembler { mut module, ids, .. } = assembler;
    module.words[3] = ids.numbered.iter().copied().fold(ids.last, u32::max).saturating_add(1);
    module.spellings = ids.named.into_iter().map(|(name, id)| (id, name.to_owned())).collect();
    // The decoder builds the context again, as it goes.
    module.context = Default::default();
    module
}

fn each_instruction<'a>(tokens: Tokens<'a>, mut visit: impl FnMut(&[Token<'a>])) {
    let mut pending: Vec<Token<'_>> = Vec::new();
    let mut tokens = tokens.peekable();
    while let Some(token) = tokens.next() {
        let follows_equals = pending.len() == 2 && pending[1].text == "=";
        let is_result = tokens.peek().is_some_and(|next| next.text == "=");
        let is_raw = token.opens_line && token.text.starts_with('!');
        if !follows_equals && (is_result || is_raw || token.is_opcode()) {
            visit(&pending);
            pending.clear();
        }
        pending.push(token);
    }
    visit(&pending);
}

/// Visits the tokens of each instruction as it is written, whatever they mean.
pub fn each_written_instruction(text: &str, mut visit: impl FnMut(&[Span])) {
    each_instruction(Tokens { text, at: 0 }, |tokens| visit(&Vec::from_iter(tokens.iter().map(|token| token.span()))));
}

fn version_comment(text: &str) -> Option<(u32, Span)> {
    let mut comments = text.lines().map(str::trim).take_while(|line| line.is_empty() || line.starts_with(';'));
    let digits = comments.find_map(|line| line.trim_start_matches([';', ' ']).strip_prefix("Version:"))?.trim();
    let (major, minor) = digits.split_once('.')?;
    let word = u32::from(major.parse::<u8>().ok()?) << 16 | u32::from(minor.parse::<u8>().ok()?) << 8;
    let start = digits.as_ptr().addr() - text.as_ptr().addr();
    Some((word, Span::new(start, start + digits.len())))
}

fn id_number(text: &str) -> Option<u32> {
    text.strip_prefix('%').filter(|digits| !digits.starts_with('+'))?.parse().ok()
}

/// Numbers keep their value; each name takes the lowest that is left.
struct Ids<'a> {
    numbered: HashSet<u32>,
    named: HashMap<&'a str, u32>,
    last: u32,
}

impl<'a> Ids<'a> {
    fn get(&mut self, text: &'a str) -> Option<u32> {
        text.strip_prefix('%').filter(|name| !name.is_empty())?;
        id_number(text).or_else(|| {
            Some(*self.named.entry(text).or_insert_with(|| {
                self.last = (self.last + 1..).find(|id| !self.numbered.contains(id)).unwrap_or(0);
                self.last
            }))
        })
    }
}

struct Assembler<'a, 'p> {
    module: Module,
    out: &'p mut Findings,
    ids: Ids<'a>,
    expected: Expected,
}

struct Mistake {
    span: Span,
    /// Empty if the mistake only follows from an earlier one.
    message: String,
    suggestion: Option<&'static str>,
}

fn mistake(token: Token<'_>, message: String) -> Mistake {
    Mistake { span: token.span(), message, suggestion: None }
}

fn look_up(table: &'static Table, name: &str, token: Token<'_>, what: &str) -> Result<&'static Entry, Mistake> {
    let unknown = || mistake(token, format!("{} is not {what}", Token { text: name, ..token }.quoted()));
    table.named(name).ok_or_else(|| Mistake { suggestion: table.nearest(name), ..unknown() })
}

impl<'a> Assembler<'a, '_> {
    /// Assembles one instruction. A broken one leaves no words, and its result is taken on trust.
    fn instruction(&mut self, tokens: &[Token<'a>]) {
        for token in tokens {
            self.ids.get(token.text);
        }
        let (result, tokens) = match tokens {
            [] => return,
            [result, equals, rest @ ..] if equals.text == "=" => (Some(*result), rest),
            _ => (None, tokens),
        };
        let start = self.module.words.len();
        let Err(mistake) = self.encode(result, tokens) else { return };
        self.module.words.truncate(start);
        self.module.spans.truncate(start);
        self.module.gaps.push(start as u32);
        self.module.lost.extend(result.and_then(|token| self.ids.get(token.text)));
        // A misspelt opcode may be `OpCapability` too.
        self.module.has_unknown_capability |= result.is_none()
            && tokens.first().is_some_and(|first| {
                grammar::instructions()
                    .named(first.text)
                    .is_none_or(|entry| matches!(entry.value as u16, op::Capability | op::Extension))
            });
        if mistake.message.is_empty() {
            return;
        }
        let problem = self.out.report(&findings::SYNTAX, mistake.message).at(mistake.span, "");
        if let Some(name) = mistake.suggestion {
            problem.note(format!("did you mean `{name}`?"));
        }
    }

    fn encode(&mut self, result: Option<Token<'a>>, tokens: &[Token<'a>]) -> Result<(), Mistake> {
        let Some((&opcode, operands)) = tokens.split_first() else {
            return result
                .map_or(Ok(()), |result| Err(mistake(result, "expected an instruction after `=`".to_owned())));
        };
        if opcode.text.starts_with('!') || opcode.text == "OpUnknown" {
            return self.raw_instruction(result, opcode, operands);
        }
        let entry = look_up(grammar::instructions(), opcode.text, opcode, "a SPIR-V instruction")?;
        if result.is_some() != entry.has(Kind::Result) {
            let needs =
                if result.is_some() { "has no result to name" } else { "needs a result: write `%name =` before it" };
            return Err(mistake(result.unwrap_or(opcode), format!("`{}` {needs}", entry.name)));
        }
        let start = self.module.words.len();
        self.push(entry.value, opcode);
        self.operands(entry, start, result, opcode, operands)?;
        let count = u16::try_from(self.module.words.len() - start);
        let count = count.map_err(|_| mistake(opcode, format!("`{}` has more than 65,535 words", entry.name)))?;
        self.module.words[start] |= u32::from(count) << 16;
        self.module.context.observe(entry, &self.module.words[start..]);
        Ok(())
    }

    fn operands(
        &mut self,
        entry: &Entry,
        start: usize,
        mut result: Option<Token<'a>>,
        opcode: Token<'a>,
        tokens: &[Token<'a>],
    ) -> Result<(), Mistake> {
        self.expected.reset(&entry.parameters);
        let mut is_raw = false;
        let mut rest = tokens.iter().copied();
        loop {
            let own_result = result.take_if(|_| self.expected.missing() == Some(Kind::Result));
            let Some(token) = own_result.or_else(|| rest.next()) else { break };
            // After a raw word the grammar no longer applies; the decoder judges what comes out.
            is_raw |= token.text.starts_with('!');
            match self.expected.next() {
                _ if is_raw => self.raw_operand(token)?,
                Some(kind) => self.operand(kind, token, start)?,
                None if token.opens_line => {
                    return Err(mistake(token, format!("{} is not a SPIR-V instruction", token.quoted())));
                }
                None => {
                    return Err(mistake(
                        token,
                        format!("`{}` takes no more operands, but {} follows", entry.name, token.quoted()),
                    ));
                }
            }
        }
        match self.expected.missing().filter(|_| !is_raw) {
            Some(kind) => {
                let last = tokens.last().copied().unwrap_or(opcode);
                Err(mistake(last, format!("`{}` ends where {} should follow", entry.name, kind.describe())))
            }
            None => Ok(()),
        }
    }

    fn operand(&mut self, kind: Kind, token: Token<'a>, start: usize) -> Result<(), Mistake> {
        let unexpected = || mistake(token, format!("expected {}, found {}", kind.describe(), token.quoted()));
        let word = match kind {
            Kind::ResultType | Kind::Result | Kind::Id => self.ids.get(token.text).ok_or_else(unexpected)?,
            Kind::String if token.text.starts_with('"') => return self.string(token),
            Kind::String => return Err(unexpected()),
            Kind::Integer | Kind::Float | Kind::Value | Kind::Case | Kind::Raw => {
                let words = &self.module.words[start..];
                let Some(ty) = self.module.context.literal_type(kind, words) else {
                    return Err(self.not_a_number_type(start));
                };
                return self.number(ty, token, token.text);
            }
            Kind::Enum(index) => self.enumerant(grammar::enumeration(index), token)?,
            Kind::Operation => {
                let operation = grammar::instructions().named(&format!("Op{}", token.text)).ok_or_else(unexpected)?;
                self.expected.reset_to_operation(operation);
                operation.value
            }
            Kind::Extended => return self.extended(token),
        };
        self.push(word, token);
        Ok(())
    }

    fn not_a_number_type(&self, start: usize) -> Mistake {
        let message = match self.module.lost.contains(&self.module.words[start + 1]) {
            true => "",
            false => "a number needs an integer or float type that is declared before it",
        };
        Mistake { span: self.module.spans[start + 1], message: message.to_owned(), suggestion: None }
    }

    fn enumerant(&mut self, table: &'static Table, token: Token<'a>) -> Result<u32, Mistake> {
        let what = format!("a known `{}`", table.name);
        let mut word = 0;
        for name in token.text.splitn(if table.is_mask { usize::MAX } else { 1 }, '|') {
            word |= look_up(table, name, token, &what)?.value;
        }
        table.explain(word).into_iter().flatten().rev().for_each(|part| self.expected.insert(&part.parameters));
        Ok(word)
    }

    fn extended(&mut self, token: Token<'a>) -> Result<(), Mistake> {
        if token.text.starts_with(|first: char| first.is_ascii_digit()) {
            return self.number(NumberType::WORD, token, token.text);
        }
        let import = self.module.words.last().copied().unwrap_or(0);
        let Some(set) = self.module.context.set(import) else {
            let message = format!(
                "{} is named, but its set is not an earlier `OpExtInstImport` that irlens knows",
                token.quoted()
            );
            return Err(mistake(token, if self.module.lost.contains(&import) { String::new() } else { message }));
        };
        let entry = look_up(set, token.text, token, &format!("an instruction of `{}`", set.name))?;
        if !set.name.starts_with("NonSemantic") {
            self.expected.reset(&entry.parameters);
        }
        self.push(entry.value, token);
        Ok(())
    }

    /// `OpUnknown(OPCODE, WORDS) ...`, or `!FIRST_WORD ...`.
    fn raw_instruction(
        &mut self,
        result: Option<Token<'a>>,
        first: Token<'a>,
        tokens: &[Token<'a>],
    ) -> Result<(), Mistake> {
        if let Some(result) = result {
            return Err(mistake(result, "an instruction in raw words lists its result among its operands".to_owned()));
        }
        let malformed = || mistake(first, "expected `OpUnknown(opcode, word count)`".to_owned());
        let operands = match tokens {
            _ if first.text.starts_with('!') => self.raw_operand(first).map(|()| tokens)?,
            [open, opcode, comma, count, close, rest @ ..]
                if [open.text, comma.text, close.text] == ["(", ",", ")"] =>
            {
                let half = |token: &Token<'_>| token.text.parse::<u16>().map(u32::from).map_err(|_| malformed());
                self.push(half(count)? << 16 | half(opcode)?, first);
                rest
            }
            _ => return Err(malformed()),
        };
        operands.iter().try_for_each(|&token| self.raw_operand(token))
    }

    fn raw_operand(&mut self, token: Token<'a>) -> Result<(), Mistake> {
        if let Some(id) = self.ids.get(token.text) {
            self.push(id, token);
            return Ok(());
        }
        if token.text.starts_with('"') {
            return self.string(token);
        }
        let digits = token.text.strip_prefix('!').unwrap_or(token.text);
        let ty = match digits.contains('.') {
            true => NumberType::FLOAT,
            false => NumberType::Integer { width: 32, signed: digits.starts_with('-') },
        };
        self.number(ty, token, digits)
    }

    fn number(&mut self, ty: NumberType, token: Token<'_>, digits: &str) -> Result<(), Mistake> {
        // Wide integers take more room as words than as text.
        if self.module.words.len() > MAX_INPUT_BYTES / 4 {
            return Err(mistake(token, format!("the module assembles to more than {} MiB", MAX_INPUT_BYTES >> 20)));
        }
        ty.parse(digits, &mut self.module.words)
            .map_err(|fault| mistake(token, format!("{} {fault}", token.quoted())))?;
        self.module.spans.resize(self.module.words.len(), token.span());
        Ok(())
    }

    fn string(&mut self, token: Token<'_>) -> Result<(), Mistake> {
        if closed_string_length(token.text.as_bytes()).is_none() {
            return Err(mistake(token, "this string has no closing `\"`".to_owned()));
        }
        // A backslash only makes the next character stand for itself.
        let mut escaped = false;
        let mut text = token.text[1..token.text.len() - 1].to_owned();
        text.retain(|character| {
            escaped = !escaped && character == '\\';
            !escaped
        });
        literal::push_string(&text, &mut self.module.words);
        self.module.spans.resize(self.module.words.len(), token.span());
        Ok(())
    }

    fn push(&mut self, word: u32, token: Token<'_>) {
        self.module.words.push(word);
        self.module.spans.push(token.span());
    }
}
