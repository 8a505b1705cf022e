//! Opening and saving.

use crate::bench::{Bench, arm, assert_near};
use motorcade_ecss::{Model, Scene, Shape, Spawn};
use motorcade_viewer::Viewer;
use motorcade_viewer::egui::{DroppedFile, Key, RawInput, ViewportCommand, ViewportEvent, ViewportId};
use std::path::{Path, PathBuf};
use std::sync::Arc;

#[derive(Debug)]
struct Dropped(PathBuf);

impl DroppedFile for Dropped {
    fn path(&self) -> &Path {
        &self.0
    }

    fn bytes(&self) -> Result<Vec<u8>, String> {
        std::fs::read(&self.0).map_err(|error| error.to_string())
    }
}

fn drop_file(bench: &mut Bench, path: &Path) {
    bench.input_mut().dropped_files.push(Arc::new(Dropped(path.into())));
    bench.settle();
}

/// The arm, said to be from `path`, with its hand moved to (2, 3, 0).
fn edited(path: &Path) -> Bench<'static> {
    let mut bench = Bench::new(Viewer::of_model(arm()).unwrap().named(path).paused_at(0.0));
    bench.click("hand");
    bench.set_number("pga e02", -1.5);
    bench
}

#[track_caller]
fn assert_still_edited(bench: &Bench) {
    assert_near(bench.world("shoulder/hand").translation, [2.0, 3.0, 0.0], 1e-6);
}

#[test]
fn a_dropped_file_opens_and_a_bad_one_changes_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let (good, bad) = (folder.path().join("triangle.obj"), folder.path().join("bad.glb"));
    std::fs::write(&good, "o triangle\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n").unwrap();
    std::fs::write(&bad, "glTF but no more").unwrap();

    let mut bench = edited(Path::new("arm"));
    drop_file(&mut bench, &bad);
    assert!(bench.shows("bad.glb"));
    assert_still_edited(&bench);

    drop_file(&mut bench, &good);
    bench.click("Cancel");
    assert_still_edited(&bench);

    drop_file(&mut bench, &good);
    bench.click("Open without saving");
    assert_eq!((bench.viewer().scene().len(), bench.viewer().selected()), (1, None));
}

#[test]
fn a_saved_model_has_its_edits_its_clips_and_its_rest_pose() {
    let folder = tempfile::tempdir().unwrap();
    let mut bench = edited(&folder.path().join("arm.glb"));
    bench.set_number("Time", 0.7);
    bench.click("Save");
    bench.click("Save file");
    assert!(bench.shows("Saved"));

    let (saved, mut scene) = (Model::load(folder.path().join("arm-edited.glb")).unwrap(), Scene::new());
    assert_eq!(saved.clips.len(), 2);
    let hand = saved.spawn(&mut scene).unwrap().entities()[1];
    scene.update();
    assert_near(scene.world(hand).unwrap().translation, [2.0, 3.0, 0.0], 1e-6);
    assert_eq!(scene.written_in(hand), Ok("pga"));

    for button in ["Open", "arm-edited.glb", "Open file"] {
        bench.click(button);
    }
    bench.choose("Clip", "Rest pose");
    assert_still_edited(&bench);
    assert_eq!(bench.viewer().selected(), None);
}

#[test]
fn a_save_that_fails_or_would_destroy_says_so() {
    let folder = tempfile::tempdir().unwrap();
    let [source, other] = ["arm.glb", "other.glb"].map(|name| folder.path().join(name));
    [&source, &other].iter().for_each(|path| std::fs::write(path, "precious").unwrap());
    let mut bench = edited(&source);
    bench.click("Save");
    for (name, button, complaint) in [
        ("nowhere/arm.glb", "Save file", "nowhere/arm.glb: "),
        ("arm.obj", "Save file", "must end in .glb"),
        ("arm.glb", "Replace the existing file", "is the file that was opened"),
    ] {
        bench.type_into("File name", name);
        bench.click(button);
        assert!(bench.shows(complaint), "{name}");
    }
    bench.type_into("File name", "other.glb");
    bench.press(Key::Enter);
    assert!([&source, &other].iter().all(|path| std::fs::read(path).unwrap() == b"precious"));
    assert_still_edited(&bench);

    bench.click("Replace the existing file");
    assert_eq!(Model::load(other).unwrap().nodes.len(), 2);
}

