//! Vertex attributes. All are written as floats, which need no extension and are always aligned.

use super::binary::Role;
use super::meshes::Stored;
use super::{Export, Key, key};
use crate::formats::error::{At, Fault, Result, look_up, require};
use crate::formats::gltf::accessors::{Element, are_finite, decode};
use crate::formats::gltf::carried::{Source, undecoded};
use crate::formats::gltf::document::{Accessor, Attributes, Shape};
use crate::formats::gltf::json::Whole;
use crate::formats::gltf::normals;
use crate::formats::gltf::sharing::gather;
use crate::formats::limits::Budget;
use crate::mesh::{MorphTarget, Primitive};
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

pub fn normals(export: &mut Export, attributes: &mut Attributes, primitive: &Primitive) -> Result<()> {
    let given = &*primitive.normals;
    set(export, attributes, "NORMAL", key("normals", given, given.len()), |export| {
        let mut all_unit =
            |normals: &[Vec3]| normals.iter().map(|&normal| unit(export, normal)).collect::<Option<Vec<_>>>();
        let mut unit = all_unit(given);
        if unit.is_none() {
            unit = all_unit(&Vec::from_iter(normals::repaired(primitive)));
            export.warn(normals::REPAIRED);
        }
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

/// `None` if it has no direction.
fn unit(export: &mut Export, direction: Vec3) -> Option<Vec3> {
    if (direction.length() - 1.0).abs() <= UNIT_TOLERANCE {
        return Some(direction);
    }
    // In f64, since the square of a very short or long one is beyond f32.
    let unit = direction.as_dvec3().try_normalize()?.as_vec3();
    export.warn("normals and tangents were scaled to unit length");
    Some(unit)
}

/// glTF lets a target displace only what its primitive, `base`, has.
pub fn morph_target(
    export: &mut Export,
    target: &MorphTarget,
    stored: Option<(Stored, &Attributes)>,
    base: &Attributes,
    primitive: &Primitive,
) -> Result<Attributes> {
    let mut attributes = Attributes::new();
    let lists = [
        ("POSITION", &target.positions, Role::PositionDisplacements),
        ("NORMAL", &target.normals, Role::Displacements),
    ];
    for (name, displacements, role) in lists.into_iter().filter(|(_, list, _)| !list.is_empty()) {
        if base.contains_key(name) {
            let write = |export: &mut Export| export.floats(displacements, role).map(Some);
            set(export, &mut attributes, name, key("displacements", &**displacements, role as usize), write)?;
        } else {
            export.leave_out("displacements of normals, on primitives that have no normals");
        }
    }
    if let Some((stored, listed)) = stored {
        carry(export, &mut attributes, stored, listed, Some(base), primitive)?;
    }
    // A target cannot be empty.
    if attributes.is_empty() {
        let vertices = primitive.positions.len();
        let write = |export: &mut Export| {
            export.floats(&vec![Vec3::ZERO; vertices], Role::PositionDisplacements).map(Some)
        };
        set(export, &mut attributes, "POSITION", ("zeros", 0, vertices), write)?;
    }
    Ok(attributes)
}

/// Copies those of the `listed` attributes that loading left undecoded, and labels all that were written.
/// With a `base`, they are displacements of it.
pub fn carry(
    export: &mut Export,
    attributes: &mut Attributes,
    stored: Stored,
    listed: &Attributes,
    base: Option<&Attributes>,
    primitive: &Primitive,
) -> Result<()> {
    let is_carried = |name: &str| base.is_some() || !DECORATIONS.contains(&name);
    let mut carried = Vec::from_iter(undecoded(listed).filter(|(name, _)| is_carried(name)));
    // So that TEXCOORD_9 comes before TEXCOORD_10.
    carried.sort_by_key(|(name, _)| name.len());
    for (name, &Whole(index)) in carried {
        let (purpose, shape, all) = match read_carried(export, stored, name, index, attributes, base) {
            Ok(found) => found,
            Err(fault) => {
                export.leave_out(format_args!("the attribute {name:?}: {}", fault.cause));
                continue;
            }
        };
        let key =
            stored.subset.map_or(key(purpose, stored.source, index), |subset| key(purpose, subset, index));
        set(export, attributes, name, key, |export| {
            let mut numbers = match stored.subset {
                Some(subset) => gather(&all, shape.components(), subset).collect(),
                None => all.to_vec(),
            };
            if purpose == TANGENTS {
                repair_tangents(export, &mut numbers, &primitive.normals);
            } else if !are_finite(&numbers) {
                export.warn(format!(
                    "numbers of the attribute {name:?} that are NaN or infinite were made zero"
                ));
                numbers.iter_mut().filter(|number| !number.is_finite()).for_each(|number| *number = 0.0);
            }
            if purpose == COLOURS {
                clamp_color(export, &mut numbers);
            }
            let role = if base.is_some() { Role::Displacements } else { Role::Attribute };
            export.numbers(&numbers, shape, role).map(Some)
        })?;
    }
    label(export, attributes, stored.source, listed);
    Ok(())
}

pub fn label(export: &mut Export, written: &Attributes, source: &Source, listed: &Attributes) {
    for (&written, &stored) in written.iter().filter_map(|(name, written)| Some((written, listed.get(name)?)))
    {
        export.label(written, source, stored);
    }
}

/// An attribute's purpose, its shape and the components of all its vertices, or why it cannot be saved.
fn read_carried(
    export: &mut Export,
    stored: Stored,
    name: &str,
    index: usize,
    written: &Attributes,
    base: Option<&Attributes>,
) -> Result<(&'static str, Shape, Arc<[f32]>)> {
    let accessor = look_up(&stored.source.document.accessors, index, "accessor")?;
    let (Whole(count), vertices) = (accessor.count, stored.vertices_in_file());
    require!(count == vertices, "it has a count of {count} for {vertices} vertices");
    let purpose = purpose(name, accessor.shape, base.is_some());
    let purpose = purpose.ok_or_else(|| Fault::invalid("its name or type is not standard"))?;
    let is_after_gap =
        |(kind, set): (&str, u32)| set > 0 && !written.contains_key(&format!("{kind}_{}", set - 1));
    require!(base.is_some() || !numbered(name).is_some_and(is_after_gap), "it lacks the set before it");
    require!(
        base.is_none_or(|base| base.contains_key(name)),
        "a morph target displaces it, but its primitive lacks it"
    );
    let decoded = export.decoded.entry(key("decoded", stored.source, index));
    Ok((purpose, accessor.shape, decoded.or_insert_with(|| numbers(stored.source, accessor)).clone()?))
}

const TANGENTS: &str = "tangents";
const COLOURS: &str = "colours";

/// What decides how an attribute is normalised, or `None` if glTF has no such attribute.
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

/// The components of an accessor of scalars or vectors.
fn numbers(source: &Source, accessor: &Accessor) -> Result<Arc<[f32]>> {
    fn read<T: Element>(source: &Source, accessor: &Accessor) -> Result<Arc<[f32]>> {
        Ok(bytemuck::cast_slice(&decode::<T>(accessor, &source.buffers, &Budget::new("decoded data"))?)
            .into())
    }
    match accessor.shape {
        Shape::Scalar => read::<f32>(source, accessor),
        Shape::Vec2 => read::<Vec2>(source, accessor),
        Shape::Vec3 => read::<Vec3>(source, accessor),
        _ => read::<Vec4>(source, accessor),
    }
}

pub fn clamp_color(export: &mut Export, channels: &mut [f32]) {
    if channels.iter().any(|channel| !(0.0..=1.0).contains(channel)) {
        export.warn("colours were clamped to lie between 0 and 1");
        channels.iter_mut().for_each(|channel| *channel = channel.clamp(0.0, 1.0));
    }
}

/// The fourth component is the handedness, which must be exactly ±1.
fn repair_tangents(export: &mut Export, numbers: &mut [f32], normals: &[Vec3]) {
    for (vertex, tangent) in numbers.as_chunks_mut::<4>().0.iter_mut().enumerate() {
        let direction = unit(export, Vec3::from_slice(tangent)).unwrap_or_else(|| {
            export.warn(
                "tangents that are zero, NaN or infinite were made anew, at right angles to their normals",
            );
            normals
                .get(vertex)
                .map_or(Vec3::Z, |normal| normal.normalize_or(Vec3::Z))
                .any_orthonormal_vector()
        });
        *tangent = direction.extend(if tangent[3] < 0.0 { -1.0 } else { 1.0 }).to_array();
    }
}
