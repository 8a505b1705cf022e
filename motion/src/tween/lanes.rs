//! The built-in tweens, for a block of joints at once.

use super::trs::Trs;
use motorcade_ga::simd::{Columns, Lanes, SimdLevel, dispatch};
use motorcade_ga::{
    Algebra, AlgebraJob, Coefficients, Float, Parts, Path, Precision, Real, Representation, Transform, path,
};
use std::any::Any;
use std::marker::PhantomData;
use std::ops::Range;

/// See [`Tween::blend_blocks`](super::Tween::blend_blocks).
type Kernel<F> = fn(SimdLevel, &mut Columns<Trs<F>>, Range<usize>, &Columns<Trs<F>>, &Columns<F>);

/// One path in one algebra, at both precisions.
pub(super) struct InLanes(Kernel<f32>, Kernel<f64>);

impl InLanes {
    /// `None` if the path can leave the similarities.
    // Never inlined, so that the kernels are compiled here and not again in each caller's crate.
    #[inline(never)]
    pub fn of(path: Path, algebra: Algebra) -> Option<Self> {
        struct Choose(Path);
        impl AlgebraJob for Choose {
            type Output = Option<InLanes>;
            fn run<T: Representation>(self) -> Option<InLanes> {
                match self.0 {
                    Path::Screw => Some(InLanes::new::<Screw<T::With<f32>>>()),
                    Path::Blend if const { !T::GROUP.contains(motorcade_ga::Group::AFFINE) } => {
                        Some(InLanes::new::<Blend<T::With<f32>>>())
                    }
                    Path::Slerp => Some(InLanes::new::<Slerp>()),
                    _ => None,
                }
            }
        }
        algebra.run(Precision::F32, Choose(path))
    }

    fn new<P: Formula>() -> Self {
        Self(blend::<P, f32>, blend::<P, f64>)
    }

    pub fn over<F: Float>(&self) -> Kernel<F> {
        *[&self.0 as &dyn Any, &self.1]
            .into_iter()
            .find_map(<dyn Any>::downcast_ref)
            .expect("a float is f32 or f64")
    }
}

trait Formula {
    fn between<R: Real>(from: Trs<R>, to: Trs<R>, t: R) -> Trs<R>;
}

struct Slerp;
struct Screw<T>(PhantomData<T>);
struct Blend<T>(PhantomData<T>);

impl Formula for Slerp {
    #[inline(always)]
    fn between<R: Real>(from: Trs<R>, to: Trs<R>, t: R) -> Trs<R> {
        from.interpolate(to, t)
    }
}

impl<T: Transform> Formula for Screw<T> {
    #[inline(always)]
    fn between<R: Real>(from: Trs<R>, to: Trs<R>, t: R) -> Trs<R> {
        in_algebra(
            from,
            to,
            #[inline(always)]
            |from: T::With<R>, to| from.interpolate(to, t),
        )
    }
}

impl<T: Transform> Formula for Blend<T> {
    #[inline(always)]
    fn between<R: Real>(from: Trs<R>, to: Trs<R>, t: R) -> Trs<R> {
        in_algebra(
            from,
            to,
            #[inline(always)]
            |from: T::With<R>, to| path::blend(from, to, t),
        )
    }
}

/// Scaling both ends first by the same factor scales the whole path by it, so only the growth goes into `T`.
#[inline(always)]
fn in_algebra<R: Real, T: Transform<Real = R>>(
    from: Trs<R>,
    to: Trs<R>,
    between: impl FnOnce(T, T) -> T,
) -> Trs<R> {
    let (from, to) = (from.to_parts(), to.to_parts());
    let start = T::from_parts(Parts { scale: from.scale.constant(1.0), ..from });
    let parts =
        between(start, T::from_parts(Parts { scale: (to.scale / from.scale).abs(), ..to })).to_parts();
    Trs::from_parts(Parts { scale: parts.scale * from.scale, ..parts })
}

fn blend<P: Formula, F: Float>(
    level: SimdLevel,
    from: &mut Columns<Trs<F>>,
    blocks: Range<usize>,
    to: &Columns<Trs<F>>,
    fractions: &Columns<F>,
) {
    dispatch!(level.into(), simd => {
        let (mut from, to, fractions) = (from.view_mut(simd), to.view(simd), fractions.view(simd));
        for (index, block) in blocks.enumerate() {
            let t: Lanes<F, _> = fractions.load(index);
            let between = P::between(from.load(block), to.load(index), t);
            // A joint that does not move keeps its bits.
            from.store(block, Trs::choose(t.constant(0.0).less_than(t.abs()), between, from.load(block)));
        }
    });
}
