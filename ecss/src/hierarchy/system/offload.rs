//! Systems that compose somewhere else, such as on a GPU.
//!
//! This side finds what changed and converts it to the system's algebra. Matrices come back only
//! when somebody asks for one.

use super::convert::Converter;
use super::hierarchy::Hierarchy;
use super::slots::Slots;
use super::{Compose, Settings};
use crate::error::SceneError;
use crate::hierarchy::locals::Locals;
use crate::hierarchy::tree::{Node, ORIGIN, Tree};
use motorcade_ga::simd::{Columns, SimdLevel};
use motorcade_ga::{Coefficients, Group, Matrix, Transform};
use std::any::Any;
use std::collections::HashSet;
use std::ops::Range;
use std::sync::OnceLock;

/// Local transforms are handed over this many at a time, which bounds the memory for them.
const BATCH: usize = 1 << 16;

/// Asking for one world transform reads back this many.
const SLOTS_PER_READ: usize = 4096;

/// What an [`Offload`] returns. The error becomes [`SceneError::Offload`].
///
/// ```
/// let lost: motorcade_ecss::OffloadResult = Err("the device was lost".into());
/// assert_eq!(lost.unwrap_err().to_string(), "the device was lost");
/// ```
pub type OffloadResult<T = ()> = Result<T, Box<dyn std::error::Error + Send + Sync>>;

/// Keeps a hierarchy and composes it somewhere else, in `f32`.
/// [`TransformSystem::offloaded`](crate::TransformSystem::offloaded) makes a system of it.
///
/// An update lays the tree out if its shape changed, writes the local transforms that changed (all of
/// them after a layout), and composes. After an error, the next update starts again from the layout.
///
/// ```
/// use motorcade_ecss::{Offload, OffloadResult, Scene, TransformSystem};
/// use motorcade_ga::{Coefficients, Matrix, Transform};
/// use std::ops::Range;
///
/// /// The plain walk, in matrices. Each node is in the slot of its own number.
/// #[derive(Default)]
/// struct Walk {
///     parents: Vec<u32>,
///     locals: Vec<Matrix>,
///     worlds: Vec<Matrix>,
/// }
///
/// impl Offload for Walk {
///     fn lay_out(&mut self, parents: &[u32]) -> OffloadResult<Vec<u32>> {
///         (self.parents, self.locals) = (parents.into(), vec![Matrix::identity(); parents.len()]);
///         Ok((0..parents.len() as u32).collect())
///     }
///     fn write(&mut self, slots: &[u32], coefficients: &[f32]) -> OffloadResult {
///         let matrices = coefficients.chunks(12).map(|numbers| Matrix::from_fn(|index| numbers[index]));
///         self.write_stretched(slots, &matrices.collect::<Vec<_>>())
///     }
///     fn write_stretched(&mut self, slots: &[u32], matrices: &[Matrix]) -> OffloadResult {
///         slots.iter().zip(matrices).for_each(|(&slot, &matrix)| self.locals[slot as usize] = matrix);
///         Ok(())
///     }
///     fn compose(&mut self) -> OffloadResult {
///         self.worlds = self.locals.clone();
///         for (node, &parent) in self.parents.iter().enumerate() {
///             self.worlds[node] = self.worlds[parent as usize] * self.locals[node];
///         }
///         Ok(())
///     }
///     fn read(&self, slots: Range<usize>) -> OffloadResult<Vec<Matrix>> {
///         Ok(self.worlds[slots].into())
///     }
/// }
///
/// let mut scene = Scene::with_system(TransformSystem::offloaded::<Matrix>(Walk::default()));
/// let step = Matrix::from_translation([1.0_f32, 0.0, 0.0]);
/// let first = scene.spawn(step)?;
/// let second = scene.spawn_child(first, step)?;
/// scene.update();
/// assert_eq!(scene.world(second)?.translation.x, 2.0);
/// # Ok::<(), motorcade_ecss::SceneError>(())
/// ```
pub trait Offload: Any + Send + Sync {
    /// Replaces the tree, and returns the node in each slot. Each node must get exactly one.
    ///
    /// Node n hangs from node `parents[n]`, which is less than n. The exception is node 0, the world
    /// itself, which is the parent of every root and has the identity for its transform.
    fn lay_out(&mut self, parents: &[u32]) -> OffloadResult<Vec<u32>>;

    /// Sets the local transforms in `slots`. `coefficients` holds those of each in turn.
    fn write(&mut self, slots: &[u32], coefficients: &[f32]) -> OffloadResult;

    /// Sets local transforms that the algebra cannot hold. These nodes, and all below them, are to be
    /// composed as matrices.
    fn write_stretched(&mut self, slots: &[u32], matrices: &[Matrix]) -> OffloadResult;

    /// Starts to compose every world transform and reduce it to a matrix. It need not wait for that.
    fn compose(&mut self) -> OffloadResult;

    /// Waits for the world matrices in `slots`.
    fn read(&self, slots: Range<usize>) -> OffloadResult<Vec<Matrix>>;
}

/// The scene's side of an [`Offload`].
pub(super) struct Offloaded {
    offload: Box<dyn Offload>,
    affine: bool,
    convert: fn(&Locals, &[Node], SimdLevel) -> Vec<f32>,
    slots: Slots,
    /// The slots at and below a stretch.
    as_matrices: HashSet<usize>,
    /// What has been read back since the last update: in pieces, and whole.
    pieces: Vec<OnceLock<Vec<Matrix>>>,
    whole: OnceLock<Vec<Matrix>>,
    failure: OnceLock<SceneError>,
}

