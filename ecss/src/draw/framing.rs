//! A view chosen to show a whole scene.

use super::batch::{Batch, gather};
use super::bones::Bone;
use super::posed::SceneDrawing;
use super::visibility::Layers;
use crate::components::{Unframed, View, Window};
use crate::error::SceneError;
use crate::scene::Scene;
use crate::spatial::SceneGeometry;
use crate::spatial::volumes::Bounds;
use glam::{DAffine3, DVec3, Vec3Swizzles};
use hecs::Entity;
use motorcade_ga::GeometryError;
use motorcade_model::{Mesh, MeshError, Primitive, look};
use std::collections::HashSet;
use std::sync::Arc;

/// From the scene towards the eye: in front, to the right and a little above.
const TOWARDS_EYE: DVec3 = DVec3::new(0.7, 0.42, 1.0);
/// The eye's distance from the scene's centre, in radii of the scene.
const DISTANCE: f64 = 3.0;
/// How much larger than the scene the picture is.
const MARGIN: f64 = 1.08;

impl View {
    /// A three-quarter view in which the scene, as posed at its last update, just fills the
    /// picture's width or its height.
    pub fn framing(scene: &Scene) -> Result<Self, SceneError> {
        Self::framing_motion(|include| include(scene))
    }

    /// The same for a scene that moves: one view that holds every pose. `play` passes each to `include`, and
    /// is run twice.
    ///
    /// ```
    /// # use motorcade_ecss::{Scene, SceneError, Shape, View};
    /// # use motorcade_ga::{Transform, pga::Motor};
    /// # let mut scene = Scene::new();
    /// # let block = scene.spawn(Motor::<f32>::identity())?;
    /// # scene.insert(block, (Shape::Cuboid { size: [1.0; 3] }.mesh([1.0; 3])?,))?;
    /// let view = View::framing_motion(|include| {
    ///     [0.0_f32, 8.0].into_iter().try_for_each(|height| {
    ///         scene.set_local(block, Motor::from_translation([0.0, height, 0.0]))?;
    ///         scene.update();
    ///         include(&scene)
    ///     })
    /// })?;
    /// assert!(view.eye().y > 4.0);
    /// # Ok::<(), SceneError>(())
    /// ```
    pub fn framing_motion<E>(
        mut play: impl FnMut(&mut dyn FnMut(&Scene) -> Result<(), SceneError>) -> Result<(), E>,
    ) -> Result<Self, E> {
        // The least and greatest `measure` of the drawn vertices, or zeros if there are none.
        let mut extent = |measure: &dyn Fn(DVec3) -> DVec3| {
            let (mut min, mut max) = (DVec3::INFINITY, DVec3::NEG_INFINITY);
            play(&mut |scene| {
                for_each_drawn_vertex(scene, &mut |point| {
                    let value = measure(point);
                    (min, max) = (min.min(value), max.max(value));
                })
            })?;
            Ok(if min.x <= max.x { (min, max) } else { Default::default() })
        };
        let (min, max) = extent(&|point| point)?;
        let radius = if min == max { 1.0 } else { min.distance(max) / 2.0 };
        let eye = min.midpoint(max) + DISTANCE * radius * TOWARDS_EYE.normalize();
        let rotation = look(TOWARDS_EYE, DVec3::Y).expect("the eye is not straight above");

        // The vertices themselves, since the corners of their box would leave much empty space.
        let (low, high) = extent(&|point| {
            let seen = rotation * (point - eye);
            seen / -seen.z
        })?;
        let window = Window {
            centre: low.midpoint(high).xy(),
            half_size: (MARGIN * (high - low).xy() / 2.0).max([1e-3; 2].into()),
        };
        let near = (DISTANCE - MARGIN) * radius;
        Ok(Self { eye, rotation, window, perspective: true, near, far: f64::INFINITY })
    }
}

