//! The instruction sets that this CPU offers.

use super::{Lanes, dispatch};
use crate::scalar::Float;
use fearless_simd::{Level, Simd};

/// A set of SIMD instructions that this CPU is known to have.
///
/// ```
/// use motorcade_ga::simd::SimdLevel;
///
/// let level = SimdLevel::best();
/// println!("{}: {} lanes of f32", level.name(), level.lanes::<f32>());
/// assert_eq!(level.lanes::<f32>(), 2 * level.lanes::<f64>());
/// ```
#[derive(Clone, Copy, Debug)]
pub struct SimdLevel(Level);

impl SimdLevel {
    /// The widest level.
    pub fn best() -> Self {
        Self(Level::new())
    }

    /// Every level, widest first.
    pub fn available() -> Vec<Self> {
        let best = Level::new();
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        let levels = [
            best.as_avx512().map(Level::Avx512),
            best.as_avx2().map(Level::Avx2),
            best.as_sse2().map(Level::Sse2),
        ];
        #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
        let levels = [Some(best)];
        levels.into_iter().flatten().map(Self).collect()
    }

    /// The level's usual name, such as `"AVX2"`.
    pub fn name(self) -> &'static str {
        match dispatch!(self.0, simd => simd.level()) {
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Level::Avx512(_) => "AVX-512",
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Level::Avx2(_) => "AVX2",
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Level::Sse4_2(_) => "SSE4.2",
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Level::Sse2(_) => "SSE2",
            #[cfg(target_arch = "aarch64")]
            Level::Neon(_) => "NEON",
            _ => "portable",
        }
    }

    /// How many `F`s fit in one register.
    pub fn lanes<F: Float>(self) -> usize {
        fn width<F: Float, S: Simd>(_: S) -> usize {
            Lanes::<F, S>::WIDTH
        }
        // Unlike our own, this dispatch has no effect on the stack, and so compiles to a look-up.
        fearless_simd::dispatch!(self.0, simd => width::<F, _>(simd))
    }
}

impl From<SimdLevel> for Level {
    #[inline]
    fn from(level: SimdLevel) -> Self {
        level.0
    }
}
