//! Bounding volumes, held to brute force on random scenes that keep changing.

use approx::assert_abs_diff_eq;
use fastrand::Rng;
use glam::{DAffine3, DMat3, DMat4, DQuat, DVec3, DVec4, Vec3};
use motorcade_ecss::{
    Bounds, Camera, Entity, FittedVolumes, Frustum, Influences, Mesh, MeshError, MorphWeights, Primitive,
    Ray, Scene, SceneError, SceneGeometry, Shape, Skin, Topology, View, VolumeError, Volumes,
};
use motorcade_ga::Matrix;
use std::collections::BTreeMap;
use std::sync::Arc;

fn vector(rng: &mut Rng, size: f64) -> DVec3 {
    DVec3::from([(); 3].map(|()| (rng.f64() * 2.0 - 1.0) * size))
}

/// Mostly rigid, and sometimes a mirror, a stretch or flat.
fn placement(rng: &mut Rng) -> DAffine3 {
    let scales = [DVec3::NEG_ONE, DVec3::new(0.5, 1.0, 1.5), DVec3::new(1.0, 0.0, 1.0)];
    let scale = scales.get(rng.usize(..12)).copied().unwrap_or(DVec3::ONE);
    DAffine3::from_scale_rotation_translation(
        scale,
        DQuat::from_scaled_axis(vector(rng, 3.0)),
        vector(rng, 6.0),
    )
}

fn cube() -> Arc<Mesh> {
    Shape::Cuboid { size: [2.0; 3] }.mesh(Vec3::ONE).unwrap()
}

/// A rigid, a morphing and a skinned primitive, and lines. Skin weights start at `least_weight`.
fn creature(rng: &mut Rng, least_weight: f32) -> Arc<Mesh> {
    let ring = |radius, tube| Shape::Torus { radius, tube }.primitive(4).unwrap();
    let morphing =
        ring(1.0, 0.3).with_morph_to(&ring(2.0, 0.5)).unwrap().with_morph_to(&ring(0.6, 0.1)).unwrap();
    let vertices = morphing.positions.len();
    let joints = (0..2 * vertices).map(|_| rng.u16(..3)).collect();
    let weights = (0..vertices).map(|_| least_weight + rng.f32()).flat_map(|weight| [weight, 1.0 - weight]);
    let influences = Some(Arc::new(Influences { per_vertex: 2, joints, weights: weights.collect() }));
    let skinned = Primitive { influences, ..morphing.clone() };
    let rigid = Shape::Cone { radius: 0.5, height: 3.0 }.primitive(9).unwrap();
    Arc::new(Mesh {
        primitives: vec![Primitive { topology: Topology::Lines, ..ring(3.0, 1.0) }, rigid, morphing, skinned],
    })
}

fn spawn(scene: &mut Scene, parent: Option<Entity>, local: DAffine3, mesh: Arc<Mesh>) -> Entity {
    let entity = scene.spawn_child(parent, Matrix::from(local)).unwrap();
    scene.insert(entity, (mesh,)).unwrap();
    entity
}

fn entities(scene: &Scene) -> Vec<Entity> {
    scene.components().query::<Entity>().iter().collect()
}

