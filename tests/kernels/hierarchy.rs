//! The GPU's systems against a plain walk in `f64`.

use crate::custom_algebra::Frame;
use crate::support::*;
use motorcade::ga::laws::{Sample, strategies};
use motorcade::prelude::*;
use motorcade::render::{Gpu, Kernels, wgpu};

/// A scene, and the same again as plainly as it can be written. Parents come before their children.
#[derive(Default)]
struct Twins {
    scene: Scene,
    nodes: Vec<Node>,
}

struct Node {
    entity: Entity,
    parent: Option<usize>,
    local: DAffine3,
    stretched: bool,
}

impl Twins {
    /// Each node gets one of `locals` in turn.
    fn new(len: usize, mut parent: impl FnMut(usize) -> Option<usize>, locals: &[Sample]) -> Self {
        let mut twins = Self::default();
        (0..len).for_each(|node| twins.spawn(parent(node), locals[node % locals.len()]));
        twins
    }

    fn spawn(&mut self, parent: Option<usize>, local: Sample) {
        let above = parent.map(|parent| self.nodes[parent].entity);
        let entity = self.scene.spawn_child(above, Quaternion::<f32>::identity()).unwrap();
        self.nodes.push(Node { entity, parent, local: DAffine3::IDENTITY, stretched: false });
        self.write(self.nodes.len() - 1, local);
    }

    /// Neighbours are written in different representations.
    fn write(&mut self, index: usize, local: Sample) {
        let (scene, node) = (&mut self.scene, &mut self.nodes[index]);
        let matrix = local.build::<Matrix<f64>>();
        (node.local, node.stretched) = (matrix.into(), matrix.try_to_parts().is_err());
        match index % 3 {
            1 if local.within(Group::SIMILARITY) == local => {
                scene.set_local(node.entity, local.build::<QuatTransform>())
            }
            _ => scene.set_local(node.entity, matrix),
        }
        .unwrap();
    }

    fn check(&mut self) {
        self.scene.update();
        let (scene, algebra) = (&self.scene, self.scene.system().algebra());
        let mut worlds: Vec<(DAffine3, Size, bool)> = vec![];
        for (index, node) in self.nodes.iter().enumerate() {
            let (above, size, stretched) =
                node.parent.map_or((DAffine3::IDENTITY, Size::IDENTITY, false), |parent| worlds[parent]);
            let (want, size, stretched) =
                (above * node.local, size.after(node.local), stretched || node.stretched);
            let got = scene.world(node.entity).unwrap();
            assert!(size.allows(got, want), "{algebra}, node {index}: got {got}, want {want}");
            assert_eq!(scene.composed_in(node.entity), Ok(if stretched { "matrix" } else { algebra }));
            worlds.push((want, size, stretched));
        }
        // Read in pieces above, and whole here.
        let pieces: Vec<_> = self.nodes.iter().map(|node| scene.world(node.entity).unwrap()).collect();
        for (node, world) in self.nodes.iter().zip(pieces) {
            assert_eq!(scene.gpu_matrices()[scene.slot(node.entity).unwrap()], Matrix::from(world).cast());
        }
    }
}

fn built_in_and<Custom: Transform>() -> impl Iterator<Item = Kernels> {
    Algebra::ALL.map(Kernels::new).into_iter().chain([Kernels::of::<Dilated<Custom>>()])
}

/// Awkward transforms, with scales that stay in range down a long path.
fn locals(group: Group) -> Vec<Sample> {
    let tame =
        |sample: Sample| Sample { scale: sample.scale.abs().powf(0.002).copysign(sample.scale), ..sample };
    samples(strategies::sample(group), 499).into_iter().map(tame).collect()
}

/// Any number below `limit`, the same for each `seed`.
fn pick(seed: usize, limit: usize) -> usize {
    fastrand::Rng::with_seed(seed as u64).usize(..limit)
}

type Shape = fn(usize) -> Option<usize>;
const RANDOM: Shape = |node| (node > 0).then(|| pick(node, node));
const SHAPES: [Shape; 6] = [
    RANDOM,
    |_| None,
    |node| (node > 0).then_some(0),
    |node| node.checked_sub(1).map(|node| node / 4),
    // Short chains, and a long one with a leaf on every link.
    |node| (node % 65 > 0).then(|| node - 1),
    |node| node.checked_sub(1).map(|node| node / 2 * 2),
];

