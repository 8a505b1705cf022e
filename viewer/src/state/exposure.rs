//! An exposure that holds still, so that a lamp which moves or blinks does not make the rest flicker.

use motorcade_ecss::{LightMeter, Scene};

/// It falls at once, and rises only after the scene has been dimmer for this long.
const HOLD_SECONDS: f64 = 10.0;

pub(crate) struct Exposure {
    pub held: f32,
    meter: LightMeter,
    /// How long the scene has played since it was as bright as `held` suits.
    seconds: f64,
}

impl Default for Exposure {
    fn default() -> Self {
        Self { held: 1.0, meter: LightMeter::default(), seconds: 0.0 }
    }
}

impl Exposure {
    pub fn advance(&mut self, seconds: f64) {
        self.seconds += seconds.abs();
    }

    /// Lets the next reading count, whatever it is.
    pub fn release(&mut self) {
        self.seconds = f64::INFINITY;
    }

    pub fn meter(&mut self, scene: &Scene) {
        // Drawing reports a light that cannot be metered.
        let Ok(wanted) = self.meter.exposure(scene) else { return };
        if wanted < self.held || self.seconds > HOLD_SECONDS {
            self.held = wanted;
        }
        // A loop's brightest moment falls between frames, and so reads a little differently each time.
        if wanted < 1.2 * self.held {
            self.seconds = 0.0;
        }
    }
}
