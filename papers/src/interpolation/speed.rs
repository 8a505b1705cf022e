//! Versors beside the quaternions that they equal, each on its own coefficients.
//!
//! The library's paths take a rotor's power, and every blend's sign, from a quaternion. Timing those would
//! compare a quaternion with itself, so the formulas here convert nothing.

use crate::formula::{Formula, count, describe, formulas, in_lanes, scalar};
use crate::page::{Page, Times, row};
use crate::random::{motion, rounded};
use crate::timing::{Entrant, Time, draw, race};
use fastrand::Rng;
use motorcade::ga::path;
use motorcade::prelude::*;

/// The least gain in frame rate that is claimed for rotors.
const CLAIMED_GAIN: f64 = 0.12;

const NAMES: [&str; 4] = ["quat", "pga rotor", "dualquat", "pga motor"];

formulas! {
    Screw = |a, b, _, t| -> T { a.compose(power(a.step_to(b), t)) }
    Blend = |a, b, _, t| -> T {
        let way = scalar_of(a).mul_add(scalar_of(b), imaginary(a).dot(imaginary(b))).sign();
        a.times(t.constant(1.0) - t).plus_scaled(b, way * t).normalize()
    }
}

#[inline(always)]
fn scalar_of<T: Transform>(value: T) -> T::Real {
    value.coefficient(0)
}

/// In all four types the rotation comes first: a scalar, and then i, j and k, or three bivectors.
#[inline(always)]
fn imaginary<T: Transform>(value: T) -> Vector<T::Real> {
    Vector::new(value.coefficient(1), value.coefficient(2), value.coefficient(3))
}

/// (cos α + B sin α)ᵗ = cos tα + B sin tα, for a unit vector or bivector B, the short way round.
#[inline(always)]
fn power<T: Transform>(step: T, t: T::Real) -> T {
    if T::GROUP.contains(Group::TRANSLATION) {
        // A motor and a dual quaternion each read the screw from their own coefficients.
        return step.powf(t);
    }
    let (scalar, imaginary) = (scalar_of(step), imaginary(step));
    let length = (imaginary.dot(imaginary) + t.constant(1e-30)).sqrt();
    let (sin, cos) = (length.atan2(scalar.abs()) * t).sin_cos();
    let scaled = step.times(sin * scalar.sign() / length);
    T::from_fn(
        #[inline(always)]
        |index| if index == 0 { cos } else { scaled.coefficient(index) },
    )
}

/// The furthest that either formula is from the library's own path, over random ends.
fn deviation<T: Transform<Real = f64>>() -> f64 {
    let rng = &mut Rng::with_seed(1);
    let deviations = (0..200).flat_map(|_| {
        let (a, b, t): (T, T, _) = (rounded(motion(rng, 1.0)), rounded(motion(rng, 1.0)), rng.f64());
        let origin = Vector::splat(0.0);
        [
            (Screw::apply(a, b, origin, t), a.interpolate(b, t)),
            (Blend::apply(a, b, origin, t), path::blend(a, b, t)),
        ]
    });
    let apart = deviations.map(|(own, library)| own.to_matrix().plus_scaled(library.to_matrix(), -1.0));
    apart.map(|apart| apart.dot(apart).sqrt()).max_by(f64::total_cmp).unwrap_or(f64::NAN)
}

/// `function` for one formula, in each of the types of [`NAMES`].
macro_rules! in_each_type {
    ($function:ident, $formula:ty) => {
        [
            $function::<$formula, Quaternion>(),
            $function::<$formula, pga::Rotor>(),
            $function::<$formula, DualQuat>(),
            $function::<$formula, pga::Motor>(),
        ]
    };
}

pub fn run(page: &mut Page) -> anyhow::Result<()> {
    let counts = [("Blend", in_each_type!(count, Blend)), ("Screw", in_each_type!(count, Screw))];
    let headings = ["", "Quaternion", "Rotor", "Dual quaternion", "Motor"];
    page.table("counts", headings, counts.map(|(name, counts)| row(name, counts.map(describe))));
    let is_level =
        counts.iter().all(|(_, [quat, rotor, dualquat, motor])| quat == rotor && dualquat == motor);
    page.claim("exactly the same operations", is_level);
    let deviations = [
        deviation::<Quaternion<f64>>(),
        deviation::<pga::Rotor<f64>>(),
        deviation::<DualQuat<f64>>(),
        deviation::<pga::Motor<f64>>(),
    ];
    page.claim("within 10⁻¹² of the library's paths", deviations.iter().all(|&deviation| deviation < 1e-12));
    page.timed(times)
}

fn both_ways<F: Formula>() -> [[Entrant<'static>; 4]; 2] {
    [in_each_type!(scalar, F), in_each_type!(in_lanes, F)]
}

fn times(page: &mut Page, times: Times) -> anyhow::Result<()> {
    let jobs = ["Blend, scalar", "Blend, in lanes", "Screw, scalar", "Screw, in lanes"];
    let entrants = [both_ways::<Blend>(), both_ways::<Screw>()].into_iter().flatten();
    let jobs: Vec<(&str, [Time; 4])> =
        jobs.into_iter().zip(entrants.map(|entrants| race(entrants, times))).collect();

    let rows = jobs.iter().map(|&(job, [quat, rotor, dualquat, motor])| {
        let pair = |old: Time, new: Time| [old.to_string(), new.to_string(), new.against(old)];
        row(job, [pair(quat, rotor), pair(dualquat, motor)].concat())
    });
    let headings = ["ns", "Quaternion", "Rotor", "The rotor", "Dual quaternion", "Motor", "The motor"];
    page.table("times", headings, rows);
    draw(page, "ns", NAMES, &jobs)?;

    let pairs: Vec<_> = jobs
        .iter()
        .flat_map(|&(_, [quat, rotor, dualquat, motor])| [(rotor, quat), (motor, dualquat)])
        .collect();
    let gains: Vec<f64> =
        pairs.iter().filter(|(new, old)| !new.ties(*old)).map(|(new, old)| new.gain_over(*old)).collect();
    let count = |is: fn(f64) -> bool| gains.iter().filter(|&&gain| is(gain)).count();
    let mean = pairs.iter().map(|(new, old)| (old.best / new.best).ln()).sum::<f64>() / pairs.len() as f64;
    let verdict = format!(
        "Of {} timed pairs, the versor ties in {}, wins {} and loses {}. It gains 12% or more in {}, and its \
         geometric mean speed is {:.2} times its twin's.",
        pairs.len(),
        pairs.len() - gains.len(),
        count(|gain| gain > 0.0),
        count(|gain| gain < 0.0),
        count(|gain| gain >= CLAIMED_GAIN),
        mean.exp()
    );
    page.value("verdict", verdict);
    Ok(())
}
