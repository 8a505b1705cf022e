//! A [`Blend`] compiled for each kind of number, and the list of built-in ones.

use super::average::{Average, Logarithmic, Normalized};
use super::blend::{Blend, Linear, Screw};
use super::joint::Joint;
use super::kernels::Kernel;
use super::layout::Layout;
use super::{exact, kernels, shader};
use glam::{DAffine3, DVec3};
use motorcade_ga::{Dilated, DualQuat, Transform, cga, pga};
use motorcade_model::Influences;
use std::f64::consts::PI;

#[derive(Clone, Copy)]
pub(super) struct Formula {
    pub exact: fn(&Influences, &[DAffine3], &mut [DVec3], &mut [DVec3]),
    pub lanes: fn(&Layout) -> Kernel,
    pub wgsl: fn(usize) -> String,
    pub joint: fn(DAffine3) -> Joint<f64>,
    pub reach: Option<Reach>,
}

/// How far a method can take a vertex from where its heaviest joint does, as a multiple of Σ wᵢ dᵢ / w₀.
/// Here dᵢ is how far from there joint i takes it, and w₀ is the heaviest weight.
/// The argument is the square root of the largest ratio between the joints' scales.
///
/// ```
/// let reach = motorcade_motion::Skinning::linear().reach().unwrap();
/// assert_eq!(reach(2.0), 1.0);
/// ```
pub type Reach = fn(f64) -> f64;

impl Formula {
    /// In the order of [`Skinning::NAMES`](super::Skinning::NAMES).
    ///
    /// A normalised sum steps by Σ wᵢ dᵢ qᵢ / Σ wᵢ qᵢ in quaternions, and aligned signs keep the divisor longer
    /// than w₀. CGA's versors divide each weight by the root of its scale. The logarithm starts from that step,
    /// has at most twice as far to go from there, and lengthens a chord by at most π/2 times that root.
    pub fn built_in() -> [Self; 5] {
        [
            Self::new::<Linear>(kernels::linear, Some(|_| 1.0)),
            Self::screw::<DualQuat, DualQuat, Normalized>(|_| 1.0),
            Self::screw::<pga::Motor, pga::Motor, Normalized>(|_| 1.0),
            Self::screw::<cga::Similarity, cga::Motor, Normalized>(|root| root),
            Self::screw::<Dilated<pga::Motor>, pga::Motor, Logarithmic>(|root| 1.0 + PI * root),
        ]
    }

    /// A blend of which nothing more is known.
    pub fn of<B: Blend>() -> Self {
        Self::new::<B>(kernels::general::<B>, None)
    }

    /// The average `A` in `T`, whose rigid motions are `M`.
    fn screw<T, M, A>(reach: Reach) -> Self
    where
        T: Transform + 'static,
        M: Transform<With<f32>: Send> + 'static,
        A: Average,
    {
        Self::new::<Screw<T, A>>(kernels::screw::<T, M, A>, Some(reach))
    }

    fn new<B: Blend>(lanes: fn(&Layout) -> Kernel, reach: Option<Reach>) -> Self {
        Self { exact: exact::skin::<B>, lanes, wgsl: shader::trace::<B>, joint: exact::joint_for::<B>, reach }
    }
}
