//! An entity-component-system on a scene graph, composed in any transform algebra.

mod animation;
mod draw;
mod error;
mod events;
mod instance;
mod locals;
mod name;
mod poser;
mod scene;
mod schedule;
mod skinned;
mod stack;
mod store;
mod system;
mod trace;
mod tree;
mod vertices;
mod view;
mod volumes;

pub mod graph;
pub mod rig;
pub mod sketch;

pub use animation::{Crowd, Player};
pub use draw::{Batch, DrawList, Layer, PlacedLight, Render, RenderSystem, TextRenderer, Visible};
pub use draw::{Bone, LightMeter, Unframed};
pub use error::SceneError;
pub use events::{Bubble, Listener, Route};
pub use hecs::{self, Entity};
pub use instance::{Instance, Spawn};
pub use name::Name;
pub use poser::Poser;
pub use scene::{Change, ObserverId, Scene};
pub use schedule::{
    Clock, Disagreement, Schedule, ScheduleError, System, SystemResult, update_transforms, update_views,
};
pub use stack::{NothingPushed, TransformStack};
pub use system::{AlgebraSystem, Offload, OffloadResult, TransformSystem};
pub use trace::Trace;
pub use vertices::{MorphWeights, Skin};
pub use view::View;
pub use volumes::{Bounds, FittedVolumes, Frustum, Hit, Ray, VolumeError, Volumes};

// A scene's calls take and return the types of the layers below, so one import serves.
pub use motorcade_ga::{Algebra, AlgebraJob, AnyTransform, Precision, Representation, UnknownName};
pub use motorcade_model::*;
pub use motorcade_motion::skin as skinning;
pub use motorcade_motion::*;
