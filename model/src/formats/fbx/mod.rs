//! Autodesk's FBX, through ufbx, which converts it to metres with y up, and bakes its pivots, layers and ways
//! of inheriting scale into plain nodes and keys. It opens no file itself.

mod clips;
mod materials;
mod meshes;

use super::error::{At, Fault, LoadErrorKind, Result, require};
use super::limits::{Budget, check_node_count};
use super::normalize;
use super::resources::Input;
use crate::model::{ImportChanges, Model, ModelNode};
use crate::placement::Placement;
use glam::{DQuat, DVec3};
use meshes::Meshes;

pub fn read(Input { bytes, resources, .. }: Input) -> Result<Model> {
    let decoded = Budget::new("decoded data");
    let options = ufbx::LoadOpts {
        file_format: ufbx::FileFormat::Fbx,
        temp_allocator: allocator(&decoded),
        result_allocator: allocator(&decoded),
        target_axes: ufbx::CoordinateAxes::right_handed_y_up(),
        target_unit_meters: 1.0,
        space_conversion: ufbx::SpaceConversion::ModifyGeometry,
        geometry_transform_handling: ufbx::GeometryTransformHandling::ModifyGeometry,
        inherit_mode_handling: ufbx::InheritModeHandling::HelperNodes,
        clean_skin_weights: true,
        use_blender_pbr_material: true,
        ..Default::default()
    };
    let scene = ufbx::load_memory(&bytes, options).map_err(fault)?;
    drop(bytes);
    check_node_count(scene.nodes.len())?;
    require!(
        scene.nodes.len() > 1 || !scene.anim_stacks.is_empty(),
        "it has no nodes: it may be cut short, or no FBX file"
    );

    // ufbx lists parents first, after a root of its own that is the identity unless it mirrors.
    let mut model = Model { up: Some(DVec3::Y), ..Model::default() };
    let rest = |node: &ufbx::Node, changes: &mut ImportChanges| {
        placement(&node.local_transform, changes).at(format_args!("node {:?}", node.element.name))
    };
    let skipped = usize::from(rest(&scene.root_node, &mut model.changes)? == Placement::default());
    let slots = Slots { skipped };
    let mut meshes = Meshes::new(resources, &decoded, slots);
    for node in (&scene.nodes).into_iter().skip(skipped) {
        let index = model.nodes.len();
        let mut own = ModelNode {
            index,
            name: Some(node.element.name.to_string()).filter(|name| !name.is_empty()),
            parent: node.parent.as_ref().and_then(|parent| slots.of(parent.element.typed_id)),
            rest: rest(node, &mut model.changes)?,
            // In FBX that hides only the node itself, but here it would hide all below it too.
            hidden: !node.visible && node.mesh.is_some() && node.children.is_empty(),
            ..ModelNode::default()
        };
        meshes.give(&mut own, node, &mut model).at(format_args!("the mesh of {:?}", node.element.name))?;
        model.nodes.push(own);
    }
    for stack in &scene.anim_stacks {
        let clip = clips::read(&scene, stack, slots, &decoded, &mut model)
            .at(format_args!("take {:?}", stack.element.name))?;
        model.clips.extend(clip);
    }
    let unread = [
        ("cameras", scene.cameras.len()),
        ("lights", scene.lights.len()),
        ("NURBS surfaces", scene.nurbs_surfaces.len()),
    ];
    let unread = unread.into_iter().filter(|&(_, count)| count > 0);
    model.warnings.extend(unread.map(|(what, _)| format!("left out: the file's {what}")));
    model.warnings.extend(scene.metadata.warnings.iter().map(|warning| warning.description.to_string()));
    Ok(if scene.meshes.is_empty() { model.with_armatures() } else { model })
}

/// From ufbx's number for a node to its place in the model.
#[derive(Clone, Copy)]
struct Slots {
    skipped: usize,
}

impl Slots {
    fn of(self, id: u32) -> Option<usize> {
        (id as usize).checked_sub(self.skipped)
    }
}

fn allocator(budget: &Budget) -> ufbx::AllocatorOpts {
    // Zero would mean no limit.
    ufbx::AllocatorOpts { memory_limit: (budget.left() / 2).max(1) as usize, ..Default::default() }
}

fn fault(error: ufbx::Error) -> Fault {
    use ufbx::ErrorType::{MemoryLimit, OutOfMemory, TruncatedFile, UnsupportedVersion};
    match error.type_ {
        MemoryLimit | OutOfMemory => {
            Fault::new(LoadErrorKind::TooLarge, "its data exceeds the limit of 1 GiB for FBX")
        }
        UnsupportedVersion => Fault::new(LoadErrorKind::Unsupported, &error.description),
        TruncatedFile => Fault::invalid("the FBX file is cut short"),
        _ => Fault::invalid(format_args!("it is no sound FBX file: {}", error.description)),
    }
}

fn vector(&ufbx::Vec3 { x, y, z }: &ufbx::Vec3) -> DVec3 {
    DVec3::new(x, y, z)
}

fn quaternion(&ufbx::Quat { x, y, z, w }: &ufbx::Quat) -> DQuat {
    DQuat::from_xyzw(x, y, z, w)
}

fn placement(transform: &ufbx::Transform, changes: &mut ImportChanges) -> Result<Placement> {
    let (translation, rotation, scale) =
        (vector(&transform.translation), quaternion(&transform.rotation), vector(&transform.scale));
    require!(
        translation.as_vec3().is_finite() && rotation.is_finite() && scale.as_vec3().is_finite(),
        "its transform is not finite"
    );
    Ok(Placement::Trs {
        translation,
        rotation: normalize::rotation(rotation, changes)?,
        scale: normalize::scale(scale, changes),
    })
}
