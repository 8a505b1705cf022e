//! Proptest strategies that produce numerical traps on purpose.
//!
//! Uniform random transforms never land on a half turn, a zero angle or a scale of 10⁴, which is
//! where formulas go wrong. Each strategy here lists its plainest choice first, to shrink towards it.
//!
//! ```
//! use motorcade_ga::{Group, Transform, laws::strategies, pga::Motor};
//! use proptest::proptest;
//!
//! proptest!(|(sample in strategies::sample(Group::RIGID))| {
//!     assert!(sample.build::<Motor>().to_matrix().determinant() > 0.0);
//! });
//! ```

use super::{Sample, Subject, Turn};
use crate::transform::Group;
use glam::DVec3;
use proptest::prelude::*;
use proptest::sample::select;
use std::fmt::Debug;
use std::ops::Range;

/// Numbers spread evenly over these powers of ten.
fn magnitude(exponents: Range<f64>) -> impl Strategy<Value = f64> {
    exponents.prop_map(|exponent| 10_f64.powf(exponent))
}

/// Directions of about unit length: along an axis, along a diagonal where coordinates tie, or anywhere.
fn direction() -> impl Strategy<Value = DVec3> {
    let lattice = [-1..=1, -1..=1, -1..=1].prop_map(|steps| steps.map(f64::from));
    prop_oneof![
        select(&[[0.0, 0.0, 1.0], [1.0, 0.0, 0.0], [0.0, 1.0, 0.0]][..]),
        lattice,
        [-1.0..1.0, -1.0..1.0, -1.0..1.0],
    ]
    .prop_map(|xyz| Some(DVec3::from(xyz)).filter(|v| v.length() > 0.01).unwrap_or(DVec3::NEG_Z))
}

/// Rotations: none, right angles, exact and near half turns, and angles down to 10⁻²⁴ degrees,
/// whose squares underflow in `f32`.
pub fn turn() -> BoxedStrategy<Turn> {
    let degrees = prop_oneof![
        1 => Just(0.0),
        1 => select(&[90.0, 60.0, 120.0][..]),
        2 => Just(180.0),
        4 => 0.0..180.0,
        2 => magnitude(-14.0..1.0).prop_map(|gap| 180.0 - gap),
        2 => magnitude(-8.0..1.0),
        1 => magnitude(-24.0..-8.0),
    ];
    (direction(), degrees).prop_map(|(axis, degrees)| Turn { axis, degrees }).boxed()
}

/// Translations or points: zero, ordinary, as small as 10⁻⁶, and as far as 10⁶.
pub fn position() -> BoxedStrategy<DVec3> {
    let distance = prop_oneof![
        1 => Just(0.0),
        4 => 0.0..10.0,
        // The first whole number whose square does not fit in an `f32`.
        1 => Just(4097.0),
        1 => magnitude(3.0..6.0),
        1 => magnitude(-6.0..-1.0),
    ];
    (direction(), distance).prop_map(|(direction, distance)| direction * distance).boxed()
}

/// Signed scales: one, nearly one, ordinary, and out to 10⁻⁴ and 10⁴. A quarter of them mirror.
pub fn scale() -> BoxedStrategy<f64> {
    let size = prop_oneof![
        2 => Just(1.0),
        3 => 0.25..4.0,
        1 => magnitude(-12.0..-2.0).prop_map(|excess| 1.0 + excess),
        2 => select(&[1e4, 1e-4][..]),
        1 => magnitude(-4.0..4.0),
    ];
    (size, prop::bool::weighted(0.25)).prop_map(|(size, mirror)| if mirror { -size } else { size }).boxed()
}

/// Numbers from 0 to 1, with the ends and the middle.
pub fn fraction() -> BoxedStrategy<f64> {
    prop_oneof![1 => select(&[0.5, 0.0, 1.0][..]), 2 => 0.0..1.0].boxed()
}

/// No stretch; or a stretch or shear that may also mirror or flatten an axis.
fn stretch() -> impl Strategy<Value = (DVec3, Turn)> {
    let factor = || prop_oneof![2 => Just(1.0), 8 => 0.25..4.0, 1 => Just(-1.0), 1 => Just(0.0)];
    let factors = || [factor(), factor(), factor()].prop_map(DVec3::from);
    prop_oneof![Just((DVec3::ONE, Turn::NONE)), (factors(), Just(Turn::NONE)), (factors(), turn())]
}

/// Transforms of `group` that combine all the traps, with each rotation given as q or as −q.
pub fn sample(group: Group) -> BoxedStrategy<Sample> {
    (position(), turn(), any::<bool>(), scale(), stretch())
        .prop_map(move |(translation, turn, negated, scale, (stretch, skew))| {
            Sample { translation, turn, negated, scale, stretch, skew }.within(group)
        })
        .boxed()
}

/// Two transforms that are often related: equal, q and −q, equally turned, or a half turn apart.
pub fn pair(group: Group) -> BoxedStrategy<[Sample; 2]> {
    (sample(group), sample(group), 0..10)
        .prop_map(move |(a, b, relation)| {
            let opposite = Turn { degrees: a.turn.degrees - 180.0, ..a.turn };
            let b = match relation {
                6 => a,
                7 => Sample { negated: !a.negated, ..a },
                8 => Sample { turn: a.turn, ..b },
                9 => Sample { turn: opposite, ..b },
                _ => b,
            };
            [a, b.within(group)]
        })
        .boxed()
}

/// Values of `T`, built from [`sample`].
pub fn transform<T: Subject + Debug>() -> impl Strategy<Value = T> {
    sample(T::GROUP).prop_map(Sample::build)
}
