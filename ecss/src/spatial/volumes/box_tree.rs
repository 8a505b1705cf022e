//! A bounding volume hierarchy with no pointers.
//!
//! The items are listed so that neighbours in space are neighbours in the list. Level 0 has a box for each item,
//! level 1 a box around each run of eight of those, and so on up to one box around all. Any order gives right
//! answers, and a good one gives them quickly.

use super::bounds::Bounds;
use std::ops::Range;

const FAN_OUT: usize = 8;

/// A node is a level, and an index in that level.
type Node = (usize, usize);

pub(super) struct BoxTree<T> {
    /// Where an item is `None`, its box is empty.
    items: Vec<Option<T>>,
    levels: Vec<Vec<Bounds>>,
    /// For each run of items, whether it has changed since the last refit.
    stale: Vec<bool>,
}

impl<T> Default for BoxTree<T> {
    fn default() -> Self {
        Self { items: vec![], levels: vec![vec![]], stale: vec![] }
    }
}

impl<T: Copy> BoxTree<T> {
    pub fn new(items: impl Iterator<Item = (T, Bounds)>) -> Self {
        let mut items: Vec<_> = items.collect();
        arrange(&mut items);
        let stale = vec![true; items.len().div_ceil(FAN_OUT)];
        let (items, boxes) = items.into_iter().map(|(item, bounds)| (Some(item), bounds)).unzip();
        let mut tree = Self { items, levels: vec![boxes], stale };
        tree.refit();
        tree
    }

    /// How many places there are, the vacant ones included.
    pub fn places(&self) -> usize {
        self.items.len()
    }

    pub fn get(&self, place: usize) -> Option<(T, Bounds)> {
        Some((self.items[place]?, self.levels[0][place]))
    }

    pub fn iter(&self) -> impl Iterator<Item = (T, Bounds)> {
        (0..self.places()).filter_map(|place| self.get(place))
    }

    /// Adds a vacant place at the end.
    pub fn add_place(&mut self) -> u32 {
        let place = self.places();
        self.items.push(None);
        self.levels[0].push(Bounds::EMPTY);
        self.stale.resize(place / FAN_OUT + 1, true);
        place as u32
    }

    /// Fills or vacates places. Call [`Self::refit`] before the next search.
    pub fn put(&mut self, placed: impl Iterator<Item = (u32, Option<(T, Bounds)>)>) {
        for (place, content) in placed.map(|(place, content)| (place as usize, content)) {
            self.items[place] = content.map(|(item, _)| item);
            self.levels[0][place] = content.map_or(Bounds::EMPTY, |(_, bounds)| bounds);
            self.stale[place / FAN_OUT] = true;
        }
    }

    /// Makes again the boxes above what has changed.
    pub fn refit(&mut self) {
        let (mut stale, mut level) = (self.stale.clone(), 0);
        self.stale.fill(false);
        while self.levels[level].len() > 1 {
            if level + 1 == self.levels.len() {
                self.levels.push(vec![]);
            }
            let (lower, upper) = self.levels.split_at_mut(level + 1);
            upper[0].resize(stale.len(), Bounds::EMPTY);
            for ((around, run), &stale) in upper[0].iter_mut().zip(lower[level].chunks(FAN_OUT)).zip(&stale) {
                if stale {
                    *around = run.iter().copied().fold(Bounds::EMPTY, Bounds::union);
                }
            }
            stale = stale.chunks(FAN_OUT).map(|run| run.contains(&true)).collect();
            level += 1;
        }
    }

    /// How many times over an inner box is filled by those in it, averaged in each level and then summed.
    /// It grows as neighbours in the list drift apart, whatever the size of the scene or of its largest item.
    pub fn looseness(&self) -> f64 {
        let diagonal =
            |bounds: &Bounds| bounds.occupied().map_or(0.0, |bounds| bounds.min.distance(bounds.max));
        let filling = |(run, around): (&[Bounds], &Bounds)| -> f64 {
            let whole = diagonal(around).max(f64::MIN_POSITIVE);
            run.iter().map(|bounds| (diagonal(bounds) / whole).powi(3)).sum()
        };
        let mean = |pair: &[Vec<Bounds>]| {
            pair[0].chunks(FAN_OUT).zip(&pair[1]).map(filling).sum::<f64>() / pair[1].len() as f64
        };
        self.levels[1..].windows(2).map(mean).sum()
    }

    /// A [looseness](Self::looseness) that scattered boxes reach only out of order. Sorted, a level adds about 1,
    /// and shuffled up to [`FAN_OUT`].
    pub fn great_looseness(&self) -> f64 {
        2.0 * self.levels.len().saturating_sub(2) as f64
    }

