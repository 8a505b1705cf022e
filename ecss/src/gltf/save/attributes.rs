//! Vertex attributes. All are written as floats, which need no extension and are always aligned.

use super::binary::Role;
use super::{Export, Key, add, key};
use crate::file::error::{At, Result, look_up, require};
use crate::file::limits::Budget;
use crate::gltf::accessors::{Element, decode};
use crate::gltf::carried::{Source, undecoded};
use crate::gltf::document::{Accessor, Attributes, ComponentType, Shape};
use crate::gltf::json::Whole;
use crate::{MorphTarget, Primitive};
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
    let [first, second, color] = DECORATIONS;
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
        set(export, attributes, color, key("own colours", &**colors, 0), |export| {
            write_colors(export, colors)
        })?;
    }
    Ok(())
}

fn write_colors(export: &mut Export, colors: &[Vec4]) -> Result<Option<Whole>> {
    let mut colors = colors.to_vec();
    clamp_color(export, bytemuck::cast_slice_mut(&mut colors));
    if colors.iter().any(|color| color.w != 1.0) {
        return export.floats(&colors, Role::Attribute).map(Some);
    }
    let rgb: Vec<Vec3> = colors.into_iter().map(Vec4::truncate).collect();
    export.floats(&rgb, Role::Attribute).map(Some)
}

fn unit(export: &mut Export, direction: Vec3) -> Option<Vec3> {
    if (direction.length() - 1.0).abs() <= UNIT_TOLERANCE {
        return Some(direction);
    }
    // In f64, since the square of a very short or long one is beyond f32.
    let unit = direction.as_dvec3().try_normalize().map(|unit| unit.as_vec3());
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
    let mut carried = Vec::from_iter(
        undecoded(stored).filter(|(name, _)| base.is_none_or(|base| base.contains_key(*name))),
    );
    // So that TEXCOORD_9 comes before TEXCOORD_10.
    carried.sort_by_key(|(name, _)| name.len());
    for (name, &Whole(index)) in carried {
        let accessor = look_up(&source.document.accessors, index, "accessor").at(name)?;
        let Whole(count) = accessor.count;
        require!(count == vertices, "{name} has a count of {count} for {vertices} vertices");
        let Some(purpose) = purpose(name, accessor.shape, base.is_some()) else {
            export.leave_out(format_args!("the attribute {name:?}, whose name or type is not standard"));
            continue;
        };
        if base.is_none() && DECORATIONS.contains(&name.as_str()) {
            // The primitive lacks it because it was taken off, or because of a fault, which this finds.
            if !attributes.contains_key(name) {
                let check = |_: &mut Export| numbers(source, accessor).map(|_| None);
                export.once(key("taken off", source, index), check).at(name)?;
            }
            continue;
        }
        let is_after_gap =
            |(kind, set): (&str, u32)| set > 0 && !attributes.contains_key(&format!("{kind}_{}", set - 1));
        if base.is_none() && numbered(name).is_some_and(is_after_gap) {
            export.leave_out(format_args!("the attribute {name:?}, which lacks the set before it"));
            continue;
        }
        set(export, attributes, name, key(purpose, source, index), |export| {
            if purpose == TANGENTS {
                return tangents(export, &read(source, accessor)?);
            }
            let mut numbers = numbers(source, accessor)?;
            if purpose == COLOURS {
                clamp_color(export, &mut numbers);
            }
            let (shape, count) = (accessor.shape, accessor.count.0);
            let view = export.view(bytemuck::cast_slice(&numbers), Role::Attribute)?;
            Ok(Some(add(
                &mut export.document.accessors,
                Accessor::new(view, ComponentType::F32, count, shape),
            )))
        })?;
    }
    Ok(())
}

const TANGENTS: &str = "tangents";
const COLOURS: &str = "colours";

/// What decides how an attribute is tidied, or `None` if glTF has no such attribute.
fn purpose(name: &str, shape: Shape, is_displacement: bool) -> Option<&'static str> {
    let kind = numbered(name).map(|(kind, _)| kind);
    match (name, kind, shape, is_displacement) {
        ("TANGENT", _, Shape::Vec4, false) => Some(TANGENTS),
        (_, Some("COLOR"), Shape::Vec3 | Shape::Vec4, false) => Some(COLOURS),
        ("TANGENT", _, Shape::Vec3, true)
        | (_, Some("COLOR"), Shape::Vec3 | Shape::Vec4, true)
        | (_, Some("TEXCOORD"), Shape::Vec2, _) => Some("attribute"),
        (_, _, Shape::Scalar | Shape::Vec2 | Shape::Vec3 | Shape::Vec4, _) if name.starts_with('_') => {
            Some("attribute")
        }
        _ => None,
    }
}

/// The two parts of a name such as `COLOR_1`.
fn numbered(name: &str) -> Option<(&str, u32)> {
    let (kind, digits) = name.split_once('_').filter(|(kind, _)| !kind.is_empty())?;
    digits.parse().ok().filter(|set: &u32| set.to_string() == digits).map(|set| (kind, set))
}

fn read<T: Element>(source: &Source, accessor: &Accessor) -> Result<Arc<[T]>> {
    decode(accessor, &source.buffers, &Budget::new("decoded data"))
}

/// The components of an accessor of scalars or vectors.
fn numbers(source: &Source, accessor: &Accessor) -> Result<Vec<f32>> {
    Ok(match accessor.shape {
        Shape::Scalar => read::<f32>(source, accessor)?.to_vec(),
        Shape::Vec2 => bytemuck::cast_slice(&read::<Vec2>(source, accessor)?).to_vec(),
        Shape::Vec3 => bytemuck::cast_slice(&read::<Vec3>(source, accessor)?).to_vec(),
        _ => bytemuck::cast_slice(&read::<Vec4>(source, accessor)?).to_vec(),
    })
}

pub fn clamp_color(export: &mut Export, channels: &mut [f32]) {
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
