//! Finding the lanes whose local transforms were written.

use super::Composer;
use crate::hierarchy::locals::Locals;
use crate::hierarchy::system::hierarchy::Hierarchy;
use crate::hierarchy::system::leaves::Leaf;
use crate::hierarchy::system::slots::Slots;
use crate::hierarchy::system::tile::Tile;
use crate::hierarchy::tree::{Node, Tree};
use motorcade_ga::Representation;
use motorcade_ga::Transform;

/// With more slots than this for each write, few writes share a block.
const SLOTS_PER_SCATTERED_WRITE: usize = 32;

impl<T: Representation> Composer<T> {
    /// Marks the lanes that were written, and says whether there were any.
    /// Scattered leaves are composed at once instead.
    pub(super) fn take_writes(&mut self, hierarchy: &Hierarchy, changed: usize) -> bool {
        let Hierarchy { tree, locals, reshaped, all_dirty, .. } = hierarchy;
        let scattered = changed * SLOTS_PER_SCATTERED_WRITE < self.slots.len()
            && !(*reshaped || *all_dirty || locals.relocated() || locals.stretch_changed());
        if !scattered {
            mark(locals.changed_singly(), &self.slots, &mut self.rewritten);
            return changed > 0;
        }
        let mut marked = false;
        for node in locals.changed_singly() {
            if let Some(leaf) = self.as_leaf(node, tree, locals) {
                if self.leaves.push(leaf) {
                    self.compose_leaves(locals);
                }
            } else {
                mark([node].into_iter(), &self.slots, &mut self.rewritten);
                marked = true;
            }
        }
        if !self.leaves.is_empty() {
            self.compose_leaves(locals);
        }
        marked
    }

    /// `node`, if it is a leaf that can be composed apart from its block.
    #[inline]
    fn as_leaf(&self, node: Node, tree: &Tree, locals: &Locals) -> Option<Leaf> {
        let (slot, parent_slot) = (self.slots.of(node), self.slots.of(tree.parent(node)));
        if tree.has_children(node) {
            return None;
        }
        let tile = self.tile_of(slot)?;
        let Tile { worlds_current, stretched, .. } = &self.tiles[tile];
        let apart = *worlds_current && !stretched.contains(slot - self.tile_starts[tile] as usize);
        apart.then(|| Leaf { place: locals.place(node), tile, slot, parent_slot })
    }

    /// A leaf whose parent has moved too is composed again later, with its block.
    fn compose_leaves(&mut self, locals: &Locals) {
        let now = Some(self.stamper.next());
        for (slot, matrix) in self.leaves.compose(locals, &self.trunk, &mut self.tiles) {
            self.matrices[slot] = matrix;
            self.stamps[self.slots.block_and_lane(slot).0] = now;
            if let Some(narrow) = self.narrowed.get_mut(slot) {
                *narrow = matrix.cast();
            }
        }
    }
}

/// Sets each node's lane. Out of line, the loop keeps everything in registers.
#[inline(never)]
fn mark(nodes: impl Iterator<Item = Node>, slots: &Slots, rewritten: &mut [u16]) {
    nodes.for_each(|node| {
        let (block, lane) = slots.block_and_lane(slots.of(node));
        rewritten[block] |= 1 << lane;
    });
}
