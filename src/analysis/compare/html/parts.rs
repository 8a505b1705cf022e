//! Numbered tables and figures. The markup escapes all text, and so do the charts.

use crate::analysis::chart::{self, ChartError, Panel};
use crate::model::Model;
use crate::text::printable;
use maud::{Markup, PreEscaped, html};

/// A table whose first `names` columns head their rows, and whose others hold numbers.
pub(super) fn table(
    caption: &str,
    names: usize,
    headings: &[&str],
    rows: impl Iterator<Item = Vec<String>>,
) -> Markup {
    html! {
        div.table { table {
            caption { (caption) }
            thead { tr {
                @for (column, heading) in headings.iter().enumerate() {
                    th.number[column >= names] scope="col" { (heading) }
                }
            } }
            tbody { @for row in rows { tr {
                @for name in &row[..names] { th scope="row" { (name) } }
                @for cell in &row[names..] { td.number { (cell) } }
            } } }
        } }
    }
}

/// Charts over a caption, or nothing if there are none.
pub(super) fn figure(caption: &str, panels: &[Panel]) -> Result<Markup, ChartError> {
    Ok(html! {
        @if !panels.is_empty() {
            figure { (PreEscaped(chart::draw(panels)?)) figcaption { (caption) } }
        }
    })
}

/// A clip's name, cut to fit over a chart, or else its number.
pub(super) fn clip_name(model: &Model, clip: usize) -> String {
    const LONGEST: usize = 28;
    let name = model.clips.get(clip).and_then(|clip| clip.name.as_deref()).filter(|name| !name.is_empty());
    let name = name.map_or_else(|| format!("clip {clip}"), printable);
    name.char_indices().nth(LONGEST).map_or(name.clone(), |(end, _)| format!("{}…", &name[..end]))
}
