use crate::support::{Npz, chain, scaled};
use motorcade::builtin::figure;
use motorcade::ecss::{Placement, Topology};
use motorcade::glam::DMat3;
use motorcade::pose::{Moment, Posed};
use motorcade::prelude::*;
use motorcade::scene_graph::{GraphError, GraphOptions, MAX_POINTS, SceneGraph};
use std::io::Cursor;
use std::sync::Arc;

fn posed(model: &Model, moment: Option<Moment>) -> Posed<'_> {
    Posed::new(model, Algebra::Matrix.system(Precision::F64), moment).unwrap()
}

fn saved(posed: &Posed, options: GraphOptions) -> Npz {
    let mut bytes = Cursor::new(vec![]);
    SceneGraph::new(posed, options).unwrap().write_npz(&mut bytes).unwrap();
    Npz(bytes.into_inner())
}

/// Cubes of side 1 about the origin, each with one of these scales.
fn cubes(scales: &[f64]) -> Model {
    let place = |&scale: &f64| Placement::Trs {
        translation: DVec3::ZERO,
        rotation: DQuat::IDENTITY,
        scale: DVec3::splat(scale),
    };
    let mut model = chain(scales.iter().map(place));
    for node in &mut model.nodes {
        (node.parent, node.mesh) = (None, Some(Shape::Cuboid { size: [1.0; 3] }.mesh(Vec3::ONE).unwrap()));
    }
    model
}

/// Each edge's transform from a file in `pga`, read as a user would: by the names of its columns.
fn locals_from_motors(npz: &Npz) -> Vec<DAffine3> {
    let (names, stretches) = (npz.values::<String>("edge_attr_names"), npz.values::<f64>("edge_stretch"));
    let local = |(row, stretch): (&[f64], &[f64])| {
        let named = |name: &str| row[names.iter().position(|column| column == name).unwrap()];
        assert!(named("1") >= 0.0);
        let motor = pga::Motor::<f64>::from_fn(|index| named(&pga::Motor::<f64>::coefficient_name(index)));
        let stretch = DMat3::from_cols_slice(stretch).transpose() * named("scale");
        DAffine3::from(motor.to_matrix()) * DAffine3::from_mat3(stretch)
    };
    npz.values("edge_attr").chunks(names.len()).zip(stretches.chunks(9)).map(local).collect()
}

#[test]
fn the_edges_compose_to_the_positions_of_a_moment() {
    let figure = figure();
    let npz = saved(&posed(&figure, Some(Moment { clip: 0, time: 0.3 })), GraphOptions::default());
    let (nodes, locals) = (figure.nodes.len(), locals_from_motors(&npz));
    let (shape, ends) = npz.array::<i64>("edge_index");
    assert_eq!(shape, [2, nodes as u64]);
    assert!(ends[nodes..].iter().copied().eq(0..nodes as i64));
    for (mut row, position) in npz.points("pos").into_iter().enumerate() {
        let mut point = DVec3::ZERO;
        while row != nodes {
            (point, row) = (locals[row].transform_point3(point), ends[row] as usize);
        }
        assert!(point.abs_diff_eq(position, 1e-12));
    }
    assert!(npz.points("pos") != saved(&posed(&figure, None), GraphOptions::default()).points("pos"));
}

#[test]
fn no_mirror_stretch_or_shear_is_lost() {
    let shear = DAffine3::from_cols_array(&[1.0, 0.0, 0.0, 0.5, 1.0, 0.0, 0.0, 0.0, 1.0, 4.0, 5.0, 6.0]);
    let locals = [[2.0; 3], [-2.0, 2.0, 2.0], [1.0, 2.0, 3.0], [0.0; 3]].map(scaled);
    let model = chain(locals.into_iter().chain([Placement::Matrix(shear)]));
    let posed = posed(&model, None);
    for (got, node) in locals_from_motors(&saved(&posed, GraphOptions::default())).iter().zip(&model.nodes) {
        assert!(got.abs_diff_eq(node.rest.to_affine(), 1e-12), "node {}", node.index);
    }
    for (algebra, columns) in Algebra::ALL.into_iter().zip([12, 8, 9, 9, 12]) {
        let options = GraphOptions { algebra, ..GraphOptions::default() };
        assert_eq!(saved(&posed, options).array::<f64>("edge_attr").0, [5, columns], "{algebra}");
        let stretched = SceneGraph::new(&posed, options).unwrap().transforms.stretched();
        assert_eq!(stretched, if algebra == Algebra::Matrix { 0 } else { 3 }, "{algebra}");
    }
}

