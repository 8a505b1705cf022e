//! One point on its way down the graphics pipeline.

use crate::components::{View, pixels};
use glam::{DVec2, DVec3, DVec4};
use std::fmt;

/// A point in each space between its entity and the picture. It prints as a table.
///
/// ```
/// use glam::DVec3;
/// use motorcade_ecss::{Camera, Scene, SceneGeometry, View};
/// use motorcade_ga::{Transform, pga::Motor};
///
/// let mut scene = Scene::new();
/// let thing = scene.spawn(Motor::from_translation(DVec3::NEG_Z))?;
/// let camera = scene.spawn(Motor::<f64>::identity())?;
/// scene.insert(camera, (Camera::perspective(1.0),))?;
/// scene.update();
///
/// let trace = scene.trace(thing, DVec3::ZERO, &View::from_camera(&scene, camera)?, [640, 480])?;
/// assert_eq!(trace.screen.map(|screen| [screen.x, screen.y]), Some([320.0, 240.0]));
/// # Ok::<(), motorcade_ecss::SceneError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Trace {
    /// In the entity's own space.
    pub local: DVec3,
    /// After the entity's world transform.
    pub world: DVec3,
    /// Measured from the eye, which looks along −z.
    pub view: DVec3,
    /// After the projection, and before the division by w.
    pub clip: DVec4,
    /// Pixels from the left, pixels from the top, and depth from 1 at the near plane to 0 at the far one.
    /// It is `None` if the point is clipped, and so is not in the picture.
    pub screen: Option<DVec3>,
}

impl Trace {
    pub(super) fn new(local: DVec3, world: DVec3, view: &View, size: [u32; 2]) -> Self {
        let seen = view.view_from_world().transform_point3(world);
        let clip = view.clip_from_view(size) * seen.extend(1.0);

        let inside = clip.x.abs() <= clip.w && clip.y.abs() <= clip.w && (0.0..=clip.w).contains(&clip.z);
        let screen = inside.then(|| {
            let device = clip.truncate() / clip.w;
            (DVec2::new(1.0 + device.x, 1.0 - device.y) / 2.0 * pixels(size)).extend(device.z)
        });
        Self { local, world, view: seen, clip, screen }
    }
}

impl fmt::Display for Trace {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Self { local, world, view, clip, screen } = self;
        writeln!(out, "local   {local:.3}\nworld   {world:.3}\nview    {view:.3}\nclip    {clip:.3}")?;
        match screen {
            Some(screen) => writeln!(out, "screen  {screen:.3}"),
            None => writeln!(out, "screen  clipped"),
        }
    }
}
