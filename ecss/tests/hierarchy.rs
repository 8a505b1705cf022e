//! Every transform system, at every SIMD level, against a plain recursive walk.

use glam::{DAffine3, DQuat, DVec3};
use motorcade_ecss::{
    Algebra, AlgebraSystem, Entity, Precision, Representation, Scene, SceneError, TransformSystem,
};
use motorcade_ga::laws::{Sample, strategies};
use motorcade_ga::simd::SimdLevel;
use motorcade_ga::{Dilated, DualQuat, Group, Matrix, QuatTransform, Transform, cga, pga};
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::{Config, RngSeed};

/// The scene again, as plainly as it can be written.
#[derive(Default)]
struct Plain(Vec<PlainNode>);

struct PlainNode {
    entity: Entity,
    parent: Option<usize>,
    local: Local,
    alive: bool,
}

#[derive(Clone, Copy)]
struct Local {
    matrix: DAffine3,
    stretched: bool,
    /// See [`Written`].
    representation: u8,
}

/// A world transform, with bounds on the size of the terms that were summed to make it.
struct World {
    matrix: DAffine3,
    stretched: bool,
    depth: f64,
    gain: f64,
    reach: f64,
}

impl Plain {
    fn world(&self, node: Option<usize>) -> World {
        let Some(node) = node.map(|node| &self.0[node]) else {
            return World { matrix: DAffine3::IDENTITY, stretched: false, depth: 0.0, gain: 1.0, reach: 0.0 };
        };
        let (parent, Local { matrix, stretched, .. }) = (self.world(node.parent), node.local);
        let longest_axis = (0..3).map(|axis| matrix.matrix3.col(axis).length()).fold(0.0, f64::max);
        World {
            matrix: parent.matrix * matrix,
            stretched: parent.stretched || stretched,
            depth: parent.depth + 1.0,
            gain: parent.gain * longest_axis,
            reach: parent.reach + parent.gain * matrix.translation.length(),
        }
    }

    fn is_within(&self, node: Option<usize>, root: usize) -> bool {
        node.is_some_and(|node| node == root || self.is_within(self.0[node].parent, root))
    }

    fn entity(&self, node: Option<usize>) -> Option<Entity> {
        node.map(|node| self.0[node].entity)
    }

    /// The error that a call about these nodes must give because one of them is gone.
    fn stale(&self, nodes: [Option<usize>; 2]) -> Result<(), SceneError> {
        let gone = nodes.into_iter().flatten().find(|&node| !self.0[node].alive);
        self.entity(gone).map_or(Ok(()), |entity| Err(SceneError::StaleEntity(entity)))
    }

    /// Updates `scene` and holds all that it says to this one.
    fn check(&self, scene: &mut Scene) {
        scene.update();
        let system = scene.system();
        let (algebra, epsilon) = (system.algebra(), system.precision().epsilon());
        let setting = format!("{algebra} {} {}", system.precision(), system.simd().name());
        assert_eq!(scene.len(), self.0.iter().filter(|node| node.alive).count());
        for (index, node) in self.0.iter().enumerate().filter(|(_, node)| node.alive) {
            let (got, want) = (scene.world(node.entity).unwrap(), self.world(Some(index)));
            let tolerance = 8.0 * epsilon * (want.depth + 1.0);
            assert!(
                got.matrix3.abs_diff_eq(want.matrix.matrix3, tolerance * want.gain)
                    && got.translation.abs_diff_eq(want.matrix.translation, tolerance * want.reach),
                "{setting}, node {index}: got {got}, want {}",
                want.matrix
            );
            assert_eq!(
                scene.composed_in(node.entity),
                Ok(if want.stretched { "matrix" } else { algebra }),
                "{setting}"
            );
            assert_eq!(
                scene.gpu_matrices()[scene.slot(node.entity).unwrap()],
                Matrix::from(got).cast(),
                "{setting}"
            );
            assert_eq!(scene.parent(node.entity), Ok(self.entity(node.parent)));
        }
    }
}

fn every_system() -> impl Iterator<Item = TransformSystem> {
    let at_level = |level| {
        Precision::ALL.map(|precision| Algebra::ALL.map(|algebra| algebra.system(precision).with_simd(level)))
    };
    SimdLevel::available().into_iter().flat_map(at_level).flatten()
}

/// A transform, and which of several representations to write it in.
#[derive(Clone, Copy, Debug)]
struct Written(Sample, u8);

#[derive(Clone, Copy)]
enum Target {
    ChildOf(Option<Entity>),
    Existing(Entity),
}

