//! From one entity's space to another's.
//!
//! These read the local transforms as they are now, in `f64`, so they need no update.

use super::Scene;
use crate::error::SceneError;
use crate::hierarchy::tree::{Node, ORIGIN};
use glam::{DAffine3, DMat3, DVec3};
use hecs::Entity;
use motorcade_ga::{Matrix, Parts, QuatTransform, Transform};
use motorcade_model::look;

impl Scene {
    /// The transform that takes points in the space of `from` to the space of `to`. `None` is the world.
    ///
    /// It goes through their nearest common ancestor, so it is as accurate far from the origin as near it.
    /// It reads the local transforms as they are now, and needs no update.
    pub fn transform_between(
        &self,
        from: impl Into<Option<Entity>>,
        to: impl Into<Option<Entity>>,
    ) -> Result<DAffine3, SceneError> {
        self.between(self.node_or_origin(from.into())?, self.node_or_origin(to.into())?)
    }

    /// Where a point in the world lies in the space of `entity`.
    pub fn world_to_local(&self, entity: Entity, point: DVec3) -> Result<DVec3, SceneError> {
        Ok(self.transform_between(None, entity)?.transform_point3(point))
    }

    /// Like [`reparent`](Self::reparent), but changes the local transform so that `child` stays where it is.
    ///
    /// The local keeps its representation if that can hold the result. If not, it becomes a
    /// [`QuatTransform`] or, for a stretch, a [`Matrix`].
    pub fn reparent_in_place(
        &mut self,
        child: Entity,
        parent: impl Into<Option<Entity>>,
    ) -> Result<(), SceneError> {
        let (node, parent) = (self.node(child)?, self.node_or_origin(parent.into())?);
        if self.is_new_parent(node, parent)? {
            let ancestor = self.hierarchy.tree.common_ancestor(node, parent);
            let mut local = Matrix::from(self.between_through(ancestor, node, parent)?);
            // A product of similarities is one too, so any stretch in it is rounding.
            if !(self.stretches_below(ancestor, node) || self.stretches_below(ancestor, parent)) {
                local = Matrix::from_parts(local.to_parts());
            }
            self.rewrite_local(node, local)?;
            self.move_under(node, parent);
        }
        Ok(())
    }

    /// Turns `entity` where it stands, so that its −z axis points at `target` and its +y axis leans
    /// towards `up`. Both are in world space. Cameras and lights face along −z.
    ///
    /// The local keeps its scale, and its representation as in [`reparent_in_place`](Self::reparent_in_place).
    pub fn look_at(&mut self, entity: Entity, target: DVec3, up: DVec3) -> Result<(), SceneError> {
        let node = self.node(entity)?;
        let local = self.local_matrix(node);
        // Aiming in the parent's space stays right under a parent that stretches or mirrors.
        let parent_from_world = self.between(ORIGIN, self.hierarchy.tree.parent(node))?;
        let back = local.translation - parent_from_world.transform_point3(target);
        // So near, the direction would be only the rounding of a world transform.
        let reach = local.translation.length() + parent_from_world.translation.length();
        if back.length() <= 4.0 * self.system.precision().epsilon() * reach {
            return Err(SceneError::NoAim(entity));
        }

        let unturn = look(local.matrix3.z_axis, local.matrix3.y_axis).ok_or(SceneError::Flat(entity))?;
        let aim = look(back, parent_from_world.transform_vector3(up)).ok_or(SceneError::NoAim(entity))?;
        let turned = DAffine3 { matrix3: aim.transpose() * unturn * local.matrix3, ..local };
        self.rotate_and_move(entity, turned)
    }

    /// Turns and moves a local transform to `local`, whose scale must be the same but for rounding.
    /// It keeps its representation as in [`reparent_in_place`](Self::reparent_in_place).
    pub(crate) fn rotate_and_move(&mut self, entity: Entity, local: DAffine3) -> Result<(), SceneError> {
        let (node, locals) = (self.node(entity)?, &self.hierarchy.locals);
        let mut local = Matrix::from(local);
        if !locals.is_stretched(node) {
            // Otherwise that rounding would be taken for a scale or a stretch.
            local = Matrix::from_parts(Parts { scale: locals.parts(node).scale, ..local.to_parts() });
        }
        self.rewrite_local(node, local)
    }

    fn between(&self, from: Node, to: Node) -> Result<DAffine3, SceneError> {
        self.between_through(self.hierarchy.tree.common_ancestor(from, to), from, to)
    }

    fn between_through(&self, ancestor: Node, from: Node, to: Node) -> Result<DAffine3, SceneError> {
        let tree = &self.hierarchy.tree;
        let (up, down) = (self.up_to(ancestor, from)?, self.up_to(ancestor, to)?);
        let undo = inverse(down.matrix3).ok_or(SceneError::Flat(tree.entity(to)))?;
        // The translations are subtracted first: they may be large and nearly equal.
        let between =
            DAffine3::from_mat3_translation(undo * up.matrix3, undo * (up.translation - down.translation));
        if between.is_finite() { Ok(between) } else { Err(SceneError::NotFinite(tree.entity(to))) }
    }

    /// The product of the locals from `node` up to `ancestor`, which is left out.
    fn up_to(&self, ancestor: Node, node: Node) -> Result<DAffine3, SceneError> {
        let path = self.hierarchy.tree.climb(node).take_while(|&step| step != ancestor);
        let product = path.fold(DAffine3::IDENTITY, |product, step| self.local_matrix(step) * product);
        if product.is_finite() {
            Ok(product)
        } else {
            Err(SceneError::NotFinite(self.hierarchy.tree.entity(node)))
        }
    }

    fn stretches_below(&self, ancestor: Node, node: Node) -> bool {
        let mut path = self.hierarchy.tree.climb(node).take_while(|&step| step != ancestor);
        path.any(|step| self.hierarchy.locals.is_stretched(step))
    }

    fn local_matrix(&self, node: Node) -> DAffine3 {
        self.hierarchy.locals.matrix::<f64>(node).into()
    }

    fn rewrite_local(&mut self, node: Node, matrix: Matrix<f64>) -> Result<(), SceneError> {
        let locals = &mut self.hierarchy.locals;
        Ok(locals
            .rewrite(node, matrix)
            .or_else(|_| locals.rewrite_as::<QuatTransform<f64>>(node, matrix))
            .or_else(|_| locals.rewrite_as::<Matrix<f64>>(node, matrix))?)
    }
}

/// `None` if the axes lie in one plane, to within rounding.
fn inverse(linear: DMat3) -> Option<DMat3> {
    const FLAT: f64 = 1e-14;

    let [x, y, z] = [linear.x_axis, linear.y_axis, linear.z_axis].map(DVec3::try_normalize);
    let volume = x?.dot(y?.cross(z?));
    (volume.abs() > FLAT).then(|| DAffine3::from(Matrix::from(DAffine3::from_mat3(linear)).inverse()).matrix3)
}
