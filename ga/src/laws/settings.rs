//! Choosing the cases, in code or from the environment.

use std::env;
use std::num::NonZero;
use std::str::FromStr;

/// Which cases a law is tried on. The same settings always give the same cases.
///
/// ```
/// use motorcade_ga::{Quaternion, laws::{self, Settings}};
///
/// laws::check_with::<Quaternion>(Settings { seed: 7, cases: 50 })?;
/// # Ok::<(), laws::Violation>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Settings {
    /// The seed of the random numbers. The default is 0.
    pub seed: u64,
    /// How many cases each law gets. The default is 256.
    pub cases: u32,
}

impl Default for Settings {
    fn default() -> Self {
        Self { seed: 0, cases: 256 }
    }
}

/// An environment variable that [`Settings::from_env`] cannot use.
///
/// ```
/// use motorcade_ga::laws::Settings;
///
/// let error = Settings::from_variables(|_| Some("0".into())).unwrap_err();
/// assert_eq!(error.to_string(), "MOTORCADE_CASES must be a whole number above zero, not `0`");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{variable} must be {wanted}, not `{text}`")]
pub struct SettingsError {
    variable: &'static str,
    wanted: &'static str,
    text: String,
}

impl Settings {
    /// The defaults, changed by `MOTORCADE_SEED` and `MOTORCADE_CASES` where those are set.
    pub fn from_env() -> Result<Self, SettingsError> {
        Self::from_variables(|name| Some(env::var_os(name)?.to_string_lossy().into_owned()))
    }

    /// [`from_env`](Self::from_env), with `text_of` in place of the environment.
    pub fn from_variables(text_of: impl Fn(&str) -> Option<String>) -> Result<Self, SettingsError> {
        let default = Self::default();
        let seed = read(&text_of, "MOTORCADE_SEED", "a whole number")?;
        let cases = read(&text_of, "MOTORCADE_CASES", "a whole number above zero")?;
        Ok(Self { seed: seed.unwrap_or(default.seed), cases: cases.map_or(default.cases, NonZero::get) })
    }
}

fn read<N: FromStr>(
    text_of: impl Fn(&str) -> Option<String>,
    variable: &'static str,
    wanted: &'static str,
) -> Result<Option<N>, SettingsError> {
    text_of(variable).map(|text| text.parse().or(Err(SettingsError { variable, wanted, text }))).transpose()
}
