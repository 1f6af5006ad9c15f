//! Lines up two outlines, and works out which name became which.
//!
//! The two depend on each other. A first alignment goes by the shapes of lines and of their neighbours. The lines that
//! it pairs then vote on the names, and the winners give a better alignment. That sorts out runs of lines that look
//! alike, such as `alloca`s, and pairs a `mul` with the `shl` that took over its uses.

use std::cmp::Reverse;

use foldhash::HashMap;

use crate::hash::{Digest, hash};
use crate::outline::{Line, Name, Outline};
use crate::report::Status;
use crate::sequence;

/// Each vote can settle one more link in a chain of lines that look alike.
const MAX_VOTES: usize = 4;

pub struct Alignment {
    /// The paired lines, in order, and whether they are the same.
    pairs: Vec<([usize; 2], bool)>,
    lengths: [usize; 2],
    pub partners: Partners,
}

/// For each side, what each of its names is called on the other.
pub struct Partners([Vec<Option<Name>>; 2]);

impl Partners {
    fn new(outlines: [&Outline; 2]) -> Self {
        Self(outlines.map(|outline| vec![None; outline.keys.len()]))
    }

    /// Does nothing if either has a partner.
    fn join(&mut self, before: Name, after: Name) {
        if self.0[0][before as usize].is_none() && self.0[1][after as usize].is_none() {
            self.0[0][before as usize] = Some(after);
            self.0[1][after as usize] = Some(before);
        }
    }

    /// What a name and its partner have in common. `None` if it has no partner.
    pub fn class(&self, side: usize, name: Name) -> Option<Name> {
        self.0[side][name as usize].map(|partner| if side == 0 { name } else { partner })
    }
}

impl Alignment {
    pub fn new(outlines: [&Outline; 2]) -> Self {
        let mut best = Self::judge(outlines, by_surroundings(outlines));
        for _ in 0..MAX_VOTES {
            // A vote is not worth its time if the two have little in common, or nothing to settle.
            let same = best.same();
            if same == best.lengths[0].min(best.lengths[1]) || 4 * best.pairs.len() < best.lengths[0] + best.lengths[1]
            {
                break;
            }
            let next = Self::judge(outlines, by_names(outlines, &best.vote(outlines)));
            if (next.same(), next.pairs.len()) <= (same, best.pairs.len()) {
                break;
            }
            best = next;
        }
        best
    }

    fn judge(outlines: [&Outline; 2], pairs: Vec<[usize; 2]>) -> Self {
        let [before, after] = outlines;
        let mut partners = Partners::new(outlines);
        for &[i, j] in &pairs {
            if let (Some(old), Some(new)) = (before.lines[i].defines, after.lines[j].defines) {
                partners.join(old, new);
            }
        }
        // A name that no line defines, such as an argument, goes with the first that stands in its place.
        let [old_definers, new_definers] = outlines.map(definers);
        let mut is_same = |old: &Line, new: &Line| {
            let mut is_same = old.shape == new.shape && before.uses(old).len() == after.uses(new).len();
            for (old, new) in matching_uses(outlines, old, new) {
                if old_definers[old as usize].is_none() && new_definers[new as usize].is_none() {
                    partners.join(old, new);
                }
                is_same &= partners.class(1, new) == Some(old);
            }
            is_same
        };
        let pairs = pairs.into_iter().map(|[i, j]| ([i, j], is_same(&before.lines[i], &after.lines[j]))).collect();
        Self { pairs, lengths: outlines.map(|outline| outline.lines.len()), partners }
    }

    /// Being used in the same place counts for more than being defined in the same place.
    fn vote(&self, outlines: [&Outline; 2]) -> Partners {
        let mut votes: HashMap<(Name, Name), u32> = HashMap::default();
        for &([i, j], _) in &self.pairs {
            let (old, new) = (&outlines[0].lines[i], &outlines[1].lines[j]);
            let defined = old.defines.zip(new.defines).map(|names| (names, 1));
            for (names, weight) in matching_uses(outlines, old, new).map(|names| (names, 2)).chain(defined) {
                *votes.entry(names).or_default() += weight;
            }
        }
        let mut ranking: Vec<_> = votes.into_iter().map(|(names, count)| (Reverse(count), names)).collect();
        ranking.sort_unstable();
        let mut partners = Partners::new(outlines);
        ranking.into_iter().for_each(|(_, (old, new))| partners.join(old, new));
        partners
    }

