//! Typed ids, and the containers that they index.

use std::fmt;
use std::hash::{BuildHasher, Hash, Hasher};
use std::marker::PhantomData;
use std::num::NonZeroU32;
use std::ops::{Index, IndexMut};

use foldhash::fast::RandomState;
use hashbrown::HashTable;

/// The position of a `T` in its container. It is kept counted from one, so that an optional id takes no more room.
pub struct Id<T: ?Sized>(NonZeroU32, PhantomData<fn(&T)>);

impl<T: ?Sized> Id<T> {
    #[inline(always)]
    pub const fn new(index: usize) -> Self {
        Self(NonZeroU32::MIN.saturating_add(index as u32), PhantomData)
    }

    #[inline(always)]
    pub const fn index(self) -> usize {
        self.0.get() as usize - 1
    }
}

// Deriving these would demand the same of `T`.
impl<T: ?Sized> Copy for Id<T> {}
impl<T: ?Sized> Eq for Id<T> {}
impl<T: ?Sized> Clone for Id<T> {
    fn clone(&self) -> Self {
        *self
    }
}
impl<T: ?Sized> PartialEq for Id<T> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}
impl<T: ?Sized> Ord for Id<T> {
    fn cmp(&self, other: &Self) -> std::cmp::Ordering {
        self.0.cmp(&other.0)
    }
}
impl<T: ?Sized> PartialOrd for Id<T> {
    fn partial_cmp(&self, other: &Self) -> Option<std::cmp::Ordering> {
        Some(self.cmp(other))
    }
}
impl<T: ?Sized> Hash for Id<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.hash(state);
    }
}
impl<T: ?Sized> fmt::Debug for Id<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{}", self.index())
    }
}

/// A vector indexed by [`Id`].
#[derive(Clone, Debug)]
pub struct Arena<T>(Vec<T>);

impl<T> Default for Arena<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T> Arena<T> {
    #[inline(always)]
    pub fn push(&mut self, item: T) -> Id<T> {
        self.0.push(item);
        Id::new(self.0.len() - 1)
    }

