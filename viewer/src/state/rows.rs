//! The scene tree as a flat list, so that a panel can lay out only the rows in sight.

use motorcade_ecss::{Entity, Name, Scene};
use std::collections::HashMap;

/// A scene with more nodes than this starts with its branches closed.
const SMALL_SCENE: usize = 200;

#[derive(Clone, Copy)]
pub(crate) struct Row {
    pub entity: Entity,
    pub depth: usize,
    /// `None` for a leaf.
    pub open: Option<bool>,
}

pub(crate) struct Rows {
    /// Unless it is empty, the rows are the nodes whose names hold this.
    pub search: String,
    /// An entity for the panel to scroll to.
    pub wanted: Option<Entity>,
    open: HashMap<Entity, bool>,
    open_by_default: bool,
    list: Option<Vec<Row>>,
}

impl Rows {
    pub fn new(scene: &Scene) -> Self {
        let open_by_default = scene.len() <= SMALL_SCENE;
        Self { search: String::new(), wanted: None, open: HashMap::new(), open_by_default, list: None }
    }

    /// Call this when the tree or the search may have changed.
    pub fn forget(&mut self) {
        self.list = None;
    }

    pub fn set_open(&mut self, entity: Entity, open: bool) {
        self.open.insert(entity, open);
        self.forget();
    }

    pub fn reveal(&mut self, scene: &Scene, entity: Entity) {
        scene.ancestors(entity).into_iter().flatten().for_each(|ancestor| self.set_open(ancestor, true));
        self.wanted = Some(entity);
    }

    pub fn list(&mut self, scene: &Scene) -> &[Row] {
        if self.list.is_none() {
            self.list = Some(if self.search.is_empty() { self.unfolded(scene) } else { self.found(scene) });
        }
        self.list.as_deref().unwrap_or_default()
    }

    /// Walks depth first, and never into a closed branch.
    fn unfolded(&self, scene: &Scene) -> Vec<Row> {
        let (mut rows, mut waiting) = (vec![], Vec::from_iter(scene.roots().map(|root| (root, 0))));
        waiting.reverse();
        while let Some((entity, depth)) = waiting.pop() {
            let mut children = scene.children(entity).into_iter().flatten().peekable();
            let open = children.peek().map(|_| *self.open.get(&entity).unwrap_or(&self.open_by_default));
            rows.push(Row { entity, depth, open });
            if open == Some(true) {
                let first = waiting.len();
                waiting.extend(children.map(|child| (child, depth + 1)));
                waiting[first..].reverse();
            }
        }
        rows
    }

    fn found(&self, scene: &Scene) -> Vec<Row> {
        let (search, names) = (self.search.to_lowercase(), scene.components().view::<&Name>());
        let matches = |name: &Name| name.0.to_lowercase().contains(&search);
        (scene.depth_first(None).into_iter().flatten())
            .filter(|&(entity, _)| names.get(entity).is_some_and(matches))
            .map(|(entity, _)| Row { entity, depth: 0, open: None })
            .collect()
    }
}
