//! Handles that move, rotate and scale the selection along its own axes.
//!
//! They work in the parent's space, where the local transform is written. So they follow the pointer
//! under a parent that scales, stretches or mirrors.

use super::lens::Lens;
use super::overlays::parent_space;
use crate::state::{Local, State, Tool};
use crate::style;
use eframe::egui::{Color32, Painter, Pos2, Rect, Shape, StrokeKind, Vec2};
use glam::{DAffine3, DMat3, DVec3};
use motorcade_ecss::Entity;
use motorcade_ga::Algebra;
use std::f64::consts::TAU;

// Lengths on the screen, in points.
const RADIUS: f32 = 80.0;
const CENTRE: f32 = 8.0;
const REACH: f32 = 9.0;
/// An axis that looks shorter than this points too nearly at the eye to be dragged along.
const SHORTEST: f32 = 16.0;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Grip {
    Axis(usize),
    /// Moves across the screen, or scales uniformly.
    Centre,
}

#[derive(Clone, Copy)]
pub(crate) struct Handles {
    entity: Entity,
    tool: Tool,
    lens: Lens,
    local: DAffine3,
    algebra: Algebra,
    /// Where the entity appears.
    centre: Pos2,
    radius: f64,
}

/// A handle in the hand, with the handles as they were when it was taken.
pub(crate) struct Drag {
    handles: Handles,
    grip: Grip,
    from: Pos2,
}

/// The length that looks `RADIUS` long at `point`.
pub(crate) fn radius_at(lens: Lens, point: DVec3) -> Option<f64> {
    Some(lens.level_with(point, lens.point(point)? + RADIUS * Vec2::X).distance(point))
        .filter(|r| r.is_normal())
}

impl Handles {
    /// `None` if nothing is selected, or it is behind the eye or under a parent that is flat.
    pub fn of_selection(state: &State, lens: Lens) -> Option<Self> {
        let (scene, entity) = (state.document.scene(), state.selected?);
        let (lens, local) = (lens.within(parent_space(scene, entity)?), Local::affine(scene, entity).ok()?);
        let algebra = Local::as_written(scene, entity).ok()?.algebra;
        let (centre, radius) = (lens.point(local.translation)?, radius_at(lens, local.translation)?);
        Some(Self { entity, tool: state.tool, lens, local, algebra, centre, radius })
    }

    pub fn grab(self, from: Pos2) -> Option<Drag> {
        Some(Drag { grip: self.grip_at(from)?, handles: self, from })
    }

    pub fn paint(&self, painter: &Painter, drag: Option<&Drag>, pointer: Option<Pos2>) {
        let lit = drag.map(|drag| drag.grip).or_else(|| self.grip_at(pointer?));
        let color = |grip, own| if lit == Some(grip) { style::HIGHLIGHT } else { own };
        let edge = (1.0, style::OUTLINE);
        let knob = |at: Pos2, size: f32, color: Color32| {
            painter.rect(Rect::from_center_size(at, Vec2::splat(size)), 2, color, edge, StrokeKind::Outside);
        };
        for (axis, own) in style::AXES.into_iter().enumerate() {
            let (color, outline) = (color(Grip::Axis(axis), own), self.outline(axis));
            if self.tool == Tool::Rotate {
                // A ring's far half is thin, so that the eye can tell which way it faces.
                let (_, sight) = self.lens.ray(self.centre);
                let is_near = |point: &DVec3| (point - self.local.translation).dot(sight) < 0.2 * self.radius;
                self.lens.stroke(painter, &outline, 1.2, color);
                outline
                    .split(|point| !is_near(point))
                    .for_each(|arc| self.lens.stroke(painter, arc, 3.5, color));
                continue;
            }
            self.lens.stroke(painter, &outline, 3.0, color);
            let Some(tip) = outline.last().and_then(|&tip| self.lens.point(tip)) else { continue };
            let along = (tip - self.centre).normalized();
            if self.tool == Tool::Move {
                let head = vec![tip + 14.0 * along, tip - 6.5 * along.rot90(), tip + 6.5 * along.rot90()];
                painter.add(Shape::convex_polygon(head, color, edge));
            } else {
                knob(tip, 12.0, color);
            }
        }
        let centre = color(Grip::Centre, style::TEXT);
        match self.tool {
            Tool::Move => _ = painter.circle(self.centre, CENTRE - 2.0, centre, edge),
            Tool::Rotate => _ = painter.circle(self.centre, 3.0, centre, edge),
            Tool::Scale => knob(self.centre, 2.0 * CENTRE - 2.0, centre),
        }
    }

    fn axis(&self, axis: usize) -> DVec3 {
        self.local.matrix3.col(axis).normalize_or(DVec3::AXES[axis])
    }

