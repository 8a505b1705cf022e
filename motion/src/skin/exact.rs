//! Skinning in `f64`, a vertex at a time: what a scene's bounds, picks and reports use.

use super::blend::{Blend, turned_normal};
use super::joint::Joint;
use glam::{DAffine3, DVec3};
use motorcade_ga::Vector;
use motorcade_model::{Influences, MeshError};
use rayon::prelude::*;

/// Fewer vertices than this are not worth handing to another thread.
const VERTICES_PER_TASK: usize = 4096;

/// Checks that a skin with `joints` joints has this one.
pub(super) fn check_joint(joint: u16, joints: usize) -> Result<(), MeshError> {
    if usize::from(joint) < joints { Ok(()) } else { Err(MeshError::JointOutOfRange { joint, joints }) }
}

/// What `B` reads of a joint.
pub(super) fn joint_for<B: Blend>(matrix: DAffine3) -> Joint<f64> {
    if B::MATRICES_ONLY { Joint::unanalysed(matrix) } else { Joint::new(matrix) }
}

/// Moves the vertices. The caller has checked the counts, and that every joint is in range.
pub(super) fn skin<B: Blend>(
    influences: &Influences,
    matrices: &[DAffine3],
    positions: &mut [DVec3],
    normals: &mut [DVec3],
) {
    // A small primitive may use few joints of a large skin.
    let (mut places, mut joints) = (vec![None; matrices.len()], vec![]);
    for joint in influences.in_use().map(usize::from) {
        places[joint].get_or_insert_with(|| {
            joints.push(joint_for::<B>(matrices[joint]));
            (joints.len() - 1) as u16
        });
    }
    let joint = |joint: u16| joints[usize::from(places[usize::from(joint)].expect("it is in use"))];

    let skin_task = |(task, (positions, normals)): (usize, (&mut [DVec3], &mut [DVec3]))| {
        let (mut ranked, mut weighted) = (vec![], vec![]);
        for (index, position) in positions.iter_mut().enumerate() {
            influences.ranked(task * VERTICES_PER_TASK + index, &mut ranked);
            weighted.clear();
            weighted.extend(ranked.iter().map(|&(index, weight)| (joint(index), weight)));
            if weighted.is_empty() {
                // An empty sum of matrices.
                weighted.push((Joint::unanalysed(DAffine3::ZERO), 1.0));
            }
            let frame = B::frame(Vector::from(*position), &weighted[..]);
            *position = frame.translation().into();
            if let Some(normal) = normals.get_mut(index) {
                let (turned, sign) = turned_normal(frame, (*normal).into());
                *normal = (turned * sign).into();
            }
        }
    };
    let normals = normals.chunks_mut(VERTICES_PER_TASK).chain(std::iter::repeat_with(Default::default));
    let tasks: Vec<_> = positions.chunks_mut(VERTICES_PER_TASK).zip(normals).collect();
    tasks.into_par_iter().enumerate().for_each(skin_task);
}