impl Written {
    fn write(self, scene: &mut Scene, target: Target) -> Result<(Entity, Local), SceneError> {
        match self.1 {
            0 => self.write_as::<Matrix<f64>>(Group::SIMILARITY, scene, target),
            1 => self.write_as::<QuatTransform<f32>>(Group::SIMILARITY, scene, target),
            2 => self.write_as::<Dilated<DualQuat<f64>>>(Group::SIMILARITY, scene, target),
            3 => self.write_as::<pga::Motor<f32>>(Group::RIGID, scene, target),
            4 => self.write_as::<cga::Similarity<f64>>(Group::SIMILARITY, scene, target),
            5 => self.write_as::<cga::Dilator<f32>>(Group::DILATION, scene, target),
            _ => self.write_as::<Matrix<f32>>(Group::AFFINE, scene, target),
        }
    }

    fn write_as<T: Representation + PartialEq>(
        self,
        group: Group,
        scene: &mut Scene,
        target: Target,
    ) -> Result<(Entity, Local), SceneError> {
        let stretched = group == Group::AFFINE;
        let stretch = if stretched { DVec3::new(1.25, 0.75, 1.0) } else { DVec3::ONE };
        let value: T = Sample { stretch, ..self.0 }.within(group).build();
        let entity = match target {
            Target::ChildOf(parent) => scene.spawn_child(parent, value)?,
            Target::Existing(entity) => scene.set_local(entity, value).map(|()| entity)?,
        };
        assert!(scene.local::<T>(entity)? == value, "a local reads back as it was written");
        let matrix = value.cast::<f64>().normalize().to_matrix().into();
        Ok((entity, Local { matrix, stretched, representation: self.1 }))
    }
}

fn written() -> impl Strategy<Value = Written> {
    // Scales stay mild, so that their product down a long branch stays within `f32`.
    let sample = strategies::sample(Group::SIMILARITY)
        .prop_map(|sample| Sample { scale: sample.scale.signum() * sample.scale.abs().powf(0.05), ..sample });
    (sample, prop_oneof![24 => 0..6_u8, 1 => Just(6)])
        .prop_map(|(sample, representation)| Written(sample, representation))
}

#[derive(Clone, Debug)]
enum Edit {
    /// Siblings, which make a wide level.
    Spawn(Option<Index>, Vec<Written>),
    /// Each the child of the last, which makes narrow levels.
    Grow(Vec<Written>),
    Set(Index, Written),
    Reparent(Index, Option<Index>),
    Despawn(Index),
    Update,
}

fn edit() -> impl Strategy<Value = Edit> {
    let parent = || prop::option::weighted(0.85, any::<Index>());
    prop_oneof![
        6 => (parent(), prop::collection::vec(written(), 1..7)).prop_map(|(parent, locals)| Edit::Spawn(parent, locals)),
        1 => prop::collection::vec(written(), 1..20).prop_map(Edit::Grow),
        6 => (any::<Index>(), written()).prop_map(|(node, local)| Edit::Set(node, local)),
        2 => (any::<Index>(), parent()).prop_map(|(node, parent)| Edit::Reparent(node, parent)),
        1 => any::<Index>().prop_map(Edit::Despawn),
        4 => Just(Edit::Update),
    ]
}

fn spawn(scene: &mut Scene, plain: &mut Plain, parent: Option<usize>, local: Written) {
    let spawned = local.write(scene, Target::ChildOf(plain.entity(parent)));
    assert_eq!(spawned.clone().map(drop), plain.stale([parent, None]));
    plain.0.extend(spawned.map(|(entity, local)| PlainNode { entity, parent, local, alive: true }));
}

fn set(scene: &mut Scene, plain: &mut Plain, node: usize, local: Written) {
    let written = local.write(scene, Target::Existing(plain.0[node].entity));
    assert_eq!(written.map(|(_, local)| plain.0[node].local = local), plain.stale([Some(node), None]));
}

