//! Applying the records of a saved file. The standard data always has the last word.

use super::document::Document;
use super::json::Raw;
use super::nodes::stored_affine;
use super::record::Record;
use crate::clip::Track;
use crate::formats::error::{At, Fault, Result, require};
use crate::formats::normalize;
use crate::model::Model;
use crate::placement::Placement;
use crate::placement::shear::remove_shear;
use glam::{DAffine3, DMat4};
use motorcade_ga::AnyTransform;

/// The relative difference that arithmetic in f64 can make between a record and its standard transform.
const TOLERANCE: f64 = 1e-13;

/// `skins` gives the index in the file of each of the model's.
pub fn restore(model: &mut Model, document: &mut Document, skins: &[usize]) {
    let mut faults = Vec::new();
    for (skin, &index) in model.skins.iter_mut().zip(skins) {
        let exact = inverse_binds(&mut document.skins[index].extras, &skin.inverse_binds);
        match exact.at(format_args!("skins[{index}].extras")) {
            Ok(Some(exact)) => skin.inverse_binds = exact.into(),
            Ok(None) => {}
            Err(fault) => faults.push(fault),
        }
    }
    restore_nodes(model, document, &mut faults);
    if let Some(Fault { cause, .. }) = faults.first() {
        let count = faults.len();
        model
            .warnings
            .push(format!("standard transforms replace {count} of the saved representations: {cause}"));
    }
}

fn inverse_binds(extras: &mut Option<Raw>, standard: &[DAffine3]) -> Result<Option<Vec<DAffine3>>> {
    let Some(exact) = Record::take(extras)?.and_then(|record| record.inverse_binds) else { return Ok(None) };
    let exact: Vec<DAffine3> = exact.iter().map(DAffine3::from_cols_array).collect();
    let rounded = |matrix: &DAffine3| DMat4::from(*matrix).as_mat4();
    require!(exact.iter().map(rounded).eq(standard.iter().map(rounded)), "the matrices have been changed");
    Ok(Some(exact))
}

fn restore_nodes(model: &mut Model, document: &mut Document, faults: &mut Vec<Fault>) {
    let mut note = |index: usize, result: Result<()>| {
        faults.extend(result.at(format_args!("nodes[{index}].extras")).err());
    };
    let mut helpers = vec![false; model.nodes.len()];
    let mut any_record = false;
    for (node, helper) in model.nodes.iter_mut().zip(&mut helpers) {
        let extras = &mut document.nodes[node.index].extras;
        let mut read = || {
            let Some(record) = Record::take(extras)? else { return Ok(()) };
            (any_record, *helper) = (true, record.helper && extras.is_none());
            node.written = record.local.map(|local| local.read().map(Box::new)).transpose()?;
            Ok(())
        };
        let result = read();
        note(node.index, result);
    }
    if !any_record {
        return;
    }
    let mut standard: Vec<DAffine3> =
        model.nodes.iter().map(|node| stored_affine(&document.nodes[node.index])).collect();
    let animated = animated(model);
    dissolve(model, &mut helpers, &mut standard, &animated);
    for ((node, &standard), animated) in model.nodes.iter_mut().zip(&standard).zip(animated) {
        if let Some(written) = node.written.take() {
            let rest = agreed(&written, standard, animated);
            note(node.index, rest.map(|rest| (node.rest, node.written) = (rest, Some(written))));
        }
    }
    remove(model, &helpers);
}

/// The record's placement, if saving that would give this standard transform.
fn agreed(written: &AnyTransform, standard: DAffine3, animated: bool) -> Result<Placement> {
    let rest = Placement::of_written(written);
    let saved = match rest {
        Placement::Trs { .. } => rest.to_affine(),
        Placement::Matrix(matrix) => {
            require!(!animated, "a clip moves the parts of a matrix that shears");
            let (outer, first) = remove_shear(matrix);
            outer.to_affine() * DAffine3::from_quat(first.unwrap_or_default())
        }
    };
    // The sizes are the standard transform's, because a damaged record's may be infinite.
    let size = (0..3).map(|axis| standard.matrix3.col(axis).length()).fold(0.0, f64::max);
    let reach = standard.translation.length();
    require!(
        saved.matrix3.abs_diff_eq(standard.matrix3, TOLERANCE * size)
            && saved.translation.abs_diff_eq(standard.translation, TOLERANCE * reach),
        "the node has been moved since it was saved"
    );
    Ok(rest)
}

/// For each node, whether a clip moves it.
fn animated(model: &Model) -> Vec<bool> {
    let mut animated = vec![false; model.nodes.len()];
    for channel in model.clips.iter().flat_map(|clip| &clip.channels) {
        animated[channel.node] |= !matches!(channel.track, Track::Weights(_));
    }
    animated
}

/// Hands each helper's transform and parent down to its children. One that has been put to use since is
/// a helper no longer.
fn dissolve(model: &mut Model, helpers: &mut [bool], standard: &mut [DAffine3], animated: &[bool]) {
    for &joint in model.skins.iter().flat_map(|skin| &skin.joints) {
        helpers[joint] = false;
    }
    let mut has_animated_child = vec![false; helpers.len()];
    for (node, &animated) in model.nodes.iter().zip(animated) {
        if let Some(parent) = node.parent {
            has_animated_child[parent] |= animated;
        }
    }
    for at in 0..helpers.len() {
        if let Some(helper) = model.nodes[at].parent.filter(|&parent| helpers[parent]) {
            model.nodes[at].parent = model.nodes[helper].parent;
            if standard[helper] != DAffine3::IDENTITY {
                standard[at] = standard[helper] * standard[at];
                model.nodes[at].rest = normalize::decompose(standard[at], &mut model.changes);
            }
        }
        let node = &model.nodes[at];
        let is_bare = node.mesh.is_none()
            && node.camera.is_none()
            && node.light.is_none()
            && !node.hidden
            && !animated[at];
        helpers[at] &= is_bare && (standard[at] == DAffine3::IDENTITY || !has_animated_child[at]);
    }
}

/// Removes nodes that nothing refers to.
fn remove(model: &mut Model, removed: &[bool]) {
    let kept_before =
        |kept: &mut usize, &removed: &bool| Some(std::mem::replace(kept, *kept + usize::from(!removed)));
    let slots: Vec<usize> = removed.iter().scan(0, kept_before).collect();
    let mut removed = removed.iter();
    model.nodes.retain(|_| removed.next() == Some(&false));
    let parents = model.nodes.iter_mut().filter_map(|node| node.parent.as_mut());
    let joints = model.skins.iter_mut().flat_map(|skin| &mut skin.joints);
    let moved = model.clips.iter_mut().flat_map(|clip| &mut clip.channels).map(|channel| &mut channel.node);
    parents.chain(joints).chain(moved).for_each(|slot| *slot = slots[*slot]);
}
