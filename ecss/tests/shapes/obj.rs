//! OBJ files, well and badly written.

use crate::modelling::volume;
use approx::assert_abs_diff_eq;
use glam::{DVec3, Vec2, Vec3, Vec4};
use motorcade_ecss::{
    Adjacency, Alpha, LoadError, LoadErrorKind, Model, Primitive, Scene, SceneGeometry, Spawn, Topology, Wrap,
};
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
    model.nodes.iter().flat_map(|node| &node.mesh).flat_map(|mesh| &mesh.primitives).collect()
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
fn a_bow_tie_is_kept() {
    let model = load("v 0 0 0\nv 1 1 0\nv 1 0 0\nv 0 1 0\nf 1 2 3 4\n", "").unwrap();
    assert_eq!(primitives(&model)[0].indices.len(), 6);
}

#[test]
fn faces_with_and_without_normals_may_mix() {
    let model =
        load(&format!("{TRIANGLE}vn 0 0 1\nf 3 2 1\nf 1//1 2//1 3//1\nl 1 2\np 1\ncurv 0 1 1 2\n"), "")
            .unwrap();
    assert_eq!(
        Vec::from_iter(primitives(&model).iter().map(|primitive| primitive.normals.len())),
        [3, 0, 0, 0]
    );
    assert_eq!(primitives(&model)[3].topology, Topology::Points);
    assert_eq!(model.warnings, ["`curv` statements are skipped"]);
}

