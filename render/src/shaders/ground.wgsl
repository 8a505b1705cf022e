// A level floor with a grid, found by following each pixel's ray. It takes shadows, and fades with distance.

struct Ground {
    // From the eye.
    centre: vec3f,
    reach: f32,
    // Where the centre is in the grid, in cells.
    phase: vec2f,
    spacing: f32,
}

@group(1) @binding(0) var<uniform> ground: Ground;

struct Ray {
    @builtin(position) clip: vec4f,
    // Where it crosses the near plane.
    @location(0) near: vec3f,
}

struct Floor {
    @location(0) color: vec4f,
    @builtin(frag_depth) depth: f32,
}

// One triangle that covers the picture.
@vertex
fn cover(@builtin(vertex_index) corner: u32) -> Ray {
    let clip = vec2f(vec2u(corner & 1u, corner >> 1u)) * 4.0 - 1.0;
    return Ray(vec4f(clip, 0.0, 1.0), camera.near_from_clip * vec3f(clip, 1.0));
}

@fragment
fn shade(ray: Ray) -> Floor {
    let way = -towards_eye(ray.near);
    let start = select(vec3f(), ray.near, is_orthographic());
    // WGSL may assume that nothing is infinite or NaN, so a ray that misses is not divided by its slope.
    let drop = ground.centre.y - start.y;
    let furthest = 2.0 * (largest(abs(ground.centre - start)) + ground.reach);
    let lands = sign(drop) * way.y > 0.0 && abs(drop) < furthest * abs(way.y);
    let travel = select(furthest, drop / select(1.0, way.y, lands), lands);
    let position = start + travel * way;
    let cell = (position - ground.centre).xz / ground.spacing + ground.phase;
    let lines = max(0.5 * grid_lines(cell), grid_lines(cell / 10.0));
    let away = length((position - ground.centre) / ground.reach);
    if !lands || away >= 1.0 {
        discard;
    }

    var surface: Surface;
    surface.normal = vec3f(0.0, 1.0, 0.0);
    surface.towards_eye = surface.normal;
    surface.color = vec4f(vec3f(0.13, 0.145, 0.18) * (1.0 + 1.2 * lines), 1.0);
    surface.roughness = 1.0;
    surface.occlusion = 1.0;
    // From below only the lines show, so that the scene still does.
    let coverage = smoothstep(0.0, 1.0, 1.0 - away) * select(lines, 1.0, way.y < 0.0);

    // A little deeper than it is, so that a floor of the scene's own at the same height wins.
    let clip = camera.clip_from_eye * vec4f(position + 2e-3 * travel * way, 1.0);
    let depth = select(1.0, saturate(clip.z / clip.w), clip.w > 0.0);
    return Floor(vec4f(radiance(surface, position, true), coverage), depth);
}

// How much of a pixel the lines at whole numbers cover. They are a pixel wide, and fade as they crowd together.
fn grid_lines(cell: vec2f) -> f32 {
    let cells_per_pixel = max(fwidth(cell), vec2f(1e-9));
    let pixels_away = abs(cell - round(cell)) / cells_per_pixel;
    let cover = saturate(1.0 - pixels_away) * saturate(1.0 - 4.0 * cells_per_pixel);
    return max(cover.x, cover.y);
}
