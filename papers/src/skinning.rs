//! Study 4: what each skinning method does to a limb's volume and shape, and what it costs.

use crate::page::{Page, Times, digits, row};
use crate::timing::{Entrant, Time, race, report};
use anyhow::Context;
use motorcade::builtin;
use motorcade::chart::{Axis, Panel};
use motorcade::ecss::Skinner;
use motorcade::pose::{Moment, Posed};
use motorcade::prelude::*;
use std::hint::black_box;
use std::sync::Arc;

/// The poses that the figure's walk is measured in.
const POSES: u16 = 16;

/// The built-in bar. It stands on the origin, and its upper joint is at [`Bar::ELBOW`].
struct Bar(Arc<Mesh>);

impl Bar {
    const ELBOW: DVec3 = DVec3::Y;

    fn new() -> anyhow::Result<Self> {
        builtin::twist().nodes.into_iter().find_map(|node| node.mesh).map(Self).context("the bar has no mesh")
    }

    fn primitive(&self) -> &Primitive {
        &self.0.primitives[0]
    }

    fn joints(upper: DAffine3) -> [DAffine3; 2] {
        let to_elbow = DAffine3::from_translation(Self::ELBOW);
        [DAffine3::IDENTITY, to_elbow * upper * to_elbow.inverse()]
    }

    fn turned(&self, method: &Skinning, axis: DVec3, degrees: f64) -> anyhow::Result<Vec<DVec3>> {
        let joints = Self::joints(DAffine3::from_axis_angle(axis, degrees.to_radians()));
        Ok(method.deform(self.primitive(), &[], &joints)?.positions)
    }

    /// The percentage of its volume that is left.
    fn volume(&self, method: &Skinning, axis: DVec3, degrees: f64) -> anyhow::Result<f64> {
        let volume = |degrees| anyhow::Ok(self.0.volume(&[self.turned(method, axis, degrees)?])?);
        Ok(100.0 * volume(degrees)? / volume(0.0)?)
    }

    /// How far its skin is from its bones at most, as a percentage of that at rest.
    fn bulge(&self, method: &Skinning, degrees: f64) -> anyhow::Result<f64> {
        let thickest = |degrees: f64| {
            let bones = [DVec3::NEG_Y, DQuat::from_axis_angle(BEND, degrees.to_radians()) * DVec3::Y];
            let from_bones = |position: DVec3| {
                let offset = position - Self::ELBOW;
                let [lower, upper] = bones.map(|bone| offset.distance(bone * offset.dot(bone).max(0.0)));
                lower.min(upper)
            };
            anyhow::Ok(self.turned(method, BEND, degrees)?.into_iter().map(from_bones).fold(0.0, f64::max))
        };
        Ok(100.0 * thickest(degrees)? / thickest(0.0)?)
    }

    /// The vertices that rest in the plane z = 0, up one side and down the other, once it is bent.
    fn outline(&self, method: &Skinning, degrees: f64) -> anyhow::Result<Vec<(f64, f64)>> {
        let vertices = self.primitive().positions.iter().zip(self.turned(method, BEND, degrees)?);
        let mut outline: Vec<_> = vertices.filter(|(rest, _)| rest.z.abs() < 1e-5).collect();
        let bearing = |rest: &Vec3| rest.x.atan2(rest.y - Self::ELBOW.y as f32);
        outline.sort_by(|a, b| bearing(a.0).total_cmp(&bearing(b.0)));
        Ok(outline.iter().chain(outline.first()).map(|(_, bent)| (bent.x, bent.y)).collect())
    }
}

const TWIST: DVec3 = DVec3::Y;
const BEND: DVec3 = DVec3::NEG_Z;

pub fn run(page: &mut Page) -> anyhow::Result<()> {
    let bar = Bar::new()?;
    page.value("vertices", bar.primitive().positions.len());
    volumes(page, &bar)?;
    shapes(page, &bar)?;
    page.timed(|page, times| costs(page, times, &bar))
}

