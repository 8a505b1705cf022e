//! From a player's clock to a clip's.

/// What an [`Animation`](super::Animation) does beyond its first and last keys.
///
/// ```
/// # use motorcade_model::{Clip, Model, ModelNode};
/// # use motorcade_motion::{Animation, Repeat};
/// # let model = Model { nodes: vec![ModelNode { weights: vec![0.0], ..ModelNode::default() }], ..Model::default() };
/// # let mut pose = model.rest_pose();
/// let smile = Animation::new(&model, &Clip::default().with_weights(0, [(0.0, [0.0]), (1.0, [1.0])])?)?;
/// for (repeat, weight) in [(Repeat::Once, 1.0), (Repeat::Loop, 0.25), (Repeat::PingPong, 0.75)] {
///     smile.clone().with_repeat(repeat).sample(1.25, &mut pose);
///     assert_eq!(pose.weights[0], [weight]);
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Repeat {
    /// Holds them, as glTF says.
    #[default]
    Once,
    /// Starts again.
    Loop,
    /// Turns back.
    PingPong,
}

/// A change of pace over a run from 0 to 1.
///
/// ```
/// use motorcade_motion::Easing;
///
/// assert_eq!([Easing::In, Easing::InOut, Easing::Out].map(|easing| easing.at(0.5)), [0.25, 0.5, 0.75]);
/// assert_eq!(Easing::Custom(|t| t * t * t).at(0.5), 0.125);
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub enum Easing {
    /// A steady pace.
    #[default]
    Linear,
    /// Starts from rest: t².
    In,
    /// Comes to rest: 1 − (1 − t)².
    Out,
    /// Does both: 3t² − 2t³.
    InOut,
    /// Does both with no jump in acceleration: 10t³ − 15t⁴ + 6t⁵.
    Smoother,
    /// A function of your own, which should take 0 to 0 and 1 to 1.
    Custom(fn(f64) -> f64),
}

impl Easing {
    /// How far the run has got at `t`, which is first clamped to lie from 0 to 1.
    pub fn at(self, t: f64) -> f64 {
        let t = t.clamp(0.0, 1.0);
        match self {
            Self::Linear => t,
            Self::In => t * t,
            Self::Out => t * (2.0 - t),
            Self::InOut => t * t * (3.0 - 2.0 * t),
            Self::Smoother => t * t * t * (10.0 + t * (6.0 * t - 15.0)),
            Self::Custom(ease) => ease(t),
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Timing {
    pub span: (f64, f64),
    pub repeat: Repeat,
    pub speed: f64,
    pub easing: Easing,
}

impl Timing {
    pub fn once(span: (f64, f64)) -> Self {
        Self { span, repeat: Repeat::Once, speed: 1.0, easing: Easing::Linear }
    }

    /// Each stage that changes nothing is left out, since its rounding could carry a time across a step.
    #[inline]
    pub fn clip_time(&self, time: f64) -> f64 {
        let (start, end) = self.span;
        let length = end - start;
        if length == 0.0 {
            return time;
        }
        let time = if self.speed == 1.0 { time } else { start + (time - start) * self.speed };
        let time = match self.repeat {
            Repeat::Loop if !(start..end).contains(&time) => start + wrapped(time - start, length),
            Repeat::PingPong if !(start..=end).contains(&time) => {
                end - (wrapped(time - start, 2.0 * length) - length).abs()
            }
            _ => time,
        };
        match self.easing {
            Easing::Linear => time,
            easing => start + length * easing.at((time - start) / length),
        }
    }
}

/// `time` less whole periods. The standard remainder is exact, and takes as long as sampling many joints.
#[inline]
fn wrapped(time: f64, period: f64) -> f64 {
    time - (time / period).floor() * period
}
