//! What a line is, as far as one can tell without its neighbours.

use irlens_llvm::ir::{AttrKind, Convention, FloatKind, Linkage, Opcode};
use irlens_llvm::text::lexer::{Kind, Lexer};

use super::complaint::{self, Complaint};
use super::foreign::{self, Language};
use crate::Span;

#[derive(Clone, Copy)]
pub(super) enum Line<'t> {
    Blank,
    Comment,
    /// The start of something at the top level of a module, be it misspelt.
    Definition,
    Instruction,
    Label,
    /// `...`, for lines that were left out.
    Gap,

    /// The heading of a dump in a pass log, with a title such as `After InstCombinePass on main`.
    Banner(&'t str),
    /// The heading of a file in a `split-file` test, with its name.
    Part(&'t str),
    /// A Markdown fence, with the language that it names.
    Fence(&'t str),
    /// A row of dashes, an arrow or `After:`.
    Divider,

    /// A command for a shell or a REPL.
    Prompt,
    /// A command for a debugger or a line of a stack trace: signs that the IR nearby was dumped, and is no whole module.
    Trace,
    Complaint(&'static Complaint),
    Foreign(&'static Language),
    Prose,

    /// It starts as the rest of a definition could.
    Doubtful,
    /// No IR, but too little to be sure that it was not meant as such: a stray word, or another language's comment.
    Scrap,
}

const TOP_LEVEL: [&str; 8] =
    ["define", "declare", "attributes", "target", "source_filename", "module", "uselistorder", "deplibs"];

/// Those that no table of the model has.
const KEYWORDS: &str = "addrspace alias align asm cleanup comdat constant datalayout distinct dso_local false filter gc \
    global hidden ifunc inbounds label local_unnamed_addr metadata musttail notail nsw null nuw opaque partition \
    personality poison prefix prologue ptr section tail thread_local to token triple true type undef unnamed_addr \
    unwind void volatile x zeroinitializer";

/// What people write between two versions.
const CONNECTIVES: &str = "=> ==> -> --> → ⇒ vs vs. versus becomes into gives \
    Before: After: Input: Output: Expected: Actual: Source: Target: Result:";

pub(super) fn classify(line: &str) -> Line<'_> {
    let line = trim(line);
    if let Some(heading) = heading(line) {
        return heading;
    }
    if is_blank_or_comment(line) {
        return if line.is_empty() { Line::Blank } else { Line::Comment };
    }
    if is_gap(line) {
        return Line::Gap;
    }
    // Definitions are by far the commonest, and these need no closer look.
    if is_spirv(line) || (line.starts_with(['@', '!', 'd']) && is_sure_definition(line)) {
        return Line::Definition;
    }
    // The arguments of attributes are words that would otherwise pass for prose.
    if line.starts_with("attributes #") && line.contains("= {") {
        return Line::Definition;
    }
    let words = Words::of(line);
    if is_divider(line) {
        Line::Divider
    } else if is_trace(line) {
        Line::Trace
    } else if is_prompt(line) {
        Line::Prompt
    } else if let Some(language) = foreign::recognize(line) {
        Line::Foreign(language)
    } else if words.is_definition(line) {
        Line::Definition
    } else if words.is_instruction() {
        Line::Instruction
    } else if let Some(complaint) = complaint::recognize(line) {
        Line::Complaint(complaint)
    } else if matches!(words.tokens[..], [(Kind::Label, _)]) {
        Line::Label
    } else if line.starts_with('#') && !line.starts_with("##") || line.starts_with("//") {
        Line::Scrap
    } else if words.is_prose(line) {
        Line::Prose
    } else if words.tokens.first().is_some_and(|&(kind, word)| kind != Kind::Word || is_keyword(word)) {
        Line::Doubtful
    } else {
        Line::Scrap
    }
}

/// Without blanks at either end, invisible ones included.
pub(super) fn trim(line: &str) -> &str {
    line.trim_matches(|c: char| c.is_whitespace() || matches!(c, '\u{200B}'..='\u{200F}' | '\u{2060}' | '\u{FEFF}'))
}

pub(super) fn is_blank_or_comment(line: &str) -> bool {
    line.trim_start().bytes().next().is_none_or(|first| first == b';')
}

/// A banner, the heading of a part or a fence: the lines that count even inside a function.
pub(super) fn heading(line: &str) -> Option<Line<'_>> {
    if !line.starts_with([';', '#', '*', '/', '`', '~']) {
        return None;
    }
    let fence = ["```", "~~~"].into_iter().find_map(|fence| line.strip_prefix(fence));
    let language = fence.map(|rest| rest.trim_start_matches(['`', '~']).trim());
    let part = line.trim_start_matches([';', '#', '/']).strip_prefix("--- ").map(str::trim);
    let is_file_name = |name: &&str| name.contains('.') && !name.ends_with('.') && !name.contains(' ');
    (language.filter(|language| !language.contains(['`', '^'])).map(Line::Fence))
        .or_else(|| banner(line).map(|(title, _)| Line::Banner(title)))
        .or_else(|| part.filter(is_file_name).map(Line::Part))
}

/// The title in `; *** IR Dump After X on f ***`, and what follows on its line, as the dump did in the oldest
/// releases. Some tools leave out the `;`, and machine passes write `#`.
pub(super) fn banner(line: &str) -> Option<(&str, &str)> {
    let rest = line.trim_start_matches([';', '#', ' ']).strip_prefix("*** ")?;
    let rest = ["IR Dump ", "Dump of IR ", "IR "].into_iter().find_map(|opening| rest.strip_prefix(opening))?;
    rest.split_once(" ***").map(|(title, after)| (title, after.trim_start_matches(':')))
}

/// `...`, `[…]`, `<snip>` or `... more of the same ...`.
pub(super) fn is_gap(line: &str) -> bool {
    let inner = trim(line).trim_start_matches(['[', '<']).trim_end_matches([']', '>']).trim();
    let is_dots = |dots| inner.starts_with(dots) && inner.ends_with(dots);
    is_dots("...") || is_dots("…") || (inner == "snip" && inner != trim(line))
}

/// Whether a line starts something at the top level of a module, to judge by its first bytes.
pub(super) fn is_sure_definition(line: &str) -> bool {
    let is_node = || {
        let value =
            line.bytes().position(|byte| byte == b'=').map_or("", |equals| line[equals + 1..].trim_ascii_start());
        ["!{", "!DI", "!Generic", "distinct "].iter().any(|start| value.starts_with(start))
    };
    match line.as_bytes() {
        [b'@' | b'^', next, ..] => !matches!(next, b' ' | b'@') && line.contains(" = "),
        [b'!', ..] => is_node(),
        [b'$', ..] => line.contains("= comdat "),
        [b'%', ..] => line.contains("= type "),
        _ if line.starts_with("define ") || line.starts_with("declare ") => line.contains('@'),
        _ => ["attributes #", "target triple", "target datalayout", "source_filename", "module asm"]
            .iter()
            .any(|start| line.starts_with(start)),
    }
}

/// `OpCapability Shader` or `%1 = OpTypeVoid`, which is found among prose in the same way as LLVM's IR.
fn is_spirv(line: &str) -> bool {
    let operation = line.strip_prefix('%').and_then(|rest| rest.split_once(" = ")).map_or(line, |(_, rest)| rest);
    operation.strip_prefix("Op").is_some_and(|name| name.starts_with(|c: char| c.is_ascii_uppercase()))
}

fn is_divider(line: &str) -> bool {
    let is_rule = ["---", "===", "+++", "___", "<<<<", ">>>>", "****"].iter().any(|rule| line.starts_with(rule));
    is_rule || CONNECTIVES.split(' ').any(|word| word == line)
}

fn is_trace(line: &str) -> bool {
    const OPENINGS: [&str; 6] = ["(gdb)", "(lldb)", "julia>", "Stack dump", "PLEASE submit", "Traceback ("];
    let is_frame = |rest: &str| rest.trim_start_matches(|c: char| c.is_ascii_digit()).trim_start().starts_with("0x");
    OPENINGS.iter().any(|opening| line.starts_with(opening)) || line.strip_prefix('#').is_some_and(is_frame)
}

/// Whether it starts with `$`, `ready>`, `>>>`, `In [1]:`, `me@box:~$` or `PS C:\>`.
fn is_prompt(line: &str) -> bool {
    let word = line.split(' ').next().unwrap_or_default();
    let is_named = |name: &str| name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-');
    match word.as_bytes() {
        // Unless it is a name with a stray space.
        b"$" | b"%" => line.split_whitespace().nth(2) != Some("="),
        b">>>" | b"(Pdb)" => true,
        // `i32>` ends a vector type.
        _ if word.ends_with('>') && word.len() > 1 && is_named(&word[..word.len() - 1]) => {
            !is_keyword(&word[..word.len() - 1])
        }
        [first, .., b'$' | b'#'] if first.is_ascii_alphabetic() || b"[~/".contains(first) => {
            word.contains(['@', '~', '/'])
        }
        b"In" => line.starts_with("In [") && line.contains("]:"),
        b"PS" | [b'A'..=b'Z', b':', b'\\', ..] => line.contains('>'),
        _ => word == "❯",
    }
}

fn is_keyword(word: &str) -> bool {
    word.strip_prefix(['i', 'b']).is_some_and(|bits| bits.parse::<u32>().is_ok())
        || Opcode::from_name(word).is_some()
        || AttrKind::from_name(word).is_some()
        || FloatKind::from_name(word).is_some()
        || Linkage::from_name(word).is_some()
        || Convention::from_name(word).is_some()
        || TOP_LEVEL.contains(&word)
        || KEYWORDS.split(' ').any(|keyword| keyword == word)
}

/// The first tokens of a line.
struct Words<'t> {
    tokens: Vec<(Kind, &'t str)>,
    /// How many are words that IR does not have.
    foreign: usize,
    /// How many are names with a sigil.
    names: usize,
}

impl<'t> Words<'t> {
    fn of(line: &'t str) -> Self {
        const ENOUGH: usize = 40;
        let tokens = Lexer::new(line, Span::new(0, line.len())).take(ENOUGH).filter(|it| it.kind != Kind::Invalid);
        let tokens: Vec<_> = tokens.map(|token| (token.kind, &line[token.span.range()])).collect();
        let is_foreign = |&&(kind, word): &&(Kind, &str)| {
            let word = word.trim_end_matches(':');
            matches!(kind, Kind::Word | Kind::Label)
                && word.bytes().all(|it| it.is_ascii_alphabetic())
                && !is_keyword(word)
        };
        let is_name = |(kind, _): &&(Kind, &str)| (Kind::Local..=Kind::Summary).contains(kind);
        Self { foreign: tokens.iter().filter(is_foreign).count(), names: tokens.iter().filter(is_name).count(), tokens }
    }

    fn is_sentence(&self) -> bool {
        self.foreign >= 3 && self.foreign > self.names
    }

    fn is_definition(&self, line: &str) -> bool {
        let has = |wanted| self.tokens.iter().any(|&(kind, _)| kind == wanted);
        let has_signature =
            self.tokens.windows(2).any(|pair| (pair[0].0, pair[1].0) == (Kind::Global, Kind::OpenParen));
        match self.tokens[..] {
            _ if line.starts_with(['#', '/']) => false,
            [(Kind::Local, _), (Kind::Equals, _), (_, word), ..] => word == "type",
            [(Kind::Global | Kind::Comdat | Kind::MetadataId | Kind::MetadataName, _), (Kind::Equals, _), ..] => true,
            [(Kind::Summary, _), (Kind::Equals, _), ..] => true,
            [(Kind::Word, word), ..] if !self.is_sentence() && Opcode::from_name(word).is_none() => {
                let word = word.to_ascii_lowercase();
                let is_near =
                    TOP_LEVEL.contains(&&*word) || irlens_llvm::diagnostic::nearest(&word, TOP_LEVEL).is_some();
                is_sure_definition(line)
                    || (is_near && (self.names > 0 || has(Kind::Equals) || has(Kind::String)))
                    || (has_signature && line.ends_with('{') && !line.contains("define "))
            }
            _ => false,
        }
    }

    fn is_instruction(&self) -> bool {
        let is_opcode = |word| Opcode::from_name(word).is_some() || matches!(word, "tail" | "musttail" | "notail");
        match self.tokens[..] {
            [(Kind::Local, _), (Kind::Equals, _), ..] | [(Kind::Word, "unreachable")] => true,
            [(Kind::Record, name), ..] => name.starts_with("#dbg_"),
            // Not `add eax, 1` or `add %eax, %ebx`.
            [(Kind::Word, opcode), (kind, next), ref rest @ ..] if is_opcode(opcode) && !self.is_sentence() => {
                match kind {
                    Kind::Word => is_keyword(next) || self.names > 0,
                    Kind::Local => rest.first().is_some_and(|&(kind, _)| kind != Kind::Comma),
                    _ => kind.nesting() > 0 || kind == Kind::Comma,
                }
            }
            _ => false,
        }
    }

    fn is_prose(&self, line: &str) -> bool {
        let first = line.chars().next().unwrap_or_default();
        let starts_sentence = first.is_uppercase() || (first.is_alphabetic() && !first.is_ascii()) || first == '#';
        let is_message = matches!(self.tokens[..], [(Kind::Label, _), _, ..]) && self.names == 0;
        let starts_as_ir = self.tokens.first().is_some_and(|&(_, word)| is_keyword(word));
        self.is_sentence()
            || (self.names == 0 && (starts_sentence || (self.foreign == 2 && !starts_as_ir)))
            || is_message
    }
}

/// Whether the lines that follow this one, which is outside any function, are the body of one.
pub(super) fn opens_function(line: &str) -> bool {
    let code = code_of(line);
    !code.ends_with('}')
        && (code.starts_with("define") || (code.ends_with('{') && code.contains('(') && !code.starts_with(['@', '!'])))
}

pub(super) fn closes_function(line: &str) -> bool {
    line.contains('}') && (trim(line).starts_with('}') || (code_of(line).ends_with('}') && !line.contains('{')))
}

/// A line without its comment.
pub(super) fn code_of(line: &str) -> &str {
    let mut is_quoted = false;
    let comment = line.bytes().position(|byte| {
        is_quoted ^= byte == b'"';
        byte == b';' && !is_quoted
    });
    trim(&line[..comment.unwrap_or(line.len())])
}
