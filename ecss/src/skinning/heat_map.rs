//! Showing where two methods differ.

use super::Skinning;
use crate::{Entity, Scene, SceneError};
use glam::Vec3;

/// Draws skinned meshes in colours that say how far each vertex is from where another method puts it.
///
/// ```
/// use motorcade_ecss::{HeatMap, Scene, Skinning};
///
/// let mut scene = Scene::new();
/// scene.set_skinning(Skinning::pga());
/// scene.set_heat_map(Some(HeatMap::against(Skinning::linear())));
/// assert_eq!(scene.heat_map().unwrap().hottest, 0.02);
/// assert!(HeatMap::color(0.0).length() < HeatMap::color(1.0).length());
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct HeatMap {
    /// The method to measure from.
    pub against: Skinning,
    /// The distance that gets the hottest colour, as a share of the diagonal of the mesh's box.
    /// It does not follow the pose, so the frames of a film compare.
    pub hottest: f64,
}

impl HeatMap {
    /// A heat map that is hottest at 2% of the mesh's size.
    pub fn against(method: Skinning) -> Self {
        Self { against: method, hottest: 0.02 }
    }

    /// The linear colour of a heat from 0 to 1: blue, through purple and orange, to yellow.
    /// It only ever brightens, so it can be read without telling hues apart.
    pub fn color(heat: f64) -> Vec3 {
        const STOPS: [[f32; 3]; 4] =
            [[0.02, 0.05, 0.25], [0.4, 0.03, 0.3], [0.95, 0.2, 0.03], [1.0, 0.9, 0.15]];
        let along = if heat > 0.0 { heat.min(1.0) as f32 * 3.0 } else { 0.0 };
        let stop = (along as usize).min(2);
        Vec3::from(STOPS[stop]).lerp(STOPS[stop + 1].into(), along - stop as f32)
    }
}

impl Scene {
    /// The heat map that skinned meshes are drawn with, if any.
    pub fn heat_map(&self) -> Option<&HeatMap> {
        self.heat_map.as_ref()
    }

    /// Draws skinned meshes with this heat map, or with their own materials again.
    pub fn set_heat_map(&mut self, heat_map: Option<HeatMap>) {
        self.heat_map = heat_map;
    }

    /// The colour that `heat_map` gives each vertex of `entity`'s mesh, primitive by primitive.
    pub fn heat_colors(&self, entity: Entity, heat_map: &HeatMap) -> Result<Vec<Vec<Vec3>>, SceneError> {
        let distances = self.skinning_distances(entity, &self.skinning_of(entity), &heat_map.against)?;
        let hottest = heat_map.hottest * self.skin_size(entity)?;
        let colors =
            |distances: Vec<f64>| distances.iter().map(|far| HeatMap::color(far / hottest)).collect();
        Ok(distances.into_iter().map(colors).collect())
    }
}
