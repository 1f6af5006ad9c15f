//! One text that holds two versions.

use std::ops::Range;

use foldhash::HashSet;
use irlens_llvm::ir::Module;

/// Whether it defines `@src` and `@tgt`, or another pair such as `@src_add` and `@tgt_add`.
pub fn has_src_and_tgt(module: &Module) -> bool {
    let names = || module.bodies().map(|(id, _)| module.name_bytes(module.globals[id].name));
    let sources: HashSet<_> = names().filter_map(|name| name.strip_prefix(b"src")).collect();
    names().filter_map(|name| name.strip_prefix(b"tgt")).any(|suffix| sources.contains(suffix))
}

/// A text with a line `=>`, twice: once with the newer version blanked out, and once with the older. Offsets and line numbers stay.
///
/// A half that has nothing but functions shares the other half's declarations.
pub fn halves(text: &str) -> Option<[String; 2]> {
    let mut lines = lines(text);
    let arrow = lines.iter().position(|line| text[line.range.clone()].trim() == "=>")?;
    lines.remove(arrow);
    let (before, after) = lines.split_at(arrow);
    let half = |own: &[Line], other: &[Line]| {
        let borrows = !own.iter().any(|line| line.is_declaration);
        let mut half: Vec<u8> = text.bytes().map(|byte| if byte == b'\n' { byte } else { b' ' }).collect();
        for Line { range, .. } in own.iter().chain(other.iter().filter(|line| borrows && line.is_declaration)) {
            half[range.clone()].copy_from_slice(&text.as_bytes()[range.clone()]);
        }
        String::from_utf8(half).expect("lines are kept whole")
    };
    Some([half(before, after), half(after, before)])
}

struct Line {
    range: Range<usize>,
    /// Whether it starts something at the top level that is no function's definition.
    is_declaration: bool,
}

fn lines(text: &str) -> Vec<Line> {
    let mut next = 0;
    let line = |line: &str| {
        let range = next..next + line.len();
        next = range.end;
        let line = line.trim_start();
        let is_declaration = ["declare ", "target ", "attributes "].iter().any(|word| line.starts_with(word))
            || line.starts_with(['@', '!', '$'])
            || line.starts_with('%') && line.contains("= type ");
        Line { range, is_declaration }
    };
    text.split_inclusive('\n').map(line).collect()
}
