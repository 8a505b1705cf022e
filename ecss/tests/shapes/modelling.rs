//! Shapes, surfaces, edges and creases.

use approx::{assert_abs_diff_eq, assert_relative_eq};
use glam::{DAffine3, DVec3, Vec3};
use motorcade_ecss::{Adjacency, Deform, Influences, MeshError, Primitive, Shape, Topology};
use motorcade_ga::{GeometryError, cga, pga};
use std::f32::consts::{PI, TAU};
use std::sync::Arc;

const CUBOID: Shape = Shape::Cuboid { size: [1.0, 2.0, 3.0] };
const CYLINDER: Shape = Shape::Cylinder { radius: 2.0, height: 3.0 };

/// Each closed shape, with its volume.
const SOLIDS: [(Shape, f32); 7] = [
    (CUBOID, 6.0),
    (CYLINDER, 12.0 * PI),
    (Shape::Sphere { radius: 3.0 }, 36.0 * PI),
    (Shape::Capsule { radius: 3.0, height: 2.0 }, 54.0 * PI),
    (Shape::Cone { radius: 2.0, height: 3.0 }, 4.0 * PI),
    (Shape::Pyramid { width: 2.0, height: 3.0 }, 4.0),
    (Shape::Torus { radius: 3.0, tube: 1.0 }, 6.0 * PI * PI),
];

fn corners<'a>(primitive: &'a Primitive, attribute: &'a [Vec3]) -> impl Iterator<Item = [Vec3; 3]> {
    primitive.indices.as_chunks().0.iter().map(|triangle| triangle.map(|index| attribute[index as usize]))
}

/// Signed, and measured from a point outside, so that a hole or a flipped face shows.
pub fn volume(primitive: &Primitive) -> f32 {
    let arms = corners(primitive, &primitive.positions).map(|corners| corners.map(|p| p.as_dvec3() - 7.0));
    arms.map(|[a, b, c]| a.dot(b.cross(c)) / 6.0).sum::<f64>() as f32
}

fn globe(u: f32, v: f32) -> Vec3 {
    let (ring, y) = ((PI * v).sin(), -(PI * v).cos());
    Vec3::new(ring * (TAU * u).cos(), y, -ring * (TAU * u).sin())
}

#[test]
fn solids_have_the_volume_of_their_formula() {
    for (shape, exact) in SOLIDS {
        assert_relative_eq!(volume(&shape.primitive(128).unwrap()), exact, max_relative = 2e-3);
    }
}

#[test]
fn solids_are_watertight_at_any_resolution() {
    for (shape, _) in SOLIDS {
        for segments in [3, 4, 5, 7, 48] {
            let solid = shape.primitive(segments).unwrap();
            assert!(Adjacency::new(&solid).unwrap().is_closed(), "{shape:?} in {segments}");
            assert!(volume(&solid) > 0.0, "{shape:?} in {segments}");
        }
    }
}

#[test]
fn normals_are_unit_and_follow_the_faces() {
    for shape in SOLIDS.map(|(shape, _)| shape).into_iter().chain([Shape::Plane { width: 1.0, depth: 2.0 }]) {
        let mesh = shape.mesh([0.1, 0.2, 0.3]).unwrap();
        let solid = &mesh.primitives[0];
        assert_eq!(solid.material.base_color.to_array(), [0.1, 0.2, 0.3, 1.0]);
        for ([a, b, c], normals) in corners(solid, &solid.positions).zip(corners(solid, &solid.normals)) {
            let face = (b - a).cross(c - a).normalize();
            assert!(
                normals.iter().all(|normal| normal.is_normalized() && normal.dot(face) > 0.99),
                "{shape:?}"
            );
        }
    }
}

#[test]
fn a_plane_faces_up() {
    assert_eq!(*Shape::Plane { width: 1.0, depth: 2.0 }.primitive(3).unwrap().normals, [Vec3::Y; 4]);
}

#[test]
fn impossible_shapes_are_refused() {
    for radius in [0.0, -1.0, f32::NAN, f32::INFINITY] {
        assert_eq!(Shape::Sphere { radius }.primitive(8), Err(MeshError::Length("radius")));
    }
    assert_eq!(
        Shape::Torus { radius: 1.0, tube: 1.0 }.primitive(8),
        Err(MeshError::Length("radius minus tube"))
    );
    for count in [0, 2, u32::MAX] {
        assert_eq!(CYLINDER.primitive(count), Err(MeshError::SegmentCount { count, least: 3, most: 4096 }));
    }
    assert!(matches!(Primitive::surface([4, 0], globe), Err(MeshError::SegmentCount { count: 0, .. })));
    let pole = Primitive::surface([2, 2], |u, v| [u, v, 1.0 / (u - 0.5)]);
    assert_eq!(pole, Err(MeshError::NoPosition { vertex: 1, cause: GeometryError::NotFinite }));
}

