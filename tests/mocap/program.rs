//! The commands `motion` and `retarget`, and arrays.

use crate::support::*;
use motorcade::prelude::*;
use npyz::{NpyFile, WriteOptions, WriterBuilder};
use serde_json::Value;
use std::io::Write;
use std::process::Command;

struct Folder(tempfile::TempDir);

impl Folder {
    fn new() -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        walker(0.1).save(folder.0.path().join("walk.bvh")).unwrap();
        folder
    }

    fn try_run(&self, words: &str) -> Result<Value, String> {
        let mut command = Command::new(env!("CARGO_BIN_EXE_motorcade"));
        let output = command.args(words.split(' ')).arg("--json").current_dir(&self.0).output().unwrap();
        serde_json::from_slice(&output.stdout).map_err(|_| String::from_utf8(output.stderr).unwrap())
    }

    #[track_caller]
    fn run(&self, words: &str) -> Value {
        self.try_run(words).unwrap()
    }

    fn model(&self, name: &str) -> Model {
        Model::load(self.0.path().join(name)).unwrap()
    }

    fn worlds(&self, name: &str) -> Vec<DAffine3> {
        worlds(&take_of::<Exact>(&self.model(name)))
    }

    fn array<T: npyz::Deserialize>(&self, file: &str, name: &str) -> (Vec<u64>, Vec<T>) {
        let mut zip = zip::ZipArchive::new(std::fs::File::open(self.0.path().join(file)).unwrap()).unwrap();
        let array = NpyFile::new(zip.by_name(&format!("{name}.npy")).unwrap()).unwrap();
        (array.shape().into(), array.into_vec().unwrap())
    }

    /// As `numpy.savez_compressed` writes them.
    fn save_arrays(&self, file: &str, arrays: &[(&str, &[u64], Vec<f64>)]) {
        let mut zip = zip::ZipWriter::new(std::fs::File::create(self.0.path().join(file)).unwrap());
        for (name, shape, numbers) in arrays {
            let mut bytes = vec![];
            let mut array =
                WriteOptions::new().default_dtype().shape(shape).writer(&mut bytes).begin_nd().unwrap();
            array.extend(numbers.iter().copied()).and_then(|()| array.finish()).unwrap();
            zip.start_file(format!("{name}.npy"), zip::write::SimpleFileOptions::default()).unwrap();
            zip.write_all(&bytes).unwrap();
        }
        zip.finish().unwrap();
    }
}

#[test]
fn motion_describes_a_take_and_its_edits_undo_one_another() {
    let folder = Folder::new();
    let clip = &folder.run("motion walk.bvh")["animations"][0];
    assert!(
        clip["frames"] == 181
            && (clip["speed"].as_f64().unwrap() - 0.8).abs() < 0.01
            && clip["contacts"][0] == 3,
        "{clip}"
    );
    folder.run("motion walk.bvh --mirror --scale 100 --up z -o a.glb");
    folder.run("motion a.glb --mirror --scale 0.01 --up y --algebra cga -o b.bvh");
    assert_same(&folder.worlds("b.bvh"), &folder.worlds("walk.bvh"), 1e-4);
    folder.run("motion walk.bvh --in-place -o c.bvh");
    // The hips still sway.
    assert!(folder.run("motion c.bvh")["animations"][0]["speed"].as_f64().unwrap() < 0.05 * 0.8);
    folder.run("motion walk.bvh --in-place -o c.npz");
    assert!(folder.run("motion c.npz")["warnings"][0].as_str().unwrap().contains("root_motion"));
    folder.run("motion c.bvh --root-motion walk.bvh -o d.bvh");
    assert_same(&folder.worlds("d.bvh"), &folder.worlds("walk.bvh"), 1e-4);
    let all = folder
        .run("motion walk.bvh --join walk.bvh --trim 1:5 --fps 30 --smooth 0.02 --lock-feet --loop -o e.bvh");
    assert_eq!(all["animations"][0]["frames"], 121);

    for (words, wanted) in [
        ("--trim 9:", "no frame lies"),
        ("--trim 2:1", "later"),
        ("--up w", "x, y or z"),
        ("-o walk.bvh", "being read"),
        ("--join c.bvh -o c.bvh", "being read"),
    ] {
        assert!(folder.try_run(&format!("motion walk.bvh {words}")).unwrap_err().contains(wanted), "{words}");
    }
}