#[test]
fn rows_follow_the_file_and_end_with_the_origin() {
    let mut model = chain([scaled([1.0; 3]); 2]);
    (model.nodes[0].index, model.nodes[0].name) = (7, Some("é".repeat(100)));
    let npz = saved(&posed(&model, None), GraphOptions::default());
    assert_eq!(npz.values::<i64>("file_index"), [1, 7, -1]);
    assert_eq!(npz.values::<i64>("edge_index"), [1, 2, 0, 1]);
    assert_eq!(npz.values::<String>("name"), ["", &"é".repeat(100), ""]);
    let origin_and_depth: Vec<_> = npz.values::<f64>("x").chunks(7).map(|x| [x[0], x[6]]).collect();
    assert_eq!(origin_and_depth, [[0.0, 2.0], [0.0, 1.0], [1.0, 0.0]]);
}

#[test]
fn a_name_that_would_pad_the_file_out_is_cut_and_counted() {
    let mut model = chain([Placement::default(); 1023]);
    (model.nodes[0].name, model.nodes[1].name) = (Some("a".repeat(16_385)), Some("b".repeat(16_384)));
    assert_eq!(SceneGraph::new(&posed(&model, None), GraphOptions::default()).unwrap().names_cut(), 1);
}

#[test]
fn a_cube_is_one_closed_graph_however_it_is_shaded() {
    let npz = saved(&posed(&cubes(&[1.0, 2.0]), None), GraphOptions::default());
    assert_eq!(npz.values::<i64>("mesh_batch"), [[0; 8], [1; 8]].concat());
    assert_eq!(npz.array::<i64>("mesh_face").0, [3, 24]);
    let ends = npz.values::<i64>("mesh_edge_index");
    let edges: Vec<_> = ends.iter().zip(&ends[ends.len() / 2..]).collect();
    assert_eq!(edges.len(), 2 * 2 * 18);
    assert!(edges.is_sorted() && edges.iter().all(|&(a, b)| edges.contains(&(b, a)) && a / 8 == b / 8));
}

#[test]
fn points_spread_by_area_and_face_outwards_even_in_a_mirror() {
    let model = cubes(&[1.0, -2.0]);
    let sampled =
        |seed| saved(&posed(&model, None), GraphOptions { points: 5000, seed, ..GraphOptions::default() });
    let npz = sampled(1);
    let (points, nodes) = (npz.points("point_pos"), npz.values::<i64>("point_batch"));
    let mut near_middle = 0;
    for ((point, normal), &node) in points.iter().zip(npz.points("point_normal")).zip(&nodes) {
        let point = *point / [0.5, 1.0][node as usize];
        assert!((point.dot(normal) - 1.0).abs() < 1e-12 && point.abs().max_element() < 1.0 + 1e-12);
        near_middle += usize::from((point - normal).abs().max_element() < 0.5);
    }
    // A fifth of the area is the small cube's, and a quarter of a face is near its middle. The margin is 4 σ.
    assert!(nodes.is_sorted() && nodes.partition_point(|&node| node == 0).abs_diff(1000) < 114);
    assert!(near_middle.abs_diff(1250) < 123);
    assert!(npz == sampled(1) && npz != sampled(2));
}

#[test]
fn a_scene_with_no_area_has_no_points() {
    let mut lines = cubes(&[1.0]);
    Arc::make_mut(lines.nodes[0].mesh.as_mut().unwrap()).primitives[0].topology = Topology::Lines;
    for (model, has_edges) in [(Model::default(), false), (cubes(&[0.0]), false), (lines, true)] {
        let npz = saved(&posed(&model, None), GraphOptions::default());
        assert_eq!(npz.array::<f64>("point_pos").0, [0, 3]);
        assert_eq!(npz.array::<i64>("mesh_edge_index").0[1] > 0, has_edges);
    }
}

#[test]
fn what_is_beyond_a_limit_is_refused() {
    let mut model = cubes(&[1.0; 600]);
    let large = Shape::Sphere { radius: 1.0 }.primitive(256).unwrap().into_mesh(Vec3::ONE);
    model.nodes.iter_mut().for_each(|node| node.mesh = Some(large.clone()));
    let graph = |meshes, points| {
        SceneGraph::new(&posed(&model, None), GraphOptions { meshes, points, ..GraphOptions::default() })
    };
    assert!(matches!(graph(true, 0), Err(GraphError::MeshSize)));
    assert!(matches!(graph(false, MAX_POINTS + 1), Err(GraphError::Points(_))));
    assert_eq!(graph(false, 0).unwrap().parents.len(), 600);
}

/// PyTorch Geometric's loader overwrites `batch`, and offsets each key that contains that word.
#[test]
fn the_manual_gives_the_labels_a_key_that_batching_leaves_alone() {
    let npz = saved(&posed(&cubes(&[1.0, 2.0]), None), GraphOptions::default());
    for labels in ["mesh_batch", "point_batch"] {
        assert!(include_str!("../../docs/learning.md").contains(&format!(" y=\"{labels}\")")));
        assert_eq!(npz.values::<i64>(labels).last(), Some(&1));
    }
}
