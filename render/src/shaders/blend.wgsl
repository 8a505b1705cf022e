// Fetches a vertex's joints for a skinning method. The method itself is traced from the CPU's formula,
// and `skinning.rs` writes `skin_vertex`, which calls it.

// A joint is its coefficients, and then the sign of its determinant.
const FLOATS_PER_JOINT = JOINT_COEFFICIENTS + 1u;

struct SkinOfVertex {
    vertex: u32,
    // Where the instance's joints start among the postures.
    joints: u32,
    heaviest: u32,
    // What makes the weights sum to one.
    weight_scale: f32,
}

fn blend(vertex: u32, joints: u32, position: vec3f, normal: vec3f) -> Placed {
    var heaviest = 0u;
    var most = 0.0;
    var total = 0.0;
    var handedness = 0.0;
    for (var k = 0u; k < primitive.influences; k++) {
        let entry = influence(vertex, k);
        heaviest = select(heaviest, k, entry.weight > most);
        most = max(most, entry.weight);
        total += entry.weight;
        handedness += entry.weight * postures[joints + FLOATS_PER_JOINT * entry.joint + JOINT_COEFFICIENTS];
    }
    let skin = SkinOfVertex(vertex, joints, heaviest, select(1.0 / total, 1.0, total == 0.0));
    let placed = by_matrix(skin_vertex(skin, position), vec3f(), normal);
    // A blend of rotations can have a negative determinant, so the joints say whether the vertex is mirrored.
    return Placed(placed.position, placed.normal, handedness);
}

// The k-th influence, counting on from the heaviest, with its joint as a place among the postures.
// The shader serves a whole mesh, so a primitive may have fewer than it asks for.
fn skin_influence(skin: SkinOfVertex, k: u32) -> Influence {
    let entry = influence(skin.vertex, (skin.heaviest + k) % primitive.influences);
    let weight = select(0.0, entry.weight * skin.weight_scale, k < primitive.influences);
    return Influence(skin.joints + FLOATS_PER_JOINT * entry.joint, weight);
}
