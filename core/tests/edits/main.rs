//! An analysis that has followed any series of edits equals a fresh one.

mod same;

use std::ops::Range;

use irlens_core::{Analysis, Options, Span, analyze};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use self::same::assert_same;

const DEBUG: &str = include_str!("debug.ll");
const PLAIN: &str = include_str!("plain.ll");
const SAMPLES: &[&str] = &[
    DEBUG,
    PLAIN,
    include_str!("../bitcode/modern.ll"),
    include_str!("../bitcode/typed.ll"),
    include_str!("../files/verifier/flow.ll"),
    include_str!("../files/verifier/calls.ll"),
    include_str!("../files/intrinsics/frames.ll"),
    include_str!("../files/metadata/attachments.ll"),
    include_str!("../files/debug-info/records.ll"),
];

/// What people type, and what reaches beyond a function.
#[rustfmt::skip]
const SPLINTERS: &[&str] = &[
    "", " ", "\n", "x", "1", ",", "%", "@", "!", "\"", ";", "{", "}", "*", "/*", "*/", "é", "“", "```", " nuw ", " samesign ",
    " noundef ", " x86_mmx ", " ptr ", " #0", " #99", ", !dbg !1", ", !range !{}", "@missing", "%missing", "@llvm.trap",
];

#[derive(Clone, Copy, Debug)]
enum Step {
    /// Puts a splinter in place of a few characters.
    Type(Index, usize, &'static str),
    /// The same, where the last edit ended.
    GoOn(usize, &'static str),
    DropLine(Index),
    /// Puts a copy of one line in front of another.
    CopyLine(Index, Index),
    /// Writes one word over another.
    CopyWord(Index, Index),
    Undo,
}

fn steps() -> impl Strategy<Value = Vec<Step>> {
    let step = prop_oneof![
        3 => (any::<Index>(), 0..3usize, select(SPLINTERS)).prop_map(|(at, len, text)| Step::Type(at, len, text)),
        2 => (0..2usize, select(SPLINTERS)).prop_map(|(len, text)| Step::GoOn(len, text)),
        2 => any::<Index>().prop_map(Step::DropLine),
        2 => any::<(Index, Index)>().prop_map(|(from, to)| Step::CopyLine(from, to)),
        3 => any::<(Index, Index)>().prop_map(|(from, to)| Step::CopyWord(from, to)),
        8 => Just(Step::Undo),
    ];
    prop::collection::vec(step, 1..12)
}

/// An analysis, with the edits that would take it back.
struct Editor {
    analysis: Analysis,
    options: Options,
    cursor: usize,
    undo: Vec<(Range<usize>, String)>,
}

impl Editor {
    fn new(text: &str, options: Options) -> Self {
        Self { analysis: analyze(text, options), options, cursor: text.len() / 4, undo: Vec::new() }
    }

    /// Gives the text that was read again.
    fn replace(&mut self, range: Range<usize>, inserted: &str) -> &str {
        let mut text = self.analysis.text().to_owned();
        let range = text.floor_char_boundary(range.start)..text.floor_char_boundary(range.end);
        self.cursor = range.start + inserted.len();
        self.undo.push((range.start..self.cursor, text[range.clone()].to_owned()));
        text.replace_range(range.clone(), inserted);
        let read = self.analysis.edit(Span { start: range.start as u32, end: range.end as u32 }, inserted);
        assert_same(&self.analysis, &analyze(text, self.options), self.cursor as u32);
        &self.analysis.text()[read.range()]
    }

    /// Puts text after the first occurrence of some other text.
    fn insert_after(&mut self, anchor: &str, inserted: &str) -> &str {
        let at = self.analysis.text().find(anchor).unwrap() + anchor.len();
        self.replace(at..at, inserted)
    }

    fn take(&mut self, step: Step) {
        let text = self.analysis.text().to_owned();
        let range = |part: &str| {
            part.as_ptr().addr() - text.as_ptr().addr()..part.as_ptr().addr() - text.as_ptr().addr() + part.len()
        };
        // Bodies are a small part of a file with debug info, so their lines count several times.
        let weight =
            |line: &&str| if line.starts_with(' ') { 6 } else { usize::from(!line.trim_start().starts_with(';')) };
        let lines: Vec<_> =
            text.split_inclusive('\n').flat_map(|line| std::iter::repeat_n(line, weight(&line))).collect();
        let words: Vec<_> = lines
            .iter()
            .flat_map(|line| line.split([' ', ',', '(', ')', '\n']))
            .filter(|word| !word.is_empty())
            .collect();
        match step {
            Step::Type(at, len, splinter) => {
                let end = range(words[at.index(words.len())]).end;
                self.replace(end.saturating_sub(len)..end, splinter);
            }
            Step::GoOn(len, splinter) => _ = self.replace(self.cursor.saturating_sub(len)..self.cursor, splinter),
            Step::DropLine(line) => _ = self.replace(range(lines[line.index(lines.len())]), ""),
            Step::CopyLine(from, to) => {
                let at = range(lines[to.index(lines.len())]).start;
                self.replace(at..at, lines[from.index(lines.len())]);
            }
            Step::CopyWord(from, to) => {
                _ = self.replace(range(words[to.index(words.len())]), words[from.index(words.len())])
            }
            Step::Undo => {
                if let Some((range, text)) = self.undo.pop() {
                    self.replace(range, &text);
                    self.undo.pop();
                }
            }
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, max_shrink_iters: 50, ..Default::default() })]

    #[test]
    fn any_series_of_edits_gives_a_fresh_analysis(sample in select(SAMPLES), llvm in select(&[None, None, Some(15), Some(22)][..]), steps in steps()) {
        let mut options = Options::default();
        options.llvm = llvm;
        let mut editor = Editor::new(sample, options);
        steps.into_iter().for_each(|step| editor.take(step));
    }
}

#[test]
fn typing_an_instruction_reads_only_its_function() {
    for sample in [PLAIN, DEBUG] {
        let mut editor = Editor::new(sample, Options::default());
        let scale = sample.rfind("\ndefine ").unwrap();
        editor.cursor = scale + sample[scale..].find("\n  ret ").unwrap();
        for key in "\n  %a = getelementptr %struct.point, ptr @table, i64 1".split_inclusive(|_| true) {
            let read = editor.replace(editor.cursor..editor.cursor, key);
            assert!(
                read.starts_with("define ") && read.matches("define ").count() == 1 && read.ends_with('}'),
                "at {key:?}"
            );
        }
        assert!(editor.analysis.is_valid());
    }
}

#[test]
fn an_edit_of_a_variable_a_header_or_a_node_reads_only_that() {
    let mut editor = Editor::new(DEBUG, Options::default());
    for (anchor, inserted, start) in
        [("[i32 1", "0", "@table = "), ("@sum(i32 ", "zeroext ", "define "), ("name: \"total", "s", "!")]
    {
        let read = editor.insert_after(anchor, inserted);
        assert!(read.starts_with(start) && read.len() < DEBUG.len() / 4, "{read}");
    }
}

#[test]
fn an_edit_of_a_type_reads_everything() {
    let mut editor = Editor::new(PLAIN, Options::default());
    assert_eq!(editor.insert_after("type { i32", ", i8").len(), PLAIN.len() + 4);
}