    fn same(&self) -> usize {
        self.pairs.iter().filter(|(_, is_same)| *is_same).count()
    }

    /// How many lines were removed and added. A changed line is both.
    pub fn counts(&self) -> [u32; 2] {
        self.lengths.map(|length| (length - self.same()) as u32)
    }

    /// Every line of both sides, in order.
    pub fn rows(&self) -> Vec<(Status, [Option<usize>; 2])> {
        let (mut rows, mut next) = (Vec::new(), [0, 0]);
        let pairs = self.pairs.iter().map(|&(lines, is_same)| (lines, Some(is_same)));
        for ([i, j], is_same) in pairs.chain([(self.lengths, None)]) {
            rows.extend((next[0]..i).map(|at| (Status::Removed, [Some(at), None])));
            rows.extend((next[1]..j).map(|at| (Status::Added, [None, Some(at)])));
            rows.extend(is_same.map(|same| (if same { Status::Same } else { Status::Changed }, [Some(i), Some(j)])));
            next = [i + 1, j + 1];
        }
        rows
    }
}

/// The names that two lines use, place by place. There are none unless both use equally many.
fn matching_uses<'a>(outlines: [&'a Outline; 2], old: &Line, new: &Line) -> impl Iterator<Item = (Name, Name)> + 'a {
    let (old, new) = (outlines[0].uses(old), outlines[1].uses(new));
    old.iter().copied().zip(new.iter().copied()).take(if old.len() == new.len() { old.len() } else { 0 })
}

/// By name, the line that defines it.
fn definers(outline: &Outline) -> Vec<Option<&Line>> {
    let mut definers = vec![None; outline.keys.len()];
    for line in &outline.lines {
        line.defines.into_iter().for_each(|name| definers[name as usize] = Some(line));
    }
    definers
}

fn by_surroundings(outlines: [&Outline; 2]) -> Vec<[usize; 2]> {
    let surroundings = outlines.map(surroundings);
    let line = |side: usize, at: usize| &outlines[side].lines[at];
    sequence::pair(
        outlines.map(|outline| outline.lines.len()),
        &[&|side, at| surroundings[side][at], &|side, at| line(side, at).shape, &|side, at| {
            line(side, at).opcode.into()
        }],
    )
}

/// For each line, a hash of its shape, of the shapes of its operands and of the shapes of its users.
fn surroundings(outline: &Outline) -> Vec<u64> {
    let definers = definers(outline);
    let mut users = vec![0u64; outline.keys.len()];
    for line in &outline.lines {
        for (&name, position) in outline.uses(line).iter().zip(0..) {
            users[name as usize] = users[name as usize].wrapping_add(line.shape.rotate_left(position));
        }
    }
    let of = |line: &Line| {
        let mut digest = Digest::of((line.shape, line.defines.map(|name| users[name as usize])));
        outline.uses(line).iter().for_each(|&name| digest.add(definers[name as usize].map(|definer| definer.shape)));
        digest.finish()
    };
    outline.lines.iter().map(of).collect()
}

fn by_names(outlines: [&Outline; 2], partners: &Partners) -> Vec<[usize; 2]> {
    let line = |side: usize, at: usize| &outlines[side].lines[at];
    let result = |side, at| line(side, at).defines.and_then(|name| partners.class(side, name));
    let operation = |side: usize, at| {
        let mut digest = Digest::of(line(side, at).shape);
        outlines[side].uses(line(side, at)).iter().for_each(|&name| digest.add(partners.class(side, name)));
        digest.finish()
    };
    sequence::pair(
        outlines.map(|outline| outline.lines.len()),
        &[
            &|side, at| hash((operation(side, at), result(side, at))),
            &operation,
            &|side, at| result(side, at).map_or_else(|| hash((side, at)), u64::from),
            &|side, at| line(side, at).shape,
            &|side, at| line(side, at).opcode.into(),
        ],
    )
}
