//! `motorcade pose`.

use super::Output;
use super::options::Posing;
use anyhow::Result;

/// Print each node's world transform, at rest or at a moment of a clip
#[derive(clap::Args)]
pub(crate) struct Pose {
    #[command(flatten)]
    posing: Posing,

    /// Also list every vertex in world space, after morphing and skinning
    #[arg(long)]
    vertices: bool,
}

impl Pose {
    pub fn run(self, output: &mut Output) -> Result<()> {
        let model = self.posing.source.load(output, None)?;
        output.print(&self.posing.with_pose(&model, |posed| Ok(posed.report(self.vertices)?))?)
    }
}
