//! What two sequences have in common.

use std::ops::Range;

use foldhash::HashMap;
use imara_diff::{Algorithm, Diff, Token};

/// Gives the key of an element, from its side (0 before, 1 after) and its position.
pub type Key<'a> = &'a dyn Fn(usize, usize) -> u64;

/// The positions that are paired, in order. Elements are paired by the first key; what is left between two pairs, by
/// the next key, and so on.
pub fn pair(lengths: [usize; 2], keys: &[Key<'_>]) -> Vec<[usize; 2]> {
    let mut pairs = Vec::new();
    pair_within(lengths.map(|length| 0..length), keys, &mut pairs);
    pairs
}

fn pair_within(ranges: [Range<usize>; 2], keys: &[Key<'_>], pairs: &mut Vec<[usize; 2]>) {
    let [key, looser @ ..] = keys else { return };
    let [before, after] = &ranges;
    if before.is_empty() || after.is_empty() {
        return;
    }
    let mut next = [before.start, after.start];
    for [i, j] in common(&ranges, key) {
        pair_within([next[0]..i, next[1]..j], looser, pairs);
        pairs.push([i, j]);
        next = [i + 1, j + 1];
    }
    pair_within([next[0]..before.end, next[1]..after.end], looser, pairs);
}

fn common(ranges: &[Range<usize>; 2], key: Key<'_>) -> Vec<[usize; 2]> {
    // An element without an equal on the other side is kept from the search, which is then far shorter.
    let mut tokens = HashMap::with_capacity_and_hasher(ranges[0].len(), Default::default());
    let mut intern = |at| {
        let next = Token(tokens.len() as u32);
        (at, *tokens.entry(key(0, at)).or_insert(next))
    };
    let all_before: Vec<_> = ranges[0].clone().map(&mut intern).collect();
    let after = ranges[1].clone().filter_map(|at| Some((at, *tokens.get(&key(1, at))?)));
    let (after_places, after): (Vec<_>, Vec<_>) = after.unzip();
    if after.is_empty() {
        return Vec::new();
    }
    let mut is_shared = vec![false; tokens.len()];
    after.iter().for_each(|token| is_shared[token.0 as usize] = true);
    let (before_places, before): (Vec<_>, Vec<_>) =
        all_before.into_iter().filter(|(_, token)| is_shared[token.0 as usize]).unzip();

    let mut diff = Diff::default();
    diff.compute_with(Algorithm::Myers, &before, &after, tokens.len() as u32);
    let before = (0..).zip(before_places).filter(|&(index, _)| !diff.is_removed(index));
    let after = (0..).zip(after_places).filter(|&(index, _)| !diff.is_added(index));
    before.zip(after).map(|((_, i), (_, j))| [i, j]).collect()
}
