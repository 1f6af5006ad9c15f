//! Sorting through one copy of the algorithm. Each use of std's sorts compiles to several kilobytes of its own, which
//! came to a fifteenth of the page's code.

use std::cmp::Ordering;

pub(crate) trait Sort<T> {
    /// A stable sort.
    fn order_by<K: Ord>(&mut self, key: impl Fn(&T) -> K);

    fn order(&mut self)
    where
        T: Ord;
}

impl<T> Sort<T> for [T] {
    fn order_by<K: Ord>(&mut self, key: impl Fn(&T) -> K) {
        let order = sorted_positions(self.len(), &|a, b| key(&self[a]).cmp(&key(&self[b])));
        rearrange(order, &mut |a, b| self.swap(a, b));
    }

    fn order(&mut self)
    where
        T: Ord,
    {
        let order = sorted_positions(self.len(), &|a, b| self[a].cmp(&self[b]));
        rearrange(order, &mut |a, b| self.swap(a, b));
    }
}

/// For each position, where its item stands now. Nothing if all are in place.
#[inline(never)]
fn sorted_positions(len: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<u32> {
    if (1..len).all(|at| compare(at - 1, at).is_le()) {
        return Vec::new();
    }
    let mut order: Vec<_> = (0..len as u32).collect();
    order.sort_by(|&a, &b| compare(a as usize, b as usize));
    order
}

/// Follows each cycle of the permutation once.
#[inline(never)]
fn rearrange(mut order: Vec<u32>, swap: &mut dyn FnMut(usize, usize)) {
    for first in 0..order.len() {
        let mut at = first;
        loop {
            let from = std::mem::replace(&mut order[at], at as u32) as usize;
            if from == first {
                break;
            }
            swap(at, from);
            at = from;
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #[test]
        fn agrees_with_the_stable_sort_of_std(mut ours: Vec<(bool, u8)>) {
            let mut theirs = ours.clone();
            ours.order_by(|item| item.0);
            theirs.sort_by_key(|item| item.0);
            prop_assert_eq!(&ours, &theirs);
            ours.order();
            theirs.sort();
            prop_assert_eq!(ours, theirs);
        }
    }
}
