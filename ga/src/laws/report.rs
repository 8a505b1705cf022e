//! How a broken law reads.

use super::Settings;
use crate::transform::ConvertError;
use std::fmt;

/// What a law returns for one case.
///
/// ```
/// use motorcade_ga::{Quaternion, laws::{Law, Outcome, Settings, Trial}};
///
/// fn is_at_most_half(trial: &mut Trial) -> Outcome {
///     let t = trial.fraction();
///     trial.numbers("t is at most ½", &[t], &[0.0], &[0.5])
/// }
/// let broken = Law::new::<Quaternion>("half", is_at_most_half).check(Settings::default());
/// assert_eq!(broken.unwrap_err().inputs, ["t = 1"]);
/// ```
pub type Outcome = Result<(), Mismatch>;

/// A claim that did not hold.
///
/// ```
/// let mismatch = motorcade_ga::laws::Mismatch::new("a mirror stays a mirror", 1, -1);
/// assert_eq!(mismatch.wanted, "-1");
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Mismatch {
    /// What should be true, in terms of the inputs.
    pub claim: String,
    /// What the representation gave.
    pub got: String,
    /// What it should have given.
    pub wanted: String,
    /// The error and its tolerance, where the claim is about numbers.
    pub excess: Option<(f64, f64)>,
}

impl Mismatch {
    /// A mismatch with no tolerance to speak of.
    pub fn new(claim: &str, got: impl fmt::Display, wanted: impl fmt::Display) -> Self {
        Self { claim: claim.into(), got: got.to_string(), wanted: wanted.to_string(), excess: None }
    }
}

impl From<ConvertError> for Mismatch {
    fn from(error: ConvertError) -> Self {
        Self::new("a conversion that loses nothing succeeds", error, "no error")
    }
}

/// A broken law, with the simplest inputs found to break it.
///
/// ```
/// use motorcade_ga::{Quaternion, laws::{Law, Settings}};
///
/// let commutes = Law::new::<Quaternion>("commutes", |trial| {
///     let (a, b) = (trial.draw::<Quaternion>(), trial.draw());
///     trial.same("a b = b a", a * b, b * a)
/// });
/// let violation = commutes.check(Settings::default()).unwrap_err();
/// assert!(violation.to_string().starts_with("Quaternion breaks the law `commutes`: a b = b a"));
/// ```
#[derive(Clone, PartialEq)]
pub struct Violation {
    /// The name of the type under test.
    pub subject: String,
    /// The name of the law.
    pub law: &'static str,
    /// Each input that the law drew, such as `a = translate(1, 0, 0)`.
    pub inputs: Vec<String>,
    /// What went wrong.
    pub mismatch: Box<Mismatch>,
    /// The settings that find it again.
    pub settings: Settings,
}

impl fmt::Display for Violation {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Mismatch { claim, got, wanted, excess } = &*self.mismatch;
        writeln!(out, "{} breaks the law `{}`: {claim}", self.subject, self.law)?;
        for input in &self.inputs {
            writeln!(out, "  {input}")?;
        }
        writeln!(out, "  got    {got}\n  wanted {wanted}")?;
        if let Some((error, tolerance)) = excess {
            writeln!(out, "  off by {error:.1e}, where the tolerance is {tolerance:.1e}")?;
        }
        write!(out, "  (seed {}, {} cases)", self.settings.seed, self.settings.cases)
    }
}

/// The same as `Display`, because `unwrap` and `main` print an error with `Debug`.
impl fmt::Debug for Violation {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, out)
    }
}

impl std::error::Error for Violation {}

/// `1, 0.707107, 1e-9`: each number to six digits.
pub(super) fn list(numbers: &[f64]) -> String {
    let short = |&number: &f64| {
        let rounded = format!("{number:.5e}").parse().unwrap_or(number) + 0.0;
        let plain = rounded == 0.0 || (1e-4..1e7).contains(&rounded.abs());
        if plain { format!("{rounded}") } else { format!("{rounded:e}") }
    };
    numbers.iter().map(short).collect::<Vec<_>>().join(", ")
}

/// A type's name without its module paths, but for `pga` and `cga`, whose types are named alike.
pub(super) fn short_type_name(name: &str) -> String {
    let kept = |piece: &&str| !piece.ends_with("::") || ["pga::", "cga::"].contains(piece);
    name.split_inclusive(['<', ' ']).flat_map(|path| path.split_inclusive("::")).filter(kept).collect()
}
