//! One set of inputs for a law, and the simpler sets that a failure shrinks to.
//!
//! Proptest shrinks a number until the failure is barely visible, which leaves a translation such as
//! 1.7e-7. A reader is better served by round numbers, so a case shrinks to those.

use super::{Sample, Turn, strategies};
use crate::transform::Group;
use glam::{DVec3, dvec3};
use proptest::prelude::*;

// Round values, the simplest first.
const POSITIONS: &[DVec3] =
    &[DVec3::ZERO, DVec3::X, DVec3::Y, DVec3::Z, dvec3(1.0, 2.0, 3.0), dvec3(1e4, 0.0, 0.0)];
const AXES: &[DVec3] = &[DVec3::Z, DVec3::X, DVec3::Y, DVec3::ONE, dvec3(1.0, 2.0, 3.0)];
const DEGREES: &[f64] = &[0.0, 90.0, 180.0, 60.0, 179.0, 1.0, 179.999, 1e-3, 1e-6];
const SCALES: &[f64] = &[1.0, 2.0, -1.0, -2.0, 1e4, 1e-4];
const STRETCHES: &[DVec3] = &[DVec3::ONE, dvec3(2.0, 1.0, 1.0), dvec3(1.0, 2.0, 3.0)];
const FRACTIONS: &[f64] = &[0.5, 0.0, 1.0, 0.25];

/// Everything that a law may draw.
#[derive(Clone, Copy, Debug)]
pub(super) struct Case {
    pub samples: [Sample; 3],
    pub point: DVec3,
    pub factor: f64,
    pub fraction: f64,
}

impl Case {
    pub fn strategy(group: Group) -> impl Strategy<Value = Self> {
        use strategies::{fraction, pair, position, sample, scale};
        (pair(group), sample(group), position(), scale(), fraction()).prop_map(
            |([a, b], c, point, factor, fraction)| Self { samples: [a, b, c], point, factor, fraction },
        )
    }

    /// Each case that has one input rounder than here, and stays in `group`.
    pub fn simpler(self, group: Group) -> Vec<Self> {
        let mut cases = Vec::new();
        for (index, sample) in self.samples.into_iter().enumerate() {
            for simpler in simpler_samples(sample).filter(|&s| s == s.within(group)) {
                let mut samples = self.samples;
                samples[index] = simpler;
                cases.push(Self { samples, ..self });
            }
        }
        cases.extend(rounder(self.point, POSITIONS).map(|point| Self { point, ..self }));
        cases.extend(rounder(self.factor, SCALES).map(|factor| Self { factor, ..self }));
        cases.extend(rounder(self.fraction, FRACTIONS).map(|fraction| Self { fraction, ..self }));
        cases
    }
}

/// The round values that come before `value`. Each step moves up a finite list, so shrinking ends.
fn rounder<V: Copy + PartialEq>(value: V, round: &[V]) -> impl Iterator<Item = V> {
    round.iter().copied().take_while(move |&candidate| candidate != value)
}

fn simpler_turns(turn: Turn) -> impl Iterator<Item = Turn> {
    let by_angle = rounder(turn.degrees, DEGREES).map(move |degrees| Turn { degrees, ..turn });
    by_angle.chain(rounder(turn.axis, AXES).map(move |axis| Turn { axis, ..turn }))
}

fn simpler_samples(s: Sample) -> impl Iterator<Item = Sample> {
    rounder(s, &[Sample::IDENTITY])
        .chain(simpler_turns(s.skew).map(move |skew| Sample { skew, ..s }))
        .chain(rounder(s.stretch, STRETCHES).map(move |stretch| Sample { stretch, ..s }))
        .chain(rounder(s.scale, SCALES).map(move |scale| Sample { scale, ..s }))
        .chain(rounder(s.negated, &[false]).map(move |negated| Sample { negated, ..s }))
        .chain(simpler_turns(s.turn).map(move |turn| Sample { turn, ..s }))
        .chain(rounder(s.translation, POSITIONS).map(move |translation| Sample { translation, ..s }))
}
