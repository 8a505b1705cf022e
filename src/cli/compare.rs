//! `motorcade compare`.

use super::options::{Floats, Source, When, path_ending};
use super::{Output, cannot_save};
use anyhow::{Context, Result, ensure};
use motorcade::compare::{Comparison, HtmlReport};
use std::path::PathBuf;

/// Run a scene across its clips in every algebra, and report each one's error and cost
#[derive(clap::Args)]
pub(crate) struct Compare {
    #[command(flatten)]
    source: Source,
    #[command(flatten)]
    floats: Floats,
    #[command(flatten)]
    when: When,

    /// Also write the results as one self-contained page, with charts and pictures
    #[arg(long, value_name = "FILE", value_parser = path_ending(&["html"]))]
    html: Option<PathBuf>,

    /// Also write every measured number, one to a row
    #[arg(long, value_name = "FILE", value_parser = path_ending(&["csv"]))]
    csv: Option<PathBuf>,
}

impl Compare {
    pub fn run(self, output: &mut Output) -> Result<()> {
        let (model, name) =
            (self.source.load(output, self.html.iter().chain(&self.csv))?, || self.source.name());
        let everything = Comparison::new(self.floats.precision);
        let comparison = match self.when.moment(&model).with_context(name)? {
            None => everything,
            Some(moment) if self.when.time.is_none() => {
                everything.at(Comparison::moments_of(&model, moment.clip))
            }
            moment => everything.at([moment]),
        };
        let report = comparison.run(&model).with_context(name)?;
        output.warn(&report.warnings());
        output.print(&report)?;
        // A disagreement is worth a report too, so these come before the verdict.
        if let Some(path) = &self.csv {
            report.save_csv(&model, path).with_context(|| cannot_save(path))?;
        }
        if let Some(path) = &self.html {
            let mut page = HtmlReport::new(&report, &model).title(name()).command(command_line());
            output.warn(
                page.add_pictures().err().map(|why| format!("the page has no pictures: {why}")).as_slice(),
            );
            page.save(path).with_context(|| cannot_save(path))?;
        }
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

/// What was typed, as a POSIX shell would take it again.
fn command_line() -> String {
    let quoted = std::env::args_os().skip(1).map(|word| {
        let word = word.to_string_lossy();
        let plain = !word.is_empty() && word.chars().all(|c| c.is_alphanumeric() || "-_./=".contains(c));
        if plain { format!(" {word}") } else { format!(" '{}'", word.replace('\'', r"'\''")) }
    });
    format!("motorcade{}", quoted.collect::<String>())
}