impl Offloaded {
    pub fn new<T: Transform<Real = f32>>(offload: Box<dyn Offload>) -> Self {
        Self {
            offload,
            affine: T::GROUP == Group::AFFINE,
            convert: convert::<T>,
            slots: Slots::default(),
            as_matrices: HashSet::new(),
            pieces: vec![],
            whole: OnceLock::new(),
            failure: OnceLock::new(),
        }
    }

    /// Every node gets a slot even if the offload fails, so that the scene can still say why.
    fn lay_out(&mut self, tree: &Tree, nodes: &[Node]) -> OffloadResult {
        self.slots = Slots::in_order(tree, nodes);
        let parents: Vec<_> = nodes.iter().map(|&node| self.slots.of(tree.parent(node)) as u32).collect();
        let order = self.offload.lay_out(&parents)?;
        let nodes: Vec<_> = order.iter().map(|&index| nodes[index as usize]).collect();
        self.slots = Slots::in_order(tree, &nodes);
        Ok(())
    }

    fn send(&mut self, locals: &Locals, nodes: &[Node], level: SimdLevel) -> OffloadResult {
        let slots = |nodes: &[Node]| nodes.iter().map(|&node| self.slots.of(node) as u32).collect::<Vec<_>>();
        for batch in nodes.chunks(BATCH) {
            let (stretched, held): (Vec<_>, Vec<_>) =
                batch.iter().partition(|&&node| !self.affine && locals.is_stretched(node));
            if !held.is_empty() {
                self.offload.write(&slots(&held), &(self.convert)(locals, &held, level))?;
            }
            if !stretched.is_empty() {
                let matrices: Vec<_> = stretched.iter().map(|&node| locals.matrix(node)).collect();
                self.offload.write_stretched(&slots(&stretched), &matrices)?;
            }
        }
        self.offload.compose()
    }

    /// Matrices that cannot be read are NaN, and [`Compose::status`] says why.
    fn read(&self, slots: Range<usize>) -> Vec<Matrix> {
        let matrices = self.status().ok().and_then(|()| self.note(self.offload.read(slots.clone())));
        matrices.unwrap_or_else(|| vec![Matrix::from_fn(|_| f32::NAN); slots.len()])
    }

    fn note<T>(&self, result: OffloadResult<T>) -> Option<T> {
        result.map_err(|cause| self.failure.get_or_init(|| SceneError::Offload(cause.to_string()))).ok()
    }
}

impl Compose for Offloaded {
    fn update(
        &mut self,
        Hierarchy { tree, locals, reshaped, all_dirty, .. }: &Hierarchy,
        settings: Settings,
    ) {
        let afresh = self.failure.take().is_some() || *reshaped;
        let nodes: Vec<_> = if afresh { tree.subtree(ORIGIN).collect() } else { locals.changed().collect() };
        if nodes.is_empty() && !all_dirty {
            return;
        }
        let laid_out = if afresh { self.lay_out(tree, &nodes) } else { Ok(()) };
        let sent = laid_out.and_then(|()| self.send(locals, &nodes, settings.simd));
        self.note(sent);

        if !self.affine && (afresh || locals.stretch_changed()) {
            self.as_matrices = at_and_below_stretch(tree, locals).map(|node| self.slots.of(node)).collect();
        }
        self.whole.take();
        self.pieces.clear();
        self.pieces.resize_with(self.slots.len().div_ceil(SLOTS_PER_READ), OnceLock::new);
    }

    fn slots(&self) -> &Slots {
        &self.slots
    }

    fn world(&self, slot: usize) -> Result<Matrix<f64>, SceneError> {
        let first = slot - slot % SLOTS_PER_READ;
        let read = || self.read(first..self.slots.len().min(first + SLOTS_PER_READ));
        let matrix = match self.whole.get() {
            Some(whole) => whole[slot],
            None => self.pieces[slot / SLOTS_PER_READ].get_or_init(read)[slot - first],
        };
        self.status().map(|()| matrix.cast())
    }

    fn gpu_matrices(&self) -> &[Matrix<f32>] {
        self.whole.get_or_init(|| self.read(0..self.slots.len()))
    }

    fn composed_as_matrix(&self, slot: usize) -> bool {
        self.as_matrices.contains(&slot)
    }

    fn threads(&self, _: Settings) -> usize {
        1
    }

    fn status(&self) -> Result<(), SceneError> {
        self.failure.get().cloned().map_or(Ok(()), Err)
    }

    fn offload(&self) -> Option<&dyn Offload> {
        Some(&*self.offload)
    }
}

/// The nodes that are composed as matrices, in any order.
fn at_and_below_stretch(tree: &Tree, locals: &Locals) -> impl Iterator<Item = Node> {
    let mut pending: Vec<_> = locals.stretched().collect();
    std::iter::from_fn(move || {
        let node = pending.pop()?;
        pending.extend(tree.children(node).filter(|&child| !locals.is_stretched(child)));
        Some(node)
    })
}

/// The coefficients in `T` of each node's local transform in turn.
fn convert<T: Transform<Real = f32>>(locals: &Locals, nodes: &[Node], level: SimdLevel) -> Vec<f32> {
    let mut values = Columns::filled(T::identity(), nodes.len(), level);
    Converter::new(level).run_on(nodes.iter().map(|&node| locals.place(node)), locals, &mut values);
    let mut coefficients = vec![0.0; nodes.len() * T::COUNT];
    for (index, out) in coefficients.chunks_exact_mut(T::COUNT).enumerate() {
        values.get(index).for_each_coefficient(|index, coefficient| out[index] = coefficient);
    }
    coefficients
}
