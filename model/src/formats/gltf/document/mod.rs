//! The parts of a glTF document that are read and written, named as in the specification.
//!
//! These are our own because the `gltf-json` crate rounds every number to f32, and refuses a channel with no node.

mod storage;
mod surfaces;

pub use storage::*;
pub use surfaces::*;

use super::json::{Finite, Raw, Whole};
use serde::{Deserialize, Serialize};

#[derive(Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Document {
    pub asset: Asset,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    pub extensions_used: Vec<String>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    pub extensions_required: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub scene: Option<Whole>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    pub scenes: Vec<Scene>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    pub nodes: Vec<Node>,
    /// Each is parsed apart, as a [`Camera`], so that a faulty one does not stop loading. So are the lights.
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    pub cameras: Vec<Raw>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    pub meshes: Vec<Mesh>,
    /// Whole, for saving. [`Material`] reads the part that is drawn.
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    pub materials: Vec<Raw>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    pub textures: Vec<Texture>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    pub samplers: Vec<Raw>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    pub images: Vec<Image>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    pub skins: Vec<Skin>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    pub animations: Vec<Animation>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    pub accessors: Vec<Accessor>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    pub buffer_views: Vec<BufferView>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    pub buffers: Vec<Buffer>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub extensions: Option<Extensions>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub extras: Option<Raw>,
}

impl Document {
    pub fn lights(&self) -> &[Raw] {
        self.extensions.as_ref().and_then(|all| all.lights.as_ref()).map_or(&[], |list| &list.lights)
    }
}

#[derive(Default, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Asset {
    pub version: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub min_version: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub generator: Option<Raw>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub copyright: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub extras: Option<Raw>,
}

#[derive(Serialize, Deserialize)]
pub struct Extensions {
    #[serde(rename = "KHR_lights_punctual", skip_serializing_if = "Option::is_none")]
    pub lights: Option<Lights>,
}

#[derive(Default, Serialize, Deserialize)]
pub struct NodeExtensions {
    #[serde(rename = "KHR_lights_punctual", skip_serializing_if = "Option::is_none")]
    pub lights: Option<NodeLight>,
    #[serde(rename = "EXT_mesh_gpu_instancing", skip_serializing)]
    pub instancing: Option<Instancing>,
    #[serde(rename = "KHR_node_visibility", skip_serializing_if = "Option::is_none")]
    pub visibility: Option<Visibility>,
}

#[derive(Serialize, Deserialize)]
pub struct Visibility {
    pub visible: Option<bool>,
}

#[derive(Deserialize)]
pub struct Instancing {
    pub attributes: Attributes,
}

#[derive(Serialize, Deserialize)]
pub struct Scene {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub extras: Option<Raw>,
    #[serde(default, skip_serializing_if = "<[_]>::is_empty")]
    pub nodes: Vec<Whole>,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Node {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    #[serde(default, skip_serializing_if = "<[_]>::is_empty")]
    pub children: Box<[Whole]>,
    /// Boxed, because most of a million nodes have none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub matrix: Option<Box<[Finite; 16]>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub translation: Option<[Finite; 3]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rotation: Option<[Finite; 4]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub scale: Option<[Finite; 3]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mesh: Option<Whole>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub weights: Option<Box<[Finite]>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub skin: Option<Whole>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub camera: Option<Whole>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub extensions: Option<Box<NodeExtensions>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub extras: Option<Raw>,
}

impl Node {
    pub fn instancing(&self) -> Option<&Instancing> {
        self.extensions.as_ref()?.instancing.as_ref()
    }

    pub fn is_hidden(&self) -> bool {
        self.extensions.as_ref().and_then(|all| all.visibility.as_ref()?.visible) == Some(false)
    }
}

#[derive(Serialize, Deserialize)]
pub struct NodeLight {
    pub light: Whole,
}

#[derive(Serialize, Deserialize)]
pub struct Lights {
    #[serde(default, skip_serializing_if = "<[_]>::is_empty")]
    pub lights: Vec<Raw>,
}

#[derive(Serialize, Deserialize)]
pub struct Light {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub extras: Option<Raw>,
    #[serde(rename = "type")]
    pub kind: LightType,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub color: Option<[Finite; 3]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub intensity: Option<Finite>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub range: Option<Finite>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub spot: Option<Spot>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum LightType {
    Directional,
    Point,
    Spot,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Spot {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub extras: Option<Raw>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub inner_cone_angle: Option<Finite>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub outer_cone_angle: Option<Finite>,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Camera {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub extras: Option<Raw>,
    #[serde(rename = "type")]
    pub projection: Projection,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub perspective: Option<Perspective>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub orthographic: Option<Orthographic>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Projection {
    #[default]
    Perspective,
    Orthographic,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Perspective {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub extras: Option<Raw>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub aspect_ratio: Option<Finite>,
    pub yfov: Option<Finite>,
    pub znear: Option<Finite>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub zfar: Option<Finite>,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Orthographic {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub extras: Option<Raw>,
    pub xmag: Option<Finite>,
    pub ymag: Option<Finite>,
    pub znear: Option<Finite>,
    pub zfar: Option<Finite>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Skin {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub extras: Option<Raw>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    pub joints: Vec<Whole>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub inverse_bind_matrices: Option<Whole>,
    /// A pose is right without it, so a faulty one must not stop loading.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub skeleton: Option<Raw>,
}

impl Skin {
    /// The node that the skin names as the root of its joints.
    pub fn skeleton_node(&self) -> Option<Whole> {
        serde_json::from_str(self.skeleton.as_ref()?.get()).ok()
    }
}

#[derive(Serialize, Deserialize)]
pub struct Animation {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub extras: Option<Raw>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    pub channels: Vec<Channel>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    pub samplers: Vec<Sampler>,
}

#[derive(Serialize, Deserialize)]
pub struct Channel {
    pub sampler: Whole,
    pub target: Target,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub extras: Option<Raw>,
}

#[derive(Serialize, Deserialize)]
pub struct Target {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub node: Option<Whole>,
    pub path: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub extensions: Option<Box<TargetExtensions>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub extras: Option<Raw>,
}

#[derive(Serialize, Deserialize)]
pub struct TargetExtensions {
    #[serde(rename = "KHR_animation_pointer")]
    pub pointer: Option<Pointer>,
}

#[derive(Serialize, Deserialize)]
pub struct Pointer {
    pub pointer: String,
}

#[derive(Serialize, Deserialize)]
pub struct Sampler {
    pub input: Whole,
    pub output: Whole,
    #[serde(default)]
    pub interpolation: Interpolation,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub extras: Option<Raw>,
}

/// All that decides a sampler's keys.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Curve {
    pub input: Whole,
    pub output: Whole,
    pub interpolation: Interpolation,
}

impl Sampler {
    pub fn curve(&self) -> Curve {
        Curve { input: self.input, output: self.output, interpolation: self.interpolation }
    }
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "UPPERCASE")]
pub enum Interpolation {
    Step,
    #[default]
    Linear,
    CubicSpline,
}
