//! `motorcade compare`.

use super::options::{Floats, Source, When};
use super::{Output, warn};
use anyhow::{Context, Result, ensure};
use motorcade::compare::Comparison;

/// Run a scene across its clips in every algebra, and report each one's error and cost
#[derive(clap::Args)]
pub struct Compare {
    #[command(flatten)]
    source: Source,
    #[command(flatten)]
    floats: Floats,
    #[command(flatten)]
    when: When,
}

impl Compare {
    pub fn run(self, output: Output) -> Result<()> {
        let (model, name) = (self.source.load()?, || self.source.name());
        let everything = Comparison::new(self.floats.precision);
        let comparison = match self.when.moment(&model).with_context(name)? {
            None => everything,
            Some(moment) if self.when.time.is_none() => {
                everything.at(Comparison::moments_of(&model, moment.clip))
            }
            moment => everything.at([moment]),
        };
        let report = comparison.run(&model).with_context(name)?;
        output.print(&report)?;
        warn(&report.warnings());
        let wrong = report.disagreeing().join(", ");
        ensure!(
            wrong.is_empty(),
            "{}: the error of {wrong} is beyond the tolerance of {:.1e}",
            name(),
            report.tolerance
        );
        Ok(())
    }
}
