//! How many bytes a pose takes, in each algebra's coefficients.

use super::motions::{Motion, Pose, SECONDS, distance};
use crate::page::{Page, digits, headings, row};
use motorcade::builtin;
use motorcade::chart::{Axis, Panel};
use motorcade::compress::{Compression, Stage};
use motorcade::ga::{Codec, CodecError, Path};
use motorcade::prelude::*;

const POSES: u32 = 201;
const BITS: std::ops::RangeInclusive<u32> = 6..=20;
const TOLERANCE_IN_MM: f64 = 0.5;

/// The bytes of a pose at each number of bits, and the worst error in millimetres.
type Sweep = Result<Vec<(f64, f64)>, CodecError>;

fn sweep<T: Transform<Real = f64>>(poses: &[Pose]) -> Sweep {
    let values: Vec<T> =
        poses.iter().map(|pose| T::from_parts(Parts { scale: 1.0, ..pose.to_parts() })).collect();
    let at_bits = |bits| {
        let codec = Codec::fit(&values, bits)?;
        let worst = values.iter().try_fold(0.0, |worst: f64, &value| {
            Ok::<_, CodecError>(
                worst.max(distance(codec.decode(&codec.encode(value)?)?.to_matrix(), value.to_matrix())),
            )
        });
        Ok((codec.bytes_per_value() as f64, worst?))
    };
    BITS.map(at_bits).collect()
}

/// One body's poses, rounded.
pub fn single(page: &mut Page, motion: &Motion) -> anyhow::Result<()> {
    let algebras = each_algebra!(Precision::F64, |T| -> fn(&[Pose]) -> Sweep { sweep::<T::With<f64>> });
    let (mut panels, mut needs) = (vec![], vec![]);
    let places = [("At the origin", 0.0), ("20 m from the origin", 20.0)];
    for (place, metres) in places {
        let pose =
            |n| Pose::from_translation(DVec3::X * metres) * motion(SECONDS * f64::from(n) / f64::from(POSES));
        let poses: Vec<Pose> = (0..POSES).map(pose).collect();
        let sweeps = algebras.iter().map(|&(name, sweep)| Ok((name, sweep(&poses)?)));
        let sweeps: Vec<_> = sweeps.collect::<anyhow::Result<_>>()?;
        let need = |sweep: &[(f64, f64)]| {
            sweep.iter().find(|point| point.1 <= TOLERANCE_IN_MM).map_or(f64::INFINITY, |point| point.0)
        };
        needs.push(Vec::from_iter(sweeps.iter().map(|(_, sweep)| need(sweep))));
        let (x, y) = (Axis::linear("bytes a pose", 5.0, 30.0), Axis::log("worst error in mm", 1e-4, 1e3));
        panels.push(Panel::lines(place, x, y, sweeps));
    }
    page.figure("formats", &panels)?;
    let headings = headings("Bytes a pose for 0.5 mm", algebras.map(|(name, _)| name));
    page.table("formats", headings, places.iter().zip(&needs).map(|((place, _), needs)| row(place, needs)));
    page.claim(
        "`quat` takes the fewest bytes",
        needs.iter().all(|needs| [0, 2, 3, 4].iter().all(|&other| needs[1] < needs[other])),
    );
    let grows = [0, 1, 2, 3, 4].map(|algebra| needs[1][algebra] > needs[0][algebra]);
    page.claim("only `dualquat`, `pga` and `cga` need more", grows == [false, false, true, true, true]);
    Ok(())
}

/// A whole skeleton's local poses, with fewer keys and then rounded.
pub fn skeleton(page: &mut Page) -> anyhow::Result<()> {
    let figure = builtin::figure();
    let walk = &figure.clips[..1];
    let compress =
        |tween: Tween| Compression::new().within(0.01).bits([10]).with_tween(tween).run(&figure, walk);
    let (slerped, screwed) = (compress(Tween::default())?, compress(Path::Screw.into())?);
    let cells = |stage: Stage| {
        [format!("{:.0}", stage.bytes as f64 / walk[0].span().1), digits(1000.0 * stage.error, 2)]
    };
    let mut rows = vec![
        row("Floats, keys dropped for slerp", cells(slerped.fewer_keys)),
        row("Floats, keys dropped for the screw", cells(screwed.fewer_keys)),
    ];
    rows.extend(
        slerped
            .rounded
            .iter()
            .map(|rounded| row(format!("10 bits in `{}`", rounded.algebra), cells(rounded.stage))),
    );
    page.table("skeleton", ["The figure's walk", "Bytes a second", "Worst error in mm"], rows);
    let (slerp_bytes, screw_bytes) = (slerped.fewer_keys.bytes, screwed.fewer_keys.bytes);
    page.claim("the screw saves nothing", 100 * screw_bytes >= 99 * slerp_bytes);
    let smallest = slerped.rounded.iter().min_by_key(|rounded| rounded.stage.bytes);
    page.claim("`quat` is again the smallest", smallest.is_some_and(|rounded| rounded.algebra == "quat"));
    page.value("original", &cells(slerped.original)[0]);
    Ok(())
}
