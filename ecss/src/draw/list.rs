//! Everything that one frame shows.

use super::batch::{Batch, gather};
use super::bones::Bone;
use super::visibility::Layers;
use crate::components::View;
use crate::error::SceneError;
use crate::hierarchy::tree::node_of;
use crate::scene::Scene;
use crate::spatial::volumes::{Frustum, VolumeError, Volumes};
use glam::DVec3;
use hecs::Entity;
use motorcade_model::{Background, Light, LightKind};

/// What there is to draw, as of a scene's last update. Every renderer starts from one.
///
/// ```
/// use motorcade_ecss::{DrawList, Light, Scene, View};
/// use motorcade_ga::{Matrix, Transform};
///
/// let mut scene = Scene::new();
/// let sun = scene.spawn(Matrix::<f32>::identity())?;
/// scene.insert(sun, (Light::directional(3.0),))?;
/// scene.update();
///
/// let list = DrawList::new(&scene, &View::framing(&scene)?, [640, 480])?;
/// assert_eq!(list.lights.unwrap()[0].direction, glam::DVec3::NEG_Z);
/// # Ok::<(), motorcade_ecss::SceneError>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct DrawList {
    /// Where it is seen from.
    pub view: View,
    /// The picture's width and height in pixels.
    pub size: [u32; 2],
    /// The scene's background, or the default one.
    pub background: Background,
    /// The lights that are not hidden. It is `None` if the scene has none at all, and so leaves the
    /// lighting to the renderer.
    pub lights: Option<Vec<PlacedLight>>,
    /// The meshes that are not hidden, lowest layer first.
    pub batches: Vec<Batch>,
    /// What stands for a scene that has no mesh at all.
    pub bones: Vec<Bone>,
    /// What cannot be drawn, and is left out.
    pub warnings: Vec<String>,
}

/// A light in a [`DrawList`], in world space.
///
/// ```
/// # use motorcade_ecss::{DrawList, Light, Scene, View};
/// # use motorcade_ga::{Transform, pga::Motor};
/// # let mut scene = Scene::new();
/// let lamp = scene.spawn_with(None, Motor::from_translation([0.0_f32, 3.0, 0.0]), (Light::point(50.0),))?;
/// scene.update();
/// let placed = DrawList::new(&scene, &View::framing(&scene)?, [640, 480])?.lights.unwrap()[0];
/// assert_eq!((placed.entity, placed.position.y), (lamp, 3.0));
/// # Ok::<(), motorcade_ecss::SceneError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PlacedLight {
    /// The entity that carries it.
    pub entity: Entity,
    /// The component.
    pub light: Light,
    /// Where it is.
    pub position: DVec3,
    /// The unit vector that it shines along, or zero for a point light.
    pub direction: DVec3,
}

impl DrawList {
    /// Lists all of `scene` that is not hidden, for a picture of this width and height.
    pub fn new(scene: &Scene, view: &View, size: [u32; 2]) -> Result<Self, SceneError> {
        Self::of_meshes(scene, view, size, |_| true)
    }

    /// The same, without the meshes whose boxes lie outside the view. Keep `volumes` from frame to frame.
    pub fn culled(
        scene: &Scene,
        view: &View,
        size: [u32; 2],
        volumes: &mut Volumes,
    ) -> Result<Self, VolumeError> {
        let frustum = Frustum::new(view.clip_from_world(size))?;
        let mut in_view = vec![false; scene.tree().capacity()];
        for entity in volumes.fit(scene).map_err(|error| with_path(scene, error))?.in_view(&frustum) {
            in_view[node_of(entity) as usize] = true;
        }
        Ok(Self::of_meshes(scene, view, size, |entity| in_view[node_of(entity) as usize])?)
    }

    fn of_meshes(
        scene: &Scene,
        view: &View,
        size: [u32; 2],
        wanted: impl Fn(Entity) -> bool,
    ) -> Result<Self, SceneError> {
        let (mut layers, mut warnings) = (Layers::new(scene), vec![]);
        Ok(Self {
            view: *view,
            size,
            background: background(scene, &mut layers)?,
            lights: lights(scene, &mut layers, &mut warnings)?,
            batches: gather(scene, |entity| if wanted(entity) { layers.of(entity) } else { None })?,
            bones: Bone::all(scene)?,
            warnings,
        })
    }
}

fn with_path(scene: &Scene, error: VolumeError) -> VolumeError {
    match error {
        VolumeError::Mesh(entity, cause) => match scene.with_path(entity, cause) {
            named @ SceneError::At { .. } => named.into(),
            _ => error,
        },
        VolumeError::Scene(SceneError::NotFinite(entity)) => {
            scene.with_path(entity, SceneError::NotFinite(entity)).into()
        }
        _ => error,
    }
}

fn background(scene: &Scene, layers: &mut Layers) -> Result<Background, SceneError> {
    let mut query = scene.components().query::<(Entity, &Background)>();
    let mut shown = query.iter().filter(|&(entity, _)| layers.of(entity).is_some());
    match (shown.next(), shown.next()) {
        (None, _) => Ok(Background::default()),
        (Some((one, _)), Some((other, _))) => {
            Err(scene.with_path(other, SceneError::TwoBackgrounds(one, other)))
        }
        (Some((_, background)), None) if background.is_valid() => Ok(*background),
        (Some((entity, _)), None) => Err(scene.with_path(entity, SceneError::BadLight(entity))),
    }
}

pub(super) fn lights(
    scene: &Scene,
    layers: &mut Layers,
    warnings: &mut Vec<String>,
) -> Result<Option<Vec<PlacedLight>>, SceneError> {
    let mut query = scene.components().query::<(Entity, &Light)>();
    let all = query.iter();
    if all.len() == 0 {
        return Ok(None);
    }
    let mut placed = vec![];
    for (entity, &light) in all.filter(|&(entity, _)| layers.of(entity).is_some()) {
        match place(scene, entity, light).map_err(|cause| scene.with_path(entity, cause))? {
            Some(light) => placed.push(light),
            None => warnings.push(format!(
                "not drawn: the light of {:?}, which is scaled to nothing and so has no direction",
                scene.label(entity)
            )),
        }
    }
    Ok(Some(placed))
}

/// `None` for a light that needs a direction and has none.
fn place(scene: &Scene, entity: Entity, light: Light) -> Result<Option<PlacedLight>, SceneError> {
    let world = scene.world(entity)?;
    if !light.is_valid() {
        return Err(SceneError::BadLight(entity));
    }
    if !world.is_finite() {
        return Err(SceneError::NotFinite(entity));
    }
    let axes = world.matrix3;
    let direction = match light.kind {
        LightKind::Point => Some(DVec3::ZERO),
        // One that is only flattened along its own axis still faces somewhere.
        _ => (-axes.z_axis).try_normalize().or_else(|| axes.y_axis.cross(axes.x_axis).try_normalize()),
    };
    Ok(direction.map(|direction| PlacedLight { entity, light, position: world.translation, direction }))
}
