// What every shader knows. Positions have the world's axes, but are measured from the eye, so that a scene
// far from the origin keeps its detail. Colours are linear; the target encodes them as sRGB.

struct Camera {
    clip_from_eye: mat4x4f,
    // From a point (x, y, 1) of the picture to the near plane.
    near_from_clip: mat3x3f,
    // The way that the eye looks.
    ahead: vec3f,
    // How many pictures the shadow map holds: 2 for a directional light, 6 for another, 0 for none.
    shadow_faces: u32,
    // The eye's place in the world, rounded to f32, and what that rounding left out.
    eye: vec3f,
    // Which face a shadow pass draws.
    shadow_face: u32,
    eye_remainder: vec3f,
    // The side of one face, in texels.
    shadow_side: f32,
    // Three rows. The main light is at the origin of this space, or infinitely far along its z axis.
    shadow_from_eye: mat3x4f,
}

@group(0) @binding(0) var<uniform> camera: Camera;

// Only perspective divides by distance.
fn is_orthographic() -> bool {
    return camera.clip_from_eye[3].w != 0.0;
}

// A vertex in the world. `handedness` is negative if a mirror took it there.
struct Placed {
    position: vec3f,
    normal: vec3f,
    handedness: f32,
}

// Subtracting nearby floats is exact, so do this to a translation before adding anything small to it.
fn from_eye(world_position: vec3f) -> vec3f {
    // WGSL may reassociate, which would round the remainder away. It cannot do so across a `max`.
    return max(world_position - camera.eye, vec3f(-3e38)) - camera.eye_remainder;
}

// Moves a vertex by the three rows of an affine matrix.
//
// Normals go by the inverse transpose, which is the matrix of cofactors over the determinant.
// A direction needs only the determinant's sign, so this also works for a matrix that flattens.
fn by_matrix(rows: mat3x4f, position: vec3f, normal: vec3f) -> Placed {
    let size = largest(abs(rows[0].xyz) + abs(rows[1].xyz) + abs(rows[2].xyz));
    let x = rows[0].xyz / size;
    let y = rows[1].xyz / size;
    let z = rows[2].xyz / size;
    let cofactors = mat3x3f(cross(y, z), cross(z, x), cross(x, y));
    // Rounding gives a flattening matrix a tiny determinant of either sign.
    let terms = x * cofactors[0];
    let handedness = select(1.0, -1.0, dot(terms, vec3f(1.0)) < -1e-6 * largest(abs(terms)));
    return Placed(vec4f(position, 1.0) * rows, handedness * direction(normal * cofactors), handedness);
}

// The same, for a matrix that is not yet measured from the eye.
fn by_world_matrix(rows: mat3x4f, position: vec3f, normal: vec3f) -> Placed {
    let t = from_eye(vec3f(rows[0].w, rows[1].w, rows[2].w));
    let moved = mat3x4f(vec4f(rows[0].xyz, t.x), vec4f(rows[1].xyz, t.y), vec4f(rows[2].xyz, t.z));
    return by_matrix(moved, position, normal);
}

// `normalize`, for vectors whose squares would overflow or underflow. Zero stays zero.
fn direction(v: vec3f) -> vec3f {
    let scaled = v / largest(abs(v));
    return scaled / max(length(scaled), 1e-6);
}

// Never zero, so that it can divide.
fn largest(v: vec3f) -> f32 {
    return max(max(v.x, v.y), max(v.z, 1e-36));
}

// Integers in the same order as the floats that they stand for, since atomics compare only integers.
fn to_ordered(v: vec3f) -> vec3u {
    let bits = bitcast<vec3u>(v);
    return select(bits | vec3u(1u << 31u), ~bits, bits >= vec3u(1u << 31u));
}

fn from_ordered(ordered: vec3u) -> vec3f {
    return bitcast<vec3f>(select(~ordered, ordered ^ vec3u(1u << 31u), ordered >= vec3u(1u << 31u)));
}
