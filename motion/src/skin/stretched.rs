//! The kernel of a [`Screw`] for joints that stretch or differ in scale, if none is flat and all or none mirror.
//!
//! Each joint then brings its own rotation to every vertex, so its stretch is found once a pose and not
//! once a vertex.

use super::average::Average;
use super::blend::{Screw, turned_normal};
use super::joint::{Joint, signed_scale};
use super::kernels::{fill_tables, tables, widened};
use super::lanes::{skin_blocks, unit_factor};
use super::layout::Layout;
use super::weighted::{Weighted, zero};
use glam::Vec3;
use motorcade_ga::simd::dispatch;
use motorcade_ga::{Coefficients, Matrix, Parts, Real, Transform, Vector, coefficients};

coefficients! {
    /// The S of a polar decomposition R S, which is symmetric.
    struct Stretch { xx, yy, zz, xy, yz, zx }
}

coefficients! {
    /// A joint with its stretch.
    struct Stretched<R> { joint: Joint<R>, stretch: Stretch<R> }
}

impl Stretched<f64> {
    fn new(joint: Joint<f64>) -> Self {
        let [x, y, z] = joint.rotation.inverse().to_matrix().compose(joint.matrix).axes();
        Self { joint, stretch: Stretch { xx: x.x, yy: y.y, zz: z.z, xy: x.y, yz: y.z, zx: z.x } }
    }
}

impl<R: Real> Stretch<R> {
    #[inline(always)]
    fn to_matrix(self) -> Matrix<R> {
        let Self { xx, yy, zz, xy, yz, zx } = self;
        Matrix::from_axes(
            [Vector::new(xx, xy, zx), Vector::new(xy, yy, yz), Vector::new(zx, yz, zz)],
            zero(xx),
        )
    }
}

/// It returns whether it could skin these joints.
pub(super) fn kernel<T: Transform + 'static, A: Average>(
    layout: &Layout,
) -> impl FnMut(&Layout, &[Matrix], [&mut [Vec3]; 2]) -> bool + use<T, A> {
    let (mut tables, mut joints) = (tables::<Stretched>(layout), vec![]);
    move |layout, matrices, out| {
        let scales = || layout.joints.iter().map(|&joint| signed_scale(&widened(matrices[joint])));
        if !(scales().all(|scale| scale > 0.0) || scales().all(|scale| scale < 0.0)) {
            return false;
        }
        joints.resize(matrices.len(), zero::<Stretched>(0.0));
        for &joint in &layout.joints {
            joints[joint] =
                Stretched::new(Joint::new(widened(matrices[joint]))).map_coefficients(|x| x as f32);
        }
        fill_tables(layout, &joints, &mut tables);
        dispatch!(layout.level.into(), simd => skin_blocks(
            simd,
            layout,
            &tables,
            out,
            #[inline(always)] |joints, [point, normal]| average::<T, A, _>(&joints, point, normal),
            #[inline(always)] |(anchor, motion, normal), _| {
                let Parts { rotation, translation, .. } = motion.to_parts();
                let normal = rotation.act_on_direction(normal);
                [anchor + translation, normal * unit_factor(normal)]
            },
        ));
        true
    }
}

/// [`Screw::motion`], and the normal after the stretch Σ wᵢ Sᵢ.
#[inline(always)]
fn average<T: Transform + 'static, A: Average, R: Real>(
    joints: &impl Weighted<Stretched<R>>,
    point: Vector<R>,
    normal: Vector<R>,
) -> (Vector<R>, T::With<R>, Vector<R>) {
    let stretch = joints.sum(
        #[inline(always)]
        |sum: Stretch<R>, joint, weight| sum.plus_scaled(joint.stretch, weight),
    );
    let (normal, sign) = turned_normal(stretch.to_matrix(), normal);
    let joints = joints.converted(
        #[inline(always)]
        |stretched| stretched.joint,
    );
    let (anchor, motion) = Screw::<T, A>::motion(
        point,
        &joints,
        #[inline(always)]
        |joint, heaviest| (joint.rotation, joint.scale * heaviest.scale.recip()),
    );
    (anchor, motion, normal * sign)
}
