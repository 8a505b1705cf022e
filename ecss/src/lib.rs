//! An entity-component-system on a scene graph, composed in any transform algebra.

mod animation;
mod bind;
mod camera;
mod clip;
mod deform;
mod draw;
mod error;
mod events;
mod file;
mod gltf;
mod instance;
mod light;
mod locals;
mod material;
mod mesh;
mod model;
mod modelling;
mod name;
mod obj;
mod placement;
mod sample;
mod scene;
mod schedule;
mod shear;
mod skeleton;
mod stack;
mod store;
mod system;
mod texture;
mod trace;
mod tree;
mod vectors;
mod vertices;
mod view;
mod volumes;
mod written;

pub mod compose;
pub mod graph;
pub mod rig;
pub mod sketch;
pub mod skinning;

pub use animation::{
    Animation, Between, ClipError, Crowd, Easing, Fade, JointLanes, Layers, Mask, Mixer, MotionError,
    Overlay, PackedClip, Player, Repeat, Sampling, Scratch, Shells, Tables, TimeSearch, Trs, Tween,
};
pub use camera::Camera;
pub use clip::{Channel, Clip, Interpolation, Keys, Track};
pub use deform::Vertices;
pub use draw::{Batch, DrawList, Layer, PlacedLight, Render, RenderSystem, TextRenderer, Visible};
pub use draw::{Bone, LightMeter, Unframed};
pub use error::SceneError;
pub use events::{Bubble, Listener, Route};
pub use file::{LoadError, LoadErrorKind, SaveError, SourceFiles, write_whole_file};
pub use gltf::{Carried, CarriedFile};
pub use hecs::{self, Entity};
pub use instance::Instance;
pub use light::{Background, Light, LightKind};
pub use locals::Representation;
pub use material::{Alpha, Material, Shader};
pub use mesh::{Influences, Mesh, MeshError, MorphTarget, Primitive, Topology};
pub use model::{ImportChanges, Model, ModelNode, ModelSkin, Placement, Pose, UnknownClip};
pub use modelling::{Adjacency, Edge, Shape, Vertex};
pub use name::Name;
pub use sample::find_key;
pub use scene::{Change, ObserverId, Scene};
pub use schedule::{
    Clock, Disagreement, Schedule, ScheduleError, System, SystemResult, update_transforms, update_views,
};
pub use skeleton::{ModelError, Outline, Skeleton};
pub use skinning::{CustomSkinning, HeatMap, Skinner, Skinning};
pub use stack::{NothingPushed, TransformStack};
pub use system::{Algebra, AlgebraJob, Offload, OffloadResult, Precision, TransformSystem, UnknownName};
pub use texture::{Filter, Image, ImageError, Sampler, Texture, Textures, Wrap};
pub use trace::Trace;
pub use vertices::{MorphWeights, Skin};
pub use view::View;
pub use volumes::{Bounds, FittedVolumes, Frustum, Hit, Ray, VolumeError, Volumes};
pub use written::Written;

/// The most nodes that a scene or a file may have.
pub const MAX_NODES: usize = 16_000_000;
