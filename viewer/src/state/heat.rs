//! Meshes coloured by how far each vertex is from itself on the other side.

use motorcade_ecss::{Entity, Scene};
use motorcade_model::Mesh;
use motorcade_motion::HeatMap;
use std::sync::Arc;

#[derive(Default)]
pub(crate) struct Heat {
    /// The largest distance since the settings last changed. It gets the hottest colour, so frames compare.
    pub hottest: f64,
    meshes: Vec<(Entity, Arc<Mesh>)>,
}

impl Heat {
    /// `gaps` has a distance for each vertex of each entity's mesh, primitive by primitive.
    pub fn paint(&mut self, scene: &Scene, gaps: &[(Entity, Vec<f64>)]) {
        self.hottest = gaps.iter().flat_map(|(_, gaps)| gaps).copied().fold(self.hottest, f64::max);
        let painted = |(entity, gaps): &(Entity, Vec<f64>)| {
            let mut colors = gaps.iter().map(|gap| HeatMap::color(gap / self.hottest));
            let mut mesh = Mesh::clone(&*scene.components().get::<&Arc<Mesh>>(*entity).ok()?);
            for primitive in &mut mesh.primitives {
                primitive.paint(colors.by_ref().take(primitive.positions.len()));
            }
            Some((*entity, Arc::new(mesh)))
        };
        self.meshes = gaps.iter().filter_map(painted).collect();
    }

    /// Runs `draw` with the coloured meshes in the scene, and then puts the scene's own back.
    pub fn during<T>(&mut self, scene: &Scene, draw: impl FnOnce() -> T) -> T {
        self.exchange(scene);
        let drawn = draw();
        self.exchange(scene);
        drawn
    }

    fn exchange(&mut self, scene: &Scene) {
        for (entity, other) in &mut self.meshes {
            if let Ok(mut mesh) = scene.components().get::<&mut Arc<Mesh>>(*entity) {
                std::mem::swap(&mut *mesh, other);
            }
        }
    }
}