fn apply(edit: &Edit, scene: &mut Scene, plain: &mut Plain) {
    let count = plain.0.len();
    let pick = |index: &Index| index.index(count);
    match edit {
        Edit::Spawn(parent, locals) => {
            locals.iter().for_each(|&local| spawn(scene, plain, parent.as_ref().map(pick), local))
        }
        Edit::Grow(locals) => {
            locals.iter().for_each(|&local| spawn(scene, plain, Some(plain.0.len() - 1), local))
        }
        Edit::Set(node, local) => set(scene, plain, pick(node), *local),
        Edit::Reparent(node, parent) => {
            let (node, parent) = (pick(node), parent.as_ref().map(pick));
            let child = plain.0[node].entity;
            let cycle = plain.entity(parent).filter(|_| plain.is_within(parent, node));
            let want = plain
                .stale([Some(node), parent])
                .and(cycle.map_or(Ok(()), |parent| Err(SceneError::Cycle { child, parent })));
            assert_eq!(
                scene.reparent(child, plain.entity(parent)).map(|()| plain.0[node].parent = parent),
                want
            );
        }
        Edit::Despawn(root) => {
            let root = pick(root);
            assert_eq!(scene.despawn(plain.0[root].entity), plain.stale([Some(root), None]));
            (0..count).for_each(|node| plain.0[node].alive &= !plain.is_within(Some(node), root));
        }
        Edit::Update => plain.check(scene),
    }
}

proptest! {
    #![proptest_config(Config { cases: 64, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn random_edits_match_the_plain_walk(
        edits in prop::collection::vec(edit(), 0..80),
        later_writes in prop::collection::vec((any::<Index>(), written()), 0..8),
    ) {
        for (system, next_system) in every_system().zip(every_system().skip(13).chain(every_system())) {
            let (mut scene, mut plain) = (Scene::with_system(system), Plain::default());
            spawn(&mut scene, &mut plain, None, Written(Sample::IDENTITY, 1));
            edits.iter().for_each(|edit| apply(edit, &mut scene, &mut plain));
            plain.check(&mut scene);
            // With no change of shape in between, these recompose only some blocks.
            for &(node, local) in &later_writes {
                let node = node.index(plain.0.len());
                set(&mut scene, &mut plain, node, local);
                plain.check(&mut scene);
            }
            scene.set_system(next_system);
            plain.check(&mut scene);
        }
    }
}

proptest! {
    #![proptest_config(Config { cases: 5, rng_seed: RngSeed::Fixed(2), failure_persistence: None, max_shrink_iters: 0, ..Config::default() })]

    /// Here only the tiles that an edit touches are laid out again.
    #[test]
    fn a_few_edits_to_a_large_scene_match_the_plain_walk(
        rounds in prop::collection::vec(prop::collection::vec(edit(), 1..5), 24),
        system in 0..5_usize,
    ) {
        let (mut scene, mut plain) = (Scene::with_system(some_systems().nth(system).unwrap()), Plain::default());
        for node in 0..24_000_usize {
            // Skeletons, of which the first half hang from one node in the trunk.
            let joint = (node % 30).checked_sub(1).map(|joint| node / 30 * 30 + joint / 2);
            spawn(&mut scene, &mut plain, joint.or((1..12_000).contains(&node).then_some(0)), varied(node));
        }
        plain.check(&mut scene);
        let places = |scene: &Scene, plain: &Plain| plain.0.iter().map(|node| scene.slot(node.entity).ok()).collect::<Vec<_>>();
        let mut partial_layouts = 0;
        for edits in &rounds {
            let before = places(&scene, &plain);
            edits.iter().for_each(|edit| apply(edit, &mut scene, &mut plain));
            plain.check(&mut scene);
            let moved = before.iter().zip(places(&scene, &plain)).filter(|(before, after)| *before != after).count();
            partial_layouts += usize::from((1..6000).contains(&moved));
        }
        prop_assert!(partial_layouts >= 6, "{partial_layouts}");
    }
}

/// Well-spread numbers from 0 to `limit`, without a generator's state.
fn scatter(index: usize, limit: usize) -> usize {
    ((index as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15).rotate_left(23).wrapping_mul(0xD6E8_FEB8_6659_FD93)
        >> 32) as usize
        % limit
}

fn varied(index: usize) -> Written {
    let number = |salt: usize| scatter(8 * index + salt, 2001) as f64 / 1000.0 - 1.0;
    let mut sample = Sample {
        translation: DVec3::new(number(0), number(1), number(2)),
        scale: 1.0 + 0.01 * number(3),
        ..Sample::IDENTITY
    };
    (sample.turn.axis, sample.turn.degrees) = (DVec3::new(number(4), number(5), 1.0), 180.0 * number(6));
    Written(sample, if index % 997 == 996 { 6 } else { scatter(index, 6) as u8 })
}

