//! A character that follows a figure of eight by searching takes for the frame that best goes its way.
//!
//! Five times a second it looks for the frame whose feet are as its own are now, and whose next second of travel
//! is most like the path ahead. It cuts there, and inertia hides the cut. It also steers a little, for
//! takes that turn too seldom.
//!
//! With files, the takes are their clips. Without any they are the figure's walk, along arcs.
//!
//! `cargo run --release --example motion_matching -- walk.bvh turn.bvh --png matching.png`

#[expect(dead_code, reason = "this example has arguments of its own")]
mod common;

use clap::Parser;
use motorcade::ga::pga::Motor;
use motorcade::motion::mocap::Inertia;
use motorcade::prelude::*;
use std::f64::consts::TAU;

type Joint = Dilated<Motor<f64>>;

const STEP: f64 = 1.0 / 60.0;
/// In frames: how often it searches, and how far ahead it looks.
const SEARCH_EVERY: usize = 12;
const AHEAD: [usize; 3] = [20, 40, 60];
/// How many points the path has, and how many metres of it lie in one second.
const POINTS: usize = 400;
const PACE: f64 = 1.1;
/// The fraction of its error in heading that it steers away in a frame.
const STEERING: f64 = 0.03;

#[derive(Parser)]
struct Arguments {
    /// BVH, FBX or glTF files with a humanoid walking and turning
    takes: Vec<std::path::PathBuf>,

    #[command(flatten)]
    options: common::Options,
}

/// One frame of one take, in place.
struct Frame {
    pose: Vec<Joint>,
    /// The root's step to the next frame.
    step: Joint,
    /// Where the ankles are and how they move, and where the root goes, all seen from the root.
    feet: [DVec3; 4],
    future: [DVec3; 3],
    /// How many frames of its take follow it in the list.
    left: usize,
}

fn origin(transform: Joint) -> DVec3 {
    transform.transform_point(DVec3::ZERO)
}

fn frames(mut take: Take<Joint>) -> anyhow::Result<Vec<Frame>> {
    let ankles = take.body().ok_or_else(|| anyhow::anyhow!("the figure has legs"))?.legs.map(|leg| leg.end);
    let path = take.extract_root_motion().path;
    let count = path.len().saturating_sub(AHEAD[2]);
    let frame = |(at, pose): (usize, &[Joint])| {
        let [now, next] = [at, at + 1]
            .map(|frame| take.worlds_at(frame))
            .map(|worlds| ankles.map(|ankle| origin(worlds[ankle])));
        Frame {
            pose: pose.to_vec(),
            step: path[at].step_to(path[at + 1]),
            // A velocity counts as the way that it goes in a sixth of a second.
            feet: [now[0], now[1], 10.0 * (next[0] - now[0]), 10.0 * (next[1] - now[1])],
            future: AHEAD.map(|ahead| origin(path[at].step_to(path[at + ahead]))),
            left: count - 1 - at,
        }
    };
    Ok(take.frames().enumerate().take(count).map(frame).collect())
}

/// Four seconds of the figure's walk, which plays in place, carried along arcs that bend more and more.
fn generated(figure: &Model) -> anyhow::Result<Vec<Take<Joint>>> {
    let walk = Animation::new(figure, &figure.clips[figure.find_clip("walk")?])?.looped();
    let along = |bend: u8| {
        let mut take = Take::<Joint>::new(&walk, (0..240).map(|frame| f64::from(frame) * STEP).collect())?;
        let arc = Twist {
            linear: [0.0, 0.0, PACE].into(),
            angular: [0.0, 0.25 * f64::from(bend), 0.0].into(),
            log_scale: 0.0,
        };
        let mut root = take.root_motion();
        root.path = take.times().iter().map(|&time| Joint::exp(arc * time)).collect();
        take.apply_root_motion(&root)?;
        Ok(take)
    };
    (0..7).map(along).collect()
}

fn gap(a: &[DVec3], b: &[DVec3]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a.distance_squared(*b)).sum()
}

