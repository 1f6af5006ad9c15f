//! SPIR-V assembly has one instruction on each line, and its opcodes in one column.

use irlens_spirv::{OPCODE_COLUMN, each_written_instruction};

use super::gaps::{EmptyLine, Gap, Gaps};
use crate::Edit;

pub(super) fn lay_out(text: &str, mut gaps: Gaps<'_>) -> Vec<Edit> {
    (gaps.comment_indent, gaps.hanging_indent) = (OPCODE_COLUMN, OPCODE_COLUMN + 2);
    each_written_instruction(text, |tokens| {
        let word = |index: usize| tokens.get(index).map_or("", |token| &text[token.range()]);
        for (index, &token) in tokens.iter().enumerate() {
            let gap = match index {
                0 => {
                    let result = if word(1) == "=" { word(0).len() + " = ".len() } else { 0 };
                    Gap::Line(OPCODE_COLUMN.saturating_sub(result), EmptyLine::AsWritten)
                }
                // As in `OpUnknown(7, 2)`.
                _ if word(index - 1) == "(" || matches!(word(index), "(" | "," | ")") => Gap::Nothing,
                _ => Gap::Space,
            };
            gaps.put(gap, token);
        }
    });
    gaps.finish()
}
