//! The worst cases that `compare` and `compress` report, and what finding them costs.

use crate::support::*;
use motorcade::compare::Interpolations;
use motorcade::compress::Compression;
use motorcade::ecss::{ModelSkin, Placement, Shells, TimeSearch};
use motorcade::pose::{Moment, Posed};
use motorcade::prelude::*;
use std::sync::Arc;

fn turning(node: usize, angles: impl IntoIterator<Item = f64>) -> Clip {
    Clip::default().with_keys(node, (0..).map(f64::from).zip(angles.into_iter().map(turn))).unwrap()
}

fn paths(model: &Model, clip: Option<usize>) -> Interpolations {
    let comparison = clip.into_iter().fold(Comparison::new(Precision::F32), Comparison::in_clip);
    comparison.run(model).unwrap().interpolations.unwrap()
}

#[test]
fn the_paths_are_compared_where_they_differ_most() {
    // One interval of 100 turns far.
    let leap = turning(0, (0..=100).map(|key| if key > 40 { 3.0 } else { 0.0 }));
    let model = Model { clips: vec![turning(0, [0.0, 1.0]), leap], ..chain(1) };
    let section = paths(&model, None);
    let row =
        |name, algebra| section.rows.iter().find(|row| (row.name, row.algebra) == (name, algebra)).unwrap();
    assert!((row("matrix", None).volume_change - 1.5_f64.sin().powi(2)).abs() < 1e-5);
    // With u = 2t − 1, a blend leads by 2 atan(k u) − 1.5 u, where k = tan 0.75.
    let k = 0.75_f64.tan();
    let u = (k / 0.75 - 1.0).sqrt() / k;
    let chord = 0.05 * 2.0 * ((k * u).atan() - 0.75 * u).sin();
    assert!((row("blend", Some("pga")).distance - chord).abs() < 1e-6);
    assert!(section.to_string().contains("from a search of 2 clips"));
}

#[test]
fn a_slerp_has_one_row() {
    let rows = paths(&Model { clips: vec![turning(0, [0.0, 1.0])], ..chain(1) }, None).rows;
    let slerps = rows.iter().filter(|row| row.name == "slerp");
    assert_eq!(Vec::from_iter(slerps.map(|row| row.algebra)), [None]);
}

#[test]
fn no_figure_for_a_file_is_below_that_for_one_clip() {
    let mut model = random_model(1, 12, 0.5);
    model.clips.extend((2..4).map(|node| turning(4 * node - 1, [0.0, 2.0, 2.5])));
    let whole = Comparison::new(Precision::F32).run(&model).unwrap();
    for clip in 0..3 {
        let one = Comparison::new(Precision::F32).in_clip(clip).run(&model).unwrap();
        assert!(one.judged_nodes > 0);
        assert!(
            one.algebras.iter().zip(&whole.algebras).all(|(one, whole)| one.max_error <= whole.max_error)
        );
        for (one, whole) in
            one.interpolations.unwrap().rows.iter().zip(&whole.interpolations.as_ref().unwrap().rows)
        {
            assert!(one.distance <= whole.distance && one.volume_change <= whole.volume_change);
            assert!(one.rounding_error <= whole.rounding_error);
        }
    }
}

#[test]
fn nodes_that_a_clip_leaves_still_are_judged_too() {
    let model = Model { clips: vec![turning(0, [0.0, 1.0])], ..apart(5) };
    assert_eq!(Comparison::new(Precision::F32).in_clip(0).run(&model).unwrap().judged_nodes, 5);
}

#[test]
fn a_clip_beyond_the_budget_is_called_a_sample() {
    let model = Model { clips: vec![turning(0, (0..300).map(|key| f64::from(key).sin()))], ..chain(400) };
    let report = Comparison::new(Precision::F64).run(&model).unwrap();
    assert_eq!((report.coverage.sampled_clips, report.coverage.searched_clips), (1, 0));
    let says = "from a sample of the times: 1 of 1 clip had too many keys";
    assert!(report.to_string().contains(says));
    assert!(Compression::new().bits([]).run(&model, &model.clips).unwrap().to_string().contains(says));
}

#[test]
fn a_search_looks_just_before_a_jump_and_keeps_to_its_budget() {
    let clip =
        Clip::default().with_weights(0, [(0.0, [0.0]), (1.0, [1.0]), (1.0, [0.0]), (2.0, [0.0])]).unwrap();
    assert!(TimeSearch::across(&[&clip], 2, 100).times().contains(&1_f64.next_down()));
    let search = TimeSearch::across(&[&clip], 2, 6);
    let tried = search.run(0.0, |time| Ok::<_, ()>(vec![(9.0 * time).sin()])).unwrap();
    assert_eq!((search.is_sample(), search.times().len(), tried.len()), (true, 6, 9));
}

