//! Local transforms as the coefficients of one algebra.

use super::GraphError;
use crate::analysis::pose::Posed;
use crate::ga::{
    Algebra, AlgebraJob, Coefficients, ConvertError, Float, Group, Matrix, Parts, QuatTransform,
    Representation, Transform,
};
use crate::model::Placement;
use crate::notation::Product;
use glam::{DAffine3, DMat3};

/// Each edge's local transform: the one that its coefficients stand for, times its stretch.
///
/// ```
/// # use motorcade::{builtin::twist, pose::Posed, prelude::*, scene_graph::*};
/// # let bar = twist();
/// # let posed = Posed::new(&bar, Default::default(), None)?;
/// let graph = SceneGraph::new(&posed, GraphOptions::default())?;
/// let EdgeTransforms { names, coefficients, .. } = graph.transforms;
/// let e02 = names.iter().position(|name| name == "e02").unwrap();
/// // The second edge goes one unit up.
/// assert_eq!(coefficients[names.len() + e02], -0.5);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct EdgeTransforms {
    /// The algebra of the coefficients.
    pub algebra: Algebra,
    /// What each of an edge's coefficients is called.
    pub names: Vec<String>,
    /// The coefficients of each edge in turn.
    pub coefficients: Vec<f64>,
    /// The scale or shear that the algebra cannot hold, which is applied first. It is usually the identity.
    pub stretches: Vec<DMat3>,
}

impl EdgeTransforms {
    pub(super) fn new(posed: &Posed, order: &[usize], algebra: Algebra) -> Result<Self, GraphError> {
        algebra.run(posed.scene.system().precision(), Convert { posed, order, algebra })
    }

    /// How many edges have a stretch.
    pub fn stretched(&self) -> usize {
        self.stretches.iter().filter(|&&stretch| stretch != DMat3::IDENTITY).count()
    }
}

struct Convert<'a> {
    posed: &'a Posed<'a>,
    order: &'a [usize],
    algebra: Algebra,
}

impl AlgebraJob for Convert<'_> {
    type Output = Result<EdgeTransforms, GraphError>;

    fn run<T: Representation>(self) -> Self::Output {
        let Self { posed, order, algebra } = self;
        let (mut coefficients, mut stretches) = (vec![], vec![]);
        for &node in order {
            let (value, stretch) = split::<T>(posed.local(node))
                .map_err(|cause| GraphError::Transform(posed.model.nodes[node].index, cause))?;
            // Adding zero turns −0 into 0.
            coefficients.extend(value.terms().into_iter().map(|(_, number)| number.to_f64() + 0.0));
            stretches.push(stretch);
        }
        let names = T::identity().terms().into_iter().map(|(name, _)| name).collect();
        Ok(EdgeTransforms { algebra, names, coefficients, stretches })
    }
}

/// All of `local` if `T` can hold it, or else its motion and the stretch that is left.
fn split<T: Representation>(local: Placement) -> Result<(T, DMat3), ConvertError> {
    if let Ok(whole) = convert(local.to_affine()) {
        return Ok((whole, DMat3::IDENTITY));
    }
    let (motion, stretch) = match local {
        Placement::Trs { translation, rotation, scale } => {
            (DAffine3::from_rotation_translation(rotation, translation), DMat3::from_diagonal(scale))
        }
        Placement::Matrix(matrix) => (DAffine3::from_translation(matrix.translation), matrix.matrix3),
    };
    Ok((convert(motion)?, stretch))
}

fn convert<T: Representation>(affine: DAffine3) -> Result<T, ConvertError> {
    let matrix = Matrix::from(affine);
    if T::GROUP == Group::AFFINE {
        return Product::Affine(matrix).to();
    }
    let Parts { rotation, translation, scale } = matrix.try_to_parts()?;
    // q and −q are one rotation. A network should not have to learn that, so the scalar part is never negative.
    let sign = rotation.w.signum();
    let rotation = rotation.map_coefficients(|coefficient| sign * coefficient);
    Product::Similarity(QuatTransform { rotation, translation, scale }).to()
}
