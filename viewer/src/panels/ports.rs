//! The unconnected ports of a node graph's object, as live controls.

use super::numbers;
use crate::state::State;
use eframe::egui::{CollapsingHeader, Grid, TextEdit, Ui, emath::Numeric};
use glam::{DQuat, DVec3};
use motorcade_ecss::graph::{Control, Kind, PortValue, Value};
use motorcade_ecss::{Entity, graph};
use motorcade_ga::pga::Motor;
use motorcade_ga::{Dilated, Parts, Transform};

/// More rows than this would slow every frame, and nobody would find the one they want.
const MOST_ROWS: usize = 200;

pub(crate) fn show(ui: &mut Ui, state: &mut State, entity: Entity) {
    let controls = graph::controls(state.document.scene(), entity);
    if controls.is_empty() {
        return;
    }
    CollapsingHeader::new("Ports").default_open(true).show(ui, |ui| {
        Grid::new(("ports", entity)).num_columns(2).striped(true).show(ui, |ui| {
            for control in controls.iter().take(MOST_ROWS) {
                ui.label(&control.name);
                if let Some(value) = ui.push_id(control.port, |ui| edit(ui, control)).inner {
                    state.messages.check(state.document.set_control(entity, control.port, value));
                }
                ui.end_row();
            }
        });
        if controls.len() > MOST_ROWS {
            ui.weak(format!("and {} more", controls.len() - MOST_ROWS));
        }
    });
}

/// Shows a port's value, and returns the new one if it was changed.
fn edit(ui: &mut Ui, Control { name, kind, value, .. }: &Control) -> Option<Value> {
    match value {
        &Some(Value::Number(count)) if *kind == Kind::Count => {
            number(ui, &format!("{name} value"), count as u32).map(u32::into_value)
        }
        &Some(Value::Number(old)) => number(ui, &format!("{name} value"), old).map(Value::Number),
        &Some(Value::Vector(old)) => vector(ui, name, "", old).map(Value::Vector),
        Some(Value::Text(old)) => {
            let mut text = old.to_string();
            let field = ui.add(TextEdit::singleline(&mut text)).accessible_name(format!("{name} value"));
            field.changed().then(|| text.into_value())
        }
        Some(other) => {
            match other.cast::<Dilated<Motor<f64>>>().ok().filter(|_| other.kind() == Kind::Transform) {
                Some(old) => ui.vertical(|ui| similarity(ui, name, old)).inner.map(PortValue::into_value),
                None => {
                    ui.weak(other.to_string());
                    None
                }
            }
        }
        None if Kind::Number.may_cast(*kind) => ui.button("Set to 1").clicked().then_some(Value::Number(1.0)),
        None => {
            ui.weak(format!("needs {kind}"));
            None
        }
    }
}

/// A translation, an axis times an angle in radians, and a scale.
fn similarity(ui: &mut Ui, name: &str, old: Dilated<Motor<f64>>) -> Option<Dilated<Motor<f64>>> {
    let old = old.to_parts();
    let moved = vector(ui, &format!("{name} move"), "move", old.translation.into());
    let rotated = vector(ui, &format!("{name} rotate"), "rotate", DQuat::from(old.rotation).to_scaled_axis());
    let scaled = row(ui, "scale", |ui| number(ui, &format!("{name} scale"), old.scale));
    let new = (moved.map(|to| Parts { translation: to.into(), ..old }))
        .or(rotated.map(|to| Parts { rotation: DQuat::from_scaled_axis(to).into(), ..old }))
        .or(scaled.map(|scale| Parts { scale, ..old }));
    new.map(Dilated::from_parts)
}

fn vector(ui: &mut Ui, name: &str, caption: &str, old: DVec3) -> Option<DVec3> {
    let mut new = old;
    row(ui, caption, |ui| {
        for (axis, letter) in ["x", "y", "z"].into_iter().enumerate() {
            new[axis] = number(ui, &format!("{name} {letter}"), old[axis]).unwrap_or(old[axis]);
        }
    });
    (new != old).then_some(new)
}

fn row<R>(ui: &mut Ui, caption: &str, fields: impl FnOnce(&mut Ui) -> R) -> R {
    let captioned = |ui: &mut Ui| {
        let edited = fields(ui);
        ui.weak(caption);
        edited
    };
    ui.horizontal(captioned).inner
}

fn number<N: Numeric>(ui: &mut Ui, name: &str, old: N) -> Option<N> {
    numbers::edit(old, |field| ui.add(field).accessible_name(name))
}
