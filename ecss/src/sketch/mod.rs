//! Pictures of the algebra: points, lines, planes, circles, spheres, frames, screws, paths and skeletons.
//!
//! A [`Sketch`] turns any [`Figure`] into an ordinary mesh in the scene, so every renderer shows it.

mod elements;
mod figures;
mod pen;

pub use figures::{Arrow, Frame, Polyline, Screw, Skeleton};
pub use pen::Pen;

use crate::components::Unframed;
use crate::error::SceneError;
use crate::scene::Scene;
use glam::{DVec3, Vec3};
use hecs::Entity;
use motorcade_ga::GeometryError;
use std::collections::HashMap;
use std::sync::Arc;

/// Named figures in a scene. Drawing under a name again replaces that figure and keeps its entity.
///
/// ```
/// use glam::Vec3;
/// use motorcade_ecss::{Scene, sketch::Sketch};
/// use motorcade_ga::pga::{Plane, Point};
///
/// let mut scene = Scene::new();
/// let mut sketch = Sketch::new(&mut scene, 3.0)?;
/// let ray = Point::new(Vec3::Y) & Point::new(Vec3::X);
/// sketch.draw(&mut scene, "ray", ray, [0.9, 0.1, 0.1])?;
/// sketch.draw(&mut scene, "hit", ray ^ Plane::new(Vec3::Y, 0.0), [1.0, 1.0, 1.0])?;
/// assert!(scene.find("sketch/hit").is_ok());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Sketch {
    /// The middle of the region of interest.
    pub centre: DVec3,
    /// Its radius. A line or plane is drawn this far from its nearest point to the centre.
    pub reach: f64,
    /// The radius of the tubes that stand for lines.
    pub stroke: f64,
    root: Entity,
    figures: HashMap<String, Entity>,
}

impl Sketch {
    /// An empty sketch of the region within `reach` of the origin, with strokes to suit.
    pub fn new(scene: &mut Scene, reach: f64) -> Result<Self, SketchError> {
        let stroke = reach / 200.0;
        check_size(DVec3::ZERO, reach, stroke)?;
        let root = scene.spawn_named(None, "sketch")?;
        Ok(Self { centre: DVec3::ZERO, reach, stroke, root, figures: HashMap::new() })
    }

    /// The parent of the figures, in whose space they are drawn. Move it, hide it or give it a
    /// [`Layer`](crate::Layer), and they follow.
    pub fn root(&self) -> Entity {
        self.root
    }

    /// Draws `figure` in a colour of linear red, green and blue, and returns its entity.
    ///
    /// A new name spawns an entity, which shows after the scene's next update. An old one changes only a mesh.
    pub fn draw(
        &mut self,
        scene: &mut Scene,
        name: &str,
        figure: impl Figure,
        color: impl Into<Vec3>,
    ) -> Result<Entity, SketchError> {
        check_size(self.centre, self.reach, self.stroke)?;
        let undrawable = |cause| SketchError::Figure { name: name.into(), cause };
        let mut pen = Pen::new(self.centre, self.reach, self.stroke, color);
        figure.trace(&mut pen).map_err(undrawable)?;
        let (unbounded, mesh) = (pen.unbounded, pen.finish().map_err(undrawable)?);

        let entity = self.entity_named(scene, name)?;
        scene.insert(entity, (Arc::new(mesh),))?;
        if unbounded {
            scene.insert(entity, (Unframed,))?;
        } else {
            scene.remove::<Unframed>(entity).ok();
        }
        Ok(entity)
    }

    /// Despawns the figure with this name, if there is one.
    pub fn erase(&mut self, scene: &mut Scene, name: &str) -> Result<(), SketchError> {
        let entity = self.figures.remove(name).filter(|&entity| scene.contains(entity));
        Ok(entity.map_or(Ok(()), |entity| scene.despawn(entity))?)
    }

    fn entity_named(&mut self, scene: &mut Scene, name: &str) -> Result<Entity, SceneError> {
        if let Some(&entity) = self.figures.get(name).filter(|&&entity| scene.contains(entity)) {
            return Ok(entity);
        }
        let entity = scene.spawn_named(Some(self.root), name)?;
        self.figures.insert(name.into(), entity);
        Ok(entity)
    }
}

fn check_size(centre: DVec3, reach: f64, stroke: f64) -> Result<(), SketchError> {
    let sound = centre.is_finite() && [reach, stroke].iter().all(|&size| size > 0.0 && size.is_finite());
    if sound { Ok(()) } else { Err(SketchError::Size) }
}

/// What a [`Sketch`] can draw: any element of PGA or CGA, a position, this module's figures, or a list of those.
///
/// ```
/// # use glam::DVec3;
/// # use motorcade_ecss::{Scene, sketch::{Figure, Pen, Sketch}};
/// # let mut scene = Scene::new();
/// # use motorcade_ga::GeometryError;
/// struct Pin(DVec3);
///
/// impl Figure for Pin {
///     fn trace(&self, pen: &mut Pen) -> Result<(), GeometryError> {
///         pen.path(&[self.0, self.0 + DVec3::Y]);
///         pen.point(self.0 + DVec3::Y);
///         Ok(())
///     }
/// }
/// let pin = Sketch::new(&mut scene, 3.0)?.draw(&mut scene, "pin", Pin(DVec3::X), [0.9, 0.1, 0.1])?;
/// assert_eq!(scene.find("sketch/pin")?, pin);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub trait Figure {
    /// Draws the figure with `pen`, or says why it has no picture.
    fn trace(&self, pen: &mut Pen) -> Result<(), GeometryError>;
}

impl<X: Figure + ?Sized> Figure for &X {
    fn trace(&self, pen: &mut Pen) -> Result<(), GeometryError> {
        X::trace(self, pen)
    }
}

impl<X: Figure> Figure for [X] {
    fn trace(&self, pen: &mut Pen) -> Result<(), GeometryError> {
        self.iter().try_for_each(|figure| figure.trace(pen))
    }
}

impl<X: Figure, const N: usize> Figure for [X; N] {
    fn trace(&self, pen: &mut Pen) -> Result<(), GeometryError> {
        self[..].trace(pen)
    }
}

impl<X: Figure> Figure for Vec<X> {
    fn trace(&self, pen: &mut Pen) -> Result<(), GeometryError> {
        self[..].trace(pen)
    }
}

/// Why a [`Sketch`] drew nothing. What it drew before is still there.
///
/// ```
/// # use glam::DVec3;
/// # use motorcade_ecss::{Scene, sketch::{Sketch, SketchError}};
/// # let mut scene = Scene::new();
/// let mut sketch = Sketch::new(&mut scene, 3.0)?;
/// let error = sketch.draw(&mut scene, "lost", DVec3::NAN, [1.0; 3]).unwrap_err();
/// assert!(error.to_string().starts_with(r#""lost" cannot be drawn"#));
/// # Ok::<(), SketchError>(())
/// ```
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum SketchError {
    /// The figure is zero or not finite, or is the plane or the CGA point at infinity.
    #[error("{name:?} cannot be drawn: {cause}")]
    Figure {
        /// The name that it was to have.
        name: String,
        /// What is wrong with it.
        cause: GeometryError,
    },
    /// The region or the stroke has no size.
    #[error("a sketch's reach and stroke must be positive and finite, and its centre finite")]
    Size,
    /// The sketch's root has been despawned, or the scene is full.
    #[error(transparent)]
    Scene(#[from] SceneError),
}
