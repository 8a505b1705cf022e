//! What the page says about each part of a report.

use super::charts::{self, MOST_CLIPS, bars};
use super::parts::{figure, table};
use crate::analysis::chart::{ChartError, Panel};
use crate::analysis::compare::report::EPSILONS_PER_LEVEL;
use crate::analysis::compare::{
    AlgebraReport, InterpolationReport, Interpolations, MethodReport, Report, SkinningReport,
};
use crate::ga::Algebra;
use crate::model::Model;
use crate::text::count;
use maud::{Markup, html};
use std::fmt;

type Section = Result<Markup, ChartError>;

pub(super) fn summary(report: &Report) -> Markup {
    let verdict = fmt::from_fn(|out| report.write_verdict(out)).to_string();
    let caveats = fmt::from_fn(|out| report.write_caveats(out)).to_string();
    html! {
        div.summary {
            p {
                "The scene has " (count(report.nodes, "node")) ", " (report.depth) " deep. It was composed in "
                (count(report.algebras.len(), "algebra")) " at " (report.precision.name()) ", in "
                (count(report.poses, "pose")) ". " strong { (verdict) }
            }
            @if !caveats.is_empty() { p { (caveats) } }
            @for warning in report.warnings() { p.warning { "Warning: " (warning) } }
        }
    }
}

pub(super) fn agreement(report: &Report, model: &Model) -> Section {
    if report.judged_nodes == 0 {
        return Ok(
            html! { h2 { "Agreement" } p { "No node was composed in every algebra, so no error was measured, and none is said to agree." } },
        );
    }
    let row = |algebra: &AlgebraReport| {
        let agrees = algebra.agrees.map_or("-", |agrees| if agrees { "yes" } else { "no" });
        [algebra.name.into()].into_iter().chain(algebra.error_cells()).chain([agrees.into()]).collect()
    };
    let off_chart = report.algebras.iter().any(|algebra| algebra.max_error > Some(1.0));
    let off_chart = if off_chart { " Errors greater than 1 are not drawn." } else { "" };
    let first = if model.clips.len() > MOST_CLIPS {
        format!(" At most {MOST_CLIPS} clips are shown.")
    } else {
        String::new()
    };
    Ok(html! {
        h2 { "Agreement" }
        p {
            "Each algebra's world transforms are compared with a plain walk of matrices in " (report.reference)
            ", which shares no arithmetic with them. The error in rotation is in radians, that in scale is relative, "
            "and that in translation is a fraction of the greatest distance of any node from the origin. The tolerance is "
            (EPSILONS_PER_LEVEL) " ε × (depth + 1) = " (format!("{:.1e}", report.tolerance)) ", where ε = "
            (format!("{:.1e}", report.precision.epsilon())) "."
        }
        (table(
            &format!("The largest errors of {} in {}.", count(report.judged_nodes, "node"), count(report.poses, "pose")),
            1,
            &["Algebra", "Rotation", "Scale", "Translation", "Agrees"],
            report.algebras.iter().map(row),
        ))
        (figure(
            &format!("The largest error at each depth, in those poses. Algebras that round alike share a line.{off_chart}"),
            charts::by_depth(report).as_slice(),
        )?)
        (figure(
            &format!("Error against time: the largest of the nodes that move, from the start of each clip.{first}{off_chart}"),
            &charts::by_time(report, model),
        )?)
    })
}

