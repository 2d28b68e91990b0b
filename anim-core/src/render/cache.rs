use std::hash::Hash;
use std::sync::Arc;

use rustc_hash::FxHashMap;

/// Results that are kept for as long as every frame asks for them.
pub(super) struct Cache<K, V: ?Sized> {
    entries: FxHashMap<K, Entry<V>>,
}

struct Entry<V: ?Sized> {
    value: Arc<V>,
    used: bool,
}

impl<K: Hash + Eq, V: ?Sized> Cache<K, V> {
    pub fn get(&mut self, key: K, make: impl FnOnce(&K) -> Arc<V>) -> Arc<V> {
        let fresh = |key: &K| Entry { value: make(key), used: true };
        let entry = self.entries.entry(key).or_insert_with_key(fresh);
        entry.used = true;
        Arc::clone(&entry.value)
    }

    pub fn end_frame(&mut self) {
        self.entries.retain(|_, entry| std::mem::take(&mut entry.used));
        self.entries.shrink_to(self.entries.len() * 4);
    }
}

impl<K, V: ?Sized> Default for Cache<K, V> {
    fn default() -> Self {
        Self { entries: FxHashMap::default() }
    }
}
