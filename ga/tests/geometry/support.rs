//! Seeded samples.

use motorcade_ga::{Coefficients, Multivector, Parts, Quaternion, Transform, Vector};
use proptest::prelude::RngExt;
use proptest::test_runner::{RngAlgorithm, TestRng};

pub type Pga = Multivector<3, 0, 1>;
pub type Cga = Multivector<4, 1, 0>;

pub struct Samples(TestRng);

/// Runs `check` on `count` different sets of samples, the same ones every time.
pub fn repeat(count: usize, mut check: impl FnMut(&mut Samples)) {
    let mut samples = Samples(TestRng::deterministic_rng(RngAlgorithm::XorShift));
    (0..count).for_each(|_| check(&mut samples));
}

impl Samples {
    /// Small whole coefficients, whose products are exact. They need not make a valid value.
    pub fn whole<T: Coefficients<Real = f64>>(&mut self) -> T {
        T::from_fn(|_| self.0.random_range(-9..=9).into())
    }

    /// Coefficients between −1 and 1.
    pub fn any<T: Coefficients<Real = f64>>(&mut self) -> T {
        T::from_fn(|_| self.0.random_range(-1.0..1.0))
    }

    /// A unit versor. Where it holds a scale, half of them are mirrors.
    pub fn versor<T: Transform<Real = f64>>(&mut self) -> T {
        T::from_parts(Parts {
            rotation: self.any::<Quaternion<f64>>().normalize(),
            translation: self.any::<Vector<f64>>() * 2.0,
            scale: self.any::<f64>().exp() * self.any::<f64>().signum(),
        })
    }
}
