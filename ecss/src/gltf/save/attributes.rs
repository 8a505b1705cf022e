//! Vertex attributes. All are written as floats, which need no extension and are always aligned.

use super::binary::Role;
use super::{Export, Key, key};
use crate::file::error::{At, Result, look_up, require};
use crate::file::limits::Budget;
use crate::gltf::accessors::{Element, decode};
use crate::gltf::carried::{Source, undecoded};
use crate::gltf::document::{Accessor, Attributes, Shape};
use crate::gltf::json::Whole;
use crate::{MorphTarget, Primitive};
use bytemuck::Pod;
use glam::{Vec2, Vec3, Vec4};
use std::sync::Arc;

/// How far a direction's length may be from one and stay as it is. Validators allow a little more.
const UNIT_TOLERANCE: f32 = 5e-3;

fn set(
    export: &mut Export,
    attributes: &mut Attributes,
    name: &str,
    key: Key,
    write: impl FnOnce(&mut Export) -> Result<Option<Whole>>,
) -> Result<()> {
    attributes.extend(export.once(key, write).at(name)?.map(|accessor| (name.to_owned(), accessor)));
    Ok(())
}

pub fn positions(export: &mut Export, attributes: &mut Attributes, positions: &[Vec3]) -> Result<()> {
    set(export, attributes, "POSITION", key("positions", positions, 0), |export| {
        export.floats(positions, Role::Positions).map(Some)
    })
}

pub fn normals(export: &mut Export, attributes: &mut Attributes, normals: &[Vec3]) -> Result<()> {
    set(export, attributes, "NORMAL", key("normals", normals, normals.len()), |export| {
        let unit: Option<Vec<Vec3>> = normals.iter().map(|&normal| unit(export, normal)).collect();
        unit.filter(|unit| !unit.is_empty()).map(|unit| export.floats(&unit, Role::Attribute)).transpose()
    })
}

/// The attributes that a [`Primitive`] holds for drawing. What it holds is saved, and not what its file did.
const DECORATIONS: [&str; 3] = ["TEXCOORD_0", "TEXCOORD_1", "COLOR_0"];

pub fn decorations(export: &mut Export, attributes: &mut Attributes, primitive: &Primitive) -> Result<()> {
    let Primitive { positions, uvs, colors, .. } = primitive;
    let [first, second, colour] = DECORATIONS;
    let fits = |export: &mut Export, count: usize| {
        if count != 0 && count != positions.len() {
            export.leave_out("texture coordinates and colours that do not match their vertices in number");
        }
        count == positions.len()
    };
    // Sets are numbered with no gaps, so a second that stands alone is also the first.
    let sets = [(first, &uvs[usize::from(uvs[0].is_empty())]), (second, &uvs[1])];
    for (name, uvs) in sets {
        if fits(export, uvs.len()) {
            let write = |export: &mut Export| export.floats(uvs, Role::Attribute).map(Some);
            set(export, attributes, name, key("coordinates", &**uvs, 0), write)?;
        }
    }
    if fits(export, colors.len()) {
        set(export, attributes, colour, key("own colours", &**colors, 0), |export| colours(export, colors))?;
    }
    Ok(())
}

fn colours(export: &mut Export, colours: &[Vec4]) -> Result<Option<Whole>> {
    let mut colours = colours.to_vec();
    clamp_colour(export, bytemuck::cast_slice_mut(&mut colours));
    if colours.iter().any(|colour| colour.w != 1.0) {
        return export.floats(&colours, Role::Attribute).map(Some);
    }
    let rgb: Vec<Vec3> = colours.into_iter().map(Vec4::truncate).collect();
    export.floats(&rgb, Role::Attribute).map(Some)
}

fn unit(export: &mut Export, direction: Vec3) -> Option<Vec3> {
    if (direction.length() - 1.0).abs() <= UNIT_TOLERANCE {
        return Some(direction);
    }
    let unit = direction.try_normalize();
    match unit {
        Some(_) => export.warn("normals and tangents were scaled to unit length"),
        None => export.leave_out("lists of normals or tangents in which one has no direction"),
    }
    unit
}

