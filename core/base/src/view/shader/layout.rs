//! How a buffer lies in memory. A format describes its types as [`LaidType`]s, and [`Block::layout`] works out the
//! table of members, the padding and the picture in rows of 16 bytes.

use std::ops::Range;
use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::{Block, Cell};

const ROW_BYTES: u64 = 16;
/// Types can share their parts, so a small module can describe an enormous buffer. This many members are listed,
/// and this many stretches of data drawn.
const MAX_SHOWN: usize = 4096;
/// Of a longer array, only the first two elements and the last are drawn one by one.
const ELEMENTS_DRAWN: u64 = 4;

/// A member of a buffer, or of a struct in it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct LayoutMember {
    /// Its own name, without those of the structs around it.
    pub name: Cell,
    /// Its type, as the shading language writes it.
    pub type_name: String,
    /// How many structs of the buffer it lies in. It follows the innermost of them in the list.
    pub depth: u32,
    /// From the start of the buffer. Within an array, that of the first element's member.
    pub offset: u64,
    /// From its first byte to its last, with any padding between.
    pub bytes: u64,
    /// The distance between the elements of an array, or between the vectors of a matrix.
    pub stride: Option<u64>,
    /// The unused bytes between it and the next member, or the end of what it lies in.
    pub padding: u64,
}

/// Sixteen bytes of a buffer, or a run of such rows that hold nothing but one stretch of data or of padding.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct LayoutRow {
    /// Of its first byte.
    pub offset: u64,
    /// How many rows it stands for.
    pub count: u64,
    /// From left to right with no gap. They take 16 bytes, or fewer where the buffer ends.
    pub pieces: Vec<LayoutPiece>,
}

/// The part of a row that holds one value, or padding.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct LayoutPiece {
    /// From 1 to 16.
    pub bytes: u32,
    /// Such as `lights[1].colour`. Empty for padding.
    pub label: String,
    /// The member of the buffer itself that it belongs to, by its index in the list. `None` for padding.
    pub member: Option<u32>,
}

/// A type with its layout. Whoever builds one bounds its depth, since it is walked by recursion.
#[doc(hidden)]
pub struct LaidType {
    pub name: String,
    pub bytes: u64,
    pub parts: LaidParts,
}

#[doc(hidden)]
pub enum LaidParts {
    /// A scalar or a vector: all of its bytes are data.
    None,
    /// An array, or the rows or columns of a matrix.
    Repeated {
        count: u64,
        stride: u64,
        element: Rc<LaidType>,
    },
    Members(Vec<LaidMember>),
}

#[doc(hidden)]
#[derive(Clone)]
pub struct LaidMember {
    pub name: Cell,
    /// From the start of its struct.
    pub offset: u64,
    pub ty: Rc<LaidType>,
}

#[doc(hidden)]
impl LaidType {
    pub fn plain(name: String, bytes: u64) -> Rc<Self> {
        Rc::new(Self { name, bytes, parts: LaidParts::None })
    }

    /// It ends with its last element. For an array whose length is not known, give a `count` of 1.
    pub fn repeated(name: String, count: u64, stride: u64, element: Rc<Self>) -> Rc<Self> {
        let bytes = count.checked_sub(1).map_or(0, |last| last.saturating_mul(stride).saturating_add(element.bytes));
        Rc::new(Self { name, bytes, parts: LaidParts::Repeated { count, stride, element } })
    }

    /// It ends with its last member. The members may come in any order.
    pub fn of_members(name: String, mut members: Vec<LaidMember>) -> Rc<Self> {
        members.sort_by_key(|member| member.offset);
        let bytes = members.iter().map(|member| member.offset.saturating_add(member.ty.bytes)).max().unwrap_or(0);
        Rc::new(Self { name, bytes, parts: LaidParts::Members(members) })
    }

    /// The members of a struct, or of the struct that an array holds, and the room that each such struct has.
    fn members(&self, mut room: u64) -> (&[LaidMember], u64) {
        let mut ty = self;
        loop {
            match &ty.parts {
                LaidParts::None => return (&[], room),
                LaidParts::Repeated { stride, element, .. } => (ty, room) = (element, *stride),
                LaidParts::Members(members) => return (members, room),
            }
        }
    }
}

#[doc(hidden)]
impl Block {
    /// A buffer of at least `bytes` bytes that holds these members, in any order.
    pub fn layout(title: String, bytes: u64, members: Vec<LaidMember>) -> Self {
        let whole = LaidType::of_members(String::new(), members);
        let bytes = bytes.max(whole.bytes);
        let (mut members, mut picture) = (Vec::new(), Picture { fuel: MAX_SHOWN, ..Picture::default() });
        let (top, _) = whole.members(bytes);
        list(top, 0, bytes, 0, &mut members);
        let listed = (0..).zip(&members).filter(|(_, member)| member.depth == 0);
        for ((index, _), member) in listed.zip(top) {
            picture.draw(&member.ty, member.offset, member.name.text.clone(), index);
        }
        // What is past the limit is not padding, so the picture stops before it.
        let is_cut = members.len() == MAX_SHOWN || picture.fuel == 0;
        picture.fill(if is_cut { picture.end } else { bytes }, "", None);
        let title = if is_cut { format!("{title} (only its start is shown)") } else { title };
        Self::Layout { title, bytes, members, rows: picture.rows }
    }
}