    /// Visits each item whose box a region `overlaps`. Below a box that it `contains`, nothing more is tested.
    pub fn search(
        &self,
        overlaps: impl Fn(&Bounds) -> bool,
        contains: impl Fn(&Bounds) -> bool,
        mut visit: impl FnMut(T),
    ) {
        self.descend(self.above_root(), &mut |node @ (level, _), bounds| {
            if !overlaps(bounds) {
                return false;
            }
            let whole = level == 0 || contains(bounds);
            if whole {
                self.items[self.span(node, 0)].iter().flatten().copied().for_each(&mut visit);
            }
            !whole
        });
    }

    /// Calls `enter` on each child of `node`, and goes on below those for which it is true.
    /// The tree is balanced, so this recurses at most a dozen deep.
    fn descend(&self, node: Node, enter: &mut impl FnMut(Node, &Bounds) -> bool) {
        for (child, bounds) in self.children(node) {
            if enter(child, &bounds) {
                self.descend(child, enter);
            }
        }
    }

    /// The least distance that `measure` gives any item, and what it found there.
    ///
    /// `reach` gives a distance that nothing in a box is nearer than, or `None` to skip the box.
    pub fn nearest<Found, E>(
        &self,
        reach: impl Fn(&Bounds) -> Option<f64>,
        mut measure: impl FnMut(T) -> Result<Option<(f64, Found)>, E>,
    ) -> Result<Option<(f64, Found)>, E> {
        let mut best: Option<(f64, Found)> = None;
        let mut waiting = vec![(0.0, self.above_root())];
        while let Some((distance, node @ (level, index))) = waiting.pop() {
            if best.as_ref().is_some_and(|best| best.0 <= distance) {
                continue;
            }
            if level > 0 {
                let first = waiting.len();
                waiting
                    .extend(self.children(node).filter_map(|(child, bounds)| Some((reach(&bounds)?, child))));
                // The nearest goes on top, because a hit in it may rule out the others.
                waiting[first..].sort_unstable_by(|a, b| b.0.total_cmp(&a.0));
            } else if let Some(item) = self.items[index] {
                best = nearer(best, measure(item)?);
            }
        }
        Ok(best)
    }

    /// A node whose only child is the root, if there is one.
    fn above_root(&self) -> Node {
        (self.levels.len(), 0)
    }

    fn children(&self, node @ (level, _): Node) -> impl Iterator<Item = (Node, Bounds)> {
        let boxes = &self.levels[level - 1];
        self.span(node, level - 1)
            .filter_map(move |index| Some(((level - 1, index), boxes[index].occupied()?)))
    }

    /// The indices that a node covers in a lower level.
    fn span(&self, (level, index): Node, lower: usize) -> Range<usize> {
        let width = FAN_OUT.pow((level - lower) as u32);
        index * width..((index + 1) * width).min(self.levels[lower].len())
    }
}

/// Whichever has the lesser distance.
pub(super) fn nearer<T>(a: Option<(f64, T)>, b: Option<(f64, T)>) -> Option<(f64, T)> {
    a.into_iter().chain(b).min_by(|a, b| a.0.total_cmp(&b.0))
}

/// Cuts the items in two across their longest axis, and then each part. A cut falls at a power of two,
/// so that the parts are the tree's runs.
fn arrange<T>(items: &mut [(T, Bounds)]) {
    if items.len() <= FAN_OUT {
        return;
    }
    let centres = Bounds::around(items.iter().map(|(_, bounds)| bounds.min.midpoint(bounds.max)));
    let (axis, cut) = ((centres.max - centres.min).max_position(), items.len().next_power_of_two() / 2);
    let along = |bounds: &Bounds| bounds.min[axis] + bounds.max[axis];
    items.select_nth_unstable_by(cut, |a, b| along(&a.1).total_cmp(&along(&b.1)));
    let (before, after) = items.split_at_mut(cut);
    arrange(before);
    arrange(after);
}

#[cfg(test)]
mod tests {
    use super::*;
    use glam::DVec3;

    #[test]
    fn shuffled_items_are_loose_beside_a_huge_one_and_at_any_scale() {
        let mut rng = fastrand::Rng::with_seed(1);
        let mut cloud = |size: f64| -> Vec<Bounds> {
            let speck = |_| Bounds::around([DVec3::new(rng.f64(), rng.f64(), rng.f64()) * size]);
            (0..5000).map(speck).chain([Bounds::around([DVec3::splat(-1e5), DVec3::splat(1e5)])]).collect()
        };
        let mut tree = BoxTree::new(cloud(3000.0).into_iter().enumerate());
        let (sorted, shuffled) = (tree.looseness(), cloud(100.0));
        let items: Vec<_> = tree.iter().map(|(item, _)| item).collect();
        tree.put((0..).zip(items).map(|(place, item)| (place, Some((item, shuffled[item])))));
        tree.refit();
        assert!(tree.looseness() > 2.0 * sorted, "{} against {sorted}", tree.looseness());
    }
}