pub(super) fn cost(report: &Report) -> Section {
    let algebras = || report.algebras.iter();
    let row = |algebra: &AlgebraReport| {
        let rank = match report.fastest[..] {
            _ if !report.fastest.contains(&algebra.name) => "",
            [_] => " (fastest)",
            _ => " (tied fastest)",
        };
        [format!("{}{rank}", algebra.name)].into_iter().chain(algebra.cost_cells()).collect()
    };
    let times = algebras().map(|row| (row.name, row.ns_per_node, row.ns_per_node + row.ns_spread));
    let panels = [
        // With no node judged, the times are those of matrices, whatever the row is called.
        (report.judged_nodes > 0).then(|| Panel::bars("Time", "ns a node", times)),
        bars("Size", "bytes a node", algebras().map(|row| (row.name, row.bytes_per_node as f64))),
        bars(
            "Arithmetic",
            "multiplies and adds",
            algebras().map(|row| (row.name, (row.multiplies + row.adds) as f64)),
        ),
    ];
    let whisker = if report.judged_nodes > 0 { " A time's whisker is as long as its spread." } else { "" };
    Ok(html! {
        h2 { "Cost" }
        p {
            "A time is the median of " (algebras().map(|row| row.ns_samples.len()).max().unwrap_or(0))
            " samples of the scene's real update, from local transforms to the GPU's matrices, with every node dirty. "
            "The algebras take turns. The spread is the width of the middle half of the samples, and two times tie "
            "if each is within the other's. Operations are counted by running one composition."
            " Times are for one node."
            @if let Some(clip) = report.frame_clip { " The time from keys is a whole frame of clip " (clip) ", sampling included." }
            @if report.judged_nodes == 0 { " Here no algebra composed a node of its own, so the times rank nothing." }
        }
        (table(
            "Time, size and arithmetic.",
            1,
            &["Algebra", "ns to compose", "Spread", "ns from keys", "Spread", "Bytes a node", "Multiplies", "Adds"],
            algebras().map(row),
        ))
        (figure(&format!("The cost of each algebra.{whisker}"), &Vec::from_iter(panels.into_iter().flatten()))?)
    })
}

pub(super) fn interpolation(section: &Interpolations) -> Section {
    // The table has every algebra, which would be too many bars.
    let paths =
        || section.rows.iter().filter(|row| row.algebra.is_none_or(|name| name == Algebra::default().name()));
    let panels = [
        bars(
            "Distance from the file's own",
            "% of the model's size",
            paths().map(|row| (row.name, 100.0 * row.distance)),
        ),
        bars("Time to sample", "ns a node", paths().map(|row| (row.name, row.ns_per_node))),
    ];
    Ok(html! {
        h2 { "Interpolation" }
        p {
            "A clip fixes the pose only at its keys. Each path between them is compared with the file's own, for "
            (count(section.moving_nodes, "moving node")) " in " (count(section.poses, "pose")) ". Distances are "
            "fractions of the model's size. The rounding error is the distance from the same path in f64. "
            (fmt::from_fn(|out| section.write_notes(out)).to_string())
        }
        (table(
            "The largest differences between paths, and the median time to sample one node.",
            2,
            &["Path", "Algebra", "Distance", "Volume change", "Rounding error", "ns a node"],
            section.rows.iter().map(InterpolationReport::cells),
        ))
        (figure(
            &format!("Each path, in {} where there is a choice.", Algebra::default()),
            &Vec::from_iter(panels.into_iter().flatten()),
        )?)
    })
}

pub(super) fn skinning(section: &SkinningReport) -> Section {
    let methods = || section.methods.iter();
    let loss = |row: &MethodReport| Some(100.0 * (-row.volume_change?[0]).max(0.0));
    let panels = [
        bars(
            "Furthest from linear",
            "% of the mesh's size",
            methods().map(|row| (&*row.name, 100.0 * row.max_distance)),
        ),
        bars(
            "Greatest loss of volume",
            "% of the volume",
            methods().filter_map(|row| Some((&*row.name, loss(row)?))),
        ),
        bars("Time", "ns a vertex", methods().map(|row| (&*row.name, row.ns_per_vertex))),
    ];
    Ok(html! {
        h2 { "Skinning" }
        p {
            "Each method blends the same joints for " (section.vertices) " vertices in " (count(section.poses, "pose"))
            ". Lengths are fractions of each mesh's size, and volumes are measured against the rest pose. A distance from "
            "linear skinning is a difference of method. The error is that of f32 against the same method in f64. "
            (fmt::from_fn(|out| section.write_notes(out)).to_string())
        }
        (table(
            "What each skinning method changes, and its median time.",
            1,
            &["Method", "Error", "Furthest from linear", "Mean from linear", "Volume change", "ns a vertex"],
            methods().map(MethodReport::cells),
        ))
        (figure("The skinning methods.", &Vec::from_iter(panels.into_iter().flatten()))?)
    })
}
