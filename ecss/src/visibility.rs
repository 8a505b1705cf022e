//! Whether an entity is drawn, and over what. Both pass down the tree.

/// A component that hides its entity and everything below it when `false`: meshes, lights and background.
///
/// ```
/// use motorcade_ecss::{Scene, Visible};
/// use motorcade_ga::{Matrix, Transform};
///
/// let mut scene = Scene::new();
/// let ghost = scene.spawn(Matrix::<f32>::identity())?;
/// scene.insert(ghost, (Visible(false),))?;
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
