//! OBJ files, well and badly written.

use crate::modelling::volume;
use approx::assert_abs_diff_eq;
use glam::{Vec3, Vec4};
use motorcade_ecss::{Adjacency, LoadError, LoadErrorKind, Model, Primitive, Topology};
use std::fs;
use tempfile::TempDir;

const TRIANGLE: &str = "v 0 0 0\nv 1 0 0\nv 0 1 0\n";

const HOUSE: &str = "\
mtllib my paints.mtl
v 0 0 0
v 1 0 0
v 1 1 0
v 0 1 0
v 0.5 2 0
vt 0 0
vn 0 0 2
o house
usemtl Material #1
f 1/1/1 2/1/1 3/1/1 4/1/1
usemtl slate
f 4 3 -1
g aerial
l 3 5 4
";

const PAINTS: &str = "newmtl Material #1\nKa 1\nKd 0.8 0.2 0.1\nd 0.5\nnewmtl slate\nKd 0.25\n";

fn folder(files: &[(&str, &str)]) -> TempDir {
    let folder = TempDir::new().unwrap();
    fs::create_dir(folder.path().join("inner")).unwrap();
    files.iter().for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
    folder
}

fn load(obj: &str, mtl: &str) -> Result<Model, LoadError> {
    Model::load(folder(&[("model.OBJ", obj), ("my paints.mtl", mtl)]).path().join("model.OBJ"))
}

fn primitives(model: &Model) -> Vec<&Primitive> {
    model.nodes.iter().flat_map(|node| &node.mesh.as_ref().unwrap().primitives).collect()
}

#[test]
fn objects_become_nodes_with_a_primitive_for_each_material() {
    let model = load(HOUSE, PAINTS).unwrap();
    assert_eq!(
        Vec::from_iter(model.nodes.iter().map(|node| node.name.as_deref().unwrap())),
        ["house", "aerial"]
    );
    assert_eq!(model.warnings, ["`vt` statements are skipped"]);
    let [wall, roof, aerial] = primitives(&model)[..] else { panic!("{model:?}") };
    assert_eq!((wall.indices.len(), &*wall.normals), (6, &[Vec3::Z; 4][..]));
    assert_eq!(wall.material.base_color, Vec4::new(0.8, 0.2, 0.1, 0.5));
    assert_eq!((roof.positions[2], roof.normals.len()), (Vec3::new(0.5, 2.0, 0.0), 0));
    assert_eq!(roof.material.base_color, Vec4::new(0.25, 0.25, 0.25, 1.0));
    assert_eq!((aerial.topology, &*aerial.indices), (Topology::Lines, &[0, 1, 1, 2][..]));
}

#[test]
fn other_spellings_give_the_same_model() {
    let spellings: [fn(&str) -> String; 7] = [
        |text| format!("\u{feff}{text}"),
        |text| text.replace('\n', "\r\n"),
        |text| text.replace('\n', "\r"),
        |text| text.replace('\n', " \n\n# C:\\models\\\n\t"),
        |text| text.replace("v ", "v\t").replace("usemtl ", "usemtl\t").trim_end().to_owned(),
        |text| text.replace(" 0\n", " 0 # a remark\n").replace(" 3 ", " 3 \\\n"),
        |text| text.replace("v 1 0 0", "v 1e0 +0 0. 1"),
    ];
    for spell in spellings {
        assert_eq!(load(&spell(HOUSE), &spell(PAINTS)), load(HOUSE, PAINTS), "{}", spell(HOUSE));
    }
}

#[test]
fn a_concave_solid_keeps_its_shape_and_winding() {
    let outline = [[2, 1], [1, 1], [1, 2], [0, 2], [0, 0], [2, 0]];
    let vertices = [0, 1].into_iter().flat_map(|z| outline.map(|[x, y]| format!("v {x} {y} {z}\n")));
    let sides = (1..=6).map(|i| format!("f {i} {} {} {}\n", i % 6 + 1, i % 6 + 7, i + 6));
    let text = String::from_iter(vertices.chain(sides)) + "f 1 6 5 4 3 2\nf 7 8 9 10 11 12\n";
    let model = load(&text, "").unwrap();
    let solid = primitives(&model)[0];
    assert!(Adjacency::new(solid).unwrap().is_closed());
    assert_abs_diff_eq!(volume(solid), 3.0, epsilon = 1e-5);
    let triangles =
        solid.indices.as_chunks().0.iter().map(|corners| corners.map(|i| solid.positions[i as usize]));
    assert_eq!(triangles.map(|[a, b, c]| (b - a).cross(c - a).length() / 2.0).sum::<f32>(), 14.0);
}

