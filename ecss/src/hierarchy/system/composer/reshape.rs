//! Laying out again only the tiles that a few spawns, reparents and despawns have touched.
//!
//! Each is made afresh in the first gap that holds it, or else after all the others.

use super::Composer;
use crate::hierarchy::system::layout::{LARGE_SUBTREE, TILE_NODES, TileRoot, lay_out_tiles};
use crate::hierarchy::system::tile::Tile;
use crate::hierarchy::tree::{Node, ORIGIN, Tree};
use motorcade_ga::Representation;
use motorcade_ga::simd::SimdLevel;
use motorcade_motion::compose::Plan;
use std::collections::BTreeSet;
use std::ops::Range;

impl<T: Representation> Composer<T> {
    /// Follows the `moved` nodes, and marks the new tiles as rewritten. It gives `None`, having changed
    /// nothing, if the whole tree is better laid out again.
    pub(super) fn reshape(&mut self, tree: &Tree, moved: &[Node], level: SimdLevel) -> Option<()> {
        let moved = BTreeSet::from_iter(moved.iter().copied());
        let stale = self.stale_tiles(tree, &moved)?;
        let stale_blocks: usize = stale.iter().map(|&tile| self.tiles[tile].plan.blocks.len()).sum();
        let used = self.tiles.iter().chain([&self.trunk]).map(|tile| tile.plan.blocks.len()).sum::<usize>();
        if 2 * stale_blocks > used || 4 * used < 3 * self.slots.blocks() {
            return None;
        }
        let old_roots = stale.iter().flat_map(|&tile| self.slots.roots_of(&self.tiles[tile].plan));
        let roots = (old_roots.filter(|node| !moved.contains(node)).chain(moved.iter().copied()))
            .filter(|&node| tree.occupant(node).is_some())
            .filter_map(|node| Some((node, self.slot_in_trunk(tree, tree.parent(node))?)))
            .map(|(node, parent_slot)| {
                // One that has grown far too large belongs in the trunk.
                let limit = 2 * LARGE_SUBTREE as usize;
                let size = tree.subtree(node).take(limit).count();
                (size < limit).then_some(TileRoot { node, parent_slot, size: size as u32 })
            })
            .collect::<Option<Vec<_>>>()?;

        for &tile in stale.iter().rev() {
            let blocks = self.tiles.remove(tile).plan.blocks;
            self.slots.vacate(blocks.clone());
            self.dirty[blocks].fill(false);
        }
        self.slots.keep(self.end_of_tiles(), tree);
        let plans = lay_out_tiles(tree, &mut self.slots, roots);
        let placed: Vec<_> = plans.into_iter().map(|plan| self.place(plan, level)).collect();
        self.slots.keep(self.end_of_tiles(), tree);
        self.fit_slots();
        placed.into_iter().for_each(|blocks| self.rewritten[blocks].fill(u16::MAX));
        Some(())
    }

    /// Moves a plan from beyond the tiles to its place among them, and returns its blocks.
    fn place(&mut self, mut plan: Plan, level: SimdLevel) -> Range<usize> {
        let (mut index, mut start, len) = (0, self.trunk.plan.blocks.end, plan.blocks.len());
        while let Some(next) = self.tiles.get(index).filter(|next| next.plan.blocks.start < start + len) {
            (index, start) = (index + 1, next.plan.blocks.end);
        }
        self.slots.move_back(std::mem::replace(&mut plan.blocks, start..start + len), start);
        self.tiles.insert(index, Tile::new(plan, level));
        start..start + len
    }

    fn end_of_tiles(&self) -> usize {
        self.tiles.last().unwrap_or(&self.trunk).plan.blocks.end
    }

    /// The tiles that a moved node has left or joined, or `None` if one has left the trunk.
    fn stale_tiles(&self, tree: &Tree, moved: &BTreeSet<Node>) -> Option<BTreeSet<usize>> {
        let mut stale = BTreeSet::new();
        for &node in moved {
            if let Some(slot) = self.slots.last_held(node) {
                stale.insert(self.tile_of(slot)?);
            }
            // A parent with no slot is new, and so has moved too.
            let parent = tree.occupant(node).and_then(|_| tree.occupant(tree.parent(node)));
            stale.extend(parent.and_then(|parent| self.tile_of(self.slots.find(parent)?)));
        }
        // Otherwise each update could leave a tiny tile behind.
        stale.extend(self.tiles.iter().position(|tile| tile.plan.parent_slots.len() < TILE_NODES as usize));
        Some(stale)
    }

    fn slot_in_trunk(&self, tree: &Tree, node: Node) -> Option<u32> {
        let slot = if node == ORIGIN { 0 } else { self.slots.find(tree.entity(node))? };
        self.tile_of(slot).is_none().then_some(slot as u32)
    }
}