/// glTF lets a target displace only what its primitive, `base`, has.
pub fn morph_target(
    export: &mut Export,
    target: &MorphTarget,
    stored: Option<(&Source, &Attributes)>,
    base: &Attributes,
    vertices: usize,
) -> Result<Attributes> {
    let mut attributes = Attributes::new();
    if !target.positions.is_empty() {
        positions(export, &mut attributes, &target.positions)?;
    }
    if !target.normals.is_empty() && base.contains_key("NORMAL") {
        let write = |export: &mut Export| export.floats(&target.normals, Role::Attribute).map(Some);
        set(export, &mut attributes, "NORMAL", key("normal displacements", &*target.normals, 0), write)?;
    }
    if let Some((source, stored)) = stored {
        carry(export, &mut attributes, source, stored, Some(base), vertices)?;
    }
    // A target cannot be empty.
    if attributes.is_empty() {
        let write =
            |export: &mut Export| export.floats(&vec![Vec3::ZERO; vertices], Role::Positions).map(Some);
        set(export, &mut attributes, "POSITION", ("zeros", 0, vertices), write)?;
    }
    Ok(attributes)
}

/// Copies the attributes that loading left undecoded. With a `base`, they are displacements of it.
pub fn carry(
    export: &mut Export,
    attributes: &mut Attributes,
    source: &Source,
    stored: &Attributes,
    base: Option<&Attributes>,
    vertices: usize,
) -> Result<()> {
    for (name, &Whole(index)) in
        undecoded(stored).filter(|(name, _)| base.is_none_or(|base| base.contains_key(*name)))
    {
        let accessor = look_up(&source.document.accessors, index, "accessor").at(name)?;
        let Whole(count) = accessor.count;
        require!(count == vertices, "{name} has a count of {count} for {vertices} vertices");
        let purpose = match (name.split('_').next(), accessor.shape, base) {
            (Some("TANGENT"), Shape::Vec4, None) => "tangents",
            (Some("COLOR"), Shape::Vec3 | Shape::Vec4, None) => "colours",
            (Some("TANGENT"), Shape::Vec3, Some(_))
            | (Some("COLOR"), Shape::Vec3 | Shape::Vec4, Some(_))
            | (Some("TEXCOORD"), Shape::Vec2, _)
            | (Some(""), Shape::Scalar | Shape::Vec2 | Shape::Vec3 | Shape::Vec4, _) => "attribute",
            _ => {
                export.leave_out(format_args!("the attribute {name:?}, whose name or type is not standard"));
                continue;
            }
        };
        if base.is_none() && DECORATIONS.contains(&name.as_str()) {
            // The primitive lacks it because it was taken off, or because of a fault, which this finds.
            if !attributes.contains_key(name) {
                match accessor.shape {
                    Shape::Vec2 => read::<Vec2>(source, accessor).map(drop),
                    Shape::Vec3 => read::<Vec3>(source, accessor).map(drop),
                    _ => read::<Vec4>(source, accessor).map(drop),
                }
                .at(name)?;
            }
            continue;
        }
        set(export, attributes, name, key(purpose, source, index), |export| {
            match (purpose, accessor.shape) {
                ("tangents", _) => tangents(export, &read(source, accessor)?),
                (_, Shape::Scalar) => copy::<f32>(export, source, accessor, false),
                (_, Shape::Vec2) => copy::<Vec2>(export, source, accessor, false),
                (_, Shape::Vec3) => copy::<Vec3>(export, source, accessor, purpose == "colours"),
                _ => copy::<Vec4>(export, source, accessor, purpose == "colours"),
            }
        })?;
    }
    Ok(())
}

fn read<T: Element>(source: &Source, accessor: &Accessor) -> Result<Arc<[T]>> {
    decode(accessor, &source.buffers, &Budget::new("decoded data"))
}

fn copy<T: Element + Pod>(
    export: &mut Export,
    source: &Source,
    accessor: &Accessor,
    is_colour: bool,
) -> Result<Option<Whole>> {
    let mut elements = read::<T>(source, accessor)?;
    let numbers: &mut [f32] = bytemuck::cast_slice_mut(Arc::make_mut(&mut elements));
    if is_colour {
        clamp_colour(export, numbers);
    }
    export.floats(&elements, Role::Attribute).map(Some)
}

pub fn clamp_colour(export: &mut Export, channels: &mut [f32]) {
    if channels.iter().any(|channel| !(0.0..=1.0).contains(channel)) {
        export.warn("colours were clamped to lie between 0 and 1");
        channels.iter_mut().for_each(|channel| *channel = channel.clamp(0.0, 1.0));
    }
}

/// The fourth component is the handedness, which must be exactly ±1.
fn tangents(export: &mut Export, tangents: &[Vec4]) -> Result<Option<Whole>> {
    let tidy = |tangent: &Vec4| Some(unit(export, tangent.truncate())?.extend(tangent.w.signum()));
    let tidied: Option<Vec<Vec4>> = tangents.iter().map(tidy).collect();
    tidied.map(|tangents| export.floats(&tangents, Role::Attribute)).transpose()
}