/// Spawns, despawns, moves, reparents and reshapes. The `joints` stay at the top, so that they outlive the skins.
fn stir(scene: &mut Scene, joints: [Entity; 3], rng: &mut Rng) {
    let meshes = [cube(), creature(rng, 0.0), creature(rng, -0.5), Arc::default()];
    for joint in joints {
        scene.set_local(joint, Matrix::from(placement(rng))).unwrap();
    }
    for _ in 0..rng.usize(..120) {
        let others: Vec<Entity> =
            entities(scene).into_iter().filter(|entity| !joints.contains(entity)).collect();
        let (mesh, parent) =
            (rng.choice(&meshes).unwrap().clone(), rng.choice(&others).copied().filter(|_| rng.bool()));
        match (rng.u8(..12), rng.choice(others)) {
            (0, Some(entity)) => scene.despawn(entity).unwrap(),
            (1, Some(entity)) => scene.set_local(entity, Matrix::from(placement(rng))).unwrap(),
            (2, Some(entity)) => scene.reparent(entity, joints[0]).unwrap(),
            (3, Some(entity)) => scene.insert(entity, (mesh,)).unwrap(),
            (4, Some(entity)) => {
                scene.insert(entity, (MorphWeights(vec![rng.f32() * 3.0 - 1.5, rng.f32()]),)).unwrap()
            }
            (5, Some(entity)) => {
                let inverse_binds = joints.map(|_| placement(rng)).into();
                scene.insert(entity, (Skin { joints: joints.into(), inverse_binds },)).unwrap();
            }
            _ => _ = spawn(scene, parent, placement(rng), mesh),
        }
    }
    scene.update();
}

/// Runs `check` on several frames of several scenes, with one `Volumes` throughout. It returns how many cases
/// of interest it saw, so that a test cannot pass on empty answers.
fn for_each_frame(check: impl Fn(&Scene, &FittedVolumes, &mut Rng) -> usize) {
    let (mut volumes, mut seen) = (Volumes::new(), 0);
    for seed in 0..12 {
        let (mut scene, mut rng) = (Scene::new(), Rng::with_seed(seed));
        let joints = [(); 3].map(|()| scene.spawn(Matrix::from(DAffine3::IDENTITY)).unwrap());
        for _ in 0..5 {
            stir(&mut scene, joints, &mut rng);
            seen += check(&scene, &volumes.fit(&scene).unwrap(), &mut rng);
        }
    }
    assert!(seen > 200, "only {seen} cases");
}

fn boxes(scene: &Scene, fitted: &FittedVolumes) -> BTreeMap<Entity, Bounds> {
    entities(scene).into_iter().filter_map(|entity| Some((entity, fitted.bounds(entity).unwrap()?))).collect()
}

fn vertices(scene: &Scene, entity: Entity) -> Vec<DVec3> {
    let mut vertices = vec![];
    scene.for_each_vertex(entity, |vertex| vertices.push(vertex)).unwrap();
    vertices
}

fn sorted<T: Ord>(mut list: Vec<T>) -> Vec<T> {
    list.sort();
    list
}

#[test]
fn a_box_holds_every_vertex_in_every_pose() {
    for_each_frame(|scene, fitted, _| {
        for entity in entities(scene) {
            let (bounds, vertices) = (fitted.bounds(entity).unwrap(), vertices(scene, entity));
            assert_eq!(bounds.is_none(), vertices.is_empty());
            for vertex in vertices {
                assert!(
                    bounds.unwrap().contains(&Bounds { min: vertex, max: vertex }),
                    "{vertex} in {bounds:?}"
                );
            }
        }
        scene.len()
    });
}

#[test]
fn fitting_again_after_a_few_changes_equals_fitting_afresh() {
    let (mut scene, mut rng, mut volumes) = (Scene::new(), Rng::with_seed(1), Volumes::new());
    let meshes = [cube(), creature(&mut rng, 0.0), Arc::default()];
    for _ in 0..5000 {
        spawn(&mut scene, None, placement(&mut rng), meshes[0].clone());
    }
    for frame in 0..60 {
        for _ in 0..frame % 4 {
            let (entity, mesh) =
                (rng.choice(entities(&scene)).unwrap(), rng.choice(&meshes).unwrap().clone());
            match rng.u8(..7) {
                0 => scene.despawn(entity).unwrap(),
                1 => _ = spawn(&mut scene, Some(entity), placement(&mut rng), mesh),
                2 => _ = scene.remove::<Arc<Mesh>>(entity),
                3 => scene.insert(entity, (mesh,)).unwrap(),
                // Changed in place, a mesh tells the scene nothing.
                4 => _ = scene.components().get::<&mut Arc<Mesh>>(entity).map(|mut own| *own = mesh),
                _ => scene.set_local(entity, Matrix::from(placement(&mut rng))).unwrap(),
            }
        }
        scene.update();
        let mut fresh = Volumes::new();
        let [kept, fresh] = [&mut volumes, &mut fresh].map(|volumes| volumes.fit(&scene).unwrap());
        assert_eq!(boxes(&scene, &kept), boxes(&scene, &fresh));
        let region = Bounds { min: vector(&mut rng, 9.0), max: DVec3::splat(99.0) };
        assert_eq!(sorted(kept.overlapping(&region)), sorted(fresh.overlapping(&region)));
    }
}