#[test]
fn a_bow_tie_is_kept_and_vertex_colours_are_reported() {
    let model = load("v 0 0 0 1 0 0\nv 1 1 0\nv 1 0 0\nv 0 1 0\nf 1 2 3 4\n", "").unwrap();
    assert_eq!(primitives(&model)[0].indices.len(), 6);
    assert_eq!(model.warnings, ["vertex colours are skipped"]);
}

#[test]
fn faces_with_and_without_normals_may_mix() {
    let model = load(&format!("{TRIANGLE}vn 0 0 1\nf 3 2 1\nf 1//1 2//1 3//1\nl 1 2\np 1\n"), "").unwrap();
    assert_eq!(Vec::from_iter(primitives(&model).iter().map(|primitive| primitive.normals.len())), [3, 0, 0]);
    assert_eq!(model.warnings, ["`p` statements are skipped"]);
}

#[test]
fn a_fault_names_the_file_the_line_and_the_cause() {
    let faults = [
        ("v 1 2", "line 4: 2 of 3 numbers are given"),
        ("v 1,5 2 3", "line 4: \"1,5\" is not a finite number"),
        ("v 1e39 2 3", "line 4: \"1e39\" is not a finite number"),
        ("vn nan 0 0", "line 4: \"nan\" is not a finite number"),
        ("f 1 2", "line 4: `f` needs at least 3 vertices"),
        ("f 0 1 2", "line 4: there is no vertex \"0\": the count so far is 3"),
        ("f 1 2 4", "line 4: there is no vertex \"4\": the count so far is 3"),
        ("f 1 2 -4", "line 4: there is no vertex \"-4\": the count so far is 3"),
        ("f 1 2 3//-9", "line 4: there is no normal \"-9\": the count so far is 0"),
        ("usemtl", "line 4: the name is missing"),
        ("mtllib my paints.mtl", "\"my paints.mtl\": line 2: 2 of 3 numbers are given"),
        ("", "there are no faces or lines: is this OBJ text, in UTF-8?"),
    ];
    for (statement, cause) in faults {
        let error = load(&format!("{TRIANGLE}{statement}"), "newmtl red\nKd 1 0").unwrap_err();
        assert_eq!(error.kind, LoadErrorKind::Invalid);
        assert!(error.to_string().ends_with(&format!("model.OBJ: {cause}")), "{error}");
    }
}

#[test]
fn a_material_file_that_is_missing_or_out_of_reach_is_a_warning() {
    let obj = |library| format!("mtllib {library}\n{TRIANGLE}usemtl slate\nf 1 2 3");
    let folder = folder(&[
        ("inner/out.obj", &obj("..\\50%20.mtl")),
        ("lost.obj", &obj("lost.mtl")),
        ("50%20.mtl", PAINTS),
    ]);
    let red = |model: &Model| primitives(model)[0].material.base_color.x;
    for (file, warning) in [("lost.obj", "\"lost.mtl\" is missing"), ("inner/out.obj", "--root")] {
        let model = Model::load(folder.path().join(file)).unwrap();
        assert!(model.warnings[0].contains(warning), "{:?}", model.warnings);
        assert_eq!((&*model.warnings[1], red(&model)), ("the material \"slate\" is not defined", 1.0));
    }
    let widened = Model::load_within(folder.path().join("inner/out.obj"), folder.path()).unwrap();
    assert_eq!((widened.warnings.len(), red(&widened)), (0, 0.25));
}

#[test]
fn a_file_over_the_limit_is_refused_unread() {
    let folder = folder(&[]);
    let path = folder.path().join("huge.obj");
    fs::File::create(&path).unwrap().set_len((2 << 30) + 1).unwrap();
    assert_eq!(Model::load(path).unwrap_err().kind, LoadErrorKind::TooLarge);
}

#[test]
fn a_damaged_file_gives_an_error_or_a_sound_model() {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut damage = |text: &str| -> String {
        let noise = ['0', '9', '-', '/', ' ', '\n', '\\', '#', 'e', 'é', '\u{a0}'];
        text.chars()
            .map(|letter| if rng.u8(..60) == 0 { rng.choice(noise).unwrap() } else { letter })
            .collect()
    };
    let loaded: Vec<Model> = (0..500).filter_map(|_| load(&damage(HOUSE), &damage(PAINTS)).ok()).collect();
    assert!((50..450).contains(&loaded.len()), "{} loaded", loaded.len());
    for primitive in loaded.iter().flat_map(primitives) {
        assert_eq!(primitive.validate(), Ok(()));
        assert!(primitive.positions.iter().chain(&*primitive.normals).all(|vector| vector.is_finite()));
    }
}
