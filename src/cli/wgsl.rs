//! `motorcade wgsl`.

use super::Output;
use super::options::one_of;
use anyhow::Result;
use motorcade::ga::Algebra;
use serde::Serialize;
use std::fmt;

/// Print an algebra's type and formulas as WGSL, for your own shaders
#[derive(clap::Args)]
pub(crate) struct Wgsl {
    /// The algebra to print
    #[arg(long, default_value_t, value_parser = one_of::<Algebra>(Algebra::ALL.map(Algebra::name)))]
    algebra: Algebra,
}

#[derive(Serialize)]
struct Library {
    algebra: &'static str,
    wgsl: String,
}

impl fmt::Display for Library {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.wgsl)
    }
}

impl Wgsl {
    pub fn run(self, output: &mut Output) -> Result<()> {
        output.print(&Library { algebra: self.algebra.name(), wgsl: self.algebra.wgsl() })
    }
}
