//! Lights, and what lies behind everything.

use glam::Vec3;
use std::f32::consts::FRAC_PI_2;

/// A component that lights the scene from its entity, as glTF's `KHR_lights_punctual` describes.
///
/// It shines along the entity's −z axis. The entity's scale changes neither its strength nor its range.
///
/// ```
/// use glam::Vec3;
/// use motorcade_model::{Light, LightKind};
///
/// let candle = Light { color: Vec3::new(1.0, 0.6, 0.3), ..Light::point(1.0) };
/// assert_eq!((candle.kind, candle.range), (LightKind::Point, None));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Light {
    /// Where its rays go.
    pub kind: LightKind,
    /// Linear red, green and blue.
    pub color: Vec3,
    /// Lux for a directional light, and candela for the others. Under π lux, white is drawn white.
    /// A scene's `LightMeter` scales far stronger lights down to that.
    pub intensity: f32,
    /// The distance at which a point or spot light has faded to nothing, if there is one.
    pub range: Option<f32>,
}

/// Where the rays of a [`Light`] go.
///
/// ```
/// use motorcade_model::{Light, LightKind};
///
/// let torch = Light::spot(200.0, 0.2, 0.4);
/// assert_eq!(torch.kind, LightKind::Spot { inner_angle: 0.2, outer_angle: 0.4 });
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LightKind {
    /// All one way, like the sun's.
    Directional,
    /// Every way from a point, weakening with the square of the distance.
    Point,
    /// The same, but only within a cone.
    Spot {
        /// The angle from the axis at which it starts to fade, in radians.
        inner_angle: f32,
        /// The angle at which it is gone: larger, and at most a right angle.
        outer_angle: f32,
    },
}

impl Light {
    /// A white directional light.
    pub fn directional(lux: f32) -> Self {
        Self { kind: LightKind::Directional, color: Vec3::ONE, intensity: lux, range: None }
    }

    /// A white point light.
    pub fn point(candela: f32) -> Self {
        Self { kind: LightKind::Point, ..Self::directional(candela) }
    }

    /// A white spot light that fades between two angles from its axis, in radians.
    pub fn spot(candela: f32, inner_angle: f32, outer_angle: f32) -> Self {
        Self { kind: LightKind::Spot { inner_angle, outer_angle }, ..Self::directional(candela) }
    }

    /// Whether its numbers are finite and not negative, its range is not zero and its cone is in order.
    pub fn is_valid(&self) -> bool {
        let cone_in_order = match self.kind {
            LightKind::Spot { inner_angle: inner, outer_angle: outer } => {
                0.0 <= inner && inner < outer && outer <= FRAC_PI_2
            }
            LightKind::Directional | LightKind::Point => true,
        };
        let reaches = self.range.is_none_or(|range| range > 0.0 && range.is_finite());
        cone_in_order && reaches && self.intensity >= 0.0 && is_color(self.color * self.intensity)
    }
}

/// A component that gives the scene its surroundings. At most one visible entity may have it.
///
/// ```
/// use glam::Vec3;
/// use motorcade_model::Background;
///
/// let night = Background { color: Vec3::ZERO, ..Background::default() };
/// assert_eq!(night.ambient, Vec3::splat(0.1));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Background {
    /// What shows where nothing is drawn, in linear red, green and blue.
    pub color: Vec3,
    /// The light that falls from all sides in a scene with [`Light`]s. Under 1, white is drawn white.
    pub ambient: Vec3,
}

impl Default for Background {
    /// A dark blue-grey, and a little white light.
    fn default() -> Self {
        Self { color: Vec3::new(0.023_153, 0.029_557, 0.045_186), ambient: Vec3::splat(0.1) }
    }
}

impl Background {
    /// Whether its colours are finite and not negative.
    pub fn is_valid(&self) -> bool {
        is_color(self.color) && is_color(self.ambient)
    }
}

fn is_color(color: Vec3) -> bool {
    color.is_finite() && color.min_element() >= 0.0
}
