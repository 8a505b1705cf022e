//! What the viewer has to tell its user.

/// A file with a thousand faults must not hide the scene behind them.
const MOST: usize = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Severity {
    Note,
    Warning,
    Error,
}

/// The latest messages, oldest first, each once.
#[derive(Default)]
pub(crate) struct Messages(pub Vec<(Severity, String)>);

impl Messages {
    pub fn note(&mut self, text: String) {
        self.add(Severity::Note, text);
    }

    pub fn warn(&mut self, text: &str) {
        self.add(Severity::Warning, text.to_owned());
    }

    pub fn error(&mut self, error: anyhow::Error) {
        self.add(Severity::Error, format!("{error:#}"));
    }

    /// The value, or else a message.
    pub fn check<T>(&mut self, result: anyhow::Result<T>) -> Option<T> {
        result.map_err(|error| self.error(error)).ok()
    }

    fn add(&mut self, severity: Severity, text: String) {
        self.0.retain(|(_, shown)| *shown != text);
        if self.0.len() == MOST {
            self.0.remove(0);
        }
        self.0.push((severity, text));
    }
}
