//! Graphs, cut down to what can be laid out and read.

mod blocks;
mod nodes;

use std::hash::Hash;

use foldhash::HashSet;

use super::Document;
use super::{Graph, GraphKind};

/// About how long a line in a node is.
const LINE_BYTES: usize = 56;
const MAX_FANOUT: usize = 8;

/// The graph of the function at a cursor, or of the metadata around the node there.
/// Of a large one, only the neighbourhood of the cursor is given.
pub(super) fn graph(document: Document<'_>, kind: GraphKind, offset: u32) -> Option<Graph> {
    match kind {
        GraphKind::ControlFlow | GraphKind::Dominators => blocks::graph(document, kind, offset),
        GraphKind::Metadata => nodes::graph(document, offset),
        _ => None,
    }
}

/// The `limit` nodes that are nearest to the seeds, nearest first.
fn nearest<T: Copy + Eq + Hash, N: Iterator<Item = T>>(
    seeds: impl IntoIterator<Item = T>,
    limit: usize,
    neighbours: impl Fn(T) -> N,
) -> Vec<T> {
    let mut seen = HashSet::default();
    let mut found: Vec<T> = seeds.into_iter().filter(|&seed| seen.insert(seed)).take(limit).collect();
    let mut next = 0;
    while let Some(&node) = found.get(next) {
        // A hub would otherwise fill the picture with nodes that have little to do with the seeds.
        let room = (limit - found.len()).min(if next == 0 { limit / 2 } else { MAX_FANOUT });
        found.extend(neighbours(node).filter(|&neighbour| seen.insert(neighbour)).take(room));
        next += 1;
    }
    found
}
