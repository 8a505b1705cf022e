//! The chosen method reaches everything in a scene that uses vertices.

use crate::support::*;
use fastrand::Rng;
use glam::{DAffine3, DVec3, Vec3};
use motorcade_ecss::{
    Bounds, CustomSkinning, Entity, HeatMap, Influences, Mesh, MeshError, MorphTarget, MorphWeights,
    SceneDrawing, SceneGeometry, SceneSkinning,
};
use motorcade_ecss::{Primitive, Ray, Scene, Shape, Skin, Skinner, Skinning, Volumes};
use motorcade_ga::{Matrix, QuatTransform, Transform};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

/// A scene whose joint matrices are exactly `joints`.
fn stage(primitive: Primitive, joints: &[DAffine3]) -> (Scene, Entity) {
    let mut scene = Scene::new();
    let entity = scene.spawn(Matrix::<f64>::identity()).unwrap();
    let skin = Skin { joints: vec![entity; joints.len()].into(), inverse_binds: joints.into() };
    scene.insert(entity, (Arc::new(Mesh { primitives: vec![primitive] }), skin)).unwrap();
    scene.update();
    (scene, entity)
}

/// A cube of side 2, every vertex of which is halfway between two joints 120° apart about y.
fn twisted_cube() -> (Scene, Entity) {
    let cube = Shape::Cuboid { size: [2.0; 3] }.primitive(4).unwrap();
    let vertices = cube.positions.len();
    let influences =
        Influences { per_vertex: 2, joints: [0, 1].repeat(vertices), weights: vec![0.5; 2 * vertices] };
    let joints = [-60_f64, 60.0].map(|degrees| DAffine3::from_rotation_y(degrees.to_radians()));
    stage(Primitive { influences: Some(influences.into()), ..cube }, &joints)
}

/// The cube's half width, as its bounds, its volume and a ray each find it.
fn half_widths(scene: &Scene, entity: Entity) -> DVec3 {
    let ray = Ray::new([5.0, 0.1, 0.2], [-1.0, 0.0, 0.0]).unwrap();
    let hit = Volumes::new().fit(scene).unwrap().pick(&ray).unwrap().unwrap();
    DVec3::new(
        scene.bounds().unwrap().unwrap().max.x,
        (scene.volume(entity).unwrap() / 8.0).sqrt(),
        hit.point.x,
    )
}

#[test]
fn an_entitys_method_overrides_the_scenes_and_is_cloned_with_it() {
    let (mut scene, cube) = twisted_cube();
    assert_near(half_widths(&scene, cube), DVec3::splat(0.5), 1e-12, "linear");
    scene.set_skinning(Skinning::cga());
    assert_near(half_widths(&scene, cube), DVec3::ONE, 1e-12, "cga");
    scene.insert(cube, (Skinning::linear(),)).unwrap();
    assert_near(half_widths(&scene, cube), DVec3::splat(0.5), 1e-12, "its own");
    let copy = scene.clone_subtree(cube, None).unwrap();
    assert_eq!(scene.skinning_of(copy), Skinning::linear());
}

#[test]
fn distances_become_colors() {
    let (mut scene, cube) = twisted_cube();
    let distances = scene.skinning_distances(cube, &Skinning::linear(), &Skinning::pga()).unwrap();
    assert_eq!(distances[0].len(), 24);
    assert!(distances[0].iter().all(|distance| (distance - 0.5_f64.sqrt()).abs() < 1e-12));

    let heat_map = HeatMap { against: Skinning::linear(), hottest: 0.5 };
    assert_eq!(scene.heat_colors(cube, &heat_map).unwrap()[0][0], HeatMap::color(0.0));
    scene.set_skinning(Skinning::pga());
    let heat = 0.5_f64.sqrt() / (0.5 * 12_f64.sqrt());
    assert!(scene.heat_colors(cube, &heat_map).unwrap()[0][0].abs_diff_eq(HeatMap::color(heat), 1e-6));

    let brightness =
        (0..=30).map(|step| HeatMap::color(f64::from(step) / 30.0).dot(Vec3::new(0.2126, 0.7152, 0.0722)));
    assert!(brightness.is_sorted_by(|a, b| a < b));
}

#[test]
fn culling_boxes_hold_every_vertex() {
    let rng = &mut Rng::with_seed(12);
    // A lone triangle leaves the bound nowhere to hide.
    for (scales, vertices) in Scales::ALL.repeat(150).into_iter().zip([3, 3, 3, 3, 60].into_iter().cycle()) {
        let (target, per_vertex) = (cloud(rng, vertices, 1).positions, rng.usize(2..6));
        let morph_targets = vec![MorphTarget { positions: target, ..MorphTarget::default() }];
        let (mut scene, entity) =
            stage(Primitive { morph_targets, ..cloud(rng, vertices, per_vertex) }, &scales.joints(rng));
        scene.insert(entity, (MorphWeights(vec![[0.0, -0.7][rng.usize(..2)]]),)).unwrap();
        for method in Skinning::all() {
            scene.set_skinning(method.clone());
            let loose = Volumes::new().fit(&scene).unwrap().bounds(entity).unwrap().unwrap();
            assert!(loose.contains(&scene.bounds().unwrap().unwrap()), "{method} {scales:?}");
        }
    }
}

