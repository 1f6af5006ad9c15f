//! Rewrites what stands between two tokens: blanks as the language wants them, and comments as they are.

use std::iter::repeat_n;

use crate::{Edit, Span};

/// The column of the comment that lists a block's predecessors.
const PREDECESSORS_COLUMN: usize = 50;

/// What belongs in front of a token.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Gap {
    Nothing,
    Space,
    /// A new line with this indent.
    Line(usize, EmptyLine),
}

/// Whether an empty line comes before a line. Several always become one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum EmptyLine {
    Never,
    AsWritten,
    Always,
}

/// Takes the tokens of a text in order.
pub(super) struct Gaps<'t> {
    text: &'t str,
    /// What ends a `;` comment.
    comment_ends: &'static [char],
    newline: &'static str,
    previous: Span,
    /// The indent of a comment on a line of its own, unless it was written at the margin.
    pub comment_indent: usize,
    /// The indent of the rest of a statement that a comment interrupts.
    pub hanging_indent: usize,
    new: String,
    edits: Vec<Edit>,
}

impl<'t> Gaps<'t> {
    pub fn new(text: &'t str, comment_ends: &'static [char]) -> Self {
        let is_crlf = text.rfind('\n').is_some_and(|at| text[..at].ends_with('\r'));
        Self {
            text,
            comment_ends,
            newline: if is_crlf { "\r\n" } else { "\n" },
            previous: Span::default(),
            comment_indent: 0,
            hanging_indent: 0,
            new: String::new(),
            edits: Vec::new(),
        }
    }

    /// Whether the next token is the first on its line.
    pub fn opens_line(&self, token: Span) -> bool {
        self.text[self.previous.end as usize..token.start as usize].contains('\n')
    }

    pub fn put(&mut self, wanted: Gap, token: Span) {
        let span = Span { start: self.previous.end, end: token.start };
        let old = &self.text[span.range()];
        self.new.clear();
        self.rewrite(old, wanted);
        if self.new != old {
            self.edits.push(Edit { span, text: self.new.clone() });
        }
        self.previous = token;
    }

    /// Ends the last line.
    pub fn finish(mut self) -> Vec<Edit> {
        self.put(Gap::Line(0, EmptyLine::Never), Span::new(self.text.len(), self.text.len()));
        self.edits
    }

    fn rewrite(&mut self, old: &'t str, wanted: Gap) {
        let pieces = Pieces { rest: Some(old), comment_ends: self.comment_ends };
        // An empty line that has to be added goes above the comments, which mostly speak of what follows.
        let mut owes_empty_line = matches!(wanted, Gap::Line(_, EmptyLine::Always))
            && pieces.clone().all(|(blanks, _)| line_ends(blanks) < 2);
        let mut is_after_comment = false;
        for (blanks, comment) in pieces {
            let ends = line_ends(blanks);
            match (comment, wanted) {
                (Some(comment), _) if ends == 0 && !self.is_at_top() => self.trailing_blanks(blanks, comment),
                (Some(_), _) => {
                    let is_at_margin = blanks.is_empty() || blanks.ends_with(['\n', '\r']);
                    let indent =
                        if matches!(wanted, Gap::Line(..)) { self.comment_indent } else { self.hanging_indent };
                    self.line(ends > 1 || std::mem::take(&mut owes_empty_line), if is_at_margin { 0 } else { indent });
                }
                (None, Gap::Line(indent, empty)) => {
                    self.line(owes_empty_line || (ends > 1 && empty != EmptyLine::Never), indent);
                }
                (None, _) if is_after_comment && ends > 0 => self.line(false, self.hanging_indent),
                (None, _) if is_after_comment || wanted == Gap::Space => self.new.push(' '),
                (None, _) => {}
            }
            self.new.extend(comment);
            is_after_comment = true;
        }
    }

    fn is_at_top(&self) -> bool {
        self.previous.end == 0 && self.new.is_empty()
    }

    fn line(&mut self, has_empty_line: bool, indent: usize) {
        if !self.is_at_top() {
            self.new.extend(repeat_n(self.newline, 1 + usize::from(has_empty_line)));
        }
        self.new.extend(repeat_n(' ', indent));
    }

    /// A remark at the end of a line keeps its distance, since its author may have lined it up with others.
    fn trailing_blanks(&mut self, blanks: &str, comment: &str) {
        let previous = &self.text[self.previous.range()];
        let lists_predecessors = comment.starts_with("; preds = ") || comment.starts_with("; No predecessors!");
        if lists_predecessors && previous.ends_with(':') {
            self.new.extend(repeat_n(' ', PREDECESSORS_COLUMN.saturating_sub(previous.len()).max(1)));
        } else {
            self.new.push_str(if comment.starts_with(';') && !blanks.is_empty() { blanks } else { " " });
        }
    }
}

fn line_ends(blanks: &str) -> usize {
    match blanks.matches('\n').count() {
        0 => blanks.matches('\r').count(),
        count => count,
    }
}

/// Each comment of a gap with the blanks in front of it, and then the last blanks.
#[derive(Clone)]
struct Pieces<'t> {
    rest: Option<&'t str>,
    comment_ends: &'static [char],
}

impl<'t> Iterator for Pieces<'t> {
    type Item = (&'t str, Option<&'t str>);

    fn next(&mut self) -> Option<Self::Item> {
        let all = self.rest.take()?;
        let Some((blanks, rest)) = all.find([';', '/']).map(|start| all.split_at(start)) else {
            return Some((all, None));
        };
        let comment = match rest.strip_prefix("/*") {
            Some(inner) => inner.find("*/").map_or(rest, |end| &rest[..end + "/**/".len()]),
            None => rest[..rest.find(self.comment_ends).unwrap_or(rest.len())].trim_end_matches('\r'),
        };
        self.rest = Some(&rest[comment.len()..]);
        Some((blanks, Some(comment)))
    }
}
