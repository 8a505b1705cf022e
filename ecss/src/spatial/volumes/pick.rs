//! The first triangle along a ray.

use super::box_tree::nearer;
use super::error::VolumeError;
use super::extent::{Extent, rest_corners};
use super::fitted::FittedVolumes;
use super::ray::Ray;
use crate::spatial::posture::Posture;
use glam::DVec3;
use hecs::Entity;
use motorcade_model::{MeshError, Primitive, Topology};

/// Where a ray meets a mesh.
///
/// ```
/// # use motorcade_ecss::{Ray, Scene, Shape, Volumes};
/// # use motorcade_ga::{Transform, pga::Motor};
/// let mut scene = Scene::new();
/// let floor = scene.spawn(Motor::<f32>::identity())?;
/// scene.insert(floor, (Shape::Plane { width: 4.0, depth: 4.0 }.mesh([1.0; 3])?,))?;
/// scene.update();
///
/// let down = Ray::new([-1.0, 3.0, -1.0], [0.0, -1.0, 0.0])?;
/// let hit = Volumes::new().fit(&scene)?.pick(&down)?.expect("the floor is below");
/// assert_eq!((hit.entity, hit.triangle, hit.point.y), (floor, 1, 0.0));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hit {
    /// The entity that has the mesh.
    pub entity: Entity,
    /// An index into the mesh's primitives.
    pub primitive: usize,
    /// The triangle, whose corners are the primitive's indices from three times this.
    pub triangle: usize,
    /// How far along the ray, in world units.
    pub distance: f64,
    /// The point, in world space.
    pub point: DVec3,
}

impl FittedVolumes<'_> {
    /// The nearest triangle that `ray` meets, from either side, after morphing and skinning.
    pub fn pick(&self, ray: &Ray) -> Result<Option<Hit>, VolumeError> {
        self.pick_among(ray, |_| true)
    }

    /// Like [`pick`](Self::pick), but the ray passes through entities that are not `wanted`.
    pub fn pick_among(&self, ray: &Ray, wanted: impl Fn(Entity) -> bool) -> Result<Option<Hit>, VolumeError> {
        let measure = |entity| if wanted(entity) { self.hit_on(entity, ray) } else { Ok(None) };
        Ok(self.volumes.tree.nearest(|bounds| ray.enters(bounds), measure)?.map(|(_, hit)| hit))
    }

    fn hit_on(&self, entity: Entity, ray: &Ray) -> Result<Option<(f64, Hit)>, VolumeError> {
        let (mesh, weights, skin) = self.geometry.get(entity).expect("only meshes have boxes");
        let (mut joints, mut best) = (vec![], None);
        let posture = Posture::new(self.scene, entity, weights, skin, &mut joints)?;
        for (index, (primitive, extent)) in
            mesh.primitives.iter().zip(self.volumes.extents.of(mesh)).enumerate()
        {
            let first = first_triangle(ray, primitive, extent, &posture);
            if let Some((distance, triangle)) = first.map_err(|cause| VolumeError::Mesh(entity, cause))? {
                let hit = Hit { entity, primitive: index, triangle, distance, point: ray.at(distance) };
                best = nearer(best, Some((distance, hit)));
            }
        }
        Ok(best)
    }
}

/// The distance to the nearest triangle of a primitive, and its number.
fn first_triangle(
    ray: &Ray,
    primitive: &Primitive,
    extent: &Extent,
    posture: &Posture,
) -> Result<Option<(f64, usize)>, MeshError> {
    if primitive.topology != Topology::Triangles {
        return Ok(None);
    }
    if posture.deforms(primitive) {
        let positions = posture.positions(primitive)?;
        let triangles = primitive.indices.as_chunks().0.iter().zip(0..);
        let hits = triangles.map(|(corners, triangle)| {
            Some((ray.meets(corners.map(|index| positions[index as usize]))?, triangle))
        });
        return Ok(hits.fold(None, nearer));
    }
    // The boxes go to the ray, and not the ray to the boxes, because a transform that flattens has no inverse.
    let world = &posture.world;
    let measure = |triangle| {
        let corners = rest_corners(primitive, triangle).map(|corner| world.transform_point3(corner));
        Ok(ray.meets(corners).map(|distance| (distance, triangle)))
    };
    extent.triangles(primitive).nearest(|bounds| ray.enters(&bounds.transformed(world)), measure)
}
