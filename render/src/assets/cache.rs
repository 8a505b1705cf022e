//! Values made from shared data, kept for as long as the program holds that data.

use std::collections::HashMap;
use std::sync::{Arc, Weak};

/// Finds a value by the address of the data that it was made from.
///
/// An entry cannot go stale: its `Weak` stops the address from being reused, and makes
/// `Arc::make_mut` move the data before anyone edits it.
pub(crate) struct Cache<V> {
    entries: HashMap<usize, (Box<dyn Held>, V)>,
}

/// A `Weak` to data of any type.
trait Held: Send + Sync {
    fn is_held(&self) -> bool;
}

impl<T: ?Sized + Send + Sync> Held for Weak<T> {
    fn is_held(&self) -> bool {
        self.strong_count() > 0
    }
}

impl<V> Default for Cache<V> {
    fn default() -> Self {
        Self { entries: HashMap::new() }
    }
}

impl<V: Clone> Cache<V> {
    pub fn get<K: ?Sized>(&self, key: &Arc<K>) -> Option<V> {
        self.entries.get(&Arc::as_ptr(key).addr()).map(|(_, value)| value.clone())
    }

    /// Returns the value.
    pub fn insert<K: ?Sized + Send + Sync + 'static>(&mut self, key: &Arc<K>, value: V) -> V {
        self.entries.insert(Arc::as_ptr(key).addr(), (Box::new(Arc::downgrade(key)), value.clone()));
        value
    }

    pub fn values(&self) -> impl Iterator<Item = &V> {
        self.entries.values().map(|(_, value)| value)
    }

    /// Frees whatever was made from data that nobody holds any more.
    pub fn sweep(&mut self) {
        self.entries.retain(|_, (key, _)| key.is_held());
    }
}
