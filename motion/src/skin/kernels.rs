//! Each method's way to fill a [`Layout`]'s tables for one pose, and then to skin it.

use super::average::Average;
use super::blend::{Blend, Linear, Screw};
use super::exact::joint_for;
use super::joint::Joint;
use super::lanes::{skin_blocks, skin_frames};
use super::layout::Layout;
use super::stretched;
use super::weighted::zero;
use glam::{DAffine3, Vec3};
use motorcade_ga::simd::{Columns, Lanes, MAX_LANES, dispatch};
use motorcade_ga::{Coefficients, Matrix, Parts, Real, Transform};

/// Joints share one uniform scale if their axes are within this fraction of it. Inverse bind matrices stored
/// in `f32`, and a chain of joints composed in it, leave a few times less.
const SAME_SCALE: f32 = 1e-5;

/// Skins a layout with these joints, which include all that its tables name, into whole blocks of positions
/// and of normals. It owns the tables that it fills.
pub(super) type Kernel = Box<dyn FnMut(&Layout, &[Matrix], [&mut [Vec3]; 2]) + Send>;

/// The kernel of [`Linear`], whose tables hold only matrices.
pub(super) fn linear(layout: &Layout) -> Kernel {
    let mut matrices = tables(layout);
    Box::new(move |layout, joints, out| {
        fill_matrices(layout, joints, &mut matrices);
        dispatch!(layout.level.into(), simd => {
            skin_frames(simd, layout, &matrices, out, #[inline(always)] |matrices, point| {
                Linear::of_matrices(point, &matrices)
            });
        });
    })
}

/// The kernel of any blend, for any joints.
pub(super) fn general<B: Blend>(layout: &Layout) -> Kernel {
    let (mut tables, mut joints) = (tables::<Joint>(layout), vec![]);
    Box::new(move |layout, matrices, out| {
        joints.resize(matrices.len(), zero::<Joint>(0.0));
        for &joint in &layout.joints {
            joints[joint] = joint_for::<B>(widened(matrices[joint])).map_coefficients(|x| x as f32);
        }
        fill_tables(layout, &joints, &mut tables);
        dispatch!(layout.level.into(), simd => {
            skin_frames(simd, layout, &tables, out, #[inline(always)] |joints, point| B::frame(point, &joints));
        });
    })
}

/// The kernel of [`Screw`], for a `T` whose average does not depend on the origin. While the joints share
/// one uniform scale, as most skeletons' do, that leaves the textbook blend of the rigid motions `M`.
pub(super) fn screw<T, M, A>(layout: &Layout) -> Kernel
where
    T: Transform + 'static,
    M: Transform<With<f32>: Send> + 'static,
    A: Average,
{
    let (mut matrices, mut parts, mut motions) =
        (tables(layout), tables(layout), tables::<M::With<f32>>(layout));
    let (mut stretched, mut general) = (stretched::kernel::<T, A>(layout), general::<Screw<T, A>>(layout));
    Box::new(move |layout, joints, [positions, normals]| {
        fill_matrices(layout, joints, &mut matrices);
        let Some(scale) = fill_rigid_parts(layout, &matrices, &mut parts) else {
            if !stretched(layout, joints, [positions, normals]) {
                general(layout, joints, [positions, normals]);
            }
            return;
        };
        dispatch!(layout.level.into(), simd => {
            for table in 0..layout.tables.len() {
                motions.store(table, M::With::from_parts(parts.load(simd, table)));
            }
            let (scale, sign) = (Lanes::splat(simd, scale), Lanes::splat(simd, scale.sign()));
            skin_blocks(
                simd,
                layout,
                &motions,
                [positions, normals],
                #[inline(always)] |motions, _| A::of::<M::With<_>>(&motions),
                #[inline(always)] |motion, [point, normal]| {
                    [motion.act_on_point(point * scale), motion.act_on_direction(normal * sign)]
                },
            );
        });
    })
}

pub(super) fn widened(matrix: Matrix) -> DAffine3 {
    matrix.cast::<f64>().into()
}

pub(super) fn tables<T: Coefficients<Real = f32>>(layout: &Layout) -> Columns<T> {
    Columns::filled(zero(0.0), layout.tables.len() * layout.level.lanes::<f32>(), layout.level)
}

/// Gives each table its joints, one number at a time.
pub(super) fn fill_tables<T: Coefficients<Real = f32>>(
    layout: &Layout,
    joints: &[T],
    tables: &mut Columns<T>,
) {
    let named = layout.tables.iter().flat_map(|table| &table[..layout.level.lanes::<f32>()]);
    named.enumerate().for_each(|(place, &joint)| tables.set(place, joints[usize::from(joint)]));
}

/// The same for matrices, a table at a time.
fn fill_matrices(layout: &Layout, joints: &[Matrix], tables: &mut Columns<Matrix>) {
    dispatch!(layout.level.into(), simd => for (block, table) in layout.tables.iter().enumerate() {
        let mut chosen = [&joints[0]; MAX_LANES];
        for (chosen, &joint) in chosen.iter_mut().zip(table) {
            *chosen = &joints[usize::from(joint)];
        }
        let matrices: Matrix<_> = Lanes::load_each(simd, #[inline(always)] |lane, n| chosen[lane].coefficient(n));
        tables.store(block, matrices);
    });
}

/// If every matrix is a rigid motion after the same scale, takes the motions apart and returns that scale.
fn fill_rigid_parts(layout: &Layout, matrices: &Columns<Matrix>, tables: &mut Columns<Parts>) -> Option<f32> {
    let mut shared = None;
    dispatch!(layout.level.into(), simd => {
        for block in 0..layout.tables.len() {
            let matrix: Matrix<_> = matrices.load(simd, block);
            let parts = matrix.to_parts();
            let scale = Lanes::splat(simd, *shared.get_or_insert(parts.scale.as_slice()[0]));
            let rigid = Parts { scale: scale.constant(1.0), ..parts };
            let [x, y, z] = Matrix::from_parts(rigid).plus_scaled(matrix, -scale.recip()).axes();
            // A scale of zero leaves NaN, which fails too.
            let misfit = x.dot(x) + y.dot(y) + z.dot(z);
            if !misfit.as_slice().iter().fold(true, |fits, &misfit| fits & (misfit < 3.0 * SAME_SCALE * SAME_SCALE)) {
                return None;
            }
            tables.store(block, rigid);
        }
        shared
    })
}
