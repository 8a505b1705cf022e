//! A scene's meshes, grouped so that copies take one draw.

use crate::components::{Layer, MorphWeights, Skin};
use crate::error::SceneError;
use crate::scene::Scene;
use hecs::Entity;
use motorcade_model::Mesh;
use std::collections::HashMap;
use std::sync::Arc;

/// The copies of one mesh in a [`DrawList`](crate::DrawList) that have the same layer.
///
/// It holds no transforms, so making it reads none: they may be on the GPU.
///
/// ```
/// # use motorcade_ecss::{DrawList, Scene, Shape, View};
/// # use motorcade_ga::{Transform, pga::Motor};
/// # let (mut scene, here) = (Scene::new(), Motor::<f32>::identity());
/// let brick = Shape::Cuboid { size: [1.0; 3] }.mesh([0.6, 0.2, 0.1])?;
/// for _ in 0..3 {
///     scene.spawn_with(None, here, (brick.clone(),))?;
/// }
/// scene.update();
/// let batches = DrawList::new(&scene, &View::framing(&scene)?, [640, 480])?.batches;
/// assert_eq!((batches.len(), batches[0].entities.len()), (1, 3));
/// # Ok::<(), motorcade_ecss::SceneError>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Batch {
    /// It is drawn over lower layers.
    pub layer: Layer,
    /// The mesh, at rest.
    pub mesh: Arc<Mesh>,
    /// Whether each copy has a skin, or a morph weight other than zero. [`posed_primitives`](crate::SceneDrawing::posed_primitives) applies those.
    pub deformed: bool,
    /// The entity that each copy belongs to.
    pub entities: Vec<Entity>,
    /// Where each copy's world transform is in [`Scene::gpu_matrices`].
    pub slots: Vec<u32>,
}

/// Groups the entities that `layer_of` gives a layer, lowest layer first.
pub(super) fn gather(
    scene: &Scene,
    mut layer_of: impl FnMut(Entity) -> Option<Layer>,
) -> Result<Vec<Batch>, SceneError> {
    let mut batches = Batches { list: vec![], places: HashMap::new(), recent: [0; RECENT] };
    let mut query = scene.components().query::<(Entity, &Arc<Mesh>, Option<&MorphWeights>, Option<&Skin>)>();
    // Copies of a mesh tend to come together, and then need only one look-up.
    let (mut last, mut entities) = (None, &mut vec![]);
    for (entity, mesh, weights, skin) in &mut query {
        let Some(layer) = layer_of(entity) else { continue };
        let morphed = weights.is_some_and(|weights| weights.0.iter().any(|&weight| weight != 0.0));
        let deformed = morphed || skin.is_some();
        if last != Some((layer, Arc::as_ptr(mesh), deformed)) {
            last = Some((layer, Arc::as_ptr(mesh), deformed));
            entities = &mut batches.find(layer, mesh, deformed).entities;
        }
        entities.push(entity);
    }
    for batch in &mut batches.list {
        batch.slots = scene.system().slots_of(&batch.entities).map_err(SceneError::NotUpdated)?;
    }
    batches.list.sort_by_key(|batch| batch.layer);
    Ok(batches.list)
}

/// A prime, so that evenly spaced addresses leave different remainders.
const RECENT: usize = 251;

/// A list in order of first use, so that a scene always gives the same picture.
struct Batches {
    list: Vec<Batch>,
    places: HashMap<(Layer, *const Mesh, bool), usize>,
    /// The last place found for each remainder of a mesh's address. Hashing costs more than all the rest of a copy.
    recent: [usize; RECENT],
}

impl Batches {
    fn find(&mut self, layer: Layer, mesh: &Arc<Mesh>, deformed: bool) -> &mut Batch {
        let key = (layer, Arc::as_ptr(mesh), deformed);
        let recent = &mut self.recent[key.1.addr() % RECENT];
        let matches = |batch: &Batch| (batch.layer, Arc::as_ptr(&batch.mesh), batch.deformed) == key;
        if !self.list.get(*recent).is_some_and(matches) {
            *recent = *self.places.entry(key).or_insert_with(|| {
                self.list.push(Batch {
                    layer,
                    mesh: mesh.clone(),
                    deformed,
                    entities: vec![],
                    slots: vec![],
                });
                self.list.len() - 1
            });
        }
        &mut self.list[*recent]
    }
}
