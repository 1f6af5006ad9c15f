//! Writes bitstreams for tests, which need files that no LLVM release would produce.

#[cfg(test)]
use super::{
    DEFINE_ABBREVIATION,
    abbreviation::{Field, Tail},
};
use super::{END_BLOCK, ENTER_BLOCK, UNABBREVIATED};

const ID_WIDTH: u32 = 4;

#[derive(Default)]
pub struct Writer {
    bits: Vec<bool>,
    depth: usize,
}

impl Writer {
    /// A stream that begins with bitcode's magic number.
    pub fn bitcode() -> Self {
        let mut writer = Self::default();
        writer.fixed(0xDEC0_4342, 32);
        writer
    }

    pub fn fixed(&mut self, value: u64, width: u32) -> &mut Self {
        self.bits.extend((0..width).map(|bit| value >> bit & 1 == 1));
        self
    }

    pub fn variable(&mut self, mut value: u64, width: u32) -> &mut Self {
        let more = 1 << (width - 1);
        while value >= more {
            self.fixed(value | more, width);
            value >>= width - 1;
        }
        self.fixed(value, width)
    }

    pub fn align(&mut self) -> &mut Self {
        self.bits.resize(self.bits.len().next_multiple_of(32), false);
        self
    }

    pub fn id(&mut self, id: u32) -> &mut Self {
        self.fixed(id.into(), if self.depth == 0 { 2 } else { ID_WIDTH })
    }

    pub fn block(&mut self, id: u32, content: impl FnOnce(&mut Self) -> &mut Self) -> &mut Self {
        self.id(ENTER_BLOCK).variable(id.into(), 8).variable(ID_WIDTH.into(), 4).align().fixed(0, 32);
        let start = self.bits.len();
        self.depth += 1;
        content(self).id(END_BLOCK).align();
        self.depth -= 1;
        let words = (self.bits.len() - start) / 32;
        (0..32).for_each(|bit| self.bits[start - 32 + bit] = words >> bit & 1 == 1);
        self
    }

    pub fn record(&mut self, code: u32, operands: &[u64]) -> &mut Self {
        self.id(UNABBREVIATED).variable(code.into(), 6).variable(operands.len() as u64, 6);
        operands.iter().fold(self, |writer, &operand| writer.variable(operand, 6))
    }

    /// A record of some numbers and then the characters of `text`.
    pub fn text(&mut self, code: u32, numbers: &[u64], text: &str) -> &mut Self {
        self.record(code, &numbers.iter().copied().chain(text.bytes().map(u64::from)).collect::<Vec<_>>())
    }

    #[cfg(test)]
    pub(super) fn abbreviation(&mut self, fields: &[Field], tail: Tail) -> &mut Self {
        let extra = match tail {
            Tail::None => 0,
            Tail::Blob => 1,
            Tail::Array(_) | Tail::Unusable(_) => 2,
        };
        self.id(DEFINE_ABBREVIATION).variable(fields.len() as u64 + extra, 5);
        fields.iter().fold(&mut *self, |writer, &field| writer.field(field));
        match tail {
            Tail::None => self,
            Tail::Blob => self.encoding(5),
            Tail::Unusable(_) => self.encoding(5).field(Field::Char6),
            Tail::Array(element) => self.encoding(3).field(element),
        }
    }

    #[cfg(test)]
    fn encoding(&mut self, encoding: u64) -> &mut Self {
        self.fixed(0, 1).fixed(encoding, 3)
    }

    #[cfg(test)]
    fn field(&mut self, field: Field) -> &mut Self {
        match field {
            Field::Literal(value) => self.fixed(1, 1).variable(value, 8),
            Field::Fixed(width) => self.encoding(1).variable(width.into(), 5),
            Field::Variable(width) => self.encoding(2).variable(width.into(), 5),
            Field::Char6 => self.encoding(4),
        }
    }

    pub fn bytes(&self) -> Vec<u8> {
        self.bits.chunks(8).map(|bits| bits.iter().rev().fold(0, |byte, &bit| byte << 1 | u8::from(bit))).collect()
    }
}
