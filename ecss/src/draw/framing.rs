//! A view chosen to show a whole scene.

use super::batch::{Batch, gather, widen};
use super::visibility::Layers;
use crate::view::{Window, look};
use crate::{Scene, SceneError, View};
use glam::{DVec3, Vec3Swizzles};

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
        let layers = Layers::new(scene);
        let batches = gather(scene, |entity| layers.of(entity))?;
        let (min, max) = extent(&batches, |point| point)?;
        let radius = if min == max { 1.0 } else { min.distance(max) / 2.0 };
        let eye = min.midpoint(max) + DISTANCE * radius * TOWARDS_EYE.normalize();
        let rotation = look(TOWARDS_EYE, DVec3::Y).expect("the eye is not straight above");

        // The vertices themselves, since the corners of their box would leave much empty space.
        let (low, high) = extent(&batches, |point| {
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

/// The least and greatest `measure` of the drawn vertices in world space, or zeros if none.
fn extent(batches: &[Batch], measure: impl Fn(DVec3) -> DVec3) -> Result<(DVec3, DVec3), SceneError> {
    let (mut min, mut max) = (DVec3::INFINITY, DVec3::NEG_INFINITY);
    for batch in batches {
        for primitive in &batch.mesh.primitives {
            primitive.validate()?;
            let mut drawn = primitive.indices.to_vec();
            drawn.sort_unstable();
            drawn.dedup();
            for &instance in &batch.instances {
                let world = widen(instance);
                for &index in &drawn {
                    let local = primitive.positions[index as usize].as_dvec3();
                    let value = measure(world.transform_point3(local));
                    (min, max) = (min.min(value), max.max(value));
                }
            }
        }
    }
    Ok(if min.x <= max.x { (min, max) } else { Default::default() })
}
