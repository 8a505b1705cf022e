//! `motorcade export`.

use super::options::{Source, path_ending};
use super::{Output, warn};
use anyhow::{Result, ensure};
use serde::Serialize;
use std::fmt;
use std::path::PathBuf;

/// Save a scene as standard glTF, with its meshes, materials, skins and clips
#[derive(clap::Args)]
pub struct Export {
    #[command(flatten)]
    source: Source,

    /// The .glb file to write
    #[arg(short, long, value_name = "FILE", value_parser = path_ending("glb"))]
    output: PathBuf,
}

#[derive(Serialize)]
struct Saved {
    output: PathBuf,
    nodes: usize,
    warnings: Vec<String>,
}

impl fmt::Display for Saved {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        writeln!(out, "Wrote {}, nodes: {}", self.output.display(), self.nodes)
    }
}

impl Export {
    pub fn run(self, output: Output) -> Result<()> {
        let model = self.source.load()?;
        // What a model leaves out, such as the file's other scenes, would be gone for good.
        ensure!(
            !self.source.is_file(&self.output),
            "{} is the file being read: export to another",
            self.output.display()
        );
        let warnings = [model.warnings.clone(), model.save(&self.output)?].concat();
        warn(&warnings);
        output.print(&Saved { output: self.output, nodes: model.nodes.len(), warnings })
    }
}