#[test]
fn culling_boxes_are_tight_while_the_joints_agree() {
    let (mut scene, entity) = stage(cloud(&mut Rng::with_seed(13), 300, 4), &[DAffine3::IDENTITY; JOINTS]);
    scene.set_skinning(Skinning::log());
    let loose = Volumes::new().fit(&scene).unwrap().bounds(entity).unwrap().unwrap();
    assert!(Bounds { min: DVec3::NEG_ONE, max: DVec3::ONE }.contains(&loose));
}

/// Leaves the mesh at rest, this far along x, and counts its preparations.
struct Shifted(f64, Arc<AtomicUsize>);

impl CustomSkinning for Shifted {
    type Prepared = usize;

    fn name(&self) -> &str {
        "shifted"
    }

    fn prepare(&self, primitive: &Primitive) -> usize {
        self.1.fetch_add(1, Ordering::Relaxed);
        primitive.positions.len()
    }

    fn skin(
        &self,
        count: &usize,
        _: &Primitive,
        _: &[DAffine3],
        positions: &mut [DVec3],
        _: &mut [DVec3],
    ) -> Result<(), MeshError> {
        assert_eq!(*count, positions.len());
        positions.iter_mut().for_each(|position| position.x += self.0);
        Ok(())
    }
}

#[test]
fn a_custom_method_is_prepared_once_for_each_primitive_and_used_everywhere() {
    let ((mut scene, cube), preparations) = (twisted_cube(), Arc::new(AtomicUsize::new(0)));
    let method = Skinning::custom(Shifted(2.0, preparations.clone()));
    scene.set_skinning(method.clone());
    assert_near(half_widths(&scene, cube), DVec3::new(3.0, 1.0, 3.0), 1e-12, &method);
    assert_eq!(preparations.load(Ordering::Relaxed), 1);

    // Each of these may get the addresses of the one before.
    for vertices in 1..20 {
        let mesh = cloud(&mut Rng::with_seed(14), vertices, 2);
        let mut skinner = Skinner::new(&mesh, &method).unwrap();
        skinner.skin(&[Matrix::identity(); JOINTS]).unwrap();
        assert_eq!(skinner.positions()[0], mesh.positions[0] + 2.0 * Vec3::X);
    }
    assert_eq!(preparations.load(Ordering::Relaxed), 20);

    scene.set_skinning(Skinning::custom(Shifted(f64::NAN, preparations)));
    assert!(scene.bounds().unwrap_err().to_string().contains("vertex 0 has no position"));
}

#[test]
fn another_representation_is_a_method_in_one_line() {
    let (rng, method) = (&mut Rng::with_seed(15), Skinning::from_transform::<QuatTransform>("quat"));
    let (mesh, joints) = (cloud(rng, 50, 4), Scales::One.joints(rng));
    let got = method.deform(&mesh, &[], &joints).unwrap();

    // The rotations are summed and normalised, the translations are summed, and the result moves the vertex.
    let influences = mesh.influences.as_deref().unwrap();
    let blended = |(vertex, position): (usize, &glam::Vec3)| {
        let mut weighted: Vec<_> = influences.of_vertex(vertex).collect();
        weighted.sort_by(|a, b| b.1.total_cmp(&a.1));
        let parts = |joint: u16| joints[usize::from(joint)].to_scale_rotation_translation();
        let total: f64 = weighted.iter().map(|&(_, weight)| f64::from(weight)).sum();
        let (mut rotation, mut translation) = (glam::DQuat::from_array([0.0; 4]), glam::DVec3::ZERO);
        for &(joint, weight) in &weighted {
            let ((_, own, offset), weight) = (parts(joint), f64::from(weight) / total);
            rotation += own * weight.copysign(own.dot(parts(weighted[0].0).1));
            translation += offset * weight;
        }
        rotation.normalize() * position.as_dvec3() + translation
    };
    let mut want = Skinning::pga().deform(&mesh, &[], &joints).unwrap();
    want.positions = mesh.positions.iter().enumerate().map(blended).collect();
    assert_alike(&got, &want, 1e-12, &method);

    let mut skinner = Skinner::new(&mesh, &method).unwrap();
    skinner.skin(&Vec::from_iter(joints.iter().map(|&joint| Matrix::from(joint).cast()))).unwrap();
    for (got, want) in skinner.positions().iter().zip(want.positions) {
        assert_near(got.as_dvec3(), want, 1e-5, "in lanes");
    }
}

#[test]
fn a_built_in_representation_gives_the_built_in_method_at_every_kind_of_scale() {
    let rng = &mut Rng::with_seed(16);
    let pairs = [
        (Skinning::from_transform::<Matrix>("matrices"), Skinning::linear()),
        (Skinning::from_transform::<motorcade_ga::DualQuat>("dual quaternions"), Skinning::dualquat()),
        (Skinning::from_transform::<motorcade_ga::cga::Motor>("motors"), Skinning::pga()),
    ];
    for (scales, (method, built_in)) in
        Scales::ALL.iter().flat_map(|scales| pairs.iter().map(move |pair| (scales, pair)))
    {
        let (mesh, joints) = (cloud(rng, 50, 4), scales.joints(rng));
        let [got, want] = [method, built_in].map(|method| method.deform(&mesh, &[], &joints).unwrap());
        for (&got, want) in got.positions.iter().zip(want.positions) {
            assert_near(got, want, 1e-9, method.name());
        }
    }
}