#[test]
fn arrays_have_continuous_signs_and_open_again() {
    let folder = Folder::new();
    let mut spinning = motorcade::builtin::twist();
    let keys = (0..40)
        .map(|key| (f64::from(key) / 10.0, Exact::from_axis_angle(DVec3::Y, 0.5 * f64::from(key % 13))));
    spinning.clips = vec![Clip::named("spin").with_keys(1, keys).unwrap()];
    spinning.save(folder.0.path().join("spin.glb")).unwrap();
    for algebra in Algebra::ALL {
        folder.run(&format!("motion spin.glb --algebra {algebra} -o spin.npz"));
        for name in ["rotations", "coefficients"] {
            let (shape, numbers) = folder.array::<f32>("spin.npz", name);
            let frames = Vec::from_iter(numbers.chunks((shape[1] * shape[2]) as usize));
            assert!(
                frames.array_windows().all(|[a, b]| a.iter().zip(*b).all(|(a, b)| (a - b).abs() < 0.7)),
                "{name} in {algebra}"
            );
        }
    }

    folder.run("motion walk.bvh -o walk.npz");
    let wanted = folder.worlds("walk.bvh");
    assert_same(&folder.worlds("walk.npz"), &wanted, 1e-5);
    let (shape, positions) = folder.array::<f32>("walk.npz", "positions");
    assert!(
        positions
            .chunks(3)
            .zip(&wanted)
            .all(|(got, wanted)| Vec3::from_slice(got).abs_diff_eq(wanted.translation.as_vec3(), 1e-5))
    );
    assert_eq!(folder.array::<f32>("walk.npz", "velocities").0, shape);
    let (names, contacts) =
        (folder.array::<String>("walk.npz", "names").1, folder.array::<bool>("walk.npz", "contacts").1);
    assert!(
        contacts[10 * names.len() + names.iter().position(|name| name == "left_foot").unwrap()]
            && !contacts[10 * names.len()]
    );
}

#[test]
fn smpl_poses_play_on_a_skeleton_that_is_named() {
    let folder = Folder::new();
    let parents = [-1, 0, 0, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 9, 9, 12, 13, 14, 16, 17, 18, 19].map(f64::from);
    let table = parents.into_iter().chain((0..22).map(f64::from)).collect();
    folder.save_arrays(
        "body.npz",
        &[
            ("kintree_table", &[2, 22], table),
            ("J", &[22, 3], (0..22).flat_map(|joint| [0.0, -f64::from(joint), 0.0]).collect()),
        ],
    );
    let mut poses = vec![0.0; 2 * 156];
    poses[156 + 3] = std::f64::consts::FRAC_PI_2;
    let trans = vec![0.0, 0.0, 0.0, 5.0, 0.0, 0.0];
    folder.save_arrays(
        "take.npz",
        &[("poses", &[2, 156], poses), ("transl", &[2, 3], trans), ("mocap_framerate", &[], vec![4.0])],
    );

    assert!(folder.try_run("pose take.npz").unwrap_err().contains("--skeleton"));
    let posed = folder.run("pose take.npz --skeleton body.npz --time 0.25");
    let knee = &posed["nodes"][4];
    let place = DVec3::from_array([12, 13, 14].map(|at| knee["world"][at].as_f64().unwrap()));
    assert!(knee["name"] == "left_knee" && place.abs_diff_eq(DVec3::new(5.0, -1.0, -3.0), 1e-5), "{knee}");
    assert_eq!(
        folder.run("motion take.npz --skeleton body.npz --join take.npz")["animations"][0]["frames"],
        3
    );
    assert!(folder.try_run("pose take.npz --skeleton twist").unwrap_err().contains("pelvis"));
    folder.save_arrays("bad.npz", &[("parents", &[2], vec![-1.0, 0.0]), ("offsets", &[3, 2], vec![0.0; 6])]);
    assert!(
        folder
            .try_run("pose bad.npz")
            .unwrap_err()
            .contains("offsets: its shape is [3, 2], but must be [2, 3]")
    );
}

#[test]
fn retarget_adds_named_clips_and_takes_back_what_it_prints_as_a_map() {
    let folder = Folder::new();
    let mut first = folder.run("retarget walk.bvh --to figure -o a.glb");
    assert_eq!(
        (&first["animations"][0], &first["joints"]["left_thigh"]),
        (&"walk 2".into(), &"left_thigh".into())
    );
    assert_eq!(folder.model("a.glb").clips.len(), 3);
    first["joints"]["head"] = Value::Null;
    std::fs::write(folder.0.path().join("map.json"), format!("\u{feff}{first:#}").replace('\n', "\r\n"))
        .unwrap();
    let second = folder.run("retarget walk.bvh --to figure --map map.json -o b.glb");
    assert!(second["unpaired"].as_array().unwrap().contains(&"head".into()));
    assert!(folder.try_run("retarget walk.bvh --to a.glb -o a.glb").unwrap_err().contains("being read"));
}

#[test]
fn compress_stores_rotations_in_16_bits_only_where_the_error_allows() {
    let folder = Folder::new();
    for (error, is_short) in [(0.002, true), (0.00005, false)] {
        let saved =
            &folder.run(&format!("compress walk.bvh --bits 12 --error {error} -o small.glb"))["saved"];
        let bytes = std::fs::read(folder.0.path().join("small.glb")).unwrap();
        assert_eq!(String::from_utf8_lossy(&bytes).contains("\"componentType\":5122"), is_short);
        let [old, new] = ["walk.bvh", "small.glb"].map(|name| folder.model(name));
        let [before, after] = [&old, &new].map(|model| Animation::new(model, &model.clips[0]).unwrap());
        let measured = motorcade::motion::Shells::of(&old).unwrap().error(&before, &after, 2000);
        assert!(measured <= error && (saved["error"].as_f64().unwrap() / measured - 1.0).abs() < 0.05);
    }
}
