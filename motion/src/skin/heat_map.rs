//! Showing where two methods differ.

use super::Skinning;
use glam::Vec3;

/// Draws skinned meshes in colours that say how far each vertex is from where another method puts it.
///
/// ```
/// use motorcade_motion::{HeatMap, Skinning};
///
/// assert_eq!(HeatMap::against(Skinning::linear()).hottest, 0.02);
/// assert!(HeatMap::color(0.0).length() < HeatMap::color(1.0).length());
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct HeatMap {
    /// The method to measure from.
    pub against: Skinning,
    /// The distance that gets the hottest colour, as a fraction of the diagonal of the mesh's box.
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
