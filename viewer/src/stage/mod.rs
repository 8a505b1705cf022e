//! The picture, and what the pointer does in it.

mod handles;
mod lens;
mod overlays;
mod pick;

use crate::canvas::Canvas;
use crate::state::State;
use eframe::egui::{Align2, Color32, FontId, PointerButton, Pos2, Rect, Response, Role, Sense, Ui, Vec2};
use eframe::egui::{Label, RichText, WidgetInfo, pos2, vec2};
use glam::DVec2;
use handles::{Drag, Handles};
use lens::Lens;
use motorcade_ecss::{View, Volumes};

/// Between the two sides, in points.
const GAP: f32 = 2.0;
/// Scrolling this many points halves or doubles the distance.
const POINTS_PER_DOUBLING: f32 = 200.0;

#[derive(Default)]
pub(crate) struct Stage {
    drag: Option<Drag>,
    volumes: Volumes,
}

impl Stage {
    pub fn show(&mut self, ui: &mut Ui, state: &mut State, canvas: &mut dyn Canvas) {
        let panes = panes(ui.available_rect_before_wrap(), state.sides.split);
        let size = (panes[0].size() * ui.pixels_per_point()).round();
        // A minimised window, or one that its panels fill, has no room for a picture.
        if size.min_elem() < 1.0 {
            return;
        }
        let (size, aspect) = ([size.x as u32, size.y as u32], f64::from(size.x / size.y));
        let look = |state: &mut State, canvas: &mut dyn Canvas| {
            state.realize(0, canvas);
            let view = state.eye.view(state.document.scene(), aspect);
            state.messages.check(view.map_err(Into::into))
        };

        // A camera that fails has now handed over to the orbit, which the next frame uses.
        let Some(view) = look(state, canvas) else { return ui.request_repaint() };
        for (side, (&pane, name)) in panes.iter().zip(["Picture", "Right picture"]).enumerate() {
            let response = ui.interact(pane, ui.make_persistent_id(name), Sense::CLICK | Sense::DRAG);
            response.widget_info(|| WidgetInfo::labeled(Role::Image, true, name));
            let lens = Lens::new(view, pane);
            if !(side == 0 && self.drag_handles(ui, &response, state, lens)) {
                self.navigate(ui, &response, state, lens);
            }
        }

        // The pointer has had its effect, so this frame can show it.
        let Some(view) = look(state, canvas) else { return };
        if state.refresh(view, size, canvas) {
            // The panels were laid out before the change.
            ui.request_repaint();
        }
        self.paint(ui, state, view, &panes);
    }

    /// Returns whether a handle has the pointer.
    fn drag_handles(&mut self, ui: &Ui, response: &Response, state: &mut State, lens: Lens) -> bool {
        if response.drag_started_by(PointerButton::Primary) {
            let pressed = ui.input(|input| input.pointer.press_origin());
            self.drag = pressed.and_then(|at| Handles::of_selection(state, lens)?.grab(at));
        }
        let Some(drag) = &self.drag else { return false };
        if let Some(local) = response.interact_pointer_pos().and_then(|at| drag.local_at(at)) {
            state.edit(drag.entity(), local);
        }
        self.drag.take_if(|_| !response.dragged());
        true
    }

    fn navigate(&mut self, ui: &Ui, response: &Response, state: &mut State, lens: Lens) {
        if let Some(at) = response.interact_pointer_pos().filter(|_| response.clicked()) {
            let picked = pick::entity_at(state, &mut self.volumes, lens, at);
            if response.double_clicked() {
                state.eye.frame(state.selected);
            } else if let Some(picked) = state.messages.check(picked) {
                state.reveal(picked);
            }
        }

        let pane = response.rect;
        let (scroll, pinch, shift) =
            ui.input(|input| (input.smooth_scroll_delta().y, input.zoom_delta(), input.modifiers.shift));
        let zoom = response.hover_pos().map(|at| (pinch * (scroll / POINTS_PER_DOUBLING).exp2(), at));
        let (zoom, drag) = (zoom.filter(|&(factor, _)| factor != 1.0), response.drag_delta());
        if state.eye.through.is_some() && (zoom.is_some() || drag != Vec2::ZERO) {
            let scene = state.document.scene();
            let focus = pick::hit_at(scene, &mut self.volumes, lens, pane.center()).ok().flatten();
            state.eye.leave_camera(scene, &lens.view, lens.shape(), focus.map(|hit| hit.point));
        }

        let in_heights =
            |points: Vec2| DVec2::new(points.x.into(), points.y.into()) / f64::from(pane.height());
        if let Some((factor, at)) = zoom {
            state.eye.zoom(factor.into(), in_heights(at - pane.center()));
        }
        if response.dragged_by(PointerButton::Primary) && !shift {
            state.eye.orbit(in_heights(drag));
        } else {
            state.eye.pan(in_heights(drag));
        }
    }

    fn paint(&self, ui: &mut Ui, state: &State, view: View, panes: &[Rect]) {
        for (index, (side, &pane)) in state.sides.in_use().iter().zip(panes).enumerate() {
            let (painter, lens) = (ui.painter_at(pane), Lens::new(view, pane));
            match &side.picture {
                Some(Ok(texture)) => {
                    painter.image(
                        *texture,
                        pane,
                        Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0)),
                        Color32::WHITE,
                    );
                }
                Some(Err(error)) => {
                    let text = RichText::new(format!("Cannot draw: {error}"));
                    let label = Label::new(text.color(ui.visuals().error_fg_color)).wrap();
                    ui.place(pane.shrink(20.0), label);
                    continue;
                }
                None => continue,
            }
            overlays::paint(&painter, state, index, lens);
            if index == 0
                && let Some(handles) = Handles::of_selection(state, lens)
            {
                let pointer = ui.pointer_hover_pos().filter(|_| ui.dragged_id().is_none());
                handles.paint(&painter, self.drag.as_ref(), pointer);
            }
        }
        if state.document.scene().is_empty() || ui.input(|input| !input.raw.hovered_files.is_empty()) {
            let at = ui.max_rect().center_top() + vec2(0.0, 30.0);
            let invitation = "Drop a glTF, FBX, OBJ, BVH or .npz file to open it";
            ui.painter().text(at, Align2::CENTER_TOP, invitation, FontId::proportional(24.0), Color32::WHITE);
        }
    }
}

/// One rectangle for each side. They are the same size, so that the two pictures match pixel for pixel.
fn panes(room: Rect, split: bool) -> Vec<Rect> {
    if !split {
        return vec![room];
    }
    let size = vec2(((room.width() - GAP) / 2.0).floor(), room.height());
    vec![Rect::from_min_size(room.min, size), Rect::from_min_size(room.min + vec2(size.x + GAP, 0.0), size)]
}
