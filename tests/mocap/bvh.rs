//! Reading and writing BVH.

use crate::support::*;
use motorcade::model::LoadError;
use motorcade::prelude::*;

const HEAD: &str = "HIERARCHY
ROOT mixamorig:Hips
{
  OFFSET 1 2 3
  CHANNELS 5 Zrotation Xposition Xrotation Zposition Yrotation
  JOINT Bip01 Épine
  {
    OFFSET 0 4 0
    CHANNELS 1 Zrotation
    JOINT Plate
    {
      OFFSET 2 0 0
      CHANNELS 0
      End Site
      {
        OFFSET 1 0 0
      }
    }
  }
}
ROOT Prop
{
  OFFSET 0 0 0
  CHANNELS 3 Xposition Yposition Zposition
}
MOTION
Frames: 2
Frame Time: .5
";
const ROWS: &str = "0 0 0 0 0 0 0 0 0\n90 10 90 30 0 90 7 8 9\n";

fn read(text: impl Into<Vec<u8>>) -> Result<Model, LoadError> {
    Model::from_bytes("take.bvh", text, [])
}

fn saved(model: &Model) -> String {
    let folder = tempfile::tempdir().unwrap();
    model.save(folder.path().join("a.bvh")).unwrap();
    std::fs::read_to_string(folder.path().join("a.bvh")).unwrap()
}

fn rows(text: &str) -> Vec<Vec<f64>> {
    let lines = text.split_once("Frame Time").unwrap().1.lines().skip(1);
    lines.map(|line| line.split(' ').map(|number| number.parse().unwrap()).collect()).collect()
}

#[test]
fn positions_replace_offsets_and_rotations_multiply_as_listed() {
    let model = read([HEAD, ROWS].concat()).unwrap();
    let animation = Animation::new(&model, &model.clips[0]).unwrap();
    let at = |joint| origin(animation.world::<Exact>(joint, 0.5).unwrap());
    // Rz Rx takes y to z, and the spine's own Rz takes the plate's x to y.
    let wanted = [
        ("mixamorig:Hips", [10.0, 2.0, 30.0]),
        ("Bip01 Épine", [10.0, 2.0, 34.0]),
        ("Plate_end", [10.0, 2.0, 37.0]),
        ("Prop", [7.0, 8.0, 9.0]),
    ];
    for (joint, wanted) in wanted {
        assert!(at(joint).abs_diff_eq(wanted.into(), 1e-5), "{joint} is at {}", at(joint));
    }
    assert!(model.warnings.is_empty() && model.clips[0].name.as_deref() == Some("take"));
}

#[test]
fn a_file_as_it_is_really_saved_reads_as_a_clean_one() {
    let text = [HEAD, ROWS].concat();
    let utf16 = Vec::from_iter(format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes));
    let variants = [
        format!("\u{feff}{}\x1a", text.replace('\n', " \r\n\r\n")),
        text.replace('\n', "\r"),
        text.replace("  ", "\t").replace(": ", ":\t").trim_end().into(),
        text.replace("Hips\n{", "Hips {")
            .replace("End Site", "END site")
            .replace("Zrot", "ZROT")
            .replace("Frames:", "frames :"),
    ];
    for variant in variants.map(String::into_bytes).into_iter().chain([utf16]) {
        assert_eq!(read(variant).unwrap(), read(text.clone()).unwrap());
    }
    let miscounted = read(text.replace("Frames: 2", "Frames: 900000000000")).unwrap();
    assert!(miscounted.clips == read(text).unwrap().clips && miscounted.warnings[0].contains("2 rows"));
}

#[test]
fn a_fault_is_named_with_its_line() {
    let faults = [
        ("7 8 9", "7 8", "line 30: the row has 8 numbers"),
        ("7 8 9", "7 8,5 9", "line 30: expected a finite number, but found \"8,5\""),
        ("7 8 9", "7 nan 9", "\"nan\""),
        ("1 Zrotation", "1 Wobble", "line 9: expected a channel"),
        ("}\nMOTION", "MOTION", "closing brace of \"Prop\""),
        ("Time: .5", "Time: 0", "Frame Time of 0"),
        ("HIERARCHY", "", "not a BVH file"),
    ];
    for (old, new, wanted) in faults {
        let error = read([HEAD, ROWS].concat().replace(old, new)).unwrap_err().to_string();
        assert!(error.starts_with("take.bvh") && error.contains(wanted), "{error}");
    }
}

