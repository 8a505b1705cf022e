//! A report as one self-contained web page.

mod charts;
mod parts;
#[cfg(feature = "render")]
mod pictures;
mod sections;

use super::{Report, processor};
use crate::analysis::chart::ChartError;
use crate::model::{Model, write_whole_file};
use crate::text::{count, printable};
use maud::{DOCTYPE, Markup, PreEscaped, html};
use std::io::{self, Write};
use std::path::Path;

/// A [`Report`] as a page of tables, charts and pictures, which needs no other file and runs no script.
///
/// ```
/// use motorcade::compare::HtmlReport;
/// use motorcade::prelude::*;
///
/// let figure = motorcade::builtin::figure();
/// let report = Comparison::new(Precision::F32).run(&figure)?;
/// let page = HtmlReport::new(&report, &figure).title("A walking figure");
/// assert!(page.to_html()?.contains("Error against depth"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct HtmlReport<'a> {
    report: &'a Report,
    model: &'a Model,
    title: String,
    command: Option<String>,
    /// Or why there are none.
    pictures: Result<Markup, String>,
}

impl<'a> HtmlReport<'a> {
    /// The page for a `report` that this machine has made of `model`.
    pub fn new(report: &'a Report, model: &'a Model) -> Self {
        let title = model.name.clone().unwrap_or_else(|| "a scene".into());
        Self { report, model, title, command: None, pictures: Err("none were asked for".into()) }
    }

    /// Calls the scene this, in place of the model's own name.
    pub fn title(self, title: impl Into<String>) -> Self {
        Self { title: title.into(), ..self }
    }

    /// Tells the reader that this command makes the page again.
    pub fn command(self, command: impl Into<String>) -> Self {
        Self { command: Some(command.into()), ..self }
    }

    /// Draws the scene in each built-in algebra and skinning method. If that fails, as it does with no
    /// graphics adapter, the page is still good: it gives the same reason that this returns.
    pub fn add_pictures(&mut self) -> Result<(), &str> {
        #[cfg(feature = "render")]
        let pictures = pictures::draw(self).map_err(|error| error.to_string());
        #[cfg(not(feature = "render"))]
        let pictures = Err("Motorcade was built without its `render` feature".into());
        self.pictures = pictures;
        self.pictures.as_ref().map(drop).map_err(String::as_str)
    }

    /// Writes the page to a file, which appears whole or not at all.
    pub fn save(&self, path: impl AsRef<Path>) -> io::Result<()> {
        let page = self.to_html().map_err(io::Error::other)?;
        write_whole_file(path.as_ref(), |file| file.write_all(page.as_bytes()))
    }

    /// The page's text.
    pub fn to_html(&self) -> Result<String, ChartError> {
        let Self { report, model, .. } = self;
        let title = format!("Transform algebras compared on {}", printable(&self.title));
        let page = html! {
            (DOCTYPE)
            html lang="en" {
                head {
                    meta charset="utf-8";
                    meta name="viewport" content="width=device-width, initial-scale=1";
                    meta http-equiv="Content-Security-Policy"
                        content="default-src 'none'; img-src data:; style-src 'unsafe-inline'";
                    title { (title) }
                    style { (PreEscaped(include_str!("style.css"))) }
                }
                body {
                    h1 { (title) }
                    (sections::summary(report))
                    (sections::agreement(report, model)?)
                    (sections::cost(report)?)
                    @if let Some(section) = &report.interpolations { (sections::interpolation(section)?) }
                    @if let Some(section) = &report.skinning { (sections::skinning(section)?) }
                    h2 { "Pictures" }
                    @match &self.pictures {
                        Ok(pictures) => { (pictures) }
                        Err(why) => { p { "There are no pictures: " (why) "." } }
                    }
                    (self.provenance())
                }
            }
        };
        Ok(page.into_string())
    }

    fn provenance(&self) -> Markup {
        let Report { simd, threads, .. } = self.report;
        let build = if cfg!(debug_assertions) { "debug" } else { "release" };
        html! {
            h2 { "Machine and command" }
            dl {
                dt { "Processor" }
                dd { (processor()) ", with " (simd) " and " (count(*threads, "thread")) }
                dt { "Program" }
                dd { "Motorcade " (env!("CARGO_PKG_VERSION")) ", a " (build) " build for " (std::env::consts::OS) }
                @if let Some(command) = &self.command {
                    dt { "Command" }
                    dd { code { (printable(command)) } }
                }
                @if let Some(copyright) = &self.model.copyright {
                    dt { "Model" }
                    dd { (printable(copyright)) }
                }
            }
        }
    }
}
