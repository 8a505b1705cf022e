//! How far each path takes a door from where the screw has it.

use super::bounds::HALF_TURN;
use crate::page::{Page, digits, row};
use motorcade::chart::{Axis, Panel};
use motorcade::ga::Path;
use motorcade::prelude::*;

const STEPS: u16 = 200;

type Trace = fn(f64, f64, f64) -> anyhow::Result<DVec3>;

/// Where `path` has the handle of a door at `t`. The door turns by `angle` about the y axis, with its
/// handle one metre out along x and its own origin `pivot` metres out.
fn handle<T: Transform<Real = f64>>(path: Path, angle: f64, pivot: f64, t: f64) -> anyhow::Result<DVec3> {
    let shut = T::from_translation(DVec3::X * pivot);
    let open = T::from_axis_angle(DVec3::Y, angle).compose(shut);
    Ok(path.try_matrix_at(shut, open, t)?.transform_point(DVec3::X * (1.0 - pivot)))
}

const PATHS: [(&str, Trace); 4] = [
    ("blend of motors", |angle, pivot, t| handle::<pga::Motor<f64>>(Path::Blend, angle, pivot, t)),
    ("quat blend", |angle, pivot, t| handle::<QuatTransform<f64>>(Path::Blend, angle, pivot, t)),
    ("slerp", |angle, pivot, t| handle::<QuatTransform<f64>>(Path::Slerp, angle, pivot, t)),
    ("matrix lerp", |angle, pivot, t| handle::<Matrix<f64>>(Path::Matrix, angle, pivot, t)),
];

/// The furthest, in millimetres, that the handle is from its steady arc.
fn furthest(trace: Trace, degrees: f64, pivot: f64) -> anyhow::Result<f64> {
    let angle = degrees.to_radians().min(HALF_TURN);
    (0..=STEPS).map(|step| f64::from(step) / f64::from(STEPS)).try_fold(0.0, |furthest: f64, t| {
        let steady = DQuat::from_rotation_y(angle * t) * DVec3::X;
        Ok(furthest.max(1000.0 * trace(angle, pivot, t)?.distance(steady)))
    })
}

pub fn run(page: &mut Page) -> anyhow::Result<()> {
    const DEGREES: [f64; 6] = [5.0, 10.0, 20.0, 45.0, 90.0, 180.0];
    let curve = |trace, pivot| {
        DEGREES.iter().map(|&degrees| furthest(trace, degrees, pivot)).collect::<Result<Vec<_>, _>>()
    };
    let curves = |pivot| PATHS.iter().map(|&(_, trace)| curve(trace, pivot)).collect::<Result<Vec<_>, _>>();
    let (on_hinge, in_middle) = (curves(0.0)?, curves(0.5)?);

    let cell = |millimetres: f64| if millimetres < 1e-6 { "0".into() } else { digits(millimetres, 2) };
    let rows = PATHS.iter().enumerate().map(|(path, (name, _))| {
        row(
            name,
            [&on_hinge, &in_middle].into_iter().flat_map(|curves| [1, 4, 5].map(|at| cell(curves[path][at]))),
        )
    });
    let headings =
        ["Worst distance in mm", "On the hinge: 10°", "90°", "180°", "In the middle: 10°", "90°", "180°"];
    page.table("straying", headings, rows);

    // A logarithmic axis has no place for the paths that are exact.
    let panel = |title, curves: &[Vec<f64>], shown: &[usize]| {
        let points = |path: usize| DEGREES.into_iter().zip(curves[path].iter().copied()).collect();
        let (x, y) =
            (Axis::log("degrees between keys", 5.0, 180.0).ticks(DEGREES), Axis::log("mm", 1e-3, 1e3));
        Panel::lines(title, x, y, shown.iter().map(|&path| (PATHS[path].0, points(path))))
    };
    let panels = [
        panel("Origin on the hinge (slerp is exact)", &on_hinge, &[0, 3]),
        panel("Origin in the middle of the door", &in_middle, &[0, 2, 3]),
    ];
    page.figure("straying", &panels)?;

    let same = |a: &[f64], b: &[f64]| a.iter().zip(b).all(|(a, b)| (a - b).abs() < 1e-6);
    let power = |curve: &[f64]| (curve[1] / curve[0]).log2().round();
    page.claim("does not depend on where the origin is", same(&on_hinge[0], &in_middle[0]));
    page.claim("slerp is exact", same(&on_hinge[2], &[0.0; 6]));
    page.claim("falls with the cube of the angle", power(&in_middle[0]) == 3.0);
    page.claim(
        "their errors fall only with its square",
        in_middle[1..].iter().all(|curve| power(curve) == 2.0),
    );
    Ok(())
}
