//! Nested lists that compare, print and drop without recursing on their depth.

use super::value::Value;
use std::collections::HashSet;
use std::fmt;
use std::ops::Deref;
use std::sync::Arc;

/// A shared list of values. It derefs to a slice, and is made by `collect`.
///
/// ```
/// use motorcade_ecss::graph::{List, Value};
///
/// let list: List = [1.0, 2.0, 3.0].map(Value::Number).into_iter().collect();
/// assert_eq!(list[2], Value::Number(3.0));
/// assert_eq!(Value::List(list).cast(), Ok(glam::DVec3::new(1.0, 2.0, 3.0)));
/// ```
#[derive(Clone, Default)]
pub struct List(Arc<Vec<Value>>);

impl List {
    /// Whether one is a clone of the other.
    pub(super) fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    /// Its items, if nothing else shares them.
    fn take_items(&mut self) -> Vec<Value> {
        Arc::get_mut(&mut self.0).map(std::mem::take).unwrap_or_default()
    }

    fn write(&self, out: &mut fmt::Formatter, levels: usize) -> fmt::Result {
        let shown = if levels == 0 { 0 } else { self.len().min(8) };
        let mut list = out.debug_list();
        for item in &self[..shown] {
            list.entry(&fmt::from_fn(|out| match item {
                Value::List(inner) => inner.write(out, levels - 1),
                _ => write!(out, "{item}"),
            }));
        }
        if shown < self.len() { list.finish_non_exhaustive() } else { list.finish() }
    }
}

impl Deref for List {
    type Target = [Value];

    fn deref(&self) -> &[Value] {
        &self.0
    }
}

impl FromIterator<Value> for List {
    fn from_iter<I: IntoIterator<Item = Value>>(items: I) -> Self {
        Self(Arc::new(items.into_iter().collect()))
    }
}

impl Drop for List {
    fn drop(&mut self) {
        let mut doomed = self.take_items();
        while let Some(item) = doomed.pop() {
            if let Value::List(mut inner) = item {
                doomed.append(&mut inner.take_items());
            }
        }
    }
}

/// Each pair of lists is compared once, since a list that holds another twice doubles in size at each level.
impl PartialEq for List {
    fn eq(&self, other: &Self) -> bool {
        let (mut waiting, mut seen) = (vec![(self, other)], HashSet::new());
        while let Some((a, b)) = waiting.pop() {
            if a.len() != b.len() {
                return false;
            }
            if seen.insert((Arc::as_ptr(&a.0), Arc::as_ptr(&b.0))) {
                for pair in a.iter().zip(b.iter()) {
                    match pair {
                        (Value::List(a), Value::List(b)) => waiting.push((a, b)),
                        (a, b) if a != b => return false,
                        _ => {}
                    }
                }
            }
        }
        true
    }
}

/// The first few items of the first few levels.
impl fmt::Debug for List {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.write(out, 3)
    }
}
