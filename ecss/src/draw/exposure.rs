//! Automatic exposure: how far to dim lights that would draw a scene flat white.

use super::batch::{Batch, gather};
use super::list::{DrawList, PlacedLight, lights};
use super::visibility::Layers;
use crate::error::SceneError;
use crate::scene::Scene;
use crate::spatial::volumes::{Bounds, Volumes};
use motorcade_model::LightKind;
use std::f64::consts::PI;

/// Up to the first of these many lux on the median mesh, lights are as they are given. From the second they are
/// fully exposed for, and the exposure moves smoothly in between.
const RAMP: [f64; 2] = [12.0, 18.0];

/// A larger scene is metered at this many of its meshes, evenly spaced.
const MOST_READINGS: usize = 64;

/// Chooses the exposure, which multiplies a scene's lights: 1 for lights of a few lux, and less for lights in
/// physical units, such as Blender's. It does not depend on the view. Keep one for many frames.
///
/// ```
/// # use motorcade_ecss::{Light, LightMeter, Scene};
/// # use motorcade_ga::{Transform, pga::Motor};
/// let (mut scene, mut meter) = (Scene::new(), LightMeter::default());
/// let sun = scene.spawn_with(None, Motor::<f32>::identity(), (Light::directional(3.0),))?;
/// scene.update();
/// assert_eq!(meter.exposure(&scene)?, 1.0);
///
/// scene.insert(sun, (Light::directional(683.0),))?;
/// assert!((683.0 * meter.exposure(&scene)? - std::f32::consts::PI).abs() < 1e-5);
/// # Ok::<(), motorcade_ecss::SceneError>(())
/// ```
#[derive(Default)]
pub struct LightMeter {
    volumes: Volumes,
}

impl LightMeter {
    /// The exposure for a scene as of its last update.
    pub fn exposure(&mut self, scene: &Scene) -> Result<f32, SceneError> {
        let mut layers = Layers::new(scene);
        let lights = lights(scene, &mut layers, &mut vec![])?.unwrap_or_default();
        let batches = if is_even(&lights) { vec![] } else { gather(scene, |entity| layers.of(entity))? };
        Ok(self.meter(scene, &lights, &batches))
    }

    /// The same for the lights and meshes of `list`, which was made from `scene`.
    pub fn exposure_of(&mut self, scene: &Scene, list: &DrawList) -> f32 {
        self.meter(scene, list.lights.as_deref().unwrap_or_default(), &list.batches)
    }

    fn meter(&mut self, scene: &Scene, lights: &[PlacedLight], batches: &[Batch]) -> f32 {
        let mut readings = match is_even(lights) {
            true => vec![lights.iter().map(strength).sum()],
            false => readings(lights, &self.lit_boxes(scene, batches)),
        };
        readings.retain(|&lux| lux > 0.0);
        readings.sort_by(f64::total_cmp);
        let Some(last) = readings.len().checked_sub(1) else { return 1.0 };
        // The median decides whether to dim, so that what stands beside a lamp does not darken all the rest.
        // The upper quartile decides how far, since the subject is brighter than its surroundings.
        // Of two meshes, such as a subject and its floor, neither decides alone.
        let median =
            if let [dim, bright] = readings[..] { (dim * bright).sqrt() } else { readings[last / 2] };
        let bright = readings[(3 * last).div_ceil(4)];
        let fraction = ((median / RAMP[0]).ln() / (RAMP[1] / RAMP[0]).ln()).clamp(0.0, 1.0);
        (PI / bright).powf(fraction) as f32
    }

    fn lit_boxes(&mut self, scene: &Scene, batches: &[Batch]) -> Vec<Bounds> {
        let is_lit = |batch: &&Batch| batch.mesh.primitives.iter().any(|primitive| !primitive.material.unlit);
        let lit = || batches.iter().filter(is_lit).map(|batch| &batch.entities);
        let step = lit().map(Vec::len).sum::<usize>().div_ceil(MOST_READINGS).max(1);
        let chosen: Vec<_> = lit().flatten().step_by(step).copied().collect();
        // Drawing reports a mesh that cannot be measured.
        self.volumes.measure(scene, &chosen).into_iter().flatten().flatten().collect()
    }
}

/// Whether these lights are as strong everywhere.
fn is_even(lights: &[PlacedLight]) -> bool {
    lights.iter().all(|placed| placed.light.kind == LightKind::Directional)
}

/// In its strongest channel.
fn strength(placed: &PlacedLight) -> f64 {
    f64::from(placed.light.intensity) * f64::from(placed.light.color.max_element())
}

fn radius(bounds: &Bounds) -> f64 {
    bounds.min.distance(bounds.max) / 2.0
}

/// The lux on each box.
fn readings(lights: &[PlacedLight], boxes: &[Bounds]) -> Vec<f64> {
    let largest = boxes.iter().map(radius).fold(0.0, f64::max);
    let reading = |bounds: &Bounds| {
        // A mesh around a lamp is its bulb or its shade, unless it is the room.
        let is_bulb = |&PlacedLight { light, position, .. }: &PlacedLight| {
            let is_inside = bounds.contains(&Bounds { min: position, max: position });
            light.kind != LightKind::Directional && is_inside && radius(bounds) < largest
        };
        lights.iter().filter(|light| !is_bulb(light)).map(|light| strength(light) * fade(light, bounds)).sum()
    };
    boxes.iter().map(reading).filter(|lux: &f64| lux.is_finite()).collect()
}

/// What one lux or candela of a light gives the part of a box that is nearest to it, shadows aside.
fn fade(&PlacedLight { light, position, direction, .. }: &PlacedLight, bounds: &Bounds) -> f64 {
    let (gap, radius) = (position.distance(position.clamp(bounds.min, bounds.max)), radius(bounds));
    let cone = match light.kind {
        LightKind::Directional => return 1.0,
        LightKind::Spot { inner_angle, outer_angle } => {
            // The angle from the axis to the nearest edge of a sphere around the box.
            let ray = bounds.min.midpoint(bounds.max) - position;
            let is_outside = ray.length() > radius;
            let angle =
                if is_outside { direction.angle_between(ray) - (radius / ray.length()).asin() } else { 0.0 };
            let (inner, outer) = (f64::from(inner_angle), f64::from(outer_angle));
            ((outer - angle) / (outer - inner)).clamp(0.0, 1.0).powi(2)
        }
        LightKind::Point => 1.0,
    };
    let within_range = light.range.map_or(1.0, |range| (1.0 - (gap / f64::from(range)).powi(4)).max(0.0));
    // A patch, and not a point, so that the pool of light under a lamp does not stand for a whole floor.
    cone * within_range / (gap.powi(2) + (radius / 8.0).powi(2))
}