#[test]
fn a_surface_has_true_normals_even_at_its_poles() {
    let globe = Primitive::surface([96, 48], globe).unwrap();
    assert_relative_eq!(volume(&globe), 4.0 / 3.0 * PI, max_relative = 3e-3);
    for (position, normal) in globe.positions.iter().zip(&*globe.normals) {
        assert_abs_diff_eq!(position, normal, epsilon = 1e-2);
    }
}

#[test]
fn morph_weights_blend_between_surfaces() {
    let sheet = |slope: f32| Primitive::surface([3, 2], move |u, v| [u, v, slope * u]).unwrap();
    let blend = sheet(0.0).with_morph_to(&sheet(4.0)).unwrap().with_morph_to(&sheet(-2.0)).unwrap();
    for (weights, slope) in [([1.0, 0.0], 4.0), ([0.0, 1.0], -2.0), ([0.5, 0.5], 1.0)] {
        for (blended, expected) in
            blend.deform(&weights, &[]).unwrap().positions.iter().zip(&*sheet(slope).positions)
        {
            assert_abs_diff_eq!(blended.as_vec3(), expected, epsilon = 1e-6);
        }
    }
    assert_abs_diff_eq!(blend.deform(&[1.0], &[]).unwrap().normals[0], sheet(4.0).normals[0], epsilon = 1e-6);
    let misfit = blend.with_morph_to(&CUBOID.primitive(3).unwrap());
    assert_eq!(misfit, Err(MeshError::DisplacementCount { target: 2, displacements: 24, vertices: 12 }));
}

#[test]
fn a_morph_target_must_join_its_vertices_in_the_same_way() {
    let sheet = |cells| Primitive::surface(cells, |u, v| [u, v, 0.0]).unwrap();
    assert_eq!(sheet([3, 2]).with_morph_to(&sheet([2, 3])), Err(MeshError::OtherShapes));
    let turned =
        sheet([3, 2]).indices.chunks(3).flat_map(|corners| [1, 2, 0].map(|at| corners[at])).collect();
    assert!(sheet([3, 2]).with_morph_to(&Primitive { indices: turned, ..sheet([3, 2]) }).is_ok());

    let cylinder = Shape::Cylinder { radius: 1.0, height: 1.0 }.primitive(8).unwrap();
    let cone = Shape::Cone { radius: 1.0, height: 1.0 }.primitive(8).unwrap();
    assert!(cylinder.clone().with_morph_to(&cone).is_ok());
    assert_eq!(cone.with_morph_to(&cylinder), Err(MeshError::OtherShapes));
}

#[test]
fn vertices_may_be_points_of_either_algebra() {
    let corners = [[1.0_f32, 2.0, 3.0], [4097.0, 0.0, 0.0], [0.0, -1.0, 0.5]];
    let plain = Primitive::from_triangles(corners, [[0, 1, 2]]).unwrap();
    let weighted = corners.map(|corner| pga::Point::new(corner) * -2.0);
    assert_eq!(Primitive::from_triangles(weighted, [[0, 1, 2]]).unwrap(), plain);
    assert_eq!(Primitive::from_triangles(corners.map(cga::Point::new), [[0, 1, 2]]).unwrap(), plain);

    let ideal = Primitive::from_triangles([cga::Point::<f32>::infinity()], []);
    assert_eq!(ideal, Err(MeshError::NoPosition { vertex: 0, cause: GeometryError::AtInfinity }));
    let beyond = Primitive::from_triangles(corners, [[0, 1, 3]]);
    assert_eq!(beyond, Err(MeshError::IndexOutOfRange { index: 3, vertices: 3 }));
}

