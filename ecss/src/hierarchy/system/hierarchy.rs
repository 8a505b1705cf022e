//! What a system composes, and what has changed since it last did.

use crate::hierarchy::locals::Locals;
use crate::hierarchy::tree::{Node, Tree};

pub(crate) struct Hierarchy {
    pub tree: Tree,
    pub locals: Locals,
    /// The system's layout is out of date.
    pub reshaped: bool,
    /// The nodes that were spawned, reparented or despawned, unless the layout must be made afresh.
    pub moved: Option<Vec<Node>>,
    pub all_dirty: bool,
}

impl Hierarchy {
    pub fn new() -> Self {
        Self { tree: Tree::new(), locals: Locals::new(), reshaped: true, moved: None, all_dirty: false }
    }

    /// Notes that a node, with all below it, has joined the tree, left it or changed its parent.
    #[inline]
    pub fn note_move(&mut self, node: Node) {
        /// Sorting out more moves than one for this many nodes takes longer than a whole layout.
        const NODES_PER_MOVE: usize = 16;
        self.reshaped = true;
        match &mut self.moved {
            Some(moved) if moved.len() * NODES_PER_MOVE < self.tree.capacity() => moved.push(node),
            _ => self.moved = None,
        }
    }

    /// Makes the next system lay the whole tree out.
    pub fn discard_layout(&mut self) {
        (self.reshaped, self.moved) = (true, None);
    }

    pub fn forget_changes(&mut self) {
        self.locals.forget_changes();
        self.moved.get_or_insert_default().clear();
        (self.reshaped, self.all_dirty) = (false, false);
    }
}
