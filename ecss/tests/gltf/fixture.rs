//! A builder of glTF files.

use bytemuck::Pod;
use glam::{DQuat, DVec3};
use motorcade_ecss::{LoadError, LoadErrorKind, Model, Placement, Primitive, Scene, Spawn, ToModel};
use serde_json::{Value, json};

pub const I8: u32 = 5120;
pub const U8: u32 = 5121;
pub const I16: u32 = 5122;
pub const U16: u32 = 5123;
pub const U32: u32 = 5125;
pub const F32: u32 = 5126;

pub const TRIANGLE: [[f32; 3]; 3] = [[0.0, 0.0, 0.0], [1.0, 0.0, 0.0], [0.0, 1.0, 0.0]];

#[derive(Clone)]
pub struct Fixture {
    pub json: Value,
    pub binary: Vec<u8>,
}

impl Fixture {
    /// A document with these properties and a version.
    pub fn new(mut json: Value) -> Self {
        json["asset"] = json!({"version": "2.0"});
        Self { json, binary: Vec::new() }
    }

    pub fn from_glb(bytes: &[u8]) -> Self {
        let end = 20 + u32::from_le_bytes(bytes[12..16].try_into().unwrap()) as usize;
        let json = serde_json::from_slice(&bytes[20..end]).unwrap();
        Self { json, binary: bytes.get(end + 8..).unwrap_or_default().into() }
    }

    /// One node that draws one primitive, whose positions are accessor 0.
    pub fn mesh(positions: &[[f32; 3]]) -> Self {
        let meshes = json!([{"primitives": [{"attributes": {"POSITION": 0}}]}]);
        let mut file = Self::new(json!({"nodes": [{"mesh": 0}], "meshes": meshes}));
        file.accessor("VEC3", F32, positions);
        file
    }

    /// A triangle on node 0 whose vertices all follow these joints, of the skin made of nodes 1 to 8.
    pub fn skinned(sets: &[([u8; 4], [f32; 4])]) -> Self {
        let mut file = Self::mesh(&TRIANGLE);
        let joints: Vec<usize> = (0..8).map(|_| file.push("nodes", json!({}))).collect();
        file.json["nodes"][0]["skin"] = file.push("skins", json!({"joints": joints})).into();
        for (n, &(joints, weights)) in sets.iter().enumerate() {
            file.primitive()["attributes"][format!("JOINTS_{n}")] =
                file.accessor("VEC4", U8, &[joints; 3]).into();
            file.primitive()["attributes"][format!("WEIGHTS_{n}")] =
                file.accessor("VEC4", F32, &[weights; 3]).into();
        }
        file
    }

    pub fn primitive(&mut self) -> &mut Value {
        &mut self.json["meshes"][0]["primitives"][0]
    }

    /// Appends to a list of the document, and returns the new index.
    pub fn push(&mut self, list: &str, item: Value) -> usize {
        let list =
            self.json.as_object_mut().unwrap().entry(list).or_insert(json!([])).as_array_mut().unwrap();
        list.push(item);
        list.len() - 1
    }

    pub fn view<T: Pod>(&mut self, elements: &[T]) -> usize {
        let view = json!({"buffer": 0, "byteOffset": self.binary.len(), "byteLength": size_of_val(elements)});
        self.binary.extend(bytemuck::cast_slice::<T, u8>(elements));
        self.binary.resize(self.binary.len().next_multiple_of(4), 0);
        self.json["buffers"] = json!([{"byteLength": self.binary.len()}]);
        self.push("bufferViews", view)
    }

    pub fn accessor<T: Pod>(&mut self, shape: &str, component: u32, elements: &[T]) -> usize {
        let (view, count) = (self.view(elements), elements.len());
        self.push(
            "accessors",
            json!({"bufferView": view, "type": shape, "componentType": component, "count": count}),
        )
    }

