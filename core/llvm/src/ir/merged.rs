//! Metadata as LLVM holds it: nodes that are equal and not `distinct` are one node.

use std::collections::VecDeque;
use std::hash::{BuildHasher, Hash, Hasher};

use foldhash::fast::RandomState;
use hashbrown::HashTable;

use super::{FieldType, Md, Module, NodeId, NodeKind, NodeRef};

/// Which nodes are one. Working it out hashes every node, so it is left until two nodes must be compared.
pub struct Merged {
    representatives: Vec<NodeId>,
}

impl Merged {
    pub fn new(module: &Module) -> Self {
        let mut merger = Merger::new(module);
        while let Some(id) = merger.queue.pop_front() {
            merger.look_up(id);
        }
        Self { representatives: module.metadata.nodes.ids().map(|id| merger.find(id)).collect() }
    }

    /// The one node that stands for all that are equal to this one.
    pub fn representative(&self, id: NodeId) -> NodeId {
        self.representatives[id.index()]
    }
}

impl NodeRef<'_> {
    /// Whether it equals no other node: it says `distinct`, or it refers to itself.
    pub fn has_identity(self) -> bool {
        self.is_distinct() || self.children().any(|child| child == self.id)
    }

    fn can_merge(self) -> bool {
        self.kind() != NodeKind::Unknown && !self.has_identity()
    }
}

/// Congruence closure: merging two nodes can make their users equal, so those are looked up again.
struct Merger<'m> {
    module: &'m Module,
    /// A union-find forest.
    parents: Vec<NodeId>,
    /// For each class, the nodes that were hashed with its representative as an operand.
    users: Vec<Vec<NodeId>>,
    queue: VecDeque<NodeId>,
    is_queued: Vec<bool>,
    /// Entries outlive their hash, which is harmless: a match is always confirmed.
    table: HashTable<(u64, NodeId)>,
    hasher: RandomState,
}

impl<'m> Merger<'m> {
    fn new(module: &'m Module) -> Self {
        let nodes = &module.metadata.nodes;
        Self {
            module,
            parents: nodes.ids().collect(),
            users: vec![Vec::new(); nodes.len()],
            queue: operands_first(module),
            is_queued: vec![true; nodes.len()],
            table: HashTable::new(),
            hasher: RandomState::default(),
        }
    }

    /// Trees stay shallow, because the class with fewer users joins the other.
    fn find(&self, mut id: NodeId) -> NodeId {
        while self.parents[id.index()] != id {
            id = self.parents[id.index()];
        }
        id
    }

    /// The operands, with the different ways to write one thing made the same.
    fn key(&self, id: NodeId) -> impl Iterator<Item = Md> {
        let node = self.module.node(id);
        let fields = node.kind().fields();
        node.operands().enumerate().map(move |(index, operand)| match (operand, fields.get(index)) {
            (Md::Node(child), _) => Md::Node(self.find(child)),
            (Md::String(text), Some(spec)) if text.is_empty() && matches!(spec.ty, FieldType::Text) => Md::Absent,
            (Md::Int(value), Some(spec)) if value == spec.default && spec.has_implied_number() => Md::Absent,
            (Md::Null, _) => Md::Absent,
            _ => operand,
        })
    }

    fn look_up(&mut self, id: NodeId) {
        self.is_queued[id.index()] = false;
        let node = self.module.node(id);
        let mut hasher = self.hasher.build_hasher();
        node.kind().hash(&mut hasher);
        self.key(id).for_each(|operand| operand.hash(&mut hasher));
        let hash = hasher.finish();
        for child in node.children() {
            let class = self.find(child);
            self.users[class.index()].push(id);
        }
        let is_equal = |&(other_hash, other): &(u64, NodeId)| {
            other_hash == hash && self.module.node(other).kind() == node.kind() && self.key(other).eq(self.key(id))
        };
        match self.table.find(hash, is_equal) {
            Some(&(_, equal)) => self.merge(self.find(equal), self.find(id)),
            None => _ = self.table.insert_unique(hash, (hash, id), |&(hash, _)| hash),
        }
    }

    fn merge(&mut self, a: NodeId, b: NodeId) {
        if a == b {
            return;
        }
        let (kept, lost) = if self.users[a.index()].len() >= self.users[b.index()].len() { (a, b) } else { (b, a) };
        self.parents[lost.index()] = kept;
        for user in std::mem::take(&mut self.users[lost.index()]) {
            if !std::mem::replace(&mut self.is_queued[user.index()], true) {
                self.queue.push_back(user);
            }
        }
    }
}

/// The nodes that can merge, each after its operands unless they form a cycle. Then few are looked up twice.
fn operands_first(module: &Module) -> VecDeque<NodeId> {
    let mut order = VecDeque::new();
    let mut is_seen = vec![false; module.metadata.nodes.len()];
    let mut stack: Vec<_> = module.metadata.nodes.ids().rev().map(|id| (id, false)).collect();
    while let Some((id, is_finished)) = stack.pop() {
        let node = module.node(id);
        if is_finished {
            order.push_back(id);
        } else if !std::mem::replace(&mut is_seen[id.index()], true) && node.can_merge() {
            stack.push((id, true));
            stack.extend(node.children().map(|child| (child, false)));
        }
    }
    order
}