    /// The id that the next `push` returns.
    #[inline(always)]
    pub fn next_id(&self) -> Id<T> {
        Id::new(self.0.len())
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn ids(&self) -> impl DoubleEndedIterator<Item = Id<T>> + ExactSizeIterator + Clone + use<T> {
        (0..self.0.len()).map(Id::new)
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (Id<T>, &T)> + ExactSizeIterator + Clone {
        self.0.iter().enumerate().map(|(index, item)| (Id::new(index), item))
    }

    pub fn items(&self) -> &[T] {
        &self.0
    }

    /// For readers, which reserve, patch and reuse their buffers.
    pub fn items_mut(&mut self) -> &mut Vec<T> {
        &mut self.0
    }
}

impl<T> Index<Id<T>> for Arena<T> {
    type Output = T;
    #[inline(always)]
    fn index(&self, id: Id<T>) -> &T {
        &self.0[id.index()]
    }
}

impl<T> IndexMut<Id<T>> for Arena<T> {
    #[inline(always)]
    fn index_mut(&mut self, id: Id<T>) -> &mut T {
        &mut self.0[id.index()]
    }
}

/// A hash set of ids. Each entry keeps its hash, so that growing never visits the items.
#[derive(Default)]
pub struct IdTable {
    entries: HashTable<(u32, u32)>,
    hasher: RandomState,
}

impl IdTable {
    #[inline]
    pub fn hash(&self, item: impl Hash) -> u32 {
        self.hasher.hash_one(item) as u32
    }

    #[inline]
    pub fn hash_bytes(&self, bytes: &[u8]) -> u32 {
        let mut hasher = self.hasher.build_hasher();
        hasher.write(bytes);
        hasher.finish() as u32
    }

    /// The table reads both ends of a 64-bit hash.
    #[inline(always)]
    fn spread(hash: u32) -> u64 {
        u64::from(hash).wrapping_mul(0x9E37_79B9_7F4A_7C15)
    }

    #[inline]
    pub fn find(&self, hash: u32, is_it: impl Fn(usize) -> bool) -> Option<usize> {
        let entry = self.entries.find(Self::spread(hash), |&(other, index)| other == hash && is_it(index as usize));
        entry.map(|&(_, index)| index as usize)
    }

    pub fn insert(&mut self, hash: u32, index: usize) {
        self.entries.insert_unique(Self::spread(hash), (hash, index as u32), Self::hash_of);
    }

    /// Clearing costs as much as the table has room, which one large function must not fix for all the others.
    pub fn clear(&mut self) {
        let used = self.entries.len();
        self.entries.clear();
        self.entries.shrink_to(used.max(512), Self::hash_of);
    }

    fn hash_of(&(hash, _): &(u32, u32)) -> u64 {
        Self::spread(hash)
    }
}

/// An arena in which equal items share an id.
pub struct Interner<T> {
    arena: Arena<T>,
    table: IdTable,
}

impl<T> Default for Interner<T> {
    fn default() -> Self {
        Self { arena: Arena::default(), table: IdTable::default() }
    }
}

impl<T: Hash + Eq> Interner<T> {
    #[inline]
    pub fn intern(&mut self, item: T) -> Id<T> {
        let hash = self.table.hash(&item);
        if let Some(index) = self.table.find(hash, |index| self.arena.0[index] == item) {
            return Id::new(index);
        }
        self.table.insert(hash, self.arena.len());
        self.arena.push(item)
    }

    /// Adds an item that has an identity of its own, and that `intern` never returns.
    pub fn push_distinct(&mut self, item: T) -> Id<T> {
        self.arena.push(item)
    }

    /// Changes an item under all its users. `intern` no longer finds it, so its id may stop being unique.
    pub fn replace(&mut self, id: Id<T>, item: T) {
        self.arena[id] = item;
    }
}

impl<T> std::ops::Deref for Interner<T> {
    type Target = Arena<T>;
    fn deref(&self) -> &Arena<T> {
        &self.arena
    }
}

/// An interned list: equal lists have equal ids.
pub type List<T> = Id<[T]>;

impl<T> List<T> {
    pub const EMPTY: Self = Self::new(0);

    pub fn is_empty(self) -> bool {
        self == Self::EMPTY
    }
}

impl<T> Default for List<T> {
    fn default() -> Self {
        Self::EMPTY
    }
}

/// Interned lists, end to end in one pool.
pub struct Lists<T> {
    pool: Vec<T>,
    /// List `n` lies between bounds `n` and `n + 1`.
    bounds: Vec<u32>,
    table: IdTable,
}

impl<T> Default for Lists<T> {
    fn default() -> Self {
        Self { pool: Vec::new(), bounds: vec![0, 0], table: IdTable::default() }
    }
}

impl<T: Copy + Hash + Eq> Lists<T> {
    #[inline]
    pub fn intern(&mut self, items: &[T]) -> List<T> {
        if items.is_empty() {
            return List::EMPTY;
        }
        let hash = self.table.hash(items);
        if let Some(index) = self.table.find(hash, |index| self[Id::new(index)] == *items) {
            return Id::new(index);
        }
        self.table.insert(hash, self.len());
        self.push_distinct(items)
    }

    /// Adds a list that `intern` never returns.
    #[inline]
    pub fn push_distinct(&mut self, items: &[T]) -> List<T> {
        self.pool.extend_from_slice(items);
        self.bounds.push(self.pool.len() as u32);
        Id::new(self.len() - 1)
    }

    /// Adds the lists of another pool from `first` on, as lists that `intern` never returns.
    pub fn append_distinct(&mut self, other: &Self, first: usize) {
        let (old_start, new_start) = (other.bounds[first], self.pool.len() as u32);
        self.pool.extend_from_slice(&other.pool[old_start as usize..]);
        self.bounds.extend(other.bounds[first + 1..].iter().map(|bound| bound - old_start + new_start));
    }

    /// The items of all the lists.
    pub fn items(&self) -> &[T] {
        &self.pool
    }

    /// How many lists there are, the empty one included.
    pub(crate) fn len(&self) -> usize {
        self.bounds.len() - 1
    }
}

impl<T> Index<List<T>> for Lists<T> {
    type Output = [T];
    #[inline(always)]
    fn index(&self, list: List<T>) -> &[T] {
        &self.pool[self.bounds[list.index()] as usize..self.bounds[list.index() + 1] as usize]
    }
}