/// `MOTORCADE_CASES` makes it longer, and `MOTORCADE_SEED` takes it elsewhere.
#[test]
fn no_damage_makes_the_reader_panic_or_give_an_unsound_model() {
    let settings = motorcade::ga::laws::Settings::from_env().unwrap();
    let (mut rng, text, mut opened) =
        (fastrand::Rng::with_seed(settings.seed), [HEAD, ROWS].concat().into_bytes(), 0);
    let words = [
        "{",
        "}",
        "\n",
        "\r",
        " ",
        ":",
        "-",
        "1e39",
        "1e-60",
        "255",
        "é",
        "JOINT",
        "End Site {",
        "CHANNELS 2 Xscale Xrotation",
        "MOTION",
        "\0",
    ];
    for _ in 0..20 * settings.cases {
        let mut bytes = text.clone();
        for _ in 0..rng.usize(1..4) {
            let (at, from) = (rng.usize(..=bytes.len()), rng.usize(..text.len() - 30));
            let new =
                [words[rng.usize(..words.len())].as_bytes(), &[rng.u8(..)], &text[from..from + 30], &[]]
                    [rng.usize(..4)]
                .to_vec();
            bytes.splice(at..bytes.len().min(at + rng.usize(..6)), new);
        }
        if let Ok(model) = read(bytes) {
            model.validate().unwrap();
            model
                .clips
                .iter()
                .for_each(|clip| _ = Animation::new(&model, clip).unwrap().worlds::<Matrix<f64>>(&[0.3]));
            opened += 1;
        }
    }
    assert!(opened > settings.cases / 4);
}

#[test]
fn saving_keeps_the_channels_the_frames_and_the_numbers() {
    let model = read([HEAD, ROWS].concat()).unwrap();
    let text = saved(&model);
    assert!(
        text.contains("CHANNELS 5 Zrotation Xposition Xrotation Zposition Yrotation")
            && text.contains("CHANNELS 1 Zrotation")
    );
    assert!(text.contains("Frames: 2\nFrame Time: 0.5\n"));
    let again = read(text).unwrap();
    assert_eq!(again.nodes, model.nodes);
    assert_same(&worlds(&take_of::<Exact>(&again)), &worlds(&take_of::<Exact>(&model)), 1e-5);
}

#[test]
fn angles_are_continuous_through_whole_turns_and_gimbal_lock_in_every_order() {
    for order in ["XYZ", "XZY", "YXZ", "YZX", "ZXY", "ZYX"] {
        let channels = Vec::from_iter(order.chars().map(|axis| format!("{axis}rotation"))).join(" ");
        // The middle angle passes exactly through ±90°, and rests there for a while.
        let middle = |frame: i32| f64::from(3 * (frame - (frame - 30).clamp(0, 5)));
        let wanted = Vec::from_iter(
            (0..200).map(|frame| [10.0 + 2.0 * f64::from(frame), middle(frame), -1.5 * f64::from(frame)]),
        );
        let lines = String::from_iter(wanted.iter().map(|[a, b, c]| format!("{a} {b} {c}\n")));
        let model = read(format!("HIERARCHY ROOT a {{ OFFSET 0 0 0 CHANNELS 3 {channels} }} MOTION Frames: 200 Frame Time: 0.01\n{lines}")).unwrap();
        let (text, got) = (saved(&model), rows(&saved(&model)));
        assert!(text.contains(&channels));
        assert!(
            got.array_windows().all(|[a, b]| a.iter().zip(b).all(|(a, b)| (a - b).abs() < 14.0)),
            "{order}"
        );
        assert!(
            got[199].iter().zip(wanted[199]).all(|(got, wanted)| (got - wanted).abs() < 1e-2),
            "{order}: {:?}",
            got[199]
        );
        assert_same(
            &worlds(&take_of::<Exact>(&read(text).unwrap())),
            &worlds(&take_of::<Exact>(&model)),
            1e-5,
        );
    }
}

#[test]
fn a_rig_with_axes_and_a_scale_of_its_own_keeps_its_positions() {
    let mut model = reoriented(&walker(0.0), false, any_axes);
    let mut take = take_of::<Exact>(&model);
    take.frames_mut().for_each(|pose| pose[0].scale = 0.01);
    model.clips = vec![take.to_clip().unwrap()];
    let again = take_of::<Exact>(&through(&model, "bvh"));
    for frame in [0, 77, 180] {
        for (joint, name) in take.skeleton().names().iter().enumerate() {
            let found = again.skeleton().find(name.as_deref().unwrap()).unwrap();
            assert!(
                origin(again.worlds_at(frame)[found]).abs_diff_eq(origin(take.worlds_at(frame)[joint]), 1e-5),
                "{name:?}"
            );
        }
    }
}
