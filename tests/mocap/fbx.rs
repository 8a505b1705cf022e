//! Reading FBX.

use crate::support::through;
use motorcade::pose::{Moment, Posed};
use motorcade::prelude::*;

const FILE: &str = include_str!("skinned.fbx");

#[test]
fn skins_blend_shapes_and_takes_come_in_metres_with_y_up() {
    let model = Model::from_bytes("sail.fbx", FILE, []).unwrap();
    assert_eq!(
        Vec::from_iter(model.clips.iter().map(|clip| (clip.name.as_deref(), clip.span()))),
        [(Some("gust"), (0.0, 2.0))]
    );
    for model in [through(&model, "glb"), model] {
        let posed =
            Posed::new(&model, TransformSystem::default(), Some(Moment { clip: 0, time: 1.5 })).unwrap();
        let mut vertices = vec![];
        posed
            .scene
            .for_each_vertex(posed.scene.find("sail").unwrap(), |vertex| vertices.push(vertex))
            .unwrap();
        // The first corner follows no bone, and the second's only weight counts as all.
        let wanted = [[0.0, 0.2, 0.0], [1.5, 0.0, 0.0], [0.5, 2.0, 0.0]];
        assert!(
            vertices.len() == 3
                && vertices.iter().zip(wanted).all(|(got, wanted)| got.abs_diff_eq(wanted.into(), 1e-6)),
            "{vertices:?}"
        );
    }
}

#[test]
fn a_texture_is_looked_for_beside_the_file_and_never_outside_its_folder() {
    let top = tempfile::tempdir().unwrap();
    let (folder, art) = (top.path().join("a/b"), top.path().join("art"));
    [&folder, &art].into_iter().for_each(|folder| std::fs::create_dir_all(folder).unwrap());
    image::RgbImage::new(1, 1).save(art.join("cloth.png")).unwrap();
    let path = folder.join("sail.fbx");
    std::fs::write(&path, FILE).unwrap();

    let confined = Model::load(&path).unwrap();
    assert!(confined.warnings[0].contains("cloth.png") && !confined.sources.contains(art.join("cloth.png")));
    assert!(Model::load_within(&path, top.path()).unwrap().sources.contains(art.join("cloth.png")));
    std::fs::copy(art.join("cloth.png"), folder.join("cloth.png")).unwrap();
    let beside = Model::load(&path).unwrap();
    let primitive = &beside.nodes.iter().find_map(|node| node.mesh.as_ref()).unwrap().primitives[0];
    assert!(beside.warnings.is_empty() && primitive.textures.base_color.is_some());
    assert_eq!(primitive.uvs[0][2].y, 0.0);
}

#[test]
fn damage_gives_an_error_or_a_sound_model() {
    assert!(Model::from_bytes("a.fbx", "not a scene", []).unwrap_err().to_string().contains("FBX"));
    assert!(
        Model::from_bytes("a.fbx", FILE.replace("100,0,0,0,0,200", "1e99,0,0,0,0,200"), [])
            .unwrap_err()
            .cause
            .contains("not finite")
    );
    let mut rng = fastrand::Rng::with_seed(0);
    for _ in 0..1000 {
        let mut bytes = FILE.as_bytes().to_vec();
        let digits = Vec::from_iter((0..bytes.len()).filter(|&at| bytes[at].is_ascii_digit()));
        (0..3).for_each(|_| bytes[digits[rng.usize(..digits.len())]] = b"0123456789-e,"[rng.usize(..13)]);
        if let Ok(model) = Model::from_bytes("a.fbx", bytes, []) {
            model.spawn(&mut Scene::new()).unwrap();
            model
                .nodes
                .iter()
                .flat_map(|node| &node.mesh)
                .flat_map(|mesh| &mesh.primitives)
                .for_each(|primitive| primitive.validate().unwrap());
        }
    }
}