/// Writes, stretches that come and go, and changes of shape, each checked.
fn exercise(twins: &mut Twins) {
    let (similarities, affine) = (locals(Group::SIMILARITY), locals(Group::AFFINE));
    let len = twins.nodes.len();
    twins.check();
    for (round, locals) in [&similarities, &affine, &similarities].into_iter().enumerate() {
        (0..12).for_each(|n| twins.write(pick(n, len), locals[20 * round + n]));
        twins.check();
    }
    twins.spawn(Some(len / 2), affine[3]);
    twins.scene.reparent(twins.nodes[len / 3].entity, None).unwrap();
    twins.nodes[len / 3].parent = None;
    twins.check();
    twins.scene.despawn(twins.nodes.pop().unwrap().entity).unwrap();
    twins.check();
}

#[test]
fn every_algebra_composes_every_shape() {
    let locals = locals(Group::SIMILARITY);
    for kernels in built_in_and::<Frame>() {
        // One system serves each scene in turn, so it must forget the last.
        let mut system = kernels.system(gpu()).unwrap();
        for shape in SHAPES {
            let mut twins = Twins::new(700, shape, &locals);
            let on_cpu = twins.scene.set_system(system);
            exercise(&mut twins);
            system = twins.scene.set_system(on_cpu);
        }
    }
}

#[test]
fn extreme_scales_and_stretches_match() {
    let locals = samples(strategies::sample(Group::AFFINE), 3000);
    let mut twins = Twins::new(locals.len(), |node| (node % 4 > 0).then(|| node - 1), &locals);
    for kernels in built_in_and::<Frame>() {
        twins.scene.set_system(kernels.system(gpu()).unwrap());
        twins.check();
    }
}

#[test]
fn scenes_outgrow_bindings_and_dispatches() {
    let small = |limits| wgpu::Limits {
        max_storage_buffer_binding_size: 16 << 10,
        max_compute_workgroups_per_dimension: 3,
        max_compute_invocations_per_workgroup: 24,
        ..limits
    };
    let mut system = Kernels::new(Algebra::Pga).system(&Gpu::open_with(small).unwrap()).unwrap();
    for shape in SHAPES {
        let mut twins = Twins::new(5000, shape, &locals(Group::SIMILARITY));
        let on_cpu = twins.scene.set_system(system);
        exercise(&mut twins);
        system = twins.scene.set_system(on_cpu);
    }
}

/// Whole steps and half turns are exact, so one lost link would show at any depth.
#[test]
fn a_chain_of_100_000_is_exact() {
    let mut scene = Scene::with_system(Kernels::new(Algebra::Quat).system(gpu()).unwrap());
    let link = QuatTransform {
        rotation: Quaternion::new(0.0, Vec3::X.into()),
        translation: Vec3::X.into(),
        scale: 1.0,
    };
    let mut chain: Vec<Entity> = vec![];
    for _ in 0..100_000 {
        chain.push(scene.spawn_child(chain.last().copied(), link).unwrap());
    }
    scene.update();
    for (depth, &entity) in (1..).zip(&chain) {
        let want = DVec3::new(depth.into(), if depth % 2 == 0 { 1.0 } else { -1.0 }, 0.0);
        assert_eq!(scene.world(entity).unwrap().transform_point3(DVec3::Y), want);
    }
}

#[test]
fn reads_give_the_last_update() {
    let mut scene = Scene::with_system(Kernels::new(Algebra::Pga).system(gpu()).unwrap());
    assert_eq!((scene.system().algebra(), scene.system().precision()), ("pga", Precision::F32));
    let entity = scene.spawn(DualQuat::from_translation(Vec3::X)).unwrap();
    assert_eq!(scene.world(entity), Err(SceneError::NotUpdated(entity)));
    scene.update();
    scene.set_local(entity, DualQuat::from_translation(Vec3::Y)).unwrap();
    assert_eq!(scene.world(entity).unwrap().translation, DVec3::X);
    scene.update();
    assert_eq!(scene.world(entity).unwrap().translation, DVec3::Y);
}
