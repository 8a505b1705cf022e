//! Methods that need more than one vertex's joints.

use glam::{DAffine3, DVec3, Vec3};
use motorcade_model::{Influences, MeshError, Primitive};
use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError, Weak};

/// A skinning method that sees the whole primitive, and may work something out from it beforehand.
/// It runs on the CPU. The example `custom_skinning` is delta mush.
///
/// ```
/// use glam::{DAffine3, DVec3};
/// use motorcade_model::{MeshError, Primitive};
/// use motorcade_motion::{CustomSkinning, Skinning};
///
/// /// Linear skinning, and then a puff along the normals, in proportion to the primitive's size.
/// struct Puffed;
///
/// impl CustomSkinning for Puffed {
///     type Prepared = f64;
///
///     fn name(&self) -> &str {
///         "puffed"
///     }
///
///     fn prepare(&self, primitive: &Primitive) -> f64 {
///         primitive.positions.iter().map(|position| position.length().into()).fold(0.0, f64::max)
///     }
///
///     fn skin(
///         &self,
///         size: &f64,
///         primitive: &Primitive,
///         joints: &[DAffine3],
///         positions: &mut [DVec3],
///         normals: &mut [DVec3],
///     ) -> Result<(), MeshError> {
///         Skinning::linear().skin(primitive, joints, positions, normals)?;
///         for (position, normal) in positions.iter_mut().zip(normals) {
///             *position += 0.01 * size * normal.normalize_or_zero();
///         }
///         Ok(())
///     }
/// }
/// assert_eq!(Skinning::custom(Puffed).name(), "puffed");
/// ```
pub trait CustomSkinning: Send + Sync + 'static {
    /// What the method keeps for each primitive.
    type Prepared: Send + Sync + 'static;

    /// What menus and reports call it.
    fn name(&self) -> &str;

    /// Studies the positions, normals, indices and influences of a valid primitive.
    /// The result is kept for as long as those live.
    fn prepare(&self, primitive: &Primitive) -> Self::Prepared;

    /// Takes the morphed `positions` and `normals` to world space. Normals may end up with any length,
    /// and there are none if the primitive has none. Every joint that has weight is in `joints`.
    fn skin(
        &self,
        prepared: &Self::Prepared,
        primitive: &Primitive,
        joints: &[DAffine3],
        positions: &mut [DVec3],
        normals: &mut [DVec3],
    ) -> Result<(), MeshError>;
}

/// A method with what it has prepared, by the addresses of each primitive's attributes.
pub(super) struct Remembering<C: CustomSkinning> {
    pub method: C,
    prepared: Mutex<HashMap<[usize; 4], Entry<C::Prepared>>>,
}

type Entry<Prepared> = (Attributes, Arc<Prepared>);

/// While these are held, an attribute cannot be changed in place and its address cannot be reused.
struct Attributes(Weak<[Vec3]>, Weak<[Vec3]>, Weak<[u32]>, Weak<Influences>);

impl Attributes {
    fn addresses(&self) -> [usize; 4] {
        [self.0.as_ptr().addr(), self.1.as_ptr().addr(), self.2.as_ptr().addr(), self.3.as_ptr().addr()]
    }

    fn are_alive(&self) -> bool {
        ![self.0.strong_count(), self.1.strong_count(), self.2.strong_count(), self.3.strong_count()]
            .contains(&0)
    }
}

impl<C: CustomSkinning> Remembering<C> {
    pub fn new(method: C) -> Self {
        Self { method, prepared: Mutex::default() }
    }

    pub fn prepared(&self, primitive: &Primitive) -> Result<Arc<C::Prepared>, MeshError> {
        let attributes = Attributes(
            Arc::downgrade(&primitive.positions),
            Arc::downgrade(&primitive.normals),
            Arc::downgrade(&primitive.indices),
            primitive.influences.as_ref().map(Arc::downgrade).unwrap_or_default(),
        );
        let known = || self.prepared.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, prepared)) = known().get(&attributes.addresses()) {
            return Ok(prepared.clone());
        }
        // The lock is free meanwhile, because `prepare` may be slow or use threads of its own.
        primitive.validate()?;
        let prepared = Arc::new(self.method.prepare(primitive));
        let mut known = known();
        if known.len().is_power_of_two() {
            known.retain(|_, (attributes, _)| attributes.are_alive());
        }
        known.insert(attributes.addresses(), (attributes, prepared.clone()));
        Ok(prepared)
    }
}
