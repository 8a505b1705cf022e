//! OBJ files, well and badly written.

use crate::modelling::volume;
use approx::assert_abs_diff_eq;
use glam::{Vec2, Vec3, Vec4};
use motorcade_ecss::{Adjacency, LoadError, LoadErrorKind, Model, Primitive, Topology, Wrap};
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
    assert_eq!(model.warnings, [""; 0]);
    let [wall, roof, aerial] = primitives(&model)[..] else { panic!("{model:?}") };
    assert_eq!((wall.indices.len(), &*wall.normals), (6, &[Vec3::Z; 4][..]));
    assert_eq!(wall.material.base_color, Vec4::new(0.8, 0.2, 0.1, 0.5));
    assert_eq!((roof.positions[2], roof.normals.len()), (Vec3::new(0.5, 2.0, 0.0), 0));
    assert_eq!(roof.material.base_color, Vec4::new(0.25, 0.25, 0.25, 1.0));
    assert_eq!((aerial.topology, &*aerial.indices), (Topology::Lines, &[0, 1, 1, 2][..]));
}

#[test]
fn other_spellings_give_the_same_model() {
    let spellings: [fn(&str) -> String; 10] = [
        |text| format!("\u{feff}{text}"),
        |text| text.replace('\n', "\r\n"),
        |text| text.replace('\n', "\r"),
        |text| text.replace('\n', " \n\n# C:\\models\\\n\t"),
        |text| text.replace("v ", "v\t").replace("usemtl ", "usemtl\t").trim_end().to_owned(),
        |text| text.replace(" 0\n", " 0 # a remark\n").replace(" 3 ", " 3 \\\n"),
        |text| text.replace("my paints.mtl", "\".\\my paints.mtl\" # a remark"),
        |text| text.replace("my paints.mtl", "C:\\Users\\Zoë\\my paints.mtl my paints.mtl"),
        |text| text.replace("Kd", "kd").replace("newmtl", "NEWMTL").replace("vt 0 0", "vt 0\ns off"),
        |text| text.replace("v 1 0 0", "v 1e0 +0 0. 1"),
    ];
    for spell in spellings {
        assert_eq!(load(&spell(HOUSE), &spell(PAINTS)), load(HOUSE, PAINTS), "{}", spell(HOUSE));
    }
}