    /// Adds a clip of one channel on node 0.
    pub fn animate<const N: usize>(
        &mut self,
        path: &str,
        interpolation: &str,
        times: &[f32],
        values: &[[f32; N]],
    ) {
        let shape = if N == 1 { "SCALAR".to_owned() } else { format!("VEC{N}") };
        let (input, output) = (self.accessor("SCALAR", F32, times), self.accessor(&shape, F32, values));
        let channels = json!([{"sampler": 0, "target": {"node": 0, "path": path}}]);
        let samplers = json!([{"input": input, "output": output, "interpolation": interpolation}]);
        self.push("animations", json!({"channels": channels, "samplers": samplers}));
    }

    /// A copy with the value at a JSON pointer set. All but the last step must exist.
    pub fn with(&self, pointer: &str, value: impl Into<Value>) -> Self {
        let (mut file, (owner, key)) = (self.clone(), pointer.rsplit_once('/').unwrap());
        match file.json.pointer_mut(owner).unwrap() {
            Value::Array(list) => list[key.parse::<usize>().unwrap()] = value.into(),
            object => object[key] = value.into(),
        }
        file
    }

    pub fn glb(&self) -> Vec<u8> {
        let mut text = self.json.to_string().into_bytes();
        text.resize(text.len().next_multiple_of(4), b' ');
        let word = |number: usize| u32::try_from(number).unwrap().to_le_bytes();
        let chunks =
            [&word(text.len()), b"JSON", &text[..], &word(self.binary.len()), b"BIN\0", &self.binary]
                .concat();
        [b"glTF", &word(2), &word(12 + chunks.len()), &chunks[..]].concat()
    }

    pub fn load(&self) -> Model {
        load_bytes(self.glb()).unwrap()
    }

    pub fn load_primitive(&self) -> Primitive {
        self.load().nodes[0].mesh.as_ref().unwrap().primitives[0].clone()
    }

    #[track_caller]
    pub fn refused(&self, words: &str) -> LoadErrorKind {
        refusal(load_bytes(self.glb()), words)
    }
}

pub fn load_bytes(bytes: impl AsRef<[u8]>) -> Result<Model, LoadError> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("model.GLTF");
    std::fs::write(&path, bytes).unwrap();
    Model::load(path)
}

/// Asserts that loading failed with a message that names the file and holds these words.
#[track_caller]
pub fn refusal(result: Result<Model, LoadError>, words: &str) -> LoadErrorKind {
    let Err(error) = result else { panic!("the file loaded, but should be refused with {words:?}") };
    let message = error.to_string();
    assert!(
        message.contains("model.GLTF: ") && message.contains(words),
        "{message:?} lacks the file or {words:?}"
    );
    error.kind
}

/// The translation, rotation and scale.
#[track_caller]
pub fn parts(placement: Placement) -> (DVec3, DQuat, DVec3) {
    let Placement::Trs { translation, rotation, scale } = placement else {
        panic!("{placement:?} has no parts")
    };
    (translation, rotation, scale)
}

/// The parts of node 0 during clip 0.
pub fn parts_at(model: &Model, time: f64) -> (DVec3, DQuat, DVec3) {
    let mut pose = model.rest_pose();
    model.clips[0].sample(time, &mut pose);
    parts(pose.locals[0])
}

/// Saves a model, and returns the file and the warnings.
pub fn saved(model: &Model) -> (Fixture, Vec<String>) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("saved.glb");
    let warnings = model.save(&path).unwrap();
    (Fixture::from_glb(&std::fs::read(path).unwrap()), warnings)
}

/// The model of a scene that holds these.
pub fn through_a_scene(models: &[&Model]) -> Model {
    let mut scene = Scene::new();
    models.iter().for_each(|model| _ = model.spawn(&mut scene).unwrap());
    scene.to_model().unwrap()
}

#[track_caller]
pub fn assert_warns(warnings: &[String], words: &str) {
    assert!(warnings.iter().any(|warning| warning.contains(words)), "{warnings:?} lack {words:?}");
}
