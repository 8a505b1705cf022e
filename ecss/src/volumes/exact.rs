//! The least box around a whole scene.

use super::Geometry;
use super::bounds::Bounds;
use crate::error::SceneError;
use crate::scene::Scene;
use hecs::Entity;
use motorcade_model::Mesh;
use std::collections::HashMap;
use std::sync::Arc;

impl Scene {
    /// The least box around every vertex of every mesh at the last update, or `None` if there is none.
    ///
    /// This visits each vertex that may lie on it. [`Volumes`](crate::Volumes) gives looser boxes far sooner.
    pub fn bounds(&self) -> Result<Option<Bounds>, SceneError> {
        let (mut bounds, mut at_rest) = (Bounds::EMPTY, HashMap::new());
        for (entity, (mesh, weights, skin)) in &mut self.components().query::<(Entity, Geometry)>() {
            // Most rigid copies of a mesh lie wholly inside what has been found.
            if weights.is_none() && skin.is_none() && Arc::strong_count(mesh) > 1 {
                let rest = at_rest.entry(Arc::as_ptr(mesh)).or_insert_with(|| around_positions(mesh));
                let world = self.world(entity)?;
                if rest.is_some_and(|rest| bounds.contains(&rest.transformed(&world))) {
                    continue;
                }
            }
            self.for_each_vertex(entity, |position| bounds = bounds.including(position))?;
        }
        Ok(bounds.occupied())
    }
}

fn around_positions(mesh: &Mesh) -> Option<Bounds> {
    let positions = mesh.primitives.iter().flat_map(|primitive| primitive.positions.iter());
    Bounds::around(positions.map(|position| position.as_dvec3())).occupied()
}
