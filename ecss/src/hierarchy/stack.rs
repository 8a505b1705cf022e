//! The transform stack of immediate-mode graphics.

use motorcade_ga::Representation;

/// The current transform, and those saved beneath it, composed in the algebra of `T`.
///
/// It is a scene graph that is walked once and never stored: push on the way down, pop on the way up.
///
/// ```
/// use glam::Vec3;
/// use motorcade_ecss::TransformStack;
/// use motorcade_ga::{Transform, cga};
///
/// let mut stack = TransformStack::<cga::Similarity>::new();
/// stack.apply(cga::Dilator::from_scale(4.0));
/// stack.push();
/// stack.apply(cga::Translator::from_translation(Vec3::X));
/// assert_eq!(stack.current().transform_point(Vec3::Y), Vec3::new(4.0, 4.0, 0.0));
/// stack.pop()?;
/// assert_eq!(stack.current().transform_point(Vec3::Y), Vec3::new(0.0, 4.0, 0.0));
/// # Ok::<(), motorcade_ecss::NothingPushed>(())
/// ```
#[derive(Clone, Debug)]
pub struct TransformStack<T> {
    current: T,
    saved: Vec<T>,
}

/// A [`TransformStack`] was popped more often than it was pushed.
///
/// ```
/// use motorcade_ecss::{NothingPushed, TransformStack};
///
/// let mut stack = TransformStack::<motorcade_ga::Matrix>::new();
/// stack.push();
/// assert_eq!([stack.pop(), stack.pop()], [Ok(()), Err(NothingPushed)]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the transform stack was popped more often than it was pushed")]
pub struct NothingPushed;

impl<T: Representation> Default for TransformStack<T> {
    fn default() -> Self {
        Self::new()
    }
}

impl<T: Representation> TransformStack<T> {
    /// The identity, with nothing saved.
    pub fn new() -> Self {
        Self { current: T::identity(), saved: vec![] }
    }

    /// The transform from the current space to the one that the stack began in.
    pub fn current(&self) -> T {
        self.current
    }

    /// Enters the space of `local`, as if it were a child. It may be in any representation that `T` can hold.
    pub fn apply(&mut self, local: impl Representation<Real = T::Real>) {
        self.current = self.current.compose(local.convert());
    }

    /// Saves the current transform.
    pub fn push(&mut self) {
        self.saved.push(self.current);
    }

    /// Goes back to the transform saved last.
    pub fn pop(&mut self) -> Result<(), NothingPushed> {
        self.current = self.saved.pop().ok_or(NothingPushed)?;
        Ok(())
    }
}
