//! Clip, play, scrub and speed.

use crate::state::{Document, State};
use eframe::egui::{Button, ComboBox, DragValue, Slider, SliderClamping, Ui, vec2};
use std::ops::RangeInclusive;

const SPEEDS: RangeInclusive<f64> = 0.01..=8.0;
/// The room that the time, the frame and the speed take, to the right of the slider.
const READOUTS: f32 = 420.0;

pub(crate) fn show(ui: &mut Ui, state: &mut State) {
    let document = &mut state.document;
    ui.horizontal(|ui| {
        let playing = document.playback.playing;
        let button = Button::new(if playing { "Pause" } else { "Play" }).min_size(vec2(64.0, 0.0));
        document.playback.playing ^=
            ui.add_enabled(document.moves(), button).on_hover_text("Space").clicked();
        clips(ui, document);
        if !document.moves() {
            ui.weak("Nothing moves");
            return;
        }
        let ([frame, last], playback) = (document.frame(), &mut document.playback);
        if playback.clip.is_some() {
            let (mut time, (start, end)) = (playback.time, playback.span);
            ui.spacing_mut().slider_width = (ui.available_width() - READOUTS).max(40.0);
            let slider =
                Slider::new(&mut time, start..=end).show_value(false).smart_aim(false).max_decimals(15);
            let slider = ui.add(slider.clamping(SliderClamping::Edits)).accessible_name("Time");
            if slider.changed() || slider.is_pointer_button_down_on() {
                playback.scrub(time);
                document.changed |= slider.changed();
            }
            ui.monospace(format!("{:5.2} / {end:.2} s", playback.time));
            ui.monospace(format!("frame {frame:width$} / {last}", width = last.to_string().len()));
        } else {
            ui.monospace(format!("{:7.2} s", playback.elapsed));
        }
        ui.add_space(10.0);
        let label = ui.weak("Speed");
        let speed = DragValue::new(&mut playback.speed).range(SPEEDS).speed(0.01).fixed_decimals(2);
        ui.add(speed).labelled_by(label.id);
    });
}

fn clips(ui: &mut Ui, document: &mut Document) {
    let Some(model) = document.model().filter(|model| !model.clips.is_empty()) else { return };
    let name = |clip: Option<usize>| match clip {
        Some(index) => model.clips[index].name.clone().unwrap_or_else(|| format!("Clip {index}")),
        None => "Rest pose".into(),
    };
    let mut chosen = document.playback.clip;
    let menu = ComboBox::from_id_salt("clip").width(130.0).selected_text(name(chosen)).show_ui(ui, |ui| {
        for clip in [None].into_iter().chain((0..model.clips.len()).map(Some)) {
            ui.selectable_value(&mut chosen, clip, name(clip));
        }
    });
    menu.response.accessible_name("Clip");
    if chosen != document.playback.clip {
        document.choose_clip(chosen);
    }
}
