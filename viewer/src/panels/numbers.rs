//! Numbers that fit a narrow field, and the field that edits one.

use eframe::egui::{DragValue, Response, emath::Numeric};

/// A number in at most six characters.
pub(crate) fn short(value: f64) -> String {
    match value.abs() {
        ..0.0005 => "0".into(),
        ..9.9995 => format!("{value:.3}"),
        ..99.995 => format!("{value:.2}"),
        ..999.95 => format!("{value:.1}"),
        ..99999.5 => format!("{value:.0}"),
        ..9.95e9 => format!("{value:.1e}"),
        _ => format!("{value:.0e}"),
    }
}

/// Has `place` show a field that holds `old`, and returns the new number if it was dragged or typed.
pub(crate) fn edit<N: Numeric>(old: N, place: impl FnOnce(DragValue) -> Response) -> Option<N> {
    let text = |value: f64| if N::INTEGRAL { value.to_string() } else { short(value) };
    let speed = if N::INTEGRAL { 0.1 } else { 0.004 * old.to_f64().abs().max(1.0) };
    let mut new = old;
    let field = DragValue::new(&mut new).speed(speed).custom_formatter(|value, _| text(value));
    let field = place(field.update_while_editing(false));
    // Leaving a field hands back its rounded text, which is no edit.
    let is_edit = field.dragged() || text(old.to_f64()).parse() != Ok(new.to_f64());
    // NaN differs from itself, and would be an edit at every frame.
    (new.to_f64().total_cmp(&old.to_f64()).is_ne() && is_edit).then_some(new)
}
