//! Finding the node that a skin's file named as its `skeleton`, wherever in the model that node is now.

use super::{Key, key, origin};
use crate::formats::gltf::carried::Source;
use crate::formats::gltf::json::Whole;
use crate::model::Model;
use std::collections::BTreeMap;
use std::ops::Range;

pub struct Skeletons {
    /// Where each node's subtree lies in a depth-first order.
    subtrees: Vec<Range<usize>>,
    /// The nodes that were skeletons, by their origin and then that order. A scene may hold many copies of one.
    candidates: BTreeMap<(Key, usize), usize>,
}

impl Skeletons {
    pub fn new(model: &Model) -> Self {
        let subtrees = subtrees(model);
        let candidates = model.nodes.iter().enumerate().filter_map(|(at, node)| {
            let (source, index) = origin(node, |places| places.node)?;
            Some(((key("skeleton", source, index), subtrees[at].start), at))
        });
        Self { candidates: candidates.collect(), subtrees }
    }

    /// The model's node that was this one of `source`, if it is the root or an ancestor of all the joints.
    pub fn find(&self, source: &Source, Whole(index): Whole, joints: &[usize]) -> Option<usize> {
        let origin = key("skeleton", source, index);
        let place = |joint: usize| self.subtrees[joint].start;
        let (_, &at) = self.candidates.range((origin, 0)..=(origin, place(*joints.first()?))).next_back()?;
        joints.iter().all(|&joint| self.subtrees[at].contains(&place(joint))).then_some(at)
    }
}

fn subtrees(model: &Model) -> Vec<Range<usize>> {
    let mut sizes = vec![1; model.nodes.len()];
    for (at, node) in model.nodes.iter().enumerate().rev() {
        if let Some(parent) = node.parent {
            sizes[parent] += sizes[at];
        }
    }
    // Each range grows as its node's children are placed.
    let (mut subtrees, mut end_of_roots) = (Vec::<Range<usize>>::with_capacity(sizes.len()), 0);
    for (node, size) in model.nodes.iter().zip(sizes) {
        let end = node.parent.map_or(&mut end_of_roots, |parent| &mut subtrees[parent].end);
        let start = std::mem::replace(end, *end + size);
        subtrees.push(start..start + 1);
    }
    subtrees
}
