// Places and lights instances of a mesh. Colours are linear; the target encodes them as sRGB.

struct Camera {
    clip_from_view: mat4x4f,
    // A rotation. Instances arrive with the eye's position already subtracted.
    view_from_world: mat4x4f,
}

@group(0) @binding(0) var<uniform> camera: Camera;
@group(1) @binding(0) var<uniform> base_color: vec4f;

// The sign of the determinant of every instance in this draw.
override handedness: f32 = 1.0;

// The three rows of a 3x4 world matrix.
struct Instance {
    @location(2) x: vec4f,
    @location(3) y: vec4f,
    @location(4) z: vec4f,
}

// In view space.
struct Surface {
    @builtin(position) clip: vec4f,
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
}

@vertex
fn place_vertex(@location(0) position: vec3f, @location(1) normal: vec3f, world: Instance) -> Surface {
    let from_eye = vec4f(position, 1.0) * mat3x4f(world.x, world.y, world.z);
    let seen = camera.view_from_world * vec4f(from_eye, 1.0);
    let seen_normal = camera.view_from_world * vec4f(turn_normal(normal, world), 0.0);
    return Surface(camera.clip_from_view * seen, seen.xyz, seen_normal.xyz);
}

// Normals go by the inverse transpose, which is the matrix of cofactors over the determinant.
// A direction needs only the determinant's sign, so this also works for a flattened instance.
fn turn_normal(normal: vec3f, world: Instance) -> vec3f {
    let size = largest(abs(world.x.xyz) + abs(world.y.xyz) + abs(world.z.xyz));
    let x = world.x.xyz / size;
    let y = world.y.xyz / size;
    let z = world.z.xyz / size;
    return handedness * direction(normal * mat3x3f(cross(y, z), cross(z, x), cross(x, y)));
}

@fragment
fn shade_unlit() -> @location(0) vec4f {
    return vec4f(base_color.rgb, 1.0);
}

@fragment
fn shade_smooth(surface: Surface, @builtin(front_facing) front: bool) -> @location(0) vec4f {
    return light(direction(select(-surface.normal, surface.normal, front)));
}

// A step down the picture and a step across it both lie in the triangle's plane.
@fragment
fn shade_flat(surface: Surface) -> @location(0) vec4f {
    let down = direction(dpdy(surface.position));
    let across = direction(dpdx(surface.position));
    return light(direction(cross(down, across)));
}

// A studio that travels with the camera: a warm key light over its left shoulder, a cool fill
// from the right, and a sky brighter than the ground. Together they never exceed white.
fn light(normal: vec3f) -> vec4f {
    let key = vec3f(0.8, 0.76, 0.68) * max(dot(normal, normalize(vec3f(-0.5, 0.65, 0.6))), 0.0);
    let fill = vec3f(0.17, 0.21, 0.28) * max(dot(normal, normalize(vec3f(0.9, 0.1, 0.1))), 0.0);
    let ambient = mix(vec3f(0.08, 0.07, 0.07), vec3f(0.19, 0.21, 0.25), 0.5 + 0.5 * normal.y);
    return vec4f(base_color.rgb * (key + fill + ambient), 1.0);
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
