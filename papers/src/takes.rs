//! Whether the findings of studies 3 to 5, which use made-up motion, hold on takes that the user names.

use crate::interpolation::lead;
use crate::page::{Page, digits, headings, row};
use anyhow::Context;
use motorcade::compress::Compression;
use motorcade::ga::{Path, path};
use motorcade::motion::Shells;
use motorcade::prelude::*;

/// Study 3 keeps this many keys a second, so that there is something to fill in.
const SPARSE: f64 = 10.0;

/// Fills the slot `takes` with a table and a verdict.
pub type Check = fn(&mut Page, &[Model]) -> anyhow::Result<()>;

fn first_clip(model: &Model) -> anyhow::Result<(&str, &Clip)> {
    let clip =
        model.clips.first().filter(|clip| clip.span().0 < clip.span().1).context("a take has no motion")?;
    Ok((clip.name.as_deref().unwrap_or("unnamed"), clip))
}

fn verdict(claim: &str, holds: &[bool]) -> String {
    format!("{claim} in {} of {}.", holds.iter().filter(|&&holds| holds).count(), holds.len())
}

pub fn interpolation(page: &mut Page, takes: &[Model]) -> anyhow::Result<()> {
    let (mut rows, mut is_bounded, mut is_tied) = (vec![], vec![], vec![]);
    for model in takes {
        let (name, clip) = first_clip(model)?;
        let sparse = Take::<Matrix<f64>>::of_clip(model, clip)?.resampled(SPARSE)?;
        let (mut widest, mut measured) = (0.0_f64, 0.0_f64);
        let fractions = || (0..=50).map(|step| f64::from(step) / 50.0);
        for (from, to) in sparse.frames().flatten().zip(sparse.frames().skip(1).flatten()) {
            let [from, to] = [from, to].map(|local| pga::Motor::from_parts(local.to_parts()));
            let angle = |from: pga::Motor<f64>, to| DVec3::from(from.step_to(to).log().angular).length();
            widest = widest.max(angle(from, to));
            measured = fractions()
                .map(|t| angle(path::blend(from, to, t), from.interpolate(to, t)))
                .fold(measured, f64::max);
        }
        let bound = fractions().map(|t| lead(widest, t)[0].abs()).fold(0.0, f64::max);

        let (shells, keys) = (Shells::of(model)?, Animation::new(model, &sparse.to_clip()?)?);
        let truth = Animation::new(model, clip)?;
        let times = Vec::from_iter(clip.frame_times()?.into_iter().filter(|&time| time <= keys.span().1));
        let errors = [Path::Slerp, Path::Screw, Path::Blend].map(|path| {
            let (played, mut poses) = (keys.clone().with_tween(path), [model.rest_pose(), model.rest_pose()]);
            let error = |&time: &f64| {
                truth.sample(time, &mut poses[0]);
                played.sample(time, &mut poses[1]);
                shells.distance(&shells.worlds(&poses[0]), &shells.worlds(&poses[1]))
            };
            100.0 * times.iter().map(error).sum::<f64>() / (times.len() as f64 * shells.size())
        });
        is_bounded.push(measured <= bound * 1.001 + 1e-9);
        is_tied.push(errors.iter().all(|error| (error / errors[0] - 1.0).abs() < 0.05));
        rows.push(row(
            name,
            [widest, bound, measured]
                .map(f64::to_degrees)
                .into_iter()
                .chain(errors)
                .map(|number| digits(number, 3)),
        ));
    }
    let columns = [
        "Take",
        "Widest step, °",
        "Blend's error by the formula, °",
        "Measured, °",
        "`slerp`, %",
        "`screw`, %",
        "`blend`, %",
    ];
    page.table("takes", columns, rows);
    let verdicts = [
        verdict("The formula bounds the blend's error", &is_bounded),
        verdict("The three paths are within 5% of one another", &is_tied),
    ];
    page.value("takes-verdict", verdicts.join(" "));
    Ok(())
}

pub fn skinning(page: &mut Page, takes: &[Model]) -> anyhow::Result<()> {
    let (mut rows, mut is_worst, mut is_kept) = (vec![], vec![], vec![]);
    for model in takes {
        let ((name, _), mut figure) =
            (first_clip(model)?, Model { clips: vec![], ..motorcade::builtin::figure() });
        Retarget::default().add(model, &model.clips[..1], &mut figure)?;
        let report = Comparison::new(Precision::F32)
            .in_clip(0)
            .run(&figure)?
            .skinning
            .context("the figure has a skin")?;
        let least = Vec::from_iter(
            report.methods.iter().filter_map(|method| Some(100.0 + 100.0 * method.volume_change?[0])),
        );
        is_worst.push(least[1..].iter().all(|&other| other > least[0]));
        is_kept.push(least[1..].iter().all(|&other| other > 99.0));
        rows.push(row(name, least.iter().map(|volume| format!("{volume:.1}"))));
    }
    page.table("takes", headings("Least volume, %", Skinning::NAMES), rows);
    let verdicts = [
        verdict("Linear skinning loses the most", &is_worst),
        verdict("The four others keep more than 99%", &is_kept),
    ];
    page.value("takes-verdict", verdicts.join(" "));
    Ok(())
}

pub fn fewer_keys(page: &mut Page, takes: &[Model]) -> anyhow::Result<()> {
    let (mut rows, mut is_tied, mut is_smallest) = (vec![], vec![], vec![]);
    for model in takes {
        let (name, clip) = first_clip(model)?;
        let compress =
            |path: Path| Compression::new().bits([12]).with_tween(path.into()).run(model, &model.clips[..1]);
        let (slerp, screw) = (compress(Path::Slerp)?, compress(Path::Screw)?);
        let packed = |algebra| {
            slerp.rounded.iter().find(|row| row.algebra == algebra).map_or(0, |row| row.stage.bytes)
        };
        let bytes = [
            slerp.original.bytes,
            slerp.fewer_keys.bytes,
            screw.fewer_keys.bytes,
            packed("quat"),
            packed("pga"),
        ];
        is_tied.push((bytes[2] as f64 / bytes[1] as f64 - 1.0).abs() < 0.05);
        is_smallest.push(slerp.rounded.iter().all(|row| row.stage.bytes >= packed("quat")));
        rows.push(row(
            name,
            bytes.map(|bytes| digits(bytes as f64 / (1000.0 * (clip.span().1 - clip.span().0)), 3)),
        ));
    }
    page.table(
        "takes",
        ["kB a second", "Every key", "Fewer, by `slerp`", "By `screw`", "12 bits, `quat`", "12 bits, `pga`"],
        rows,
    );
    let verdicts = [
        verdict("The screw is within 5% of slerp", &is_tied),
        verdict("A quaternion and a translation pack smallest", &is_smallest),
    ];
    page.value("takes-verdict", verdicts.join(" "));
    Ok(())
}
