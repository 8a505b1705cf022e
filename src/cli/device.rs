//! `--device`: where the hierarchy is composed.

use anyhow::Result;
use clap::{ArgMatches, ValueEnum};
use motorcade::ecss::TransformSystem;
use motorcade::ga::{Algebra, Precision};
use motorcade::prelude::AlgebraSystem;
#[cfg(feature = "render")]
use motorcade::render::{Gpu, Kernels};

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(crate) enum Device {
    Cpu,
    #[cfg(feature = "render")]
    Gpu,
}

impl Device {
    pub fn system(self, algebra: Algebra, precision: Precision) -> Result<TransformSystem> {
        Ok(match self {
            Self::Cpu => algebra.system(precision),
            #[cfg(feature = "render")]
            Self::Gpu => Kernels::new(algebra).system(&gpu()?)?,
        })
    }
}

/// The program's one GPU. A renderer on it reads what the kernels wrote with no copy.
#[cfg(feature = "render")]
pub(crate) fn gpu() -> Result<Gpu> {
    static OPEN: std::sync::OnceLock<Gpu> = std::sync::OnceLock::new();
    if let Some(gpu) = OPEN.get() {
        return Ok(gpu.clone());
    }
    let gpu = Gpu::open()?;
    Ok(OPEN.get_or_init(|| gpu).clone())
}

/// Why a command's `--device` and `--precision` cannot go together, if it has both and they cannot.
pub(crate) fn conflict(options: &ArgMatches) -> Option<&'static str> {
    let device: Device = *options.try_get_one("device").ok()??;
    let precision: Precision = *options.try_get_one("precision").ok()??;
    (device != Device::Cpu && precision != Precision::F32)
        .then_some("'--device gpu' composes only in f32, because WGSL has no f64: drop '--precision f64', or use '--device cpu'")
}