#[test]
fn a_fault_names_the_file_the_line_and_the_cause() {
    let faults = [
        ("v 1 2", "line 4: 2 of 3 numbers are given"),
        ("v 1,5 2 3", "line 4: \"1,5\" is not a finite number"),
        ("v 1e39 2 3", "line 4: \"1e39\" is not a finite number"),
        ("v nan 0 0", "line 4: \"nan\" is not a finite number"),
        ("f 1 2", "line 4: `f` needs at least 3 vertices"),
        ("f 0 1 2", "line 4: there is no vertex \"0\": the count so far is 3"),
        ("f 1 2 4", "line 4: there is no vertex \"4\": the count so far is 3"),
        ("f 1 2 -4", "line 4: there is no vertex \"-4\": the count so far is 3"),
        ("V 1 1 1\nf 1 2 4", "line 5: there is no vertex \"4\": the count so far is 3"),
    ];
    for (statement, cause) in faults {
        let error = load(&format!("{TRIANGLE}{statement}"), "").unwrap_err();
        assert_eq!(error.kind, LoadErrorKind::Invalid);
        assert!(error.to_string().ends_with(&format!("model.OBJ: {cause}")), "{error}");
    }
    assert_eq!(load("solid stl", "").unwrap_err().cause, "there are no vertices: is this OBJ text?");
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
    assert_eq!(model.warnings[0], "textures other than `map_Kd` and `map_Ke` are skipped");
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
    for (definition, warning) in [
        ("kd spectral oak.rfl", "not RGB"),
        ("map_Kd -s 1,0 1,0 oak.png", "not a finite"),
        ("Kd 1 0", "bois.mtl\": line 2: \"Kd\" is skipped: 2 of 3"),
        ("d nan", "not a finite"),
    ] {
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

/// The model as it was loaded, and as it is after saving and loading again.
fn with_export(model: Model) -> [Model; 2] {
    let folder = folder(&[]);
    model.save(folder.path().join("saved.glb")).unwrap();
    [Model::load(folder.path().join("saved.glb")).unwrap(), model]
}

#[test]
fn survey_coordinates_keep_their_millimetres_in_an_f32_hierarchy() {
    let sites = [(DVec3::new(412_000.123, 5_400_000.456, 120.0), 1e-3), (DVec3::new(-7.1, 48.3, 0.0), 1e-7)];
    for (site, step) in sites {
        let points = [[0, 0], [1, 0], [0, 1], [9, 9], [10, 9], [9, 10]];
        let points = points.map(|[x, y]| site + step * DVec3::new(x.into(), y.into(), 0.0));
        let text = String::from_iter(points.map(|DVec3 { x, y, z }| format!("v {x} {y} {z}\n")));
        let model = load(&format!("{text}o site\nf 1 2 3\ng wall\nf 4 5 6"), "").unwrap();
        for model in with_export(model) {
            let (mut scene, mut found) = (Scene::new(), vec![]);
            let instance = model.spawn(&mut scene).unwrap();
            scene.update();
            for &entity in instance.entities() {
                scene.for_each_vertex(entity, |vertex| found.push(vertex)).unwrap();
            }
            assert_abs_diff_eq!(found[..], points[..], epsilon = 1e-4 * step);
        }
    }
}

#[test]
fn an_edge_that_no_origin_can_keep_is_reported() {
    let model = load("v -9e6 0 0\nv 9e6 0 0\nv 9e6 1 0\nv 9000000.01 1 0\nf 1 2 4 3", "").unwrap();
    assert!(model.warnings[0].starts_with("edges up to 1.0e-2 long collapse"), "{:?}", model.warnings);
}

#[test]
fn groups_lie_within_their_objects_and_may_be_returned_to() {
    let statements = ["g loose", "o car\ng door", "g roof", "g door", "g", "o van", "o bus\ng door\ng seat"];
    let text = String::from_iter(statements.map(|statement| format!("{statement}\nf 1 2 3\n")));
    let model = load(&format!("{TRIANGLE}{text}"), "").unwrap();
    let nodes = model.nodes.iter().map(|node| {
        let faces = node.mesh.as_ref().map_or(0, |mesh| mesh.primitives[0].indices.len() / 3);
        (node.name.as_deref().unwrap(), node.parent, faces)
    });
    let want = [
        ("loose", None, 1),
        ("car", None, 1),
        ("door", Some(1), 2),
        ("roof", Some(1), 1),
        ("van", None, 1),
        ("bus", None, 0),
        ("seat", Some(5), 1),
    ];
    assert_eq!(Vec::from_iter(nodes), want);
}

#[test]
fn a_material_may_have_no_name() {
    let obj = format!("mtllib\nmtllib my paints.mtl\n{TRIANGLE}usemtl red\nf 1 2 3\nusemtl \nf 3 2 1");
    for (mtl, second) in [("", Vec3::ONE), ("newmtl\nKd 0 1 0\n", Vec3::Y)] {
        let model = load(&obj, &format!("newmtl red\nKd 1 0 0\n{mtl}")).unwrap();
        let colors =
            Vec::from_iter(primitives(&model).iter().map(|face| face.material.base_color.truncate()));
        assert_eq!((colors, model.warnings), (vec![Vec3::X, second], vec![]));
    }
}

#[test]
fn faulty_normals_are_computed_with_a_warning() {
    for normal in ["vn nan nan nan", "vn -1.#IND 0 0", "vn 0 0 0", "vn 1", ""] {
        for (group, want) in [("off", &[][..]), ("1", &[Vec3::Z; 3])] {
            let model = load(&format!("{TRIANGLE}{normal}\ns {group}\nf 1//1 2//1 3//0"), "").unwrap();
            assert_eq!(&*primitives(&model)[0].normals, want);
            assert!(matches!(&model.warnings[..], [only] if only.starts_with("normals that")), "{normal}");
        }
    }
}

#[test]
fn a_smoothing_group_shares_normals_across_materials_and_seams() {
    // A floor of two triangles and a wall of one square meet at the origin, along x.
    let vertices = "v 0 0 0\nv 1 0 0\nv 1 0 1\nv 0 0 1\nv 1 3 0\nv 0 3 0\nvt 0 0\nvn 1 0 0\n";
    let at_origin = |floor: &str, wall: &str| {
        let faces = format!("s {floor}\nf 1 3 2\nf 1 4 3\nusemtl\n{wall}");
        let model = load(&format!("{vertices}{faces}"), "").unwrap();
        Vec::from_iter(primitives(&model).into_iter().map(|face| {
            let vertex = face.positions.iter().position(|&position| position == Vec3::ZERO).unwrap();
            face.normals.get(vertex).map_or(Vec3::ZERO, |normal| (normal * 1e3).round())
        }))
    };
    let [up, out, between] = [1e3 * Vec3::Y, 1e3 * Vec3::Z, Vec3::new(0.0, 707.0, 707.0)];
    assert_eq!(at_origin("1", "f 1/1 2/1 5/1 6/1"), [between; 2]);
    assert_eq!(at_origin("on", "f 1 2 5 6"), [between; 2]);
    assert_eq!(at_origin("1", "s 2\nf 1 2 5 6"), [up, out]);
    assert_eq!(at_origin("0", "s 2\nf 1 2 5 6"), [Vec3::ZERO, out]);
    assert_eq!(at_origin("1", "f 1//1 2//1 5//1 6//1"), [up, 1e3 * Vec3::X]);
    assert_eq!(at_origin("1", "f 1 2 3 4"), [Vec3::ZERO; 2], "back to back");
}

#[test]
fn vertex_colours_are_srgb_and_faces_have_backs() {
    for (full, part) in [("1.0", "0.2"), ("255", "51")] {
        let model =
            load(&format!("v 0 0 0 {full} 0 {part}\nv 1 0 0\nv 0 1 0 0 {full} 0\nf 1 2 3"), "").unwrap();
        assert_eq!(model.warnings, [""; 0]);
        for model in with_export(model) {
            let want = [Vec4::new(1.0, 0.0, 0.033_105, 1.0), Vec4::ONE, Vec4::new(0.0, 1.0, 0.0, 1.0)];
            assert_abs_diff_eq!(primitives(&model)[0].colors[..], want[..], epsilon = 1e-6);
            assert!(primitives(&model)[0].material.double_sided);
        }
    }
    let model = load("v 0 0 0 nan 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3", "").unwrap();
    assert!(primitives(&model)[0].colors.is_empty() && model.warnings[0].starts_with("vertex colours"));
}

#[test]
fn a_file_with_no_faces_is_a_point_cloud() {
    let model = load(TRIANGLE, "").unwrap();
    let cloud = primitives(&model)[0];
    assert_eq!((cloud.topology, &*cloud.positions), (Topology::Points, &[Vec3::ZERO, Vec3::X, Vec3::Y][..]));
    assert_eq!(model.warnings, ["there are no faces, so the vertices are loaded as points"]);
}

#[test]
fn transparency_and_emission_survive_an_export() {
    let (_folder, model) = textured("Tr 0.25\nKe 4 2 0\nPr 0.5\nPm 1\nNs 10\nka 1\nmap_Ke chêne 5%25.png");
    assert_eq!(model.left_out, ["the material values Ka, Ns"]);
    for model in with_export(model) {
        let Primitive { material, textures, .. } = primitives(&model)[0];
        assert_eq!((material.base_color.w, material.alpha), (0.75, Alpha::Blend));
        assert_eq!(
            (material.emissive, material.roughness, material.metallic),
            (Vec3::new(4.0, 2.0, 0.0), 0.5, 1.0)
        );
        assert_eq!(*textures.emissive.as_ref().unwrap().image.rgba().unwrap(), [1, 2, 3, 4]);
    }
    for (definition, opacity, warnings) in [("d 1\nTr 1", 1.0, 0), ("Tr 0\nd 0.5", 0.5, 0), ("Tr 1", 1.0, 1)]
    {
        let model = textured(definition).1;
        assert_eq!((primitives(&model)[0].material.base_color.w, model.warnings.len()), (opacity, warnings));
    }
}