/// Lists the members of a struct that starts at `start` and has `room` bytes, each before its own members.
fn list(members: &[LaidMember], start: u64, room: u64, depth: u32, out: &mut Vec<LayoutMember>) {
    for (index, LaidMember { name, offset, ty }) in members.iter().enumerate() {
        if out.len() == MAX_SHOWN {
            return;
        }
        let next = members.get(index + 1).map_or(room, |next| next.offset);
        out.push(LayoutMember {
            name: name.clone(),
            type_name: ty.name.clone(),
            depth,
            offset: start.saturating_add(*offset),
            bytes: ty.bytes,
            stride: if let LaidParts::Repeated { stride, .. } = ty.parts { Some(stride) } else { None },
            padding: next.saturating_sub(offset.saturating_add(ty.bytes)),
        });
        let (inner, room) = ty.members(ty.bytes);
        list(inner, start.saturating_add(*offset), room, depth + 1, out);
    }
}

#[derive(Default)]
struct Picture {
    rows: Vec<LayoutRow>,
    /// The first byte that is not drawn yet.
    end: u64,
    fuel: usize,
}

impl Picture {
    fn draw(&mut self, ty: &LaidType, start: u64, label: String, member: u32) {
        let Some(fuel) = self.fuel.checked_sub(1) else { return };
        self.fuel = fuel;
        match &ty.parts {
            LaidParts::None => self.data(start..start.saturating_add(ty.bytes), &label, member),
            LaidParts::Members(members) => {
                for inner in members.iter().take(fuel) {
                    let label = format!("{label}.{}", inner.name.text);
                    self.draw(&inner.ty, start.saturating_add(inner.offset), label, member);
                }
            }
            &LaidParts::Repeated { count, stride, ref element } => {
                let at = |index: u64| start.saturating_add(index.saturating_mul(stride));
                let is_long = count > ELEMENTS_DRAWN;
                for index in 0..if is_long { 2 } else { count } {
                    self.draw(element, at(index), format!("{label}[{index}]"), member);
                }
                if is_long && self.fuel > 0 {
                    let last = count - 1;
                    self.data(at(2)..at(last), &format!("{label}[2…{}]", last - 1), member);
                    self.draw(element, at(last), format!("{label}[{last}]"), member);
                }
            }
        }
    }

    /// Where a faulty layout has members overlap, the first keeps the bytes.
    fn data(&mut self, bytes: Range<u64>, label: &str, member: u32) {
        self.fill(bytes.start, "", None);
        self.fill(bytes.end, label, Some(member));
    }

    /// Draws all that is left before `end` as one thing.
    fn fill(&mut self, end: u64, label: &str, member: Option<u32>) {
        while self.end < end {
            let (column, left) = (self.end % ROW_BYTES, end - self.end);
            let bytes = left.min(ROW_BYTES - column);
            let piece = LayoutPiece { bytes: bytes as u32, label: label.to_owned(), member };
            match self.rows.last_mut().filter(|_| column > 0) {
                Some(row) => {
                    row.pieces.push(piece);
                    self.end += bytes;
                }
                None => {
                    let count = (left / ROW_BYTES).max(1);
                    self.rows.push(LayoutRow { offset: self.end, count, pieces: vec![piece] });
                    self.end += count * bytes;
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn member(name: &str, offset: u64, ty: &Rc<LaidType>) -> LaidMember {
        LaidMember { name: name.into(), offset, ty: ty.clone() }
    }

    #[test]
    fn padding_shows_in_the_list_and_in_the_rows() {
        let [float, float3] = [4, 12].map(|bytes| LaidType::plain(String::new(), bytes));
        let light = LaidType::of_members(String::new(), vec![member("at", 0, &float3)]);
        let [lights, weights] =
            [(2, light), (100, float.clone())].map(|(count, ty)| LaidType::repeated(String::new(), count, 16, ty));
        let members = vec![member("w", 48, &weights), member("lights", 16, &lights), member("t", 0, &float)];
        let Block::Layout { members, rows, .. } = Block::layout(String::new(), 1640, members) else { panic!() };

        let listed: Vec<_> = members.iter().map(|m| (&*m.name.text, m.offset, m.bytes, m.padding)).collect();
        assert_eq!(listed, [("t", 0, 4, 12), ("lights", 16, 28, 4), ("at", 16, 12, 4), ("w", 48, 1588, 4)]);
        let drawn = rows.iter().map(|row| {
            let pieces: String = row.pieces.iter().map(|piece| format!(" {}:{}", piece.label, piece.bytes)).collect();
            format!("{}×{}{pieces}", row.offset, row.count)
        });
        let expected = [
            "0×1 t:4 :12",
            "16×1 lights[0].at:12 :4",
            "32×1 lights[1].at:12 :4",
            "48×1 w[0]:4 :12",
            "64×1 w[1]:4 :12",
            "80×97 w[2…98]:16",
            "1632×1 w[99]:4 :4",
        ];
        assert_eq!(drawn.collect::<Vec<_>>(), expected);
    }

    #[test]
    fn a_type_that_doubles_at_each_level_is_cut_off() {
        let double = |ty: Rc<LaidType>, _| {
            LaidType::of_members(String::new(), vec![member("a", 0, &ty), member("b", ty.bytes, &ty)])
        };
        let huge = (0..64).fold(LaidType::plain(String::new(), 4), double);
        let Block::Layout { title, members, rows, .. } = Block::layout("B".into(), 0, vec![member("x", 0, &huge)])
        else {
            panic!()
        };
        assert_eq!((title.as_str(), members.len()), ("B (only its start is shown)", MAX_SHOWN));
        assert!(rows.len() < MAX_SHOWN);
    }
}
