//! The shape of a skeleton: its branches, and which of them are left and right of each other.

use super::name::{Name, Side};
use glam::DVec3;
use motorcade_model::Skeleton;
use std::collections::{HashMap, VecDeque};

/// With no names to go by, two branches are a pair if their lengths are within this fraction.
const SAME_LENGTH: f64 = 0.1;

pub struct Tree<'a> {
    pub skeleton: &'a Skeleton,
    pub names: Vec<Name>,
    /// In the rest pose's world.
    pub positions: Vec<DVec3>,
    /// The last list is of the roots.
    pub children: Vec<Vec<usize>>,
    /// How many joints each has at and below it, and how long its longest branch is, from its parent.
    pub sizes: Vec<usize>,
    pub lengths: Vec<f64>,
    /// Each joint's counterpart on the other side.
    pub partners: Vec<Option<usize>>,
}

impl<'a> Tree<'a> {
    pub fn new(skeleton: &'a Skeleton) -> Self {
        let (count, parents) = (skeleton.len(), skeleton.parents());
        let positions =
            Vec::from_iter(skeleton.worlds(skeleton.rest()).iter().map(|world| world.translation));
        let (mut children, mut sizes, mut lengths) =
            (vec![vec![]; count + 1], vec![1; count], vec![0.0_f64; count]);
        parents.iter().enumerate().for_each(|(joint, parent)| children[parent.unwrap_or(count)].push(joint));
        for (joint, parent) in parents.iter().enumerate().rev() {
            if let &Some(parent) = parent {
                lengths[joint] += positions[joint].distance(positions[parent]);
                (sizes[parent], lengths[parent]) =
                    (sizes[parent] + sizes[joint], lengths[parent].max(lengths[joint]));
            }
        }
        let names =
            skeleton.names().iter().map(|name| name.as_deref().map(Name::new).unwrap_or_default()).collect();
        let mut tree =
            Self { skeleton, names, positions, children, sizes, lengths, partners: vec![None; count] };
        tree.find_partners();
        tree
    }

    fn find_partners(&mut self) {
        let (count, has_sides) = (self.names.len(), self.names.iter().any(|name| name.side.is_some()));
        for parent in [count].into_iter().chain(0..count) {
            let own = self.children[parent].clone();
            match self.partners.get(parent).copied().flatten() {
                Some(other) if other > parent => self.pair(&own, &self.children[other].clone()),
                Some(_) => {}
                None if has_sides => {
                    let on = |side| {
                        Vec::from_iter(
                            own.iter().copied().filter(|&child| self.names[child].side == Some(side)),
                        )
                    };
                    self.pair(&on(Side::Left), &on(Side::Right));
                }
                None if parent < count => self.pair_by_shape(own),
                None => {}
            }
        }
    }

    /// Pairs by the whole name, then by the name without its digits, and then by the number of joints below.
    fn pair(&mut self, lefts: &[usize], rights: &[usize]) {
        let keys: [fn(&Self, usize) -> String; 3] = [
            |tree, joint| tree.names[joint].key.clone(),
            |tree, joint| tree.names[joint].stem.clone(),
            |tree, joint| tree.sizes[joint].to_string(),
        ];
        for key in keys {
            let mut waiting = HashMap::<_, VecDeque<_>>::new();
            for &right in rights.iter().filter(|&&right| self.partners[right].is_none()) {
                waiting.entry(key(self, right)).or_default().push_back(right);
            }
            for &left in lefts {
                if self.partners[left].is_none()
                    && let Some(right) = waiting.get_mut(&key(self, left)).and_then(VecDeque::pop_front)
                {
                    (self.partners[left], self.partners[right]) = (Some(right), Some(left));
                }
            }
        }
    }

    fn pair_by_shape(&mut self, mut branches: Vec<usize>) {
        branches.retain(|&branch| self.sizes[branch] > 2);
        branches.sort_by(|&a, &b| {
            self.sizes[a].cmp(&self.sizes[b]).then(self.lengths[a].total_cmp(&self.lengths[b]))
        });
        let misfit = |&[a, b]: &[usize; 2]| {
            if self.sizes[a] == self.sizes[b] { self.lengths[b] / self.lengths[a] - 1.0 } else { 1.0 }
        };
        let mut pairs = Vec::from_iter(branches.array_windows().filter(|pair| misfit(pair) < SAME_LENGTH));
        pairs.sort_by(|a, b| misfit(a).total_cmp(&misfit(b)));
        for &[a, b] in pairs {
            if self.partners[a].is_none() && self.partners[b].is_none() {
                (self.partners[a], self.partners[b]) = (Some(b), Some(a));
            }
        }
    }

    /// The pairs of joints that hang from the middle of the body.
    pub fn limb_roots(&self) -> impl Iterator<Item = [usize; 2]> {
        let is_central = |joint: &usize| {
            self.skeleton.parents()[*joint].is_none_or(|parent| self.partners[parent].is_none())
        };
        (0..self.names.len())
            .filter(is_central)
            .filter_map(|joint| Some([joint, self.partners[joint].filter(|&other| other > joint)?]))
    }

    /// The step between a joint and its partner, or between the first pair below them that are apart.
    pub fn first_gap(&self, one: usize) -> DVec3 {
        let mut gaps = self
            .branch(one)
            .filter_map(|joint| Some(self.positions[joint] - self.positions[self.partners[joint]?]));
        gaps.find(|gap| gap.length() > 1e-3 * self.lengths[one]).unwrap_or_default()
    }

    pub fn longest_child(&self, joint: usize) -> Option<usize> {
        let rank = |&child: &usize| (!self.names[child].is_helper, self.lengths[child]);
        self.children[joint]
            .iter()
            .copied()
            .max_by(|a, b| rank(a).0.cmp(&rank(b).0).then(rank(a).1.total_cmp(&rank(b).1)))
    }

    /// A joint, and the longest line of joints below it.
    pub fn branch(&self, joint: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(joint), |&joint| self.longest_child(joint))
    }

    /// A joint, and those above it.
    pub fn ancestry(&self, joint: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(joint), |&joint| self.skeleton.parents()[joint])
    }

    /// The lowest joint that both are at or below.
    pub fn fork(&self, [mut a, mut b]: [usize; 2]) -> Option<usize> {
        // A parent's index is the lower.
        while a != b {
            (a, b) = (a.min(b), self.skeleton.parents()[a.max(b)]?);
        }
        Some(a)
    }

    /// A joint and all below it, parents first.
    pub fn subtree(&self, joint: usize) -> Vec<usize> {
        let (mut joints, mut done) = (vec![joint], 0);
        while let Some(&next) = joints.get(done) {
            joints.extend(&self.children[next]);
            done += 1;
        }
        joints
    }
}