    /// The points of one axis's handle: a ring around it, or a shaft along it.
    fn outline(&self, axis: usize) -> Vec<DVec3> {
        const SIDES: u8 = 48;

        let (origin, axis) = (self.local.translation, self.axis(axis));
        if self.tool == Tool::Rotate {
            let spoke = self.radius * axis.any_orthonormal_vector();
            let turned = |side| origin + spoke.rotate_axis(axis, TAU * f64::from(side) / f64::from(SIDES));
            return (0..=SIDES).map(turned).collect();
        }
        let tip = origin + self.radius * axis;
        let is_usable = self.lens.point(tip).is_some_and(|tip| tip.distance(self.centre) >= SHORTEST);
        if is_usable { vec![origin, tip] } else { vec![] }
    }

    /// How far from `at` an axis's handle appears.
    fn gap(&self, axis: usize, at: Pos2) -> Option<f32> {
        let on_piece = |&ends: &[DVec3; 2]| {
            let [a, b] = self.lens.segment(ends)?;
            // An arrow's head lies beyond its shaft.
            let overhang = if self.tool == Tool::Move { REACH / a.distance(b) } else { 0.0 };
            let fraction = ((at - a).dot(b - a) / a.distance_sq(b)).max(0.0).min(1.0 + overhang);
            Some(a.lerp(b, fraction).distance(at))
        };
        self.outline(axis).array_windows().filter_map(on_piece).reduce(f32::min)
    }

    fn grip_at(&self, at: Pos2) -> Option<Grip> {
        if self.tool != Tool::Rotate && self.centre.distance(at) <= CENTRE + 2.0 {
            return Some(Grip::Centre);
        }
        let gaps = (0..3).filter_map(|axis| Some((self.gap(axis, at)?, Grip::Axis(axis))));
        gaps.filter(|&(gap, _)| gap <= REACH).min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, grip)| grip)
    }

    /// How far along an axis it comes nearest to the line of sight through `at`.
    ///
    /// For unit directions a and d, the gap between o + s a and e + t d is at right angles to both
    /// when s = (e − o) · (a − (a · d) d) / (1 − (a · d)²).
    fn along(&self, axis: usize, at: Pos2) -> f64 {
        let (axis, (eye, sight)) = (self.axis(axis), self.lens.ray(at));
        let across = axis.reject_from_normalized(sight);
        (eye - self.local.translation).dot(across) / across.length_squared()
    }

    /// The rotation about an axis that takes the ring's point under `from` to the one under `to`.
    fn angle(&self, index: usize, from: Pos2, to: Pos2) -> Option<f64> {
        /// Below this cosine between the axis and the line of sight, the ring is nearly a line.
        const EDGE_ON: f64 = 0.25;

        let (origin, axis) = (self.local.translation, self.axis(index));
        let (_, sight) = self.lens.ray(self.centre);
        if axis.dot(sight).abs() < EDGE_ON {
            // Its near side then rolls under the pointer, as a wheel does.
            let rolling = sight.cross(axis).normalize();
            let rolled = self.lens.level_with(origin, to) - self.lens.level_with(origin, from);
            return Some(rolled.dot(rolling) / self.radius);
        }
        let spoke = |at| {
            let (eye, sight) = self.lens.ray(at);
            let distance = (origin - eye).dot(axis) / sight.dot(axis);
            (distance > 0.0).then(|| eye + distance * sight - origin)
        };
        let (from, to) = (spoke(from)?, spoke(to)?);
        Some(from.cross(to).dot(axis).atan2(from.dot(to)))
    }
}

impl Drag {
    pub fn entity(&self) -> Entity {
        self.handles.entity
    }

    /// The local transform that the drag has made when the pointer is at `to`.
    pub fn local_at(&self, to: Pos2) -> Option<Local> {
        let Self { handles, grip, from } = *self;
        let mut local = handles.local;
        match (handles.tool, grip) {
            (Tool::Move, Grip::Axis(axis)) => {
                local.translation +=
                    (handles.along(axis, to) - handles.along(axis, from)) * handles.axis(axis);
            }
            (Tool::Move, Grip::Centre) => {
                local.translation = handles.lens.level_with(local.translation, handles.centre + (to - from));
            }
            (Tool::Rotate, Grip::Axis(axis)) => {
                let rotation = DMat3::from_axis_angle(handles.axis(axis), handles.angle(axis, from, to)?);
                local.matrix3 = rotation * local.matrix3;
            }
            (Tool::Rotate, Grip::Centre) => return None,
            (Tool::Scale, Grip::Axis(axis)) => {
                *local.matrix3.col_mut(axis) *= handles.along(axis, to) / handles.along(axis, from);
            }
            (Tool::Scale, Grip::Centre) => {
                // Right and up both enlarge.
                local.matrix3 *= f64::from(((to - from).x - (to - from).y) / RADIUS).exp2();
            }
        }
        local.is_finite().then(|| Local::from_affine(local, handles.algebra))
    }
}