#[test]
fn only_two_triangles_wound_alike_share_an_edge() {
    let shared = |triangles: &[[u32; 3]]| {
        let points = [Vec3::ZERO, Vec3::X, Vec3::Y, Vec3::NEG_Y, Vec3::Z];
        let adjacency =
            Adjacency::new(&Primitive::from_triangles(points, triangles.iter().copied()).unwrap());
        adjacency
            .unwrap()
            .edges()
            .filter_map(|edge| Some((edge.ends, edge.left, edge.right?)))
            .collect::<Vec<_>>()
    };
    assert_eq!(shared(&[[0, 1, 2], [1, 0, 3], [0, 0, 1]]), [([0, 1], 0, 1)]);
    assert_eq!(shared(&[[0, 1, 2], [0, 1, 3]]), []);
    assert_eq!(shared(&[[0, 1, 2], [1, 0, 3], [1, 0, 4]]), []);
    let lines = Primitive { topology: Topology::Lines, ..Primitive::default() };
    assert_eq!(Adjacency::new(&lines).unwrap_err(), MeshError::NotTriangles);
}

#[test]
fn a_crease_angle_keeps_a_cylinders_rims_and_smooths_its_side() {
    let exact = CYLINDER.primitive(24).unwrap();
    let creased = exact.with_crease_angle(30_f32.to_radians()).unwrap();
    assert!(corners(&creased, &creased.positions).eq(corners(&exact, &exact.positions)));
    for (found, exact) in corners(&creased, &creased.normals).zip(corners(&exact, &exact.normals)) {
        assert_abs_diff_eq!(found[..], exact[..], epsilon = 1e-5);
    }
}

#[test]
fn smooth_normals_do_not_depend_on_the_diagonals() {
    let rounded = CUBOID.primitive(3).unwrap().with_crease_angle(PI).unwrap();
    for (position, normal) in rounded.positions.iter().zip(&*rounded.normals) {
        assert_abs_diff_eq!(*normal, position.signum().normalize(), epsilon = 1e-6);
    }
}

#[test]
fn split_vertices_keep_their_joints_and_morphs() {
    let tent =
        |z| Primitive::from_triangles([Vec3::ZERO, Vec3::X, Vec3::Y, Vec3::Z * z], [[0, 1, 2], [1, 0, 3]]);
    let mut whole = tent(1.0).unwrap().with_morph_to(&tent(3.0).unwrap()).unwrap();
    whole.influences =
        Some(Arc::new(Influences { per_vertex: 1, joints: vec![0, 1, 0, 1], weights: vec![1.0; 4] }));
    let split = whole.with_crease_angle(0.5).unwrap();
    assert_eq!(split.positions.len(), 6);
    let posed = |primitive: &Primitive| {
        let joints = [DAffine3::IDENTITY, DAffine3::from_translation(DVec3::ONE)];
        let positions = primitive.deform(&[0.5], &joints).unwrap().positions;
        primitive.indices.iter().map(|&index| positions[index as usize]).collect::<Vec<_>>()
    };
    assert_eq!(posed(&split), posed(&whole));
}

#[test]
fn a_fine_surface_has_the_normals_of_its_own_waves() {
    let waves = TAU * 512.0;
    let surface = Primitive::surface([4096, 1], |u, v| [u, v, (waves * u).sin() / waves]).unwrap();
    // Vertex 8 is a wave along, where the slope is 1.
    assert!(surface.normals[8].angle_between(Vec3::new(-1.0, 0.0, 1.0)) < 1_f32.to_radians());
}

#[test]
fn a_triangle_of_no_area_does_not_smooth_a_crease() {
    let corners = [Vec3::ZERO, Vec3::X, Vec3::X * 0.5, Vec3::Y, Vec3::Z];
    let fold = Primitive::from_triangles(corners, [[0, 1, 3], [1, 0, 2], [2, 0, 4]]).unwrap();
    let creased = fold.with_crease_angle(0.1).unwrap();
    assert_eq!([0, 7].map(|corner| creased.normals[creased.indices[corner] as usize]), [Vec3::Z, Vec3::Y]);
}

#[test]
fn textures_lie_on_shapes_whole_and_not_mirrored() {
    let (sphere, pyramid) = (Shape::Sphere { radius: 1.0 }, Shape::Pyramid { width: 2.0, height: 1.0 });
    for shape in [CUBOID, CYLINDER, sphere, pyramid, Shape::Plane { width: 1.0, depth: 2.0 }] {
        let Primitive { uvs: [uvs, _], indices, .. } = shape.primitive(8).unwrap();
        assert!(uvs.iter().all(|uv| uv.min_element() > -1e-6 && uv.max_element() < 1.0 + 1e-6), "{shape:?}");
        for triangle in indices.as_chunks::<3>().0 {
            // v runs downwards, so a front face winds clockwise in the image.
            let [a, b, c] = triangle.map(|index| uvs[index as usize]);
            assert!((b - a).perp_dot(c - a) < 0.0, "{shape:?}");
        }
    }
}