#[test]
fn a_scenes_bounds_are_the_least_around_its_vertices() {
    for_each_frame(|scene, _, _| {
        let all = entities(scene).into_iter().flat_map(|entity| vertices(scene, entity));
        let least = all.map(|vertex| Bounds { min: vertex, max: vertex });
        let least = least.reduce(|a, b| Bounds { min: a.min.min(b.min), max: a.max.max(b.max) });
        assert_eq!(scene.bounds(), Ok(least));
        scene.len()
    });
}

#[test]
fn a_subtrees_box_is_the_least_around_its_members() {
    for_each_frame(|scene, fitted, _| {
        let mut expected = BTreeMap::<Entity, Bounds>::new();
        for (entity, own) in boxes(scene, fitted) {
            for ancestor in std::iter::successors(Some(entity), |&entity| scene.parent(entity).unwrap()) {
                let all = expected.entry(ancestor).or_insert(own);
                *all = Bounds { min: all.min.min(own.min), max: all.max.max(own.max) };
            }
        }
        for entity in entities(scene) {
            assert_eq!(fitted.subtree_bounds(entity).unwrap(), expected.get(&entity).copied());
        }
        expected.len()
    });
}

/// Perspective with forward depth, with reversed depth, and with reversed depth and no far plane; and orthographic.
/// Each looks along −z from a near plane at 1, and the far plane is at 21.
fn projections() -> [DMat4; 4] {
    let rows = |scale: f64, z, w| DMat4::from_cols(DVec4::X * scale, DVec4::Y * scale, z, w).transpose();
    [
        rows(2.0, DVec4::new(0.0, 0.0, -1.05, -1.05), DVec4::NEG_Z),
        rows(2.0, DVec4::new(0.0, 0.0, 0.05, 1.05), DVec4::NEG_Z),
        rows(2.0, DVec4::W, DVec4::NEG_Z),
        rows(0.1, DVec4::new(0.0, 0.0, 0.05, 1.05), DVec4::W),
    ]
}

#[test]
fn each_plane_of_a_frustum_culls() {
    let points = [[0.0, 0.0, -1.1], [0.0, 0.0, -20.9], [0.0, 0.0, -21.1], [0.0, 0.0, -1e30]];
    let outside = [
        [0.0, 0.0, -0.9],
        [0.0, 0.0, 5.0],
        [11.0, 0.0, -5.0],
        [-11.0, 0.0, -5.0],
        [0.0, 11.0, -5.0],
        [0.0, -11.0, -5.0],
    ];
    for (projection, endless) in projections().into_iter().zip([false, false, true, false]) {
        let frustum = Frustum::new(projection).unwrap();
        let sees = |point: [f64; 3]| frustum.overlaps(&Bounds { min: point.into(), max: point.into() });
        assert_eq!(points.map(sees), [true, true, endless, endless]);
        assert_eq!(outside.map(sees), [false; 6]);
    }
}

