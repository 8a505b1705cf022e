//! Materials, as ufbx maps each program's own to physically based ones, and their textures.

use crate::formats::error::At;
use crate::formats::images::{Place, StoredImage};
use crate::formats::resources::Resources;
use crate::material::image::{Image, ImageError};
use crate::material::texture::{Texture, Textures, Wrap};
use crate::material::{Alpha, Look, Material};
use glam::{DVec3, Vec2, Vec3};
use std::collections::HashMap;
use std::sync::Arc;

pub struct Materials {
    resources: Resources,
    /// By ufbx's number for each file.
    images: HashMap<u32, Arc<Image>>,
}

impl Materials {
    pub fn new(resources: Resources) -> Self {
        Self { resources, images: HashMap::new() }
    }

    pub fn look(
        &mut self,
        ufbx::Material { pbr, .. }: &ufbx::Material,
        mesh: &ufbx::Mesh,
        warnings: &mut Vec<String>,
    ) -> Look {
        let [base_color, emissive, normal] = [&pbr.base_color, &pbr.emission_color, &pbr.normal_map]
            .map(|map| self.texture(map, mesh, warnings).map(Arc::new));
        let unread = [&pbr.roughness, &pbr.metalness, &pbr.specular_color, &pbr.ambient_occlusion];
        if unread.iter().any(|map| map.texture.is_some()) {
            warnings.push("left out: textures other than those of colour, emission and normals".into());
        }
        let number = |map: &ufbx::MaterialMap, default: f32| {
            Some(map.value_vec4.x as f32)
                .filter(|number| map.has_value && number.is_finite())
                .unwrap_or(default)
        };
        // A texture takes the place of its colour.
        let color = |map: &ufbx::MaterialMap, texture: &Option<_>, default: Vec3| {
            let own = DVec3::new(map.value_vec4.x, map.value_vec4.y, map.value_vec4.z).as_vec3();
            if texture.is_some() {
                Vec3::ONE
            } else if map.has_value && own.is_finite() {
                own.max(Vec3::ZERO)
            } else {
                default
            }
        };
        let (plain, opacity) = (Material::default(), number(&pbr.opacity, 1.0).clamp(0.0, 1.0));
        let material = Material {
            base_color: (color(&pbr.base_color, &base_color, Vec3::ONE) * number(&pbr.base_factor, 1.0))
                .clamp(Vec3::ZERO, Vec3::ONE)
                .extend(opacity),
            alpha: if opacity < 1.0 || pbr.opacity.texture.is_some() { Alpha::Blend } else { Alpha::Opaque },
            emissive: (color(&pbr.emission_color, &emissive, Vec3::ZERO) * number(&pbr.emission_factor, 1.0))
                .clamp(Vec3::ZERO, Vec3::MAX),
            metallic: number(&pbr.metalness, plain.metallic).clamp(0.0, 1.0),
            roughness: number(&pbr.roughness, plain.roughness).clamp(0.0, 1.0),
            ..plain
        };
        Look { material, textures: Textures { base_color, emissive, normal, ..Textures::default() } }
    }

    fn texture(
        &mut self,
        map: &ufbx::MaterialMap,
        mesh: &ufbx::Mesh,
        warnings: &mut Vec<String>,
    ) -> Option<Texture> {
        let own = map.texture.as_ref()?.file_textures.first().filter(|own| own.has_file)?;
        let image =
            self.images.entry(own.file_index).or_insert_with(|| image(own, &self.resources, warnings));
        let mut texture = Texture::new(Arc::clone(image));
        texture.uv_set = usize::from(
            mesh.uv_sets.get(1).is_some_and(|second| !own.uv_set.is_empty() && *second.name == *own.uv_set),
        );
        texture.sampler.wrap = [own.wrap_u, own.wrap_v]
            .map(|wrap| if wrap == ufbx::WrapMode::Clamp { Wrap::Clamp } else { Wrap::Repeat });
        let ufbx::Transform { translation, scale, .. } = own.uv_transform;
        let [scale, offset] = [scale, translation].map(|vector| Vec2::new(vector.x as f32, vector.y as f32));
        Some(if own.has_uv_transform && scale.is_finite() && offset.is_finite() {
            texture.with_v_up(scale, offset)
        } else {
            texture
        })
    }
}

/// An image that is in the file, or else at its path, or else beside the file: the path is often the artist's own.
fn image(texture: &ufbx::Texture, resources: &Resources, warnings: &mut Vec<String>) -> Arc<Image> {
    let path = [&texture.relative_filename, &texture.absolute_filename]
        .into_iter()
        .find(|path| !path.is_empty())
        .map_or("", |path| path);
    let name = path.rsplit(['/', '\\']).next().unwrap_or_default();
    let place = if !texture.content.is_empty() {
        Place::View((Arc::new(texture.content.to_vec()), 0..texture.content.len()))
    } else if resources.find_file(path).is_ok() {
        Place::Path(path.into(), resources.clone())
    } else {
        if let Err(fault) = resources.find_file(name).at(format_args!("{name:?}")) {
            warnings.push(ImageError::Missing { name: name.into(), cause: fault.cause }.to_string());
        }
        Place::Path(name.into(), resources.clone())
    };
    Arc::new(Image::stored(name.to_owned(), StoredImage { name: None, extras: None, place }))
}