#[test]
fn utf_16_gives_the_same_model() {
    let [house, paints] = [HOUSE, PAINTS].map(|text| text.replace("slate", "ardoise bleutée"));
    for unit in [u16::to_le_bytes, u16::to_be_bytes] {
        let folder = folder(&[]);
        for (name, text) in [("model.obj", &house), ("my paints.mtl", &paints)] {
            let bytes = Vec::from_iter(format!("\u{feff}{text}").encode_utf16().flat_map(unit));
            fs::write(folder.path().join(name), bytes).unwrap();
        }
        assert_eq!(Model::load(folder.path().join("model.obj")), load(HOUSE, PAINTS));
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
        ("V 1 1 1\nf 1 2 4", "line 5: there is no vertex \"4\": the count so far is 3"),
        ("usemtl", "line 4: the name is missing"),
        ("mtllib my paints.mtl", "\"my paints.mtl\": line 2: 2 of 3 numbers are given"),
        ("", "there are no faces or lines: is this OBJ text?"),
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
fn a_face_may_have_65536_corners() {
    let with = |corners: usize| load(&format!("{TRIANGLE}f 1 2{}", " 3".repeat(corners - 2)), "");
    assert_eq!(primitives(&with(65_536).unwrap())[0].indices.len(), 3);
    assert_eq!(with(65_537).unwrap_err().kind, LoadErrorKind::TooLarge);
}

/// A triangle of the material `wood`, whose file and image lie in the folder `inner`.
fn textured(definition: &str) -> (TempDir, Model) {
    let obj =
        format!("mtllib inner\\bois.mtl\n{TRIANGLE}vt 0 0\nvt 1 0 0\nvt 0 0.75\nusemtl wood\nf 1/1 2/2 3/-1");
    let folder = folder(&[("model.obj", &obj), ("inner/bois.mtl", &format!("newmtl wood\n{definition}"))]);
    image::RgbaImage::from_pixel(1, 1, [1, 2, 3, 4].into())
        .save(folder.path().join("inner/chêne 5%25.png"))
        .unwrap();
    let model = Model::load(folder.path().join("model.obj")).unwrap();
    (folder, model)
}

#[test]
fn a_colour_texture_is_read_and_saved() {
    for name in ["chêne 5%25.png", "\"..\\inner\\chêne 5%25.png\"", "-bm 1 -mm 0 1 D:\\maps\\chêne 5%25.png"]
    {
        let (folder, model) = textured(&format!("Kd 0 0 0\nmap_Kd {name}"));
        let path = folder.path().join("saved.glb");
        assert_eq!([model.save(&path).unwrap(), model.warnings.clone()], [[""; 0]; 2]);
        for model in [model, Model::load(path).unwrap()] {
            let wood = primitives(&model)[0];
            assert_eq!(*wood.uvs[0], [Vec2::Y, Vec2::ONE, Vec2::new(0.0, 0.25)]);
            assert_eq!(*wood.textures.base_color.as_ref().unwrap().image.rgba().unwrap(), [1, 2, 3, 4]);
            assert_eq!(wood.material.base_color, Vec4::ONE);
        }
    }
}

#[test]
fn a_texture_may_be_scaled_moved_clamped_or_missing() {
    let (_folder, model) = textured("map_Kd -s 2 4 1 -clamp on -o 0.5 0.25 lost.png\nmap_Bump lost.png");
    let wood = primitives(&model)[0];
    let texture = wood.textures.base_color.as_ref().unwrap();
    // In the file's terms, (0, 0.75) goes to (0.5, 3.25).
    assert_eq!(texture.image_from_uv().transform_point2(wood.uvs[0][2]), Vec2::new(0.5, 1.0 - 3.25));
    assert_eq!(texture.sampler.wrap, [Wrap::Clamp; 2]);
    assert_eq!(model.warnings[0], "textures other than `map_Kd` are skipped");
    assert!(
        model.warnings[1].starts_with("map_Kd is missing: \"inner\\\\lost.png\""),
        "{:?}",
        model.warnings
    );
}

#[test]
fn what_follows_an_images_name_is_no_part_of_it() {
    let (_folder, plain) = textured("map_Kd gone.png");
    for definition in ["map_Kd gone.png # a note", "map_Kd gone.png -bm 1"] {
        assert_eq!(textured(definition).1.warnings, plain.warnings);
    }
}

#[test]
fn a_colour_or_texture_that_cannot_be_read_is_a_warning() {
    for (definition, warning) in
        [("kd spectral oak.rfl", "not RGB"), ("map_Kd -s 1,0 1,0 oak.png", "not finite")]
    {
        let warnings = textured(definition).1.warnings;
        assert!(matches!(&warnings[..], [only] if only.contains(warning)), "{warnings:?}");
    }
}

#[test]
fn a_list_of_material_files_may_be_the_name_of_one() {
    for name in ["#1.mtl", "a.mtl copy.mtl"] {
        let obj = format!("mtllib {name}\n{TRIANGLE}usemtl slate\nf 1 2 3");
        let model = Model::load(folder(&[("a.obj", &obj), (name, PAINTS)]).path().join("a.obj")).unwrap();
        assert_eq!(primitives(&model)[0].material.base_color, Vec3::splat(0.25).extend(1.0));
    }
}

#[test]
fn faulty_coordinates_and_unknown_statements_are_warnings() {
    let model = load(&format!("{TRIANGLE}vt nan 0\nf 1/1 2/0 3/9\nF 3 2 1"), "").unwrap();
    assert!(primitives(&model)[0].uvs[0].is_empty());
    for (words, warning) in ["`F` statements", "not defined", "not finite"].into_iter().zip(0..) {
        assert!(model.warnings[warning].contains(words), "{:?}", model.warnings);
    }
}

#[test]
fn materials_named_in_an_old_code_page_stay_apart() {
    let folder = folder(&[]);
    let faces = b"mtllib a.mtl\nusemtl \xe9\nf 1 2 3\nusemtl \xe8\nf 3 2 1";
    fs::write(folder.path().join("a.obj"), [TRIANGLE.as_bytes(), faces].concat()).unwrap();
    fs::write(folder.path().join("a.mtl"), b"newmtl \xe9\nKd 0.25\nnewmtl \xe8\nKd 0.5").unwrap();
    let model = Model::load(folder.path().join("a.obj")).unwrap();
    assert_eq!(Vec::from_iter(primitives(&model).iter().map(|face| face.material.base_color.x)), [0.25, 0.5]);
}

/// `DAMAGE_ROUNDS` makes it search for longer.
#[test]
fn a_damaged_file_gives_an_error_or_a_model_that_can_be_saved() {
    let mut rng = fastrand::Rng::with_seed(1);
    let noise =
        Vec::from_iter("0|9|-|/| |\n|\\|#|\"|e38|e-44|é|\u{a0}|\u{2028}| 1| -2|\nf 1 2 3 5 4 ".split('|'));
    let mut damage = |text: &str| {
        let mut damaged = String::new();
        for letter in text.chars() {
            let roll = rng.u8(..120);
            damaged.extend((roll != 0).then_some(letter));
            damaged.extend(rng.choice(&noise).filter(|_| roll < 2).copied());
        }
        damaged
    };
    let paints = PAINTS.replace("Ka 1", "map_Kd -s 2 2 -o 1 1 -clamp on a.png");
    let rounds = std::env::var("DAMAGE_ROUNDS").map_or(300, |rounds| rounds.parse().unwrap());
    let (folder, mut loaded) = (folder(&[]), 0);
    let path = folder.path().join("saved.glb");
    for model in (0..rounds).filter_map(|_| load(&damage(HOUSE), &damage(&paints)).ok()) {
        // Saving refuses a primitive that is not sound, and any number that is not finite.
        model.save(&path).unwrap();
        assert_eq!(Model::load(&path).unwrap().nodes.len(), model.nodes.len());
        loaded += 1;
    }
    assert!((rounds / 10..rounds * 9 / 10).contains(&loaded), "{loaded} loaded");
}
