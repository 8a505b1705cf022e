// Places and lights instances of a mesh. Colours are linear; the target encodes them as sRGB.

struct Camera {
    clip_from_view: mat4x4f,
    // A rotation. Instances arrive with the eye's position already subtracted.
    view_from_world: mat4x4f,
}

// In view space. `lighting.rs` says what the fields mean.
struct Light {
    position: vec3f,
    weight: f32,
    strength: vec3f,
    inverse_range: f32,
    cone_axis: vec3f,
    cone_offset: f32,
}

struct Lighting {
    ambient: vec3f,
    count: i32,
    lights: array<Light, 256>,
}

const PI = radians(180.0);

@group(0) @binding(0) var<uniform> camera: Camera;
@group(1) @binding(0) var<uniform> base_color: vec4f;
@group(2) @binding(0) var<uniform> lighting: Lighting;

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
    return shade(surface.position, direction(select(-surface.normal, surface.normal, front)));
}

// A step down the picture and a step across it both lie in the triangle's plane.
@fragment
fn shade_flat(surface: Surface) -> @location(0) vec4f {
    let down = direction(dpdy(surface.position));
    let across = direction(dpdx(surface.position));
    return shade(surface.position, direction(cross(down, across)));
}

// Lambert's law: a matt surface spreads what falls on it over a hemisphere, which divides it by π.
fn shade(position: vec3f, normal: vec3f) -> vec4f {
    var light = select(lighting.ambient, studio(normal), lighting.count < 0);
    for (var index = 0; index < lighting.count; index++) {
        light += illuminance(lighting.lights[index], position, normal) / PI;
    }
    return vec4f(base_color.rgb * light, 1.0);
}

// What falls on a surface from one light, fading as KHR_lights_punctual recommends.
// For a directional light the ray is a unit vector, so the same lines leave its strength as it is.
fn illuminance(light: Light, position: vec3f, normal: vec3f) -> vec3f {
    let ray = position * light.weight - light.position;
    let along = direction(ray);
    let distance_squared = max(dot(ray, ray), 1e-12);
    let reach = distance_squared * light.inverse_range * light.inverse_range;
    let cone = saturate(dot(light.cone_axis, along) + light.cone_offset);
    let fade = saturate(1.0 - reach * reach) * cone * cone / distance_squared;
    return light.strength * (fade * max(-dot(normal, along), 0.0));
}

// Lights for a scene that has none. They travel with the camera: a warm key over its left shoulder,
// a cool fill from the right, and a sky brighter than the ground. Together they never exceed white.
fn studio(normal: vec3f) -> vec3f {
    let key = vec3f(0.8, 0.76, 0.68) * max(dot(normal, normalize(vec3f(-0.5, 0.65, 0.6))), 0.0);
    let fill = vec3f(0.17, 0.21, 0.28) * max(dot(normal, normalize(vec3f(0.9, 0.1, 0.1))), 0.0);
    let ambient = mix(vec3f(0.08, 0.07, 0.07), vec3f(0.19, 0.21, 0.25), 0.5 + 0.5 * normal.y);
    return key + fill + ambient;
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
