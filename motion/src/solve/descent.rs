//! One step of damped least squares, within limits. It knows nothing of algebras.

use nalgebra::{Matrix6, Vector6};

/// A column of the Jacobian J: how the tip moves for one freedom, and how far that may go each way.
pub(super) struct Column {
    pub velocity: Vector6<f64>,
    pub room: [f64; 2],
}

/// The amounts x that make |J x − `gap`|² + `damping` |x|² small, and the gap that they should leave.
///
/// With no limits x = Jᵀ (J Jᵀ + `damping`)⁻¹ `gap`, a 6×6 system however long the chain. A freedom that
/// would pass its limit is pinned there, and the others are solved again for what is left.
pub(super) fn step(columns: &[Column], gap: Vector6<f64>, damping: f64) -> (Vec<f64>, Vector6<f64>) {
    const PASSES: usize = 6;
    /// A limit this near has been reached.
    const TOUCHING: f64 = 1e-12;

    let is_blocked = |Column { velocity, room: [back, on] }: &Column| {
        if velocity.dot(&gap) > 0.0 { *on < TOUCHING } else { *back > -TOUCHING }
    };
    let mut free: Vec<usize> = (0..columns.len()).filter(|&index| !is_blocked(&columns[index])).collect();
    let (mut amounts, mut left) = (vec![0.0; columns.len()], gap);
    for _ in 0..PASSES {
        let squares = free.iter().map(|&index| columns[index].velocity * columns[index].velocity.transpose());
        let system = squares.sum::<Matrix6<f64>>() + Matrix6::identity() * damping;
        let Some(multipliers) = system.cholesky().map(|factors| factors.solve(&left)) else { break };
        let count = free.len();
        free.retain(|&index| {
            let Column { velocity, room: [back, on] } = columns[index];
            let wanted = velocity.dot(&multipliers);
            amounts[index] = wanted.clamp(back, on);
            if amounts[index] != wanted {
                left -= velocity * amounts[index];
            }
            amounts[index] == wanted
        });
        if free.len() == count {
            break;
        }
    }
    let moved: Vector6<f64> = columns.iter().zip(&amounts).map(|(column, &x)| column.velocity * x).sum();
    (amounts, gap - moved)
}
