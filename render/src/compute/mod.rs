//! Composing a scene's hierarchy in compute shaders.
//!
//! `source` traces an algebra's formulas and puts them above `hierarchy.wgsl`. `layout` cuts the tree
//! into tiles for that kernel, `page` holds their buffers, and `composer` runs an update.

mod composer;
mod layout;
mod page;
mod pipelines;
mod source;
pub(crate) mod worlds;

pub(crate) use composer::Composer;

use crate::device::gpu::Gpu;
use crate::error::RenderError;
use motorcade_ecss::TransformSystem;
use motorcade_ga::{Algebra, AlgebraJob, Precision, Representation, Transform};
use source::Source;

/// The GPU kernels of one algebra, traced from the formulas that the CPU runs.
///
/// ```
/// use glam::{DVec3, Vec3};
/// use motorcade_ecss::{Algebra, Scene};
/// use motorcade_ga::{DualQuat, Transform};
/// use motorcade_render::{Gpu, Kernels};
///
/// let mut scene = Scene::new();
/// let arm = scene.spawn(DualQuat::from_translation(Vec3::X))?;
/// let hand = scene.spawn_child(arm, DualQuat::from_translation(Vec3::Y))?;
///
/// scene.set_system(Kernels::new(Algebra::Cga).system(&Gpu::open()?)?);
/// assert_eq!(scene.world(hand)?.translation, DVec3::new(1.0, 1.0, 0.0));
/// # Ok::<(), motorcade_render::RenderError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Kernels {
    source: Source,
    into_system: fn(Composer) -> TransformSystem,
}

impl Kernels {
    /// The kernels of a built-in algebra.
    pub fn new(algebra: Algebra) -> Self {
        struct Trace;
        impl AlgebraJob for Trace {
            type Output = Kernels;
            fn run<T: Representation>(self) -> Kernels {
                Kernels::of::<T>()
            }
        }
        algebra.run(Precision::F32, Trace)
    }

    /// The kernels of any representation that holds every similarity. They compute in `f32`, whatever
    /// `T` does.
    pub fn of<T: Transform>() -> Self {
        Self {
            source: Source::of::<T::With<f32>>(),
            into_system: |composer| TransformSystem::offloaded::<T>(composer),
        }
    }

    /// Has the renderer's vertex shader apply each world transform in its own algebra: a motor acts on
    /// the vertex, and no matrix is read. The picture is the same.
    ///
    /// Stretched nodes, and every node of an affine algebra, still go by their matrices.
    pub fn acting_on_vertices(mut self) -> Self {
        self.source.acts_on_vertices = true;
        self
    }

    /// Compiles the kernels, and returns a system that composes with them on `gpu`.
    ///
    /// Updating a scene then uploads the local transforms that changed and starts the kernels, without
    /// waiting. A [`Renderer`](crate::Renderer) on the same `gpu` draws the result where it lies.
    /// [`Scene::world`](motorcade_ecss::Scene::world) waits for it and reads it back.
    pub fn system(&self, gpu: &Gpu) -> Result<TransformSystem, RenderError> {
        Composer::new(gpu, self.source.clone()).map(self.into_system)
    }
}
