//! The difference between the two sides, and the cost of each, frame by frame.

use crate::state::{Measures, Sample, State, Work};
use crate::style;
use eframe::egui::{Color32, Sense, Ui};
use egui_plot::{GridInput, GridMark, Line, Plot, PlotPoints, PlotUi, Points};
use std::time::Duration;

const NODES: Color32 = Color32::from_rgb(190, 160, 255);
const VERTICES: Color32 = Color32::from_rgb(125, 220, 150);
/// A logarithmic axis has no zero, so no difference is drawn as this power of ten.
const FLOOR: f64 = -17.0;

pub(crate) fn show(ui: &mut Ui, state: &mut State) {
    let Some(&latest) = state.sides.measures.samples.back() else { return ui.take_available_space() };
    super::columns(ui, 2, |ui, column| match column {
        0 => difference(ui, &state.sides.measures, latest),
        _ => cost(ui, state, latest),
    });
}

fn difference(ui: &mut Ui, measures: &Measures, latest: Sample) {
    ui.horizontal_wrapped(|ui| {
        ui.label("Largest gap").on_hover_text("The distance between the two sides, in the scene's units");
        ui.colored_label(NODES, format!("nodes {:.1e}", latest.nodes));
        latest.vertices.map(|gap| ui.colored_label(VERTICES, format!("vertices {gap:.1e}")));
        let (measured, meshes) = measures.meshes;
        if measured < meshes {
            ui.weak(format!("in {measured} of {meshes} meshes"));
        }
    });
    let power = |gap: f64| gap.log10().clamp(FLOOR, -FLOOR);
    let plot = plot("difference").y_grid_spacer(decades).y_axis_formatter(|mark, _| {
        if mark.value <= FLOOR { "0".into() } else { format!("1e{}", mark.value) }
    });
    // At least a decade either way, so that steady rounding error looks steady.
    let decade = power(latest.vertices.unwrap_or(latest.nodes)).round();
    plot.include_y(decade - 1.0).include_y(decade + 1.0).show(ui, |plot| {
        series(plot, measures, NODES, |sample| Some(power(sample.nodes)));
        series(plot, measures, VERTICES, |sample| sample.vertices.map(power));
    });
}

fn cost(ui: &mut Ui, state: &mut State, latest: Sample) {
    let works = [
        (Work::Sample, "Sample", state.document.playback.clip.is_some(), "From the clip's keys to a pose"),
        (Work::Compose, "Compose", true, "From every local transform to its GPU matrix"),
        (Work::Skin, "Skin", state.document.has_skins(), "From joints to vertices, on the CPU"),
    ];
    let measures = &mut state.sides.measures;
    ui.horizontal_wrapped(|ui| {
        ui.label("Time to");
        for (work, name, _, meaning) in works.into_iter().filter(|&(_, _, is_done, _)| is_done) {
            if ui.selectable_value(&mut measures.work, work, name).on_hover_text(meaning).changed() {
                measures.samples.clear();
                state.document.changed = true;
            }
        }
        for (seconds, color) in latest.seconds.into_iter().zip(style::SIDES) {
            ui.colored_label(color, format!("{:.2?}", Duration::from_secs_f64(seconds)));
        }
    });
    // One stall of the machine must not flatten the rest.
    let mut times: Vec<f64> = measures.samples.iter().flat_map(|sample| sample.seconds).collect();
    times.sort_by(f64::total_cmp);
    let top = 1.5e9 * times.get(times.len() * 9 / 10).unwrap_or(&0.0).max(1e-8);
    let plot = plot("cost").y_grid_spacer(round_numbers);
    let plot =
        plot.y_axis_formatter(|mark, _| format!("{:?}", Duration::from_nanos(mark.value.round() as u64)));
    plot.show(ui, |plot| {
        plot.set_plot_bounds_y(0.0..=top);
        for (side, color) in style::SIDES.into_iter().enumerate() {
            series(plot, measures, color, |sample| Some(1e9 * sample.seconds[side]));
        }
    });
}

/// A plot that follows its data, with the newest frame at the right.
fn plot(name: &str) -> Plot<'static> {
    Plot::new(name)
        .include_x(0.0)
        .include_x(1.0 - Measures::HISTORY as f64)
        .show_axes([false, true])
        .show_grid([false, true])
        .grid_spacing(14.0..=24.0)
        .grid_color(Color32::from_gray(70))
        .y_axis_min_width(52.0)
        .show_x(false)
        .show_y(false)
        .sense(Sense::hover())
        .allow_zoom(false)
        .allow_scroll(false)
}

/// A line, with a dot at its newest point.
fn series(plot: &mut PlotUi, measures: &Measures, color: Color32, value: impl Fn(&Sample) -> Option<f64>) {
    let ages = measures.samples.iter().rev().zip(0..);
    let points = ages.filter_map(|(sample, age)| Some([-f64::from(age), value(sample)?]));
    let points: Vec<_> = points.filter(|[_, value]| value.is_finite()).collect();
    plot.points(Points::new("", PlotPoints::from_iter(points.first().copied())).color(color).radius(3.5));
    plot.line(Line::new("", points).color(color).width(2.0));
}

/// Marks from zero, 1, 2 or 5 times a power of ten apart.
fn round_numbers(input: GridInput) -> Vec<GridMark> {
    let least = input.bounds.1 / 4.0;
    let steps = [1.0, 2.0, 5.0, 10.0].map(|digit| digit * 10_f64.powf(least.log10().floor()));
    let step_size = steps.into_iter().find(|&step| step >= least).unwrap_or(1.0);
    let marks = (0..=4).map(|count| GridMark { value: f64::from(count) * step_size, step_size });
    marks.filter(|mark| mark.value < 0.95 * input.bounds.1).collect()
}

/// Marks at whole powers of ten, few enough to read.
fn decades(input: GridInput) -> Vec<GridMark> {
    let (low, high) = (input.bounds.0.ceil() as i32, input.bounds.1.floor() as i32);
    let step = 1 + (high - low).max(0) / 5;
    let mark = |power: i32| GridMark { value: power.into(), step_size: step.into() };
    (low..=high).step_by(step as usize).map(mark).collect()
}
