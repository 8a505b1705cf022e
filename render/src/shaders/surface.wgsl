// One point of a surface, as a user's `material` gets it and gives it back.
struct Surface {
    // In the mesh's own space, before morphing and skinning.
    position: vec3f,
    world_position: vec3f,
    // Unit vectors in world space. The normal is on the side that is seen.
    normal: vec3f,
    towards_eye: vec3f,
    uv: vec2f,
    // Linear, with alpha.
    color: vec4f,
    metallic: f32,
    roughness: f32,
    emissive: vec3f,
    // The fraction of ambient light that arrives.
    occlusion: f32,
    parameters: vec4f,
}
