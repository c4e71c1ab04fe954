//! Keeps what was last used, in bounded memory.

use std::collections::HashMap;
use std::mem;
use std::sync::{Mutex, MutexGuard, PoisonError};

/// Values by chunk, in two generations. When the young one is full the old one is dropped, and
/// whatever is used in between has moved up.
#[derive(Debug)]
pub struct Cache<T> {
    max_bytes: usize,
    generations: Mutex<Generations<T>>,
}

#[derive(Debug)]
struct Generations<T> {
    young: HashMap<[i32; 2], (T, usize)>,
    young_bytes: usize,
    old: HashMap<[i32; 2], (T, usize)>,
}

impl<T: Clone> Cache<T> {
    /// Roughly what a key and its place in a table take.
    const ENTRY_BYTES: usize = 96;

    pub fn new(max_bytes: usize) -> Self {
        let generations = Generations {
            young: HashMap::new(),
            young_bytes: 0,
            old: HashMap::new(),
        };
        Self {
            max_bytes,
            generations: Mutex::new(generations),
        }
    }

    pub fn get(&self, chunk: [i32; 2]) -> Option<T> {
        let mut generations = self.lock();
        if let Some((value, _)) = generations.young.get(&chunk) {
            return Some(value.clone());
        }
        let (value, bytes) = generations.old.remove(&chunk)?;
        drop(generations);
        self.put(chunk, value.clone(), bytes);
        Some(value)
    }

    /// Keeps `value`, which owns `bytes`.
    pub fn put(&self, chunk: [i32; 2], value: T, bytes: usize) {
        let mut generations = self.lock();
        if generations.young_bytes > self.max_bytes / 2 {
            generations.old = mem::take(&mut generations.young);
            generations.young_bytes = 0;
        }
        generations.young_bytes += bytes + Self::ENTRY_BYTES;
        generations.young.insert(chunk, (value, bytes));
    }

    fn lock(&self) -> MutexGuard<'_, Generations<T>> {
        (self.generations.lock()).unwrap_or_else(PoisonError::into_inner)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_keeps_what_is_used_and_no_more_than_its_limit() {
        let cache = Cache::new(100_000);
        for index in 0..10_000 {
            cache.put([index, 0], index, 904);
            assert_eq!(cache.get([0, 0]), Some(0));
        }
        let kept = cache.lock();
        assert!((50..=102).contains(&(kept.young.len() + kept.old.len())));
    }
}
