//! Which item of one module is which of the other.

use std::collections::VecDeque;

use foldhash::HashMap;

use crate::hash::hash;
use crate::subject::Item;

/// An item, and the digest of its outline.
pub type Digested = (Item, u64);

/// Ways to tell that two items are one, the surest first. `None` means that a way does not apply.
const CLUES: [fn(&Digested) -> Option<u64>; 5] = [
    |(item, digest)| Some(hash((&item.name, digest))),
    |(item, _)| item.stem.is_none().then(|| hash(&item.name)),
    |(item, digest)| Some(hash((item.stem.as_ref()?, digest))),
    |(item, _)| Some(hash(&item.name)),
    |(item, _)| item.stem.as_ref().filter(|stem| !stem.is_empty()).map(hash),
];

/// Every item of both sides, with its partner if it has one: first those of the newer module, in its order.
pub fn match_up(before: &[Digested], after: &[Digested]) -> Vec<[Option<usize>; 2]> {
    let (mut partners, mut is_taken) = (vec![None; after.len()], vec![false; before.len()]);
    for clue in CLUES {
        let key = |digested: &Digested| Some((digested.0.handle.kind, clue(digested)?));
        let mut waiting: HashMap<_, VecDeque<usize>> = HashMap::default();
        for (index, old) in before.iter().enumerate().filter(|&(index, _)| !is_taken[index]) {
            key(old).into_iter().for_each(|key| waiting.entry(key).or_default().push_back(index));
        }
        for (new, partner) in after.iter().zip(&mut partners).filter(|(_, partner)| partner.is_none()) {
            *partner = key(new).and_then(|key| waiting.get_mut(&key)?.pop_front());
            partner.iter().for_each(|&index| is_taken[index] = true);
        }
    }
    let removed = (0..before.len()).filter(|&index| !is_taken[index]).map(|index| [Some(index), None]);
    partners.into_iter().zip(0..).map(|(partner, index)| [partner, Some(index)]).chain(removed).collect()
}