/// Builds a scene that is large enough for a trunk and many tiles, and changes little of it and then much.
fn check_large_scene(nodes: usize, parent: impl Fn(usize) -> Option<usize>) {
    let (mut scene, mut plain) = (Scene::new(), Plain::default());
    (0..nodes).for_each(|node| spawn(&mut scene, &mut plain, parent(node), varied(node)));
    let threads = rayon::ThreadPoolBuilder::new().num_threads(3).build().unwrap();
    threads.install(|| {
        for (round, system) in some_systems().enumerate() {
            scene.set_system(system);
            for changed in [
                vec![nodes - 1],
                (0..40).map(|index| scatter(index + round, nodes)).collect(),
                vec![0],
                vec![nodes / 2],
            ] {
                for node in changed {
                    set(&mut scene, &mut plain, node, varied(node + 31 * round + scatter(node, 1000)));
                }
                plain.check(&mut scene);
            }
            // Rewritten in the type that they had, a few leaves are composed apart from their blocks.
            for (count, also) in [(nodes / 100, None), (nodes / 50, Some(0)), (nodes / 40, None), (3, None)] {
                for node in (0..count).map(|index| scatter(index + count, nodes)).chain(also) {
                    let local = Written(varied(node + count + round).0, plain.0[node].local.representation);
                    set(&mut scene, &mut plain, node, local);
                }
                plain.check(&mut scene);
            }
            scene.mark_all_dirty();
            plain.check(&mut scene);
        }
    });
}

/// Each algebra, precision and SIMD level at least once.
fn some_systems() -> impl Iterator<Item = TransformSystem> {
    let levels = SimdLevel::available().into_iter().cycle();
    let settings = Algebra::ALL.into_iter().zip(Precision::ALL.into_iter().cycle()).zip(levels);
    settings.map(|((algebra, precision), level)| algebra.system(precision).with_simd(level))
}

#[test]
fn a_threaded_crowd_matches_the_plain_walk() {
    let parent =
        |node: usize| (node % 30).checked_sub(1).map(|joint| node / 30 * 30 + joint - joint % 4 / 3 * 2);
    check_large_scene(30_000, parent);
}

#[test]
fn a_large_random_tree_matches_the_plain_walk() {
    check_large_scene(30_000, |node| (node > 0).then(|| scatter(node, node)));
}

#[test]
fn a_long_spine_with_leaves_matches_the_plain_walk() {
    check_large_scene(1500, |node| node.checked_sub(1).map(|before| before / 5 * 5));
}

#[test]
fn only_a_large_scene_uses_threads() {
    let threads_for = |nodes: usize, system: TransformSystem| {
        let mut scene = Scene::with_system(system);
        (0..nodes).for_each(|_| _ = scene.spawn(QuatTransform::<f32>::identity()));
        scene.update();
        rayon::ThreadPoolBuilder::new().num_threads(3).build().unwrap().install(|| scene.system().threads())
    };
    assert_eq!(threads_for(4000, TransformSystem::default()), 1);
    assert_eq!(threads_for(100_000, TransformSystem::default()), 3);
    assert_eq!(threads_for(100_000, TransformSystem::default().single_threaded()), 1);
}

#[test]
fn a_chain_of_200_000_needs_no_recursion() {
    let mut scene = Scene::with_system(Algebra::Cga.system(Precision::F64));
    let step =
        QuatTransform::from_translation(DVec3::X) * QuatTransform::from_rotation(DQuat::from_rotation_x(1.0));
    let links: Vec<Entity> = (0..200_000).map(|_| scene.spawn(step).unwrap()).collect();
    links.windows(2).for_each(|pair| scene.reparent(pair[1], pair[0]).unwrap());
    let (first, last) = (links[0], links[links.len() - 1]);
    assert_eq!(scene.reparent(first, last), Err(SceneError::Cycle { child: first, parent: last }));
    scene.update();
    assert!(scene.world(last).unwrap().translation.abs_diff_eq(DVec3::X * 200_000.0, 1e-4));
    scene.despawn(first).unwrap();
    assert!(scene.is_empty());
}

/// A coil stays near the origin, so an error that does not turn with its links soon shows.
#[test]
fn error_down_a_coil_grows_no_faster_than_its_depth() {
    const LINKS: usize = 1000;
    let link = QuatTransform::from_translation(DVec3::X)
        * QuatTransform::from_axis_angle(DVec3::Z, 50_f64.to_radians());
    let want = (0..LINKS).fold(DAffine3::IDENTITY, |world, _| world * DAffine3::from(link.to_matrix()));
    let mut scene = Scene::new();
    let last = (0..LINKS).fold(None, |parent, _| scene.spawn_child(parent, link).ok()).unwrap();
    for algebra in Algebra::ALL {
        scene.set_system(algebra.system(Precision::F32));
        let error = scene.world(last).unwrap().translation.distance(want.translation);
        assert!(error < 4.0 * LINKS as f64 * f64::from(f32::EPSILON), "{algebra}: {error}");
    }
}
