//! Trees that grow by their leaves and answer questions about ancestors in logarithmic time.

/// A node of a [`Forest`].
pub(super) type Node = usize;

/// The node above all trees.
pub(super) const TOP: Node = 0;

pub(super) struct Forest(Vec<Link>);

#[derive(Clone, Copy, Default)]
struct Link {
    parent: Node,
    /// A farther ancestor, chosen so that the distances form skew-binary numbers.
    jump: Node,
    depth: usize,
}

impl Forest {
    pub fn new() -> Self {
        Self(vec![Link::default()])
    }

    /// Nodes are numbered from 1, in the order in which they are added.
    pub fn add(&mut self, parent: Node) -> Node {
        let above = self.0[parent];
        let far = self.0[above.jump];
        let is_even = above.depth - far.depth == far.depth - self.0[far.jump].depth;
        self.0.push(Link { parent, jump: if is_even { far.jump } else { parent }, depth: above.depth + 1 });
        self.0.len() - 1
    }

    pub fn parent(&self, node: Node) -> Node {
        self.0[node].parent
    }

    /// Whether `outer` is `inner` or one of its ancestors.
    pub fn contains(&self, outer: Node, inner: Node) -> bool {
        self.climb(inner, self.0[outer].depth) == outer
    }

    pub fn common_ancestor(&self, left: Node, right: Node) -> Node {
        let (mut left, mut right) = (self.climb(left, self.0[right].depth), self.climb(right, self.0[left].depth));
        while left != right {
            let (a, b) = (self.0[left], self.0[right]);
            (left, right) = if a.jump == b.jump { (a.parent, b.parent) } else { (a.jump, b.jump) };
        }
        left
    }

    fn climb(&self, mut node: Node, depth: usize) -> Node {
        while self.0[node].depth > depth {
            let Link { parent, jump, .. } = self.0[node];
            node = if self.0[jump].depth >= depth { jump } else { parent };
        }
        node
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #[test]
        fn jumps_agree_with_single_steps(gaps in proptest::collection::vec(0..3usize, 1..40)) {
            let mut forest = Forest::new();
            let parents = gaps.iter().enumerate().map(|(last, gap)| last.saturating_sub(*gap));
            let nodes: Vec<_> = parents.map(|parent| forest.add(parent)).collect();
            let line = |node| std::iter::successors(Some(node), |&node| (node != TOP).then(|| forest.parent(node)));
            for &left in &nodes {
                for &right in &nodes {
                    let shared = line(left).find(|&node| line(right).any(|other| other == node));
                    prop_assert_eq!(Some(forest.common_ancestor(left, right)), shared);
                    prop_assert_eq!(forest.contains(left, right), shared == Some(left));
                }
            }
        }
    }
}
