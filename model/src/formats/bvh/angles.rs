//! Euler angles that are continuous in time.
//!
//! For R = Rᵢ(α) Rⱼ(β) Rₖ(γ), with e = 1 if i, j, k is a cyclic order and −1 if not, the quaternion has
//!
//! ```text
//! (w + qⱼ, qᵢ + e qₖ) = √2 sin(β/2 + π/4) (cos S, sin S),   where S = (α + e γ) / 2
//! (w − qⱼ, qᵢ − e qₖ) = √2 cos(β/2 + π/4) (cos D, sin D),   where D = (α − e γ) / 2
//! ```
//!
//! So S and D are each the direction of a line, known to within a half turn, and the nearest to the last
//! frame's is taken. In gimbal lock one of the two vectors vanishes, and its angle simply stays as it was.

use glam::{DQuat, DVec2};
use std::f64::consts::{FRAC_PI_2, PI, TAU};

/// Shorter than this, a vector's direction is the rounding of `f32` keys.
const LOCKED: f64 = 1e-6;

/// Follows one joint's rotations from frame to frame.
pub struct Angles {
    axes: [usize; 3],
    sum: f64,
    difference: f64,
    middle: f64,
}

impl Angles {
    /// `axes` are 0, 1 and 2, in the order that their rotations multiply.
    pub fn about(axes: [usize; 3]) -> Self {
        Self { axes, sum: 0.0, difference: 0.0, middle: 0.0 }
    }

    /// The next rotation's three angles, in degrees.
    pub fn next(&mut self, rotation: DQuat) -> [f64; 3] {
        let ([i, j, k], w) = (self.axes.map(|axis| rotation.xyz()[axis]), rotation.w);
        let parity = if (self.axes[0] + 1) % 3 == self.axes[1] { 1.0 } else { -1.0 };
        let nearest = |last: f64, angle: f64, period: f64| angle + period * ((last - angle) / period).round();
        let follow = |angle: &mut f64, vector: DVec2| {
            if vector.length() > LOCKED {
                *angle = nearest(*angle, vector.to_angle(), PI);
            }
            vector.dot(DVec2::from_angle(*angle))
        };
        let sin = follow(&mut self.sum, DVec2::new(w + j, i + parity * k));
        let cos = follow(&mut self.difference, DVec2::new(w - j, i - parity * k));
        self.middle = nearest(self.middle, 2.0 * sin.atan2(cos) - FRAC_PI_2, TAU);
        [self.sum + self.difference, self.middle, parity * (self.sum - self.difference)].map(f64::to_degrees)
    }
}
