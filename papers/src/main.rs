//! Regenerates the papers.

use anyhow::{Context, ensure};
use clap::Parser;
use clap::builder::PossibleValuesParser;
use motorcade::model::Model;
use papers::{STUDIES, TAKE_SLOTS, Times};
use std::path::PathBuf;

/// Runs the studies, and rewrites their numbers, tables and figures in place.
#[derive(Parser)]
struct Arguments {
    /// The studies to run [default: all]
    #[arg(value_parser = PossibleValuesParser::new(STUDIES.iter().map(|study| study.folder)))]
    studies: Vec<String>,
    /// Leave the measured times as they are, as on a busy machine or in a debug build
    #[arg(long)]
    keep_times: bool,
    /// Only print whether the findings of studies 3 to 5 hold on the first clip of each of these files
    #[arg(long, value_name = "FILE", num_args = 1..)]
    takes: Vec<PathBuf>,
    /// Also write that into the papers, with this credit for the takes
    #[arg(long, value_name = "TEXT", requires = "takes")]
    credit: Option<String>,
}

fn main() -> anyhow::Result<()> {
    let Arguments { studies, keep_times, takes, credit } = Arguments::parse();
    let times = if keep_times { Times::Keep } else { Times::Measure };
    let takes = takes.iter().map(Model::load).collect::<Result<Vec<_>, _>>()?;
    let mut faults = vec![];
    for study in
        STUDIES.iter().filter(|study| studies.is_empty() || studies.iter().any(|name| name == study.folder))
    {
        if takes.is_empty() {
            let page = study.run(times).context(study.folder)?;
            println!("{}: rewrote [{}]", study.folder, page.save()?.join(", "));
            faults.extend(page.faults().iter().map(|fault| format!("{}: {fault}", study.folder)));
        } else if let Some(page) =
            study.run_on(&takes, credit.as_deref().unwrap_or_default()).context(study.folder)?
        {
            println!(
                "{}\n\n{}",
                study.folder,
                TAKE_SLOTS.map(|key| page.slot(key).unwrap_or_default()).join("\n\n")
            );
            credit.iter().try_for_each(|_| page.save().map(drop))?;
        }
    }
    ensure!(faults.is_empty(), "the prose needs editing\n{}", faults.join("\n"));
    Ok(())
}
