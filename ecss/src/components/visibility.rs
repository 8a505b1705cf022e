//! Whether an entity is drawn, over what, and whether a view must hold it.

/// A component that hides its entity and everything below it when `false`: meshes, lights and background.
///
/// ```
/// # use motorcade_ecss::{DrawList, Scene, Shape, View, Visible};
/// # use motorcade_ga::{Transform, pga::Motor};
/// # let (mut scene, here) = (Scene::new(), Motor::<f32>::identity());
/// let ghost = scene.spawn_with(None, here, (Visible(false),))?;
/// scene.spawn_with(ghost, here, (Shape::Cuboid { size: [1.0; 3] }.mesh([1.0; 3])?,))?;
/// scene.update();
/// assert!(DrawList::new(&scene, &View::framing(&scene)?, [640, 480])?.batches.is_empty());
/// # Ok::<(), motorcade_ecss::SceneError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Visible(pub bool);

/// A component that draws its entity over all lower layers, however near they are.
///
/// An entity without one is in its parent's layer, and a root in layer 0.
///
/// ```
/// use motorcade_ecss::Layer;
///
/// let (sky, world, handles) = (Layer(-1), Layer::default(), Layer(1));
/// assert!(sky < world && world < handles);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Layer(pub i32);

/// A component that keeps its entity's mesh out of [`View::framing`](crate::View::framing), unless there is no other.
/// It suits what stands for something endless, such as a line or the ground.
///
/// ```
/// # use motorcade_ecss::{Scene, Shape, Unframed, framed_meshes};
/// # use motorcade_ga::{Transform, pga::Motor};
/// # let (mut scene, here) = (Scene::new(), Motor::<f32>::identity());
/// let ground = Shape::Plane { width: 1e3, depth: 1e3 }.mesh([0.5; 3])?;
/// scene.spawn_with(None, here, (ground, Unframed))?;
/// let block = scene.spawn_with(None, here, (Shape::Cuboid { size: [1.0; 3] }.mesh([1.0; 3])?,))?;
/// scene.update();
/// assert_eq!(framed_meshes(&scene, None)?, [block]);
/// # Ok::<(), motorcade_ecss::SceneError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Unframed;
