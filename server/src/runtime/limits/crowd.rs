//! Counts who is in, for as long as they hold a pass.

use std::{
    collections::{HashMap, hash_map::Entry},
    hash::Hash,
    sync::Arc,
};

use parking_lot::Mutex;

type Counts<K> = Arc<Mutex<HashMap<K, u32>>>;

pub struct Crowd<K> {
    most: u32,
    counts: Counts<K>,
}

pub struct Pass<K: Copy + Eq + Hash> {
    key: K,
    counts: Counts<K>,
    /// How far beyond the limit this one came in. Those who are to be refused count too, until they have gone.
    pub excess: u32,
}

impl<K: Copy + Eq + Hash> Crowd<K> {
    pub fn new(most: u32) -> Self {
        Self { most, counts: Counts::default() }
    }

    pub fn enter(&self, key: K) -> Pass<K> {
        let count = *self.counts.lock().entry(key).and_modify(|count| *count += 1).or_insert(1);
        Pass { key, counts: self.counts.clone(), excess: count.saturating_sub(self.most) }
    }

    pub fn count(&self, key: K) -> u32 {
        self.counts.lock().get(&key).copied().unwrap_or(0)
    }
}

impl<K: Copy + Eq + Hash> Drop for Pass<K> {
    fn drop(&mut self) {
        if let Entry::Occupied(mut count) = self.counts.lock().entry(self.key) {
            *count.get_mut() -= 1;
            if *count.get() == 0 {
                count.remove();
            }
        }
    }
}
