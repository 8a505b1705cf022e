//! What a spawned model leaves in a scene only so that it can be saved again.

use super::deformers::Skin;
use motorcade_model::CarriedFile;

/// What belongs to a model and to none of its nodes. Each root of an instance has it.
#[derive(Default, PartialEq)]
pub(crate) struct Provenance {
    pub name: Option<String>,
    pub copyright: Option<String>,
    pub carried: Option<CarriedFile>,
    pub left_out: Vec<String>,
    pub has_clips: bool,
    pub has_unused_camera_or_light: bool,
}

/// A component with the skins that no mesh uses, on the first joint of each.
#[derive(Default)]
pub(crate) struct Armatures(pub Vec<Skin>);