#[test]
fn culling_equals_testing_each_box_and_keeps_every_vertex_in_view() {
    for_each_frame(|scene, fitted, rng| {
        let view =
            DAffine3::from_rotation_translation(DQuat::from_scaled_axis(vector(rng, 3.0)), vector(rng, 8.0));
        let clip_from_world = rng.choice(projections()).unwrap() * DMat4::from(view);
        let frustum = Frustum::new(clip_from_world).unwrap();
        let in_view = sorted(fitted.in_view(&frustum));
        let each = boxes(scene, fitted).into_iter().filter(|(_, bounds)| frustum.overlaps(bounds));
        assert_eq!(in_view, each.map(|(entity, _)| entity).collect::<Vec<_>>());

        for culled in entities(scene).into_iter().filter(|entity| !in_view.contains(entity)) {
            for clip in vertices(scene, culled).iter().map(|vertex| clip_from_world * vertex.extend(1.0)) {
                assert!(clip.x.abs() > clip.w || clip.y.abs() > clip.w || clip.z < 0.0 || clip.z > clip.w);
            }
        }
        in_view.len()
    });
}

#[test]
fn overlaps_equal_testing_each_box_and_each_pair() {
    let overlap = |a: &Bounds, b: &Bounds| (0..3).all(|i| a.min[i].max(b.min[i]) <= a.max[i].min(b.max[i]));
    for_each_frame(|scene, fitted, rng| {
        let (boxes, centre, half) = (boxes(scene, fitted), vector(rng, 8.0), vector(rng, 20.0).abs());
        let region = Bounds { min: centre - half, max: centre + half };
        let each: Vec<Entity> =
            boxes.keys().copied().filter(|entity| overlap(&boxes[entity], &region)).collect();
        assert_eq!(sorted(fitted.overlapping(&region)), each);

        let pairs = boxes.keys().flat_map(|&a| boxes.keys().map(move |&b| (a, b)));
        let pairs: Vec<_> = pairs.filter(|(a, b)| a < b && overlap(&boxes[a], &boxes[b])).collect();
        assert_eq!(sorted(fitted.overlapping_pairs()), pairs);
        each.len().min(pairs.len())
    });
}

/// Every triangle in world space, by entity, primitive and number.
fn triangles(scene: &Scene) -> BTreeMap<(Entity, usize, usize), [DVec3; 3]> {
    let mut triangles = BTreeMap::new();
    for (entity, mesh) in &mut scene.components().query::<(Entity, &Arc<Mesh>)>() {
        let mut vertices = vertices(scene, entity).into_iter();
        for (index, primitive) in mesh.primitives.iter().enumerate() {
            let own: Vec<DVec3> = vertices.by_ref().take(primitive.positions.len()).collect();
            let corners =
                primitive.indices.as_chunks().0.iter().filter(|_| primitive.topology == Topology::Triangles);
            triangles.extend(
                corners.zip(0..).map(|(corners, n)| ((entity, index, n), corners.map(|i| own[i as usize]))),
            );
        }
    }
    triangles
}

/// Solves origin + t direction = a + u (b − a) + v (c − a).
fn solve(origin: DVec3, direction: DVec3, [a, b, c]: [DVec3; 3]) -> Option<f64> {
    let system = DMat3::from_cols(-direction, b - a, c - a);
    let [t, u, v] = (system.determinant().abs() > 1e-12).then(|| system.inverse() * (origin - a))?.into();
    (t >= 0.0 && u >= 0.0 && v >= 0.0 && u + v <= 1.0).then_some(t)
}

