//! The pose in which a model's meshes were bound to its joints.

use super::Model;
use crate::placement::Placement;
use glam::DAffine3;

/// A bind pose is of this skeleton if each joint's scale in it is within this fraction of that at rest.
const SAME_SCALE: f64 = 0.01;

impl Model {
    /// Each node's local transform when the skins were bound, if they say. It is often a T or an A, where the rest
    /// pose is whatever the artist last looked at. Nodes that are no joints keep their rest.
    pub fn bind_pose(&self) -> Option<Vec<Placement>> {
        self.validate().ok()?;
        let skeleton = self.skeleton().ok()?;
        let rest = skeleton.worlds(skeleton.rest());
        // FBX binds a mesh where its node is, and glTF at the origin.
        [true, false].into_iter().find_map(|from_node| {
            let mut bound = vec![None; self.nodes.len()];
            for (node, skin) in
                self.nodes.iter().enumerate().filter_map(|(at, node)| Some((at, &self.skins[node.skin?])))
            {
                let mesh = if from_node { rest[node] } else { DAffine3::IDENTITY };
                skin.joints
                    .iter()
                    .zip(&*skin.inverse_binds)
                    .for_each(|(&joint, bind)| _ = bound[joint].get_or_insert(mesh * bind.inverse()));
            }
            bound.iter().any(Option::is_some).then(|| self.locals_for(&bound)).flatten()
        })
    }

    /// The local transforms that give some nodes these world transforms, unless that would scale one.
    fn locals_for(&self, wanted: &[Option<DAffine3>]) -> Option<Vec<Placement>> {
        let (mut locals, mut worlds) = (vec![], Vec::<DAffine3>::new());
        for (node, wanted) in self.nodes.iter().zip(wanted) {
            let (above, mut local) =
                (node.parent.map_or(DAffine3::IDENTITY, |parent| worlds[parent]), node.rest);
            if let (Some(wanted), Placement::Trs { translation, rotation, scale }) = (wanted, &mut local) {
                let growth;
                (growth, *rotation, *translation) =
                    (above.inverse() * *wanted * DAffine3::from_scale(scale.recip()))
                        .to_scale_rotation_translation();
                *rotation = rotation.normalize();
                (growth.abs_diff_eq(glam::DVec3::ONE, SAME_SCALE) && translation.is_finite()).then_some(())?;
            }
            worlds.push(above * local.to_affine());
            locals.push(local);
        }
        Some(locals)
    }
}
