//! How other libraries take a hierarchy from local transforms to matrices.

use crate::forest::Node;
use bevy_ecs::prelude::{ChildOf, DetectChangesMut, Entity, IntoSystem, System, World};
use bevy_transform::prelude::Transform;
use bevy_transform::systems::propagate_parent_transforms;
use glam::{Affine3A, DAffine3};
use nalgebra::{Matrix4, Quaternion, UnitDualQuaternion, UnitQuaternion};
use std::hint::black_box;

/// Flat arrays with parents first. Slot 0 holds the identity, so that roots need no branch.
fn flat_loop<Local, World: Copy>(
    nodes: &[Node],
    local: impl Fn(&Node) -> Local,
    identity: World,
    mut step: impl FnMut(usize, &World, &Local) -> World,
) -> impl FnMut() {
    let parents: Vec<u32> =
        nodes.iter().map(|node| node.parent.map_or(0, |parent| parent as u32 + 1)).collect();
    let locals: Vec<Local> = nodes.iter().map(local).collect();
    let mut worlds = vec![identity; nodes.len() + 1];
    move || {
        let worlds = black_box(&mut worlds[..]);
        for (index, (&parent, local)) in parents.iter().zip(black_box(&locals)).enumerate() {
            worlds[index + 1] = step(index, &worlds[parent as usize], local);
        }
    }
}

/// The baseline: translation, rotation and scale to a matrix, times the parent's.
pub fn glam_loop(nodes: &[Node]) -> impl FnMut() {
    let local = |node: &Node| (node.scale, node.rotation, node.translation);
    flat_loop(nodes, local, Affine3A::IDENTITY, |_, parent, &(scale, rotation, translation)| {
        parent * Affine3A::from_scale_rotation_translation(scale, rotation, translation)
    })
}

/// The same loop on locals that are matrices already.
pub fn glam_matrices(nodes: &[Node]) -> impl FnMut() {
    flat_loop(nodes, Node::affine, Affine3A::IDENTITY, |_, parent, local| parent * local)
}

/// The baseline in `f64`. It leaves its matrices in `f64`, and so does less than we do.
pub fn glam_loop_f64(nodes: &[Node]) -> impl FnMut() {
    let local = |node: &Node| (node.scale.as_dvec3(), node.rotation.as_dquat(), node.translation.as_dvec3());
    flat_loop(nodes, local, DAffine3::IDENTITY, |_, parent, &(scale, rotation, translation)| {
        parent * DAffine3::from_scale_rotation_translation(scale, rotation, translation)
    })
}

/// Dual quaternions reduced to matrices. They hold no scale, so this does less than the others.
pub fn nalgebra_dual_quaternions(nodes: &[Node]) -> impl FnMut() {
    let local = |node: &Node| {
        let rotation = UnitQuaternion::new_unchecked(Quaternion::from(node.rotation.to_array()));
        UnitDualQuaternion::from_parts(node.translation.to_array().into(), rotation)
    };
    let mut matrices = vec![Matrix4::identity(); nodes.len()];
    flat_loop(nodes, local, UnitDualQuaternion::identity(), move |index, parent, local| {
        let world = parent * local;
        matrices[index] = world.to_homogeneous();
        world
    })
}

fn bevy_local(node: &Node) -> Transform {
    let mut local = Transform::from_translation(node.translation.to_array().into());
    (local.rotation.x, local.rotation.y, local.rotation.z, local.rotation.w) = node.rotation.into();
    local.with_scale(node.scale.to_array().into())
}

/// Only bevy's propagation system runs. Its search for static subtrees would add time, as nothing here is static.
fn bevy_scene(nodes: &[Node]) -> (World, Vec<Entity>, impl System<In = (), Out = ()> + use<>) {
    let mut world = World::new();
    let mut entities: Vec<Entity> = vec![];
    for node in nodes {
        entities.push(match node.parent {
            Some(parent) => world.spawn((bevy_local(node), ChildOf(entities[parent]))).id(),
            None => world.spawn(bevy_local(node)).id(),
        });
    }
    let mut propagate = IntoSystem::into_system(propagate_parent_transforms);
    propagate.initialize(&mut world);
    (world, entities, propagate)
}

/// Spawns every node, and propagates once.
pub fn bevy_build(nodes: &[Node]) {
    let (mut world, _, mut propagate) = bevy_scene(nodes);
    propagate.run((), &mut world).unwrap();
}

/// Touching just the roots is bevy's cheapest way to recompose everything.
pub fn bevy_update(nodes: &[Node]) -> impl FnMut() {
    let (mut world, entities, mut propagate) = bevy_scene(nodes);
    let roots: Vec<Entity> = nodes
        .iter()
        .zip(entities)
        .filter(|(node, _)| node.parent.is_none())
        .map(|(_, entity)| entity)
        .collect();
    move || {
        roots.iter().for_each(|&root| world.get_mut::<Transform>(root).unwrap().set_changed());
        propagate.run((), &mut world).unwrap();
    }
}

/// Writes every local transform by its entity, through a query, and then propagates.
pub fn bevy_set_and_update(nodes: &[Node]) -> impl FnMut() {
    let (mut world, entities, mut propagate) = bevy_scene(nodes);
    let locals: Vec<Transform> = nodes.iter().map(bevy_local).collect();
    let mut query = world.query::<&mut Transform>();
    move || {
        let mut transforms = query.query_mut(&mut world);
        for (&entity, &local) in entities.iter().zip(&locals) {
            *transforms.get_mut(entity).unwrap() = local;
        }
        propagate.run((), &mut world).unwrap();
    }
}
