//! Versors beside the quaternions that they equal, through the same code.

use crate::formula::{Formula, count, describe, formulas, in_lanes, scalar};
use crate::page::row;
use crate::timing::{Entrant, draw, race};
use crate::{Page, Time, Times};
use motorcade::ga::path;
use motorcade::prelude::*;

/// The least gain in frame rate that is claimed for rotors.
const CLAIMED_GAIN: f64 = 0.12;

const NAMES: [&str; 4] = ["quat", "pga rotor", "dualquat", "pga motor"];

formulas! {
    Screw = |a, b, _, t| -> T { a.interpolate(b, t) }
    Blend = |a, b, _, t| -> T { path::blend(a, b, t) }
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
