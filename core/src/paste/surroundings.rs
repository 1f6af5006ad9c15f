//! What gets copied along with the IR: quotation marks, Markdown fences and prompts.

use std::ops::Range;

use super::{Dump, Pasted, SURROUNDINGS, line_around, lines, lines_with, starts_as_ir, starts_definition};
use crate::Span;
use irlens_llvm::diagnostic::Findings;
use irlens_llvm::ir::FloatKind;
use irlens_llvm::text::lexer::Lexer;

#[inline(never)]
pub(super) fn remove(pasted: &mut Pasted, out: &mut Findings) {
    quotation(pasted, out);
    fences(pasted, out);
    for index in 0..pasted.dumps.len() {
        prompts(pasted, pasted.dumps[index].span.range(), out);
    }
}

fn span(range: &Range<usize>) -> Span {
    Span::new(range.start, range.end)
}

/// `> ` in front of every line, as in mail and Markdown.
fn quotation(pasted: &mut Pasted, out: &mut Findings) {
    let text = pasted.readable();
    let filled = || lines(text, 0..text.len()).filter(|(_, line)| !line.trim().is_empty());
    if !text.trim_start().starts_with('>') || !filled().all(|(_, line)| line.starts_with('>')) {
        return;
    }
    let marks = |(start, line): (usize, &str)| start..start + line.len() - line.trim_start_matches(['>', ' ']).len();
    let marks: Vec<_> = filled().map(marks).collect();
    out.report(&SURROUNDINGS, "the `>` that quotes each line is ignored").at(span(&marks[0]), "");
    marks.into_iter().for_each(|mark| pasted.blank(mark));
}

fn fences(pasted: &mut Pasted, out: &mut Findings) {
    let text = pasted.readable();
    let fence = if text.trim_start().starts_with("~~~") { "~~~" } else { "```" };
    let is_fence = |line: &Range<usize>| text[line.clone()].trim_start().starts_with(fence);
    let fences: Vec<_> = lines_with(text, fence).filter(is_fence).collect();
    let Some(first) = fences.first() else { return };
    // IR in front of the first fence means that the opening one was not copied.
    let starts_inside = starts_as_ir(text, 0..first.start);
    if starts_inside && is_inside_token(text, first.start) {
        return;
    }
    let starts = std::iter::once(0).chain(fences.iter().map(|fence| fence.end));
    let ends = fences.iter().map(|fence| fence.start).chain([text.len()]);
    let pieces = starts.zip(ends).map(|(start, end)| start..end);
    let mut blocks: Vec<_> = pieces.skip(usize::from(!starts_inside)).step_by(2).collect();
    let holds_ir = |block: &Range<usize>| lines(text, block.clone()).any(|(_, line)| starts_definition(line));
    if blocks.iter().any(holds_ir) {
        blocks.retain(holds_ir);
    }
    let (len, has_several) = (text.len(), blocks.len() > 1);
    let ending = if has_several { ", and each block of IR is checked alone" } else { "" };
    out.report(&SURROUNDINGS, format!("the Markdown fence and what stands outside it are ignored{ending}"))
        .at(span(first), "");
    let mut outside = 0;
    for block in &blocks {
        pasted.blank(outside..block.start);
        outside = block.end;
    }
    pasted.blank(outside..len);
    if has_several {
        let dump =
            |(number, block)| Dump { title: format!("code block {number}"), span: span(block), is_fragment: false };
        pasted.dumps = (1..).zip(&blocks).map(dump).collect();
    }
}

/// A string may span lines, and so hold what looks like a fence or a banner.
pub(super) fn is_inside_token(text: &str, position: usize) -> bool {
    let mut tokens = Lexer::new(text, Span::new(0, text.len()));
    tokens.find(|token| token.span.end as usize > position).is_some_and(|token| (token.span.start as usize) < position)
}

/// A session starts with a command, or ends at a waiting prompt. Only then are its other lines looked at.
fn prompts(pasted: &mut Pasted, within: Range<usize>, out: &mut Findings) {
    let text = pasted.readable();
    let Some((_, first)) = lines(text, within.clone()).find(|(_, line)| !line.trim().is_empty()) else { return };
    let last = text[line_around(text, within.start + text[within.clone()].trim_end().len())].trim();
    if prompt(first).is_none() && prompt(last).is_none_or(|prompt| prompt != last || is_type_end(prompt)) {
        return;
    }
    let mut is_continued = false;
    let mut typed = Vec::new();
    for (start, line) in lines(text, within) {
        is_continued = prompt(line).is_some() || (is_continued && line.trim_start().starts_with("..."));
        if is_continued {
            // Some REPLs answer on the line of their prompt.
            let answer = ["define ", "declare "].iter().filter_map(|keyword| line.find(&format!(":{keyword}"))).min();
            typed.push(start..start + answer.map_or(line.len(), |colon| colon + 1));
        }
    }
    if let Some(first) = typed.first() {
        out.report(&SURROUNDINGS, "the prompt and the command after it are ignored").at(span(first), "");
    }
    typed.into_iter().for_each(|line| pasted.blank(line));
}

/// `i32>` and `float>` may end a vector type.
fn is_type_end(prompt: &str) -> bool {
    let word = prompt.trim_end_matches('>');
    prompt == ">"
        || word == "ptr"
        || word.strip_prefix('i').is_some_and(|bits| bits.parse::<u32>().is_ok())
        || FloatKind::from_name(word).is_some()
}

/// The prompt that a line starts with: `$`, `julia>`, `>>>`, `(gdb)`, `In [1]:`, `me@box:~$` or `PS C:\>`.
fn prompt(line: &str) -> Option<&str> {
    let line = line.trim();
    let word = line.split(' ').next()?;
    let is_named = |name: &str| name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-');
    let end = match word.as_bytes() {
        b"$" | b"%" | b"#" | b">>>" | b"(gdb)" | b"(lldb)" | b"(Pdb)" => word.len(),
        _ if word == "❯" || word.strip_suffix('>').is_some_and(is_named) => word.len(),
        [first, .., b'$' | b'#']
            if (first.is_ascii_alphabetic() || b"[~/".contains(first)) && word.contains(['@', '~', '/']) =>
        {
            word.len()
        }
        b"In" if line.starts_with("In [") => line.find("]:")? + 2,
        b"PS" | [b'A'..=b'Z', b':', b'\\', ..] => line.find('>')? + 1,
        _ => return None,
    };
    Some(&line[..end])
}
