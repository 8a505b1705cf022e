//! `--interpolation`, `compare` and `compress`, as users run them.

use crate::support::*;
use motorcade::ecss::{Channel, Interpolation::Linear, Keys, Track};
use motorcade::prelude::*;
use serde_json::Value;
use std::process::{Command, Output};
use std::sync::Arc;
use tempfile::TempDir;

/// A folder with `door.glb`, which swings through this many keys, and `still.glb`.
fn folder(keys: u8) -> TempDir {
    let key =
        |key: u8| (f64::from(key) / f64::from(keys - 1), door(2.0 * f64::from(key) / f64::from(keys - 1)));
    let model = Model { clips: vec![Clip::default().with_keys(0, (0..keys).map(key)).unwrap()], ..chain(1) };
    let folder = TempDir::new().unwrap();
    model.save(folder.path().join("door.glb")).unwrap();
    chain(1).save(folder.path().join("still.glb")).unwrap();
    folder
}

fn run(folder: &TempDir, words: &str) -> Output {
    Command::new(env!("CARGO_BIN_EXE_motorcade")).current_dir(folder).args(words.split(' ')).output().unwrap()
}

fn json(folder: &TempDir, words: &str) -> Value {
    let output = run(folder, &format!("{words} --json"));
    serde_json::from_slice(&output.stdout).unwrap_or_else(|_| panic!("{output:?}"))
}

#[test]
fn pose_and_compare_know_the_interpolations() {
    let folder = folder(2);
    let node =
        |options: &str| json(&folder, &format!("pose door.glb --time 0.5 {options}"))["nodes"][0].clone();
    let screwed = node("--interpolation screw --algebra cga");
    assert!((screwed["world"][13].as_f64().unwrap() - door(1.0).translation.y).abs() < 1e-6);
    assert_eq!([&screwed["composed_in"], &node("--interpolation matrix")["composed_in"]], ["cga", "matrix"]);

    let rows = json(&folder, "compare door.glb --time 0.5")["interpolations"]["rows"].clone();
    assert_eq!([&rows[0]["name"], &rows[4]["name"], &rows[4]["algebra"]], ["file", "screw", "pga"]);
    assert!(rows[4]["distance"].as_f64() > Some(0.4));
    assert_eq!(json(&folder, "compare still.glb")["interpolations"], Value::Null);
}

#[test]
fn compress_saves_the_keys_that_it_reports() {
    let folder = folder(200);
    let report = json(&folder, "compress door.glb --rate 100 --error 0.01 --bits 10 -o small.glb");
    let saved = Model::load(folder.path().join("small.glb")).unwrap();
    assert_eq!(report["fewer_keys"]["keys"], saved.clips[0].key_count());
    assert!(saved.clips[0].key_count() < 30 && report["resampled"]["keys"] == 303);
    assert_eq!(report["rounded"].as_array().unwrap().len(), 5);
}

#[test]
fn compress_reports_the_size_written_and_never_exceeds_an_export() {
    // The nodes share their times. Each can lose one key, and would then need times of its own.
    let wobble = |clip: Clip, node: usize| {
        let angle = |key: usize| if key.abs_diff(node + 1) <= 1 { 0.0 } else { 0.3 + 0.3 * (key % 2) as f64 };
        let rotations: Vec<Quat> = (0..24).map(|key| Quat::from_rotation_z(angle(key) as f32)).collect();
        let times = clip.channels.first().map_or_else(|| (0..24_u8).map(f32::from).collect(), times_of);
        clip.with_track(
            node,
            Track::Rotation(Keys { times, values: rotations.into(), interpolation: Linear }),
        )
    };
    fn times_of(channel: &Channel) -> Arc<[f32]> {
        let Track::Rotation(keys) = &channel.track else { panic!("{channel:?}") };
        keys.times.clone()
    }
    let wobbling = (0..20).try_fold(Clip::default(), wobble).unwrap();
    let steady = (0..300).map(|key| (f64::from(key) / 13.0, turn(f64::from(key) / 200.0)));
    let with_steady = wobbling.clone().with_keys(20, steady).unwrap();

    let folder = TempDir::new().unwrap();
    let size = |name: &str| folder.path().join(name).metadata().unwrap().len();
    for (clip, least_saving) in [(wobbling, 0), (with_steady, 5500)] {
        Model { clips: vec![clip], ..chain(21) }.save(folder.path().join("in.glb")).unwrap();
        json(&folder, "export in.glb -o plain.glb");
        let saved = json(&folder, "compress in.glb --bits 8 -o small.glb")["saved"].clone();
        assert!(size("small.glb") + least_saving <= size("plain.glb"), "{saved}");
        assert_eq!([&saved["file_bytes"], &saved["export_bytes"]], [size("small.glb"), size("plain.glb")]);
        assert_eq!(saved["keys"], Model::load(folder.path().join("small.glb")).unwrap().clips[0].key_count());
        let text = run(&folder, "compress in.glb --bits 8 -o small.glb").stdout;
        assert!(String::from_utf8(text).unwrap().contains(&format!("Wrote {} bytes", size("small.glb"))));
    }
}

#[test]
fn bad_requests_name_their_cause() {
    let folder = folder(2);
    for (words, status, cause) in [
        ("pose --interpolation cubic", 2, "screw"),
        ("compress still.glb", 1, "still.glb: there are no clips"),
        ("compress door.glb --animation run", 1, "no animation"),
        ("compress door.glb --rate 0", 2, "above zero"),
        ("compress door.glb --error -1", 2, "not negative"),
        ("compress door.glb --bits 40", 2, "1..=32"),
        ("compress door.glb -o door.glb", 1, "being read"),
        ("compress door.glb --interpolation screw -o small.glb", 1, "cannot ask for `screw`"),
    ] {
        let output = run(&folder, words);
        assert!(
            output.status.code() == Some(status) && String::from_utf8_lossy(&output.stderr).contains(cause),
            "{output:?}"
        );
    }
}
