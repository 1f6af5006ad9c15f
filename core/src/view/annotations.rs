//! What the editor adds to the lines on show: folds and inline hints.

use super::Hint;
use super::number::{Float, Format};
use super::places::Document;
use crate::ir::FloatKind;
use crate::sort::Sort;
use crate::text::lexer::{Kind, Token};
use crate::{Analysis, Span, dxil};

impl Analysis {
    /// The function bodies and blocks that can be folded away, of those that start within `window`.
    pub fn folds(&self, window: Span) -> Vec<Span> {
        let Some(document) = Document::of(self) else { return Vec::new() };
        let mut folds = Vec::new();
        let on_show = document
            .map()
            .bodies
            .iter()
            .filter(|(_, map)| map.whole.start <= window.end && window.start <= map.whole.end);
        for (&function, map) in on_show {
            folds.push(Span { start: map.whole.start + 1, end: map.whole.end.saturating_sub(1) });
            let Some(body) = document.module.globals[function].body() else { continue };
            folds.extend(body.blocks.iter().filter_map(|(id, block)| {
                let label = map
                    .blocks
                    .get(id.index())
                    .filter(|label| window.start <= label.end && label.start <= window.end)?;
                let first =
                    self.tokens(Span { end: u32::MAX, ..label }).next().filter(|token| token.kind == Kind::Label)?;
                Some(Span { start: first.span.end, end: map.insts.get(block.last()?.index())?.end })
            }));
        }
        folds
            .retain(|&fold| window.start <= fold.start && fold.start <= window.end && self.source(fold).contains('\n'));
        folds.order();
        folds
    }

    /// The decimal value of each hexadecimal float, and the name of each DXIL operation, within `window`.
    pub fn hints(&self, window: Span) -> Vec<Hint> {
        if self.module().is_none() {
            return Vec::new();
        }
        let mut hints = Vec::new();
        let (mut last_type, mut awaits_opcode) = (FloatKind::Double, false);
        for token in self.tokens(self.lines_of(window)).take_while(|token| token.span.start < window.end) {
            let word = self.spelling(token);
            let text = match token.kind {
                Kind::Float if token.span.end > window.start => {
                    hex_float(word, last_type).map(|float| float.to_string())
                }
                Kind::Int if awaits_opcode => word.parse().ok().and_then(dxil::operation_name).map(str::to_owned),
                _ => None,
            };
            hints.extend(text.filter(|_| token.span.end > window.start).map(|text| Hint { span: token.span, text }));
            last_type = FloatKind::from_name(word).unwrap_or(last_type);
            awaits_opcode = word.starts_with("@dx.op.") || (awaits_opcode && leads_to_first_argument(token));
        }
        hints
    }
}

fn leads_to_first_argument(token: Token) -> bool {
    matches!(token.kind, Kind::OpenParen | Kind::Word)
}

/// Without a letter after `0x`, the digits are those of a double whatever the type.
fn hex_float(word: &str, ty: FloatKind) -> Option<Float> {
    let digits = word.strip_prefix("0x")?;
    let bits = u128::from_str_radix(digits.trim_start_matches(['H', 'R', 'K', 'L', 'M']), 16).ok()?;
    // The two 128-bit forms are written with their low word first.
    let swapped = Some(bits.rotate_left(64)).filter(|_| digits.len() == 33);
    Some(match digits.as_bytes().first()? {
        b'H' => Float::new(Format::Half, bits),
        b'R' => Float::new(Format::BFloat, bits),
        b'K' => Float::new(Format::X87, Some(bits).filter(|_| digits.len() == 21)?),
        b'L' => Float::new(Format::Quad, swapped?),
        b'M' => Float::new(Format::DoubleDouble, swapped?),
        _ => {
            let double = f64::from_bits(bits.try_into().ok()?);
            let is_single = ty == FloatKind::Single && f64::from(double as f32) == double;
            if is_single {
                Float::new(Format::Single, (double as f32).to_bits().into())
            } else {
                Float::new(Format::Double, bits)
            }
        }
    })
}
