//! Reads a large module on several threads.
//!
//! Each thread reads all that stands before the function blocks, and then its share of those. The first goes on to the
//! end, and takes over the others' bodies in order, which gives constants and nodes the ids that one thread would. At
//! any finding, reading starts over on one thread.

use irlens_base::threads;

use super::Reader;
use crate::ir::graft::{Extent, Graft};
use crate::ir::{GlobalId, NodeId};

/// Which function blocks a reader reads.
pub(super) struct Share {
    index: u64,
    count: u64,
    /// The bit at which the first function block stands, and what the module held there.
    start: Option<(u64, Extent)>,
    /// What the module held when the reader was done with its share.
    end: Option<Extent>,
    functions: Vec<GlobalId>,
    skipped: usize,
    is_done: bool,
}

/// A reader that has read every block, as if on one thread.
pub(super) fn read<'a>(count: usize, new_reader: impl Fn() -> Reader<'a> + Send + Sync) -> Option<Reader<'a>> {
    let read_share = |index| {
        let mut reader = new_reader();
        let findings = reader.out.count();
        reader.share = Some(Share {
            index,
            count: count as u64,
            start: None,
            end: None,
            functions: Vec::new(),
            skipped: 0,
            is_done: false,
        });
        reader.read_blocks();
        // In older files, a function's block can change the function itself.
        let is_sound =
            reader.out.count() == findings && reader.not_understood.is_empty() && reader.provenance.has_string_table();
        reader.share.take().filter(|_| is_sound).map(|share| (reader, share))
    };
    let mut shares = threads::map((0..count as u64).collect(), read_share).into_iter();
    let (mut whole, own) = shares.next()??;
    let ((_, start), end, now) = (own.start?, own.end?, Extent::of(&whole.module));
    if (end.constants, end.nodes) != (now.constants, now.nodes) {
        return None;
    }
    let mut missing = own.skipped;
    for share in shares {
        let (other, share) = share?;
        missing = missing.checked_sub(share.functions.len())?;
        whole.take_over(other, start, &share.functions)?;
    }
    whole.provenance.forms.sort_by_key(|form| form.first);
    (missing == 0).then_some(whole)
}

impl Reader<'_> {
    /// Steps over a function's block if it is another thread's.
    pub(super) fn skips_body(&mut self, function: GlobalId) -> bool {
        let Some(share) = &mut self.share else { return false };
        let (position, extent) = (self.cursor.position(), Extent::of(&self.module));
        let (first, _) = *share.start.get_or_insert((position, extent));
        let owner = (position - first) * share.count / self.declared_end.saturating_sub(first).max(1);
        if owner == share.index {
            share.functions.push(function);
            return false;
        }
        if owner > share.index {
            share.end.get_or_insert(extent);
            // Only the first thread needs what follows.
            share.is_done = share.index > 0;
        }
        share.skipped += 1;
        self.skip_block();
        true
    }

    pub(super) fn has_read_share(&self) -> bool {
        self.share.as_ref().is_some_and(|share| share.is_done)
    }

    fn take_over(&mut self, mut other: Self, shared: Extent, functions: &[GlobalId]) -> Option<()> {
        let first = self.module.metadata.nodes.len();
        let nodes = (first..first + other.module.metadata.nodes.len() - shared.nodes).map(NodeId::new);
        self.provenance.forms.append(&mut other.provenance.forms);
        let mut graft = Graft::new(other.module, &mut self.module, shared, nodes.clone().collect())?;
        graft.append_nodes();
        functions.iter().try_for_each(|&function| graft.function(function))?;
        let shared_nodes = NodeId::new(shared.nodes);
        nodes.into_iter().all(|id| self.is_unlike_other_locations(id, shared_nodes)).then_some(())
    }
}
