//! The blend's worst errors: in closed form, and by searching with the library.

use crate::page::{Page, row};
use crate::random::{direction, motion};
use fastrand::Rng;
use motorcade::chart::{Axis, Panel};
use motorcade::ga::path;
use motorcade::prelude::*;
use std::f64::consts::PI;

const SCREWS: usize = 2000;
const STEPS: u16 = 200;

/// A half turn has two shortest paths, so the search stops just short of it.
pub const HALF_TURN: f64 = PI - 1e-6;

/// How far the blend is ahead of a screw by `angle` at `t`: in radians, and as a share of the slide.
pub fn lead(angle: f64, t: f64) -> [f64; 2] {
    let (u, k) = (2.0 * t - 1.0, (angle / 4.0).tan());
    [2.0 * (u * k).atan() - u * angle / 2.0, u / 2.0 * ((1.0 + k * k) / (1.0 + u * u * k * k) - 1.0)]
}

fn times() -> impl Iterator<Item = f64> {
    (0..=STEPS).map(|step| f64::from(step) / f64::from(STEPS))
}

/// The worst that a search found.
#[derive(Default)]
struct Worst {
    /// As [`lead`] gives them.
    lead: [f64; 2],
    /// How far the blend moved the axis, or differed from [`lead`].
    misfit: f64,
}

/// Blends the ends of random screws, whose axes and starts are anywhere. Angles gather near a half turn.
fn search<T: Transform<Real = f64>>() -> Worst {
    let (rng, mut worst) = (&mut Rng::with_seed(3), Worst::default());
    let affine = |value: T| DAffine3::from(value.to_matrix());
    for _ in 0..SCREWS {
        let (angle, slide) = (HALF_TURN * (1.0 - rng.f64().powi(3)), 0.1 + 10.0 * rng.f64());
        let (axis, centre, start) = (direction(rng), direction(rng) * 10.0 * rng.f64(), motion(rng, 10.0));
        let screw = T::from_translation(centre + axis * slide)
            .compose(T::from_axis_angle(axis, angle))
            .compose(T::from_translation(-centre));
        let (from, across) = (T::from_parts(start), axis.any_orthonormal_vector());
        let (to, back) = (screw.compose(from), affine(from).inverse());
        for t in times() {
            let moved = affine(path::blend(from, to, t)) * back;
            let (turned, shift) = (moved.transform_vector3(across), moved.transform_point3(centre) - centre);
            let turn = across.cross(turned).dot(axis).atan2(across.dot(turned));
            let found = [turn - t * angle, shift.dot(axis) / slide - t];
            for ((worst_lead, found), expected) in worst.lead.iter_mut().zip(found).zip(lead(angle, t)) {
                *worst_lead = worst_lead.max(found.abs());
                worst.misfit = worst.misfit.max((found - expected).abs());
            }
            worst.misfit = worst.misfit.max(shift.reject_from_normalized(axis).length());
        }
    }
    worst
}

pub fn run(page: &mut Page) -> anyhow::Result<()> {
    // Where the derivatives of `lead` vanish at a half turn.
    let [turn_at, slide_at] = [4.0 / PI - 1.0, 5_f64.sqrt() - 2.0].map(|square| (1.0 + square.sqrt()) / 2.0);
    let bounds = [lead(PI, turn_at)[0], lead(PI, slide_at)[1]];
    let cells =
        |[turn, slide]: [f64; 2]| [format!("{:.3}°", turn.to_degrees()), format!("{:.3}%", 100.0 * slide)];
    let [turn, slide] = cells(bounds);
    page.value("turn-bound", turn);
    page.value("slide-bound", slide);
    page.value("turn-at", format!("{:.3} and {turn_at:.3}", 1.0 - turn_at));
    page.value("slide-at", format!("{:.3} and {slide_at:.3}", 1.0 - slide_at));

    let searches = [
        ("Search in `dualquat`", search::<DualQuat<f64>>()),
        ("Search in `pga`", search::<pga::Motor<f64>>()),
        ("Search in `cga`", search::<cga::Similarity<f64>>()),
    ];
    let rows = searches.iter().map(|(name, worst)| row(name, cells(worst.lead)));
    page.table(
        "bounds",
        ["Worst error", "Turn", "Slide"],
        [row("Closed form", cells(bounds))].into_iter().chain(rows),
    );
    page.value("screws", SCREWS);
    page.value("steps", STEPS + 1);
    page.claim("within 10⁻⁹ of the formulas", searches.iter().all(|(_, worst)| worst.misfit < 1e-9));
    let is_bounded = |worst: &Worst| (0..2).all(|n| worst.lead[n] <= bounds[n]);
    page.claim("None exceeds the closed form", searches.iter().all(|(_, worst)| is_bounded(worst)));
    page.claim("8.15° is confirmed", (8.145..=8.15).contains(&bounds[0].to_degrees()));
    page.claim("a strict bound is 15.02%", (0.1501..=0.1502).contains(&bounds[1]));

    let panel = |title, y, part: usize, scale: f64| {
        let curve =
            |degrees: f64| times().map(|t| (t, scale * lead(degrees.to_radians(), t)[part])).collect();
        Panel::lines(
            title,
            Axis::linear("t", 0.0, 1.0),
            y,
            [("blend over 180°", curve(180.0)), ("over 90°", curve(90.0))],
        )
    };
    let panels = [
        panel("Turn", Axis::linear("degrees ahead of the screw", -10.0, 10.0), 0, 180.0 / PI),
        panel("Slide", Axis::linear("% of the slide ahead", -20.0, 20.0), 1, 100.0),
    ];
    page.figure("lead", &panels)
}
