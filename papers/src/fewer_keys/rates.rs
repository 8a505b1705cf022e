//! How often poses must be sent, for each way of filling the gaps.

use super::motions::{Motion, Pose, SECONDS, distance};
use crate::page::{Page, row};
use motorcade::chart::{Axis, Panel};
use motorcade::ga::path;
use motorcade::prelude::*;

/// Three floats of translation and four of rotation.
const BYTES_A_POSE: u32 = 28;

/// The rates tried, in poses a second.
const RATES: std::ops::RangeInclusive<u32> = 5..=100;

const TOLERANCE_IN_MM: f64 = 1.0;

/// A prime, so that the probes fall in step with no rate.
const PROBES: u32 = 401;

const PATHS: [&str; 4] = ["slerp", "blend", "screw", "cubic"];

/// The worst error in millimetres of each of [`PATHS`], when `motion` is sent `rate` times a second.
fn errors(motion: &Motion, probes: &[(f64, Matrix<f64>)], rate: u32) -> anyhow::Result<[f64; 4]> {
    // One more key at each end, because a cubic looks at its neighbours.
    let (rate, gaps) = (f64::from(rate), (SECONDS * f64::from(rate)) as u32 + 2);
    let keys: Vec<Pose> = (0..=gaps).map(|key| motion((f64::from(key) - 1.0) / rate)).collect();
    let motors: Vec<_> = keys.iter().map(|key| pga::Motor::from_parts(key.to_parts())).collect();
    let cubic = Curve::catmull_rom(&motors)?;
    Ok(probes.iter().fold([0.0; 4], |worst, &(time, truth)| {
        let place = time * rate + 1.0;
        let (key, t) = (place as usize, place.fract());
        let received = [
            path::slerp(keys[key], keys[key + 1], t).to_matrix(),
            path::blend(motors[key], motors[key + 1], t).to_matrix(),
            motors[key].interpolate(motors[key + 1], t).to_matrix(),
            cubic.at(place / f64::from(gaps)).to_matrix(),
        ];
        std::array::from_fn(|path| distance(received[path], truth).max(worst[path]))
    }))
}

/// Each rate's bytes a second, and its errors.
fn sweep(motion: &Motion) -> anyhow::Result<Vec<(u32, [f64; 4])>> {
    let times = (0..PROBES).map(|probe| SECONDS * f64::from(probe) / f64::from(PROBES));
    let probes: Vec<_> = times.map(|time| (time, motion(time).to_matrix())).collect();
    RATES.map(|rate| Ok((rate * BYTES_A_POSE, errors(motion, &probes, rate)?))).collect()
}

pub fn run(page: &mut Page, motions: &[(&str, Motion); 4]) -> anyhow::Result<()> {
    let (mut panels, mut needs) = (vec![], vec![]);
    for (name, motion) in motions {
        let sweep = sweep(motion)?;
        // The least rate from which on the error stays within the tolerance.
        let need =
            |path: usize| sweep.iter().rev().take_while(|(_, errors)| errors[path] <= TOLERANCE_IN_MM).last();
        needs.push([0, 1, 2, 3].map(|path| need(path).map(|&(bytes, _)| bytes)));

        let (x, y) = (Axis::log("bytes a second", 140.0, 2800.0), Axis::log("worst error in mm", 1e-3, 1e3));
        let points = |path: usize| {
            let shown = sweep.iter().filter(|(_, errors)| errors[path] >= 1e-3);
            (PATHS[path], shown.map(|&(bytes, errors)| (bytes.into(), errors[path])).collect())
        };
        panels.push(Panel::lines(name, x.ticks([200.0, 500.0, 1000.0, 2000.0]), y, (0..4).map(points)));
    }
    page.figure("rates", &panels)?;

    let (least, most) = (RATES.start() * BYTES_A_POSE, RATES.end() * BYTES_A_POSE);
    let cell = |need: Option<u32>| match need {
        None => format!("over {most}"),
        Some(bytes) if bytes == least => format!("{bytes} or less"),
        Some(bytes) => bytes.to_string(),
    };
    let rows = motions.iter().zip(&needs).map(|((name, _), needs)| row(name, needs.map(cell)));
    page.table("rates", row("Bytes a second for 1 mm", PATHS), rows);
    page.value("probes", PROBES);
    page.value("rates-tried", format!("{} to {}", RATES.start(), RATES.end()));

    let bytes = |motion: usize| needs[motion].map(|need| f64::from(need.unwrap_or(most)));
    let (crank, throw, hands) = (bytes(0), bytes(1), [bytes(2), bytes(3)]);
    page.claim("a tenth of slerp's bytes or less", crank[2] <= 0.1 * crank[0]);
    page.claim("more than twice as many", throw[2] > 2.0 * throw[0]);
    let is_level = |&[slerp, blend, screw, _]: &[f64; 4]| {
        [blend, screw].iter().all(|bytes| (bytes / slerp - 1.0).abs() < 0.05)
    };
    page.claim("within 5% of slerp", hands.iter().all(is_level));
    let [waving, walking] = hands.map(|[slerp, .., cubic]| 100.0 * (1.0 - cubic / slerp));
    page.value("cubic-saves", format!("{waving:.0}% and {walking:.0}%"));
    Ok(())
}