#[test]
fn picking_equals_solving_for_every_triangle() {
    for_each_frame(|scene, fitted, rng| {
        let (triangles, mut hits) = (triangles(scene), 0);
        for _ in 0..12 {
            let origin = vector(rng, 15.0);
            let direction = (vector(rng, 6.0) - origin).normalize();
            let (ray, stride) = (Ray::new(origin, direction * 3.0).unwrap(), rng.u32(1..3));
            let wanted = |entity: Entity| entity.id().is_multiple_of(stride);
            let each = triangles.iter().filter(|((entity, ..), _)| wanted(*entity));
            let nearest = each.filter_map(|(_, &corners)| solve(origin, direction, corners)).reduce(f64::min);
            let hit = fitted.pick_among(&ray, wanted).unwrap();
            assert_eq!(hit.is_some(), nearest.is_some());
            if let Some((hit, nearest)) = hit.zip(nearest) {
                let named = solve(origin, direction, triangles[&(hit.entity, hit.primitive, hit.triangle)]);
                assert_abs_diff_eq!([hit.distance, named.unwrap()][..], [nearest; 2][..], epsilon = 1e-7);
                assert_abs_diff_eq!(hit.point, origin + direction * nearest, epsilon = 1e-7);
                hits += 1;
            }
        }
        hits
    });
}

#[test]
fn a_ray_through_a_pixel_projects_back_onto_it() {
    let flat = Camera::Orthographic { half_width: 3.0, half_height: 2.0, near: 0.5, far: 50.0 };
    for camera in [Camera::Perspective { fov_y: 1.0, near: 0.5, far: None }, flat] {
        let mut scene = Scene::new();
        let local = DAffine3::from_rotation_translation(DQuat::from_scaled_axis(DVec3::ONE), DVec3::X);
        let eye = scene.spawn(Matrix::from(local)).unwrap();
        scene.insert(eye, (camera,)).unwrap();
        scene.update();
        let view = View::from_camera(&scene, eye).unwrap();
        let ray = Ray::through_pixel(&view, [200, 100], [150.0, 10.0]).unwrap();
        let [start, later] = [0.0, 9.0].map(|at| view.clip_from_world([200, 100]).project_point3(ray.at(at)));
        assert_abs_diff_eq!(start, DVec3::new(0.5, 0.8, 1.0), epsilon = 1e-9);
        assert_abs_diff_eq!(later.truncate(), start.truncate(), epsilon = 1e-9);
        assert!((0.0..0.9).contains(&later.z), "{later}");
    }
}

fn scene_of(mesh: Arc<Mesh>) -> (Scene, Entity) {
    let mut scene = Scene::new();
    let entity = spawn(&mut scene, None, DAffine3::IDENTITY, mesh);
    scene.update();
    (scene, entity)
}

#[test]
fn no_ray_slips_through_an_edge_or_a_vertex() {
    let (scene, _) = scene_of(Shape::Sphere { radius: 1.0 }.mesh(Vec3::ONE).unwrap());
    let mut volumes = Volumes::new();
    let fitted = volumes.fit(&scene).unwrap();
    for target in triangles(&scene).into_values().flat_map(|[a, b, _]| [a, a.midpoint(b)]) {
        let hit = fitted.pick(&Ray::new(DVec3::ZERO, target).unwrap()).unwrap();
        assert_abs_diff_eq!(hit.unwrap().point, target, epsilon = 1e-12);
    }
}

#[test]
fn a_ray_along_a_face_hits_the_face_ahead() {
    let ((scene, _), mut volumes) = (scene_of(cube()), Volumes::new());
    let fitted = volumes.fit(&scene).unwrap();
    let distance =
        |y| fitted.pick(&Ray::new([0.0, y, 5.0], DVec3::NEG_Z).unwrap()).unwrap().map(|hit| hit.distance);
    assert_eq!([1.0, -1.0, 1.001].map(distance), [Some(4.0), Some(4.0), None]);
}

