//! Finds the functions or blocks in a dump, by the way that LLVM lays them out.

use foldhash::HashSet;
use irlens_base::Span;

use crate::hash::hash;
use crate::tokens::tokens;

pub const ATTRIBUTES: &str = "; Function Attrs:";
const MACHINE_CODE: &str = "# Machine code for function ";

#[derive(Default)]
pub struct Contents<'a> {
    pub is_module: bool,
    /// Those that are whole, each with the comment that lists its attributes.
    pub functions: Vec<(&'a str, Span)>,
    /// If it is the dump of a loop.
    pub blocks: Vec<Span>,
    /// Up to the last line that is sure to be IR. Messages may follow it.
    pub text: &'a str,
    /// The lines that define or declare a global without a body.
    pub globals: Vec<&'a str>,
}

/// Each line within a span, without blanks at either end, and where that starts.
pub fn lines(text: &str, within: Span) -> impl Iterator<Item = (usize, &str)> {
    let part = text.get(within.range()).unwrap_or_default();
    let mut next = 0;
    memchr::memchr_iter(b'\n', part.as_bytes()).chain([part.len()]).map(move |end| {
        let line = part[std::mem::replace(&mut next, end + 1)..end].trim_ascii_start();
        (within.start as usize + end - line.len(), line.trim_ascii_end())
    })
}

/// The name in a line such as `for.body:   ; preds = %entry`.
pub fn label(line: &str) -> Option<&str> {
    let name = &line[tokens(line).next()?];
    let rest = line.strip_prefix(name)?.strip_prefix(':')?.trim_ascii_start();
    (!name.starts_with('%') && (rest.is_empty() || rest.starts_with(';'))).then_some(name)
}

impl<'a> Contents<'a> {
    /// `function` is the one that the banner names. `-print-changed=diff` prints its blocks without its head.
    pub fn of(text: &'a str, body: Span, function: Option<&'a str>) -> Self {
        let (mut contents, mut attributes, mut end) = (Self::default(), None, body.start as usize);
        let mut lines = lines(text, body).filter(|(_, line)| !line.is_empty());
        let is_bare = |contents: &Self| !contents.is_module && contents.functions.is_empty();
        while let Some((start, line)) = lines.next() {
            let mut until =
                |is_last: fn(&str) -> bool| lines.find(|(_, line)| is_last(line)).map(|(at, it)| at + it.len());
            let first = attributes.take().unwrap_or(start);
            if line.starts_with("define ") {
                let end = if line.ends_with('}') { Some(start + line.len()) } else { until(|line| line == "}") };
                contents.functions.extend(defined_name(line).zip(end.map(|end| Span::new(first, end))));
            } else if let Some((name, _)) = line.strip_prefix(MACHINE_CODE).and_then(|rest| rest.split_once(':')) {
                let end = until(|line| line.starts_with("# End machine code"));
                contents.functions.extend(end.map(|end| (name, Span::new(start + line.len(), end))));
            } else if line.starts_with(ATTRIBUTES) {
                attributes = Some(start);
            } else if line.starts_with("; ModuleID") || line.starts_with("source_filename") {
                if !contents.functions.is_empty() {
                    // The tool's own output follows the last dump.
                    break;
                }
                contents.is_module = true;
            } else if line.starts_with('@') || line.starts_with("declare ") {
                contents.globals.push(line);
            } else if is_bare(&contents) && (line.starts_with("; Preheader:") || line.starts_with("; Loop:")) {
                contents.blocks = blocks(text, Span::new(start, body.end as usize));
                break;
            } else if let Some(function) = function.filter(|_| is_bare(&contents) && label(line).is_some()) {
                contents.functions.push((function, Span::new(start, body.end as usize)));
                break;
            }
            if line.starts_with(['@', '!']) || line.starts_with("declare ") || line.starts_with("attributes #") {
                end = start + line.len();
            }
        }
        let end = contents.functions.last().map_or(end, |(_, span)| end.max(span.end as usize));
        Self { text: text[body.start as usize..end].trim_ascii_start(), ..contents }
    }

    /// Of its functions and other globals.
    pub fn names(&self) -> impl Iterator<Item = &'a str> {
        self.functions.iter().map(|&(name, _)| name).chain(self.globals.iter().filter_map(|line| defined_name(line)))
    }

    pub fn globals_other_than(&self, names: &HashSet<&str>) -> impl Iterator<Item = &'a str> {
        self.globals.iter().copied().filter(|line| defined_name(line).is_some_and(|name| !names.contains(name)))
    }

    /// Whether one of its globals is gone or different in the other, numbers of metadata and attribute groups aside.
    pub fn has_global_missing_from(&self, other: &Self) -> bool {
        let key = |line: &str| hash(without_numbers(line).collect::<Vec<_>>());
        let others: HashSet<_> = other.globals.iter().map(|line| key(line)).collect();
        self.globals.iter().any(|line| !others.contains(&key(line)))
    }
}

pub fn defined_name(head: &str) -> Option<&str> {
    let name = tokens(head).find_map(|range| head[range].strip_prefix('@'))?;
    Some(name.trim_matches('"'))
}

/// The blocks within a span, each from its label to its last instruction.
pub fn blocks(text: &str, within: Span) -> Vec<Span> {
    let mut blocks: Vec<Span> = Vec::new();
    let mut is_open = false;
    for (start, line) in lines(text, within) {
        let span = Span::new(start, start + line.len());
        match blocks.last_mut() {
            _ if line.is_empty() || line == "}" || line.starts_with("define ") => is_open = false,
            _ if line.starts_with(';') => {}
            Some(block) if is_open && (line.starts_with('%') || label(line).is_none()) => *block = block.to(span),
            _ => {
                blocks.push(span);
                is_open = true;
            }
        }
    }
    blocks
}

/// The bytes of a text, but for the digits of `!7` and `#0`, and for blanks that pad a comment.
fn without_numbers(text: &str) -> impl Iterator<Item = u8> {
    let mut last = b'\n';
    text.bytes().filter(move |&byte| {
        let is_skipped = byte.is_ascii_digit() && matches!(last, b'!' | b'#') || byte == b' ' && last == b' ';
        last = if is_skipped { last } else { byte };
        !is_skipped
    })
}

/// Whether two texts differ. The numbers of metadata and attribute groups count only if they are `comparable`: they
/// depend on what else is printed, and on what else the module has.
pub fn differs(before: &str, after: &str, comparable: bool) -> bool {
    before != after && (comparable || !without_numbers(before).eq(without_numbers(after)))
}