fn volumes(page: &mut Page, bar: &Bar) -> anyhow::Result<()> {
    let measure = |method: &Skinning| {
        let [twist, bend] = [TWIST, BEND].map(|axis| move |degrees| bar.volume(method, axis, degrees));
        Ok([
            twist(90.0)?,
            twist(175.0)?,
            bend(90.0)?,
            bend(135.0)?,
            least_in_walk(method)?,
            bar.bulge(method, 90.0)?,
        ])
    };
    let results: Vec<[f64; 6]> = Skinning::all().iter().map(measure).collect::<anyhow::Result<_>>()?;
    let rows = Skinning::NAMES
        .iter()
        .zip(&results)
        .map(|(name, results)| row(format!("`{name}`"), results.map(|share| format!("{share:.1}%"))));
    let headings = ["", "Volume: twisted 90°", "175°", "Bent 90°", "135°", "Walking", "Thickness, bent 90°"];
    page.table("volumes", headings, rows);
    let (linear, pga) = (results[0], results[2]);
    page.value("twist-loss", digits(100.0 - linear[1], 2));
    page.value("walk-loss", digits(100.0 - linear[4], 1));
    page.value("linear-bulge", format!("{:.0}", linear[5] - 100.0));
    page.value("pga-bulge", format!("{:.0}", pga[5] - 100.0));
    page.claim("`log` bulges a little more", results[4][5] > pga[5] && results[4][5] < pga[5] + 3.0);
    page.value("poses", POSES);
    page.claim(
        "keep more than 99%",
        results[1..].iter().all(|volumes| volumes[..5].iter().all(|&share| share > 99.0)),
    );

    let panel = |title, axis| {
        let curve = |method: Skinning| {
            let angles = (0..=25).map(|step| 7.0 * f64::from(step));
            angles
                .map(|degrees| Ok((degrees, bar.volume(&method, axis, degrees)?)))
                .collect::<anyhow::Result<_>>()
        };
        let x = Axis::linear("degrees", 0.0, 180.0).ticks([0.0, 45.0, 90.0, 135.0, 180.0]);
        let y = Axis::linear("% of the volume at rest", 60.0, 105.0);
        anyhow::Ok(Panel::lines(
            title,
            x,
            y,
            [("linear", curve(Skinning::linear())?), ("pga", curve(Skinning::pga())?)],
        ))
    };
    page.figure("volume", &[panel("Twisted", TWIST)?, panel("Bent", BEND)?])
}

/// The least percentage of its volume at rest that the figure has during its walk.
fn least_in_walk(method: &Skinning) -> anyhow::Result<f64> {
    let figure = builtin::figure();
    let volume = |moment| {
        let mut scene = Posed::new(&figure, TransformSystem::default(), moment)?.scene;
        scene.set_skinning(method.clone());
        anyhow::Ok(scene.volume(scene.roots().last().context("the figure has no body")?)?)
    };
    let at_rest = volume(None)?;
    (0..POSES).try_fold(f64::INFINITY, |least, pose| {
        let time = figure.clips[0].span().1 * f64::from(pose) / f64::from(POSES);
        Ok(least.min(100.0 * volume(Some(Moment { clip: 0, time }))? / at_rest))
    })
}

fn shapes(page: &mut Page, bar: &Bar) -> anyhow::Result<()> {
    let panel = |title, degrees| {
        let outlines = [
            ("linear", bar.outline(&Skinning::linear(), degrees)?),
            ("pga", bar.outline(&Skinning::pga(), degrees)?),
        ];
        // These ranges give a metre the same length along both axes.
        anyhow::Ok(Panel::lines(
            title,
            Axis::linear("metres", -0.85, 1.55),
            Axis::linear("metres", 0.0, 1.5),
            outlines,
        ))
    };
    page.figure("outline", &[panel("Bent 90°", 90.0)?, panel("Bent 135°", 135.0)?])?;

    let mut furthest = 0.0_f64;
    for (axis, degrees) in [(TWIST, 175.0), (BEND, 135.0)] {
        let expected = bar.turned(&Skinning::dualquat(), axis, degrees)?;
        for method in [Skinning::pga(), Skinning::cga()] {
            let found = bar.turned(&method, axis, degrees)?;
            furthest = found.iter().zip(&expected).map(|(a, b)| a.distance(*b)).fold(furthest, f64::max);
        }
    }
    page.claim("within 10⁻¹² metres of one another", furthest < 1e-12);
    Ok(())
}

fn costs(page: &mut Page, times: Times, bar: &Bar) -> anyhow::Result<()> {
    let time = |upper: DAffine3| {
        let joints = Bar::joints(upper).map(|joint| Matrix::from(joint).cast::<f32>());
        let entrant = |method: Skinning| {
            let mut skinner = Skinner::new(bar.primitive(), &method).expect("the bar is skinned");
            Entrant::new(bar.primitive().positions.len(), move || {
                skinner.skin(&joints).expect("the bar has two joints");
                black_box(skinner.positions());
            })
        };
        race(Skinning::all().map(entrant), times)
    };
    let bent = DAffine3::from_axis_angle(BEND, 1.0);
    let jobs = [
        ("Rigid joints", time(bent)),
        ("A stretched joint", time(bent * DAffine3::from_scale([2.0, 0.7, 1.3].into()))),
    ];
    report(page, "ns a vertex", Skinning::NAMES, &jobs)?;

    let [rigid, stretched] = jobs.map(|(_, [linear, _, pga, _, log])| {
        [pga, log].map(|time| format!("{:.1}", time.best / linear.best))
    });
    page.value("pga-rigid", &rigid[0]);
    page.value("log-rigid", &rigid[1]);
    page.value("pga-stretched", &stretched[0]);
    page.value("ranking", Time::ranking(Skinning::NAMES.into_iter().zip(jobs[0].1)));
    Ok(())
}
