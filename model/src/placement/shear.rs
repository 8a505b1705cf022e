//! Writing any matrix with translations, rotations and scales alone.
//!
//! The singular value decomposition A = U Σ Vᵀ is a rotation, a scale along the axes and another
//! rotation. So a matrix that shears is two placements, and one that does not is one.

use super::Placement;
use glam::{DAffine3, DMat3, DQuat, DVec3};

/// The shear and stretch that rounding to f32 can leave in a matrix that had none.
pub(crate) const F32_ROUNDING: f64 = 1e-6;

/// Jacobi's method converges quadratically, and needs about five sweeps.
const MOST_SWEEPS: usize = 30;

impl Placement {
    /// The matrix as translation, rotation and scale, unless it shears.
    pub fn from_affine(matrix: DAffine3) -> Self {
        match remove_shear(matrix) {
            (outer, None) => outer,
            (_, Some(_)) => Self::Matrix(matrix),
        }
    }
}

/// A [`Placement::Trs`] and, if the matrix shears, the rotation to apply before it.
pub(crate) fn remove_shear(matrix: DAffine3) -> (Placement, Option<DQuat>) {
    let mut linear = matrix.matrix3;
    let shears = PAIRS.iter().any(|&(i, j)| leans(linear.col(i), linear.col(j), F32_ROUNDING));
    let first = shears.then(|| DQuat::from_mat3(&square_up(&mut linear).transpose()).normalize());

    let mut scale = DVec3::from_array([0, 1, 2].map(|axis| linear.col(axis).length()));
    let axes = nearby_rotation(linear, scale);
    if !shears && scale.max_element() - scale.min_element() <= F32_ROUNDING * scale.max_element() {
        scale = DVec3::splat(scale.max_element().midpoint(scale.min_element()));
    }
    // In a mirror, one axis points against its column.
    scale = scale.copysign([0, 1, 2].map(|axis| axes.col(axis).dot(linear.col(axis))).into());
    let rotation = DQuat::from_mat3(&axes).normalize();
    (Placement::Trs { translation: matrix.translation, rotation, scale }, first)
}

const PAIRS: [(usize, usize); 3] = [(0, 1), (0, 2), (1, 2)];

fn leans(a: DVec3, b: DVec3, tolerance: f64) -> bool {
    a.dot(b).abs() > tolerance * a.length() * b.length()
}

/// One-sided Jacobi: turns pairs of columns until all are at right angles. A becomes A V = U Σ. Returns V.
fn square_up(a: &mut DMat3) -> DMat3 {
    let mut v = DMat3::IDENTITY;
    for (i, j) in PAIRS.into_iter().cycle().take(3 * MOST_SWEEPS) {
        let (p, q) = (a.col(i), a.col(j));
        if leans(p, q, 4.0 * f64::EPSILON) {
            // The turned columns are at right angles when tan 2θ = 2 p·q / (p² − q²).
            let angle = 0.5 * (2.0 * p.dot(q) / (p.length_squared() - q.length_squared())).atan();
            let (sin, cos) = angle.sin_cos();
            for matrix in [&mut *a, &mut v] {
                let (p, q) = (matrix.col(i), matrix.col(j));
                (*matrix.col_mut(i), *matrix.col_mut(j)) = (p * cos + q * sin, q * cos - p * sin);
            }
        }
    }
    v
}

/// The rotation whose axes lie along these columns. It follows the longest, since a flattened one has no direction.
fn nearby_rotation(columns: DMat3, lengths: DVec3) -> DMat3 {
    let mut order = [0, 1, 2];
    order.sort_by(|&i, &j| lengths[j].total_cmp(&lengths[i]));
    let [long, middle, short] = order;
    let first = columns.col(long).normalize_or(DVec3::AXES[long]);
    let across = first.cross(columns.col(middle)).cross(first);
    let mut axes = DMat3::ZERO;
    *axes.col_mut(long) = first;
    *axes.col_mut(middle) = across.normalize_or(first.any_orthonormal_vector());
    *axes.col_mut(short) = axes.col((short + 1) % 3).cross(axes.col((short + 2) % 3));
    axes
}