fn main() -> anyhow::Result<()> {
    let (Arguments { takes: files, options }, figure) = (Arguments::parse(), motorcade::builtin::figure());
    let mut takes = if files.is_empty() { generated(&figure)? } else { vec![] };
    for file in &files {
        let (motion, mut body) = (Model::load(file)?, Model { clips: vec![], ..figure.clone() });
        Retarget::default().add(&motion, &motion.clips, &mut body)?;
        for clip in &body.clips {
            takes.push(Take::of_clip(&body, clip)?.resampled(STEP.recip())?);
        }
    }
    // Every turn to the left is also one to the right.
    takes.extend(Vec::from_iter(takes.iter().cloned().map(Take::mirrored)));
    let database = Vec::from_iter(
        takes.into_iter().map(frames).collect::<anyhow::Result<Vec<_>>>()?.into_iter().flatten(),
    );
    let starts = Vec::from_iter((0..database.len()).filter(|&at| database[at].left > SEARCH_EVERY));
    anyhow::ensure!(!starts.is_empty(), "no take is as long as 1.3 seconds");

    let mut scene = Scene::new();
    let path = Vec::from_iter(
        (0..POINTS)
            .map(|at| TAU * at as f64 / POINTS as f64)
            .map(|t| DVec3::new(4.0 * t.sin(), 0.0, 2.0 * (2.0 * t).sin())),
    );
    let dot = Shape::Sphere { radius: 0.04 }.mesh([0.9, 0.7, 0.1])?;
    for &point in path.iter().step_by(4) {
        scene.spawn_with(None, Motor::from_translation(point), (dot.clone(),))?;
    }
    let mut place = Joint::from_axis_angle(DVec3::Y, TAU / 8.0);
    let root = scene.spawn(place)?;
    let instance = figure.spawn_under(&mut scene, root)?;

    let (mut at, mut nearest, mut age, mut veer) = (starts[0], 0, 0, 0.0);
    let (mut inertia, mut shown) =
        (None::<(Inertia<Joint>, usize)>, [(); 2].map(|()| database[at].pose.clone()));
    let follow = move |scene: &mut Scene, _: Clock| {
        if age % SEARCH_EVERY == 0 {
            let distance = |point: usize| path[point % POINTS].distance(origin(place));
            nearest = (nearest..nearest + POINTS / 10)
                .min_by(|&a, &b| distance(a).total_cmp(&distance(b)))
                .unwrap_or(nearest);
            let wanted = AHEAD.map(|ahead| {
                let is_far_enough = |&point: &usize| {
                    path[point % POINTS].distance(path[nearest % POINTS]) >= PACE * ahead as f64 * STEP
                };
                place
                    .inverse()
                    .transform_point(path[(nearest..).find(is_far_enough).unwrap_or(nearest) % POINTS])
            });
            let cost = |other: usize| {
                gap(&database[other].future, &wanted) + gap(&database[other].feet, &database[at].feet)
            };
            let best = starts.iter().copied().min_by(|&a, &b| cost(a).total_cmp(&cost(b))).unwrap_or(at);
            let heading = |way: DVec3| way.x.atan2(way.z);
            veer = STEERING * (heading(wanted[2]) - heading(database[best].future[2]));
            if best != at {
                let arriving = [&database[best].pose[..], &database[best + 1].pose];
                (inertia, at) =
                    (Some((Inertia::new([&shown[0], &shown[1]], arriving, STEP, 0.3)?, age)), best);
            }
        }
        let step = database[at].step * Joint::from_axis_angle(DVec3::Y, veer);
        (place, at, age) = (place.compose(step).normalize(), at + 1, age + 1);
        let mut pose = database[at].pose.clone();
        inertia.iter().for_each(|(inertia, cut)| inertia.apply((age - cut) as f64 * STEP, &mut pose));
        instance
            .entities()
            .iter()
            .zip(&pose)
            .try_for_each(|(&entity, &local)| scene.set_local(entity, local))?;
        shown = [std::mem::take(&mut shown[1]), pose];
        if age % 300 == 0 {
            let miss = path.iter().map(|point| point.distance(origin(place))).fold(f64::INFINITY, f64::min);
            println!("after {} s it is {miss:.2} m from the path", age / 60);
        }
        Ok(scene.set_local(root, place)?)
    };

    let floor = scene.spawn(Motor::<f32>::identity())?;
    scene.insert(floor, (Shape::Plane { width: 40.0, depth: 40.0 }.mesh([0.12, 0.15, 0.2])?,))?;
    let camera = scene.spawn(Motor::from_translation([0.0, 5.5, 9.0]))?;
    scene.insert(camera, (Camera::perspective(0.6), Light::directional(3.0)))?;
    scene.look_at(camera, DVec3::Y * 0.4, DVec3::Y)?;
    common::run_with(options, &mut scene, Schedule::new().add("follow", follow), camera, 1050)
}
