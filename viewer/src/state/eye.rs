//! Where the scene is seen from: through one of its cameras, or from an orbit around a target.

use glam::{DQuat, DVec2, DVec3, EulerRot};
use motorcade_ecss::{Bone, Entity, Scene, SceneError, SceneGeometry, View, framed_meshes};
use motorcade_ga::Transform;
use motorcade_ga::pga::Motor;
use motorcade_model::Camera;
use std::f64::consts::FRAC_PI_2;

const FIELD_OF_VIEW: f64 = 0.6;
/// The fraction of the picture that what is framed may fill. The rest is room for it to move.
const FILL: f64 = 0.85;
/// A camera shows at least what it would on a screen of this shape, however narrow the panels leave the picture.
const SCREEN: [u32; 2] = [16, 9];
/// Keeps the near plane and the eye within `f32`.
const DISTANCES: (f64, f64) = (1e-9, 1e12);

pub(crate) struct Eye {
    /// A camera of the scene, which stands in for the orbit until the user moves.
    pub through: Option<Entity>,
    /// What to frame once the picture's shape is known. `Some(None)` is the whole scene.
    pub to_frame: Option<Option<Entity>>,
    target: DVec3,
    /// An entity that carries the target along, and where it last was.
    carrier: Option<(Entity, DVec3)>,
    yaw: f64,
    pitch: f64,
    distance: f64,
    field_of_view: f64,
}

impl Default for Eye {
    fn default() -> Self {
        Self {
            through: None,
            to_frame: Some(None),
            target: DVec3::ZERO,
            carrier: None,
            yaw: 0.6,
            pitch: -0.25,
            distance: 5.0,
            field_of_view: FIELD_OF_VIEW,
        }
    }
}

impl Eye {
    /// The view for a picture whose width is `aspect` times its height.
    pub fn view(&mut self, scene: &Scene, aspect: f64) -> Result<View, SceneError> {
        if let Some(subject) = self.to_frame.take() {
            self.fit(&points_of(scene, subject)?, aspect);
        }
        if let Some(camera) = self.through {
            // The orbit takes over from a camera that has gone, or cannot see.
            let view = View::from_camera(scene, camera).inspect_err(|_| self.through = None)?;
            return Ok(view.tile(SCREEN, [0, 0], SCREEN));
        }
        if let Some((carrier, last)) = &mut self.carrier
            && let Ok(world) = scene.world(*carrier)
            && world.is_finite()
        {
            self.target += world.translation - std::mem::replace(last, world.translation);
        }
        let (fov_y, near) = (self.field_of_view as f32, self.distance as f32 / 100.0);
        let pose = Motor::from_translation(self.target)
            * Motor::from_rotation(self.rotation())
            * Motor::from_translation(self.distance * DVec3::Z);
        View::from_pose(Camera::Perspective { fov_y, near, far: None }, pose)
    }

    /// Leaves any camera, to show `subject` and what is below it. `None` is the whole scene.
    pub fn frame(&mut self, subject: Option<Entity>) {
        (self.through, self.carrier, self.to_frame) = (None, None, Some(subject));
        self.field_of_view = FIELD_OF_VIEW;
    }

    /// Starts the orbit where the scene's camera is, around `focus` or else the old target's depth.
    /// It keeps riding on the camera's parent.
    pub fn leave_camera(&mut self, scene: &Scene, view: &View, size: [u32; 2], focus: Option<DVec3>) {
        let Some(camera) = self.through.take() else { return };
        let rotation = DQuat::from_mat3(&view.view_from_world().matrix3).inverse();
        (self.yaw, self.pitch, _) = rotation.to_euler(EulerRot::YXZ);
        let depth = view.eye().distance(focus.unwrap_or(self.target));
        self.target = view.eye() - depth * (rotation * DVec3::Z);
        // Either way, what is at the target keeps its size.
        let projection = view.clip_from_view(size);
        let (half_height, is_perspective) = (projection.y_axis.y.recip(), projection.w_axis.w == 0.0);
        if is_perspective {
            self.field_of_view = 2.0 * half_height.atan();
        }
        self.set_distance(if is_perspective { depth } else { half_height / self.slope() });
        let parent = scene.parent(camera).ok().flatten();
        self.carrier = parent.and_then(|parent| Some((parent, scene.world(parent).ok()?.translation)));
    }

    /// `drag` is in heights of the picture, with y down.
    pub fn orbit(&mut self, drag: DVec2) {
        const RADIANS_PER_HEIGHT: f64 = 4.0;
        self.yaw -= RADIANS_PER_HEIGHT * drag.x;
        self.pitch = (self.pitch - RADIANS_PER_HEIGHT * drag.y).clamp(-FRAC_PI_2, FRAC_PI_2);
    }

    /// Slides the view, so that what is at the target stays under the pointer.
    pub fn pan(&mut self, drag: DVec2) {
        let height = 2.0 * self.distance * self.slope();
        self.target += self.rotation() * DVec3::new(-drag.x, drag.y, 0.0) * height;
    }

    /// Comes `factor` times nearer, towards the point at `offset` heights from the picture's centre.
    pub fn zoom(&mut self, factor: f64, offset: DVec2) {
        self.pan(-offset);
        self.set_distance(self.distance / factor);
        self.pan(offset);
    }

    /// Aims at the middle of `points`, from just far enough to see them all. One point has no size to go by.
    fn fit(&mut self, points: &[DVec3], aspect: f64) {
        let rotation = self.rotation();
        let seen = || points.iter().map(|&point| rotation.inverse() * point);
        let Some((low, high)) = seen().reduce(DVec3::min).zip(seen().reduce(DVec3::max)) else { return };
        let centre = low.midpoint(high);
        self.target = rotation * centre;
        // A point at (x, y, z) from the target is in view from a distance d if |y| ≤ slope (d − z).
        let slopes = FILL * self.slope() * DVec2::new(aspect, 1.0);
        let needed = |point: DVec3| point.z + (point.truncate().abs() / slopes).max_element();
        if low != high {
            self.set_distance(seen().map(|point| needed(point - centre)).fold(0.0, f64::max));
        }
    }

    fn set_distance(&mut self, distance: f64) {
        self.distance = distance.max(DISTANCES.0).min(DISTANCES.1);
    }

    fn rotation(&self) -> DQuat {
        DQuat::from_euler(EulerRot::YXZ, self.yaw, self.pitch, 0.0)
    }

    fn slope(&self) -> f64 {
        (self.field_of_view / 2.0).tan()
    }
}

/// The corners of a box around each mesh to be framed at or below `top`. With none, the scene's bones or
/// the nodes' own positions.
fn points_of(scene: &Scene, top: Option<Entity>) -> Result<Vec<DVec3>, SceneError> {
    let mut points = vec![];
    for entity in framed_meshes(scene, top)? {
        let (mut low, mut high) = (DVec3::INFINITY, DVec3::NEG_INFINITY);
        scene.for_each_vertex(entity, |vertex| (low, high) = (low.min(vertex), high.max(vertex)))?;
        if low.is_finite() && high.is_finite() {
            let corner = |bits: u8| DVec3::select([1, 2, 4].map(|bit| bits & bit != 0).into(), high, low);
            points.extend((0..8).map(corner));
        }
    }
    if top.is_none() {
        points.extend(Bone::all(scene)?.iter().flat_map(Bone::corners));
    }
    if points.is_empty() {
        for (entity, _) in scene.depth_first(top)? {
            points.extend(scene.world(entity).ok().map(|world| world.translation));
        }
    }
    Ok(points)
}