#[test]
fn closing_with_unsaved_edits_asks_first() {
    let mut bench = edited(Path::new("arm"));
    bench.input_mut().viewports.entry(ViewportId::ROOT).or_default().events.push(ViewportEvent::Close);
    bench.step();
    assert!(
        bench.output().viewport_output[&ViewportId::ROOT].commands.contains(&ViewportCommand::CancelClose)
    );
    bench.settle();
    assert!(bench.shows("Close without saving"));
}

#[test]
fn so_does_closing_a_hidden_window_which_shows_no_frame() {
    let (mut bench, mut input) = (edited(Path::new("arm")), RawInput::default());
    input.viewports.entry(ViewportId::ROOT).or_default().events.push(ViewportEvent::Close);
    let output =
        bench.ctx.clone().run_logic(&input, |context| bench.state_mut().0.ask_before_closing(context));
    for command in [ViewportCommand::CancelClose, ViewportCommand::Minimized(false)] {
        assert!(output.viewport_commands[&ViewportId::ROOT].contains(&command));
    }
    bench.settle();
    assert!(bench.shows("Close without saving"));
}

#[test]
fn saving_first_goes_on_to_open_the_file() {
    let folder = tempfile::tempdir().unwrap();
    let next = folder.path().join("triangle.obj");
    std::fs::write(&next, "o triangle\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n").unwrap();
    let mut bench = edited(&folder.path().join("arm.glb"));
    drop_file(&mut bench, &next);
    bench.click("Save first");
    bench.click("Save file");
    assert_eq!(Model::load(folder.path().join("arm-edited.glb")).unwrap().nodes.len(), 2);
    assert_eq!(bench.viewer().scene().len(), 1);
}

#[test]
fn a_file_that_the_scene_refers_to_is_not_saved_over() {
    let folder = tempfile::tempdir().unwrap();
    let [scene, paints] = ["scene.obj", "paints.glb"].map(|name| folder.path().join(name));
    std::fs::write(&scene, "mtllib paints.glb\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n").unwrap();
    std::fs::write(&paints, "# precious").unwrap();
    let mut bench = Bench::new(Viewer::of_model(Model::load(&scene).unwrap()).unwrap().named(&scene));
    bench.click("Save");
    bench.type_into("File name", "paints.glb");
    bench.click("Replace the existing file");
    assert!(bench.shows("was read from"));
    assert_eq!(std::fs::read(paints).unwrap(), b"# precious");
}

#[test]
fn a_take_that_is_dropped_on_a_character_is_retargeted_and_otherwise_opens() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("step.bvh");
    let leg = |side: &str, x: i32| {
        format!(
            "JOINT {side}Thigh {{ OFFSET {x} 0 0 JOINT {side}Shin {{ OFFSET 0 -4 0 JOINT {side}Foot {{ OFFSET 0 -4 0 }} }} }}"
        )
    };
    let joints =
        format!("ROOT Hips {{ OFFSET 0 8 0 CHANNELS 1 Zposition {} {} }}", leg("Left", 1), leg("Right", -1));
    std::fs::write(&path, format!("HIERARCHY {joints} MOTION Frames: 3 Frame Time: 1\n20\n30\n40\n"))
        .unwrap();

    let mut giant = Model { clips: vec![], ..Model::load(&path).unwrap() }.scaled(2.0).unwrap();
    giant.nodes[0].mesh = Some(Shape::Sphere { radius: 1.0 }.mesh([1.0; 3]).unwrap());
    let mut bench = Bench::new(Viewer::of_model(giant).unwrap());
    drop_file(&mut bench, &path);
    assert!(bench.shows("Retargeted step.bvh") && bench.shows(" / 2"));
    assert!(
        bench.world("Hips").translation.z >= 40.0 && (bench.world("Hips").translation.y - 16.0).abs() < 1e-4
    );

    let mut bench = Bench::of_arm();
    drop_file(&mut bench, &path);
    assert!(bench.shows("Cannot retarget"));
    let mut bench = Bench::new(Viewer::of_model(Model::default()).unwrap());
    drop_file(&mut bench, &path);
    assert!(bench.viewer().scene().len() == 7 && bench.shows("frame "));
}