impl Bounds {
    /// The least box around what [`View::framing`] holds, or `None` if the scene shows nothing.
    pub fn framing(scene: &Scene) -> Result<Option<Self>, SceneError> {
        let (framed, mut bounds) = (framed_meshes(scene, None)?, Self::EMPTY);
        // This is quicker, where it is the same.
        if !framed.is_empty() && framed.len() == scene.components().query::<&Arc<Mesh>>().iter().len() {
            return scene.bounds();
        }
        for entity in framed {
            scene.for_each_vertex(entity, |vertex| bounds = bounds.including(vertex))?;
        }
        Ok(Bone::all(scene)?.iter().flat_map(Bone::corners).fold(bounds, Self::including).occupied())
    }
}

/// The entities whose meshes a view of `top` and all below it should hold. `None` is the whole scene.
///
/// They are those that are not hidden, less the [`Unframed`] if that leaves any.
pub fn framed_meshes(scene: &Scene, top: Option<Entity>) -> Result<Vec<Entity>, SceneError> {
    Ok(framed_batches(scene, top)?.into_iter().flat_map(|batch| batch.entities).collect())
}

fn framed_batches(scene: &Scene, top: Option<Entity>) -> Result<Vec<Batch>, SceneError> {
    let mut below = HashSet::new();
    if top.is_some() {
        below.extend(scene.depth_first(top)?.map(|(entity, _)| entity));
    }
    let mut layers = Layers::new(scene);
    let mut layer_of = |entity| layers.of(entity).filter(|_| top.is_none() || below.contains(&entity));
    let framed = |entity| !scene.components().satisfies::<&Unframed>(entity);
    let batches = gather(scene, |entity| layer_of(entity).filter(|_| framed(entity)))?;
    if batches.iter().all(|batch| batch.mesh.primitives.is_empty()) {
        return gather(scene, layer_of);
    }
    Ok(batches)
}

/// Visits the world position of each vertex that is drawn.
fn for_each_drawn_vertex(scene: &Scene, visit: &mut dyn FnMut(DVec3)) -> Result<(), SceneError> {
    Bone::all(scene)?.iter().flat_map(Bone::corners).for_each(&mut *visit);
    for batch in framed_batches(scene, None)? {
        let drawn = batch.mesh.primitives.iter().map(drawn_vertices).collect::<Result<Vec<_>, _>>();
        let drawn = drawn.map_err(|cause| scene.with_path(batch.entities[0], cause))?;
        for &entity in &batch.entities {
            visit_copy(scene, &batch, entity, &drawn, visit)
                .map_err(|cause| scene.with_path(entity, cause))?;
        }
    }
    Ok(())
}

/// `drawn` has the vertices to visit for each primitive.
fn visit_copy(
    scene: &Scene,
    batch: &Batch,
    entity: Entity,
    drawn: &[Vec<usize>],
    visit: &mut dyn FnMut(DVec3),
) -> Result<(), SceneError> {
    let mut place = |primitive: &Primitive, drawn: &[usize], world: DAffine3| {
        if !world.as_affine3a().is_finite() {
            return Err(SceneError::NotFinite(entity));
        }
        for &vertex in drawn {
            let local = primitive.positions[vertex];
            if !local.is_finite() {
                return Err(MeshError::NoPosition { vertex, cause: GeometryError::NotFinite }.into());
            }
            visit(world.transform_point3(local.as_dvec3()));
        }
        Ok(())
    };
    if batch.deformed {
        let posed = scene.posed_primitives(entity)?;
        posed.iter().zip(drawn).try_for_each(|((posed, world), drawn)| place(posed, drawn, *world))
    } else {
        let world = scene.world(entity)?;
        batch.mesh.primitives.iter().zip(drawn).try_for_each(|(rest, drawn)| place(rest, drawn, world))
    }
}

/// Each vertex that some index names, once. It sorts, since many primitives may share one large list of vertices.
fn drawn_vertices(primitive: &Primitive) -> Result<Vec<usize>, MeshError> {
    primitive.validate()?;
    let mut drawn = primitive.indices.to_vec();
    drawn.sort_unstable();
    drawn.dedup();
    Ok(drawn.into_iter().map(|index| index as usize).collect())
}