#[test]
fn the_error_is_that_of_the_worst_point_of_a_ball() {
    let (rng, mut shells) = (&mut fastrand::Rng::with_seed(1), Shells::of(&chain(1)).unwrap());
    shells.radii[0] = 2.0;
    for case in 0..40 {
        let rotation = DQuat::from_scaled_axis(vector(rng).as_dvec3());
        let scale = DVec3::ONE + f64::from(case % 2) * vector(rng).as_dvec3();
        let shift = f64::from(case % 5) * vector(rng).as_dvec3();
        let moved = DAffine3::from_scale_rotation_translation(scale, rotation, shift);
        let points = (0..20_000).map(|_| 2.0 * vector(rng).as_dvec3().normalize());
        let tried = points.map(|point| moved.transform_point3(point).distance(point)).fold(0.0, f64::max);
        let error = shells.distance(&[DAffine3::IDENTITY], &[moved]);
        assert!((0.9999..1.002).contains(&(error / tried)), "case {case}: {error} against {tried}");
    }
}

#[test]
fn resampling_finds_the_one_key_that_it_loses() {
    let blip = (0..5000).map(|key| (f64::from(key), shift(f64::from(key == 1235), 0.0, 0.0)));
    let clip = Clip::default().with_keys(0, blip).unwrap();
    let report = Compression::new().at_rate(0.01).bits([]).run(&chain(1), &[clip]).unwrap();
    assert_eq!([report.resampled.unwrap().error, report.fewer_keys.error], [1.0; 2]);
}

/// A sheet whose one morph target lifts it by 1, below a node that triples it.
fn sheet(clip: Clip) -> Model {
    let sheet = |z: f32| Primitive::surface([1, 1], move |u, v| [u, v, z]).unwrap();
    let mut model = Model { clips: vec![clip], ..chain(2) };
    model.nodes[0].rest =
        Placement::Trs { translation: DVec3::ZERO, rotation: DQuat::IDENTITY, scale: DVec3::splat(3.0) };
    let primitives = vec![sheet(0.0).with_morph_to(&sheet(1.0)).unwrap()];
    (model.nodes[1].mesh, model.nodes[1].weights) = (Some(Arc::new(Mesh { primitives })), vec![0.0]);
    model
}

#[test]
fn thinned_morph_keys_count_in_every_error() {
    let flutter = (0..=16).map(|key| (f64::from(key) / 16.0, [0.5 * (key % 2) as f32]));
    let plain = sheet(Clip::default().with_weights(1, flutter).unwrap());
    // Skinned, it follows a joint that doubles it, and not its own node.
    let mut skinned = plain.clone();
    let mut mesh = Mesh::clone(skinned.nodes[1].mesh.as_ref().unwrap());
    let vertices = mesh.primitives[0].positions.len();
    let influences = motorcade::ecss::Influences {
        per_vertex: 1,
        joints: vec![0; vertices],
        weights: vec![1.0; vertices],
    };
    mesh.primitives[0].influences = Some(Arc::new(influences));
    (skinned.nodes[1].mesh, skinned.nodes[1].skin) = (Some(Arc::new(mesh)), Some(0));
    skinned.nodes.extend(apart(3).nodes.pop());
    skinned
        .skins
        .push(ModelSkin { joints: vec![2], inverse_binds: [DAffine3::from_scale(DVec3::splat(2.0))].into() });

    for (model, wanted) in [(plain, 1.5), (skinned, 1.0)] {
        let report = Compression::new().at_rate(2.0).bits([8]).run(&model, &model.clips).unwrap();
        let stages = [report.resampled.unwrap(), report.fewer_keys, report.rounded[0].stage];
        assert!(stages.iter().all(|stage| (stage.error - wanted).abs() < 1e-9), "{report}");
        let [before, after] = [&model, &Model { clips: report.clips, ..model.clone() }].map(|model| {
            let posed = Posed::new(model, TransformSystem::default(), Some(Moment { clip: 0, time: 0.0625 }));
            DVec3::from(posed.unwrap().report(true).unwrap().vertices.unwrap()[0])
        });
        assert!((before.distance(after) - wanted).abs() < 1e-6);
    }
}

#[test]
fn a_ball_holds_the_vertices_under_large_morph_weights() {
    let model = sheet(Clip::default().with_weights(1, [(0.0, [0.0]), (1.0, [-100.0])]).unwrap());
    assert!(Shells::of(&model).unwrap().radii[1] >= 100.0);
}

/// Nodes with no parents.
fn apart(nodes: usize) -> Model {
    let mut model = chain(nodes);
    model.nodes.iter_mut().for_each(|node| node.parent = None);
    model
}

/// Bytes allocated stand in for time, which a busy machine would blur.
#[test]
fn objects_with_a_clip_each_cost_in_proportion() {
    let compare = |model: &Model| drop(Comparison::new(Precision::F32).run(model).unwrap());
    let compress = |model: &Model| drop(Compression::new().bits([8]).run(model, &model.clips).unwrap());
    let one_thread = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    for job in [compare, compress] {
        let [few, many] = [100, 400].map(|objects| {
            let clips = (0..objects).map(|node| turning(node, [0.0, 1.0])).collect();
            let model = Model { clips, ..apart(objects) };
            one_thread.install(|| allocation_counter::measure(|| job(&model)).bytes_total)
        });
        assert!(many < few * 9 / 2, "{few} bytes for 100 objects, and {many} for 400");
    }
}
