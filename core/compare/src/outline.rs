//! A function, or any other item, reduced to what matters when it is compared.

use std::ops::Range;

use foldhash::HashMap;

use crate::hash::Digest;
use crate::report::Role;

/// A value, a block or anything else whose name means nothing. Names count up in the order of first mention, so two
/// outlines that differ only in naming are equal.
pub type Name = u32;

#[derive(Default)]
pub struct Outline {
    pub lines: Vec<Line>,
    uses: Vec<Name>,
    /// By name, what the subject calls it.
    pub keys: Vec<u64>,
}

pub struct Line {
    /// A hash of all that is in it but its names.
    pub shape: u64,
    /// Lines that are left over are paired if they share this.
    pub opcode: u32,
    pub defines: Option<Name>,
    uses: Range<u32>,
    pub place: Place,
}

/// Lets the subject find a line again.
#[derive(Clone, Copy)]
pub enum Place {
    Head,
    Label(u32),
    Line(u32),
    DebugRecord(u32),
}

impl Place {
    pub fn role(self) -> Role {
        match self {
            Self::Head => Role::Head,
            Self::Label(_) => Role::Label,
            Self::Line(_) | Self::DebugRecord(_) => Role::Line,
        }
    }
}

impl Outline {
    pub fn uses(&self, line: &Line) -> &[Name] {
        &self.uses[line.uses.start as usize..line.uses.end as usize]
    }

    pub fn digest(&self) -> u64 {
        let mut digest = Digest::of(&self.uses);
        self.lines.iter().for_each(|line| digest.add((line.shape, line.defines, line.uses.end)));
        digest.finish()
    }
}

#[derive(Default)]
pub struct Builder {
    outline: Outline,
    names: HashMap<u64, Name>,
}

impl Builder {
    pub fn with_room(lines: usize) -> Self {
        let outline = Outline {
            lines: Vec::with_capacity(lines),
            uses: Vec::with_capacity(2 * lines),
            keys: Vec::with_capacity(lines),
        };
        Self { outline, names: HashMap::with_capacity_and_hasher(lines, Default::default()) }
    }

    fn name(&mut self, key: u64) -> Name {
        *self.names.entry(key).or_insert_with(|| {
            self.outline.keys.push(key);
            self.outline.keys.len() as Name - 1
        })
    }

    /// The coming line uses the name that the subject calls `key`.
    pub fn mention(&mut self, key: u64) {
        let name = self.name(key);
        self.outline.uses.push(name);
    }

    pub fn line(&mut self, place: Place, opcode: u32, shape: u64, defines: Option<u64>) {
        let defines = defines.map(|key| self.name(key));
        let Outline { lines, uses, .. } = &mut self.outline;
        let uses = lines.last().map_or(0, |last| last.uses.end)..uses.len() as u32;
        lines.push(Line { shape, opcode, defines, uses, place });
    }

    pub fn finish(self) -> Outline {
        self.outline
    }
}