#[test]
fn a_skinned_box_follows_its_joints_closely() {
    let mut rod = Shape::Cuboid { size: [2.0; 3] }.primitive(3).unwrap();
    let joints: Vec<u16> = rod.positions.iter().map(|position| (position.y > 0.0).into()).collect();
    rod.influences = Some(Arc::new(Influences { per_vertex: 1, weights: vec![1.0; joints.len()], joints }));
    let (mut scene, entity) = scene_of(rod.into_mesh(Vec3::ONE));
    let joints =
        [10.0, 15.0].map(|y| scene.spawn(Matrix::from(DAffine3::from_translation(DVec3::Y * y))).unwrap());
    scene
        .insert(entity, (Skin { joints: joints.into(), inverse_binds: [DAffine3::IDENTITY; 2].into() },))
        .unwrap();
    scene.update();
    let Bounds { min, max } = Volumes::new().fit(&scene).unwrap().bounds(entity).unwrap().unwrap();
    assert_abs_diff_eq!(min, DVec3::new(-1.0, 9.0, -1.0), epsilon = 1e-9);
    assert_abs_diff_eq!(max, DVec3::new(1.0, 16.0, 1.0), epsilon = 1e-9);

    scene
        .insert(entity, (Skin { joints: [joints[0]].into(), inverse_binds: [DAffine3::IDENTITY].into() },))
        .unwrap();
    let lacking = VolumeError::Mesh(entity, MeshError::JointOutOfRange { joint: 1, joints: 1 });
    assert_eq!(Volumes::new().fit(&scene).err(), Some(lacking));
}

#[test]
fn a_mesh_edited_in_place_is_measured_again() {
    let ((scene, entity), mut volumes) = (scene_of(cube()), Volumes::new());
    assert_eq!(volumes.fit(&scene).unwrap().bounds(entity).unwrap().unwrap().max, DVec3::ONE);
    let larger = Shape::Cuboid { size: [4.0; 3] }.primitive(3).unwrap();
    Arc::make_mut(&mut *scene.components().get::<&mut Arc<Mesh>>(entity).unwrap()).primitives[0] = larger;
    assert_eq!(volumes.fit(&scene).unwrap().bounds(entity).unwrap().unwrap().max, DVec3::splat(2.0));
}

#[test]
#[should_panic(expected = "already borrowed")]
fn a_mesh_cannot_be_edited_under_fitted_volumes() {
    let ((scene, entity), mut volumes) = (scene_of(cube()), Volumes::new());
    let _fitted = volumes.fit(&scene).unwrap();
    let _mesh = scene.components().get::<&mut Arc<Mesh>>(entity);
}

#[test]
fn a_deep_chain_passes_its_boxes_up() {
    let ((mut scene, root), mesh) = (scene_of(cube()), cube());
    let step = DAffine3::from_translation(DVec3::X);
    (0..100_000).fold(root, |parent, _| spawn(&mut scene, Some(parent), step, mesh.clone()));
    scene.update();
    assert_eq!(Volumes::new().fit(&scene).unwrap().subtree_bounds(root).unwrap().unwrap().max.x, 100_001.0);
}

#[test]
fn what_has_no_box_is_an_error() {
    let ((mut scene, entity), mut volumes) = (scene_of(cube()), Volumes::new());
    let late = spawn(&mut scene, None, DAffine3::IDENTITY, cube());
    assert_eq!(volumes.fit(&scene).err(), Some(SceneError::NotUpdated(late).into()));
    scene.despawn(late).unwrap();
    assert_eq!(volumes.fit(&scene).unwrap().subtree_bounds(late), Err(SceneError::StaleEntity(late)));

    scene.insert(entity, (MorphWeights(vec![f32::NAN]),)).unwrap();
    assert_eq!(volumes.fit(&scene).err(), Some(VolumeError::NotFinite(entity)));
    let lost = Primitive { positions: [Vec3::NAN].into(), indices: [0; 3].into(), ..Primitive::default() };
    scene.insert(entity, (lost.into_mesh(Vec3::ONE),)).unwrap();
    assert!(matches!(
        volumes.fit(&scene).err(),
        Some(VolumeError::Mesh(_, MeshError::NoPosition { vertex: 0, .. }))
    ));

    assert_eq!(Frustum::new(DMat4::NAN), Err(VolumeError::Frustum));
    assert_eq!(Ray::new(DVec3::NAN, DVec3::X), Err(VolumeError::Ray));
}
