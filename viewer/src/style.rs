//! Colours and sizes, chosen to be read from the back of a room.

use eframe::egui::{Color32, Context, CornerRadius, FontId, Stroke, TextStyle, Theme, vec2};

/// x, y and z.
pub(crate) const AXES: [Color32; 3] =
    [Color32::from_rgb(250, 85, 90), Color32::from_rgb(125, 215, 80), Color32::from_rgb(85, 150, 255)];
/// The left and right sides of a split view. Orange and cyan differ to every kind of colour vision.
pub(crate) const SIDES: [Color32; 2] = [Color32::from_rgb(255, 170, 70), Color32::from_rgb(85, 205, 240)];
pub(crate) const HIGHLIGHT: Color32 = Color32::from_rgb(255, 225, 90);
pub(crate) const TEXT: Color32 = Color32::from_rgb(228, 232, 240);
/// Goes under lines that are painted over the picture, so that they show on any background.
pub(crate) const OUTLINE: Color32 = Color32::from_black_alpha(150);

pub(crate) fn apply(context: &Context) {
    context.set_theme(Theme::Dark);
    context.style_mut_of(Theme::Dark, |style| {
        style.text_styles.extend([
            (TextStyle::Small, FontId::proportional(12.0)),
            (TextStyle::Body, FontId::proportional(15.0)),
            (TextStyle::Button, FontId::proportional(15.0)),
            (TextStyle::Heading, FontId::proportional(20.0)),
            (TextStyle::Monospace, FontId::monospace(13.0)),
        ]);
        style.spacing.item_spacing = vec2(6.0, 5.0);
        style.spacing.button_padding = vec2(8.0, 3.0);
        style.spacing.interact_size.y = 24.0;
        style.interaction.selectable_labels = false;
        style.drag_value_text_style = TextStyle::Monospace;

        let visuals = &mut style.visuals;
        visuals.panel_fill = Color32::from_rgb(24, 27, 34);
        visuals.window_fill = Color32::from_rgb(31, 35, 44);
        visuals.extreme_bg_color = Color32::from_rgb(15, 17, 22);
        visuals.weak_text_color = Some(Color32::from_rgb(150, 158, 174));
        visuals.error_fg_color = Color32::from_rgb(255, 135, 125);
        visuals.warn_fg_color = HIGHLIGHT;
        visuals.selection.bg_fill = Color32::from_rgb(45, 98, 185);
        visuals.selection.stroke.color = Color32::WHITE;
        visuals.slider_trailing_fill = true;
        // A blinking cursor would redraw the window twice a second.
        visuals.text_cursor.blink = false;

        let widgets = &mut visuals.widgets;
        widgets.noninteractive.fg_stroke.color = TEXT;
        widgets.noninteractive.bg_stroke = Stroke::new(1.0, Color32::from_rgb(50, 56, 70));
        for (look, fill) in [
            (&mut widgets.inactive, Color32::from_rgb(42, 47, 59)),
            (&mut widgets.hovered, Color32::from_rgb(60, 68, 86)),
            (&mut widgets.active, Color32::from_rgb(72, 82, 104)),
            (&mut widgets.open, Color32::from_rgb(60, 68, 86)),
        ] {
            (look.bg_fill, look.weak_bg_fill) = (fill, fill);
            (look.fg_stroke.color, look.corner_radius) = (TEXT, CornerRadius::same(4));
        }
    });
}
