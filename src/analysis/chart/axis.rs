//! Linear and logarithmic axes, as one type.

use plotters::coord::ranged1d::{KeyPointHint, NoDefaultFormatting, Ranged, ValueFormatter};
use std::ops::Range;

/// No axis has more steps between its ticks than this.
const MOST_STEPS: f64 = 7.0;

/// An axis of a [`Panel`](super::Panel).
///
/// ```
/// use motorcade::chart::{Axis, Panel, draw};
///
/// let (steps, errors) = (Axis::linear("steps", 0.0, 100.0), Axis::log("error", 1e-8, 1e-4));
/// let drift = Panel::lines("Drift", steps, errors, [("pga", vec![(1.0, 1e-7), (100.0, 1e-5)])]);
/// assert!(draw(&[drift])?.contains("1e-6"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Axis {
    pub(super) label: String,
    low: f64,
    high: f64,
    is_log: bool,
    ticks: Vec<f64>,
}

impl Axis {
    /// An even scale, with ticks at round numbers.
    pub fn linear(label: &str, low: f64, high: f64) -> Self {
        let least = (high - low) / MOST_STEPS;
        let decade = 10_f64.powf(least.log10().floor());
        let step = [1.0, 2.0, 5.0].into_iter().find(|step| step * decade >= least).unwrap_or(10.0) * decade;
        let ticks = ((low / step - 1e-9).ceil() as i32..=(high / step + 1e-9).floor() as i32)
            .map(|n| f64::from(n) * step);
        Self { label: label.into(), low, high, is_log: false, ticks: ticks.collect() }
    }

    /// A logarithmic scale, with ticks at powers of ten.
    pub fn log(label: &str, low: f64, high: f64) -> Self {
        let (first, last) = ((low.log10() - 1e-9).ceil(), (high.log10() + 1e-9).floor());
        let step = ((last - first) / MOST_STEPS).ceil().max(1.0);
        let ticks = (first as i32..=last as i32).step_by(step as usize).map(|power| 10_f64.powi(power));
        Self { label: label.into(), low, high, is_log: true, ticks: ticks.collect() }
    }

    /// The same axis with these ticks.
    pub fn ticks(self, ticks: impl Into<Vec<f64>>) -> Self {
        Self { ticks: ticks.into(), ..self }
    }

    /// Whether `value` is on the axis, to within a small part of a pixel.
    pub(super) fn holds(&self, value: f64) -> bool {
        (-1e-4..=1.0 + 1e-4).contains(&self.fraction(value))
    }

    fn fraction(&self, value: f64) -> f64 {
        let [value, low, high] = [value, self.low, self.high].map(|x| if self.is_log { x.ln() } else { x });
        (value - low) / (high - low)
    }
}

impl Ranged for Axis {
    type FormatOption = NoDefaultFormatting;
    type ValueType = f64;

    /// The small offset keeps round numbers off the border between two pixels, where platforms might differ.
    fn map(&self, &value: &f64, (start, end): (i32, i32)) -> i32 {
        start + (self.fraction(value) * f64::from(end - start) + 1e-3).round() as i32
    }

    fn key_points<Hint: KeyPointHint>(&self, hint: Hint) -> Vec<f64> {
        if hint.weight().allow_light_points() { vec![] } else { self.ticks.clone() }
    }

    fn range(&self) -> Range<f64> {
        self.low..self.high
    }
}

impl ValueFormatter<f64> for Axis {
    fn format_ext(&self, &value: &f64) -> String {
        if self.is_log && (self.low < 1e-3 || self.high > 1e5) {
            format!("{value:.0e}")
        } else {
            (value as f32).to_string()
        }
    }
}
