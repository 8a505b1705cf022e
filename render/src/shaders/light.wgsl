// The light that leaves a surface for the eye, in glTF's metallic-roughness model.

// `lighting.rs` says what the fields of these two mean.
struct Light {
    position: vec3f,
    weight: f32,
    strength: vec3f,
    inverse_range: f32,
    cone_axis: vec3f,
    cone_offset: f32,
}

struct Lighting {
    above: vec3f,
    count: u32,
    below: vec3f,
    gloss: f32,
    up: vec3f,
    shadow_depth: f32,
    lights: array<Light, 256>,
}

@group(0) @binding(1) var<uniform> lighting: Lighting;

const HALF_TURN = radians(180.0);
// The fraction of light that a non-metal reflects head on: ((n − 1) / (n + 1))² for an index n of 1.5.
const PLAIN_REFLECTANCE = 0.04;

fn towards_eye(position: vec3f) -> vec3f {
    return -select(direction(position), camera.ahead, is_orthographic());
}

fn radiance(given: Surface, position: vec3f, shadowed: bool) -> vec3f {
    var surface = given;
    surface.normal = direction(given.normal);
    surface.metallic = saturate(given.metallic);
    // A perfect mirror would show a light as a point, which no pixel would find.
    surface.roughness = clamp(given.roughness, 0.05, 1.0);

    var total = surface.emissive + surface.occlusion * reflected_ambient(surface);
    for (var index = 0u; index < lighting.count; index++) {
        let light = lighting.lights[index];
        let ray = light.position - position * light.weight;
        let towards_light = direction(ray);
        var fraction = fade(light, ray, towards_light) * max(dot(surface.normal, towards_light), 0.0);
        if index == 0u && shadowed && fraction > 0.0 {
            fraction *= mix(1.0, unshadowed(position, surface.normal), lighting.shadow_depth);
        }
        total += fraction * light.strength * reflectance(surface, towards_light);
    }
    return total;
}

// As KHR_lights_punctual recommends. A directional light's ray is a unit vector, so it keeps its strength.
fn fade(light: Light, ray: vec3f, towards_light: vec3f) -> f32 {
    let distance_squared = max(dot(ray, ray), 1e-12);
    let reach = distance_squared * light.inverse_range * light.inverse_range;
    let cone = saturate(light.cone_offset - dot(light.cone_axis, towards_light));
    return saturate(1.0 - reach * reach) * cone * cone / distance_squared;
}

// The surface is many tiny mirrors, of which only those facing halfway between light and eye show.
// Of the light, a fraction F bounces off them. The rest is absorbed by a metal, and scattered evenly by a non-metal.
fn reflectance(surface: Surface, towards_light: vec3f) -> vec3f {
    let halfway = direction(towards_light + surface.towards_eye);
    let to_light = max(dot(surface.normal, towards_light), 0.0);
    let to_eye = max(dot(surface.normal, surface.towards_eye), 0.0);
    let to_halfway = saturate(dot(surface.normal, halfway));
    let alpha = surface.roughness * surface.roughness;
    let alpha2 = alpha * alpha;

    // How many face that way (Trowbridge and Reitz), and how many of those no other hides (Smith).
    let spread = mix(1.0, alpha2, to_halfway * to_halfway);
    let facing = alpha2 / (HALF_TURN * spread * spread);
    let seen = 1.0 / ((to_light + sqrt(mix(to_light * to_light, 1.0, alpha2)))
        * (to_eye + sqrt(mix(to_eye * to_eye, 1.0, alpha2))));
    return coated(surface, grazing(dot(halfway, surface.towards_eye)), vec3f(facing * seen), vec3f(1.0 / HALF_TURN));
}

// Light from all sides: a sky and a ground, whose horizon blurs in a rough surface.
fn reflected_ambient(surface: Surface) -> vec3f {
    let height = dot(reflect(-surface.towards_eye, surface.normal), lighting.up);
    let mirrored = mix(lighting.below, lighting.gloss * lighting.above, saturate(0.5 + 0.5 * height / surface.roughness));
    let scattered = mix(lighting.below, lighting.above, 0.5 + 0.5 * dot(surface.normal, lighting.up));
    let edge = grazing(dot(surface.normal, surface.towards_eye)) * (1.0 - surface.roughness);
    return coated(surface, edge, mirrored, scattered);
}

// Schlick's form of Fresnel's law: F runs from its head-on value to 1 as this runs from 0 to 1.
fn grazing(cosine: f32) -> f32 {
    let rest = 1.0 - saturate(cosine);
    return rest * rest * rest * rest * rest;
}

fn coated(surface: Surface, edge: f32, mirrored: vec3f, scattered: vec3f) -> vec3f {
    let non_metal = mix(surface.color.rgb * scattered, mirrored, mix(PLAIN_REFLECTANCE, 1.0, edge));
    let metal = mix(surface.color.rgb, vec3f(1.0), edge) * mirrored;
    return mix(non_metal, metal, surface.metallic);
}
